//! A ray from a square's centre, and the squares that it passes through.

use std::cmp::Ordering;

use super::{Point, Square};

/// How far along a ray, as an exact fraction: 0 is its origin and 1 the point that it was aimed through.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Along {
    part: i64,
    whole: i64,
}

impl Along {
    pub const ORIGIN: Self = Self { part: 0, whole: 1 };
    pub const AIM: Self = Self { part: 1, whole: 1 };

    pub fn new(part: i64, whole: i64) -> Self {
        Self { part: part * whole.signum(), whole: whole.abs() }
    }

    /// Of `start + step * self`: the whole number at or below it after dividing by `unit`, and whether that is exact.
    pub(super) fn scaled(self, start: i64, step: i64, unit: i64) -> (i32, bool) {
        let sum = i128::from(start) * i128::from(self.whole) + i128::from(step) * i128::from(self.part);
        let unit = i128::from(unit) * i128::from(self.whole);
        let floor = sum.div_euclid(unit);
        (floor as i32, floor * unit == sum)
    }

    /// How `step * self` compares with `other`.
    #[inline]
    pub(super) fn times_cmp(self, step: i32, other: i32) -> Ordering {
        (i128::from(self.part) * i128::from(step)).cmp(&(i128::from(self.whole) * i128::from(other)))
    }

    pub fn fraction(self) -> f64 {
        self.part as f64 / self.whole as f64
    }
}

impl Ord for Along {
    fn cmp(&self, other: &Self) -> Ordering {
        (i128::from(self.part) * i128::from(other.whole))
            .cmp(&(i128::from(other.part) * i128::from(self.whole)))
    }
}

impl PartialOrd for Along {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Along {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Along {}

#[derive(Debug, Clone, Copy)]
pub(super) struct Ray {
    pub origin: Square,
    pub step: Point,
}

/// A ray's passage through the inside of one square.
#[derive(Debug, Clone, Copy)]
pub(super) struct Leg {
    pub square: Square,
    pub enter: Along,
    pub exit: Along,
    /// The two squares that it only touches, when it leaves by a corner.
    pub grazed: Option<[Square; 2]>,
}

impl Ray {
    /// `None` when `through` is the centre of `origin` itself.
    pub fn new(origin: Square, through: Point) -> Option<Self> {
        (origin.centre() != through).then(|| Self { origin, step: through - origin.centre() })
    }

    /// Negative on the left, positive on the right, 0 on the ray's line.
    pub fn side(&self, point: Point) -> i64 {
        self.step.cross(point - self.origin.centre())
    }

    pub fn nearest_to(&self, point: Point) -> Along {
        Along::new(self.step.dot(point - self.origin.centre()), self.step.dot(self.step))
    }

    pub fn point(&self, fraction: f64) -> Point {
        self.origin.centre().along(self.step, fraction)
    }

    /// Whether its line crosses the inside of a square.
    pub fn passes_through(&self, square: Square) -> bool {
        2 * self.side(square.centre()).abs() < (self.step.x.abs() + self.step.y.abs()) * Point::UNIT
    }

    /// Where it enters and leaves a square that it passes through.
    pub fn within(&self, square: Square) -> (Along, Along) {
        let axes = [(square.x - self.origin.x, self.step.x), (square.y - self.origin.y, self.step.y)];
        let edges = |side: i64| {
            let edge = move |(away, step): (i32, i64)| {
                Along::new(i64::from(away.abs()) * Point::UNIT + side * Point::UNIT / 2, step.abs())
            };
            axes.into_iter().filter(|(_, step)| *step != 0).map(edge)
        };
        (edges(-1).fold(Along::ORIGIN, Along::max), edges(1).min().unwrap_or(Along::AIM))
    }

    /// Endless, starting with the origin's own square.
    pub fn legs(&self) -> impl Iterator<Item = Leg> + use<> {
        let (origin, step) = (self.origin, self.step);
        let (dx, dy) = (step.x.signum() as i32, step.y.signum() as i32);
        let (mut square, mut enter) = (origin, Along::ORIGIN);
        std::iter::repeat_with(move || {
            // Along an axis that the ray never moves on, the next grid line is at n / 0: infinitely far.
            let next_line = |crossed: i32, step: i64| Along {
                part: i64::from(crossed.abs()) * Point::UNIT + Point::UNIT / 2,
                whole: step.abs(),
            };
            let (by_x, by_y) =
                (next_line(square.x - origin.x, step.x), next_line(square.y - origin.y, step.y));
            let (next, grazed) = match by_x.cmp(&by_y) {
                Ordering::Less => (square.offset(dx, 0), None),
                Ordering::Greater => (square.offset(0, dy), None),
                Ordering::Equal => {
                    (square.offset(dx, dy), Some([square.offset(dx, 0), square.offset(0, dy)]))
                }
            };
            let leg = Leg { square, enter, exit: by_x.min(by_y), grazed };
            (square, enter) = (next, leg.exit);
            leg
        })
    }
}
