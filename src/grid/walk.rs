//! Shortest walks between squares.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{Diagonals, Feet, MapSize, Square};

/// A walked length, fine enough to add up diagonals before rounding.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Paces(u64);

impl Paces {
    const STRAIGHT: u64 = 100_000;

    pub const ENDLESS: Self = Self(u64::MAX);

    /// Over open ground. No walk between the two is shorter.
    pub fn between(diagonals: Diagonals, from: Square, to: Square) -> Self {
        let (origin, dx, dy) = (Square::default(), from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let slanting = Self::default().and_step(diagonals, origin, origin.offset(1, 1), dx.min(dy));
        slanting.and_step(diagonals, origin, origin.offset(1, 0), dx.abs_diff(dy))
    }

    /// The longest walk that counts as no more than `feet`.
    pub fn most_in(feet: Feet, diagonals: Diagonals) -> Self {
        Self(match diagonals {
            Diagonals::Euclidean => u64::from(feet.0) * Self::STRAIGHT / u64::from(Feet::SQUARE.0),
            _ => (feet.squares() as u64 + 1) * Self::STRAIGHT - 1,
        })
    }

    #[inline]
    pub fn and_step(self, diagonals: Diagonals, from: Square, to: Square, times: u32) -> Self {
        let step = match diagonals {
            _ if from.x == to.x || from.y == to.y => Self::STRAIGHT,
            Diagonals::Alternating => 150_000,
            Diagonals::Equal => Self::STRAIGHT,
            Diagonals::Euclidean => 141_421,
        };
        Self(self.0 + step * u64::from(times))
    }

    /// For a walk that starts at a corner of its first square, measured as a template is.
    pub fn and_a_corner(self, diagonals: Diagonals) -> Self {
        let diagonal = Self::between(diagonals, Square::default(), Square::new(1, 1)).0;
        Self(self.0 + if diagonals == Diagonals::Euclidean { diagonal / 2 } else { diagonal })
    }

    pub fn feet(self, diagonals: Diagonals) -> Feet {
        let square = u64::from(Feet::SQUARE.0);
        Feet(match diagonals {
            Diagonals::Euclidean => self.0.div_ceil(Self::STRAIGHT / square),
            _ => self.0 / Self::STRAIGHT * square,
        } as u32)
    }
}

/// The length of the shortest walk from any of `starts` to each square within `limit`.
/// `effort` is how many times over a step counts, or `None` where it cannot be taken.
pub(crate) fn walk(
    size: MapSize,
    diagonals: Diagonals,
    starts: impl IntoIterator<Item = Square>,
    limit: Feet,
    effort: impl Fn(Square, Square) -> Option<u32>,
) -> FxHashMap<Square, Paces> {
    let mut best: FxHashMap<Square, Paces> =
        starts.into_iter().map(|start| (start, Paces::default())).collect();
    let mut open: BinaryHeap<_> = best.iter().map(|(square, paces)| Reverse((*paces, *square))).collect();
    while let Some(Reverse((paces, square))) = open.pop() {
        if best.get(&square) != Some(&paces) {
            continue;
        }
        for next in size.around(square, 1) {
            let shorter = |walked: Paces| {
                walked.feet(diagonals) <= limit && best.get(&next).is_none_or(|known| walked < *known)
            };
            if shorter(paces.and_step(diagonals, square, next, 1))
                && let Some(walked) =
                    effort(square, next).map(|times| paces.and_step(diagonals, square, next, times))
                && shorter(walked)
            {
                best.insert(next, walked);
                open.push(Reverse((walked, next)));
            }
        }
    }
    best
}
