//! Wedges with their apex at a square's centre.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ray::Ray;
use super::{Feet, MapSize, Square};

/// How a cone widens: `across` wide by `at` out, up to `widest`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wedge {
    pub across: Feet,
    /// 0 ft makes a lane of its full width from the start.
    pub at: Feet,
    pub widest: Option<Feet>,
}

impl Wedge {
    /// Edges count.
    pub fn holds(self, apex: Square, aim: Square, square: Square) -> bool {
        let step = |to: Square| (i128::from(to.x - apex.x), i128::from(to.y - apex.y));
        let ((ax, ay), (x, y)) = (step(aim), step(square));
        // Both are scaled by the length of the aim, which cancels or is squared away.
        let (ahead, width) = (ax * x + ay * y, 2 * (ax * y - ay * x).abs());
        let feet = |feet: Feet| i128::from(feet.0);
        let no_wider =
            |limit| (width * feet(Feet::SQUARE)).pow(2) <= feet(limit).pow(2) * (ax * ax + ay * ay);
        ahead > 0 && width * feet(self.at) <= ahead * feet(self.across) && self.limit().is_none_or(no_wider)
    }

    fn limit(self) -> Option<Feet> {
        if self.at.0 == 0 { Some(self.across) } else { self.widest }
    }

    /// Its width in feet, `out` feet from the apex.
    pub fn width_at(self, out: f64) -> f64 {
        let flared = out * f64::from(self.across.0) / f64::from(self.at.0);
        self.limit().map_or(flared, |limit| flared.min(f64::from(limit.0)))
    }
}

/// The squares within `steps` of the apex whose centres are inside the wedge, walls aside.
pub(crate) fn cone(
    size: MapSize,
    apex: Square,
    aim: Square,
    wedge: Wedge,
    steps: i32,
) -> impl Iterator<Item = Square> {
    size.around(apex, steps).filter(move |square| wedge.holds(apex, aim, *square))
}

/// The squares whose inside the line between two centres crosses, without its ends.
pub(crate) fn squares_between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let legs = Ray::new(from, to.centre()).into_iter().flat_map(|ray| ray.legs().skip(1));
    legs.map(|leg| leg.square).take_while(move |square| *square != to)
}
