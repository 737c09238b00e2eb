//! Saving plans, comparing them on the same dice, and replaying a trial.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

use super::chart::{plot, table};
use crate::advice::{AfterRound, Rehearsed, rehearse};
use crate::gui::state::{
    Background, Command, Dialog, Floating, GameCommand, Redraw, Situation, Tool, ToolCommand, objective,
};
use crate::gui::toolkit::widgets::{self, note};
use crate::gui::toolkit::{Layout, PanelContext, Screen};
use crate::input::Problem;
use crate::plugin::{Loaded, Session};
use crate::report::defences;
use crate::rules::Rules;
use crate::scene::{Edit, Plan, Scene, Setting};
use crate::sim::Game;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Plans>()
        .add_observer(|_: On<Loaded>, mut plans: ResMut<Plans>| {
            *plans = Plans { trials: plans.trials, ..default() }
        })
        .add_systems(EguiPrimaryContextPass, (show.in_set(Layout::Windows), confirm.in_set(Layout::Dialogs)));
}

#[derive(Resource)]
struct Plans {
    name: String,
    trials: u64,
    /// `None` until the GM has chosen.
    from_the_start: Option<bool>,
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
            from_the_start: None,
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
    mut plans: ResMut<Plans>,
    (session, situation): (Res<Session>, Res<Situation>),
    mut redraw: ResMut<Redraw>,
) -> Result {
    plans.results.poll(&mut redraw);
    let game = &session.game;
    panel.floating(&screen.ctx()?, Floating::Plans, [700.0, 515.0], |ui, panel| {
        let from_the_start = plans.choose_moment(ui, game, situation.ending.is_some());
        list(ui, panel);
        plans.offer_to_save(ui, panel, game, from_the_start);
        ui.separator();
        ui.horizontal(|ui| plans.controls(ui, game, from_the_start));
        plans.results(ui, panel, game);
    });
    Ok(())
}

fn with_plans(scene: &Scene, plans: impl Iterator<Item = Plan>) -> Command {
    Command::edit(Edit::setting(Setting { plans: plans.collect(), ..scene.setting.clone() }))
}

/// In place of any plan of that name.
fn saving(scene: &Scene, plan: Plan) -> Command {
    let others = scene.setting.plans.iter().filter(|old| !old.is_called(&plan.name)).cloned();
    with_plans(scene, others.chain([plan.clone()]))
}

fn replaying(scene: Arc<Scene>, seed: u64) -> Vec<Command> {
    vec![
        GameCommand::Replay(scene, seed).into(),
        ToolCommand::Take(Tool::Orders).into(),
        Command::Show(Floating::Plans, false),
    ]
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
    /// Returns whether plans are saved and compared from the drill's start. One that is over has no other moment.
    fn choose_moment(&mut self, ui: &mut Ui, game: &Game, is_over: bool) -> bool {
        if !game.has_begun() {
            return false;
        }
        let was_steered = game.was_steered();
        let from_the_start = is_over || self.from_the_start.unwrap_or(!was_steered);
        ui.horizontal(|ui| {
            ui.weak("Save and compare from");
            let now = format!("Round {}", game.scene().setting.rounds_played.saturating_add(1));
            for (choice, text) in [(true, "The start"), (false, &now)] {
                let button = egui::Button::selectable(from_the_start == choice, text);
                if ui.add_enabled(choice || !is_over, button).clicked() {
                    self.from_the_start = Some(choice);
                }
            }
        });
        if from_the_start && was_steered {
            widgets::warning(ui, "Turns taken by hand, and changes made since the start, are left out.");
        }
        from_the_start
    }

    fn offer_to_save(&mut self, ui: &mut Ui, panel: &mut PanelContext, game: &Game, from_the_start: bool) {
        let scene = panel.scene();
        let is_taken = |name: &str| scene.setting.plans.iter().any(|plan| plan.is_called(name));
        ui.horizontal(|ui| {
            ui.add(egui::TextEdit::singleline(&mut self.name).hint_text("A name").desired_width(150.0));
            if !ui.button("Save the places and orders as a plan").clicked() {
                return;
            }
            let typed = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
            let numbered = || (1..).map(|n| format!("Plan {n}")).find(|name| !is_taken(name));
            let name = typed.or_else(numbered).unwrap_or_default();
            let plan = if from_the_start { game.opening_plan(&name) } else { scene.as_plan(&name) };
            if is_taken(&name) {
                return panel.send(Dialog::ReplacePlan(plan));
            }
            self.name.clear();
            panel.send(saving(&scene, plan));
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
            let (mut scene, trials) =
                (if from_the_start { game.opening() } else { Scene::clone(game.scene()) }, self.trials);
            // A replay then ends where its trial did.
            if let Some(drill) = objective(&scene).filter(|_| scene.setting.drill.is_none()) {
                scene.setting = scene.setting_with(drill);
            }
            self.expected = trials * (scene.setting.plans.len() as u64 + 1);
            (self.compared_after, self.is_replaying) = (game.last_change().map(|it| it.after.clone()), false);
            self.compared_under = game.scene().rules.clone();
            self.results.forget();
            self.results.ask((), async move |watch| rehearse(&scene, true, None, trials, 1, watch).await);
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

    fn results(&mut self, ui: &mut Ui, panel: &mut PanelContext, game: &Game) {
        let hold = self.results_hold(game);
        let plans = match self.results.answer() {
            Some(Ok(plans)) => plans,
            Some(Err(problem)) => return widgets::warning(ui, problem.cause()),
            None => return,
        };
        if let Some(first) = plans.first() {
            note(
                ui,
                format!("From the start of round {}.", first.scene.setting.rounds_played.saturating_add(1)),
            );
        }
        defences::left_out_of_a_fight(game.scene()).into_iter().for_each(|line| _ = note(ui, line));
        if !hold {
            widgets::warning(ui, "Out of date: the scene has changed since these were compared.");
            ui.multiply_opacity(0.5);
        }
        if let Some((scene, seed)) = table(ui, plans) {
            self.is_replaying = hold;
            if hold && !game.replay_drops_work(&scene) {
                replaying(scene, seed).into_iter().for_each(|command| panel.send(command));
            } else {
                panel.send(Dialog::Replay(scene, seed));
            }
        }
        ui.horizontal_wrapped(|ui| {
            for (index, (_, name, _)) in AfterRound::COLUMNS.into_iter().enumerate() {
                ui.selectable_value(&mut self.plotted, index, name);
            }
        });
        plot(ui, plans, self.plotted);
    }
}

fn confirm(mut screen: Screen, mut panel: PanelContext, dialog: Res<Dialog>) -> Result {
    let (ctx, cancel) = (screen.ctx()?, ("Cancel", vec![]));
    match &*dialog {
        Dialog::ReplacePlan(plan) => {
            let answers = vec![("Replace it", vec![saving(&panel.shown.scene, plan.clone())]), cancel];
            panel.question(&ctx, "A plan has that name already", &plan.name, answers);
        }
        Dialog::Replay(scene, seed) => {
            let round = scene.setting.rounds_played.saturating_add(1);
            let text = format!(
                "It goes back to the scene that was compared, at round {round}. What has been played or changed since is dropped."
            );
            let answers = vec![("Replay it", replaying(scene.clone(), *seed)), cancel];
            panel.question(&ctx, "Replay this trial?", &text, answers);
        }
        _ => {}
    }
    Ok(())
}
