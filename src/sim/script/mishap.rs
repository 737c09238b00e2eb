//! Failures, misfires and misfire tables.

use super::{Step, StepId, Writer};
use crate::dice::Die;
use crate::rules::{Condition, DamageKind, Failure, GunState, Harm, MisfireRow, MisfireTable, Save, Share};
use crate::scene::Mark;
use crate::sim::Event;
use crate::sim::trace::{AimedShot, AttackFigures};

impl Writer<'_> {
    /// The rolls that come between the trigger and the shot.
    pub fn risk_before_firing(&mut self, shot: &AimedShot, mut fired: StepId) -> StepId {
        let risky = !shot.trained || shot.bonuses.rushed || shot.bonuses.unsafe_load;
        if let Some(table) = shot.weapon.misfire_table.as_ref().filter(|_| risky && !shot.tested) {
            fired = self.misfire_table(shot, table, fired);
        }
        shot.weapon.failure.map_or(fired, |failure| self.failure(shot, failure, fired))
    }

    fn failure(&mut self, shot: &AimedShot, rule: Failure, fired: StepId) -> StepId {
        let harms = [[rule.failed, rule.saved], [rule.catastrophic_failed, rule.catastrophic_saved]];
        let harms = harms.map(|pair| pair.map(|harm| self.harm_gunner(shot, harm)));
        let saver = shot.gunner_at_risk().and_then(|who| self.saver(who, rule.save, shot.checks, 0));
        self.step(Step::Failure { rule: Box::new(rule), saver, harms }, fired)
    }

    fn harm_gunner(&mut self, shot: &AimedShot, harm: Harm) -> StepId {
        let mut next = StepId::END;
        let Some(who) = shot.gunner_at_risk() else { return next };
        if harm.unconscious {
            next = self.say(Event::Afflicted { who, condition: Condition::Unconscious, time: None }, next);
        }
        if let Some(time) = harm.stun {
            next = self.step(Step::Afflict { who, condition: Condition::Stunned, time }, next);
        }
        if let Some(share) = harm.share {
            next = self.wound(who, shot.weapon.kind(), share, next);
            next = self.roll(shot.weapon.damage, shot.weapon.share, shot.weapon.kind(), next);
        }
        next
    }

    /// The natural attack rolls that misfire, and what follows one.
    pub fn misfire(&mut self, shot: &AimedShot, end: StepId) -> (u8, StepId) {
        let Some(rule) = shot.weapon.misfire else { return (0, end) };
        let left = match &shot.weapon.volley {
            Some(volley) => Event::BarrelFouled { of: volley.barrels },
            None => Event::GunLeft { state: rule.leaves },
        };
        let mut next = self.say(left, end);
        if let (Some(explosion), Some(who)) = (rule.explodes, shot.gunner_at_risk()) {
            let (dice, times) = shot.weapon.multiplied.apply(shot.weapon.damage, explosion.times);
            let hurt = self.wound(who, DamageKind::SHRAPNEL, Share::FULL, end);
            let rolled = self.roll(dice, times, DamageKind::SHRAPNEL, hurt);
            let exploded = self.say(Event::GunLeft { state: GunState::Destroyed }, rolled);
            next = self.save(who, explosion.save, shot.checks, shot.bonuses.explosion_save, [exploded, next]);
        }
        if let Some(dice) = rule.damage.filter(|_| !shot.firing.at_the_gun.is_empty()) {
            next = shot
                .firing
                .at_the_gun
                .iter()
                .rev()
                .fold(next, |next, who| self.wound(*who, DamageKind::SHRAPNEL, Share::FULL, next));
            next = self.roll(dice, Share::FULL, DamageKind::SHRAPNEL, next);
        }
        (rule.up_to, next)
    }

    /// A d20 rolled only to see whether the gun misfires.
    pub fn roll_for_misfire(&mut self, shot: &AimedShot, fired: StepId) -> StepId {
        match self.misfire(shot, StepId::END) {
            (0, _) => fired,
            (misfire_up_to, misfire) => {
                let figures = AttackFigures::IDLE;
                self.step(
                    Step::Attack { target: None, figures, misfire_up_to, hit: fired, threat: fired, misfire },
                    fired,
                )
            }
        }
    }

    fn misfire_table(&mut self, shot: &AimedShot, table: &MisfireTable, fired: StepId) -> StepId {
        let bonus = if !shot.trained && shot.bonuses.rushed { table.untrained_rush.into() } else { 0 };
        let (mut rows, mut lowest) = (Vec::new(), 1);
        for (index, row) in (0..).zip(&table.rows) {
            // A row that the die cannot reach is left out, so that a preview does not draw its area.
            if lowest <= u32::from(table.sides) + bonus {
                rows.push((row.up_to.into(), row.fires, self.misfire_row(shot, index, row, fired)));
            }
            lowest = u32::from(row.up_to) + 1;
        }
        let (die, reroll) = (Die::new(table.sides), shot.bonuses.rerolls_misfire);
        self.step(Step::MisfireTable { die, bonus, reroll, rows }, StepId::END)
    }

    /// Where the gun points, whoever is there by the time that it goes off.
    fn kept_aim(&self, shot: &AimedShot) -> Mark {
        Mark::at_spot(self.field.walls, shot.sight.line.to)
    }

    fn misfire_row(&mut self, shot: &AimedShot, index: u8, row: &MisfireRow, fired: StepId) -> StepId {
        let mut next = if row.fires { fired } else { StepId::END };
        if let Some(dice) = row.shrapnel {
            next = shot.firing.at_the_gun.iter().rev().fold(next, |next, &who| {
                let hit = self.wound(who, DamageKind::SHRAPNEL, Share::FULL, next);
                self.save(who, Save::default(), shot.checks, 0, [hit, next])
            });
            next = self.roll(dice, Share::FULL, DamageKind::SHRAPNEL, next);
        }
        if let Some(state) = row.leaves {
            next = self.say(Event::GunLeft { state }, next);
        }
        if let Some(time) = row.hangs {
            next = self.step(Step::Hang { time, at: self.kept_aim(shot) }, next);
        }
        if row.stays_loaded {
            next = self.say(Event::StayedLoaded, next);
        }
        let spills = row.blast.is_some() || row.weak_shot.is_some();
        let spills = spills.then_some((shot.gun, self.kept_aim(shot)));
        self.say(Event::TableRolled { row: index, fires: row.fires, spills }, next)
    }
}
