//! Telling a file's format by its keys. None has a version that can be trusted, and many tools write `.json`.

use indexmap::IndexMap;
use serde::de::IgnoredAny;

use super::json::parse;
use super::{Bitmap, Survey, foundry, uvtt};
use crate::stat_blocks;

const WANTED: &str = "Universal VTT map, Foundry scene, or PNG, JPEG or WebP picture";

/// What is not read: keys that such a file has together, what it is, and what to do.
const OTHERS: [(&[&str], &str, &str); 14] = [
    (&["tilewidth"], "a Tiled map", PICTURE),
    (&["jsonVersion", "defs"], "an LDtk project", PICTURE),
    (&["header", "world"], "a Dungeondraft project", "export it as Universal VTT"),
    (&["version", "state"], "a Dungeon Scrawl project", PICTURE),
    (&["rects", "doors"], "a One Page Dungeon", PICTURE),
    (&["cells", "rooms"], "a donjon dungeon", PICTURE),
    (&["type", "features"], "GeoJSON", PICTURE),
    (&["snapping_increment"], "a Roll20 page", PICTURE),
    (&["graphics", "paths"], "a Roll20 page", PICTURE),
    (&["schema_version", "maps"], "a Roll20 export", PICTURE),
    (&["scenes"], "a collection of Foundry scenes", ONE_SCENE),
    (&["id", "compatibility"], "a Foundry package's manifest", ONE_SCENE),
    (&["name", "pages"], "a Foundry journal entry", ONE_SCENE),
    (&["name", "type", "system"], "a Foundry item", ONE_SCENE),
];
const PICTURE: &str = "export it as Universal VTT or as a picture, and import that";
const ONE_SCENE: &str = "in Foundry, right-click one scene and choose Export Data";

/// Many tools have a `width`, so a Foundry scene needs one of these sets of keys as well.
const OF_FOUNDRY: [&[&str]; 10] = [
    &["walls"],
    &["gridType"],
    &["gridDistance"],
    &["tokenVision"],
    &["grid", "padding"],
    &["grid", "img"],
    &["grid", "background"],
    &["grid", "tiles"],
    &["grid", "levels"],
    &["grid", "tokens"],
];

impl Survey {
    /// `name` is for a map that has none of its own. No picture is decoded yet.
    pub fn read(name: &str, bytes: Vec<u8>, level: Option<&str>) -> Result<Self, String> {
        let mut survey = match Bitmap::format_of(&bytes) {
            Some(_) => Self::of_picture(Bitmap::new(bytes)?),
            None => read_json(&bytes, level)?,
        };
        if survey.name.trim().is_empty() {
            survey.name = name.into();
        }
        match level.filter(|_| survey.levels.is_empty()) {
            Some(level) => Err(format!("there is no level `{level}`: this map has no storeys")),
            None => Ok(survey),
        }
    }
}

fn read_json(bytes: &[u8], level: Option<&str>) -> Result<Survey, String> {
    if let Ok(
        format @ (image::ImageFormat::Gif
        | image::ImageFormat::Tiff
        | image::ImageFormat::Avif
        | image::ImageFormat::Bmp),
    ) = image::guess_format(bytes)
    {
        let ending = format.extensions_str()[0].to_uppercase();
        return Err(format!("this picture is in {ending} format; save it as PNG, JPEG or WebP"));
    }
    let text = str::from_utf8(bytes).map_err(|_| format!("this is no {WANTED}; a map must be UTF-8 text"))?;
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if stat_blocks::is_actor(text) {
        return Err("this is a Foundry actor, not a map; `throughshot creature` reads it".into());
    } else if text.starts_with('[') && parse::<IgnoredAny>(text).is_ok() {
        return Err(format!(
            "this is a JSON list, not one map; if it holds Foundry scenes, then {ONE_SCENE}"
        ));
    } else if !text.starts_with('{') {
        let why = if text.is_empty() { "it is empty" } else { "a map's text starts with `{`" };
        return Err(format!("this is no {WANTED}: {why}"));
    }
    let mut documents = serde_json::Deserializer::from_str(text).into_iter::<IndexMap<String, IgnoredAny>>();
    let keys = documents.next().and_then(Result::ok).map_or_else(|| parse(text), Ok)?;
    if let Some(Ok(_)) = documents.next() {
        return Err(format!("this is a Foundry compendium of several documents; {ONE_SCENE}"));
    }
    let has = |wanted: &[&str]| wanted.iter().all(|key| keys.contains_key(*key));
    let other = OTHERS.iter().find(|(keys, ..)| has(keys));
    if let Some((_, what, remedy)) = other.filter(|_| !has(&["line_of_sight"]) && !has(&["walls", "grid"])) {
        Err(format!("this is {what}, which cannot be imported; {remedy}"))
    } else if has(&["resolution"]) && (!has(&["width"]) || has(&["line_of_sight"])) {
        uvtt::read(text)
    } else if (has(&["width"]) || has(&["walls", "grid"])) && OF_FOUNDRY.into_iter().any(has) {
        foundry::read(text, level)
    } else {
        let some = Vec::from_iter(keys.keys().take(6).map(|key| format!("`{key:.30}`")));
        let held = if some.is_empty() { "nothing".into() } else { some.join(", ") };
        Err(format!("this is some other JSON, and no {WANTED}: it holds {held}"))
    }
}
