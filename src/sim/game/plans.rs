//! What a game's history means for its plans.

use std::sync::Arc;

use super::{Game, Turn};
use crate::scene::{Plan, Scene, Setting};
use crate::sim::Sim;

impl Game {
    /// The turns from the first that the clock ran.
    fn drill_so_far(&self) -> &[Turn] {
        let past = self.past();
        &past[past.iter().position(Turn::is_on_the_clock).unwrap_or(past.len())..]
    }

    pub fn has_begun(&self) -> bool {
        !self.drill_so_far().is_empty()
    }

    /// The scene before the clock first ran, with the plans that there are now.
    pub fn opening(&self) -> Scene {
        let first = self.drill_so_far().first().map_or(&self.scene, |turn| &turn.before);
        let setting = Setting { plans: first.plans_from(&self.scene), ..first.setting.clone() };
        Scene { setting, ..Scene::clone(first) }
    }

    /// Where to compare the plans of a drill that is over, which has nothing left to play.
    pub fn opening_if_over(&self) -> Option<Scene> {
        let drill = self.scene.setting.drill.as_ref()?;
        Sim::new(&self.scene).standing(drill).ending.map(|_| self.opening())
    }

    /// The places and orders that the drill began with, not those that it has come to.
    pub fn opening_plan(&self, name: &str) -> Plan {
        let mut opening = self.opening();
        opening.setting.plans = [opening.as_plan(name)].into();
        self.scene.plans_from(&opening)[0].clone()
    }

    /// Whether anything but the opening's orders and the dice has shaped the drill.
    pub fn was_steered(&self) -> bool {
        self.drill_so_far().iter().filter(|turn| turn.is_by_hand()).any(|Turn { before, after, .. }| {
            (&before.pieces, &before.setting.orders, &before.walls)
                != (&after.pieces, &after.setting.orders, &after.walls)
        })
    }

    /// The last edit, single shot or turn by hand.
    pub fn last_change(&self) -> Option<&Turn> {
        self.past().iter().rfind(|turn| turn.is_by_hand())
    }

    /// Whether to [`replay`](Self::replay) a trial of `scene` would drop anything but the replay of another.
    pub fn replay_drops_work(&self, scene: &Arc<Scene>) -> bool {
        let turns: Vec<_> = self.past().iter().chain(self.future()).collect();
        let is_a_trial = turns.iter().rfind(|it| it.is_by_hand()).is_some_and(|it| it.starts_a_trial);
        let is_later = |turn: &Turn| turn.is_after(scene.setting.rounds_played);
        !is_a_trial && (self.can_redo() || self.past().last().is_some_and(is_later))
    }
}
