//! The quartermaster's list as it is remembered. Each item names its rulebook, so that it means the same in any scene.

use serde::{Deserialize, Serialize};

use crate::advice::{Loadout, Lot};
use crate::rules::{ItemId, Name, Rules};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct KeptLoadout {
    lots: Vec<KeptLot>,
    year: Option<u16>,
    rural: bool,
    skill: u16,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct KeptLot {
    pub rulebook: String,
    pub item: Name,
    count: u32,
    options: Vec<Name>,
}

impl Default for KeptLoadout {
    fn default() -> Self {
        Self { lots: Vec::new(), year: None, rural: false, skill: 10 }
    }
}

impl KeptLoadout {
    /// `set_aside` are those of a house rulebook that is not in use.
    pub fn new(rules: &Rules, loadout: Loadout, set_aside: Vec<KeptLot>) -> Self {
        let Loadout { lots, year, rural, skill } = loadout;
        let keep = |Lot { item, count, options }| KeptLot {
            rulebook: rules.book_of(&item).name.clone(),
            item: item.name,
            count,
            options,
        };
        Self { lots: lots.into_iter().map(keep).chain(set_aside).collect(), year, rural, skill }
    }

    /// What these rules can price, and what they cannot.
    pub fn under(&self, rules: &Rules) -> (Loadout, Vec<KeptLot>) {
        let (mut lots, mut set_aside) = (Vec::new(), Vec::new());
        for kept in &self.lots {
            let is_it = |id: &ItemId| id.name == kept.item && rules.book_of(id).name == kept.rulebook;
            match rules.items().map(|(id, _)| id).find(is_it) {
                Some(item) => lots.push(Lot { item, count: kept.count, options: kept.options.clone() }),
                None => set_aside.push(kept.clone()),
            }
        }
        (Loadout { lots, year: self.year, rural: self.rural, skill: self.skill }, set_aside)
    }
}
