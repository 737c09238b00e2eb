//! The danger map's controls, and the squares that it shades.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Ui, vec2};

use super::tabs::{Card, Tab};
use crate::advice::{Danger, danger_map};
use crate::grid::Square;
use crate::gui::state::{Background, Command, Phase, Redraw, ToolState, ViewCommand, Viewpoint};
use crate::gui::toolkit::theme::{self, BACKDROP};
use crate::gui::toolkit::widgets::{self, note};
use crate::gui::toolkit::{Canvas, PanelContext, Screen};
use crate::input::Problem;
use crate::plugin::Shown;
use crate::report::figures::{chance, mean};
use crate::scene::{PieceId, Scene};
use crate::sim::Action;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Asked>()
        .init_resource::<DangerMap>()
        .add_systems(Update, survey.in_set(Phase::Advise));
}

#[derive(Resource, Default)]
pub(super) struct Asked {
    who: Option<PieceId>,
    /// The chance to go down, not the mean damage.
    down: bool,
    task: Background<(u64, Action, PieceId), Result<Vec<Danger>, Problem>>,
}

impl Asked {
    fn who(&self, scene: &Scene) -> Option<PieceId> {
        let mut creatures = scene.pieces.iter().filter(|piece| piece.creature.is_some());
        creatures.clone().find(|piece| Some(piece.id) == self.who).or(creatures.next()).map(|piece| piece.id)
    }
}

/// Empty unless the tab is open.
#[derive(Resource, Default, PartialEq)]
pub(super) struct DangerMap {
    pub squares: Vec<Shaded>,
    /// The figure that level 1 stands for.
    worst: f64,
}

#[derive(PartialEq)]
pub(super) struct Shaded {
    pub square: Square,
    pub level: f32,
    pub label: String,
}

fn survey(
    card: Res<Card>,
    tools: Res<ToolState>,
    shown: Res<Shown>,
    mut asked: ResMut<Asked>,
    mut map: ResMut<DangerMap>,
    (view, mut redraw, mut outbox): (Res<Viewpoint>, ResMut<Redraw>, MessageWriter<Command>),
) {
    let scene = shown.scene.clone();
    match tools.question().zip(asked.who(&scene)).filter(|_| card.shows(&tools, Tab::Danger)) {
        Some((action, who)) => asked.task.ask((shown.revision, action, who), async move |watch| {
            danger_map(&scene, action, who, watch).await
        }),
        None => asked.task.forget(),
    }
    asked.task.poll(&mut redraw);
    let dangers = asked.task.answer().and_then(|answer| answer.as_deref().ok()).unwrap_or_default();
    let figure = |it: &Danger| if asked.down { it.down.value * 100.0 } else { it.mean_damage.value };
    let worst = if asked.down { 100.0 } else { dangers.iter().map(figure).fold(0.0, f64::max) };
    let shaded = |it: &Danger| {
        let label =
            if figure(it) > 0.0 && figure(it) < 0.5 { "<1".into() } else { format!("{:.0}", figure(it)) };
        Shaded { square: it.square, level: (figure(it) / worst) as f32, label }
    };
    map.set_if_neq(DangerMap { squares: dangers.iter().map(shaded).collect(), worst });
    if view.shows_names != map.squares.is_empty() {
        outbox.write(ViewCommand::ShowNames(map.squares.is_empty()).into());
    }
}

pub(super) fn show(ui: &mut Ui, panel: &PanelContext, asked: &mut Asked, map: &DangerMap) {
    let scene = &*panel.shown.scene;
    let Some(mut who) = asked.who(scene) else {
        return drop(note(ui, "Place a creature to map its danger."));
    };
    ui.horizontal(|ui| {
        ui.weak("Danger to");
        let creatures = scene.pieces.iter().filter(|piece| piece.creature.is_some());
        widgets::dropdown(
            ui,
            "who",
            &mut who,
            creatures.map(|piece| (piece.id, piece.label.shown().to_owned())),
        );
    });
    asked.who = Some(who);
    ui.horizontal(|ui| {
        ui.selectable_value(&mut asked.down, false, "Mean damage");
        ui.selectable_value(&mut asked.down, true, "Chance to go down");
    });
    let dangers = match (panel.tools.question(), asked.task.answer()) {
        (None, _) => return drop(note(ui, "Point at the map, and right-click to pin the aim.")),
        (_, None) => return widgets::working(ui),
        (_, Some(Err(problem))) => return widgets::warning(ui, problem.cause()),
        (_, Some(Ok(dangers))) => dangers,
    };
    widgets::heat_scale(ui, "0", &format!("{:.0}{}", map.worst, if asked.down { "%" } else { " damage" }));
    let here = dangers.iter().find(|it| scene.piece(who).is_some_and(|piece| piece.place.at == it.square));
    ui.label(match here {
        Some(it) => format!(
            "Where {} stands: {} damage, down {}.",
            scene.name_of(who),
            mean(it.mean_damage),
            chance(it.down)
        ),
        None => format!("{} stands clear of it.", scene.name_of(who)),
    });
    let sampled =
        if dangers.iter().any(|it| it.down.interval.is_some()) { " The figures are estimates." } else { "" };
    note(ui, format!("An unshaded square is safe. Chains and misfires are counted in.{sampled}"));
}

pub(super) fn paint(
    mut screen: Screen,
    shown: Res<Shown>,
    view: Res<Viewpoint>,
    danger: Res<DangerMap>,
) -> Result {
    let scene = &*shown.scene;
    let canvas = Canvas::new(screen.ctx()?, &view, scene);
    for it in
        danger.squares.iter().filter(|it| view.is_legible() && scene.pieces_on(it.square).next().is_none())
    {
        let color = if it.level > 0.6 { Color32::WHITE } else { BACKDROP };
        let font = theme::bold((view.scale * 0.36).clamp(9.0, 15.0).round());
        let galley = canvas.painter.layout_no_wrap(it.label.clone(), font, color);
        let rect = Align2::CENTER_CENTER.anchor_size(canvas.centre(it.square), galley.size());
        // Or the shot's line would run through it.
        canvas.painter.rect_filled(rect.expand2(vec2(2.0, -1.0)), 3.0, theme::heat(it.level));
        canvas.painter.galley(rect.min, galley, color);
    }
    Ok(())
}
