//! The map: a tilemap and sprites that mirror the scene, with marks and labels painted over them.

mod cursors;
mod drags;
mod effects;
mod gaps;
mod input;
mod labels;
mod marks;
mod picking;
mod picture;
mod shading;
mod stamps;
mod tiles;
mod tokens;
mod tools;
mod viewpoint;
mod walls;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) use self::gaps::Gaps;
pub(super) use self::picture::Backdrop;
pub(super) use self::shading::heat;
pub(super) use self::stamps::{PRESETS, STOCK_SIDES};
pub(super) use self::viewpoint::Viewpoint;
use super::Layout;
use super::art::TILE;
use crate::style::{middle, spot};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        viewpoint::plugin,
        picture::plugin,
        gaps::plugin,
        tiles::plugin,
        walls::plugin,
        tokens::plugin,
        shading::plugin,
        effects::plugin,
    ))
    .init_resource::<input::Pointer>()
    // Painting comes first, so that it agrees with where the camera was put for this frame.
    .add_systems(
        EguiPrimaryContextPass,
        (marks::paint, cursors::paint, labels::paint, input::handle).chain().in_set(Layout::Map),
    );
}

/// From the bottom up.
#[derive(Clone, Copy)]
enum Layer {
    Picture,
    Ground,
    Grid,
    Debris,
    Shading,
    WallEdge,
    Wall,
    Object,
    Creature,
    Smoke,
}

impl Layer {
    /// `spot` is in squares with y downwards, as everywhere but in Bevy's world.
    fn at(self, spot: Vec2) -> Transform {
        Transform::from_xyz(spot.x * TILE as f32, -spot.y * TILE as f32, f32::from(self as u8) * 10.0)
    }
}

/// The turn that points a sprite's right-hand side along `step`.
fn facing(step: Vec2) -> Quat {
    Quat::from_rotation_z(-step.to_angle())
}

/// A steady number from 0 to 1, to vary how things look without touching the dice.
fn scatter(seed: impl std::hash::Hash) -> f32 {
    use std::hash::BuildHasher;
    (std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(seed) % 1024) as f32
        / 1024.0
}

fn despawn_all<Marker: Component>(mut commands: Commands, old: Query<Entity, With<Marker>>) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
}
