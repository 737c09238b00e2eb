//! Closing with an enemy and getting away from danger, by order or for want of one.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::plan::{Act, Takes, TurnPlan};
use super::planner::{Planner, is_overhead};
use super::targeting::enemy_next_to;
use super::{ambush, doors, effects, gunnery, vantage};
use crate::grid::{Paces, Place, Spot, Square};
use crate::scene::{Creature, Mark, PieceId, StandingOrder, Tactic, Verb};
use crate::sim::field::{Field, PieceRef, Slot, crew};
use crate::sim::movement::{Gait, Way};
use crate::sim::script::Traced;
use crate::sim::trace::Footprint;
use crate::sim::{Action, Event, Job, Reach, Refusal};

#[inline]
pub(super) fn follow(planner: &mut Planner) -> TurnPlan {
    let (field, id) = (planner.field, planner.piece.id);
    let idle = || TurnPlan::taking(Takes::Action);
    let Some((creature, slot)) = planner.piece.creature.zip(field.roster.get(id)) else {
        // A gun with nothing to do leaves its crew free to fight.
        return shoot_unordered(planner).unwrap_or_else(|| TurnPlan::taking(Takes::NoTime));
    };
    if creature.conditions.fire.is_some() {
        return idle().doing(Act::resolve(Action::Work { on: id, job: Job::PutOut }));
    }
    if creature.tactic == Tactic::Flee {
        return flee(planner, slot).unwrap_or_else(idle);
    }
    if effects::has_one_ready(field, creature) {
        return with_an_effect(planner, creature, slot);
    }
    fight(planner, creature, slot)
}

/// It uses the effect from where it stands or, failing that, at the end of a plain move.
#[cold]
fn with_an_effect(planner: &mut Planner, creature: &Creature, slot: &Slot) -> TurnPlan {
    if let Some(action) = effects::unordered(planner.field, slot.id) {
        return TurnPlan::taking(Takes::Action).doing(Act::resolve(action));
    }
    let plan = fight(planner, creature, slot);
    let has_time = creature.tactic != Tactic::Charge && plan.time == Takes::Move && !plan.path.is_empty();
    match plan.act {
        None if has_time => plan.doing(Act::EffectOr(None)),
        Some(Act::Blow(target)) if has_time => plan.doing(Act::EffectOr(Some(target))),
        _ => plan,
    }
}

#[inline(always)]
fn fight(planner: &mut Planner, creature: &Creature, slot: &Slot) -> TurnPlan {
    let (field, id) = (planner.field, slot.id);
    let idle = || TurnPlan::taking(Takes::Action);
    if let Some(enemy) = enemy_next_to(field, slot) {
        return TurnPlan::taking(Takes::Move).doing(Act::Blow(enemy.id));
    }
    if let Some(plan) = stand_by_the_crew(planner) {
        return plan;
    }
    let no_way = || {
        let stuck = Event::Refused { verb: Verb::Move, why: Refusal::NoWay };
        field.roster.known_enemies(slot.side).next().map(|_| TurnPlan::of(Takes::Action, stuck))
    };
    match creature.tactic {
        Tactic::Hold | Tactic::Flee => None,
        Tactic::Advance => advance(planner, 1, |_| true).or_else(no_way),
        Tactic::Charge => {
            let serves_a_gun = |enemy: &Slot| crew::guns_of(field, enemy.id).next().is_some();
            close_with(planner, 2, serves_a_gun).or_else(|| advance(planner, 2, |_| true)).or_else(no_way)
        }
        Tactic::Shoot if field.roster.known_enemies(slot.side).next().is_none() => None,
        Tactic::Shoot => match gunnery::fire(planner, &StandingOrder::new(id, Verb::Fire, None)) {
            Ok(plan) => Some(plan),
            Err(why @ Refusal::FriendInTheWay) => {
                Some(TurnPlan::of(Takes::Action, Event::Refused { verb: Verb::Fire, why }))
            }
            Err(Refusal::NoTarget) => {
                let enemy = nearest_by_route(planner, Way::of(field, &planner.piece), |_| true);
                vantage::find_a_shot(planner, enemy).or_else(|| advance(planner, 1, |_| true)).or_else(no_way)
            }
            Err(_) => advance(planner, 1, |_| true).or_else(no_way),
        },
    }
    .unwrap_or_else(idle)
}

/// A gun with no orders fires if its gunner's tactic is to shoot, and they have nothing else to shoot with or to do.
fn shoot_unordered(planner: &mut Planner) -> Option<TurnPlan> {
    let field = planner.field;
    let gunner = field.piece(*crew::serving(field, &planner.piece).first()?)?;
    let is_willing = gunner.creature?.tactic == Tactic::Shoot && gunner.gun.is_none();
    // Begun, so that a volley gun loads every barrel first.
    let order = StandingOrder { begun: true, ..StandingOrder::new(planner.piece.id, Verb::Fire, None) };
    (is_willing && ambush::orders_of(field, gunner.id).next().is_none())
        .then(|| gunnery::fire(planner, &order).ok())?
}

