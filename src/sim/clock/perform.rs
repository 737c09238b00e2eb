//! Carrying out a plan: the walk and whatever lies in wait on it, then the turn's blows or shots.

use super::ambush::Ambush;
use super::plan::{Act, Progress, TurnPlan};
use super::planner::Planner;
use super::targeting::{Sights, enemy_next_to};
use super::turn::Clock;
use super::{effects, gunnery};
use crate::grid::Place;
use crate::scene::{Creature, Mark, PieceId, StandingOrder, Verb};
use crate::sim::movement::doors_on_the_way;
use crate::sim::{Action, Event, Refusal};

impl Clock<'_, '_, '_> {
    /// `None` if the actor was stopped on the way.
    #[inline]
    pub(super) fn perform(&mut self, order: &StandingOrder, plan: &TurnPlan) -> Option<Progress> {
        let &TurnPlan { ref events, ref path, opens, ref act, progress, .. } = plan;
        let id = order.by;
        if let Some(&end) = path.last().filter(|_| order.move_to.is_some() && order.verb.shoots())
            && matches!(act, None | Some(Act::Shoot(_)))
        {
            return self.shoot_on_the_move(order, events, path, end);
        }
        self.announce_all(id, events);
        self.walk(id, path)?;
        if let Some(section) = opens {
            self.board.announce(Some(id), Event::Opened { section });
        }
        match act {
            None => {}
            Some(Act::Announce(event)) => self.board.announce(Some(id), **event),
            // The check has seen that it can be done, but an order must never go round for ever.
            Some(Act::Resolve(action)) if !self.resolver.act(self.board, **action) => {
                return Some(Progress::Done);
            }
            Some(Act::Resolve(_)) => {}
            &Some(Act::Shoot(at)) => self.shoot(order, at),
            &Some(Act::Blow(target)) => self.strike(id, target),
            &Some(Act::EffectOr(blow)) => match effects::unordered(&self.board.field(), id) {
                Some(action) => _ = self.resolver.act(self.board, action),
                None => blow.into_iter().for_each(|target| self.strike(id, target)),
            },
            &Some(Act::Batter(section)) => {
                for _ in 0..self.attacks_of(id) {
                    if self.board.field().view().stands(section) {
                        self.resolver.act(self.board, Action::Batter { by: id, section });
                    }
                }
            }
        }
        Some(progress)
    }

    #[inline]
    fn announce_all(&mut self, by: PieceId, events: &[Event]) {
        events.iter().for_each(|event| self.board.announce(Some(by), *event));
    }

    fn attacks_of(&self, id: PieceId) -> u8 {
        self.board.field().creature(id).map_or(1, |creature| creature.attacks)
    }

    /// When the target falls, the blows that are left go to any other enemy in reach.
    fn strike(&mut self, by: PieceId, mut target: PieceId) {
        for _ in 0..self.attacks_of(by) {
            let field = self.board.field();
            let Some(striker) = field.roster.get(by) else { return };
            let same =
                field.roster.get(target).filter(|it| it.standing && field.next_to(striker.place, it.place));
            let Some(next) = same.or_else(|| enemy_next_to(&field, striker)) else { return };
            target = next.id;
            self.resolver.act(self.board, Action::Strike { by, target });
        }
    }

    /// The shot that an order has from where the piece now stands, with what must be announced first.
    fn next_shot(&self, order: &StandingOrder) -> Option<(Vec<Event>, Mark)> {
        let field = self.board.field();
        let piece = field.piece(order.by).filter(|it| it.creature.is_none_or(Creature::can_act))?;
        let is_down =
            matches!(order.at, Some(Mark::Piece(id)) if field.roster.get(id).is_none_or(|it| !it.takes_room));
        let plan = gunnery::shoot(&field, &piece, order).ok().filter(|_| !is_down)?;
        if let Some(Act::Shoot(at)) = plan.act { Some((plan.events, at)) } else { None }
    }

    fn shoot(&mut self, order: &StandingOrder, mut at: Mark) {
        let by = order.by;
        for so_far in 1..=u8::MAX {
            let fuse = order.rounds.filter(|rounds| *rounds > 0);
            let action = fuse.map_or(Action::Shoot { by, at }, |fuse| Action::ThrowLit { by, at, fuse });
            self.resolver.act(self.board, action);
            let field = self.board.field();
            let has_time =
                field.piece(by).is_some_and(|piece| gunnery::has_another_shot(&field, &piece, so_far));
            let Some((events, next)) = has_time.then(|| self.next_shot(order)).flatten() else { return };
            self.announce_all(by, &events);
            at = next;
        }
    }

    /// It shoots from whichever end of the move gives the better chance, and from the far end if they are alike.
    fn shoot_on_the_move(
        &mut self,
        order: &StandingOrder,
        events: &[Event],
        path: &[Place],
        end: Place,
    ) -> Option<Progress> {
        let (id, start) = (order.by, self.board.roster.get(order.by)?.place);
        events
            .iter()
            .filter(|it| matches!(it, Event::Recovered { .. }))
            .for_each(|it| self.board.announce(Some(id), *it));
        let [there, here] = [end, start].map(|at| {
            self.board.shift(id, at);
            self.next_shot(order).map(|(_, mark)| Sights::new(&self.board.field(), id).chance(mark))
        });
        let moves_first = there >= here;
        if moves_first {
            self.walk(id, path)?;
        }
        let Some((events, at)) = self.next_shot(order) else { return Some(Progress::Continues) };
        self.announce_all(id, &events);
        self.shoot(order, at);
        if !moves_first && self.can_go_on(id, start, end) {
            self.walk(id, path);
        }
        Some(if order.repeat { Progress::Continues } else { Progress::Done })
    }

    /// Nothing has felled it or thrown it aside, and there is still room where it is going.
    fn can_go_on(&self, id: PieceId, at: Place, end: Place) -> bool {
        let field = self.board.field();
        field.piece(id).is_some_and(|piece| {
            piece.place == at
                && piece.creature.is_some_and(Creature::can_act)
                && field.has_room(end, |other| other == id)
        })
    }

    /// `None` if a shot stops it on the way.
    #[inline]
    fn walk(&mut self, id: PieceId, path: &[Place]) -> Option<()> {
        let Some(&end) = path.last() else { return Some(()) };
        let (mut ambushes, mut from) = (Ambush::all_for(&self.board.field(), id), 0);
        for (index, &at) in path.iter().enumerate() {
            if ambushes.is_empty() {
                break;
            }
            if !self.board.field().has_room(at, |other| other == id) {
                continue;
            }
            for ambush in Vec::from_iter(ambushes.extract_if(.., |ambush| at.covers(ambush.square))) {
                self.step_along(id, &path[from..=index]);
                from = index + 1;
                self.spring(ambush, id);
                self.can_go_on(id, at, end).then_some(())?;
            }
        }
        self.step_along(id, &path[from..]);
        Some(())
    }

    #[inline]
    fn step_along(&mut self, who: PieceId, path: &[Place]) {
        let Some((&to, slot)) = path.last().zip(self.board.roster.get(who)) else { return };
        for section in doors_on_the_way(&self.board.field(), slot.place, path) {
            self.board.announce(Some(who), Event::Opened { section });
        }
        if let Some(steps) = &mut self.board.log.steps {
            steps.extend(path.iter().map(|place| (who, *place)));
        }
        self.board.announce(Some(who), Event::moved(who, to));
    }

    /// The shot is the gun's turn for this round, whether that was still to come or was spent in waiting.
    fn spring(&mut self, ambush: Ambush, mover: PieceId) {
        // The gun is laid on the square, so it has nothing to follow.
        self.board.set_moving(mover, false);
        let field = self.board.field();
        let planner = Planner::out_of_turn(&field, self.routes, ambush.gun);
        let (index, order, plan) = match planner.and_then(|planner| ambush.shot(&planner, mover)) {
            Ok(shot) => shot,
            Err(why) => return self.let_pass(ambush, why),
        };
        let Some(&slot) = field.roster.get(ambush.gun) else { return };
        let start = (!slot.acted).then(|| self.start_turn(&slot, false));
        if self.board.field().piece(ambush.gun).is_some_and(|it| it.creature.is_none_or(Creature::can_act)) {
            self.board.announce(Some(ambush.gun), Event::Sighted { target: mover });
            let progress = self.carry_out(&order, &plan);
            if !self.board.setting.orders[ambush.hold].repeat {
                self.note_progress(ambush.hold, Progress::Done);
                self.note_progress(index, progress.unwrap_or(Progress::Continues));
            }
        }
        self.board.gun_mut(ambush.gun).into_iter().for_each(|gun| gun.drill.watching = false);
        start.into_iter().for_each(|start| self.end_turn(start));
    }

    /// A gun that has yet to be primed can never fire in mid-move, so it goes on to its next order.
    fn let_pass(&mut self, ambush: Ambush, why: Refusal) {
        if why != Refusal::NothingToDo {
            self.board.announce(Some(ambush.gun), Event::Refused { verb: Verb::Fire, why });
        }
        if why == Refusal::NotPrimed {
            self.note_progress(ambush.hold, Progress::Done);
        }
    }
}
