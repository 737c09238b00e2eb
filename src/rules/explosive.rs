//! Barrels, bombs and their blasts.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Amount, Coins, Damage, DamageKind, Icon, Name, Save, SetOffBy, Share, Time};
use crate::dice::Dice;
use crate::grid::Feet;
use crate::input::words;

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Explosive {
    pub name: String,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub icon: Icon,
    pub cost: Option<Coins>,
    pub weight: Option<Amount>,
    pub slots: Option<Amount>,
    /// The stock that it holds.
    #[serde(default)]
    pub gives: IndexMap<Name, u16>,

    pub blast: Blast,
    #[serde(default)]
    pub hardness: u16,
    pub hp: u16,
    #[serde(default)]
    pub goes_off_at: Triggers,
    /// How far it can be thrown.
    pub thrown: Option<Feet>,
    pub longest_fuse: Option<Time>,
    pub demolition: Option<Demolition>,
    pub breaching: Option<Breaching>,
    pub sifting: Option<Sifting>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Blast {
    pub radius: Feet,
    #[serde(default)]
    pub fire: Dice,
    #[serde(default)]
    pub physical: Dice,
    /// The kind of the `physical` dice, if not slashing and piercing.
    pub physical_kind: Option<DamageKind>,
    /// Halves the damage, and avoids `burning`.
    pub save: Option<Save>,
    pub burning: Option<Burning>,
    pub smoke: Option<Smoke>,
}

impl Blast {
    /// Its fire and then its physical dice, whether it has any or not.
    pub fn parts(&self) -> [Damage; 2] {
        let kind = self.physical_kind.unwrap_or(DamageKind::SHRAPNEL);
        [Damage { dice: self.fire, kind: DamageKind::FIRE }, Damage { dice: self.physical, kind }]
    }

    pub fn does_damage(&self) -> bool {
        self.fire.highest() + self.physical.highest() > 0
    }
}

/// The damage in one go, before hardness, that sets a container off.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Triggers {
    pub fire: Option<u16>,
    pub acid: Option<u16>,
    pub physical: Option<u16>,
}

impl Triggers {
    pub fn met_by(&self, kind: SetOffBy, damage: u32) -> bool {
        let needed = match kind {
            SetOffBy::Fire => self.fire,
            SetOffBy::Acid => self.acid,
            SetOffBy::Physical => self.physical,
        };
        needed.is_some_and(|needed| damage >= u32::from(needed.max(1)))
    }
}

/// Fire damage each round until a check puts it out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, serde::Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Burning {
    pub damage: Dice,
    pub put_out_dc: i16,
}

words! {
    #[derive(Default)]
    pub(crate) enum Wind as "wind" {
        #[default]
        Calm = "calm" | "none",
        Moderate = "moderate",
        Strong = "strong",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Smoke {
    /// A gun's smoke fills a square this wide at the muzzle; a blast's fills the blast.
    #[serde(default)]
    pub width: Feet,
    pub heavy_after: Option<u16>,
    /// The rounds that it lasts in each wind.
    pub calm: u16,
    pub moderate: u16,
    pub strong: u16,
}

impl Smoke {
    pub fn lasts(&self, wind: Wind) -> u16 {
        match wind {
            Wind::Calm => self.calm,
            Wind::Moderate => self.moderate,
            Wind::Strong => self.strong,
        }
    }
}

/// A charge prepared against one wall section.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Demolition {
    pub damage: u16,
    pub ignores_hardness_below: u16,
    /// The material's hardness is added.
    pub dc: i16,
    pub time: Time,
}

impl Demolition {
    pub fn damage_to(&self, hardness: u32) -> u32 {
        let resisted = if hardness < self.ignores_hardness_below.into() { 0 } else { hardness };
        u32::from(self.damage).saturating_sub(resisted)
    }

    pub fn dc_against(&self, hardness: u32) -> i32 {
        i32::from(self.dc) + hardness as i32
    }
}

/// A charge that anyone can set, with no check. The section takes the blast's own roll, ignoring hardness.
/// One that stands next to a shut door is set against it already.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Breaching {
    pub times: Share,
    pub time: Time,
}

/// Getting powder back out of the sand that made it safe.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sifting {
    pub time: Time,
    pub percent_lost: u8,
}
