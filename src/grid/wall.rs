//! One wall, and the 5-ft sections in which it breaks.

use super::{Height, Point, Square, Thickness};
use crate::input::words;

/// A material's place in the scene's rulebook.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MaterialId(pub usize);

/// What a wall or block is made of, and how thick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fabric {
    pub material: MaterialId,
    pub thickness: Thickness,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct WallId(pub u32);

/// The smallest thing that breaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SectionId {
    Wall(WallId, u16),
    Block(Square),
}

impl SectionId {
    /// The same block, or two parts of one wall.
    pub fn is_of_one_wall_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Wall(a, _), Self::Wall(b, _)) => a == b,
            _ => self == other,
        }
    }
}

/// What has happened to a section.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Wear {
    pub damage: u32,
    /// It stands, with hardness 0.
    pub weakened: bool,
    pub breached: bool,
}

words! {
    #[derive(Default)]
    pub(crate) enum WallKind as "kind of wall" {
        #[default]
        Wall = "wall",
        Door = "door",
        /// Shots and sight pass, and it opens only to an order.
        Portcullis = "portcullis" | "grille" | "barred door",
        Window = "window" | "grating" | "bars",
        /// It stops sight alone.
        Curtain = "curtain",
        Low = "low" | "low wall",
    }
}

impl WallKind {
    pub fn opens(self) -> bool {
        !matches!(self, Self::Wall | Self::Low)
    }
}

/// A straight wall between two points, at any angle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Wall {
    pub name: Option<String>,
    pub from: Point,
    pub to: Point,
    pub fabric: Fabric,
    pub kind: WallKind,
    pub open: bool,
    /// Nobody opens it on their way through.
    pub locked: bool,
    /// While it is shut, players see a plain wall.
    pub secret: bool,
    /// It outlines a pillar, a rock or a bush, which other tabletops let the players see into. No rule reads it.
    pub terrain: bool,
    /// Above its foot, as stated. See [`top`](Self::top).
    pub height: Option<Height>,
    /// Open space beneath it, as under an arch.
    pub clearance: Height,
}

impl Wall {
    /// Shut, unlocked, unnamed, and with no height of its own.
    pub fn new(from: Point, to: Point, fabric: Fabric, kind: WallKind) -> Self {
        Self {
            name: None,
            from,
            to,
            fabric,
            kind,
            open: false,
            locked: false,
            secret: false,
            terrain: false,
            height: None,
            clearance: Height::ZERO,
        }
    }

    /// Above its foot. `None` if it reaches the ceiling.
    #[inline]
    pub fn top(&self) -> Option<Height> {
        self.height.or((self.kind == WallKind::Low).then_some(Height::LOW_WALL))
    }

    #[inline]
    pub fn is_full_height(&self) -> bool {
        self.top().is_none() && self.clearance == Height::ZERO
    }

    #[inline]
    pub fn is_low(&self) -> bool {
        self.top().is_some_and(|top| top < Height::SQUARE)
    }

    /// Someone can walk under it.
    #[inline]
    pub fn is_overhead(&self) -> bool {
        self.clearance >= Height::SQUARE
    }

    /// For the `height` of a wall or a block.
    pub fn check_height(height: Height) -> Result<Height, String> {
        match height > Height::ZERO {
            true => Ok(height),
            false => {
                Err(format!("a height must be more than 0, not {height}; leave it out to reach the ceiling"))
            }
        }
    }

    /// What makes no sense in its height.
    pub fn height_fault(&self) -> Option<String> {
        let height = self.height?;
        Self::check_height(height).err().or_else(|| {
            (self.kind == WallKind::Low && !self.is_low())
                .then(|| format!("a low wall is under {} high, not {height}", Height::SQUARE))
        })
    }

    /// The same for its clearance.
    pub fn clearance_fault(&self) -> Option<String> {
        let clearance = self.clearance;
        if clearance < Height::ZERO {
            return Some(format!("a clearance cannot be negative, as {clearance} is"));
        }
        let top = self.top().filter(|top| clearance >= *top)?;
        Some(format!("a clearance of {clearance} must be less than the wall's height of {top}"))
    }

    pub fn opens(&self) -> bool {
        self.kind.opens()
    }

    /// A door or a portcullis, which can be battered down.
    pub fn is_gate(&self) -> bool {
        matches!(self.kind, WallKind::Door | WallKind::Portcullis)
    }

    /// A walker opens it on the way through.
    pub fn gives_way(&self) -> bool {
        self.kind == WallKind::Door && !self.locked
    }

    /// Shut, and passing for a plain wall.
    pub fn is_concealed(&self) -> bool {
        self.secret && !self.open
    }

    pub(super) fn is_on_a_grid_line(&self) -> bool {
        let Self { from, to, .. } = self;
        (from.x == to.x && from.x % Point::UNIT == 0) || (from.y == to.y && from.y % Point::UNIT == 0)
    }

    pub fn middle(&self) -> Point {
        self.from.along(self.to - self.from, 0.5)
    }

    /// The point of the wall that is nearest to `point`.
    pub fn nearest_to(&self, point: Point) -> Point {
        let step = self.to - self.from;
        let fraction = step.dot(point - self.from) as f64 / step.dot(step).max(1) as f64;
        self.from.along(step, fraction.clamp(0.0, 1.0))
    }

    /// Whether `other` lies along this wall's line, to within `slack` squares.
    pub fn is_in_line_with(&self, other: &Self, slack: f64) -> bool {
        self.offset_of(other.from).max(self.offset_of(other.to)) <= slack
    }

