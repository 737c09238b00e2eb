//! A whole rulebook, as its file gives it.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Amount, Coins, Critical, Effects, Explosive, Icon, KindRule, Name, Time, Tweak, Weapon};
use crate::dice::Dice;
use crate::grid::{Corners, Diagonals, Fabric, Feet, Height, MaterialId, Thickness, WallKind, Wear};
use crate::input::{choose, words};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rulebook {
    pub name: String,
    #[serde(default)]
    pub about: String,
    pub round_seconds: u16,
    pub grid: GridRules,
    pub checks: Checks,
    pub material: IndexMap<Name, Material>,
    pub damage_kind: IndexMap<Name, KindRule>,
    #[serde(default)]
    pub effect: Effects,
    #[serde(default)]
    pub wall_preset: IndexMap<Name, WallPreset>,
    #[serde(default)]
    pub weapon: IndexMap<Name, Weapon>,
    #[serde(default)]
    pub explosive: IndexMap<Name, Explosive>,
    #[serde(default)]
    pub supply: IndexMap<Name, Supply>,
    #[serde(default)]
    pub option: IndexMap<Name, Tweak>,
    #[serde(default)]
    pub craft: IndexMap<Name, Craft>,
    /// Earliest first.
    #[serde(default)]
    pub price_by_year: Vec<YearPrice>,
    #[serde(default)]
    pub ruling: IndexMap<String, Ruling>,
}

/// The scene's own rulebook sets these for everything in it.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GridRules {
    pub diagonals: Diagonals,
    pub blast_corners: Corners,
    #[serde(default)]
    pub oblique_thickness: bool,
    #[serde(default)]
    pub objects_halve_fire: bool,
}

words! {
    pub(crate) enum RollWay as "way to roll" {
        Over = "over",
        Under = "under",
    }
}

/// How this rulebook's items are attacked with and saved against.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Checks {
    pub roll: RollWay,
    /// A natural 1 fails and a natural 20 succeeds.
    #[serde(default)]
    pub automatic_saves: bool,
    pub container_ac: i16,
    /// What a low wall takes off the attack, and adds to a Reflex save.
    pub cover: i16,
    #[serde(default)]
    pub cover_save: i16,
    #[serde(default)]
    pub adds_damage_bonus: bool,
    #[serde(default)]
    pub disadvantage_next_to_enemy: bool,
    #[serde(default)]
    pub disadvantage_in_heavy_smoke: bool,
    #[serde(default)]
    pub prone: Prone,
    #[serde(default)]
    pub stunned: Stunned,
    /// Of a blade or a creature's own blow. It multiplies the dice, and not the bonus.
    pub blow_critical: Option<Critical>,
    pub fall: Fall,
    pub initiative: InitiativeRoll,
    /// Healing starts from 0 hit points, however far below that a creature was taken.
    #[serde(default)]
    pub heals_from_zero: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct InitiativeRoll {
    pub sides: u8,
    /// A bonus is then taken off the roll, and a weapon's speed factor added to it.
    #[serde(default)]
    pub lowest_first: bool,
}

/// A fall deals one die for each whole step of its height.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fall {
    pub sides: u8,
    pub every: Feet,
}

impl Fall {
    /// `None` for a fall that is too short to hurt.
    pub fn dice(self, drop: Height) -> Option<Dice> {
        let steps = drop.as_feet() as u32 / self.every.0.max(1);
        (steps > 0).then(|| Dice::new(steps as u16, self.sides))
    }
}

/// What lying down does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Prone {
    pub ac_against_shots: i16,
    pub ac_against_blows: i16,
    /// Attacks have advantage from the next square, and disadvantage from any other.
    pub advantage_when_near: bool,
    pub standing_up: StandingUp,
}

words! {
    #[derive(Default)]
    pub(crate) enum StandingUp as "cost of standing up" {
        #[default]
        Move = "move",
        HalfSpeed = "half-speed",
    }
}

/// What a stun does, besides costing turns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Stunned {
    pub ac: i16,
    /// For those who attack it.
    pub advantage: bool,
    pub fails_reflex_saves: bool,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Material {
    pub hardness: u16,
    pub hp_per_inch: u16,
    /// A gun with no figure for this material pierces it as it does that one.
    pub counts_as: Option<Name>,
    pub looks_like: Look,
    /// Its letter in a scene's `map`.
    pub symbol: Option<char>,
    #[serde(default)]
    pub also_called: Vec<Name>,
}

/// A material and a thickness to pick together.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WallPreset {
    pub material: Name,
    pub thickness: Thickness,
}

words! {
    pub(crate) enum Look as "look" {
        Stone = "stone",
        Earth = "earth",
        Wood = "wood",
        Metal = "metal",
    }
}

