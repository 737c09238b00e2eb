//! What has happened, with every die.

mod panel;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::toolkit::Layout;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, panel::show.in_set(Layout::Log));
}
