//! The search for better plans.
//!
//! Each generation varies the best [drafts](draft::Draft) so far with orders drawn from the scene's geometry, and
//! races them on shared dice. The winner is trimmed, its chief idea is ruled out, and the search goes on for an
//! alternative. What is offered is then measured on dice that the search never saw.
//! Nothing depends on the clock or on which thread plays a trial.

// Each module uses only those above it.
mod picker;

mod brief;

mod draft;

mod ideas;

mod deployment;

mod race;

mod scouting;

mod marks;

mod routines;

mod variation;

mod trim;

mod search;

mod verdict;

#[cfg(test)]
mod tests;

pub(crate) use brief::Brief;
pub(crate) use search::Lead;
pub(crate) use verdict::{Coached, Offer, coach};
