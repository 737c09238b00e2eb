//! The windows to look things up in: items, costs and rulings.

mod armoury;
mod loadout;
mod quartermaster;
mod rulings;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::toolkit::Layout;

pub(super) fn plugin(app: &mut App) {
    let windows = (armoury::show, quartermaster::show, rulings::show).chain();
    app.add_systems(EguiPrimaryContextPass, windows.in_set(Layout::Windows));
}
