//! From a survey and the GM's choices to a scene, with an account of what was assumed, clipped or dropped.

use glam::DVec2;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::survey::{Line, Role};
use super::{Ruled, Survey, tokens};
use crate::grid::{Fabric, Gap, Height, MapSize, Point, Scale, Wall, WallKind, Walls};
use crate::input::{slug, words};
use crate::report::figures::{count, percent};
use crate::report::reasons::fabric;
use crate::rules::Rules;
use crate::scene::{Bestiary, Picture, Scene};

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
    fn wall(&self, role: Role, from: Point, to: Point) -> Option<Wall> {
        let plain = |fabric, kind| Wall::new(from, to, fabric, kind);
        let door = plain(self.doors, WallKind::Door);
        Some(match (role, self.objects_as, self.openings_as) {
            (Role::Curtain, ..) | (Role::Object, ObjectsAs::Nothing, _) => return None,
            (Role::Wall, ..) => plain(self.walls, WallKind::Wall),
            (Role::Object, ObjectsAs::Walls, _) => plain(self.objects, WallKind::Wall),
            (Role::Object, ObjectsAs::LowWalls, _) => plain(self.objects, WallKind::Low),
            (Role::Door { open, locked, secret }, ..) => Wall { open, locked, secret, ..door },
            (Role::Window, ..) | (Role::Opening, _, OpeningsAs::Windows) => {
                plain(self.walls, WallKind::Window)
            }
            (Role::Opening, _, as_door) => Wall { open: as_door == OpeningsAs::OpenDoors, ..door },
        })
    }
}

pub(crate) struct Imported {
    pub scene: Scene,
    pub tally: Tally,
    /// A sentence each.
    pub notes: Vec<String>,
}

/// Counts of the file's lines.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct Tally {
    pub walls: u64,
    pub objects: u64,
    pub doors: u64,
    pub secret_doors: u64,
    pub windows: u64,
    /// Those of the above with a height or a clearance of their own.
    pub with_heights: u64,
    pub clipped: u64,
    pub dropped_outside: u64,
    /// With no length, or the twin of another.
    pub dropped_empty: u64,
    pub dropped_not_solid: u64,
    pub gaps_closed: u64,
    pub gaps_open: u64,
}

