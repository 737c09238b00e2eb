//! Where a ray crosses barriers. Joints never leak, and a grazed end stops nothing.

use smallvec::{SmallVec, smallvec};

use super::ray::{Along, Leg, Ray};
use super::{Fabric, Flight, Height, MaterialId, Point, SectionId, Square, Thickness, Wall, WallId, Walls};

/// The walls that count for one question.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub walls: &'a Walls,
    pub solid: fn(&Wall) -> bool,
    /// Sections to treat as gone, for asking about a chain that has not happened.
    pub also_breached: &'a [SectionId],
    /// With none, walls and blocks count at any height, as on a plan.
    pub flight: Option<&'a Flight>,
}

/// One section of a wall, or a row of touching blocks.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Barrier {
    /// The first that the ray meets.
    pub section: SectionId,
    pub fabric: Fabric,
    /// The length of the ray's path inside it.
    pub slanted: Thickness,
}

/// A place where the ray has wall on both sides.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Crossing {
    pub(super) at: Along,
    pub point: Point,
    /// Everything that meets here. A shot has to pierce only the hardest.
    pub barriers: SmallVec<[Barrier; 1]>,
    /// The sections that must go for the same ray to pass freely.
    pub gap: SmallVec<[SectionId; 2]>,
}

impl Crossing {
    /// How much of the way to the ray's aim it is.
    pub fn fraction(&self) -> f64 {
        self.at.fraction()
    }
}

/// A section that the ray meets, and the sides of the ray that it reaches out to.
struct Touch {
    start: Along,
    end: Along,
    left: bool,
    right: bool,
    barrier: Barrier,
}

/// Blocks of one material that the ray passes through one after another.
struct Row {
    start: Along,
    end: Along,
    barrier: Barrier,
    blocks: SmallVec<[SectionId; 2]>,
}

