//! Asking for the players' own dice.

mod prompt;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::toolkit::Layout;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, prompt::show.in_set(Layout::Dialogs));
}
