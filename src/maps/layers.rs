//! A map's pictures, each with its own place, size, turn and opacity, and their flattening into one.
//!
//! A scene has one upright picture, so the window and the diagrams cannot disagree about any of that.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use glam::{DAffine2, DVec2};
use image::RgbaImage;
use resvg::tiny_skia::{ColorU8, FilterQuality, Pixmap, PixmapPaint, Transform};

use super::Bitmap;
use super::account::some_of;
use crate::input::words;
use crate::report::figures::{count, percent};

words! {
    /// How a picture of another shape is sized to its box.
    #[derive(Default)]
    pub(super) enum Fit as "fit" {
        #[default]
        Fill = "fill",
        Contain = "contain",
        Cover = "cover",
        Width = "width",
        Height = "height",
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Layer {
    /// The folders and the file in the path or address that is given for it. None is `..`.
    pub path: Vec<String>,
    pub bitmap: Option<Bitmap>,
    /// Why a picture that was there cannot be used.
    pub fault: Option<String>,
    pub(super) placement: Placement,
    pub(super) opacity: f64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Placement {
    /// The point of the picture, as fractions of it, that lies `at` a place on the map and that it turns about.
    pub anchor: DVec2,
    pub at: DVec2,
    pub size: DVec2,
    pub fit: Fit,
    /// A negative one mirrors.
    pub scale: DVec2,
    /// Clockwise.
    pub degrees: f64,
}

impl Placement {
    /// From fractions of a picture of this shape to the map's squares.
    fn transform(&self, shape: DVec2) -> DAffine2 {
        let stretch = self.size / shape;
        let fitted = match self.fit {
            Fit::Fill => self.size,
            Fit::Contain => shape * stretch.min_element(),
            Fit::Cover => shape * stretch.max_element(),
            Fit::Width => shape * stretch.x,
            Fit::Height => shape * stretch.y,
        };
        DAffine2::from_scale_angle_translation(fitted * self.scale, self.degrees.to_radians(), self.at)
            * DAffine2::from_translation(-self.anchor)
    }

    pub fn area(&self) -> f64 {
        (self.size * self.scale).element_product().abs()
    }
}

impl Layer {
    pub(super) fn filling([from, to]: [DVec2; 2]) -> Self {
        let (anchor, scale) = (DVec2::splat(0.5), DVec2::ONE);
        let placement =
            Placement { anchor, at: from.midpoint(to), size: to - from, fit: Fit::Fill, scale, degrees: 0.0 };
        Self { path: Vec::new(), bitmap: None, fault: None, placement, opacity: 1.0 }
    }

    /// From a path, an address, or the picture itself as a `data:` address.
    pub(super) fn showing(mut self, source: &str) -> Self {
        if let Some((_, encoded)) = source.trim().strip_prefix("data:").and_then(|it| it.split_once(',')) {
            return self.holding(encoded);
        }
        let path = source.trim().split(['?', '#']).next().unwrap_or_default();
        let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        let parts =
            path.rsplit(['/', '\\', ':']).take_while(|part| (1..=255).contains(&part.len()) && *part != "..");
        self.path = parts.take(8).map(String::from).collect();
        self.path.reverse();
        self
    }

    /// From base64.
    pub(super) fn holding(mut self, encoded: &str) -> Self {
        let digits: Vec<u8> =
            encoded.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
        let bytes =
            BASE64_STANDARD_NO_PAD.decode(digits).map_err(|_| "the picture is not in base64".to_owned());
        self.take(bytes.and_then(Bitmap::new));
        self
    }

    pub fn take(&mut self, found: Result<Bitmap, String>) {
        (self.bitmap, self.fault) = (found.as_ref().ok().cloned(), found.err());
    }

    pub fn file_name(&self) -> Option<&str> {
        self.path.last().map(String::as_str)
    }

    /// Nothing has been found for it, good or bad.
    pub fn is_missing(&self) -> bool {
        self.bitmap.is_none() && self.fault.is_none()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.is_missing() && self.path.is_empty()
    }

    fn transform(&self) -> Option<DAffine2> {
        Some(self.placement.transform(DVec2::from(self.bitmap.as_ref()?.pixels.map(f64::from))))
    }

    /// The top left and bottom right of all that it covers.
    fn corners(&self) -> Option<[DVec2; 2]> {
        let transform = self.transform()?;
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|it| transform.transform_point2(it));
        Some([DVec2::min, DVec2::max].map(|pick| corners.into_iter().fold(corners[0], pick)))
    }

    /// A scene's `from` and `to` can place it as it is.
    fn is_plain(&self) -> bool {
        self.opacity >= 1.0
            && self.placement.degrees % 360.0 == 0.0
            && self.placement.scale.min_element() > 0.0
    }

    /// Its pixels to a square, across and down.
    fn density(&self) -> Option<DVec2> {
        let (axes, pixels) = (self.transform()?.matrix2, self.bitmap.as_ref()?.pixels.map(f64::from));
        Some(DVec2::from(pixels) / DVec2::new(axes.x_axis.length(), axes.y_axis.length()))
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Laid {
    /// With its top left and bottom right.
    pub picture: Option<(Bitmap, [DVec2; 2])>,
    pub notes: Vec<String>,
}

/// `canvas` is the map's frame, without and with its padding. A layer that cannot be decoded is given its fault.
pub(super) fn lay(layers: &mut [Layer], main: usize, canvas: Option<[[DVec2; 2]; 2]>) -> Laid {
    let found = Vec::from_iter((0..layers.len()).filter(|index| layers[*index].bitmap.is_some()));
    let mut notes = Vec::new();
    let picture = match (&found[..], canvas) {
        ([], _) => None,
        (&[only], _) if layers[only].is_plain() => as_it_is(&mut layers[only], &mut notes),
        (_, canvas) => canvas.and_then(|canvas| flatten(layers, main, canvas)),
    };
    if picture.is_some() && found.len() > 1 {
        notes.push(format!("Joined {} into one.", count(found.len() as u64, "picture")));
    }
    let stretch = layers[main].density().map_or(0.0, |it| it.max_element() / it.min_element() - 1.0);
    if stretch > 0.03 {
        notes.push(format!(
            "The picture is of another shape than its place, so it is stretched by {}.",
            percent(stretch)
        ));
    }
    notes.extend(shortfalls(layers, main, picture.is_some()));
    Laid { picture, notes }
}

fn shortfalls(layers: &[Layer], main: usize, has_picture: bool) -> Vec<String> {
    let faults: indexmap::IndexSet<_> = layers.iter().filter_map(|it| it.fault.as_ref()).collect();
    let mut notes = Vec::from_iter(faults.into_iter().map(|cause| format!("Dropped the picture: {cause}.")));
    let lack = if has_picture { "The main picture is missing" } else { "There is no picture" };
    let is_a_video =
        |name: &str| [".webm", ".mp4", ".m4v", ".ogv"].iter().any(|it| name.to_lowercase().ends_with(it));
    notes.extend(match layers[main].file_name().filter(|_| layers[main].is_missing()) {
        Some(name) if is_a_video(name) => {
            Some(format!("{lack}: `{name}` is a video, and no still of that name is beside the map."))
        }
        Some(name) => Some(format!("{lack}: `{name}` is not beside the map, and nothing is downloaded.")),
        None => (!has_picture).then(|| "There is no picture in or beside the map.".into()),
    });
    let others = layers.iter().enumerate().filter(|(index, it)| *index != main && it.is_missing());
    let missing = Vec::from_iter(others.filter_map(|(_, it)| it.file_name()));
    if !missing.is_empty() {
        let (number, names) = (count(missing.len() as u64, "tile"), some_of(&missing));
        notes.push(format!("Left out {number} with no picture beside the map: {names}."));
    }
    notes
}

/// Its own bytes, unless they are too large to show.
fn as_it_is(layer: &mut Layer, notes: &mut Vec<String>) -> Option<(Bitmap, [DVec2; 2])> {
    let (bitmap, corners) = (layer.bitmap.clone()?, layer.corners()?);
    let ([width, height], fit) =
        (bitmap.pixels, bitmap.fit_to_show().map_err(|cause| layer.take(Err(cause))).ok()?);
    if width.max(height) > Bitmap::WIDEST {
        let [new_width, new_height] = fit.pixels;
        notes.push(format!(
            "Reduced the picture from {width} x {height} to {new_width} x {new_height} pixels."
        ));
    }
    Some((fit, corners))
}

/// As sharp as the largest layer, and over the frame and as much of its padding as the main layer covers.
fn flatten(
    layers: &mut [Layer],
    main: usize,
    [frame, padded]: [[DVec2; 2]; 2],
) -> Option<(Bitmap, [DVec2; 2])> {
    let join = |a: [DVec2; 2], b: [DVec2; 2]| [a[0].min(b[0]), a[1].max(b[1])];
    let crop = |a: [DVec2; 2], b: [DVec2; 2]| [a[0].max(b[0]), a[1].min(b[1])];
    let room = crop(layers[main].corners().map_or(frame, |it| join(it, frame)), padded);
    let [from, to] = crop(layers.iter().filter_map(Layer::corners).reduce(join)?, room);
    let largest = layers.iter().filter(|it| it.bitmap.is_some());
    let largest = largest.max_by(|a, b| a.placement.area().total_cmp(&b.placement.area()))?;
    let like = largest.bitmap.clone()?;
    // A plain colour is often a few pixels stretched over the map, and must not blur what lies on it.
    let sharpest = layers.iter().filter_map(Layer::density).map(DVec2::max_element).fold(0.0, f64::max);
    let density = largest.density()?.max_element().max(sharpest.min(50.0));
    let pixels = ((to - from) * density.min(f64::from(Bitmap::WIDEST) / (to - from).max_element())).round();
    let mut canvas = Pixmap::new(pixels.x as u32, pixels.y as u32)?;
    let to_canvas = DAffine2::from_scale(pixels / (to - from)) * DAffine2::from_translation(-from);
    let mut drawn = false;
    for layer in layers {
        match draw(&mut canvas, layer, to_canvas) {
            Ok(done) => drawn |= done,
            Err(cause) => layer.take(Err(cause)),
        }
    }
    let image =
        RgbaImage::from_raw(canvas.width(), canvas.height(), canvas.take_demultiplied()).filter(|_| drawn)?;
    Some((like.redrawn(image).ok()?, [from, to]))
}

fn draw(canvas: &mut Pixmap, layer: &Layer, to_canvas: DAffine2) -> Result<bool, String> {
    let Some((bitmap, own)) = layer.bitmap.as_ref().zip(layer.transform()) else { return Ok(false) };
    let transform = to_canvas * own;
    // Drawing samples only four pixels, so a large picture in a small place is reduced first.
    let across = transform.matrix2.x_axis.length().max(transform.matrix2.y_axis.length());
    let image = bitmap.decode((2.0 * across).clamp(2.0, Bitmap::WIDEST.into()) as u32)?.0.into_rgba8();
    let Some(mut source) = Pixmap::new(image.width(), image.height()) else { return Ok(false) };
    for (target, &image::Rgba([red, green, blue, alpha])) in
        source.pixels_mut().iter_mut().zip(image.pixels())
    {
        *target = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    let per_pixel = DAffine2::from_scale(1.0 / DVec2::new(image.width().into(), image.height().into()));
    let [a, b, c, d, e, f] = (transform * per_pixel).to_cols_array().map(|it| it as f32);
    let paint =
        PixmapPaint { opacity: layer.opacity as f32, quality: FilterQuality::Bilinear, ..Default::default() };
    canvas.draw_pixmap(0, 0, source.as_ref(), &paint, Transform::from_row(a, b, c, d, e, f), None);
    Ok(true)
}
