//! Where sprites go in the map's world.

use bevy::prelude::*;

use super::art::TILE;
use crate::grid::Square;
use crate::style::spot;

/// From the bottom up.
#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Picture,
    Ground,
    Relief,
    FieldOfFire,
    Grid,
    Debris,
    Shading,
    WallEdge,
    Wall,
    Object,
    Creature,
    Aloft,
    Smoke,
    Fog,
}

impl Layer {
    /// `spot` is in squares with y downwards, as everywhere but in Bevy's world.
    pub fn at(self, spot: Vec2) -> Transform {
        Transform::from_xyz(spot.x * TILE as f32, -spot.y * TILE as f32, f32::from(self as u8) * 10.0)
    }
}

/// The turn that points a sprite's right-hand side along `step`.
pub(crate) fn facing(step: Vec2) -> Quat {
    Quat::from_rotation_z(-step.to_angle())
}

/// A steady number from 0 to 1, to vary how things look without touching the dice.
pub(crate) fn scatter(seed: impl std::hash::Hash) -> f32 {
    use std::hash::BuildHasher;
    (std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(seed) % 1024) as f32
        / 1024.0
}

pub(crate) fn despawn_all<Marker: Component>(mut commands: Commands, old: Query<Entity, With<Marker>>) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
}

/// A tint that all but fills a square.
pub(crate) fn wash(color: Color) -> Sprite {
    Sprite::from_color(color, Vec2::splat(TILE as f32 - 3.0))
}

/// Under the tokens.
pub(crate) fn on_square(square: Square, sprite: Sprite) -> impl Bundle {
    (sprite, Layer::Shading.at(spot(square.centre())))
}
