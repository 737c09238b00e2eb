//! The small values that rulebooks are written in.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::dice::Dice;
use crate::input::{as_text, choose, leading_number, plain_fractions, slug, words};

/// The name of an item, material or option, in its one spelling.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Name(Arc<str>);

impl Name {
    pub fn new(typed: &str) -> Self {
        Self(slug(typed).into())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = std::convert::Infallible;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        Ok(Self::new(typed))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

as_text!(Name);

/// A fraction or multiple of a damage roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Share {
    part: u8,
    whole: u8,
}

impl Share {
    pub const NONE: Self = Self::times(0);
    pub const HALF: Self = Self { part: 1, whole: 2 };
    pub const FULL: Self = Self::times(1);

    pub const fn times(times: u8) -> Self {
        Self { part: times, whole: 1 }
    }

    /// Rounded down.
    #[inline]
    pub fn of(self, damage: u32) -> u32 {
        match self {
            Self::FULL => damage,
            Self::HALF => damage / 2,
            Self { part, whole } => damage.saturating_mul(part.into()) / u32::from(whole),
        }
    }

    /// Both, one after the other, but rounded once.
    pub fn and(self, other: Self) -> Self {
        Self { part: self.part.saturating_mul(other.part), whole: self.whole.saturating_mul(other.whole) }
    }

    pub fn fraction(self) -> f64 {
        f64::from(self.part) / f64::from(self.whole)
    }
}

impl Default for Share {
    fn default() -> Self {
        Self::FULL
    }
}

impl FromStr for Share {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let Amount(number) = typed.parse()?;
        let exact = |whole: u8| {
            let part = number * f64::from(whole);
            ((part - part.round()).abs() < 1e-9 && part <= 255.0)
                .then(|| Self { part: part.round() as u8, whole })
        };
        let share = (1..=20).find_map(exact).filter(|share| share.fraction() <= 10.0);
        share.ok_or_else(|| format!("`{typed}` is not a share such as 1/4, 1/2 or 2, up to the limit of 10"))
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.whole == 1 { write!(f, "{}", self.part) } else { write!(f, "{}/{}", self.part, self.whole) }
    }
}

as_text!(Share);

/// Pounds, slots or a factor, which may be a fraction.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Amount(pub f64);

impl FromStr for Amount {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        match leading_number(&plain_fractions(typed))? {
            (number, "") if number <= 1e9 => Ok(Self(number)),
            _ => Err(format!("`{typed}` is not a plain number such as 7, 2.25 or 1/3")),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.0 * 100.0).round() / 100.0)
    }
}

as_text!(Amount);

/// A price, in copper pieces.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Coins(pub u64);

impl Coins {
    pub fn times(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor).round() as u64)
    }

    pub fn gold(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl std::ops::Add for Coins {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl FromStr for Coins {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (number, coin) = leading_number(typed)?;
        let coin = if coin.is_empty() { "gp" } else { coin };
        Ok(Self(choose("coin", coin, [("gp", 100), ("sp", 10), ("cp", 1)])?).times(number))
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            copper @ 1..100 => write!(f, "{} sp", copper as f64 / 10.0),
            _ => write!(f, "{} gp", self.gold()),
        }
    }
}

as_text!(Coins);

words! {
    pub(crate) enum TimeUnit as "unit of time" {
        Round = "round" | "rounds",
        Second = "second" | "seconds" | "s",
        Minute = "minute" | "minutes" | "min",
        Hour = "hour" | "hours" | "h",
        Day = "day" | "days",
        Week = "week" | "weeks",
    }
}

/// `1d4 rounds`, `30 minutes`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Time {
    pub dice: Dice,
    pub unit: TimeUnit,
}

impl Time {
    pub fn hours(hours: u8) -> Self {
        Self { dice: Dice::default().plus(hours.into()), unit: TimeUnit::Hour }
    }

    /// The rounds in `count` of this time's unit, when a round lasts `round_seconds`.
    pub fn rounds(self, count: u32, round_seconds: u32) -> u32 {
        let seconds = match self.unit {
            TimeUnit::Round => return count,
            TimeUnit::Second => 1,
            TimeUnit::Minute => 60,
            TimeUnit::Hour => 3600,
            TimeUnit::Day => 86_400,
            TimeUnit::Week => 604_800,
        };
        count.saturating_mul(seconds).div_ceil(round_seconds.max(1))
    }

    /// The same unit, once the dice have fallen.
    pub fn rolled(self, count: u32) -> Self {
        Self { dice: Dice::default().plus(count as i32), ..self }
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
        let dice = typed.trim_end_matches(char::is_alphabetic);
        let unit = typed[dice.len()..].trim();
        Ok(Self { dice: dice.parse()?, unit: if unit.is_empty() { TimeUnit::Round } else { unit.parse()? } })
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.dice, self.unit, if self.dice.highest() == 1 { "" } else { "s" })
    }
}

as_text!(Time);

words! {
    pub(crate) enum Condition as "condition" {
        Stunned = "stunned",
        Deafened = "deafened",
        Unconscious = "unconscious",
        Prone = "prone",
        Burning = "burning",
    }
}

words! {
    #[derive(Default)]
    pub(crate) enum SaveKind as "saving throw" {
        Fortitude = "fortitude" | "fort",
        Constitution = "constitution" | "con",
        #[default]
        Reflex = "reflex" | "ref",
        Dexterity = "dexterity" | "dex",
 Will = "will",
 Wisdom = "wisdom" | "wis",
    }
}

impl SaveKind {
    pub fn is_reflex(self) -> bool {
        matches!(self, Self::Reflex | Self::Dexterity)
    }
}

/// A saving throw. A roll-under rulebook ignores both figures.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Save {
    pub kind: SaveKind,
    pub dc: i16,
}

/// `dexterity 15`, or `DC 15 Dex save`.
impl FromStr for Save {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let text = typed.to_lowercase().replace("dc", " ");
        let is_filler = |word: &&str| ["", "save", "saving", "throw", "for", "half"].contains(word);
        let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !is_filler(word));
        let (numbers, kinds): (Vec<_>, Vec<_>) = words.partition(|word| word.parse::<i16>().is_ok());
        match (&kinds[..], numbers.first().and_then(|dc| dc.parse().ok())) {
            ([kind], Some(dc)) if numbers.len() == 1 => Ok(Self { kind: kind.parse()?, dc }),
            _ => Err(format!("`{typed}` is not a save and its DC, such as dexterity 15")),
        }
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.dc)
    }
}

words! {
    #[derive(Default)]
    pub(crate) enum Size as "size" {
        Tiny = "tiny",
        Small = "small",
        #[default]
        Medium = "medium",
        Large = "large",
        Huge = "huge",
        Gargantuan = "gargantuan",
    }
}

impl Size {
    /// Squares along each side.
    pub fn span(self) -> i32 {
        match self {
            Self::Tiny | Self::Small | Self::Medium => 1,
            Self::Large => 2,
            Self::Huge => 3,
            Self::Gargantuan => 4,
        }
    }
}

words! {
    /// The drawing that stands for an item.
    #[derive(Default)]
    pub(crate) enum Icon as "icon" {
        Pistol = "pistol",
        Blunderbuss = "blunderbuss",
        Musket = "musket",
        HandCannon = "hand-cannon",
        Cannon = "cannon",
        Volley = "volley", Bow = "bow", Crossbow = "crossbow",
        Barrel = "barrel",
        Cask = "cask",
        Bomb = "bomb",
        Horn = "horn",
        #[default]
        Crate = "crate",
    }
}
