//! Generations of drafts, each raced down to a few that breed the next.

use std::collections::BTreeSet;

use super::brief::Brief;
use super::draft::Draft;
use super::ideas::Idea;
use super::picker::Picker;
use super::race::{Entrant, Referee};
use super::scouting::{Scouting, scout};
use super::variation::Varier;
use crate::dice::Seeded;
use crate::odds::Estimate;
use crate::scene::{Plan, StandingOrder, Verb};

/// How many trials each entrant has had after each stage of a race, and the share of the field that is left for it.
const STAGES: [(usize, f64); 5] = [(4, 1.0), (12, 0.3), (40, 0.09), (128, 0.025), (400, 0.01)];
/// A field has one draft for this many trials of the budget, between two limits.
const TRIALS_PER_DRAFT: u64 = 450;
const FIELDS: [u64; 2] = [24, 600];
/// Of the parents, those that are simply the best, and those that are the best of other ideas.
const BEST_PARENTS: usize = 3;
const OTHER_PARENTS: usize = 2;
/// The chance to win that a unit of [`Draft::length`] must be worth.
const PRICE_OF_LENGTH: f64 = 0.001;
/// The aims that scouting tries at first, and again in each generation.
const SCOUTING: [usize; 2] = [24_000, 2000];
/// A plan that wins this often leaves nothing to search for.
const AS_GOOD_AS_CERTAIN: f64 = 0.99;

/// The best plan so far.
#[derive(Debug, Clone)]
pub(crate) struct Lead {
    pub plan: Plan,
    /// It and the present orders, on a few dice that the search has not seen.
    pub win: Estimate,
    pub present: Estimate,
}

pub(super) struct Search<'a> {
    pub referee: Referee<'a>,
    picker: Picker,
    budget: u64,
    present: Draft,
    ruled_out: Vec<Idea>,
    /// Best first.
    parents: Vec<Draft>,
    /// Every draft that has been a parent, with the least that its chance to win then seemed to be.
    past_parents: Vec<(Draft, f64)>,
    /// The first is of the present orders, and is the most thorough.
    scouted: Vec<Scouting>,
    /// The present orders and the last lead, on dice of their own.
    shown: [Entrant; 2],
    shown_dice: u64,
}

impl<'a> Search<'a> {
    pub fn new(referee: Referee<'a>, seed: u64, budget: u64) -> Self {
        let (brief, present, mut picker) =
            (referee.brief, Draft::present(referee.brief), Picker(Seeded::new(seed)));
        let own = brief.plans.iter().filter_map(|plan| Some(Draft::from_plan(brief, plan)?.0));
        Self {
            parents: [present.clone()].into_iter().chain(plain_drafts(brief, &present)).chain(own).collect(),
            shown: [present.clone(), present.clone()].map(Entrant::new),
            shown_dice: picker.fresh_dice(),
            ruled_out: Vec::new(),
            past_parents: Vec::new(),
            scouted: Vec::new(),
            referee,
            picker,
            budget,
            present,
        }
    }

    pub fn fresh_dice(&mut self) -> u64 {
        self.picker.fresh_dice()
    }

    /// Whether any plan so far has looked clearly better than the present orders.
    pub fn has_a_lead(&self) -> bool {
        self.shown[1].win().beats(self.shown[0].win())
    }

    /// Until the referee has played `allowance` trials, or it is told to stop. `None` if called off.
    pub async fn run(&mut self, allowance: u64, report: &mut impl FnMut(Lead)) -> Option<()> {
        let (brief, watch, mut sure_wins) = (self.referee.brief, self.referee.watch, 0);
        // Late on, what is left to find is small, and takes more trials to see.
        let late = allowance - allowance.saturating_sub(self.referee.played) / 3;
        loop {
            let effort = SCOUTING[usize::from(!self.scouted.is_empty())].min(self.budget as usize);
            self.scouted.push(scout(brief, &self.parents[0], effort, &mut self.picker, watch).await);
            let field = (self.budget / TRIALS_PER_DRAFT).clamp(FIELDS[0], FIELDS[1]) as usize;
            let children = self.children(field);
            let most_trials = if self.referee.played < late { field } else { 3 * field };
            sure_wins += usize::from(self.race(children, field, most_trials).await? >= AS_GOOD_AS_CERTAIN);
            self.show_the_lead(report).await?;
            if self.referee.played >= allowance || watch.is_stopping() || sure_wins == 3 {
                return Some(());
            }
        }
    }

