//! Real rolls: from a seed, or typed in from the table.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use bevy_ecs::prelude::Resource;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::notation::{Pool, PoolKind};
use super::{Dice, Die, Keep, Purpose, Roller};

/// A named generator and our own mapping to faces, so that a seed means the same in every release.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Seeded(Xoshiro256PlusPlus);

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Dice for each numbered trial, the same whichever thread runs it.
    pub fn trials(seed: u64) -> impl Fn(u64) -> Self + Copy {
        let first = Self::new(seed).0.next_u64();
        move |trial| Self::new(first.wrapping_add(trial))
    }

    /// From 0 up to `count`, for a choice that is no roll. It is 0 if `count` is.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// The bias of this mapping is under one part in 10^17.
    #[inline]
    fn face(&mut self, sides: u8) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(sides)) >> 64) as u32 + 1
    }
}

/// The seed that plays one trial of a rehearsal again. It is short enough to survive being read as a JSON number.
pub(crate) fn trial_seed(seed: u64, trial: u64) -> u64 {
    Seeded::trials(seed)(trial).0.next_u64() >> 16
}

/// Throws a pool with `face`, which is called once more for each top face that rolls again.
#[inline]
fn throw_pool(pool: Pool, mut face: impl FnMut() -> u32) -> i32 {
    let (mut left, mut shown) = (pool.count, 0i32);
    while left > 0 {
        let face = face();
        shown = shown.saturating_add(face as i32);
        left -= u16::from(pool.kind != PoolKind::RollsAgain || face != u32::from(pool.sides));
    }
    if pool.kind == PoolKind::Subtracted { -shown } else { shown }
}

impl Roller for Seeded {
    #[inline]
    fn total(&mut self, _: Purpose, dice: Dice) -> u32 {
        // In the order that a `DiceSource` throws them, so that a trial and its replay roll alike.
        let mut shown = 0i32;
        for pool in dice.pools() {
            shown = shown.saturating_add(throw_pool(pool, || self.face(pool.sides)));
        }
        dice.total(shown)
    }

    #[inline]
    fn outcome<T: PartialEq>(&mut self, _: Purpose, die: Die, meaning: impl Fn(u32) -> T) -> T {
        meaning(die.throw(|| self.face(die.sides)))
    }
}

/// Dice as thrown at the table, before modifiers. A gap is left to the seed.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Thrown(BTreeMap<Purpose, VecDeque<Option<u32>>>);

impl Thrown {
    pub fn push(&mut self, purpose: Purpose, value: Option<u32>) {
        self.0.entry(purpose).or_default().push_back(value);
    }

    /// With 0 for each gap.
    pub fn by_purpose(&self) -> impl Iterator<Item = (Purpose, impl Iterator<Item = u32>)> {
        self.0.iter().map(|(purpose, values)| (*purpose, values.iter().map(|value| value.unwrap_or(0))))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Purpose, u32)> {
        self.0.iter().flat_map(|(purpose, values)| values.iter().flatten().map(|value| (*purpose, *value)))
    }
}

impl FromIterator<(Purpose, u32)> for Thrown {
    fn from_iter<I: IntoIterator<Item = (Purpose, u32)>>(values: I) -> Self {
        let mut thrown = Self::default();
        values.into_iter().for_each(|(purpose, value)| thrown.push(purpose, Some(value)));
        thrown
    }
}

/// One roll as it fell.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Roll {
    pub purpose: Purpose,
    pub dice: Dice,
    pub keep: Keep,
    /// Each value that could be typed in for it, in order.
    pub throws: Vec<Throw>,
    pub total: u32,
}

/// The total of plain dice that are thrown together, or a single die where each counts by itself.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Throw {
    pub dice: Dice,
    /// A typed total stands here whole.
    pub faces: Vec<u32>,
    pub typed: bool,
    subtracted: bool,
}

impl Roll {
    pub fn faces(&self) -> impl Iterator<Item = u32> {
        self.throws.iter().flat_map(|throw| throw.faces.iter().copied())
    }

    pub fn typed(&self) -> bool {
        self.throws.iter().any(|throw| throw.typed)
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: Vec<_> = self.faces().map(|face| face.to_string()).collect();
        write!(f, "{} {}: ", self.purpose, self.dice)?;
        let signed = self.throws.iter().flat_map(|throw| {
            throw.faces.iter().map(|face| format!("{}{face}", if throw.subtracted { '-' } else { '+' }))
        });
        let sum = signed.collect::<String>();
        let sum = sum.trim_start_matches('+');
        match (self.keep, self.dice.bonus) {
            (Keep::LowerOfTwo, _) => write!(f, "lower of {} = ", faces.join(" and "))?,
            (Keep::HigherOfTwo, _) => write!(f, "higher of {} = ", faces.join(" and "))?,
            (Keep::Only, 0) if faces.len() == 1 => {}
            (Keep::Only, 0) => write!(f, "{sum} = ")?,
            (Keep::Only, bonus) => write!(f, "{sum} {bonus:+} = ")?,
        }
        write!(f, "{}{}", self.total, if self.typed() { " (typed)" } else { "" })
    }
}

/// A seed, and how many dice it has given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct DiceState {
    pub seed: u64,
    used: u32,
}

