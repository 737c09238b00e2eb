//! The line or arc that a shot takes, and the squares, barriers and bodies along it.

use super::footprint::{Covered, Path};
use super::penetration::hardest;
use super::sight::Sight;
use super::{Aim, AimedShot, BarrierHit, End, Footprint, Target, Verdict};
use crate::grid::{self, Distance, Flight, Height, Line, Listing, Place, Spot, Square};
use crate::rules::{Shape, Weapon};
use crate::sim::field::{Detail, Field, Slot};

/// A shot or a throw, short of the line that it takes.
#[derive(Clone, Copy)]
pub(super) struct Launch<'a> {
    /// `None` for a lob, which pierces nothing.
    weapon: Option<&'a Weapon>,
    pub sight: &'a Sight,
    pub reach: Distance,
    pub to_aim_only: bool,
    /// From a gun. What is thrown bursts where it lands, so cover from the thrower is no help.
    pub is_shot: bool,
    listing: Listing,
}

/// One line or arc, followed to its end.
pub(super) struct Flown {
    pub flight: Flight,
    line: Line,
    pub barriers: Vec<BarrierHit>,
    /// The aim is in range, and nothing stops the shot short of it.
    pub arrives: bool,
    /// It is the line to the top of a creature whose centre is hidden.
    pub is_raised: bool,
}

impl<'a> Launch<'a> {
    #[inline(always)]
    pub fn of(aim: &'a Aim) -> Option<Self> {
        let listing = Listing::Every;
        match aim {
            Aim::Shot(shot) => {
                let weapon = Some(&*shot.weapon).filter(|_| !shot.is_lobbed());
                let to_aim_only = weapon.is_none_or(|it| it.shape == Shape::Target);
                Some(Self {
                    weapon,
                    sight: &shot.sight,
                    reach: shot.reach,
                    to_aim_only,
                    is_shot: true,
                    listing,
                })
            }
            Aim::Blast(blast) => blast.thrown.as_ref().map(|(sight, range)| Self {
                weapon: None,
                sight,
                reach: (*range).into(),
                to_aim_only: true,
                is_shot: false,
                listing,
            }),
            _ => None,
        }
    }

    /// The same gun, at something else and no farther, to learn only whether it gets there.
    pub fn at(self, sight: &'a Sight, reach: Distance) -> Self {
        Self { sight, reach, to_aim_only: true, listing: Listing::Deciding, ..self }
    }

    pub fn is_lob(&self) -> bool {
        self.weapon.is_none()
    }

    fn is_in_range(&self, field: &Field) -> bool {
        field.diagonals().in_space(self.sight.line.from, self.sight.line.to) <= self.reach
    }

    /// To the aim's centre, or to its top if that alone gets there.
    pub fn fly(&self, field: &Field) -> Flown {
        if self.is_lob() {
            return self.lob(field);
        }
        let direct = self.follow(field, self.sight.line, self.sight.line.to.square);
        let Some(top) =
            self.sight.top.filter(|_| self.is_in_range(field) && direct.is_kept_off_by_height(field))
        else {
            return direct;
        };
        let raised = self.sight.line.aimed_at(top);
        if field.view().is_grounded(&raised, raised.to.square.centre()) {
            return direct;
        }
        let raised = self.follow(field, raised, self.sight.line.to.square);
        // It has to pass over the wall. A slightly shorter way through it does not count.
        let is_the_stopper = |met: &BarrierHit| direct.stopper().is_some_and(|it| it.section == met.section);
        if raised.arrives && !raised.barriers.iter().any(is_the_stopper) {
            Flown { is_raised: true, ..raised }
        } else {
            direct
        }
    }

    /// What is aimed too far comes down on the last square in range, with the lower arc of that.
    fn lob(&self, field: &Field) -> Flown {
        let Flight { from, to, .. } = self.sight.line;
        let landing = if self.is_in_range(field) {
            to
        } else {
            let way = grid::squares_between(from.square, to.square).chain([to.square]);
            let near = way
                .take_while(|it| field.distance(from.square, *it) <= self.reach)
                .map(|it| field.walls.spot_on(it));
            // Spent in the air over a drop, it falls the rest of the way.
            let rise = |to: &Spot| {
                if to.z < from.z {
                    (from.z - to.z).min(self.sight.line.rise_on_entering(to.square))
                } else {
                    to.z - from.z
                }
            };
            let is_in_range = |to: &Spot| {
                field.diagonals().with_rise(field.distance(from.square, to.square), rise(to)) <= self.reach
            };
            near.filter(is_in_range).last().unwrap_or(from)
        };
        self.follow(
            field,
            self.sight.line.lobbed(landing, field.distance(from.square, landing.square)),
            landing.square,
        )
    }

