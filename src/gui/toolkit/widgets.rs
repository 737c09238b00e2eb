//! Small pieces that several panels use.

use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use bevy_egui::egui::{self, Button, Color32, Response, RichText, Ui};

use super::art::Art;
use super::form_factor::is_compact;
use super::theme::{self, BACKDROP, MUTED, POWDER, WARNING};
use crate::grid::Point;
use crate::gui::state::Notice;
use crate::report::figures::capital;
use crate::rules::Damage;
use crate::scene::Version;
use crate::scene::{Creature, Piece, Scene};
use crate::style::{Drawing, Sides};

pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(
        RichText::new(title.to_uppercase()).font(theme::bold(10.5)).color(MUTED).extra_letter_spacing(0.7),
    );
}

pub(crate) fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(egui::Label::new(RichText::new(text).small().color(MUTED)).wrap())
}

pub(crate) fn warning(ui: &mut Ui, text: &str) {
    let text = format!("{} {}", egui_phosphor::regular::WARNING, capital(&text.replace('`', "")));
    ui.add(egui::Label::new(RichText::new(text).color(WARNING)).wrap());
}

/// A creature's `Name: what was assumed or left out`, with the name picked out.
pub(crate) fn caveat(ui: &mut Ui, line: &str) {
    let (name, rest) = line.split_at(line.find(':').unwrap_or(line.len()));
    let mut job = egui::text::LayoutJob::default();
    for (text, color) in [(name, POWDER), (rest, MUTED)] {
        job.append(text, 0.0, egui::TextFormat::simple(egui::TextStyle::Small.resolve(ui.style()), color));
    }
    ui.add(egui::Label::new(job).wrap());
}

pub(crate) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(13.0))
}

/// The one button that a panel is there for.
pub(crate) fn primary(text: &str) -> Button<'static> {
    Button::new(strong(text).color(BACKDROP)).fill(POWDER)
}

pub(crate) fn form(ui: &mut Ui, id: &str, columns: usize, rows: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id).num_columns(columns).min_col_width(68.0).show(ui, rows);
}

/// For a message that lies over the map.
pub(crate) fn outlined(color: Color32) -> egui::Frame {
    egui::Frame::new().fill(theme::PANEL).stroke((1.0, color)).corner_radius(6).inner_margin(9)
}

pub(crate) fn working(ui: &mut Ui) {
    note(ui, format!("{} Working it out…", egui_phosphor::regular::HOURGLASS));
}

/// The key to [`theme::heat`], with what its two ends mean.
pub(crate) fn heat_scale(ui: &mut Ui, least: &str, most: &str) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 30.0), egui::Sense::hover());
    for step in 0..40u8 {
        let corner = rect.min + egui::vec2(rect.width() * f32::from(step) / 40.0, 0.0);
        let band = egui::Rect::from_min_size(corner, egui::vec2(rect.width() / 40.0 + 0.5, 12.0));
        ui.painter().rect_filled(band, 0.0, theme::heat(f32::from(step) / 39.0));
    }
    let font = egui::FontId::proportional(11.0);
    ui.painter().text(rect.left_bottom(), egui::Align2::LEFT_BOTTOM, least, font.clone(), MUTED);
    ui.painter().text(rect.right_bottom(), egui::Align2::RIGHT_BOTTOM, most, font, MUTED);
}

/// A piece as it looks on the map.
pub(crate) fn paint_token(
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
            match art.portrait(piece) {
                Some((_, picture)) => {
                    let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
                    painter.image(*picture, rect.shrink(rect.width() * 0.12), whole, Color32::WHITE);
                }
                None => art.paint(painter, figure, rect, Color32::WHITE),
            }
        }
    }
}

pub(crate) fn token(ui: &mut Ui, art: &Art, scene: &Scene, piece: &Piece, side: f32) {
    let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
    paint_token(ui.painter(), art, scene, &Sides::of(scene), piece, rect);
}

/// A full-width row to pick from a list.
pub(crate) fn pick_row(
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

pub(crate) fn dropdown<T: PartialEq + Clone>(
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
pub(crate) fn word_dropdown<T: PartialEq + Copy + Display>(ui: &mut Ui, id: &str, value: &mut T, all: &[T]) {
    dropdown(ui, id, value, all.iter().map(|choice| (*choice, capital(&choice.to_string()))));
}

/// As tall as a button, so that a finger can hit it.
pub(crate) fn text_field<'a>(ui: &Ui, text: &'a mut String) -> egui::TextEdit<'a> {
    let padding = if is_compact(ui.ctx()) { (ui.spacing().interact_size.y - 18.0) / 2.0 } else { 2.0 };
    egui::TextEdit::singleline(text).margin(egui::vec2(4.0, padding.ceil()))
}

/// It takes effect when it has been typed in full, or as it is dragged.
pub(crate) fn number_field<N: egui::emath::Numeric>(value: &mut N) -> egui::DragValue<'_> {
    egui::DragValue::new(value).update_while_editing(false)
}