/// The enemies who are next to any of a gun's crew. Once they have left it to fight, that is wherever they are.
pub(super) fn chargers<'a>(field: &Field<'a>, gun: &PieceRef) -> SmallVec<[&'a Slot; 4]> {
    let Some(crew) = gun.crew else { return SmallVec::new() };
    let is_there = |member: &&Slot| {
        member.standing
            && field.creature(member.id).is_some_and(|it| it.tactic != Tactic::Flee)
            && (crew.fighting || crew::is_at_hand(field, member.place, gun.place))
    };
    let members = crew.members.iter().filter_map(|id| field.roster.get(*id)).filter(is_there);
    members.filter_map(|member| enemy_next_to(field, member)).collect()
}

/// One of a crew that has left its gun goes to help the others, or else back to the gun.
#[inline]
fn stand_by_the_crew(planner: &mut Planner) -> Option<TurnPlan> {
    let (field, id) = (planner.field, planner.piece.id);
    let gun = crew::guns_of(field, id).find(|gun| gun.crew.is_some_and(|crew| crew.fighting))?;
    let chargers = chargers(field, &gun);
    if !chargers.is_empty() {
        return close_with(planner, 1, |enemy| chargers.iter().any(|it| it.id == enemy.id));
    }
    let walk = planner
        .walker()
        .towards(planner.routes, gun.place, 1, |at| crew::is_at_hand(field, at, gun.place))
        .ok()?;
    let time = if walk.path.is_empty() { Takes::Action } else { Takes::Move };
    Some(TurnPlan { path: walk.path, ..TurnPlan::taking(time) })
}

/// The known enemy that is nearest by route, among those that it can get to.
#[inline]
fn nearest_by_route<'a>(
    planner: &mut Planner<'a>,
    way: Way,
    wanted: impl Fn(&Slot) -> bool,
) -> Option<&'a Slot> {
    let (field, place) = (planner.field, planner.piece.place);
    let (gait, side) = (Gait { span: place.span, way }, field.leader(&planner.piece)?.side);
    let diagonals = field.diagonals();
    let at_best = move |enemy: &'a Slot| {
        let (here, there) = place.facing(enemy.place);
        (Paces::between(diagonals, here, there), enemy)
    };
    let ranked = field.roster.known_enemies(side).filter(|it| wanted(it)).map(at_best);
    let tie_break = |enemy: &Slot| (field.gap(place, enemy.place), enemy.id);
    let rank = |a: &(Paces, &Slot), b: &(Paces, &Slot)| {
        a.0.cmp(&b.0).then_with(|| tie_break(a.1).cmp(&tie_break(b.1)))
    };
    // On open ground the first guess is right, and nobody else need be ranked.
    let (at_best, first) = ranked.clone().min_by(rank)?;
    if planner.routes.length(field, gait, first.place, place.at) == Some(at_best) {
        return Some(first);
    }
    let mut enemies: SmallVec<[_; 8]> = ranked.collect();
    enemies.sort_unstable_by(rank);
    let (mut shortest, mut nearest) = (Paces::ENDLESS, None);
    for (at_best, enemy) in enemies {
        if at_best >= shortest {
            break;
        }
        if let Some(length) =
            planner.routes.length(field, gait, enemy.place, place.at).filter(|it| *it < shortest)
        {
            (shortest, nearest) = (length, Some(enemy));
        }
    }
    nearest
}

/// The same, leaving out those who are too far overhead for a walker.
#[inline]
fn nearest_to_strike<'a>(planner: &mut Planner<'a>, wanted: impl Fn(&Slot) -> bool) -> Option<&'a Slot> {
    let (field, piece) = (planner.field, planner.piece);
    nearest_by_route(planner, Way::of(field, &piece), |enemy| {
        !is_overhead(field, &piece, enemy.place) && wanted(enemy)
    })
}

#[inline]
fn close_with(planner: &mut Planner, moves: u32, wanted: impl Fn(&Slot) -> bool) -> Option<TurnPlan> {
    let enemy = nearest_to_strike(planner, wanted)?;
    planner.go_and(enemy.place, moves, Act::Blow(enemy.id)).ok()
}

/// With no enemy in reach, it batters the locked door in its way.
#[inline]
fn advance(planner: &mut Planner, moves: u32, wanted: impl Fn(&Slot) -> bool) -> Option<TurnPlan> {
    close_with(planner, moves, &wanted).or_else(|| {
        let enemy = nearest_by_route(planner, Way::BreakingIn, &wanted)?;
        doors::batter(planner, enemy.place, moves)
    })
}

