//! What a creature does with its hands: fuses, charges, making things, and standing in at a gun.

use super::plan::{Act, Takes, TurnPlan};
use super::planner::Planner;
use crate::grid::Square;
use crate::rules::{Explosive, Time};
use crate::scene::{PieceId, StandingOrder, Toil};
use crate::sim::field::charges::{self, Preparation};
use crate::sim::field::{Field, PieceRef, crew};
use crate::sim::{Action, Event, Job, Refusal};

pub(super) fn check_fuse(field: &Field, explosive: &Explosive, rounds: u16) -> Result<(), Refusal> {
    let longest = explosive.longest_fuse.map(|time| field.rules.book().rounds(time));
    longest
        .filter(|most| u32::from(rounds) > *most)
        .map_or(Ok(()), |most_rounds| Err(Refusal::FuseTooLong { most_rounds }))
}

/// The order is done once it gets there.
fn go_and_finish(planner: &mut Planner, piece: &PieceRef, event: Event) -> Result<TurnPlan, Refusal> {
    let plan = planner.go_and(piece.place, 1, Act::announce(event))?;
    let is_there = plan.act.is_some();
    Ok(plan.done_if(is_there))
}

pub(super) fn light(
    planner: &mut Planner,
    container: PieceId,
    rounds: Option<u16>,
) -> Result<TurnPlan, Refusal> {
    planner.creature()?;
    let field = planner.field;
    let piece = field.piece(container).ok_or(Refusal::TargetDown)?;
    if piece.container.is_some_and(|it| it.fuse.is_some()) {
        return Err(Refusal::AlreadyLit);
    }
    let unlit = piece.container.filter(|it| !it.detonated && !it.empty);
    let explosive = unlit.and_then(|it| field.rules.explosive(&it.item)).ok_or(Refusal::NothingToDo)?;
    let rounds = rounds.unwrap_or(StandingOrder::USUAL_FUSE).max(1);
    check_fuse(field, explosive, rounds)?;
    go_and_finish(planner, &piece, Event::FuseLit { container, rounds })
}

/// Waits until the gun is short of hands, and then joins its crew.
pub(super) fn serve(planner: &mut Planner, gun: PieceId) -> Result<TurnPlan, Refusal> {
    planner.creature()?;
    let field = planner.field;
    let piece = field.piece(gun).ok_or(Refusal::NoGun)?;
    let (crew, weapon) =
        piece.crew.zip(piece.gun.and_then(|it| field.rules.weapon(&it.item))).ok_or(Refusal::NoGun)?;
    if crew.members.contains(&planner.piece.id) {
        return Err(Refusal::NothingToDo);
    }
    if crew::fit_hands(field, &piece).len() >= weapon.crew.max(1).into() {
        return Ok(TurnPlan::of(Takes::Action, Event::Waited));
    }
    go_and_finish(planner, &piece, Event::Joined { gun })
}

pub(super) fn prepare(
    planner: &mut Planner,
    on: PieceId,
    towards: Option<Square>,
) -> Result<TurnPlan, Refusal> {
    let (field, sapper) = (planner.field, planner.creature()?);
    let piece = field.piece(on).ok_or(Refusal::TargetDown)?;
    let towards =
        towards.or_else(|| charges::likeliest_side(field, piece.place.at)).unwrap_or(piece.place.at);
    let time = Preparation::of(field, &piece, sapper, towards)?.time;
    if piece.container.is_some_and(|it| it.set_against == Some(towards)) {
        return Ok(TurnPlan::finished());
    }
    let job = Job::Prepare { by: planner.piece.id, towards };
    work(planner, Toil::Prepare, &piece, time, Act::resolve(Action::Finish { on, job }))
}

pub(super) fn sift(planner: &mut Planner, on: PieceId) -> Result<TurnPlan, Refusal> {
    let field = planner.field;
    let piece = field.piece(on).ok_or(Refusal::TargetDown)?;
    let sanded = piece.container.filter(|it| it.inert && !it.detonated);
    let rule = sanded.and_then(|it| field.rules.explosive(&it.item)?.sifting).ok_or(Refusal::NothingToDo)?;
    work(planner, Toil::Sift, &piece, rule.time, Act::resolve(Action::Finish { on, job: Job::Sift }))
}

pub(super) fn craft(planner: &mut Planner, repeat: bool) -> Result<TurnPlan, Refusal> {
    let (field, maker) = (planner.field, planner.piece);
    let (_, craft) = field.rules.craft_for(&planner.creature()?.abilities).ok_or(Refusal::CannotCraft)?;
    for (name, amount) in &craft.uses {
        let store = crew::store_of(field, maker.id, name).and_then(|id| field.piece(id)?.gun);
        if store.is_some_and(|gun| !gun.has_stock_of(name, (*amount).into())) {
            return Err(Refusal::OutOfStock);
        }
    }
    let plan = work(planner, Toil::Craft, &maker, craft.time, Act::announce(Event::Crafted))?;
    Ok(if repeat { plan.done_if(false) } else { plan })
}

/// Walks there, rolls how long it will take, and then works a round at a time. Work that is left off is kept.
fn work(
    planner: &mut Planner,
    toil: Toil,
    on: &PieceRef,
    time: Time,
    finish: Act,
) -> Result<TurnPlan, Refusal> {
    let (worker, by) = (planner.creature()?, planner.piece.id);
    if !planner.field.next_to(planner.piece.place, on.place) {
        return Ok(TurnPlan { act: None, ..planner.go_and(on.place, 1, finish)? });
    }
    let Some(task) = worker.task.filter(|task| (task.toil, task.on) == (toil, on.id)) else {
        return Ok(TurnPlan::taking(Takes::NoTime).doing(Act::resolve(Action::Begin {
            by,
            toil,
            on: on.id,
            time,
        })));
    };
    let done = task.done.saturating_add(1);
    let plan = TurnPlan::of(Takes::WholeTurn, Event::Toiled { at: toil, done, of: task.of });
    Ok(if done >= task.of { plan.doing(finish).done_if(true) } else { plan })
}
