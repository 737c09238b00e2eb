//! Short questions and bad news.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, RichText};

use super::{Dialog, Pick, modal};
use crate::grid::MapSize;
use crate::gui::Command;
use crate::gui::command::Next;
use crate::gui::desk::Desk;
use crate::gui::files::{Importing, discard_unsaved};
use crate::gui::theme::{Screen, WARNING};
use crate::gui::widgets::{note, primary};
use crate::maps::Survey;

pub(super) fn ask(mut screen: Screen, mut desk: Desk, mut dialog: ResMut<Dialog>) -> Result {
    let (ctx, mut answer, mut done, mut next) = (screen.ctx()?, None, false, Dialog::None);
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
        Dialog::ChangedElsewhere(path, then) => {
            modal(&ctx, "Another program has changed this file", 440.0, |ui| {
                ui.label(path.display().to_string());
                ui.horizontal(|ui| {
                    if ui.add(primary("Save under another name")).clicked() {
                        next = Dialog::Pick(Pick::SaveAs(then.clone()));
                        done = true;
                    }
                    if ui.button("Overwrite it").clicked() {
                        answer = Some(Command::SaveAs(path.clone(), then.clone()));
                    }
                    if ui.button("Open it instead").on_hover_text("Drops the changes made here").clicked() {
                        answer = Some(Command::LeaveAnyway(Next::File(path.clone())));
                    }
                    done |= ui.button("Cancel").clicked();
                });
            })
        }
        Dialog::Recover(name, file) => modal(&ctx, "There is unsaved work from last time", 360.0, |ui| {
            ui.label(if name.is_empty() { "An untitled scene" } else { name });
            ui.horizontal(|ui| {
                if ui.add(primary("Recover it")).clicked() {
                    answer = Some(Command::Leave(Next::Recovered(file.clone())));
                }
                if ui.button("Throw it away").clicked() {
                    discard_unsaved(file);
                    done = true;
                }
                done |= ui.button("Ask next time").clicked();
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
        *dialog = next;
    }
    answer.into_iter().for_each(|command| desk.send(command));
    Ok(())
}

pub(super) fn show_progress(mut screen: Screen, mut importing: ResMut<Importing>) -> Result {
    let Some(done) = importing.progress() else { return Ok(()) };
    modal(&screen.ctx()?, "Importing", 300.0, |ui| {
        ui.add(egui::ProgressBar::new((done as f32 + 0.5) / Survey::STEPS as f32).text(Survey::stage(done)));
        if ui.button("Cancel").clicked() {
            importing.cancel();
        }
    });
    Ok(())
}
