//! Heights on the map, a field of fire, and a shot from the side to scale.

use std::collections::BTreeMap;

use glam::Vec2;

use super::map::{self, squares};
use super::svg::{Sheet, Tag, line, rectangle};
use super::{SQUARE, Subject};
use crate::advice::Coverage;
use crate::scene::Scene;
use crate::sim::Exposure;
use crate::style::{Paint, Profile, Rgb, Shape, Sides, captions, shade_of, terrain, token_centre};

pub(super) fn ground(sheet: &mut Sheet, scene: &Scene) {
    for alike in terrain(&scene.walls).chunk_by(|a, b| (a.colour, a.opacity) == (b.colour, b.opacity)) {
        let outline = alike.iter().map(|tint| rectangle(tint.corners[0] * SQUARE, tint.corners[1] * SQUARE));
        sheet.add(
            Tag::path(outline.collect())
                .set("fill", alike[0].colour)
                .set("opacity", format!("{:.2}", alike[0].opacity)),
        );
    }
}

fn plaque(sheet: &mut Sheet, centre: Vec2, text: &str, size: f32, [fill, ink]: [Rgb; 2]) {
    let extent = Vec2::new(text.chars().count() as f32 * 0.56 + 0.7, 1.4) * size;
    sheet.add(
        Tag::new("rect")
            .at(centre - extent / 2.0)
            .sized(extent)
            .set("rx", size * 0.35)
            .set("fill", fill)
            .set("opacity", 0.85),
    );
    sheet.add(Tag::text(text, centre + Vec2::Y * size * 0.36, size, ink).bold().anchored("middle"));
}

/// Those of the ground and the walls. `pixel` is in the map's units.
pub(super) fn labels(sheet: &mut Sheet, scene: &Scene, pixel: f32) {
    for caption in captions(scene) {
        let ink = if caption.is_of_ground { Rgb::TEXT } else { Rgb::CALM };
        plaque(sheet, caption.at * SQUARE, &caption.text, (10.5 * pixel).max(14.0), [Rgb::BACKDROP, ink]);
    }
}

/// On each piece that is aloft.
pub(super) fn badges(sheet: &mut Sheet, scene: &Scene, pixel: f32) {
    for piece in scene.pieces.iter().filter(|it| it.place.is_aloft() && !it.is_gone()) {
        let place = piece.place;
        let top = (token_centre(scene, piece) - Vec2::Y * place.span as f32 * 0.55) * SQUARE;
        plaque(
            sheet,
            top,
            &format!("{} up", place.elevation),
            (10.5 * pixel).max(14.0),
            [Rgb::CALM, Rgb::BACKDROP],
        );
    }
}

pub(super) fn exposed(outline: String, exposure: Exposure, is_far: bool) -> Tag {
    let (colour, opacity) = shade_of(exposure, is_far);
    Tag::path(outline).set("fill", colour).set("opacity", format!("{opacity:.2}"))
}

pub(super) fn field_of_fire(sheet: &mut Sheet, coverage: &Coverage) {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    coverage.squares.iter().for_each(|it| alike.entry((it.exposure, it.is_far)).or_default().push(it.square));
    for ((exposure, is_far), covered) in alike {
        sheet.add(exposed(squares(covered, 0.0), exposure, is_far));
    }
}

/// Returns its height.
pub(super) fn profile(sheet: &mut Sheet, subject: &Subject<'_>, profile: &Profile<'_>, top: f32) -> f32 {
    let (scene, sides) = (subject.scene, Sides::of(subject.scene));
    let drawing = sheet.group(|sheet| {
        sheet.add(Tag::new("rect").sized(profile.size).set("rx", 5).set("fill", Rgb::BACKDROP));
        for shape in profile.shapes() {
            let tag = match shape {
                Shape::Rectangle([from, to], Paint::Plain(colour)) => {
                    Tag::path(rectangle(from, to)).set("fill", colour)
                }
                Shape::Rectangle([from, to], Paint::Tiled(tile)) => {
                    Tag::path(rectangle(from, to)).set("fill", sheet.tiled(tile))
                }
                Shape::Line(points, width, colour) => Tag::path(line(points)).stroke(colour, width),
                Shape::Dashes(ends, colour) => {
                    Tag::path(line(ends)).stroke(colour, 1.0).set("stroke-dasharray", 3)
                }
                Shape::Dot(centre, radius, colour) => Tag::circle(centre, radius, colour),
                Shape::Text(centre, text, colour) => {
                    Tag::text(&text, centre + Vec2::Y * 4.0, 11.0, colour).anchored("middle")
                }
                Shape::Token(id, centre, side) => sheet.group(|sheet| {
                    scene
                        .piece(id)
                        .into_iter()
                        .for_each(|piece| map::token(sheet, scene, &sides, piece, centre, side))
                }),
            };
            sheet.add(tag);
        }
    });
    sheet.add(drawing.placed(Vec2::Y * top, 1.0));
    profile.size.y + 6.0
}
