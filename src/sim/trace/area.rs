//! Cones and bursts.

use super::footprint::Covered;
use super::{Aim, End, Footprint};
use crate::grid::{self, Distance, Square};
use crate::rules::Shape;
use crate::sim::field::{Detail, Field};

/// Widens the axis that `trace_line` has laid down.
pub(in crate::sim) fn trace_cone(field: &Field, aim: &Aim, footprint: &mut Footprint) {
    let Aim::Shot(shot) = aim else { return };
    let (Shape::Cone, Some(wedge)) = (shot.weapon.shape, shot.weapon.cone) else { return };
    let shields = |square: Square| {
        shot.weapon.creatures_shield && field.roster.on(square).any(|it| it.standing && it.id != shot.gun)
    };
    if let Some(body) = footprint.squares.iter().find(|covered| shields(covered.square)).copied()
        && let Some(path) = &mut footprint.path
    {
        (path.stop, path.end) = (body.square.centre(), End::Body);
        footprint.barriers.truncate(body.behind);
    }

    let axis: Vec<Square> = footprint.squares.iter().map(|covered| covered.square).collect();
    footprint.sheltered.clear();
    let mut inside: Vec<Square> = match field.detail {
        Detail::Whole => {
            grid::cone(field.walls.size, shot.from, shot.through, wedge, shot.reach.rounded_up().squares())
                .collect()
        }
        Detail::Targets => {
            let taken = field.roster.iter().flat_map(|slot| slot.place.squares());
            taken.filter(|square| wedge.holds(shot.from, shot.through, *square)).collect()
        }
    };
    inside.sort_unstable_by_key(|square| (square.y, square.x));
    inside.dedup();
    for square in inside {
        let distance = field.distance(shot.from, square);
        if distance > shot.reach || axis.contains(&square) {
            continue;
        }
        if field.view().clear(shot.from, square) {
            footprint.squares.push(Covered { square, distance, behind: 0, share: 1.0 });
        } else {
            footprint.sheltered.push(square);
        }
    }
    if shot.weapon.creatures_shield {
        let shielded = |covered: &mut Covered| grid::squares_between(shot.from, covered.square).any(shields);
        footprint.sheltered.extend(footprint.squares.extract_if(.., shielded).map(|covered| covered.square));
    }
    footprint.squares.sort_by_key(|covered| (covered.behind, covered.distance, covered.square));
    footprint.wedge = Some((wedge, shot.reach));
}

pub(in crate::sim) fn trace_burst(field: &Field, aim: &Aim, footprint: &mut Footprint) {
    let (size, rules, centre) = (field.walls.size, field.rules.book().grid, footprint.origin);
    let mut squares: Vec<(Square, Distance)> = match *aim {
        Aim::Measure(measure) => {
            footprint.origin = measure.corner;
            footprint.burst = Some((measure.corner.corner(), measure.length));
            measure.squares(size, rules.diagonals)
        }
        Aim::Harm { .. } => vec![(centre, Distance::default())],
        Aim::Blast(aim) if aim.fuse.is_none() => {
            let radius = aim.blast.radius;
            let reached = grid::burst(field.view(), rules.diagonals, rules.blast_corners, centre, radius);
            let covered: Vec<Square> = reached.iter().map(|(square, _)| *square).collect();
            let row_by_row = |square: &Square| (square.y, square.x);
            let sheltered = size.around(centre, radius.squares()).filter(|square| {
                let is_covered = covered.binary_search_by_key(&row_by_row(square), row_by_row).is_ok();
                !is_covered && field.distance(centre, *square).within(radius)
            });
            footprint.sheltered = sheltered.collect();
            footprint.burst = Some((centre.centre(), radius));
            if aim.blast.does_damage() {
                footprint.sections = grid::sections_in_burst(
                    field.view(),
                    rules.diagonals,
                    rules.blast_corners,
                    centre,
                    radius,
                    &covered,
                );
            }
            reached
        }
        _ => return,
    };
    squares.sort_by_key(|(square, distance)| (*distance, *square));
    footprint.squares = squares
        .into_iter()
        .map(|(square, distance)| Covered { square, distance, behind: 0, share: 1.0 })
        .collect();
}
