//! The shot seen from the side: each body and barrier in turn, and what is left after it.

use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};
use egui_phosphor::regular as icon;

use super::explained::Asked;
use crate::gui::toolkit::Art;
use crate::gui::toolkit::theme::{self, BACKDROP, CALM, LINE, MUTED, POWDER, TEXT, WARNING};
use crate::gui::toolkit::widgets::{self, note};
use crate::report::rule_help::Rule;
use crate::report::{figures, heights, reasons};
use crate::scene::Scene;
use crate::sim::{End, Footprint, Path, Verdict};
use crate::style::{Contact, Drawing, Paint, Profile, Shape, Sides, Strip};

pub(super) fn show(ui: &mut Ui, art: &Art, scene: &Scene, footprint: &Footprint, asked: &mut Asked) {
    let Some(path) = footprint.path else { return };
    asked.part(ui, Rule::Path, |ui| match Profile::new(scene, footprint, ui.available_width()) {
        Some(profile) => to_scale(ui, art, scene, &profile),
        None => in_turn(ui, art, scene, footprint, path),
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for sentence in heights::of_shot(scene, footprint) {
            asked.part(ui, Rule::Height, |ui| _ = ui.label(RichText::new(sentence).small().color(CALM)));
        }
        for met in &footprint.barriers {
            let (sign, color) = if met.verdict == Verdict::Stopped {
                (icon::X_CIRCLE, WARNING)
            } else {
                (icon::ARROW_CIRCLE_RIGHT, TEXT)
            };
            let line =
                RichText::new(format!("{sign} {}", reasons::barrier_hit(scene, met))).small().color(color);
            let name = figures::capital(&reasons::barrier(scene, met.section));
            asked.part(ui, Rule::Walls, |ui| _ = ui.label(line).on_hover_text(name));
        }
        if let Some(end) =
            reasons::end(scene, footprint).filter(|_| path.end != End::Barrier || footprint.burst.is_some())
        {
            note(ui, end);
        }
    });
}

fn to_scale(ui: &mut Ui, art: &Art, scene: &Scene, profile: &Profile) {
    let (rect, response) = ui.allocate_exact_size(vec2(profile.size.x, profile.size.y), Sense::hover());
    widgets::named(response, egui::WidgetType::Image, "The shot from the side, to scale");
    let (painter, sides) = (ui.painter_at(rect), Sides::of(scene));
    let at = |place: glam::Vec2| rect.min + vec2(place.x, place.y);
    painter.rect_filled(rect, 5.0, BACKDROP);
    for shape in profile.shapes() {
        match shape {
            Shape::Rectangle([from, to], Paint::Plain(colour)) => {
                _ = painter.rect_filled(Rect::from_two_pos(at(from), at(to)), 0.0, theme::tint(colour))
            }
            Shape::Rectangle([from, to], Paint::Tiled(tile)) => {
                let slab = Rect::from_two_pos(at(from), at(to));
                let part = Rect::from_min_size(pos2(0.1, 0.0), (slab.size() / 44.0).min(vec2(0.9, 1.0)));
                painter.image(art.texture(tile), slab, part, Color32::WHITE);
            }
            Shape::Line(points, width, colour) => {
                _ = painter
                    .line(points.into_iter().map(at).collect(), Stroke::new(width, theme::tint(colour)))
            }
            Shape::Dashes(ends, colour) => painter.extend(egui::Shape::dashed_line(
                &ends.map(at),
                Stroke::new(1.0, theme::tint(colour)),
                3.0,
                3.0,
            )),
            Shape::Dot(centre, radius, colour) => {
                _ = painter.circle_filled(at(centre), radius, theme::tint(colour))
            }
            Shape::Text(centre, text, colour) => {
                _ = painter.text(
                    at(centre),
                    Align2::CENTER_CENTER,
                    text,
                    FontId::proportional(10.5),
                    theme::tint(colour),
                )
            }
            Shape::Token(id, centre, side) => {
                let place = Rect::from_center_size(at(centre), egui::Vec2::splat(side));
                scene
                    .piece(id)
                    .into_iter()
                    .for_each(|piece| widgets::paint_token(&painter, art, scene, &sides, piece, place));
            }
        }
    }
}