impl Survey {
    /// A token with no figures of its own takes those of its name in `bestiary`.
    pub fn build(&self, rules: &Rules, choices: &Choices, bestiary: &Bestiary) -> Result<Imported, String> {
        let frame = match (self.frame, choices.ruled, &self.picture) {
            (Some(frame), ..) => frame,
            (None, Some(ruled), Some(picture)) => ruled.frame(picture.pixels)?,
            _ => return Err("a plain picture has no grid; give its size, such as `--squares 30x20`".into()),
        };
        let scale = choices.scale.or(self.scale).unwrap_or(Scale::USUAL);
        let drift = self.drift();
        let moved = |end| drift.filter(|_| choices.undo_drift).map_or(end, |drift| drift.undo(end));
        let lines: Vec<_> =
            self.lines.iter().map(|line| Line { ends: line.ends.map(moved), ..*line }).collect();

        let (origin, size) = self.bounds(frame, &lines, scale)?;
        // Rounding takes out the noise of exporters' floats, which would leave slits at the joints.
        let place = |point: DVec2| ((((point - origin) * scale.squares()) * 1e4).round() / 1e4).to_array();
        let mut scene = Scene { rules: rules.clone(), ..Scene::empty(size) };
        scene.setting.name = self.name.trim().into();
        if let Some(bitmap) = &self.picture {
            let stem: String =
                slug(&self.name).chars().filter(|c| c.is_alphanumeric() || *c == '-').take(60).collect();
            let file = format!("{}.{}", if stem.is_empty() { "map" } else { &stem }, bitmap.ending()).into();
            let [from, to] = frame.map(|corner| Point::from_squares(place(corner)));
            scene.setting.picture = Some(Picture { file, from, to }.checked()?);
        }
        let mut tally = lay_walls(&mut scene.walls, &lines, choices, scale, place)?;
        let gaps = scene.walls.gaps(if choices.close_gaps { Gap::HAIRLINE } else { Gap::ROUNDING });
        tally.gaps_closed = gaps.len() as u64;
        for gap in gaps {
            scene.walls.add(gap.plug);
        }
        if scene.walls.count() > Walls::MOST {
            return Err(too_many_walls());
        }
        tally.gaps_open = scene.walls.gaps(Gap::HAIRLINE).len() as u64;

        let mut notes = self.notes.clone();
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

    fn account(
        &self,
        scene: &Scene,
        choices: &Choices,
        scale: Scale,
        tally: Tally,
    ) -> impl Iterator<Item = String> {
        let made = |count_of, noun, of: Fabric| {
            format!("Assumed {} for {}.", fabric(scene, of), count(count_of, noun))
        };
        let openings = self.lines.iter().filter(|line| line.role == Role::Opening).count() as u64;
        let lines = |number| count(number, "line");
        let notes = [
            (
                scale != Scale::USUAL,
                format!("Each of the map's squares is {scale}; redrew it in squares of 5 ft."),
            ),
            (choices.scale.or(self.scale).is_none(), "Assumed 5 ft to a square.".into()),
            (tally.walls > 0, made(tally.walls, "wall", choices.walls)),
            (tally.doors > 0, made(tally.doors, "door", choices.doors)),
            (
                tally.secret_doors > 0,
                format!("Kept {} from the players.", count(tally.secret_doors, "secret door")),
            ),
            (tally.objects > 0, {
                let (number, of) = (lines(tally.objects), fabric(scene, choices.objects));
                format!("Took {number} around objects and terrain as {} of {of}.", choices.objects_as)
            }),
            (openings > 0, format!("Took the portals that do not block sight as {}.", choices.openings_as)),
            (tally.windows > 0, format!("Shots pass through {}.", count(tally.windows, "window"))),
            (tally.with_heights > 0, format!("Kept the heights of {}.", count(tally.with_heights, "wall"))),
            (tally.clipped > 0, format!("Clipped {} at the map's edge.", lines(tally.clipped))),
            (
                tally.dropped_outside > 0,
                format!("Dropped {} outside the picture.", lines(tally.dropped_outside)),
            ),
            (
                tally.dropped_empty > 0,
                format!("Dropped {} with no length, or drawn twice.", lines(tally.dropped_empty)),
            ),
            (
                tally.dropped_not_solid > 0,
                format!("Dropped {} that would stop no shot.", lines(tally.dropped_not_solid)),
            ),
            (tally.gaps_closed > 0, format!("Closed {}.", count(tally.gaps_closed, "hairline gap"))),
            (
                tally.gaps_open > 0,
                format!("Left {} that a shot could slip through.", count(tally.gaps_open, "hairline gap")),
            ),
            (
                self.picture.is_none(),
                match &self.picture_named {
                    Some(named) => format!(
                        "There is no picture: `{named}` is not beside the map, and nothing is downloaded."
                    ),
                    None => "There is no picture in or beside the map.".into(),
                },
            ),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
    }
}

fn too_many_walls() -> String {
    format!("the map is past the limit of {} walls", Walls::MOST)
}

/// `None` if that leaves nothing of it. A top past the limit is as good as the ceiling.
fn with_heights(wall: Wall, line: &Line, scale: Scale) -> Option<Wall> {
    let height = |squares: f64| Height::from_feet(squares * scale.squares() * Height::SQUARE.as_feet()).ok();
    let top = line.top.and_then(height).filter(|top| wall.kind != WallKind::Low || *top < Height::SQUARE);
    let wall = Wall { height: top, clearance: height(line.bottom)?, ..wall };
    wall.height_fault().or(wall.clearance_fault()).is_none().then_some(wall)
}

fn lay_walls(
    walls: &mut Walls,
    lines: &[Line],
    choices: &Choices,
    scale: Scale,
    place: impl Fn(DVec2) -> [f64; 2],
) -> Result<Tally, String> {
    let (mut tally, mut laid) = (Tally::default(), FxHashSet::default());
    for line in lines {
        let [start, end] = line.ends.map(&place);
        let Some((from, to)) = walls.size.clip(start, end) else {
            *if start == end { &mut tally.dropped_empty } else { &mut tally.dropped_outside } += 1;
            continue;
        };
        let Some(wall) = choices.wall(line.role, from, to).and_then(|wall| with_heights(wall, line, scale))
        else {
            tally.dropped_not_solid += 1;
            continue;
        };
        // A wall drawn twice would have to be breached twice.
        if !laid.insert((from.min(to), from.max(to), wall.kind, wall.height, wall.clearance)) {
            tally.dropped_empty += 1;
            continue;
        }
        if laid.len() > Walls::MOST {
            return Err(too_many_walls());
        }
        tally.clipped += u64::from([from, to] != [start, end].map(Point::from_squares));
        tally.secret_doors += u64::from(wall.secret);
        tally.with_heights += u64::from(wall.height.is_some() || wall.clearance != Height::ZERO);
        *match (line.role, wall.kind) {
            (Role::Object, _) => &mut tally.objects,
            (_, WallKind::Door) => &mut tally.doors,
            (_, WallKind::Window) => &mut tally.windows,
            _ => &mut tally.walls,
        } += 1;
        walls.add(wall);
    }
    Ok(tally)
}
