//! From a survey and the GM's choices to a scene.

use glam::DVec2;

use super::account::Tally;
use super::survey::{Fitting, Line, Role};
use super::twins::{self, too_many_walls};
use super::{Ruled, Survey, tokens};
use crate::grid::{Fabric, Gap, Height, MapSize, Point, Scale, Wall, WallKind, Walls};
use crate::input::{slug, words};
use crate::report::figures::percent;
use crate::rules::Rules;
use crate::scene::{Bestiary, Edit, Light, Lighting, Picture, Scene, Setting};

words! {
    #[derive(Default)]
    pub(crate) enum ObjectsAs as "way to take objects" {
        #[default]
        Walls = "walls" | "wall",
        LowWalls = "low walls" | "low",
        Nothing = "nothing" | "none" | "skip",
    }
}

words! {
    #[derive(Default)]
    pub(crate) enum OpeningsAs as "way to take openings" {
        #[default]
        Windows = "windows" | "window",
        OpenDoors = "open doors" | "open door" | "open",
        ShutDoors = "shut doors" | "doors" | "door",
    }
}

/// What the formats leave unsaid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Choices {
    pub walls: Fabric,
    pub doors: Fabric,
    pub objects: Fabric,
    pub objects_as: ObjectsAs,
    pub openings_as: OpeningsAs,
    /// In place of the file's own.
    pub scale: Option<Scale>,
    pub ruled: Option<Ruled>,
    pub undo_drift: bool,
    pub close_gaps: bool,
}

impl Choices {
    pub fn usual(rules: &Rules) -> Self {
        let [walls, doors] = [WallKind::Wall, WallKind::Door].map(|kind| rules.book().usual_fabric(kind));
        Self {
            walls,
            doors,
            objects: walls,
            objects_as: ObjectsAs::default(),
            openings_as: OpeningsAs::default(),
            scale: None,
            ruled: None,
            undo_drift: false,
            close_gaps: false,
        }
    }

    /// `None` for a line that is left out.
    fn wall(&self, rules: &Rules, line: &Line, from: Point, to: Point) -> Option<Wall> {
        let fitted = |Fitting { kind, open, locked, secret }| {
            let fabric = match kind {
                WallKind::Door => self.doors,
                WallKind::Portcullis | WallKind::Curtain => rules.book().usual_fabric(kind),
                WallKind::Wall | WallKind::Window | WallKind::Low => self.walls,
            };
            Wall { open: open && kind.opens(), locked, secret, ..Wall::new(from, to, fabric, kind) }
        };
        let plain = |kind| fitted(Fitting::shut(kind));
        let object = |kind| Wall { terrain: true, fabric: self.objects, ..plain(kind) };
        let mut wall = match (line.role, self.objects_as, self.openings_as) {
            // That is how a low wall is exported.
            (Role::Nothing, ..) if line.top.is_some_and(|top| top < 1.0) && line.stated.is_some() => {
                plain(WallKind::Low)
            }
            (Role::Nothing, ..) | (Role::Object, ObjectsAs::Nothing, _) => return None,
            (Role::Wall, ..) => plain(WallKind::Wall),
            (Role::Object, ObjectsAs::Walls, _) => object(WallKind::Wall),
            (Role::Object, ObjectsAs::LowWalls, _) => object(WallKind::Low),
            (Role::Thicket, ..) => Wall { terrain: true, ..plain(WallKind::Curtain) },
            (Role::Fitting(fitting), ..) => fitted(fitting),
            (Role::Opening, _, OpeningsAs::Windows) => plain(WallKind::Window),
            (Role::Opening, _, as_door) => {
                Wall { open: as_door == OpeningsAs::OpenDoors, ..plain(WallKind::Door) }
            }
        };
        if let Some(stated) = &line.stated {
            let material = stated.material.as_ref().and_then(|name| rules.book().find_material(name).ok());
            wall.fabric.material = material.unwrap_or(wall.fabric.material);
            wall.fabric.thickness = stated.thickness.unwrap_or(wall.fabric.thickness);
            wall.name = stated.id.as_ref().map(|id| id.trim().into());
        }
        Some(wall)
    }
}

pub(crate) struct Imported {
    pub scene: Scene,
    pub tally: Tally,
    /// A sentence each.
    pub notes: Vec<String>,
}

