//! The three ways that a gun goes wrong.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Blast, Save, SaveKind, Share, Time};
use crate::dice::Dice;
use crate::grid::{Feet, Wedge};
use crate::input::words;

words! {
    /// From best to worst.
    #[derive(Default)]
    pub(crate) enum GunState as "state of a gun" {
        #[default]
        Sound = "sound",
        Jammed = "jammed",
        Fouled = "fouled",
        Broken = "broken",
        Ruined = "ruined",
        Destroyed = "destroyed",
    }
}

/// A d% roll before the shot. The margin of a failure is the DC of both the save and the repair.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Failure {
    pub percent: u8,
    pub catastrophic_on: u8,
    pub save: SaveKind,
    pub margin_per_repair_hour: u8,
    pub saved: Harm,
    pub failed: Harm,
    pub catastrophic_saved: Harm,
    pub catastrophic_failed: Harm,
}

impl Failure {
    /// The DC and hours to repair the gun after a failing roll. `None` if it is destroyed.
    #[inline]
    pub fn repair(&self, roll: u8) -> Option<(u8, u8)> {
        let margin = self.percent.checked_sub(roll).filter(|_| roll > self.catastrophic_on)?;
        Some((margin, margin.div_ceil(self.margin_per_repair_hour)))
    }
}

/// What a failure does to the gunner.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Harm {
    pub share: Option<Share>,
    pub stun: Option<Time>,
    #[serde(default)]
    pub unconscious: bool,
}

/// A low natural attack roll.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Misfire {
    pub up_to: u8,
    pub leaves: GunState,
    /// Dealt to everyone serving the gun.
    pub damage: Option<Dice>,
    pub explodes: Option<Explosion>,
}

/// Unless the gunner saves, the gun is destroyed and deals them its damage `times` over.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Explosion {
    pub save: Save,
    pub times: u8,
}

/// Rolled for an untrained, rushed or interrupted load.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MisfireTable {
    pub sides: u8,
    #[serde(default)]
    pub untrained_rush: u8,
    /// Lowest first. The last takes every higher roll too.
    pub rows: Vec<MisfireRow>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MisfireRow {
    pub up_to: u8,
    pub name: String,
    /// The shot goes ahead as usual.
    #[serde(default)]
    pub fires: bool,
    /// The charge stays in the gun.
    #[serde(default)]
    pub stays_loaded: bool,
    /// It goes off by itself after this long.
    pub hangs: Option<Time>,
    #[serde(default)]
    pub extra_load: u8,
    pub leaves: Option<GunState>,
    pub weak_shot: Option<WeakShot>,
    /// Dealt to each of the crew who fails a save.
    pub shrapnel: Option<Dice>,
    pub blast: Option<Blast>,
}

/// What leaves the muzzle in place of the shot: a short ball, or with a `cone` a spray that cannot miss.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WeakShot {
    pub reach: Feet,
    pub damage: Dice,
    pub cone: Option<Wedge>,
}
