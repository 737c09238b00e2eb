//! Turns taken one at a time. A turn opens with its upkeep, stays open while the GM plays it, and is then closed.

use super::initiative::initiative;
use super::loading::Manned;
use super::plan::TurnPlan;
use super::planner::Planner;
use super::turn::Clock;
use crate::scene::{Finish, Mark, OpenTurn, PieceId, StandingOrder, Toil, Verb};
use crate::sim::field::{Field, crew, readiness};
use crate::sim::movement::Routes;
use crate::sim::{Event, Refusal};

/// The order of turns, and the ways that the open one can end.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct TurnOptions {
    pub order: Vec<PieceId>,
    /// Why it can do no more.
    pub refusal: Option<Refusal>,
    pub is_automatic: bool,
    /// The work that it would go on with.
    pub goes_on_with: Option<Verb>,
    pub can_load: bool,
    pub can_prime: bool,
}

pub(in crate::sim) fn turn_options(field: &Field, routes: &mut Routes) -> TurnOptions {
    let mut options = TurnOptions { order: initiative(field), ..TurnOptions::default() };
    let Some(turn) = field.setting.turn else { return options };
    options.is_automatic = is_automatic(field, turn.who);
    match Planner::new(field, routes, turn.who) {
        Ok(mut planner) => {
            let mut verb = |finish| plan_for(&mut planner, turn, finish).map(|(order, _)| order.verb);
            options.goes_on_with = verb(Finish::AsUsual).filter(|_| !options.is_automatic);
            (options.can_load, options.can_prime) =
                (verb(Finish::Load).is_some(), verb(Finish::Prime).is_some());
        }
        Err(why) => options.refusal = Some(why),
    }
    options
}

/// A gun is played as its gunner is.
fn is_automatic(field: &Field, id: PieceId) -> bool {
    field.piece(id).and_then(|it| field.creature(field.leader(&it)?.id)).is_some_and(|it| it.automatic)
}

/// Work that was begun, or the loading that is a gun crew's whole job.
fn work_in_hand(planner: &Planner) -> Option<StandingOrder> {
    let (piece, order) = (planner.piece, |verb, at| StandingOrder::new(planner.piece.id, verb, at));
    if let Some(task) = piece.creature.and_then(|it| it.task) {
        let on = Some(Mark::Piece(task.on));
        return Some(match task.toil {
            Toil::Prepare => order(Verb::Prepare, on),
            Toil::Sift => order(Verb::Sift, on),
            _ => order(Verb::Craft, None),
        });
    }
    let drill = &piece.gun?.drill;
    let verb = match drill.work.map(|(toil, _)| toil) {
        Some(Toil::Clear | Toil::Repair) => Verb::Clear,
        Some(Toil::Rig) => {
            if drill.apart {
                Verb::Assemble
            } else {
                Verb::Dismantle
            }
        }
        Some(Toil::Refill) => Verb::Load,
        _ if drill.load.rounds > 0 || piece.crew.is_some() => Verb::Load,
        _ => return None,
    };
    Some(StandingOrder { rush: drill.rushed, ..order(verb, None) })
}

/// All such work takes the whole turn, so one who has moved does none.
fn plan_for(planner: &mut Planner, turn: OpenTurn, finish: Finish) -> Option<(StandingOrder, TurnPlan)> {
    let load = StandingOrder::new(turn.who, Verb::Load, None);
    let order = match finish {
        _ if planner.piece.place.at != turn.from => return None,
        Finish::Idle => return None,
        Finish::AsUsual => work_in_hand(planner)?,
        Finish::Load => load,
        Finish::Prime => {
            let manned = Manned::new(planner.field, &planner.piece).ok()?;
            return manned
                .prime()
                .filter(|_| manned.gun.loaded && manned.faults().next().is_none())
                .map(|it| (load, it));
        }
    };
    planner.check_by_hand(&order).ok().map(|plan| (order, plan))
}

impl Clock<'_, '_, '_> {
    pub fn close_turn(&mut self, finish: Finish) {
        let Some(turn @ OpenTurn { who, from }) = self.board.setting.turn else { return };
        let Some(&slot) = self.board.roster.get(who) else { return };
        let has_moved = slot.place.at != from;
        if finish == Finish::AsUsual && !has_moved && is_automatic(&self.board.field(), who) {
            return self.take_turn(who);
        }
        if !slot.acted && slot.takes_room {
            let start = self.start_turn(&slot, false);
            match self.plan(who, |planner| Ok(plan_for(planner, turn, finish))) {
                Ok(Some((order, plan))) => _ = self.carry_out(&order, &plan),
                // A gun that does nothing leaves its crew their own turns.
                Ok(None) if slot.parts.creature => self.board.mark_acted(who),
                Ok(None) | Err(_) => {}
            }
            self.end_turn(start);
        }
        if has_moved {
            self.board.set_moving(who, true);
        }
    }

    /// Returns whether there is anything for the GM to play.
    pub fn open_turn(&mut self, id: PieceId) -> bool {
        let field = self.board.field();
        let Some(piece) =
            field.piece(id).filter(|_| field.roster.get(id).is_some_and(|it| !it.acted && it.takes_room))
        else {
            return false;
        };
        if piece.crew.is_some() && readiness::lack_of_hands(&field, &piece).is_some() {
            self.take_turn(id);
            return false;
        }
        self.board.announce(Some(id), Event::TurnBegan);
        let open = self.board.setting.turn.take();
        self.upkeep(id);
        self.board.setting.turn = open;
        true
    }

    /// A shot or an effect by whoever has the open turn, or by their gun, is that turn.
    pub fn spend_turn_on(&mut self, actor: PieceId) {
        let field = self.board.field();
        let Some((turn, piece)) = field.setting.turn.zip(field.piece(actor)) else { return };
        let hands = if piece.crew.is_some() { crew::serving(&field, &piece) } else { crew::Hands::new() };
        if turn.who != actor && !hands.contains(&turn.who) {
            return;
        }
        for id in hands.into_iter().chain([actor]) {
            // A stun counts only the turns that are lost to it, and a shot that the GM allows does not save this one.
            let can_act = self.board.field().creature(id).is_none_or(|it| it.can_act());
            if can_act && !self.has_acted(id) {
                self.upkeep(id);
                self.board.mark_acted(id);
            }
        }
    }
}
