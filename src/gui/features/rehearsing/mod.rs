//! Rehearsing: orders by hand or standing, the timeline, plans, and the coach.

mod chart;
mod coach;
mod debrief;
mod keeping;
mod marks;
mod moment;
mod orders;
mod pending;
mod plans;
mod standing_orders;
#[cfg(test)]
mod tests;
mod timeline;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::state::Tool;
use crate::gui::toolkit::{KeyGroup, KeyList, Layout, with_tool};

pub(super) fn plugin(app: &mut App) {
    KeyList::add(app, KeyGroup::Fight, [["Space", "Under Orders, play or pause the drill"]]);
    let panels = (
        orders::list_guns.in_set(Layout::ToolOptions),
        orders::show.in_set(Layout::Right),
        (timeline::show, orders::show_gist).chain().in_set(Layout::Timeline),
        (pending::follow, marks::paint).chain().in_set(Layout::Marks),
    );
    app.add_plugins((moment::plugin, plans::plugin, marks::plugin, coach::plugin, debrief::plugin))
        .add_systems(EguiPrimaryContextPass, keeping::confirm.in_set(Layout::Dialogs))
        .add_systems(EguiPrimaryContextPass, panels.run_if(with_tool(|tool| tool == Tool::Orders)));
}
