//! Orders in, events out, and a history that takes each order back whole.

#[cfg(test)]
mod laws;
mod plans;
mod saved;
#[cfg(test)]
mod tests;
mod timeline;
mod turn;

use std::sync::Arc;

use timeline::Timeline;
pub(crate) use turn::{Order, Turn};

use super::{Ending, Footprint, Sim};
use crate::dice::{DiceSource, Thrown};
use crate::input::Problem;
use crate::rules::Rules;
use crate::scene::{ClockStep, Edit, Fingerprint, Past, Scene};

pub(crate) struct Game {
    sim: Sim,
    scene: Arc<Scene>,
    timeline: Timeline,
    /// The house rulebook as its file now reads, which no undo takes back.
    reread: Option<Rules>,
}

/// Carries an order out on a world that stands at `before`, and leaves the world wherever that ends.
fn play(sim: &mut Sim, before: &Arc<Scene>, order: Order, thrown: Thrown) -> Result<Turn, Problem> {
    let (dice_before, mut footprints) = (sim.dice().clone(), Vec::new());
    sim.dice().thrown = thrown.clone();
    let (after, on_the_clock) = match order {
        Order::Edit(edit) => {
            let may_pass_the_turn = !matches!(edit, Edit::Replace(_));
            let after = Scene::clone(before).edited(edit);
            (
                after.map(|it| {
                    if may_pass_the_turn { pass_a_lost_turn(sim, before, it, &mut footprints) } else { it }
                }),
                None,
            )
        }
        Order::Act(action) => (sim.act(action, &mut footprints).map(|()| sim.scene()), None),
        Order::Turn(turn) => {
            let refused =
                |why| format!("{} cannot {}: {why}", before.name_of(turn.by), turn.verb.phrase()).into();
            let obeyed = sim.obey(&turn, &mut footprints).map_err(refused);
            let is_whole = turn.fault().map_or(Ok(()), |fault| Err(fault.into()));
            (is_whole.and(obeyed).map(|()| sim.scene()), Some(ClockStep::Turn(turn)))
        }
        Order::Round => {
            sim.play_round(Some(&mut footprints));
            (Ok(sim.scene()), Some(ClockStep::Round))
        }
        Order::Next(finish) => {
            sim.next_turn(finish, &mut footprints);
            (Ok(sim.scene()), Some(ClockStep::Next(finish)))
        }
        Order::Change(targets, change) => {
            (sim.change(&targets, change, &mut footprints).map(|()| sim.scene()).map_err(Problem::from), None)
        }
        Order::RollInitiative(ids) => {
            sim.roll_initiative(&ids);
            (Ok(sim.scene()), None)
        }
    };
    let (entries, mut dice_after) = (sim.drain_log().collect(), sim.dice().clone());
    if let Some(fault) = dice_after.fault {
        return Err(fault.into());
    }
    let (after, unused) = (Arc::new(after?.explored()), std::mem::take(&mut dice_after.thrown));
    let replay = on_the_clock.map(|step| Past {
        before: before.clone(),
        dice: dice_before.state,
        thrown,
        step,
        outcome: Some(Fingerprint::of(&after)),
    });
    Ok(Turn {
        before: before.clone(),
        after,
        entries,
        footprints,
        unused,
        dice: [dice_before, dice_after],
        replay,
        starts_a_trial: false,
    })
}

/// If whoever had the turn has been taken off the map, the fight goes on with the next.
fn pass_a_lost_turn(
    sim: &mut Sim,
    before: &Scene,
    mut after: Scene,
    footprints: &mut Vec<Footprint>,
) -> Scene {
    let Some(lost) = before.setting.turn.filter(|it| after.piece(it.who).is_none()) else { return after };
    if !after.pieces.iter().flat_map(|it| &it.creature).any(|it| it.is_standing()) {
        return after;
    }
    let earlier = Vec::from_iter(sim.turn_options().order.into_iter().take_while(|id| *id != lost.who));
    after.setting.turn = None;
    sim.restore(&after);
    sim.open_turn_after(earlier.into_iter().rfind(|id| after.piece(*id).is_some()), footprints);
    sim.scene()
}

impl Game {
    /// A saved game brings its own dice and history.
    pub fn new(scene: impl Into<Arc<Scene>>, seed: u64) -> Self {
        let scene: Arc<Scene> = scene.into();
        let mut sim = Sim::new(&scene);
        let (mut timeline, mut dice) = (Timeline::default(), DiceSource::new(seed));
        if let Some(record) = &scene.record {
            (timeline, dice) = (saved::timeline(&mut sim, record, &scene), DiceSource::resumed(record.dice));
            sim.restore(&scene);
        }
        *sim.dice() = dice;
        Self { sim, scene, timeline, reread: None }
    }

