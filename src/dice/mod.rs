//! Dice notation, distributions, and the one way that rules ask for a roll.

mod distribution;
mod notation;
mod roller;
mod source;

pub(crate) use distribution::Distribution;
pub(crate) use notation::{Dice, Die, Keep};
pub use roller::Purpose;
pub(crate) use roller::{Highest, Roller};
pub(crate) use source::{DiceSource, DiceState, Roll, Seeded, Thrown, trial_seed};

/// What was thrown at the table. Percentile dice show 100 as `00`.
pub(crate) fn read_face(typed: &str) -> Option<u32> {
    match typed.trim() {
        "00" | "000" => Some(100),
        digits => digits.parse().ok(),
    }
}
