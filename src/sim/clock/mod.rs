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
mod tracker;
mod turn;
mod vantage;

pub(crate) use choices::{Choice, Route};
pub(super) use choices::{choices, is_out_of_shot, route, squares_in_reach, squares_within};
pub(super) use initiative::initiative;
pub use standing::Ending;
pub(crate) use standing::Standing;
pub(crate) use tracker::TurnOptions;
pub(super) use tracker::turn_options;
pub(super) use turn::Clock;
