//! From a search to the plans that are offered, with figures that the search had no hand in.

use std::sync::Arc;

use super::brief::Brief;
use super::draft::Draft;
use super::race::Referee;
use super::search::{Lead, Search};
use super::trim::trim;
use crate::advice::{Maps, Rehearsed, Trials, rehearse_one};
use crate::odds::Watch;
use crate::scene::Plan;

/// The percent of the budget that has gone when the search for each plan ends, and the share of a trim's trials it gets.
const SEARCHES: [(u64, usize); 3] = [(44, 1), (68, 3), (83, 3)];
/// While nothing beats the present orders, the first search goes on to this.
const LONGEST_SEARCH: u64 = 78;

/// An alternative is worth offering only if it gains this much of what the best plan does.
const LEAST_SHARE_OF_THE_GAIN: f64 = 0.25;

#[derive(Debug, Clone)]
pub(crate) struct Coached {
    pub present: Rehearsed,
    /// Best first. Each beats the present orders by more than chance would.
    pub offers: Vec<Offer>,
    /// The scene's plans that the zone or a lock kept it from trying as they are.
    pub plans_out_of_bounds: Vec<Arc<str>>,
    /// All that it played, the last measurement included.
    pub trials_played: u64,
}

#[derive(Debug, Clone)]
pub(crate) struct Offer {
    pub plan: Plan,
    pub rehearsed: Rehearsed,
    /// The plan of the scene's own that it comes to.
    pub known_as: Option<Arc<str>>,
}

/// Plays about `budget` trials, and calls `report` with each new best. `None` if called off.
///
/// The figures are those that a rehearsal with the same seed gives, whose dice the search never uses.
pub(crate) async fn coach(
    brief: &Brief,
    seed: u64,
    budget: u64,
    watch: &Watch,
    mut report: impl FnMut(Lead),
) -> Option<Coached> {
    let mut search = Search::new(Referee::new(brief, watch), seed, budget);
    let drafts = find(&mut search, budget, &mut report).await?;
    let trials = Trials {
        count: (in_proportion(&search, budget) / 3500 * 100).clamp(200, 20_000),
        seed,
        maps: Maps::Drawn,
    };
    let present =
        rehearse_one("Present orders".into(), brief.scene.clone(), &brief.contest, trials, watch).await?;
    let own = Vec::from_iter(
        brief.plans.iter().filter_map(|it| Some((it.name.clone(), Draft::from_plan(brief, it)?))),
    );
    let mut offers = Vec::new();
    for draft in &drafts {
        let Some(scene) = draft.adopted(brief) else { continue };
        let rehearsed = rehearse_one("".into(), scene, &brief.contest, trials, watch).await?;
        if rehearsed.win.beats(present.win) {
            let known_as = own
                .iter()
                .find(|(_, (theirs, is_whole))| *is_whole && draft.is_part_of(theirs))
                .map(|it| it.0.clone());
            offers.push(Offer { plan: draft.to_plan(brief, ""), rehearsed, known_as });
        }
    }
    offers.sort_by(|a, b| b.rehearsed.win.value.total_cmp(&a.rehearsed.win.value));
    let gain = |offer: &Offer| offer.rehearsed.win.value - present.win.value;
    let least_gain = offers.first().map_or(0.0, gain) * LEAST_SHARE_OF_THE_GAIN;
    offers.retain(|offer| gain(offer) >= least_gain);
    let whose = if brief.contest.is_for_the_opposition() {
        format!(" for {}", brief.contest.side)
    } else {
        String::new()
    };
    let names = (1..)
        .map(|n| format!("Coach {n}{whose}"))
        .filter(|name| !brief.plans.iter().any(|it| it.is_called(name)));
    for (offer, name) in offers.iter_mut().zip(names) {
        offer.plan.name = name.into();
        offer.rehearsed.name = offer.plan.name.clone();
    }

    Some(Coached {
        present,
        offers,
        plans_out_of_bounds: own.into_iter().filter(|(_, (_, is_whole))| !is_whole).map(|it| it.0).collect(),
        trials_played: search.referee.played + trials.count * (drafts.len() as u64 + 1),
    })
}

/// The best plan, and then the best without the chief ideas of each before it.
async fn find(search: &mut Search<'_>, budget: u64, report: &mut impl FnMut(Lead)) -> Option<Vec<Draft>> {
    let (watch, mut drafts) = (search.referee.watch, Vec::new());
    for (percent, fewer) in SEARCHES {
        if let Some(last) = drafts.last() {
            let has_time = !watch.is_stopping() && search.referee.played < budget * percent / 100;
            if !has_time
                || !search.rule_out_its_chief_ideas(last, (budget / 800).clamp(20, 400) as usize).await?
            {
                break;
            }
        }
        search.run(budget * percent / 100, report).await?;
        if !search.has_a_lead() && !watch.is_stopping() && drafts.is_empty() {
            search.run(budget * LONGEST_SEARCH / 100, report).await?;
        }
        let trials = (in_proportion(search, budget) / 70).clamp(96, 8000) as usize / fewer;
        let (winner, dice) = (search.winner(trials).await?, search.fresh_dice());
        if winner.win().value == 0.0 {
            break;
        }
        let allowance = search.referee.played + 6 * trials as u64;
        let trimmed = trim(&mut search.referee, winner.draft.clone(), dice, trials, allowance).await?;
        drafts.push(if search.is_allowed(&trimmed) { trimmed } else { winner.draft });
    }
    Some(drafts)
}

/// A search that was stopped early finishes as one with a smaller budget would.
fn in_proportion(search: &Search, budget: u64) -> u64 {
    if search.referee.watch.is_stopping() { budget.min(search.referee.played * 2) } else { budget }
}
