//! Small pieces that several panels use.

use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use bevy_egui::egui::{self, Button, Color32, Response, RichText, Ui};

use super::art::Art;
use super::theme::{self, BACKDROP, MUTED, POWDER, WARNING};
use crate::grid::{Fabric, MaterialId, Point, Thickness};
use crate::report::figures::capital;
use crate::report::reasons;
use crate::scene::{Piece, Scene, WhenCharged};
use crate::style::{Drawing, Sides};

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
        (None, Some(item)) => art.paint(painter, Drawing::of_item(scene, item), rect, Color32::WHITE),
        _ => {
            let (colour, figure) = sides.livery_of(piece);
            art.paint(painter, Drawing::Disc, rect, theme::tint(colour));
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
                text = current.clone();
                *value = parsed;
            }
            Err(cause) if !field.has_focus() => warning(ui, &cause.to_string()),
            _ => {}
        }
    });
    ui.data_mut(|data| data.insert_temp(id, (current, text)));
}

/// A change to what something is made of. What is `None` stays as it is.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Refit {
    pub material: Option<MaterialId>,
    pub thickness: Option<Thickness>,
}

impl Refit {
    pub fn on(self, old: Fabric) -> Fabric {
        Fabric {
            material: self.material.unwrap_or(old.material),
            thickness: self.thickness.unwrap_or(old.thickness),
        }
    }

    /// What all of `fabrics` have in common.
    pub fn shared(fabrics: impl IntoIterator<Item = Fabric>) -> Self {
        let each =
            fabrics.into_iter().map(|it| Self { material: Some(it.material), thickness: Some(it.thickness) });
        let common = |a: Self, b: Self| Self {
            material: a.material.filter(|_| a.material == b.material),
            thickness: a.thickness.filter(|_| a.thickness == b.thickness),
        };
        each.reduce(common).unwrap_or_default()
    }
}

pub(super) fn material_picker(
    ui: &mut Ui,
    art: &Art,
    scene: &Scene,
    current: Option<MaterialId>,
) -> Option<MaterialId> {
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
        for (id, name, material) in scene.rules.book().materials() {
            let face = (art.image(material.looks_like, 16.0), capital(name.as_ref()));
            let tip = format!("Hardness {}, {} hp an inch", material.hardness, material.hp_per_inch);
            if ui.add(Button::selectable(current == Some(id), face)).on_hover_text(tip).clicked() {
                picked = Some(id);
            }
        }
    });
    picked
}

/// A preset, or a material and a typed thickness.
pub(super) fn fabric_picker(ui: &mut Ui, art: &Art, scene: &Scene, current: Refit) -> Refit {
    let mut picked = Refit { material: material_picker(ui, art, scene, current.material), thickness: None };
    ui.horizontal(|ui| {
        ui.weak("Thickness");
        let mut thickness = Blank(current.thickness);
        typed(ui, "thickness", &mut thickness, 80.0);
        picked.thickness = thickness.0.filter(|_| thickness.0 != current.thickness);
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
        for (name, fabric) in scene.rules.book().wall_presets() {
            let (preset, text) =
                (Refit::shared([fabric]), RichText::new(capital(&name.as_ref().replace('-', " "))).small());
            if ui
                .add(Button::new(text).selected(preset == current))
                .on_hover_text(reasons::fabric(scene, fabric))
                .clicked()
            {
                picked = preset;
            }
        }
    });
    picked
}

pub(super) fn change_fabric(ui: &mut Ui, art: &Art, scene: &Scene, id: &str, fabric: &mut Fabric) {
    *fabric = ui.push_id(id, |ui| fabric_picker(ui, art, scene, Refit::shared([*fabric]))).inner.on(*fabric);
}

/// A typed value that may be left empty.
struct Blank<T>(Option<T>);

impl<T: FromStr> FromStr for Blank<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose().map(Self)
    }
}

impl<T: Display> Display for Blank<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|value| value.fmt(f))
    }
}

/// Two fields for a corner, in squares.
pub(super) fn corner(ui: &mut Ui, point: &mut Point) {
    let mut numbers = point.in_squares();
    ui.horizontal(|ui| {
        let mut field =
            |n| ui.add(egui::DragValue::new(n).speed(0.01).max_decimals(4).range(-2000.0..=2000.0)).changed();
        if numbers.each_mut().map(&mut field).contains(&true) {
            *point = Point::from_squares(numbers);
        }
    });
}

pub(super) fn copy_button(ui: &mut Ui, text: impl FnOnce() -> String) {
    let button = Button::new(RichText::new(format!("{} Copy", egui_phosphor::regular::COPY)).small()).small();
    if ui.add(button).on_hover_text("Copy it as text, to paste into a chat").clicked() {
        ui.ctx().copy_text(text());
    }
}

pub(super) fn when_charged(ui: &mut Ui, answer: &mut WhenCharged) {
    let choices = [
        (WhenCharged::Serve, "Serve on", "They stay at the gun, and take the blows"),
        (
            WhenCharged::Fight,
            "Fight",
            "They leave the gun to fight, and go back when no enemy is next to them",
        ),
        (WhenCharged::Flee, "Flee", "They run, and do not come back"),
    ];
    ui.horizontal(|ui| {
        for (choice, text, tip) in choices {
            ui.selectable_value(answer, choice, text).on_hover_text(tip);
        }
    });
}
