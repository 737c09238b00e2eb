//! One piece's move among the others.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Gait, Routes, Way, can_step, has_stairs};
use crate::grid::{self, Feet, Flight, Height, Paces, Place, Square};
use crate::rules::{Condition, StandingUp};
use crate::scene::{Creature, PieceId};
use crate::sim::Refusal;
use crate::sim::field::crew::{self, Hands};
use crate::sim::field::{Field, PieceRef, Slot};

/// The places passed through, without the one started from. More than four inline makes a plan slow to pass around.
pub(in crate::sim) type Path = SmallVec<[Place; 4]>;

#[derive(Debug, Default)]
pub(in crate::sim) struct Walk {
    pub path: Path,
    pub arrives: bool,
}

pub(in crate::sim) struct Walker<'a> {
    pub(super) field: &'a Field<'a>,
    pub(super) piece: PieceRef<'a>,
    pub gait: Gait,
    leader: Option<&'a Slot>,
    /// Those who push it, and so make way for it.
    pub crew: Hands,
}

impl<'a> Walker<'a> {
    #[inline]
    pub fn new(field: &'a Field<'a>, piece: PieceRef<'a>) -> Self {
        let on_wheels = piece.crew.is_some() && piece.gun.is_some_and(|gun| !gun.drill.apart);
        let way = if on_wheels { Way::OnWheels } else { Way::of(field, &piece) };
        let gait = Gait { span: piece.place.span, way };
        let crew = if piece.crew.is_some() { crew::serving(field, &piece) } else { Hands::new() };
        Self { field, piece, gait, leader: field.leader(&piece), crew }
    }

    /// How far it goes in a turn of so many moves, less the cost of standing up.
    #[inline]
    pub fn allowance(&self, moves: u32) -> Result<Feet, Refusal> {
        let place = self.piece.place;
        if place.is_aloft() && !self.flies() && !self.can_step_down() {
            return Err(Refusal::NoWayDown);
        }
        let of = |creature: &Creature| {
            let speed = creature.fly.filter(|_| self.flies()).unwrap_or(creature.speed).0;
            let standing_up = match self.field.rules.book().checks.prone.standing_up {
                _ if !creature.conditions.has(Condition::Prone) => 0,
                StandingUp::Move => speed,
                StandingUp::HalfSpeed => speed / 2,
            };
            Feet(speed * moves - standing_up)
        };
        if let Some(creature) = self.piece.creature {
            return Ok(of(creature));
        }
        let weapon = self.piece.gun.and_then(|gun| self.field.rules.weapon(&gun.item));
        let cart = weapon.and_then(|weapon| weapon.load.cart).ok_or(Refusal::NoCart)?;
        let slowest = self.crew.iter().filter_map(|id| self.field.creature(*id)).map(of).min();
        let slowest = slowest.ok_or(Refusal::NobodyServes)?;
        Ok(if self.crew.len() < cart.hands_for_full_pace.into() { Feet(slowest.0 / 2) } else { slowest })
    }

    #[inline]
    pub fn flies(&self) -> bool {
        matches!(self.gait.way, Way::Flying(_))
    }

    /// From a perch, as from any other level.
    fn can_step_down(&self) -> bool {
        has_stairs(self.field, [self.piece.place; 2])
            || (self.gait.way == Way::OnFoot && self.piece.place.elevation <= Height::SQUARE)
    }

    /// It stands on a block, so it cannot come down on its own square.
    fn is_on_a_block(&self) -> bool {
        let place = self.piece.place;
        place.is_aloft() && !self.flies() && !self.field.walls.has_space_for(Place::new(place.at, place.span))
    }

    /// The effort of a step off that block.
    fn step_off(&self, to: Square) -> Option<u32> {
        let (field, start, end) = (self.field, self.piece.place, Place::new(to, self.gait.span));
        let (feet, level) = (
            field.walls.body(start).feet,
            Flight::level(start.at, field.walls.body(start).feet + Height::HALF_SQUARE),
        );
        let is_a_step =
            (field.walls.body(end).feet - feet).abs() <= Height::SQUARE || has_stairs(field, [start, end]);
        (is_a_step
            && field.walls.has_space_for(end)
            && can_step(field.view_on_foot().along(&level), start.span, start.at, to))
        .then_some(2)
    }

