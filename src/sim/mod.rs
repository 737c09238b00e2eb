//! The rules, on a headless ECS world.
//!
//! Each rule is a plain function of a [`Field`](field::Field), which borrows the world's components. An [`Action`]
//! is first traced, which rolls nothing and changes nothing, into a [`Footprint`] and a [`Script`] of small steps.
//! The script is then played with the game's dice, its [`Event`]s are applied, and each follow-up is traced in turn.
//! The `Trace` and `Resolve` schedules run those functions as systems, and the round clock calls the same ones.
//! The odds play the same scripts.

// Each module uses only those above it.
mod action;

mod change;
mod check;

mod refusal;

mod event;

mod chain;

mod field;

mod movement;

mod trace;

mod script;

mod reach;

mod board;

mod clock;

mod schedules;

mod world;

mod game;

pub(crate) use action::{Action, Job, Origin, Placement, Spell, Trigger};
pub(crate) use chain::{Chain, ChainState, Supposed};
pub(crate) use change::{Change, Status};
pub(crate) use check::Check;
pub use clock::Ending;
pub(crate) use clock::{Choice, Route, Standing, TurnOptions};
pub(crate) use event::{AttackKind, AttackResult, Entry, Event};
pub(crate) use game::{Game, Order, Turn};
pub(crate) use reach::Reach;
pub(crate) use refusal::Refusal;
pub(crate) use script::{Carry, Script, StepId, Table, Traced};
pub(crate) use trace::{
    Advantage, BarrierHit, Disadvantage, End, Exposure, Footprint, Limit, Path, Target, Verdict,
};
pub(crate) use world::Sim;
