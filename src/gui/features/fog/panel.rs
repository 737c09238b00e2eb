//! The fog's panel, and its brush.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use crate::grid::SquareSet;
use crate::gui::state::{Command, Drag, Floating, Notice, Pointer, PointerEvent, square_at};
use crate::gui::toolkit::widgets::{self, note, section};
use crate::gui::toolkit::{PanelContext, Screen};
use crate::report::figures::{capital, count};
use crate::scene::{Edit, Fog, FogBrush, Scene, Setting};

#[derive(Resource)]
pub(super) struct Brush(FogBrush);

impl Default for Brush {
    fn default() -> Self {
        Self(FogBrush::Reveal)
    }
}

pub(super) fn show(mut screen: Screen, mut panel: PanelContext, mut brush: ResMut<Brush>) -> Result {
    let scene = panel.scene();
    let (mut fog, mut players) = (Fog::clone(&scene.setting.fog), scene.setting.players.clone());
    screen.right("fog", |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.heading("Fog");
            ui.checkbox(&mut fog.is_on, "Show the players only what their side can see");
            note(
                ui,
                "It holds in the players' window, and in all that is exported for them. You see everything.",
            );
            if fog.is_on {
                ui.horizontal(|ui| {
                    ui.weak("Their side");
                    let (old, mut side) = (scene.players_side(), scene.players_side());
                    widgets::dropdown(
                        ui,
                        "side",
                        &mut side,
                        scene.sides().into_iter().map(|it| (it.clone(), capital(it.as_ref()))),
                    );
                    players = Some(side).filter(|it| *it != old).or(players.take());
                });
                viewers(ui, &scene);
                by_hand(ui, &scene, &mut fog, &mut brush.0);
            }
            ui.add_space(8.0);
            if !panel.windows.has(Floating::Players)
                && ui.button(format!("{} Open the players' window", icon::MONITOR)).clicked()
            {
                panel.send(Command::Show(Floating::Players, true));
            }
        });
    })?;
    if (&fog, &players) != (&*scene.setting.fog, &scene.setting.players) {
        // What one side has seen is no secret to give to another.
        fog.seen = if players == scene.setting.players { fog.seen } else { default() };
        panel.send(Command::edit(Edit::setting(Setting {
            fog: fog.into(),
            players,
            ..scene.setting.clone()
        })));
    }
    Ok(())
}

fn viewers(ui: &mut Ui, scene: &Scene) {
    match scene.viewers().len() {
        0 => widgets::warning(ui, "Nobody of their side is on their feet, so they see only what you reveal."),
        eyes => {
            let unseen =
                scene.out_of_sight().into_iter().filter_map(|id| scene.piece(id)?.creature.as_ref()).count();
            note(
                ui,
                format!(
                    "They see through the eyes of {}. In the fog: {}.",
                    count(eyes as u64, "creature"),
                    count(unseen as u64, "creature")
                ),
            );
        }
    }
}

fn by_hand(ui: &mut Ui, scene: &Scene, fog: &mut Fog, brush: &mut FogBrush) {
    section(ui, "By hand");
    let brushes = [
        (FogBrush::Reveal, "Reveal", "Drag over squares to show them, with whoever is on them."),
        (FogBrush::Conceal, "Hide", "Drag over squares to black them out, even in plain sight."),
        (FogBrush::BySight, "By sight", "Drag over squares to leave them to sight again."),
    ];
    ui.horizontal(|ui| brushes.iter().for_each(|(it, name, _)| _ = ui.selectable_value(brush, *it, *name)));
    brushes.iter().filter(|it| it.0 == *brush).for_each(|it| _ = note(ui, it.2));
    ui.horizontal_wrapped(|ui| {
        if ui
            .button("Show the layout")
            .on_hover_text("All of the map dimmed, as if it had been seen")
            .clicked()
        {
            fog.seen = scene.walls.size.squares().collect::<SquareSet>().without(&fog.concealed);
        }
        if ui.button("Start afresh").on_hover_text("Forget what was seen, revealed and hidden").clicked() {
            (fog.seen, fog.revealed, fog.concealed) = default();
        }
    });
}

pub(super) fn brush(mut panel: PanelContext, pointer: Res<Pointer>, brush: Res<Brush>) {
    let (scene, corners) = match (&pointer.event, pointer.at) {
        (Some(PointerEvent::Click { at, .. }), _) => (panel.scene(), [*at; 2]),
        (Some(PointerEvent::Drop(Drag::Frame { from })), Some(to)) => (panel.scene(), [*from, to]),
        _ => return,
    };
    let [from, to] = [corners[0].min(corners[1]), corners[0].max(corners[1])].map(square_at);
    let squares = scene
        .walls
        .size
        .squares()
        .filter(|it| (from.x..=to.x).contains(&it.x) && (from.y..=to.y).contains(&it.y));
    let fog = Fog::clone(&scene.setting.fog).brushed(brush.0, &squares.collect());
    if !fog.is_on {
        panel.send(Notice::News("Turn the fog on first.".into()));
    } else if fog != *scene.setting.fog {
        panel.send(Command::edit(Edit::setting(Setting { fog: fog.into(), ..scene.setting.clone() })));
    }
}