    /// `last` is where it ends, if it goes no farther than its aim.
    fn follow(&self, field: &Field, flight: Flight, last: Square) -> Flown {
        let (from, through) = (flight.from.square, flight.to.square);
        let (book, diagonals, is_in_range) = (field.rules.book(), field.diagonals(), self.is_in_range(field));
        let steps = |to: Square| from.x.abs_diff(to.x) + from.y.abs_diff(to.y);
        let in_reach = |to: Square| match steps(to) <= steps(last) {
            true if is_in_range || self.is_lob() => true,
            false if self.to_aim_only => false,
            _ => diagonals.with_rise(diagonals.between(from, to), flight.rise_on_entering(to)) <= self.reach,
        };
        let mut line =
            grid::line(field.view().along(&flight), from, through, self.listing, in_reach, |a, b| {
                book.family(a) == book.family(b)
            });
        let aimed = line.squares.iter().find(|(square, _)| *square == through).map(|(_, behind)| *behind);
        line.crossings.truncate(aimed.filter(|_| self.to_aim_only).unwrap_or(usize::MAX));

        let mut flown = Flown { flight, line, barriers: Vec::new(), arrives: false, is_raised: false };
        for (index, crossing) in flown.line.crossings.iter().enumerate() {
            let last_before = flown.line.squares.iter().rfind(|(_, behind)| *behind <= index);
            let distance = last_before.map_or_else(Distance::default, |&(square, _)| {
                let straight = if self.is_lob() { &self.sight.line } else { &flight };
                diagonals.in_space(flight.from, Spot { square, z: straight.z_at(square) })
            });
            flown.barriers.extend(hardest(field, self.weapon, &flight, crossing, distance));
            if flown.stopper().is_some() {
                break;
            }
        }
        flown.arrives =
            is_in_range && (from == through || aimed.is_some_and(|behind| behind <= flown.pierced()));
        flown
    }
}

impl Flown {
    fn stopper(&self) -> Option<&BarrierHit> {
        self.barriers.last().filter(|met| met.verdict == Verdict::Stopped)
    }

    fn pierced(&self) -> usize {
        self.barriers.len() - usize::from(self.stopper().is_some())
    }

    /// The barriers that it has gone through by the time that it gets to its aim.
    pub fn pierced_before_the_aim(&self) -> usize {
        self.line
            .squares
            .iter()
            .find(|(square, _)| *square == self.flight.to.square)
            .map_or(0, |(_, behind)| *behind)
    }

    /// It is stopped short by the ground, or by something that a higher line would pass over.
    fn is_kept_off_by_height(&self, field: &Field) -> bool {
        let has_a_top = |met: &BarrierHit| field.walls.top_of(met.section, met.point).is_some();
        !self.arrives && self.stopper().map_or(self.line.grounded, has_a_top)
    }

    fn path(&self, field: &Field, launch: &Launch) -> Path {
        let Self { flight, line, .. } = self;
        let last = line.squares.last().map_or(flight.from.square, |(square, _)| *square);
        let is_straight_down = flight.from.square == flight.to.square && flight.to.z < flight.from.z;
        let carries_to_the_ground = || {
            let lowest = field.walls.spot_on(last);
            let z = if is_straight_down { lowest.z } else { flight.z_at(last).max(lowest.z) };
            field.diagonals().in_space(flight.from, Spot { z, ..lowest }) <= launch.reach
        };
        let (stop, end) = match self.stopper() {
            Some(met) => (met.point, End::Barrier),
            None if self.arrives && launch.to_aim_only => (flight.to.square.centre(), End::Aim),
            None if (line.grounded || is_straight_down) && carries_to_the_ground() => (line.end, End::Ground),
            None if line.left_map => (line.end, End::MapEdge),
            None => (line.end, End::Range(launch.reach)),
        };
        Path { flight: *flight, stop, end }
    }
}

