//! All that can be seen from a place.
//!
//! The answer for a square is always that of the exact line to it. Most squares are spared that line: in each of many
//! directions, everything before the first obstacle is in sight, and everything behind the first whole wall is not.

use std::sync::LazyLock;

use glam::DVec2;

use super::{Flight, Place, Point, Square, SquareSet, View, Wall, Walls, straight_runs};

const DIRECTIONS: usize = 4096;
/// In squares. It is far more than any rounding.
const MARGIN: f64 = 0.01;

impl Walls {
    /// Whether there is a line from one to the other's centre, or to its top.
    pub fn is_in_sight(&self, viewer: Place, other: Place) -> bool {
        let (view, (eye, centre)) =
            (View { solid: Wall::stops_sight, ..self.view() }, self.facing(viewer, other));
        let line = Flight::between(eye, centre).with_footing(viewer, other);
        view.sees(&line) || (self.has_heights() && view.sees(&line.aimed_at(self.body(other).top)))
    }
}

/// Whatever might come between two squares, as lines on the plan.
#[derive(Debug)]
pub(crate) struct Obstacles {
    walls: Walls,
    lines: Vec<Obstacle>,
}

#[derive(Debug)]
struct Obstacle {
    ends: [DVec2; 2],
    /// Nothing is seen past it at any height.
    is_whole: bool,
}

impl Obstacles {
    pub fn of(walls: &Walls) -> Self {
        let (mut whole, mut partial) = (Vec::new(), Vec::new());
        for (id, wall) in walls.iter().filter(|(_, wall)| wall.stops_sight()) {
            if wall.is_full_height() { &mut whole } else { &mut partial }.extend(walls.standing(id));
        }
        let view = walls.view();
        let is_solid = |square: Square| view.block(square).is_some() && walls.block_height(square).is_none();
        let (mut faces, mut edges) = (Vec::new(), Vec::new());
        for (square, _) in walls.blocks().filter(|(square, _)| view.block(*square).is_some()) {
            let open = square.sides().into_iter().filter(|(next, _)| !is_solid(*next));
            if is_solid(square) { &mut faces } else { &mut edges }.extend(open.map(|(_, ends)| ends));
        }
        for square in walls.size.squares().take_while(|_| walls.relief().is_some()) {
            let drops =
                square.sides().into_iter().filter(|(next, _)| walls.ground(*next) < walls.ground(square));
            edges.extend(drops.map(|(_, ends)| ends));
        }
        whole.extend(straight_runs(faces));
        partial.extend(straight_runs(edges));
        let line = |is_whole| {
            move |ends: (Point, Point)| Obstacle {
                ends: [ends.0, ends.1].map(|end| end.in_squares().into()),
                is_whole,
            }
        };
        let lines = whole.into_iter().map(line(true)).chain(partial.into_iter().map(line(false)));
        Self { walls: walls.clone(), lines: lines.collect() }
    }

    pub fn walls(&self) -> &Walls {
        &self.walls
    }

    /// The squares where someone of Medium size would be in sight.
    pub fn seen_from(&self, viewer: Place) -> SquareSet {
        let mut seen = SquareSet::default();
        for eye in viewer.squares() {
            let horizon = Horizon::around(eye, &self.lines);
            for square in
                self.walls.size.squares().filter(|it| viewer.span == 1 || viewer.nearest_to(*it) == eye)
            {
                let is_seen =
                    horizon.settles(DVec2::new((square.x - eye.x).into(), (square.y - eye.y).into()));
                if is_seen.unwrap_or_else(|| self.walls.is_in_sight(viewer, Place::one(square))) {
                    seen.insert(square);
                }
            }
        }
        seen
    }
}

/// Grows with the angle from 0 to [`DIRECTIONS`], with no trigonometry.
fn bearing(step: DVec2) -> f64 {
    let along = step.x / (step.x.abs() + step.y.abs());
    (if step.y < 0.0 { 3.0 + along } else { 1.0 - along }) * (DIRECTIONS / 4) as f64
}

/// The unit step at which each direction starts.
static STEPS: LazyLock<Vec<DVec2>> = LazyLock::new(|| {
    let step = |index: usize| {
        let quarters = index as f64 / (DIRECTIONS / 4) as f64;
        let (x, sign) = if quarters > 2.0 { (quarters - 3.0, -1.0) } else { (1.0 - quarters, 1.0) };
        DVec2::new(x, sign * (1.0 - x.abs())).normalize()
    };
    (0..DIRECTIONS).map(step).collect()
});

/// For each direction, how far it is certainly clear, and from how far it is certainly not.
struct Horizon(Vec<[f64; 2]>);

impl Horizon {
    fn around(eye: Square, obstacles: &[Obstacle]) -> Self {
        let (mut horizon, origin) =
            (Self(vec![[f64::MAX; 2]; DIRECTIONS]), DVec2::from(eye.centre().in_squares()));
        obstacles.iter().for_each(|it| horizon.add(it.ends.map(|end| end - origin), it.is_whole));
        horizon
    }

