//! Why a plan loses, beside a map of where its enemies walk and its side falls.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, RichText, Sense, Ui};
use egui_phosphor::regular as icon;

use crate::advice::Rehearsed;
use crate::gui::state::{Command, Floating, Phase, Tool, ToolCommand, ToolState, Viewpoint};
use crate::gui::toolkit::theme::{self, BACKDROP, POWDER, TEXT, color};
use crate::gui::toolkit::widgets::{self, note, section, strong};
use crate::gui::toolkit::{Canvas, Layout, PanelContext, Screen, despawn_all, on_square, tag, wash};
use crate::plugin::{Loaded, Shown};
use crate::report::debrief::{caveat, friendly_fire, heading, meaning, shares};
use crate::report::figures::{chance, count, percent};

/// Squares that are rarer than this are left unmarked, and only the commonest falls get a figure.
const RAREST_SHOWN: f64 = 0.01;
const FALLS_WITH_FIGURES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    let shading = (despawn_all::<Walked>, shade).chain().run_if(resource_changed::<Debriefing>);
    app.init_resource::<Debriefing>()
        .add_observer(|_: On<Loaded>, mut debriefing: ResMut<Debriefing>| *debriefing = default())
        .add_systems(Update, (close_on_leaving, shading).chain().in_set(Phase::Mirror))
        .add_systems(EguiPrimaryContextPass, paint.in_set(Layout::Marks));
}

/// While it is open, it takes the place of the coach's panel.
#[derive(Resource, Default)]
pub(super) struct Debriefing(Option<Open>);

struct Open {
    plans: Vec<Rehearsed>,
    chosen: usize,
    source: Source,
    is_current: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Plans,
    Coach,
}

impl Debriefing {
    pub fn open(
        &mut self,
        panel: &mut PanelContext,
        plans: Vec<Rehearsed>,
        chosen: usize,
        source: Source,
        is_current: bool,
    ) {
        self.0 = Some(Open { plans, chosen, source, is_current });
        panel.send(ToolCommand::Take(Tool::Coach));
        panel.send(Command::Show(Floating::Plans, false));
    }

    pub fn close(&mut self) {
        self.0 = None;
    }

    pub fn plan(&self) -> Option<&Rehearsed> {
        self.0.as_ref().and_then(|open| open.plans.get(open.chosen))
    }
}

/// Its maps are of the scene as it was, so any change to that closes it too.
fn close_on_leaving(tools: Res<ToolState>, shown: Res<Shown>, mut debriefing: ResMut<Debriefing>) {
    if debriefing.0.is_some() && (tools.tool != Tool::Coach || shown.is_changed()) {
        debriefing.close();
    }
}

/// Returns whether it was clicked.
pub(super) fn button(ui: &mut Ui) -> bool {
    ui.add(widgets::slim(ui, RichText::new("Debrief").small()))
        .on_hover_text("Why it loses, and where")
        .clicked()
}

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, debriefing: &mut ResMut<Debriefing>) {
    let (Some(open), Some(plan)) = (&debriefing.0, debriefing.plan()) else { return };
    let (mut chosen, source, mut goes_back) = (open.chosen, open.source, false);
    ui.horizontal(|ui| {
        goes_back = ui.button(format!("{} Back", icon::ARROW_LEFT)).clicked();
        ui.heading("Debrief");
        widgets::dropdown(
            ui,
            "debriefed",
            &mut chosen,
            open.plans.iter().map(|it| it.name.to_string()).enumerate(),
        );
    });
    if !open.is_current {
        widgets::warning(ui, "Out of date: the scene has changed since this was played.");
    }
    ui.label(strong(format!("Wins {} of {}", chance(plan.win), count(plan.debrief.trials, "trial"))));
    friendly_fire(plan).into_iter().for_each(|line| widgets::warning(ui, &line));
    losses(ui, plan);
    legend(ui, plan);
    if goes_back {
        debriefing.close();
        panel.send(Command::Show(Floating::Plans, source == Source::Plans));
    } else if chosen != open.chosen {
        debriefing.0.iter_mut().for_each(|open| open.chosen = chosen);
    }
}

