//! Names, hit points, conditions and figures over the map.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Rect};
use egui_phosphor::regular as icon;

use crate::grid::{Height, SectionId};
use crate::gui::state::{Forecast, Pointer, Thing, Viewpoint, piece_at, square_at, stack_at, thing_at};
use crate::gui::toolkit::badges::{self, Badge};
use crate::gui::toolkit::theme::{self, BACKDROP, CALM, MUTED, TEXT};
use crate::gui::toolkit::{Canvas, PanelContext, Screen, tag};
use crate::report::figures::shortened;
use crate::report::figures::{capital, percent};
use crate::report::{heights, reasons, states};
use crate::rules::Size;
use crate::scene::{Piece, Scene};
use crate::style::{Charge, health, middle, spot, token_centre, token_number};

impl Canvas<'_> {
    fn status(&self, piece: &Piece, rect: Rect) {
        let standing = piece.creature.as_ref().filter(|it| !it.is_down());
        if let Some(creature) = standing {
            let radius = rect.width() * if creature.size < Size::Medium { 0.4 } else { 0.49 };
            badges::health_ring(&self.painter, rect.center(), radius, health(creature));
        }
        if !self.view.has_room_for_badges() {
            return;
        }
        // Badges keep their size, so on a small token they stand further out.
        let corners = rect.shrink((rect.width() * 0.12 - 2.0).min((rect.width() - 24.0) * 0.5));
        for (index, badge) in (0u8..8).zip(Badge::all_on(piece)) {
            badge.paint(&self.painter, corners.right_top() + egui::vec2(0.0, 1.0 + 13.0 * f32::from(index)));
        }
        if let Some(charge) = Charge::of(self.scene, piece) {
            badges::charge_dial(&self.painter, corners.left_top() + egui::Vec2::splat(3.0), charge);
        }
        let objects = || stack_at(self.scene, piece).filter(|it| it.creature.is_none());
        let stack = piece
            .creature
            .is_none()
            .then(|| objects().count())
            .filter(|it| *it > 1)
            .map(|it| format!("×{it}"));
        if let Some(text) = standing.and(token_number(piece)).or(stack.as_deref()) {
            badges::plaque(&self.painter, corners.left_bottom() + egui::vec2(2.0, -3.0), text);
        }
    }

    /// Over one that is aloft. Returns the room that it takes.
    fn altitude(&self, piece: &Piece, rect: Rect) -> Option<Rect> {
        let text = piece.place.is_aloft().then(|| format!("{}{}", icon::ARROW_UP, piece.place.elevation))?;
        let galley = self.painter.layout_no_wrap(text, theme::bold(10.5), BACKDROP);
        let badge = Align2::CENTER_BOTTOM
            .anchor_size(rect.center_top() + egui::vec2(0.0, 2.0), galley.size() + egui::vec2(7.0, 0.0));
        self.painter.rect(badge, 6.0, CALM, (1.0, BACKDROP), egui::StrokeKind::Outside);
        self.painter.galley(badge.min + egui::vec2(3.0, 0.0), galley, BACKDROP);
        Some(badge)
    }

    /// Below the token, or above it if another name is there. In a crush it is left to the hover.
    fn name(&self, piece: &Piece, rect: Rect, taken: &mut Vec<Rect>) {
        let text = match piece.creature.as_ref() {
            Some(creature) if !creature.is_down() && self.view.scale >= 40.0 => {
                format!("{} {}{}", piece.label.shown(), icon::HEART, creature.hp)
            }
            _ => shortened(piece.label.shown(), 14),
        };
        let color = if piece.creature.as_ref().is_some_and(|it| it.is_down()) { MUTED } else { TEXT };
        let galley = self.painter.layout_no_wrap(
            text,
            FontId::proportional((self.view.scale * 0.3).clamp(9.5, 13.0).round()),
            color,
        );
        let size = galley.size() + egui::vec2(4.0, -1.0);
        let places = [
            Align2::CENTER_TOP.anchor_size(rect.center_bottom(), size),
            Align2::CENTER_BOTTOM.anchor_size(rect.center_top(), size),
        ];
        if let Some(place) =
            places.into_iter().find(|place| taken.iter().all(|other| !other.intersects(place.shrink(1.0))))
        {
            self.painter.rect_filled(place, 3.0, Color32::from_black_alpha(165));
            self.painter.galley(place.min + egui::vec2(2.0, -0.5), galley, color);
            taken.push(place);
        }
    }
}

