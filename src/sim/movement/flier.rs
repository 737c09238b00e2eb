//! A flier's move: along its route, climbing as it must, and coming down to its goal as soon as it may.

use super::terrain::{lowest_feet, with_feet_at};
use super::{Path, Routes, Walk, Walker};
use crate::grid::{Distance, Feet, Height, Paces, Place};
use crate::sim::Refusal;

/// A square of the route.
struct Stage {
    place: Place,
    level: Feet,
    /// Above level 0: the least that its feet can be there, and the least for the step to it.
    floor: Height,
    pass: Height,
}

impl Walker<'_> {
    /// A move costs its level length and its climbs and dives together, as a distance does. Nobody bars a flier's way.
    pub(super) fn fly_towards(
        &self,
        routes: &mut Routes,
        goal: Place,
        allowed: Feet,
        arrived: impl Fn(Place) -> bool,
    ) -> Result<Walk, Refusal> {
        let (field, diagonals) = (self.field, self.field.diagonals());
        let stages = self.stages(routes, goal)?;
        let (start, wanted) = (field.walls.body(self.piece.place).feet, field.walls.body(goal).feet);
        let whole = stages.last().map_or(0, |last| last.level.0);
        let (mut path, mut peak) = (Path::new(), start);
        let mut best: Option<((Distance, f64), usize, Place)> = None;
        for (index, stage) in stages.iter().enumerate() {
            peak = peak.max(stage.pass);
            let can_afford = |z: &Height| {
                diagonals.with_rise(stage.level.into(), peak - start + (*z - peak).abs()).within(allowed)
            };
            if !can_afford(&peak) {
                break;
            }
            let ends = |to: Height| {
                let places = heights(peak, to)
                    .take_while(can_afford)
                    .map(|z| (z, with_feet_at(field, stage.place, z)));
                places.filter(|(_, place)| self.has_room(*place))
            };
            path.extend((index > 0).then(|| with_feet_at(field, stage.place, peak)));
            if let Some((_, end)) = ends(wanted.max(stage.floor)).find(|(_, place)| arrived(*place)) {
                return Ok(Walk { path: ending_at(path, index, end), arrives: true });
            }
            // It stays high enough for the rest of the way, or it would have to climb again.
            let onward =
                stages[index + 1..].iter().map(|it| it.pass).fold(wanted.max(stage.floor), Height::max);
            for (z, end) in ends(onward) {
                let (level, rise) = (Feet(whole - stage.level.0), (onward - z).abs() + (onward - wanted));
                let left = (diagonals.with_rise(level.into(), rise), f64::from(level.0) + rise.as_feet());
                best = best.filter(|best| best.0 <= left).or(Some((left, index, end)));
            }
        }
        let path = best
            .filter(|(.., end)| *end != self.piece.place)
            .map(|(_, index, end)| ending_at(path, index, end));
        Ok(Walk { path: path.unwrap_or_default(), arrives: false })
    }

    /// From its own square to the goal.
    fn stages(&self, routes: &mut Routes, goal: Place) -> Result<Vec<Stage>, Refusal> {
        let (field, gait, diagonals) = (self.field, self.gait, self.field.diagonals());
        let (goal, mut at) = (Place::new(goal.at, goal.span), self.piece.place.at);
        routes.length(field, gait, goal, at).ok_or(Refusal::NoWay)?;
        let stage = |at, walked: Paces, pass: Option<Height>| {
            let place = Place::new(at, gait.span);
            let floor = lowest_feet(field, place).ok_or(Refusal::NoWay)?;
            Ok(Stage { place, level: walked.feet(diagonals), floor, pass: pass.unwrap_or(floor) })
        };
        let (mut walked, mut stages) = (Paces::default(), vec![stage(at, Paces::default(), None)?]);
        while let Some(to) = routes.next_step(field, gait, goal, at) {
            walked = walked.and_step(diagonals, at, to, 1);
            stages.push(stage(to, walked, gait.lowest_pass(field, at, to))?);
            at = to;
        }
        Ok(stages)
    }
}

/// From one height to another by squares, both included.
fn heights(from: Height, to: Height) -> impl Iterator<Item = Height> {
    let next = move |z: &Height| (*z != to).then(|| to.clamp(*z - Height::SQUARE, *z + Height::SQUARE));
    std::iter::successors(Some(from), next)
}

/// The first `steps` of a path, with the last of them at the height of `end`.
fn ending_at(mut path: Path, steps: usize, end: Place) -> Path {
    path.truncate(steps.saturating_sub(1));
    path.push(end);
    path
}
