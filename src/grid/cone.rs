//! Cones with their apex over a square's centre.

use glam::I64Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::ray::Ray;
use super::{Feet, Height, Spot, Square};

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
    /// It is round about its axis, and edges count.
    #[inline]
    pub fn holds(self, apex: Spot, aim: Spot, spot: Spot) -> bool {
        let step = |to: Spot| {
            let level =
                [to.square.x - apex.square.x, to.square.y - apex.square.y].map(|n| Height::SQUARE * n);
            I64Vec3::from([level[0], level[1], to.z - apex.z].map(|it| i64::from(it.inches())))
        };
        let (axis, out) = (step(aim), step(spot));
        // Both are scaled by the length of the axis, which cancels or is squared away.
        let ahead = axis.dot(out);
        ahead > 0 && {
            let squared = |n: i64| u128::from(n.unsigned_abs()).pow(2);
            let width: u128 = (2 * axis.cross(out)).to_array().into_iter().map(squared).sum();
            let no_wider =
                |limit: Feet| width <= squared(12 * i64::from(limit.0)) * axis.length_squared() as u128;
            width * squared(self.at.0.into()) <= squared(ahead * i64::from(self.across.0))
                && self.limit().is_none_or(no_wider)
        }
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

/// The squares whose inside the line from one centre through another crosses, without the first. It is endless.
pub(crate) fn squares_onwards(from: Square, through: Square) -> impl Iterator<Item = Square> {
    Ray::new(from, through.centre()).into_iter().flat_map(|ray| ray.legs().skip(1)).map(|leg| leg.square)
}

/// Those of them that come before the second.
pub(crate) fn squares_between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    squares_onwards(from, to).take_while(move |square| *square != to)
}