impl std::str::FromStr for DiceState {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let state = text
            .split_once('+')
            .and_then(|(seed, used)| Some(Self { seed: seed.parse().ok()?, used: used.parse().ok()? }));
        state
            .filter(|state| state.used <= 100_000_000)
            .ok_or("`dice` is a seed and the number of dice used, such as \"7+120\"")
    }
}

impl fmt::Display for DiceState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.seed, self.used)
    }
}

crate::input::as_text!(DiceState);

/// The game's one source of rolls. It uses typed dice first, and keeps each roll for the log.
#[derive(Resource, Debug, Clone, PartialEq)]
pub(crate) struct DiceSource {
    seeded: Seeded,
    pub state: DiceState,
    /// It gives the same dice, but keeps no record of them.
    quiet: bool,
    pub thrown: Thrown,
    /// Rolls that no event has claimed yet.
    pub fallen: Vec<Roll>,
    /// The first typed value that its dice cannot show.
    pub fault: Option<String>,
    /// By piece, the seed of its last action, where each has dice of its own.
    own_dice: Vec<u64>,
}

impl DiceSource {
    pub fn new(seed: u64) -> Self {
        let state = DiceState { seed, used: 0 };
        Self {
            seeded: Seeded::new(seed),
            state,
            quiet: false,
            thrown: Thrown::default(),
            fallen: Vec::new(),
            fault: None,
            own_dice: Vec::new(),
        }
    }

    pub fn quiet(seed: u64) -> Self {
        Self { quiet: true, ..Self::new(seed) }
    }

    /// A piece's nth action has the same dice whatever else has happened, so two plans differ by far less luck than
    /// on one run of dice. `pieces` are their numbers, in order. No seed replays such a trial.
    pub fn for_each_piece(seed: u64, pieces: impl Iterator<Item = u32>) -> Self {
        let mut source = Self::quiet(seed);
        for piece in pieces {
            source.own_dice.resize(piece as usize, 0);
            source.own_dice.push(source.seeded.0.next_u64());
        }
        source
    }

    /// Takes up the dice of a piece's next action, if it has its own.
    #[inline]
    pub fn hand_to(&mut self, piece: u32) {
        if let Some(seed) = self.own_dice.get_mut(piece as usize) {
            *seed = seed.wrapping_add(1);
            self.seeded = Seeded::new(*seed);
        }
    }

    pub fn resumed(state: DiceState) -> Self {
        let mut source = Self { state, ..Self::new(state.seed) };
        (0..state.used).for_each(|_| _ = source.seeded.0.next_u64());
        source
    }

    fn throw(&mut self, purpose: Purpose, dice: Dice, throws: &mut Vec<Throw>) -> u32 {
        let (least, most) = (dice.lowest(), dice.highest());
        let typed = self.thrown.0.get_mut(&purpose).and_then(VecDeque::pop_front).flatten();
        if let Some(value) = typed.filter(|value| !(least..=most).contains(value)) {
            self.fault
                .get_or_insert(format!("{purpose}={value} cannot be thrown: {dice} shows {least} to {most}"));
        }
        let faces: Vec<u32> = match typed {
            Some(value) => vec![value.clamp(least, most)],
            None => {
                let each_die =
                    dice.pools().flat_map(|pool| std::iter::repeat_n(pool.sides, pool.count.into()));
                let faces: Vec<_> = each_die.map(|sides| self.seeded.face(sides)).collect();
                self.state.used = self.state.used.saturating_add(faces.len() as u32);
                faces
            }
        };
        let shown = faces.iter().sum();
        throws.push(Throw { dice, faces, typed: typed.is_some(), subtracted: false });
        shown
    }
}

impl Roller for DiceSource {
    fn total(&mut self, purpose: Purpose, dice: Dice) -> u32 {
        if dice.is_fixed() || self.quiet {
            return self.seeded.total(purpose, dice);
        }
        let (pools, mut throws, mut shown) = (Vec::from_iter(dice.pools()), Vec::new(), 0i32);
        for run in pools.chunk_by(|a, b| a.kind == b.kind && a.kind != PoolKind::RollsAgain) {
            let together = Dice::of(run.iter().map(|pool| Pool { kind: PoolKind::Added, ..*pool }));
            shown = shown.saturating_add(match run[0].kind {
                PoolKind::RollsAgain => {
                    throw_pool(run[0], || self.throw(purpose, Dice::new(1, run[0].sides), &mut throws))
                }
                PoolKind::Added => self.throw(purpose, together, &mut throws) as i32,
                PoolKind::Subtracted => {
                    let taken = self.throw(purpose, together, &mut throws) as i32;
                    throws.last_mut().into_iter().for_each(|throw| throw.subtracted = true);
                    -taken
                }
            });
        }
        let total = dice.total(shown);
        self.fallen.push(Roll { purpose, dice, keep: Keep::Only, throws, total });
        total
    }

    fn outcome<T: PartialEq>(&mut self, purpose: Purpose, die: Die, meaning: impl Fn(u32) -> T) -> T {
        if self.quiet {
            return self.seeded.outcome(purpose, die, meaning);
        }
        let (dice, mut throws) = (Dice::new(1, die.sides), Vec::new());
        let total = die.throw(|| self.throw(purpose, dice, &mut throws));
        self.fallen.push(Roll { purpose, dice, keep: die.keep, throws, total });
        meaning(total)
    }
}
