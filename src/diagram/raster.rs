//! From a diagram's SVG to pixels.

use std::sync::LazyLock;

use glam::Vec2;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontdbResolver, fontdb};

use crate::input::Problem;

const MOST_MEGAPIXELS: f32 = 150.0;

/// The program's own type comes first. The system's fonts are for names in other scripts.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| {
    FontdbResolver::new(|| {
        let mut fonts = fontdb::Database::new();
        [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD]
            .into_iter()
            .for_each(|face| fonts.load_font_data(face.to_vec()));
        #[cfg(not(target_family = "wasm"))]
        fonts.load_system_fonts();
        fonts
    })
});

pub(super) fn pixmap(svg: &str, size: Vec2) -> Result<Pixmap, Problem> {
    let size = size.round().max(Vec2::ONE);
    let too_large = || {
        let limit = format!("the limit of {MOST_MEGAPIXELS} million");
        format!("{} x {} pixels are past {limit}; make an SVG, or draw part of the map", size.x, size.y)
    };
    let fits = size.element_product() <= MOST_MEGAPIXELS * 1e6;
    let mut pixmap =
        fits.then(|| Pixmap::new(size.x as u32, size.y as u32)).flatten().ok_or_else(too_large)?;
    let resolvers = usvg::Resolvers { font: &*FONTS, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &Default::default(), &resolvers).map_err(cannot_draw)?;
    let scale = size / Vec2::new(tree.size().width(), tree.size().height());
    resvg::render(&tree, Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());
    Ok(pixmap)
}

pub(super) fn png(svg: &str, size: Vec2, dots_per_inch: Option<f32>) -> Result<Vec<u8>, Problem> {
    let (pixmap, mut bytes) = (pixmap(svg, size)?, Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let per_metre = dots_per_inch.map(|dots| (dots / 0.0254).round() as u32);
    encoder.set_pixel_dims(per_metre.map(|dots| png::PixelDimensions {
        xppu: dots,
        yppu: dots,
        unit: png::Unit::Meter,
    }));
    encoder
        .write_header()
        .and_then(|mut it| it.write_image_data(&pixmap.take_demultiplied()))
        .map_err(cannot_draw)?;
    Ok(bytes)
}

fn cannot_draw(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot draw the picture: {error}"))
}