/// Something to buy and carry, which neither fires nor explodes.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Supply {
    pub name: String,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub icon: Icon,
    pub cost: Option<Coins>,
    pub rural_cost: Option<Coins>,
    pub weight: Option<Amount>,
    pub slots: Option<Amount>,
    #[serde(default)]
    pub gives: IndexMap<Name, u16>,
}

/// What every kind of item has.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Goods<'a> {
    pub name: &'a str,
    pub note: &'a str,
    pub icon: Icon,
    pub cost: Option<Coins>,
    pub weight: Option<Amount>,
    pub slots: Option<Amount>,
}

/// How something is made.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Craft {
    pub name: String,
    pub needs: String,
    #[serde(default)]
    pub cost: Coins,
    pub time: Time,
    /// One is made in `time` for each this many points of skill.
    pub skill_per_piece: Option<u16>,
    /// The stock that making one in a fight uses up.
    #[serde(default)]
    pub uses: IndexMap<Name, u16>,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct YearPrice {
    pub from_year: u16,
    pub times: Amount,
}

/// A named switch. Each choice is a table of figures laid over the rulebook.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ruling {
    pub says: String,
    pub default: Name,
    #[schemars(with = "IndexMap<String, serde_json::Value>")]
    pub choice: IndexMap<Name, IgnoredAny>,
}

impl Rulebook {
    fn material_names(&self) -> impl Iterator<Item = (&Name, MaterialId)> + Clone {
        self.materials().flat_map(|(id, name, material)| {
            std::iter::once(name).chain(&material.also_called).map(move |name| (name, id))
        })
    }

    pub fn find_material(&self, typed: &str) -> Result<MaterialId, String> {
        choose("material", typed, self.material_names())
    }

    /// What a wall is made of when nothing says.
    pub fn usual_fabric(&self, kind: WallKind) -> Fabric {
        let (material, inches) = match kind {
            WallKind::Door => ("wood", 2),
            WallKind::Portcullis => ("metal", 1),
            WallKind::Curtain => ("wood", 1),
            WallKind::Wall | WallKind::Window | WallKind::Low => ("stone", 12),
        };
        Fabric {
            material: self.find_material(material).unwrap_or_default(),
            thickness: Thickness::inches(inches),
        }
    }

    pub fn wall_presets(&self) -> impl Iterator<Item = (&Name, Fabric)> + Clone {
        self.wall_preset.iter().filter_map(|(name, it)| {
            Some((
                name,
                Fabric { material: self.find_material(it.material.as_ref()).ok()?, thickness: it.thickness },
            ))
        })
    }

    /// Reads a preset such as `palisade`, or a thickness and a material either way round, such as `6 in wood`.
    pub fn find_fabric(&self, typed: &str, usual: Fabric) -> Result<Fabric, String> {
        let typed = typed.trim();
        let fabric = |material, thickness: &str| Ok(Fabric { material, thickness: thickness.parse()? });
        if !typed.contains(char::is_numeric) {
            let materials =
                self.material_names().map(|(name, material)| (name, Fabric { material, ..usual }));
            return choose("preset or material", typed, self.wall_presets().chain(materials));
        }
        let separator = |c: char| c.is_whitespace() || c == ':';
        match (typed.find(char::is_numeric), typed.rsplit_once(separator)) {
            (Some(start @ 1..), _) => {
                fabric(self.find_material(typed[..start].trim_end_matches([' ', ':', ',']))?, &typed[start..])
            }
            _ if typed.parse::<Thickness>().is_ok() => fabric(usual.material, typed),
            (_, Some((thickness, material))) => fabric(self.find_material(material)?, thickness),
            (_, None) => fabric(usual.material, typed),
        }
    }

    pub fn materials(&self) -> impl Iterator<Item = (MaterialId, &Name, &Material)> + Clone {
        self.material.iter().enumerate().map(|(index, (name, material))| (MaterialId(index), name, material))
    }

    pub fn material(&self, id: MaterialId) -> (&Name, &Material) {
        self.material.get_index(id.0).expect("a scene's materials come from its own rulebook")
    }

    /// A section's hardness, and the hit points that it has left.
    pub fn section_strength(&self, fabric: Fabric, wear: Wear) -> (u32, u32) {
        let material = self.material(fabric.material).1;
        let hp = (fabric.thickness.as_inches() * f64::from(material.hp_per_inch)) as u32;
        (if wear.weakened { 0 } else { material.hardness.into() }, hp.saturating_sub(wear.damage).max(1))
    }

    /// The rounds in a time whose dice have fallen.
    pub fn rounds(&self, time: Time) -> u32 {
        time.rounds(time.dice.highest(), self.round_seconds.into())
    }

    /// Touching blocks of one family are one barrier.
    pub fn family(&self, id: MaterialId) -> &Name {
        let (name, material) = self.material(id);
        material.counts_as.as_ref().unwrap_or(name)
    }
}
