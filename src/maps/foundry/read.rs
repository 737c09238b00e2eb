//! A Foundry scene, from 0.7 to 14: pixels on a padded canvas, and only the name of a picture.

use glam::DVec2;
use serde::Deserialize;

use super::storeys::{self, Extent, Flags, Storey};
use super::survey::{Line, Number, Role, Survey};
use super::tokens::Token;
use crate::report::figures::count;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct File {
    name: Option<String>,
    width: Number,
    height: Number,
    padding: Option<Number>,
    grid: Option<Grid>,
    grid_type: Option<Number>,
    grid_distance: Option<Number>,
    grid_units: Option<String>,
    shift_x: Option<Number>,
    shift_y: Option<Number>,
    img: Option<String>,
    background: Option<Background>,
    initial_level: Option<String>,
    levels: Option<Vec<Level>>,
    walls: Option<Vec<Wall>>,
    /// Each is read by itself, so that a bad one costs nothing else.
    #[serde(default)]
    tokens: serde_json::Value,
    #[serde(default)]
    flags: Flags,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`grid` as a number of pixels, or a table with a `size`")]
enum Grid {
    Pixels(Number),
    Table(GridTable),
}

#[derive(Deserialize)]
struct GridTable {
    size: Option<Number>,
    #[serde(rename = "type")]
    kind: Option<Number>,
    distance: Option<Number>,
    units: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase")]
struct Background {
    src: Option<String>,
    offset_x: Option<Number>,
    offset_y: Option<Number>,
}

#[derive(Deserialize)]
struct Level {
    #[serde(rename = "_id")]
    id: Option<String>,
    name: Option<String>,
    background: Option<Background>,
    #[serde(default)]
    elevation: serde_json::Value,
}

#[derive(Deserialize)]
struct Wall {
    c: [Number; 4],
    #[serde(rename = "move")]
    movement: Option<Number>,
    sight: Option<Number>,
    sense: Option<Number>,
    door: Option<Number>,
    ds: Option<Number>,
    dir: Option<Number>,
    levels: Option<Vec<String>>,
    #[serde(default)]
    flags: Flags,
}

fn code(number: Option<Number>) -> Option<i64> {
    number.map(|number| number.0 as i64)
}

impl Wall {
    fn role(&self) -> Role {
        const NORMAL: i64 = 20;
        match (code(self.door), code(self.movement), code(self.sight.or(self.sense)).unwrap_or(NORMAL)) {
            (Some(door @ 1..), ..) => Role::Door {
                open: code(self.ds) == Some(1),
                locked: code(self.ds) == Some(2),
                secret: door == 2,
            },
            (_, Some(0), _) => Role::Curtain,
            // Up to 0.8 the codes were 1 and 2.
            (_, _, 1 | NORMAL) => Role::Wall,
            (_, _, 2 | 10) => Role::Object,
            _ => Role::Window,
        }
    }
}

pub(super) fn read(file: File, asked: Option<&str>) -> Result<Survey, String> {
    let mut survey = Survey { name: file.name.unwrap_or_default(), format: "Foundry", ..Survey::default() };
    let older =
        |size| GridTable { size, kind: file.grid_type, distance: file.grid_distance, units: file.grid_units };
    let grid = match file.grid {
        Some(Grid::Table(table)) => table,
        Some(Grid::Pixels(size)) => older(Some(size)),
        None => older(None),
    };
    match code(grid.kind) {
        Some(0) => survey.notes.push("The scene is gridless; laid squares over it.".into()),
        Some(2..) => return Err("this is a hex map, and Throughshot has only squares".into()),
        _ => {}
    }
    let (size, extent) = (grid.size.map_or(100.0, |size| size.0), DVec2::new(file.width.0, file.height.0));
    if size < 1.0 || extent.min_element() < 1.0 {
        return Err("the scene's `width`, `height` and grid size must each be a pixel or more".into());
    }
    if let Some(Number(distance)) = grid.distance {
        let typed = format!("{distance} {}", grid.units.unwrap_or_default().trim());
        survey.scale = typed.parse().ok();
        survey.notes.extend(
            survey.scale.is_none().then(|| format!("A square of `{typed}` is no battle map's scale.")),
        );
    }

    let levels = file.levels.unwrap_or_default();
    let of_level = |it: &Level| Storey {
        name: it.name.clone().unwrap_or_default(),
        extent: Extent::of_level(&it.elevation),
    };
    let storeys =
        if levels.is_empty() { file.flags.storeys() } else { levels.iter().map(of_level).collect() };
    let starting = levels.iter().position(|level| level.id.is_some() && level.id == file.initial_level);
    (survey.levels, survey.level) = (storeys::names(&storeys), storeys::pick(&storeys, asked, starting)?);
    let (level, storey) =
        (levels.get(survey.level), storeys.get(survey.level).cloned().unwrap_or(Storey::OPEN_AIR));
    if storeys.len() > 1 {
        let mut others = survey.levels.clone();
        let name = others.remove(survey.level);
        survey.notes.push(format!(
            "Took one of {} levels: {name}. Left out: {}.",
            storeys.len(),
            others.join(", ")
        ));
    }
    let background = file.background.unwrap_or_default();
    let named = level.and_then(|level| level.background.as_ref()?.src.as_ref());
    survey.name_picture(named.or(background.src.as_ref()).or(file.img.as_ref()).map_or("", String::as_str));

    // Foundry multiplies by the reciprocal, and dividing can come out a whole square less.
    survey.padding = (file.padding.map_or(0.25, |it| it.0.max(0.0)) * extent * (1.0 / size)).ceil();
    let shift = [background.offset_x.or(file.shift_x), background.offset_y.or(file.shift_y)];
    let corner = survey.padding - DVec2::from(shift.map(|it| it.unwrap_or_default().0)) / size;
    survey.frame = Some([corner, corner + extent / size]);

    let mut walls = file.walls.unwrap_or_default();
    walls.retain(|wall| match (wall.levels.as_deref(), level.and_then(|level| level.id.as_ref())) {
        (Some(listed @ [_, ..]), Some(id)) => listed.contains(id),
        _ => true,
    });
    let listed = walls.len();
    walls.retain(|wall| storey.part_of(wall.flags.wall_extent()).is_some());
    if storeys.len() < 2 && walls.len() < listed {
        survey.notes.push(format!(
            "Dropped {} with no part on this floor.",
            count((listed - walls.len()) as u64, "wall")
        ));
    }
    let units = grid.distance.map(|it| it.0).filter(|it| *it > 0.0).unwrap_or(5.0);
    let one_way = walls.iter().filter(|wall| code(wall.dir).is_some_and(|dir| dir != 0)).count();
    if one_way > 0 {
        survey.notes.push(format!("Made {} solid from both sides.", count(one_way as u64, "one-way wall")));
    }
    let line = |wall: &Wall| {
        let [x0, y0, x1, y1] = wall.c.map(|pixels| pixels.0 / size);
        let (bottom, top) = storey.part_of(wall.flags.wall_extent()).unwrap_or_default();
        Line {
            ends: [DVec2::new(x0, y0), DVec2::new(x1, y1)],
            role: wall.role(),
            top: top.map(|it| it / units),
            bottom: bottom / units,
        }
    };
    survey.lines = walls.iter().map(line).collect();

    let (mut unreadable, mut elsewhere) = (0u64, 0);
    for json in file.tokens.as_array().into_iter().flatten() {
        let on_level =
            json["level"].as_str().zip(level.and_then(|it| it.id.as_deref())).map(|(own, id)| own == id);
        match Token::read(json, size) {
            None => unreadable += 1,
            Some(mut token) if on_level.unwrap_or(storey.holds(token.elevation)) => {
                token.elevation = (token.elevation - storey.floor()).max(0.0) / units;
                survey.tokens.push(token);
            }
            Some(_) => elsewhere += 1,
        }
    }
    for (tokens, why) in [(unreadable, "with no readable place"), (elsewhere, "on other floors")] {
        survey.notes.extend((tokens > 0).then(|| format!("Left out {} {why}.", count(tokens, "token"))));
    }
    Ok(survey)
}
