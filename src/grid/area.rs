//! What a template reaches among the walls, when it is more than a measure.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Corners, Diagonals, Distance, Feet, Flight, Height, Measure, Paces, Place, Point, SectionId, Spot,
    Square, Template, View, walk,
};

/// A template in space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Laid {
    pub measure: Measure,
    /// The height of its corner above level 0, and how much higher it is when it gets to `towards`.
    pub z: Height,
    pub rise: Height,
    /// For a corner on a wall, the square beside it that it starts in. With none it starts in them all.
    pub side: Option<Square>,
}

impl Laid {
    /// The distance to a spot that is inside it, walls aside.
    pub fn holds(&self, spot: Spot, diagonals: Diagonals) -> Option<Distance> {
        self.measure.in_space(spot.square, [spot.z - self.z, self.rise], diagonals)
    }

    /// Of the four squares that meet at its corner.
    pub fn start_nearest(&self, square: Square) -> Square {
        Place::new(self.measure.corner.offset(-1, -1), 2).nearest_to(square)
    }
}

pub(crate) struct Area<'a> {
    view: View<'a>,
    diagonals: Diagonals,
    laid: Laid,
    /// The corner or, if that is on a wall, a point just inside each square that it starts in.
    origins: SmallVec<[Point; 4]>,
    /// The level way round corners to each square, from one that it starts in.
    walked: FxHashMap<Square, Paces>,
}

impl<'a> Area<'a> {
    pub fn new(view: View<'a>, diagonals: Diagonals, corners: Corners, laid: Laid) -> Self {
        let mut area = Self { view, diagonals, laid, origins: SmallVec::new(), walked: FxHashMap::default() };
        let (Measure { template, corner, length, .. }, point) = (laid.measure, laid.measure.corner.corner());
        let around = Place::new(corner.offset(-1, -1), 2);
        let open =
            || around.squares().filter(|it| view.walls.size.holds(*it) && !area.is_solid(area.abreast(*it)));
        let side = open().find(|it| Some(*it) == laid.side);
        let is_on_a_wall = around.squares().any(|square| {
            view.block(square).is_some()
                || view.solid_near(square).any(|(_, it)| (it.nearest_to(point) - point).length() < 1e-4)
        });
        let starts: SmallVec<[_; 4]> =
            open().filter(|it| !is_on_a_wall || side.is_none_or(|side| side == *it)).collect();
        let inside = |square: &Square| point.along(square.centre() - point, 0.002);
        area.origins =
            if is_on_a_wall { starts.iter().map(inside).collect() } else { [point].into_iter().collect() };
        if corners == Corners::Spreads {
            // A line or a cone turns corners only within its own outline.
            let step = |from, to| {
                let is_its_own =
                    template == Template::Burst || laid.holds(area.abreast(to), diagonals).is_some();
                (is_its_own && view.sees(&Flight::between(area.abreast(from), area.abreast(to)))).then_some(1)
            };
            let starts = starts.into_iter().filter(|it| area.sees(area.abreast(*it), Place::one(*it)));
            area.walked = walk(view.walls.size, diagonals, starts, area.farthest(length), step);
        }
        area
    }

    /// A cone's far corners are beyond its length.
    fn farthest(&self, length: Feet) -> Feet {
        if self.laid.measure.template == Template::Cone { Feet(length.0 * 5 / 4) } else { length }
    }

    /// Whether its corner is on a wall, and it is on both sides of that.
    pub fn straddles_a_wall(&self) -> bool {
        let starts = || self.origins.iter().map(|it| self.abreast(it.square()));
        starts().any(|spot| {
            self.origins.iter().any(|origin| !self.is_clear(spot, Place::one(spot.square), *origin))
        })
    }

    /// Over a square at the height of its axis, or on the ground if that is higher.
    fn abreast(&self, square: Square) -> Spot {
        let Laid { measure, z, rise, .. } = self.laid;
        let z = z + Height::from_inches((f64::from(rise.inches()) * measure.fraction_at(square)) as i32);
        Spot { square, z: self.view.walls.spot_on(square).z.max(z) }
    }

    fn is_in_a_block(&self, Spot { square, z }: Spot) -> bool {
        let walls = self.view.walls;
        let is_over_it = |height| height < Height::SQUARE || z >= walls.ground(square) + height;
        self.view.block(square).is_some() && !walls.block_height(square).is_some_and(is_over_it)
    }

