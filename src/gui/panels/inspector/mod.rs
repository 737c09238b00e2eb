//! The figures of whatever is selected. Widgets change a copy, and any difference is sent as an edit.

mod creature;
mod gun;
mod powder;
mod wall;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

pub(in crate::gui) use self::gun::{options, remedies};
use super::RIGHT_WIDTH;
use crate::gui::Command;
use crate::gui::desk::{Desk, Thing, Tool};
use crate::gui::theme::{self, Screen};
use crate::gui::widgets::{self, note, section};
use crate::report::states;
use crate::rules::Wind;
use crate::scene::{Edit, Ground, Piece};

pub(super) fn show(mut screen: Screen, mut desk: Desk) -> Result {
    screen.take("right", |ui| {
        egui::Panel::right("inspector")
            .frame(theme::panel_frame())
            .resizable(false)
            .exact_size(RIGHT_WIDTH)
            .show(ui, |ui| {
                let (scene, selected) = (desk.scene(), desk.hand.selected);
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
                        (_, None) => setting(ui, &mut desk),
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

fn remove_button(ui: &mut Ui, desk: &mut Desk, thing: Thing) {
    if ui.button(format!("{} Remove", icon::TRASH)).on_hover_text("Take it off the map (Delete)").clicked() {
        desk.send(Command::edit(thing.removal()));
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
        remove_button(ui, desk, Thing::Piece(before.id));
    });
    form(ui, "names", 2, |ui| {
        let (mut name, mut id) = (piece.label.shown().to_owned(), piece.label.id.to_string());
        ui.weak("Name");
        widgets::typed(ui, "name", &mut name, 180.0);
        ui.end_row();
        ui.weak("Id").on_hover_text("What files and commands call it");
        widgets::typed(ui, "id", &mut id, 180.0);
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

fn setting(ui: &mut Ui, desk: &mut Desk) {
    let scene = desk.scene();
    let mut setting = scene.setting.clone();
    let (mut name, mut about) = (setting.name.to_string(), setting.about.to_string());
    ui.heading("The scene");
    note(ui, format!("{} squares of 5 ft. Select a piece or a wall to change it.", scene.walls.size));
    form(ui, "scene", 2, |ui| {
        ui.weak("Name");
        widgets::typed(ui, "name", &mut name, 220.0);
        ui.end_row();
        ui.weak("About");
        ui.add(egui::TextEdit::multiline(&mut about).desired_width(220.0).desired_rows(3));
        ui.end_row();
        ui.weak("Ground");
        widgets::word_dropdown(ui, "ground", &mut setting.ground, Ground::ALL);
        ui.end_row();
        ui.weak("Wind").on_hover_text("Wind clears smoke sooner");
        widgets::word_dropdown(ui, "wind", &mut setting.wind, Wind::ALL);
        ui.end_row();
    });
    if !setting.clouds.is_empty() {
        section(ui, "Smoke");
        if ui.button(format!("{} Clear all smoke", icon::WIND)).clicked() {
            setting.clouds.clear();
        }
    }
    (setting.name, setting.about) = (name.into(), about.into());
    if setting != scene.setting {
        send(ui, desk, Edit::SetSetting(setting));
    }
}
