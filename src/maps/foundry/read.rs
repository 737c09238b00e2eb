//! From a Foundry scene to a survey.

use glam::DVec2;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::pictures::Pictures;
use super::scale::Ruler;
use super::storeys::{self, Storey};
use super::{lights, walls};
use crate::maps::Survey;
use crate::maps::json::{Entry, Number, OURS, list, number, parse};
use crate::maps::tokens::Token;
use crate::report::figures::count;

/// The walls are most of a file, and are read apart so that they are never held as plain JSON.
#[derive(Default)]
struct File {
    walls: Vec<Entry<walls::Wall>>,
    rest: Value,
}

impl<'de> Deserialize<'de> for File {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for File {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a scene")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut keys: A) -> Result<Self, A::Error> {
        while let Some(key) = keys.next_key::<String>()? {
            match &*key {
                "walls" => self.walls = keys.next_value::<Option<_>>()?.unwrap_or_default(),
                _ => self.rest[key] = keys.next_value()?,
            }
        }
        Ok(self)
    }
}

/// One that everything else is measured by, so a bad one is refused. `None` if it is not given.
fn figure(value: &Value, key: &str) -> Result<Option<f64>, String> {
    let number = Option::<Number>::deserialize(value)
        .map_err(|cause| format!("the scene's `{key}` cannot be read: {cause}"))?;
    Ok(number.map(|it| it.0))
}

pub(in crate::maps) fn read(text: &str, asked: Option<&str>) -> Result<Survey, String> {
    let File { walls, rest: scene } = parse(text)?;
    if !walls.is_empty() && walls.iter().all(|it| it.0.is_none()) && !text.contains("\"c\"") {
        return Err("this is some other tool's JSON: its walls have no `c`, as a Foundry scene's do".into());
    }
    let mut survey = Survey {
        name: scene["name"].as_str().unwrap_or_default().into(),
        format: "Foundry",
        is_ours: scene["flags"][OURS].is_object(),
        patches: Vec::deserialize(&scene["flags"][OURS]["patches"]).unwrap_or_default(),
        ..Survey::default()
    };
    let (pixels, frame, per_square) = read_grid(&scene, &mut survey)?;

    let levels = list(&scene["levels"]);
    let all = storeys::all(levels, &scene["flags"]);
    let starting = all.iter().position(|it| it.id.as_deref().is_some_and(|id| scene["initialLevel"] == id));
    (survey.levels, survey.level) = (storeys::names(&all), storeys::pick(&all, asked, starting)?);
    let storey = all.get(survey.level).cloned().unwrap_or(Storey::OPEN_AIR);
    if all.len() > 1 {
        let mut others = survey.levels.clone();
        let name = others.remove(survey.level);
        survey.notes.push(format!(
            "Took one of {} levels: {name}. Left out: {}.",
            all.len(),
            others.join(", ")
        ));
    }
    let level = levels.get(survey.level).unwrap_or(&Value::Null);
    Pictures { scene: &scene, level, storey: &storey, has_storeys: !all.is_empty(), frame, pixels }
        .add_to(&mut survey);

    let (mut unreadable, mut elsewhere, mut one_way) = (0, 0, 0);
    let is_listed = |wall: &walls::Wall| match (wall.levels.as_deref(), &storey.id) {
        (Some(listed @ [_, ..]), Some(id)) => listed.contains(id),
        _ => true,
    };
    for Entry(wall) in walls {
        unreadable += usize::from(wall.is_none());
        let Some(wall) = wall.filter(is_listed) else { continue };
        let line = wall.line(&storey, pixels, per_square);
        elsewhere += usize::from(line.is_none() && all.len() < 2);
        one_way += usize::from(line.is_some() && wall.is_one_way());
        survey.lines.extend(line);
    }
    survey.note_count("Dropped", unreadable, "wall", "that could not be read, which may leave a hole");
    survey.note_count("Dropped", elsewhere, "wall", "with no part on this floor");
    survey.note_count("Made", one_way, "one-way wall", "solid from both sides");

    read_tokens(&scene, &storey, [pixels, per_square], &mut survey);
    let is_here = |it: &&Value| {
        storey.lists(it).unwrap_or(all.len() < 2 || storey.holds(storeys::elevation(it).unwrap_or(0.0)))
    };
    let here = Vec::from_iter(list(&scene["lights"]).iter().filter(is_here));
    survey.lighting.lights = here.iter().filter_map(|it| lights::read(it, pixels, per_square)).collect();
    survey.lighting.ambience = lights::ambience(&scene);
    survey.note_count(
        "Left out",
        here.len() - survey.lighting.lights.len(),
        "light",
        "that could not be read, or that casts darkness",
    );

    let others = [
        ("drawings", "drawing"),
        ("notes", "map note"),
        ("sounds", "sound"),
        ("templates", "template"),
        ("regions", "region"),
    ];
    let others =
        others.iter().map(|(key, noun)| (list(&scene[key]).len() as u64, noun)).filter(|it| it.0 > 0);
    let others = Vec::from_iter(others.map(|(number, noun)| count(number, noun)));
    survey.notes.extend((!others.is_empty()).then(|| format!("Left out {}.", others.join(", "))));
    Ok(survey)
}

