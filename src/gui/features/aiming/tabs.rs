//! Which of the card's tabs is open.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers};

use crate::gui::state::{Tool, ToolState};
use crate::gui::toolkit::pressed;
use crate::scene::PieceId;

#[derive(Resource, Default)]
pub(super) struct Card {
    pub tab: Tab,
    /// Whose damage is plotted, when they are among the targets.
    pub plotted: Option<PieceId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Odds,
    Danger,
    BestAim,
    Compare,
}

impl Card {
    pub fn step(&mut self, ctx: &egui::Context, tools: &ToolState) {
        let tabs = tabs(tools.tool);
        let Some(open) = tabs.iter().position(|it| self.shows(tools, it.0)) else { return };
        for (key, steps) in [(Key::Period, 1), (Key::Comma, tabs.len() - 1)] {
            if pressed(ctx, Modifiers::NONE, key) {
                self.tab = tabs[(open + steps) % tabs.len()].0;
            }
        }
    }

    pub fn shows(&self, tools: &ToolState, tab: Tab) -> bool {
        let chosen =
            if tabs(tools.tool).iter().any(|(tab, ..)| *tab == self.tab) { self.tab } else { Tab::Odds };
        tools.tool.forecasts() && chosen == tab
    }
}

pub(super) fn tabs(tool: Tool) -> &'static [(Tab, &'static str, &'static str)] {
    const TABS: [(Tab, &str, &str); 4] = [
        (Tab::Odds, "Odds", "What it reaches, why, and the chances"),
        (Tab::Danger, "Danger", "Where it is safe to stand"),
        (Tab::BestAim, "Best aim", "The aims that do the enemy most harm"),
        (Tab::Compare, "Compare", "The same target with every weapon"),
    ];
    match tool {
        Tool::Aim => &TABS,
        Tool::Blast | Tool::Area => &TABS[..2],
        _ => &[],
    }
}
