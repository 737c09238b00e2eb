//! The selection, what a click or drag is about to do, and the gaps between walls.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Rect, Stroke, StrokeKind};

use crate::grid::Place;
use crate::gui::state::{
    Drag, DraggedRoute, Gaps, Pointer, Thing, Tool, ToolState, Viewpoint, square_at, thing_at,
};
use crate::gui::toolkit::theme::{BACKDROP, CALM, POWDER, TEXT, WARNING};
use crate::gui::toolkit::{Canvas, PanelContext, Screen, tag};
use crate::scene::Piece;
use crate::sim::Route;
use crate::style::spot;

impl Canvas<'_> {
    /// Draws the way, and says how long it is.
    fn route(&self, piece: &Piece, route: &Route) -> String {
        let is_too_far = route.length > route.speed;
        let squares = [&piece.place.at].into_iter().chain(&route.squares);
        let points = squares.map(|at| self.view.rect_of(piece.place.moved_to(*at)).center());
        self.line(points.collect(), 2.5, if is_too_far { POWDER } else { CALM });
        if is_too_far {
            format!("{}, past its speed of {}", route.length, route.speed)
        } else {
            route.length.to_string()
        }
    }

    fn drag(&self, drag: &Drag, tools: &ToolState, (pointer, route): (&Pointer, &DraggedRoute), at: Vec2) {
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
                        let says = match route {
                            DraggedRoute::Found(route) => self.route(piece, route),
                            DraggedRoute::NoWay => format!("{moved} straight, with no way to walk there"),
                            DraggedRoute::None if is_stopped => {
                                format!("{moved}, and it stops. Hold Shift to lift it over")
                            }
                            DraggedRoute::None => moved.to_string(),
                        };
                        tag(&self.painter, rect.center_top(), Align2::CENTER_BOTTOM, &says, TEXT);
                    }
                }
            }
            Drag::Shift { by, .. } => {
                for wall in tools.selected.walls().into_iter().filter_map(|id| self.scene.walls.get(id)) {
                    let ends = [wall.from, wall.to].map(|end| self.view.to_screen(spot(end) + by.as_vec2()));
                    self.line(ends.into(), (0.15 * self.view.scale).max(2.0), CALM);
                }
                let pieces = tools.selected.pieces().into_iter().filter_map(|id| self.scene.piece(id));
                for place in
                    pieces.map(|it| it.place).chain(tools.selected.blocks().into_iter().map(Place::one))
                {
                    self.boxed(self.view.rect_of(place.moved_to(place.at.offset(by.x, by.y))), CALM);
                }
            }
            Drag::Frame { from } if tools.tool.paves() || matches!(tools.tool, Tool::Coach | Tool::Fog) => {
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

            Tool::Place | Tool::Block | Tool::Ground | Tool::Height | Tool::Orders | Tool::Fog
                if self.scene.walls.size.holds(square_at(at)) =>
            {
                self.boxed(self.view.rect_of(Place::one(square_at(at))), CALM);
            }
            Tool::Select | Tool::Demolish | Tool::Door | Tool::Turns => lit(Color32::from_white_alpha(140)),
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
    (gaps, route): (Res<Gaps>, Res<DraggedRoute>),
) -> Result {
    let (canvas, tools) = (Canvas::new(screen.ctx()?, &view, &panel.shown.scene), &*panel.tools);
    let alone = tools.selected.only().is_some();
    if let Some(section) = tools.to_demolish.filter(|_| tools.tool.inspects()) {
        canvas.highlight(Thing::Section(section), POWDER, true);
    }
    if !tools.tool.forecasts() && !matches!(tools.tool, Tool::Coach | Tool::Fog) {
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
        (Some(drag), Some(at)) => canvas.drag(drag, tools, (&pointer, &route), at),
        (None, Some(at)) => canvas.hover(tools, &pointer, at),
        (_, None) => {}
    }
    Ok(())
}
