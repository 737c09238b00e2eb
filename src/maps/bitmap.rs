//! A picture file's bytes, known to be PNG, JPEG or WebP and within the limit.

use std::io::Cursor;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

const MOST_MEGAPIXELS: u64 = 150;

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Bitmap {
    pub bytes: Arc<Vec<u8>>,
    format: ImageFormat,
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
        let (width, height) =
            ImageReader::with_format(Cursor::new(&bytes), format).into_dimensions().map_err(damaged)?;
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
        let mut reader = ImageReader::with_format(Cursor::new(&*self.bytes), self.format);
        // The size was checked against our own limit, which is above the library's.
        reader.no_limits();
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        let too_wide = image.width().max(image.height()) > widest;
        if too_wide {
            image = image.thumbnail(widest, widest);
        }
        image.apply_orientation(orientation);
        Ok((image, too_wide || orientation != Orientation::NoTransforms))
    }

    /// Checked from end to end, and encoded afresh only if it had to be reduced or turned.
    pub fn fit_to_show(self) -> Result<Self, String> {
        let (image, true) = self.decode(Self::WIDEST)? else { return Ok(self) };
        let mut bytes = Vec::new();
        let written = match self.format {
            ImageFormat::Png => image.write_to(Cursor::new(&mut bytes), ImageFormat::Png),
            _ => image.into_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 90)),
        };
        written.map_err(damaged).and_then(|()| Self::new(bytes))
    }
}
