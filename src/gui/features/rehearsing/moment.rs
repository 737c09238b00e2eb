//! The moment of the game that plans are saved, compared and coached from.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::gui::state::objective;
use crate::gui::toolkit::widgets;
use crate::plugin::Loaded;
use crate::scene::Scene;
use crate::sim::Game;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Moment>()
        .add_observer(|_: On<Loaded>, mut moment: ResMut<Moment>| *moment = default());
}

#[derive(Resource, Default)]
pub(super) struct Moment {
    /// `None` until the GM has chosen.
    from_the_start: Option<bool>,
}

impl Moment {
    /// Returns whether it is the drill's start. One that is over has no other moment.
    pub fn choose(&mut self, ui: &mut Ui, label: &str, game: &Game, is_over: bool) -> bool {
        if !game.has_begun() {
            return false;
        }
        let was_steered = game.was_steered();
        let from_the_start = is_over || self.from_the_start.unwrap_or(!was_steered);
        ui.horizontal(|ui| {
            ui.weak(label);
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
}

/// With the objective that is on show, so that a replay ends where its trial did, and with today's zone and locks.
pub(super) fn scene_at(game: &Game, from_the_start: bool) -> Scene {
    let mut scene = if from_the_start { game.opening() } else { Scene::clone(game.scene()) };
    if let Some(drill) = objective(&scene).filter(|_| scene.setting.drill.is_none()) {
        scene.setting = scene.setting_with(drill);
    }
    let limits = scene.limits_from(game.scene());
    scene.setting.drill.iter_mut().for_each(|drill| drill.limits = limits.clone().into());
    scene
}
