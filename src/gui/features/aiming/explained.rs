//! Parts of the card that give their rule when they are clicked.

use bevy_egui::egui::{self, Ui};

use crate::gui::toolkit::widgets::named;
use crate::report::rule_help::Rule;

/// The rule that has been asked for in this frame.
#[derive(Default)]
pub(super) struct Asked(pub Option<Rule>);

impl Asked {
    pub fn part(&mut self, ui: &mut Ui, rule: Rule, contents: impl FnOnce(&mut Ui)) {
        let part = ui.scope_builder(egui::UiBuilder::new().sense(egui::Sense::CLICK), contents).response;
        let name = format!("The rule: {}", rule.word().to_lowercase());
        if named(part, egui::WidgetType::Button, &name).on_hover_cursor(egui::CursorIcon::Help).clicked() {
            self.0 = Some(rule);
        }
    }
}
