//! The history of a saved game: the scene before each round, and before each turn taken by hand.
//!
//! A moment is three texts: the map as drawn, the wear on it, and everything else. The file holds the lines of each
//! that changed since the moment before. So it grows with what changed, a map is parsed once for each edit to it,
//! and the changes apply to the file's own text however a later release would write the scene.

mod changes;
mod read;
mod write;

use std::fmt;
use std::sync::Arc;

pub(super) use read::PastFile;

use super::{Finish, Scene, StandingOrder};
use crate::dice::{DiceState, Thrown};
use crate::input::as_text;

/// What a game saved in mid-fight holds besides the scene.
#[derive(Debug, Clone)]
pub(crate) struct Record {
    pub dice: DiceState,
    pub history: Vec<Past>,
    /// What was played and then gone back from, the next to redo first.
    pub ahead: Vec<Past>,
}

/// Enough to play one round, or one turn taken by hand, again.
#[derive(Debug, Clone)]
pub(crate) struct Past {
    pub before: Arc<Scene>,
    pub dice: DiceState,
    pub thrown: Thrown,
    pub step: ClockStep,
    /// Of the scene that it led to, where the file says.
    pub outcome: Option<Fingerprint>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ClockStep {
    Round,
    Turn(StandingOrder),
    Next(Finish),
}

/// Tells whether a round that is played again leaves everyone where, and as hurt as, it did the first time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fingerprint(u32);

impl Fingerprint {
    /// Saved games hold these, so the sum must never change. It does not depend on the order of the pieces.
    pub fn of(scene: &Scene) -> Self {
        let each = scene.pieces.iter().map(|piece| {
            let figures = [piece.place.at.x, piece.place.at.y, scene.hp_of(piece).unwrap_or(0)];
            let parts = piece.label.id.bytes().map(u32::from).chain(figures.map(i32::cast_unsigned));
            parts.fold(1u32, |sum, part| (sum.rotate_left(5) ^ part).wrapping_mul(0x9e37_79b9))
        });
        Self(each.fold(0, u32::wrapping_add))
    }
}

impl std::str::FromStr for Fingerprint {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u32::from_str_radix(text, 16).map(Self)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

as_text!(Fingerprint);
