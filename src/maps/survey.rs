//! A map as its file gives it, before anything is assumed.

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Bitmap;
use super::layers::{self, Laid, Layer};
use super::tokens::Token;
use crate::grid::{Scale, Thickness, WallKind};
use crate::report::figures::count;
use crate::scene::{Lighting, Patch};

/// Positions are in the file's own squares, with its grid lines on the whole numbers.
#[derive(Debug, Clone, Default)]
pub(crate) struct Survey {
    pub name: String,
    pub format: &'static str,
    /// The pictures that the file holds or names, the lowest first, and which of them is the map itself.
    pub layers: Vec<Layer>,
    pub(super) main: usize,
    /// The layers as one picture, once they have been [checked](Self::check_pictures).
    pub(super) laid: Laid,
    /// The map's top left and bottom right. `None` for a plain picture, which has no grid until it is given one.
    pub(super) frame: Option<[DVec2; 2]>,
    /// How far beyond the frame walls are still wanted.
    pub(super) padding: DVec2,
    pub scale: Option<Scale>,
    /// Why the scale is a guess.
    pub(super) scale_doubt: Option<String>,
    /// Throughshot wrote it, so its figures have no noise to round away.
    pub(super) is_ours: bool,
    /// The names of its storeys, and the one that the lines are of.
    pub levels: Vec<String>,
    pub level: usize,
    pub(super) lines: Vec<Line>,
    pub(super) tokens: Vec<Token>,
    pub(super) lighting: Lighting,
    /// The ground, which only an export of ours has.
    pub(super) patches: Vec<Patch>,
    pub(super) notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Line {
    pub ends: [DVec2; 2],
    pub role: Role,
    /// Above the storey's floor, in the file's squares. With no top it reaches the ceiling.
    pub top: Option<f64>,
    pub bottom: f64,
    pub stated: Option<Arc<Stated>>,
}

impl Line {
    /// From floor to ceiling.
    pub fn new(ends: [DVec2; 2], role: Role) -> Self {
        Self { ends, role, top: None, bottom: 0.0, stated: None }
    }
}

/// What Throughshot's own exports say of a wall, and no format has a place for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stated {
    pub id: Option<String>,
    pub material: Option<String>,
    pub thickness: Option<Thickness>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Wall,
    /// The outline of a pillar, a rock or furniture.
    Object,
    /// The outline of a bush or the like, which stops sight alone.
    Thicket,
    Fitting(Fitting),
    /// A window or an open door: the format does not say which.
    Opening,
    /// It stops neither walkers nor sight.
    Nothing,
}

/// A door, or anything else that opens.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Fitting {
    pub kind: WallKind,
    pub open: bool,
    pub locked: bool,
    pub secret: bool,
}

impl Fitting {
    pub fn shut(kind: WallKind) -> Self {
        Self { kind, ..Self::default() }
    }
}

impl Survey {
    const STAGES: [&str; 4] =
        ["Reading the file", "Reading the walls", "Checking the picture", "Laying it out"];
    pub const STEPS: u64 = Self::STAGES.len() as u64;

    /// What an import is doing after this many steps.
    pub fn stage(done: u64) -> &'static str {
        Self::STAGES[done.min(Self::STEPS - 1) as usize]
    }

    pub(super) fn of_picture(bitmap: Bitmap) -> Self {
        let mut layer = Layer::filling([DVec2::ZERO, DVec2::from(bitmap.pixels.map(f64::from))]);
        layer.bitmap = Some(bitmap);
        Self { format: "picture", layers: vec![layer], ..Self::default() }
    }

    pub fn level_name(&self) -> Option<&str> {
        self.levels.get(self.level).map(String::as_str)
    }

    pub fn is_plain_picture(&self) -> bool {
        self.frame.is_none()
    }

    pub fn has_objects(&self) -> bool {
        self.lines.iter().any(|line| line.role == Role::Object)
    }

    pub fn has_openings(&self) -> bool {
        self.lines.iter().any(|line| line.role == Role::Opening)
    }

    pub fn picture(&self) -> Option<&Bitmap> {
        self.laid.picture.as_ref().map(|(bitmap, _)| bitmap)
    }

    /// The layer that is the map itself, which a picture of the GM's choice goes to.
    pub fn main_layer(&self) -> &Layer {
        &self.layers[self.main]
    }

    pub fn main_layer_mut(&mut self) -> &mut Layer {
        &mut self.layers[self.main]
    }

    /// Takes the GM's own picture for the map. One that is damaged is refused, and changes nothing.
    pub fn lay(&mut self, picture: Bitmap) -> Result<(), String> {
        let mut layers = self.layers.clone();
        (layers[self.main].bitmap, layers[self.main].fault) = (Some(picture), None);
        let laid = layers::lay(&mut layers, self.main, self.canvas());
        layers[self.main].fault.clone().map_or(Ok(()), Err)?;
        (self.layers, self.laid) = (layers, laid);
        Ok(())
    }

    /// Decodes the layers that have been found. If they are damaged, any walls are still worth having.
    pub fn check_pictures(&mut self) -> Result<(), String> {
        let canvas = self.canvas();
        self.laid = layers::lay(&mut self.layers, self.main, canvas);
        self.main_layer().fault.clone().filter(|_| self.is_plain_picture()).map_or(Ok(()), Err)
    }

    /// The frame, and the same with its padding.
    fn canvas(&self) -> Option<[[DVec2; 2]; 2]> {
        self.frame.map(|[from, to]| [[from, to], [from - self.padding, to + self.padding]])
    }

    /// Notes `Left out 2 tokens on other floors.` if there were any.
    pub(super) fn note_count(&mut self, did: &str, number: usize, noun: &str, why: &str) {
        self.notes.extend((number > 0).then(|| format!("{did} {} {why}.", count(number as u64, noun))));
    }
}
