//! Saving plans, comparing them on the same dice, and replaying a trial.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

use super::chart::{Asked, plot, table};
use super::coach::Coach;
use super::debrief::{Debriefing, Source};
use super::keeping::{self, with_plans};
use super::moment::{Moment, scene_at};
use crate::advice::{AfterRound, Maps, Rehearsed, Trials, rehearse};
use crate::gui::state::{Background, Command, Floating, Redraw, Situation, Tool, ToolCommand};
use crate::gui::toolkit::widgets::{self, note, text_field};
use crate::gui::toolkit::{Layout, PanelContext, Screen};
use crate::input::Problem;
use crate::plugin::{Loaded, Session};
use crate::report::debrief::friendly_fire;
use crate::report::defences;
use crate::rules::Rules;
use crate::scene::{Edit, Scene};
use crate::sim::Game;

/// Friendly fire that is rarer than this is told only in the debrief.
const WORTH_A_WARNING: f64 = 0.01;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Plans>()
        .add_observer(|_: On<Loaded>, mut plans: ResMut<Plans>| {
            *plans = Plans { trials: plans.trials, ..default() }
        })
        .add_systems(EguiPrimaryContextPass, show.in_set(Layout::Windows));
}

#[derive(Resource)]
struct Plans {
    name: String,
    trials: u64,

    /// An index into [`AfterRound::COLUMNS`].
    plotted: usize,
    /// All the trials of the run in hand.
    expected: u64,
    results: Background<(), Result<Vec<Rehearsed>, Problem>>,
    /// What the game's last change had led to when they were compared.
    compared_after: Option<Arc<Scene>>,
    /// A house rulebook's file can change with no change to the game.
    compared_under: Rules,
    /// The last replay was of these results, while they held.
    is_replaying: bool,
}

impl Default for Plans {
    fn default() -> Self {
        Self {
            name: String::new(),
            trials: 2000,

            plotted: 0,
            expected: 1,
            results: default(),
            compared_after: None,
            compared_under: default(),
            is_replaying: false,
        }
    }
}

fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    (mut plans, mut moment): (ResMut<Plans>, ResMut<Moment>),
    (mut coach, mut debriefing): (ResMut<Coach>, ResMut<Debriefing>),
    (session, situation): (Res<Session>, Res<Situation>),
    mut redraw: ResMut<Redraw>,
) -> Result {
    plans.results.poll(&mut redraw);
    let game = &session.game;
    panel.floating(&screen.ctx()?, Floating::Plans, [790.0, 660.0], |ui, panel| {
        let from_the_start = moment.choose(ui, "Save and compare from", game, situation.ending.is_some());
        list(ui, panel);
        plans.offer_to_save(ui, panel, game, from_the_start);
        ui.separator();
        ui.horizontal(|ui| {
            if ui
                .add(widgets::primary("Coach"))
                .on_hover_text("Search for a plan that wins more often")
                .clicked()
            {
                coach.start(panel, game, from_the_start);
                debriefing.close();
                panel.send(ToolCommand::Take(Tool::Coach));
                panel.send(Command::Show(Floating::Plans, false));
            }
            plans.controls(ui, game, from_the_start);
        });
        plans.results(ui, panel, game, &mut debriefing);
    });
    Ok(())
}

fn list(ui: &mut Ui, panel: &mut PanelContext) {
    let scene = panel.scene();
    ui.horizontal_wrapped(|ui| {
        for plan in scene.setting.plans.iter() {
            if ui.button(&*plan.name).on_hover_text("Take up this plan's places and orders").clicked() {
                panel.send(Command::edit(Edit::Adopt(plan.clone())));
            }
            if widgets::remove_button(ui, &format!("Delete {}", plan.name)).clicked() {
                panel.send(with_plans(&scene, scene.setting.plans.iter().filter(|it| *it != plan).cloned()));
            }
            ui.add_space(8.0);
        }
    });
}

