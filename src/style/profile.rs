//! A shot seen from the side and drawn to scale: the ground, the walls, the bodies, and the line or arc.

use glam::{DVec2, Vec2};

use super::{Drawing, Rgb};
use crate::grid::{Cutaway, Flight, Height, Point, SectionId};
use crate::report::{figures, heights};
use crate::scene::{Piece, PieceId, Scene, Version};
use crate::sim::{End, Footprint, Path, Verdict};

/// Places are in pixels from the top left of the drawing.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Shape {
    Rectangle([Vec2; 2], Paint),
    Line(Vec<Vec2>, f32, Rgb),
    Dashes([Vec2; 2], Rgb),
    Dot(Vec2, f32, Rgb),
    /// With its centre.
    Text(Vec2, String, Rgb),
    /// With its centre and its width.
    Token(PieceId, Vec2, f32),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Paint {
    Plain(Rgb),
    Tiled(Drawing),
}

const EARTH: Rgb = Rgb(74, 62, 48);
const TURF: Rgb = Rgb(158, 140, 104);
/// In pixels, around the part that is to scale: left, top, right and bottom.
const MARGINS: [f32; 4] = [10.0, 18.0, 10.0, 24.0];

pub(crate) struct Profile<'a> {
    scene: &'a Scene,
    footprint: &'a Footprint,
    path: Path,
    cutaway: Cutaway,
    /// Each piece over the line, with its middle in feet along and up.
    bodies: Vec<(&'a Piece, DVec2)>,
    /// The line or arc as far as it is shown, likewise.
    flown: Vec<DVec2>,
    /// The bottom left of what is shown, in feet, and the pixels to a foot each way.
    corner: DVec2,
    scale: DVec2,
    pub size: Vec2,
}

impl<'a> Profile<'a> {
    /// `None` for a blast, or where no height comes into it. Such a shot has a [`Strip`](super::Strip).
    pub fn new(scene: &'a Scene, footprint: &'a Footprint, width: f32) -> Option<Self> {
        let path = footprint
            .path
            .filter(|it| scene.has_heights() || !it.flight.is_level() && footprint.burst.is_none())?;
        let (flight, length) = (path.flight, path.flight.level_feet());
        let along = |point: Point| flight.fraction_at(point) * length;
        let struck = footprint
            .targets
            .iter()
            .filter(|_| footprint.burst.is_none())
            .map(|it| along(it.spot.square.centre()));
        let ends = footprint
            .barriers
            .iter()
            .map(|it| along(it.point))
            .chain((path.end == End::Ground).then(|| along(path.stop)));
        let cutaway = scene.walls.cutaway(&flight, struck.chain(ends).fold(length, f64::max) + 6.0);
        let (start, end) = (cutaway.squares.first()?.1[0], cutaway.squares.last()?.1[1]);

        let is_shown = |piece: &&Piece| {
            let is_met = footprint.burst.is_none() && footprint.targets.iter().any(|it| it.id == piece.id);
            let is_over_the_line = || cutaway.squares.iter().any(|(square, _)| piece.place.covers(*square));
            is_met
                || Some(piece.id) == footprint.actor
                || (piece.creature.as_ref().is_some_and(|it| it.is_standing()) && is_over_the_line())
        };
        let middle = |piece: &'a Piece| {
            let (body, corner) = (scene.walls.body(piece.place), piece.place.at.corner());
            let far = piece.place.at.offset(piece.place.span, piece.place.span).corner();
            (
                piece,
                DVec2::new(along(corner.along(far - corner, 0.5)), (body.feet + body.top).as_feet() / 2.0),
            )
        };
        let bodies: Vec<_> = scene.pieces.iter().filter(is_shown).map(middle).collect();

        let grounds = cutaway.squares.iter().map(|(square, _)| scene.walls.ground(*square).as_feet());
        let lowest = grounds.clone().fold(f64::MAX, f64::min);
        let heads = bodies.iter().map(|(piece, middle)| middle.y + 2.5 * f64::from(piece.place.span));
        let highest = grounds.chain(heads).fold(flight.to.z.max(flight.from.z).as_feet(), f64::max);
        let mut flown = course(&flight, along(path.stop).min(end), path.end, lowest);
        let peak = flown.iter().filter(|it| it.x <= length).map(|it| it.y).fold(highest, f64::max);
        // A wall far taller than all else is cut off, or it would shrink the rest to nothing.
        let tops = cutaway.slabs.iter().filter_map(|slab| slab.top).map(Height::as_feet);
        let top = tops.fold(peak, f64::max).min(peak + (peak - lowest).max(20.0)) + 1.0;
        flown.retain(|it| it.y <= top);

