//! The guns, the powder and the shapes to choose from.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::area::{self, SHAPES};
use super::field_of_fire::{self, FieldOfFire};
use crate::grid::Feet;
use crate::gui::state::{Dialog, Pointer, Tool, ToolCommand, ToolSettings};
use crate::gui::toolkit::widgets::{self, section};
use crate::gui::toolkit::{PanelContext, Screen, heights, pick_piece};
use crate::sim::Action;

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    field: Res<FieldOfFire>,
    pointer: Res<Pointer>,
    mut effect_name: Local<String>,
) -> Result {
    let (scene, tool) = (panel.scene(), panel.tools.tool);
    screen.tool_options(tool, |ui| match tool {
        Tool::Aim => {
            section(ui, "Guns");
            let guns = scene.pieces.iter().filter(|piece| piece.gun.is_some());
            if let Some(gun) =
                pick_piece(ui, &panel, guns, panel.tools.gun, "Nobody has a gun. Use Place to add one.")
            {
                panel.send(ToolCommand::TakeGun(gun)); }
            let held = panel.tools.gun.and_then(|id| scene.piece(id)?.item()).filter(|it| scene.rules.weapon(it).is_some());
            if let Some(item) = held
                && ui.add(widgets::slim(ui, "Make your own…")).on_hover_text("A gun of your own, starting from this one").clicked()
            {
                panel.send(Dialog::Gun(item.clone(), panel.tools.gun));
            }
            if panel.tools.gun.is_some() { section(ui, "Reach");
                ui.horizontal(|ui| {
                    ui.weak("Aim high").on_hover_text("At a point this far above the square (Page Up and Page Down, or Shift and the wheel)");
                    panel.with_settings(|_, it| heights::aim_field(ui, "the aim", "no", &mut it.aim_height));
                });
                field_of_fire::controls(ui, &mut panel, &field, &pointer);
            }
        }
        Tool::Blast => {
            section(ui, "Powder");
            let powder = scene.pieces.iter().filter(|piece| piece.container.is_some() && !piece.is_gone());
            let (current, if_none) = (
                panel.tools.question().and_then(Action::actor),
                "There is no powder here. Use Place to add some.",
            );
            if let Some(container) = pick_piece(ui, &panel, powder, current, if_none) {
                panel.send(ToolCommand::TakePowder(container));
            }
        }
        Tool::Area => area::show(ui, &mut panel, &mut effect_name),
_ => panel.with_settings(|_, settings| templates(ui, settings)),
    })
}

fn templates(ui: &mut Ui, settings: &mut ToolSettings) {
    section(ui, "Shape");
    for (template, name) in
        [(None, "Ruler")].into_iter().chain(SHAPES.map(|(shape, name)| (Some(shape), name)))
    {
        ui.selectable_value(&mut settings.template, template, name);
    }
    if settings.template.is_none() {
        return;
    }
    section(ui, "Length");
    ui.horizontal_wrapped(|ui| {
        for length in [5, 10, 15, 20, 30, 40, 60, 120].map(Feet) {
            ui.selectable_value(&mut settings.radius, length, length.to_string());
        }
    });
    widgets::typed(ui, "length", &mut settings.radius, 80.0);
    settings.radius = settings.radius.min(Feet(1000));
}
