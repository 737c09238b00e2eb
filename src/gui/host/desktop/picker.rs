//! The file browser. It is drawn in the window, so that it needs no system library.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::gui::Layout;
use crate::gui::desk::Desk;
use crate::gui::dialogs::{Dialog, Pick};
use crate::gui::files::Document;
use crate::gui::theme::{BROWSING, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, browse.after(Layout::Dialogs));
}

fn browser_for(pick: &Pick, folder: Option<&Path>, stem: &str) -> FileDialog {
    let (title, endings) = (pick.title(), pick.endings());
    let folder = folder.map(Path::to_owned).or_else(|| std::env::current_dir().ok()).unwrap_or_default();
    let mut browser = FileDialog::new()
        .id("file browser")
        .title(title)
        .initial_directory(folder)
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
    mut desk: Desk,
    mut dialog: ResMut<Dialog>,
    document: Res<Document>,
    mut open: Local<Option<(FileDialog, Pick)>>,
    mut last: Local<Option<std::path::PathBuf>>,
) -> Result {
    if let Some(pick) = dialog.take_pick() {
        let file = document.path().and_then(|path| path.canonicalize().ok()).or(last.clone());
        *open = Some((
            browser_for(&pick, file.as_deref().and_then(Path::parent), &document.stem(&desk.shown.scene)),
            pick,
        ));
    }
    let Some((browser, pick)) = &mut *open else { return Ok(()) };
    let ctx = screen.ctx()?;
    let is_open = *browser.update(&ctx).state() == DialogState::Open;
    ctx.data_mut(|data| data.insert_temp(BROWSING.into(), is_open));
    if let Some(path) = browser.take_picked() {
        *last = Some(path.clone());
        desk.send(pick.command(path));
    }
    Ok(())
}
