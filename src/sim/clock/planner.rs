//! The one check: whether an order can be carried out now, and what it comes to.

use super::plan::{Act, Takes, TurnPlan};
use super::{ambush, doors, effects, gunnery, loading, tactics, tasks};
use crate::grid::{Height, Place};
use crate::rules::{Condition, StandingUp};
use crate::scene::{Creature, Mark, PieceId, StandingOrder, Verb};
use crate::sim::field::{Field, PieceRef, readiness};
use crate::sim::movement::{Routes, Walk, Walker, door_between, doors_on_the_way};
use crate::sim::{Event, Refusal};

/// Whether a place is too far above its ground for a piece to get at.
#[inline]
pub(super) fn is_overhead(field: &Field, piece: &PieceRef, place: Place) -> bool {
    place.elevation >= Height::SQUARE * (piece.place.span + 1)
        && !field.flies(piece.id)
        && !field.next_to(piece.place, place)
}

/// Plans for one piece. It changes nothing but what it has learnt of the map.
pub(super) struct Planner<'a> {
    pub field: &'a Field<'a>,
    pub piece: PieceRef<'a>,
    pub routes: &'a mut Routes,
}

impl<'a> Planner<'a> {
    /// For a piece that can take a turn now.
    #[inline]
    pub fn new(field: &'a Field<'a>, routes: &'a mut Routes, id: PieceId) -> Result<Self, Refusal> {
        if field.roster.get(id).is_some_and(|slot| slot.acted) {
            return Err(Refusal::HasActed);
        }
        Self::out_of_turn(field, routes, id)
    }

    /// For a piece that spent its turn making ready.
    #[inline]
    pub fn out_of_turn(field: &'a Field<'a>, routes: &'a mut Routes, id: PieceId) -> Result<Self, Refusal> {
        let piece = field.piece(id).ok_or(Refusal::NobodyStanding)?;
        readiness::lack_of_hands(field, &piece).map_or(Ok(Self { field, piece, routes }), Err)
    }

    pub fn check(&mut self, order: &StandingOrder) -> Result<TurnPlan, Refusal> {
        let piece = || match order.at {
            Some(Mark::Piece(id)) => Ok(id),
            _ => Err(Refusal::NothingToDo),
        };
        let mut plan = match order.verb {
            Verb::Fire | Verb::Throw => gunnery::fire(self, order),
            Verb::Clear => gunnery::clear(self, order),
            Verb::Hold => ambush::hold(self, order),
            Verb::Load => loading::load(self.field, &self.piece, order.rush),
            Verb::Dismantle | Verb::Assemble => {
                loading::rig(self.field, &self.piece, order.verb == Verb::Dismantle)
            }
            Verb::Move => self.move_to(order.at.ok_or(Refusal::NothingToDo)?),
            Verb::Use => effects::order(self, order),
            Verb::Strike => tactics::strike(self, order),
            Verb::TakeCover => tactics::take_cover(self, order.at),
            Verb::Light => tasks::light(self, piece()?, order.rounds),
            Verb::Serve => tasks::serve(self, piece()?),
            Verb::Prepare => tasks::prepare(self, piece()?, order.towards),
            Verb::Sift => tasks::sift(self, piece()?),
            Verb::Craft => tasks::craft(self, order.repeat),
            Verb::Open | Verb::Shut => doors::swing(self, order.door, order.verb == Verb::Open),
            Verb::Wait => {
                let is_over = !order.repeat && order.rounds.is_none_or(|left| left <= 1);
                Ok(TurnPlan::of(Takes::Action, Event::Waited).done_if(is_over))
            }
        };
        if let Ok(plan) = &mut plan {
            self.stand_up_for(plan);
        }
        plan
    }

    /// An order given by hand must come to something.
    pub fn check_by_hand(&mut self, order: &StandingOrder) -> Result<TurnPlan, Refusal> {
        let plan = self.check(order)?;
        if plan.takes_the_turn() || plan.act.is_some() { Ok(plan) } else { Err(Refusal::NothingToDo) }
    }

    /// What it does with no orders.
    #[inline]
    pub fn follow_tactic(&mut self) -> TurnPlan {
        let mut plan = tactics::follow(self);
        self.stand_up_for(&mut plan);
        plan
    }

