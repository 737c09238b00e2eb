//! The scene's pieces as entities. They mirror the game: to change one, send an instruction.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

use super::session::Shown;

/// A creature, gun, container or prop. Its entity lasts as long as its id does, through undo too, so a host can add
/// components and children of its own.
#[derive(Component, Debug, Clone, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Piece {
    /// What files and instructions call it.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// From the players, and from its enemies until it attacks.
    pub hidden: bool,
}

/// Where a piece is. A square is 5 ft.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Position {
    /// Its top left square, with y downwards.
    pub at: [i32; 2],
    /// Its width in squares.
    pub span: i32,
}

/// On a piece that is aloft, or on ground that is not at level 0.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Elevation {
    /// Of the ground under it, above level 0.
    pub ground_ft: f64,
    /// Of its feet, above that ground.
    pub aloft_ft: f64,
}

/// On a creature or a container.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct HitPoints {
    /// At 0 or less a creature is down.
    pub left: i32,
}

/// On a creature that has a side, and on a gun whose crew has.
#[derive(Component, Debug, Clone, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Side {
    /// As in the scene.
    pub name: String,
}

/// On a gun that stands by itself, and on a creature that holds one or something to throw.
#[derive(Component, Debug, Clone, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Gun {
    /// Its id in the rulebook, such as `cannon`.
    pub kind: String,
    /// Whether it has a charge in it.
    pub loaded: bool,
    /// As in the scene, such as `sound` or `jammed`.
    pub state: &'static str,
}

/// On a barrel or other container.
#[derive(Component, Debug, Clone, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Powder {
    /// Its id in the rulebook, such as `flintlock/barrel`.
    pub kind: String,
    /// One that has gone off stays in the scene.
    pub detonated: bool,
    /// The rounds until its fuse burns down, if it is lit.
    pub fuse: Option<u32>,
}

/// By the id in the file, which is all that the moments of a saved game have in common.
#[derive(Resource, Default)]
pub(super) struct Entities(FxHashMap<Arc<str>, Entity>);

impl Entities {
    pub fn get(&self, id: &str) -> Option<Entity> {
        self.0.get(id).copied()
    }
}

fn set<C: Component + PartialEq>(entity: &mut EntityWorldMut<'_>, wanted: Option<C>) {
    match wanted {
        _ if entity.get::<C>() == wanted.as_ref() => entity,
        Some(component) => entity.insert(component),
        None => entity.remove::<C>(),
    };
}

pub(super) fn mirror(world: &mut World) {
    let scene = world.resource::<Shown>().scene.clone();
    let (mut old, mut new) = (std::mem::take(&mut world.resource_mut::<Entities>().0), FxHashMap::default());
    for piece in &scene.pieces {
        let label = &piece.label;
        // A host may have despawned it.
        let known = old.remove(&label.id).filter(|entity| world.get_entity(*entity).is_ok());
        let mut entity = match known {
            Some(entity) => world.entity_mut(entity),
            None => world.spawn_empty(),
        };
        let gun = piece.gun.as_ref();
        let gun = gun.map(|it| Gun { kind: it.item.to_string(), loaded: it.loaded, state: it.state.word() });
        let powder = piece.container.as_ref();
        let powder =
            powder.map(|it| Powder { kind: it.item.to_string(), detonated: it.detonated, fuse: it.fuse });
        set(&mut entity, Some(piece.id));
        set(&mut entity, Some(Position { at: piece.place.at.into(), span: piece.place.span }));
        set(&mut entity, scene.hp_of(piece).map(|left| HitPoints { left }));
        set(&mut entity, scene.side_of(piece.id).map(|side| Side { name: side.to_string() }));
        let [ground_ft, aloft_ft] =
            [scene.walls.ground_under(piece.place), piece.place.elevation].map(|it| it.as_feet());
        set(&mut entity, (ground_ft != 0.0 || aloft_ft != 0.0).then_some(Elevation { ground_ft, aloft_ft }));
        set(&mut entity, gun);
        set(&mut entity, powder);
        // Last, so that an observer of its arrival finds the rest.
        set(
            &mut entity,
            Some(Piece { id: label.id.to_string(), name: label.shown().into(), hidden: label.hidden }),
        );
        new.insert(label.id.clone(), entity.id());
    }
    old.into_values().for_each(|gone| _ = world.try_despawn(gone));
    world.resource_mut::<Entities>().0 = new;
}
