//! The mouse on the map: where it is, and whether it is hovering, clicking or dragging.

use bevy::prelude::*;
use bevy_egui::egui::{self, CursorIcon, PointerButton};

use super::drags::Drag;
use super::picking::{point_at, snapped, square_at, thing_at};
use super::{Viewpoint, tools};
use crate::grid::Point;
use crate::gui::desk::{Desk, Tool};
use crate::gui::theme::Screen;
use crate::scene::PieceId;

#[derive(Resource, Default)]
pub(super) struct Pointer {
    /// In squares, while it is over the map's part of the window.
    pub at: Option<Vec2>,
    /// Where a wall would end.
    pub snapped: Point,
    pub shift: bool,
    pub drag: Option<Drag>,
    /// Counts presses, so that each stroke of a brush is its own step to undo.
    pub strokes: u32,
}

impl Pointer {
    /// How far a piece has been carried, if it is in hand.
    pub fn carried(&self, id: PieceId) -> Option<IVec2> {
        match &self.drag {
            Some(Drag::Carry { ids, by, .. }) if ids.contains(&id) => Some(*by),
            _ => None,
        }
    }
}

pub(super) fn handle(
    mut screen: Screen,
    mut desk: Desk,
    mut view: ResMut<Viewpoint>,
    mut pointer: ResMut<Pointer>,
) -> Result {
    screen.take("map", |ui| {
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), egui::Sense::click_and_drag());
        (view.rect, view.ui_zoom) = (response.rect, ui.ctx().zoom_factor());
        if let Some(position) = response.hover_pos() {
            let factor = ui.input(|input| (input.smooth_scroll_delta.y / 300.0).exp() * input.zoom_delta());
            if factor != 1.0 {
                view.zoom(factor, position);
            }
        }
        pointer.shift = ui.input(|input| input.modifiers.shift);
        let (scene, snaps) = (desk.scene(), desk.hand.snaps != pointer.shift);
        let extent = Vec2::new(scene.walls.size.width as f32, scene.walls.size.height as f32);
        let snap = |at: Vec2| match at.clamp(Vec2::ZERO, extent) {
            at if snaps => snapped(&scene, at),
            at => point_at(at),
        };
        pointer.at =
            response.interact_pointer_pos().or(response.hover_pos()).map(|position| view.to_map(position));
        pointer.snapped = pointer.at.map_or(pointer.snapped, snap);

        if response.drag_started() {
            let origin = ui.input(|input| input.pointer.press_origin()).map(|origin| view.to_map(origin));
            let with_tool = origin.filter(|_| response.dragged_by(PointerButton::Primary));
            let drag = with_tool.map_or(Drag::Pan, |at| Drag::begin(&scene, &desk.hand, at, snap(at)));
            (pointer.drag, pointer.strokes) = (Some(drag), pointer.strokes + 1);
        }
        if let Some(mut drag) = pointer.drag.take() {
            if matches!(drag, Drag::Pan) {
                view.pan(response.drag_delta());
            }
            drag.follow(&mut desk, &pointer);
            if response.dragged() { pointer.drag = Some(drag) } else { drag.end(&mut desk, &pointer) }
        }

        let over_map =
            pointer.at.filter(|at| pointer.drag.is_none() && scene.walls.size.holds(square_at(*at)));
        let hovered = over_map.and_then(|at| tools::question(&scene, &desk.hand, at));
        if desk.hand.hovered != hovered {
            // With nothing pinned for this tool, the card keeps the last thing asked about.
            let last = std::mem::take(&mut desk.hand.hovered);
            if hovered.is_none() && desk.hand.question().is_none() && last.is_some() {
                desk.hand.pinned = last;
            }
            desk.hand.hovered = hovered;
        }
        let Some(at) = over_map else { return };
        if response.clicked_by(PointerButton::Primary) {
            pointer.strokes += 1;
            tools::click(&mut desk, &pointer, at, response.double_clicked());
        } else if response.secondary_clicked() {
            match (hovered, thing_at(&scene, at)) {
                (Some(action), _) => desk.hand.pinned = Some(action),
                (None, Some(thing)) => desk.hand.select(thing),
                (None, None) => {}
            }
        }
        let is_plain = desk.hand.tool == Tool::Select;
        ui.ctx().set_cursor_icon(if is_plain { CursorIcon::Default } else { CursorIcon::Crosshair });
    })
}
