//! The round clock.
//!
//! A [`Planner`](planner::Planner) checks an order and turns it into a [`TurnPlan`](plan::TurnPlan) or a
//! [`Refusal`](super::Refusal), changing nothing. The [`Clock`] carries plans out. Play, trials and the window's
//! buttons all go through that one check.

mod ambush;
mod choices;
mod doors;
mod effects;
mod gunnery;
mod initiative;
mod loading;
mod perform;
mod plan;
mod planner;
mod standing;
mod tactics;
mod targeting;
mod tasks;
mod turn;
mod vantage;

pub(crate) use choices::Choice;
pub(super) use choices::{choices, is_out_of_shot, squares_in_reach, squares_within};
pub(super) use initiative::initiative;
pub use standing::Ending;
pub(crate) use standing::Standing;
pub(super) use turn::Clock;
