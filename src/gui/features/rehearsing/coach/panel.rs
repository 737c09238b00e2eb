//! The coach's panel: what to ask, the best so far, and the offers.

use bevy::prelude::*;
use bevy_egui::egui::{self, Sense, Ui};
use egui_phosphor::regular as icon;

use super::search::{Coach, Effort, Search};
use crate::advice::Contest;
use crate::coach::{Coached, Offer};
use crate::gui::features::rehearsing::debrief::{self, Debriefing, Source};
use crate::gui::features::rehearsing::keeping;
use crate::gui::features::rehearsing::moment::Moment;
use crate::gui::state::{Dialog, GameCommand, Situation, objective};
use crate::gui::toolkit::theme::{CALM, LINE, POWDER};
use crate::gui::toolkit::widgets::{self, note, section, strong};
use crate::gui::toolkit::{PanelContext, Screen};
use crate::plugin::Session;
use crate::report::debrief::friendly_fire;
use crate::report::figures::{capital, chance, percent};
use crate::report::{defences, plans};
use crate::sim::Game;

const ABOUT: &str = "It tries places, aims and timing over thousands of trials, and offers up to three plans that beat the present orders.";

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    (mut coach, mut moment, mut debriefing): (ResMut<Coach>, ResMut<Moment>, ResMut<Debriefing>),
    (session, situation): (Res<Session>, Res<Situation>),
) -> Result {
    let game = &session.game;
    screen.right("coach", |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if debriefing.plan().is_some() {
                return debrief::show(ui, &mut panel, &mut debriefing);
            }
            ui.heading("Coach");
            let Some((drill, side)) = objective(game.scene()).zip(coach.side_in(game.scene())) else {
                return drop(note(ui, "There is no fight to coach yet. Put creatures on two sides."));
            };
            match &mut coach.search {
                Some(Ok(search)) if search.task.progress().is_some() => return running(ui, search),
                _ => ui.label(plans::objective(&Contest { drill, side: side.clone() })),
            };
            if let Some(idle) = plans::idle_enemies(game.scene(), &side) {
                widgets::warning(ui, &format!("{idle} Give them a tactic with the Orders tool."));
            }
            let from_the_start = moment.choose(ui, "Plan from", game, situation.ending.is_some());
            if ask(ui, &mut coach, game) {
                coach.start(&mut panel, game, from_the_start);
            }
            match &mut coach.search {
                Some(Ok(search)) => results(ui, &mut panel, search, game, &mut debriefing),
                Some(Err(problem)) => widgets::warning(ui, problem.cause()),
                None => drop(note(ui, ABOUT)),
            }
        });
    })
}

/// Returns whether to begin.
fn ask(ui: &mut Ui, coach: &mut Coach, game: &Game) -> bool {
    let row = ui.horizontal(|ui| {
        let begins = ui.add(widgets::primary("Find plans")).clicked();
        ui.weak("for");
        let mut side = coach.side_in(game.scene());
        let (before, sides) = (side.clone(), game.scene().sides());
        ui.spacing_mut().combo_width = 90.0;
        widgets::dropdown(
            ui,
            "coached side",
            &mut side,
            sides.iter().map(|it| (Some(it.clone()), capital(it.as_ref()))),
        );
        if side != before {
            (coach.side, coach.search) = (side, None);
        }
        let efforts = [(Effort::Quick, "Quickly"), (Effort::Usual, "With care"), (Effort::Long, "At length")];
        widgets::dropdown(ui, "effort", &mut coach.effort, efforts.map(|(it, text)| (it, text.to_owned())));
        begins
    });
    row.inner
}

fn running(ui: &mut Ui, search: &mut Search) {
    ui.label(plans::objective(&search.brief.contest));
    ui.horizontal(|ui| {
        let done = search.task.progress().unwrap_or_default() as f32 / search.budget as f32;
        let bar = egui::ProgressBar::new(done.min(0.99)).desired_width(240.0);
        ui.add(if search.is_stopping { bar.text("Measuring the best…") } else { bar.show_percentage() });
        if search.is_stopping {
            if ui.button("Cancel").on_hover_text("Drop the search").clicked() {
                search.task.forget();
            }
        } else if ui.button("Stop").on_hover_text("Finish with the best so far").clicked() {
            search.task.stop();
            search.is_stopping = true;
        }
    });
    if !search.is_current {
        widgets::warning(ui, "The scene has changed. This search is of the scene as it was.");
    }
    section(ui, "Best so far");
    let Some(lead) = search.lead() else {
        return drop(note(ui, "Nothing has beaten the present orders yet."));
    };
    ui.label(format!("{}.", plans::sentence(&search.brief.scene, &lead.plan)));
    ui.label(
        strong(format!("About {}, up from {}", percent(lead.win.value), percent(lead.present.value)))
            .color(CALM),
    );
    note(
        ui,
        format!(
            "A first look, give or take {:.0} points.",
            (lead.win.margin().unwrap_or_default() * 100.0).ceil()
        ),
    );
}

