//! What the window needs of a desktop. `browser.rs` gives the same from a page.

mod picker;
mod second_window;
mod startup;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task};

pub(crate) use self::startup::explain_failures;
use super::command::{Command, Next};
use crate::odds::{Watch, finish};

pub(super) const IS_PAGE: bool = false;
pub(super) const KEEPS_SAVED_WORK: bool = false;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((startup::plugin, picker::plugin, second_window::plugin)).add_systems(Update, hear_drops);
}

fn hear_drops(mut drops: MessageReader<FileDragAndDrop>, mut outbox: MessageWriter<Command>) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    outbox.write_batch(super::dialogs::Pick::chief_of(dropped).map(|path| Command::Leave(Next::File(path))));
}

pub(super) fn spawn<T: Send + 'static>(
    work: impl AsyncFnOnce(&Watch) -> T + Send + 'static,
) -> (Task<T>, Arc<Watch>) {
    let watch = Arc::new(Watch::taking_turns(false));
    let shared = watch.clone();
    (AsyncComputeTaskPool::get().spawn(async move { finish(work(&shared)) }), watch)
}

/// One of the files that the program keeps for itself.
pub(super) fn own_file(name: &str) -> Option<PathBuf> {
    let folder = directories::ProjectDirs::from("", "", "Throughshot")?.data_local_dir().to_owned();
    fs::create_dir_all(&folder).ok().map(|()| folder.join(name))
}

/// Whether the last scene is taken up again without asking.
pub(super) fn resumes() -> bool {
    false
}

pub(super) fn noise() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

/// A lock that the system drops when the program ends, however it ends.
pub(super) struct Claim {
    _lock: File,
}

impl Claim {
    pub fn on(file: &Path) -> Option<Self> {
        let lock = File::create(file.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { _lock: lock })
    }
}
