//! `4d20+20`, `1d10!` and plain numbers.

use std::fmt;
use std::str::FromStr;

use crate::input::as_text;

/// A pool of like dice that are added up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dice {
    pub count: u16,
    pub sides: u16,
    pub bonus: i32,
    /// A die's top face counts and is rolled again. Written `!`.
    pub rolls_again: bool,
}

impl Dice {
    const MOST: u16 = 100;
    const MOST_BONUS: i32 = 10_000;

    pub const fn new(count: u16, sides: u16) -> Self {
        Self { count, sides, bonus: 0, rolls_again: false }
    }

    pub fn plus(self, bonus: i32) -> Self {
        Self { bonus: self.bonus + bonus, ..self }
    }

    /// The whole pool, bonus included, rolled `times` over.
    pub fn times(self, times: u8) -> Self {
        Self { count: self.count * u16::from(times), bonus: self.bonus * i32::from(times), ..self }
    }

    /// Adds the bonus to what the dice show. A total is never negative.
    pub fn total(self, shown: u32) -> u32 {
        shown.saturating_add_signed(self.bonus)
    }

    /// With every die on its top face, once.
    pub fn highest(self) -> u32 {
        self.total(u32::from(self.count) * u32::from(self.sides))
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let bad = || format!("`{typed}` is not dice such as 3d6, 2d8+3 or 1d10!");
        let text = typed.to_lowercase().replace(['−', '–'], "-").replace("d%", "d100");
        let (pool, bonus) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let number = |digits: &str| digits.trim().parse::<u32>().map(i64::from).map_err(|_| bad());
        let mut bonus = match bonus.split_at_checked(1) {
            Some((sign, digits)) => number(digits)? * if sign == "-" { -1 } else { 1 },
            None => 0,
        };
        let (pool, rolls_again) = pool.trim().strip_suffix('!').map_or((pool, false), |pool| (pool, true));
        let (count, sides) = match pool.split_once('d') {
            Some((count, sides)) => {
                (if count.trim().is_empty() { 1 } else { number(count)? }, number(sides)?)
            }
            None => {
                bonus += number(pool)?;
                (0, 0)
            }
        };
        if (pool.contains('d') && (count == 0 || sides < 2)) || (rolls_again && count == 0) {
            return Err(bad());
        }
        if count.max(sides) > Self::MOST.into() || bonus.abs() > Self::MOST_BONUS.into() {
            return Err(format!("`{typed}` is past the limit of {0}d{0}+{1}", Self::MOST, Self::MOST_BONUS));
        }
        Ok(Self { count: count as u16, sides: sides as u16, bonus: bonus as i32, rolls_again })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count == 0 {
            return write!(f, "{}", self.bonus);
        }
        write!(f, "{}d{}{}", self.count, self.sides, if self.rolls_again { "!" } else { "" })?;
        if self.bonus == 0 { Ok(()) } else { write!(f, "{:+}", self.bonus) }
    }
}

as_text!(Dice);

/// One die whose face decides an outcome.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Die {
    pub sides: u16,
    pub keep: Keep,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    Only,
    LowerOfTwo,
    HigherOfTwo,
}

impl Die {
    pub const D20: Self = Self::new(20);
    pub const D100: Self = Self::new(100);

    pub const fn new(sides: u16) -> Self {
        Self { sides, keep: Keep::Only }
    }

    /// Throws it, once or twice, with `face`.
    pub fn throw(self, mut face: impl FnMut() -> u32) -> u32 {
        match self.keep {
            Keep::Only => face(),
            Keep::LowerOfTwo => face().min(face()),
            Keep::HigherOfTwo => face().max(face()),
        }
    }

    /// The chance that the kept face is in `faces`.
    pub fn chance(self, faces: std::ops::RangeInclusive<u32>) -> f64 {
        let sides = u32::from(self.sides);
        let at_most = |face: u32| match self.keep {
            Keep::Only => face * sides,
            Keep::LowerOfTwo => sides * sides - (sides - face).pow(2),
            Keep::HigherOfTwo => face * face,
        };
        f64::from(at_most(*faces.end()) - at_most(faces.start() - 1)) / f64::from(sides * sides)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_read_as_people_type_them() {
        let written = |typed: &str| typed.parse::<Dice>().map(|dice| dice.to_string());
        for (typed, clean) in
            [("2D6 + 3", "2d6+3"), ("d%", "1d100"), (" 1d10! ", "1d10!"), ("d8−1", "1d8-1"), ("36", "36")]
        {
            assert_eq!(written(typed).as_deref(), Ok(clean));
        }
        for typed in ["", "d", "0d6", "2d1", "2d6+", "1 2d6", "2d6+1d4", "3!", "-4"] {
            assert!(written(typed).unwrap_err().contains("not dice"), "{typed}");
        }
        assert!(written("999d6").unwrap_err().contains("limit"));
    }

    #[test]
    fn disadvantage_squares_the_chance_of_a_high_face() {
        // Both dice must show 10 or more: (11/20)^2.
        assert_eq!(Die { sides: 20, keep: Keep::LowerOfTwo }.chance(10..=20), 121.0 / 400.0);
    }
}
