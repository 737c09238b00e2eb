//! Where a scene keeps its map: as a background, a level's background, tiles, or a foreground.

use glam::DVec2;
use serde_json::Value;

use super::storeys::{Storey, elevation};
use crate::maps::Survey;
use crate::maps::json::{flag, list, number};
use crate::maps::layers::{Layer, Placement};

/// The keys of a scene that its pictures depend on.
pub(super) struct Pictures<'a> {
    pub scene: &'a Value,
    /// Version 14's, or null.
    pub level: &'a Value,
    pub storey: &'a Storey,
    pub has_storeys: bool,
    pub frame: [DVec2; 2],
    /// To a square.
    pub pixels: f64,
}

fn pair(of: &Value, [x, y]: [&str; 2], usual: f64) -> DVec2 {
    DVec2::from([x, y].map(|key| number(&of[key]).unwrap_or(usual)))
}

fn source<'a>(places: impl IntoIterator<Item = &'a Value>) -> &'a str {
    places.into_iter().filter_map(Value::as_str).find(|it| !it.trim().is_empty()).unwrap_or_default()
}

fn placed(layer: Layer, texture: &Value, degrees: &Value) -> Layer {
    let placement = Placement {
        anchor: pair(texture, ["anchorX", "anchorY"], 0.5),
        fit: texture["fit"].as_str().and_then(|it| it.parse().ok()).unwrap_or_default(),
        scale: layer.placement.scale * pair(texture, ["scaleX", "scaleY"], 1.0),
        degrees: number(degrees).unwrap_or(0.0),
        ..layer.placement
    };
    Layer { placement, ..layer }
}

impl Pictures<'_> {
    pub fn add_to(&self, survey: &mut Survey) {
        let (scene, level) = (self.scene, self.level);
        let mut background = self.backdrop(source([
            &level["background"]["src"],
            &scene["background"]["src"],
            &scene["background"],
            &scene["img"],
        ]));
        // The Levels module lays the background at one elevation, and a cellar is under it.
        let is_above =
            number(&scene["flags"]["levels"]["backgroundElevation"]).unwrap_or(0.0) >= self.storey.ceiling();
        let is_bent = pair(&scene["background"], ["scaleX", "scaleY"], 1.0) != DVec2::ONE
            || number(&scene["background"]["rotation"]).is_some_and(|it| it != 0.0);
        if is_bent && level.is_null() {
            survey.notes.push(
                "Ignored the background's own scale and rotation, as Foundry does before version 14.".into(),
            );
        }

        let (mut floor, mut roofs, mut left_out) = (Vec::new(), Vec::new(), [0; 3]);
        let [hidden, unreadable, elsewhere] = &mut left_out;
        for json in list(&scene["tiles"]) {
            match self.tile(json) {
                None => *unreadable += 1,
                Some(tile) if tile.is_blank() => {}
                Some(tile) if flag(&json["hidden"]) == Some(true) || tile.opacity <= 0.0 => *hidden += 1,
                Some(_) if self.storey.lists(json) == Some(false) => *elsewhere += 1,
                Some(tile) if self.is_overhead(json) => roofs.push(tile),
                Some(tile) => {
                    let sort = number(&json["sort"]).or(number(&json["z"]));
                    floor.push(([elevation(json), sort].map(Option::unwrap_or_default), tile));
                }
            }
        }
        floor.sort_by(|(a, _), (b, _)| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        let half = (self.frame[1] - self.frame[0]).element_product() / 2.0;
        if is_above && level.is_null() && !floor.is_empty() {
            background = self.backdrop("");
        }
        survey.layers = [background].into_iter().chain(floor.into_iter().map(|(_, tile)| tile)).collect();

        let foreground = self.backdrop(source([&level["foreground"]["src"], &scene["foreground"]]));
        roofs.extend(Some(foreground).filter(|it| !it.is_blank()));
        let is_a_map = |it: &Layer| !it.is_blank() && it.placement.area() >= half;
        if !survey.layers.iter().any(is_a_map)
            && !self.has_storeys
            && let Some(index) = roofs.iter().position(is_a_map)
        {
            survey.layers.insert(1, roofs.remove(index));
            survey.notes.push("Took an overhead picture for the map, since there is no other.".into());
        }
        // On an upper storey the background is the ground below, and the last large tile is the floor.
        let tile = survey.layers.iter().rposition(is_a_map);
        survey.main = tile
            .filter(|_| {
                survey.layers[0].is_blank()
                    || (self.has_storeys && level.is_null() && self.storey.floor() > 0.0)
            })
            .unwrap_or(0);
        survey.note_count("Left out", left_out[0], "hidden tile", "from the picture");
        survey.note_count("Left out", left_out[1], "tile", "with no readable place");
        survey.note_count("Left out", left_out[2] + roofs.len(), "picture", "of roofs or other floors");
    }

    /// From version 14 a level moves, scales and turns its background about the middle of the scene.
    fn backdrop(&self, source: &str) -> Layer {
        let textures = &self.level["textures"];
        let mut layer = placed(Layer::filling(self.frame).showing(source), textures, &textures["rotation"]);
        layer.placement.at += pair(textures, ["offsetX", "offsetY"], 0.0) / self.pixels;
        layer
    }

    fn tile(&self, json: &Value) -> Option<Layer> {
        let point = |x: &str, y: &str| Some(DVec2::new(number(&json[x])?, number(&json[y])?) / self.pixels);
        let (at, size) = (point("x", "y")?, point("width", "height")?);
        let mut tile =
            Layer::filling([at, at + size.abs()]).showing(source([&json["texture"]["src"], &json["img"]]));
        // Up to version 9 a negative size mirrored it.
        tile.placement.scale = size.signum();
        // From version 14 its place is that of its anchor, and not of its top left.
        let version =
            self.scene["_stats"]["coreVersion"].as_str().and_then(|it| it.split('.').next()?.parse().ok());
        if version.map_or(!self.level.is_null(), |it: u32| it >= 14) {
            tile.placement.at = at;
        }
        tile.opacity = number(&json["alpha"]).unwrap_or(1.0).min(1.0);
        Some(placed(tile, &json["texture"], &json["rotation"])).filter(|it| it.placement.area() > 0.0)
    }

    fn is_overhead(&self, tile: &Value) -> bool {
        let (is_marked, elevation) = (flag(&tile["overhead"]) == Some(true), elevation(tile));
        if self.has_storeys {
            return elevation.map_or(is_marked, |it| it >= self.storey.ceiling());
        }
        let occlusion = &tile["occlusion"];
        let fades =
            number(&occlusion["mode"]).is_some_and(|it| it > 0.0) || !list(&occlusion["modes"]).is_empty();
        let roofs = number(&self.scene["foregroundElevation"]).filter(|it| *it > 0.0).unwrap_or(20.0);
        is_marked || elevation.is_some_and(|it| it >= roofs || (it > 0.0 && fades))
    }
}
