//! The GM's own guns, made from any other in a form and kept as house rules.

mod bench;
mod fields;
#[cfg(test)]
mod tests;
mod trial;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::toolkit::Layout;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, bench::show.in_set(Layout::Dialogs));
}
