//! Squares, walls and the shapes that cross them. Exact integer geometry, and no rules.

mod burst;
mod cone;
mod crossing;
mod distance;
mod joints;
mod length;
mod line;
mod ray;
mod square;
mod template;
mod tiles;
mod walk;
mod wall;
mod walls;

pub(crate) use burst::{Corners, burst, in_open_space, sections_in_burst};
pub(crate) use cone::{Wedge, cone, squares_between};
pub(crate) use crossing::{Barrier, Crossing, View};
pub(crate) use distance::{Diagonals, Distance};
pub(crate) use joints::{Gap, straight_runs};
pub(crate) use length::{Feet, Scale, Thickness};
pub(crate) use line::line;
pub(crate) use square::{MapSize, Place, Point, Square};
pub(crate) use template::{Measure, Template};
pub(crate) use tiles::{Bounds, Tiles};
pub(crate) use walk::{Paces, walk};
pub(crate) use wall::{Fabric, MaterialId, SectionId, Wall, WallId, WallKind, Wear};
pub(crate) use walls::Walls;