impl View<'_> {
    /// The walls as a sapper meets them.
    pub fn for_a_charge(self) -> Self {
        Self { solid: Wall::takes_a_charge, ..self }
    }

    pub fn stands(&self, section: SectionId) -> bool {
        !self.walls.wear(section).breached && !self.also_breached.contains(&section)
    }

    pub fn block(&self, square: Square) -> Option<Fabric> {
        self.walls.block(square).filter(|_| self.stands(SectionId::Block(square)))
    }

    pub(super) fn solid_near(&self, square: Square) -> impl Iterator<Item = (WallId, &Wall)> {
        self.walls.near(square).filter(|(_, wall)| (self.solid)(wall))
    }

    /// With a flight, those that are there at the height of its aim.
    pub(super) fn walls_on_centre(&self, square: Square) -> impl Iterator<Item = WallId> {
        self.solid_near(square).filter_map(move |(id, wall)| {
            let mut sections = wall.sections_under(square.centre())?;
            let is_there = self.flight.is_none_or(|flight| {
                let up = flight.to.z - self.walls.ground(square);
                wall.top().is_none_or(|top| up < top)
                    && (wall.clearance == Height::ZERO || up > wall.clearance)
            });
            (is_there && sections.any(|index| self.stands(SectionId::Wall(id, index)))).then_some(id)
        })
    }

    pub(super) fn wall_on_centre(&self, square: Square) -> Option<WallId> {
        if self.walls.is_undivided(square) { None } else { self.walls_on_centre(square).next() }
    }

    /// Whether no barrier lies between two centres.
    #[inline]
    pub fn clear(&self, from: Square, to: Square) -> bool {
        from == to || self.walls.is_all_bare() || self.is_bare_step(from, to) || self.is_clear_line(from, to)
    }

    fn is_clear_line(&self, from: Square, to: Square) -> bool {
        self.between(from, to.centre()).is_empty() && self.wall_on_centre(to).is_none()
    }

    /// Nothing is built on the leg's square, and nothing can pinch the corner that it leaves by.
    #[inline]
    pub(super) fn is_bare_leg(&self, leg: &Leg) -> bool {
        self.walls.is_bare(leg.square)
            && leg.grazed.is_none_or(|both| both.iter().all(|it| self.walls.is_bare(*it)))
    }

    /// The commonest question by far: two neighbours, with nothing built on or between them.
    #[inline]
    fn is_bare_step(&self, from: Square, to: Square) -> bool {
        let bare = |x, y| self.walls.is_bare(Square::new(x, y));
        from.steps_to(to) == 1
            && bare(from.x, from.y)
            && bare(to.x, to.y)
            && (from.x == to.x || from.y == to.y || bare(from.x, to.y) || bare(to.x, from.y))
    }

    /// The crossings from a square's centre up to a point, that point included.
    pub fn between(&self, from: Square, to: Point) -> Vec<Crossing> {
        if to == to.square().centre() && self.is_bare_step(from, to.square()) {
            return Vec::new();
        }
        Ray::new(from, to).map_or_else(Vec::new, |ray| self.crossings(ray, Along::AIM, |a, b| a == b))
    }

    /// In the order met, up to and including `until`. Blocks in a row add up if they are `alike`.
    pub(super) fn crossings(
        &self,
        ray: Ray,
        until: Along,
        alike: impl Fn(MaterialId, MaterialId) -> bool,
    ) -> Vec<Crossing> {
        let (mut touches, mut rows) = (Vec::new(), Vec::<Row>::new());
        let mut seen = SmallVec::<[WallId; 32]>::new();
        // A stretch of wall along the ray, or a row of blocks, is followed to its end even past `until`.
        let mut horizon = until;
        for leg in ray.legs() {
            if leg.enter > horizon || !self.walls.size.holds(leg.square) {
                break;
            }
            if self.is_bare_leg(&leg) {
                continue;
            }
            for (id, wall) in self.walls.near(leg.square) {
                if !seen.contains(&id) {
                    seen.push(id);
                    if (self.solid)(wall) {
                        self.touch_wall(ray, id, wall, &mut touches);
                    }
                }
            }
            if self.touch_blocks(ray, leg, &alike, &mut touches, &mut rows) {
                horizon = horizon.max(leg.exit);
            }
            while let Some(touch) = touches.iter().find(|touch| touch.start <= horizon && touch.end > horizon)
            {
                horizon = touch.end;
            }
        }
        touches.retain(|touch| touch.start > Along::ORIGIN);
        if touches.is_empty() && rows.is_empty() {
            return Vec::new();
        }
        let mut crossings = join(ray, touches, rows);
        crossings.retain(|crossing| crossing.at <= until);
        crossings
    }

    fn touch_wall(&self, ray: Ray, id: WallId, wall: &Wall, touches: &mut Vec<Touch>) {
        let (from_side, to_side) = (ray.side(wall.from), ray.side(wall.to));
        let mut touch = |index: u16, start: Along, end: Along, sides: [i64; 2], slant: f64| {
            let section = SectionId::Wall(id, index);
            if self.stands(section) && self.is_barrier(wall, ray, start) {
                let barrier =
                    Barrier { section, fabric: wall.fabric, slanted: wall.fabric.thickness.times(slant) };
                let (left, right) = (sides.iter().any(|side| *side < 0), sides.iter().any(|side| *side > 0));
                touches.push(Touch { start, end, left, right, barrier });
            }
        };
        if from_side == 0 && to_side == 0 {
            for index in 0..wall.sections() {
                let (a, b) = wall.section_ends(index);
                let (a, b) = (ray.nearest_to(a), ray.nearest_to(b));
                touch(index, a.min(b), a.max(b), [0, 0], 1.0);
            }
        } else if from_side.signum() * to_side.signum() <= 0 {
            let run = wall.to - wall.from;
            let across = ray.step.cross(run);
            let at = Along::new((wall.from - ray.origin.centre()).cross(run), across);
            let slant = ray.step.length() * run.length() * (Point::UNIT as f64).powi(2) / across.abs() as f64;
            let (first, last) = wall.sections_at(from_side, from_side - to_side).into_inner();
            if first == last {
                touch(first, at, at, [from_side, to_side], slant);
            } else {
                let (start, end) = wall.scale();
                let (low, high) = if start < end { (from_side, to_side) } else { (to_side, from_side) };
                touch(first, at, at, [low, 0], slant);
                touch(last, at, at, [high, 0], slant);
            }
        }
    }

    /// Returns whether the leg itself is inside a block.
    fn touch_blocks(
        &self,
        ray: Ray,
        leg: Leg,
        alike: impl Fn(MaterialId, MaterialId) -> bool,
        touches: &mut Vec<Touch>,
        rows: &mut Vec<Row>,
    ) -> bool {
        for square in leg.grazed.into_iter().flatten() {
            if let Some(fabric) = self.block_met(square, [leg.exit; 2]) {
                let barrier =
                    Barrier { section: SectionId::Block(square), fabric, slanted: fabric.thickness };
                let left = ray.side(square.centre()) < 0;
                touches.push(Touch { start: leg.exit, end: leg.exit, left, right: !left, barrier });
            }
        }
        let met = self.block_met(leg.square, [leg.enter, leg.exit]);
        let Some(fabric) = met.filter(|_| leg.square != ray.origin) else { return false };
        let section = SectionId::Block(leg.square);
        let slanted =
            fabric.thickness.times((leg.exit.fraction() - leg.enter.fraction()) * ray.step.length());
        match rows.last_mut() {
            Some(row) if row.end == leg.enter && alike(row.barrier.fabric.material, fabric.material) => {
                row.end = leg.exit;
                row.barrier.fabric.thickness = row.barrier.fabric.thickness + fabric.thickness;
                row.barrier.slanted = row.barrier.slanted + slanted;
                row.blocks.push(section);
            }
            _ => {
                let barrier = Barrier { section, fabric, slanted };
                rows.push(Row { start: leg.enter, end: leg.exit, barrier, blocks: smallvec![section] });
            }
        }
        true
    }
}

