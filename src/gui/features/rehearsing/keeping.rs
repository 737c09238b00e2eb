//! Saving a plan and replaying a trial, each with its question if it would take the place of something.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use crate::advice::Seeds;
use crate::gui::state::{Command, Dialog, Floating, GameCommand, Tool, ToolCommand};
use crate::gui::toolkit::widgets::slim;
use crate::gui::toolkit::{PanelContext, Screen};
use crate::scene::{Edit, Plan, Scene, Setting};
use crate::sim::Game;

pub(super) fn with_plans(scene: &Scene, plans: impl Iterator<Item = Plan>) -> Command {
    Command::edit(Edit::setting(Setting { plans: plans.collect(), ..scene.setting.clone() }))
}

/// In place of any plan of that name.
fn saving(scene: &Scene, plan: Plan) -> Command {
    let others = scene.setting.plans.iter().filter(|old| !old.is_called(&plan.name)).cloned();
    with_plans(scene, others.chain([plan.clone()]))
}

/// Returns whether it went ahead without asking.
pub(super) fn save(panel: &mut PanelContext, plan: Plan) -> bool {
    let scene = panel.scene();
    let is_new = !scene.setting.plans.iter().any(|old| old.is_called(&plan.name));
    panel.send(if is_new { saving(&scene, plan) } else { Dialog::ReplacePlan(plan).into() });
    is_new
}

fn replaying(scene: Arc<Scene>, seed: u64) -> Vec<Command> {
    vec![
        GameCommand::Replay(scene, seed).into(),
        ToolCommand::Take(Tool::Orders).into(),
        Command::Show(Floating::Plans, false),
    ]
}

/// Returns the seed of the trial that was clicked.
pub(super) fn replay_buttons(ui: &mut Ui, seeds: Seeds) -> Option<u64> {
    let trials = [("Typical", seeds.typical), ("Best", seeds.best), ("Worst", seeds.worst)];
    let clicked =
        trials.map(|(name, seed)| ui.add(slim(ui, RichText::new(name).small())).clicked().then_some(seed));
    clicked.into_iter().flatten().next()
}

/// It asks first unless `is_expected`: the scene is as it was rehearsed, and the plan is the rehearsing side's.
pub(super) fn replay(panel: &mut PanelContext, game: &Game, scene: Arc<Scene>, seed: u64, is_expected: bool) {
    if is_expected && !game.replay_drops_work(&scene) {
        replaying(scene, seed).into_iter().for_each(|command| panel.send(command));
    } else {
        panel.send(Dialog::Replay(scene, seed));
    }
}

pub(super) fn confirm(mut screen: Screen, mut panel: PanelContext, dialog: Res<Dialog>) -> Result {
    let (ctx, cancel) = (screen.ctx()?, ("Cancel", vec![]));
    match &*dialog {
        Dialog::ReplacePlan(plan) => {
            let answers = vec![("Replace it", vec![saving(&panel.shown.scene, plan.clone())]), cancel];
            panel.question(&ctx, "A plan has that name already", &plan.name, answers);
        }
        Dialog::Replay(scene, seed) => {
            let round = scene.setting.rounds_played.saturating_add(1);
            let text = format!(
                "It goes back to the scene that was compared, at round {round}, with this plan's places and orders in place of the present ones. What has been played or changed since is dropped."
            );
            let answers = vec![("Replay it", replaying(scene.clone(), *seed)), cancel];
            panel.question(&ctx, "Replay this trial?", &text, answers);
        }
        _ => {}
    }
    Ok(())
}