pub(in crate::sim) fn trace_line(field: &Field, aim: &Aim, footprint: &mut Footprint) {
    let Some(launch) = Launch::of(aim) else { return };
    let line = &launch.sight.line;
    // Most traces are of blows, which need no ray.
    let may_clear_a_wall = field.detail == Detail::Whole && field.walls.has_tops();
    if launch.to_aim_only
        && !launch.is_lob()
        && !may_clear_a_wall
        && line.from.square.steps_to(line.to.square) == 1
        && launch.is_in_range(field)
        && field.view().sees(line)
    {
        match aim {
            Aim::Shot(AimedShot { target: Some(id), .. }) if field.detail == Detail::Targets => {
                footprint.targets.push(Target::new(
                    *id,
                    line.to,
                    field.diagonals().in_space(line.from, line.to),
                    0,
                ));
            }
            _ => pass_through(field, &launch, line, (line.to.square, 0), footprint),
        }
        footprint.path = Some(Path { flight: *line, stop: line.to.square.centre(), end: End::Aim });
        return;
    }

    let flown = launch.fly(field);
    let (path, pierced, flight) = (flown.path(field, &launch), flown.pierced(), &flown.flight);
    footprint.in_dead_ground =
        launch.sight.piece.filter(|_| launch.is_in_range(field) && flown.is_kept_off_by_height(field));
    if may_clear_a_wall {
        footprint.cleared = field.view().cleared(flight, path.stop);
    }
    if let Aim::Blast(blast) = aim {
        // It drops short of whatever is in its way, and nothing with a fuse stays in the air.
        let last =
            flown.line.squares.iter().rfind(|(_, behind)| *behind == 0).map_or(flight.from.square, |it| it.0);
        footprint.origin =
            if flown.arrives && blast.fuse.is_none() { flight.to } else { resting_on(field, last) };
    } else {
        if !flight.is_level() {
            pass_through(field, &launch, flight, (flight.from.square, 0), footprint);
        }
        for &(square, behind) in &flown.line.squares {
            if field.detail == Detail::Targets && field.roster.is_empty(square) {
                continue;
            }
            if behind <= pierced {
                pass_through(field, &launch, flight, (square, behind), footprint);
            } else if covers_the_ground(field, &launch, flight, square).is_some() {
                footprint.sheltered.push(square);
            }
        }
    }
    (footprint.path, footprint.barriers) = (Some(path), flown.barriers);
}

/// On the ground, or on top of a block.
fn resting_on(field: &Field, square: Square) -> Spot {
    let on_top = field.walls.least_elevation(Place::one(square)).unwrap_or_default();
    Spot { square, z: field.walls.spot_on(square).z + on_top }
}

#[inline(always)]
fn covers_the_ground(field: &Field, launch: &Launch, flight: &Flight, square: Square) -> Option<Distance> {
    let (spot, ground) = (field.walls.spot_on(square), field.walls.ground(square));
    let is_aimed_at = square == flight.to.square && launch.sight.line.to == spot;
    let distance = field.diagonals().in_space(flight.from, spot);
    let is_crossed = is_aimed_at || flight.crosses(square, ground, ground + Height::SQUARE);
    (is_crossed && distance <= launch.reach && spot != flight.from).then_some(distance)
}

/// Notes a square, and each piece on it whose inside the flight crosses, nearest first.
#[inline]
fn pass_through(
    field: &Field,
    launch: &Launch,
    flight: &Flight,
    (square, behind): (Square, usize),
    footprint: &mut Footprint,
) {
    match covers_the_ground(field, launch, flight, square) {
        Some(distance) => footprint.squares.push(Covered { square, distance, behind, share: 1.0 }),
        None if field.detail == Detail::Whole => footprint.overflown.push(square),
        None => {}
    }
    let first = footprint.targets.len();
    for slot in field.roster.on(square) {
        let body = field.walls.body(slot.place);
        let spot = Spot { square, z: body.centre_nearest(flight.from.z) };
        let is_beside_the_muzzle =
            square == flight.from.square && field.walls.are_level(slot.place, flight.footing[0]);
        let is_aimed_at = square == flight.to.square && launch.sight.piece == Some(slot.id);
        let distance = field.diagonals().in_space(flight.from, spot);
        if (is_aimed_at || flight.crosses(square, body.feet, body.top))
            && !is_beside_the_muzzle
            && distance <= launch.reach
        {
            let cover = !launch.is_lob()
                && spot != flight.to
                && field.walls.has_heights()
                && shows_only_its_top(field, launch, slot, spot);
            footprint.targets.push(Target { cover, ..Target::new(slot.id, spot, distance, behind) });
        }
    }
    if footprint.targets.len() > first + 1 {
        footprint.targets[first..].sort_by_key(|target| target.distance);
    }
}

/// Whether a shot at a creature would have to take the line to its top.
fn shows_only_its_top(field: &Field, launch: &Launch, slot: &Slot, spot: Spot) -> bool {
    let line = launch.sight.line;
    let line = Flight::between(line.from, spot).with_footing(line.footing[0], slot.place);
    let sight = Sight { line, piece: Some(slot.id), top: Some(field.walls.body(slot.place).top) };
    slot.parts.creature && !field.view().sees(&line) && launch.at(&sight, launch.reach).fly(field).is_raised
}
