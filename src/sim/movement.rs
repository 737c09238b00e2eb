//! Where a creature can walk, or a crew can push its gun.

use super::Sim;
use super::field::{Field, Seen};
use crate::grid::{self, Feet, Place, Square, View, Wall};
use crate::scene::{Creature, Ground, PieceId};

/// What decides where something can go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Gait {
    pub span: i32,
    pub on_wheels: bool,
}

impl Sim {
    /// The squares that a piece could end one move on, nearest first and its own included.
    pub fn within_one_move(&mut self, id: PieceId) -> Vec<Square> {
        let field = self.field();
        let Some(piece) = field.piece(id) else { return Vec::new() };
        let (gait, walker) = (field.gait(&piece), field.leader(&piece).map(|(_, creature)| creature));
        let effort = |from, at| {
            field.effort(gait, from, at).filter(|_| !field.enemy_on(walker, Place { at, ..*piece.place }))
        };
        let walks = grid::walk(
            field.walls.size,
            field.diagonals(),
            [piece.place.at],
            field.pace(&piece).unwrap_or_default(),
            effort,
        );
        let mut squares: Vec<_> = walks.into_iter().filter(|(at, _)| field.has_room(&piece, *at)).collect();
        squares.sort_by_key(|(at, paces)| (*paces, *at));
        squares.into_iter().map(|(at, _)| at).collect()
    }
}

impl Field<'_, '_> {
    /// How far it goes in one move. `None` for what cannot move.
    pub(super) fn pace(&self, piece: &Seen<'_>) -> Option<Feet> {
        if let Some(creature) = piece.creature {
            return Some(creature.speed);
        }
        let cart = self.rules.weapon(&piece.gun?.item)?.load.cart?;
        let hands = self.hands(piece);
        let slowest =
            hands.iter().filter_map(|id| self.creature(*id)).map(|creature| creature.speed).min()?;
        Some(if hands.len() < cart.hands_for_full_pace.into() { Feet(slowest.0 / 2) } else { slowest })
    }

    pub(super) fn gait(&self, piece: &Seen<'_>) -> Gait {
        Gait {
            span: piece.place.span,
            on_wheels: piece.crew.is_some() && piece.gun.is_some_and(|gun| !gun.drill.apart),
        }
    }

    /// How many times over a step counts, or `None` if it cannot be taken. A door that is not locked is opened.
    pub(super) fn effort(&self, gait: Gait, from: Square, to: Square) -> Option<u32> {
        let view = View { solid: Wall::bars_the_way, ..self.view() };
        let ground = |square| match (self.setting.ground_at(square), gait.on_wheels) {
            (Ground::Rough | Ground::Water, true) => None,
            (Ground::Rough | Ground::Water | Ground::Stairs, _) => Some(2),
            _ => Some(1),
        };
        let mut squares = Place { at: to, span: gait.span }.squares();
        squares
            .try_fold(1, |worst, square| Some(ground(square)?.max(worst)))
            .filter(|_| self.can_step(view, gait.span, from, to))
    }

    pub(super) fn can_step(&self, view: View<'_>, span: i32, from: Square, to: Square) -> bool {
        Place { at: from, span }.squares().all(|old| {
            let new = old.offset(to.x - from.x, to.y - from.y);
            self.walls.has_floor(old) && self.walls.has_floor(new) && view.clear(old, new)
        })
    }

    /// Anyone but an enemy can be walked past.
    pub(super) fn enemy_on(&self, walker: Option<&Creature>, place: Place) -> bool {
        let hostile = |other: Seen<'_>| {
            other.is_standing() && other.creature.zip(walker).is_some_and(|(a, b)| a.is_enemy_of(b))
        };
        place.squares().any(|square| self.on(square).any(hostile))
    }

    pub(super) fn has_room(&self, piece: &Seen<'_>, at: Square) -> bool {
        let own = |id: &PieceId| id == piece.id || piece.crew.is_some_and(|crew| crew.members.contains(id));
        let in_the_way = |other: Seen<'_>| {
            !own(other.id) && (other.is_standing() || other.is_powder() || other.crew.is_some())
        };
        at == piece.place.at
            || Place { at, ..*piece.place }.squares().all(|square| !self.on(square).any(in_the_way))
    }
}
