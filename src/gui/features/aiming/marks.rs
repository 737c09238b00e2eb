//! The true outline of a shot or blast, and range rings.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Shape, Stroke, StrokeKind};
use egui_phosphor::regular as icon;

use crate::grid::{Diagonals, Feet, Place, Square};
use crate::gui::state::{Forecast, Pointer, Thing, Tool, Viewpoint};
use crate::gui::toolkit::theme::{self, BACKDROP, CALM, POWDER, TEXT, WARNING};
use crate::gui::toolkit::{Canvas, PanelContext, Screen, badges, tag};
use crate::sim::{Action, End, Footprint, Verdict};
use crate::style::{Rgb, cone_outline, edges, flight, spot};

const EMBER: Color32 = theme::tint(Rgb::EMBER);

impl Canvas<'_> {
    fn badge(&self, at: Pos2, text: &str, fill: Color32) {
        self.painter.circle(at, 8.5, fill, Stroke::new(1.5, BACKDROP));
        self.painter.text(at, Align2::CENTER_CENTER, text, theme::bold(11.0), BACKDROP);
    }

    fn outline(&self, footprint: &Footprint, stroke: Stroke) {
        for ends in edges(footprint) {
            self.painter.line_segment(ends.map(|end| self.view.to_screen(end)), stroke);
        }
    }

    /// The edge of a range has the shape that the diagonal rule gives it.
    fn ring(&self, centre: Square, range: Feet, toward: Vec2) {
        let (centre, radius) = (spot(centre.centre()), range.0 as f32 / 5.0 + 0.5);
        let diagonals: Diagonals = self.scene.rules.book().grid.diagonals;
        let edge = |way: Vec2| {
            let length = diagonals.length(way.to_array().map(f64::from));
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

    fn ruler(&self, [from, to]: [Square; 2]) {
        self.line(vec![self.centre(from), self.centre(to)], 2.5, CALM);
        [from, to].into_iter().for_each(|end| self.handle(spot(end.centre())));
        let length = self
            .scene
            .rules
            .book()
            .grid
            .diagonals
            .in_space(self.scene.walls.spot_on(from), self.scene.walls.spot_on(to))
            .to_string();
        tag(&self.painter, self.centre(to) - egui::vec2(0.0, 10.0), Align2::CENTER_BOTTOM, &length, TEXT);
    }

    fn shot(&self, footprint: &Footprint) {
        let Some(path) = footprint.path else { return };
        let (from, stop) = (spot(path.from().centre()), spot(path.stop));
        let way = (spot(path.through().centre()) - from).normalize_or_zero();
        footprint.rings.iter().for_each(|range| self.ring(path.from(), *range, way));
        self.line(
            cone_outline(footprint).into_iter().map(|it| self.view.to_screen(it)).collect(),
            1.5,
            POWDER,
        );
        for (ends, share) in flight(footprint) {
            let color = Color32::from_rgb(255, 236, 190).gamma_multiply(0.55 + 0.45 * share);
            self.line(ends.map(|end| self.view.to_screen(end)).to_vec(), 1.0 + 2.5 * share, color);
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
            End::Barrier | End::Ground => self.badge(stop, icon::X, WARNING),
            End::Range(_) => _ = self.painter.circle(stop, 4.0, POWDER, Stroke::new(1.5, BACKDROP)),
            End::MapEdge | End::Aim | End::Body => {}
        }
        let sight = self.view.rect_of(Place::one(path.through()));
        self.painter.rect_stroke(sight, 3.0, Stroke::new(2.0, Color32::WHITE), StrokeKind::Inside);
    }
}

pub(super) fn paint(
    mut screen: Screen,
    panel: PanelContext,
    view: Res<Viewpoint>,
    forecast: Res<Forecast>,
    pointer: Res<Pointer>,
) -> Result {
    let canvas = Canvas::new(screen.ctx()?, &view, &panel.shown.scene);
    match (panel.tools.tool, panel.tools.gun, panel.tools.ruler) {
        (Tool::Aim, Some(gun), _) => canvas.highlight(Thing::Piece(gun), POWDER, true),
        (Tool::Area, ..) if let Some(user) = panel.tools.settings.area.by => {
            canvas.highlight(Thing::Piece(user), POWDER, true)
        }
        (tool @ (Tool::Area | Tool::Measure), ..)
            if tool == Tool::Area || panel.tools.settings.template.is_some() =>
        {
            if let Some(at) = pointer.hovering(canvas.scene) {
                canvas.handle(at.round());
            }
        }
        (Tool::Measure, _, Some(ends)) => canvas.ruler(ends),
        _ => {}
    }
    if let Some(reach) = &forecast.reach {
        let first = &reach.first.footprint;
        reach.blasts.iter().take(60).for_each(|blast| canvas.outline(blast, Stroke::new(1.3, EMBER)));
        if let Some((centre, _)) = first.burst {
            canvas.outline(first, Stroke::new(2.0, POWDER));
            if matches!(reach.action, Action::Measure(_) | Action::Effect(..)) {
                canvas.painter.circle(view.to_screen(spot(centre)), 4.0, POWDER, Stroke::new(1.5, BACKDROP));
            }
        }
        canvas.shot(first);
        for friend in reach.friends_in_the_way(canvas.scene) {
            let rect = view.rect_of(friend.place);
            canvas.painter.circle_stroke(rect.center(), rect.width() * 0.56, Stroke::new(2.5, WARNING));
            badges::pip(&canvas.painter, rect.center_top(), icon::WARNING, WARNING);
        }

        let blasts = reach.footprints().filter(|it| it.burst.is_some() && !reach.blasts.is_empty());
        for (number, blast) in (1..).zip(blasts) {
            canvas.badge(
                view.rect_of(Place::one(blast.origin.square)).left_top() + egui::Vec2::splat(3.0),
                &format!("{number}"),
                EMBER,
            );
        }
    }
    Ok(())
}
