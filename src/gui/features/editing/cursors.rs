//! The selection, what a click or drag is about to do, and the gaps between walls.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Rect, Stroke, StrokeKind};

use crate::grid::Place;
use crate::gui::state::{Drag, Gaps, Pointer, Tool, ToolState, Viewpoint, square_at, thing_at};
use crate::gui::toolkit::theme::{BACKDROP, CALM, TEXT, WARNING};
use crate::gui::toolkit::{Canvas, PanelContext, Screen, tag};
use crate::style::spot;

impl Canvas<'_> {
    fn drag(&self, drag: &Drag, tools: &ToolState, pointer: &Pointer, at: Vec2) {
        let square = |at: Vec2| self.view.rect_of(Place::one(square_at(at)));
        if let Some(ends) = drag.ends(self.scene, pointer).map(|ends| ends.map(spot)) {
            let ([a, c], feet) = (ends.map(|end| self.view.to_screen(end)), (ends[1] - ends[0]).abs() * 5.0);
            let (points, length) = match tools.tool {
                Tool::Room => (
                    vec![a, egui::pos2(c.x, a.y), c, egui::pos2(a.x, c.y), a],
                    format!("{:.0} x {:.0} ft", feet.x, feet.y),
                ),
                _ => (vec![a, c], format!("{:.0} ft", feet.length())),
            };
            self.line(points, (0.15 * self.view.scale).max(2.0), CALM);
            tag(&self.painter, c - egui::vec2(0.0, 12.0), Align2::CENTER_BOTTOM, &length, TEXT);
        }
        match drag {
            Drag::Carry { ids, by, grip } => {
                let is_stopped = grip.offset(by.x, by.y) != square_at(at);
                for (index, piece) in ids.iter().filter_map(|id| self.scene.piece(*id)).enumerate() {
                    let place = Place { at: piece.place.at.offset(by.x, by.y), ..piece.place };
                    let (rect, fits) = (self.view.rect_of(place), self.scene.walls.has_space_for(place));
                    self.boxed(rect, if fits { CALM } else { WARNING });
                    if index == 0 {
                        let moved = self.scene.rules.book().grid.diagonals.between(piece.place.at, place.at);
                        tag(
                            &self.painter,
                            rect.center_top(),
                            Align2::CENTER_BOTTOM,
                            &if is_stopped {
                                format!("{moved}, and it stops. Hold Shift to lift it over")
                            } else {
                                moved.to_string()
                            },
                            TEXT,
                        );
                    }
                }
            }
            Drag::Frame { from } if tools.tool.paves() || tools.tool == Tool::Coach => {
                self.boxed(square(at).union(square(*from)), CALM)
            }
            Drag::Frame { from } => {
                let rect = Rect::from_two_pos(self.view.to_screen(*from), self.view.to_screen(at));
                self.painter.rect(
                    rect,
                    0.0,
                    CALM.gamma_multiply(0.15),
                    Stroke::new(1.0, CALM),
                    StrokeKind::Middle,
                );
            }
            _ => {}
        }
    }

    fn hover(&self, tools: &ToolState, pointer: &Pointer, at: Vec2) {
        let lit =
            |color| thing_at(self.scene, at).into_iter().for_each(|thing| self.highlight(thing, color, true));
        match tools.tool {
            Tool::Wall | Tool::Room => self.handle(spot(pointer.snapped)),

            Tool::Place | Tool::Block | Tool::Ground | Tool::Height | Tool::Orders
                if self.scene.walls.size.holds(square_at(at)) =>
            {
                self.boxed(self.view.rect_of(Place::one(square_at(at))), CALM);
            }
            Tool::Select | Tool::Demolish | Tool::Door => lit(Color32::from_white_alpha(140)),
            Tool::Erase => lit(WARNING),
            _ => {}
        }
    }
}

pub(super) fn paint(
    mut screen: Screen,
    panel: PanelContext,
    view: Res<Viewpoint>,
    pointer: Res<Pointer>,
    gaps: Res<Gaps>,
) -> Result {
    let (canvas, tools) = (Canvas::new(screen.ctx()?, &view, &panel.shown.scene), &*panel.tools);
    let alone = tools.selected.only().is_some();
    if !tools.tool.forecasts() && tools.tool != Tool::Coach {
        tools.selected.0.iter().for_each(|it| canvas.highlight(*it, CALM, alone));
    }
    if alone && tools.tool == Tool::Select {
        let walls = tools.selected.walls().into_iter().filter_map(|id| canvas.scene.walls.get(id));
        walls.flat_map(|wall| [wall.from, wall.to]).for_each(|end| canvas.handle(spot(end)));
    }
    for gap in gaps.found() {
        let centre = view.to_screen(spot(gap.plug.from));
        canvas.painter.circle_stroke(centre, 9.0, Stroke::new(4.5, BACKDROP));
        canvas.painter.circle_stroke(centre, 9.0, Stroke::new(2.5, WARNING));
    }
    match (&pointer.drag, pointer.at) {
        (Some(drag), Some(at)) => canvas.drag(drag, tools, &pointer, at),
        (None, Some(at)) => canvas.hover(tools, &pointer, at),
        (_, None) => {}
    }
    Ok(())
}
