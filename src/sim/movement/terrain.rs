//! What one step costs, whoever stands where.

use crate::grid::{Flight, Height, Place, Square, View, Wall};
use crate::scene::Ground;
use crate::sim::field::{Field, PieceRef};

/// What decides where something can go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::sim) struct Gait {
    pub span: i32,
    pub way: Way,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::sim) enum Way {
    OnFoot,
    OnWheels,
    /// On foot, as if no door were locked.
    BreakingIn,
    /// With its feet this far above level 0, and higher only where it must be.
    Flying(Height),
}

impl Way {
    /// A creature that can fly does.
    #[inline]
    pub fn of(field: &Field, piece: &PieceRef) -> Self {
        match piece.creature.and_then(|creature| creature.fly) {
            Some(_) => Self::Flying(field.walls.body(piece.place).feet),
            None => Self::OnFoot,
        }
    }
}

impl Gait {
    /// A route keeps a step's effort in five bits.
    const MOST_EFFORT: u32 = 31;

    /// How many times over a step counts, or `None` if it cannot be taken. A door that is not locked is opened.
    pub fn effort(self, field: &Field, from: Square, to: Square) -> Option<u32> {
        let solid: fn(&Wall) -> bool = match self.way {
            Way::OnFoot => Wall::bars_the_way,
            Way::OnWheels => Wall::bars_wheels,
            Way::BreakingIn => |wall| wall.stops_movement() && !wall.is_gate(),
            Way::Flying(_) => return self.effort_in_the_air(field, from, to),
        };
        let ground = |square| match (field.setting.ground_at(square), self.way == Way::OnWheels) {
            (Ground::Rough | Ground::Water, true) => None,
            (Ground::Rough | Ground::Water | Ground::Stairs, false) => Some(2),
            _ => Some(1),
        };
        let has_floor = |at| Place::new(at, self.span).squares().all(|it| field.walls.has_floor(it));
        let mut squares = Place::new(to, self.span).squares();
        squares
            .try_fold(self.climb(field, from, to)?, |worst, square| Some(ground(square)?.max(worst)))
            .filter(|_| {
                has_floor(from)
                    && has_floor(to)
                    && can_step(View { solid, ..field.view() }, self.span, from, to)
            })
    }

    /// What a change of level does to a step on the ground.
    fn climb(self, field: &Field, from: Square, to: Square) -> Option<u32> {
        if field.walls.relief().is_none() {
            return Some(1);
        }
        let ends = [from, to].map(|at| Place::new(at, self.span));
        let [here, there] = ends.map(|place| field.walls.ground_under(place));
        // Two banks that touch at a corner leave no way between them.
        let is_a_bank =
            |at| field.walls.ground_under(Place::new(at, self.span)) - here.max(there) > Height::SQUARE;
        if [Square::new(from.x, to.y), Square::new(to.x, from.y)].into_iter().all(is_a_bank) {
            return None;
        }
        match ((there - here).abs(), self.way == Way::OnWheels) {
            (Height::ZERO, _) => Some(1),
            (_, true) => has_stairs(field, ends).then_some(1),
            (rise, false) if rise < Height::SQUARE => Some(1),
            (rise, false) => (rise == Height::SQUARE || has_stairs(field, ends)).then_some(2),
        }
    }

    /// One for the step, and one for each square up or down.
    fn effort_in_the_air(self, field: &Field, from: Square, to: Square) -> Option<u32> {
        let [here, there] = [from, to].map(|at| self.place_at(field, at).map(|it| field.walls.body(it).feet));
        let (here, there) = (here?, there?);
        let peak = self.lowest_pass(field, from, to)?.max(here).max(there);
        Some((1 + (peak - here).squares() + (peak - there).squares()).min(Self::MOST_EFFORT))
    }

    /// How high above level 0 a flier's feet must be for a step. `None` if no height will do.
    pub fn lowest_pass(self, field: &Field, from: Square, to: Square) -> Option<Height> {
        let (walls, sky) = (field.walls, Flight::level(from, Height::SKY));
        let [here, there] = [from, to].map(|at| lowest_feet(field, Place::new(at, self.span)));
        let mut lowest = here?.max(there?);
        if !can_step(View { solid: Wall::bars_the_way, ..field.view().along(&sky) }, self.span, from, to) {
            return None;
        }
        for old in Place::new(from, self.span).squares().filter(|_| walls.has_heights()) {
            let new = old.offset(to.x - from.x, to.y - from.y);
            let corner = walls.ground(Square::new(old.x, new.y)).min(walls.ground(Square::new(new.x, old.y)));
            let crossings = View { solid: Wall::bars_the_way, ..field.view() }.between(old, new.centre());
            let tops = crossings
                .iter()
                .flat_map(|it| it.gap.iter().filter_map(|section| walls.top_of(*section, it.point)));
            lowest = tops.fold(lowest.max(corner), Height::max);
        }
        Some(lowest)
    }

    /// Where it is after a step to a square. `None` where a flier cannot be.
    #[inline]
    pub fn place_at(self, field: &Field, at: Square) -> Option<Place> {
        let place = Place::new(at, self.span);
        let Way::Flying(altitude) = self.way else { return Some(place) };
        Some(with_feet_at(field, place, lowest_feet(field, place)?.max(altitude)))
    }
}

/// Above level 0: the ground, or the top of what stands there.
pub(super) fn lowest_feet(field: &Field, place: Place) -> Option<Height> {
    Some(field.walls.ground_under(place) + field.walls.least_elevation(place)?)
}

pub(super) fn with_feet_at(field: &Field, place: Place, z: Height) -> Place {
    Place { elevation: (z - field.walls.ground_under(place)).min(Height::LIMIT), ..place }
}

pub(in crate::sim) fn has_stairs(field: &Field, places: [Place; 2]) -> bool {
    places
        .into_iter()
        .flat_map(Place::squares)
        .any(|square| field.setting.ground_at(square) == Ground::Stairs)
}

/// Whether no barrier is in the way of any part of a piece.
pub(in crate::sim) fn can_step(view: View<'_>, span: i32, from: Square, to: Square) -> bool {
    Place::new(from, span).squares().all(|old| view.clear(old, old.offset(to.x - from.x, to.y - from.y)))
}
