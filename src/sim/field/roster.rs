//! An index of the pieces by id, square and side, with the few facts that every turn asks of each.

use std::ops::Range;

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use crate::grid::{Bounds, MapSize, Place, Square, Tiles, Walls};
use crate::rules::Name;
use crate::scene::{Container, Creature, Piece, PieceId, Tactic};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) struct SideId(u16);

/// The components that an entity has, so that no query is asked for one that is not there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) struct Parts {
    pub creature: bool,
    pub gun: bool,
    pub crew: bool,
    pub container: bool,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::sim) struct Slot {
    pub id: PieceId,
    pub entity: Entity,
    pub place: Place,
    pub parts: Parts,
    pub side: Option<SideId>,
    pub standing: bool,
    /// Able to act, and not in flight.
    pub can_serve: bool,
    /// Nobody may end a move on it: a gun, powder, or a creature that is on its feet or may get up again.
    pub takes_room: bool,
    pub hidden: bool,
    pub acted: bool,
    /// It is burning or has spent an effect, and it moved in its last turn. Few turns need to look at the creature for either.
    pub needs_upkeep: bool,
    pub moving: bool,
}

impl Slot {
    /// Creatures and then objects, as a save lists them, so that no tie falls otherwise once a game is reopened.
    pub fn file_order(&self) -> (bool, PieceId) {
        (!self.parts.creature, self.id)
    }

    #[inline]
    pub fn is_enemy_of(&self, side: Option<SideId>) -> bool {
        self.side.is_some() && side.is_some() && self.side != side
    }

    #[inline]
    pub fn is_tall(&self) -> bool {
        self.place.span > 1 || self.place.is_aloft()
    }

    pub fn is_friend_of(&self, side: Option<SideId>) -> bool {
        side.is_some() && self.side == side
    }

    pub fn follow_creature(&mut self, creature: &Creature) {
        (self.standing, self.takes_room) = (creature.is_standing(), !creature.is_down());
        self.can_serve = creature.can_act() && creature.tactic != Tactic::Flee;
        (self.needs_upkeep, self.moving) = (
            (creature.conditions.fire.is_some() || !creature.used.is_empty()) && !creature.is_down(),
            creature.moving,
        );
    }

    pub fn follow_container(&mut self, container: &Container) {
        self.takes_room = !container.detonated;
    }

    /// Takes on all of a piece's state but its place.
    pub fn follow(&mut self, piece: &Piece, acted: bool) {
        (self.hidden, self.acted, self.takes_room) = (piece.label.hidden, acted, piece.crew.is_some());
        piece.creature.iter().for_each(|creature| self.follow_creature(creature));
        piece.container.iter().for_each(|container| self.follow_container(container));
    }
}

#[derive(Resource, Default)]
pub(in crate::sim) struct Roster {
    /// By id. Ids are handed out in order, so there are few gaps.
    slots: Vec<Option<Slot>>,
    squares: Tiles<SmallVec<[PieceId; 4]>>,
    /// Every creature that has a side, one side after another, so that a side's enemies are two slices.
    members: Vec<PieceId>,
    /// Each side's name, and its part of `members`.
    sides: Vec<(Name, Range<usize>)>,
    crewed_guns: Vec<PieceId>,
    /// Those that are big or aloft, and so may be reached where someone on the ground would not be.
    tall: Vec<PieceId>,
}

impl Roster {
    pub fn new(size: MapSize) -> Self {
        Self { squares: Tiles::new(Bounds::of_map(size)), ..Self::default() }
    }

    #[inline]
    pub fn get(&self, id: PieceId) -> Option<&Slot> {
        self.slots.get(id.0 as usize)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, id: PieceId) -> Option<&mut Slot> {
        self.slots.get_mut(id.0 as usize)?.as_mut()
    }