    /// Whether the two have any point in common.
    pub fn touches(&self, other: &Self) -> bool {
        let side = |of: &Self, point: Point| (of.to - of.from).cross(point - of.from).signum();
        let straddles = |a: &Self, b: &Self| side(a, b.from) * side(a, b.to) <= 0;
        let overlaps = |axis: fn(Point) -> i64| {
            let span = |it: &Self| (axis(it.from).min(axis(it.to)), axis(it.from).max(axis(it.to)));
            span(self).0 <= span(other).1 && span(other).0 <= span(self).1
        };
        straddles(self, other) && straddles(other, self) && overlaps(|it| it.x) && overlaps(|it| it.y)
    }

    #[inline]
    pub fn stops_shots(&self) -> bool {
        matches!(self.kind, WallKind::Wall | WallKind::Door) && !self.open && !self.is_low()
    }

    /// A charge can be set against it, though its blast may pass.
    pub fn takes_a_charge(&self) -> bool {
        self.stops_shots() || (self.kind == WallKind::Portcullis && self.stops_movement())
    }

    pub fn is_drawn_curtain(&self) -> bool {
        self.kind == WallKind::Curtain && !self.open
    }

    pub fn stops_sight(&self) -> bool {
        self.stops_shots() || (self.is_drawn_curtain() && !self.is_low())
    }

    pub fn gives_cover(&self) -> bool {
        self.is_low() && self.takes_the_floor()
    }

    /// Nobody can stand on a square whose centre it crosses.
    pub fn takes_the_floor(&self) -> bool {
        !self.open && !self.is_overhead() && self.kind != WallKind::Curtain
    }

    pub fn stops_movement(&self) -> bool {
        self.takes_the_floor() && !self.is_low()
    }

    /// For a walker, who can open a door.
    pub fn bars_the_way(&self) -> bool {
        self.stops_movement() && !self.gives_way()
    }

    /// For a cart, which crosses no low wall either.
    pub fn bars_wheels(&self) -> bool {
        self.bars_the_way() || (self.gives_cover() && !self.gives_way())
    }

    pub fn is_shut_door(&self) -> bool {
        self.kind == WallKind::Door && !self.open
    }

    /// The squares on either side of a point of the wall.
    pub fn squares_beside(&self, point: Point) -> [Square; 2] {
        let run = self.to - self.from;
        let across = Point { x: -run.y, y: run.x };
        [-0.5, 0.5].map(|squares| point.along(across, squares / run.length().max(f64::EPSILON)).square())
    }

    /// Where `from` and `to` lie on a scale whose whole units are the sections. A wall along an axis is cut
    /// at the grid lines, so that a section faces a square; any other is cut into equal parts.
    pub(super) fn scale(&self) -> (i64, i64) {
        let step = self.to - self.from;
        let (start, end) = match (step.x, step.y) {
            (_, 0) => (self.from.x, self.to.x),
            (0, _) => (self.from.y, self.to.y),
            _ => (0, (step.length().round() as i64).max(1) * Point::UNIT),
        };
        let origin = start.min(end).div_euclid(Point::UNIT) * Point::UNIT;
        (start - origin, end - origin)
    }

    pub fn sections(&self) -> u16 {
        let (start, end) = self.scale();
        if start == end { 0 } else { (start.max(end) as u64).div_ceil(Point::UNIT as u64) as u16 }
    }

    pub fn section_ends(&self, index: u16) -> (Point, Point) {
        let (start, end) = self.scale();
        let cut = |index: i64| {
            let on_scale = (index * Point::UNIT).clamp(start.min(end), start.max(end));
            self.from.along(self.to - self.from, (on_scale - start) as f64 / (end - start) as f64)
        };
        (cut(i64::from(index)), cut(i64::from(index) + 1))
    }

    /// The sections that hold the point `part / whole` of the way along: two of them at a cut.
    pub(super) fn sections_at(&self, part: i64, whole: i64) -> std::ops::RangeInclusive<u16> {
        let (start, end) = self.scale();
        let (part, whole) = (i128::from(part * whole.signum()), i128::from(whole.abs()));
        let on_scale = i128::from(start) * whole + i128::from(end - start) * part;
        let unit = i128::from(Point::UNIT) * whole;
        let index = (on_scale / unit) as u16;
        let first = if on_scale % unit == 0 { index.saturating_sub(1) } else { index };
        first..=index.min(self.sections() - 1)
    }

    /// The sections that `point` lies exactly on.
    pub(super) fn sections_under(&self, point: Point) -> Option<std::ops::RangeInclusive<u16>> {
        let (step, to_point) = (self.to - self.from, point - self.from);
        let on_it = step.cross(to_point) == 0 && (0..=step.dot(step)).contains(&step.dot(to_point));
        on_it.then(|| self.sections_at(step.dot(to_point), step.dot(step)))
    }

    /// How far `point` is from the wall's line, in squares.
    pub fn offset_of(&self, point: Point) -> f64 {
        let step = self.to - self.from;
        step.cross(point - self.from).abs() as f64 / step.length() / (Point::UNIT as f64).powi(2)
    }

    /// Every square that the wall passes through or touches.
    pub fn squares(&self) -> Vec<Square> {
        let (left, right) = (self.from.min(self.to), self.from.max(self.to));
        let step = right - left;
        let touching = |low: i64, high: i64| (low - 1).div_euclid(Point::UNIT)..=high.div_euclid(Point::UNIT);
        let mut squares = Vec::new();
        for column in touching(left.x, right.x) {
            let y_at = |x: i64| left.y + ((x.clamp(left.x, right.x) - left.x) * step.y).div_euclid(step.x);
            let (a, b) = match step.x {
                0 => (left.y, right.y),
                _ => (y_at(column * Point::UNIT), y_at((column + 1) * Point::UNIT)),
            };
            squares.extend(touching(a.min(b), a.max(b)).map(|row| Square::new(column as i32, row as i32)));
        }
        squares
    }
}
