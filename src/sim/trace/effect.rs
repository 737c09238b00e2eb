//! Where an area effect starts, and whom it catches.

use super::footprint::Covered;
use super::sight::Sight;
use super::{Footprint, Target};
use crate::grid::{Area, Feet, Flight, Height, Laid, Measure, Place, Spot, Square, Template};
use crate::rules::AreaEffect;
use crate::scene::Mark;
use crate::sim::field::{Detail, Field};
use crate::sim::{Placement, Refusal, Spell};

#[derive(Debug, Clone, Copy)]
pub(in crate::sim) struct EffectAim {
    pub spell: Spell,
    pub laid: Laid,
}

pub(super) fn at_a_corner(field: &Field, effect: &AreaEffect, place: Placement) -> Laid {
    let Placement { corner, towards, height, side } = place;
    let ground = |corner: Square| field.walls.ground_touching(corner.corner());
    let from = side.map_or(ground(corner), |side| field.walls.ground(side));
    let is_level = effect.shape == Template::Burst || ground(towards) == ground(corner);
    Laid {
        measure: Measure { template: effect.shape, corner, towards, length: effect.size },
        z: from + height,
        rise: if is_level { Height::ZERO } else { ground(towards) - from },
        side,
    }
}

/// The corners of a square, nearest to another first.
fn corners(of: Square, nearest_to: Square) -> Vec<Square> {
    let mut corners: Vec<_> = Place::new(of, 2).squares().collect();
    corners.sort_by_key(|it| (2 * (nearest_to.x - it.x) + 1).pow(2) + (2 * (nearest_to.y - it.y) + 1).pow(2));
    corners
}

/// A burst goes on the near corner of its mark. A line or cone starts at a corner of whoever uses it.
pub(in crate::sim) fn from_a_creature(
    field: &Field,
    effect: &AreaEffect,
    user: Place,
    at: Mark,
) -> Result<Laid, Refusal> {
    let sight = Sight::of(field, user, at).map_err(|_| Refusal::TargetDown)?;
    let Flight { from, to, .. } = sight.line;
    let laid = |corner, towards, z, rise, side| Laid {
        measure: Measure { template: effect.shape, corner, towards, length: effect.size },
        z,
        rise,
        side: Some(side),
    };
    if effect.shape == Template::Burst {
        let mut lines = [sight.line].into_iter().chain(sight.top.map(|top| sight.line.aimed_at(top)));
        let corner = corners(to.square, from.square)[0];
        return match effect.range.is_none_or(|range| sight.distance(field).within(range)) {
            false => Err(Refusal::OutOfRange),
            true if !lines.any(|line| field.view().sees(&line)) => Err(Refusal::NoClearLine),
            true => Ok(laid(corner, corner, to.z, Height::ZERO, to.square)),
        };
    }
    if from == to {
        return Err(Refusal::AtItself);
    }
    let (corners, rise) = (corners(from.square, to.square), to.z - from.z);
    let (x, y) = (to.square.x - from.square.x, to.square.y - from.square.y);
    // Square to the line between them if that covers the mark, so that it runs straight down a corridor.
    let mut parallel = corners.iter().take(2).filter(|_| (x, y) != (0, 0));
    let parallel = parallel.find_map(|corner| {
        let laid = laid(*corner, corner.offset(x, y), from.z, rise, from.square);
        let endless = Laid { measure: Measure { length: Feet(20_000), ..laid.measure }, ..laid };
        endless.holds(to, field.diagonals()).map(|_| laid)
    });
    let corner = corners[0];
    let twice_as_far = corner.offset(2 * (to.square.x - corner.x) + 1, 2 * (to.square.y - corner.y) + 1);
    Ok(parallel.unwrap_or(laid(corner, twice_as_far, from.z, rise * 2, from.square)))
}

pub(super) fn trace_effect(field: &Field, aim: &EffectAim, footprint: &mut Footprint) {
    let (laid, grid, walls) = (aim.laid, field.rules.book().grid, field.walls);
    let (area, measure) = (Area::new(field.view(), grid.diagonals, grid.blast_corners, laid), laid.measure);
    footprint.origin = Spot { square: laid.side.unwrap_or(measure.corner), z: laid.z };
    footprint.burst = Some((measure.corner.corner(), measure.length));
    (footprint.sections, footprint.straddles_a_wall) = (area.sections(), area.straddles_a_wall());
    for square in measure.bounds(walls.size) {
        if field.detail == Detail::Targets && field.roster.is_empty(square) {
            continue;
        }
        let spot = walls.spot_on(square);
        match area.reach(spot, Place::one(square)) {
            Some(distance) => footprint.squares.push(Covered { square, distance, behind: 0, share: 1.0 }),
            None => footprint.sheltered.extend(laid.holds(spot, grid.diagonals).map(|_| square)),
        }
    }
    footprint.squares.sort_by_key(|it| (it.distance, it.square));
    let spared = footprint.gunner.filter(|_| measure.template != Template::Burst);
    let squares = footprint.squares.iter().map(|it| (it.square, it.distance));
    let found =
        field.among(squares, (measure.corner, measure.steps()), |slot, spot| area.reach(spot, slot.place));
    footprint.targets.extend(found.filter(|(slot, ..)| Some(slot.id) != spared).map(
        |(slot, spot, distance)| {
            let start = Spot { square: laid.start_nearest(spot.square), z: laid.z };
            let cover = field.view().has_low_cover(&Flight::between(start, spot));
            Target { cover, ..Target::new(slot.id, spot, distance, 0) }
        },
    ));
}
