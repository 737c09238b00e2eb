//! The height of the ground, and of whatever stands on it.

use super::ray::{Along, Ray};
use super::{Height, MapSize, Place, Point, SectionId, Spot, Square, View, Walls};

/// The ground's height on every square.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Relief {
    size: MapSize,
    rows: Vec<Height>,
    pub(super) highest: Height,
}

impl Relief {
    /// From rectangles on the map, each over those before it. `None` if all the ground is at level 0.
    pub fn new(size: MapSize, areas: impl IntoIterator<Item = ([Square; 2], Height)>) -> Option<Self> {
        let mut rows = Vec::new();
        for ([low, high], height) in areas {
            rows.resize((size.width * size.height) as usize, Height::ZERO);
            for start in (low.y..=high.y).map(|y| (y * size.width) as usize) {
                rows[start + low.x as usize..=start + high.x as usize].fill(height);
            }
        }
        let highest = rows.iter().copied().max()?;
        rows.iter().any(|it| *it != Height::ZERO).then_some(Self { size, rows, highest })
    }

    #[inline]
    fn get(&self, square: Square) -> Option<Height> {
        self.size.holds(square).then(|| self.rows[(square.y * self.size.width + square.x) as usize])
    }
}

/// The cube that a piece fills.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Body {
    /// Above level 0.
    pub feet: Height,
    pub top: Height,
}

impl Body {
    /// The heights of the centres of its 5-ft cubes, from the lowest.
    pub fn centres(self) -> impl Iterator<Item = Height> + Clone {
        (0..(self.top - self.feet).squares() as i32)
            .map(move |n| self.feet + Height::HALF_SQUARE + Height::SQUARE * n)
    }

    /// Of two as near, the lower.
    #[inline]
    pub fn centre_nearest(self, z: Height) -> Height {
        let lowest = self.feet + Height::HALF_SQUARE;
        if z <= lowest {
            return lowest;
        }
        let cubes_up = (z - self.feet - Height::from_inches(1)).squares() as i32;
        (lowest + Height::SQUARE * cubes_up).min(self.top - Height::HALF_SQUARE)
    }

    /// Its top and bottom count.
    pub fn holds(self, z: Height) -> bool {
        (self.feet..=self.top).contains(&z)
    }
}

impl Walls {
    #[inline]
    pub fn ground(&self, square: Square) -> Height {
        self.relief().and_then(|relief| relief.get(square)).unwrap_or_default()
    }

    #[inline(never)]
    fn highest_of(&self, squares: impl IntoIterator<Item = Square>) -> Height {
        let highest = |relief: &Relief| squares.into_iter().filter_map(|it| relief.get(it)).max();
        self.relief().and_then(highest).unwrap_or_default()
    }

    /// A big piece stands on the highest of its squares.
    #[inline(always)]
    pub fn ground_under(&self, place: Place) -> Height {
        match self.relief() {
            None => Height::ZERO,
            Some(_) if place.span == 1 => self.ground(place.at),
            Some(_) => self.highest_of(place.squares()),
        }
    }

    /// The highest ground that touches a point, which is the foot of a wall there.
    pub fn ground_touching(&self, point: Point) -> Height {
        let cut = |n: i64| (n.div_euclid(Point::UNIT) as i32, n % Point::UNIT == 0);
        self.highest_around([cut(point.x), cut(point.y)])
    }

    /// The same for a point along a ray, with no rounding.
    pub(super) fn ground_along(&self, ray: Ray, at: Along) -> Height {
        if self.relief().is_none() {
            return Height::ZERO;
        }
        let start = ray.origin.centre();
        self.highest_around(
            [(start.x, ray.step.x), (start.y, ray.step.y)].map(|(n, step)| at.scaled(n, step, Point::UNIT)),
        )
    }

    /// For each axis, a column or row, and whether the point is on the grid line before it.
    fn highest_around(&self, [(x, on_x), (y, on_y)]: [(i32, bool); 2]) -> Height {
        let (left, up) = (x - i32::from(on_x), y - i32::from(on_y));
        self.highest_of([(x, y), (left, y), (x, up), (left, up)].map(|(x, y)| Square::new(x, y)))
    }

    /// The centre of someone who stands on the ground there.
    #[inline]
    pub fn spot_on(&self, square: Square) -> Spot {
        Spot { square, z: self.ground(square) + Height::HALF_SQUARE }
    }

    #[inline(always)]
    pub fn body(&self, place: Place) -> Body {
        let feet = self.ground_under(place) + place.elevation;
        Body { feet, top: feet + Height::SQUARE * place.span }
    }

    /// The centre of the 5-ft cube of each that is nearest the other.
    #[inline(always)]
    pub fn facing(&self, a: Place, b: Place) -> (Spot, Spot) {
        if self.relief().is_some() || a.is_aloft() || b.is_aloft() {
            return self.facing_across_levels(a, b);
        }
        let ((here, there), z) = (a.facing(b), Height::HALF_SQUARE);
        (Spot { square: here, z }, Spot { square: there, z })
    }

    #[inline(never)]
    fn facing_across_levels(&self, a: Place, b: Place) -> (Spot, Spot) {
        let ((here, there), mine, theirs) = (a.facing(b), self.body(a), self.body(b));
        let spot = |square, body: Body, other: Body| Spot {
            square,
            z: body.centre_nearest(other.feet + Height::HALF_SQUARE),
        };
        (spot(here, mine, theirs), spot(there, theirs, mine))
    }

    /// Whether two pieces that share a square are in each other's way, and not one above the other.
    #[inline]
    pub fn are_level(&self, a: Place, b: Place) -> bool {
        if !a.is_aloft() && !b.is_aloft() {
            return true;
        }
        let (a, b) = (self.body(a), self.body(b));
        a.feet < b.top && b.feet < a.top
    }

    /// Above level 0, at a point of it. `None` if it reaches the ceiling.
    pub fn top_of(&self, section: SectionId, point: Point) -> Option<Height> {
        match section {
            SectionId::Wall(id, _) => Some(self.get(id)?.top()? + self.ground_touching(point)),
            SectionId::Block(square) => Some(self.block_height(square)? + self.ground(square)),
        }
    }

    /// The least elevation that a piece can have there, over any block or wall across a centre. `None` off the map,
    /// or where one of those reaches the ceiling.
    pub fn least_elevation(&self, place: Place) -> Option<Height> {
        let view = View { solid: super::Wall::takes_the_floor, ..self.view() };
        let ground = self.ground_under(place);
        place.squares().try_fold(Height::ZERO, |least, square| {
            if self.has_floor(square) {
                return Some(least);
            }
            let block = view.block(square).map(|_| SectionId::Block(square));
            let walls = view.walls_on_centre(square).map(|id| SectionId::Wall(id, 0));
            let mut tops = block.into_iter().chain(walls).map(|it| self.top_of(it, square.centre()));
            tops.try_fold(least, |least, top| Some(least.max(top? - ground)))
                .filter(|_| self.size.holds(square))
        })
    }

    /// How far a piece would fall.
    pub fn drop_under(&self, place: Place) -> Height {
        (place.elevation - self.least_elevation(place).unwrap_or_default()).max(Height::ZERO)
    }

    /// Whether a piece may be there: on the floor, or clear above what takes it.
    pub fn has_space_for(&self, place: Place) -> bool {
        self.least_elevation(place).is_some_and(|least| place.elevation >= least)
    }
}