    /// In order of id.
    pub fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().flatten()
    }

    pub fn next_id(&self) -> PieceId {
        PieceId(self.slots.iter().rposition(Option::is_some).map_or(0, |last| last as u32 + 1))
    }

    /// In file order.
    #[inline]
    pub fn on(&self, square: Square) -> impl Iterator<Item = &Slot> {
        self.squares.get(square).iter().filter_map(|id| self.get(*id))
    }

    #[inline]
    pub fn is_empty(&self, square: Square) -> bool {
        self.squares.get(square).is_empty()
    }

    pub fn crewed_guns(&self) -> &[PieceId] {
        &self.crewed_guns
    }

    /// Those that are big or aloft, in no set order.
    pub fn tall(&self) -> impl Iterator<Item = &Slot> {
        self.tall.iter().filter_map(|id| self.get(*id))
    }

    /// Each side's name and creatures.
    pub fn sides(&self) -> impl Iterator<Item = (&Name, impl Iterator<Item = &Slot>)> {
        self.sides.iter().map(|(name, members)| {
            (name, self.members[members.clone()].iter().filter_map(|id| self.get(*id)))
        })
    }

    /// Those who are standing and not hidden, in no set order.
    #[inline]
    pub fn known_enemies(&self, side: Option<SideId>) -> impl Iterator<Item = &Slot> + Clone {
        let own = side.map_or(0..self.members.len(), |side| self.sides[usize::from(side.0)].1.clone());
        let members =
            self.members[..own.start].iter().chain(&self.members[own.end..]).filter_map(|id| self.get(*id));
        members.filter(|slot| slot.standing && !slot.hidden)
    }

    /// Whether a piece could end a move there, if `own` were out of the way.
    #[inline(always)]
    pub fn has_room(&self, walls: &Walls, place: Place, own: impl Fn(PieceId) -> bool) -> bool {
        let is_free = |square| {
            self.on(square)
                .all(|other| !other.takes_room || own(other.id) || !walls.are_level(place, other.place))
        };
        (place.span == 1 && self.is_empty(place.at)) || place.squares().all(is_free)
    }

    pub fn add(&mut self, piece: &Piece, entity: Entity, acted: bool) {
        let (id, place) = (piece.id, piece.place);
        let side = piece.creature.as_ref().and_then(|creature| creature.side.as_ref()).map(|name| {
            let index = self.sides.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
                self.sides.push((name.clone(), self.members.len()..self.members.len()));
                self.sides.len() - 1
            });
            self.members.insert(self.sides[index].1.end, id);
            self.resize_side(index, 1);
            SideId(index as u16)
        });
        let parts = Parts {
            creature: piece.creature.is_some(),
            gun: piece.gun.is_some(),
            crew: piece.crew.is_some(),
            container: piece.container.is_some(),
        };
        self.crewed_guns.extend(parts.crew.then_some(id));
        let mut slot = Slot {
            id,
            entity,
            place,
            parts,
            side,
            standing: false,
            can_serve: false,
            takes_room: false,
            hidden: false,
            acted,
            needs_upkeep: false,
            moving: false,
        };
        slot.follow(piece, acted);
        self.tall.extend(slot.is_tall().then_some(id));
        self.slots.resize(self.slots.len().max(id.0 as usize + 1), None);
        self.slots[id.0 as usize] = Some(slot);
        self.enter(slot.file_order(), place);
    }

    pub fn remove(&mut self, id: PieceId) -> Option<Entity> {
        let slot = self.slots.get_mut(id.0 as usize)?.take()?;
        self.leave(id, slot.place);
        self.crewed_guns.retain(|other| *other != id);
        if slot.is_tall() {
            self.tall.retain(|other| *other != id);
        }
        if let Some(SideId(side)) = slot.side {
            self.members.retain(|other| *other != id);
            self.resize_side(side.into(), -1);
        }
        Some(slot.entity)
    }

    fn resize_side(&mut self, index: usize, by: isize) {
        for (later, (_, part)) in self.sides[index..].iter_mut().enumerate() {
            let start = if later == 0 { part.start } else { part.start.saturating_add_signed(by) };
            *part = start..part.end.saturating_add_signed(by);
        }
    }

    pub fn shift(&mut self, id: PieceId, to: Place) {
        let Some(slot) = self.get_mut(id).filter(|slot| slot.place != to) else { return };
        let (was_tall, order) = (slot.is_tall(), slot.file_order());
        let from = std::mem::replace(&mut slot.place, to);
        if slot.is_tall() != was_tall {
            self.tall.retain(|other| *other != id);
            self.tall.extend((!was_tall).then_some(id));
        }
        self.leave(id, from);
        self.enter(order, to);
    }

    pub fn start_round(&mut self) {
        self.slots.iter_mut().flatten().for_each(|slot| slot.acted = false);
    }

    #[inline]
    fn enter(&mut self, order @ (_, id): (bool, PieceId), place: Place) {
        let is_earlier = |id: &PieceId| self.slots[id.0 as usize].is_some_and(|it| it.file_order() < order);
        for square in place.squares() {
            match self.squares.get_mut(square) {
                Some(here) if here.is_empty() => here.push(id),
                Some(here) => here.insert(here.partition_point(is_earlier), id),
                None => {}
            }
        }
    }

    #[inline]
    fn leave(&mut self, id: PieceId, place: Place) {
        for square in place.squares() {
            if let Some(here) = self.squares.get_mut(square) {
                if here.len() == 1 { here.clear() } else { here.retain(|other| *other != id) }
            }
        }
    }
}
