//! Areas around a square or a corner.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Diagonals, Distance, Feet, Place, Point, SectionId, Square, View, walk};
use crate::input::words;

words! {
    /// What a blast does at a corner.
    pub(crate) enum Corners as "corner rule" {
        Blocked = "blocked",
        Spreads = "spreads",
    }
}

/// The squares that a burst reaches, each with its distance.
pub(crate) fn burst(
    view: View<'_>,
    diagonals: Diagonals,
    corners: Corners,
    centre: Square,
    radius: Feet,
) -> Vec<(Square, Distance)> {
    let walked = match corners {
        Corners::Blocked => FxHashMap::default(),
        Corners::Spreads => {
            walk(view.walls.size, diagonals, [centre], radius, |from, to| view.clear(from, to).then_some(1))
        }
    };
    let reach = |square: Square| {
        let distance = diagonals.between(centre, square);
        let direct = distance.within(radius) && view.clear(centre, square);
        Some((square, if direct { distance } else { walked.get(&square)?.feet(diagonals).into() }))
    };
    view.walls.size.around(centre, radius.squares()).filter_map(reach).collect()
}

/// The sections that face a burst covering `squares`.
pub(crate) fn sections_in_burst(
    view: View<'_>,
    diagonals: Diagonals,
    corners: Corners,
    centre: Square,
    radius: Feet,
    squares: &[Square],
) -> Vec<SectionId> {
    let edge = f64::from(radius.0) / f64::from(Feet::SQUARE.0) + 0.5;
    let sees = |from: Square, section: SectionId, point: Point| {
        view.between(from, point)
            .first()
            .is_none_or(|first| first.barriers.iter().any(|b| b.section == section))
    };
    let (mut reached, mut tried) = (BTreeSet::new(), FxHashSet::default());
    for &square in squares {
        for next in square.beside().into_iter().filter(|next| view.block(*next).is_some()) {
            let section = SectionId::Block(next);
            if diagonals.between(centre, next).within(radius) && sees(square, section, next.centre()) {
                reached.insert(section);
            }
        }
        for (id, wall) in square.around(1).flat_map(|near| view.solid_near(near)) {
            // A blast that turns corners strikes from each square that it fills.
            let from = if corners == Corners::Spreads { square } else { centre };
            if !tried.insert((id, from)) {
                continue;
            }
            for section in (0..wall.sections()).map(|index| SectionId::Wall(id, index)) {
                let middle = view.walls.middle(section);
                let near = from == centre || (middle - from.centre()).length() <= 1.0;
                let in_radius = diagonals.length(middle - centre.centre()) <= edge;
                if near && in_radius && view.stands(section) && sees(from, section, middle) {
                    reached.insert(section);
                }
            }
        }
    }
    reached.into_iter().collect()
}

/// Whether `square` is part of some open area `width` across each way. The map's edge is no wall.
pub(crate) fn in_open_space(view: View<'_>, square: Square, width: Feet) -> bool {
    let span = width.squares();
    let open = |area: Place| {
        area.squares().filter(|from| view.walls.size.holds(*from)).all(|from| {
            let inside = from.beside().into_iter().filter(|next| area.nearest_to(*next) == *next);
            view.block(from).is_none() && inside.into_iter().all(|next| view.clear(from, next))
        })
    };
    Place { at: square.offset(1 - span, 1 - span), span }.squares().any(|at| open(Place { at, span }))
}
