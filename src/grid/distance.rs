//! The three ways to count a diagonal.

use std::fmt;

use super::{Feet, Height, Point, Spot, Square};
use crate::input::words;

words! {
    pub(crate) enum Diagonals as "diagonal rule" {
        Alternating = "5-10-5",
        Equal = "5-5-5",
        Euclidean = "euclidean",
    }
}

impl Diagonals {
    #[inline]
    pub fn between(self, from: Square, to: Square) -> Distance {
        self.across(from.x.abs_diff(to.x), from.y.abs_diff(to.y))
    }

    #[inline]
    pub(super) fn across(self, dx: u32, dy: u32) -> Distance {
        let (long, short) = (u64::from(dx.max(dy)), u64::from(dx.min(dy)));
        let squared = match self {
            Self::Alternating => (long + short / 2).pow(2),
            Self::Equal => long.pow(2),
            Self::Euclidean => long.pow(2) + short.pow(2),
        };
        Distance(squared * Distance::SQUARE.0)
    }

    #[inline(always)]
    pub fn in_space(self, from: Spot, to: Spot) -> Distance {
        self.with_rise(self.between(from.square, to.square), to.z - from.z)
    }

    /// The rise, up or down, counts as one more axis.
    #[inline(always)]
    pub fn with_rise(self, level: Distance, rise: Height) -> Distance {
        if rise == Height::ZERO { level } else { self.sloping(level, rise) }
    }

    #[inline(never)]
    fn sloping(self, level: Distance, rise: Height) -> Distance {
        match self {
            Self::Euclidean => Distance(level.0 + u64::from(rise.inches().unsigned_abs()).pow(2)),
            _ => self.across((level.0 / Distance::SQUARE.0).isqrt() as u32, rise.squares()),
        }
    }

    /// The length in squares of a step that need not end on a centre.
    pub fn length(self, step: [f64; 2]) -> f64 {
        let [x, y] = step.map(f64::abs);
        match self {
            Self::Alternating => x.max(y) + x.min(y) / 2.0,
            Self::Equal => x.max(y),
            Self::Euclidean => Point::from_squares(step).length(),
        }
    }
}

/// A measured distance, kept as inches squared so that a Euclidean one compares exactly.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Distance(u64);

impl Distance {
    const FOOT: Self = Self(12 * 12);
    const SQUARE: Self = Self(60 * 60);

    pub fn feet(self) -> f64 {
        (self.0 as f64 / Self::FOOT.0 as f64).sqrt()
    }

    pub fn within(self, range: Feet) -> bool {
        self <= range.into()
    }

    /// Rounded up, which changes no comparison with whole feet.
    pub(super) fn halved(self) -> Self {
        Self(self.0.div_ceil(4 * Self::FOOT.0) * Self::FOOT.0)
    }

    pub fn rounded_up(self) -> Feet {
        let squared = self.0.div_ceil(Self::FOOT.0);
        let root = squared.isqrt();
        Feet((root + u64::from(root * root < squared)) as u32)
    }

    /// How many steps of `step` this has started beyond `range`.
    pub fn steps_beyond(self, range: Feet, step: Feet) -> u32 {
        self.rounded_up().0.saturating_sub(range.0).div_ceil(step.0.max(1))
    }
}

impl From<Feet> for Distance {
    fn from(feet: Feet) -> Self {
        Self(u64::from(feet.0).pow(2).saturating_mul(Self::FOOT.0))
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ft", (self.feet() * 10.0).round() / 10.0)
    }
}
