//! Squares, the points between them, and the room that a piece takes up.

use std::fmt;

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use super::Height;
use crate::input::has_schema;

/// A 5-ft square, counted from the top left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<i32>", into = "[i32; 2]")]
pub(crate) struct Square {
    pub x: i32,
    pub y: i32,
}

impl Square {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// With a diagonal as one step.
    #[inline]
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The square as far from this one as `other` is, on the opposite side.
    pub fn away_from(self, other: Self) -> Self {
        self.offset(self.x - other.x, self.y - other.y)
    }

    /// Its top left corner.
    pub fn corner(self) -> Point {
        Point { x: i64::from(self.x) * Point::UNIT, y: i64::from(self.y) * Point::UNIT }
    }

    pub fn centre(self) -> Point {
        let middle = |n: i32| i64::from(n) * Point::UNIT + Point::UNIT / 2;
        Point { x: middle(self.x), y: middle(self.y) }
    }

    /// Every square up to `steps` away along each axis, this one included, row by row.
    pub fn around(self, steps: i32) -> impl Iterator<Item = Self> {
        (-steps..=steps).flat_map(move |dy| (-steps..=steps).map(move |dx| self.offset(dx, dy)))
    }

    pub fn beside(self) -> [Self; 4] {
        [self.offset(0, -1), self.offset(1, 0), self.offset(0, 1), self.offset(-1, 0)]
    }

    /// Each square [`beside`](Self::beside) it, with the ends of the edge between the two.
    pub fn sides(self) -> [(Self, (Point, Point)); 4] {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)].map(|(dx, dy)| self.offset(dx, dy).corner());
        std::array::from_fn(|side| (self.beside()[side], (corners[side], corners[side + 1])))
    }
}

impl TryFrom<Vec<i32>> for Square {
    type Error = &'static str;

    fn try_from(numbers: Vec<i32>) -> Result<Self, Self::Error> {
        let [x, y] = numbers[..] else { return Err("a square is two whole numbers, such as [4, 7]") };
        Ok(Self::new(x, y))
    }
}

has_schema!(Square, { "type": "array", "items": { "type": "integer" }, "minItems": 2, "maxItems": 2 });

