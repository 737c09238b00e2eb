//! What each edge of the branch graph adds to each figure.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Fate;
use super::effect::Figure;

const RECENT: usize = 256;

pub(super) struct Gains {
    /// For each figure, the edges in order with their amounts.
    lists: IndexMap<Figure, Vec<(u32, u32)>, FxBuildHasher>,
    /// A guess at each figure's place in `lists`. Every branch adds to the same few, so it saves most hashing.
    recent: [u32; RECENT],
}

impl Default for Gains {
    fn default() -> Self {
        Self { lists: IndexMap::default(), recent: [0; RECENT] }
    }
}

impl Gains {
    #[inline]
    pub fn add(&mut self, figure: Figure, edge: u32, amount: u32) {
        let guess = &mut self.recent[match figure {
            Figure::Damage(id) => id.0 as usize * (Fate::COUNT + 2),
            Figure::Fate(id, fate) => id.0 as usize * (Fate::COUNT + 2) + 1 + fate.index(),
            Figure::Luck(luck) => RECENT - 2 - luck as usize,
            Figure::Breach(_) => RECENT - 1,
        } % RECENT];
        match self.lists.get_index_mut(*guess as usize) {
            Some((known, list)) if *known == figure => list.push((edge, amount)),
            _ => {
                let entry = self.lists.entry(figure);
                *guess = entry.index() as u32;
                entry.or_insert_with(|| Vec::with_capacity(64)).push((edge, amount));
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Figure, &[(u32, u32)])> {
        self.lists.iter().map(|(figure, list)| (*figure, &list[..]))
    }
}
