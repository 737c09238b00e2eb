//! The shot seen from the side.

use glam::Vec2;

use super::card::WIDTH;
use super::svg::{Sheet, Tag, line, rectangle};
use super::{Subject, map};
use crate::scene::Version;
use crate::sim::{Footprint, Verdict};
use crate::style::{Contact, Drawing, Rgb, Sides, Strip};

/// Returns its height.
pub(super) fn draw(sheet: &mut Sheet, subject: &Subject<'_>, footprint: &Footprint, top: f32) -> f32 {
    const HEIGHT: f32 = 88.0;
    let scene = subject.scene;
    let Some(strip) = Strip::new(scene, footprint, 46.0, WIDTH - 16.0) else { return 0.0 };
    let (flight, ground) = (top + 44.0, top + HEIGHT - 20.0);
    let level = |from, to, y| line([Vec2::new(from, y), Vec2::new(to, y)]);
    let panel = Tag::new("rect").at(Vec2::Y * top).sized(Vec2::new(WIDTH, HEIGHT)).set("rx", 5);
    sheet.add(panel.set("fill", Rgb::BACKDROP));
    sheet.add(Tag::path(level(6.0, WIDTH - 6.0, ground)).stroke(Rgb::LINE, 1.0));
    if let Some(item) = footprint.actor.and_then(|id| scene.piece(id)?.item()) {
        let gun = sheet.drawing(Drawing::of_item(scene, item), Vec2::new(26.0, flight), 40.0);
        sheet.add(gun);
    }
    for leg in &strip.legs {
        let (path, colour) = (
            Tag::path(level(leg.from, leg.to, flight)),
            if leg.share > 0.0 { Rgb::POWDER } else { Rgb::MUTED },
        );
        let path = path.stroke(colour, 1.0 + 6.0 * leg.share);
        sheet.add(if leg.share > 0.0 { path } else { path.set("stroke-dasharray", 3) });
        sheet.add(
            Tag::text(&leg.label, Vec2::new(leg.from.midpoint(leg.to), top + 15.0), 11.0, colour)
                .bold()
                .anchored("middle"),
        );
    }
    let sides = Sides::of(scene);
    for (contact, x, distance) in &strip.contacts {
        let centre = Vec2::new(*x, flight);
        match contact {
            Contact::Body(target) => scene.piece(target.id).into_iter().for_each(|piece| {
                map::token(
                    sheet,
                    scene,
                    &sides,
                    piece,
                    centre,
                    (25.0 + 5.0 * piece.place.span as f32).min(strip.step),
                );
            }),
            Contact::Barrier(met) => {
                let half = if scene.setting.version == Version::Players {
                    6.0
                } else {
                    Strip::slab_width(met.fabric.thickness) / 2.0
                };
                let paint = sheet.tiled(Drawing::of_fabric(scene, met.fabric));
                sheet.add(
                    Tag::path(rectangle(Vec2::new(x - half, top + 21.0), Vec2::new(x + half, ground)))
                        .set("fill", paint),
                );
                if met.verdict == Verdict::Stopped {
                    sheet.add(
                        Tag::circle(centre - Vec2::X * half, 5.0, Rgb::WARNING).stroke(Rgb::BACKDROP, 1.5),
                    );
                } else {
                    sheet.add(Tag::path(level(x - half, x + half, flight)).stroke(Rgb::BACKDROP, 9.0));
                    sheet.add(Tag::path(level(x - half, x + half, flight)).stroke(Rgb::POWDER, 2.0));
                }
            }
        }
        sheet.add(Tag::text(distance, Vec2::new(*x, ground + 14.0), 11.0, Rgb::MUTED).anchored("middle"));
    }
    HEIGHT + 6.0
}
