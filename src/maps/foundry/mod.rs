//! A Foundry scene, from 0.7 to 14: pixels on a padded canvas, and only the names of its pictures.

mod lights;
mod pictures;
mod read;
mod scale;
mod storeys;
mod walls;
mod write;

pub(super) use read::read;
pub(super) use write::{losses, write};
