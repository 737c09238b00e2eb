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
