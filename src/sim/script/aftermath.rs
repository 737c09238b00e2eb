//! What a shot does to those around the gun: recoil, noise and smoke.

use super::{Step, StepId, Writer};
use crate::grid::{self, Burst, Corners, Feet, Flight, Place, Spot, Square};
use crate::rules::{Condition, DamageKind, Share, Smoke};
use crate::scene::{Cloud, PieceId};
use crate::sim::Event;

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
            next = self.push_back(who, shot.through(), kick.push, next);
            next = self.wound(who, DamageKind::BLUDGEONING, Share::FULL, next);
            next = self.roll(weapon.damage, Share::FULL, DamageKind::BLUDGEONING, next);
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
        let at = shot
            .from()
            .offset(back(shot.through().x - shot.from().x), back(shot.through().y - shot.from().y));
        let level = Flight::level(shot.from(), shot.sight.line.from.z);
        let open = |square: &Square| {
            self.field.walls.size.holds(*square)
                && self.field.view().along(&level).clear(shot.from(), *square)
        };
        Place::new(at, span).squares().filter(open).collect()
    }

    fn deafen(&mut self, shot: &AimedShot, next: StepId) -> StepId {
        let Some(rule) = shot.weapon.deafens else { return next };
        let field = self.field;
        let (muzzle, steps) = (shot.sight.line.from, rule.radius.squares());
        let mut earshot: Vec<_> = match rule.narrower_than {
            Some(width)
                if grid::in_open_space(
                    field.view().along(&Flight::level(muzzle.square, muzzle.z)),
                    muzzle.square,
                    width,
                ) =>
            {
                return next;
            }
            Some(_) => {
                let noise =
                    Burst::new(field.view(), field.diagonals(), Corners::Spreads, muzzle, rule.radius);
                field
                    .among(noise.squares(), (muzzle.square, steps), |slot, spot| {
                        noise.reach(spot, slot.place)
                    })
                    .collect()
            }
            None => {
                let reach =
                    |spot| Some(field.diagonals().in_space(muzzle, spot)).filter(|it| it.within(rule.radius));
                let taken = field
                    .walls
                    .size
                    .around(muzzle.square, steps)
                    .filter(|it| field.roster.on(*it).next().is_some());
                let squares = taken.filter_map(|it| Some((it, reach(field.walls.spot_on(it))?)));
                field.among(squares, (muzzle.square, steps), |_, spot| reach(spot)).collect()
            }
        };
        earshot.sort_by_key(|(slot, _, distance)| (*distance, slot.file_order()));
        let mut hearers: Vec<PieceId> = earshot.iter().filter(|it| it.0.standing).map(|it| it.0.id).collect();
        hearers.sort_by_key(|id| Some(*id) != shot.gunner());
        let deafness = (Condition::Deafened, rule.time);
        hearers
            .into_iter()
            .rev()
            .fold(next, |next, who| self.afflict_unless(who, deafness, rule.save, shot.checks, next))
    }

    fn right_behind(&self, shot: &AimedShot) -> Vec<PieceId> {
        let far = shot.from().away_from(shot.through());
        let behind = grid::squares_between(shot.from(), far).next().unwrap_or(far);
        let there = self.field.on(behind).filter(|piece| piece.is_standing() && piece.id != shot.gun);
        let muzzle = shot.sight.line.from;
        let is_exposed = |place: Place| {
            let spot = Spot { square: behind, z: self.field.walls.body(place).centre_nearest(muzzle.z) };
            behind != muzzle.square
                && muzzle.is_next_to(spot)
                && self.field.view().sees(&Flight::between(muzzle, spot))
        };
        there.filter(|piece| is_exposed(piece.place)).map(|piece| piece.id).collect()
    }
}
