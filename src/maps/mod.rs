//! Other tools' maps, in and out.
//!
//! Each format is read into a [`Survey`], which knows lines and pictures but no materials. The GM's [`Choices`]
//! then turn it into a scene, as often as they change their mind. A scene goes back out as a [`Tabletop`]'s file.

mod account;
mod bitmap;
mod build;
mod foundry;
#[cfg(test)]
mod fuzz;
mod grid_fit;
mod json;
mod layers;
mod outgoing;
mod recognise;
mod survey;
mod tokens;
mod twins;
mod uvtt;

pub(crate) use bitmap::Bitmap;
pub(crate) use build::{Choices, Imported, ObjectsAs, OpeningsAs};
pub(crate) use grid_fit::Ruled;
pub(crate) use outgoing::{Floor, Tabletop};
pub(crate) use survey::Survey;

/// What files that can be imported end in.
pub(crate) const ENDINGS: [&str; 8] = ["dd2vtt", "uvtt", "df2vtt", "json", "png", "jpg", "jpeg", "webp"];