impl Survey {
    /// A token with no figures of its own takes those of its name in `bestiary`.
    pub fn build(&self, rules: &Rules, choices: &Choices, bestiary: &Bestiary) -> Result<Imported, String> {
        let frame = match (self.frame, choices.ruled, &self.main_layer().bitmap) {
            (Some(frame), ..) => frame,
            (None, Some(ruled), Some(picture)) => ruled.frame(picture.pixels)?,
            _ => return Err("a plain picture has no grid; give its size, such as `--squares 30x20`".into()),
        };
        let scale = choices.scale.or(self.scale).unwrap_or(Scale::USUAL);
        let drift = self.drift();
        let moved = |end| drift.filter(|_| choices.undo_drift).map_or(end, |drift| drift.undo(end));
        let lines: Vec<_> =
            self.lines.iter().map(|line| Line { ends: line.ends.map(moved), ..line.clone() }).collect();

        let (origin, size) = self.bounds(frame, &lines, scale)?;
        // Rounding takes out the noise of exporters' floats, which would leave slits at the joints.
        let steps = if self.is_ours { 1e6 } else { 1e4 };
        let place =
            |point: DVec2| ((((point - origin) * scale.squares()) * steps).round() / steps).to_array();
        let mut scene = Scene { rules: rules.clone(), ..Scene::empty(size) };
        scene.setting.name = self.name.trim().into();
        let mut notes = self.notes.clone();
        if let Some((bitmap, corners)) = &self.laid.picture {
            let stem: String =
                slug(&self.name).chars().filter(|c| c.is_alphanumeric() || *c == '-').take(60).collect();
            let file = format!("{}.{}", if stem.is_empty() { "map" } else { &stem }, bitmap.ending()).into();
            let [from, to] =
                self.frame.map_or(frame, |_| *corners).map(|corner| Point::from_squares(place(corner)));
            match (Picture { file, from, to }).checked() {
                Ok(picture) => scene.setting.picture = Some(picture),
                Err(cause) => notes.push(format!("Dropped the picture: {cause}.")),
            }
        }
        let length = |squares: f64| (squares * scale.squares() * 1e6).round() / 1e6;
        let light = |it: &Light| Light {
            at: place(it.at.into()),
            range: length(it.range),
            bright: it.bright.map(length),
            ..it.clone()
        };
        let lights = self.lighting.lights.iter().filter_map(|it| light(it).checked().ok()).collect();
        scene.setting.lighting = Lighting { lights, ambience: self.lighting.ambience.clone() }.into();

        let slack = twins::SLACK * scale.squares().clamp(1.0, 3.0);
        let (mut tally, merged) = lay_walls(&mut scene, &lines, choices, scale, slack, place)?;
        tally.gaps_closed = close_gaps(
            &mut scene.walls,
            if choices.close_gaps { Gap::HAIRLINE } else { Gap::ROUNDING },
            |_| true,
        );
        if merged.count() > 0 {
            // Whatever met a wall that is gone must now meet its twin.
            let met_a_twin = |end: Point| {
                merged.around(end).any(|(_, it)| (it.nearest_to(end) - end).length() <= Gap::ROUNDING)
            };
            tally.gaps_closed += close_gaps(&mut scene.walls, slack, met_a_twin);
        }
        if scene.walls.count() > Walls::MOST {
            return Err(too_many_walls());
        }
        tally.gaps_open = scene.walls.gaps(Gap::HAIRLINE).len() as u64;

        let patches = self
            .patches
            .iter()
            .filter_map(|it| it.within(size))
            .filter(|it| it.ground.is_some() || it.elevation.is_some());
        let setting =
            Setting { patches: patches.filter(|_| scale == Scale::USUAL).collect(), ..scene.setting.clone() };
        if !setting.patches.is_empty() {
            scene = scene.edited(Edit::setting(setting)).map_err(|problem| problem.cause().to_owned())?;
        }
        notes.extend(tokens::stand(&self.tokens, &mut scene, bestiary, scale, place));
        notes.extend(self.account(&scene, choices, scale, tally));
        notes.extend(drift.map(|drift| {
            let (too_far, [before, after]) = (percent(drift.factor - 1.0), drift.on_grid.map(percent));
            match choices.undo_drift {
                true => format!("Shrank the walls by {too_far}, which puts {after} of them on the grid."),
                false => format!("The walls look {too_far} too large: fitting them to the grid would put {after} on it, not {before}."),
            }
        }));
        Ok(Imported { scene, tally, notes })
    }

