//! The deployment zone, drawn with the mouse, and the locks on places and orders.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Shape, Stroke, Ui};
use egui_phosphor::regular as icon;

use super::search::Coach;
use crate::grid::Place;
use crate::gui::state::{Command, Drag, Pointer, PointerEvent, Tool, Viewpoint, objective, square_at};
use crate::gui::toolkit::theme::{CALM, MUTED, POWDER};
use crate::gui::toolkit::widgets::{self, note, section};
use crate::gui::toolkit::{Canvas, PanelContext, Screen, tag};
use crate::scene::{Edit, Limits, Piece, PieceId, Zone};

/// Changing them accepts the objective that is on show, since they belong to it.
fn change(panel: &mut PanelContext, change: impl FnOnce(&mut Limits)) {
    let scene = panel.scene();
    let Some(mut drill) = objective(&scene) else { return };
    change(Arc::make_mut(&mut drill.limits));
    panel.send(Command::edit(Edit::setting(scene.setting_with(drill))));
}

pub(super) fn show(mut screen: Screen, mut panel: PanelContext, coach: Res<Coach>) -> Result {
    let scene = panel.scene();
    let Some((drill, side)) = objective(&scene).zip(coach.side_in(&scene)) else { return Ok(()) };
    screen.tool_options(Tool::Coach, |ui| {
        section(ui, "Deployment zone");
        let zones = drill.limits.zones_of(&side);
        if zones.clone().next().is_none() {
            note(ui, "None, so everyone starts where they stand.");
        } else if ui.button("Clear the zone").clicked() {
            change(&mut panel, |limits| limits.zones.retain(|zone| zone.side != side));
        }
        section(ui, "Locks");
        let is_in_the_zone =
            |piece: &Piece| piece.container.is_some() && zones.clone().any(|it| it.holds(piece.place.at));
        let mut ours = Vec::from_iter(
            scene.pieces.iter().filter(|it| scene.side_of(it.id) == Some(&side) || is_in_the_zone(it)),
        );
        ours.sort_by_key(|piece| piece.crew.is_none());
        for piece in ours {
            ui.horizontal(|ui| locks(ui, &mut panel, &drill.limits, piece));
        }
    })
}

fn locks(ui: &mut Ui, panel: &mut PanelContext, limits: &Limits, piece: &Piece) {
    type List = fn(&mut Limits) -> &mut Vec<PieceId>;
    let (id, name) = (piece.id, piece.label.shown());
    let both: [(&str, bool, List); 2] = [
        ("Place", limits.locked_places.contains(&id), |it| &mut it.locked_places),
        ("Orders", limits.locked_orders.contains(&id), |it| &mut it.locked_orders),
    ];
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 3.0;
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        for (what, is_locked, list) in both.into_iter().rev().skip(piece.container.is_some().into()) {
            let (glyph, color, verb) = if is_locked {
                (icon::LOCK_SIMPLE, POWDER, "Unlock")
            } else {
                (icon::LOCK_SIMPLE_OPEN, MUTED, "Lock")
            };
            let button =
                egui::Button::new(egui::RichText::new(format!("{glyph} {what}")).size(10.5).color(color))
                    .small();
            if widgets::icon_button(ui, button, &format!("{verb} the {} of {name}", what.to_lowercase()))
                .clicked()
            {
                change(panel, |limits| {
                    if is_locked { list(limits).retain(|it| *it != id) } else { list(limits).push(id) }
                });
            }
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(egui::RichText::new(name).small()).truncate())
        });
    });
}

/// Each drag adds a rectangle.
pub(super) fn draw_zone(
    mut screen: Screen,
    mut panel: PanelContext,
    coach: Res<Coach>,
    (pointer, view): (Res<Pointer>, Res<Viewpoint>),
) -> Result {
    let scene = panel.scene();
    let Some(side) = coach.side_in(&scene) else { return Ok(()) };
    let canvas = Canvas::new(screen.ctx()?, &view, &scene);
    for (index, zone) in scene.setting.drill.iter().flat_map(|drill| drill.limits.zones_of(&side)).enumerate()
    {
        let rect = view.rect_of(Place::one(zone.from)).union(view.rect_of(Place::one(zone.to)));
        canvas.painter.rect_filled(rect, 0.0, CALM.gamma_multiply(0.13));
        let corners =
            [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        canvas.painter.extend(Shape::dashed_line(&corners, Stroke::new(1.5, CALM), 6.0, 4.0));
        if index == 0 {
            tag(&canvas.painter, rect.left_top(), Align2::LEFT_BOTTOM, "Deployment zone", CALM);
        }
    }
    if let (Some(PointerEvent::Drop(Drag::Frame { from })), Some(to)) = (&pointer.event, pointer.at)
        && let Some(zone) = Zone::new(side, [*from, to].map(square_at), scene.walls.size)
    {
        change(&mut panel, |limits| {
            limits.zones.retain(|old| !(old.side == zone.side && zone.holds(old.from) && zone.holds(old.to)));
            limits.zones.push(zone);
        });
    }
    Ok(())
}
