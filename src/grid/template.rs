//! The measuring templates. They only measure, so walls do not stop them.

use super::{Diagonals, Distance, Feet, MapSize, Square};
use crate::input::words;

words! {
    #[derive(Default)]
    pub(crate) enum Template as "template" {
        #[default]
        Burst = "burst",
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
    /// A square counts by its centre.
    pub fn squares(self, size: MapSize, diagonals: Diagonals) -> Vec<(Square, Distance)> {
        let Self { template, corner, towards, length } = self;
        let (ax, ay) = (i64::from(towards.x - corner.x), i64::from(towards.y - corner.y));
        let aim = ax * ax + ay * ay;
        let measure = |square: Square| {
            // In half squares, and then scaled by the length of the aim.
            let (x, y) = (i64::from(2 * (square.x - corner.x) + 1), i64::from(2 * (square.y - corner.y) + 1));
            let (ahead, aside) = (ax * x + ay * y, ax * y - ay * x);
            let (dx, dy) = (x.unsigned_abs() as u32, y.unsigned_abs() as u32);
            let distance = match diagonals {
                Diagonals::Euclidean => diagonals.across(dx, dy).halved(),
                _ => diagonals.across(dx.div_ceil(2), dy.div_ceil(2)),
            };
            let inside = match template {
                Template::Burst => distance.within(length),
                // Along a grid line there are centres on both edges, and only one side can count.
                Template::Line => {
                    let on_it = aside * aside < aim || (aside * aside == aim && aside > 0);
                    ahead > 0 && on_it && distance.within(length)
                }
                Template::Quarter => ahead >= aside.abs() && distance.within(length),
                Template::Cone => {
                    let (feet, half_squares) = (i128::from(ahead) * 5, i128::from(length.0) * 2);
                    ahead >= 2 * aside.abs() && feet.pow(2) <= half_squares.pow(2) * i128::from(aim)
                }
            };
            inside.then_some((square, distance))
        };
        size.around(corner, length.squares() * 5 / 4 + 2).filter_map(measure).collect()
    }
}
