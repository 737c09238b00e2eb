//! A turn from its start to its end: upkeep, the orders in hand, and the tactic.

use super::ambush::orders_of;
use super::plan::{Progress, TurnPlan};
use super::planner::Planner;
use super::tactics::chargers;
use crate::grid::Place;
use crate::rules::{Damage, DamageKind};
use crate::scene::{PieceId, StandingOrder, Verb, WhenCharged};
use crate::sim::board::{Board, Resolver};
use crate::sim::field::crew::{self, Hands};
use crate::sim::field::{Fitted, Slot};
use crate::sim::movement::Routes;
use crate::sim::{Action, Event, Refusal};

/// Besides applying events, it keeps the books of the round: who has acted, who is moving, and each order's progress.
pub(in crate::sim) struct Clock<'a, 'w, 's> {
    pub board: &'a mut Board<'w, 's>,
    pub routes: &'a mut Routes,
    pub resolver: Resolver<'a>,
}

/// How a piece stood as its turn began.
#[derive(Clone, Copy)]
pub(super) struct TurnStart {
    id: PieceId,
    at: Place,
    primed: bool,
    load_rounds: u32,
}

impl Clock<'_, '_, '_> {
    /// It follows its orders or its tactic, unless it has had its turn.
    pub fn take_turn(&mut self, id: PieceId) {
        let Some(&slot) = self.board.roster.get(id).filter(|slot| !slot.acted && slot.takes_room) else {
            return;
        };
        let is_left = slot.parts.crew && self.answer_a_charge(id);
        let start = self.start_turn(&slot, is_left);
        if !is_left {
            self.follow_orders(id);
        }
        self.end_turn(start);
    }

    /// One turn, by hand. A refused one changes nothing.
    pub fn obey(&mut self, order: &StandingOrder) -> Result<(), Refusal> {
        self.plan(order.by, |planner| planner.check_by_hand(order))?;
        let Some(&slot) = self.board.roster.get(order.by) else { return Ok(()) };
        let start = self.start_turn(&slot, false);
        while let Ok(plan) = self.plan(order.by, |planner| planner.check_by_hand(order)) {
            if self.carry_out(order, &plan).is_none_or(|progress| progress == Progress::Done) {
                break;
            }
        }
        self.board.mark_acted(order.by);
        self.end_turn(start);
        Ok(())
    }

    pub fn end_round(&mut self) {
        self.board.end_round(&mut self.resolver);
    }

    #[inline]
    pub(super) fn plan<T>(
        &mut self,
        id: PieceId,
        ask: impl FnOnce(&mut Planner) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if std::mem::take(&mut self.board.log.walls_changed) {
            self.routes.walls_may_have_changed();
        }
        ask(&mut Planner::new(&self.board.field(), self.routes, id)?)
    }

    fn follow_orders(&mut self, id: PieceId) {
        while let Some((index, order)) = { orders_of(&self.board.field(), id).next() } {
            let mut is_able = false;
            let checked = self.plan(id, |planner| {
                is_able = true;
                planner.check(&order)
            });
            let progress = match checked {
                Ok(ref plan) => self.carry_out(&order, plan).unwrap_or(Progress::Continues),
                Err(_) if !is_able => return,
                Err(why) => {
                    self.board.announce(Some(id), Event::Refused { verb: order.verb, why });
                    if why.may_pass() {
                        break;
                    }
                    Progress::Done
                }
            };
            self.note_progress(index, progress);
            if self.has_acted(id) {
                return;
            }
        }
        if let Ok(plan) = &self.plan(id, |planner| Ok(planner.follow_tactic())) {
            self.carry_out(&StandingOrder::new(id, Verb::Fire, None), plan);
        }
    }

    pub(super) fn has_acted(&self, id: PieceId) -> bool {
        self.board.roster.get(id).is_none_or(|slot| slot.acted)
    }

    pub(super) fn note_progress(&mut self, index: usize, progress: Progress) {
        let Some(order) = self.board.setting.orders.get_mut(index) else { return };
        (order.done, order.begun) = (order.done || progress == Progress::Done, progress == Progress::Begun);
        if order.verb == Verb::Wait {
            order.rounds = order.rounds.map(|left| left.saturating_sub(1));
        }
    }

    /// Performs a plan. If that takes the turn, it is spent for the piece and for all who served it.
    /// `None` if it was cut short.
    #[inline]
    pub(super) fn carry_out(&mut self, order: &StandingOrder, plan: &TurnPlan) -> Option<Progress> {
        let (id, takes_the_turn) = (order.by, plan.takes_the_turn());
        let is_crewed = takes_the_turn && self.board.roster.get(id).is_some_and(|slot| slot.parts.crew);
        if !is_crewed {
            let progress = self.perform(order, plan);
            if takes_the_turn {
                self.board.mark_acted(id);
            }
            return progress;
        }
        let field = self.board.field();
        let hands: Hands = field.piece(id).map(|gun| crew::serving(&field, &gun)).unwrap_or_default();
        let fresh = hands.iter().filter_map(|id| field.roster.get(*id)).filter(|hand| !hand.acted);
        let starts: smallvec::SmallVec<[_; 4]> = fresh.map(|hand| self.note_start(hand)).collect();
        let progress = self.perform(order, plan);
        hands.iter().chain([&id]).for_each(|id| self.board.mark_acted(*id));
        for start in starts {
            self.upkeep(start.id);
            self.end_turn(start);
        }
        progress
    }

    /// Returns whether the crew has left the gun.
    fn answer_a_charge(&mut self, id: PieceId) -> bool {
        let field = self.board.field();
        let Some((gun, crew)) = field.piece(id).and_then(|gun| Some((gun, gun.crew?))) else { return false };
        let (answer, was_fighting) = (crew.when_charged, crew.fighting);
        let is_charged = answer != WhenCharged::Serve && !chargers(&field, &gun).is_empty();
        let is_back = |member: &Slot| !member.standing || crew::is_at_hand(&field, member.place, gun.place);
        if is_charged && !(was_fighting && answer == WhenCharged::Fight) {
            self.board.announce(Some(id), Event::Charged { answer });
        } else if !is_charged
            && was_fighting
            && crew.members.iter().filter_map(|id| field.roster.get(*id)).all(is_back)
        {
            self.board.announce(Some(id), Event::Rallied);
        }
        is_charged
    }

    #[inline]
    fn note_start(&self, slot: &Slot) -> TurnStart {
        let drill =
            slot.parts.gun.then(|| self.board.field().piece(slot.id)?.gun).flatten().map(|gun| &gun.drill);
        let (primed, load_rounds) = drill.map_or((false, 0), |drill| (drill.primed, drill.load.rounds));
        TurnStart { id: slot.id, at: slot.place, primed, load_rounds }
    }

    /// After upkeep, a load that has lost a hand since the last round is interrupted.
    #[inline]
    pub(super) fn start_turn(&mut self, slot: &Slot, is_left: bool) -> TurnStart {
        self.upkeep(slot.id);
        if let Some(gun) = self.board.gun_mut(slot.id) {
            gun.drill.watching = false;
            let field = self.board.field();
            let has_lost_a_hand = field.piece(slot.id).filter(|_| slot.parts.crew).is_some_and(|piece| {
                let loaders = piece.gun.map_or(&[][..], |gun| &gun.drill.load.loaders);
                !loaders.is_empty()
                    && (is_left || {
                        let hands = crew::serving(&field, &piece);
                        loaders.iter().any(|it| !hands.contains(it))
                    })
            });
            if has_lost_a_hand {
                self.board.announce(Some(slot.id), Event::Interrupted);
            }
        }
        self.note_start(slot)
    }

    /// Fire does its damage, and spent effects may come back. A turn that is open has had this already.
    #[inline]
    pub(super) fn upkeep(&mut self, who: PieceId) {
        if self.board.roster.get(who).is_some_and(|slot| slot.needs_upkeep)
            && self.board.setting.turn.is_none_or(|open| open.who != who)
        {
            self.burn_and_recharge(who);
        }
    }

    fn burn_and_recharge(&mut self, who: PieceId) {
        let field = self.board.field();
        let Some(creature) = field.creature(who) else { return };
        let burn = |dice| Action::Harm { target: who, damage: Damage { dice, kind: DamageKind::FIRE } };
        let recharge = |&(effect, _): &_| {
            Some(Action::Recharge { who, effect, from: field.effect(creature, effect)?.recharge? })
        };
        let fire = creature.conditions.fire.map(|fire| burn(fire.damage));
        for action in Vec::from_iter(fire.into_iter().chain(creature.used.iter().filter_map(recharge))) {
            self.resolver.act(self.board, action);
        }
    }

    /// A fuse cannot be left burning, and some loads cannot be left for a round.
    #[inline]
    pub(super) fn end_turn(&mut self, start: TurnStart) {
        let id = start.id;
        let moved = self.board.roster.get(id).is_some_and(|slot| slot.place != start.at);
        self.board.set_moving(id, moved);
        if !start.primed && start.load_rounds == 0 {
            return;
        }
        let field = self.board.field();
        let Some((piece, gun)) = field.piece(id).and_then(|piece| Some((piece, piece.gun?))) else { return };
        let is_idle = start.load_rounds > 0 && gun.drill.load.rounds == start.load_rounds;
        let restarts = is_idle && Fitted::gun(&field, &piece, None).is_some_and(|it| it.weapon.load.restarts);
        let events = [
            (start.primed && gun.drill.primed).then_some(Event::FusePinchedOut),
            restarts.then_some(Event::LoadLost { who: id }),
        ];
        events.into_iter().flatten().for_each(|event| self.board.announce(Some(id), event));
    }
}
