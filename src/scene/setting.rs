//! What a scene holds besides its rules, walls and pieces.

use std::sync::Arc;

use bevy_ecs::prelude::Resource;
use serde::Deserialize;

use super::{Drill, Initiative, PieceId, Plan, StandingOrder};
use crate::grid::Square;
use crate::input::words;
use crate::rules::{Smoke, Wind};

#[derive(Resource, Debug, Clone, Default, PartialEq)]
pub(crate) struct Setting {
    pub name: Arc<str>,
    pub about: Arc<str>,
    pub ground: Ground,
    /// Later ones lie over earlier ones.
    pub patches: Arc<[Patch]>,
    pub wind: Wind,
    pub clouds: Vec<Cloud>,

    /// Each actor follows its own in this order.
    pub orders: Vec<StandingOrder>,
    pub plans: Arc<[Plan]>,
    pub drill: Option<Drill>,
    pub initiative: Arc<[Initiative]>,
    pub rounds_played: u32,
    /// Those who have had their turn this round.
    pub acted: Vec<PieceId>,
}

impl Setting {
    pub fn ground_at(&self, square: Square) -> Ground {
        self.patches.iter().rev().find(|patch| patch.holds(square)).map_or(self.ground, |patch| patch.ground)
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

/// A rectangle of ground, from one corner square to the other.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Patch {
    pub ground: Ground,
    pub from: Square,
    pub to: Square,
}

impl Patch {
    pub fn holds(&self, square: Square) -> bool {
        let between = |n: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&n);
        between(square.x, self.from.x, self.to.x) && between(square.y, self.from.y, self.to.y)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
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