fn results(
    ui: &mut Ui,
    panel: &mut PanelContext,
    search: &mut Search,
    game: &Game,
    debriefing: &mut ResMut<Debriefing>,
) {
    let Some(coached) = search.coached() else { return };
    if !search.is_current {
        widgets::warning(ui, "Out of date: the scene has changed since these were found.");
        ui.multiply_opacity(0.5);
    }
    let rounds_played = search.brief.scene.setting.rounds_played;
    if search.has_taken_over {
        widgets::warning(ui, "The replay has left its plan's places and orders in the scene.");
        if ui.button("Put the old ones back").clicked() {
            search.restoring(game.scene()).into_iter().for_each(|command| panel.send(command));
        }
    } else if search.is_current
        && rounds_played != game.scene().setting.rounds_played
        && ui
            .button(format!("Go back to round {} to see them drawn", rounds_played.saturating_add(1)))
            .clicked()
    {
        panel.send(GameCommand::GoToRound(rounds_played));
    }
    if search.has_secrets() {
        widgets::warning(
            ui,
            "These figures leave out what is hidden from the side. Replays and Compare count it.",
        );
    }
    plans::no_better(coached).into_iter().for_each(|line| _ = ui.label(strong(line)));
    let (mut chosen, mut debriefed) = (search.chosen, None);
    for (index, offer) in coached.offers.iter().enumerate() {
        let frame = widgets::outlined(if index == chosen { POWDER } else { LINE }).inner_margin(7);
        let card = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
            frame.show(ui, |ui| card(ui, panel, (search, coached, offer), game)).inner
        });
        debriefed = debriefed.or(card.inner.then_some(index));
        let name = format!("Draw {} on the map", offer.plan.name);
        if widgets::named(card.response, egui::WidgetType::Button, &name).clicked() {
            chosen = index;
        }
    }
    ui.horizontal(|ui| {
        ui.label(format!("Present orders: {}", chance(coached.present.win)));
        debriefed = debriefed.or(debrief::button(ui).then_some(coached.offers.len()));
    });
    let trials = coached.present.debrief.trials;
    note(
        ui,
        format!(
            "From {trials} trials of each, on dice that the search did not see. ± spans the 95% interval."
        ),
    );
    let left_out = defences::left_out_of_a_fight(&search.brief.scene);
    plans::notes(&search.brief, coached).into_iter().chain(left_out).for_each(|line| _ = note(ui, line));
    if let Some(index) = debriefed {
        let all = coached.offers.iter().map(|offer| &offer.rehearsed).chain([&coached.present]);
        debriefing.open(panel, all.cloned().collect(), index, Source::Coach, search.is_current);
    }
    search.chosen = chosen;
}

/// Returns whether its debrief is asked for.
fn card(
    ui: &mut Ui,
    panel: &mut PanelContext,
    (search, coached, offer): (&Search, &Coached, &Offer),
    game: &Game,
) -> bool {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 2.0);
    ui.horizontal(|ui| {
        ui.label(strong(&*offer.plan.name));
        ui.label(strong(format!("wins {}", chance(offer.rehearsed.win))).color(CALM));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let is_kept = game.scene().setting.plans.contains(&offer.plan);
            let text = if is_kept { format!("{} Kept", icon::CHECK) } else { "Keep".into() };
            // A plan names pieces, which may be gone by now.
            let keep = ui.add_enabled(!is_kept && search.is_current, widgets::slim(ui, text));
            if keep.on_hover_text("Save it among the scene's plans").clicked() {
                keeping::save(panel, offer.plan.clone());
            }
        });
    });
    let summary =
        plans::summary(&search.brief.scene, &offer.plan, [offer.rehearsed.win, coached.present.win]);
    ui.label(&summary);
    friendly_fire(&offer.rehearsed).into_iter().for_each(|line| widgets::warning(ui, &line));
    let row = ui.horizontal(|ui| {
        note(ui, "Replay");
        if let Some(seed) = keeping::replay_buttons(ui, offer.rehearsed.seeds) {
            match search.scene_with(&offer.plan) {
                Ok(scene) => keeping::replay(
                    panel,
                    game,
                    scene.into(),
                    seed,
                    search.is_current
                        && (search.has_taken_over || !search.brief.contest.is_for_the_opposition()),
                ),
                Err(problem) => panel.send(Dialog::Problem(problem)),
            }
        }
        ui.add_space(6.0);
        debrief::button(ui)
    });
    row.inner
}
