//! Where a creature can walk, or a crew can push its gun.

use rustc_hash::FxHashMap;

use super::Sim;
use super::field::{Field, Seen};
use crate::grid::{self, Feet, Paces, Place, Square};
use crate::scene::PieceId;

impl Sim {
    /// The squares that a piece could end one move on, its own included.
    pub fn within_one_move(&mut self, id: PieceId) -> Vec<Square> {
        let field = self.field();
        let Some(piece) = field.piece(id) else { return Vec::new() };
        let walks = field.walks(&piece, field.pace(&piece).unwrap_or_default());
        let mut squares: Vec<_> = walks.into_iter().filter(|(at, _)| field.has_room(&piece, *at)).collect();
        squares.sort_by_key(|(at, paces)| (*paces, *at));
        squares.into_iter().map(|(at, _)| at).collect()
    }
}

impl Field<'_, '_> {
    /// How far it goes in one move, or why it cannot.
    pub(super) fn pace(&self, piece: &Seen<'_>) -> Result<Feet, String> {
        if let Some(creature) = piece.creature {
            return Ok(creature.speed);
        }
        let name = piece.label.shown();
        let cart = piece.gun.and_then(|gun| self.rules.weapon(&gun.item)?.load.cart);
        let cart = cart.ok_or_else(|| format!("{name} has no cart to move on"))?;
        let hands = self.servants(piece);
        let slowest = hands.iter().filter_map(|id| self.creature(*id)).map(|creature| creature.speed).min();
        let slowest = slowest.ok_or_else(|| format!("{name} has nobody to push it"))?;
        Ok(if hands.len() < cart.hands_for_full_pace.into() { Feet(slowest.0 / 2) } else { slowest })
    }

    /// Anyone but an enemy can be walked past.
    fn walks(&self, piece: &Seen<'_>, limit: Feet) -> FxHashMap<Square, Paces> {
        let walker = self.servants(piece).first().and_then(|id| self.creature(*id));
        let hostile = |other: Seen<'_>| {
            other.is_standing() && other.creature.zip(walker).is_some_and(|(a, b)| a.is_enemy_of(b))
        };
        let effort = |from: Square, to: Square| {
            let mut squares = Place { at: to, ..*piece.place }.squares();
            let free = squares.all(|square| !self.on(square).any(hostile));
            (free && self.can_step(piece.place.span, from, to)).then_some(1)
        };
        grid::walk(self.walls.size, self.diagonals(), [piece.place.at], limit, effort)
    }

    pub(super) fn can_step(&self, span: i32, from: Square, to: Square) -> bool {
        let view = self.view_on_foot();
        Place { at: from, span }.squares().all(|old| {
            let new = old.offset(to.x - from.x, to.y - from.y);
            self.walls.has_floor(new) && view.clear(old, new)
        })
    }

    pub(super) fn has_room(&self, piece: &Seen<'_>, at: Square) -> bool {
        let in_the_way = |other: Seen<'_>| {
            other.id != piece.id && (other.is_standing() || other.is_powder() || other.crew.is_some())
        };
        at == piece.place.at
            || Place { at, ..*piece.place }.squares().all(|square| !self.on(square).any(in_the_way))
    }
}
