//! `4d20+20`, `2d6+1d4+3`, `1d10!` and plain numbers.

use std::fmt;
use std::str::FromStr;

use crate::input::as_text;

/// Like dice that are added up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Pool {
    pub count: u16,
    pub sides: u8,
    pub kind: PoolKind,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum PoolKind {
    #[default]
    Added,
    /// Added, and a die's top face is rolled again. Written `!`.
    RollsAgain,
    Subtracted,
}

impl Pool {
    fn top(self) -> i32 {
        i32::from(self.count) * i32::from(self.sides)
    }
}

/// Pools of dice and a bonus, added up. A total is never negative.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dice {
    /// In the order typed, then empty ones. They are inline so that steps and events stay `Copy`.
    pools: [Pool; Self::MOST_POOLS],
    pub bonus: i32,
}

impl Dice {
    const MOST: u16 = 100;
    const MOST_POOLS: usize = 6;
    const MOST_BONUS: i32 = 10_000;

    pub fn new(count: u16, sides: u8) -> Self {
        Self::of([Pool { count, sides, kind: PoolKind::Added }])
    }

    pub(super) fn of(pools: impl IntoIterator<Item = Pool>) -> Self {
        let mut dice = Self::default();
        dice.pools.iter_mut().zip(pools).for_each(|(slot, pool)| *slot = pool);
        dice
    }

    #[inline]
    pub(super) fn pools(&self) -> impl Iterator<Item = Pool> + Clone {
        self.pools.iter().copied().take_while(|pool| pool.count > 0)
    }

    /// A plain number, with nothing to roll.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.pools[0].count == 0
    }

    pub fn rolls_again(&self) -> bool {
        self.pools().any(|pool| pool.kind == PoolKind::RollsAgain)
    }

    pub fn plus(self, bonus: i32) -> Self {
        Self { bonus: self.bonus + bonus, ..self }
    }

    /// With more of the first kind of die, which is the weapon's own.
    pub fn with_extra_dice(mut self, extra: u8) -> Self {
        self.pools[0].count += if self.is_fixed() { 0 } else { extra.into() };
        self
    }

    /// Every die, and the bonus, `times` over.
    pub fn times(self, times: u8) -> Self {
        let pools = self.pools.map(|pool| Pool { count: pool.count * u16::from(times), ..pool });
        Self { pools, bonus: self.bonus * i32::from(times) }
    }

    /// The same dice with another bonus.
    pub fn with_bonus(self, bonus: i32) -> Self {
        Self { bonus, ..self }
    }

    /// Adds the bonus to what the dice come to.
    #[inline]
    pub fn total(&self, shown: i32) -> u32 {
        shown.saturating_add(self.bonus).max(0) as u32
    }

    pub fn lowest(&self) -> u32 {
        let least =
            |pool: Pool| if pool.kind == PoolKind::Subtracted { -pool.top() } else { pool.count.into() };
        self.total(self.pools().map(least).sum())
    }

    /// With no die rolled again.
    pub fn highest(&self) -> u32 {
        let most =
            |pool: Pool| if pool.kind == PoolKind::Subtracted { -i32::from(pool.count) } else { pool.top() };
        self.total(self.pools().map(most).sum())
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let bad = || format!("`{typed}` is not dice such as 3d6, 2d6+1d4+3 or 1d10!");
        let too_big = || {
            let (most, bonus) = (Self::MOST, Self::MOST_BONUS);
            format!("`{typed}` is past the limit of {most} dice, {most} sides and a bonus of {bonus}")
        };
        let number = |digits: &str| digits.trim().parse::<u32>().map_err(|_| bad());
        let text = typed.to_lowercase().replace(['−', '–'], "-").replace("d%", "d100");
        let signs = std::iter::once("+").chain(text.matches(['+', '-']));
        let (mut pools, mut bonus, mut in_all) = (Vec::<Pool>::new(), 0i64, 0u32);
        for (sign, term) in signs.zip(text.split(['+', '-']).map(str::trim)) {
            let Some((count, sides)) = term.split_once('d') else {
                bonus += i64::from(number(term)?) * if sign == "-" { -1 } else { 1 };
                continue;
            };
            let (sides, kind) = match (sides.strip_suffix('!'), sign) {
                (Some(sides), "+") => (sides, PoolKind::RollsAgain),
                (Some(_), _) => {
                    return Err(format!("`{typed}` takes away dice that roll again; drop the `!`"));
                }
                (None, "+") => (sides, PoolKind::Added),
                (None, _) => (sides, PoolKind::Subtracted),
            };
            let (count, sides) = (if count.is_empty() { 1 } else { number(count)? }, number(sides)?);
            if count == 0 || sides < 2 {
                return Err(bad());
            }
            in_all = in_all.saturating_add(count);
            if in_all.max(sides) > Self::MOST.into() {
                return Err(too_big());
            }
            let (count, sides) = (count as u16, sides as u8);
            match pools.iter_mut().find(|pool| (pool.sides, pool.kind) == (sides, kind)) {
                Some(like) => like.count += count,
                None => pools.push(Pool { count, sides, kind }),
            }
        }
        if pools.len() > Self::MOST_POOLS {
            return Err(format!("`{typed}` is past the limit of {} kinds of die", Self::MOST_POOLS));
        }
        if bonus.abs() > Self::MOST_BONUS.into() {
            return Err(too_big());
        }
        pools.sort_by_key(|pool| pool.kind == PoolKind::Subtracted);
        Ok(Self::of(pools).plus(bonus as i32))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The text must read back, so it cannot start with a minus.
        let number_leads = self.is_fixed() || self.pools[0].kind == PoolKind::Subtracted;
        if number_leads {
            write!(f, "{}", self.bonus.max(0))?;
        }
        for (index, Pool { count, sides, kind }) in self.pools().enumerate() {
            let plus = if index == 0 { "" } else { "+" };
            match kind {
                PoolKind::Added => write!(f, "{plus}{count}d{sides}"),
                PoolKind::RollsAgain => write!(f, "{plus}{count}d{sides}!"),
                PoolKind::Subtracted => write!(f, "-{count}d{sides}"),
            }?;
        }
        if self.bonus < 0 || (self.bonus > 0 && !number_leads) {
            write!(f, "{:+}", self.bonus)
        } else {
            Ok(())
        }
    }
}

