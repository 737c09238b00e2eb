//! The figures of whatever is selected. Widgets change a copy, and any difference is sent as an edit.

mod creature;
mod gun;
mod powder;
mod scene;
mod several;
mod wall;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

pub(in crate::gui) use self::gun::{options, remedies};
use super::RIGHT_WIDTH;
use crate::gui::Command;
use crate::gui::desk::{Desk, Thing, Tool};
use crate::gui::dialogs::Dialog;
use crate::gui::theme::{self, Screen};
use crate::gui::widgets::{self, note};
use crate::report::states;
use crate::scene::{Edit, Piece};

pub(super) fn show(mut screen: Screen, mut desk: Desk, mut dialog: ResMut<Dialog>) -> Result {
    screen.take("right", |ui| {
        egui::Panel::right("inspector")
            .frame(theme::panel_frame())
            .resizable(false)
            .exact_size(RIGHT_WIDTH)
            .show(ui, |ui| {
                let (scene, selected) = (desk.scene(), desk.hand.selected.only());
                egui::ScrollArea::vertical().id_salt(format!("{selected:?}")).auto_shrink(false).show(
                    ui,
                    |ui| match (desk.hand.tool, selected) {
                        (Tool::Demolish, Some(Thing::Section(section))) => {
                            wall::demolition(ui, &mut desk, section)
                        }
                        (Tool::Demolish, _) => {
                            ui.heading("Demolition");
                            note(ui, "Click a wall or block.");
                        }
                        (_, Some(Thing::Section(section))) => wall::show(ui, &mut desk, section),
                        (_, Some(Thing::Piece(id))) => {
                            scene.piece(id).into_iter().for_each(|it| piece(ui, &mut desk, it))
                        }
                        (_, None) if desk.hand.selected.0.is_empty() => {
                            scene::show(ui, &mut desk, &mut dialog)
                        }
                        (_, None) => several::show(ui, &mut desk),
                    },
                );
            });
    })
}

/// Sends an edit, joined to the last if the same field is still being dragged or typed in.
pub(in crate::gui) fn send(ui: &Ui, desk: &mut Desk, edit: Edit) {
    let field = ui.ctx().dragged_id().or(ui.memory(egui::Memory::focused));
    desk.send(match field {
        Some(field) => Command::Adjust(edit, field),
        None => Command::edit(edit),
    });
}

fn form(ui: &mut Ui, id: &str, columns: usize, rows: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id).num_columns(columns).min_col_width(68.0).show(ui, rows);
}

fn copy_and_remove(ui: &mut Ui, desk: &mut Desk) {
    if ui.button(format!("{} Duplicate", icon::COPY)).on_hover_text("Put a copy beside it (Ctrl+D)").clicked()
    {
        desk.duplicate();
    }
    if ui.button(format!("{} Remove", icon::TRASH)).on_hover_text("Take it off the map (Delete)").clicked() {
        desk.send(Command::edit(desk.hand.selected.removal()));
    }
}

fn piece(ui: &mut Ui, desk: &mut Desk, before: &Piece) {
    let (scene, mut piece) = (desk.scene(), before.clone());
    ui.horizontal(|ui| {
        widgets::token(ui, &desk.art, &scene, before, 30.0);
        ui.add(egui::Label::new(egui::RichText::new(before.label.shown()).heading()).truncate());
    });
    note(ui, crate::report::figures::capital(&states::piece(&scene, before).join(", ")));
    ui.horizontal(|ui| {
        if let Some(gun) = scene.gun_of(before)
            && ui
                .add(widgets::primary(&format!("{} Aim", icon::CROSSHAIR)))
                .on_hover_text("Take up this gun (double-click)")
                .clicked()
        {
            desk.hand.take_gun(gun.id);
        }
        if before.container.is_some()
            && !before.is_gone()
            && ui.add(widgets::primary(&format!("{} See its blast", icon::FIRE))).clicked()
        {
            desk.hand.take_powder(before.id);
        }
        copy_and_remove(ui, desk);
    });
    form(ui, "names", 2, |ui| {
        let (mut name, mut id) = (piece.label.shown().to_owned(), piece.label.id.to_string());
        ui.weak("Name");
        widgets::typed(ui, "name", &mut name, 180.0);
        ui.end_row();
        ui.weak("Id").on_hover_text("What files and commands call it");
        widgets::typed(ui, "id", &mut id, 180.0);
        ui.end_row();
        ui.weak("Square");
        ui.horizontal(|ui| {
            ui.add(
                egui::DragValue::new(&mut piece.place.at.x).range(0..=scene.walls.size.width - 1).speed(0.05),
            );
            ui.add(
                egui::DragValue::new(&mut piece.place.at.y)
                    .range(0..=scene.walls.size.height - 1)
                    .speed(0.05),
            );
            ui.checkbox(&mut piece.label.hidden, "Hidden")
                .on_hover_text("From the players' view and their diagrams");
        });
        ui.end_row();
        if name != piece.label.shown() {
            piece.label.name = Some(name.trim()).filter(|name| !name.is_empty()).map(Into::into);
        }
        piece.label.id = id.trim().into();
    });
    if let Some(creature) = &mut piece.creature {
        creature::figures(ui, &scene, creature);
    }
    gun::show(ui, desk, &mut piece);
    if let Some(creature) = &mut piece.creature {
        creature::conditions(ui, desk, before.id, creature);
    }
    powder::show(ui, desk, &mut piece);
    if piece != *before {
        send(ui, desk, Edit::put(piece));
    }
}
