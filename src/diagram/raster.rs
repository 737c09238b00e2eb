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

pub(super) struct Drawing(usvg::Tree);

impl Drawing {
    pub fn new(svg: &str) -> Result<Self, Problem> {
        let resolvers = usvg::Resolvers { font: &*FONTS, ..Default::default() };
        usvg::Tree::from_str(svg, &Default::default(), &resolvers).map(Self).map_err(cannot_draw)
    }

    pub fn letters_with_no_font(&self) -> String {
        let (mut groups, mut missing) = (vec![self.0.root()], indexmap::IndexSet::new());
        while let Some(group) = groups.pop() {
            for node in group.children() {
                match node {
                    usvg::Node::Group(inner) => groups.push(inner),
                    usvg::Node::Text(text) => {
                        let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                        missing.extend(glyphs.filter(|it| it.id.0 == 0).flat_map(|it| it.text.chars()));
                    }
                    usvg::Node::Path(_) | usvg::Node::Image(_) => {}
                }
            }
        }
        missing.into_iter().collect()
    }

    pub fn pixmap(&self, size: Vec2) -> Result<Pixmap, Problem> {
        let size = size.round().max(Vec2::ONE);
        let too_large = || {
            let limit = format!("the limit of {MOST_MEGAPIXELS} million");
            format!("{} x {} pixels are past {limit}; make an SVG, or draw part of the map", size.x, size.y)
        };
        let fits = size.element_product() <= MOST_MEGAPIXELS * 1e6;
        let mut pixmap =
            fits.then(|| Pixmap::new(size.x as u32, size.y as u32)).flatten().ok_or_else(too_large)?;
        let scale = size / Vec2::new(self.0.size().width(), self.0.size().height());
        resvg::render(&self.0, Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());
        Ok(pixmap)
    }
}

pub(super) fn png(pixmap: Pixmap, dots_per_inch: Option<f32>, software: &str) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk("Software".into(), software.into()).map_err(cannot_draw)?;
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
