//! Sampled odds: the scripts played with seeded dice, many times over.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::effect::{self, Figure};
use super::scripts::Scripts;
use super::{Fate, Luck, Odds, Prospects, Sums, Watch, check_trials, in_parallel};
use crate::dice::{Dice, Die, Distribution, Purpose, Roller, Seeded};
use crate::grid::SectionId;
use crate::input::Problem;
use crate::scene::{PieceId, Scene};
use crate::sim::{Action, ChainState, Event, Sim, Table};

/// Whole numbers only, so that the order in which trials are added up cannot show.
#[derive(Clone, Default)]
struct Counts {
    /// By piece id.
    pieces: Vec<PieceCounts>,
    breaches: BTreeMap<SectionId, u64>,
    wall_damage: FxHashMap<SectionId, Sums>,
    /// By the set of kinds of luck that a trial had.
    luck: [u64; 1 << Luck::ALL.len()],
}

/// One bit for each fate.
type Fates = u32;

const _: () = assert!(Fate::COUNT <= Fates::BITS as usize);

#[derive(Clone, Default)]
struct PieceCounts {
    /// The trials in which anything touched it, by total damage and by fate.
    damage: Vec<u64>,
    fates: [u64; Fate::COUNT],
    is_friend: bool,
    /// In the trial in hand.
    trial_damage: u32,
    trial_fates: Fates,
}

fn add_at(counts: &mut Vec<u64>, index: usize, count: u64) {
    if counts.len() <= index {
        counts.resize(index + 1, 0);
    }
    counts[index] += count;
}

struct Trial {
    dice: Seeded,
    chain_state: ChainState,
    counts: Counts,
    touched: Vec<PieceId>,
    to_walls: Vec<(SectionId, u32)>,
    luck: usize,
}

impl Roller for Trial {
    #[inline]
    fn total(&mut self, purpose: Purpose, dice: Dice) -> u32 {
        self.dice.total(purpose, dice)
    }

    #[inline]
    fn outcome<T: PartialEq>(&mut self, purpose: Purpose, die: Die, meaning: impl Fn(u32) -> T) -> T {
        self.dice.outcome(purpose, die, meaning)
    }

    /// The odds say whether a condition strikes, not for how long.
    #[inline]
    fn duration(&mut self, _: Dice) -> u32 {
        1
    }
}

impl Table for Trial {
    #[inline]
    fn dice(&mut self) -> &mut impl Roller {
        self
    }

    #[inline(always)]
    fn emit(&mut self, event: Event) {
        effect::count(
            event,
            #[inline(always)]
            |figure, amount| self.add(figure, amount),
        );
        if ChainState::heeds(event) {
            self.chain_state.note(event);
        }
    }

    fn is_lit(&self, container: PieceId) -> bool {
        self.chain_state.chain.is_lit(container)
    }

    fn worn(&self, section: SectionId) -> u32 {
        self.chain_state.worn(section)
    }
}

impl Trial {
    #[inline(always)]
    fn add(&mut self, figure: Figure, amount: u32) {
        match figure {
            Figure::Damage(id) => self.counts.pieces[id.0 as usize].trial_damage += amount,
            Figure::Fate(id, fate) => {
                let piece = &mut self.counts.pieces[id.0 as usize];
                if piece.trial_fates == 0 {
                    self.touched.push(id);
                }
                piece.trial_fates |= 1 << fate.index();
            }
            Figure::Breach(section) => *self.counts.breaches.entry(section).or_default() += 1,
            Figure::WallDamage(section) => self.to_walls.push((section, amount)),
            Figure::Luck(luck) => self.luck |= 1 << luck as usize,
        }
    }

    #[inline]
    fn finish(&mut self) {
        if !self.to_walls.is_empty() {
            self.to_walls.sort_unstable();
            for hits in self.to_walls.chunk_by(|a, b| a.0 == b.0) {
                self.counts
                    .wall_damage
                    .entry(hits[0].0)
                    .or_default()
                    .add(hits.iter().map(|it| u64::from(it.1)).sum());
            }
            self.to_walls.clear();
        }
        for id in self.touched.drain(..) {
            let piece = &mut self.counts.pieces[id.0 as usize];
            self.luck |= usize::from(piece.is_friend && piece.trial_damage > 0) << Luck::FriendHurt as usize;
            add_at(&mut piece.damage, std::mem::take(&mut piece.trial_damage) as usize, 1);
            while piece.trial_fates != 0 {
                piece.fates[piece.trial_fates.trailing_zeros() as usize] += 1;
                piece.trial_fates &= piece.trial_fates - 1;
            }
        }
        self.counts.luck[std::mem::take(&mut self.luck)] += 1;
    }
}

