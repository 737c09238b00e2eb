//! Answers built from many previews: where to stand, where to aim, what to bring.

mod aims;
mod compare;
mod coverage;
mod danger;
mod demolition;
mod quartermaster;
mod rehearsal;
mod rulings;
mod shortlist;
mod side_totals;

pub(crate) use aims::{Advised, best_aims};
pub(crate) use compare::{Compared, compare_guns};
pub(crate) use coverage::{Coverage, CoverageOf};
pub(crate) use danger::{Danger, danger_map};
pub(crate) use demolition::{DemolitionPlan, plan_demolition};
pub(crate) use quartermaster::{Bill, Loadout, Lot, tally};
pub(crate) use rehearsal::{AfterRound, Rehearsed, rehearse};
pub(crate) use rulings::{Alternatives, Decided};
pub(crate) use shortlist::FriendlyFire;
pub(crate) use side_totals::SideTotals;
