//! The window on a desktop.

mod bestiary;
mod clipboard;
mod own_files;
mod picker;
mod second_window;
mod startup;

use std::path::PathBuf;

use bevy::prelude::*;

pub(crate) use self::startup::explain_failures;
use super::engine;
use crate::disk::{FileRef, Opened};
use crate::gui::host::app::AppPlugin;
use crate::gui::state::{BestiaryStore, Command, FileCommand, Next, Platform};

/// Returns when the window closes. `map` is imported once it is open.
pub(crate) fn run_on_desktop(opened: Opened, map: Option<PathBuf>, seed: u64) {
    let own_folder =
        directories::ProjectDirs::from("", "", "Throughshot").map(|it| it.data_local_dir().to_owned());
    let desktop = Desktop { own_folder, start_folder: std::env::current_dir().unwrap_or_default() };
    let mut app = engine::app(UVec2::new(1280, 720));
    app.add_plugins((
        AppPlugin { opened, seed, platform: Platform::Desktop },
        desktop,
        clipboard::plugin,
        startup::plugin,
    ));
    app.world_mut().write_message_batch(
        map.map(|map| Command::from(FileCommand::Leave(Next::File(FileRef::on_disk(map))))),
    );
    app.run();
}

pub(super) struct Desktop {
    /// For the files that the program keeps for itself.
    pub own_folder: Option<PathBuf>,
    /// Where the file browser starts, for a scene that has no file.
    pub start_folder: PathBuf,
}

impl Plugin for Desktop {
    fn build(&self, app: &mut App) {
        app.insert_resource(own_files::OwnFiles::new(self.own_folder.clone()))
            .insert_resource(BestiaryStore(Box::new(bestiary::BestiaryFile::in_folder(
                self.own_folder.as_deref(),
            ))))
            .insert_resource(picker::Picker::new(self.start_folder.clone()))
            .add_plugins((own_files::plugin, picker::plugin, second_window::plugin));
    }
}
