//! Reads the mouse on the map into the [`Pointer`], and pans and zooms.

use bevy::prelude::*;
use bevy_egui::egui::{self, CursorIcon, PointerButton, Response};

use crate::gui::state::{Drag, Pointer, PointerEvent, Tool, ViewCommand, Viewpoint, point_at, snapped};
use crate::gui::toolkit::{PanelContext, Screen, is_asking, is_compact};

pub(super) fn read(
    mut screen: Screen,
    mut panel: PanelContext,
    view: Res<Viewpoint>,
    mut pointer: ResMut<Pointer>,
    mut is_pinching: Local<bool>,
) -> Result {
    screen.take("map", |ui| {
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), egui::Sense::click_and_drag());
        let (rect, ui_zoom, is_compact) = (response.rect, ui.ctx().zoom_factor(), is_compact(ui.ctx()));
        if (view.rect, view.ui_zoom, view.is_compact) != (rect, ui_zoom, is_compact) {
            panel.send(ViewCommand::Resize { rect, ui_zoom, is_compact });
        }
        pointer.is_touch = ui.input(|input| is_touch(&input.events).unwrap_or(pointer.is_touch));
        let (pinch, is_down) = ui.input(|input| (input.multi_touch(), input.any_touches()));
        if let Some(pinch) = pinch.filter(|it| rect.contains(it.center_pos) && !is_asking(ui.ctx())) {
            panel.send(ViewCommand::Pan(pinch.translation_delta));
            panel.send(ViewCommand::Zoom(pinch.zoom_delta, pinch.center_pos));
        }
        // Whatever the first finger had begun is dropped, and the last to leave does nothing.
        if *is_pinching || pinch.is_some() {
            (pointer.at, pointer.drag, pointer.event, *is_pinching) = (None, None, None, is_down);
            return;
        }
        let factor = ui.input(|input| (input.smooth_scroll_delta.y / 300.0).exp() * input.zoom_delta());
        if let Some(position) = response.hover_pos().filter(|_| factor != 1.0) {
            panel.send(ViewCommand::Zoom(factor, position));
        }
        follow(&mut pointer, &response, &panel, &view);
        if let Some(Drag::Pan) = pointer.drag.as_ref().filter(|_| response.drag_delta() != egui::Vec2::ZERO) {
            panel.send(ViewCommand::Pan(response.drag_delta()));
        }
        if pointer.hovering(&panel.shown.scene).is_some() && panel.tools.tool != Tool::Select {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
    })
}

/// `None` if nothing has pointed in this frame. A finger comes as a mouse as well.
fn is_touch(events: &[egui::Event]) -> Option<bool> {
    let has = |is_one: fn(&egui::Event) -> bool| events.iter().any(is_one);
    let by_finger = has(|it| matches!(it, egui::Event::Touch { .. }));
    (by_finger || has(|it| matches!(it, egui::Event::PointerMoved(_)))).then_some(by_finger)
}

fn follow(pointer: &mut Pointer, response: &Response, panel: &PanelContext, view: &Viewpoint) {
    let (shift, origin) = response.ctx.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
    let (scene, snaps) = (&*panel.shown.scene, panel.tools.settings.snaps != shift);
    let extent = Vec2::new(scene.walls.size.width as f32, scene.walls.size.height as f32);
    let snap = |at: Vec2| match at.clamp(Vec2::ZERO, extent) {
        at if snaps => snapped(scene, at),
        at => point_at(at),
    };
    pointer.at = response.interact_pointer_pos().or(response.hover_pos()).map(|it| view.to_map(it));
    (pointer.snapped, pointer.shift, pointer.event) = (pointer.at.map_or(pointer.snapped, snap), shift, None);

    if response.drag_started() {
        let with_tool =
            origin.map(|it| view.to_map(it)).filter(|_| response.dragged_by(PointerButton::Primary));
        pointer.drag =
            Some(with_tool.map_or(Drag::Pan, |at| Drag::begin(scene, &panel.tools, at, snap(at), shift)));
        pointer.presses += 1;
    }
    if let Some(mut drag) = pointer.drag.take() {
        pointer.at.into_iter().for_each(|at| drag.follow(scene, at, shift));
        if response.dragged() {
            pointer.drag = Some(drag)
        } else {
            pointer.event = Some(PointerEvent::Drop(drag))
        }
    } else if let Some(at) = pointer.hovering(scene) {
        if response.clicked_by(PointerButton::Primary) {
            let again = response.double_clicked() || response.triple_clicked();
            (pointer.event, pointer.presses) = (Some(PointerEvent::Click { at, again }), pointer.presses + 1);
        } else if response.secondary_clicked() {
            pointer.event = Some(PointerEvent::RightClick { at });
        }
    }
}