impl From<Square> for [i32; 2] {
    fn from(square: Square) -> Self {
        [square.x, square.y]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// A corner coordinate, in millionths of a square.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const UNIT: i64 = 1_000_000;

    pub fn from_squares([x, y]: [f64; 2]) -> Self {
        let fine = |n: f64| (n * Self::UNIT as f64).round() as i64;
        Self { x: fine(x), y: fine(y) }
    }

    pub fn in_squares(self) -> [f64; 2] {
        [self.x, self.y].map(|n| n as f64 / Self::UNIT as f64)
    }

    pub fn square(self) -> Square {
        Square::new(self.x.div_euclid(Self::UNIT) as i32, self.y.div_euclid(Self::UNIT) as i32)
    }

    pub(super) fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    pub(super) fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// In squares.
    pub fn length(self) -> f64 {
        (self.dot(self) as f64).sqrt() / Self::UNIT as f64
    }

    /// The point `fraction` of the way along `step` from this one. Mirroring the inputs mirrors it exactly.
    pub fn along(self, step: Self, fraction: f64) -> Self {
        let part = |n: i64| (n as f64 * fraction).round() as i64;
        Self { x: self.x + part(step.x), y: self.y + part(step.y) }
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A map's extent in squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct MapSize {
    pub width: i32,
    pub height: i32,
}

impl MapSize {
    /// Keeps every product of two coordinates inside an `i64`.
    pub const LIMIT: i32 = 1000;

    pub fn new(width: i64, height: i64) -> Result<Self, String> {
        if width.min(height) < 1 {
            return Err("a map is at least 1 x 1 squares".into());
        }
        if width.max(height) > i64::from(Self::LIMIT) {
            return Err(format!("{width} x {height} squares is past the limit of {0} x {0}", Self::LIMIT));
        }
        Ok(Self { width: width as i32, height: height as i32 })
    }

    pub fn holds(self, square: Square) -> bool {
        (0..self.width).contains(&square.x) && (0..self.height).contains(&square.y)
    }

    pub fn holds_point(self, point: Point) -> bool {
        let within = |n: i64, extent: i32| (0..=i64::from(extent) * Point::UNIT).contains(&n);
        within(point.x, self.width) && within(point.y, self.height)
    }

    /// The part of a line that is on the map. Its ends are in squares, and may be any distance off.
    pub fn clip(self, from: [f64; 2], to: [f64; 2]) -> Option<(Point, Point)> {
        let extent = [self.width, self.height].map(f64::from);
        let (mut enter, mut exit) = (0.0f64, 1.0f64);
        for axis in 0..2 {
            let step = to[axis] - from[axis];
            let (a, b) = (-from[axis] / step, (extent[axis] - from[axis]) / step);
            if step != 0.0 {
                (enter, exit) = (enter.max(a.min(b)), exit.min(a.max(b)));
            } else if !(0.0..=extent[axis]).contains(&from[axis]) {
                return None;
            }
        }
        let at = |part: f64| {
            // An end that is not cut keeps its own figures, so that joints stay exact.
            let between = |axis: usize| from[axis] * (1.0 - part) + to[axis] * part;
            Point::from_squares([0, 1].map(|axis| between(axis).clamp(0.0, extent[axis])))
        };
        Some((at(enter), at(exit))).filter(|(start, end)| enter < exit && start != end)
    }

    /// The map's squares up to `steps` from `centre` along each axis, row by row.
    pub fn around(self, centre: Square, steps: i32) -> impl Iterator<Item = Square> {
        let span = move |middle: i32, extent: i32| (middle - steps).max(0)..=(middle + steps).min(extent - 1);
        span(centre.y, self.height)
            .flat_map(move |y| span(centre.x, self.width).map(move |x| Square::new(x, y)))
    }

    /// The top left and bottom right of what is on the map, of the rectangle between two opposite corners.
    pub fn crop(self, [a, b]: [Square; 2]) -> Option<[Square; 2]> {
        let from = Square::new(a.x.min(b.x).max(0), a.y.min(b.y).max(0));
        let to = Square::new(a.x.max(b.x).min(self.width - 1), a.y.max(b.y).min(self.height - 1));
        (from.x <= to.x && from.y <= to.y).then_some([from, to])
    }

    /// Its bottom right.
    pub fn far_corner(self) -> Point {
        Square::new(self.width, self.height).corner()
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.around(Square::default(), Self::LIMIT)
    }
}

impl fmt::Display for MapSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.width, self.height)
    }
}

/// Where a piece is: a cube on `span` x `span` squares from `at`.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub at: Square,
    pub span: i32,
    /// Of its feet, above the highest ground under it.
    pub elevation: Height,
}

impl Place {
    /// On the ground.
    #[inline]
    pub fn new(at: Square, span: i32) -> Self {
        Self { at, span, elevation: Height::ZERO }
    }

    #[inline]
    pub fn one(at: Square) -> Self {
        Self::new(at, 1)
    }

    #[inline]
    pub fn is_aloft(self) -> bool {
        self.elevation != Height::ZERO
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        let (mut dx, mut dy) = (0, 0);
        std::iter::from_fn(move || {
            let square = (dy < self.span).then(|| self.at.offset(dx, dy));
            (dx, dy) = if dx + 1 < self.span { (dx + 1, dy) } else { (0, dy + 1) };
            square
        })
    }

    pub fn nearest_to(self, other: Square) -> Square {
        let clamp = |n: i32, low: i32| n.min(low + self.span - 1).max(low);
        Square::new(clamp(other.x, self.at.x), clamp(other.y, self.at.y))
    }

    #[inline]
    pub fn covers(self, square: Square) -> bool {
        self.nearest_to(square) == square
    }

    #[inline]
    pub fn moved_to(self, at: Square) -> Self {
        Self { at, ..self }
    }

    /// Between their nearest squares, with a diagonal as one step.
    #[inline]
    pub fn steps_to(self, other: Self) -> u32 {
        let (here, there) = self.facing(other);
        here.steps_to(there)
    }

    /// The square of each that is nearest the other.
    #[inline]
    pub fn facing(self, other: Self) -> (Square, Square) {
        if (self.span, other.span) == (1, 1) {
            return (self.at, other.at);
        }
        let theirs = other.nearest_to(self.at);
        (self.nearest_to(theirs), theirs)
    }
}
