//! The area effect that is in hand, and what it would do at a spot on the map.

use bevy::prelude::*;

use crate::grid::{Feet, Height, Square, Template};
use crate::rules::{AreaEffect, Damage, EffectName, Rules};
use crate::scene::{Mark, PieceId, Scene};
use crate::sim::{Action, Origin, Placement, Spell};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AreaChoice {
    pub spell: Spell,
    /// With nobody to use it, the GM lays it on a corner.
    pub by: Option<PieceId>,
}

impl Default for AreaChoice {
    /// The first that every rulebook has.
    fn default() -> Self {
        let plain = AreaEffect::new(Template::Burst, Feet(20), Damage::default().into(), None);
        let first = Rules::default().book().effect.first().map(|(name, effect)| (*name, *effect));
        first
            .map_or(Self { spell: Spell { name: None, effect: plain }, by: None }, |it| Self::named(it, None))
    }
}

impl AreaChoice {
    pub fn named((name, effect): (EffectName, AreaEffect), by: Option<PieceId>) -> Self {
        Self { spell: Spell { name: Some(name), effect }, by }
    }

    pub(super) fn first_ordered(scene: &Scene) -> Option<(Self, Mark)> {
        scene.setting.orders.iter().find_map(|order| {
            let effect =
                scene.find_effect(scene.piece(order.by)?.creature.as_ref(), order.effect?.as_ref()).ok()?;
            Some((Self::named(effect, Some(order.by)), order.at?))
        })
    }

    /// A creature that has effects of its own takes up one of those in place of any other with a name.
    pub fn used_by(self, scene: &Scene, by: Option<PieceId>) -> Self {
        let own = by.and_then(|id| scene.piece(id)?.creature.as_ref()).map(|it| it.traits().effect_names());
        let mut own = own.into_iter().flatten();
        let name = self.spell.name.map(|old| own.clone().find(|it| *it == old).or(own.next()).unwrap_or(old));
        let mut chosen = Self { spell: Spell { name, ..self.spell }, by };
        chosen.follow(scene);
        chosen
    }

    /// A line or cone that nobody uses needs a start and a direction.
    pub fn is_dragged(self) -> bool {
        self.by.is_none() && self.spell.effect.shape != Template::Burst
    }

    pub(super) fn at_a_mark(self, at: Mark) -> Option<Action> {
        Some(Action::Effect(self.spell, Origin::Creature { by: self.by?, at }))
    }

    /// On the corner nearest to `from`. If a wall runs through that, it is on the side that `from` is.
    pub fn laid(self, from: Vec2, towards: Vec2, height: Option<Height>) -> Option<Action> {
        let square = |at: Vec2| Square::new(at.x.floor() as i32, at.y.floor() as i32);
        let flat = Placement::new(square(from.round()), square(towards.round()));
        let place = Placement { side: Some(square(from)), height: height.unwrap_or(flat.height), ..flat };
        let action = Action::Effect(self.spell, Origin::Corner(place));
        self.gives(action).then_some(action)
    }

    pub(super) fn gives(self, action: Action) -> bool {
        let Action::Effect(spell, origin) = action else { return false };
        let has_a_direction = !matches!(origin, Origin::Corner(it) if it.corner == it.towards);
        spell == self.spell && action.actor() == self.by && (has_a_direction || !self.is_dragged())
    }

    /// What is on the map follows the form, if it has the direction that the new shape needs.
    pub(super) fn reshaped(self, action: Action) -> Action {
        let Action::Effect(_, origin) = action else { return action };
        Some(Action::Effect(self.spell, origin)).filter(|it| self.gives(*it)).unwrap_or(action)
    }

    /// A named effect has the figures that the scene gives it, after an undo too.
    pub(super) fn follow(&mut self, scene: &Scene) {
        let user = self.by.and_then(|id| scene.piece(id)?.creature.as_ref());
        self.by = self.by.filter(|_| user.is_some());
        match self.spell.name.and_then(|name| scene.effects_for(user).get(&name).copied()) {
            Some(effect) => self.spell.effect = effect,
            None => self.spell.name = None,
        }
    }
}
