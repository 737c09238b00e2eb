//! What a shot does to those around the gun: recoil, noise and smoke.

use super::{Step, StepId, Writer};
use crate::grid::{self, Corners, Feet, Place, Square};
use crate::rules::{Condition, DamageKind, Share, Smoke};
use crate::scene::{Cloud, PieceId};
use crate::sim::Event;
use crate::sim::movement::can_step;
use crate::sim::trace::AimedShot;

impl Writer<'_> {
    pub fn aftermath(&mut self, shot: &AimedShot) -> StepId {
        let weapon = &shot.weapon;
        let mut next = StepId::END;
        if weapon.noisy {
            next = self.say(Event::Noise, next);
        }
        if let Some(smoke) = weapon.smoke {
            next = self.smoke(smoke, self.muzzle_squares(shot, smoke.width), next);
        }
        next = self.deafen(shot, next);
        if let Some(time) = weapon.stuns_behind {
            for who in self.right_behind(shot) {
                next = self.step(Step::Afflict { who, condition: Condition::Stunned, time }, next);
            }
        }
        let Some(who) = shot.gunner_at_risk() else { return next };
        if let Some(recoil) = weapon.recoil {
            next =
                self.afflict_unless(who, (Condition::Stunned, recoil.time), recoil.save, shot.checks, next);
        }
        if let (Some(kick), Some(gunner)) = (weapon.kickback, self.field.creature(who))
            && gunner.strength < kick.safe_strength
            && gunner.size < kick.safe_size
        {
            next = self.say(Event::Afflicted { who, condition: Condition::Prone, time: None }, next);
            next = self.push_back(who, shot.through, kick.push, next);
            next = self.wound(who, Share::FULL, next);
            next = self.roll(weapon.damage, Share::FULL, DamageKind::Physical, next);
        }
        next
    }

    pub fn smoke(&mut self, lasts: Smoke, squares: Vec<Square>, next: StepId) -> StepId {
        self.script.cloud =
            Some(Cloud { squares: squares.into(), age: 0, lasts: Smoke { width: Feet(0), ..lasts } });
        self.say(Event::Smoked, next)
    }

    /// A square area with the gun in one corner, on the side that it points to.
    fn muzzle_squares(&self, shot: &AimedShot, width: Feet) -> Vec<Square> {
        let span = width.squares().max(1);
        let back = |towards: i32| if towards < 0 { 1 - span } else { 0 };
        let at = shot.from.offset(back(shot.through.x - shot.from.x), back(shot.through.y - shot.from.y));
        let open = |square: &Square| {
            self.field.walls.size.holds(*square) && self.field.view().clear(shot.from, *square)
        };
        Place { at, span }.squares().filter(open).collect()
    }

    fn deafen(&mut self, shot: &AimedShot, next: StepId) -> StepId {
        let Some(rule) = shot.weapon.deafens else { return next };
        let field = self.field;
        let earshot = match rule.narrower_than {
            Some(width) if grid::in_open_space(field.view(), shot.from, width) => return next,
            Some(_) => field.among(grid::burst(
                field.view(),
                field.diagonals(),
                Corners::Spreads,
                shot.from,
                rule.radius,
            )),
            None => {
                let squares = field.walls.size.around(shot.from, rule.radius.squares());
                let taken = squares.filter(|square| field.roster.on(*square).next().is_some());
                field.among(
                    taken.map(|it| (it, field.distance(shot.from, it))).filter(|it| it.1.within(rule.radius)),
                )
            }
        };
        let mut hearers: Vec<PieceId> = earshot.iter().filter(|it| it.standing).map(|it| it.id).collect();
        hearers.sort_by_key(|id| Some(*id) != shot.gunner());
        let deafness = (Condition::Deafened, rule.time);
        hearers
            .into_iter()
            .rev()
            .fold(next, |next, who| self.afflict_unless(who, deafness, rule.save, shot.checks, next))
    }

    fn right_behind(&self, shot: &AimedShot) -> Vec<PieceId> {
        let far = shot.from.away_from(shot.through);
        let behind = grid::squares_between(shot.from, far).next().unwrap_or(far);
        let there = self.field.on(behind).filter(|piece| piece.is_standing() && piece.id != shot.gun);
        there.filter(|_| self.field.view().clear(shot.from, behind)).map(|piece| piece.id).collect()
    }

    /// Moves a creature straight away from a square, until something is in the way.
    pub fn push_back(&mut self, who: PieceId, from: Square, distance: Feet, next: StepId) -> StepId {
        let field = self.field;
        let Some(place) = field.roster.get(who).filter(|_| distance.0 > 0).map(|it| it.place) else {
            return next;
        };
        let near = place.nearest_to(from);
        let in_reach = |square| field.distance(near, square).within(distance);
        let line = grid::line(field.view_on_foot(), near, near.away_from(from), in_reach, |a, b| a == b);
        let has_room = |at: Square| {
            let is_claimed = self
                .pushed
                .iter()
                .any(|(other, there)| *other != who && there.steps_to(place.moved_to(at)) == 0);
            can_step(field.view_on_foot(), place.span, place.at, at)
                && field.roster.has_room(place.moved_to(at), |id| id == who)
                && !is_claimed
        };
        let steps =
            line.squares.iter().map(|(square, _)| place.at.offset(square.x - near.x, square.y - near.y));
        let Some(to) = steps.take_while(|at| has_room(*at)).last() else { return next };
        self.pushed.push((who, place.moved_to(to)));
        self.say(Event::Pushed { who, to }, next)
    }
}
