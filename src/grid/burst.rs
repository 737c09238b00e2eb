//! What a burst reaches.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Diagonals, Distance, Feet, Flight, Height, Paces, Place, Point, SectionId, Spot, Square, View, walk,
};
use crate::input::words;

words! {
    /// What a blast does at a corner.
    pub(crate) enum Corners as "corner rule" {
        Blocked = "blocked",
        Spreads = "spreads",
    }
}

/// A ball of some radius, among the walls.
pub(crate) struct Burst<'a> {
    view: View<'a>,
    diagonals: Diagonals,
    corners: Corners,
    pub centre: Spot,
    pub radius: Feet,
    /// The level way round corners to each square.
    walked: FxHashMap<Square, Paces>,
}

impl<'a> Burst<'a> {
    pub fn new(view: View<'a>, diagonals: Diagonals, corners: Corners, centre: Spot, radius: Feet) -> Self {
        let mut burst = Self { view, diagonals, corners, centre, radius, walked: FxHashMap::default() };
        if corners == Corners::Spreads {
            let step =
                |from, to| view.sees(&Flight::between(burst.abreast(from), burst.abreast(to))).then_some(1);
            burst.walked = walk(view.walls.size, diagonals, [centre.square], radius, step);
        }
        burst
    }

    /// Over a square at the centre's height, or on the ground if that is higher.
    fn abreast(&self, square: Square) -> Spot {
        Spot { square, z: self.view.walls.spot_on(square).z.max(self.centre.z) }
    }

    /// The distance to a spot of a piece that stands on `footing`, if the burst gets there.
    #[inline]
    pub fn reach(&self, spot: Spot, footing: Place) -> Option<Distance> {
        let distance = Some(self.diagonals.in_space(self.centre, spot)).filter(|it| it.within(self.radius));
        let line = Flight::between(self.centre, spot).with_footing(Place::one(self.centre.square), footing);
        distance.filter(|_| self.view.sees(&line)).or_else(|| {
            let level = self.walked.get(&spot.square)?.feet(self.diagonals).into();
            Some(self.diagonals.with_rise(level, spot.z - self.centre.z)).filter(|it| it.within(self.radius))
        })
    }

    /// Where someone standing on the ground is reached, row by row.
    pub fn squares(&self) -> Vec<(Square, Distance)> {
        let reach = |square| Some((square, self.reach(self.view.walls.spot_on(square), Place::one(square))?));
        self.view.walls.size.around(self.centre.square, self.radius.squares()).filter_map(reach).collect()
    }

    /// The sections that face it. `squares` are its own.
    pub fn sections(&self, squares: &[(Square, Distance)]) -> Vec<SectionId> {
        let (view, walls) = (self.view, self.view.walls);
        let is_flat = walls.relief().is_none() && self.centre == walls.spot_on(self.centre.square);
        let in_the_air =
            walls.size.around(self.centre.square, self.radius.squares()).take_while(|_| !is_flat);
        let in_the_air = in_the_air.filter(|it| self.reach(self.abreast(*it), Place::one(*it)).is_some());
        let (mut reached, mut tried) = (BTreeSet::new(), FxHashSet::default());
        for square in squares.iter().map(|(square, _)| *square).chain(in_the_air) {
            for next in square.beside().into_iter().filter(|next| view.block(*next).is_some()) {
                let (section, level) =
                    (SectionId::Block(next), self.diagonals.between(self.centre.square, next));
                let z = self.nearest_height(section, walls.ground(next));
                let is_low = walls.block_height(next).is_some_and(|it| it < Height::SQUARE);
                let in_radius = self.diagonals.with_rise(level, z - self.centre.z).within(self.radius);
                if in_radius && !is_low && self.strikes(square, section, z) {
                    reached.insert(section);
                }
            }
            for (id, wall) in square.around(1).flat_map(|near| view.solid_near(near)) {
                // A blast that turns corners strikes from each square that it fills.
                let from = if self.corners == Corners::Spreads { square } else { self.centre.square };
                if !tried.insert((id, from)) {
                    continue;
                }
                for section in (0..wall.sections()).map(|index| SectionId::Wall(id, index)) {
                    let middle = walls.middle(section);
                    if (from == self.centre.square || (middle - from.centre()).length() <= 1.0)
                        && let z =
                            self.nearest_height(section, walls.ground_touching(middle) + wall.clearance)
                        && self.holds(middle, z)
                        && view.stands(section)
                        && self.strikes(from, section, z)
                    {
                        reached.insert(section);
                    }
                }
            }
        }
        reached.into_iter().collect()
    }

    /// Of the part of a section that is nearest the centre.
    fn nearest_height(&self, section: SectionId, bottom: Height) -> Height {
        let walls = self.view.walls;
        let top = walls.has_tops().then(|| walls.top_of(section, walls.middle(section))).flatten();
        self.centre.z.max(bottom).min(top.unwrap_or(Height::SKY))
    }

    /// A wall along the far edge of the last square counts.
    fn holds(&self, point: Point, z: Height) -> bool {
        let level = self.diagonals.length((point - self.centre.square.centre()).in_squares());
        let rise = (z - self.centre.z).as_feet() / f64::from(Feet::SQUARE.0);
        let length = if rise == 0.0 { level } else { self.diagonals.length([level, rise]) };
        length <= f64::from(self.radius.0) / f64::from(Feet::SQUARE.0) + 0.5
    }

    /// Whether nothing else comes between a square and the middle of a section, at height `z`.
    fn strikes(&self, from: Square, section: SectionId, z: Height) -> bool {
        let (point, start) = (self.view.walls.middle(section), self.abreast(from));
        let line = Flight::between(start, Spot { z, ..start });
        let crossings = self.view.along(&line).between(from, point);
        crossings.first().is_none_or(|first| first.barriers.iter().any(|it| it.section == section))
            && !self.view.is_grounded(&line, point)
    }
}

/// Whether `square` is part of some open area `width` across each way. The map's edge is no wall.
pub(crate) fn in_open_space(view: View<'_>, square: Square, width: Feet) -> bool {
    let span = width.squares();
    let open = |area: Place| {
        area.squares().filter(|from| view.walls.size.holds(*from)).all(|from| {
            let inside = from.beside().into_iter().filter(|next| area.nearest_to(*next) == *next);
            view.block(from).is_none() && inside.into_iter().all(|next| view.clear(from, next))
        })
    };
    Place::new(square.offset(1 - span, 1 - span), span).squares().any(|at| open(Place::new(at, span)))
}