    /// Whoever is prone gets up when the turn leaves time for it, unless they are lying behind a bipod.
    #[inline]
    fn stand_up_for(&self, plan: &mut TurnPlan) {
        if !self.is_prone() {
            return;
        }
        let is_braced = self.piece.gun.is_some_and(|gun| {
            self.field.rules.tweaks(&gun.item, gun.options.iter()).iter().any(|tweak| tweak.needs_bracing)
        });
        let stands = match plan.time {
            Takes::NoTime => false,
            Takes::Move => true,
            Takes::Action => !is_braced,
            Takes::WholeTurn => {
                !is_braced && self.field.rules.book().checks.prone.standing_up == StandingUp::HalfSpeed
            }
        };
        if stands {
            plan.events.insert(0, Event::Recovered { who: self.piece.id, condition: Condition::Prone });
        }
    }

    #[inline]
    fn is_prone(&self) -> bool {
        self.piece.creature.is_some_and(|it| it.conditions.has(Condition::Prone))
    }

    /// For what only a creature can do.
    pub fn creature(&self) -> Result<&'a Creature, Refusal> {
        self.piece.creature.ok_or(Refusal::NothingToDo)
    }

    #[inline]
    pub fn walker(&self) -> Walker<'a> {
        Walker::new(self.field, self.piece)
    }

    #[inline]
    fn can_get_to(&self, place: Place) -> Result<(), Refusal> {
        if !is_overhead(self.field, &self.piece, place) {
            return Ok(());
        }
        Err(Refusal::Overhead {
            flies: self.field.roster.on(place.at).any(|it| it.place == place && self.field.flies(it.id)),
        })
    }

    /// Up to `moves` times its speed to next to a place, and `act` if that gets it there.
    #[inline]
    pub fn go_and(&mut self, place: Place, moves: u32, act: Act) -> Result<TurnPlan, Refusal> {
        self.can_get_to(place)?;
        let field = self.field;
        let is_in_reach = |at: Place| field.next_to(at, place) || door_between(field, at, place).is_some();
        let is_there = |at: Place| at.steps_to(place) <= 1 && is_in_reach(at);
        let Walk { path, arrives } = self.walker().towards(self.routes, place, moves, is_there)?;
        let end = || path.last().copied().unwrap_or(self.piece.place);
        let opens = if arrives { door_between(field, end(), place) } else { None };
        Ok(TurnPlan { path, opens, act: arrives.then_some(act), ..TurnPlan::taking(Takes::Move) })
    }

    /// One move on to a square, or to next to a piece. A flier comes back to its altitude, unless the mark names a height.
    pub fn move_to(&mut self, mark: Mark) -> Result<TurnPlan, Refusal> {
        let (field, walker) = (self.field, self.walker());
        let goal = match mark {
            Mark::Piece(id) => field.roster.get(id).ok_or(Refusal::TargetDown)?.place,
            Mark::Square(at) if walker.flies() => Place {
                elevation: field.walls.body(self.piece.place).feet - field.walls.ground(at),
                ..Place::one(at)
            },
            Mark::Air(at, elevation) if walker.flies() => Place { elevation, ..Place::one(at) },
            Mark::Square(at) | Mark::Air(at, Height::ZERO) => Place::one(at),
            Mark::Air(..) => return Err(Refusal::CannotFly),
        };
        self.can_get_to(goal)?;
        let is_as_low_as_it_gets = |at: Place| {
            let (feet, wanted) = (field.walls.body(at).feet, field.walls.body(goal).feet);
            feet == wanted || (feet > wanted && field.walls.drop_under(at) == Height::ZERO)
        };
        let arrived = |at: Place| match mark {
            Mark::Piece(_) => field.next_to(at, goal),
            Mark::Square(square) | Mark::Air(square, _) => {
                at.covers(square) && (!walker.flies() && mark.height().is_none() || is_as_low_as_it_gets(at))
            }
        };
        let Walk { path, arrives } = walker.round_others(self.routes, goal, arrived)?;
        let mut plan = TurnPlan::taking(Takes::Move).done_if(arrives);
        let lying = |id: &PieceId| field.creature(*id).is_some_and(|it| it.conditions.has(Condition::Prone));
        let rising = walker.crew.iter().copied().filter(lying);
        plan.events.extend(rising.map(|who| Event::Recovered { who, condition: Condition::Prone }));
        match path.last() {
            None if arrives => return Ok(TurnPlan::finished()),
            None if plan.events.is_empty() && !self.is_prone() => return Err(Refusal::NoRoom),
            Some(&to) if self.piece.crew.is_some() => {
                let doors = doors_on_the_way(field, self.piece.place, &path);
                let crew = walker.crew_places(to.at).ok_or(Refusal::NoRoom)?;
                let moves =
                    [(self.piece.id, to)].into_iter().chain(crew).map(|(who, to)| Event::moved(who, to));
                plan.events.extend(doors.into_iter().map(|section| Event::Opened { section }).chain(moves));
            }
            _ => plan.path = path,
        }
        Ok(plan)
    }
}
