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

/// The game's one source of rolls. It uses typed dice first, and keeps each roll for the log.
#[derive(Resource, Debug, Clone, PartialEq)]
pub(crate) struct Cup {
    seeded: Seeded,
    pub thrown: Thrown,
    /// Rolls that no event has claimed yet.
    pub fallen: Vec<Roll>,
    /// The first typed value that its dice cannot show.
    pub fault: Option<String>,
}

impl Cup {
    pub fn new(seed: u64) -> Self {
        Self { seeded: Seeded::new(seed), thrown: Thrown::default(), fallen: Vec::new(), fault: None }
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
            None => (0..dice.count).map(|_| self.seeded.face(dice.sides)).collect(),
        };
        let shown = faces.iter().sum();
        throws.push(Throw { dice, faces, typed: typed.is_some() });
        shown
    }
}

impl Roller for Cup {
    fn total(&mut self, purpose: Purpose, dice: Dice) -> u32 {
        if dice.count == 0 {
            return dice.total(0);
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
        let (dice, mut throws) = (Dice::new(1, die.sides), Vec::new());
        let total = die.throw(|| self.throw(purpose, dice, &mut throws));
        self.fallen.push(Roll { purpose, dice, keep: die.keep, throws, total });
        meaning(total)
    }
}
