//! A scene file's keys, exactly as typed and with the place of each.

use std::fmt;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, SeqAccess, Visitor};

use super::history::PastFile;
use super::{
    Ambience, Cloud, Ground, Hangfire, Lasting, Light, Marker, Patch, Repair, Saves, Tactic, Toil, Verb,
    Victory, WhenCharged,
};
use crate::dice::DiceState;
use crate::grid::{Feet, Height, Square, SquareSet, Thickness, WallKind};
use crate::input::{Spanned, deserialize_typed, has_schema};
use crate::rules::{
    AreaEffect, Burning, Condition, Damage, DamageKind, EffectName, GunState, Name, Size, Wind,
};

pub(super) const FORMAT: u32 = 1;

pub(super) type Text = Spanned<String>;

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SceneFile {
    #[serde(rename = "format")]
    #[schemars(with = "u32")]
    _format: IgnoredAny,
    pub(super) name: String,
    pub(super) about: String,
    pub(super) rules: Option<Text>,
    pub(super) size: Option<Spanned<Vec<i64>>>,
    pub(super) map: Option<Text>,
    pub(super) players: Option<Text>,
    pub(super) picture: Option<Spanned<PictureFile>>,
    /// Limits the players' view to what their side can see.
    pub(super) fog: bool,
    pub(super) seen: SquareSet,
    pub(super) revealed: SquareSet,
    pub(super) concealed: SquareSet,
    pub(super) ground: Ground,
    pub(super) wind: Wind,
    pub(super) rulings: IndexMap<Text, Name>,
    pub(super) effect: IndexMap<EffectName, Spanned<AreaEffect>>,
    pub(super) patch: Vec<Spanned<Patch>>,
    pub(super) lighting: Ambience,
    pub(super) light: Vec<Spanned<Light>>,
    pub(super) wall: Vec<WallFile>,
    pub(super) block: Vec<BlockFile>,
    pub(super) creature: Vec<CreatureFile>,
    pub(super) object: Vec<ObjectFile>,
    pub(super) smoke: Vec<Spanned<Cloud>>,
    pub(super) order: Vec<OrderFile>,
    pub(super) initiative: Vec<Text>,
    pub(super) drill: Option<Spanned<DrillFile>>,
    pub(super) plan: Vec<PlanFile>,
    pub(super) rounds_played: u32,
    pub(super) acted: Vec<Text>,
    pub(super) turn: Option<TurnFile>,
    pub(super) dice: Option<DiceState>,
    pub(super) history: Vec<PastFile>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TurnFile {
    pub of: Text,
    pub from: Option<Spanned<Square>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PictureFile {
    pub file: String,
    pub from: Option<[f64; 2]>,
    pub to: Option<[f64; 2]>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PlanFile {
    pub name: String,
    #[serde(default)]
    pub place: IndexMap<Text, Square>,
    /// Whether each of these guns lobs its shots.
    #[serde(default)]
    pub lob: IndexMap<Text, bool>,
    #[serde(default)]
    pub when_charged: IndexMap<Text, WhenCharged>,
    #[serde(default)]
    pub order: Vec<OrderFile>,
}

#[derive(Deserialize, JsonSchema, Default, Clone)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ProgressFile {
    pub job: Option<Toil>,
    pub rounds: u32,
    /// The rounds spent loading, and the fraction of the load that they did.
    pub load_rounds: u32,
    pub load_share: Option<Spanned<f64>>,
    pub loaders: Vec<Text>,
    /// How many were loading, for a file that does not say who.
    pub hands: u8,
    pub extra_rounds: u8,
    pub primed: bool,
    pub rushed: bool,
    pub interrupted: bool,
    pub tested: bool,
    pub apart: bool,
    pub laid_on: Option<Spanned<MarkFile>>,
    pub committed: bool,
    pub watching: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TaskFile {
    pub job: Toil,
    pub on: Text,
    pub rounds: u32,
    pub of: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WallFile {
    pub id: Option<Text>,
    pub from: Spanned<Vec<f64>>,
    pub to: Spanned<Vec<f64>>,
    pub material: Option<Text>,
    pub thickness: Option<Thickness>,
    pub height: Option<Spanned<Height>>,
    pub clearance: Option<Spanned<Height>>,
    #[serde(default)]
    pub kind: WallKind,
    pub open: Option<Spanned<bool>>,
    #[serde(default)]
    pub locked: bool,
    #[serde(default)]
    pub secret: bool,
    #[serde(default)]
    pub terrain: bool,
    #[serde(default)]
    pub sections: Vec<Spanned<SectionFile>>,
}

#[derive(Deserialize, JsonSchema, Clone)]
#[serde(deny_unknown_fields)]
pub(super) struct SectionFile {
    pub index: u16,
    #[serde(default)]
    pub damage: u32,
    #[serde(default)]
    pub weakened: bool,
    #[serde(default)]
    pub breached: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BlockFile {
    pub at: Spanned<Square>,
    pub material: Option<Text>,
    pub thickness: Option<Thickness>,
    pub height: Option<Spanned<Height>>,
    #[serde(default)]
    pub damage: u32,
    #[serde(default)]
    pub weakened: bool,
    #[serde(default)]
    pub breached: bool,
}

/// Declares a table that also takes a gun's keys. Serde's `flatten` would lose their lines and let typos pass.
macro_rules! with_gun_keys {
    ($name:ident { $($(#[$meta:meta])* $key:ident: $type:ty,)* }) => {
        with_gun_keys!(@ $name { $($(#[$meta])* $key: $type,)* } {
            loaded: bool, masterwork: bool, modifications: Vec<Text>, options: Vec<Text>, state: GunState,
            repair: Repair, spent: u16, fouled_barrels: u8, missed: Text, missed_at: Square, feed: Text, hangfire: Hangfire,
            stock: IndexMap<Text, u32>, progress: ProgressFile,
        });
    };
    (@ $name:ident { $($(#[$meta:meta])* $key:ident: $type:ty,)* } { $($gun_key:ident: $gun_type:ty,)* }) => {
        #[derive(Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            $($(#[$meta])* pub $key: $type,)*
            $($gun_key: Option<Spanned<$gun_type>>,)*
        }

        impl $name {
            pub fn gun_keys(&self) -> GunKeys {
                GunKeys {
                    first: None$(.or(self.$gun_key.as_ref().map(|value| (stringify!($gun_key), value.span()))))*,
                    $($gun_key: self.$gun_key.clone().map(Spanned::into_inner),)*
                }
            }
        }
    };
}

pub(super) struct GunKeys {
    /// One of them that is given, to point at where there is no gun.
    pub first: Option<(&'static str, std::ops::Range<usize>)>,
    pub loaded: Option<bool>,
    pub masterwork: Option<bool>,
    pub modifications: Option<Vec<Text>>,
    pub options: Option<Vec<Text>>,
    pub state: Option<GunState>,
    pub repair: Option<Repair>,
    pub spent: Option<u16>,
    pub fouled_barrels: Option<u8>,
    pub missed: Option<Text>,
    pub missed_at: Option<Square>,
    pub feed: Option<Text>,
    pub hangfire: Option<Hangfire>,
    pub stock: Option<IndexMap<Text, u32>>,
    pub progress: Option<ProgressFile>,
}

with_gun_keys!(CreatureFile {
    id: Option<Text>,
    name: Option<String>,
    #[serde(default)]
    hidden: bool,
    picture: Option<String>,
    at: Spanned<Square>,
    elevation: Option<Spanned<Height>>,
    side: Option<Name>,
    #[serde(default)]
    size: Size,
    hp: Option<i32>,
    max_hp: Option<i32>,
    ac: Option<i16>,
    descending_ac: Option<Spanned<i16>>,
    touch_ac: Option<i16>,
    attack: Option<i16>,
    thac0: Option<Spanned<i16>>,
    #[serde(default)]
    saves: Saves,
    hit_dice: Option<u16>,
    attack_under: Option<i16>,
    save_under: Option<i16>,
    strength: Option<i16>,
    #[serde(default)]
    damage_bonus: i16,
    #[serde(default)]
    craft: i16,
    speed: Option<Feet>,
    fly: Option<Feet>,
    melee: Option<Damage>,
    melee_kind: Option<Spanned<DamageKind>>,
    melee_extra: Option<Spanned<Damage>>,
    attacks: Option<Spanned<i64>>,
    #[serde(default)]
    tactic: Tactic,
    #[serde(default)]
    initiative_bonus: i16,
    initiative: Option<i16>,
    #[serde(default)]
    automatic: bool,
    #[serde(default)]
    abilities: Vec<Text>,
    #[serde(default)]
    conditions: IndexMap<Condition, Lasting>,
    burning: Option<Burning>,
    #[serde(default)]
    markers: IndexMap<Marker, Lasting>,
    #[serde(default)]
    moving: bool,
    task: Option<TaskFile>,
    #[serde(default)]
    resist: Vec<Spanned<Name>>,
    #[serde(default)]
    immune: Vec<Spanned<Name>>,
    #[serde(default)]
    vulnerable: Vec<Spanned<Name>>,
    #[serde(default)]
    reduce: IndexMap<Spanned<Name>, u16>,
    #[serde(default)]
    evasion: bool,
    #[serde(default)]
    improved_evasion: bool,
    #[serde(default)]
    effects: Vec<Spanned<EffectName>>,
    #[serde(default)]
    effect: IndexMap<EffectName, Spanned<AreaEffect>>,
    #[serde(default)]
    used: IndexMap<EffectName, u8>,
    #[serde(default)]
    assumed: Vec<String>,
    #[serde(default)]
    other_attacks: Vec<String>,
    #[serde(default)]
    other_defences: Vec<String>,
    weapon: Option<Text>,
});

with_gun_keys!(ObjectFile {
    id: Option<Text>,
    name: Option<String>,
    #[serde(default)]
    hidden: bool,
    kind: Text,
    at: Spanned<Square>,
    elevation: Option<Spanned<Height>>,
    crew: Option<Spanned<Vec<Text>>>,
    trained: Option<Spanned<bool>>,
    when_charged: Option<Spanned<WhenCharged>>,
    fighting: Option<Spanned<bool>>,
    damage: Option<Spanned<u32>>,
    detonated: Option<Spanned<bool>>,
    inert: Option<Spanned<bool>>,
    sifted: Option<Spanned<u8>>,
    fuse: Option<Spanned<u32>>,
    set_against: Option<Spanned<Square>>,
    drawn: Option<Spanned<u16>>,
    empty: Option<Spanned<bool>>,
});

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct OrderFile {
    pub by: Text,
    #[serde(rename = "do")]
    pub verb: Spanned<Verb>,
    pub at: Option<Spanned<MarkFile>>,
    #[serde(default)]
    pub repeat: bool,
    #[serde(default)]
    pub rush: bool,
    #[serde(default)]
    pub risk_friends: bool,
    #[serde(rename = "move")]
    pub move_to: Option<Spanned<Square>>,
    pub towards: Option<Spanned<Square>>,
    /// A point on a door that has no id.
    pub door: Option<Spanned<Vec<f64>>>,
    pub effect: Option<Text>,
    pub within: Option<Feet>,
    pub in_line: Option<u8>,
    #[serde(alias = "fuse")]
    pub rounds: Option<u16>,
    #[serde(default)]
    pub begun: bool,
    #[serde(default)]
    pub done: bool,
}

#[derive(Clone)]
pub(super) enum MarkFile {
    Id(String),
    Square(Square),
    Air(Square, Height),
}

impl<'de> Deserialize<'de> for MarkFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct IdOrSquare;

        impl<'de> Visitor<'de> for IdOrSquare {
            type Value = MarkFile;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an id, a square such as [4, 7], or a point in the air such as [4, 7, 20]")
            }
            fn visit_str<E: Error>(self, id: &str) -> Result<MarkFile, E> {
                Ok(MarkFile::Id(id.into()))
            }
            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<MarkFile, A::Error> {
                let (square, height) =
                    (items.next_element()?.zip(items.next_element()?), items.next_element::<Height>()?);
                match (square.map(|(x, y)| Square::new(x, y)), height, items.next_element::<IgnoredAny>()?) {
                    (Some(square), None, None) => Ok(MarkFile::Square(square)),
                    (Some(square), Some(height), None) => {
                        height.above_ground().map(|it| MarkFile::Air(square, it)).map_err(Error::custom)
                    }
                    _ => Err(Error::custom(
                        "a square is two whole numbers, such as [4, 7], and a height may follow",
                    )),
                }
            }
        }

        deserializer.deserialize_any(IdOrSquare)
    }
}

impl<'de> Deserialize<'de> for Lasting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserialize_typed::<_, String>(deserializer)?.as_str() {
            "true" => Ok(Self::UntilEnded),
            rounds => rounds
                .parse()
                .map(Self::Rounds)
                .map_err(|_| Error::custom("expected a number of rounds, or true")),
        }
    }
}

has_schema!(MarkFile, { "type": ["string", "array"], "description": "An id, a square such as [4, 7], or [4, 7, 20] for 20 ft above it." });
has_schema!(Lasting, { "type": ["integer", "boolean", "string"], "description": "Rounds left, or true." });

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Drill")]
pub(super) struct DrillFile {
    #[serde(default)]
    pub objective: String,
    /// The side that is rehearsing.
    pub side: String,
    #[serde(default)]
    pub win: Victory,
    pub wall: Option<String>,
    pub rounds: u32,
    /// The rectangles that the coach may place pieces in.
    #[serde(default)]
    pub zone: Vec<Spanned<ZoneFile>>,
    /// The pieces whose places the coach leaves as they are.
    #[serde(default)]
    pub lock_place: Vec<Text>,
    /// The pieces whose orders it leaves as they are.
    #[serde(default)]
    pub lock_orders: Vec<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ZoneFile {
    pub from: Square,
    pub to: Square,
    /// If it is not the side that is rehearsing.
    pub side: Option<String>,
}