/// On the flat a true scale would show nothing, so each body and barrier gets the same room.
fn in_turn(ui: &mut Ui, art: &Art, scene: &Scene, footprint: &Footprint, path: Path) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 78.0), Sense::hover());
    let painter = ui.painter_at(rect);
    let (flight, ground, muzzle, far) =
        (rect.top() + 39.0, rect.bottom() - 17.0, rect.left() + 40.0, rect.right() - 14.0);
    let small = |x: f32, y: f32, text: &str, color| {
        painter.text(pos2(x, y), Align2::CENTER_CENTER, text, FontId::proportional(10.5), color)
    };
    painter.rect_filled(rect, 5.0, BACKDROP);
    painter.hline(rect.x_range().shrink(6.0), ground, Stroke::new(1.0, LINE));
    if let Some(item) = footprint.actor.and_then(|id| scene.piece(id)?.item()) {
        art.paint(
            &painter,
            Drawing::of_item(scene, item),
            Rect::from_center_size(pos2(muzzle - 17.0, flight), egui::Vec2::splat(36.0)),
            Color32::WHITE,
        );
    }

    let Some(Strip { contacts, legs, step }) = Strip::new(scene, footprint, muzzle, far) else { return };
    for leg in legs {
        let ends = [pos2(leg.from, flight), pos2(leg.to, flight)];
        if leg.share > 0.0 {
            painter.line_segment(
                ends,
                Stroke::new(1.0 + 6.0 * leg.share, POWDER.gamma_multiply(0.45 + 0.55 * leg.share)),
            );
        } else {
            painter.extend(egui::Shape::dashed_line(&ends, Stroke::new(1.0, MUTED), 3.0, 3.0));
        }
        let (at, color) = (
            pos2(leg.from.midpoint(leg.to), rect.top() + 10.0),
            if leg.share > 0.0 { POWDER } else { MUTED },
        );
        painter.text(at, Align2::CENTER_CENTER, leg.label, theme::bold(10.5), color);
    }
    if let End::Range(reach) = path.end {
        painter.circle_filled(pos2(far, flight), 3.5, POWDER);
        small(far - 4.0, ground + 8.0, &format!("{:.0} ft", reach.feet()), MUTED);
    }
    let sides = Sides::of(scene);
    for (contact, x, distance) in contacts {
        match contact {
            Contact::Body(target) => {
                let Some(piece) = scene.piece(target.id) else { continue };
                let side = (22.0 + 5.0 * piece.place.span as f32).min(step);
                widgets::paint_token(
                    &painter,
                    art,
                    scene,
                    &sides,
                    piece,
                    Rect::from_center_size(pos2(x, flight), egui::Vec2::splat(side)),
                );
            }
            Contact::Barrier(met) => {
                let width = Strip::slab_width(met.fabric.thickness);
                let slab =
                    Rect::from_x_y_ranges(x - width / 2.0..=x + width / 2.0, rect.top() + 19.0..=ground);
                let texture = art.texture(scene.rules.book().material(met.fabric.material).1.looks_like);
                painter.image(
                    texture,
                    slab,
                    Rect::from_min_size(pos2(0.1, 0.0), slab.size() / 44.0),
                    Color32::WHITE,
                );
                if met.verdict == Verdict::Stopped {
                    painter.circle(pos2(slab.left(), flight), 5.0, WARNING, Stroke::new(1.5, BACKDROP));
                } else {
                    painter.hline(slab.x_range(), flight, Stroke::new(9.0, BACKDROP));
                    painter.hline(slab.x_range(), flight, Stroke::new(2.0, POWDER));
                }
            }
        }
        small(x, ground + 8.0, &distance, MUTED);
    }
}
