//! A shot's or blast's footprint on the map.

use rustc_hash::FxHashSet;

use super::SQUARE;
use super::map::{at, badge, squares};
use super::svg::{Sheet, Tag, line};
use crate::scene::Scene;
use crate::sim::{End, Footprint, Reach, Verdict};
use crate::style::{Drawing, Rgb, cone_outline, edges, flight, middle};

pub(super) fn covered(outline: String, share: f64) -> Tag {
    Tag::path(outline).set("fill", Rgb::POWDER).set("opacity", format!("{:.2}", 0.14 + 0.42 * share.min(1.0)))
}

pub(super) fn chained(outline: String) -> Tag {
    Tag::path(outline).set("fill", "#ff541a").set("opacity", 0.35)
}

pub(super) fn sheltered(sheet: &mut Sheet, outline: String) -> Tag {
    Tag::path(outline).set("fill", sheet.tiled(Drawing::Hatch)).set("opacity", 0.3)
}

/// What goes under the tokens.
pub(super) fn shade(sheet: &mut Sheet, reach: &Reach) {
    let first = &reach.first.footprint.squares;
    for alike in first.chunk_by(|a, b| a.share == b.share) {
        sheet.add(covered(squares(alike.iter().map(|it| it.square), 1.5), alike[0].share));
    }
    let mut shaded: FxHashSet<_> = first.iter().map(|it| it.square).collect();
    let later = reach.blasts.iter().flat_map(|blast| &blast.squares).map(|it| it.square);
    sheet.add(chained(squares(later.filter(|it| shaded.insert(*it)), 1.5)));
    let behind = reach.footprints().flat_map(|footprint| &footprint.sheltered).copied();
    let hatching = sheltered(sheet, squares(behind.filter(|it| shaded.insert(*it)), 1.5));
    sheet.add(hatching);
}

/// With a dark edge, so that it shows on any ground.
fn edged(sheet: &mut Sheet, data: String, colour: Rgb, width: f32) {
    sheet.add(Tag::path(data.clone()).stroke("#000", width + 4.0).set("stroke-opacity", 0.45));
    sheet.add(Tag::path(data).stroke(colour, width));
}

/// What goes over them.
pub(super) fn marks(sheet: &mut Sheet, scene: &Scene, reach: &Reach) {
    let first = &reach.first.footprint;
    let outline =
        |it: &Footprint| edges(it).into_iter().map(|ends| line(ends.map(|end| end * SQUARE))).collect();
    for blast in &reach.blasts {
        sheet.add(Tag::path(outline(blast)).stroke(Rgb::EMBER, 2.5));
    }
    if first.burst.is_some() {
        edged(sheet, outline(first), Rgb::POWDER, 3.5);
    }
    edged(sheet, line(cone_outline(first).into_iter().map(|it| it * SQUARE)), Rgb::POWDER, 2.5);
    for (ends, share) in flight(first) {
        edged(sheet, line(ends.map(|end| end * SQUARE)), Rgb(255, 236, 190), 2.0 + 5.0 * share);
    }
    for met in first.barriers.iter().filter(|met| met.verdict != Verdict::Stopped) {
        sheet.add(Tag::circle(at(met.point), 9.0, Rgb::BACKDROP).stroke(Rgb::POWDER, 3.5));
    }
    match first.path.map(|path| (path.end, at(path.stop))) {
        Some((End::Barrier | End::Ground, stop)) => badge(sheet, stop, "×", Rgb::WARNING),
        Some((End::Range(_), stop)) => {
            sheet.add(Tag::circle(stop, 7.0, Rgb::POWDER).stroke(Rgb::BACKDROP, 2.5))
        }
        _ => {}
    }
    let blasts = reach.footprints().filter(|it| it.burst.is_some() && !reach.blasts.is_empty());
    for (number, blast) in (1..).zip(blasts) {
        badge(sheet, at(blast.origin.square.corner()) + 6.0, &format!("{number}"), Rgb::EMBER);
    }
    for friend in reach.friends_in_the_way(scene) {
        let radius = friend.place.span as f32 * SQUARE * 0.56;
        sheet.add(Tag::circle(middle(friend.place) * SQUARE, radius, "none").stroke(Rgb::WARNING, 4.5));
    }
}
