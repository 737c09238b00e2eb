//! Outlines to draw. They are in squares, with y downwards.

use glam::Vec2;
use rustc_hash::FxHashSet;

use crate::grid::{Place, Point, Square, Thickness, Wall, WallKind};
use crate::sim::Footprint;

pub(crate) fn spot(point: Point) -> Vec2 {
    Vec2::from(point.in_squares().map(|n| n as f32))
}

pub(crate) fn middle(place: Place) -> Vec2 {
    Vec2::new(place.at.x as f32, place.at.y as f32) + place.span as f32 / 2.0
}

/// Not to scale: a sheet of iron must show, and a castle wall must not bury its neighbours.
pub(crate) fn drawn_width(thickness: Thickness) -> f32 {
    0.07 + 0.42 * (thickness.as_inches() as f32 / 60.0).sqrt().min(1.3)
}

/// A plain wall that can be stepped over or walked under is drawn broken, as a low one is.
pub(crate) fn drawn_kind(wall: &Wall) -> WallKind {
    if wall.kind == WallKind::Wall && (wall.is_low() || wall.is_overhead()) {
        WallKind::Low
    } else {
        wall.kind
    }
}

/// The points that a curtain zigzags through.
pub(crate) fn folds(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> + Clone {
    let (count, aside) =
        ((from.distance(to) * 6.0).ceil().max(2.0), (to - from).normalize_or_zero().perp() * 0.07);
    (0..=count as u16).map(move |n| {
        let side = if n == 0 || f32::from(n) == count { 0.0 } else { f32::from(n % 2) * 2.0 - 1.0 };
        from.lerp(to, f32::from(n) / count) + aside * side
    })
}

/// Where the bars of a portcullis stand.
pub(crate) fn bars(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let count = (from.distance(to) * 4.0).ceil();
    (0..count as u16).map(move |n| from.lerp(to, (f32::from(n) + 0.5) / count))
}

/// Where a point of a door is when the door stands open.
pub(crate) fn swung(door: &Wall, point: Vec2) -> Vec2 {
    let hinge = spot(door.from);
    hinge + Vec2::from_angle(-1.25).rotate(point - hinge) / hinge.distance(spot(door.to)).max(1.0)
}

/// The edge of a footprint's squares.
pub(crate) fn edges(footprint: &Footprint) -> Vec<[Vec2; 2]> {
    let inside: FxHashSet<Square> = footprint.squares.iter().map(|covered| covered.square).collect();
    let mut edges = Vec::new();
    for covered in &footprint.squares {
        let centre = spot(covered.square.centre());
        for next in covered.square.beside().into_iter().filter(|next| !inside.contains(next)) {
            let out = (spot(next.centre()) - centre) / 2.0;
            edges.push([centre + out + out.perp(), centre + out - out.perp()]);
        }
    }
    edges
}

/// The true shape of a level cone, closed. Empty for any other shot.
pub(crate) fn cone_outline(footprint: &Footprint) -> Vec<Vec2> {
    let level = footprint.path.filter(|path| path.flight.is_level());
    let (Some(path), Some((wedge, _))) = (level, footprint.wedge) else { return Vec::new() };
    let from = spot(path.from().centre());
    let way = (spot(path.through().centre()) - from).normalize_or_zero();
    let far = footprint.squares.iter().map(|it| it.square).chain(footprint.sheltered.iter().copied());
    let length = far.map(|square| (spot(square.centre()) - from).dot(way)).fold(0.5, f32::max) + 0.5;
    let side = |sign: f32| {
        (0..=48u8).map(move |n| {
            let out = length * f32::from(n) / 48.0;
            let half = wedge.width_at(f64::from(out) * 5.0) as f32 / 10.0;
            from + way * out + way.perp() * half * sign
        })
    };
    side(1.0).chain(side(-1.0).rev()).chain(side(1.0).take(1)).collect()
}

/// The ball's path, cut wherever its damage is, with the share that each stretch carries.
pub(crate) fn flight(footprint: &Footprint) -> Vec<([Vec2; 2], f32)> {
    let Some(path) = footprint.path else { return Vec::new() };
    let from = spot(path.from().centre());
    let way = (spot(path.through().centre()) - from).normalize_or_zero();
    let along = |point: Point| (spot(point) - from).dot(way);
    let bodies = footprint.targets.iter().filter(|_| footprint.wedge.is_none());
    let bodies = bodies.map(|it| (along(it.spot.square.centre()), it.share_after));
    let mut cuts: Vec<_> =
        bodies.chain(footprint.barriers.iter().map(|met| (along(met.point), met.share_after))).collect();
    cuts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut reached, mut share) = (0.45, if footprint.wedge.is_some() { 0.1 } else { 1.0 });
    let leg = |(at, after): (f32, f64)| {
        let at = at.clamp(reached, along(path.stop).max(reached));
        let leg = ([reached, at].map(|out| from + way * out), share as f32);
        (reached, share) = (at, after.min(share));
        leg
    };
    cuts.into_iter().chain([(along(path.stop), 0.0)]).map(leg).collect()
}
