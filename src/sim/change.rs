//! What the GM does to creatures by hand, and how that is typed.

use std::fmt;

use crate::dice::Dice;
use crate::input::slug;
use crate::rules::{Condition, DamageKind, Damages, Rulebook, Time};
use crate::scene::{Creature, Marker};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// With no kind, so it is taken as worked out already, and no creature's defences apply.
    Exact(Dice),
    Damage(Damages),
    Heal(Dice),
    /// With no time, until it is ended.
    Give(Status, Option<Time>),
    End(Status),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Condition(Condition),
    Marker(Marker),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Condition(it) => it.fmt(f),
            Self::Marker(it) => it.fmt(f),
        }
    }
}

impl Status {
    pub fn is_on(self, creature: &Creature) -> bool {
        match self {
            Self::Condition(it) => creature.conditions.has(it),
            Self::Marker(it) => creature.conditions.has_marker(it),
        }
    }
}

/// `stun` will do for `stunned`.
impl std::str::FromStr for Status {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let start = slug(typed);
        let condition = Condition::ALL.iter().find(|it| start.len() >= 4 && it.word().starts_with(&start));
        condition.map_or_else(|| typed.parse().map(Self::Marker), |it| Ok(Self::Condition(*it)))
    }
}

fn starts_with_dice(text: &str) -> bool {
    text.strip_prefix('d').unwrap_or(text).starts_with(|it: char| it.is_ascii_digit() || it == '%')
}

impl Change {
    /// Such as `12`, `-12`, `+5`, `2d6 fire`, `stunned 2` or `-prone`.
    pub fn read(typed: &str, book: &Rulebook) -> Result<Self, String> {
        let text = typed.trim().to_lowercase().replace(['−', '–'], "-");
        let after = |starts: &[&str]| starts.iter().find_map(|it| text.strip_prefix(it)).map(str::trim);
        let (plus, minus) = (after(&["+", "heal "]), after(&["-", "no ", "not "]));
        let rest = plus.or(minus).unwrap_or(&text).trim_end_matches("hp").trim();
        if starts_with_dice(rest) {
            return match plus {
                Some(_) => rest
                    .parse()
                    .map(Self::Heal)
                    .map_err(|_| "healing is a number or dice, such as +5 or +2d4+2".into()),
                None => Self::damage(rest, book),
            };
        }
        let figure = rest.match_indices(' ').map(|(at, _)| at).find(|at| starts_with_dice(&rest[at + 1..]));
        let (name, figure) = rest.split_at(figure.unwrap_or(rest.len()));
        let name = name.trim_end_matches(" for").trim();
        if name.is_empty() {
            return Err("type 12, +5, 2d6 fire, or a condition".into());
        }
        if book.find_kind(name).is_ok() {
            return match figure {
                "" => Err(format!("how much {name}? Type it as 2d6 {name}")),
                _ => Self::damage(&format!("{figure} {name}"), book),
            };
        }
        let time = Some(figure).filter(|it| !it.is_empty()).map(str::parse::<Time>).transpose()?;
        match (minus, time) {
            (Some(_), None) => Ok(Self::End(name.parse()?)),
            (Some(_), Some(_)) => Err("a condition ends at once, so leave out the time".into()),
            (None, Some(time)) if time.dice.highest() == 0 => {
                Err("a condition lasts a round at least".into())
            }
            (None, time) => Ok(Self::Give(name.parse()?, time)),
        }
    }

    fn damage(text: &str, book: &Rulebook) -> Result<Self, String> {
        let damage: Damages = text.parse()?;
        damage.iter().try_for_each(|it| book.check_kind(it.kind))?;
        let has_no_kind = damage.second.is_none()
            && damage.first.kind == DamageKind::PHYSICAL
            && !text.contains("physical");
        Ok(if has_no_kind { Self::Exact(damage.first.dice) } else { Self::Damage(damage) })
    }
}
