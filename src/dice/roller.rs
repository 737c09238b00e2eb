//! The seam between rules and chance.

use super::{Dice, Die};
use crate::input::words;

words! {
    /// What a roll is for. Dice thrown at the table are handed in by purpose.
    #[non_exhaustive]
    pub enum Purpose as "kind of roll" {
        /// A failure roll or a misfire table.
        Misfire = "misfire",
        /// An attack roll, or the confirmation of a threat.
        Attack = "attack",
        /// A shot's damage, or a blast's physical dice.
        Damage = "damage",
        /// A blast's fire dice.
        Fire = "fire",
        /// A saving throw.
        Save = "save",
        /// How long something lasts.
        Duration = "duration",
        /// A skill check, such as a repair.
        Check = "check",
/// A place in the order of turns.
Initiative = "initiative",
/// Hit points regained.
Healing = "healing",
    }
}

/// Rules ask only for what they read, so that listing every answer stays cheap.
pub(crate) trait Roller {
    /// A pool's total, bonus included.
    fn total(&mut self, purpose: Purpose, dice: Dice) -> u32;

    /// What one die's face means.
    fn outcome<T: PartialEq>(&mut self, purpose: Purpose, die: Die, meaning: impl Fn(u32) -> T) -> T;

    /// A total that no later step of the shot reads.
    fn duration(&mut self, dice: Dice) -> u32 {
        self.total(Purpose::Duration, dice)
    }
}

/// Every die on its top face: the furthest that a chain can run.
pub(crate) struct Highest;

impl Roller for Highest {
    fn total(&mut self, _: Purpose, dice: Dice) -> u32 {
        // A die that rolls again has no highest; a few top faces in a row stand in for it.
        dice.times(if dice.rolls_again() { 10 } else { 1 }).highest()
    }

    fn outcome<T: PartialEq>(&mut self, _: Purpose, die: Die, meaning: impl Fn(u32) -> T) -> T {
        meaning(die.sides.into())
    }
}
