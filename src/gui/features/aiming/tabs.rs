//! Which of the card's tabs is open.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::gui::state::{Tool, ToolState};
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
    pub fn shows(&self, tools: &ToolState, tab: Tab) -> bool {
        let chosen =
            if tabs(tools.tool).iter().any(|(tab, ..)| *tab == self.tab) { self.tab } else { Tab::Odds };
        tools.tool.forecasts() && chosen == tab
    }
}

pub(super) fn tabs(tool: Tool) -> &'static [(Tab, &'static str, &'static str, Key)] {
    const TABS: [(Tab, &str, &str, Key); 4] = [
        (Tab::Odds, "Odds", "What it reaches, why, and the chances", Key::Num1),
        (Tab::Danger, "Danger", "Where it is safe to stand", Key::Num2),
        (Tab::BestAim, "Best aim", "The aims that put most enemies down", Key::Num3),
        (Tab::Compare, "Compare", "The same target with every gun", Key::Num4),
    ];
    match tool {
        Tool::Aim => &TABS,
        Tool::Blast | Tool::Area => &TABS[..2],
        _ => &[],
    }
}
