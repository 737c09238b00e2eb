//! Plans played many times over, each on the same dice.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::Contest;
use super::debrief::{Debrief, Findings, Maps};
use super::witness::Witness;
use crate::dice::{DiceSource, trial_seed};
use crate::input::Problem;
use crate::odds::{Estimate, Watch, check_trials, in_parallel};
use crate::rules::{GunState, Name};
use crate::scene::{Drill, Edit, Scene};
use crate::sim::{Ending, Event, Sim};

#[derive(Debug, Clone)]
pub(crate) struct Rehearsed {
    pub name: Arc<str>,
    /// The scene with the plan adopted. With one of `seeds`, it plays that trial again.
    pub scene: Arc<Scene>,
    pub win: Estimate,
    pub shots_before_contact: Estimate,
    pub crew_lost: Estimate,
    /// That one of the side's guns ends up broken or worse.
    pub gun_burst: Estimate,
    pub powder_used: Estimate,
    pub by_round: Vec<AfterRound>,
    pub seeds: Seeds,
    pub debrief: Debrief,
}

/// A trial that is over counts as it ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AfterRound {
    pub won: Estimate,
    pub shots: Estimate,
    pub crew_lost: Estimate,
    pub gun_burst: Estimate,
    pub powder_used: Estimate,
    pub enemies_standing: Estimate,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Seeds {
    pub worst: u64,
    pub typical: u64,
    pub best: u64,
}

/// One trial so far.
#[derive(Clone, Copy, Default)]
struct Score {
    won: u64,
    shots: u64,
    crew_lost: u64,
    gun_burst: u64,
    powder: u64,
    enemies: u64,
    early_shots: u64,
}

impl Score {
    const FIGURES: usize = 7;

    fn note_shot(&mut self, count: fn(u64, u64) -> u64, powder: u64, after_contact: bool) {
        (self.shots, self.powder) = (count(self.shots, 1), count(self.powder, powder));
        self.early_shots = count(self.early_shots, (!after_contact).into());
    }

    fn figures(self) -> [u64; Self::FIGURES] {
        [self.won, self.shots, self.crew_lost, self.gun_burst, self.powder, self.enemies, self.early_shots]
    }
}

/// From worst to best: by the result, then losses, then enemies left, then how soon a win came or how late a loss.
type Rank = (u64, i64, i64, i64);

/// Whole numbers only, so that the order in which trials are added up cannot show.
#[derive(Clone, Default)]
struct Totals {
    /// For each round and figure, the sum and the sum of squares.
    rounds: Vec<[[u64; 2]; Score::FIGURES]>,
    /// How many trials had each rank, and the first of them.
    ranks: BTreeMap<Rank, (u64, u64)>,
    findings: Findings,
}

impl Totals {
    fn note_rank(&mut self, rank: Rank, count: u64, trial: u64) {
        let entry = self.ranks.entry(rank).or_insert((0, trial));
        *entry = (entry.0 + count, entry.1.min(trial));
    }

    fn and(mut self, other: Self) -> Self {
        let sums = self.rounds.iter_mut().flatten().flatten();
        sums.zip(other.rounds.iter().flatten().flatten()).for_each(|(sum, part)| *sum += part);
        other.ranks.into_iter().for_each(|(rank, (count, trial))| self.note_rank(rank, count, trial));
        self.findings.add(other.findings);
        self
    }
}

/// How many trials to play, and on which dice.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Trials {
    pub count: u64,
    pub seed: u64,
    pub maps: Maps,
}

/// The scene's plans, or the scene as it stands if it has none or `as_it_stands` asks for that too.
/// Empty if called off.
pub(crate) async fn rehearse(
    scene: &Scene,
    as_it_stands: bool,
    rounds: Option<u32>,
    trials: Trials,
    watch: &Watch,
) -> Result<Vec<Rehearsed>, Problem> {
    check_trials(trials.count)?;
    let mut drill = scene.drill().unwrap_or_else(|| Drill::plain(Name::new("")));
    drill.rounds = rounds.map_or(drill.rounds, |rounds| scene.setting.rounds_played.saturating_add(rounds));
    let mut versions = Vec::new();
    if as_it_stands || scene.setting.plans.is_empty() {
        versions.push(("As it stands".into(), scene.clone()));
    }
    for plan in scene.setting.plans.iter() {
        let adopted = scene.clone().edited(Edit::Adopt(plan.clone()));
        versions.push((
            plan.name.clone(),
            adopted.map_err(|problem| format!("plan `{}`: {}", plan.name, problem.cause()))?,
        ));
    }
    let (contest, mut rehearsed) = (Contest { side: drill.side.clone(), drill }, Vec::new());
    for (name, scene) in versions {
        let Some(plan) = rehearse_one(name, scene, &contest, trials, watch).await else {
            return Ok(Vec::new());
        };
        rehearsed.push(plan);
    }
    Ok(rehearsed)
}