pub(super) fn strike(planner: &mut Planner, order: &StandingOrder) -> Result<TurnPlan, Refusal> {
    planner.creature()?;
    let field = planner.field;
    let target = match order.at {
        Some(Mark::Piece(id)) if id == order.by => return Err(Refusal::NothingToDo),
        Some(Mark::Piece(id)) => field.roster.get(id).filter(|it| it.standing).ok_or(Refusal::TargetDown)?,
        Some(Mark::Square(_) | Mark::Air(..)) => return Err(Refusal::TargetDown),
        None => {
            let beside = field.roster.get(order.by).and_then(|slot| enemy_next_to(field, slot));
            beside.or_else(|| nearest_to_strike(planner, |_| true)).ok_or(Refusal::NoTarget)?
        }
    };
    let plan = planner.go_and(target.place, 1, Act::Blow(target.id))?;
    let is_struck = plan.act.is_some();
    Ok(plan.done_if(is_struck && !order.repeat))
}

/// Runs to wherever is best by `worth`, and to the nearest of equals.
fn run<K: Ord>(planner: &Planner, worth: impl Fn(Place) -> K) -> Result<TurnPlan, Refusal> {
    let (walker, place) = (planner.walker(), planner.piece.place);
    let range = walker.range(2)?;
    let best =
        range.ends().into_iter().rev().max_by_key(|at| worth(walker.place_at(*at))).unwrap_or(place.at);
    Ok(TurnPlan { path: range.path_to(best), ..TurnPlan::taking(Takes::Move) })
}

/// Cornered, it fights. Once well away, it stops.
fn flee(planner: &Planner, slot: &Slot) -> Option<TurnPlan> {
    let field = planner.field;
    let from_the_nearest =
        |place| field.roster.known_enemies(slot.side).map(|it| field.gap(place, it.place)).min();
    from_the_nearest(slot.place).filter(|gap| gap.within(Creature::FLEES_WITHIN))?;
    let plan = run(planner, from_the_nearest).ok()?;
    let cornered_by = enemy_next_to(field, slot).filter(|_| plan.path.is_empty());
    Some(TurnPlan { act: cornered_by.map(|enemy| Act::Blow(enemy.id)), ..plan })
}

/// Runs out of the blast of one lit container or of all, chains included, and stays there until it is over.
pub(super) fn take_cover(planner: &mut Planner, from: Option<Mark>) -> Result<TurnPlan, Refusal> {
    planner.creature()?;
    let field = planner.field;
    let is_meant = |piece: &PieceRef| from.is_none_or(|mark| mark.is_on(piece.id, piece.place));
    let containers = || field.everyone().filter(|piece| piece.container.is_some() && is_meant(piece));
    let lit: Vec<PieceRef> =
        containers().filter(|it| it.container.is_some_and(|it| it.fuse.is_some())).collect();
    if lit.is_empty() {
        let may_be_lit =
            from.is_some() && containers().any(|it| it.container.is_some_and(|it| it.can_explode()));
        return if may_be_lit { Err(Refusal::NothingLit) } else { Ok(TurnPlan::finished()) };
    }
    let chains: Vec<Reach> = lit.iter().filter_map(|it| chain_of(field, it.id)).collect();
    let blasts = || chains.iter().flat_map(Reach::footprints);
    let in_danger: FxHashSet<Square> = blasts().flat_map(|it| &it.squares).map(|it| it.square).collect();
    // Off the ground nobody counts on a wall for shelter.
    let is_in_the_ball = |place: Place, blast: &Footprint| {
        let nearest = Spot {
            square: place.nearest_to(blast.origin.square),
            z: field.walls.body(place).centre_nearest(blast.origin.z),
        };
        let is_above_the_ground = nearest != field.walls.spot_on(nearest.square);
        is_above_the_ground
            && blast
                .burst
                .is_some_and(|(_, radius)| field.diagonals().in_space(blast.origin, nearest).within(radius))
    };
    let is_safe = |place: Place| {
        (place.is_aloft() || !place.squares().any(|square| in_danger.contains(&square)))
            && !blasts().any(|blast| is_in_the_ball(place, blast))
    };
    if is_safe(planner.piece.place) {
        return Ok(TurnPlan::of(Takes::Action, Event::Waited));
    }
    run(planner, |place| match is_safe(place) {
        true => (true, None),
        false => (false, lit.iter().map(|it| field.gap(place, it.place)).min()),
    })
}

fn chain_of(field: &Field, container: PieceId) -> Option<Reach> {
    let action = Action::light(container);
    Traced::of(field, action).and_then(|first| Reach::of(field, action, first)).ok()
}