impl Plans {
    fn offer_to_save(&mut self, ui: &mut Ui, panel: &mut PanelContext, game: &Game, from_the_start: bool) {
        let scene = panel.scene();
        let is_taken = |name: &str| scene.setting.plans.iter().any(|plan| plan.is_called(name));
        ui.horizontal(|ui| {
            ui.add(text_field(ui, &mut self.name).hint_text("A name").desired_width(150.0));
            if !ui.button("Save the places and orders as a plan").clicked() {
                return;
            }
            let typed = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
            let numbered = || (1..).map(|n| format!("Plan {n}")).find(|name| !is_taken(name));
            let name = typed.or_else(numbered).unwrap_or_default();
            let plan = if from_the_start { game.opening_plan(&name) } else { scene.as_plan(&name) };
            if keeping::save(panel, plan) {
                self.name.clear();
            }
        });
    }

    fn controls(&mut self, ui: &mut Ui, game: &Game, from_the_start: bool) {
        if let Some(done) = self.results.progress() {
            ui.add(
                egui::ProgressBar::new(done as f32 / self.expected as f32)
                    .desired_width(300.0)
                    .show_percentage(),
            );
            if ui.button("Cancel").clicked() {
                self.results.forget();
            }
            return;
        }
        if ui.add(widgets::primary("Compare")).on_hover_text("Play each plan, all on the same dice").clicked()
        {
            let (scene, trials) =
                (scene_at(game, from_the_start), Trials { count: self.trials, seed: 1, maps: Maps::Drawn });
            self.expected = trials.count * (scene.setting.plans.len() as u64 + 1);
            (self.compared_after, self.is_replaying) = (game.last_change().map(|it| it.after.clone()), false);
            self.compared_under = game.scene().rules.clone();
            self.results.forget();
            self.results.ask((), async move |watch| rehearse(&scene, true, None, trials, watch).await);
        }
        for trials in [500, 2000, 10_000, 100_000] {
            ui.selectable_value(&mut self.trials, trials, format!("{trials} trials"));
        }
    }

    /// Playing rounds, or going back, changes nothing that the results rest on.
    fn results_hold(&self, game: &Game) -> bool {
        let (rules, last) = (&game.scene().rules, game.last_change());
        match last.filter(|turn| turn.starts_a_trial && self.is_replaying) {
            Some(replay) => rules.same_as(&replay.after.rules),
            None => {
                rules.same_as(&self.compared_under)
                    && last.map(|it| Arc::as_ptr(&it.after)) == self.compared_after.as_ref().map(Arc::as_ptr)
            }
        }
    }

    fn results(
        &mut self,
        ui: &mut Ui,
        panel: &mut PanelContext,
        game: &Game,
        debriefing: &mut ResMut<Debriefing>,
    ) {
        let hold = self.results_hold(game);
        let plans = match self.results.answer() {
            Some(Ok(plans)) => plans,
            Some(Err(problem)) => return widgets::warning(ui, problem.cause()),
            None => return,
        };
        if let Some(first) = plans.first() {
            let whose = first
                .scene
                .drill()
                .map(|it| format!(" The figures are for {}.", it.side))
                .unwrap_or_default();
            note(
                ui,
                format!(
                    "From the start of round {}.{whose}",
                    first.scene.setting.rounds_played.saturating_add(1)
                ),
            );
        }
        defences::left_out_of_a_fight(game.scene()).into_iter().for_each(|line| _ = note(ui, line));
        if !hold {
            widgets::warning(ui, "Out of date: the scene has changed since these were compared.");
            ui.multiply_opacity(0.5);
        }
        match table(ui, plans) {
            Some((index, Asked::Replay(seed))) => {
                self.is_replaying = hold;
                keeping::replay(panel, game, plans[index].scene.clone(), seed, hold);
            }
            Some((index, Asked::Debrief)) => {
                debriefing.open(panel, plans.clone(), index, Source::Plans, hold)
            }
            None => {}
        }
        for plan in plans.iter().filter(|plan| plan.debrief.friend_hurt.value >= WORTH_A_WARNING) {
            friendly_fire(plan)
                .into_iter()
                .for_each(|line| widgets::warning(ui, &format!("{}: {line}", plan.name)));
        }
        ui.horizontal_wrapped(|ui| {
            for (index, (_, name, _)) in AfterRound::COLUMNS.into_iter().enumerate() {
                ui.selectable_value(&mut self.plotted, index, name);
            }
        });
        plot(ui, plans, self.plotted);
    }
}
