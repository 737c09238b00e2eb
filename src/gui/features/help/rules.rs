//! The rule behind a line of the card, with the figures of the gun in hand.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use crate::gui::state::{Dialog, Tool};
use crate::gui::toolkit::theme::POWDER;
use crate::gui::toolkit::widgets::{note, strong};
use crate::gui::toolkit::{PanelContext, Screen, modal};
use crate::report::figures::capital;
use crate::report::rule_help::Rule;

fn explain(ui: &mut Ui, panel: &PanelContext, rule: Rule) {
    let (scene, tools) = (&*panel.shown.scene, &*panel.tools);
    let gun = tools.gun.filter(|_| tools.tool == Tool::Aim || !tools.tool.forecasts());
    let item = gun.and_then(|id| scene.piece(id)?.item());
    ui.label(rule.general());
    let figures = rule.particular(scene, item);
    if !figures.is_empty() {
        let whose = item
            .filter(|_| rule != Rule::Siege)
            .map_or(&*scene.rules.book().name, |it| scene.rules.title(it));
        ui.label(RichText::new(format!("{}: {}.", capital(whose), figures.join("; "))).color(POWDER));
    }
}

pub(super) fn show_all(ui: &mut Ui, panel: &PanelContext) {
    note(ui, "Click any part of the card for its rule alone.");
    for &rule in Rule::ALL {
        ui.add_space(4.0);
        ui.label(strong(rule.word()));
        explain(ui, panel, rule);
    }
}

pub(super) fn show_one(mut screen: Screen, mut panel: PanelContext, dialog: Res<Dialog>) -> Result {
    let Dialog::Rule(rule) = *dialog else { return Ok(()) };
    let is_dismissed = modal(&screen.ctx()?, rule.word(), 420.0, |ui| {
        explain(ui, &panel, rule);
        panel.answers(ui, vec![("Close", vec![])]);
    });
    if is_dismissed {
        panel.send(Dialog::None);
    }
    Ok(())
}
