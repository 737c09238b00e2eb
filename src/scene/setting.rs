//! What a scene holds besides its rules, walls and pieces.

use std::sync::Arc;

use bevy_ecs::prelude::Resource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Drill, Fog, Initiative, Lighting, OpenTurn, PieceId, Plan, StandingOrder, Version};
use crate::grid::{Height, MapSize, Point, Relief, Square};
use crate::input::words;
use crate::rules::{Effects, Name, Smoke, Wind};

#[derive(Resource, Debug, Clone, Default, PartialEq)]
pub(crate) struct Setting {
    pub name: Arc<str>,
    pub about: Arc<str>,
    /// The side whose figures the players may see.
    pub players: Option<Name>,
    /// A file always holds the GM's. See [`Scene::for_players`](super::Scene::for_players).
    pub version: Version,
    pub picture: Option<Picture>,
    pub lighting: Arc<Lighting>,
    pub fog: Arc<Fog>,
    pub ground: Ground,
    /// Later ones lie over earlier ones.
    pub patches: Arc<[Patch]>,
    pub wind: Wind,
    pub clouds: Vec<Cloud>,
    /// The area effects that are kept by name in this scene.
    pub effects: Arc<Effects>,

    /// Each actor follows its own in this order.
    pub orders: Vec<StandingOrder>,
    pub plans: Arc<[Plan]>,
    pub drill: Option<Drill>,
    pub initiative: Arc<[Initiative]>,
    pub rounds_played: u32,
    /// Those who have had their turn this round.
    pub acted: Vec<PieceId>,
    /// Only while turns are taken one at a time.
    pub turn: Option<OpenTurn>,
}

impl Setting {
    pub fn ground_at(&self, square: Square) -> Ground {
        self.patch_at(square).unwrap_or(self.ground)
    }

    pub fn patch_at(&self, square: Square) -> Option<Ground> {
        self.patches.iter().rev().find_map(|patch| patch.ground.filter(|_| patch.holds(square)))
    }

    pub(super) fn relief(&self, size: MapSize) -> Option<Relief> {
        let patches = self.patches.iter().filter_map(|patch| patch.within(size));
        Relief::new(size, patches.filter_map(|patch| Some(([patch.from, patch.to], patch.elevation?))))
    }

    pub fn in_heavy_smoke(&self, square: Square) -> bool {
        self.clouds.iter().any(|cloud| cloud.is_heavy() && cloud.squares.contains(&square))
    }
}

words! {
    #[derive(Default)]
    pub(crate) enum Ground as "ground" {
        #[default]
        Flagstones = "flagstones",
        Planks = "planks",
        Grass = "grass",
        Dirt = "dirt",
        Water = "water",
        Rough = "rough",
        Stairs = "stairs",
    }
}

/// The map's own picture, which lies under the grid and takes the place of the plain ground.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Picture {
    /// Its path, counted from the scene's file.
    pub file: Arc<str>,
    /// Its top left and bottom right, which may be off the map.
    pub from: Point,
    pub to: Point,
}

impl Picture {
    pub fn checked(self) -> Result<Self, String> {
        let Self { from, to, .. } = self;
        let far = (2 * i64::from(MapSize::LIMIT) * Point::UNIT).unsigned_abs();
        if [from.x, from.y, to.x, to.y].iter().any(|n| n.unsigned_abs() > far) {
            return Err(format!("a picture's corners must be within {} squares", 2 * MapSize::LIMIT));
        }
        if from.x >= to.x || from.y >= to.y {
            return Err("a picture runs `from` its top left corner `to` its bottom right".into());
        }
        Ok(self)
    }
}

/// A rectangle of ground, from one corner square to the other. What it leaves out stays as it was.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Patch {
    pub ground: Option<Ground>,
    /// Above level 0, or below it for a ditch.
    pub elevation: Option<Height>,
    pub from: Square,
    pub to: Square,
}

impl Patch {
    /// The part that is on a map, from its top left to its bottom right.
    pub fn within(self, size: MapSize) -> Option<Self> {
        size.crop([self.from, self.to]).map(|[from, to]| Self { from, to, ..self })
    }

    pub fn holds(&self, square: Square) -> bool {
        let between = |n: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&n);
        between(square.x, self.from.x, self.to.x) && between(square.y, self.from.y, self.to.y)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cloud {
    pub squares: Arc<[Square]>,
    /// In rounds.
    #[serde(default)]
    pub age: u16,
    pub lasts: Smoke,
}

impl Cloud {
    pub fn is_heavy(&self) -> bool {
        self.lasts.heavy_after.is_some_and(|after| self.age >= after)
    }
}
