//! A gun's field of fire, as JSON.

use serde::Serialize;

use crate::advice::Coverage;
use crate::scene::Scene;

/// What a gun could do to a Medium creature on each square. It serialises as the JSON of `field-of-fire`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FieldOfFire {
    /// The gun's id.
    pub by: String,
    /// Of the creature's feet, above the ground of each square.
    pub elevation_ft: f64,
    /// Row by row. Those that are out of range, or where nobody could be, are left out.
    pub squares: Vec<Exposed>,
}

/// One square of a [`FieldOfFire`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Exposed {
    /// As `[x, y]`.
    pub at: [i32; 2],
    /// `open`, `cover`, `through_wall` or `dead`.
    pub exposure: &'static str,
    /// From the muzzle.
    pub distance_ft: f64,
    /// It is past the gun's listed range, which costs the attack dearly.
    pub far: bool,
}

impl FieldOfFire {
    pub(crate) fn new(scene: &Scene, coverage: &Coverage) -> Self {
        let squares = coverage.squares.iter().map(|it| Exposed {
            at: it.square.into(),
            exposure: it.exposure.word(),
            distance_ft: it.distance.feet(),
            far: it.is_far,
        });
        Self {
            by: scene.id_of(coverage.of.gun).into(),
            elevation_ft: coverage.of.elevation.as_feet(),
            squares: squares.collect(),
        }
    }

    /// What it says of the square `[x, y]`.
    pub fn at(&self, [x, y]: [i32; 2]) -> Option<&Exposed> {
        self.squares
            .binary_search_by_key(&[y, x], |it| [it.at[1], it.at[0]])
            .ok()
            .map(|index| &self.squares[index])
    }
}
