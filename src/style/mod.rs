//! What the window and the diagrams draw alike: art, colours and shapes.

mod colours;
mod drawings;
mod shapes;
mod strip;

pub(crate) use colours::{Rgb, Sides};
pub(crate) use drawings::Drawing;
pub(crate) use shapes::{cone_outline, drawn_width, edges, flight, middle, spot, swung};
pub(crate) use strip::{Contact, Strip};
