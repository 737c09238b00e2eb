//! The example scenes, each with a small picture of its map.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, Sense, Stroke, Ui, vec2};

use crate::grid::Point;
use crate::gui::state::{Dialog, FileCommand, Next};
use crate::gui::toolkit::theme::{self, BACKDROP, LINE, MUTED, POWDER, RAISED, TEXT};
use crate::gui::toolkit::widgets::{self, paint_token};
use crate::gui::toolkit::{Art, PanelContext, Screen, is_compact, modal};
use crate::scene::{EXAMPLES, Example, Scene};
use crate::style::{Drawing, Sides};

const CARD_WIDTH: f32 = 184.0;
/// The height of a card's picture, name and rulebook.
const HEADING: f32 = 148.0;

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    dialog: Res<Dialog>,
    mut scenes: Local<Vec<(&'static Example, Scene)>>,
) -> Result {
    if !matches!(*dialog, Dialog::Gallery) {
        return Ok(());
    }
    if scenes.is_empty() {
        *scenes = EXAMPLES.iter().map(|example| Ok((example, example.read()?))).collect::<Result<_>>()?;
    }
    let (ctx, mut chosen) = (screen.ctx()?, None);
    let across = ((ctx.content_rect().width() - 52.0) / (CARD_WIDTH + 6.0)).floor().clamp(1.0, 5.0);
    let dismissed = modal(&ctx, "Examples", (CARD_WIDTH + 6.0) * across + 8.0, |ui| {
        let tallest = scenes.iter().map(|(_, scene)| about(ui, scene).size().y).fold(0.0, f32::max);
        let size = vec2(CARD_WIDTH, HEADING + tallest + 8.0);
        let height = (ctx.content_rect().height() - 100.0)
            .max(100.0)
            .min((size.y + 6.0) * scenes.len().div_ceil(across as usize) as f32);
        let mut cards = |ui: &mut Ui| {
            ui.horizontal_wrapped(|ui| {
                for (example, scene) in scenes.iter() {
                    chosen = card(ui, &panel.art, scene, size).clicked().then_some(*example).or(chosen);
                }
            });
        };
        match is_compact(&ctx) {
            true => cards(ui),
            false => {
                _ = egui::ScrollArea::vertical()
                    .min_scrolled_height(height)
                    .max_height(height)
                    .show(ui, cards)
            }
        }
    });
    if dismissed || chosen.is_some() {
        panel.send(Dialog::None);
    }
    chosen.into_iter().for_each(|example| panel.send(FileCommand::Leave(Next::Example(example))));
    Ok(())
}

fn about(ui: &Ui, scene: &Scene) -> Arc<egui::Galley> {
    ui.painter().layout(scene.setting.about.to_string(), FontId::proportional(10.5), MUTED, CARD_WIDTH - 14.0)
}

fn card(ui: &mut Ui, art: &Art, scene: &Scene, size: egui::Vec2) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let painter = ui.painter_at(rect);
    painter.rect(
        rect,
        6.0,
        RAISED,
        Stroke::new(1.5, if response.hovered() { POWDER } else { LINE }),
        egui::StrokeKind::Inside,
    );
    let picture = Rect::from_min_size(rect.min + vec2(6.0, 6.0), vec2(CARD_WIDTH - 12.0, 104.0));
    thumbnail(&painter.with_clip_rect(picture), art, scene, picture);
    let text = picture.left_bottom() + vec2(2.0, 5.0);
    painter.text(text, Align2::LEFT_TOP, &*scene.setting.name, theme::bold(13.0), TEXT);
    painter.text(
        text + vec2(0.0, 17.0),
        Align2::LEFT_TOP,
        &scene.rules.book().name,
        FontId::proportional(10.5),
        POWDER,
    );
    painter.galley(rect.min + vec2(8.0, HEADING), about(ui, scene), MUTED);
    widgets::named(response, egui::WidgetType::Button, &scene.setting.name)
        .on_hover_cursor(egui::CursorIcon::PointingHand)
}

fn thumbnail(painter: &egui::Painter, art: &Art, scene: &Scene, rect: Rect) {
    let size = scene.walls.size;
    let extent = vec2(size.width as f32, size.height as f32);
    let scale = (rect.size() / extent).min_elem();
    let at = |point: Point| {
        rect.center() + (egui::Vec2::from(point.in_squares().map(|n| n as f32)) - extent / 2.0) * scale
    };
    painter.rect_filled(rect, 3.0, BACKDROP);
    for square in size.squares() {
        let block = scene
            .walls
            .block(square)
            .map(|block| scene.rules.book().material(block.material).1.looks_like.into());
        let picture: Drawing = block.unwrap_or_else(|| scene.setting.ground_at(square).into());
        art.paint(
            painter,
            picture,
            Rect::from_center_size(at(square.centre()), egui::Vec2::splat(scale)),
            Color32::WHITE,
        );
    }
    for (_, wall) in scene.walls.iter() {
        painter.line_segment(
            [at(wall.from), at(wall.to)],
            Stroke::new(if wall.stops_shots() { 2.0 } else { 1.0 }, Color32::from_gray(225)),
        );
    }
    let sides = Sides::of(scene);
    for piece in &scene.pieces {
        let span = piece.place.span as f32;
        let centre = at(piece.place.at.centre()) + egui::Vec2::splat((span - 1.0) * scale / 2.0);
        paint_token(
            painter,
            art,
            scene,
            &sides,
            piece,
            Rect::from_center_size(centre, egui::Vec2::splat(scale * (span + 0.3))),
        );
    }
}
