//! The phrases that every kind of script is written with. Each takes the step that follows it.

use super::body::{Guards, Hardness};
use super::step::Saver;
use super::{Object, Script, Step, StepId};
use crate::dice::Dice;
use crate::grid::{Place, SectionId};
use crate::rules::{
    Burning, Checks, Condition, Damage, DamageKind, Evasion, Guard, RollWay, Save, SaveKind, Share, Time,
    Triggers,
};
use crate::scene::{Creature, PieceId};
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
    /// Of each carried total.
    pub kinds: [DamageKind; 2],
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

    /// The carried roll reaching a wall or a container.
    pub fn hurt(&mut self, object: Option<Object>, kind: DamageKind, share: Share, next: StepId) -> StepId {
        let Some(object) = object else { return next };
        self.step(Step::Hurt { object, kind: self.field.rules.book().on_objects(kind), share }, next)
    }

    /// The carried roll reaching a creature.
    pub fn wound(&mut self, who: PieceId, kind: DamageKind, share: Share, next: StepId) -> StepId {
        let guards = self.field.creature(who).and_then(|it| self.guards(it, [kind; 2]));
        self.step(Step::Wound { who, share, guards }, next)
    }

    /// The carried roll reaching either.
    pub fn hurt_piece(&mut self, id: PieceId, kind: DamageKind, next: StepId) -> StepId {
        match self.field.creature(id) {
            Some(_) => self.wound(id, kind, Share::FULL, next),
            None => self.hurt(self.container(id), kind, Share::FULL, next),
        }
    }

    pub fn wound_apart(&mut self, who: PieceId, damage: Damage, next: StepId) -> StepId {
        let Some(creature) = self.field.creature(who) else { return next };
        self.step(Step::WoundApart { who, damage, guard: self.field.guard(creature, damage.kind) }, next)
    }

    /// `None` if it has no defence against either kind.
    #[inline]
    pub fn guards(&self, creature: &Creature, kinds: [DamageKind; 2]) -> Option<Box<Guards>> {
        creature.traits.as_ref()?;
        let guards = kinds.map(|kind| (kind, self.field.guard(creature, kind)));
        guards.iter().any(|(_, guard)| *guard != Guard::NONE).then(|| guards.into())
    }

    pub fn harm(&mut self, target: PieceId, Damage { dice, kind }: Damage) -> StepId {
        let hurt = self.hurt_piece(target, kind, StepId::END);
        self.roll(dice, Share::FULL, kind, hurt)
    }

    /// A door does not dodge, so there is no attack roll.
    pub fn batter(&mut self, section: SectionId, Damage { dice, kind }: Damage) -> StepId {
        let hurt = self.hurt(self.section(section), kind, Share::FULL, StepId::END);
        let rolled = self.roll(dice, Share::FULL, kind, hurt);
        self.say(Event::Battered { section }, rolled)
    }

    fn hardness(&self, points: u32) -> Hardness {
        Hardness { points, halves_fire: self.field.rules.book().grid.objects_halve_fire, times: Share::FULL }
    }

    pub fn container(&self, id: PieceId) -> Option<Object> {
        let container = self.field.piece(id)?.container?;
        let explosive = self.field.rules.explosive(&container.item)?;
        let triggers = if container.can_explode() { explosive.goes_off_at } else { Triggers::default() };
        Some(Object::Container { id, hardness: self.hardness(explosive.hardness.into()), triggers })
    }

    pub fn section(&self, id: SectionId) -> Option<Object> {
        let mut wear = self.field.walls.wear(id);
        wear.weakened |= self.field.supposed.weakened.contains(&id);
        let (hardness, hp) = self.field.rules.book().section_strength(self.field.walls.fabric(id)?, wear);
        Some(Object::Section { id, hardness: self.hardness(hardness), hp })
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
    pub fn impact(&mut self, target: &Target, creature: &Creature, impact: Impact, next: StepId) -> StepId {
        let (who, guards) = (target.id, self.guards(creature, impact.kinds));
        let burning = impact.burning.filter(|_| !self.field.guard(creature, DamageKind::FIRE).immune);
        let alight = burning.map_or(next, |fire| self.say(Event::SetAlight { who, fire }, next));
        let Some(save) = impact.save else {
            return self.step(Step::Wound { who, share: Share::FULL, guards }, alight);
        };
        let evasion = creature.evasion_against(save);
        let mut outcome = |share, evades: bool, next| {
            let wounded = self.step(Step::Wound { who, share, guards: guards.clone() }, next);
            if evades {
                self.say(Event::Evaded { who, wholly: share == Share::NONE }, wounded)
            } else {
                wounded
            }
        };
        let outcomes = match evasion {
            Evasion::None => [outcome(Share::FULL, false, alight), outcome(Share::HALF, false, next)],
            Evasion::Plain => [outcome(Share::FULL, false, alight), outcome(Share::NONE, true, next)],
            Evasion::Improved => [outcome(Share::HALF, true, alight), outcome(Share::NONE, true, next)],
        };
        let cover =
            if target.cover && save.kind.is_reflex() { i32::from(impact.checks.cover_save) } else { 0 };
        let is_fiery = || impact.kinds.iter().any(|kind| self.field.rules.book().is_fire(*kind));
        let fire = if !creature.abilities.is_empty() && is_fiery() { self.fire_save(creature) } else { 0 };
        self.save(who, save, impact.checks, cover + fire, outcomes)
    }

    fn fire_save(&self, creature: &Creature) -> i32 {
        creature
            .abilities
            .iter()
            .filter_map(|name| self.field.rules.ability(name))
            .map(|it| i32::from(it.fire_save))
            .sum()
    }
}
