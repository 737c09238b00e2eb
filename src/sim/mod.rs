//! The rules as ECS systems on a headless world.
//!
//! An [`Action`] goes through two schedules. `Trace` rolls nothing and changes nothing: it yields a
//! [`Footprint`] and a [`Script`] of small steps. `Resolve` plays that script with the game's dice, applies
//! the [`Event`]s, and queues follow-ups, each of which is traced again. The odds play the same scripts.

mod action;
mod apply;
mod chain;
mod clock;
mod drill;
mod event;
mod field;
mod game;
mod movement;
mod reach;
mod readiness;
mod resolve;
mod script;
mod trace;
mod world;

pub(crate) use action::{Action, Job, Trigger};
pub(crate) use chain::{Chain, Unfolding};
pub(crate) use drill::{Ending, Refusal};
pub(crate) use event::{AttackResult, Entry, Event};
pub(crate) use game::{Game, Order, Turn};
pub(crate) use reach::Reach;
pub(crate) use script::{Carry, Check, Script, StepId, Table};
pub(crate) use trace::{
    AttackFigures, Disadvantage, End, Footprint, Limit, Met, Supposed, Target, Traced, Verdict,
};
pub(crate) use world::Sim;
