//! Orders in, events out, and a history that takes each order back whole.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Action, Entry, Footprint, Sim};
use crate::dice::{Cup, Thrown};
use crate::input::Problem;
use crate::rules::Rules;
use crate::scene::{Edit, Past, Record, Scene, Setting, StandingOrder};

/// The one way to change a game.
#[derive(Debug, Clone)]
pub(crate) enum Order {
    Act(Action),
    Edit(Edit),
    /// One piece's turn, by hand.
    Turn(StandingOrder),
    /// Everyone else's turns, and the end of the round.
    Round,
}

/// An order that was carried out.
#[derive(Debug, Clone)]
pub(crate) struct Turn {
    pub before: Arc<Scene>,
    pub after: Arc<Scene>,
    pub entries: Vec<Entry>,
    /// Of the action, then of each follow-up.
    pub footprints: Vec<Footprint>,
    /// Typed dice that nothing called for.
    pub unused: Thrown,
    dice: [Cup; 2],
    /// For an order that the clock runs, all that a saved game needs to play it again.
    replay: Option<Past>,
}

impl Turn {
    /// Counting from 1.
    pub fn round(&self) -> u32 {
        self.before.setting.rounds_played.saturating_add(1)
    }

    pub fn is_on_the_clock(&self) -> bool {
        self.replay.is_some()
    }
}

pub(crate) struct Game {
    sim: Sim,
    scene: Arc<Scene>,
    past: Vec<Turn>,
    future: Vec<Turn>,
    /// The house rulebook as its file now reads, which no undo takes back.
    reread: Option<Rules>,
}

impl Game {
    /// A saved game brings its own dice and history.
    pub fn new(scene: impl Into<Arc<Scene>>, seed: u64) -> Self {
        let scene: Arc<Scene> = scene.into();
        let mut game = Self {
            sim: Sim::new(&scene),
            scene: scene.clone(),
            past: Vec::new(),
            future: Vec::new(),
            reread: None,
        };
        for past in scene.record.iter().flat_map(|record| &record.history) {
            game.go_to(&past.before, &Cup::resumed(past.dice));
            let turn = game.rehearse(past.turn.map_or(Order::Round, Order::Turn), past.thrown.clone());
            game.past.extend(turn);
        }
        let dice = scene.record.as_ref().map_or_else(|| Cup::new(seed), |record| Cup::resumed(record.dice));
        if let Some(last) = game.past.last_mut() {
            (last.after, last.dice[1]) = (scene.clone(), dice.clone());
        }
        game.go_to(&scene, &dice);
        game
    }

    /// The scene, with the dice and the history too once the clock has run.
    pub fn for_saving(&mut self) -> Scene {
        let history: Vec<_> = self.past.iter().filter_map(|turn| turn.replay.clone()).collect();
        let record = (!history.is_empty()).then(|| Arc::new(Record { dice: self.sim.cup().state, history }));
        Scene { record, ..Scene::clone(&self.scene) }
    }

    /// A new `Arc` after every change, so that views can tell by its address.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    /// For questions. Anything changed through it must be put back.
    pub fn sim(&mut self) -> &mut Sim {
        &mut self.sim
    }

    pub fn past(&self) -> &[Turn] {
        &self.past
    }

