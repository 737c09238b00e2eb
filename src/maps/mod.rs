//! Other tools' maps, in and out.
//!
//! Each format is read into a [`Survey`], which knows lines and a picture but no materials. The GM's [`Choices`]
//! then turn it into a scene, as often as they change their mind.

mod bitmap;
mod build;
mod foundry;
#[cfg(test)]
mod fuzz;
mod grid_fit;
mod storeys;
mod survey;
mod tokens;
mod uvtt;

pub(crate) use bitmap::Bitmap;
pub(crate) use build::{Choices, Imported, ObjectsAs, OpeningsAs};
pub(crate) use grid_fit::Ruled;
pub(crate) use survey::Survey;
pub(crate) use uvtt::{lost_in_uvtt, to_uvtt};

/// What files that can be imported end in.
pub(crate) const ENDINGS: [&str; 8] = ["dd2vtt", "uvtt", "df2vtt", "json", "png", "jpg", "jpeg", "webp"];
