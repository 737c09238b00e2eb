//! Dropped files, and the file browser. That is drawn in the window, so that it needs no system library.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::disk::FileRef;
use crate::gui::state::{Command, Document, HostRequest, Phase, Pick};
use crate::gui::toolkit::{BROWSING, Layout, PanelContext, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, hear_drops.in_set(Phase::Listen))
        .add_systems(EguiPrimaryContextPass, browse.after(Layout::Dialogs).before(Layout::Shortcuts));
}

#[derive(Resource)]
pub(super) struct Picker {
    /// Where it was last, for a scene that has no file.
    folder: PathBuf,
    open: Option<(FileDialog, Pick)>,
}

impl Picker {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, open: None }
    }
}

fn hear_drops(mut drops: MessageReader<FileDragAndDrop>, mut outbox: MessageWriter<Command>) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(FileRef::on_disk(path_buf)),
        _ => None,
    });
    outbox.write_batch(Command::picked(Pick::Open, dropped.collect()));
}

fn browser_for(pick: &Pick, folder: &Path, stem: &str) -> FileDialog {
    let (title, endings) = (pick.title(), pick.endings());

    let mut browser = FileDialog::new()
        .id("file browser")
        .title(title)
        .initial_directory(folder.into())
        .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO);
    if let Some(name) = pick.name_to_save(stem) {
        browser = browser
            .default_file_name(&name)
            .add_save_extension(endings[0], endings[0])
            .default_save_extension(endings[0]);
        browser.save_file();
    } else {
        let fits = move |path: &Path| {
            path.extension().is_some_and(|it| endings.iter().any(|end| it.eq_ignore_ascii_case(end)))
        };
        browser = browser
            .add_file_filter("Files that fit", Filter::new(fits))
            .default_file_filter("Files that fit");
        browser.pick_file();
    }
    browser
}

fn browse(
    mut screen: Screen,
    mut panel: PanelContext,
    mut requests: MessageReader<HostRequest>,
    document: Res<Document>,
    mut picker: ResMut<Picker>,
) -> Result {
    let Picker { folder, open } = &mut *picker;
    for request in requests.read() {
        let HostRequest::Pick(pick) = request else { continue };
        let file = document.path().and_then(|path| path.canonicalize().ok());
        let start = file.as_deref().and_then(Path::parent).unwrap_or(folder);
        *open = Some((browser_for(pick, start, &document.stem(&panel.shown.scene)), pick.clone()));
    }
    let Some((browser, pick)) = open else { return Ok(()) };
    let ctx = screen.ctx()?;
    let is_open = *browser.update(&ctx).state() == DialogState::Open;
    ctx.data_mut(|data| data.insert_temp(BROWSING.into(), is_open));
    if let Some(path) = browser.take_picked() {
        *folder = path.with_file_name("");
        Command::picked(pick.clone(), vec![FileRef::on_disk(path)]).into_iter().for_each(|it| panel.send(it));
    }
    Ok(())
}
