//! The map: a tilemap and sprites that mirror the scene, labels over them, and the mouse on it.

mod camera;
mod coordinates;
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
use crate::gui::toolkit::{KeyGroup, KeyList, Layout};

pub(super) fn plugin(app: &mut App) {
    let keys = [
        ["Wheel, or pinch", "Zoom"],
        ["Drag", "Move a token, or pan. The right button always pans"],
        ["Right-click", "Pin an aim, or else show the stats of what is there"],
    ];
    KeyList::add(app, KeyGroup::Map, keys);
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
        (
            input::read.in_set(Layout::Map),
            (relief::paint, labels::paint, coordinates::paint).chain().in_set(Layout::Labels),
        ),
    );
}