    /// The whole squares that hold the picture, and any walls that were drawn in its padding.
    fn bounds(
        &self,
        [from, to]: [DVec2; 2],
        lines: &[Line],
        scale: Scale,
    ) -> Result<(DVec2, MapSize), String> {
        const SLIVER: f64 = 0.02;
        const OVERSHOOT: f64 = 0.25;
        let (mut low, mut high) = (from + SLIVER, to - SLIVER);
        for end in lines.iter().flat_map(|line| line.ends) {
            let end = end.clamp(from - self.padding, to + self.padding);
            (low, high) = (low.min(end + OVERSHOOT), high.max(end - OVERSHOOT));
        }
        let extent = ((high - low.floor()) * scale.squares()).ceil().max(DVec2::ONE);
        let size = MapSize::new(extent.x as i64, extent.y as i64);
        Ok((
            low.floor(),
            size.map_err(|cause| format!("{cause}, with each of the map's squares taken as {scale}"))?,
        ))
    }
}

/// Those up to `widest` that start at a wanted end. Returns how many.
fn close_gaps(walls: &mut Walls, widest: f64, is_wanted: impl Fn(Point) -> bool) -> u64 {
    let plugs = walls.gaps(widest).into_iter().map(|gap| gap.plug).filter(|plug| is_wanted(plug.from));
    plugs.fold(0, |count, plug| {
        walls.add(plug);
        count + 1
    })
}

/// `None` if that leaves nothing of it. A top past the limit is as good as the ceiling.
fn with_heights(wall: Wall, line: &Line, scale: Scale) -> Option<Wall> {
    let height = |squares: f64| Height::from_feet(squares * scale.squares() * Height::SQUARE.as_feet()).ok();
    let top = line.top.and_then(height);
    let top =
        top.filter(|top| wall.kind != WallKind::Low || (*top < Height::SQUARE && *top != Height::LOW_WALL));
    let wall = Wall { height: top, clearance: height(line.bottom)?, ..wall };
    wall.height_fault().or(wall.clearance_fault()).is_none().then_some(wall)
}

/// Also returns, as they were drawn, those that lost any stretch to a twin.
fn lay_walls(
    scene: &mut Scene,
    lines: &[Line],
    choices: &Choices,
    scale: Scale,
    slack: f64,
    place: impl Fn(DVec2) -> [f64; 2],
) -> Result<(Tally, Walls), String> {
    let (mut tally, mut walls, mut sources) = (Tally::default(), Vec::new(), Vec::new());
    for line in lines {
        let [start, end] = line.ends.map(&place);
        let Some((from, to)) = scene.walls.size.clip(start, end) else {
            *if start == end { &mut tally.dropped_empty } else { &mut tally.dropped_outside } += 1;
            continue;
        };
        match choices.wall(&scene.rules, line, from, to).and_then(|wall| with_heights(wall, line, scale)) {
            Some(wall) => {
                walls.push(wall);
                sources.push((line, [from, to] != [start, end].map(Point::from_squares)));
            }
            None => tally.dropped_not_solid += 1,
        }
    }
    let (remains, mut merged) =
        (twins::merge(scene.walls.size, &walls, slack)?, Walls::new(scene.walls.size));
    for ((wall, (line, is_clipped)), left) in walls.iter().zip(sources).zip(remains) {
        let is_whole = left.parts.as_slice() == std::slice::from_ref(wall);
        if !is_whole && merged.count() < Walls::MOST {
            merged.add(wall.clone());
        }
        tally.doorways_cut += u64::from(left.has_doorway);
        tally.walled_up += u64::from(left.is_walled_up);
        if left.parts.is_empty() {
            tally.dropped_empty += 1;
            continue;
        }
        tally.shortened += u64::from(!is_whole);
        tally.clipped += u64::from(is_clipped);
        tally.count(line, wall);
        left.parts.into_iter().for_each(|part| _ = scene.walls.add(part));
    }
    Ok((tally, merged))
}
