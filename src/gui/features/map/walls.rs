//! Walls drawn by material and thickness, with their cracks and rubble.

use bevy::prelude::*;

use crate::grid::{SectionId, Square, Wall, WallId, WallKind, Walls};
use crate::gui::state::Phase;
use crate::gui::toolkit::theme::{color, tint};
use crate::gui::toolkit::{Art, Layer, SPRITE, TILE, despawn_all, facing, scatter};
use crate::plugin::Shown;
use crate::rules::{Look, Rules};
use crate::scene::Scene;
use crate::style::{Drawing, Rgb, bars, drawn_kind, drawn_width, folds, spot, swung};

const EDGE: f32 = 0.04;
const INK: Color = Color::srgb(0.07, 0.07, 0.08);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (despawn_all::<Masonry>, build).chain().in_set(Phase::Mirror).run_if(walls_changed),
    );
}

#[derive(Component)]
struct Masonry;

fn walls_changed(shown: Res<Shown>, mut drawn: Local<Option<(Walls, Rules)>>) -> bool {
    let Scene { walls, rules, .. } = &*shown.scene;
    let changed =
        shown.is_changed() && drawn.as_ref().is_none_or(|old| old.0 != *walls || !old.1.same_as(rules));
    if changed {
        *drawn = Some((walls.clone(), rules.clone()));
    }
    changed
}

struct Mason<'a, 'w, 's> {
    commands: Commands<'w, 's>,
    art: &'a Art,
    scene: &'a Scene,
}

fn build(commands: Commands, shown: Res<Shown>, art: Res<Art>) {
    let scene = &*shown.scene;
    let mut mason = Mason { commands, art: &art, scene };
    scene.walls.iter().for_each(|(id, wall)| mason.wall(id, wall));
    scene.walls.blocks().for_each(|(square, _)| mason.block(square));
}