    /// Undone orders, the next to redo first.
    pub fn future(&self) -> impl Iterator<Item = &Turn> + Clone {
        self.future.iter().rev()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn reseed(&mut self, seed: u64) {
        *self.sim.cup() = Cup::new(seed);
    }

    /// An order that is refused changes nothing.
    pub fn order(&mut self, order: Order, thrown: Thrown) -> Result<&Turn, Problem> {
        let turn = self.rehearse(order, thrown)?;
        self.go_to(&turn.after, &turn.dice[1]);
        self.future.clear();
        self.past.push(turn);
        Ok(&self.past[self.past.len() - 1])
    }

    /// What an order would do with these dice, leaving the game as it is.
    pub fn rehearse(&mut self, order: Order, thrown: Thrown) -> Result<Turn, Problem> {
        let (before, dice_before) = (self.scene.clone(), self.sim.cup().clone());
        let past = |turn| {
            Some(Past { before: before.clone(), dice: dice_before.state, thrown: thrown.clone(), turn })
        };
        let replay = match order {
            Order::Turn(turn) => past(Some(turn)),
            Order::Round => past(None),
            Order::Act(_) | Order::Edit(_) => None,
        };
        self.sim.cup().thrown = thrown;
        let mut footprints = Vec::new();
        let mut seen = |footprint: &Footprint| footprints.push(footprint.clone());
        let after = match order {
            Order::Edit(edit) => Scene::clone(&before).edited(edit),
            Order::Act(action) => self
                .sim
                .check_ready(action)
                .and_then(|()| self.sim.act(action, &mut seen))
                .map(|()| self.sim.scene()),
            Order::Turn(turn) => match self.sim.obey(&turn, &mut seen) {
                Ok(()) => Ok(self.sim.scene()),
                Err(why) => Err(format!("{} cannot {}: {why}", before.name_of(turn.by), turn.verb).into()),
            },
            Order::Round => {
                self.sim.play_round(&mut seen);
                Ok(self.sim.scene())
            }
        };
        let (entries, mut dice_after) = (self.sim.take_log(), self.sim.cup().clone());
        self.go_to(&before, &dice_before);
        if let Some(fault) = dice_after.fault {
            return Err(fault.into());
        }
        let unused = std::mem::take(&mut dice_after.thrown);
        Ok(Turn {
            before,
            after: Arc::new(after?),
            entries,
            footprints,
            unused,
            dice: [dice_before, dice_after],
            replay,
        })
    }

    pub fn undo(&mut self) -> bool {
        let Some(turn) = self.past.pop() else { return false };
        self.go_to(&self.under_current_rules(&turn.before), &turn.dice[0]);
        self.future.push(turn);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(turn) = self.future.pop() else { return false };
        self.go_to(&self.under_current_rules(&turn.after), &turn.dice[1]);
        self.past.push(turn);
        true
    }

    /// Undoes or redoes to the start of a round, keeping any edits that were made then, and today's plans.
    pub fn go_to_round(&mut self, rounds_played: u32) {
        self.spread_plans();
        let too_late = |turn: &Turn| {
            turn.round() > rounds_played.saturating_add(1)
                || (turn.round() > rounds_played && !turn.entries.is_empty())
        };
        while self.past.last().is_some_and(too_late) && self.undo() {}
        while self.future.last().is_some_and(|turn| !too_late(turn)) && self.redo() {}
    }

    /// Takes up another version of the scene with fresh dice, as one order to undo.
    pub fn replay(&mut self, scene: &Scene, seed: u64) -> Result<(), Problem> {
        self.go_to_round(scene.setting.rounds_played);
        let mut scene = scene.clone();
        scene.setting.plans = scene.plans_from(&self.scene);
        self.order(Order::Edit(Edit::Replace(Box::new(scene))), Thrown::default())?;
        self.reseed(seed);
        self.past.last_mut().into_iter().for_each(|turn| turn.dice[1] = Cup::new(seed));
        Ok(())
    }

    /// Makes the last two orders one step to undo, as for the many small edits of one drag.
    pub fn merge_last(&mut self) {
        if let Some(last) = self.past.pop_if(|turn| turn.entries.is_empty() && turn.replay.is_none()) {
            match self.past.last_mut().filter(|turn| turn.entries.is_empty() && turn.replay.is_none()) {
                Some(earlier) => earlier.after = last.after,
                None => self.past.push(last),
            }
        }
    }

    pub fn reread_rules(&mut self, rules: Rules) {
        self.reread = Some(rules);
        let dice = self.sim.cup().clone();
        self.go_to(&self.under_current_rules(&self.scene), &dice);
    }

    /// The history keeps the rules that it was played under, since its events are told by them.
    fn under_current_rules(&self, scene: &Arc<Scene>) -> Arc<Scene> {
        let same_file = |rules: &&Rules| rules.house_files().next() == scene.rules.house_files().next();
        let fresh = self.reread.as_ref().filter(same_file).and_then(|rules| scene.with_reread(rules).ok());
        fresh.map_or_else(|| scene.clone(), Arc::new)
    }

    /// Plans belong to no one round, so every moment of the history is given those that there are now.
    fn spread_plans(&mut self) {
        let mut amended = FxHashMap::default();
        let turns = self.past.iter_mut().chain(&mut self.future);
        for scene in turns.flat_map(|turn| [&mut turn.before, &mut turn.after]) {
            let plans = scene.plans_from(&self.scene);
            if plans != scene.setting.plans {
                let setting = Setting { plans, ..scene.setting.clone() };
                let amend = || Arc::new(Scene { setting, ..Scene::clone(scene) });
                *scene = amended.entry(Arc::as_ptr(scene)).or_insert_with(amend).clone();
            }
        }
    }

    fn go_to(&mut self, scene: &Arc<Scene>, dice: &Cup) {
        self.scene = scene.clone();
        self.sim.restore(scene);
        self.sim.cup().clone_from(dice);
    }
}

#[cfg(test)]
mod tests;
