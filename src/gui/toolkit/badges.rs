//! The small signs on a token, for the map and for its legend.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Shape, Stroke};
use egui_phosphor::regular as icon;

use super::theme::{self, BACKDROP, CALM, POWDER, TEXT, WARNING, tint};
use crate::rules::{Condition, GunState};
use crate::scene::Piece;
use crate::style::{Charge, Rgb, arc};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Badge {
    Condition(Condition),
    /// With the marker's first letter.
    Marker(char),
    Hidden,
    Faulty,
    Burning,
    SetAsACharge,
    Sanded,
}

impl Badge {
    pub fn all_on(piece: &Piece) -> Vec<Self> {
        let (gun, powder) = (piece.gun.as_ref(), piece.container.as_ref());
        let up = piece.creature.iter().filter(|it| !it.is_down()).map(|it| &it.conditions);
        let initials =
            up.clone().flat_map(|it| &it.markers).filter_map(|(it, _)| it.to_string().chars().next());
        let is_burning =
            gun.is_some_and(|it| it.hangfire.is_some()) || powder.is_some_and(|it| it.fuse.is_some());
        let others = [
            (piece.label.hidden, Self::Hidden),
            (gun.is_some_and(|it| it.state != GunState::Sound), Self::Faulty),
            (is_burning, Self::Burning),
            (powder.is_some_and(|it| it.set_against.is_some()), Self::SetAsACharge),
            (powder.is_some_and(|it| it.inert), Self::Sanded),
        ];
        let conditions = up.flat_map(|it| it.iter()).map(|(it, _)| Self::Condition(it));
        conditions
            .chain(initials.map(Self::Marker))
            .chain(others.into_iter().filter(|it| it.0).map(|it| it.1))
            .collect()
    }

    pub fn paint(self, painter: &Painter, at: Pos2) {
        let (glyph, fill) = match self {
            Self::Condition(Condition::Stunned) => (icon::SPIRAL, TEXT),
            Self::Condition(Condition::Deafened) => (icon::EAR_SLASH, TEXT),
            Self::Condition(Condition::Unconscious) => (icon::MOON, TEXT),
            Self::Condition(Condition::Prone) => (icon::ARROW_LINE_DOWN, TEXT),
            Self::Condition(Condition::Burning) => (icon::FIRE, TEXT),
            Self::Marker(initial) => {
                return pip(
                    painter,
                    at,
                    &initial.to_uppercase().to_string(),
                    Color32::from_rgb(205, 175, 245),
                );
            }
            Self::Hidden => (icon::EYE_SLASH, CALM),
            Self::Faulty => (icon::WRENCH, WARNING),
            Self::Burning => (icon::HOURGLASS, POWDER),
            Self::SetAsACharge => (icon::TARGET, POWDER),
            Self::Sanded => (icon::PROHIBIT, CALM),
        };
        pip(painter, at, glyph, fill);
    }
}

pub(crate) fn pip(painter: &Painter, at: Pos2, glyph: &str, fill: Color32) {
    painter.circle(at, 7.0, fill, Stroke::new(1.0, BACKDROP));
    painter.text(at, Align2::CENTER_CENTER, glyph, FontId::proportional(11.0), BACKDROP);
}

fn points(centre: Pos2, radius: f32, part: f32) -> impl Iterator<Item = Pos2> {
    arc(Vec2::new(centre.x, centre.y), radius, part).map(|it| egui::pos2(it.x, it.y))
}

pub(crate) fn health_ring(painter: &Painter, centre: Pos2, radius: f32, (left, colour): (f32, Rgb)) {
    let width = (radius * 0.11).clamp(1.5, 3.5);
    // A circle's stroke lies outside its radius, and a line's is centred.
    painter.circle_stroke(centre, radius - width / 2.0, Stroke::new(width + 1.0, BACKDROP));
    painter.line(points(centre, radius, left).collect(), Stroke::new(width, tint(colour)));
}

pub(crate) fn charge_dial(painter: &Painter, at: Pos2, charge: Charge) {
    let (filled, colour) = charge.dial();
    painter.circle(at, 5.5, BACKDROP, Stroke::new(1.3, tint(colour)));
    let rim = Vec::from_iter(points(at, 4.2, filled));
    let mut slices = egui::Mesh::default();
    [at].iter().chain(&rim).for_each(|corner| slices.colored_vertex(*corner, tint(colour)));
    (1..rim.len() as u32).for_each(|index| slices.add_triangle(0, index, index + 1));
    painter.add(Shape::mesh(slices));
}

/// A token's number, or the size of a stack.
pub(crate) fn plaque(painter: &Painter, at: Pos2, text: &str) {
    let galley = painter.layout_no_wrap(text.into(), theme::bold(10.5), TEXT);
    let rect = egui::Rect::from_center_size(at, egui::vec2((galley.size().x + 5.0).max(13.0), 13.0));
    painter.rect(rect, 6.5, BACKDROP, (1.0, TEXT.gamma_multiply(0.6)), egui::StrokeKind::Outside);
    painter.galley(at - galley.size() / 2.0, galley, TEXT);
}

pub(crate) fn turn_ring(painter: &Painter, centre: Pos2, radius: f32) {
    painter.circle_stroke(centre, radius + 2.0, Stroke::new(5.0, BACKDROP));
    painter.circle_stroke(centre, radius + 3.0, Stroke::new(3.0, POWDER));
}