impl Mason<'_, '_, '_> {
    fn lay(&mut self, sprite: Sprite, layer: Layer, above: f32, (from, to): (Vec2, Vec2)) {
        let mut transform = layer.at(from.midpoint(to)).with_rotation(facing(to - from));
        transform.translation.z += above;
        self.commands.spawn((Masonry, sprite, transform));
    }

    fn bar(&mut self, color: Color, size: Vec2, layer: Layer, above: f32, ends: (Vec2, Vec2)) {
        self.lay(Sprite::from_color(color, size * TILE as f32), layer, above, ends);
    }

    fn look(&self, section: SectionId) -> Look {
        self.scene
            .walls
            .fabric(section)
            .map_or(Look::Stone, |fabric| self.scene.rules.book().material(fabric.material).1.looks_like)
    }

    /// Draws what has happened to a section, and returns whether it stands.
    fn wear(&mut self, section: SectionId, ends: (Vec2, Vec2), size: Vec2) -> bool {
        let wear = self.scene.walls.wear(section);
        if wear.breached {
            let color = match self.look(section) {
                Look::Stone => Color::srgb(0.72, 0.72, 0.74),
                Look::Earth => Color::srgb(0.42, 0.31, 0.21),
                Look::Wood => Color::srgb(0.8, 0.55, 0.27),
                Look::Metal => Color::srgb(0.56, 0.69, 0.79),
            };
            let rubble = Sprite {
                flip_x: scatter(section) < 0.5,
                ..self.art.sprite(Drawing::Rubble, Vec2::new(1.1, 1.5), color)
            };
            self.lay(rubble, Layer::Debris, 1.0, ends);
        } else if wear.weakened || wear.damage > 0 {
            self.lay(
                self.art.sprite(Drawing::Cracks, size * Vec2::new(0.9, 1.3), Color::WHITE),
                Layer::Wall,
                8.0,
                ends,
            );
        }
        !wear.breached
    }

    fn block(&mut self, square: Square) {
        let centre = spot(square.centre());
        if !self.wear(SectionId::Block(square), (centre - Vec2::X, centre + Vec2::X), Vec2::new(1.0, 0.75)) {
            return;
        }
        let open = |next: &Square| {
            self.scene.walls.size.holds(*next) && self.scene.walls.view().block(*next).is_none()
        };
        for next in square.beside().into_iter().filter(open).collect::<Vec<_>>() {
            let out = spot(next.centre()) - centre;
            let face = centre + out / 2.0;
            self.bar(
                INK,
                Vec2::new(1.0 + EDGE, EDGE * 1.5),
                Layer::WallEdge,
                0.0,
                (face - out.perp(), face + out.perp()),
            );
        }
    }

    fn wall(&mut self, id: WallId, wall: &Wall) {
        let (start, end, width) = (spot(wall.from), spot(wall.to), drawn_width(wall.fabric.thickness));
        for index in 0..wall.sections() {
            let section = SectionId::Wall(id, index);
            let (from, to) = wall.section_ends(index);
            let (mut from, mut to) = (spot(from), spot(to));
            if !self.wear(section, (from, to), Vec2::new(from.distance(to), width)) {
                continue;
            }
            if wall.open {
                self.bar(
                    Color::WHITE.with_alpha(0.12),
                    Vec2::new(from.distance(to), width),
                    Layer::Debris,
                    0.0,
                    (from, to),
                );
                (from, to) = (swung(wall, from), swung(wall, to));
            } else if drawn_kind(wall) == WallKind::Wall {
                // A wall runs on a little at its ends, to fill the corner of a joint.
                let run_on = |point: Vec2, other: Vec2| {
                    let is_end = point.distance(start).min(point.distance(end)) < 1e-3;
                    point + (point - other).normalize_or_zero() * if is_end { width * 0.35 } else { 0.0 }
                };
                (from, to) = (run_on(from, to), run_on(to, from));
            }
            self.section(section, drawn_kind(wall), (from, to), width);
        }
    }

    fn section(&mut self, section: SectionId, kind: WallKind, ends: (Vec2, Vec2), width: f32) {
        let size = Vec2::new(ends.0.distance(ends.1), width);
        let mut face = self.art.sprite(self.look(section), size, Color::WHITE);
        face.rect = Some(Rect::from_center_size(
            Vec2::splat(0.5 * SPRITE as f32),
            size.min(Vec2::ONE) * SPRITE as f32,
        ));
        if kind == WallKind::Curtain {
            let points = folds(ends.0, ends.1);
            for fold in points.clone().zip(points.skip(1)) {
                let size = Vec2::new(fold.0.distance(fold.1) + 0.03, 0.065);
                self.bar(INK, size + EDGE * 1.5, Layer::WallEdge, 1.0, fold);
                self.bar(color(tint(Rgb::CLOTH)), size, Layer::Wall, 1.0, fold);
            }
            return;
        }
        if kind == WallKind::Portcullis {
            self.bar(INK, Vec2::new(size.x, 0.11), Layer::WallEdge, 1.0, ends);
            face.custom_size = Some(Vec2::new(size.x, 0.05) * TILE as f32);
            self.lay(face, Layer::Wall, 1.0, ends);
            let along = (ends.1 - ends.0) / 2.0;
            for at in bars(ends.0, ends.1) {
                self.bar(INK, Vec2::splat(0.18), Layer::Wall, 4.0, (at - along, at + along));
                self.bar(
                    color(tint(Rgb::BARS)),
                    Vec2::splat(0.12),
                    Layer::Wall,
                    5.0,
                    (at - along, at + along),
                );
            }
            return;
        }
        if kind == WallKind::Low {
            // Dashed, since it stops nothing.
            face.custom_size = Some(size * Vec2::new(0.78, 0.8) * TILE as f32);
            self.bar(
                INK.with_alpha(0.9),
                size * Vec2::new(0.78, 0.8) + EDGE * 2.0,
                Layer::WallEdge,
                0.0,
                ends,
            );
            return self.lay(face, Layer::Wall, 0.0, ends);
        }
        self.bar(INK, size + EDGE * 2.0, Layer::WallEdge, 1.0, ends);
        self.lay(face, Layer::Wall, 1.0 + width, ends);
        match kind {
            WallKind::Window => {
                self.bar(Color::srgb(0.7, 0.92, 1.0), size * Vec2::new(0.86, 0.8), Layer::Wall, 4.0, ends)
            }
            WallKind::Door => {
                self.bar(INK, Vec2::new(0.26, width + 0.16), Layer::Wall, 4.0, ends);
                self.bar(
                    Color::srgb(0.96, 0.92, 0.82),
                    Vec2::new(0.19, width + 0.09),
                    Layer::Wall,
                    5.0,
                    ends,
                );
            }
            _ => {}
        }
    }
}
