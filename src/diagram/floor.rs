//! The picture of a map for another tabletop, which has a grid, walls and tokens of its own.

use image::RgbaImage;

use super::raster::Drawing;
use super::svg::{Ink, Sheet};
use super::{SQUARE, Underlay, heights, map};
use crate::grid::Point;
use crate::input::Problem;
use crate::maps::{Bitmap, Floor};
use crate::scene::Scene;
use crate::style::spot;

/// Graphics cards of the last ten years take a texture this wide.
const WIDEST: f32 = 16_384.0;

/// What is done to a scene's own picture.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Painting {
    #[default]
    Nothing,
    /// Rubble, blocks, ground and heights are painted on.
    Changes,
}

/// The whole map, at a whole number of pixels to a square. The group will see it, so `scene` must have no secrets.
pub(crate) fn floor(scene: &Scene, own: Option<&Floor>, painting: Painting) -> Result<Floor, Problem> {
    let corner = scene.walls.size.far_corner();
    let extent = spot(corner);
    let wanted = own.map_or(100, Floor::pixels_per_square).max(Floor::LEAST_PIXELS) as f32;
    let modest = (Bitmap::WIDEST as f32 / extent.max_element()).max(Floor::LEAST_PIXELS as f32);
    let most = (WIDEST / extent.max_element()).min(Bitmap::WIDEST as f32 / extent.element_product().sqrt());
    let side = wanted.min(modest).min(most).floor();

    let mut sheet = Sheet::new(Ink::SCREEN);
    map::backdrop(&mut sheet, scene, own.map_or(Underlay::Missing, |it| Underlay::Embedded(&it.bitmap)));
    if own.is_none() || painting == Painting::Changes {
        map::patches(&mut sheet, scene);
        heights::ground(&mut sheet, scene);
        map::bare(&mut sheet, scene, own.is_some());
    }
    let pixmap = Drawing::new(&sheet.finish(extent * SQUARE, None, None))?.pixmap(extent * side)?;

    let mut image =
        RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take_demultiplied()).unwrap_or_default();
    image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    let bitmap = match own {
        Some(own) => own.bitmap.redrawn(image)?,
        None => Bitmap::png(image)?,
    };
    Ok(Floor { bitmap, corners: [Point::default(), corner] })
}
