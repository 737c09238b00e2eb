//! The battlefield, open to change: scripts are played on it, and their events applied.

mod apply;
mod by_hand;
mod guns;
mod log;
mod resolve;
mod round_end;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

pub(super) use log::Log;
pub(super) use resolve::{Resolver, play_script};

use super::field::{Detail, Field, Fittings, Roster};
use super::{Chain, Supposed};
use crate::dice::DiceSource;
use crate::grid::{Place, Walls};
use crate::rules::Rules;
use crate::scene::{Container, Creature, Crew, Gun, Label, Piece, PieceId, Scene, Setting};

/// What play has brought into being. Entities cannot be made while the world is borrowed, so these wait for the end
/// of the turn.
#[derive(Resource, Default)]
pub(super) struct Arrivals {
    pub pieces: Vec<Piece>,
    /// Into hands that were empty.
    pub held: Vec<(PieceId, Gun)>,
}

impl Arrivals {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty() && self.held.is_empty()
    }
}

#[derive(SystemParam)]
pub(super) struct Board<'w, 's> {
    pub rules: Res<'w, Rules>,
    supposed: Res<'w, Supposed>,
    fittings: Res<'w, Fittings>,
    pub walls: ResMut<'w, Walls>,
    pub setting: ResMut<'w, Setting>,
    pub roster: ResMut<'w, Roster>,
    pub log: ResMut<'w, Log>,
    pub arrivals: ResMut<'w, Arrivals>,
    chain: ResMut<'w, Chain>,
    dice: ResMut<'w, DiceSource>,
    labels: Query<'w, 's, &'static mut Label>,
    places: Query<'w, 's, &'static mut Place>,
    creatures: Query<'w, 's, &'static mut Creature>,
    guns: Query<'w, 's, &'static mut Gun>,
    crews: Query<'w, 's, &'static mut Crew>,
    containers: Query<'w, 's, &'static mut Container>,
}

#[inline]
fn part<'a, C: Component<Mutability = Mutable>>(
    roster: &Roster,
    query: &'a mut Query<&'static mut C>,
    id: PieceId,
) -> Option<&'a mut C> {
    query.get_mut(roster.get(id)?.entity).ok().map(Mut::into_inner)
}

impl Board<'_, '_> {
    #[inline]
    pub fn field(&self) -> Field<'_> {
        Field {
            rules: &self.rules,
            walls: &self.walls,
            setting: &self.setting,
            supposed: &self.supposed,
            roster: &self.roster,
            fittings: &self.fittings,
            detail: Detail::Whole,
            labels: self.labels.as_readonly(),
            creatures: self.creatures.as_readonly(),
            guns: self.guns.as_readonly(),
            crews: self.crews.as_readonly(),
            containers: self.containers.as_readonly(),
        }
    }

    #[inline]
    fn creature_mut(&mut self, id: PieceId) -> Option<&mut Creature> {
        part(&self.roster, &mut self.creatures, id)
    }

    #[inline]
    pub fn gun_mut(&mut self, id: PieceId) -> Option<&mut Gun> {
        self.roster.get(id).filter(|slot| slot.parts.gun)?;
        part(&self.roster, &mut self.guns, id)
    }

    fn crew_mut(&mut self, id: PieceId) -> Option<&mut Crew> {
        part(&self.roster, &mut self.crews, id)
    }

    fn container_mut(&mut self, id: PieceId) -> Option<&mut Container> {
        part(&self.roster, &mut self.containers, id)
    }

    /// Keeps the roster in step with it.
    fn change_creature<T>(&mut self, id: PieceId, change: impl FnOnce(&mut Creature) -> T) -> Option<T> {
        let creature = part(&self.roster, &mut self.creatures, id)?;
        let result = change(creature);
        self.roster.get_mut(id)?.follow_creature(creature);
        Some(result)
    }

    #[inline]
    pub fn set_moving(&mut self, id: PieceId, moving: bool) {
        if self.roster.get(id).is_some_and(|slot| slot.parts.creature && slot.moving != moving) {
            self.change_creature(id, |creature| creature.moving = moving);
        }
    }

    pub fn shift(&mut self, id: PieceId, to: Place) {
        part(&self.roster, &mut self.places, id).into_iter().for_each(|place| *place = to);
        self.roster.shift(id, to);
    }

    pub fn mark_acted(&mut self, id: PieceId) {
        if self.roster.get_mut(id).is_none_or(|slot| !std::mem::replace(&mut slot.acted, true)) {
            self.setting.acted.push(id);
        }
    }

    /// Goes back to a scene of these same entities, without making them anew.
    pub fn reset(&mut self, scene: &Scene) {
        fn restore<C: Clone>(part: Option<&mut C>, from: &Option<C>) {
            part.zip(from.as_ref()).into_iter().for_each(|(part, from)| part.clone_from(from));
        }
        self.walls.clone_from(&scene.walls);
        self.setting.clone_from(&scene.setting);
        for piece in &scene.pieces {
            let id = piece.id;
            self.shift(id, piece.place);
            part(&self.roster, &mut self.labels, id)
                .into_iter()
                .for_each(|it| it.hidden = piece.label.hidden);
            restore(self.creature_mut(id), &piece.creature);
            restore(self.gun_mut(id), &piece.gun);
            restore(self.crew_mut(id), &piece.crew);
            restore(self.container_mut(id), &piece.container);
            self.roster
                .get_mut(id)
                .into_iter()
                .for_each(|slot| slot.follow(piece, scene.setting.acted.contains(&id)));
        }
    }
}
