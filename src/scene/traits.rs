//! What a stat block gives a creature beyond its plain figures.

use std::sync::LazyLock;

use indexmap::IndexSet;

use super::{Creature, Scene};
use crate::input::choose;
use crate::rules::{AreaEffect, Damage, DamageKind, Defences, EffectName, Effects, Rulebook};

/// Play changes none of it, so every copy of a creature shares it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Traits {
    pub defences: Defences,
    /// Of its own blow, and what that deals besides.
    pub melee_kind: DamageKind,
    pub melee_extra: Option<Damage>,
    /// The area effects that it has by name, from the scene or the rulebook.
    pub effects: Vec<EffectName>,
    pub own_effects: Effects,
    /// Figures that its stat block did not give.
    pub assumed: Vec<String>,
    /// What bears on the damage that it deals or takes, and is not modelled. Each is `Name: what it does`.
    pub other_attacks: Vec<String>,
    pub other_defences: Vec<String>,
}

impl Traits {
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Traits> = LazyLock::new(Traits::default);
        &NONE
    }

    pub fn effect_names(&self) -> impl Iterator<Item = EffectName> + Clone {
        let named = self.effects.iter().filter(|name| !self.own_effects.contains_key(*name));
        self.own_effects.keys().chain(named).copied()
    }

    /// Its own come before the scene's, and those before the rulebook's.
    pub fn effect(&self, name: EffectName, of_scene: &Effects, book: &Rulebook) -> Option<AreaEffect> {
        [&self.own_effects, of_scene, &book.effect].into_iter().find_map(|it| it.get(&name)).copied()
    }

    /// Everything that a GM should know was left out or made up.
    pub fn notes(&self) -> impl Iterator<Item = &str> + Clone {
        self.assumed.iter().chain(&self.other_defences).chain(&self.other_attacks).map(String::as_str)
    }

    fn check(&self, of_scene: &Effects, book: &Rulebook) -> Result<(), String> {
        self.defences.kinds().try_for_each(|name| book.find_kind(name.as_ref()).map(drop))?;
        let blows = [self.melee_kind].into_iter().chain(self.melee_extra.map(|it| it.kind));
        blows.into_iter().try_for_each(|kind| book.check_kind(kind))?;
        self.effect_names().try_for_each(|name| match self.effect(name, of_scene, book) {
            Some(effect) => effect.check(book),
            None => Err(format!("there is no effect `{name}`")),
        })
    }
}

impl Scene {
    /// The effects that a creature could be told to use or, with none, those that anyone could.
    pub fn effects_for(&self, user: Option<&Creature>) -> Effects {
        let traits = user.map_or(Traits::none(), Creature::traits);
        let (of_scene, book) = (&self.setting.effects, self.rules.book());
        let names = traits.effect_names().chain(of_scene.keys().chain(book.effect.keys()).copied());
        let names: IndexSet<_> = names.collect();
        names.into_iter().filter_map(|name| Some((name, traits.effect(name, of_scene, book)?))).collect()
    }

    pub fn find_effect(
        &self,
        user: Option<&Creature>,
        typed: &str,
    ) -> Result<(EffectName, AreaEffect), String> {
        let effects = self.effects_for(user);
        choose("effect", typed, effects.iter().map(|(name, effect)| (name, (*name, *effect))))
    }

    /// Whether every kind of damage and every effect that is named is one that there is.
    pub(super) fn check_traits(&self) -> Result<(), String> {
        let (effects, book) = (&self.setting.effects, self.rules.book());
        for (name, effect) in effects.iter() {
            effect.check(book).map_err(|cause| format!("the effect `{name}`: {cause}"))?;
        }
        for piece in &self.pieces {
            let traits = piece.creature.iter().filter_map(|it| it.traits.as_ref());
            traits.into_iter().try_for_each(|it| it.check(effects, book)).map_err(|cause| {
                format!("`{}` would have what the scene and its rules lack: {cause}", piece.label.id)
            })?;
        }
        let planned = self.setting.plans.iter().flat_map(|plan| &plan.orders);
        for order in self.setting.orders.iter().chain(planned) {
            let traits = self
                .piece(order.by)
                .and_then(|it| it.creature.as_ref())
                .map_or(Traits::none(), Creature::traits);
            if let Some(name) = order.effect.filter(|name| traits.effect(*name, effects, book).is_none()) {
                return Err(format!(
                    "`{}` has an order to use `{name}`, which would be gone",
                    self.id_of(order.by)
                ));
            }
        }
        Ok(())
    }
}
