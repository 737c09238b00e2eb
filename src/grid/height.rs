//! Heights, and points in the air.

use std::fmt;
use std::ops::{Add, Mul, Sub};
use std::str::FromStr;

use super::Square;
use super::length::inches;
use crate::input::as_text;

/// A height or a depth, in whole inches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Height(i32);

impl Height {
    pub const ZERO: Self = Self(0);
    pub const SQUARE: Self = Self::feet(5);
    /// From the bottom of a 5-ft cube to its centre.
    pub const HALF_SQUARE: Self = Self(30);
    pub const LOW_WALL: Self = Self::feet(3);
    pub const LIMIT: Self = Self::feet(1000);
    /// Over any wall that has a top, on any ground.
    pub const SKY: Self = Self(4 * Self::LIMIT.0);

    pub const fn feet(feet: i32) -> Self {
        Self(feet * 12)
    }

    /// To the nearest inch.
    pub fn from_feet(feet: f64) -> Result<Self, String> {
        match (feet * 12.0).round() {
            inches if inches.abs() <= f64::from(Self::LIMIT.0) => Ok(Self(inches as i32)),
            _ => Err(format!("a height of {} ft is past the limit of {}", feet.round(), Self::LIMIT)),
        }
    }

    pub(super) fn from_inches(inches: i32) -> Self {
        Self(inches)
    }

    pub fn inches(self) -> i32 {
        self.0
    }

    pub fn as_feet(self) -> f64 {
        f64::from(self.0) / 12.0
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The whole squares in it, up or down.
    #[inline]
    pub fn squares(self) -> u32 {
        self.0.unsigned_abs() / Self::SQUARE.0 as u32
    }

    /// For a height that counts up from the ground.
    pub fn above_ground(self) -> Result<Self, String> {
        match self {
            Self(0..) => Ok(self),
            _ => {
                Err(format!("{self} is under the ground; for a pit, give a [[patch]] a negative `elevation`"))
            }
        }
    }
}

impl Add for Height {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Height {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Height {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times)
    }
}

impl FromStr for Height {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (sign, size) = match text.strip_prefix(['-', '−', '–']) {
            Some(depth) => (-1.0, depth),
            None => (1.0, text.strip_prefix('+').unwrap_or(text)),
        };
        let inches = inches(size, 12.0)?;
        // Metric games print 3 m for 10 ft, so a metric figure goes to the nearest foot, as a range does.
        let is_rough = size.contains(['m', 'M']) && (inches - inches.round()).abs() > 1e-3;
        Self::from_feet(sign * if is_rough { (inches / 12.0).round() } else { inches / 12.0 })
    }
}

impl fmt::Display for Height {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        match (self.0.abs() / 12, self.0.abs() % 12) {
            (feet, 0) => write!(f, "{sign}{feet} ft"),
            (0, inches) => write!(f, "{sign}{inches} in"),
            (feet, inches) => write!(f, "{sign}{feet} ft {inches} in"),
        }
    }
}

as_text!(Height);

/// A point over the centre of a square.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    pub square: Square,
    /// Above level 0.
    pub z: Height,
}

impl Spot {
    /// Within a square of each other, every way.
    #[inline]
    pub fn is_next_to(self, other: Self) -> bool {
        self.square.steps_to(other.square) <= 1 && (self.z - other.z).squares() <= 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_height_takes_any_spelling_of_a_length_and_a_sign() {
        for typed in ["7.5", "7,5 ft", "7½'", "7' 6\"", "+90 in", "2.286 m", "2 1/2 yd"] {
            assert_eq!(typed.parse(), Ok(Height(90)), "{typed}");
        }
        for typed in ["-10", " − 10 Feet", "-3 m"] {
            assert_eq!(typed.parse(), Ok(Height::feet(-10)), "{typed}");
        }
        for height in [Height(-90), Height(5), Height(0), Height::LIMIT] {
            assert_eq!(height.to_string().parse(), Ok(height));
        }
        assert!("-1001 ft".parse::<Height>().unwrap_err().contains("limit of 1000 ft"));
        assert!("--5".parse::<Height>().is_err());
    }
}
