//! A blast: its dice are rolled once, for everything in the area.

use super::step::Hardness;
use super::writer::Impact;
use super::{Body, Step, StepId, Writer};
use crate::dice::Dice;
use crate::grid::SectionId;
use crate::rules::{DamageKind, Share};
use crate::sim::Event;
use crate::sim::field::charges;
use crate::sim::trace::BlastAim;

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
            let kind = if blast.fire.highest() > 0 { DamageKind::Fire } else { DamageKind::Physical };
            let impact = Impact { kind, checks: aim.checks, save: blast.save, burning: blast.burning };
            let mut creatures: Vec<_> =
                footprint.targets.iter().filter(|it| self.field.creature(it.id).is_some()).collect();
            creatures.sort_by_key(|target| Some(target.id) != footprint.gunner);
            for target in creatures.into_iter().rev() {
                next = self.impact(target, impact, next);
            }
            let containers = footprint.targets.iter().filter_map(|target| self.body(target.id));
            let sections =
                footprint.sections.iter().filter(|id| charge.is_none_or(|(mined, ..)| mined != **id));
            let objects = containers
                .filter(|body| !matches!(body, Body::Creature(_)))
                .chain(sections.filter_map(|id| self.section(*id)))
                .chain(if let Some((_, Charge::Rolled(body))) = charge { Some(body) } else { None });
            next = self.step(
                Step::Blast { fire: blast.fire, physical: blast.physical, objects: objects.collect() },
                next,
            );
        }
        if let Some((_, Charge::Fixed(body, damage))) = charge {
            next = self.hurt(Some(body), DamageKind::Physical, Share::FULL, next);
            next = self.roll(Dice::default().plus(damage as i32), Share::FULL, DamageKind::Physical, next);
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

    /// The section that the container is set against, and what that does to it.
    fn charge(&self) -> Option<(SectionId, Charge)> {
        let piece = self.field.piece(self.footprint.actor?)?;
        let explosive = self.field.rules.explosive(&piece.container?.item)?;
        let Body::Section { id, hardness, hp } = self.section(charges::set_against(self.field, &piece)?)?
        else {
            return None;
        };
        let bare = |times| Body::Section { id, hardness: Hardness { times, ..Hardness::default() }, hp };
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
    Fixed(Body, u32),
    /// The blast's own roll, on a section with no hardness.
    Rolled(Body),
}
