//! Who serves a gun. Shots, loading, carts, backfires and the window all ask here.

use smallvec::SmallVec;

use super::{Field, PieceRef};
use crate::grid::{Place, Square};
use crate::rules::Name;
use crate::scene::{Crew, PieceId};

pub(in crate::sim) type Hands = SmallVec<[PieceId; 4]>;

/// Within a walk of two squares, through no shut door, and no more than a square above or below.
#[inline]
pub(in crate::sim) fn is_at_hand(field: &Field, place: Place, gun: Place) -> bool {
    let ((from, to), view) = (field.walls.facing(place, gun), field.view_on_foot());
    let (here, there) = (from.square, to.square);
    let by_way_of = |between: Square| {
        between.steps_to(there) <= 1
            && field.walls.has_floor(between)
            && view.clear(here, between)
            && view.clear(between, there)
    };
    match here.steps_to(there) as i32 {
        _ if (from.z - to.z).squares() > 1 => false,
        0..=Crew::REACH if field.walls.is_all_bare() => true,
        0 | 1 if view.clear(here, there) => true,
        0..=Crew::REACH => here.around(1).any(by_way_of),
        _ => false,
    }
}

/// Those of its crew who are standing, able to act and at hand. For any other piece, itself if it can act.
pub(in crate::sim) fn fit_hands(field: &Field, piece: &PieceRef) -> Hands {
    let Some(crew) = piece.crew else {
        return piece.creature.filter(|it| it.can_act()).map(|_| piece.id).into_iter().collect();
    };
    let mut hands = Hands::new();
    for member in crew.members.iter().filter_map(|id| field.roster.get(*id)) {
        if member.can_serve && is_at_hand(field, member.place, piece.place) {
            hands.push(member.id);
        }
    }
    hands
}

/// Those who serve it now, the gunner first. Anyone who has spent this turn on something else cannot.
pub(in crate::sim) fn serving(field: &Field, piece: &PieceRef) -> Hands {
    let has_acted = |id: PieceId| field.roster.get(id).is_some_and(|slot| slot.acted);
    let mut hands = fit_hands(field, piece);
    if !has_acted(piece.id) {
        hands.retain(|id| !has_acted(*id));
    }
    hands
}

/// Who fires a shot, and who is there to be hurt if it goes wrong.
#[derive(Debug, Clone)]
pub(in crate::sim) struct Firing {
    pub gunner: Option<PieceId>,
    pub at_the_gun: Hands,
}

impl Firing {
    /// A single shot goes ahead with nobody serving. Its gunner is then the first who is standing, wherever they are.
    pub fn of(field: &Field, piece: &PieceRef) -> Self {
        let Some(crew) = piece.crew else { return Self::by(piece.id) };
        let hands = serving(field, piece);
        if let Some(&gunner) = hands.first() {
            return Self { gunner: Some(gunner), at_the_gun: hands };
        }
        let first = crew.members.iter().filter_map(|id| field.roster.get(*id)).find(|member| member.standing);
        let near = first.filter(|member| is_at_hand(field, member.place, piece.place));
        Self {
            gunner: first.map(|member| member.id),
            at_the_gun: near.map(|member| member.id).into_iter().collect(),
        }
    }

    pub fn by(holder: PieceId) -> Self {
        Self { gunner: Some(holder), at_the_gun: Hands::from_slice(&[holder]) }
    }
}

/// The guns whose crews a creature is in.
pub(in crate::sim) fn guns_of<'a>(field: &Field<'a>, member: PieceId) -> impl Iterator<Item = PieceRef<'a>> {
    let is_in_it = move |id: &&PieceId| field.crew(**id).is_some_and(|crew| crew.members.contains(&member));
    field.roster.crewed_guns().iter().filter(is_in_it).filter_map(|id| field.piece(*id))
}

/// Whose stock a creature draws on: its own if that lists the thing, or else that of a gun which it serves.
/// `None` when neither does, and so it never runs out.
pub(in crate::sim) fn store_of(field: &Field, who: PieceId, name: &Name) -> Option<PieceId> {
    let lists_it =
        |piece: &PieceRef| piece.gun.is_some_and(|gun| gun.stock.iter().any(|(held, _)| held == name));
    field.piece(who).into_iter().chain(guns_of(field, who)).find(lists_it).map(|piece| piece.id)
}
