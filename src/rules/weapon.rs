//! A gun's figures, and the mechanisms that they switch on.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Amount, Burning, Coins, Damage, DamageKind, Failure, Icon, LoadShare, Loading, Misfire, MisfireTable,
    Name, Range, Save, Share, Size, Smoke, Time, misfire::WeakShot,
};
use crate::dice::Dice;
use crate::grid::{Feet, Thickness, Wedge};
use crate::input::words;

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub name: String,
    /// What is left to the GM.
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub icon: Icon,
    pub cost: Option<Coins>,
    pub weight: Option<Amount>,
    pub slots: Option<Amount>,
    /// Words that options are offered by.
    #[serde(default)]
    pub traits: Vec<Name>,
    /// A bow or a crossbow.
    #[serde(default)]
    pub powderless: bool,
    /// The hands that serve it. With any, it stands on the map by itself.
    #[serde(default)]
    pub crew: u8,

    pub damage: Dice,
    /// If not given, bludgeoning from a gun with a crew, and piercing from any other.
    pub damage_kind: Option<DamageKind>,
    /// What a creature's blow deals besides.
    #[serde(skip)]
    pub extra: Option<Damage>,
    #[serde(default)]
    pub share: Share,
    /// The multiple dealt to a container.
    #[serde(default)]
    pub against_objects: Share,
    pub range: Range,
    #[serde(default)]
    pub shape: Shape,
    pub cone: Option<Wedge>,
    #[serde(default)]
    pub creatures_shield: bool,
    #[serde(default)]
    pub attacks: Attacks,
    #[serde(default)]
    pub after_hit: AfterHit,
    /// Beyond this, a stray ball needs an attack roll against each creature.
    pub strays_up_to: Option<Feet>,
    /// It cannot follow a target that changed square in its last turn.
    #[serde(default)]
    pub misses_moving: bool,
    pub critical: Option<Critical>,
    #[serde(default)]
    pub multiplied: Multiplied,
    /// A Small creature has disadvantage with it.
    #[serde(default)]
    pub heavy: bool,
    /// Halves the damage, and avoids `burning`.
    pub save: Option<Save>,
    pub burning: Option<Burning>,
    pub stun: Option<Stun>,
    /// Excess damage passes through a kill of at most this many hit dice.
    pub overkill_hit_dice: Option<u16>,
    pub volley: Option<Volley>,
    /// Swung, as `1d6 bludgeoning`.
    pub melee: Option<Damage>,

    #[serde(default)]
    pub pierce: IndexMap<Name, Pierce>,
    #[serde(default)]
    pub pierced_wall: PiercedWall,

    pub failure: Option<Failure>,
    pub misfire: Option<Misfire>,
    pub misfire_table: Option<MisfireTable>,

    pub recoil: Option<Stun>,
    pub stuns_behind: Option<Time>,
    pub kickback: Option<Kickback>,
    pub deafens: Option<Deafening>,
    /// Each shot calls for a wandering-monster roll.
    #[serde(default)]
    pub noisy: bool,
    pub smoke: Option<Smoke>,
    /// How far the wielder may stand from the container that feeds it.
    pub tether: Option<Feet>,

    #[serde(default)]
    pub load: Loading,
    /// The stock that one shot uses up, its powder first.
    #[serde(default)]
    pub uses: IndexMap<Name, u16>,
}

impl Weapon {
    /// A plain blow. It reaches any square next to the striker, whichever way diagonals are measured.
    pub fn melee(Damage { dice, kind }: Damage, critical: Option<Critical>) -> Self {
        let range = Range::up_to(Feet(8));
        let (damage, damage_kind) = (dice, Some(kind));
        Self { damage, damage_kind, range, critical, multiplied: Multiplied::DiceOnly, ..Self::default() }
    }

    #[inline]
    pub fn kind(&self) -> DamageKind {
        self.damage_kind.unwrap_or(if self.crew > 0 { DamageKind::BLUDGEONING } else { DamageKind::PIERCING })
    }

    pub fn can_be_critical(&self) -> bool {
        self.shape == Shape::Target && self.attacks == Attacks::Each
    }

    /// The powder in one shot, or in some barrels of a volley.
    pub fn powder_for(&self, barrels: u8) -> u16 {
        let each = self.uses.values().next().copied().filter(|_| !self.powderless).unwrap_or(0);
        self.volley.as_ref().map_or(each, |volley| volley.stock_for(each, barrels))
    }