    async fn show_the_lead(&mut self, report: &mut impl FnMut(Lead)) -> Option<()> {
        if self.parents[0] == self.shown[1].draft || !self.ruled_out.is_empty() {
            return Some(());
        }
        self.shown[1] = Entrant::new(self.parents[0].clone());
        self.referee
            .run(&mut self.shown, self.shown_dice, (self.budget / 300).clamp(50, 300) as usize)
            .await?;
        let [present, win] = self.shown.each_ref().map(Entrant::win);
        if win.value > present.value {
            report(Lead {
                plan: self.shown[1].draft.to_plan(self.referee.brief, "Best so far"),
                win,
                present,
            });
        }
        Some(())
    }

    fn children(&mut self, count: usize) -> Vec<Draft> {
        let (brief, mut children) = (self.referee.brief, Vec::new());
        for _ in 0..count * 8 {
            let scoutings =
                [(self.scouted.len() - 1, 2), (0, 1), (self.picker.0.below(self.scouted.len()), 1)];
            let scouting = &self.scouted[self.picker.weighted(&scoutings).unwrap_or_default()];
            let child = Varier { brief, scouting, picker: &mut self.picker, parents: &self.parents }.child();
            let child = child.map(|child| self.allowed(child));
            children.extend(child.filter(|child| !self.parents.contains(child) && !children.contains(child)));
            if children.len() == count {
                break;
            }
        }
        children
    }

    fn allowed(&self, draft: Draft) -> Draft {
        let without = |draft: Draft, idea: &Idea| draft.without(*idea, self.referee.brief, &self.present);
        // Twice, since taking one idea out can leave another.
        self.ruled_out.iter().chain(&self.ruled_out).fold(draft, without)
    }

    /// Each stage drops the worst of the children. The parents run in every one. Returns the winner's share of wins.
    async fn race(&mut self, children: Vec<Draft>, field: usize, most_trials: usize) -> Option<f64> {
        let dice = self.fresh_dice();
        let mut entrants = Vec::from_iter(self.parents.iter().cloned().chain(children).map(Entrant::new));
        for (stage, (trials, share)) in STAGES.into_iter().enumerate() {
            // More trials cannot part plans that never win, and new ideas might.
            let is_hopeless = entrants[0].win().value == 0.0;
            if stage > 2 && (trials > most_trials || is_hopeless || self.referee.watch.is_stopping()) {
                break;
            } else if stage > 0 {
                let left = (field as f64 * share).ceil() as usize;
                let (parents, children) =
                    entrants.into_iter().partition::<Vec<_>, _>(|it| self.parents.contains(&it.draft));
                entrants = parents
                    .into_iter()
                    .chain(self.best_and_others(children, left - left / 4, left / 4))
                    .collect();
            }
            self.referee.run(&mut entrants, dice, trials).await?;
            self.rank(&mut entrants);
        }
        let (win, parents) =
            (entrants[0].win().value, self.best_and_others(entrants, BEST_PARENTS, OTHER_PARENTS));
        self.past_parents.retain(|(old, _)| parents.iter().all(|new| new.draft != *old));
        self.past_parents.extend(
            parents.iter().map(|it| (it.draft.clone(), it.win().interval.map_or(0.0, |[low, _]| low))),
        );
        self.past_parents.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.parents = parents.into_iter().map(|it| it.draft).collect();
        Some(win)
    }

    /// Best first. Of those that have played out alike only the shortest is kept, and at first any parent.
    fn rank(&self, entrants: &mut Vec<Entrant>) {
        let trials = entrants.first().map_or(1, |it| it.outcomes.len());
        // How near a plan comes says more than its few wins do, until there are trials enough.
        let are_wins_scarce = entrants.iter().all(|it| it.win().value < 0.05);
        let weight = (2.4 / (trials as f64).sqrt()).max(if are_wins_scarce { 0.6 } else { 0.0 });
        let worth = |it: &Entrant| {
            it.win().value + weight * it.mean(|it| it.progress)
                - PRICE_OF_LENGTH * it.draft.length(&self.present) as f64
        };
        entrants.sort_by_cached_key(|it| -(worth(it) * 1e9) as i64);
        let mut kept: Vec<Entrant> = Vec::new();
        for entrant in entrants.drain(..) {
            let is_proven = trials < STAGES[2].0 && self.parents.contains(&entrant.draft);
            if is_proven || kept.iter().all(|better| better.outcomes != entrant.outcomes) {
                kept.push(entrant);
            }
        }
        *entrants = kept;
    }

