//! The scene's rulebook, and each switch with its sentence.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{Dialog, Notices, Windows, window};
use crate::gui::Command;
use crate::gui::desk::Desk;
use crate::gui::forecast::Forecast;
use crate::gui::theme::{POWDER, Screen};
use crate::gui::widgets::{self, note, strong};
use crate::report::figures::capital;
use crate::rules::Rules;
use crate::scene::Edit;

pub(super) fn show(
    mut screen: Screen,
    mut desk: Desk,
    forecast: Res<Forecast>,
    mut windows: ResMut<Windows>,
    mut dialog: ResMut<Dialog>,
    mut notices: ResMut<Notices>,
) -> Result {
    let (scene, mut changed) = (desk.scene(), None);
    let rules = &scene.rules;
    window("Rulings", &mut windows.rulings, [330.0, 470.0]).vscroll(true).show(&screen.ctx()?, |ui| {
        changed = rulebook(ui, rules, &mut dialog).map(Ok);
        for (name, ruling) in rules.switches() {
            ui.separator();
            ui.horizontal(|ui| {
                ui.label(strong(capital(&name.replace('_', " ")))).on_hover_text(name);
                if forecast.decided.iter().any(|it| it.ruling == name) {
                    ui.label(egui::RichText::new("decides this shot").small().color(POWDER));
                }
            });
            note(ui, &ruling.says);
            ui.horizontal_wrapped(|ui| {
                for choice in ruling.choice.keys() {
                    let button = ui.add(
                        egui::Button::new(choice.as_ref()).selected(choice == rules.chosen(name, ruling)),
                    );
                    if if *choice == ruling.default { button.on_hover_text("The default") } else { button }
                        .clicked()
                    {
                        changed = Some(rules.with_ruling(name, choice.as_ref()));
                    }
                }
            });
        }
    });
    match changed {
        Some(Ok(rules)) => desk.send(Command::edit(Edit::SetRules(rules))),
        Some(Err(problem)) => notices.refuse(&problem),
        None => {}
    }
    Ok(())
}

fn rulebook(ui: &mut Ui, rules: &Rules, dialog: &mut Dialog) -> Option<Rules> {
    let mut named = rules.named.clone();
    ui.horizontal(|ui| {
        let house = rules.house_files().next().map(|_| rules.clone());
        let books = Rules::each_built_in().chain(house).map(|it| (it.named.clone(), it.book().name.clone()));
        widgets::dropdown(ui, "rulebook", &mut named, books);
        if ui
            .button("House rules…")
            .on_hover_text("Use your own rulebook file. It is read again whenever it changes")
            .clicked()
        {
            *dialog = Dialog::Pick(super::Pick::HouseRules);
        }
    });
    note(ui, &rules.book().about);
    Rules::each_built_in()
        .find(|other| other.named == named && named != rules.named)
        .map(|other| other.with_rulings_of(rules))
}
