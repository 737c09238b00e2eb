//! A shot that has left the muzzle: attacks, damage, and the walls on its way.

use super::writer::Impact;
use super::{Step, StepId, Writer};
use crate::dice::{Dice, Die, Keep};
use crate::grid;
use crate::rules::{Attacks, Condition, Damage, Multiplied, PiercedWall, Shape, Share};
use crate::sim::Event;
use crate::sim::trace::{
    AimedShot, AttackFigures, BarrierHit, Loss, Obstacle, Stage, Target, Verdict, course,
};

impl Writer<'_> {
    pub fn shot(&mut self, shot: &AimedShot) -> StepId {
        let aftermath = self.aftermath(shot);
        let aftermath = self.if_short(aftermath);
        let weapon = &shot.weapon;
        let fired = match weapon.attacks {
            Attacks::Each if weapon.volley.is_some() => self.volley(shot, aftermath),
            Attacks::Each if weapon.shape == Shape::Target => self.single(shot, aftermath),
            Attacks::Stray => self.stray(shot, aftermath),
            Attacks::Scatter => self.scatter(shot, aftermath),
            Attacks::Each | Attacks::Once | Attacks::Automatic => self.one_damage_roll(shot, aftermath),
        };
        let powder = weapon.powder_for(shot.barrels);
        match shot.stage {
            Stage::Trigger => {
                let risked = self.risk_before_firing(shot, fired);
                self.say(Event::Fired { charges: 1 + u16::from(shot.bonuses.extra_charges), powder }, risked)
            }
            Stage::Late => self.say(Event::WentOffLate { powder }, fired),
            Stage::Swung => self.say(Event::Swung, fired),
            Stage::Spoiled => fired,
        }
    }

    fn damage_dice(&self, shot: &AimedShot) -> Dice {
        let aimed = shot.checks.adds_damage_bonus && shot.weapon.save.is_none();
        let gunner = shot
            .gunner()
            .and_then(|id| self.field.creature(id))
            .filter(|_| aimed || shot.stage == Stage::Swung);
        shot.weapon.damage.plus(gunner.map_or(0, |gunner| gunner.damage_bonus.into()))
    }

    /// A damage roll of its own, halved on its way.
    fn roll_halved(
        &mut self,
        shot: &AimedShot,
        (dice, times): (Dice, Share),
        halvings: u32,
        next: StepId,
    ) -> StepId {
        let halved = (0..halvings).fold(next, |next, _| self.step(Step::Halve, next));
        self.roll(dice, shot.weapon.share.and(times), shot.weapon.kind(), halved)
    }

    /// The carried damage reaching a target, with all that a hit brings.
    fn strike(&mut self, shot: &AimedShot, target: &Target, mut next: StepId) -> StepId {
        let weapon = &shot.weapon;
        let Some(creature) = self.field.creature(target.id) else {
            return self.hurt(self.container(target.id), weapon.kind(), weapon.against_objects, next);
        };
        next = self.push_back(target.id, shot.from(), shot.bonuses.push, next);
        if let Some(stun) = weapon.stun {
            next =
                self.afflict_unless(target.id, (Condition::Stunned, stun.time), stun.save, shot.checks, next);
        }
        let impact = Impact {
            kinds: [weapon.kind(); 2],
            checks: shot.checks,
            save: weapon.save,
            burning: weapon.burning,
        };
        self.impact(target, creature, impact, next)
    }

    fn roll_and_strike(
        &mut self,
        shot: &AimedShot,
        target: &Target,
        damage: (Dice, Share),
        next: StepId,
    ) -> StepId {
        let struck = self.strike(shot, target, next);
        self.roll_halved(shot, damage, target.halvings, struck)
    }

    fn breach(&mut self, shot: &AimedShot, met: &BarrierHit, next: StepId) -> StepId {
        let opened = met.gap.iter().rev().fold(next, |next, &section| match shot.weapon.pierced_wall {
            PiercedWall::Breached => self.say(Event::Breached { section }, next),
            PiercedWall::Weakened => self.say(Event::Weakened { section }, next),
        });
        self.say(Event::Pierced { section: met.section, halved: met.verdict == Verdict::Halved }, opened)
    }

    /// The barriers from the `first` up to the `last`, for a shot that carries no roll through them.
    fn pass_walls(&mut self, shot: &AimedShot, range: std::ops::Range<usize>, next: StepId) -> StepId {
        let footprint = self.footprint;
        let met = footprint.barriers.iter().enumerate().take(range.end).skip(range.start);
        met.rev().fold(next, |next, (behind, met)| match met.verdict {
            Verdict::Stopped => {
                let battered = self.hurt(self.section(met.section), shot.weapon.kind(), Share::FULL, next);
                let halvings = footprint.halvings(behind) as u32;
                self.roll_halved(shot, (self.damage_dice(shot), Share::FULL), halvings, battered)
            }
            Verdict::Pierced | Verdict::Halved => self.breach(shot, met, next),
        })
    }

    /// An attack roll that cannot misfire, or straight to `hit` if none is needed.
    fn attack(&mut self, target: &Target, hit: StepId, miss: StepId) -> StepId {
        let Some(figures) = target.attack else { return hit };
        self.step(
            Step::Attack {
                target: Some(target.id),
                figures,
                misfire_up_to: 0,
                hit,
                threat: hit,
                misfire: miss,
            },
            miss,
        )
    }

    /// What is left of the carried roll goes on to `next`.
    fn lose(&mut self, loss: Loss, next: StepId, end: StepId) -> StepId {
        match loss {
            Loss::Nothing => next,
            Loss::Half => self.step(Step::Halve, next),
            Loss::All => end,
        }
    }

    /// The carried roll reaching a barrier.
    fn meet(&mut self, shot: &AimedShot, barrier: &BarrierHit, next: StepId) -> StepId {
        match barrier.verdict {
            Verdict::Stopped => {
                self.hurt(self.section(barrier.section), shot.weapon.kind(), Share::FULL, next)
            }
            Verdict::Pierced | Verdict::Halved => self.breach(shot, barrier, next),
        }
    }

    /// One roll is carried down the line, and halved as it goes.
    fn one_damage_roll(&mut self, shot: &AimedShot, end: StepId) -> StepId {
        let (footprint, weapon) = (self.footprint, &shot.weapon);
        let mut dice = footprint.targets.iter().filter_map(|target| target.attack).map(|attack| attack.die());
        let shared = dice.next().filter(|_| weapon.attacks == Attacks::Once);
        let twice = dice.any(|die| Some(die) != shared);
        let mut next = end;
        for (obstacle, loss) in course(weapon, footprint).into_iter().rev() {
            let past = self.lose(loss, next, end);
            next = match obstacle {
                Obstacle::Barrier(index) => self.meet(shot, &footprint.barriers[index], past),
                Obstacle::Target(index) => {
                    let target = &footprint.targets[index];
                    let hit = self.strike(shot, target, past);
                    match target.attack.filter(|_| shared.is_some()) {
                        Some(it) => {
                            let keep = if twice { it.die().keep } else { Keep::Only };
                            self.step(
                                Step::Compare {
                                    target: target.id,
                                    needs: it.needs,
                                    keep,
                                    kind: it.kind,
                                    hit,
                                },
                                next,
                            )
                        }
                        None => self.attack(target, hit, next),
                    }
                }
            };
        }
        if let Some(die) = shared {
            next = self.step(Step::AttackAll { die: if twice { Die::D20 } else { die }, twice }, next);
        }
        if self.script.reads_carry(next) {
            next = self.roll(self.damage_dice(shot), weapon.share, weapon.kind(), next);
        }
        self.roll_for_misfire(shot, next)
    }

    /// The aimed target alone. The attack roll is also the misfire roll, and may threaten a critical.
    fn single(&mut self, shot: &AimedShot, end: StepId) -> StepId {
        let Some((target, figures)) = self.footprint.targets.first().and_then(|it| Some((it, it.attack?)))
        else {
            return self.scatter(shot, end);
        };
        let dice = self.damage_dice(shot);
        let extra = self.extra_damage(shot, target, 1, end);
        let hit = self.roll_and_strike(shot, target, (dice, Share::FULL), extra);
        let threat = shot.weapon.critical.map_or(hit, |rule| {
            let (dice, times) = shot.weapon.multiplied.apply(dice, rule.times);
            let dice =
                dice.with_extra_dice(if shot.stage == Stage::Swung { 0 } else { shot.bonuses.critical_dice });
            let extra = self.extra_damage(shot, target, rule.times, end);
            let critical = self.roll_and_strike(shot, target, (dice, times), extra);
            if rule.confirmed {
                self.step(Step::Confirm { target: target.id, figures, critical }, hit)
            } else {
                critical
            }
        });
        let [hit, threat, miss] =
            [hit, threat, end].map(|next| self.pass_walls(shot, 0..target.behind, next));
        let (misfire_up_to, misfire) = self.misfire(shot, StepId::END);
        self.step(
            Step::Attack { target: Some(target.id), figures, misfire_up_to, hit, threat, misfire },
            miss,
        )
    }

    /// What a blow deals besides. A critical multiplies its dice too.
    #[inline]
    fn extra_damage(&mut self, shot: &AimedShot, target: &Target, times: u8, next: StepId) -> StepId {
        let Some(extra) = shot.weapon.extra else { return next };
        let (dice, _) = Multiplied::DiceOnly.apply(extra.dice, times);
        self.wound_apart(target.id, Damage { dice, ..extra }, next)
    }

    /// Everyone in the area takes a roll of their own.
    fn scatter(&mut self, shot: &AimedShot, end: StepId) -> StepId {
        let (footprint, damage) = (self.footprint, (self.damage_dice(shot), Share::FULL));
        let walls = self.pass_walls(shot, 0..usize::MAX, end);
        let struck = footprint
            .targets
            .iter()
            .rev()
            .filter(|it| it.share > 0.0)
            .fold(walls, |next, it| self.roll_and_strike(shot, it, damage, next));
        self.roll_for_misfire(shot, struck)
    }

    /// Each barrel attacks by itself, and a backfire spoils only that barrel.
    fn volley(&mut self, shot: &AimedShot, end: StepId) -> StepId {
        let (footprint, damage) = (self.footprint, (self.damage_dice(shot), Share::FULL));
        let mut barrels: Vec<_> = footprint
            .targets
            .iter()
            .flat_map(|it| (0..it.barrels.unwrap_or(0)).map(move |_| Some(it)))
            .collect();
        barrels.resize(shot.barrels.into(), None);
        let walls = self.pass_walls(shot, 0..usize::MAX, end);
        barrels.into_iter().rev().fold(walls, |next, target| {
            let hit = target.map_or(next, |target| self.roll_and_strike(shot, target, damage, next));
            let (misfire_up_to, misfire) = self.misfire(shot, next);
            let (target, figures, miss) = match target {
                Some(Target { id, attack: Some(figures), .. }) => (Some(*id), *figures, next),
                _ => (None, AttackFigures::IDLE, hit),
            };
            self.step(Step::Attack { target, figures, misfire_up_to, hit, threat: hit, misfire }, miss)
        })
    }

    /// Each in line is attacked until one is hit. One with no attack roll is struck outright.
    fn stray(&mut self, shot: &AimedShot, end: StepId) -> StepId {
        let (targets, damage) = (&self.footprint.targets, (self.damage_dice(shot), Share::FULL));
        let passed = |index: usize| index.checked_sub(1).map_or(0, |before| targets[before].behind);
        let outright = targets.iter().position(|target| target.attack.is_none());
        let mut next = match outright {
            Some(_) => end,
            None => self.pass_walls(shot, passed(targets.len())..usize::MAX, end),
        };
        for (index, target) in targets.iter().enumerate().take(outright.map_or(usize::MAX, |it| it + 1)).rev()
        {
            let excess = self.overkill(shot, &targets[index..], end);
            let hit = self.roll_and_strike(shot, target, damage, excess);
            let attacked = self.attack(target, hit, next);
            next = self.pass_walls(shot, passed(index)..target.behind, attacked);
        }
        self.roll_for_misfire(shot, next)
    }

    /// What is left of the damage after killing the first of `line` passes to whoever is right behind, and so on.
    fn overkill(&mut self, shot: &AimedShot, line: &[Target], end: StepId) -> StepId {
        let gives_way = |pair: &[Target]| {
            let (front, behind) = (&pair[0], &pair[1]);
            let (creature, place) = (self.field.creature(front.id)?, self.field.piece(front.id)?.place);
            let squares = grid::squares_onwards(shot.from(), shot.through());
            let next_square = squares
                .take_while(|it| self.field.walls.size.holds(*it))
                .skip_while(|it| *it != front.spot.square)
                .find(|it| !place.covers(*it));
            let (a, b) = self.field.walls.facing(place, self.field.piece(behind.id)?.place);
            let is_right_behind = a.is_next_to(b) && (next_square == Some(behind.spot.square) || a.z != b.z);
            let weak = creature.hit_dice() <= shot.weapon.overkill_hit_dice?.into();
            (weak && is_right_behind && front.behind == behind.behind)
                .then_some((creature.hp.max(0) as u32, behind.id))
        };
        let passes: Vec<_> = line.windows(2).map_while(gives_way).collect();
        passes.into_iter().rev().fold(end, |next, (hp, behind)| {
            let through = self.hurt_piece(behind, shot.weapon.kind(), next);
            self.step(Step::Excess { hp, through }, end)
        })
    }
}