    /// The first `best` of a ranking, and up to `others` more that each lack an idea of every one before them.
    fn best_and_others(&self, ranked: Vec<Entrant>, best: usize, others: usize) -> Vec<Entrant> {
        let (mut kept, mut their_ideas) = (Vec::new(), Vec::<BTreeSet<_>>::new());
        for entrant in ranked {
            let ideas = entrant.draft.ideas(self.referee.brief, &self.present);
            let differs = their_ideas.iter().all(|it| !it.is_subset(&ideas) && !ideas.is_subset(it));
            if kept.len() < best || (kept.len() < best + others && differs) {
                kept.push(entrant);
                their_ideas.push(ideas);
            }
        }
        kept
    }

    /// The best of all generations, by a last race of up to `trials`. `None` if called off.
    pub async fn winner(&mut self, trials: usize) -> Option<Entrant> {
        let past = self.past_parents.iter().map(|it| &it.0).filter(|it| !self.parents.contains(it)).take(7);
        let mut entrants = Vec::from_iter(self.parents.iter().chain(past).cloned().map(Entrant::new));
        let dice = self.fresh_dice();
        for (trials, left) in [(trials / 8, 5), (trials / 3, 3), (trials, 1)] {
            self.referee.run(&mut entrants, dice, trials).await?;
            self.rank(&mut entrants);
            entrants.truncate(left);
        }
        entrants.pop()
    }

    /// Goes on without the ideas that a plan would miss the most. Returns whether it has any. `None` if called off.
    pub async fn rule_out_its_chief_ideas(&mut self, draft: &Draft, trials: usize) -> Option<bool> {
        let (brief, dice) = (self.referee.brief, self.fresh_dice());
        let ideas = draft.ideas(brief, &self.present);
        let mut lacking = Vec::from_iter(
            ideas.iter().map(|it| Entrant::new(draft.clone().without(*it, brief, &self.present))),
        );
        lacking.push(Entrant::new(draft.clone()));
        self.referee.run(&mut lacking, dice, trials).await?;
        let whole = lacking.pop()?.win().value;
        let costs =
            Vec::from_iter(ideas.into_iter().zip(&lacking).map(|(idea, it)| (idea, whole - it.win().value)));
        let Some(&(chief, most)) =
            costs.iter().max_by_key(|(idea, cost)| (!idea.is_commonplace(), (cost * 1e6) as i64))
        else {
            return Some(false);
        };
        let as_telling = costs.iter().filter(|(idea, cost)| !idea.is_commonplace() && *cost >= 0.7 * most);
        self.ruled_out.extend(as_telling.map(|it| it.0).chain([chief]));
        // A few steps are a pause by another name.
        self.ruled_out.extend(self.ruled_out.contains(&Idea::Pause).then_some(Idea::Move));
        let known = std::mem::take(&mut self.past_parents).into_iter().map(|it| it.0);
        let (mut untouched, mut touched) = known.partition::<Vec<_>, _>(|it| self.allowed(it.clone()) == *it);
        [&mut untouched, &mut touched].into_iter().for_each(|drafts| drafts.truncate(BEST_PARENTS));
        let drafts = untouched
            .into_iter()
            .chain([draft.clone()])
            .chain(touched)
            .chain(plain_drafts(brief, &self.present));
        self.parents = drafts.map(|it| self.allowed(it)).collect();
        Some(true)
    }

    pub fn is_allowed(&self, draft: &Draft) -> bool {
        self.allowed(draft.clone()) == *draft
    }
}

/// Nobody has orders; everyone shoots who can; and the same with the rest closing in.
fn plain_drafts(brief: &Brief, present: &Draft) -> [Draft; 3] {
    [&[][..], &[Verb::Fire, Verb::Throw, Verb::Use], &[Verb::Fire, Verb::Throw, Verb::Use, Verb::Strike]].map(
        |verbs| {
            let mut draft = present.clone();
            for (index, member) in brief.members.iter().enumerate().filter(|(_, it)| it.takes_orders) {
                let suits = |verb: &&Verb| {
                    member.serves.is_none()
                        && brief.piece(index).is_some_and(|it| brief.scene.suits(it, **verb))
                };
                let order = verbs
                    .iter()
                    .find(suits)
                    .map(|verb| StandingOrder { repeat: true, ..StandingOrder::new(member.id, *verb, None) });
                draft.0[index].give(member.id, order);
            }
            draft
        },
    )
}
