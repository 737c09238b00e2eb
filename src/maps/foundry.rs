//! A Foundry scene, from 0.7 to 14: pixels on a padded canvas, and only the name of a picture.

use glam::DVec2;
use serde::Deserialize;

use super::survey::{Line, Number, Role, Survey};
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

pub(super) fn read(file: File) -> Result<Survey, String> {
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
    let level =
        levels.iter().find(|level| level.id.is_some() && level.id == file.initial_level).or(levels.first());
    if let (Some(level), 2..) = (level, levels.len()) {
        let name = level.name.as_deref().unwrap_or("the first");
        survey.notes.push(format!("Took one of {} levels: {name}.", levels.len()));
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
    let one_way = walls.iter().filter(|wall| code(wall.dir).is_some_and(|dir| dir != 0)).count();
    if one_way > 0 {
        survey.notes.push(format!("Made {} solid from both sides.", count(one_way as u64, "one-way wall")));
    }
    let line = |wall: &Wall| {
        let [x0, y0, x1, y1] = wall.c.map(|pixels| pixels.0 / size);
        Line { ends: [DVec2::new(x0, y0), DVec2::new(x1, y1)], role: wall.role() }
    };
    survey.lines = walls.iter().map(line).collect();
    Ok(survey)
}
