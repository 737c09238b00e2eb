//! What a flight meets at its own height: the ground, and the walls that it passes neither over nor under.

use super::ray::{Along, Ray};
use super::{Fabric, Flight, Height, Point, SectionId, Square, View, Wall, squares_between};

/// Where a flight goes below the ground.
#[derive(Debug, Clone, Copy)]
pub(super) struct Grounding {
    /// The squares that it has entered by then, besides its first.
    pub squares: usize,
    pub fraction: f64,
    /// It is certainly above the ground before this.
    from: Along,
    /// For one that comes down inside a square and not against its side: where it would leave, and the ground's height.
    descent: Option<(Along, Height)>,
}

impl Grounding {
    /// It is certainly in the ground after this.
    pub fn by_then(&self) -> Along {
        self.descent.map_or(self.from, |(exit, _)| exit)
    }

    pub fn comes_after(&self, flight: &Flight, at: Along) -> bool {
        at < self.from
            || self.descent.is_some_and(|(exit, ground)| at < exit && flight.against(at, ground).is_ge())
    }
}

/// A wall or block that a flight passes over.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Cleared {
    pub section: SectionId,
    pub point: Point,
    pub by_feet: f64,
}

impl<'a> View<'a> {
    /// Only what is a barrier at the flight's own height.
    #[inline]
    pub fn along(self, flight: &'a Flight) -> Self {
        Self { flight: Some(flight), ..self }
    }

    /// Whether neither a barrier nor the ground lies between a flight's two spots.
    #[inline]
    pub fn sees(self, flight: &Flight) -> bool {
        self.walls.is_open_plain()
            || (self.along(flight).clear(flight.from.square, flight.to.square)
                && !self.is_grounded(flight, flight.to.square.centre()))
    }

    /// Whether a curtain hangs between a flight's two spots.
    #[inline]
    pub fn is_curtained(self, flight: &Flight) -> bool {
        let curtains = View { solid: Wall::is_drawn_curtain, ..self.along(flight) };
        let is_a_curtain = |section: &SectionId| matches!(section, SectionId::Wall(..));
        self.walls.has_curtains()
            && (curtains.between(flight.from.square, flight.to.square.centre()).iter())
                .any(|crossing| crossing.gap.iter().any(is_a_curtain))
    }

    /// Whether the ground stops a flight that is aimed at `point`, before it gets there.
    #[inline]
    pub fn is_grounded(self, flight: &Flight, point: Point) -> bool {
        self.walls.relief().is_some()
            && Ray::new(flight.from.square, point)
                .is_some_and(|ray| self.along(flight).grounding(ray, Along::AIM).is_some())
    }

    pub(super) fn is_barrier(&self, wall: &Wall, ray: Ray, at: Along) -> bool {
        let Some(flight) = self.flight.filter(|_| !wall.is_full_height()) else { return true };
        let foot = self.walls.ground_along(ray, at);
        wall.top().is_none_or(|top| flight.against(at, foot + top).is_lt())
            && (wall.clearance == Height::ZERO || flight.against(at, foot + wall.clearance).is_gt())
    }

    /// The block on a square, if the stretch between two places along the ray goes into it.
    pub(super) fn block_met(&self, square: Square, stretch: [Along; 2]) -> Option<Fabric> {
        let fabric = self.block(square)?;
        let Some((flight, height)) = self.flight.and_then(|it| Some((it, self.walls.block_height(square)?)))
        else {
            return Some(fabric);
        };
        let top = self.walls.ground(square) + height;
        let is_stood_on = [flight.from, flight.to]
            .iter()
            .zip(flight.footing)
            .any(|(spot, place)| place.covers(square) && spot.z >= top);
        let goes_in = stretch.iter().any(|at| flight.against(*at, top).is_lt());
        (height >= Height::SQUARE && goes_in && !is_stood_on).then_some(fabric)
    }

    /// Grazing passes, but two banks that touch at a corner leave no gap, as two blocks do not.
    #[inline]
    pub(super) fn grounding(&self, ray: Ray, until: Along) -> Option<Grounding> {
        let highest = self.walls.relief().map_or(Height::ZERO, |relief| relief.highest);
        let flight = self.flight.filter(|flight| !flight.stays_above(highest, until))?;
        self.first_grounding(flight, ray, until)
    }

