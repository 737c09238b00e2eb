//! Small pieces that several panels use.

use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use bevy_egui::egui::{self, Button, Color32, Response, RichText, Ui};

use super::art::{Art, Picture};
use super::theme::{self, BACKDROP, MUTED, POWDER, Sides, WARNING};
use crate::grid::{Fabric, Thickness};
use crate::report::figures::capital;
use crate::rules::ItemId;
use crate::scene::{Piece, Scene};

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(
        RichText::new(title.to_uppercase()).font(theme::bold(10.5)).color(MUTED).extra_letter_spacing(0.7),
    );
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(egui::Label::new(RichText::new(text).small().color(MUTED)).wrap())
}

pub(super) fn warning(ui: &mut Ui, text: &str) {
    let text = format!("{} {}", egui_phosphor::regular::WARNING, capital(&text.replace('`', "")));
    ui.add(egui::Label::new(RichText::new(text).color(WARNING)).wrap());
}

pub(super) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(13.0))
}

/// The one button that a panel is there for.
pub(super) fn primary(text: &str) -> Button<'static> {
    Button::new(strong(text).color(BACKDROP)).fill(POWDER)
}

pub(super) fn working(ui: &mut Ui) {
    note(ui, format!("{} Working it out…", egui_phosphor::regular::HOURGLASS));
}

pub(super) fn item_picture(scene: &Scene, item: &ItemId) -> Picture {
    scene.rules.item(item).map_or(Picture::Crate, |item| item.goods().icon.into())
}

/// A piece as it looks on the map.
pub(super) fn paint_token(
    painter: &egui::Painter,
    art: &Art,
    scene: &Scene,
    sides: &Sides,
    piece: &Piece,
    rect: egui::Rect,
) {
    match (&piece.creature, piece.item()) {
        (None, Some(item)) => art.paint(painter, item_picture(scene, item), rect, Color32::WHITE),
        _ => {
            let (colour, figure) = sides.livery_of(piece);
            art.paint(painter, Picture::Disc, rect, colour);
            art.paint(painter, figure, rect, Color32::WHITE);
        }
    }
}

pub(super) fn token(ui: &mut Ui, art: &Art, scene: &Scene, piece: &Piece, side: f32) {
    let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
    paint_token(ui.painter(), art, scene, &Sides::of(scene), piece, rect);
}

/// A full-width row to pick from a list.
pub(super) fn pick_row(
    ui: &mut Ui,
    image: egui::Image<'static>,
    text: &str,
    aside: &str,
    selected: bool,
) -> Response {
    let button = Button::selectable(selected, (image, text.to_owned()))
        .right_text(RichText::new(aside).small().color(MUTED));
    ui.add(button.truncate().min_size(egui::vec2(ui.available_width(), 26.0)))
}

pub(super) fn dropdown<T: PartialEq + Clone>(
    ui: &mut Ui,
    id: impl Hash + std::fmt::Debug,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) {
    let choices: Vec<_> = choices.into_iter().collect();
    let shown = choices.iter().find(|(choice, _)| choice == value).map_or("", |(_, text)| text);
    egui::ComboBox::from_id_salt(id).selected_text(shown).height(360.0).truncate().show_ui(ui, |ui| {
        for (choice, text) in &choices {
            ui.selectable_value(value, choice.clone(), text);
        }
    });
}

/// A dropdown over one of the enums that files spell as words.
pub(super) fn word_dropdown<T: PartialEq + Copy + Display>(ui: &mut Ui, id: &str, value: &mut T, all: &[T]) {
    dropdown(ui, id, value, all.iter().map(|choice| (*choice, capital(&choice.to_string()))));
}

/// A text field that takes effect on Enter or on leaving it. What cannot be read stays, with the reason.
pub(super) fn typed<T: FromStr<Err: Display> + Display>(
    ui: &mut Ui,
    id: impl Hash + std::fmt::Debug,
    value: &mut T,
    width: f32,
) {
    let id = ui.make_persistent_id(id);
    let current = value.to_string();
    let draft = ui.data(|data| data.get_temp::<(String, String)>(id)).filter(|(of, _)| *of == current);
    let mut text = draft.map_or_else(|| current.clone(), |(_, text)| text);
    ui.vertical(|ui| {
        let field = ui.add(egui::TextEdit::singleline(&mut text).id(id).desired_width(width));
        match text.parse::<T>() {
            Ok(parsed) if field.lost_focus() => {
                text = parsed.to_string();
                *value = parsed;
            }
            Err(cause) if !field.has_focus() => warning(ui, &cause.to_string()),
            _ => {}
        }
    });
    ui.data_mut(|data| data.insert_temp(id, (current, text)));
}

pub(super) fn material_picker(ui: &mut Ui, art: &Art, scene: &Scene, fabric: &mut Fabric) {
    for (id, name, material) in scene.rules.book().materials() {
        let row = pick_row(
            ui,
            art.image(material.looks_like, 18.0),
            &capital(name.as_ref()),
            "",
            fabric.material == id,
        );
        if row
            .on_hover_text(format!("Hardness {}, {} hp an inch", material.hardness, material.hp_per_inch))
            .clicked()
        {
            fabric.material = id;
        }
    }
}

pub(super) fn thickness_picker(ui: &mut Ui, thickness: &mut Thickness) {
    typed(ui, "thickness", thickness, 90.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
        for label in ["1/8 in", "1 in", "2 in", "6 in", "1 ft", "3 ft", "5 ft"] {
            if let Ok(preset) = label.parse() {
                ui.selectable_value(thickness, preset, RichText::new(label).small());
            }
        }
    });
}
