//! What the window and the diagrams draw alike: art, colours and shapes.

mod colours;
mod drawings;
mod exposure;
mod profile;
mod relief;
mod shapes;
mod strip;
mod tokens;

pub(crate) use colours::{Rgb, Sides};
pub(crate) use drawings::Drawing;
pub(crate) use exposure::shade_of;
pub(crate) use profile::{Paint, Profile, Shape};
pub(crate) use relief::{Caption, captions, shadow_of, terrain, token_centre};
pub(crate) use shapes::{
    bars, cone_outline, drawn_kind, drawn_width, edges, flight, folds, middle, spot, swung,
};
pub(crate) use strip::{Contact, Strip};
pub(crate) use tokens::{Charge, arc, health, token_number};
