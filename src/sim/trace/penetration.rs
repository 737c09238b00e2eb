//! A line through barriers: which it pierces, and which stops it.

use super::footprint::{Covered, Path};
use super::{Aim, BarrierHit, End, Footprint, Limit, Verdict};
use crate::grid::{self, Barrier, Crossing, Distance, Fabric, Square};
use crate::rules::{Shape, Weapon};
use crate::sim::field::Field;

pub(in crate::sim) fn trace_line(field: &Field, aim: &Aim, footprint: &mut Footprint) {
    let from = footprint.origin;
    match aim {
        Aim::Shot(shot) => {
            let to_aim_only = shot.weapon.shape == Shape::Target;
            fly(field, Some(&shot.weapon), from, shot.through, shot.reach, to_aim_only, footprint);
        }
        Aim::Blast(blast) => {
            let Some((through, range)) = blast.thrown else { return };
            fly(field, None, from, through, range.into(), true, footprint);
            // It drops short of whatever is in its way.
            footprint.origin = std::mem::take(&mut footprint.squares).last().map_or(from, |last| last.square);
            footprint.sheltered.clear();
        }
        _ => {}
    }
}

fn fly(
    field: &Field,
    weapon: Option<&Weapon>,
    from: Square,
    through: Square,
    reach: Distance,
    to_aim_only: bool,
    footprint: &mut Footprint,
) {
    // Most traces are of blows, which need no ray.
    let distance = field.distance(from, through);
    if to_aim_only && from.steps_to(through) == 1 && distance <= reach && field.view().clear(from, through) {
        footprint.squares.push(Covered { square: through, distance, behind: 0, share: 1.0 });
        footprint.path = Some(Path { from, through, stop: through.centre(), end: End::Aim });
        return;
    }
    let book = field.rules.book();
    let steps = |to: Square| from.x.abs_diff(to.x) + from.y.abs_diff(to.y);
    let in_reach =
        |to: Square| field.distance(from, to) <= reach && !(to_aim_only && steps(to) > steps(through));
    let mut line = grid::line(field.view(), from, through, in_reach, |a, b| book.family(a) == book.family(b));
    let arrives =
        line.squares.iter().find(|(square, _)| to_aim_only && *square == through).map(|aimed| aimed.1);
    line.crossings.truncate(arrives.unwrap_or(usize::MAX));

    for (index, crossing) in line.crossings.iter().enumerate() {
        let last_before = line.squares.iter().rfind(|(_, behind)| *behind <= index);
        let distance =
            last_before.map_or_else(Distance::default, |(square, _)| field.distance(from, *square));
        footprint.barriers.extend(hardest(field, weapon, crossing, distance));
        if footprint.stopper().is_some() {
            break;
        }
    }
    let pierced = footprint.barriers.iter().filter(|met| met.verdict != Verdict::Stopped).count();
    footprint.squares.reserve(line.squares.len());
    for (square, behind) in line.squares {
        if behind <= pierced {
            footprint.squares.push(Covered {
                square,
                distance: field.distance(from, square),
                behind,
                share: 1.0,
            });
        } else {
            footprint.sheltered.push(square);
        }
    }
    let (stop, end) = match footprint.stopper() {
        Some(met) => (met.point, End::Barrier),
        None if arrives.is_some() => (through.centre(), End::Aim),
        None if line.left_map => (line.end, End::MapEdge),
        None => (line.end, End::Range(reach)),
    };
    footprint.path = Some(Path { from, through, stop, end });
}

/// A joint is one barrier: the one hardest for this shot to pierce.
fn hardest(
    field: &Field,
    weapon: Option<&Weapon>,
    crossing: &Crossing,
    distance: Distance,
) -> Option<BarrierHit> {
    let book = field.rules.book();
    let judge = |barrier: &Barrier| {
        let thickness = if book.grid.oblique_thickness { barrier.slanted } else { barrier.fabric.thickness };
        let fabric = Fabric { thickness, ..barrier.fabric };
        let (limit, verdict) =
            weapon.map_or((Limit::Never, Verdict::Stopped), |gun| pierce(field, gun, fabric, distance));
        let (point, gap) = (crossing.point, crossing.gap.clone());
        BarrierHit {
            section: barrier.section,
            fabric,
            point,
            distance,
            limit,
            verdict,
            share_after: 0.0,
            gap,
        }
    };
    let difficulty =
        |met: &BarrierHit| (met.verdict, book.material(met.fabric.material).1.hardness, met.fabric.thickness);
    crossing.barriers.iter().rev().map(judge).max_by_key(difficulty)
}

fn pierce(field: &Field, weapon: &Weapon, fabric: Fabric, distance: Distance) -> (Limit, Verdict) {
    let book = field.rules.book();
    let figures = weapon.pierce.get(book.material(fabric.material).0);
    let Some(pierce) = figures.or_else(|| weapon.pierce.get(book.family(fabric.material))) else {
        return (Limit::Never, Verdict::Stopped);
    };
    let remaining_feet = (f64::from(weapon.range.listed().0) - distance.feet()).max(0.0);
    let allowed = pierce.allowed(remaining_feet);
    let limit = match allowed {
        None => Limit::Any,
        Some(allowed) if Some(allowed) == pierce.up_to => Limit::UpTo(allowed),
        Some(allowed) => Limit::ByRange { allowed, remaining_feet },
    };
    match allowed.is_none_or(|allowed| fabric.thickness <= allowed) {
        true if pierce.halves => (limit, Verdict::Halved),
        true => (limit, Verdict::Pierced),
        false => (limit, Verdict::Stopped),
    }
}
