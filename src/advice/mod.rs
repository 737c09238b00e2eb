//! Answers built from many previews or trials: where to stand, where to aim, what to bring.

mod aims;
mod compare;
mod contest;
mod coverage;
mod danger;
mod debrief;
mod demolition;
mod practice;
mod proving;
mod quartermaster;
mod rehearsal;
mod rulings;
mod shortlist;
mod side_totals;
mod witness;

pub(crate) use aims::{Advised, best_aims};
pub(crate) use compare::{Compared, compare_guns};
pub(crate) use contest::Contest;
pub(crate) use coverage::{Coverage, CoverageOf};
pub(crate) use danger::{Danger, danger_map};
pub(crate) use debrief::{Cause, Debrief, Maps};
pub(crate) use demolition::{DemolitionPlan, plan_demolition};
pub(crate) use practice::{Outlook, SUSTAINED_ROUNDS, Siege};
pub(crate) use proving::ProvingGround;
pub(crate) use quartermaster::{Bill, Loadout, Lot, tally};
pub(crate) use rehearsal::{AfterRound, Rehearsed, Seeds, Trials, rehearse, rehearse_one};
pub(crate) use rulings::{Alternatives, Decided};
pub(crate) use shortlist::{FriendlyFire, Goal};
pub(crate) use side_totals::SideTotals;
