//! The box: what is typed, what it would do to each, and a button for each condition.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Key, Ui};

use crate::gui::state::{Dialog, Viewpoint};
use crate::gui::toolkit::theme::POWDER;
use crate::gui::toolkit::widgets::{self, note, strong};
use crate::gui::toolkit::{PanelContext, Screen, is_compact};
use crate::report::changes::outlook;
use crate::report::figures::{capital, count, shortened};
use crate::rules::Condition;
use crate::scene::{Piece, Scene};
use crate::sim::{Change, Order, Status};

const WIDTH: f32 = 310.0;
const MOST_LISTED: usize = 8;

#[derive(Resource, Default)]
pub(super) struct Typed {
    pub text: String,
    pub has_begun: bool,
    pub is_entered: bool,
}

pub(super) fn field_id() -> egui::Id {
    egui::Id::new("change")
}

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    (dialog, view): (Res<Dialog>, Res<Viewpoint>),
    mut typed: ResMut<Typed>,
) -> Result {
    let Dialog::Change(ids) = &*dialog else { return Ok(()) };
    let (ctx, scene) = (screen.ctx()?, panel.scene());
    let pieces = Vec::from_iter(ids.iter().filter_map(|id| scene.piece(*id)));
    let area =
        egui::Area::new(field_id().with("box")).kind(egui::UiKind::Modal).order(egui::Order::Foreground);
    // On a phone the keyboard takes the bottom of the screen.
    let area = match pieces.first().filter(|_| !is_compact(&ctx)) {
        Some(first) => area.fixed_pos(view.rect_of(first.place).right_top() + egui::vec2(14.0, -8.0)),
        None => area.anchor(Align2::CENTER_TOP, [0.0, 6.0]),
    };
    let modal = egui::Modal::new(field_id().with("box")).area(area).backdrop_color(Color32::TRANSPARENT);
    let shown = modal.frame(widgets::outlined(POWDER)).show(&ctx, |ui| {
        ui.set_width(WIDTH.min(ctx.content_rect().width() - 26.0));
        typed.ask(ui, &scene, &pieces).or(conditions(ui, &scene, &pieces))
    });
    if shown.should_close() || shown.inner.is_some() {
        ctx.memory_mut(|memory| memory.surrender_focus(field_id()));
        panel.send(Dialog::None);
    }
    shown.inner.into_iter().for_each(|change| panel.order(Order::Change(ids.clone(), change)));
    Ok(())
}

impl Typed {
    fn ask(&mut self, ui: &mut Ui, scene: &Scene, pieces: &[&Piece]) -> Option<Change> {
        ui.label(strong(match pieces {
            [only] => shortened(only.label.shown(), 40),
            all => count(all.len() as u64, "target"),
        }));
        let mut is_entered =
            std::mem::take(&mut self.is_entered) || ui.input(|it| it.key_pressed(Key::Enter));
        let read = |text: &str| Change::read(text, scene.rules.book());
        ui.horizontal(|ui| {
            let field = widgets::text_field(ui, &mut self.text)
                .id(field_id())
                .hint_text("12, +5, 2d6 fire, stunned 2");
            let mut field = field.desired_width(ui.available_width() - 72.0).show(ui);
            if !field.response.has_focus() {
                field.state.cursor.set_char_range(Some(egui::text::CCursorRange::one(field.galley.end())));
                field.state.store(ui.ctx(), field_id());
                field.response.request_focus();
            }
            is_entered |= ui.add_enabled(read(&self.text).is_ok(), widgets::primary("Apply")).clicked();
        });
        match read(&self.text) {
            _ if self.text.trim().trim_matches(['+', '-']).is_empty() => {
                note(ui, "A number is damage, and + heals. Name a kind for defences to count.");
            }
            Ok(change) => {
                for piece in pieces.iter().take(MOST_LISTED) {
                    let name = shortened(piece.label.shown(), 20);
                    ui.label(
                        egui::RichText::new(format!("{name}: {}", outlook(scene, piece, change))).small(),
                    );
                }
                if pieces.len() > MOST_LISTED {
                    note(ui, format!("…and {} more", pieces.len() - MOST_LISTED));
                }
                return is_entered.then_some(change);
            }
            Err(cause) => widgets::warning(ui, &cause),
        }
        None
    }
}

/// Those with rules, then the markers that are in use anywhere in the scene.
fn conditions(ui: &mut Ui, scene: &Scene, pieces: &[&Piece]) -> Option<Change> {
    let creatures = Vec::from_iter(pieces.iter().filter_map(|it| it.creature.as_ref()));
    let in_use = scene.pieces.iter().flat_map(|it| &it.creature).flat_map(|it| &it.conditions.markers);
    let markers = indexmap::IndexSet::<_>::from_iter(in_use.map(|(marker, _)| *marker));
    let all =
        Condition::ALL.iter().copied().map(Status::Condition).chain(markers.into_iter().map(Status::Marker));
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
        for status in all.filter(|_| !creatures.is_empty()) {
            let is_on = creatures.iter().all(|it| status.is_on(it));
            let text = egui::RichText::new(capital(&status.to_string())).small();
            if ui.add(egui::Button::new(text).selected(is_on)).clicked() {
                chosen = Some(if is_on { Change::End(status) } else { Change::Give(status, None) });
            }
        }
    });
    chosen
}
