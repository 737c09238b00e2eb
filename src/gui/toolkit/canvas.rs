//! Painting over the map, in its own coordinates.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind};

use super::theme::{BACKDROP, CALM};
use crate::grid::{Place, SectionId, Square};
use crate::gui::state::{Thing, Viewpoint};
use crate::scene::Scene;
use crate::style::{drawn_width, spot};

pub(crate) struct Canvas<'a> {
    pub painter: Painter,
    pub view: &'a Viewpoint,
    pub scene: &'a Scene,
}

impl<'a> Canvas<'a> {
    pub fn new(ctx: egui::Context, view: &'a Viewpoint, scene: &'a Scene) -> Self {
        Self { painter: Painter::new(ctx, egui::LayerId::background(), view.rect), view, scene }
    }

    pub fn centre(&self, square: Square) -> Pos2 {
        self.view.to_screen(spot(square.centre()))
    }

    /// With a dark edge, so that it shows on any ground.
    pub fn line(&self, points: Vec<Pos2>, width: f32, color: Color32) {
        self.painter.line(points.clone(), Stroke::new(width + 2.0, Color32::from_black_alpha(110)));
        self.painter.line(points, Stroke::new(width, color));
    }

    /// `alone` picks out the section that was clicked.
    pub fn highlight(&self, thing: Thing, color: Color32, alone: bool) {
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

    pub fn boxed(&self, rect: Rect, color: Color32) {
        self.painter.rect_stroke(rect, 2.0, Stroke::new(2.0, color), StrokeKind::Inside);
    }

    pub fn handle(&self, at: Vec2) {
        self.painter.circle(self.view.to_screen(at), 5.0, CALM, Stroke::new(1.5, BACKDROP));
    }
}

pub(crate) fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, color: Color32) -> Rect {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(11.0), color);
    let rect = anchor.anchor_size(at, galley.size() + egui::vec2(6.0, 0.0));
    painter.rect_filled(rect, 3.0, Color32::from_black_alpha(185));
    painter.galley(rect.min + egui::vec2(3.0, 0.0), galley, color);
    rect
}
