//! The scene's own name, ground, picture and size.

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use crate::grid::{MapSize, Square};
use crate::gui::state::{Command, FileCommand, Pick};
use crate::gui::toolkit::PanelContext;
use crate::gui::toolkit::widgets::{self, form, note, number_field, section};
use crate::report::figures::capital;
use crate::rules::Wind;
use crate::scene::{Edit, Ground, Setting};
use crate::style::Sides;

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let scene = panel.scene();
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
        ui.weak("Players").on_hover_text("The side whose figures the players' view shows");
        let sides =
            Sides::of(&scene).names.into_iter().map(|side| (Some(side.clone()), capital(side.as_ref())));
        let unstated = if setting.drill.is_some() { "The drill's side" } else { "The party, if any" };
        widgets::dropdown(
            ui,
            "players",
            &mut setting.players,
            [(None, unstated.into())].into_iter().chain(sides),
        );
        ui.end_row();
        ui.weak("Ground");
        widgets::word_dropdown(ui, "ground", &mut setting.ground, Ground::ALL);
        ui.end_row();
        ui.weak("Wind").on_hover_text("Wind clears smoke sooner");
        widgets::word_dropdown(ui, "wind", &mut setting.wind, Wind::ALL);
        ui.end_row();
    });
    if !setting.patches.is_empty() && ui.button("Take up all laid ground").clicked() {
        setting.patches = [].into();
    }
    picture(ui, panel, &mut setting);
    resize(ui, panel);
    if !setting.clouds.is_empty() {
        section(ui, "Smoke");
        if ui.button(format!("{} Clear all smoke", icon::WIND)).clicked() {
            setting.clouds.clear();
        }
    }
    (setting.name, setting.about) = (name.into(), about.into());
    if setting != scene.setting {
        panel.adjust(ui, Edit::setting(setting));
    }
}

fn picture(ui: &mut Ui, panel: &mut PanelContext, setting: &mut Setting) {
    section(ui, "Picture");
    ui.horizontal(|ui| {
        if ui
            .button(format!("{} Choose…", icon::IMAGE))
            .on_hover_text("A PNG, JPEG or WebP to go under the grid")
            .clicked()
        {
            panel.send(FileCommand::Pick(Pick::Picture));
        }
        setting.picture.take_if(|_| ui.button("Remove it").clicked());
    });
    let Some(picture) = &mut setting.picture else { return };
    form(ui, "picture", 2, |ui| {
        for (name, corner) in [("Top left", &mut picture.from), ("Bottom right", &mut picture.to)] {
            ui.weak(name);
            widgets::corner(ui, corner);
            ui.end_row();
        }
    });
}

fn resize(ui: &mut Ui, panel: &mut PanelContext) {
    section(ui, "Size");
    note(ui, "Squares to add at each edge. A negative number crops.");
    let (key, old) = (ui.make_persistent_id("margins"), panel.shown.scene.walls.size);
    let mut margins: [i32; 4] = ui.data(|data| data.get_temp(key)).unwrap_or_default();
    ui.horizontal(|ui| {
        for (name, margin) in ["Left ", "Top ", "Right ", "Bottom "].into_iter().zip(&mut margins) {
            ui.add(number_field(margin).prefix(name).range(-MapSize::LIMIT..=MapSize::LIMIT).speed(0.1));
        }
    });
    let [left, top, right, bottom] = margins;
    match MapSize::new((old.width + left + right).into(), (old.height + top + bottom).into()) {
        Ok(size) => {
            if ui.add_enabled(margins != [0; 4], egui::Button::new(format!("Resize to {size}"))).clicked() {
                panel.send(Command::edit(Edit::Resize(size, Square::new(left, top))));
                margins = [0; 4];
            }
        }
        Err(cause) => widgets::warning(ui, &cause),
    }
    ui.data_mut(|data| data.insert_temp(key, margins));
}
