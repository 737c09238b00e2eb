//! Area effects from outside the powder rules: spells, breath and traps.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, Visitor, value::MapAccessDeserializer};

use super::{Damages, Rulebook, Save};
use crate::grid::{Feet, Template};
use crate::input::{as_text, intern, slug};

/// The `[effect.NAME]` tables of a rulebook, a scene or a creature.
pub(crate) type Effects = IndexMap<EffectName, AreaEffect>;

/// In its one spelling, as a [`Name`](super::Name) is, but `Copy` so that orders and events can hold it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct EffectName(&'static str);

impl EffectName {
    const MOST_LETTERS: usize = 60;

    /// `fire breath`.
    pub fn spoken(self) -> String {
        self.0.replace('-', " ")
    }
}

impl AsRef<str> for EffectName {
    fn as_ref(&self) -> &str {
        self.0
    }
}

impl FromStr for EffectName {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let name = slug(typed);
        match (1..=Self::MOST_LETTERS).contains(&name.chars().count()) {
            true => Ok(Self(intern(&name))),
            false => Err(format!("an effect's name has from 1 to {} letters", Self::MOST_LETTERS)),
        }
    }
}

impl fmt::Display for EffectName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

as_text!(EffectName, { "type": "string" });

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AreaEffect {
    #[serde(default)]
    pub shape: Template,
    /// A burst's radius, or the length of a line or cone.
    pub size: Feet,
    pub damage: Damages,
    /// For half, as `"dexterity 15"`.
    #[serde(default, deserialize_with = "save_either_way")]
    #[schemars(with = "Option<serde_json::Value>")]
    pub save: Option<Save>,
    /// How far from itself a creature can put a burst. With none, as far as it can see.
    pub range: Option<Feet>,
    /// Once used, it comes back on a d6 of this or more at the start of a turn.
    pub recharge: Option<u8>,
    /// How often one creature can use it.
    pub uses: Option<u8>,
}

impl AreaEffect {
    pub const LARGEST: Feet = Feet(300);

    pub fn new(shape: Template, size: Feet, damage: Damages, save: Option<Save>) -> Self {
        Self { shape, size, damage, save, range: None, recharge: None, uses: None }
    }

    /// How often it can be used before it is spent. `None` for at will.
    pub fn most_uses(&self) -> Option<u8> {
        self.uses.or(self.recharge.map(|_| 1))
    }

    /// What is wrong with it under any rulebook.
    pub fn check_figures(&self) -> Result<(), String> {
        let need = |holds: bool, cause: String| if holds { Ok(()) } else { Err(cause) };
        let (least, most) = (Feet::SQUARE, Self::LARGEST);
        need(
            (least..=most).contains(&self.size),
            format!("its size is from {least} to the limit of {most}"),
        )?;
        need(
            self.recharge.is_none_or(|face| (1..=6).contains(&face)),
            "`recharge` is a face of a d6".into(),
        )?;
        need(self.uses != Some(0), "`uses` is 1 or more".into())?;
        need(
            self.range.is_none() || self.shape == Template::Burst,
            format!("a {} starts at whoever uses it, so it has no `range`", self.shape),
        )
    }

    pub fn check(&self, book: &Rulebook) -> Result<(), String> {
        self.check_figures()?;
        self.damage.iter().try_for_each(|damage| book.check_kind(damage.kind))
    }
}

/// As a few words, or as the table that a gun's save is.
fn save_either_way<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Save>, D::Error> {
    struct WordsOrTable;

    impl<'de> Visitor<'de> for WordsOrTable {
        type Value = Save;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a save such as \"dexterity 15\"")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<Save, E> {
            text.parse().map_err(E::custom)
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Save, A::Error> {
            Save::deserialize(MapAccessDeserializer::new(map))
        }
    }

    deserializer.deserialize_any(WordsOrTable).map(Some)
}
