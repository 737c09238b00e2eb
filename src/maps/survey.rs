//! A map as its file gives it, before anything is assumed.

use glam::DVec2;
use serde::de::{Deserialize, Deserializer, Error, IgnoredAny};

use super::tokens::Token;
use super::{Bitmap, foundry, uvtt};
use crate::grid::Scale;
use crate::input::deserialize_typed;
use crate::stat_blocks;

/// Positions are in the file's own squares, with its grid lines on the whole numbers.
#[derive(Debug, Clone, Default)]
pub(crate) struct Survey {
    pub name: String,
    pub format: &'static str,
    pub picture: Option<Bitmap>,
    /// The last part of the path or address that the file gives for its picture.
    pub picture_named: Option<String>,
    /// The picture's top left and bottom right. `None` for a plain picture, which has no grid until it is given one.
    pub(super) frame: Option<[DVec2; 2]>,
    /// How far beyond the picture walls are still wanted.
    pub(super) padding: DVec2,
    pub scale: Option<Scale>,
    /// The names of its storeys, and the one that the lines are of.
    pub levels: Vec<String>,
    pub level: usize,
    pub(super) lines: Vec<Line>,
    pub(super) tokens: Vec<Token>,
    pub(super) notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Line {
    pub ends: [DVec2; 2],
    pub role: Role,
    /// Above the storey's floor, in the file's squares. With no top it reaches the ceiling.
    pub top: Option<f64>,
    pub bottom: f64,
}

impl Line {
    /// From floor to ceiling.
    pub fn new(ends: [DVec2; 2], role: Role) -> Self {
        Self { ends, role, top: None, bottom: 0.0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Wall,
    /// The outline of a pillar, a rock or furniture.
    Object,
    Door {
        open: bool,
        locked: bool,
        secret: bool,
    },
    Window,
    /// A window or an open door: the format does not say which.
    Opening,
    /// It stops sight or sound, but nothing solid.
    Curtain,
}

/// The keys that tell the formats apart. Neither has a version that can be trusted.
#[derive(serde::Deserialize)]
struct Shape {
    resolution: Option<IgnoredAny>,
    width: Option<IgnoredAny>,
}

impl Survey {
    const STAGES: [&str; 4] =
        ["Reading the file", "Reading the walls", "Checking the picture", "Laying it out"];
    pub const STEPS: u64 = Self::STAGES.len() as u64;

    /// What an import is doing after this many steps.
    pub fn stage(done: u64) -> &'static str {
        Self::STAGES[done.min(Self::STEPS - 1) as usize]
    }

    /// `name` is for a map that has none of its own. A picture inside the file is not decoded yet.
    pub fn read(name: &str, bytes: Vec<u8>, level: Option<&str>) -> Result<Self, String> {
        let survey = Self::read_any(name, bytes, level)?;
        match level {
            Some(level) if survey.levels.is_empty() => {
                Err(format!("there is no level `{level}`: this map has no storeys"))
            }
            _ => Ok(survey),
        }
    }

    fn read_any(name: &str, bytes: Vec<u8>, level: Option<&str>) -> Result<Self, String> {
        if Bitmap::format_of(&bytes).is_some() {
            return Ok(Self {
                name: name.into(),
                format: "picture",
                picture: Some(Bitmap::new(bytes)?),
                ..Self::default()
            });
        }
        const NOT_A_MAP: &str = "this is no Universal VTT map, Foundry scene, or PNG, JPEG or WebP picture";
        let text = str::from_utf8(&bytes).map_err(|_| format!("{NOT_A_MAP}; a map must be UTF-8 text"))?;
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if !text.starts_with('{') {
            return Err(NOT_A_MAP.into());
        }
        let mut survey = match parse(text)? {
            Shape { resolution: Some(_), .. } => uvtt::read(parse(text)?),
            Shape { width: Some(_), .. } => foundry::read(parse(text)?, level),
            _ if stat_blocks::is_actor(text) => {
                Err("this is a Foundry actor, not a map; `throughshot creature` reads it".into())
            }
            _ => Err(format!("{NOT_A_MAP}: it has neither `resolution` nor `width`")),
        }?;
        if survey.name.trim().is_empty() {
            survey.name = name.into();
        }
        Ok(survey)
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

    /// Takes a picture for the map, reduced if it is too large to show.
    pub fn lay(&mut self, picture: Bitmap) -> Result<(), String> {
        let ([width, height], fit) = (picture.pixels, picture.fit_to_show()?);
        if width.max(height) > Bitmap::WIDEST {
            let [new_width, new_height] = fit.pixels;
            self.notes.push(format!(
                "Reduced the picture from {width} x {height} to {new_width} x {new_height} pixels."
            ));
        }
        self.picture = Some(fit);
        Ok(())
    }

    /// Checks the file's own picture. If it is damaged, any walls are still worth having.
    pub fn check_picture(&mut self) -> Result<(), String> {
        match self.picture.take().map(|picture| self.lay(picture)) {
            Some(Err(cause)) if self.is_plain_picture() => return Err(cause),
            Some(Err(cause)) => self.lose_picture(&cause),
            _ => {}
        }
        Ok(())
    }

    pub fn lose_picture(&mut self, cause: &str) {
        self.notes.push(format!("Dropped the picture: {cause}."));
    }

    /// A path or an address is only ever used for its last part, to look beside the map.
    pub(super) fn name_picture(&mut self, named: &str) {
        let last = named.split(['?', '#']).next().and_then(|path| path.rsplit(['/', '\\', ':']).next());
        self.picture_named =
            last.filter(|last| (1..=255).contains(&last.len())).map(|last| last.replace("%20", " "));
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => "the file ends too soon; it may not have been saved or downloaded whole".into(),
        false => format!("the map cannot be read: {error}"),
    })
}

/// A number, which some exporters write in quotes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Number(pub f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text: String = deserialize_typed(deserializer)?;
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e12);
        number
            .map(Self)
            .ok_or_else(|| Error::custom(format!("`{text:.40}` is no number that a map can hold")))
    }
}
