//! Results in the GM's words, and in the shape of the JSON. The window and the commands share them.

pub(crate) mod armoury;
pub(crate) mod changes;
pub(crate) mod chat;
pub(crate) mod debrief;
pub(crate) mod defences;
pub(crate) mod events;
mod field_of_fire;
pub(crate) mod figures;
pub(crate) mod headline;
pub(crate) mod heights;
pub(crate) mod orders;
mod outcome;
pub(crate) mod plans;
mod preview;
pub(crate) mod reasons;
mod rounds;
pub(crate) mod rule_help;
pub(crate) mod siege;
pub(crate) mod stat_block;
pub(crate) mod states;
pub(crate) mod titles;
mod witnessed;

pub use field_of_fire::{Exposed, FieldOfFire};
pub use outcome::{Event, Outcome, Repair, Roll, Struck};
pub use preview::{Barrier, Cleared, Firer, Preview, Section, Target};
pub(crate) use preview::{Row, bystanders, rows, sections};
pub use rounds::{PieceState, PlanOdds, Played};