/// A button that takes little room, except where it is for a finger.
pub(crate) fn slim<'a>(ui: &Ui, text: impl egui::IntoAtoms<'a>) -> Button<'a> {
    match is_compact(ui.ctx()) {
        true => Button::new(text).min_size(ui.spacing().interact_size),
        false => Button::new(text).small(),
    }
}

/// A text field that takes effect on Enter or on leaving it. What cannot be read stays, with the reason.
pub(crate) fn typed<T: FromStr<Err: Display> + Display>(
    ui: &mut Ui,
    id: impl Hash + std::fmt::Debug,
    value: &mut T,
    width: f32,
) {
    typed_with_hint(ui, id, value, width, "");
}

/// The same, with what it means to leave it empty.
pub(crate) fn typed_with_hint<T: FromStr<Err: Display> + Display>(
    ui: &mut Ui,
    id: impl Hash + std::fmt::Debug,
    value: &mut T,
    width: f32,
    hint: &str,
) {
    typed_so_far(ui, id, value, width, hint);
}

/// The same. Returns what it would be if the typing stopped here.
pub(crate) fn typed_so_far<T: FromStr<Err: Display> + Display>(
    ui: &mut Ui,
    id: impl Hash + std::fmt::Debug,
    value: &mut T,
    width: f32,
    hint: &str,
) -> Option<T> {
    let (id, mut so_far) = (ui.make_persistent_id(id), None);
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let current = value.to_string();
    let draft =
        ui.data(|data| data.get_temp::<(String, String)>(id)).filter(|(of, _)| has_focus || *of == current);
    let mut text = draft.map_or_else(|| current.clone(), |(_, text)| text);
    ui.vertical(|ui| {
        let field = ui.add(text_field(ui, &mut text).id(id).hint_text(hint).desired_width(width));
        match text.parse::<T>() {
            _ if text == current => {}
            Ok(parsed) if field.lost_focus() => {
                text = current.clone();
                *value = parsed;
            }
            Ok(parsed) if field.has_focus() => so_far = Some(parsed),
            Err(cause) if !field.has_focus() => warning(ui, &cause.to_string()),
            _ => {}
        }
    });
    ui.data_mut(|data| data.insert_temp(id, (current, text)));
    so_far
}

/// The dice and kind of a creature's own blow.
pub(crate) fn blow(ui: &mut Ui, creature: &mut Creature, width: f32) {
    let mut blow = Damage { dice: creature.melee, kind: creature.traits().melee_kind };
    typed(ui, "melee", &mut blow, width);
    creature.melee = blow.dice;
    if blow.kind != creature.traits().melee_kind {
        creature.change_traits(|it| it.melee_kind = blow.kind);
    }
}

/// Two fields for a corner, in squares.
pub(crate) fn corner(ui: &mut Ui, point: &mut Point) {
    let mut numbers = point.in_squares();
    ui.horizontal(|ui| {
        let mut field =
            |n| ui.add(number_field(n).speed(0.01).max_decimals(4).range(-2000.0..=2000.0)).changed();
        if numbers.each_mut().map(&mut field).contains(&true) {
            *point = Point::from_squares(numbers);
        }
    });
}

/// Offers both versions. Returns what to tell the GM once one is chosen.
pub(crate) fn copy_button(ui: &mut Ui, text: impl Fn(Version) -> Result<String, String>) -> Option<Notice> {
    let button = slim(ui, RichText::new(format!("{} Copy", egui_phosphor::regular::COPY)).small());
    let button = ui.add(button).on_hover_text("Copy it as text, to paste into a chat");
    let menu = egui::Popup::menu(&button).show(|ui| {
        let choices = [(Version::Players, "For the players"), (Version::Gm, "For the GM, with secrets")];
        choices
            .into_iter()
            .fold(None, |chosen, (version, name)| ui.button(name).clicked().then_some(version).or(chosen))
    });
    let version = menu?.inner?;
    Some(text(version).map_or_else(Notice::Warning, |text| {
        ui.ctx().copy_text(text);
        Notice::News(format!("This is {}", version.title()))
    }))
}

/// A button with an icon alone. `name` is its tooltip, and what a screen reader or a test calls it.
pub(crate) fn icon_button(ui: &mut Ui, button: Button<'_>, name: &str) -> Response {
    let button = if is_compact(ui.ctx()) { button.min_size(ui.spacing().interact_size) } else { button };
    named(ui.add(button), egui::WidgetType::Button, name).on_hover_text(name)
}

/// Gives a name to a widget that is painted by hand.
pub(crate) fn named(response: Response, kind: egui::WidgetType, name: &str) -> Response {
    response.widget_info(|| egui::WidgetInfo::labeled(kind, response.enabled(), name));
    response
}

pub(crate) fn remove_button(ui: &mut Ui, name: &str) -> Response {
    icon_button(ui, slim(ui, egui_phosphor::regular::X), name)
}

/// A typed value that may be left empty.
pub(crate) struct Blank<T>(pub Option<T>);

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
