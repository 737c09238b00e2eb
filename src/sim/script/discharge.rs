//! A shot that has left the muzzle: attacks, damage, and the walls on its way.

use super::writer::Impact;
use super::{Body, Step, StepId, Writer};
use crate::dice::Dice;
use crate::rules::{AfterHit, Attacks, Condition, PiercedWall, Shape, Share};
use crate::sim::trace::{Shot, Stage};
use crate::sim::{AttackFigures, Event, Met, Target, Verdict};

impl Writer<'_, '_, '_> {
    pub fn shot(&mut self, shot: &Shot) -> StepId {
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
        match shot.stage {
            Stage::Trigger => {
                let risked = self.risk_before_firing(shot, fired);
                self.say(Event::Fired { charges: 1 + u16::from(shot.edge.extra_charges) }, risked)
            }
            Stage::Late => self.say(Event::WentOffLate, fired),
            Stage::Swung => self.say(Event::Swung, fired),
            Stage::Spoiled => fired,
        }
    }

    fn damage_dice(&self, shot: &Shot) -> Dice {
        let aimed = shot.checks.adds_damage_bonus && shot.weapon.save.is_none();
        let gunner = shot
            .gunner()
            .and_then(|id| self.field.creature(id))
            .filter(|_| aimed || shot.stage == Stage::Swung);
        shot.weapon.damage.plus(gunner.map_or(0, |gunner| gunner.damage_bonus.into()))
    }

    /// A damage roll of its own, for something with `behind` barriers before it.
    fn roll_behind(
        &mut self,
        shot: &Shot,
        (dice, times): (Dice, Share),
        behind: usize,
        next: StepId,
    ) -> StepId {
        let halved = (0..self.footprint.halvings(behind)).fold(next, |next, _| self.step(Step::Halve, next));
        self.roll(dice, shot.weapon.share.and(times), shot.weapon.damage_kind, halved)
    }

    /// The carried damage reaching a target, with all that a hit brings.
    fn strike(&mut self, shot: &Shot, target: &Target, mut next: StepId) -> StepId {
        let weapon = &shot.weapon;
        let body = self.body(target.id);
        if body != Some(Body::Creature(target.id)) {
            return self.hurt(body, weapon.damage_kind, weapon.against_objects, next);
        }
        next = self.push_back(target.id, shot.from, shot.edge.push, next);
        if let Some(stun) = weapon.stun {
            next =
                self.afflict_unless(target.id, (Condition::Stunned, stun.time), stun.save, shot.checks, next);
        }
        let impact = Impact {
            kind: weapon.damage_kind,
            checks: shot.checks,
            save: weapon.save,
            burning: weapon.burning,
        };
        self.impact(target.id, target.square, impact, next)
    }

    fn roll_and_strike(
        &mut self,
        shot: &Shot,
        target: &Target,
        damage: (Dice, Share),
        next: StepId,
    ) -> StepId {
        let struck = self.strike(shot, target, next);
        self.roll_behind(shot, damage, target.behind, struck)
    }

    fn breach(&mut self, shot: &Shot, met: &Met, next: StepId) -> StepId {
        let opened = met.gap.iter().rev().fold(next, |next, &section| match shot.weapon.pierced_wall {
            PiercedWall::Breached => self.say(Event::Breached { section }, next),
            PiercedWall::Weakened => self.say(Event::Weakened { section }, next),
        });
        self.say(Event::Pierced { section: met.section, halved: met.verdict == Verdict::Halved }, opened)
    }

    /// The barriers from the `first` up to the `last`, for a shot that carries no roll through them.
    fn pass_walls(&mut self, shot: &Shot, range: std::ops::Range<usize>, next: StepId) -> StepId {
        let footprint = self.footprint;
        let met = footprint.barriers.iter().enumerate().take(range.end).skip(range.start);
        met.rev().fold(next, |next, (behind, met)| match met.verdict {
            Verdict::Stopped => {
                let battered =
                    self.hurt(self.section(met.section), shot.weapon.damage_kind, Share::FULL, next);
                self.roll_behind(shot, (self.damage_dice(shot), Share::FULL), behind, battered)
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

    /// One roll is carried down the line, and halved as it goes.
    fn one_damage_roll(&mut self, shot: &Shot, end: StepId) -> StepId {
        let (footprint, weapon) = (self.footprint, &shot.weapon);
        let mut next = end;
        for behind in (0..=footprint.barriers.len()).rev() {
            if let Some(met) = footprint.barriers.get(behind) {
                next = match met.verdict {
                    Verdict::Stopped => {
                        self.hurt(self.section(met.section), weapon.damage_kind, Share::FULL, next)
                    }
                    Verdict::Pierced => self.breach(shot, met, next),
                    Verdict::Halved => {
                        let halved = self.step(Step::Halve, next);
                        self.breach(shot, met, halved)
                    }
                };
            }
            for target in footprint.targets.iter().rev().filter(|target| target.behind == behind) {
                let after_hit = match weapon.after_hit {
                    AfterHit::GoesOn => next,
                    AfterHit::Halves => self.step(Step::Halve, next),
                    AfterHit::Stops => end,
                };
                let hit = self.strike(shot, target, after_hit);
                next = match (weapon.attacks, target.attack) {
                    (Attacks::Once, Some(it)) => {
                        self.step(Step::Compare { target: target.id, needs: it.needs, hit }, next)
                    }
                    _ => self.attack(target, hit, next),
                };
            }
        }
        if weapon.attacks == Attacks::Once && footprint.targets.iter().any(|target| target.attack.is_some()) {
            next = self.step(Step::AttackAll, next);
        }
        if self.script.reads_carry(next) {
            next = self.roll(self.damage_dice(shot), weapon.share, weapon.damage_kind, next);
        }
        self.roll_for_misfire(shot, next)
    }

    /// The aimed target alone. The attack roll is also the misfire roll, and may threaten a critical.
    fn single(&mut self, shot: &Shot, end: StepId) -> StepId {
        let Some((target, figures)) = self.footprint.targets.first().and_then(|it| Some((it, it.attack?)))
        else {
            return self.scatter(shot, end);
        };
        let dice = self.damage_dice(shot);
        let hit = self.roll_and_strike(shot, target, (dice, Share::FULL), end);
        let threat = shot.weapon.critical.map_or(hit, |rule| {
            let (mut dice, times) = shot.weapon.multiplied.apply(dice, rule.times);
            dice.count += u16::from(shot.edge.critical_dice) * dice.count.min(1);
            let critical = self.roll_and_strike(shot, target, (dice, times), end);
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

    /// Everyone in the area takes a roll of their own.
    fn scatter(&mut self, shot: &Shot, end: StepId) -> StepId {
        let (footprint, damage) = (self.footprint, (self.damage_dice(shot), Share::FULL));
        let walls = self.pass_walls(shot, 0..usize::MAX, end);
        let struck = footprint
            .targets
            .iter()
            .rev()
            .fold(walls, |next, it| self.roll_and_strike(shot, it, damage, next));
        self.roll_for_misfire(shot, struck)
    }

    /// Each barrel attacks by itself, and a backfire spoils only that barrel.
    fn volley(&mut self, shot: &Shot, end: StepId) -> StepId {
        let (footprint, damage) = (self.footprint, (self.damage_dice(shot), Share::FULL));
        let mut barrels: Vec<_> = footprint
            .targets
            .iter()
            .flat_map(|it| (0..it.barrels.unwrap_or(0)).map(move |_| Some(it)))
            .collect();
        barrels.resize(self.field.sound_barrels(shot).into(), None);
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

    /// The first in line is attacked. A miss strikes whatever comes next.
    fn stray(&mut self, shot: &Shot, end: StepId) -> StepId {
        let targets = &self.footprint.targets;
        let reaching = |writer: &mut Self, index: usize, passed: usize| {
            let Some(target) = targets.get(index) else {
                return writer.pass_walls(shot, passed..usize::MAX, end);
            };
            let excess = writer.overkill(shot, &targets[index..], end);
            let struck =
                writer.roll_and_strike(shot, target, (writer.damage_dice(shot), Share::FULL), excess);
            writer.pass_walls(shot, passed..target.behind, struck)
        };
        let start = match targets.first() {
            Some(first) => {
                let (miss, hit) = (reaching(self, 1, first.behind), reaching(self, 0, first.behind));
                let attacked = self.attack(first, hit, miss);
                self.pass_walls(shot, 0..first.behind, attacked)
            }
            None => reaching(self, 0, 0),
        };
        self.roll_for_misfire(shot, start)
    }

    /// What is left of the damage after killing the first of `line` passes to whoever is right behind, and so on.
    fn overkill(&mut self, shot: &Shot, line: &[Target], end: StepId) -> StepId {
        let gives_way = |pair: &[Target]| {
            let (front, behind) = (&pair[0], &pair[1]);
            let (creature, place) = (self.field.creature(front.id)?, *self.field.piece(front.id)?.place);
            let squares = self.footprint.squares.iter().map(|covered| covered.square);
            let next_square =
                squares.skip_while(|it| *it != front.square).find(|it| place.nearest_to(*it) != *it)?;
            let weak = creature.hit_dice() <= shot.weapon.overkill_hit_dice?.into();
            (weak && next_square == behind.square && front.behind == behind.behind)
                .then_some((creature.hp.max(0) as u32, behind.id))
        };
        let passes: Vec<_> = line.windows(2).map_while(gives_way).collect();
        passes.into_iter().rev().fold(end, |next, (hp, behind)| {
            let through = self.hurt(self.body(behind), shot.weapon.damage_kind, Share::FULL, next);
            self.step(Step::Excess { hp, through }, end)
        })
    }
}
