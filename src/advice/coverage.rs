//! A gun's field of fire: where a target is in the open, in cover, behind a wall, or in dead ground.

use crate::grid::{Distance, Height, Square};
use crate::input::Problem;
use crate::odds::Watch;
use crate::scene::{PieceId, Scene};
use crate::sim::{Exposure, Sim};

/// Between rests. A map of 60 x 40 takes one go.
const SQUARES_AT_A_TIME: usize = 2500;

/// Whose field of fire is wanted, and against a target how far above the ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct CoverageOf {
    pub gun: PieceId,
    pub elevation: Height,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Coverage {
    pub of: CoverageOf,
    /// Row by row: those in range where someone could be.
    pub squares: Vec<CoveredSquare>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CoveredSquare {
    pub square: Square,
    pub exposure: Exposure,
    pub distance: Distance,
    /// Past the listed range.
    pub is_far: bool,
}

impl CoverageOf {
    /// Each square is one step on `watch`. If that is called off, the rest are left out.
    pub async fn work_out(self, sim: &mut Sim, scene: &Scene, watch: &Watch) -> Result<Coverage, Problem> {
        let piece =
            scene.piece(self.gun).ok_or_else(|| Problem::new("that piece is no longer in the scene"))?;
        let range =
            piece.gun.as_ref().and_then(|gun| scene.rules.fitted(&gun.item, &gun.options)).map(|it| it.range);
        let is_far = |distance: Distance| range.as_ref().is_some_and(|it| !distance.within(it.listed()));
        let mut squares = Vec::new();
        for chunk in Vec::from_iter(scene.walls.size.squares()).chunks(SQUARES_AT_A_TIME) {
            let found = chunk.iter().zip(sim.exposures(self.gun, self.elevation, chunk)?);
            squares.extend(found.filter_map(|(&square, found)| {
                found.map(|(exposure, distance)| CoveredSquare {
                    square,
                    exposure,
                    distance,
                    is_far: is_far(distance),
                })
            }));
            watch.rest(chunk.len() as u64).await;
            if watch.is_cancelled() {
                break;
            }
        }
        Ok(Coverage { of: self, squares })
    }
}

impl Coverage {
    pub fn at(&self, square: Square) -> Option<&CoveredSquare> {
        let index = self.squares.binary_search_by_key(&(square.y, square.x), |it| (it.square.y, it.square.x));
        self.squares.get(index.ok()?)
    }

    pub fn count(&self, exposure: Exposure) -> usize {
        self.squares.iter().filter(|it| it.exposure == exposure).count()
    }
}