    /// The first place on the ground for someone who is aloft, and the walk to it.
    fn way_down(&self, routes: &mut Routes, goal: Place) -> Option<(Place, Paces)> {
        let (field, start) = (self.field, self.piece.place);
        let is_free = |at: &Square| self.has_room(Place::new(*at, start.span));
        if !self.is_on_a_block() {
            return is_free(&start.at).then(|| (Place::new(start.at, start.span), Paces::default()));
        }
        let step = |to: Square| {
            let walked = Paces::default().and_step(field.diagonals(), start.at, to, self.step_off(to)?);
            Some((routes.length(field, self.gait, goal, to)?, walked, to))
        };
        let (_, walked, to) = field.walls.size.around(start.at, 1).filter(is_free).filter_map(step).min()?;
        Some((Place::new(to, start.span), walked))
    }

    /// Where it is once it has moved to a square.
    #[inline]
    pub fn place_at(&self, at: Square) -> Place {
        let moved = if at == self.piece.place.at { None } else { self.gait.place_at(self.field, at) };
        moved.unwrap_or(self.piece.place.moved_to(at))
    }

    #[inline(always)]
    pub fn has_room(&self, place: Place) -> bool {
        let own = |id: PieceId| id == self.piece.id || self.crew.contains(&id);
        self.field.has_room(place, own) || place == self.piece.place
    }

    /// Anyone but an enemy can be walked past, and an enemy under or over.
    #[inline]
    fn can_pass(&self, at: Square) -> bool {
        let side = self.leader.and_then(|leader| leader.side);
        let place = Place::new(at, self.gait.span);
        let bars =
            |it: &Slot| it.standing && it.is_enemy_of(side) && self.field.walls.are_level(place, it.place);
        self.flies() || !place.squares().any(|square| self.field.roster.on(square).any(bars))
    }

    /// Along the shortest way until it has `arrived`, or as far as the last square with room to stop on.
    pub fn towards(
        &self,
        routes: &mut Routes,
        goal: Place,
        moves: u32,
        arrived: impl Fn(Place) -> bool,
    ) -> Result<Walk, Refusal> {
        let (field, start) = (self.field, self.piece.place);
        if arrived(start) {
            return Ok(Walk { path: Path::new(), arrives: true });
        }
        if self.flies() {
            return self.fly_towards(routes, goal, self.allowance(moves)?, arrived);
        }
        let (diagonals, on_the_ground) = (field.diagonals(), |at| Place::new(at, start.span));
        let allowed = Paces::most_in(self.allowance(moves)?, diagonals);
        let (mut path, mut walked, mut at, mut stop) = (Path::new(), Paces::default(), start.at, 0);
        if start.is_aloft()
            && let Some((down, paces)) = self.way_down(routes, goal).filter(|(_, paces)| *paces <= allowed)
        {
            path.push(down);
            if arrived(down) {
                return Ok(Walk { path, arrives: true });
            }
            (at, walked, stop) = (down.at, paces, 1);
        }
        loop {
            let steps = routes.steps(field, self.gait, goal, at);
            let free = steps.from(at).find(|(to, _)| self.has_room(on_the_ground(*to)));
            let Some((to, effort)) = free.or_else(|| steps.from(at).find(|(to, _)| self.can_pass(*to)))
            else {
                break;
            };
            walked = walked.and_step(diagonals, at, to, effort);
            if walked > allowed {
                break;
            }
            path.push(on_the_ground(to));
            at = to;
            if free.is_some() && arrived(on_the_ground(at)) {
                return Ok(Walk { path, arrives: true });
            }
            stop = if free.is_some() { path.len() } else { stop };
        }
        if path.is_empty() {
            routes.length(field, self.gait, goal, start.at).ok_or(Refusal::NoWay)?;
        }
        path.truncate(stop);
        Ok(Walk { path, arrives: false })
    }

    /// The same, but it looks for a way round those who stand on the shortest one. That costs a search of its own,
    /// so it is for a move that was ordered, and not for every step of a crowd.
    pub fn round_others(
        &self,
        routes: &mut Routes,
        goal: Place,
        arrived: impl Fn(Place) -> bool,
    ) -> Result<Walk, Refusal> {
        let (field, start) = (self.field, self.piece.place);
        let direct = self.towards(routes, goal, 1, &arrived)?;
        let is_near = start.steps_to(goal) <= self.allowance(1)?.squares() as u32 + 1;
        if direct.arrives || self.flies() || !(is_near || direct.path.is_empty()) {
            return Ok(direct);
        }
        let range = self.range(1)?;
        let ends = range.ends();
        if let Some(&at) = ends.iter().find(|at| arrived(self.place_at(**at))) {
            return Ok(Walk { path: range.path_to(at), arrives: true });
        }
        if !direct.path.is_empty() {
            return Ok(direct);
        }
        let mut left = |at: &Square| routes.length(field, self.gait, goal, *at).unwrap_or(Paces::ENDLESS);
        let nearest = ends.iter().copied().min_by_key(&mut left).unwrap_or(start.at);
        Ok(Walk { path: range.path_to(nearest), arrives: false })
    }

