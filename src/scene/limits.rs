//! What a drill leaves to the coach: where pieces may start, and what must stay as it is.

use super::{PieceId, Scene};
use crate::grid::{MapSize, Square};
use crate::rules::Name;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Limits {
    pub zones: Vec<Zone>,
    pub locked_places: Vec<PieceId>,
    pub locked_orders: Vec<PieceId>,
}

/// A rectangle of a side's deployment zone, from its top left square to its bottom right.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Zone {
    pub side: Name,
    pub from: Square,
    pub to: Square,
}

impl Zone {
    /// The part that is on the map, between any two opposite corners.
    pub fn new(side: Name, corners: [Square; 2], size: MapSize) -> Option<Self> {
        size.crop(corners).map(|[from, to]| Self { side, from, to })
    }

    pub fn holds(&self, square: Square) -> bool {
        (self.from.x..=self.to.x).contains(&square.x) && (self.from.y..=self.to.y).contains(&square.y)
    }
}

impl Limits {
    pub fn zones_of<'a>(&'a self, side: &'a Name) -> impl Iterator<Item = &'a Zone> + Clone {
        self.zones.iter().filter(move |zone| zone.side == *side)
    }

    pub(super) fn forget(&mut self, id: PieceId) {
        self.locked_places.retain(|other| *other != id);
        self.locked_orders.retain(|other| *other != id);
    }
}

impl Scene {
    /// The limits of another moment in the same game, less whatever names a piece, side or square that is not here.
    pub fn limits_from(&self, other: &Self) -> Limits {
        let mut limits =
            other.setting.drill.as_ref().map(|drill| Limits::clone(&drill.limits)).unwrap_or_default();
        for locks in [&mut limits.locked_places, &mut limits.locked_orders] {
            locks.retain(|id| self.piece(*id).is_some() && self.id_of(*id) == other.id_of(*id));
        }
        limits.zones.retain(|zone| self.walls.size.holds(zone.to) && self.sides().contains(&zone.side));
        limits
    }
}
