//! The coach: its search and offers, the zone and locks that bound it, and a plan drawn on the map.

mod drawing;
mod limits;
mod panel;
mod search;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) use self::search::Coach;
use crate::gui::state::Tool;
use crate::gui::toolkit::{Layout, with_tool};

pub(super) fn plugin(app: &mut App) {
    let panels = (
        limits::show.in_set(Layout::ToolOptions),
        panel::show.in_set(Layout::Right),
        limits::draw_zone.in_set(Layout::Marks),
        drawing::paint.after(Layout::Labels).before(Layout::Windows),
    );
    app.add_plugins(search::plugin)
        .add_systems(EguiPrimaryContextPass, panels.run_if(with_tool(|tool| tool == Tool::Coach)));
}
