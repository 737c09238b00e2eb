//! Foundry's lights, in both directions.

use glam::DVec2;
use serde::Deserialize;
use serde_json::{Value, json};

use super::walls::unrounded;
use crate::maps::json::{OURS, flag, number, tidy};
use crate::scene::{Ambience, Light};

/// As Foundry's importer of Universal VTT has it.
fn tint_of(intensity: Option<f64>) -> f64 {
    (0.05 * intensity.unwrap_or(1.0)).clamp(0.0, 1.0)
}

/// In the file's squares. Up to 0.8 its figures were not under `config`.
pub(super) fn read(json: &Value, pixels: f64, per_square: f64) -> Option<Light> {
    let config = if json["config"].is_object() { &json["config"] } else { json };
    let either = |new: &str, old: &str| if config[new].is_null() { &config[old] } else { &config[new] };
    let [dim, bright] = ["dim", "bright"].map(|key| number(&config[key]).unwrap_or(0.0) / per_square);
    let colour = either("color", "tintColor").as_str().and_then(|it| it.strip_prefix('#'));
    let angle = number(&config["angle"]).filter(|it| *it > 0.0 && *it < 360.0);
    let (ours, at) = (&json["flags"][OURS], [number(&json["x"])?, number(&json["y"])?]);
    let intensity = number(&ours["intensity"]);
    // A source of darkness must not come back as a light.
    let is_dark = flag(&config["negative"]) == Some(true) || dim.min(bright) < 0.0;
    (!is_dark).then_some(Light {
        at: unrounded(at, Deserialize::deserialize(&ours["at"]).ok()).map(|it| it / pixels),
        range: dim.max(bright),
        bright: Some(bright).filter(|it| (it * 2.0 - dim).abs() > 1e-5),
        colour: colour.map(|it| format!("ff{}", it.to_lowercase())),
        intensity,
        tint: number(either("alpha", "tintAlpha")).filter(|it| (it - tint_of(intensity)).abs() > 1e-9),
        shadows: flag(&json["walls"]).filter(|it| !it),
        beam: angle.map(|angle| [angle, number(&json["rotation"]).unwrap_or(0.0)]),
        animation: either("animation", "lightAnimation")["type"]
            .as_str()
            .filter(|it| !it.is_empty())
            .map(Into::into),
        hidden: flag(&json["hidden"]) == Some(true),
    })
}

pub(super) fn ambience(scene: &Value) -> Ambience {
    let environment = &scene["environment"];
    Ambience {
        darkness: number(&environment["darknessLevel"]).or(number(&scene["darkness"])).filter(|it| *it > 0.0),
        daylight: flag(&environment["globalLight"]["enabled"])
            .or(flag(&scene["globalLight"]))
            .filter(|it| !it),
        ..Ambience::default()
    }
}

pub(super) fn write(light: &Light, pixel: impl Fn([f64; 2]) -> DVec2) -> Value {
    let (at, [angle, rotation]) = (pixel(light.at).round(), light.beam.unwrap_or([360.0, 0.0]));
    let feet = |squares: f64| (squares * 5e6).round() / 1e6;
    let exact = Some(pixel(light.at)).filter(|it| it.distance(at) > 1e-6).map(|it| it.to_array());
    json!({
        "x": at.x as i64,
        "y": at.y as i64,
        "rotation": rotation,
        "walls": light.shadows.unwrap_or(true),
        "hidden": light.hidden,
        "flags": { OURS: tidy(json!({ "at": exact, "intensity": light.intensity })) },
        "config": {
            "dim": feet(light.range),
            "bright": feet(light.bright.unwrap_or(light.range / 2.0)),
            "angle": angle,
            "color": light.colour.as_ref().and_then(|it| it.get(it.len().checked_sub(6)?..)).map(|it| format!("#{it}")),
            "alpha": light.tint.unwrap_or(tint_of(light.intensity)).clamp(0.0, 1.0),
            "animation": { "type": light.animation },
        },
    })
}
