//! Messages over the map: notices, and the hints of a first start.

mod hints;
mod messages;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::toolkit::Layout;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (hints::show, messages::show).chain().in_set(Layout::Windows));
}