    /// The scene, with the dice and the history too once the clock has run.
    pub fn for_saving(&self) -> Scene {
        let record = saved::record(&self.timeline, self.sim.dice_state()).map(Arc::new);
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
        &self.timeline.past
    }

    /// Undone orders, the next to redo first.
    pub fn future(&self) -> impl Iterator<Item = &Turn> + Clone {
        self.timeline.future.iter().rev()
    }

    pub fn can_redo(&self) -> bool {
        !self.timeline.future.is_empty()
    }

    /// How the scene's own drill has ended, if it has one and it has.
    pub fn ending(&mut self) -> Option<Ending> {
        self.sim.standing(self.scene.setting.drill.as_ref()?).ending
    }

    pub fn reseed(&mut self, seed: u64) {
        *self.sim.dice() = DiceSource::new(seed);
    }

    /// An order that is refused changes nothing.
    pub fn order(&mut self, order: Order, thrown: Thrown) -> Result<&Turn, Problem> {
        let dice = self.sim.dice().clone();
        let turn = play(&mut self.sim, &self.scene, order, thrown);
        let (scene, dice) =
            turn.as_ref().map_or((self.scene.clone(), dice), |it| (it.after.clone(), it.dice[1].clone()));
        self.go_to(scene, dice);
        Ok(self.timeline.push(turn?))
    }

    /// What an order would do with these dice, leaving the game as it is.
    pub fn rehearse(&mut self, order: Order, thrown: Thrown) -> Result<Turn, Problem> {
        let dice = self.sim.dice().clone();
        let turn = play(&mut self.sim, &self.scene, order, thrown);
        self.go_to(self.scene.clone(), dice);
        turn
    }

    pub fn undo(&mut self) -> bool {
        let back = self.timeline.step_back().map(|turn| (turn.before.clone(), turn.dice[0].clone()));
        back.map(|(scene, dice)| self.go_to(self.under_current_rules(scene), dice)).is_some()
    }

    pub fn redo(&mut self) -> bool {
        let forward = self.timeline.step_forward().map(|turn| (turn.after.clone(), turn.dice[1].clone()));
        forward.map(|(scene, dice)| self.go_to(self.under_current_rules(scene), dice)).is_some()
    }

    /// Redoes a whole round, if one is next and its rules have not been read again since.
    pub fn redo_round(&mut self) -> Option<&Turn> {
        let is_next = self.reread.is_none() && self.future().next().is_some_and(|turn| !turn.is_by_hand());
        (is_next && self.redo()).then(|| self.past().last()).flatten()
    }

    /// Undoes or redoes to the start of a round, keeping any edits that were made then, and today's plans.
    pub fn go_to_round(&mut self, rounds_played: u32) {
        self.timeline.spread_plans(&self.scene);
        let too_late = |turn: &Turn| turn.is_after(rounds_played);
        while self.timeline.past.last().is_some_and(too_late) && self.undo() {}
        while self.timeline.future.last().is_some_and(|turn| !too_late(turn)) && self.redo() {}
    }

    /// Takes up another version of the scene with fresh dice, as one order to undo.
    pub fn replay(&mut self, scene: &Scene, seed: u64) -> Result<(), Problem> {
        self.go_to_round(scene.setting.rounds_played);
        let mut scene = scene.clone();
        scene.setting.plans = scene.plans_from(&self.scene);
        self.order(Order::Edit(Edit::Replace(Box::new(scene))), Thrown::default())?;
        self.reseed(seed);
        if let Some(turn) = self.timeline.past.last_mut() {
            (turn.dice[1], turn.starts_a_trial) = (DiceSource::new(seed), true);
        }
        Ok(())
    }

    /// Makes the last two orders one step to undo, as for the many small edits of one drag.
    pub fn merge_last(&mut self) {
        self.timeline.merge_last();
    }

    pub fn reread_rules(&mut self, rules: Rules) {
        self.reread = Some(rules);
        let dice = self.sim.dice().clone();
        self.go_to(self.under_current_rules(self.scene.clone()), dice);
    }

    /// The history keeps the rules that it was played under, since its events are told by them.
    fn under_current_rules(&self, scene: Arc<Scene>) -> Arc<Scene> {
        let same_file = |rules: &&Rules| rules.house_files().next() == scene.rules.house_files().next();
        let fresh = self.reread.as_ref().filter(same_file).and_then(|rules| scene.with_reread(rules).ok());
        fresh.map_or(scene, Arc::new)
    }

    fn go_to(&mut self, scene: Arc<Scene>, dice: DiceSource) {
        self.sim.restore(&scene);
        *self.sim.dice() = dice;
        self.scene = scene;
    }
}
