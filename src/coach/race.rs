//! Playing drafts against each other on shared dice.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::brief::{Brief, is_standing};
use super::draft::Draft;
use crate::dice::{DiceSource, trial_seed};
use crate::grid::SectionId;
use crate::odds::{Estimate, Watch, in_parallel};
use crate::scene::{PieceId, Scene};
use crate::sim::{Ending, Event, Sim};

/// After this many rounds in which nobody moves, works or is hurt, a trial is taken to stay that way.
const LONGEST_LULL: u32 = 30;

/// One trial of one draft.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Outcome {
    pub won: bool,
    /// From 0 to 1: how near it came, and at what cost. It guides the search where wins are few.
    pub progress: f32,
    /// The share of the side that is left standing.
    pub survivors: f32,
    /// Of everyone's hit points at the end, to tell when two drafts played out alike.
    pub digest: u64,
}

#[derive(Debug, Clone)]
pub(super) struct Entrant {
    pub draft: Draft,
    /// Of the first so many trials of one set of dice.
    pub outcomes: Vec<Outcome>,
}

impl Entrant {
    pub fn new(draft: Draft) -> Self {
        Self { draft, outcomes: Vec::new() }
    }

    pub fn mean(&self, figure: impl Fn(&Outcome) -> f32) -> f64 {
        self.outcomes.iter().map(|it| f64::from(figure(it))).sum::<f64>() / self.outcomes.len().max(1) as f64
    }

    pub fn win(&self) -> Estimate {
        Estimate::chance(self.mean(|it| it.won.into()), Some(self.outcomes.len() as u64))
    }
}

/// Plays the trials of a search, and counts them.
pub(super) struct Referee<'a> {
    pub brief: &'a Brief,
    pub watch: &'a Watch,
    pub played: u64,
    /// Kept between races, for the routes that they have learnt.
    sims: Mutex<Vec<Sim>>,
    friends: Vec<PieceId>,
}

/// One thread's share of a race.
struct Heat {
    sim: Sim,
    /// The entrant that the world is set up for, and its scene if it has a sound one.
    in_play: Option<(usize, Option<Scene>)>,
    outcomes: Vec<(u64, Outcome)>,
}

impl<'a> Referee<'a> {
    pub fn new(brief: &'a Brief, watch: &'a Watch) -> Self {
        let friends =
            brief.members.iter().map(|it| it.id).filter(|id| brief.scene.piece(*id).is_some_and(is_standing));
        Self { brief, watch, played: 0, sims: Mutex::default(), friends: friends.collect() }
    }

    fn sims(&self) -> std::sync::MutexGuard<'_, Vec<Sim>> {
        self.sims.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays each on the dice of `seed` until it has had `trials`. `None` if called off.
    pub async fn run(&mut self, entrants: &mut [Entrant], seed: u64, trials: usize) -> Option<()> {
        let owed = |(index, it): (usize, &Entrant)| {
            (it.outcomes.len()..trials).map(move |trial| (index, trial as u64))
        };
        let jobs = Vec::from_iter(entrants.iter().enumerate().flat_map(owed));
        let start = || {
            let sim = self.sims().pop().unwrap_or_else(|| Sim::new(&self.brief.scene));
            Heat { sim, in_play: None, outcomes: Vec::new() }
        };
        let work = |heat: &mut Heat, numbers: Range<u64>| {
            for number in numbers {
                let (index, trial) = jobs[number as usize];
                let outcome = self.play(heat, (index, &entrants[index].draft), trial_seed(seed, trial));
                heat.outcomes.push((number, outcome.unwrap_or_default()));
            }
        };
        let finish = |heat: Heat| {
            self.sims().push(heat.sim);
            heat.outcomes
        };
        let mut outcomes = in_parallel(jobs.len() as u64, self.watch, start, work, finish).await?.concat();
        outcomes.sort_unstable_by_key(|(number, _)| *number);
        jobs.iter()
            .zip(outcomes)
            .for_each(|((index, _), (_, outcome))| entrants[*index].outcomes.push(outcome));
        self.played += jobs.len() as u64;
        Some(())
    }

    fn play(
        &self,
        Heat { sim, in_play, .. }: &mut Heat,
        (index, draft): (usize, &Draft),
        seed: u64,
    ) -> Option<Outcome> {
        match in_play {
            Some((last, scene)) if *last == index => sim.rewind(scene.as_ref()?),
            _ => sim.restore(in_play.insert((index, draft.adopted(self.brief))).1.as_ref()?),
        }
        let (contest, mut rounds, mut lull) = (&self.brief.contest, 0, 0);
        *sim.dice() = DiceSource::for_each_piece(seed, self.brief.scene.pieces.iter().map(|it| it.id.0));
        let ending = loop {
            sim.play_round(None);
            let has_stirred = sim.drain_log().any(|entry| {
                matches!(
                    entry.event,
                    Event::Moved { .. }
                        | Event::Toiled { .. }
                        | Event::Damaged { amount: 1.., .. }
                        | Event::SectionDamaged { amount: 1.., .. }
                )
            });
            (rounds, lull) = (rounds + 1, if has_stirred { 0 } else { lull + 1 });
            if lull == LONGEST_LULL {
                sim.skip_to(contest.drill.rounds);
                rounds = contest.rounds_left(&self.brief.scene);
            }
            if let Some(ending) = contest.standing(sim).ending {
                break ending;
            }
        };
        Some(self.judge(sim, ending == Ending::Won, rounds))
    }

    fn judge(&self, sim: &Sim, won: bool, rounds: u32) -> Outcome {
        let Brief { scene, contest, enemies, goal_walls, .. } = self.brief;
        let mut digest = DefaultHasher::new();
        // The share that is standing, and the same with wounds counting for most of a fall.
        let mut strength = |ids: &[PieceId]| {
            let (mut standing, mut strength) = (0.0, 0.0);
            for (now, before) in
                ids.iter().filter_map(|id| Some((sim.creature(*id)?, scene.piece(*id)?.creature.as_ref()?)))
            {
                now.hp.hash(&mut digest);
                if now.is_standing() {
                    (standing, strength) =
                        (standing + 1.0, strength + 0.3 + 0.7 * now.hp as f32 / before.hp as f32);
                }
            }
            [standing, strength].map(|sum: f32| sum / ids.len().max(1) as f32)
        };
        let ([survivors, health], [_, their_health]) = (strength(&self.friends), strength(enemies));
        let harm = 1.0 - their_health;
        let progress = if !goal_walls.is_empty() {
            0.5 * if won { 1.0 } else { self.harm_to_the_wall(sim) } + 0.3 * health + 0.2 * harm
        } else if contest.rewards_lasting() {
            0.5 * if won { 1.0 } else { rounds as f32 / contest.rounds_left(scene) as f32 }
                + 0.3 * health
                + 0.2 * harm
        } else {
            0.75 * harm + 0.25 * health
        };
        Outcome { won, progress, survivors, digest: digest.finish() }
    }

    /// Of its most battered section, from 0 to 1.
    fn harm_to_the_wall(&self, sim: &Sim) -> f32 {
        let worn = sim.walls().worn().into_iter();
        let ours = worn.filter(
            |(section, _)| matches!(section, SectionId::Wall(id, _) if self.brief.goal_walls.contains(id)),
        );
        let harm = ours.map(|(section, wear)| {
            let share =
                wear.damage as f32 / wear.damage.saturating_add(sim.section_hp_left(section)).max(1) as f32;
            if wear.weakened { share.max(0.5) } else { share }
        });
        harm.fold(0.0, f32::max)
    }
}
