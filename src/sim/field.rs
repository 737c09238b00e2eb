//! A read-only view of the battlefield, for systems that look but do not touch.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Supposed;
use crate::grid::{Diagonals, Distance, Place, Square, View, Wall, Walls};
use crate::rules::{Condition, Rules};
use crate::scene::{Container, Creature, Crew, Gun, Label, Piece, PieceId, Prop, Setting};

/// Finds a piece's entity by its id or its square, so that no system scans every piece.
#[derive(Resource, Default)]
pub(super) struct Index {
    /// By id. Ids are handed out in order, so there are few gaps.
    entities: Vec<Option<Entity>>,
    squares: FxHashMap<Square, SmallVec<[PieceId; 2]>>,
}

impl Index {
    pub fn entity(&self, id: PieceId) -> Option<Entity> {
        *self.entities.get(id.0 as usize)?
    }

    pub fn add(&mut self, id: PieceId, entity: Entity, place: Place) {
        self.entities.resize(self.entities.len().max(id.0 as usize + 1), None);
        self.entities[id.0 as usize] = Some(entity);
        for square in place.squares() {
            let here = self.squares.entry(square).or_default();
            here.insert(here.partition_point(|other| *other < id), id);
        }
    }

    pub fn remove(&mut self, id: PieceId, place: Place) {
        self.entities.get_mut(id.0 as usize).into_iter().for_each(|entity| *entity = None);
        for square in place.squares() {
            if let Some(here) = self.squares.get_mut(&square) {
                here.retain(|other| *other != id);
                if here.is_empty() {
                    self.squares.remove(&square);
                }
            }
        }
    }

    pub fn shift(&mut self, id: PieceId, entity: Entity, place: &mut Place, to: Square) {
        self.remove(id, *place);
        place.at = to;
        self.add(id, entity, *place);
    }
}

#[derive(QueryData)]
pub(super) struct Parts {
    pub id: &'static PieceId,
    pub label: &'static Label,
    pub place: &'static Place,
    pub creature: Option<&'static Creature>,
    pub gun: Option<&'static Gun>,
    pub crew: Option<&'static Crew>,
    pub container: Option<&'static Container>,
    pub prop: Option<&'static Prop>,
}

pub(super) type Seen<'a> = PartsItem<'a, 'a>;

impl PartsItem<'_, '_> {
    pub fn is_standing(&self) -> bool {
        self.creature.is_some_and(Creature::is_standing)
    }

    /// A container that has not gone off.
    pub fn is_powder(&self) -> bool {
        self.container.is_some_and(|container| !container.detonated)
    }

    pub fn to_piece(&self) -> Piece {
        Piece {
            id: *self.id,
            label: self.label.clone(),
            place: *self.place,
            creature: self.creature.cloned(),
            gun: self.gun.cloned(),
            crew: self.crew.cloned(),
            container: self.container.cloned(),
            prop: self.prop.cloned(),
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Field<'w, 's> {
    pub rules: Res<'w, Rules>,
    pub walls: Res<'w, Walls>,
    pub setting: Res<'w, Setting>,
    pub supposed: Res<'w, Supposed>,
    index: Res<'w, Index>,
    pieces: Query<'w, 's, Parts>,
    /// For the questions that a trial asks most, a narrow query is several times quicker.
    creatures: Query<'w, 's, (&'static PieceId, &'static Place, &'static Creature)>,
}

impl Field<'_, '_> {
    pub fn piece(&self, id: PieceId) -> Option<Seen<'_>> {
        self.pieces.get(self.index.entity(id)?).ok()
    }

    pub fn need(&self, id: PieceId) -> Result<Seen<'_>, String> {
        self.piece(id).ok_or_else(|| "that piece is no longer in the scene".into())
    }

    pub fn creature(&self, id: PieceId) -> Option<&Creature> {
        self.creatures.get(self.index.entity(id)?).ok().map(|(.., creature)| creature)
    }

    /// In no set order.
    pub fn everyone(&self) -> impl Iterator<Item = Seen<'_>> {
        self.pieces.iter()
    }

    /// In no set order.
    pub fn creatures(&self) -> impl Iterator<Item = (PieceId, Place, &Creature)> {
        self.creatures.iter().map(|(id, place, creature)| (*id, *place, creature))
    }

    /// In order of id.
    pub fn on(&self, square: Square) -> impl Iterator<Item = Seen<'_>> {
        self.index.squares.get(&square).into_iter().flatten().filter_map(|id| self.piece(*id))
    }

    /// The pieces on some squares, each once: nearest first, then in file order.
    pub fn among(
        &self,
        squares: impl IntoIterator<Item = (Square, Distance)>,
    ) -> Vec<(Seen<'_>, Square, Distance)> {
        let on = |(square, distance)| self.on(square).map(move |piece| (piece, square, distance));
        let mut found: Vec<_> = squares.into_iter().flat_map(on).collect();
        found.sort_by_key(|(piece, _, distance)| (*piece.id, *distance));
        found.dedup_by_key(|(piece, ..)| *piece.id);
        found.sort_by_key(|(_, _, distance)| *distance);
        found
    }

    /// Those who serve a gun and are on their feet, the gunner first and the stunned last. For a held gun, its holder.
    pub fn servants(&self, gun: &Seen<'_>) -> SmallVec<[PieceId; 4]> {
        let Some(Crew { members, .. }) = gun.crew else {
            return gun.is_standing().then_some(*gun.id).into_iter().collect();
        };
        let standing =
            members.iter().filter_map(|id| Some((*id, self.creature(*id).filter(|it| it.is_standing())?)));
        let mut standing: SmallVec<[_; 4]> = standing.collect();
        standing.sort_by_key(|(_, creature)| creature.conditions.has(Condition::Stunned));
        standing.into_iter().map(|(id, _)| id).collect()
    }

    /// The walls as a shot meets them.
    pub fn view(&self) -> View<'_> {
        View { also_breached: &self.supposed.breached, ..self.walls.view() }
    }

    /// The walls as someone walking meets them.
    pub fn view_on_foot(&self) -> View<'_> {
        View { solid: Wall::stops_movement, ..self.view() }
    }

    pub fn diagonals(&self) -> Diagonals {
        self.rules.book().grid.diagonals
    }

    pub fn distance(&self, from: Square, to: Square) -> Distance {
        self.diagonals().between(from, to)
    }
}
