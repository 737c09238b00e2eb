//! The true outline of a shot or blast, range rings, and the tools' cursors.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Shape, Stroke, StrokeKind};
use rustc_hash::FxHashSet;

use super::input::{Drag, Pointer, square_at};
use super::labels::tag;
use super::walls::drawn_width;
use super::{Viewpoint, spot};
use crate::grid::{Diagonals, Feet, Place, SectionId, Square};
use crate::gui::desk::{Desk, Thing, Tool};
use crate::gui::forecast::Forecast;
use crate::gui::theme::{self, BACKDROP, CALM, POWDER, Screen, TEXT, WARNING};
use crate::scene::Scene;
use crate::sim::{Action, End, Footprint, Verdict};

const EMBER: Color32 = Color32::from_rgb(255, 128, 72);

pub(super) struct Canvas<'a> {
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
    fn line(&self, points: Vec<Pos2>, width: f32, color: Color32) {
        self.painter.line(points.clone(), Stroke::new(width + 2.0, Color32::from_black_alpha(110)));
        self.painter.line(points, Stroke::new(width, color));
    }

    fn badge(&self, at: Pos2, text: &str, fill: Color32) {
        self.painter.circle(at, 8.5, fill, Stroke::new(1.5, BACKDROP));
        self.painter.text(at, Align2::CENTER_CENTER, text, theme::bold(11.0), BACKDROP);
    }

    /// The edge of a set of squares.
    fn outline(&self, footprint: &Footprint, stroke: Stroke) {
        let inside: FxHashSet<Square> = footprint.squares.iter().map(|covered| covered.square).collect();
        for covered in &footprint.squares {
            let centre = self.centre(covered.square);
            for next in covered.square.beside().into_iter().filter(|next| !inside.contains(next)) {
                let out = (self.centre(next) - centre) / 2.0;
                self.painter.line_segment([centre + out + out.rot90(), centre + out - out.rot90()], stroke);
            }
        }
    }

    /// The edge of a range has the shape that the diagonal rule gives it.
    fn ring(&self, centre: Square, range: Feet, toward: Vec2) {
        let (centre, radius) = (spot(centre.centre()), range.0 as f32 / 5.0 + 0.5);
        let diagonals: Diagonals = self.scene.rules.book().grid.diagonals;
        let edge = |way: Vec2| {
            let length = diagonals.length(crate::grid::Point::from_squares(way.to_array().map(f64::from)));
            self.view.to_screen(centre + way * radius / length as f32)
        };
        let size = self.scene.walls.size;
        let map = egui::Rect::from_min_max(
            self.view.to_screen(Vec2::ZERO),
            self.view.to_screen(Vec2::new(size.width as f32, size.height as f32)),
        );
        if radius > (size.width + size.height) as f32 {
            return;
        }
        let points: Vec<_> =
            (0..=96u8).map(|n| edge(Vec2::from_angle(f32::from(n) / 96.0 * std::f32::consts::TAU))).collect();
        let painter = self.painter.with_clip_rect(map);
        painter.extend(Shape::dashed_line(
            &points,
            Stroke::new(1.5, Color32::from_gray(235).gamma_multiply(0.7)),
            7.0,
            6.0,
        ));
        let label_at = edge(Vec2::from_angle(-1.6 / radius).rotate(toward.normalize_or(Vec2::X)));
        if map.shrink(14.0).contains(label_at) {
            tag(&painter, label_at, Align2::CENTER_CENTER, &range.to_string(), TEXT);
        }
    }

    fn shot(&self, footprint: &Footprint) {
        let Some(path) = footprint.path else { return };
        let (from, stop) = (spot(path.from.centre()), spot(path.stop));
        let way = (spot(path.through.centre()) - from).normalize_or_zero();
        footprint.rings.iter().for_each(|range| self.ring(path.from, *range, way));
        if let Some((wedge, _)) = footprint.wedge {
            let far = footprint.squares.iter().map(|it| it.square).chain(footprint.sheltered.iter().copied());
            let length = far.map(|square| (spot(square.centre()) - from).dot(way)).fold(0.5, f32::max) + 0.5;
            let side = |sign: f32| {
                (0..=48u8).map(move |n| {
                    let out = length * f32::from(n) / 48.0;
                    let half = wedge.width_at(f64::from(out) * 5.0) as f32 / 10.0;
                    self.view.to_screen(from + way * out + way.perp() * half * sign)
                })
            };
            self.line(side(1.0).chain(side(-1.0).rev()).chain(side(1.0).take(1)).collect(), 1.5, POWDER);
        }
        // The line thins wherever the damage is cut.
        let along = |point: Vec2| (point - from).dot(way);
        let cuts = footprint
            .targets
            .iter()
            .filter(|_| footprint.wedge.is_none())
            .map(|it| (along(spot(it.square.centre())), it.share_after));
        let mut cuts: Vec<_> = cuts
            .chain(footprint.barriers.iter().map(|met| (along(spot(met.point)), met.share_after)))
            .collect();
        cuts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut reached, mut share) = (0.45, if footprint.wedge.is_some() { 0.1 } else { 1.0 });
        for (at, after) in cuts.into_iter().chain([(along(stop), 0.0)]) {
            let at = at.clamp(reached, along(stop).max(reached));
            let ends = [reached, at].map(|out| self.view.to_screen(from + way * out));
            self.line(
                ends.to_vec(),
                1.0 + 2.5 * share as f32,
                Color32::from_rgb(255, 236, 190).gamma_multiply(0.55 + 0.45 * share as f32),
            );
            (reached, share) = (at, after.min(share));
        }
        for met in footprint.barriers.iter().filter(|met| met.verdict != Verdict::Stopped) {
            self.painter.circle(
                self.view.to_screen(spot(met.point)),
                5.0,
                BACKDROP,
                Stroke::new(2.0, POWDER),
            );
        }
        let stop = self.view.to_screen(stop);
        match path.end {
            End::Barrier => self.badge(stop, egui_phosphor::regular::X, WARNING),
            End::Range(_) => _ = self.painter.circle(stop, 4.0, POWDER, Stroke::new(1.5, BACKDROP)),
            End::MapEdge | End::Aim | End::Body => {}
        }
        let sight = self.view.rect_of(Place::one(path.through));
        self.painter.rect_stroke(sight, 3.0, Stroke::new(2.0, Color32::WHITE), StrokeKind::Inside);
    }

    fn highlight(&self, thing: Thing, color: Color32) {
        let stroke = Stroke::new(2.0, color);
        let boxed = |place| {
            self.painter.rect_stroke(self.view.rect_of(place), 5.0, stroke, StrokeKind::Outside);
        };
        match thing {
            Thing::Piece(id) => self.scene.piece(id).into_iter().for_each(|piece| boxed(piece.place)),
            Thing::Section(SectionId::Block(square)) => boxed(Place::one(square)),
            Thing::Section(SectionId::Wall(id, index)) => {
                let Some(wall) = self.scene.walls.get(id) else { return };
                for ((from, to), stroke) in
                    [((wall.from, wall.to), Stroke::new(1.0, color)), (wall.section_ends(index), stroke)]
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

    fn cursor(&self, desk: &Desk, pointer: &Pointer) {
        let Some(at) = pointer.at else { return };
        let boxed = |rect: egui::Rect, color| {
            self.painter.rect_stroke(rect, 2.0, Stroke::new(2.0, color), StrokeKind::Inside);
        };
        let square = self.view.rect_of(Place::one(square_at(at)));
        match (pointer.drag, desk.hand.tool) {
            (Some(Drag::Carry { id, place, .. }), _) => {
                let fits = place.squares().all(|square| self.scene.walls.has_floor(square));
                boxed(self.view.rect_of(place), if fits { CALM } else { WARNING });
                if let Some(piece) = self.scene.piece(id) {
                    let moved = self.scene.rules.book().grid.diagonals.between(piece.place.at, place.at);
                    tag(
                        &self.painter,
                        self.view.rect_of(place).center_top(),
                        Align2::CENTER_BOTTOM,
                        &moved.to_string(),
                        TEXT,
                    );
                }
            }
            (Some(Drag::Wall { from }), _) => {
                let ends = [from, pointer.snapped].map(|end| self.view.to_screen(end));
                self.line(ends.to_vec(), drawn_width(desk.hand.fabric.thickness) * self.view.scale, CALM);
                let length = format!("{:.0} ft", from.distance(pointer.snapped) * 5.0);
                tag(&self.painter, ends[1] - egui::vec2(0.0, 12.0), Align2::CENTER_BOTTOM, &length, TEXT);
            }
            (Some(Drag::Ground { from }), _) => {
                boxed(square.union(self.view.rect_of(Place::one(from))), CALM)
            }
            (Some(Drag::Pan), _) => {}
            (_, Tool::Wall) => {
                _ = self.painter.circle(
                    self.view.to_screen(pointer.snapped),
                    5.0,
                    CALM,
                    Stroke::new(1.5, BACKDROP),
                )
            }
            (_, Tool::Place | Tool::Block | Tool::Ground | Tool::Orders)
                if self.scene.walls.size.holds(square_at(at)) =>
            {
                boxed(square, CALM)
            }
            (_, tool @ (Tool::Select | Tool::Erase | Tool::Demolish)) => {
                let color = if tool == Tool::Erase { WARNING } else { Color32::from_white_alpha(140) };
                super::input::thing_at(self.scene, at)
                    .into_iter()
                    .for_each(|thing| self.highlight(thing, color));
            }
            _ => {}
        }
    }
}

pub(super) fn paint(
    mut screen: Screen,
    desk: Desk,
    view: Res<Viewpoint>,
    forecast: Res<Forecast>,
    pointer: Res<Pointer>,
) -> Result {
    let canvas = Canvas::new(screen.ctx()?, &view, &desk.shown.scene);
    if let Some(reach) = &forecast.reach {
        let first = &reach.first.footprint;
        reach.blasts.iter().take(60).for_each(|blast| canvas.outline(blast, Stroke::new(1.3, EMBER)));
        if let Some((centre, _)) = first.burst {
            canvas.outline(first, Stroke::new(2.0, POWDER));
            if matches!(reach.action, Action::Measure { .. }) {
                canvas.painter.circle(view.to_screen(spot(centre)), 4.0, POWDER, Stroke::new(1.5, BACKDROP));
            }
        }
        canvas.shot(first);
        let blasts = reach.footprints().filter(|it| it.burst.is_some() && !reach.blasts.is_empty());
        for (number, blast) in (1..).zip(blasts) {
            canvas.badge(
                view.rect_of(Place::one(blast.origin)).left_top() + egui::Vec2::splat(3.0),
                &format!("{number}"),
                EMBER,
            );
        }
    }
    match (desk.hand.tool, desk.hand.gun) {
        (Tool::Aim, Some(gun)) => canvas.highlight(Thing::Piece(gun), POWDER),
        (tool, _) if !tool.forecasts() => {
            desk.hand.selected.into_iter().for_each(|thing| canvas.highlight(thing, CALM))
        }
        _ => {}
    }
    canvas.cursor(&desk, &pointer);
    Ok(())
}