    /// The whole way to a square, and its length. Within two moves it goes round enemies; beyond, it minds only the map.
    pub fn way_to(&self, routes: &mut Routes, to: Square) -> Result<(Path, Feet), Refusal> {
        let (range, diagonals) = (self.range(2)?, self.field.diagonals());
        if let Some(paces) = range.walked.get(&to) {
            return Ok((range.path_to(to), paces.feet(diagonals)));
        }
        let (goal, start) = (Place::one(to), self.piece.place.at);
        let length = routes.length(self.field, self.gait, goal, start).ok_or(Refusal::NoWay)?;
        let next =
            |at: &Square| (*at != to).then(|| routes.next_step(self.field, self.gait, goal, *at)).flatten();
        let path = std::iter::successors(Some(start), next).skip(1).map(|at| self.place_at(at));
        Ok((path.collect(), length.feet(diagonals)))
    }

    /// Everywhere that it can get to in one turn.
    pub fn range(&self, moves: u32) -> Result<Range<'_>, Refusal> {
        let (size, diagonals) = (self.field.walls.size, self.field.diagonals());
        let effort = |from, to| self.effort(from, to);
        Ok(Range {
            walker: self,
            walked: grid::walk(size, diagonals, [self.piece.place.at], self.allowance(moves)?, effort),
        })
    }

    fn effort(&self, from: Square, to: Square) -> Option<u32> {
        let is_stepping_off = from == self.piece.place.at && self.is_on_a_block();
        if is_stepping_off { self.step_off(to) } else { self.gait.effort(self.field, from, to) }
            .filter(|_| self.can_pass(to))
    }

    /// Each of the crew keeps their place by the gun, or takes the nearest free one. `None` if there is no room.
    pub fn crew_places(&self, to: Square) -> Option<SmallVec<[(PieceId, Place); 4]>> {
        let (field, from) = (self.field, self.piece.place.at);
        let (mut taken, mut places) = (vec![to], SmallVec::new());
        for member in self.crew.iter().filter_map(|id| field.roster.get(*id)) {
            let usual = member.place.at.offset(to.x - from.x, to.y - from.y);
            let is_open = |square| {
                field.walls.has_floor(square)
                    && !taken.contains(&square)
                    && field.view_on_foot().clear(to, square)
            };
            let is_free = |at: &Square| {
                let place = Place::new(*at, member.place.span);
                place.squares().all(is_open)
                    && field.has_room(place, |id| id == self.piece.id || self.crew.contains(&id))
                    && crew::is_at_hand(field, place, self.place_at(to))
            };
            let mut squares: SmallVec<[_; 25]> = to.around(2).collect();
            squares.sort_by_key(|at| (at.x - usual.x).pow(2) + (at.y - usual.y).pow(2));
            let at = squares.into_iter().find(is_free)?;
            taken.extend(member.place.moved_to(at).squares());
            places.push((member.id, Place::new(at, member.place.span)));
        }
        Some(places)
    }
}

/// The length of the walk to each square that a walker can get to.
pub(in crate::sim) struct Range<'a> {
    walker: &'a Walker<'a>,
    walked: FxHashMap<Square, Paces>,
}

impl Range<'_> {
    /// The squares that it can stop on, nearest first and its own included.
    pub fn ends(&self) -> Vec<Square> {
        let Walker { piece, .. } = self.walker;
        let fits = |at: Square| {
            self.walker.has_room(self.walker.place_at(at))
                && (at == piece.place.at
                    || self.walker.crew.is_empty()
                    || self.walker.crew_places(at).is_some())
        };
        let mut ends: Vec<_> =
            self.walked.iter().filter(|(at, _)| fits(**at)).map(|(at, paces)| (*paces, *at)).collect();
        ends.sort_unstable();
        ends.into_iter().map(|(_, at)| at).collect()
    }

    pub fn path_to(&self, end: Square) -> Path {
        let diagonals = self.walker.field.diagonals();
        let before = |to: &Square| {
            let leads_there = |from: &Square| {
                let step = self.walked.get(from).filter(|_| from != to).zip(self.walker.effort(*from, *to));
                step.map(|(so_far, effort)| so_far.and_step(diagonals, *from, *to, effort)).as_ref()
                    == self.walked.get(to)
            };
            to.around(1).find(leads_there)
        };
        let start = self.walker.piece.place.at;
        let mut path: Path = std::iter::successors(Some(end), before)
            .take_while(|at| *at != start)
            .map(|at| self.walker.place_at(at))
            .collect();
        path.reverse();
        path
    }
}