fn losses(ui: &mut Ui, plan: &Rehearsed) {
    let debrief = &plan.debrief;
    section(ui, "Why it loses");
    if debrief.trials_lost() == 0 {
        return drop(note(ui, "It lost none of them."));
    }
    let mut causes = Vec::from_iter(
        debrief.shares().into_iter().zip(shares(debrief)).filter(|((_, it), _)| it.value > 0.0),
    );
    causes.sort_by(|((_, a), _), ((_, b), _)| b.value.total_cmp(&a.value));
    egui::Grid::new("losses").spacing([8.0, 2.0]).show(ui, |ui| {
        for ((cause, share), shown) in causes {
            ui.label(heading(cause)).on_hover_text(meaning(cause));
            let (rect, _) = ui.allocate_exact_size(egui::vec2(120.0, 10.0), Sense::hover());
            ui.painter().rect_filled(rect, 2.0, BACKDROP);
            ui.painter().rect_filled(
                rect.with_max_x(rect.left() + (120.0 * share.value as f32).max(1.0)),
                2.0,
                POWDER,
            );
            ui.label(strong(shown)).on_hover_text(chance(share));
            ui.end_row();
        }
    });
    note(
        ui,
        format!(
            "Of the {} that it lost, each put down to the first thing that went wrong.",
            debrief.trials_lost()
        ),
    );
    caveat(debrief).into_iter().for_each(|line| _ = ui.label(line));
}

fn legend(ui: &mut Ui, plan: &Rehearsed) {
    section(ui, "Where enemies walk");
    if plan.debrief.walked.is_empty() {
        note(ui, "No enemy moved.");
    } else {
        widgets::heat_scale(ui, "Seldom", "In every trial");
    }
    section(ui, "Where the side falls");
    match plan.debrief.fell.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((at, share)) => {
            let text = format!(
                "{} The bigger, the more often. Most often at {at}, in {} of trials.",
                icon::SKULL,
                percent(*share)
            );
            ui.label(RichText::new(text).small())
        }
        None => note(ui, "Nobody fell."),
    };
}

#[derive(Component)]
pub(super) struct Walked;

fn shade(mut commands: Commands, debriefing: Res<Debriefing>) {
    for &(square, share) in
        debriefing.plan().iter().flat_map(|it| &it.debrief.walked).filter(|it| it.1 >= RAREST_SHOWN)
    {
        let tint = color(theme::heat(share as f32)).with_alpha(0.3 + 0.5 * (share as f32).sqrt());
        commands.spawn((Walked, on_square(square, wash(tint))));
    }
}

fn paint(mut screen: Screen, shown: Res<Shown>, view: Res<Viewpoint>, debriefing: Res<Debriefing>) -> Result {
    let Some(plan) = debriefing.plan() else { return Ok(()) };
    let canvas = Canvas::new(screen.ctx()?, &view, &shown.scene);
    let mut falls = Vec::from_iter(plan.debrief.fell.iter().filter(|it| it.1 >= RAREST_SHOWN));
    falls.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut figures: Vec<egui::Pos2> = Vec::new();
    for &&(square, share) in &falls {
        let (centre, radius) =
            (canvas.centre(square), view.scale.clamp(16.0, 40.0) * (0.22 + 0.3 * (share as f32).sqrt()));
        canvas.painter.circle(centre, radius, BACKDROP, (1.0, TEXT));
        canvas.painter.text(
            centre,
            Align2::CENTER_CENTER,
            icon::SKULL,
            egui::FontId::proportional((radius * 1.5).round()),
            TEXT,
        );
        let beside = centre + egui::vec2(radius + 1.0, 0.0);
        if figures.len() < FALLS_WITH_FIGURES && figures.iter().all(|other| other.distance(beside) > 28.0) {
            figures.push(beside);
            tag(&canvas.painter, beside, Align2::LEFT_CENTER, &percent(share), TEXT);
        }
    }
    Ok(())
}
