//! The turns behind and ahead of the present.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Turn;
use crate::scene::{Scene, Setting};

#[derive(Default)]
pub(super) struct Timeline {
    pub past: Vec<Turn>,
    /// Undone turns, the next to redo last.
    pub future: Vec<Turn>,
}

impl Timeline {
    /// A new turn takes the place of all that were undone, unless it only saves or deletes a plan.
    pub fn push(&mut self, turn: Turn) -> &mut Turn {
        if !self.future.is_empty() && turn.changes_only_plans() {
            give_plans(self.future.iter_mut(), &turn.after);
            // What a save holds of them, so that they have the plan when it is reopened too.
            for ahead in &mut self.future {
                ahead.replay.iter_mut().for_each(|saved| saved.before = ahead.before.clone());
            }
        } else {
            self.future.clear();
        }
        self.past.push_mut(turn)
    }

    pub fn step_back(&mut self) -> Option<&Turn> {
        self.past.pop().map(|turn| &*self.future.push_mut(turn))
    }

    pub fn step_forward(&mut self) -> Option<&Turn> {
        self.future.pop().map(|turn| &*self.past.push_mut(turn))
    }

    /// Makes the last two edits one step to undo.
    pub fn merge_last(&mut self) {
        if let [.., earlier, last] = &mut self.past[..]
            && earlier.is_silent()
            && last.is_silent()
        {
            earlier.after = last.after.clone();
            self.past.pop();
        }
    }

    /// Plans belong to no one round, so every moment is given those that there are now.
    pub fn spread_plans(&mut self, now: &Scene) {
        give_plans(self.past.iter_mut().chain(&mut self.future), now);
    }
}

fn give_plans<'a>(turns: impl Iterator<Item = &'a mut Turn>, now: &Scene) {
    let mut amended = FxHashMap::default();
    for scene in turns.flat_map(|turn| [&mut turn.before, &mut turn.after]) {
        let plans = scene.plans_from(now);
        if plans != scene.setting.plans {
            let setting = Setting { plans, ..scene.setting.clone() };
            let amend = || Arc::new(Scene { setting, ..Scene::clone(scene) });
            *scene = amended.entry(Arc::as_ptr(scene)).or_insert_with(amend).clone();
        }
    }
}
