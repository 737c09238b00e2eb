//! From an order to fire to the next thing that the shot needs, and how many shots a turn allows.

use super::loading::{Barrels, Manned};
use super::plan::{Act, Progress, Takes, TurnPlan};
use super::planner::Planner;
use super::{targeting, tasks};
use crate::rules::GunState;
use crate::scene::{Creature, Mark, StandingOrder, Toil, Verb};
use crate::sim::field::{Field, PieceRef};
use crate::sim::{Event, Refusal};

/// Clears, loads, lays and primes the gun first, as its rules require.
pub(super) fn fire(planner: &mut Planner, order: &StandingOrder) -> Result<TurnPlan, Refusal> {
    let gun = planner.piece.gun.ok_or(Refusal::NoGun)?;
    let is_over = |it: PieceRef| it.creature.map_or(!it.is_powder(), Creature::is_down);
    if matches!(order.at, Some(Mark::Piece(id)) if planner.field.piece(id).is_none_or(is_over)) {
        return Err(Refusal::TargetDown);
    }
    if matches!(gun.state, GunState::Jammed | GunState::Fouled) {
        let plan = Manned::new(planner.field, &planner.piece)?.clear()?.done_if(false);
        return Ok(if plan.time == Takes::Action { with_move(planner, order, plan) } else { plan });
    }
    match shoot(planner.field, &planner.piece, order) {
        Ok(plan) if matches!(plan.act, Some(Act::Shoot(_))) => Ok(with_move(planner, order, plan)),
        // The shot may be there to take from the end of the move.
        Err(why @ (Refusal::NoTarget | Refusal::FriendInTheWay | Refusal::OutOfRange)) => {
            let plan = order.move_to.and_then(|to| planner.move_to(Mark::Square(to)).ok());
            let plan = plan.filter(TurnPlan::takes_the_turn).ok_or(why)?;
            Ok(plan.done_if(false))
        }
        other => other,
    }
}

pub(super) fn clear(planner: &mut Planner, order: &StandingOrder) -> Result<TurnPlan, Refusal> {
    let plan = Manned::new(planner.field, &planner.piece)?.clear()?;
    Ok(if plan.act.is_some() || plan.time == Takes::Action { with_move(planner, order, plan) } else { plan })
}

/// Adds the order's move, or says why there is none.
fn with_move(planner: &mut Planner, order: &StandingOrder, mut plan: TurnPlan) -> TurnPlan {
    let Some(to) = order.move_to.filter(|to| !planner.piece.place.covers(*to)) else { return plan };
    let moved = match plan.time {
        Takes::Action => planner.move_to(Mark::Square(to)),
        _ => Err(Refusal::NoMoveLeft),
    };
    match moved {
        Ok(moved) => (plan.path, plan.time) = (moved.path, Takes::Move),
        Err(why) => plan.events.push(Event::Refused { verb: Verb::Move, why }),
    }
    plan
}

/// The shot from where the piece stands, or else this round's work towards it.
pub(super) fn shoot(field: &Field, piece: &PieceRef, order: &StandingOrder) -> Result<TurnPlan, Refusal> {
    let gun = piece.gun.ok_or(Refusal::NoGun)?;
    let time = if piece.crew.is_some() { Takes::WholeTurn } else { Takes::Action };
    let shot = |at, events| {
        TurnPlan { events, ..TurnPlan::taking(time) }.doing(Act::Shoot(at)).done_if(!order.repeat)
    };
    if let Some(explosive) = field.rules.explosive(&gun.item) {
        if !gun.has_stock_of(&gun.item.name, 1) {
            return Err(Refusal::OutOfStock);
        }
        tasks::check_fuse(field, explosive, order.rounds.unwrap_or(0))?;
        return Ok(shot(targeting::mark_for(field, piece, order)?, Vec::new()));
    }
    let manned = Manned::new(field, piece)?;
    let charging =
        manned.charge(order.rush, if order.begun && !order.rush { Barrels::All } else { Barrels::Any })?;
    if charging.takes_the_turn() {
        let is_volley = manned.fitted.weapon.volley.is_some();
        return Ok(TurnPlan {
            progress: if is_volley { Progress::Begun } else { Progress::Continues },
            ..charging
        });
    }
    if let Some(why) = manned.faults().next() {
        return Err(why);
    }
    let (at, mut events) = (targeting::mark_for(field, piece, order)?, charging.events);
    if let Some(work) = turn_to(field, &manned, at).or_else(|| manned.prime()) {
        events.extend(work.events);
        return Ok(TurnPlan { events, ..work }.done_if(false));
    }
    let turns_slowly = manned.fitted.weapon.load.retarget > 0;
    events.extend((turns_slowly && gun.drill.laid_on.is_none()).then_some(Event::Laid { at }));
    Ok(shot(at, events))
}

/// A round of turning a gun that is laid on something else.
pub(super) fn turn_to(field: &Field, manned: &Manned, at: Mark) -> Option<TurnPlan> {
    let (laid_on, rounds) = (manned.gun.drill.laid_on?, manned.fitted.weapon.load.retarget);
    let is_there = match at {
        Mark::Piece(id) => field.roster.get(id).is_some_and(|it| laid_on.is_on(id, it.place)),
        Mark::Square(_) | Mark::Air(..) => laid_on == at,
    };
    (rounds > 0 && !is_there)
        .then(|| manned.toil(Toil::Lay, rounds.into(), Act::announce(Event::Laid { at })))
}

/// Whether a piece that has fired `so_far` times this turn has time for another shot.
pub(super) fn has_another_shot(field: &Field, piece: &PieceRef, so_far: u8) -> bool {
    let Ok(manned) = Manned::new(field, piece) else { return false };
    let (load, bonuses) = (&manned.fitted.weapon.load, &manned.fitted.bonuses);
    let attacks = manned.hands.first().and_then(|id| field.creature(*id)).map_or(0, |gunner| gunner.attacks);
    let in_magazine = manned.gun.loaded && load.magazine.is_some();
    let reloads = manned.loads_in_no_time() && (!load.once_a_turn || bonuses.ignores_loading);
    so_far < attacks + u8::from(bonuses.extra_shot) && !load.takes_the_action && (in_magazine || reloads)
}
