//! The bar along the top, the tools' buttons, and their keys.

mod bar;
mod items;
mod keys;
#[cfg(test)]
mod tests;
mod toolbox;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

#[cfg(any(test, target_family = "wasm"))]
pub(crate) use self::items::shortcuts;
use crate::gui::toolkit::Layout;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<keys::Heard>().add_systems(
        EguiPrimaryContextPass,
        (
            (keys::hear, bar::show).chain().in_set(Layout::Top),
            toolbox::show.in_set(Layout::Toolbox),
            keys::obey.in_set(Layout::Shortcuts),
        ),
    );
}
