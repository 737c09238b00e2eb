//! Universal VTT: squares, polylines, portals, lights and an embedded picture.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::{losses, write};
