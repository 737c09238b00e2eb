//! A blast: its dice are rolled once, for everything in the area.

use super::step::Hardness;
use super::writer::Impact;
use super::{Body, Step, StepId, Writer};
use crate::dice::Dice;
use crate::grid::{SectionId, Square};
use crate::rules::{DamageKind, Share};
use crate::sim::Event;
use crate::sim::trace::BlastAim;

impl Writer<'_, '_, '_> {
    pub fn blast(&mut self, aim: &BlastAim) -> StepId {
        let (footprint, blast) = (self.footprint, aim.blast);
        let mut next = StepId::END;
        if let Some(smoke) = blast.smoke {
            next = self.smoke(smoke, footprint.squares.iter().map(|covered| covered.square).collect(), next);
        }
        let charge = self.charge().filter(|_| aim.trigger.is_some());
        if blast.does_damage() {
            let kind = if blast.fire.count > 0 { DamageKind::Fire } else { DamageKind::Physical };
            let impact = Impact { kind, checks: aim.checks, save: blast.save, burning: blast.burning };
            let mut creatures: Vec<_> =
                footprint.targets.iter().filter(|it| self.field.creature(it.id).is_some()).collect();
            creatures.sort_by_key(|target| Some(target.id) != footprint.gunner);
            for target in creatures.into_iter().rev() {
                next = self.impact(target.id, target.square, impact, next);
            }
            let containers = footprint.targets.iter().filter_map(|target| self.body(target.id));
            let sections =
                footprint.sections.iter().filter(|id| charge.is_none_or(|(mined, ..)| mined != **id));
            let objects = containers
                .filter(|body| !matches!(body, Body::Creature(_)))
                .chain(sections.filter_map(|id| self.section(*id)));
            next = self.step(
                Step::Blast { fire: blast.fire, physical: blast.physical, objects: objects.collect() },
                next,
            );
        }
        if let Some((id, hp, damage)) = charge {
            let body = Body::Section { id, hardness: Hardness::default(), hp };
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

    /// The section that a prepared charge is set against, its hit points, and the damage that it takes.
    fn charge(&self) -> Option<(SectionId, u32, u32)> {
        let container = self.field.piece(self.footprint.actor?)?.container?;
        let rule = self.field.rules.explosive(&container.item)?.demolition?;
        let Body::Section { id, hardness, hp } = self.section(self.facing(container.set_against?)?)? else {
            return None;
        };
        Some((id, hp, rule.damage_to(hardness.points)))
    }

    /// The first barrier between the actor and a square next to it.
    pub fn facing(&self, towards: Square) -> Option<SectionId> {
        let from = self.footprint.origin;
        let next_to = from.around(1).any(|square| square == towards);
        let crossings = self.field.view().between(from, towards.centre());
        crossings.first().filter(|_| next_to)?.barriers.first().map(|barrier| barrier.section)
    }
}