/// Gathers touches that meet into joints, and keeps those with wall on both sides.
fn join(ray: Ray, mut touches: Vec<Touch>, rows: Vec<Row>) -> Vec<Crossing> {
    let crossing = |at: Along, barriers, gap| Crossing { at, point: ray.point(at.fraction()), barriers, gap };
    let mut crossings: Vec<_> = rows
        .iter()
        .map(|row| crossing(row.start, smallvec![row.barrier.clone()], row.blocks.clone()))
        .collect();
    touches.sort_by_key(|touch| (touch.start, touch.barrier.section));
    let mut rest = &touches[..];
    while let Some(first) = rest.first() {
        let mut end = first.end;
        let meets = |touch: &&Touch| {
            let meets = touch.start <= end;
            end = if meets { end.max(touch.end) } else { end };
            meets
        };
        let (joint, after) = rest.split_at(rest.iter().take_while(meets).count());
        rest = after;

        let across = |touch: &Touch| touch.left && touch.right;
        let pinched = joint.iter().any(|t| t.left && !t.right) && joint.iter().any(|t| t.right && !t.left);
        let barriers = joint.iter().map(|touch| touch.barrier.clone());
        let needed = joint.iter().filter(|touch| across(touch) || (pinched && touch.left != touch.right));
        let gap: SmallVec<_> = needed.map(|touch| touch.barrier.section).collect();
        // Whatever meets a row of blocks is part of the same barrier.
        if let Some(row) = rows.iter().rposition(|row| row.start <= end && first.start <= row.end) {
            let merged = &mut crossings[row];
            merged.barriers.extend(barriers);
            merged.gap.extend(gap);
            if first.start < merged.at {
                (merged.at, merged.point) = (first.start, ray.point(first.start.fraction()));
            }
        } else if !gap.is_empty() {
            crossings.push(crossing(first.start, barriers.collect(), gap));
        }
    }
    crossings.sort_by_key(|crossing| crossing.at);
    crossings
}
