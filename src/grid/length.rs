//! Ranges in feet and thicknesses in inches, typed in any unit.

use std::fmt;
use std::str::FromStr;

use crate::input::{as_text, choose, leading_number, plain_fractions};

/// A range or radius, in whole feet.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Feet(pub u32);

impl Feet {
    pub const SQUARE: Self = Self(5);
    const LIMIT: Self = Self(100_000);

    /// The whole squares that fit in this length.
    pub fn squares(self) -> i32 {
        (self.0 / Self::SQUARE.0) as i32
    }
}

impl FromStr for Feet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let feet = (inches(text, 12.0)? / 12.0).round();
        if feet > f64::from(Self::LIMIT.0) {
            return Err(format!("`{text}` is past the limit of {}", Self::LIMIT));
        }
        Ok(Self(feet as u32))
    }
}

impl fmt::Display for Feet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ft", self.0)
    }
}

as_text!(Feet);

/// How thick a barrier is. Both 1/64 in and 1 mm are whole numbers of its unit, so limits compare exactly.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Thickness(u64);

impl Thickness {
    const INCH: u64 = 812_800;
    const MILLIMETRE: u64 = 32_000;
    const LIMIT: Self = Self::inches(1200);
    pub const BLOCK: Self = Self::inches(60);

    pub const fn inches(inches: u64) -> Self {
        Self(inches * Self::INCH)
    }

    pub fn as_inches(self) -> f64 {
        self.0 as f64 / Self::INCH as f64
    }

    pub fn times(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor).round() as u64)
    }

    /// To the nearest 1/100 in, for showing a figure that came from a square root.
    pub fn rounded(self) -> Self {
        let exact = self.0.is_multiple_of(Self::INCH / 64) || self.0.is_multiple_of(Self::MILLIMETRE);
        if exact {
            self
        } else {
            Self((self.0.saturating_add(Self::INCH / 200)) / (Self::INCH / 100) * (Self::INCH / 100))
        }
    }
}

impl std::ops::Add for Thickness {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl FromStr for Thickness {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Self::inches(1).times(inches(text, 1.0)?) {
            Self(0) => Err(format!("a thickness must be more than 0, not `{text}`")),
            thick if thick > Self::LIMIT => Err(format!("`{text}` is past the limit of {}", Self::LIMIT)),
            thickness => Ok(thickness),
        }
    }
}

impl fmt::Display for Thickness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, rest) = (self.0 / Self::INCH, self.0 % Self::INCH);
        if rest == 0 {
            write!(f, "{whole} in")
        } else if rest.is_multiple_of(Self::INCH / 64) {
            let sixty_fourths = rest / (Self::INCH / 64);
            let twos = sixty_fourths.trailing_zeros();
            let whole = if whole == 0 { String::new() } else { format!("{whole} ") };
            write!(f, "{whole}{}/{} in", sixty_fourths >> twos, 64 >> twos)
        } else if self.0.is_multiple_of(Self::MILLIMETRE) {
            write!(f, "{} cm", (self.0 / Self::MILLIMETRE) as f64 / 10.0)
        } else {
            write!(f, "{} in", (self.as_inches() * 1e7).round() / 1e7)
        }
    }
}

as_text!(Thickness);

/// The width of another tool's square.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Scale {
    feet: f64,
}

impl Scale {
    pub const USUAL: Self = Self { feet: 5.0 };

    /// How many 5-ft squares it spans.
    pub fn squares(self) -> f64 {
        self.feet / Self::USUAL.feet
    }
}

impl FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match inches(text, 12.0)? / 12.0 {
            // Metric games print 1.5 m for 5 ft.
            4.9..=5.1 => Ok(Self::USUAL),
            feet @ 0.1..=5000.0 => Ok(Self { feet }),
            _ => Err(format!("a square is from 0.1 ft to 5000 ft across, not `{text}`")),
        }
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ft", (self.feet * 100.0).round() / 100.0)
    }
}

/// Reads `6 in`, `1' 6"` or `15 cm`. A bare number counts `bare` inches each.
pub(super) fn inches(typed: &str, bare: f64) -> Result<f64, String> {
    const UNITS: [(&[&str], f64); 6] = [
        (&["in", "inch", "inches", "ins"], 1.0),
        (&["ft", "foot", "feet"], 12.0),
        (&["yd", "yard", "yards", "yds"], 36.0),
        (&["mm", "millimetre", "millimetres", "millimeter", "millimeters"], 1.0 / 25.4),
        (&["cm", "centimetre", "centimetres", "centimeter", "centimeters"], 10.0 / 25.4),
        (&["m", "metre", "metres", "meter", "meters"], 1000.0 / 25.4),
    ];
    let marks = plain_fractions(typed).replace(['’', '‘', '′'], "'").replace("''", "\"");
    let text = marks.replace(['"', '”', '“', '″'], " in ").replace('\'', " ft ");
    let units = UNITS.iter().flat_map(|(names, size)| names.iter().map(|name| (*name, *size)));
    let (mut rest, mut total, mut last) = (text.as_str(), 0.0, None);
    loop {
        let (number, after) = leading_number(rest)?;
        let (unit, after) = after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()));
        let size = match (unit.trim().trim_end_matches('.'), last) {
            ("", None) => bare,
            ("", Some(_)) => return Err(format!("the last number in `{typed}` has no unit")),
            (unit, _) => choose("unit", unit, units.clone())?,
        };
        if last.is_some_and(|last| size >= last) {
            return Err(format!("`{typed}` is more than one length"));
        }
        (rest, total, last) = (after, total + number * size, Some(size));
        if rest.is_empty() {
            return Ok(total);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_foot_and_a_half_is_the_same() {
        let spellings = [
            "18",
            "18in",
            " 18 Inches ",
            "18\"",
            "18”",
            "18''",
            "1.5 ft",
            "1,5 ft",
            "1½ ft.",
            "1 1/2 feet",
            "1-1/2'",
            "1' 6\"",
            "1 ft 6 in",
            "45.72 cm",
            "0.4572m",
            "1/2 yd",
            "18-inch",
        ];
        for typed in spellings {
            assert_eq!(typed.parse(), Ok(Thickness::inches(18)), "{typed}");
        }
    }

    #[test]
    fn a_thickness_is_written_as_it_reads_back() {
        for typed in ["1/8 in", "1 1/2 in", "48 in", "15 cm", "0.3 in"] {
            assert_eq!(typed.parse::<Thickness>().map(|read| read.to_string()).as_deref(), Ok(typed));
        }
        let third: Thickness = "1/3 in".parse().unwrap();
        assert_eq!(third.to_string().parse(), Ok(third));
    }

    #[test]
    fn a_bad_length_names_its_cause() {
        let cause = |typed: &str| typed.parse::<Thickness>().unwrap_err();
        assert!(cause("6 inchs").contains("did you mean `inches`"));
        assert!(cause("1,250 mm").contains("ambiguous"));
        assert!(cause("-2 in").contains("negative"));
        assert!(cause("0").contains("more than 0"));
        assert!(cause("1/0 in").contains("number"));
        assert!(cause("6-8 in").contains("number"));
        assert!(cause("6 in 8 in").contains("more than one"));
        assert!(cause("9999 ft").contains("limit"));
    }
}
