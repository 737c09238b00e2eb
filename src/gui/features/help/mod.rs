//! Every key, the map's legend, and the rules behind the card.

mod legend;
mod rules;
#[cfg(test)]
mod tests;
mod window;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::toolkit::Layout;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (window::show.in_set(Layout::Windows), rules::show_one.in_set(Layout::Dialogs)),
    );
}
