//! What the players can see: the fog's switches, revealing and hiding by hand, and its shade on the GM's map.

mod panel;
mod shade;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::state::Tool;
use crate::gui::toolkit::{Layout, with_tool};

pub(super) fn plugin(app: &mut App) {
    let with_the_tool = (panel::show.in_set(Layout::Right), panel::brush.in_set(Layout::Marks));
    app.init_resource::<panel::Brush>()
        .add_plugins(shade::plugin)
        .add_systems(EguiPrimaryContextPass, with_the_tool.run_if(with_tool(|tool| tool == Tool::Fog)));
}
