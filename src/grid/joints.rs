//! How walls meet: which are connected, and where they just fail to.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Point, Wall, WallId, WallKind, Walls};

/// A slit between two walls that were meant to meet.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Gap {
    /// The sliver of wall that would close it.
    pub plug: Wall,
}

impl Gap {
    /// In squares: 9 inches. Anything wider may be an arrow slit.
    pub const HAIRLINE: f64 = 0.15;
    /// In squares. No wider than this, it comes from an exporter's rounding.
    pub const ROUNDING: f64 = 0.02;
}

impl Walls {
    /// Every gap up to `widest` squares across, which must be less than one.
    pub fn gaps(&self, widest: f64) -> Vec<Gap> {
        let is_solid =
            |wall: &Wall| matches!(wall.kind, WallKind::Wall | WallKind::Door) && wall.from != wall.to;
        // Each plug goes in as it is found, so that no gap is found again from its other side.
        let (mut plugged, mut gaps, mut seen) = (self.clone(), Vec::new(), FxHashSet::default());
        for (id, wall) in self.iter().filter(|(_, wall)| is_solid(wall)) {
            for end in [wall.from, wall.to].into_iter().filter(|end| seen.insert(*end)) {
                let away = |other: &Wall| (other.nearest_to(end) - end).length();
                let mut apart: Vec<&Wall> = plugged
                    .around(end)
                    .filter(|(other, it)| *other != id && is_solid(it) && away(it) <= widest)
                    .map(|(_, other)| other)
                    .collect();
                let mut joined = vec![wall];
                while let Some(next) = joined.pop() {
                    joined.extend(apart.extract_if(.., |other| other.touches(next)));
                }
                if let Some(other) = apart.into_iter().min_by(|a, b| away(a).total_cmp(&away(b))) {
                    let plug = self.plug(wall, end, other);
                    plugged.add(plug.clone());
                    gaps.push(Gap { plug });
                }
            }
        }
        gaps
    }

    fn plug(&self, wall: &Wall, end: Point, other: &Wall) -> Wall {
        let fabric = if wall.kind == WallKind::Wall { wall.fabric } else { other.fabric };
        let (nearest, run) = (other.nearest_to(end), other.to - other.from);
        // The nearest point of a slanted wall is rounded, and may fall just short of it.
        let beyond = -run.cross(end - other.from).signum();
        let nudge = Point { x: -run.y.signum() * beyond * 2, y: run.x.signum() * beyond * 2 };
        let to = [nearest, nearest + nudge].into_iter().filter(|to| self.size.holds_point(*to));
        // It is as high as the lower of the two, and leaves what either leaves open beneath.
        let height = wall.height.into_iter().chain(other.height).min();
        let clearance =
            Some(wall.clearance.max(other.clearance)).filter(|it| height.is_none_or(|top| *it < top));
        let clearance = clearance.unwrap_or_default();
        let plug = |to| Wall {
            height,
            clearance,
            terrain: wall.terrain,
            ..Wall::new(end, to, fabric, WallKind::Wall)
        };
        let mut plugs = to.map(plug);
        let nearer_end =
            if (other.from - end).length() < (other.to - end).length() { other.from } else { other.to };
        plugs.find(|plug| plug.touches(other)).unwrap_or_else(|| plug(nearer_end))
    }

    /// The edges between standing blocks and the floor, in straight runs.
    pub fn block_faces(&self) -> Vec<(Point, Point)> {
        let view = self.view();
        let mut faces = Vec::new();
        for (square, _) in self.blocks().filter(|(square, _)| view.block(*square).is_some()) {
            let open = square
                .sides()
                .into_iter()
                .filter(|(next, _)| self.size.holds(*next) && view.block(*next).is_none());
            faces.extend(open.map(|(_, ends)| ends));
        }
        straight_runs(faces)
    }

    /// The walls within about a square of a point, each once.
    pub fn around(&self, point: Point) -> impl Iterator<Item = (WallId, &Wall)> {
        let ids: BTreeSet<_> =
            point.square().around(1).flat_map(|square| self.near(square)).map(|it| it.0).collect();
        ids.into_iter().filter_map(|id| Some((id, self.get(id)?)))
    }

    /// The walls of one kind that `start` leads to. A door or window carries the run on without joining it.
    pub fn connected(&self, start: WallId) -> Vec<WallId> {
        let Some(kind) = self.get(start).map(|wall| wall.kind) else { return Vec::new() };
        let (mut found, mut open) = (BTreeSet::from([start]), vec![start]);
        while let Some(wall) = open.pop().and_then(|id| self.get(id)) {
            let nearly = |a: &Wall, b: &Wall| {
                [a.from, a.to].into_iter().any(|end| (b.nearest_to(end) - end).length() <= Gap::HAIRLINE)
            };
            let near =
                wall.squares().into_iter().flat_map(|square| square.around(1)).flat_map(|it| self.near(it));
            for (id, other) in near {
                let leads_on = other.kind == kind || (other.opens() && kind == WallKind::Wall);
                if leads_on
                    && !found.contains(&id)
                    && (other.touches(wall) || nearly(wall, other) || nearly(other, wall))
                {
                    found.insert(id);
                    open.push(id);
                }
            }
        }
        found.into_iter().filter(|id| self.get(*id).is_some_and(|wall| wall.kind == kind)).collect()
    }
}

/// Joins lines that carry straight on from each other. The order that they came in leaves no trace.
pub(crate) fn straight_runs(lines: impl IntoIterator<Item = (Point, Point)>) -> Vec<(Point, Point)> {
    let sorted: BTreeSet<_> = lines.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
    let (mut runs, mut ending_at) = (Vec::<(Point, Point)>::new(), FxHashMap::<Point, Vec<usize>>::default());
    for (from, to) in sorted {
        let is_straight = |index: &usize| {
            let (start, end) = runs[*index];
            let whole = to - start;
            let offset =
                whole.cross(from - start).abs() as f64 / whole.length() / (Point::UNIT as f64).powi(2);
            end == from && offset < 0.002
        };
        let index = ending_at.get(&from).and_then(|ends| ends.iter().copied().find(is_straight));
        match index {
            Some(index) => runs[index].1 = to,
            None => runs.push((from, to)),
        }
        ending_at.entry(to).or_default().push(index.unwrap_or(runs.len() - 1));
    }
    runs
}