    fn add(&mut self, [a, b]: [DVec2; 2], is_whole: bool) {
        let (a, b) = if a.perp_dot(b) < 0.0 { (b, a) } else { (a, b) };
        let run = b - a;
        let nearest = (a + run * (-a.dot(run) / run.length_squared().max(1e-18)).clamp(0.0, 1.0)).length();
        if nearest < MARGIN {
            return self.0.iter_mut().for_each(|[clear, _]| *clear = 0.0);
        }
        let [first, last] = [a, b].map(|end| bearing(end) as usize + DIRECTIONS);
        // Rounding may put the ends of a line that points at the eye the wrong way round.
        let last = if last + 1 < first { last + DIRECTIONS } else { last };
        let distance = |index: usize| a.perp_dot(run) / STEPS[index % DIRECTIONS].perp_dot(run);
        for index in first - 2..=last + 2 {
            let [clear, dark] = &mut self.0[index % DIRECTIONS];
            if index <= first + 1 || index + 1 >= last {
                *clear = clear.min(nearest - MARGIN);
                continue;
            }
            let (one, other) = (distance(index), distance(index + 1));
            *clear = clear.min(one.min(other) - MARGIN);
            if is_whole {
                *dark = dark.min(one.max(other) + MARGIN);
            }
        }
    }

    /// `None` where only the exact line can tell.
    fn settles(&self, step: DVec2) -> Option<bool> {
        let [clear, dark] = self.0[bearing(step) as usize % DIRECTIONS];
        match step.length() {
            0.0 => None,
            distance if distance > dark => Some(false),
            distance => (distance < clear).then_some(true),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::grid::{Fabric, Height, MapSize, Relief, SectionId, Thickness, WallKind};

    fn strewn(random: &mut Xoshiro256PlusPlus, has_heights: bool) -> Walls {
        let size = MapSize { width: 30, height: 24 };
        let (mut walls, fabric) =
            (Walls::new(size), Fabric { material: Default::default(), thickness: Thickness::BLOCK });
        let square = |random: &mut Xoshiro256PlusPlus| {
            Square::new(random.random_range(0..30), random.random_range(0..24))
        };
        let top = |random: &mut Xoshiro256PlusPlus| {
            (has_heights && random.random_bool(0.5)).then(|| Height::feet(random.random_range(2..15)))
        };
        for _ in 0..random.random_range(0..25) {
            let grain = [1.0, 2.0, 7.0][random.random_range(0..3)];
            let mut end = || {
                Point::from_squares(
                    [30.0, 24.0].map(|most: f64| (random.random_range(0.0..most) * grain).round() / grain),
                )
            };
            let (from, far) = (end(), end());
            let to = match random.random_range(0..3) {
                0 => Point { x: from.x, ..far },
                1 => Point { y: from.y, ..far },
                _ => far,
            };
            let kind = WallKind::ALL[random.random_range(0..WallKind::ALL.len())];
            let id = walls.add(Wall { height: top(random), ..Wall::new(from, to, fabric, kind) });
            walls.wear_mut(SectionId::Wall(id, random.random_range(0..9))).breached = true;
        }
        for _ in 0..random.random_range(0..40) {
            let at = square(random);
            walls.set_block(at, Some(fabric));
            walls.set_block_height(at, top(random));
        }
        let hills = (0..if has_heights { 5 } else { 0 }).map(|_| {
            let corners = size.crop([square(random), square(random)]).unwrap();
            (corners, Height::feet(5 * random.random_range(-2..4)))
        });
        walls.set_relief(Relief::new(size, hills));
        walls
    }

    #[test]
    fn the_short_cut_gives_what_a_line_to_every_square_does() {
        let (mut seen_in_all, mut unseen_in_all) = (0, 0);
        for seed in 0..150 {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
            let walls = strewn(&mut random, seed % 2 == 1);
            let obstacles = Obstacles::of(&walls);
            for span in [1, 1, 1, 2] {
                let at = Square::new(random.random_range(0..28), random.random_range(0..22));
                let elevation = Height::feet(if seed % 2 == 1 { 10 * random.random_range(0..2) } else { 0 });
                let viewer = Place { elevation, ..Place::new(at, span) };
                if !walls.has_space_for(viewer) {
                    continue;
                }
                let seen = obstacles.seen_from(viewer);
                for square in walls.size.squares() {
                    let is_seen = walls.is_in_sight(viewer, Place::one(square));
                    assert_eq!(seen.contains(square), is_seen, "seed {seed}, from {viewer:?} to {square}");
                    *if is_seen { &mut seen_in_all } else { &mut unseen_in_all } += 1;
                }
            }
        }
        assert!(seen_in_all > 50_000 && unseen_in_all > 50_000);
    }
}
