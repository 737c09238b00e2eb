//! The shot seen from the side: each body and barrier in turn, and what is left after it.

use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};
use egui_phosphor::regular as icon;

use crate::grid::Distance;
use crate::gui::art::Art;
use crate::gui::theme::{self, BACKDROP, LINE, MUTED, POWDER, Sides, TEXT, WARNING};
use crate::gui::widgets::{self, note};
use crate::report::{figures, reasons};
use crate::scene::Scene;
use crate::sim::{End, Footprint, Met, Target, Verdict};

const MOST_CONTACTS: usize = 9;

#[derive(Clone, Copy)]
enum Contact<'a> {
    Body(&'a Target),
    Barrier(&'a Met),
}

impl Contact<'_> {
    fn distance_and_share_after(self) -> (Distance, f64) {
        match self {
            Self::Body(target) => (target.distance, target.share_after),
            Self::Barrier(met) => (met.distance, met.share_after),
        }
    }
}

fn contacts(footprint: &Footprint) -> impl Iterator<Item = Contact<'_>> {
    (0..=footprint.barriers.len()).flat_map(move |behind| {
        let bodies = footprint
            .targets
            .iter()
            .filter(move |target| target.behind == behind && footprint.burst.is_none());
        bodies.map(Contact::Body).chain(footprint.barriers.get(behind).map(Contact::Barrier))
    })
}

pub(super) fn show(ui: &mut Ui, art: &Art, scene: &Scene, footprint: &Footprint) {
    let Some(path) = footprint.path else { return };
    let contacts: Vec<_> = contacts(footprint).take(MOST_CONTACTS).collect();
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
            widgets::item_picture(scene, item),
            Rect::from_center_size(pos2(muzzle - 17.0, flight), egui::Vec2::splat(36.0)),
            Color32::WHITE,
        );
    }

    // Contacts are spaced evenly, so that a crowd stays legible. Their distances are written below.
    let stopped = path.end == End::Barrier && contacts.len() < MOST_CONTACTS;
    let step = (far - muzzle) / (contacts.len() as f32 + if stopped { 0.15 } else { 0.8 });
    let x_of = |index: usize| muzzle + step * (index as f32 + 1.0);
    let mut share = reasons::weapon(scene, footprint).map_or(1.0, |weapon| weapon.share.fraction());
    let mut from = muzzle;
    let legs = contacts.iter().enumerate().map(|(index, it)| (x_of(index), it.distance_and_share_after().1));
    for (index, (to, after)) in legs.chain((!stopped).then_some((far, 0.0))).enumerate() {
        if share > 0.0 {
            painter.hline(
                from..=to,
                flight,
                Stroke::new(
                    1.0 + 6.0 * share.min(1.0) as f32,
                    POWDER.gamma_multiply(0.45 + 0.55 * share.min(1.0) as f32),
                ),
            );
        } else {
            painter.extend(egui::Shape::dashed_line(
                &[pos2(from, flight), pos2(to, flight)],
                Stroke::new(1.0, MUTED),
                3.0,
                3.0,
            ));
        }
        if index == 0 || share > 0.0 || step > 50.0 {
            let text = if share > 0.0 { figures::share(share) } else { "if missed".into() };
            painter.text(
                pos2(f32::midpoint(from, to), rect.top() + 10.0),
                Align2::CENTER_CENTER,
                text,
                theme::bold(10.5),
                if share > 0.0 { POWDER } else { MUTED },
            );
        }
        (from, share) = (to, after);
    }
    if let End::Range(reach) = path.end {
        painter.circle_filled(pos2(far, flight), 3.5, POWDER);
        small(far - 4.0, ground + 8.0, &format!("{:.0} ft", reach.feet()), MUTED);
    }
    let sides = Sides::of(scene);
    for (index, contact) in contacts.iter().enumerate() {
        let x = x_of(index);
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
                let width = (4.0 + 2.6 * (met.fabric.thickness.as_inches() as f32).sqrt()).min(26.0);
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
        let feet = contact.distance_and_share_after().0.feet();
        small(
            x,
            ground + 8.0,
            &if step > 34.0 { format!("{feet:.0} ft") } else { format!("{feet:.0}") },
            MUTED,
        );
    }

    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for met in &footprint.barriers {
            let (sign, color) = if met.verdict == Verdict::Stopped {
                (icon::X_CIRCLE, WARNING)
            } else {
                (icon::ARROW_CIRCLE_RIGHT, TEXT)
            };
            let line = RichText::new(format!("{sign} {}", reasons::met(scene, met))).small().color(color);
            ui.label(line).on_hover_text(figures::capital(&reasons::barrier(scene, met.section)));
        }
        if let Some(end) =
            reasons::end(scene, footprint).filter(|_| path.end != End::Barrier || footprint.burst.is_some())
        {
            note(ui, end);
        }
    });
}
