//! Another tabletop's lights. No rule reads them: they are kept so that they go back out with the map.

use schemars::JsonSchema;
use serde::Deserialize;

use super::write::Keys;
use crate::grid::Point;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Lighting {
    pub ambience: Ambience,
    pub lights: Vec<Light>,
}

/// What is left out is left to the other tabletop.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ambience {
    /// As `aarrggbb`.
    pub ambient: Option<String>,
    /// The picture has its lights painted in.
    pub baked: Option<bool>,
    /// From 0 to 1.
    pub darkness: Option<f64>,
    /// Everything can be seen without a light.
    pub daylight: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Light {
    /// In squares, as `range` and `bright` are. It may be off the map.
    pub at: [f64; 2],
    pub range: f64,
    pub bright: Option<f64>,
    /// As `aarrggbb`.
    pub colour: Option<String>,
    /// Universal VTT's strength, where 1 is usual.
    pub intensity: Option<f64>,
    /// Foundry's strength of colour, from 0 to 1.
    pub tint: Option<f64>,
    /// Walls stop it.
    pub shadows: Option<bool>,
    /// A beam's width and direction, in Foundry's degrees.
    pub beam: Option<[f64; 2]>,
    /// Foundry's name for its flicker.
    pub animation: Option<String>,
    #[serde(default)]
    pub hidden: bool,
}

impl Light {
    pub fn checked(self) -> Result<Self, String> {
        let figures = [self.bright, self.intensity, self.tint].into_iter().flatten();
        let mut figures = figures.chain(self.beam.into_iter().flatten()).chain(self.at).chain([self.range]);
        match figures.all(|it| it.abs() < 1e6) {
            true => Ok(self),
            false => Err("a light's figures must each be under a million".into()),
        }
    }

    pub fn moved(&self, by: Point) -> Self {
        Self { at: (Point::from_squares(self.at) + by).in_squares(), ..self.clone() }
    }

    pub(super) fn keys(&self) -> Keys {
        Keys::default()
            .set("at", Point::from_squares(self.at))
            .set("range", self.range)
            .maybe("bright", self.bright)
            .maybe("colour", self.colour.as_deref())
            .maybe("intensity", self.intensity)
            .maybe("tint", self.tint)
            .maybe("shadows", self.shadows)
            .list("beam", self.beam.into_iter().flatten())
            .maybe("animation", self.animation.as_deref())
            .flag("hidden", self.hidden, false)
    }
}

impl Ambience {
    pub(super) fn keys(&self) -> Keys {
        Keys::default()
            .maybe("ambient", self.ambient.as_deref())
            .maybe("baked", self.baked)
            .maybe("darkness", self.darkness)
            .maybe("daylight", self.daylight)
    }
}
