//! A picture file's bytes, known to be PNG, JPEG or WebP and within the limit.

use std::io::Cursor;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation::{NoTransforms, Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

const MOST_MEGAPIXELS: u64 = 150;

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Bitmap {
    pub bytes: Arc<Vec<u8>>,
    format: ImageFormat,
    /// Once it is upright.
    pub pixels: [u32; 2],
}

impl std::fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} of {:?} pixels", self.format, self.pixels)
    }
}

fn damaged(error: ImageError) -> String {
    format!("the picture is damaged: {error}")
}

impl Bitmap {
    /// Graphics cards for the desktop all take a texture this wide.
    pub const WIDEST: u32 = 8192;

    pub fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
        image::guess_format(bytes)
            .ok()
            .filter(|it| matches!(it, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP))
    }

    /// Reads only the header.
    pub fn new(bytes: Vec<u8>) -> Result<Self, String> {
        let format = Self::format_of(&bytes).ok_or("the picture is no PNG, JPEG or WebP")?;
        let mut decoder = decoder(&bytes, format)?;
        let (width, height) = match (decoder.orientation().unwrap_or(NoTransforms), decoder.dimensions()) {
            (Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH, (width, height)) => (height, width),
            (_, upright) => upright,
        };
        drop(decoder);
        if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 {
            return Err(format!(
                "the picture's {width} x {height} pixels are past the limit of {MOST_MEGAPIXELS} million"
            ));
        }
        Ok(Self { bytes: Arc::new(bytes), format, pixels: [width, height] })
    }

    pub fn ending(&self) -> &'static str {
        self.format.extensions_str()[0]
    }

    pub fn media_type(&self) -> &'static str {
        self.format.to_mime_type()
    }

    pub fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type(), BASE64_STANDARD.encode(&*self.bytes))
    }

    /// Upright, and no side longer than `widest`. With whether that took any change.
    pub fn decode(&self, widest: u32) -> Result<(DynamicImage, bool), String> {
        let mut decoder = decoder(&self.bytes, self.format)?;
        let orientation = decoder.orientation().unwrap_or(NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        if image.has_alpha() {
            // A clear pixel may hold any colour, which would bleed into its neighbours when they are blended.
            let mut pixels = image.into_rgba8();
            pixels.pixels_mut().filter(|it| it[3] == 0).for_each(|it| it.0 = [0; 4]);
            image = pixels.into();
        }
        let too_wide = image.width().max(image.height()) > widest;
        if too_wide {
            image = image.thumbnail(widest, widest);
        }
        image.apply_orientation(orientation);
        Ok((image, too_wide || orientation != NoTransforms))
    }

    /// Checked from end to end, and encoded afresh only if it had to be reduced or turned.
    pub fn fit_to_show(self) -> Result<Self, String> {
        let (image, true) = self.decode(Self::WIDEST)? else { return Ok(self) };
        self.redrawn(image.into_rgba8())
    }

    /// Its middle as a disc, for a token.
    pub fn portrait(&self) -> Result<Self, String> {
        const SIDE: u32 = 256;
        let mut image =
            self.decode(Self::WIDEST)?.0.resize_to_fill(SIDE, SIDE, image::imageops::Triangle).into_rgba8();
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            let [x, y] = [x, y].map(|n| n as f32 + 0.5 - SIDE as f32 / 2.0);
            pixel[3] = (f32::from(pixel[3]) * (SIDE as f32 / 2.0 - x.hypot(y)).clamp(0.0, 1.0)) as u8;
        }
        Self::png(image)
    }

    /// Black wherever `is_shown` denies a point, given in fractions of the width and height.
    pub fn masked(&self, is_shown: impl Fn([f64; 2]) -> bool) -> Result<Self, String> {
        let mut image = self.decode(Self::WIDEST)?.0.into_rgba8();
        let (width, height) = (f64::from(image.width()), f64::from(image.height()));
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            if !is_shown([(f64::from(x) + 0.5) / width, (f64::from(y) + 0.5) / height]) {
                pixel.0 = [0, 0, 0, u8::MAX];
            }
        }
        self.redrawn(image)
    }

    pub fn png(image: RgbaImage) -> Result<Self, String> {
        let (is_opaque, image, mut bytes) = (is_opaque(&image), DynamicImage::from(image), Vec::new());
        let image = if is_opaque { image.into_rgb8().into() } else { image };
        let encoder =
            PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(3), FilterType::Adaptive);
        image.write_with_encoder(encoder).map_err(damaged).and_then(|()| Self::new(bytes))
    }

    /// A picture that was made from this one, in a file of about this one's size if a fair quality allows it.
    pub fn redrawn(&self, image: RgbaImage) -> Result<Self, String> {
        const SMALL: usize = 1 << 20;
        if self.format == ImageFormat::Png || !is_opaque(&image) {
            return Self::png(image);
        }
        let (image, mut bytes) = (DynamicImage::from(image).into_rgb8(), Vec::new());
        for quality in [90, 80, 65] {
            bytes.clear();
            image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality)).map_err(damaged)?;
            if bytes.len() <= SMALL.max(self.bytes.len() * 5 / 4) {
                break;
            }
        }
        Self::new(bytes)
    }
}

fn is_opaque(image: &RgbaImage) -> bool {
    image.pixels().all(|pixel| pixel[3] == u8::MAX)
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, String> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // The size is checked against our own limit, which is above the library's.
    reader.no_limits();
    reader.into_decoder().map_err(damaged)
}
