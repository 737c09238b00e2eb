//! Dice that give every answer in turn.

use crate::dice::{Dice, Die, Distribution, Purpose, Roller};

/// Play a step, note its `chance`, call `advance`, and play it again until that returns false.
#[derive(Default)]
pub(super) struct Branching {
    /// The answers still to give at each roll of the step, innermost last.
    forks: Vec<std::ops::Range<usize>>,
    /// A total or a face that stands for its outcome, with its chance.
    answers: Vec<(u32, f64)>,
    depth: usize,
    pools: Vec<(Dice, Distribution)>,
}

impl Branching {
    pub fn chance(&self) -> f64 {
        self.forks.iter().map(|fork| self.answers[fork.start].1).product()
    }

    pub fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some(fork) = self.forks.last_mut() {
            fork.start += 1;
            if fork.start < fork.end {
                self.answers.truncate(fork.end);
                return true;
            }
            self.forks.pop();
        }
        self.answers.clear();
        false
    }

    #[inline]
    fn answer(&mut self, list: impl FnOnce(&mut Self)) -> u32 {
        if self.depth == self.forks.len() {
            let start = self.answers.len();
            list(self);
            self.forks.push(start..self.answers.len());
        }
        self.depth += 1;
        self.answers[self.forks[self.depth - 1].start].0
    }
}

impl Roller for Branching {
    fn total(&mut self, _: Purpose, dice: Dice) -> u32 {
        self.answer(|this| {
            let known = this.pools.iter().position(|(pool, _)| *pool == dice).unwrap_or_else(|| {
                this.pools.push((dice, Distribution::of(dice)));
                this.pools.len() - 1
            });
            this.answers.extend(this.pools[known].1.iter());
        })
    }

    /// Neighbouring faces that mean the same are one branch.
    fn outcome<T: PartialEq>(&mut self, _: Purpose, die: Die, meaning: impl Fn(u32) -> T) -> T {
        meaning(self.answer(|this| {
            let (sides, mut first, mut current) = (u32::from(die.sides), 1, meaning(1));
            for face in 2..=sides {
                let next = meaning(face);
                if next != current {
                    this.answers.push((first, die.chance(first..=face - 1)));
                    (first, current) = (face, next);
                }
            }
            this.answers.push((first, die.chance(first..=sides)));
        }))
    }

    /// The odds say whether a condition strikes, not for how long.
    fn duration(&mut self, _: Dice) -> u32 {
        1
    }
}