        let [left, above, right, below] = MARGINS.map(f64::from);
        let across = ((f64::from(width) - left - right) / (end - start)).min(6.0).min(130.0 / (top - lowest));
        // Over a long range a wall would be a speck, so heights are stretched by a round figure, which is written on it.
        let stretch = [10.0, 5.0, 3.0, 2.0]
            .into_iter()
            .find(|it| across * it <= 3.6 && across * it * (top - lowest) <= 130.0);
        let scale = DVec2::new(across, across * stretch.unwrap_or(1.0));
        let height = ((top - lowest) * scale.y).max(44.0) + above + below;
        let corner =
            DVec2::new((start + end) / 2.0 - f64::from(width) / 2.0 / across, lowest - below / scale.y);
        Some(Self {
            scene,
            footprint,
            path,
            cutaway,
            bodies,
            flown,
            corner,
            scale,
            size: Vec2::new(width, height.ceil() as f32),
        })
    }

    fn pixel(&self, along: f64, up: f64) -> Vec2 {
        let at = ((DVec2::new(along, up) - self.corner) * self.scale).as_vec2();
        Vec2::new(at.x, self.size.y - at.y).clamp(Vec2::ZERO, self.size)
    }

    fn on_the_line(&self, point: Point) -> Vec2 {
        let (flight, fraction) = (&self.path.flight, self.path.flight.fraction_at(point));
        self.pixel(fraction * flight.level_feet(), flight.feet_at(fraction))
    }

    /// In the order to draw them. The players are not shown how thick a wall is.
    pub fn shapes(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        self.ground(&mut shapes);
        self.walls(&mut shapes);
        self.bodies(&mut shapes);
        self.shot(&mut shapes);
        self.figures(&mut shapes);
        shapes
    }

    fn ground(&self, shapes: &mut Vec<Shape>) {
        let ground = |it: &(_, [f64; 2])| self.scene.walls.ground(it.0).as_feet();
        let mut surface = Vec::new();
        for run in self.cutaway.squares.chunk_by(|a, b| ground(a) == ground(b)) {
            let ends = [run[0].1[0], run[run.len() - 1].1[1]].map(|along| self.pixel(along, ground(&run[0])));
            shapes.push(Shape::Rectangle(
                [ends[0], ends[1].with_y(self.size.y - MARGINS[3] + 6.0)],
                Paint::Plain(EARTH),
            ));
            surface.extend(ends);
        }
        shapes.push(Shape::Line(surface, 1.5, TURF));
    }

    fn walls(&self, shapes: &mut Vec<Shape>) {
        let for_players = self.scene.setting.version == Version::Players;
        let mut last = None;
        for slab in &self.cutaway.slabs {
            let top = slab
                .top
                .map_or(f64::MAX, Height::as_feet)
                .min(self.corner.y + f64::from(self.size.y) / self.scale.y);
            let [mut from, mut to] =
                [self.pixel(slab.stretch[0], top), self.pixel(slab.stretch[1], slab.bottom.as_feet())];
            let middle = self.pixel(slab.stretch[0].midpoint(slab.stretch[1]), top).x;
            if to.x - from.x < 4.0 || (for_players && matches!(slab.section, SectionId::Wall(..))) {
                (from.x, to.x) = (middle - 2.0, middle + 2.0);
            }
            let (corners, tile) = ([from, to], Drawing::of_fabric(self.scene, slab.fabric));
            // Two sections meet at a joint, and drawing both would tell where one wall ends.
            if last.replace((corners, tile)) != Some((corners, tile)) {
                shapes.push(Shape::Rectangle(corners, Paint::Tiled(tile)));
            }
        }
    }

    fn bodies(&self, shapes: &mut Vec<Shape>) {
        for (piece, middle) in &self.bodies {
            let side = (5.0 * f64::from(piece.place.span) * self.scale.y).max(12.0) as f32;
            let feet = self.pixel(middle.x, self.scene.walls.body(piece.place).feet.as_feet());
            if piece.place.is_aloft() {
                shapes.push(Shape::Dashes(
                    [feet, self.pixel(middle.x, self.scene.walls.ground_under(piece.place).as_feet())],
                    Rgb::LINE,
                ));
            }
            shapes.push(Shape::Token(piece.id, feet - Vec2::Y * side / 2.0, side * 1.1));
        }
    }

    fn shot(&self, shapes: &mut Vec<Shape>) {
        let (flight, points) =
            (&self.path.flight, Vec::from_iter(self.flown.iter().map(|it| self.pixel(it.x, it.y))));
        let stop = points.last().copied().filter(|_| matches!(self.path.end, End::Barrier | End::Ground));
        if let Some(stop) = stop.filter(|_| flight.fraction_at(self.path.stop) < 1.0 && !flight.is_lob()) {
            shapes.push(Shape::Dashes(
                [stop, self.pixel(flight.level_feet(), flight.to.z.as_feet())],
                Rgb::MUTED,
            ));
        }
        shapes.push(Shape::Line(points, 2.0, Rgb::POWDER));
        let pierced = self.footprint.barriers.iter().filter(|it| it.verdict != Verdict::Stopped);
        shapes.extend(pierced.flat_map(|it| {
            [(4.0, Rgb::POWDER), (2.2, Rgb::BACKDROP)]
                .map(|(radius, colour)| Shape::Dot(self.on_the_line(it.point), radius, colour))
        }));
        shapes.extend(stop.map(|at| Shape::Dot(at, 4.0, Rgb::WARNING)));
    }

    /// Each is left out if it would run into one before it.
    fn figures(&self, shapes: &mut Vec<Shape>) {
        let (flight, mut taken) = (&self.path.flight, Vec::<(Vec2, f32)>::new());
        let mut write = |at: Vec2, text: String, colour| {
            let half = text.chars().count() as f32 * 3.1;
            let at = Vec2::new(at.x.min(self.size.x - half - 3.0).max(half + 3.0), at.y.max(9.0));
            if taken
                .iter()
                .all(|(other, wide)| (other.y - at.y).abs() > 11.0 || (other.x - at.x).abs() > half + wide)
            {
                taken.push((at, half));
                shapes.push(Shape::Text(at, text, colour));
            }
        };
        for cleared in &self.footprint.cleared {
            // Beside a steep line, on its upper side.
            let (at, fraction) = (self.on_the_line(cleared.point), flight.fraction_at(cleared.point));
            let slope = (flight.feet_at(fraction + 0.01) - flight.feet_at(fraction))
                / (0.01 * flight.level_feet())
                * self.scale.y
                / self.scale.x;
            let aside = Vec2::new(-(slope * 60.0).clamp(-30.0, 30.0) as f32, -10.0);
            write(at + aside, format!("by {}", heights::margin(cleared.by_feet)), Rgb::CALM);
        }
        let foot = self.size.y - 9.0;
        for target in self.footprint.targets.iter().filter(|_| self.footprint.burst.is_none()) {
            let Some((piece, middle)) = self.bodies.iter().find(|(piece, _)| piece.id == target.id) else {
                continue;
            };
            let head = self.pixel(middle.x, middle.y + 2.5 * f64::from(piece.place.span));
            write(head.with_y(foot), format!("{:.0} ft", target.distance.feet()), Rgb::MUTED);
            let note = target
                .cover
                .then(|| "cover".into())
                .or((target.share > 0.0 && target.share < 1.0).then(|| figures::share(target.share)));
            note.into_iter().for_each(|note| write(head - Vec2::Y * 10.0, note, Rgb::POWDER));
        }
        let to_the_aim = self.scene.rules.book().grid.diagonals.in_space(flight.from, flight.to);
        write(
            self.pixel(flight.level_feet(), 0.0).with_y(foot),
            format!("{:.0} ft", to_the_aim.feet()),
            Rgb::MUTED,
        );
        let times = (self.scale.y / self.scale.x).round();
        if times > 1.0 {
            write(Vec2::new(0.0, foot), format!("heights × {times}"), Rgb::MUTED);
        }
    }
}

/// Points along a flight, in feet along and up, as far as `length` along.
fn course(flight: &Flight, length: f64, end: End, ground: f64) -> Vec<DVec2> {
    const PIECES: u8 = 96;
    let whole = flight.level_feet();
    if whole == 0.0 {
        let last = if end == End::Ground { ground } else { flight.to.z.as_feet() };
        return vec![DVec2::new(0.0, flight.from.z.as_feet()), DVec2::new(0.0, last)];
    }
    let along = (0..=PIECES).map(|piece| length * f64::from(piece) / f64::from(PIECES));
    along.map(|along| DVec2::new(along, flight.feet_at(along / whole))).collect()
}
