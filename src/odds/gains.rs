//! What each edge of the branch graph adds to each figure.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::effect::Figure;
use super::{Fate, Luck};
use crate::grid::SectionId;

const RECENT: usize = 256;

pub(super) struct Gains {
    /// For each figure, the edges in order with their amounts.
    lists: IndexMap<Figure, Vec<(u32, u32)>, FxBuildHasher>,
    /// Figures by number, with their places in `lists`. Every branch adds to the same few, so it saves most hashing.
    recent: [(usize, usize); RECENT],
    /// Of the edge in hand. Only its mean is wanted, so it is added up as it goes and not kept.
    pub to_walls: Vec<(SectionId, u32)>,
}

impl Default for Gains {
    fn default() -> Self {
        Self { lists: IndexMap::default(), recent: [(usize::MAX, 0); RECENT], to_walls: Vec::new() }
    }
}

impl Gains {
    #[inline(always)]
    pub fn add(&mut self, figure: Figure, edge: u32, amount: u32) {
        let of_piece = |piece: u32| Luck::ALL.len() + piece as usize * (Fate::COUNT + 1);
        let number = match figure {
            Figure::Luck(luck) => luck as usize,
            Figure::Damage(id) => of_piece(id.0),
            Figure::Fate(id, fate) => of_piece(id.0) + 1 + fate.index(),
            Figure::WallDamage(section) => return self.to_walls.push((section, amount)),
            Figure::Breach(_) => return self.lists.entry(figure).or_default().push((edge, amount)),
        };
        if self.recent[number % RECENT].0 != number {
            self.recent[number % RECENT] = (number, self.place_of(figure));
        }
        self.lists[self.recent[number % RECENT].1].push((edge, amount));
    }

    #[cold]
    fn place_of(&mut self, figure: Figure) -> usize {
        let entry = self.lists.entry(figure);
        let place = entry.index();
        entry.or_insert_with(|| Vec::with_capacity(128));
        place
    }

    pub fn iter(&self) -> impl Iterator<Item = (Figure, &[(u32, u32)])> {
        self.lists.iter().map(|(figure, list)| (*figure, &list[..]))
    }
}
