//! A blast or an area effect: its dice are rolled once, for everything in the area.

use super::body::Hardness;
use super::step::BlastRoll;
use super::writer::Impact;
use super::{Object, Step, StepId, Writer};
use crate::dice::{Dice, Purpose};
use crate::grid::SectionId;
use crate::rules::{Damage, DamageKind, Share};
use crate::sim::Event;
use crate::sim::field::charges;
use crate::sim::trace::{BlastAim, EffectAim};

impl Writer<'_> {
    pub fn blast(&mut self, aim: &BlastAim) -> StepId {
        let (footprint, blast) = (self.footprint, aim.blast);
        let mut next = StepId::END;
        if let Some(fuse) = aim.fuse {
            let (at, z) = (footprint.origin.square, footprint.origin.z);
            let lying =
                self.say(Event::Landed { at, elevation: z - self.field.walls.spot_on(at).z, fuse }, next);
            let landed = self.if_short(lying);
            return self.say(Event::Threw, landed);
        }
        if let Some(smoke) = blast.smoke {
            next = self.smoke(smoke, footprint.squares.iter().map(|covered| covered.square).collect(), next);
        }
        let charge = self.charge().filter(|_| aim.trigger.is_some());
        if blast.does_damage() {
            let sections =
                footprint.sections.iter().filter(|id| charge.is_none_or(|(mined, ..)| mined != **id));
            let mined = if let Some((_, Charge::Rolled(object))) = charge { Some(object) } else { None };
            let objects =
                self.containers().chain(sections.filter_map(|id| self.section(*id))).chain(mined).collect();
            let [fire, physical] = blast.parts();
            let mut rolls = [(Purpose::Fire, fire), (Purpose::Damage, physical)];
            rolls.sort_by_key(|(_, damage)| damage.dice.highest() == 0);
            let impact =
                |kinds| Impact { kinds, checks: aim.checks, save: blast.save, burning: blast.burning };
            next = self.one_roll_for_all(rolls, impact, objects, next);
        }
        if let Some((_, Charge::Fixed(object, damage))) = charge {
            next = self.hurt(Some(object), DamageKind::PHYSICAL, Share::FULL, next);
            next = self.roll(Dice::default().plus(damage as i32), Share::FULL, DamageKind::PHYSICAL, next);
        }
        match (aim.trigger, aim.thrown) {
            (Some(trigger), _) => self.say(Event::Detonated { trigger }, next),
            (None, Some(_)) => {
                let landed = self.if_short(next);
                self.say(Event::Threw, landed)
            }
            (None, None) => next,
        }
    }

    pub fn effect(&mut self, aim: &EffectAim) -> StepId {
        let (effect, checks) = (aim.spell.effect, self.field.rules.book().checks);
        let objects = self
            .containers()
            .chain(self.footprint.sections.iter().filter_map(|id| self.section(*id)))
            .collect();
        let rolls =
            [effect.damage.first, effect.damage.second.unwrap_or_default()].map(|it| (Purpose::Damage, it));
        let impact = |kinds| Impact { kinds, checks, save: effect.save, burning: None };
        let rolled = self.one_roll_for_all(rolls, impact, objects, StepId::END);
        self.say(Event::Used { effect: aim.spell.name, runs_out: effect.most_uses().is_some() }, rolled)
    }

    fn containers(&self) -> impl Iterator<Item = Object> {
        self.footprint.targets.iter().filter_map(|target| self.container(target.id))
    }

    /// The second roll may have no dice.
    fn one_roll_for_all(
        &mut self,
        rolls: [(Purpose, Damage); 2],
        impact: impl Fn([DamageKind; 2]) -> Impact,
        objects: Vec<Object>,
        mut next: StepId,
    ) -> StepId {
        let (field, footprint, [(_, first), (_, second)]) = (self.field, self.footprint, rolls);
        let has_two_kinds = second.dice.highest() > 0;
        let impact = impact([first.kind, if has_two_kinds { second.kind } else { first.kind }]);
        let mut creatures: Vec<_> =
            footprint.targets.iter().filter_map(|it| Some((it, field.creature(it.id)?))).collect();
        creatures.sort_by_key(|(target, _)| Some(target.id) != footprint.gunner);
        let keeps_apart = has_two_kinds
            && creatures
                .iter()
                .any(|(_, it)| impact.save.is_some() || self.guards(it, impact.kinds).is_some());
        for (target, creature) in creatures.into_iter().rev() {
            next = self.impact(target, creature, impact, next);
        }
        let rolls = rolls.map(|(purpose, Damage { dice, kind })| BlastRoll {
            purpose,
            dice,
            kind: field.rules.book().on_objects(kind),
        });
        self.step(Step::Blast { rolls: rolls.into(), keeps_apart, objects }, next)
    }

    /// The section that the container is set against, and what that does to it.
    fn charge(&self) -> Option<(SectionId, Charge)> {
        let piece = self.field.piece(self.footprint.actor?)?;
        let explosive = self.field.rules.explosive(&piece.container?.item)?;
        let Object::Section { id, hardness, hp } = self.section(charges::set_against(self.field, &piece)?)?
        else {
            return None;
        };
        let bare = |times| Object::Section { id, hardness: Hardness { times, ..Hardness::default() }, hp };
        let charge = match explosive.demolition {
            Some(rule) => Charge::Fixed(bare(Share::FULL), rule.damage_to(hardness.points)),
            None => Charge::Rolled(bare(explosive.breaching?.times)),
        };
        Some((id, charge))
    }
}

#[derive(Clone, Copy)]
enum Charge {
    /// Dealt in place of the blast.
    Fixed(Object, u32),
    /// The blast's own roll, on a section with no hardness.
    Rolled(Object),
}
