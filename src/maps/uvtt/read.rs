//! Universal VTT: squares, polylines, portals and an embedded picture.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};
use glam::DVec2;
use serde::Deserialize;
use serde_json::json;

use super::Bitmap;
use super::survey::{Line, Number, Role, Survey};
use crate::grid::{Point, Wall, WallKind};
use crate::report::figures::count;
use crate::scene::Scene;

#[derive(Deserialize)]
pub(super) struct File<'a> {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Xy>>>,
    objects_line_of_sight: Option<Vec<Vec<Xy>>>,
    portals: Option<Vec<Portal>>,
    #[serde(borrow)]
    image: Option<Image<'a>>,
}

/// Borrowed where it can be, since it is nearly all of the file.
#[derive(Deserialize)]
struct Image<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
struct Resolution {
    map_origin: Option<Xy>,
    map_size: Xy,
}

#[derive(Deserialize, Clone, Copy, Default)]
struct Xy {
    x: Number,
    y: Number,
}

impl From<Xy> for DVec2 {
    fn from(Xy { x, y }: Xy) -> Self {
        Self::new(x.0, y.0)
    }
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Xy; 2],
    closed: Option<bool>,
}

pub(super) fn read(file: File<'_>) -> Result<Survey, String> {
    let origin = DVec2::from(file.resolution.map_origin.unwrap_or_default());
    let size = DVec2::from(file.resolution.map_size);
    if size.min_element() <= 0.0 {
        return Err(format!("`map_size` is {} x {} squares, which is no map", size.x, size.y));
    }
    let mut survey =
        Survey { format: "Universal VTT", frame: Some([origin, origin + size]), ..Survey::default() };
    let lines = |polylines: Option<Vec<Vec<Xy>>>, role| -> Vec<Line> {
        let pairs = polylines.iter().flatten().flat_map(|points| points.windows(2));
        pairs.map(|pair| Line::new([pair[0].into(), pair[1].into()], role)).collect()
    };
    survey.lines = lines(file.line_of_sight, Role::Wall);
    // Arkenforge writes all its walls as objects.
    let objects =
        lines(file.objects_line_of_sight, if survey.lines.is_empty() { Role::Wall } else { Role::Object });
    if survey.lines.is_empty() && !objects.is_empty() {
        survey.notes.push("Took the object outlines for walls, since there are no others.".into());
    }
    survey.lines.extend(objects);
    add_portals(&mut survey, &file.portals.unwrap_or_default());
    add_picture(&mut survey, file.image.as_ref().map_or("", |image| image.0.trim()));
    Ok(survey)
}

fn add_portals(survey: &mut Survey, mut portals: &[Portal]) {
    let mut boxes = 0u32;
    while let Some(first) = portals.first() {
        let door = Role::Door { open: false, locked: false, secret: false };
        let role = if first.closed == Some(false) { Role::Opening } else { door };
        let boxed = portals.first_chunk().and_then(middle_of_box);
        survey.lines.push(Line::new(boxed.unwrap_or(first.bounds.map(DVec2::from)), role));
        portals = &portals[if boxed.is_some() { 4 } else { 1 }..];
        boxes += u32::from(boxed.is_some());
    }
    if boxes > 0 {
        survey.notes.push(format!("Made {} out of thin boxes of four portals.", count(boxes, "door")));
    }
}

/// Arkenforge draws a door as a thin box, which a shot would cross twice.
fn middle_of_box(portals: &[Portal; 4]) -> Option<[DVec2; 2]> {
    let mut sides = portals.each_ref().map(|portal| portal.bounds.map(DVec2::from));
    let ends = sides.as_flattened();
    let is_closed =
        ends.iter().all(|end| ends.iter().filter(|other| other.distance(*end) < 0.01).count() == 2);
    sides.sort_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])));
    let is_thin = sides[1][0].distance(sides[1][1]) < 0.5;
    (is_closed && is_thin).then(|| [sides[0], sides[1]].map(|[from, to]| from.midpoint(to)))
}

fn add_picture(survey: &mut Survey, image: &str) {
    let encoded =
        image.strip_prefix("data:").and_then(|url| url.split_once(',')).map_or(image, |(_, data)| data);
    // Base64 has no full stop, and a path to a picture has.
    if encoded.is_empty() || encoded.contains('.') {
        return survey.name_picture(encoded);
    }
    let digits: Vec<u8> =
        encoded.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
    let bytes = BASE64_STANDARD_NO_PAD.decode(digits).map_err(|_| "the picture is not in base64".to_owned());
    match bytes.and_then(Bitmap::new) {
        Ok(picture) => survey.picture = Some(picture),
        Err(cause) => survey.lose_picture(&cause),
    }
}

/// The format is flat. A sentence for each kind of height that it cannot carry.
pub(crate) fn lost_in_uvtt(scene: &Scene) -> impl Iterator<Item = String> {
    let walls =
        |is_one: fn(&Wall) -> bool| scene.walls.iter().filter(|(_, wall)| is_one(wall)).count() as u64;
    let blocks =
        scene.walls.blocks().filter(|(square, _)| scene.walls.block_height(*square).is_some()).count() as u64;
    let (low, arches) = (walls(Wall::is_low), walls(|it| it.is_overhead() && !it.is_low()));
    let topped = blocks + walls(|it| !it.is_full_height() && !it.is_low() && !it.is_overhead());
    let notes = [
        (
            scene.walls.relief().is_some(),
            "Universal VTT has no elevation: the ground's heights are only in the picture.".into(),
        ),
        (
            topped > 0,
            format!(
                "Universal VTT has no heights: {} will reach from floor to ceiling.",
                count(topped, "wall")
            ),
        ),
        (low > 0, format!("Left out {}, which would block sight.", count(low, "low wall"))),
        (arches > 0, format!("Left out {} that can be walked under.", count(arches, "wall"))),
    ];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
}

/// The scene's standing walls, blocks, doors and windows, over `png`, which covers the map.
pub(crate) fn to_uvtt(scene: &Scene, png: &[u8], pixels_per_square: u32) -> Vec<u8> {
    let xy = |point: Point| json!({ "x": point.in_squares()[0], "y": point.in_squares()[1] });
    let (mut walls, mut portals) = (Vec::new(), Vec::new());
    for (id, wall) in scene.walls.iter() {
        for (from, to) in scene.walls.standing(id) {
            let [dx, dy] = (to - from).in_squares();
            match wall.kind {
                // The format's only lines block sight, and these do not.
                _ if wall.is_low() || wall.is_overhead() => {}
                WallKind::Wall | WallKind::Low => walls.push([xy(from), xy(to)]),
                WallKind::Door | WallKind::Window => portals.push(json!({
                    "position": xy(from.along(to - from, 0.5)),
                    "bounds": [xy(from), xy(to)],
                    "rotation": dy.atan2(dx),
                    "closed": wall.stops_shots(),
                    "freestanding": false,
                })),
            }
        }
    }
    walls.extend(scene.walls.block_faces().into_iter().map(|(from, to)| [xy(from), xy(to)]));
    let size = scene.walls.size;
    let file = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": { "x": 0, "y": 0 },
            "map_size": { "x": size.width, "y": size.height },
            "pixels_per_grid": pixels_per_square,
        },
        "line_of_sight": walls,
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": { "baked_lighting": true, "ambient_light": "ffffffff" },
        "lights": [],
        "image": BASE64_STANDARD.encode(png),
    });
    file.to_string().into_bytes()
}
