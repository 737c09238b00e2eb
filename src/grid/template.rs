//! The outlines of templates. Walls are no part of them.

use glam::DVec3;

use super::{Diagonals, Distance, Feet, Height, MapSize, Square};
use crate::input::words;

words! {
    #[derive(Default)]
    pub(crate) enum Template as "template" {
        #[default]
        Burst = "burst" | "sphere",
        /// Five feet wide.
        Line = "line",
        /// A quarter of a burst.
        Quarter = "quarter" | "quarter-circle",
        /// As wide at its end as it is long.
        Cone = "cone",
    }
}

/// A template laid on the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Measure {
    pub template: Template,
    pub corner: Square,
    /// Another corner, which it points at.
    pub towards: Square,
    pub length: Feet,
}

impl Measure {
    /// No square that it covers is farther from its corner.
    pub fn steps(self) -> i32 {
        self.length.squares() * 5 / 4 + 2
    }

    pub fn bounds(self, size: MapSize) -> impl Iterator<Item = Square> {
        size.around(self.corner, self.steps())
    }

    /// A square counts by its centre.
    pub fn squares(self, size: MapSize, diagonals: Diagonals) -> Vec<(Square, Distance)> {
        let measure = |square| Some((square, self.in_space(square, [Height::ZERO; 2], diagonals)?));
        self.bounds(size).filter_map(measure).collect()
    }

    /// From its corner to `towards` in squares, and to a square's centre in half squares.
    fn steps_to(self, square: Square) -> [[i64; 2]; 2] {
        let Self { corner, towards, .. } = self;
        let centre = [square.x - corner.x, square.y - corner.y].map(|n| 2 * i64::from(n) + 1);
        [[towards.x - corner.x, towards.y - corner.y].map(i64::from), centre]
    }

    /// How much of the way to `towards` it has gone when it comes abreast of a square.
    pub(super) fn fraction_at(self, square: Square) -> f64 {
        let [[ax, ay], [x, y]] = self.steps_to(square);
        ((ax * x + ay * y) as f64 / (2 * (ax * ax + ay * ay)).max(1) as f64).max(0.0)
    }

    /// The distance to the point `up` above its corner's level over a square, if that is inside it.
    /// Its axis climbs by `rise` on the way to `towards`.
    pub(super) fn in_space(
        self,
        square: Square,
        [up, rise]: [Height; 2],
        diagonals: Diagonals,
    ) -> Option<Distance> {
        let [[ax, ay], [x, y]] = self.steps_to(square);
        // In half squares, and then scaled by the length of the aim.
        let (aim, ahead, aside) = (ax * ax + ay * ay, ax * x + ay * y, ax * y - ay * x);
        let (dx, dy) = (x.unsigned_abs() as u32, y.unsigned_abs() as u32);
        let level = match diagonals {
            Diagonals::Euclidean => diagonals.across(dx, dy).halved(),
            _ => diagonals.across(dx.div_ceil(2), dy.div_ceil(2)),
        };
        let distance = diagonals.with_rise(level, up);
        let is_near = distance.within(self.length);
        // Along a grid line there are centres on both edges of a line, and only one side can count.
        let is_on_the_line = aside * aside < aim || (aside * aside == aim && aside > 0);
        let inside = if [up, rise] == [Height::ZERO; 2] {
            match self.template {
                Template::Burst => is_near,
                Template::Line => ahead > 0 && is_on_the_line && is_near,
                Template::Quarter => ahead >= aside.abs() && is_near,
                Template::Cone => {
                    let (feet, half_squares) = (i128::from(ahead) * 5, i128::from(self.length.0) * 2);
                    ahead >= 2 * aside.abs() && feet.pow(2) <= half_squares.pow(2) * i128::from(aim)
                }
            }
        } else {
            // In feet. An edge counts, and a slope's length is a square root, so a hair is allowed for rounding.
            const HAIR: f64 = 1e-9;
            let axis = DVec3::new(5.0 * ax as f64, 5.0 * ay as f64, rise.as_feet()).normalize_or_zero();
            let out = DVec3::new(2.5 * x as f64, 2.5 * y as f64, up.as_feet());
            let (along, off) = (axis.dot(out), axis.cross(out).length() - HAIR);
            let over = axis.cross(axis.cross(DVec3::Z)).normalize_or_zero().dot(out);
            match self.template {
                Template::Burst => is_near,
                Template::Line => along > HAIR && is_on_the_line && over.abs() <= 2.5 + HAIR && is_near,
                Template::Quarter => along >= off && is_near,
                Template::Cone => along >= 2.0 * off && along <= f64::from(self.length.0) + HAIR,
            }
        };
        inside.then_some(distance)
    }
}
