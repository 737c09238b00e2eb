//! Dice notation, distributions, and the one way that rules ask for a roll.

mod cup;
mod distribution;
mod notation;
mod roller;

pub(crate) use cup::{Cup, DiceState, Roll, Seeded, Thrown, trial_seed};
pub(crate) use distribution::Distribution;
pub(crate) use notation::{Dice, Die, Keep};
pub use roller::Purpose;
pub(crate) use roller::{Highest, Roller};
