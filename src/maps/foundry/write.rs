//! From a scene to a Foundry scene. It has the shape of version 12, which later versions migrate.

use glam::DVec2;
use serde_json::{Value, json};

use super::{lights, walls};

use crate::maps::json::{OURS, tidy};
use crate::maps::outgoing::{Floor, Losses, standing};
use crate::rules::Size;
use crate::scene::{Bestiary, Creature, Piece, Scene};

pub(in crate::maps) fn losses(scene: &Scene, losses: &mut Losses) {
    let (all, lighting) = (standing(scene), &scene.setting.lighting);
    let with_heights = all.iter().filter(|it| !it.is_full_height()).count();
    losses.count("Foundry needs the Wall Height module for the heights of", with_heights, "wall", "");
    losses.count(
        "Left out the lock on",
        all.iter().filter(|it| it.open && it.locked).count(),
        "open door",
        "",
    );
    losses.when(
        lighting.ambience.ambient.is_some() || lighting.ambience.baked.is_some(),
        "Left out the ambient light.",
    );
    losses.when(
        !scene.pieces.is_empty(),
        "Its tokens have no actors or portraits in Foundry until you give them some.",
    );
    let has_state = |it: &Piece| {
        it.item().is_some() || it.creature.as_ref().is_some_and(|it| it.conditions.iter().next().is_some())
    };
    losses.when(
        scene.pieces.iter().any(has_state),
        "Left out conditions, crews, fuses and the loading of guns.",
    );
    let is_renamed = scene.sides().iter().any(|side| ![Scene::PARTY, Scene::FOES].contains(&side.as_ref()));
    losses
        .when(is_renamed, "Sides have no names there: the players' is friendly, and all others are hostile.");
}

pub(in crate::maps) fn write(scene: &Scene, floor: &Floor, picture: &str) -> Vec<u8> {
    let own = floor.pixels_per_square();
    let side = own * Floor::LEAST_PIXELS.div_ceil(own);
    let (pixels, map) = (f64::from(side), DVec2::from(scene.walls.size.far_corner().in_squares()));
    let [from, to] = floor.corners.map(|it| DVec2::from(it.in_squares()));
    // A background is the scene's own rectangle, so a picture that is not about the size of the map must be a tile.
    let is_background = (from + 0.02).floor() == DVec2::ZERO && (to - 0.02).ceil() == map;
    let [corner, extent] =
        if is_background { [from, to - from] } else { [DVec2::ZERO, map] }.map(|it| (it * pixels).round());
    let padding = if is_background && !floor.covers(scene) { 0.05 } else { 0.0 };
    let origin = (padding * extent * (1.0 / pixels)).ceil();
    let pixel = |point: [f64; 2]| (origin + DVec2::from(point)) * pixels;
    let [tile_at, tile_size] = [from, to - from].map(|it| (it * pixels).round().as_i64vec2());
    let tile = json!({
        "texture": { "src": picture }, "x": tile_at.x, "y": tile_at.y, "width": tile_size.x, "height": tile_size.y, "locked": true,
    });
    let (setting, ambience) = (&scene.setting, &scene.setting.lighting.ambience);
    let file = json!({
        "name": if setting.name.is_empty() { "Untitled" } else { &*setting.name },
        "width": extent.x as i64,
        "height": extent.y as i64,
        "padding": padding,
        "background": { "src": is_background.then_some(picture), "offsetX": -corner.x as i64, "offsetY": -corner.y as i64 },
        "grid": { "type": 1, "size": side, "distance": 5, "units": "ft" },
        "tokenVision": true,
        "environment": {
            "darknessLevel": ambience.darkness.unwrap_or(0.0),
            "globalLight": { "enabled": ambience.daylight.unwrap_or(true) },
        },
        "tiles": Value::from_iter((!is_background).then_some(tile)),
        "walls": Value::from_iter(standing(scene).iter().map(|wall| walls::write(scene, wall, pixel))),
        "lights": Value::from_iter(setting.lighting.lights.iter().map(|light| lights::write(light, pixel))),
        "tokens": Value::from_iter(scene.pieces.iter().filter(|it| !it.is_gone()).map(|it| token(scene, it, pixel))),
        "flags": { OURS: { "version": setting.version, "patches": *setting.patches } },
        "_stats": { "coreVersion": "12.331" },
    });
    file.to_string().into_bytes()
}

fn token(scene: &Scene, piece: &Piece, pixel: impl Fn([f64; 2]) -> DVec2) -> Value {
    let (place, side) = (piece.place, scene.side_of(piece.id));
    let is_tiny = piece.creature.as_ref().is_some_and(|it| it.size == Size::Tiny);
    let (width, inset) = if is_tiny { (0.5, 0.25) } else { (f64::from(place.span), 0.0) };
    let at = pixel(place.at.corner().in_squares().map(|it| it + inset)).round();
    let is_theirs = side == Some(&scene.players_side());
    let told = Some(piece).filter(|it| scene.shows_figures_of(it));
    let figures = told.and_then(|it| it.creature.as_ref()).map(|Creature { hp, max_hp, ac, .. }| {
        json!({ "system": { "attributes": { "hp": { "value": hp, "max": max_hp }, "ac": { "calc": "flat", "flat": ac } } } })
    });
    let block = told.and_then(|it| scene.stat_block(it)).map(|it| Bestiary { entries: vec![it] }.to_toml());
    let item = piece.item().filter(|_| piece.creature.is_none()).map(|it| scene.rules.full_name(it));
    let ground = Some(scene.walls.ground_under(place).as_feet()).filter(|it| *it != 0.0);
    let icon = if piece.creature.is_some() {
        "mystery-man"
    } else if piece.gun.is_some() {
        "target"
    } else {
        "barrel"
    };
    tidy(json!({
        "name": piece.label.shown(),
        "x": at.x as i64,
        "y": at.y as i64,
        "width": width,
        "height": width,
        "elevation": scene.walls.body(place).feet.as_feet(),
        "hidden": piece.label.hidden,
        "disposition": side.map_or(0, |_| if is_theirs { 1 } else { -1 }),
        // Shown to whoever points at it.
        "displayName": 30,
        "sight": { "enabled": is_theirs },
        "texture": { "src": format!("icons/svg/{icon}.svg") },
        "actorLink": false,
        "delta": figures,
        "flags": { OURS: tidy(json!({ "id": &*piece.label.id, "creature": block, "object": item, "ground": ground })) },
    }))
}
