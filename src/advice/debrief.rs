//! Why a plan loses, whom it hurts, and where the fight goes, added up over its trials.

use rustc_hash::FxHashMap;

use crate::grid::Square;
use crate::input::words;
use crate::odds::Estimate;

use crate::scene::PieceId;

words! {
    /// Each lost trial has one: the first of these to befall the side, or else the way that it ended.
    pub(crate) enum Cause as "cause of a loss" {
        /// A blow landed on someone who was loading, and the side was overrun.
        OverrunWhileLoading = "overrun_while_loading",
        /// One of its guns was broken, or backfired and put someone down.
        GunBurst = "gun_burst",
        OutOfShot = "out_of_shot",
        OutOfTime = "out_of_time",
        /// Its own shot or blast put someone down.
        FriendlyFire = "friendly_fire",
        /// Beaten with none of the others to blame.
        Outfought = "outfought",
    }
}

/// Following every step costs time, so the maps are drawn only for those who will see them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Maps {
    Drawn,
    LeftOut,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Debrief {
    pub trials: u64,
    /// The trials lost to each cause, in the order of [`Cause::ALL`].
    pub lost: [u64; Cause::ALL.len()],
    /// The trials that were won although each had come to pass.
    pub won_despite: [u64; Cause::ALL.len()],
    /// That the side's own shots or blasts hurt any of it, and that they put any of it down.
    pub friend_hurt: Estimate,
    pub friend_down: Estimate,
    /// The piece that does it in the most trials, and whom to. What is made or thrown counts as its thrower.
    pub usual_accident: Option<[PieceId; 2]>,
    /// The share of trials in which an enemy steps on each square, row by row.
    pub walked: Vec<(Square, f64)>,
    /// The share in which one of the side ends down on it.
    pub fell: Vec<(Square, f64)>,
}

impl Debrief {
    pub fn trials_lost(&self) -> u64 {
        self.lost.iter().sum()
    }

    /// Each cause's share of the lost trials. Empty if there are none.
    pub fn shares(&self) -> Vec<(Cause, Estimate)> {
        let all = self.trials_lost();
        let share = |lost: u64| Estimate::chance(lost as f64 / all as f64, Some(all));
        Cause::ALL
            .iter()
            .zip(self.lost)
            .filter(|_| all > 0)
            .map(|(cause, lost)| (*cause, share(lost)))
            .collect()
    }
}

/// In how many trials each thing has happened.
#[derive(Clone)]
pub(super) struct Counts<K>(FxHashMap<K, Count>);

#[derive(Clone, Copy, Default)]
struct Count {
    trials: u64,
    /// One more than the number of the last, so that no trial counts twice.
    counted_up_to: u64,
}

impl<K> Default for Counts<K> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Eq + std::hash::Hash> Counts<K> {
    pub fn note(&mut self, key: K, trial: u64) {
        let count = self.0.entry(key).or_default();
        *count = Count {
            trials: count.trials + u64::from(count.counted_up_to <= trial),
            counted_up_to: trial + 1,
        };
    }

    fn add(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, count)| self.0.entry(key).or_default().trials += count.trials);
    }
}

impl Counts<Square> {
    fn shares(&self, trials: u64) -> Vec<(Square, f64)> {
        let mut shares: Vec<_> =
            self.0.iter().map(|(at, it)| (*at, it.trials as f64 / trials as f64)).collect();
        shares.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        shares
    }
}

/// Whole numbers only, so that the order in which trials are added up cannot show.
#[derive(Clone, Default)]
pub(super) struct Findings {
    pub lost: [u64; Cause::ALL.len()],
    pub won_despite: [u64; Cause::ALL.len()],
    pub friend_hurt: u64,
    pub friend_down: u64,
    pub accidents: Counts<[PieceId; 2]>,
    pub walked: Counts<Square>,
    pub fell: Counts<Square>,
}

impl Findings {
    pub fn add(&mut self, other: Self) {
        self.lost.iter_mut().zip(other.lost).for_each(|(sum, part)| *sum += part);
        self.won_despite.iter_mut().zip(other.won_despite).for_each(|(sum, part)| *sum += part);
        self.friend_hurt += other.friend_hurt;
        self.friend_down += other.friend_down;
        self.accidents.add(other.accidents);
        self.walked.add(other.walked);
        self.fell.add(other.fell);
    }

    pub fn debrief(&self, trials: u64) -> Debrief {
        let chance = |count: u64| Estimate::chance(count as f64 / trials as f64, Some(trials));
        Debrief {
            trials,
            lost: self.lost,
            won_despite: self.won_despite,
            friend_hurt: chance(self.friend_hurt),
            friend_down: chance(self.friend_down),
            usual_accident: self.accidents.0.iter().map(|(who, it)| (it.trials, *who)).max().map(|it| it.1),
            walked: self.walked.shares(trials),
            fell: self.fell.shares(trials),
        }
    }
}
