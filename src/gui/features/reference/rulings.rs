//! The scene's rulebook, and each switch with its sentence.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::gui::state::{Command, FileCommand, Floating, Forecast, Notice, Pick};
use crate::gui::toolkit::theme::POWDER;
use crate::gui::toolkit::widgets::{self, note, strong};
use crate::gui::toolkit::{PanelContext, Screen};
use crate::report::figures::{self, capital};
use crate::rules::Rules;
use crate::scene::Edit;

pub(super) fn show(mut screen: Screen, mut panel: PanelContext, forecast: Res<Forecast>) -> Result {
    let (scene, mut changed) = (panel.scene(), None);
    let rules = &scene.rules;
    panel.floating(&screen.ctx()?, Floating::Rulings, [330.0, 470.0], |ui, panel| {
        changed = rulebook(ui, rules, panel).map(Ok);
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
                        egui::Button::new(figures::choice(choice.as_ref()))
                            .selected(choice == rules.chosen(name, ruling)),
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
        Some(Ok(rules)) => panel.send(Command::edit(Edit::SetRules(rules))),
        Some(Err(problem)) => panel.send(Notice::from(problem)),
        None => {}
    }
    Ok(())
}

fn rulebook(ui: &mut Ui, rules: &Rules, panel: &mut PanelContext) -> Option<Rules> {
    let mut named = rules.named.clone();
    ui.horizontal_wrapped(|ui| {
        let house = rules.house_files().next().map(|_| rules.clone());
        let books = Rules::each_built_in().chain(house).map(|it| (it.named.clone(), it.book().name.clone()));
        widgets::dropdown(ui, "rulebook", &mut named, books);
        if ui
            .button("House rules…")
            .on_hover_text("Use your own rulebook file. It is read again whenever it changes")
            .clicked()
        {
            panel.send(FileCommand::Pick(Pick::HouseRules));
        }
        if rules.house_book().is_some()
            && ui.button("Save the rulebook…").on_hover_text("As a file, for other scenes to use").clicked()
        {
            panel.send(FileCommand::Pick(Pick::HouseRulesToSave));
        }
    });
    note(ui, &rules.book().about);
    Rules::each_built_in()
        .find(|other| other.named == named && named != rules.named)
        .map(|other| other.with_rulings_of(rules))
}
