//! From a mark to the line that a gun is laid along.

use crate::grid::{Distance, Flight, Height, Place, Spot};
use crate::scene::{Mark, PieceId};
use crate::sim::field::Field;

/// The line from a muzzle to its aim.
#[derive(Debug, Clone, Copy)]
pub(in crate::sim) struct Sight {
    pub line: Flight,
    /// The piece that is there, named or not.
    pub piece: Option<PieceId>,
    /// The top of a creature, which the shot is raised to if that is all that shows.
    pub top: Option<Height>,
}

impl Sight {
    #[inline]
    pub(super) fn of(field: &Field, firer: Place, at: Mark) -> Result<Self, String> {
        let square = match at {
            Mark::Piece(id) => {
                let target = field.roster.get(id).ok_or("that piece is no longer in the scene")?;
                let top = target.parts.creature.then(|| field.walls.body(target.place).top);
                return Ok(Self { line: field.line_between(firer, target.place), piece: Some(id), top });
            }
            Mark::Square(square) | Mark::Air(square, _) if field.walls.size.holds(square) => square,
            Mark::Square(square) | Mark::Air(square, _) => {
                return Err(format!("{square} is off the {} map", field.walls.size));
            }
        };
        let to = Spot { square, z: field.walls.ground(square) + at.height().unwrap_or(Height::HALF_SQUARE) };
        let from = Spot { square: firer.nearest_to(square), z: field.walls.body(firer).centre_nearest(to.z) };
        let there = field.roster.on(square).find(|it| it.standing && field.walls.body(it.place).holds(to.z));
        Ok(Self {
            line: Flight::between(from, to)
                .with_footing(firer, there.map_or(Place::one(square), |it| it.place)),
            piece: there.map(|it| it.id),
            top: there.filter(|_| at.height().is_none()).map(|it| field.walls.body(it.place).top),
        })
    }

    /// To the aim, or to the nearest cube of whoever is there if that is farther.
    #[inline]
    pub(super) fn distance(&self, field: &Field) -> Distance {
        let Flight { from, to, footing: [_, there], .. } = self.line;
        let rise = |z: Height| (z - from.z).abs();
        let cube = self.piece.map_or(to.z, |_| field.walls.body(there).centre_nearest(from.z));
        field.diagonals().with_rise(field.distance(from.square, to.square), rise(to.z).max(rise(cube)))
    }
}
