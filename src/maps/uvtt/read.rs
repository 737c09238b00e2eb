//! From a Universal VTT file to a survey.

use std::borrow::Cow;

use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;

use crate::grid::WallKind;
use crate::maps::json::{Entry, Number, flag, list, number, parse};
use crate::maps::layers::Layer;
use crate::maps::survey::{Fitting, Line, Role, Survey};
use crate::scene::{Ambience, Light};

type Polylines = Option<Vec<Entry<Vec<Entry<Xy>>>>>;

#[derive(Deserialize)]
struct File<'a> {
    resolution: Resolution,
    line_of_sight: Polylines,
    objects_line_of_sight: Polylines,
    portals: Option<Vec<Entry<Portal>>>,
    #[serde(default)]
    lights: Value,
    #[serde(default)]
    environment: Value,
    #[serde(borrow)]
    image: Option<Image<'a>>,
    throughshot: Option<Entry<Ours>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Ours {
    name: String,
    /// Each is also among the walls, which is all that other tools see of it.
    secret_doors: Vec<Portal>,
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
    #[serde(default)]
    closed: Value,
    throughshot: Option<Fitting>,
}

impl Portal {
    fn line(&self) -> Line {
        let role = match (self.throughshot, flag(&self.closed)) {
            (Some(fitting), _) => Role::Fitting(fitting),
            (None, Some(false)) => Role::Opening,
            (None, _) => Role::Fitting(Fitting::shut(WallKind::Door)),
        };
        Line::new(self.bounds.map(DVec2::from), role)
    }
}

pub(in crate::maps) fn read(text: &str) -> Result<Survey, String> {
    let file: File<'_> = parse(text)?;
    let origin = DVec2::from(file.resolution.map_origin.unwrap_or_default());
    let size = DVec2::from(file.resolution.map_size);
    if size.min_element() <= 0.0 {
        return Err(format!("`map_size` is {} x {} squares, which is no map", size.x, size.y));
    }
    let (frame, ours) = ([origin, origin + size], file.throughshot.and_then(|it| it.0));
    let mut survey =
        Survey { format: "Universal VTT", frame: Some(frame), is_ours: ours.is_some(), ..Survey::default() };
    let mut unreadable = 0;
    survey.lines = lines(file.line_of_sight, Role::Wall, &mut unreadable);
    // Arkenforge writes all its walls as objects.
    let are_walls = survey.lines.is_empty() && !survey.is_ours;
    let objects =
        lines(file.objects_line_of_sight, if are_walls { Role::Wall } else { Role::Object }, &mut unreadable);
    if are_walls && !objects.is_empty() {
        survey.notes.push("Took the object outlines for walls, since there are no others.".into());
    }
    survey.lines.extend(objects);
    survey.note_count("Dropped", unreadable, "wall", "that could not be read, which may leave a hole");

    let portals = file.portals.unwrap_or_default();
    let (listed, portals) = (portals.len(), Vec::from_iter(portals.into_iter().filter_map(|it| it.0)));
    survey.note_count(
        "Dropped",
        listed - portals.len(),
        "portal",
        "that could not be read, which may leave a hole",
    );
    add_portals(&mut survey, &portals);
    let Ours { name, secret_doors } = ours.unwrap_or_default();
    for door in secret_doors.iter().map(Portal::line) {
        let [from, to] = door.ends;
        let wall = survey.lines.iter_mut().find(|it| it.ends == [from, to] || it.ends == [to, from]);
        wall.into_iter().for_each(|wall| *wall = door.clone());
    }
    survey.name = name;
    add_lighting(&mut survey, &file.lights, &file.environment);

    let image = file.image.as_ref().map_or("", |image| image.0.trim());
    // Base64 has no full stop or colon, and a path or an address has.
    let is_bare = !image.is_empty() && !image.contains('.') && !image.starts_with("data:");
    let layer = Layer::filling(frame);
    survey.layers = vec![if is_bare { layer.holding(image) } else { layer.showing(image) }];
    Ok(survey)
}

/// A bad point costs the two lines that meet at it.
fn lines(polylines: Polylines, role: Role, unreadable: &mut usize) -> Vec<Line> {
    let mut lines = Vec::new();
    for Entry(points) in polylines.into_iter().flatten() {
        *unreadable += usize::from(points.is_none());
        for pair in points.iter().flat_map(|points| points.windows(2)) {
            match pair[0].0.zip(pair[1].0) {
                Some((from, to)) => lines.push(Line::new([from.into(), to.into()], role)),
                None => *unreadable += 1,
            }
        }
    }
    lines
}

fn add_portals(survey: &mut Survey, mut portals: &[Portal]) {
    let mut boxes = 0;
    while let Some(first) = portals.first() {
        let boxed = portals.first_chunk().filter(|_| !survey.is_ours).and_then(middle_of_box);
        let line = first.line();
        survey.lines.push(Line { ends: boxed.unwrap_or(line.ends), ..line });
        portals = &portals[if boxed.is_some() { 4 } else { 1 }..];
        boxes += usize::from(boxed.is_some());
    }
    survey.note_count("Made", boxes, "door", "out of thin boxes of four portals");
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

fn add_lighting(survey: &mut Survey, lights: &Value, environment: &Value) {
    let colour = |value: &Value| value.as_str().map(str::to_lowercase).filter(|it| it != "ffffffff");
    let light = |it: &Value| {
        Some(Light {
            at: [number(&it["position"]["x"])?, number(&it["position"]["y"])?],
            range: number(&it["range"])?,
            colour: colour(&it["color"]),
            intensity: number(&it["intensity"]).filter(|it| *it != 1.0),
            shadows: flag(&it["shadows"]).filter(|it| !it),
            ..Light::default()
        })
    };
    let listed = list(lights);
    survey.lighting.lights = listed.iter().filter_map(light).collect();
    survey.note_count(
        "Dropped",
        listed.len() - survey.lighting.lights.len(),
        "light",
        "that could not be read",
    );
    survey.lighting.ambience = Ambience {
        ambient: colour(&environment["ambient_light"]),
        baked: flag(&environment["baked_lighting"]).filter(|it| !it),
        ..Ambience::default()
    };
}
