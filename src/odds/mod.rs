//! The chances of an action: its own scripts, played over every branch or many times over.

mod branching;
mod effect;
mod exact;
mod fold;
mod forks;
mod gains;
mod interval;
mod sample;
mod scripts;
mod threads;

use std::collections::BTreeMap;

pub(crate) use effect::{Fate, Luck};
pub(crate) use exact::{Budget, exact, exact_unchained};
pub(crate) use interval::{Estimate, Sums};
pub(crate) use sample::sample;
pub(crate) use threads::{Watch, finish, in_parallel};

use crate::dice::Distribution;
use crate::grid::SectionId;
use crate::input::Problem;
use crate::scene::{Piece, PieceId};
use crate::sim::{Reach, Sim};

/// Misfires are counted into every figure.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Odds {
    /// `None` when the figures are exact.
    pub trials: Option<u64>,
    /// Everyone and everything that some branch touches.
    pub pieces: BTreeMap<PieceId, Prospects>,
    /// The chance that each section is breached.
    pub breaches: BTreeMap<SectionId, f64>,
    wall_damage: BTreeMap<SectionId, Estimate>,
    luck: [f64; Luck::ALL.len()],
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Prospects {
    /// Not capped at its hit points.
    pub damage: Distribution,
    fates: [f64; Fate::COUNT],
}

impl Default for Prospects {
    fn default() -> Self {
        Self { damage: Distribution(vec![1.0]), fates: [0.0; Fate::COUNT] }
    }
}

impl Odds {
    /// Exact if that fits in `budget`, and else sampled with about as much work. `None` if called off.
    pub async fn of(
        sim: &mut Sim,
        reach: &Reach,
        budget: Budget,
        watch: &Watch,
    ) -> Result<Option<Self>, Problem> {
        watch.rest(0).await;
        if let Some(odds) = exact(sim, reach.action, &reach.first, budget, watch) {
            return Ok(Some(odds));
        }
        let per_trial: usize = reach.footprints().map(|it| 10 + it.targets.len() + it.sections.len()).sum();
        let trials = (budget.0 * 20 / per_trial as u64).clamp(200, 100_000);
        sample(&sim.scene(), reach.action, trials, 0, watch).await
    }

    /// The same but for rounding.
    pub fn is_about(&self, other: &Self) -> bool {
        let figures = |odds: &Self| -> Vec<f64> {
            let pieces = odds
                .pieces
                .values()
                .flat_map(|it| it.fates.into_iter().chain([it.damage.mean(), it.damage.variance()]));
            pieces.chain(odds.breaches.values().copied()).chain(odds.luck).collect()
        };
        let (own, theirs) = (figures(self), figures(other));
        own.len() == theirs.len() && own.iter().zip(theirs).all(|(a, b)| (a - b).abs() < 1e-9)
    }

    pub fn luck(&self, luck: Luck) -> Estimate {
        Estimate::chance(self.luck[luck as usize], self.trials)
    }

    pub fn fate(&self, id: PieceId, fate: Fate) -> Estimate {
        Estimate::chance(self.pieces.get(&id).map_or(0.0, |it| it.fates[fate.index()]), self.trials)
    }

    pub fn mean_damage(&self, id: PieceId) -> Estimate {
        let damage = self.pieces.get(&id).map(|it| &it.damage);
        Estimate::mean(
            damage.map_or(0.0, Distribution::mean),
            damage.filter(|_| self.trials.is_some()).map_or(0.0, Distribution::variance),
            self.trials,
        )
    }

    pub fn damage_at_least(&self, id: PieceId, hp: i32) -> Estimate {
        let chance = self.pieces.get(&id).map_or(0.0, |it| it.damage.at_least(hp.max(0) as u32));
        Estimate::chance(if hp <= 0 { 1.0 } else { chance }, self.trials)
    }

    /// The chance that a creature ends at 0 hp or less.
    pub fn down(&self, piece: &Piece) -> Option<Estimate> {
        piece.creature.as_ref().map(|creature| self.damage_at_least(piece.id, creature.hp))
    }

    /// The hit points that a creature can expect to lose, which is no more than it has.
    pub fn hp_lost(&self, piece: &Piece) -> f64 {
        let hp = piece.creature.as_ref().map_or(0, |it| it.hp.max(0) as u32);
        self.pieces
            .get(&piece.id)
            .map_or(0.0, |it| it.damage.iter().map(|(total, chance)| f64::from(total.min(hp)) * chance).sum())
    }

    /// The mean, after hardness. A shot that pierces a section deals it none.
    pub fn wall_damage(&self, section: SectionId) -> Estimate {
        self.wall_damage.get(&section).copied().unwrap_or_else(|| Estimate::mean(0.0, 0.0, self.trials))
    }

    pub fn breach(&self, section: SectionId) -> Estimate {
        Estimate::chance(self.breaches.get(&section).copied().unwrap_or(0.0), self.trials)
    }
}

pub(crate) fn check_trials(trials: u64) -> Result<(), Problem> {
    const MOST: u64 = 100_000_000_000;
    match trials {
        1..=MOST => Ok(()),
        _ => Err(format!("the number of trials is from 1 to the limit of {MOST}").into()),
    }
}