    fn is_solid(&self, spot: Spot) -> bool {
        self.is_in_a_block(spot)
            || self.view.along(&Flight::level(spot.square, spot.z)).wall_on_centre(spot.square).is_some()
    }

    /// Rays start on a centre, so each line is followed backwards.
    fn line_back(&self, spot: Spot, footing: Place, origin: Point) -> Flight {
        let start = Spot { square: self.laid.start_nearest(origin.square()), z: self.laid.z };
        Flight::between(spot, start).with_footing(footing, Place::one(start.square))
    }

    fn is_clear(&self, spot: Spot, footing: Place, origin: Point) -> bool {
        let line = self.line_back(spot, footing, origin);
        self.view.along(&line).between(spot.square, origin).is_empty()
            && !self.view.is_grounded(&line, origin)
    }

    fn sees(&self, spot: Spot, footing: Place) -> bool {
        self.view.walls.is_open_plain()
            || (!self.is_solid(spot)
                && self.origins.iter().any(|origin| self.is_clear(spot, footing, *origin)))
    }

    /// The distance to a spot of a piece that stands on `footing`, if it gets there.
    pub fn reach(&self, spot: Spot, footing: Place) -> Option<Distance> {
        let distance = self.laid.holds(spot, self.diagonals)?;
        if self.sees(spot, footing) {
            return Some(distance);
        }
        let level = self.walked.get(&spot.square)?.and_a_corner(self.diagonals).feet(self.diagonals);
        let walked = self.diagonals.with_rise(level.into(), spot.z - self.laid.z);
        walked.within(self.farthest(self.laid.measure.length)).then_some(walked.max(distance))
    }

    /// The sections that stop it, and for a burst those that bound it too.
    pub fn sections(&self) -> Vec<SectionId> {
        let (walls, mut struck) = (self.view.walls, BTreeSet::new());
        let squares = self.laid.measure.bounds(walls.size).take_while(|_| !walls.is_all_bare());
        let spots = squares.flat_map(|it| BTreeSet::from([walls.spot_on(it), self.abreast(it)]));
        for spot in spots.filter(|it| self.laid.holds(*it, self.diagonals).is_some()) {
            if self.reach(spot, Place::one(spot.square)).is_none() {
                self.origins.iter().for_each(|origin| struck.extend(self.stoppers(spot, *origin)));
            } else if self.laid.measure.template == Template::Burst {
                struck.extend(self.sections_beside(spot));
            }
        }
        struck.into_iter().collect()
    }

    /// The first thing that it meets on its way to a spot.
    fn stoppers(&self, spot: Spot, origin: Point) -> SmallVec<[SectionId; 2]> {
        let line = self.line_back(spot, Place::one(spot.square), origin);
        let Some(mut first) = self.view.along(&line).between(spot.square, origin).pop() else {
            let is_struck = self.is_in_a_block(spot) && !self.view.is_grounded(&line, origin);
            return is_struck.then_some(SectionId::Block(spot.square)).into_iter().collect();
        };
        // Of a row of blocks, only the one that faces it.
        let away = |section: SectionId| (self.view.walls.middle(section) - origin).length();
        let nearest = first.gap.iter().map(|it| away(*it)).fold(f64::MAX, f64::min);
        first.gap.retain(|it| away(*it) < nearest + 0.5);
        first.gap
    }

    /// The walls along the edges of a square that it fills, and the blocks next to that which are inside it.
    fn sections_beside(&self, spot: Spot) -> impl Iterator<Item = SectionId> {
        let level = Flight::level(spot.square, spot.z);
        spot.square.beside().into_iter().flat_map(move |next| {
            let is_inside = self.laid.holds(Spot { square: next, ..spot }, self.diagonals).is_some();
            let first = self.view.along(&level).between(spot.square, next.centre()).into_iter().next();
            let is_near = |at: f64| is_inside || at <= 0.5;
            let sections = first.filter(|it| is_near(it.fraction())).into_iter().flat_map(|it| it.gap);
            sections.filter(move |it| match it {
                SectionId::Wall(..) => true,
                SectionId::Block(square) => is_inside && *square == next,
            })
        })
    }
}
