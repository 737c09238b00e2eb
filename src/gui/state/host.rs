//! What the window asks of its host, a desktop or a page. The host answers with commands.

use std::sync::Arc;

use bevy::prelude::*;

use super::dialog::Pick;
use super::storage::{Memo, Memos, Storage, WorkId};
use crate::disk::Work;
use crate::scene::Version;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<HostRequest>().init_resource::<Storage>().init_resource::<Memos>();
}

#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Platform {
    Desktop,
    Page,
}

/// The host puts it in where the main way to point is a finger.
#[derive(Resource)]
#[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code, reason = "only a page knows"))]
pub(crate) struct Touchscreen;

#[derive(Message, Clone)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "some are for a page alone"))]
pub(crate) enum HostRequest {
    Pick(Pick),
    /// The open scene, to outlive a crash or a reload.
    Keep(WorkId, Arc<Work>, Worth),
    Fetch(WorkId, FetchFor),
    Forget(WorkId),
    ListStored,
    Remember(Memo, String),
    ReadClipboard,
    /// Only a page is asked for these.
    Download {
        name: String,
        bytes: Arc<Vec<u8>>,
    },
    CopyLink {
        scene: String,
        version: Version,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "some are for a page alone"))]
pub(crate) enum Worth {
    /// An example or a blank map that nobody has touched. A reload brings it back, but it joins no list.
    Untouched,
    /// It has just come from the store.
    AsStored,
    Changed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FetchFor {
    Opening,
    Download,
}