as_text!(Dice);

/// One die whose face decides an outcome.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Die {
    pub sides: u8,
    pub keep: Keep,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Keep {
    Only,
    LowerOfTwo,
    HigherOfTwo,
}

impl Die {
    pub const D20: Self = Self::new(20);
    pub const D100: Self = Self::new(100);

    pub const fn new(sides: u8) -> Self {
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
        for (typed, clean) in [
            ("2d6 + 1D4 + 3", "2d6+1d4+3"),
            ("9+2d6", "2d6+9"),
            ("d6+1+d6-3", "2d6-2"),
            ("1d8-1d4+1d10!", "1d8+1d10!-1d4"),
            ("10-1d4", "10-1d4"),
            ("1-3", "0-2"),
        ] {
            assert_eq!(written(typed).as_deref(), Ok(clean));
            assert_eq!(clean.parse::<Dice>(), typed.parse());
        }
        for typed in ["", "d", "0d6", "2d1", "2d6+", "1 2d6", "2d6++1d4", "2d6+d", "3!", "-4"] {
            assert!(written(typed).unwrap_err().contains("not dice"), "{typed}");
        }
        for typed in ["999d6", "60d6+60d4", "d4+d6+d8+d10+d12+d20+d100", "9000+9000"] {
            assert!(written(typed).unwrap_err().contains("limit"), "{typed}");
        }
    }

    #[test]
    fn disadvantage_squares_the_chance_of_a_high_face() {
        // Both dice must show 10 or more: (11/20)^2.
        assert_eq!(Die { sides: 20, keep: Keep::LowerOfTwo }.chance(10..=20), 121.0 / 400.0);
    }
}
