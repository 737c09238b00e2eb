//! Short questions and bad news.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText};

use crate::disk::FileRef;
use crate::grid::MapSize;
use crate::gui::state::{Changes, Command, Dialog, Document, FileCommand, Next, Pick, Platform, Storage};
use crate::gui::toolkit::theme::WARNING;
use crate::gui::toolkit::widgets::{note, number_field, text_field};
use crate::gui::toolkit::{Answer, PanelContext, Screen, modal, modal_form};
use crate::input::Problem;

fn answer(text: &str, command: impl Into<Command>) -> Answer<'_> {
    (text, vec![command.into()])
}

pub(super) fn ask(
    mut screen: Screen,
    mut panel: PanelContext,
    (dialog, platform, storage): (Res<Dialog>, Res<Platform>, Res<Storage>),
) -> Result {
    let (ctx, cancel) = (screen.ctx()?, ("Cancel", vec![]));
    let (title, text, answers) = match &*dialog {
        Dialog::Unsaved(next) => {
            let leave = |changes| FileCommand::LeaveAnyway(next.clone(), changes);
            let can_keep = *platform == Platform::Page && storage.trouble.is_none();
            let answers = [
                Some(answer("Save first", FileCommand::Save(Some(next.clone())))),
                can_keep.then(|| answer("Keep it in this browser", leave(Changes::StayStored))),
                Some(answer("Discard them", leave(Changes::Discarded))),
                Some(cancel),
            ];
            ("This scene has unsaved changes", String::new(), answers.into_iter().flatten().collect())
        }
        Dialog::ChangedElsewhere(path, then) => {
            let theirs = FileCommand::LeaveAnyway(Next::File(FileRef::on_disk(path)), Changes::Discarded);
            let answers = vec![
                answer("Save under another name", FileCommand::Pick(Pick::SaveAs(then.clone()))),
                answer("Overwrite it", FileCommand::Overwrite(path.clone(), then.clone())),
                answer("Drop mine, and open it", theirs),
                cancel,
            ];
            ("Another program has changed this file", path.display().to_string(), answers)
        }
        Dialog::Recover(id, name) => {
            let answers = vec![
                answer("Recover it", FileCommand::Leave(Next::Stored(id.clone()))),
                answer("Throw it away", FileCommand::Forget(id.clone())),
                ("Ask next time", vec![]),
            ];
            let name = if name.is_empty() { "An untitled scene" } else { name };
            ("There is unsaved work from last time", name.into(), answers)
        }
        Dialog::MissingPicture(name) => {
            let answers =
                vec![answer("Choose it…", FileCommand::Pick(Pick::Picture)), ("Go on without", vec![])];
            (
                "Where is the scene's picture?",
                format!("It names {name}, which did not come with it."),
                answers,
            )
        }
        Dialog::Forget(stored) => {
            let text = if stored.is_saved {
                "Files that you have saved are not touched."
            } else {
                "It has changes that are in no saved file."
            };
            let answers = vec![
                (
                    "Delete it",
                    vec![FileCommand::Forget(stored.id.clone()).into(), FileCommand::ShowStored.into()],
                ),
                answer("Cancel", FileCommand::ShowStored),
            ];
            ("Delete this scene from the browser?", format!("{}. {text}", stored.title()), answers)
        }
        Dialog::Problem(problem) => {
            show_problem(&ctx, &mut panel, problem);
            return Ok(());
        }
        _ => return Ok(()),
    };
    panel.question(&ctx, title, &text, answers);
    Ok(())
}

fn show_problem(ctx: &egui::Context, panel: &mut PanelContext, problem: &Problem) {
    let is_dismissed = modal(ctx, "That did not work", 560.0, |ui| {
        ui.add(
            egui::Label::new(RichText::new(problem.to_string()).monospace().color(WARNING)).selectable(true),
        );
        note(ui, "The open scene is as it was.");
        panel.answers(ui, vec![("Close", vec![])]);
    });
    if is_dismissed {
        panel.send(Dialog::None);
    }
}

pub(super) fn ask_for_size(
    mut screen: Screen,
    mut panel: PanelContext,
    dialog: Res<Dialog>,
    mut size: Local<Option<MapSize>>,
) -> Result {
    let Dialog::New = *dialog else { return Ok(()) };
    let size = size.get_or_insert(MapSize { width: 30, height: 20 });
    let is_dismissed = modal_form(&screen.ctx()?, "New scene", 280.0, |ui| {
        ui.horizontal(|ui| {
            ui.add(number_field(&mut size.width).range(1..=MapSize::LIMIT));
            ui.label("by");
            ui.add(number_field(&mut size.height).range(1..=MapSize::LIMIT));
            ui.label("squares of 5 ft");
        });
        panel.answers(ui, vec![answer("Create", FileCommand::Leave(Next::Blank(*size))), ("Cancel", vec![])]);
    });
    if is_dismissed {
        panel.send(Dialog::None);
    }
    Ok(())
}

pub(super) fn ask_for_name(
    mut screen: Screen,
    mut panel: PanelContext,
    (dialog, document): (Res<Dialog>, Res<Document>),
    mut typed: Local<Option<String>>,
) -> Result {
    let Dialog::SaveAs(then) = &*dialog else {
        *typed = None;
        return Ok(());
    };
    let (is_new, name) = (typed.is_none(), typed.get_or_insert_with(|| document.stem(&panel.shown.scene)));
    let is_dismissed = modal_form(&screen.ctx()?, "Save as", 340.0, |ui| {
        let mut field = text_field(ui, name).hint_text("A name").desired_width(f32::INFINITY).show(ui);
        if is_new {
            field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), field.response.id);
        }
        field.response.request_focus();
        note(ui, "It arrives as a download: one file, with any picture and house rules in it.");
        let stem =
            name.trim().trim_end_matches(".toml").trim_end_matches(".zip").replace(['/', '\\', ':'], "-");
        let save = FileCommand::Download(if stem.is_empty() { "scene".into() } else { stem }, then.clone());
        panel.answers(ui, vec![answer("Save", save), ("Cancel", vec![])]);
    });
    if is_dismissed {
        panel.send(Dialog::None);
    }
    Ok(())
}
