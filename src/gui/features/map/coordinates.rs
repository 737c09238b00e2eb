//! The numbers of the columns and rows, as files and commands count them.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId};

use crate::grid::Square;
use crate::gui::state::{Pointer, Viewpoint, square_at};
use crate::gui::toolkit::theme::{MUTED, POWDER, TEXT};
use crate::gui::toolkit::{Canvas, PanelContext, Screen};

/// They lie along the map's edges, or along the view's once those are out of sight.
pub(super) fn paint(
    mut screen: Screen,
    panel: PanelContext,
    view: Res<Viewpoint>,
    pointer: Res<Pointer>,
) -> Result {
    let canvas = Canvas::new(screen.ctx()?, &view, &panel.shown.scene);
    let ([from, to], pointed) =
        (view.in_sight(canvas.scene.walls.size), pointer.hovering(canvas.scene).map(square_at));
    let every = [1, 2, 5, 10, 20, 50].into_iter().find(|it| *it as f32 * view.scale >= 24.0).unwrap_or(100);
    let outside = view.to_screen(Vec2::ZERO) - egui::vec2(9.0, 8.0);
    let edge = outside.max(view.rect.min + egui::vec2(8.0, 7.0));
    let number = |n: i32, pointed: Option<i32>, at: egui::Pos2, is_on_the_map: bool| {
        let is_crowded = pointed.is_some_and(|it| it != n && ((it - n).abs() as f32) * view.scale < 16.0);
        if pointed == Some(n) || (n % every == 0 && !is_crowded) {
            let color = if pointed == Some(n) {
                POWDER
            } else if is_on_the_map {
                TEXT
            } else {
                MUTED
            };
            let galley = canvas.painter.layout_no_wrap(n.to_string(), FontId::proportional(10.5), color);
            let rect = Align2::CENTER_CENTER.anchor_size(at, galley.size());
            if is_on_the_map {
                canvas.painter.rect_filled(
                    rect.expand2(egui::vec2(2.0, 0.0)),
                    2.0,
                    Color32::from_black_alpha(150),
                );
            }
            canvas.painter.galley(rect.min, galley, color);
        }
    };
    for x in from.x..=to.x {
        number(
            x,
            pointed.map(|it| it.x),
            egui::pos2(canvas.centre(Square::new(x, 0)).x, edge.y),
            edge.y > outside.y,
        );
    }
    for y in from.y..=to.y {
        number(
            y,
            pointed.map(|it| it.y),
            egui::pos2(edge.x, canvas.centre(Square::new(0, y)).y),
            edge.x > outside.x,
        );
    }
    Ok(())
}
