//! The phrases that every kind of script is written with. Each takes the step that follows it.

use super::step::{Hardness, Saver};
use super::{Body, Script, Step, StepId};
use crate::dice::Dice;
use crate::grid::{Place, SectionId};
use crate::rules::{Burning, Checks, Condition, DamageKind, RollWay, Save, SaveKind, Share, Time, Triggers};
use crate::scene::PieceId;
use crate::sim::Event;
use crate::sim::field::Field;
use crate::sim::trace::{Footprint, Target};

pub(super) struct Writer<'a> {
    pub field: &'a Field<'a>,
    pub footprint: &'a Footprint,
    pub script: &'a mut Script,
    /// Where each creature may be pushed to, so that no two are pushed on to one square.
    pub pushed: Vec<(PieceId, Place)>,
}

/// How carried damage lands on a creature.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub kind: DamageKind,
    pub checks: Checks,
    pub save: Option<Save>,
    pub burning: Option<Burning>,
}

impl Writer<'_> {
    pub fn step(&mut self, step: Step, next: StepId) -> StepId {
        self.script.push(step, next)
    }

    pub fn say(&mut self, event: Event, next: StepId) -> StepId {
        self.step(Step::Say(event), next)
    }

    pub fn if_short(&mut self, next: StepId) -> StepId {
        if self.footprint.falls_short() { self.say(Event::FellShort, next) } else { next }
    }

    pub fn roll(&mut self, dice: Dice, share: Share, kind: DamageKind, next: StepId) -> StepId {
        self.step(Step::Roll { dice, share, kind }, next)
    }

    pub fn hurt(&mut self, body: Option<Body>, kind: DamageKind, share: Share, next: StepId) -> StepId {
        body.map_or(next, |body| self.step(Step::Hurt { body, kind, share }, next))
    }

    /// Plain damage to a creature, out of the carried roll.
    pub fn wound(&mut self, who: PieceId, share: Share, next: StepId) -> StepId {
        self.hurt(Some(Body::Creature(who)), DamageKind::Physical, share, next)
    }

    pub fn harm(&mut self, target: PieceId, dice: Dice, kind: DamageKind) -> StepId {
        let hurt = self.hurt(self.body(target), kind, Share::FULL, StepId::END);
        self.roll(dice, Share::FULL, kind, hurt)
    }

    /// A door does not dodge, so there is no attack roll.
    pub fn batter(&mut self, section: SectionId, dice: Dice) -> StepId {
        let hurt = self.hurt(self.section(section), DamageKind::Physical, Share::FULL, StepId::END);
        let rolled = self.roll(dice, Share::FULL, DamageKind::Physical, hurt);
        self.say(Event::Battered { section }, rolled)
    }

    fn hardness(&self, points: u32) -> Hardness {
        Hardness { points, halves_fire: self.field.rules.book().grid.objects_halve_fire, times: Share::FULL }
    }

    pub fn body(&self, id: PieceId) -> Option<Body> {
        let piece = self.field.piece(id)?;
        let Some(container) = piece.container else { return piece.creature.map(|_| Body::Creature(id)) };
        let explosive = self.field.rules.explosive(&container.item)?;
        let triggers = if container.can_explode() { explosive.goes_off_at } else { Triggers::default() };
        Some(Body::Container { id, hardness: self.hardness(explosive.hardness.into()), triggers })
    }

    pub fn section(&self, id: SectionId) -> Option<Body> {
        let mut wear = self.field.walls.wear(id);
        wear.weakened |= self.field.supposed.weakened.contains(&id);
        let (hardness, hp) = self.field.rules.book().section_strength(self.field.walls.fabric(id)?, wear);
        Some(Body::Section { id, hardness: self.hardness(hardness), hp })
    }

    pub fn saver(&self, who: PieceId, kind: SaveKind, checks: Checks, bonus: i32) -> Option<Saver> {
        let creature = self.field.creature(who)?;
        let own = if checks.roll == RollWay::Under { creature.save_under() } else { creature.saves.of(kind) };
        let helpless = checks.stunned.fails_reflex_saves
            && kind.is_reflex()
            && creature.conditions.has(Condition::Stunned);
        Some(Saver { who, kind, checks, figure: own + bonus, helpless })
    }

    pub fn save(
        &mut self,
        who: PieceId,
        save: Save,
        checks: Checks,
        bonus: i32,
        [failed, passed]: [StepId; 2],
    ) -> StepId {
        let saver = self.saver(who, save.kind, checks, bonus);
        saver.map_or(failed, |saver| self.step(Step::Save { saver, dc: save.dc.into(), passed }, failed))
    }

    /// A condition that a save avoids.
    pub fn afflict_unless(
        &mut self,
        who: PieceId,
        (condition, time): (Condition, Time),
        save: Save,
        checks: Checks,
        next: StepId,
    ) -> StepId {
        let afflicted = self.step(Step::Afflict { who, condition, time }, next);
        self.save(who, save, checks, 0, [afflicted, next])
    }

    /// The carried damage reaching a creature, which may save for half.
    pub fn impact(&mut self, target: &Target, impact: Impact, next: StepId) -> StepId {
        let (who, body) = (target.id, Some(Body::Creature(target.id)));
        let alight = impact.burning.map_or(next, |fire| self.say(Event::SetAlight { who, fire }, next));
        let full = self.hurt(body, impact.kind, Share::FULL, alight);
        let Some(save) = impact.save else { return full };
        let half = self.hurt(body, impact.kind, Share::HALF, next);
        let cover =
            if target.cover && save.kind.is_reflex() { i32::from(impact.checks.cover_save) } else { 0 };
        let fire = if impact.kind == DamageKind::Fire { self.fire_save(who) } else { 0 };
        self.save(who, save, impact.checks, cover + fire, [full, half])
    }

    fn fire_save(&self, who: PieceId) -> i32 {
        let abilities = self.field.creature(who).map_or(&[][..], |creature| &creature.abilities);
        abilities
            .iter()
            .filter_map(|name| self.field.rules.ability(name))
            .map(|it| i32::from(it.fire_save))
            .sum()
    }
}