/// Returns the pixels to a square, the frame, and the scene's units to a square.
fn read_grid(scene: &Value, survey: &mut Survey) -> Result<(f64, [DVec2; 2], f64), String> {
    let grid = &scene["grid"];
    let [size, kind, distance, units] = match grid.is_object() {
        true => ["size", "type", "distance", "units"].map(|key| &grid[key]),
        false => ["grid", "gridType", "gridDistance", "gridUnits"].map(|key| &scene[key]),
    };
    match figure(kind, "grid type")?.map(|it| it as i64) {
        Some(0) => survey.notes.push("The scene is gridless; laid squares over it.".into()),
        Some(2..) => return Err("this is a hex map, and Throughshot has only squares".into()),
        _ => {}
    }
    let extent = DVec2::from(
        [figure(&scene["width"], "width")?, figure(&scene["height"], "height")?]
            .map(Option::unwrap_or_default),
    );
    let pixels = figure(size, "grid")?.unwrap_or_else(|| {
        survey.notes.push("The scene gives no size for its squares; took Foundry's 100 pixels.".into());
        100.0
    });
    if pixels < 1.0 || extent.min_element() < 1.0 {
        return Err("the scene's `width`, `height` and grid size must each be a pixel or more".into());
    }
    let Ruler { per_square, scale, doubt } = Ruler::new(distance, units);
    (survey.scale, survey.scale_doubt) = (scale, doubt);

    // Foundry multiplies by the reciprocal, and dividing can come out a whole square less.
    survey.padding =
        (figure(&scene["padding"], "padding")?.map_or(0.25, |it| it.max(0.0)) * extent * (1.0 / pixels))
            .ceil();
    let shift = [["shiftX", "offsetX"], ["shiftY", "offsetY"]]
        .map(|[own, offset]| number(&scene["background"][offset]).or(number(&scene[own])).unwrap_or(0.0));
    let corner = survey.padding - DVec2::from(shift) / pixels;
    let frame = [corner, corner + extent / pixels];
    survey.frame = Some(frame);
    Ok((pixels, frame, per_square))
}

fn read_tokens(scene: &Value, storey: &Storey, [pixels, per_square]: [f64; 2], survey: &mut Survey) {
    let (mut unreadable, mut elsewhere) = (0, 0);
    for json in list(&scene["tokens"]) {
        match Token::read(json, pixels) {
            None => unreadable += 1,
            Some(mut token)
                if storey.lists(json).unwrap_or(survey.is_ours || storey.holds(token.elevation)) =>
            {
                token.elevation = (token.elevation - storey.floor()).max(0.0) / per_square;
                survey.tokens.push(token);
            }
            Some(_) => elsewhere += 1,
        }
    }
    survey.note_count("Left out", unreadable, "token", "with no readable place");
    survey.note_count("Left out", elsewhere, "token", "on other floors");
}