    /// The gun as it shoots when a misfire has spoiled the charge.
    pub fn spoiled(self, shot: WeakShot) -> Self {
        let ball = Self { damage: shot.damage, range: self.range.cut_to(shot.reach), ..self };
        let Some(cone) = shot.cone else { return ball };
        Self {
            shape: Shape::Cone,
            cone: Some(cone),
            attacks: Attacks::Automatic,
            after_hit: AfterHit::GoesOn,
            stun: None,
            overkill_hit_dice: None,
            volley: None,
            ..ball
        }
    }
}

words! {
    #[derive(Default)]
    pub(crate) enum Shape as "shape" {
        /// The aimed target alone, whoever stands between.
        #[default]
        Target = "target",
        Line = "line",
        Cone = "cone",
    }
}

words! {
    /// How the creatures in a shot's way are attacked.
    #[derive(Default)]
    pub(crate) enum Attacks as "way to attack" {
        #[default]
        Each = "each",
        /// One roll, compared with every armour class.
        Once = "once",
        Automatic = "automatic",
        /// No attack roll, and a damage roll of its own for each.
        Scatter = "scatter",
        /// The first is attacked, and a miss strikes whatever comes next.
        Stray = "stray",
    }
}

words! {
    #[derive(Default)]
    pub(crate) enum AfterHit as "effect of a hit" {
        #[default]
        GoesOn = "goes-on",
        Halves = "halves",
        Stops = "stops",
    }
}

words! {
    #[derive(Default)]
    pub(crate) enum Multiplied as "way to multiply" {
        /// Dice and bonus, that many times.
        #[default]
        RolledAgain = "rolled-again",
        OneRoll = "one-roll",
        DiceOnly = "dice-only",
    }
}

impl Multiplied {
    /// The dice to roll, and the multiple to take of their total.
    pub fn apply(self, dice: Dice, times: u8) -> (Dice, Share) {
        match self {
            Self::RolledAgain => (dice.times(times), Share::FULL),
            Self::OneRoll => (dice, Share::times(times)),
            Self::DiceOnly => (dice.times(times).with_bonus(dice.bonus), Share::FULL),
        }
    }
}

words! {
    #[derive(Default)]
    pub(crate) enum PiercedWall as "state of a pierced wall" {
        #[default]
        Breached = "breached",
        Weakened = "weakened",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Critical {
    /// The lowest natural roll that threatens.
    pub from: u8,
    pub times: u8,
    #[serde(default)]
    pub confirmed: bool,
}

/// How much of one material a shot goes through.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pierce {
    /// Any thickness, if not given.
    pub up_to: Option<Thickness>,
    pub by_remaining_range: Option<ByRange>,
    #[serde(default)]
    pub halves: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ByRange {
    pub thickness: Thickness,
    pub per: Feet,
}

impl Pierce {
    /// `None` when there is no limit.
    pub fn allowed(&self, remaining_feet: f64) -> Option<Thickness> {
        let by_range =
            self.by_remaining_range.map(|by| by.thickness.times(remaining_feet / f64::from(by.per.0.max(1))));
        by_range.into_iter().chain(self.up_to).min()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stun {
    #[serde(default)]
    pub save: Save,
    pub time: Time,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Deafening {
    pub radius: Feet,
    #[serde(default)]
    pub save: Save,
    pub time: Time,
    /// Only in a space narrower than this, and then walls keep it in.
    pub narrower_than: Option<Feet>,
}

/// The gun's own damage, dealt to a wielder too slight for it.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kickback {
    pub safe_strength: i16,
    pub safe_size: Size,
    pub push: Feet,
}

/// Many barrels, each with an attack roll of its own.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Volley {
    pub barrels: u8,
    /// A size that is not listed can take them all.
    pub most_at: IndexMap<Size, u8>,
}

impl Volley {
    /// The part of a whole volley's stock that some of its barrels take, rounded up.
    pub fn stock_for(&self, whole: u16, barrels: u8) -> u16 {
        (u32::from(whole) * u32::from(barrels.min(self.barrels))).div_ceil(self.barrels.max(1).into()) as u16
    }

    /// How much of a load of `rounds` readies some barrels. Each has an equal part of the load and its shot.
    pub fn share_for(&self, barrels: u8, rounds: u32) -> LoadShare {
        let all = u32::from(self.barrels);
        LoadShare::of((u32::from(barrels) * (rounds + 1)).saturating_sub(all), all * rounds)
    }
}
