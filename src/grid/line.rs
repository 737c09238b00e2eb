//! The squares along a line, and the barriers between them.

use super::ray::{Along, Leg, Ray};
use super::{Crossing, Flight, MaterialId, Point, SectionId, Square, View, WallId};

/// A line out to its reach, before any rule says what stops it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Line {
    /// In order, each with the number of crossings that come before it.
    pub squares: Vec<(Square, usize)>,
    pub crossings: Vec<Crossing>,
    /// Where it leaves its last square.
    pub end: Point,
    /// The map ended before its reach did.
    pub left_map: bool,
    /// It ends in the ground.
    pub grounded: bool,
}

/// Which squares a [`Line`] has to list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Listing {
    Every,
    /// Enough to tell whether a shot arrives: its aim, and the last square before each crossing.
    Deciding,
}

/// From the centre of `from` through the centre of `through`, and on while squares are `in_reach`.
pub(crate) fn line(
    view: View<'_>,
    from: Square,
    through: Square,
    listing: Listing,
    in_reach: impl Fn(Square) -> bool,
    alike: impl Fn(MaterialId, MaterialId) -> bool,
) -> Line {
    let Some(ray) = Ray::new(from, through.centre()) else {
        return Line { end: from.centre(), ..Line::default() };
    };
    let (mut squares, mut is_bare) = (Vec::with_capacity(64), true);
    let (mut until, mut left_map) = (Along::ORIGIN, false);
    for leg in ray.legs() {
        is_bare = is_bare && (view.walls.is_all_bare() || view.is_bare_leg(&leg));
        if leg.square == from {
            continue;
        }
        (until, left_map) = (leg.enter, in_reach(leg.square));
        if !left_map || !view.walls.size.holds(leg.square) {
            break;
        }
        squares.push((leg.square, 0));
    }
    let grounding = view.grounding(ray, until);
    let (end, grounded) =
        (ray.point(grounding.map_or(until.fraction(), |it| it.fraction)), grounding.is_some());
    squares.truncate(grounding.map_or(usize::MAX, |it| it.squares));
    left_map &= !grounded;
    if is_bare {
        return Line { squares, crossings: Vec::new(), end, left_map, grounded };
    }
    let mut crossings = view.crossings(ray, grounding.map_or(until, |it| it.by_then()), alike);
    crossings.retain(|crossing| left_map || crossing.at < until);
    if let Some((grounding, flight)) = grounding.zip(view.flight) {
        crossings.retain(|crossing| grounding.comes_after(flight, crossing.at));
    }
    let legs = ray.legs().skip(1).take(squares.len());
    squares.clear();
    let counted = |leg: Leg| Some((leg.square, crossings_before(view, ray, &leg, &crossings)?));
    match listing {
        Listing::Every => squares.extend(legs.filter_map(counted)),
        Listing::Deciding => {
            // From the far end. Each of the crossings from `settled` on has its last square already.
            let mut settled = crossings.len();
            for leg in Vec::from_iter(legs).into_iter().rev() {
                let may_decide = crossings[..settled].last().is_some_and(|next| leg.enter < next.at);
                if let Some((square, before)) =
                    (may_decide || leg.square == through).then(|| counted(leg)).flatten()
                {
                    settled -= usize::from(before + 1 == settled);
                    squares.push((square, before));
                }
            }
            squares.reverse();
        }
    }
    squares.sort_by_key(|(_, before)| *before);
    Line { squares, crossings, end, left_map, grounded }
}

/// A square is wherever its centre is. `None` when a wall that the line never crosses hides the centre.
fn crossings_before(view: View<'_>, ray: Ray, leg: &Leg, crossings: &[Crossing]) -> Option<usize> {
    let entered = crossings.partition_point(|crossing| crossing.at <= leg.enter);
    let left = crossings.partition_point(|crossing| crossing.at < leg.exit);
    if entered == left && view.walls.is_undivided(leg.square) {
        return Some(entered);
    }
    let level = view.flight.map(|flight| Flight::level(leg.square, flight.z_at(leg.square)));
    let view = View { flight: level.as_ref(), ..view };
    let mut screen = view.wall_on_centre(leg.square);
    if screen.is_none() {
        for before in entered..=left {
            let start = if before == entered { leg.enter } else { crossings[before - 1].at };
            let end = if before == left { leg.exit } else { crossings[before].at };
            let on_line = ray.point(f64::midpoint(start.fraction(), end.fraction()));
            screen = view.between(leg.square, on_line).first().and_then(|hop| walls_of(hop).next());
            if screen.is_none() && (before == left || faces_firer(view, ray, leg.square, &crossings[before]))
            {
                return Some(before);
            }
        }
    }
    let crossed = crossings.iter().position(|crossing| walls_of(crossing).any(|id| Some(id) == screen))?;
    Some(entered.max(crossed + 1))
}

fn walls_of(crossing: &Crossing) -> impl Iterator<Item = WallId> {
    crossing.barriers.iter().filter_map(|barrier| match barrier.section {
        SectionId::Wall(id, _) => Some(id),
        SectionId::Block(_) => None,
    })
}

/// A joint has no one side, so there the open path to the centre decides alone.
fn faces_firer(view: View<'_>, ray: Ray, square: Square, crossing: &Crossing) -> bool {
    let mut walls = walls_of(crossing);
    let first = walls.next();
    let Some(wall) = first.filter(|first| walls.all(|id| id == *first)).and_then(|id| view.walls.get(id))
    else {
        return true;
    };
    let side = |square: Square| (wall.to - wall.from).cross(square.centre() - wall.from).signum();
    side(square) == side(ray.origin)
}
