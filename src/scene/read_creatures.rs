//! A `[[creature]]` table, in a scene or a bestiary.

use indexmap::IndexMap;

use super::file::{CreatureFile, TaskFile};
use super::read::Reader;
use super::{Conditions, Creature, Lasting, Piece, Task, Traits};
use crate::input::{Problem, Source, Spanned, choose};
use crate::rules::{AreaEffect, Condition, Defences, EffectName, Effects, Evasion, Name};

fn values<T: Clone>(typed: &[Spanned<T>]) -> Vec<T> {
    typed.iter().map(|it| it.get_ref().clone()).collect()
}

pub(super) fn effects(
    source: Source<'_>,
    typed: &IndexMap<EffectName, Spanned<AreaEffect>>,
    check: impl Fn(&AreaEffect) -> Result<(), String>,
) -> Result<Effects, Problem> {
    let checked = |(name, effect): (&EffectName, &Spanned<AreaEffect>)| match check(effect.get_ref()) {
        Ok(()) => Ok((*name, *effect.get_ref())),
        Err(cause) => Err(source.problem(effect.span(), format!("{name}: {cause}"))),
    };
    typed.iter().map(checked).collect()
}

impl CreatureFile {
    /// All that does not depend on a scene or a rulebook. The names in it are still to be looked up.
    pub(super) fn figures(&self, source: Source<'_>) -> Result<Creature, Problem> {
        let usual = Creature::default();
        let either = |ascending: Option<i16>, descending: &Option<Spanned<i16>>, both: &str| match descending
        {
            Some(figure) if ascending.is_some() => {
                Err(source.problem(figure.span(), format!("give {both}, not both")))
            }
            Some(figure) => Ok(Some(20i16.saturating_sub(*figure.get_ref()))),
            None => Ok(ascending),
        };
        let mut conditions = Conditions::default();
        self.conditions.iter().for_each(|(condition, lasting)| conditions.add(*condition, *lasting));
        if self.burning.is_some() {
            conditions.add(Condition::Burning, Lasting::UntilEnded);
            conditions.fire = self.burning;
        }
        conditions.markers = self.markers.iter().map(|(marker, lasting)| (*marker, *lasting)).collect();
        let attacks = |typed: &Spanned<i64>| {
            let most = Creature::MOST_ATTACKS;
            let count = u8::try_from(*typed.get_ref()).ok().filter(|count| (1..=most).contains(count));
            count.ok_or_else(|| {
                source.problem(typed.span(), format!("`attacks` is from 1 to the limit of {most}"))
            })
        };
        let hp = self.hp.or(self.max_hp).unwrap_or(usual.hp);
        let mut creature = Creature {
            side: self.side.clone().filter(|side| !matches!(side.as_ref(), "" | "none")),
            size: self.size,
            hp,
            max_hp: self.max_hp.unwrap_or(hp).max(1),
            ac: either(self.ac, &self.descending_ac, "`ac` or `descending_ac`")?.unwrap_or(usual.ac),
            touch_ac: self.touch_ac,
            attack: either(self.attack, &self.thac0, "`attack` or `thac0`")?.unwrap_or(usual.attack),
            saves: self.saves,
            hit_dice: self.hit_dice,
            attack_under: self.attack_under,
            save_under: self.save_under,
            strength: self.strength.unwrap_or(usual.strength),
            damage_bonus: self.damage_bonus,
            craft: self.craft,
            melee: self.melee.map_or(usual.melee, |it| it.dice),
            attacks: self.attacks.as_ref().map_or(Ok(usual.attacks), attacks)?,
            tactic: self.tactic,
            initiative_bonus: self.initiative_bonus,
            initiative: self.initiative,
            automatic: self.automatic,
            speed: self.speed.unwrap_or(usual.speed),
            fly: self.fly.filter(|speed| speed.0 > 0),
            abilities: self.abilities.iter().map(|name| Name::new(name.get_ref())).collect(),
            conditions,
            moving: self.moving,
            task: None,
            traits: None,
            used: self.used.iter().map(|(name, times)| (*name, *times)).filter(|it| it.1 > 0).collect(),
        };
        creature.set_traits(self.traits(source)?);
        Ok(creature)
    }

    fn traits(&self, source: Source<'_>) -> Result<Traits, Problem> {
        let evasion = match (self.improved_evasion, self.evasion) {
            (true, _) => Evasion::Improved,
            (false, true) => Evasion::Plain,
            (false, false) => Evasion::None,
        };
        let reduce = self.reduce.iter().map(|(name, points)| (name.get_ref().clone(), *points));
        let beside_the_dice = self.melee.map(|it| it.kind).unwrap_or_default();
        Ok(Traits {
            defences: Defences {
                resist: values(&self.resist),
                immune: values(&self.immune),
                vulnerable: values(&self.vulnerable),
                reduce: reduce.filter(|(_, points)| *points > 0).collect(),
                evasion,
            },
            melee_kind: self.melee_kind.as_ref().map_or(beside_the_dice, |it| *it.get_ref()),
            melee_extra: self.melee_extra.as_ref().map(|it| *it.get_ref()),
            effects: values(&self.effects),
            own_effects: effects(source, &self.effect, AreaEffect::check_figures)?,
            assumed: self.assumed.clone(),
            other_attacks: self.other_attacks.clone(),
            other_defences: self.other_defences.clone(),
        })
    }
}

impl Reader<'_> {
    pub fn creature(&self, file: &CreatureFile, mut piece: Piece) -> Result<Piece, Problem> {
        let mut creature = file.figures(self.source)?;
        self.look_up_names(file, &creature)?;
        let task =
            |it: &TaskFile| self.id(&it.on).map(|on| Task { toil: it.job, on, done: it.rounds, of: it.of });
        creature.task = file.task.as_ref().map(task).transpose()?;
        (piece.place.span, piece.place.elevation) = (file.size.span(), self.elevation(&file.elevation)?);
        piece.creature = Some(creature);
        piece.label.picture =
            file.picture.as_deref().map(str::trim).filter(|it| !it.is_empty()).map(Into::into);
        piece.gun = match &file.weapon {
            Some(weapon) => {
                Some(self.gun(self.at(weapon, |name| self.held_item(name))?, weapon, file.gun_keys(), &[])?)
            }
            None => self.misplaced(file.gun_keys().first, "a creature with a `weapon`").map(|()| None)?,
        };
        Ok(piece)
    }

    fn look_up_names(&self, file: &CreatureFile, creature: &Creature) -> Result<(), Problem> {
        let (rules, book) = (&self.scene.rules, self.scene.rules.book());
        for ability in &file.abilities {
            self.at(ability, |name| choose("ability", name, rules.abilities().map(|(name, _)| (name, ()))))?;
        }
        for kind in file.resist.iter().chain(&file.immune).chain(&file.vulnerable).chain(file.reduce.keys()) {
            self.at(kind, |name| book.find_kind(name.as_ref()))?;
        }
        let melee = file.melee_kind.as_ref().map_or(file.at.span(), Spanned::span);
        book.check_kind(creature.traits().melee_kind).map_err(|cause| self.source.problem(melee, cause))?;
        file.melee_extra.iter().try_for_each(|extra| self.at(extra, |it| book.check_kind(it.kind)))?;
        effects(self.source, &file.effect, |effect| effect.check(book))?;
        for name in &file.effects {
            self.at(name, |name| self.scene.find_effect(Some(creature), name.as_ref()))?;
        }
        Ok(())
    }
}
