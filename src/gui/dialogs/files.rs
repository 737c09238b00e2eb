//! New, open and save, and the questions that go with them.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, RichText};
use egui_file_dialog::{DialogState, FileDialog};

use super::{Dialog, modal};
use crate::grid::MapSize;
use crate::gui::Command;
use crate::gui::command::Next;
use crate::gui::desk::Desk;
use crate::gui::document::Document;
use crate::gui::theme::{BROWSING, Screen, WARNING};
use crate::gui::widgets::{note, primary};
use crate::input::slug;

pub(super) fn ask(mut screen: Screen, mut desk: Desk, mut dialog: ResMut<Dialog>) -> Result {
    let (ctx, mut answer, mut done) = (screen.ctx()?, None, false);
    let dismissed = match &mut *dialog {
        Dialog::New(size) => modal(&ctx, "New scene", 280.0, |ui| {
            ui.horizontal(|ui| {
                ui.add(DragValue::new(&mut size[0]).range(1..=MapSize::LIMIT));
                ui.label("by");
                ui.add(DragValue::new(&mut size[1]).range(1..=MapSize::LIMIT));
                ui.label("squares of 5 ft");
            });
            ui.horizontal(|ui| {
                if ui.add(primary("Create")).clicked() {
                    answer = Some(Command::Leave(Next::Blank(MapSize { width: size[0], height: size[1] })));
                }
                done = ui.button("Cancel").clicked();
            });
        }),
        Dialog::Unsaved(next) => modal(&ctx, "This scene has unsaved changes", 320.0, |ui| {
            ui.horizontal(|ui| {
                if ui.add(primary("Save first")).clicked() {
                    answer = Some(Command::Save(Some(next.clone())));
                }
                if ui.button("Discard them").clicked() {
                    answer = Some(Command::LeaveAnyway(next.clone()));
                }
                done = ui.button("Cancel").clicked();
            });
        }),
        Dialog::Problem(problem) => modal(&ctx, "That did not work", 560.0, |ui| {
            ui.add(
                egui::Label::new(RichText::new(problem.to_string()).monospace().color(WARNING))
                    .selectable(true),
            );
            note(ui, "The open scene is as it was.");
            done = ui.add(primary("Close")).clicked();
        }),
        _ => false,
    };
    if dismissed || done || answer.is_some() {
        *dialog = Dialog::None;
    }
    answer.into_iter().for_each(|command| desk.send(command));
    Ok(())
}

/// An open file browser, and what to do with the file.
pub(super) struct Picker(FileDialog, Box<dyn Fn(PathBuf) -> Command + Send>);

pub(super) fn pick(
    mut screen: Screen,
    mut desk: Desk,
    mut dialog: ResMut<Dialog>,
    document: Res<Document>,
    mut picker: Local<Option<Picker>>,
) -> Result {
    let browser = |title: &str| {
        let folder = document
            .path()
            .and_then(|path| path.canonicalize().ok())
            .and_then(|path| path.parent().map(Path::to_owned));
        let name = Some(slug(&desk.shown.scene.setting.name).replace(['/', '\\'], "-"))
            .filter(|name| !name.is_empty());
        FileDialog::new()
            .title(title)
            .initial_directory(folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default())
            .default_file_name(&format!("{}.toml", name.as_deref().unwrap_or("scene")))
            .add_file_filter_extensions("TOML files", vec!["toml"])
            .default_file_filter("TOML files")
            .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
    };
    let opened = match &*dialog {
        Dialog::Open => {
            Some(Picker(browser("Open a scene"), Box::new(|path| Command::Leave(Next::File(path)))))
        }
        Dialog::HouseRules => Some(Picker(browser("Use a house rulebook"), Box::new(Command::UseHouseRules))),
        Dialog::SaveAs(then) => {
            let then = then.clone();
            Some(Picker(browser("Save the scene"), Box::new(move |path| Command::SaveAs(path, then.clone()))))
        }
        _ => None,
    };
    if let Some(mut opened) = opened {
        if matches!(std::mem::take(&mut *dialog), Dialog::SaveAs(_)) {
            opened.0.save_file()
        } else {
            opened.0.pick_file()
        }
        *picker = Some(opened);
    }
    if let Some(Picker(browser, command)) = &mut *picker {
        let ctx = screen.ctx()?;
        let is_open = *browser.update(&ctx).state() == DialogState::Open;
        ctx.data_mut(|data| data.insert_temp(BROWSING.into(), is_open));
        browser.take_picked().into_iter().for_each(|path| desk.send(command(path)));
    }
    Ok(())
}
