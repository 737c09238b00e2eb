//! The chance of each total.

use super::Dice;
use super::notation::{Pool, PoolKind};

/// Chances indexed by total, from 0.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Distribution(pub Vec<f64>);

impl Distribution {
    /// A die that rolls again is followed until the rest is rarer than this.
    const NEGLIGIBLE: f64 = 1e-13;

    pub fn of(dice: Dice) -> Self {
        // Taking away a d6 is adding one and taking away 7.
        let (mut shown, mut offset) = (vec![1.0], 0);
        for pool in dice.pools() {
            let die = one_die(pool);
            for _ in 0..pool.count {
                let mut sum = vec![0.0; shown.len() + die.len() - 1];
                for (face, chance) in die.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                    sum[face..].iter_mut().zip(&shown).for_each(|(sum, before)| *sum += before * chance);
                }
                let is_endless = pool.kind == PoolKind::RollsAgain;
                while is_endless && sum.last().is_some_and(|last| *last < Self::NEGLIGIBLE / 1e3) {
                    sum.pop();
                }
                shown = sum;
            }
            if pool.kind == PoolKind::Subtracted {
                offset -= i32::from(pool.count) * (i32::from(pool.sides) + 1);
            }
        }
        let mut totals = Self(vec![0.0; dice.total(offset + shown.len() as i32 - 1) as usize + 1]);
        (offset..).zip(shown).for_each(|(shown, chance)| totals.add(dice.total(shown), chance));
        totals
    }

    pub fn add(&mut self, total: u32, chance: f64) {
        let total = total as usize;
        if self.0.len() <= total {
            self.0.resize(total + 1, 0.0);
        }
        self.0[total] += chance;
    }

    /// Adds `chance` of `other`, with `shift` more on every total.
    pub fn add_shifted(&mut self, other: &Self, shift: u32, chance: f64) {
        let shift = shift as usize;
        self.0.resize(self.0.len().max(shift + other.0.len()), 0.0);
        self.0[shift..].iter_mut().zip(&other.0).for_each(|(sum, part)| *sum += part * chance);
    }

    /// The totals that can come up.
    pub fn iter(&self) -> impl Iterator<Item = (u32, f64)> {
        (0..).zip(self.0.iter().copied()).filter(|(_, chance)| *chance > 0.0)
    }

    pub fn mean(&self) -> f64 {
        (0u32..).zip(&self.0).fold(0.0, |sum, (total, chance)| sum + f64::from(total) * chance)
    }

    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        self.iter().fold(0.0, |sum, (total, chance)| sum + (f64::from(total) - mean).powi(2) * chance)
    }

    pub fn at_least(&self, total: u32) -> f64 {
        self.0.iter().skip(total as usize).fold(0.0, |sum, chance| sum + chance).min(1.0)
    }
}

fn one_die(pool: Pool) -> Vec<f64> {
    let sides = usize::from(pool.sides);
    let mut chance = 1.0 / sides as f64;
    let mut faces = vec![0.0];
    while pool.kind == PoolKind::RollsAgain && chance > Distribution::NEGLIGIBLE {
        faces.extend(std::iter::repeat_n(chance, sides - 1).chain([0.0]));
        chance /= sides as f64;
    }
    faces.extend(std::iter::repeat_n(chance, sides));
    faces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_matches_counting_every_throw() {
        let mut counts = [0u32; 19];
        for throw in 0..216 {
            counts[throw % 6 + throw / 6 % 6 + throw / 36 + 3] += 1;
        }
        let pool = Distribution::of(Dice::new(3, 6));
        assert_eq!(pool.0.len(), counts.len());
        for (chance, count) in pool.0.iter().zip(counts) {
            assert!((chance - f64::from(count) / 216.0).abs() < 1e-15);
        }
    }

    #[test]
    fn a_die_that_rolls_again_has_its_closed_form_mean() {
        // m = 5.5 + m / 10, so m = 55 / 9 for each die.
        let pool = Distribution::of("2d10!".parse().unwrap());
        assert!((pool.mean() - 110.0 / 9.0).abs() < 1e-10);
    }

    #[test]
    fn compound_dice_match_counting_every_throw() {
        let mut counts = [0u32; 15];
        for throw in 0..36 * 4 * 3 {
            let shown: i32 = throw % 6 + throw / 6 % 6 + throw / 36 % 4 + 3 - (throw / 144 + 1);
            counts[(shown - 1).max(0) as usize] += 1;
        }
        let compound = Distribution::of("2d6+1d4-1d3-1".parse().unwrap());
        assert_eq!(compound.0.len(), counts.len());
        for (chance, count) in compound.0.iter().zip(counts) {
            assert!((chance - f64::from(count) / 432.0).abs() < 1e-15);
        }
    }

    #[test]
    fn a_penalty_stops_at_zero() {
        assert_eq!(Distribution::of("1d4-2".parse().unwrap()).0, [0.5, 0.25, 0.25]);
    }
}