    fn first_grounding(&self, flight: &Flight, ray: Ray, until: Along) -> Option<Grounding> {
        let is_leant_over = |square, at| flight.footing.iter().any(|it| it.covers(square)) && at < Along::AIM;
        // An arc, like a line, is lowest at one of its ends, so most ground needs no closer look.
        let lowest = flight.lowest_until(until);
        let is_under = |square, at| {
            let ground = self.walls.ground(square);
            ground > lowest && flight.against(at, ground).is_lt() && !is_leant_over(square, at)
        };
        let against_a_side = |squares, at: Along| {
            Some(Grounding { squares, fraction: at.fraction(), from: at, descent: None })
        };
        let legs = ray.legs().take_while(|leg| leg.enter < until && self.walls.size.holds(leg.square));
        for (entered, leg) in legs.enumerate() {
            let exit = leg.exit.min(until);
            if is_under(leg.square, leg.enter) {
                return against_a_side(entered.saturating_sub(1), leg.enter);
            }
            if is_under(leg.square, exit) {
                let ground = self.walls.ground(leg.square);
                let (above, below) =
                    (flight.feet_over(leg.enter, ground).max(0.0), -flight.feet_over(exit, ground));
                let (start, end) = (leg.enter.fraction(), exit.fraction());
                let fraction = start + (end - start) * above / (above + below);
                return Some(Grounding {
                    squares: entered,
                    fraction,
                    from: leg.enter,
                    descent: Some((exit, ground)),
                });
            }
            let is_pinched =
                |both: [Square; 2]| both.iter().all(|it| self.walls.size.holds(*it) && is_under(*it, exit));
            if exit < until && leg.grazed.is_some_and(is_pinched) {
                return against_a_side(entered, exit);
            }
        }
        None
    }

    /// Each wall and block that a flight passes over before it comes abreast of `stop`, in order.
    pub fn cleared(self, flight: &Flight, stop: Point) -> Vec<Cleared> {
        let Some(ray) = flight.ray().filter(|_| self.walls.has_tops()) else { return Vec::new() };
        let view = View { solid: |wall| wall.stops_shots() || wall.gives_cover(), ..self };
        let mut cleared = Vec::<Cleared>::new();
        // A point is rounded, and a wall at the very place where a shot is stopped has not been flown over.
        let before_the_stop = ray.nearest_to(stop).fraction() - 1e-5 / ray.step.length();
        for crossing in view.crossings(ray, ray.nearest_to(stop), |_, _| false) {
            for section in crossing.gap.iter().copied().filter(|_| crossing.at.fraction() < before_the_stop) {
                let Some(top) = self.walls.top_of(section, crossing.point) else { continue };
                let stretch = match section {
                    SectionId::Block(square) if ray.passes_through(square) => ray.within(square).into(),
                    _ => [crossing.at; 2],
                };
                let is_listed = cleared.iter().any(|it| it.section.is_of_one_wall_with(section));
                if !is_listed && stretch.iter().all(|at| flight.against(*at, top).is_ge()) {
                    let by_feet =
                        stretch.map(|at| flight.feet_over(at, top)).into_iter().fold(f64::MAX, f64::min);
                    cleared.push(Cleared { section, point: crossing.point, by_feet: by_feet.max(0.0) });
                }
            }
        }
        cleared
    }

    /// Whether a low wall or block stands right in front of a flight's aim, and the flight does not pass over it.
    #[inline]
    pub fn has_low_cover(self, flight: &Flight) -> bool {
        self.walls.has_tops() && self.meets_low_cover(flight)
    }

    fn meets_low_cover(self, flight: &Flight) -> bool {
        let (from, to) = (flight.from.square, flight.to.square);
        let is_close = |section| match section {
            SectionId::Wall(id, _) => {
                self.walls.get(id).is_some_and(|wall| wall.offset_of(to.centre()) <= 1.0)
            }
            SectionId::Block(_) => false,
        };
        let low = View { solid: Wall::gives_cover, ..self.along(flight) };
        let by_a_wall = self.walls.has_low_walls()
            && low
                .between(from, to.centre())
                .iter()
                .flat_map(|it| &it.barriers)
                .any(|it| is_close(it.section));
        let is_low_block = |square: Square| {
            let height =
                self.block(square).and(self.walls.block_height(square)).filter(|it| *it < Height::SQUARE);
            let ground = self.walls.ground(square);
            height.is_some_and(|height| flight.crosses(square, ground, ground + height))
        };
        by_a_wall
            || (self.walls.has_block_heights() && squares_between(from, to).last().is_some_and(is_low_block))
    }
}
