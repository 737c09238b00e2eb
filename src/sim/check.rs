//! What a d20 must show.

use std::fmt;

use crate::dice::{Die, Purpose, Roller};

/// The natural d20 rolls that succeed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Check {
    AtLeast(u8),
    AtMost(u8),
}

impl Check {
    pub const NEVER: Self = Self::AtLeast(21);

    /// A skill check, where no roll is automatic.
    pub fn against(dc: i32, bonus: i32) -> Self {
        Self::AtLeast((dc - bonus).clamp(1, 21) as u8)
    }

    #[inline]
    pub fn passes(self, natural: u32) -> bool {
        match self {
            Self::AtLeast(face) => natural >= face.into(),
            Self::AtMost(face) => natural <= face.into(),
        }
    }

    pub fn chance(self) -> f64 {
        (1..=20).filter(|face| self.passes(*face)).count() as f64 / 20.0
    }

    #[inline]
    pub fn roll(self, purpose: Purpose, die: Die, dice: &mut impl Roller) -> bool {
        dice.outcome(purpose, die, |face| self.passes(face))
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::AtLeast(21..) | Self::AtMost(0) => f.write_str("no roll is enough"),
            Self::AtLeast(..=1) | Self::AtMost(20..) => f.write_str("any roll is enough"),
            Self::AtLeast(20) => f.write_str("needs 20"),
            Self::AtMost(1) => f.write_str("needs 1"),
            Self::AtLeast(face) => write!(f, "needs {face}+"),
            Self::AtMost(face) => write!(f, "needs {face} or less"),
        }
    }
}
