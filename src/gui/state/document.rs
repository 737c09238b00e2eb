//! Where the open scene came from, and whether it has changed since.

use std::path::Path;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::command::Changes;
use super::dialog::Dialog;
use super::host::{HostRequest, Worth};
use super::storage::WorkId;
use crate::disk::{FileRef, Opened, Work};
use crate::input::slug;
use crate::plugin::{Instruction, Request, Shown};
use crate::scene::Scene;

#[derive(Resource)]
pub(crate) struct Document {
    pub opened: Opened,
    pub id: WorkId,
    /// What its file is called, less the ending, once it has had one.
    pub(super) stem: Option<String>,
    /// The game's scene at the last open or save. Undoing back to it counts as unchanged.
    pub(super) saved: Option<Arc<Scene>>,
    /// Goes up whenever a picture's name may have come to mean another picture.
    pub serial: u64,
    pub(super) worth: Worth,
    pub(super) kept: Kept,
    /// The work as it was opened or last saved, which is what discarding the changes goes back to.
    pub(super) baseline: Baseline,
    pub(super) when_left: Changes,
}

/// What the host was last given.
#[derive(Clone, Copy)]
pub(super) enum Kept {
    NotYet,
    /// Of the scene.
    Revision(u64),
    /// Something other than the scene has changed.
    Outdated,
}

pub(super) enum Baseline {
    /// It was never stored or saved.
    None,
    /// Whatever is kept next.
    Due,
    Kept(Arc<Work>),
}

impl Document {
    /// `scene` is the game's own.
    pub fn new(opened: Opened, scene: Arc<Scene>) -> Self {
        Self {
            stem: opened.path.as_ref().map(|path| FileRef::on_disk(path).stem()),
            opened,
            id: WorkId::fresh(),
            saved: Some(scene),
            serial: 0,
            worth: Worth::Untouched,
            kept: Kept::NotYet,
            baseline: Baseline::None,
            when_left: Changes::StayStored,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.opened.path.as_deref()
    }

    /// What to call a file made from it.
    pub fn stem(&self, scene: &Scene) -> String {
        let named =
            || slug(&scene.setting.name).chars().filter(|c| c.is_alphanumeric() || *c == '-').collect();
        Some(self.stem.clone().unwrap_or_else(named)).filter(|it| !it.is_empty()).unwrap_or("scene".into())
    }

    pub fn has_changes(&self, shown: &Shown) -> bool {
        self.saved.as_ref().is_none_or(|saved| !Arc::ptr_eq(saved, &shown.scene))
    }

    /// Whether the GM has a file that holds all of it.
    pub fn is_in_a_file(&self, shown: &Shown) -> bool {
        self.stem.is_some() && !self.has_changes(shown)
    }

    /// Puts the stored copy back as it was opened or last saved.
    pub(super) fn revert_stored(&self) -> HostRequest {
        match &self.baseline {
            Baseline::Kept(work) => HostRequest::Keep(self.id.clone(), work.clone(), Worth::Changed),
            Baseline::None | Baseline::Due => HostRequest::Forget(self.id.clone()),
        }
    }
}

/// For putting another scene in the open one's place.
#[derive(SystemParam)]
pub(super) struct Documents<'w> {
    pub open: ResMut<'w, Document>,
    pub dialog: ResMut<'w, Dialog>,
    pub instructions: MessageWriter<'w, Instruction>,
    pub host: MessageWriter<'w, HostRequest>,
}

impl Documents<'_> {
    pub fn replace(&mut self, opened: Opened) -> &mut Document {
        if self.open.when_left == Changes::Discarded {
            self.host.write(self.open.revert_stored());
        }

        let scene = Arc::new(opened.scene.clone());
        self.instructions.write(Instruction::new(Request::Load(scene.clone()), default()));
        *self.open = Document { serial: self.open.serial + 1, ..Document::new(opened, scene) };
        &mut self.open
    }
}
