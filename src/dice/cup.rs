//! Real rolls: from a seed, or typed in from the table.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use bevy_ecs::prelude::Resource;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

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

    /// The bias of this mapping is under one part in 10^17.
    #[inline]
    fn face(&mut self, sides: u16) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(sides)) >> 64) as u32 + 1
    }
}

/// The seed that plays one trial of a rehearsal again. It is short enough to survive being read as a JSON number.
pub(crate) fn trial_seed(seed: u64, trial: u64) -> u64 {
    Seeded::trials(seed)(trial).0.next_u64() >> 16
}

/// Throws a pool with `face`, which is called once more for each top face that rolls again.
#[inline]
fn throw_pool(dice: Dice, mut face: impl FnMut() -> u32) -> u32 {
    let (mut left, mut shown) = (dice.count, 0u32);
    while left > 0 {
        let face = face();
        shown = shown.saturating_add(face);
        left -= u16::from(!dice.rolls_again || face != u32::from(dice.sides));
    }
    shown
}

impl Roller for Seeded {
    #[inline]
    fn total(&mut self, _: Purpose, dice: Dice) -> u32 {
        dice.total(throw_pool(dice, || self.face(dice.sides)))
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

/// A pool's total, or a single die where each counts by itself.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Throw {
    pub dice: Dice,
    /// A typed total stands here whole.
    pub faces: Vec<u32>,
    pub typed: bool,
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
        match (self.keep, self.dice.bonus) {
            (Keep::LowerOfTwo, _) => write!(f, "lower of {} = ", faces.join(" and "))?,
            (Keep::HigherOfTwo, _) => write!(f, "higher of {} = ", faces.join(" and "))?,
            (Keep::Only, 0) if faces.len() == 1 => {}
            (Keep::Only, 0) => write!(f, "{} = ", faces.join("+"))?,
            (Keep::Only, bonus) => write!(f, "{} {bonus:+} = ", faces.join("+"))?,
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
pub(crate) struct Cup {
    seeded: Seeded,
    pub state: DiceState,
    /// It gives the same dice, but keeps no record of them.
    quiet: bool,
    pub thrown: Thrown,
    /// Rolls that no event has claimed yet.
    pub fallen: Vec<Roll>,
    /// The first typed value that its dice cannot show.
    pub fault: Option<String>,
}

impl Cup {
    pub fn new(seed: u64) -> Self {
        let state = DiceState { seed, used: 0 };
        Self {
            seeded: Seeded::new(seed),
            state,
            quiet: false,
            thrown: Thrown::default(),
            fallen: Vec::new(),
            fault: None,
        }
    }

    pub fn quiet(seed: u64) -> Self {
        Self { quiet: true, ..Self::new(seed) }
    }

    pub fn resumed(state: DiceState) -> Self {
        let mut cup = Self { state, ..Self::new(state.seed) };
        (0..state.used).for_each(|_| _ = cup.seeded.0.next_u64());
        cup
    }

    fn throw(&mut self, purpose: Purpose, dice: Dice, throws: &mut Vec<Throw>) -> u32 {
        let (least, most) = (u32::from(dice.count), dice.highest());
        let typed = self.thrown.0.get_mut(&purpose).and_then(VecDeque::pop_front).flatten();
        if let Some(value) = typed.filter(|value| !(least..=most).contains(value)) {
            self.fault
                .get_or_insert(format!("{purpose}={value} cannot be thrown: {dice} shows {least} to {most}"));
        }
        let faces: Vec<u32> = match typed {
            Some(value) => vec![value.clamp(least, most)],
            None => {
                self.state.used = self.state.used.saturating_add(dice.count.into());
                (0..dice.count).map(|_| self.seeded.face(dice.sides)).collect()
            }
        };
        let shown = faces.iter().sum();
        throws.push(Throw { dice, faces, typed: typed.is_some() });
        shown
    }
}

impl Roller for Cup {
    fn total(&mut self, purpose: Purpose, dice: Dice) -> u32 {
        if dice.count == 0 || self.quiet {
            return self.seeded.total(purpose, dice);
        }
        let mut throws = Vec::new();
        let total = dice.total(match dice.rolls_again {
            true => throw_pool(dice, || self.throw(purpose, Dice::new(1, dice.sides), &mut throws)),
            false => self.throw(purpose, Dice::new(dice.count, dice.sides), &mut throws),
        });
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
