//! The map: a tilemap and sprites that mirror the scene, labels over them, and the mouse on it.

mod camera;
mod effects;
mod input;
mod labels;
mod picture;
mod relief;
#[cfg(test)]
mod tests;
mod tiles;
mod tokens;
mod walls;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(crate) use self::picture::Backdrop;
use crate::gui::toolkit::Layout;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        camera::plugin,
        picture::plugin,
        tiles::plugin,
        relief::plugin,
        walls::plugin,
        tokens::plugin,
        effects::plugin,
    ))
    .add_systems(
        EguiPrimaryContextPass,
        (input::read.in_set(Layout::Map), (relief::paint, labels::paint).chain().in_set(Layout::Labels)),
    );
}