/// The same for a seed on any number of threads. `None` if called off.
pub(crate) async fn sample(
    scene: &Scene,
    action: Action,
    trials: u64,
    seed: u64,
    watch: &Watch,
) -> Result<Option<Odds>, Problem> {
    check_trials(trials)?;
    let mut sim = Sim::new(scene);
    let first = sim.trace(action)?;
    let piece = |id| PieceCounts {
        is_friend: sim.are_friends(first.footprint.gunner, PieceId(id)),
        ..Default::default()
    };
    let blank = Counts {
        pieces: (0..scene.pieces.last().map_or(0, |last| last.id.0 + 1)).map(piece).collect(),
        ..Default::default()
    };
    let (dice_for, start) = (Seeded::trials(seed), ChainState::starting(action));

    let begin = || {
        let trial = Trial {
            dice: dice_for(0),
            chain_state: start.clone(),
            counts: blank.clone(),
            touched: Vec::new(),
            to_walls: Vec::new(),
            luck: 0,
        };
        (trial, None, Scripts::default())
    };
    let play = |(trial, own_sim, scripts): &mut (Trial, Option<Sim>, Scripts), numbers: Range<u64>| {
        for number in numbers {
            trial.dice = dice_for(number);
            first.script.play(trial);
            while let Some(next) = trial.chain_state.chain.pop() {
                let sim = own_sim.get_or_insert_with(|| Sim::new(scene));
                scripts.get(sim, next, &trial.chain_state.supposed).play(trial);
            }
            trial.finish();
            trial.chain_state.restart(action);
        }
    };
    let shares = in_parallel(trials, watch, begin, play, |(trial, ..)| trial.counts).await;
    Ok(shares.map(|shares| {
        let mut odds = shares.into_iter().fold(blank, Counts::and).into_odds(trials);
        odds.note_start(action);
        odds
    }))
}

impl Counts {
    fn and(mut self, other: Self) -> Self {
        for (sum, piece) in self.pieces.iter_mut().zip(other.pieces) {
            piece
                .damage
                .into_iter()
                .enumerate()
                .for_each(|(index, count)| add_at(&mut sum.damage, index, count));
            sum.fates.iter_mut().zip(piece.fates).for_each(|(sum, count)| *sum += count);
        }
        other
            .breaches
            .into_iter()
            .for_each(|(section, count)| *self.breaches.entry(section).or_default() += count);
        other
            .wall_damage
            .into_iter()
            .for_each(|(section, sums)| self.wall_damage.entry(section).or_default().merge(sums));
        self.luck.iter_mut().zip(other.luck).for_each(|(sum, count)| *sum += count);
        self
    }

    fn into_odds(self, trials: u64) -> Odds {
        let share = |count: u64| count as f64 / trials as f64;
        let with_bit = |sets: &[u64], bit: usize| {
            share(sets.iter().enumerate().filter(|(set, _)| set >> bit & 1 == 1).map(|(_, n)| n).sum())
        };
        let prospects = |mut piece: PieceCounts| {
            piece.damage[0] = trials - piece.damage[1..].iter().sum::<u64>();
            let fates = piece.fates.map(share);
            Prospects { damage: Distribution(piece.damage.into_iter().map(share).collect()), fates }
        };
        let touched = (0..).zip(self.pieces).filter(|(_, piece)| !piece.damage.is_empty());
        Odds {
            trials: Some(trials),
            pieces: touched.map(|(id, piece)| (PieceId(id), prospects(piece))).collect(),
            breaches: self.breaches.into_iter().map(|(section, count)| (section, share(count))).collect(),
            wall_damage: self
                .wall_damage
                .into_iter()
                .map(|(section, sums)| (section, sums.mean(trials)))
                .collect(),
            luck: std::array::from_fn(|bit| with_bit(&self.luck, bit)),
        }
    }
}
