//! Saving plans, comparing them on the same dice, and replaying a trial.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};
use egui_phosphor::regular as icon;

use super::Situation;
use crate::advice::{AfterRound, Rehearsed, rehearse};
use crate::gui::desk::{Desk, Tool};
use crate::gui::dialogs::{Windows, window};
use crate::gui::job::Job;
use crate::gui::pace::Pace;
use crate::gui::session::{Opening, Session};
use crate::gui::theme::{BACKDROP, LINE, MUTED, Screen, series};
use crate::gui::widgets::{self, note, strong};
use crate::gui::{Command, Layout};
use crate::input::Problem;
use crate::report::figures::{chance, mean, number, percent};
use crate::scene::{Edit, Scene, Setting};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Comparison>()
        .add_observer(|_: On<Opening>, mut comparison: ResMut<Comparison>| comparison.job.forget())
        .add_systems(EguiPrimaryContextPass, show.in_set(Layout::Dialogs));
}

#[derive(Resource)]
struct Comparison {
    name: String,
    trials: u64,
    /// An index into [`AfterRound::COLUMNS`].
    plotted: usize,
    /// All the trials of the run in hand.
    expected: u64,
    job: Job<(), Result<Vec<Rehearsed>, Problem>>,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { name: String::new(), trials: 2000, plotted: 0, expected: 1, job: default() }
    }
}

fn show(
    mut screen: Screen,
    mut desk: Desk,
    mut windows: ResMut<Windows>,
    mut it: ResMut<Comparison>,
    session: Res<Session>,
    situation: Res<Situation>,
    mut pace: ResMut<Pace>,
) -> Result {
    it.job.poll(&mut pace);
    let mut replay = None;
    window("Plans", &mut windows.plans, [700.0, 515.0]).vscroll(true).show(&screen.ctx()?, |ui| {
        saved(ui, &mut desk, &mut it.name);
        ui.separator();
        // Once the drill is over there is nothing left to play, so plans start from its first round.
        let start = session
            .game
            .past()
            .iter()
            .find(|turn| turn.is_on_the_clock())
            .filter(|_| situation.ending.is_some());
        controls(ui, &start.map_or_else(|| desk.scene(), |turn| turn.before.clone()), &mut it);
        let Comparison { job, plotted, .. } = &mut *it;
        match job.answer() {
            Some(Ok(plans)) => {
                replay = table(ui, plans);
                ui.horizontal_wrapped(|ui| {
                    AfterRound::COLUMNS
                        .iter()
                        .enumerate()
                        .for_each(|(n, column)| _ = ui.selectable_value(plotted, n, column.1))
                });
                plot(ui, plans, *plotted);
            }
            Some(Err(problem)) => widgets::warning(ui, problem.cause()),
            None => {}
        }
    });
    if let Some((scene, seed)) = replay {
        desk.send(Command::Replay(scene, seed));
        (desk.hand.tool, windows.plans) = (Tool::Orders, false);
    }
    Ok(())
}

fn saved(ui: &mut Ui, desk: &mut Desk, name: &mut String) {
    let scene = desk.scene();
    let mut plans = scene.setting.plans.to_vec();
    ui.horizontal_wrapped(|ui| {
        plans.retain(|plan| {
            if ui.button(&*plan.name).on_hover_text("Take up this plan's places and orders").clicked() {
                desk.send(Command::edit(Edit::Adopt(plan.clone())));
            }
            let dropped = ui.small_button(icon::X).on_hover_text("Delete this plan").clicked();
            ui.add_space(8.0);
            !dropped
        });
    });
    ui.horizontal(|ui| {
        ui.add(egui::TextEdit::singleline(name).hint_text("A name").desired_width(150.0));
        if ui.button("Save the places and orders as a plan").clicked() {
            let numbered =
                (1..).map(|n| format!("Plan {n}")).find(|name| plans.iter().all(|plan| *plan.name != **name));
            let plan = scene.as_plan(
                &Some(name.trim().to_owned())
                    .filter(|name| !name.is_empty())
                    .or(numbered)
                    .unwrap_or_default(),
            );
            plans.retain(|old| old.name != plan.name);
            plans.push(plan);
            name.clear();
        }
    });
    if *plans != *scene.setting.plans {
        desk.send(Command::edit(Edit::setting(Setting { plans: plans.into(), ..scene.setting.clone() })));
    }
}

