//! The selection and its orders, what a drag is about to do, the ruler, and the gaps between walls.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Rect, Shape, Stroke, StrokeKind};

use super::drags::Drag;
use super::input::Pointer;
use super::labels::tag;
use super::marks::Canvas;
use super::picking::{square_at, thing_at};
use super::{Gaps, Viewpoint, spot};
use crate::grid::{Place, SectionId, Square};
use crate::gui::desk::{Desk, Hand, Thing, Tool};
use crate::gui::theme::{BACKDROP, CALM, POWDER, Screen, TEXT, WARNING};
use crate::report::figures::capital;
use crate::scene::{Mark, PieceId, Verb};
use crate::style::drawn_width;

impl Canvas<'_> {
    /// `alone` picks out the section that was clicked.
    fn highlight(&self, thing: Thing, color: Color32, alone: bool) {
        let stroke = Stroke::new(2.0, color);
        let boxed = |place| {
            self.painter.rect_stroke(self.view.rect_of(place), 5.0, stroke, StrokeKind::Outside);
        };
        match thing {
            Thing::Piece(id) => self.scene.piece(id).into_iter().for_each(|piece| boxed(piece.place)),
            Thing::Section(SectionId::Block(square)) => boxed(Place::one(square)),
            Thing::Section(SectionId::Wall(id, index)) => {
                let Some(wall) = self.scene.walls.get(id) else { return };
                for ((from, to), stroke) in [((wall.from, wall.to), Stroke::new(1.3, color))]
                    .into_iter()
                    .chain(alone.then(|| (wall.section_ends(index), stroke)))
                {
                    let (from, to) = (spot(from), spot(to));
                    let out = (to - from).normalize_or_zero().perp()
                        * (drawn_width(wall.fabric.thickness) / 2.0 + 0.09);
                    self.painter.add(Shape::closed_line(
                        [from + out, to + out, to - out, from - out]
                            .map(|it| self.view.to_screen(it))
                            .to_vec(),
                        stroke,
                    ));
                }
            }
        }
    }

    fn boxed(&self, rect: Rect, color: Color32) {
        self.painter.rect_stroke(rect, 2.0, Stroke::new(2.0, color), StrokeKind::Inside);
    }

    fn handle(&self, at: Vec2) {
        self.painter.circle(self.view.to_screen(at), 5.0, CALM, Stroke::new(1.5, BACKDROP));
    }

    fn ruler(&self, [from, to]: [Square; 2]) {
        self.line(vec![self.centre(from), self.centre(to)], 2.5, CALM);
        [from, to].into_iter().for_each(|end| self.handle(spot(end.centre())));
        let length = self.scene.rules.book().grid.diagonals.between(from, to).to_string();
        tag(&self.painter, self.centre(to) - egui::vec2(0.0, 10.0), Align2::CENTER_BOTTOM, &length, TEXT);
    }

    /// The squares that a piece's standing orders name.
    fn ordered_squares(&self, by: PieceId) {
        for order in self.scene.setting.orders.iter().filter(|it| it.by == by && !it.done) {
            let at = order.at.and_then(|mark| if let Mark::Square(at) = mark { Some(at) } else { None });
            for (square, verb) in [(at, order.verb), (order.move_to, Verb::Move)] {
                let Some(rect) = square.map(|it| self.view.rect_of(Place::one(it))) else { continue };
                self.boxed(rect, POWDER);
                tag(
                    &self.painter,
                    rect.center_top(),
                    Align2::CENTER_BOTTOM,
                    &capital(&verb.phrase()),
                    POWDER,
                );
            }
        }
    }

    fn drag(&self, drag: &Drag, hand: &Hand, pointer: &Pointer, at: Vec2) {
        let square = |at: Vec2| self.view.rect_of(Place::one(square_at(at)));
        if let Some(ends) = drag.ends(self.scene, pointer).map(|ends| ends.map(spot)) {
            let ([a, c], feet) = (ends.map(|end| self.view.to_screen(end)), (ends[1] - ends[0]).abs() * 5.0);
            let (points, length) = match hand.tool {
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
            Drag::Carry { ids, by, .. } => {
                for (index, piece) in ids.iter().filter_map(|id| self.scene.piece(*id)).enumerate() {
                    let place = Place { at: piece.place.at.offset(by.x, by.y), ..piece.place };
                    let (rect, fits) =
                        (self.view.rect_of(place), place.squares().all(|it| self.scene.walls.has_floor(it)));
                    self.boxed(rect, if fits { CALM } else { WARNING });
                    if index == 0 {
                        let moved = self.scene.rules.book().grid.diagonals.between(piece.place.at, place.at);
                        tag(
                            &self.painter,
                            rect.center_top(),
                            Align2::CENTER_BOTTOM,
                            &moved.to_string(),
                            TEXT,
                        );
                    }
                }
            }
            Drag::Frame { from } if hand.tool == Tool::Ground => {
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

    fn hover(&self, hand: &Hand, pointer: &Pointer, at: Vec2) {
        let lit =
            |color| thing_at(self.scene, at).into_iter().for_each(|thing| self.highlight(thing, color, true));
        match hand.tool {
            Tool::Wall | Tool::Room => self.handle(spot(pointer.snapped)),
            Tool::Measure if hand.template.is_some() => self.handle(at.round()),
            Tool::Place | Tool::Block | Tool::Ground | Tool::Orders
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
    desk: Desk,
    view: Res<Viewpoint>,
    pointer: Res<Pointer>,
    gaps: Res<Gaps>,
) -> Result {
    let (canvas, hand) = (Canvas::new(screen.ctx()?, &view, &desk.shown.scene), &*desk.hand);
    let alone = hand.selected.only().is_some();
    match (hand.tool, hand.gun, hand.ruler) {
        (Tool::Aim, Some(gun), _) => canvas.highlight(Thing::Piece(gun), POWDER, true),
        (Tool::Measure, _, Some(ends)) if hand.template.is_none() => canvas.ruler(ends),
        (tool, ..) if !tool.forecasts() => {
            hand.selected.0.iter().for_each(|it| canvas.highlight(*it, CALM, alone))
        }
        _ => {}
    }
    if let (Tool::Orders, Some(Thing::Piece(id))) = (hand.tool, hand.selected.only()) {
        canvas.ordered_squares(id);
    }
    if alone && hand.tool == Tool::Select {
        let walls = hand.selected.walls().into_iter().filter_map(|id| canvas.scene.walls.get(id));
        walls.flat_map(|wall| [wall.from, wall.to]).for_each(|end| canvas.handle(spot(end)));
    }
    for gap in gaps.found() {
        let centre = view.to_screen(spot(gap.plug.from));
        canvas.painter.circle_stroke(centre, 9.0, Stroke::new(4.5, BACKDROP));
        canvas.painter.circle_stroke(centre, 9.0, Stroke::new(2.5, WARNING));
    }
    match (&pointer.drag, pointer.at) {
        (Some(drag), Some(at)) => canvas.drag(drag, hand, &pointer, at),
        (None, Some(at)) => canvas.hover(hand, &pointer, at),
        (_, None) => {}
    }
    Ok(())
}
