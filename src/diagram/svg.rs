//! The few kinds of SVG element that a diagram uses.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};
use std::sync::Arc;

use glam::Vec2;
use svg::Node;
use svg::node::element::Element;
use svg::node::{Blob, Text};

use super::{Portraits, SQUARE};
use crate::style::{Drawing, Rgb};

#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub paper: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    pub accent: Rgb,
    pub warning: Rgb,
}

impl Ink {
    pub const SCREEN: Self = Self {
        paper: Rgb::PANEL,
        text: Rgb::TEXT,
        muted: Rgb::MUTED,
        accent: Rgb::POWDER,
        warning: Rgb::WARNING,
    };
    pub const PAPER: Self = Self {
        paper: Rgb(255, 255, 255),
        text: Rgb::BACKDROP,
        muted: Rgb(90, 94, 104),
        accent: Rgb(168, 96, 0),
        warning: Rgb(190, 40, 30),
    };
}

pub(super) struct Tag(Element);

fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

impl Tag {
    pub fn new(name: &str) -> Self {
        Self(Element::new(name))
    }

    pub fn set(mut self, key: &str, value: impl Display) -> Self {
        self.0.assign(key, value.to_string());
        self
    }

    pub fn add(mut self, child: Self) -> Self {
        self.0.append(child.0);
        self
    }

    pub fn at(self, at: Vec2) -> Self {
        self.set("x", rounded(at.x)).set("y", rounded(at.y))
    }

    pub fn sized(self, size: Vec2) -> Self {
        self.set("width", rounded(size.x)).set("height", rounded(size.y))
    }

    pub fn placed(self, at: Vec2, scale: f32) -> Self {
        self.set("transform", format!("translate({} {}) scale({scale})", rounded(at.x), rounded(at.y)))
    }

    pub fn path(data: String) -> Self {
        Self::new("path").set("d", data).set("fill", "none")
    }

    pub fn circle(centre: Vec2, radius: f32, fill: impl Display) -> Self {
        Self::new("circle")
            .set("cx", rounded(centre.x))
            .set("cy", rounded(centre.y))
            .set("r", rounded(radius))
            .set("fill", fill)
    }

    pub fn stroke(self, paint: impl Display, width: f32) -> Self {
        self.set("stroke", paint).set("stroke-width", rounded(width))
    }

    /// `at` is on the baseline. The crate escapes markup; XML has no way at all to write a control character.
    pub fn text(text: &str, at: Vec2, size: f32, fill: Rgb) -> Self {
        let unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let mut tag = Self::new("text").at(at).set("font-size", rounded(size)).set("fill", fill);
        tag.0.append(Text::new(text.replace(unwritable, " ")));
        tag
    }

    pub fn bold(self) -> Self {
        self.set("font-weight", "bold")
    }

    pub fn anchored(self, anchor: &str) -> Self {
        self.set("text-anchor", anchor)
    }
}

pub(super) fn line(points: impl IntoIterator<Item = Vec2>) -> String {
    points.into_iter().fold(String::new(), |mut data, point| {
        let command = if data.is_empty() { 'M' } else { 'L' };
        let _ = write!(data, "{command}{} {}", rounded(point.x), rounded(point.y));
        data
    })
}

pub(super) fn rectangle(from: Vec2, to: Vec2) -> String {
    line([from, from.with_x(to.x), to, from.with_y(to.y)]) + "Z"
}

/// A document in the making. It defines only the art that gets used.
pub(super) struct Sheet {
    pub ink: Ink,
    body: Tag,
    symbols: BTreeSet<Drawing>,
    patterns: BTreeSet<Drawing>,
    pub portraits: Portraits,
    /// Those in use. A portrait goes by its place here, since its file's name may be a secret.
    portraits_used: Vec<Arc<str>>,
}

impl Sheet {
    pub fn new(ink: Ink) -> Self {
        Self {
            ink,
            body: Tag::new("g"),
            symbols: BTreeSet::new(),
            patterns: BTreeSet::new(),
            portraits: Portraits::new(),
            portraits_used: Vec::new(),
        }
    }

    pub fn add(&mut self, tag: Tag) {
        if tag.0.get_attributes().get("d").is_none_or(|data| !data.is_empty()) {
            self.body.0.append(tag.0);
        }
    }

    /// Collects what `draw` adds, to be placed later.
    pub fn group(&mut self, draw: impl FnOnce(&mut Self)) -> Tag {
        let outer = std::mem::replace(&mut self.body, Tag::new("g"));
        draw(self);
        std::mem::replace(&mut self.body, outer)
    }

    pub fn drawing(&mut self, drawing: Drawing, centre: Vec2, side: f32) -> Tag {
        self.symbols.insert(drawing);
        Tag::new("use")
            .set("xlink:href", format!("#{}", drawing.name()))
            .at(centre - side / 2.0)
            .sized(Vec2::splat(side))
    }

    pub fn portrait(&mut self, name: &Arc<str>, centre: Vec2, side: f32) -> Option<Tag> {
        self.portraits.get(name)?;
        let number = self.portraits_used.iter().position(|it| it == name).unwrap_or_else(|| {
            self.portraits_used.push(name.clone());
            self.portraits_used.len() - 1
        });
        Some(
            Tag::new("use")
                .set("xlink:href", format!("#portrait-{number}"))
                .placed(centre - side / 2.0, side / SQUARE),
        )
    }

    /// A paint that repeats a tile.
    pub fn tiled(&mut self, tile: Drawing) -> String {
        self.patterns.insert(tile);
        format!("url(#{}-tiles)", tile.name())
    }

    /// `inch` is the pixels to an inch, for a diagram with a true size.
    pub fn finish(mut self, size: Vec2, inch: Option<f32>, class: Option<&str>) -> String {
        let mut definitions = Tag::new("defs");
        for tile in std::mem::take(&mut self.patterns) {
            let pattern = Tag::new("pattern")
                .set("id", format!("{}-tiles", tile.name()))
                .set("patternUnits", "userSpaceOnUse");
            let art = self.drawing(tile, Vec2::splat(SQUARE / 2.0), SQUARE);
            definitions = definitions.add(pattern.sized(Vec2::splat(SQUARE)).add(art));
        }
        for (number, name) in self.portraits_used.iter().enumerate() {
            let image = Tag::new("image").set("id", format!("portrait-{number}")).sized(Vec2::splat(SQUARE));
            definitions = definitions.add(image.set("xlink:href", self.portraits[name].data_url()));
        }
        for drawing in self.symbols {
            let mut symbol = Tag::new("symbol").set("id", drawing.name()).set("viewBox", "0 0 64 64");
            symbol.0.append(Blob::new(drawing.svg().replacen(
                "<svg ",
                "<svg width=\"64\" height=\"64\" ",
                1,
            )));
            definitions = definitions.add(symbol);
        }
        let length = |pixels: f32| inch.map_or(pixels.to_string(), |inch| format!("{}in", pixels / inch));
        let document = Tag::new("svg")
            .set("xmlns", "http://www.w3.org/2000/svg")
            .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
            .set("viewBox", format!("0 0 {} {}", size.x, size.y))
            .set("width", length(size.x))
            .set("height", length(size.y))
            .set("font-family", "Noto Sans, sans-serif");
        let document = class.into_iter().fold(document, |it, class| it.set("class", class));
        format!("{}\n", document.add(definitions).add(self.body).0)
    }
}
