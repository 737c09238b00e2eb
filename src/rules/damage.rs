//! Kinds of damage, and dice of one kind. Which kinds there are is for a rulebook to say.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Name;
use crate::dice::Dice;
use crate::input::{as_text, intern, slug, words};

/// `fire`, or several kinds at once, as `slashing and piercing`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct DamageKind(&'static str);

impl DamageKind {
    /// Bludgeoning, piercing or slashing, with no word of which.
    pub const PHYSICAL: Self = Self("physical");
    pub const BLUDGEONING: Self = Self("bludgeoning");
    pub const PIERCING: Self = Self("piercing");
    pub const SHRAPNEL: Self = Self("slashing and piercing");
    pub const FIRE: Self = Self("fire");
    const MOST_LETTERS: usize = 60;

    pub fn named(name: &Name) -> Self {
        Self(intern(name.as_ref()))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> + Clone {
        self.0.split(" and ")
    }
}

impl Default for DamageKind {
    fn default() -> Self {
        Self::PHYSICAL
    }
}

impl FromStr for DamageKind {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let text = typed.to_lowercase().replace([',', '&', '/'], " and ");
        let words: Vec<_> = text.split_whitespace().filter(|word| *word != "damage").collect();
        let names = words.split(|word| *word == "and").map(|words| slug(&words.join(" ")));
        let names = names.filter(|name| !name.is_empty()).collect::<Vec<_>>().join(" and ");
        let is_plain = names.chars().all(|letter| letter.is_alphabetic() || " -".contains(letter));
        match is_plain && (1..=Self::MOST_LETTERS).contains(&names.len()) {
            true => Ok(Self(intern(&names))),
            false => Err(format!("`{typed}` is not a kind of damage such as fire, or slashing and piercing")),
        }
    }
}

impl fmt::Display for DamageKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

as_text!(DamageKind, { "type": "string" });

/// A `[damage_kind.NAME]` table.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct KindRule {
    /// A defence against that kind holds against this one too.
    pub family: Option<Name>,
    pub also_called: Vec<Name>,
    /// Which of a container's `goes_off_at` figures it is held against, if not its family's.
    pub sets_off_as: Option<SetOffBy>,
    /// Walls and containers take none of it.
    pub spares_objects: bool,
}

words! {
    pub(crate) enum SetOffBy as "way to set powder off" {
        Fire = "fire",
        Acid = "acid",
        Physical = "physical",
    }
}

/// `2d6 fire`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Damage {
    pub dice: Dice,
    pub kind: DamageKind,
}

impl FromStr for Damage {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        match typed.parse::<Damages>()? {
            Damages { first, second: None } => Ok(first),
            _ => Err(format!("`{typed}` has two kinds of damage, and only one can go here")),
        }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            DamageKind::PHYSICAL => self.dice.fmt(f),
            kind => write!(f, "{} {kind}", self.dice),
        }
    }
}

as_text!(Damage);

/// `8d6 fire`, or `4d6 fire + 4d6 radiant`. Each is rolled, and defended against, by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Damages {
    pub first: Damage,
    pub second: Option<Damage>,
}

impl Damages {
    pub fn iter(self) -> impl Iterator<Item = Damage> + Clone {
        std::iter::once(self.first).chain(self.second)
    }
}

impl From<Damage> for Damages {
    fn from(first: Damage) -> Self {
        Self { first, second: None }
    }
}

impl FromStr for Damages {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let starts_dice = |text: &str| {
            let sides = text.strip_prefix(['d', 'D']).unwrap_or(text);
            sides.starts_with(|letter: char| letter.is_ascii_digit() || letter == '%')
        };
        let find = |text: &str, wanted: &dyn Fn(&str) -> bool| {
            text.char_indices().map(|(at, _)| at).find(|at| wanted(&text[*at..])).unwrap_or(text.len())
        };
        let (mut rest, mut parts) = (typed.trim(), Vec::new());
        while parts.is_empty() || !rest.is_empty() {
            let starts_a_word = |text: &str| text.starts_with(char::is_alphabetic) && !starts_dice(text);
            let (dice, after) = rest.split_at(find(rest, &starts_a_word));
            let (kind, after) = after.split_at(find(after, &starts_dice));
            if dice.is_empty() {
                return Err(format!("`{typed}` is not damage such as 8d6 fire, with the dice first"));
            }
            let kind = kind.trim_end_matches([' ', '+', ',', '.']).trim_end_matches(" plus");
            let kind = if matches!(kind, "" | "damage") { DamageKind::PHYSICAL } else { kind.parse()? };
            parts.push(Damage { dice: dice.trim().parse()?, kind });
            rest = after;
        }
        match parts[..] {
            [first] => Ok(first.into()),
            [first, second] if first.kind == second.kind => {
                Err(format!("`{typed}` has {} twice; write {}+{second}", first.kind, first.dice))
            }
            [first, second] => Ok(Self { first, second: Some(second) }),
            _ => Err(format!("`{typed}` is past the limit of two kinds of damage")),
        }
    }
}

impl fmt::Display for Damages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.second {
            // With no kind between them, the two would read back as one roll.
            Some(second) => write!(f, "{} {} + {second}", self.first.dice, self.first.kind),
            None => self.first.fmt(f),
        }
    }
}

as_text!(Damages);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_reads_as_people_type_it() {
        for (typed, clean) in [
            ("8D6 Fire damage.", "8d6 fire"),
            ("2d6 + 3", "2d6+3"),
            ("d8acid", "1d8 acid"),
            ("3d6 slashing/piercing", "3d6 slashing and piercing"),
            ("4d6 fire plus 4d6 radiant", "4d6 fire + 4d6 radiant"),
            ("2d8 bludgeoning and d6 cold", "2d8 bludgeoning + 1d6 cold"),
            ("1d4 physical, 5 holy water", "1d4 physical + 5 holy-water"),
        ] {
            assert_eq!(typed.parse::<Damages>().map(|it| it.to_string()).as_deref(), Ok(clean));
            assert_eq!(clean.parse::<Damages>(), typed.parse());
        }
        for (typed, cause) in [
            ("fire 8d6", "dice first"),
            ("", "dice first"),
            ("1 fire 1 cold 1 acid", "limit"),
            ("1d6 fire + 1d4 fire", "write 1d6+1d4 fire"),
        ] {
            assert!(typed.parse::<Damages>().unwrap_err().contains(cause), "{typed}");
        }
    }
}