pub(super) fn paint(
    mut screen: Screen,
    panel: PanelContext,
    view: Res<Viewpoint>,
    forecast: Res<Forecast>,

    pointer: Res<Pointer>,
) -> Result {
    let scene = &*panel.shown.scene;
    let canvas = Canvas::new(screen.ctx()?, &view, scene);
    let in_view =
        scene.pieces.iter().filter(|it| !it.is_gone() && pointer.carried(it.id).is_none()).map(|it| {
            (
                it,
                view.rect_of(it.place)
                    .translate(view.to_screen(token_centre(scene, it)) - view.to_screen(middle(it.place))),
            )
        });
    let in_view: Vec<_> =
        in_view.filter(|(_, rect)| view.scale >= 8.0 && view.rect.intersects(*rect)).collect();
    let badges: Vec<Rect> = in_view
        .iter()
        .filter(|_| view.is_legible())
        .filter_map(|(piece, rect)| canvas.altitude(piece, *rect))
        .collect();
    if view.shows_names && view.is_legible() {
        let mut taken: Vec<Rect> =
            in_view.iter().map(|(_, rect)| rect.shrink(rect.width() * 0.2)).chain(badges).collect();
        let dials = in_view.iter().filter(|(piece, _)| piece.creature.is_none() && piece.gun.is_some());
        taken.extend(dials.map(|(_, rect)| Rect::from_min_size(rect.min, egui::Vec2::splat(8.0))));
        // The name of someone who is lying under another would be taken for the other's.
        let is_covered = |piece: &Piece| {
            piece.creature.as_ref().is_some_and(|it| it.is_down())
                && piece_at(scene, piece.place.at).is_some_and(|top| top.id != piece.id)
        };
        let named = in_view.iter().filter(|(piece, _)| piece.creature.is_some() && !is_covered(piece));
        named.for_each(|(piece, rect)| canvas.name(piece, *rect, &mut taken));
    }
    for (_, door) in scene.walls.iter().filter(|(_, wall)| wall.secret) {
        Badge::Hidden.paint(&canvas.painter, view.to_screen(spot(door.from).midpoint(spot(door.to))));
    }
    in_view.iter().for_each(|(piece, rect)| canvas.status(piece, *rect));
    let hovered = pointer.at.filter(|_| pointer.drag.is_none()).and_then(|at| thing_at(scene, at));
    let ground =
        pointer.hovering(scene).map(|at| scene.walls.ground(square_at(at))).filter(|it| *it != Height::ZERO);
    let ground = ground.map(|height| format!("Ground at {}", heights::level(height)));
    if let Some(text) = hovered.and_then(|thing| describe(scene, &forecast, thing)).or(ground) {
        tag(
            &canvas.painter,
            view.rect.left_bottom() + egui::vec2(8.0, -6.0),
            Align2::LEFT_BOTTOM,
            &text,
            TEXT,
        );
        if let (Some(Thing::Section(section)), Some(at)) = (hovered, pointer.at) {
            tag(
                &canvas.painter,
                view.to_screen(at) + egui::vec2(12.0, -10.0),
                Align2::LEFT_BOTTOM,
                &capital(&reasons::barrier(scene, section)),
                TEXT,
            );
        }
    }
    Ok(())
}

fn describe(scene: &Scene, forecast: &Forecast, thing: Thing) -> Option<String> {
    let breaks = |section: SectionId| {
        Some(forecast.odds.as_ref()?.breach(section).value).filter(|chance| *chance > 0.0)
    };
    Some(match thing {
        Thing::Piece(id) => {
            format!("{}: {}", scene.name_of(id), states::piece(scene, scene.piece(id)?).join(", "))
        }
        Thing::Section(section) => {
            let breaks = breaks(section)
                .map(|chance| format!("; {} to be breached", percent(chance)))
                .unwrap_or_default();
            format!(
                "{}: {}{breaks}",
                capital(&reasons::barrier(scene, section)),
                states::section(scene, section)?
            )
        }
    })
}
