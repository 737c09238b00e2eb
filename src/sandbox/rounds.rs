//! Orders, rounds and plans.

use super::{Order, Sandbox};
use crate::advice::{Maps, Trials, rehearse};
use crate::dice::{Purpose, Thrown};
use crate::input::{Problem, choose};
use crate::odds::{Watch, finish};
use crate::report::{PlanOdds, Played};
use crate::scene::{Edit, Setting};
use crate::sim;

impl Sandbox {
    fn change_setting(&mut self, change: impl FnOnce(&mut Setting)) -> Result<(), Problem> {
        let mut setting = self.game.scene().setting.clone();
        change(&mut setting);
        self.game.order(sim::Order::Edit(Edit::setting(setting)), Thrown::default()).map(drop)
    }

    fn play(&mut self, order: sim::Order, thrown: &[(Purpose, u32)]) -> Result<Played, Problem> {
        let played = Played::new(self.game.order(order, thrown.iter().copied().collect())?);
        Ok(Played { ending: self.game.ending(), ..played })
    }

    /// Replaces the standing orders of each piece that is ordered here. Each follows its own from the first.
    pub fn give_orders(&mut self, orders: &[Order]) -> Result<(), Problem> {
        let edit = Order::standing(orders, self.game.scene())?;
        self.game.order(sim::Order::Edit(edit), Thrown::default()).map(drop)
    }

    /// One piece's turn in this round, now. An order that is refused is an error, and changes nothing.
    ///
    /// `thrown` are dice from the table, as for [`fire`](Self::fire).
    pub fn take_turn(&mut self, order: &Order, thrown: &[(Purpose, u32)]) -> Result<Played, Problem> {
        self.play(sim::Order::Turn(order.in_scene(self.game.scene())?), thrown)
    }

    /// Everyone who has not had a turn follows their orders or their tactic, and the round ends.
    pub fn play_round(&mut self, thrown: &[(Purpose, u32)]) -> Result<Played, Problem> {
        self.play(sim::Order::Round, thrown)
    }

    /// The round that is about to be played, from 1.
    pub fn round(&self) -> u32 {
        self.game.scene().setting.rounds_played.saturating_add(1)
    }

    /// Goes back to the start of a round, dice and all, or forward again through rounds that were undone.
    /// It stops at the first or last that there is.
    pub fn go_to_round(&mut self, round: u32) {
        self.game.go_to_round(round.saturating_sub(1));
    }

    /// Keeps the rehearsing side's places and orders as a plan, in place of any of that name.
    /// Once the drill is over, they are those that it began with.
    pub fn save_plan(&mut self, name: &str) -> Result<(), Problem> {
        let plan = match self.game.ending() {
            Some(_) => self.game.opening_plan(name.trim()),
            None => self.game.scene().as_plan(name.trim()),
        };
        self.change_setting(|setting| {
            let others = setting.plans.iter().filter(|old| !old.is_called(&plan.name)).cloned();
            setting.plans = others.chain([plan.clone()]).collect();
        })
    }

    /// Takes up a plan's places and orders.
    pub fn adopt_plan(&mut self, name: &str) -> Result<(), Problem> {
        let plans = self.game.scene().setting.plans.clone();
        let plan = choose("plan", name, plans.iter().map(|plan| (&plan.name, plan)))?;
        self.game.order(sim::Order::Edit(Edit::Adopt(plan.clone())), Thrown::default()).map(drop)
    }

    /// Plays each plan from this round to the drill's end, `trials` times on the same dice and on every core.
    /// A drill that is over is played from its start. With no plans, it plays the scene as it stands.
    /// The scene does not change.
    pub fn compare_plans(&self, trials: u64, seed: u64) -> Result<Vec<PlanOdds>, Problem> {
        let opening = self.game.opening_if_over();
        let scene = opening.as_ref().unwrap_or(self.game.scene());
        let trials = Trials { count: trials, seed, maps: Maps::LeftOut };
        let plans = finish(rehearse(scene, false, None, trials, &Watch::default()))?;
        Ok(plans.iter().map(PlanOdds::new).collect())
    }

    /// The scene with its dice and its rounds so far, as the text of a saved game.
    pub fn to_saved_game(&mut self) -> String {
        self.game.for_saving().to_toml()
    }
}