/// A scene as it stands. `None` if called off.
pub(crate) async fn rehearse_one(
    name: Arc<str>,
    scene: Scene,
    contest: &Contest,
    trials: Trials,
    watch: &Watch,
) -> Option<Rehearsed> {
    let blank = Totals {
        rounds: vec![Default::default(); contest.rounds_left(&scene) as usize],
        ..Totals::default()
    };
    let start = || {
        let mut sim = Sim::new(&scene);
        if trials.maps == Maps::Drawn {
            sim.log_steps();
        }
        (sim, Witness::new(&scene, contest, trials.maps), blank.clone())
    };
    let work = |(sim, witness, totals): &mut (Sim, Witness, Totals), numbers: Range<u64>| {
        for trial in numbers {
            sim.rewind(&scene);
            *sim.dice() = DiceSource::quiet(trial_seed(trials.seed, trial));
            let rank = play(sim, witness, contest, totals);
            totals.note_rank(rank, 1, trial);
        }
    };
    let result =
        |(_, witness, totals): (Sim, Witness, Totals)| Totals { findings: witness.findings, ..totals };
    let totals =
        in_parallel(trials.count, watch, start, work, result).await?.into_iter().fold(blank, Totals::and);
    Some(summarise(name, scene, &totals, trials.count, trials.seed))
}

fn play(sim: &mut Sim, witness: &mut Witness, contest: &Contest, totals: &mut Totals) -> Rank {
    let sideless = contest.side.as_ref().is_empty();
    let start = contest.standing(sim);
    let (mut score, mut contact, mut ending, mut lasted) = (Score::default(), false, None, 0);
    for sums in &mut totals.rounds {
        if ending.is_none() {
            sim.play_round(None);
            witness.see_a_round(sim);
            let mut last_charge = 0;
            for entry in sim.drain_log() {
                let Some(by) = entry.by else { continue };
                let ours = || sideless || witness.is_ours(by);
                match entry.event {
                    Event::Swung => contact = true,
                    Event::Fired { powder, .. } | Event::WentOffLate { powder } if ours() => {
                        last_charge = u64::from(powder);
                        score.note_shot(|figure, by| figure + by, last_charge, contact);
                    }
                    // The trigger was pulled, but nothing left the gun.
                    Event::StayedLoaded if ours() => {
                        score.note_shot(|figure, by| figure - by, last_charge, contact)
                    }
                    Event::Failed { .. } if ours() => score.gun_burst = 1,
                    Event::GunLeft { state } if state >= GunState::Broken && ours() => score.gun_burst = 1,
                    _ => {}
                }
            }
            let now = contest.standing(sim);
            (score.crew_lost, score.enemies) =
                (start.friends.saturating_sub(now.friends).into(), now.enemies.into());
            (score.won, ending, lasted) =
                (u64::from(now.ending == Some(Ending::Won)), now.ending.filter(|_| !sideless), lasted + 1);
        }
        for (sum, figure) in sums.iter_mut().zip(score.figures()) {
            *sum = [sum[0] + figure, sum[1] + figure * figure];
        }
    }
    witness.see_the_end(sim, ending);
    (
        score.won,
        -(score.crew_lost as i64),
        -(score.enemies as i64),
        if score.won == 1 { -lasted } else { lasted },
    )
}

fn summarise(name: Arc<str>, scene: Scene, totals: &Totals, trials: u64, seed: u64) -> Rehearsed {
    let mean = |[sum, squares]: [u64; 2]| {
        let [mean, square] = [sum, squares].map(|total| total as f64 / trials as f64);
        Estimate::mean(mean, (square - mean * mean).max(0.0), Some(trials))
    };
    let chance = |[sum, _]: [u64; 2]| Estimate::chance(sum as f64 / trials as f64, Some(trials));
    let after = |&[won, shots, lost, burst, powder, enemies, _]: &[[u64; 2]; Score::FIGURES]| AfterRound {
        won: chance(won),
        shots: mean(shots),
        crew_lost: mean(lost),
        gun_burst: chance(burst),
        powder_used: mean(powder),
        enemies_standing: mean(enemies),
    };
    let at_rank = |wanted: u64| {
        let mut below = 0;
        let found = totals.ranks.values().find(|(count, _)| {
            below += count;
            below > wanted
        });
        trial_seed(seed, found.map_or(0, |(_, trial)| *trial))
    };
    let last = totals.rounds.last().copied().unwrap_or_default();
    let end = after(&last);
    Rehearsed {
        name,
        scene: Arc::new(scene),
        win: end.won,
        shots_before_contact: mean(last[Score::FIGURES - 1]),
        crew_lost: end.crew_lost,
        gun_burst: end.gun_burst,
        powder_used: end.powder_used,
        by_round: totals.rounds.iter().map(after).collect(),
        seeds: Seeds { worst: at_rank(0), typical: at_rank(trials / 2), best: at_rank(trials - 1) },
        debrief: totals.findings.debrief(trials),
    }
}

impl Rehearsed {
    /// Each figure's JSON key, its heading, and whether it is a chance.
    pub const COLUMNS: [(&str, &str, bool); 5] = [
        ("win", "Win", true),
        ("shots_before_contact", "Shots before contact", false),
        ("crew_lost", "Crew lost", false),
        ("gun_burst", "Gun burst", true),
        ("powder_used", "Powder used", false),
    ];

    pub fn figures(&self) -> [Estimate; 5] {
        [self.win, self.shots_before_contact, self.crew_lost, self.gun_burst, self.powder_used]
    }
}

impl AfterRound {
    pub const COLUMNS: [(&str, &str, bool); 6] = [
        ("won", "Won by then", true),
        ("shots", "Shots fired", false),
        ("crew_lost", "Crew lost", false),
        ("gun_burst", "Gun burst", true),
        ("powder_used", "Powder used", false),
        ("enemies_standing", "Enemies standing", false),
    ];

    pub fn figures(&self) -> [Estimate; 6] {
        [self.won, self.shots, self.crew_lost, self.gun_burst, self.powder_used, self.enemies_standing]
    }
}
