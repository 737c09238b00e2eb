//! Opening, shutting and battering doors.

use super::plan::{Act, Takes, TurnPlan};
use super::planner::Planner;
use crate::grid::{Gap, Height, Place, Point, SectionId, Square, Wall, WallId};
use crate::sim::field::Field;
use crate::sim::movement::{Gait, Walk, Way, doors_between};
use crate::sim::{Event, Refusal};

/// From a square's centre to a door along its edge or at its corner, in squares.
const ARMS_LENGTH: f64 = 0.75;

/// With no point, the door is one beside the actor.
pub(super) fn swing(planner: &mut Planner, point: Option<Point>, open: bool) -> Result<TurnPlan, Refusal> {
    planner.creature()?;
    let (field, place) = (planner.field, planner.piece.place);
    let beside = || {
        let near = place.squares().flat_map(|square| field.walls.around(square.centre()));
        near.filter(|(id, door)| door.opens() && can_touch(field, place, *id, door))
            .min_by_key(|(_, it)| it.open == open)
    };
    let (id, door) = point
        .map_or_else(beside, |point| field.walls.door_near(point, Gap::HAIRLINE))
        .ok_or(Refusal::NoDoor)?;
    if door.open == open {
        return Ok(TurnPlan::finished());
    }
    if open && door.locked {
        return Err(Refusal::Locked);
    }
    let walker = planner.walker();
    let sides = door
        .squares_beside(door.middle())
        .map(Place::one)
        .into_iter()
        .filter(|side| field.walls.size.holds(side.at));
    let lengths =
        sides.filter_map(|side| Some((planner.routes.length(field, walker.gait, side, place.at)?, side)));
    let side = lengths.min_by_key(|(length, _)| *length).map_or(place, |(_, side)| side);
    let is_there = |at: Place| can_touch(field, at, id, door) && (open || fits_beside(at, door));
    let Walk { path, arrives } = walker.towards(planner.routes, side, 1, is_there)?;
    if !arrives {
        return if side == place {
            Err(Refusal::NoWay)
        } else {
            Ok(TurnPlan { path, ..TurnPlan::taking(Takes::Move) })
        };
    }
    let mut others = door.squares().into_iter().flat_map(|square| field.roster.on(square));
    if !open && others.any(|other| other.id != planner.piece.id && !fits_beside(other.place, door)) {
        return Err(Refusal::DoorwayTaken);
    }
    let section = SectionId::Wall(id, 0);
    let event = if open { Event::Opened { section } } else { Event::Shut { section } };
    Ok(TurnPlan { path, ..TurnPlan::taking(Takes::Move) }.doing(Act::announce(event)).done_if(true))
}

fn can_touch(field: &Field, place: Place, id: WallId, door: &Wall) -> bool {
    let is_low_enough = place.elevation <= Height::SQUARE;
    is_low_enough
        && place.squares().any(|square| {
            let nearest = door.nearest_to(square.centre());
            let is_the_door = |section| matches!(section, SectionId::Wall(other, _) if other == id);
            (nearest - square.centre()).length() <= ARMS_LENGTH
                && (field.view_on_foot().between(square, nearest).first()).is_none_or(|first| {
                    first.point == nearest || first.barriers.iter().any(|it| is_the_door(it.section))
                })
        })
}

/// The shut door would cross neither a square's centre nor the piece itself.
fn fits_beside(place: Place, door: &Wall) -> bool {
    let is_cut =
        |a: Square, b: Square| door.touches(&Wall { from: a.centre(), to: b.centre(), ..door.clone() });
    !place.squares().any(|square| is_cut(square, place.at))
}

/// Goes to the first locked door or portcullis on the way to `goal`, and strikes it if that gets it there.
pub(super) fn batter(planner: &mut Planner, goal: Place, moves: u32) -> Option<TurnPlan> {
    let (field, mut place) = (planner.field, planner.piece.place);
    let gait = Gait { span: place.span, way: Way::BreakingIn };
    let (before, section) = loop {
        let to = planner.routes.next_step(field, gait, goal, place.at)?;
        let door_ahead = |square: Square| {
            let step = [square, square.offset(to.x - place.at.x, to.y - place.at.y)];
            doors_between(field, Wall::bars_the_way, step).next().map(|(_, section)| (square, section))
        };
        match place.squares().find_map(door_ahead) {
            Some(found) => break found,
            None => place.at = to,
        }
    };
    let is_near =
        |square: Square| (field.walls.middle(section) - square.centre()).length() <= 2.0 * ARMS_LENGTH;
    let is_there = |at: Place| {
        (at.covers(before) && !at.is_aloft())
            || (field.next_to(at, Place::one(before)) && at.squares().any(is_near))
    };
    let Walk { path, arrives } =
        planner.walker().towards(planner.routes, Place::one(before), moves, is_there).ok()?;
    Some(TurnPlan { path, act: arrives.then_some(Act::Batter(section)), ..TurnPlan::taking(Takes::Move) })
}
