//! Pushes, and the falls that follow from them or from going down in the air.

use super::{StepId, Writer};
use crate::grid::{self, Feet, Flight, Height, Place, Square};
use crate::rules::{Condition, Damage, DamageKind};
use crate::scene::PieceId;
use crate::sim::Event;
use crate::sim::movement::{can_step, has_stairs};

impl Writer<'_> {
    /// Moves a creature straight away from a square, until something is in the way or it has gone over an edge.
    pub fn push_back(&mut self, who: PieceId, from: Square, distance: Feet, next: StepId) -> StepId {
        let (field, walls) = (self.field, self.field.walls);
        let Some(place) = field.roster.get(who).filter(|_| distance.0 > 0).map(|it| it.place) else {
            return next;
        };
        let (near, feet, flies) = (place.nearest_to(from), walls.body(place).feet, field.flies(who));
        let level = Flight::level(near, feet + Height::HALF_SQUARE);
        let view = if place.is_aloft() { field.view_on_foot().along(&level) } else { field.view_on_foot() };
        let is_claimed = |to: Place| {
            self.pushed
                .iter()
                .any(|(other, there)| *other != who && there.steps_to(to) == 0 && walls.are_level(*there, to))
        };
        let way = grid::squares_onwards(near, near.away_from(from));
        let (mut end, mut drop) = (place, Height::ZERO);
        for square in way.take_while(|it| field.distance(near, *it).within(distance)) {
            let mut to = Place::new(place.at.offset(square.x - near.x, square.y - near.y), place.span);
            let (rise, is_on_stairs) = (
                walls.ground_under(to) - walls.body(end).feet,
                has_stairs(field, [end, to]) && !end.is_aloft(),
            );
            let is_over_an_edge = rise <= Height::SQUARE * -1 && !is_on_stairs;
            if flies && (is_over_an_edge || end.is_aloft()) {
                to.elevation = (rise * -1).clamp(Height::ZERO, Height::LIMIT);
            }
            let is_open = (rise < Height::SQUARE || is_on_stairs)
                && walls.has_space_for(to)
                && can_step(view, place.span, place.at, to.at);
            if !is_open || !field.has_room(to, |id| id == who) || is_claimed(to) {
                break;
            }
            end = to;
            if is_over_an_edge && !flies {
                drop = rise.abs();
                break;
            }
        }
        if end == place {
            return next;
        }
        self.pushed.push((who, end));
        let fallen = self.fall(who, drop, next);
        self.say(Event::Pushed { who, to: end.at, elevation: end.elevation }, fallen)
    }

    pub fn fall_from_the_air(&mut self, who: PieceId) -> StepId {
        let drop = self.field.roster.get(who).map(|slot| self.field.walls.drop_under(slot.place));
        self.fall(who, drop.unwrap_or_default(), StepId::END)
    }

    fn fall(&mut self, who: PieceId, drop: Height, mut next: StepId) -> StepId {
        if drop == Height::ZERO {
            return next;
        }
        next = self.say(Event::Afflicted { who, condition: Condition::Prone, time: None }, next);
        if let Some(dice) = self.field.rules.book().checks.fall.dice(drop) {
            next = self.wound_apart(who, Damage { dice, kind: DamageKind::BLUDGEONING }, next);
        }
        self.say(Event::Fell { who, drop }, next)
    }
}
