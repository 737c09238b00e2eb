//! What time does by itself, at the end of each round.

use smallvec::SmallVec;

use super::{Board, Resolver};
use crate::grid::Square;
use crate::rules::Condition;
use crate::scene::PieceId;
use crate::sim::field::Slot;
use crate::sim::{Action, Event};

impl Board<'_, '_> {
    pub fn end_round(&mut self, resolver: &mut Resolver) {
        self.wear_off();
        self.thin_smoke();
        self.burn_down_charges();
        self.burn_down_fuses();
        self.announce(None, Event::RoundEnded);
        resolver.run_chain(self);
    }

    /// In order of id, since a query's own order must not decide anything.
    fn pieces_where(&self, wanted: impl Fn(&Slot) -> bool) -> SmallVec<[PieceId; 8]> {
        self.roster.iter().filter(|slot| wanted(slot)).map(|slot| slot.id).collect()
    }

    fn wear_off(&mut self) {
        let has_any = |slot: &Slot| self.creatures.get(slot.entity).is_ok_and(|it| !it.conditions.is_empty());
        for who in self.pieces_where(has_any) {
            let had_its_turn = self.roster.get(who).is_some_and(|slot| slot.acted);
            for condition in
                self.creature_mut(who).map(|it| it.conditions.tick(had_its_turn)).unwrap_or_default()
            {
                if condition != Condition::Unconscious || self.make_room_to_rise(who) {
                    self.announce(Some(who), Event::Recovered { who, condition });
                }
            }
            for marker in self.creature_mut(who).map(|it| it.conditions.tick_markers()).unwrap_or_default() {
                self.announce(Some(who), Event::Unmarked { who, marker });
            }
        }
    }

    /// A scene may put someone on top of a sleeper, who then rolls aside on waking, or lies on until there is room.
    pub(super) fn make_room_to_rise(&mut self, who: PieceId) -> bool {
        let field = self.field();
        let Some(&Slot { place, takes_room: true, .. }) = field.roster.get(who) else { return true };
        if place.squares().all(|square| {
            field
                .roster
                .on(square)
                .all(|other| other.id == who || !other.standing || !field.walls.are_level(place, other.place))
        }) {
            return true;
        }
        let is_free = |at: &Square| {
            let there = place.moved_to(*at);
            field.has_room(there, |id| id == who)
                && field.walls.ground_under(there) == field.walls.ground_under(place)
                && there
                    .squares()
                    .all(|it| field.walls.has_floor(it) && field.view_on_foot().clear(place.at, it))
        };
        let free = place.at.around(2).filter(is_free).min_by_key(|at| field.distance(place.at, *at));
        free.map(|to| self.announce(Some(who), Event::moved(who, place.moved_to(to)))).is_some()
    }

    fn thin_smoke(&mut self) {
        let (wind, before) = (self.setting.wind, self.setting.clouds.len());
        self.setting.clouds.retain_mut(|cloud| {
            cloud.age = cloud.age.saturating_add(1);
            cloud.age < cloud.lasts.lasts(wind)
        });
        (self.setting.clouds.len()..before).for_each(|_| self.announce(None, Event::SmokeCleared));
    }

    fn burn_down_charges(&mut self) {
        let is_fizzing = |slot: &Slot| self.guns.get(slot.entity).is_ok_and(|gun| gun.hangfire.is_some());
        for by in self.pieces_where(|slot| slot.parts.gun && !slot.acted && is_fizzing(slot)) {
            let Some(gun) = self.gun_mut(by) else { continue };
            gun.hangfire.iter_mut().for_each(|it| it.rounds = it.rounds.saturating_sub(1));
            if let Some(hangfire) = gun.hangfire.take_if(|it| it.rounds == 0) {
                self.chain.push(Action::LateShot { by, at: hangfire.aim() });
            }
        }
    }

    fn burn_down_fuses(&mut self) {
        let is_lit = |slot: &Slot| self.containers.get(slot.entity).is_ok_and(|it| it.fuse.is_some());
        for id in self.pieces_where(|slot| slot.parts.container && !slot.acted && is_lit(slot)) {
            let Some(container) = self.container_mut(id) else { continue };
            container.fuse = container.fuse.and_then(|left| left.checked_sub(1)).filter(|left| *left > 0);
            if container.fuse.is_none() {
                self.chain.push(Action::light(id));
            }
        }
    }
}