fn controls(ui: &mut Ui, scene: &Arc<Scene>, it: &mut Comparison) {
    ui.horizontal(|ui| {
        if let Some(done) = it.job.progress() {
            ui.add(
                egui::ProgressBar::new(done as f32 / it.expected as f32)
                    .desired_width(300.0)
                    .show_percentage(),
            );
            if ui.button("Cancel").clicked() {
                it.job.forget();
            }
            return;
        }
        if ui
            .add(widgets::primary("Compare"))
            .on_hover_text("Play each plan from this round on, all on the same dice")
            .clicked()
        {
            let (scene, trials) = (scene.clone(), it.trials);
            it.expected = trials * (scene.setting.plans.len() as u64 + 1);
            it.job.forget();
            it.job.ask((), async move |watch| rehearse(&scene, true, None, trials, 1, watch).await);
        }
        for trials in [500, 2000, 10_000, 100_000] {
            ui.selectable_value(&mut it.trials, trials, format!("{trials} trials"));
        }
    });
}

/// Returns the scene and seed of a trial that has been asked for.
fn table(ui: &mut Ui, plans: &[Rehearsed]) -> Option<(Arc<Scene>, u64)> {
    let mut replay = None;
    egui::Grid::new("plans").striped(true).max_col_width(170.0).spacing([12.0, 3.0]).show(ui, |ui| {
        ["Plan"]
            .into_iter()
            .chain(Rehearsed::COLUMNS.map(|column| column.1))
            .chain(["Replay"])
            .for_each(|head| _ = ui.label(RichText::new(head).small().color(MUTED)));
        ui.end_row();
        for (index, plan) in plans.iter().enumerate() {
            ui.label(strong(format!("{} {}", index + 1, plan.name)).color(series(index)));
            for (figure, (.., is_chance)) in plan.figures().into_iter().zip(Rehearsed::COLUMNS) {
                ui.label(RichText::new(if is_chance { chance(figure) } else { mean(figure) }).small());
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for (name, seed) in
                    [("Typical", plan.seeds.typical), ("Best", plan.seeds.best), ("Worst", plan.seeds.worst)]
                {
                    replay = ui
                        .small_button(RichText::new(name).small())
                        .clicked()
                        .then(|| (plan.scene.clone(), seed))
                        .or(replay.take());
                }
            });
            ui.end_row();
        }
    });
    note(ui, "± spans the 95% interval, which is also the band around each line.");
    replay
}

fn plot(ui: &mut Ui, plans: &[Rehearsed], column: usize) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 170.0), Sense::hover());
    let (painter, font) = (ui.painter_at(rect), FontId::proportional(10.5));
    let area = Rect::from_min_max(rect.min + vec2(42.0, 12.0), rect.max - vec2(46.0, 22.0));
    let figures =
        |plan: &Rehearsed| plan.by_round.iter().map(|after| after.figures()[column]).collect::<Vec<_>>();
    let top = plans
        .iter()
        .flat_map(figures)
        .map(|it| it.interval.map_or(it.value, |ends| ends[1]))
        .fold(0.01, f64::max);
    let Some((rounds, played)) =
        plans.first().map(|plan| (plan.by_round.len(), plan.scene.setting.rounds_played as usize))
    else {
        return;
    };
    let at = |round: usize, value: f64| {
        pos2(
            area.left() + area.width() * round as f32 / (rounds.max(2) - 1) as f32,
            area.bottom() - area.height() * (value / top) as f32,
        )
    };
    painter.rect_filled(rect, 5.0, BACKDROP);
    for value in [0.0, top / 2.0, top] {
        painter.hline(area.x_range(), at(0, value).y, Stroke::new(1.0, LINE));
        painter.text(
            at(0, value) - vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            if AfterRound::COLUMNS[column].2 { percent(value) } else { number(value) },
            font.clone(),
            MUTED,
        );
    }
    for round in (0..rounds).step_by(rounds.div_ceil(20)) {
        painter.text(
            at(round, 0.0) + vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            played + round + 1,
            font.clone(),
            MUTED,
        );
    }
    for (index, plan) in plans.iter().enumerate() {
        let (figures, color): (_, Color32) = (figures(plan), series(index));
        for (round, pair) in figures.windows(2).enumerate() {
            let [[low, high], [next_low, next_high]] =
                [0, 1].map(|n| pair[n].interval.unwrap_or([pair[n].value; 2]));
            let band =
                vec![at(round, high), at(round + 1, next_high), at(round + 1, next_low), at(round, low)];
            painter.add(egui::Shape::convex_polygon(band, color.gamma_multiply(0.18), Stroke::NONE));
        }
        let points: Vec<_> = figures.iter().enumerate().map(|(round, it)| at(round, it.value)).collect();
        points.last().into_iter().for_each(|end| {
            _ = painter.text(
                *end + vec2(4.0 + 10.0 * (index % 4) as f32, 0.0),
                Align2::LEFT_CENTER,
                index + 1,
                font.clone(),
                color,
            )
        });
        painter.line(points, Stroke::new(2.0, color));
    }
}
