//! Cones and bursts.

use super::effect::trace_effect;
use super::footprint::Covered;
use super::{Aim, End, Footprint, Target};
use crate::grid::{self, Burst, Distance, Flight, Height, Measure, Place, Spot, Square, Template};
use crate::rules::{Blast, Shape};
use crate::sim::field::{Detail, Field, Slot};

/// Widens the axis that `trace_line` has laid down.
pub(in crate::sim) fn trace_cone(field: &Field, aim: &Aim, footprint: &mut Footprint) {
    let Aim::Shot(shot) = aim else { return };
    let (Shape::Cone, Some(wedge), Some(path)) = (shot.weapon.shape, shot.weapon.cone, &mut footprint.path)
    else {
        return;
    };
    let (walls, axis, steps) = (field.walls, path.flight, shot.reach.rounded_up().squares());
    let shields = |slot: &Slot| shot.weapon.creatures_shield && slot.standing && slot.id != shot.gun;
    if let Some(body) = footprint.targets.iter().find(|it| field.roster.get(it.id).is_some_and(shields)) {
        (path.stop, path.end) = (body.spot.square.centre(), End::Body);
        footprint.barriers.truncate(body.behind);
        footprint.cleared.retain(|it| axis.fraction_at(it.point) < axis.fraction_at(path.stop));
    }
    let line_to =
        |spot: Spot, place: Place| Flight::between(axis.from, spot).with_footing(axis.footing[0], place);
    let inside = |spot: Spot| {
        let distance = field.diagonals().in_space(axis.from, spot);
        (distance <= shot.reach && wedge.holds(axis.from, axis.to, spot)).then_some(distance)
    };
    let is_shielded = |spot: Spot| {
        let line = Flight::between(axis.from, spot);
        let is_in_the_way = |square, slot: &Slot| {
            let body = walls.body(slot.place);
            shields(slot) && line.crosses(square, body.feet, body.top)
        };
        shot.weapon.creatures_shield
            && grid::squares_between(shot.from(), spot.square)
                .any(|square| field.roster.on(square).any(|it| is_in_the_way(square, it)))
    };

    let on_the_axis: Vec<Square> = footprint.squares.iter().map(|covered| covered.square).collect();
    let mut squares: Vec<Square> = match field.detail {
        Detail::Whole => walls.size.around(shot.from(), steps).collect(),
        Detail::Targets => field.roster.iter().flat_map(|slot| slot.place.squares()).collect(),
    };
    squares.retain(|square| inside(walls.spot_on(*square)).is_some() && !on_the_axis.contains(square));
    squares.sort_unstable_by_key(|square| (square.y, square.x));
    squares.dedup();
    footprint.sheltered.clear();
    for square in squares {
        let spot = walls.spot_on(square);
        match inside(spot).filter(|_| field.view().sees(&line_to(spot, Place::one(square)))) {
            Some(distance) => footprint.squares.push(Covered { square, distance, behind: 0, share: 1.0 }),
            None => footprint.sheltered.push(square),
        }
    }

    let beside_the_axis = footprint.squares[on_the_axis.len()..].iter().map(|it| (it.square, it.distance));
    // A big creature is shielded in a square as its cube nearest the muzzle is, so that it shows over nobody on the flat.
    let reach = |slot: &Slot, spot: Spot| {
        let nearest = Spot { z: walls.body(slot.place).centre_nearest(axis.from.z), ..spot };
        inside(spot).filter(|_| field.view().sees(&line_to(spot, slot.place)) && !is_shielded(nearest))
    };
    footprint.targets.retain(|target| !is_shielded(target.spot));
    let found = field
        .among(beside_the_axis, (shot.from(), steps), reach)
        .filter(|(slot, spot, _)| slot.is_tall() || !is_shielded(*spot));
    footprint.targets.extend(found.map(|(slot, spot, distance)| Target::new(slot.id, spot, distance, 0)));
    let shielded = footprint.squares.extract_if(.., |covered| is_shielded(walls.spot_on(covered.square)));
    footprint.sheltered.extend(shielded.map(|covered| covered.square));
    footprint.squares.sort_by_key(|covered| (covered.behind, covered.distance, covered.square));
    footprint.wedge = Some((wedge, shot.reach));
}

pub(in crate::sim) fn trace_burst(field: &Field, aim: &Aim, footprint: &mut Footprint) {
    let mut squares = match *aim {
        Aim::Measure(measure) => measured(field, measure, footprint),
        Aim::Harm { .. } => vec![(footprint.origin.square, Distance::default())],
        Aim::Blast(aim) if aim.fuse.is_none() => blasted(field, aim.blast, footprint),
        Aim::Effect(ref aim) => return trace_effect(field, aim, footprint),
        _ => return,
    };
    squares.sort_by_key(|(square, distance)| (*distance, *square));
    footprint.squares = squares
        .into_iter()
        .map(|(square, distance)| Covered { square, distance, behind: 0, share: 1.0 })
        .collect();
}

/// A burst is a ball about the ground at its corner. The other templates are only lines on the plan.
fn measured(field: &Field, measure: Measure, footprint: &mut Footprint) -> Vec<(Square, Distance)> {
    let corner = measure.corner.corner();
    footprint.origin =
        Spot { square: measure.corner, z: field.walls.ground_touching(corner) + Height::HALF_SQUARE };
    footprint.burst = Some((corner, measure.length));
    let (z, on_the_plan) = (footprint.origin.z, measure.squares(field.walls.size, field.diagonals()));
    let reach = |spot: Spot| {
        let index =
            on_the_plan.binary_search_by_key(&(spot.square.y, spot.square.x), |(it, _)| (it.y, it.x)).ok()?;
        match (measure.template, on_the_plan[index].1) {
            (Template::Burst, level) => {
                Some(field.diagonals().with_rise(level, spot.z - z)).filter(|it| it.within(measure.length))
            }
            (_, level) => Some(level),
        }
    };
    let squares: Vec<_> = on_the_plan
        .iter()
        .filter_map(|&(square, _)| Some((square, reach(field.walls.spot_on(square))?)))
        .collect();
    let found = field.among(squares.iter().copied(), (measure.corner, i32::MAX), |_, spot| reach(spot));
    footprint.targets.extend(found.map(|(slot, spot, distance)| Target::new(slot.id, spot, distance, 0)));
    squares
}

fn blasted(field: &Field, blast: Blast, footprint: &mut Footprint) -> Vec<(Square, Distance)> {
    let (rules, centre, radius) = (field.rules.book().grid, footprint.origin, blast.radius);
    let burst = Burst::new(field.view(), rules.diagonals, rules.blast_corners, centre, radius);
    let squares = burst.squares();
    let sheltered = field.walls.size.around(centre.square, radius.squares()).filter(|square| {
        let is_covered = squares.binary_search_by_key(&(square.y, square.x), |(it, _)| (it.y, it.x)).is_ok();
        !is_covered && rules.diagonals.in_space(centre, field.walls.spot_on(*square)).within(radius)
    });
    footprint.sheltered = sheltered.collect();
    footprint.burst = Some((centre.square.centre(), radius));
    if blast.does_damage() {
        footprint.sections = burst.sections(&squares);
    }
    let found = field.among(squares.iter().copied(), (centre.square, radius.squares()), |slot, spot| {
        burst.reach(spot, slot.place)
    });
    footprint.targets.extend(found.map(|(slot, spot, distance)| Target::new(slot.id, spot, distance, 0)));
    squares
}
