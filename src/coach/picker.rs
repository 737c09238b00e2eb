//! Seeded choices among candidates.

use crate::dice::Seeded;

pub(super) struct Picker(pub Seeded);

impl Picker {
    /// A seed that nothing else in the search has, and that is not the seed of any rehearsal that a user would type.
    pub fn fresh_dice(&mut self) -> u64 {
        let mut half = || self.0.below(1 << 31) as u64;
        1 << 63 | half() << 31 | half()
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.0.below(100) < chance
    }

    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.0.below((most - least + 1).max(1) as usize) as i32
    }

    /// Up to `most` either way, but never 0.
    pub fn nudge(&mut self, most: i32) -> i32 {
        self.between(1, most) * if self.percent(50) { 1 } else { -1 }
    }

    pub fn index(&mut self, count: usize) -> Option<usize> {
        (count > 0).then(|| self.0.below(count))
    }

    pub fn any<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.0.below(items.len()))
    }

    /// The earlier, the likelier.
    pub fn early<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        let among = self.0.below(items.len()) + 1;
        items.get(self.0.below(among))
    }

    /// `None` if no choice has any weight.
    pub fn weighted<T: Copy>(&mut self, choices: &[(T, usize)]) -> Option<T> {
        let (drawn, mut sum) = (self.0.below(choices.iter().map(|it| it.1).sum()), 0);
        let is_drawn = |(_, weight): &&(T, usize)| {
            sum += weight;
            sum > drawn
        };
        choices.iter().find(is_drawn).map(|it| it.0)
    }

    /// Drops items at random until no more than `most` are left.
    pub fn thin<T>(&mut self, items: &mut Vec<T>, most: usize) {
        while items.len() > most {
            items.swap_remove(self.0.below(items.len()));
        }
    }
}

/// A weight for a choice that is open only sometimes.
pub(super) fn when(is_open: bool, weight: usize) -> usize {
    if is_open { weight } else { 0 }
}
