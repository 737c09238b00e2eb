//! The map from above: ground, walls, tokens and their names.

use std::collections::BTreeMap;

use glam::Vec2;

use super::svg::{Sheet, Tag, line, rectangle};
use super::{SQUARE, Subject, Underlay};
use crate::grid::{Place, Point, SectionId, Square, Thickness, WallKind, straight_runs};
use crate::report::figures::shortened;
use crate::scene::{Piece, Scene};
use crate::style::{
    Charge, Drawing, Rgb, Sides, arc, bars, drawn_kind, drawn_width, folds, health, middle, shadow_of, spot,
    swung, token_centre,
};

pub(super) fn at(point: Point) -> Vec2 {
    spot(point) * SQUARE
}

pub(super) fn squares(squares: impl IntoIterator<Item = Square>, inset: f32) -> String {
    squares
        .into_iter()
        .map(|it| rectangle(at(it.corner()) + inset, at(it.offset(1, 1).corner()) - inset))
        .collect()
}

fn lines(runs: &[(Point, Point)]) -> String {
    runs.iter().map(|(from, to)| line([at(*from), at(*to)])).collect()
}

/// For another tabletop, which has a grid of its own. A picture shows its own walls, so it gets only the rubble.
pub(super) fn bare(sheet: &mut Sheet, scene: &Scene, has_picture: bool) {
    blocks(sheet, scene);
    rubble(sheet, scene);
    if !has_picture {
        walls(sheet, scene);
    }
}

/// `pixel` is in the map's units.
pub(super) fn grid_and_walls(sheet: &mut Sheet, scene: &Scene, pixel: f32) {
    blocks(sheet, scene);
    let size = scene.walls.size;
    let columns = (1..size.width).map(|x| (Square::new(x, 0).corner(), Square::new(x, size.height).corner()));
    let rows = (1..size.height).map(|y| (Square::new(0, y).corner(), Square::new(size.width, y).corner()));
    sheet.add(
        Tag::path(lines(&columns.chain(rows).collect::<Vec<_>>()))
            .stroke("#000", pixel)
            .set("stroke-opacity", 0.35),
    );
    rubble(sheet, scene);
    walls(sheet, scene);
}

/// The picture, or the plain ground.
pub(super) fn backdrop(sheet: &mut Sheet, scene: &Scene, underlay: Underlay<'_>) {
    let size = scene.walls.size;
    let whole = Tag::path(rectangle(Vec2::ZERO, at(size.far_corner())));
    let picture = scene.setting.picture.as_ref().filter(|_| !matches!(underlay, Underlay::Missing));
    let address = match underlay {
        Underlay::Embedded(bitmap) => Some(bitmap.data_url()),
        Underlay::Linked(address) => Some(address.into()),
        Underlay::SeeThrough | Underlay::Missing => None,
    };
    match (picture, address) {
        (Some(picture), Some(address)) => {
            sheet.add(whole.set("fill", Rgb::BACKDROP));
            let image = Tag::new("image").at(at(picture.from)).sized(at(picture.to - picture.from));
            sheet.add(image.set("preserveAspectRatio", "none").set("xlink:href", address));
        }
        (Some(_), None) => {}
        (None, _) => {
            let paint = sheet.tiled(scene.setting.ground.into());
            sheet.add(whole.set("fill", paint));
        }
    }
}

pub(super) fn patches(sheet: &mut Sheet, scene: &Scene) {
    for (patch, ground) in
        scene.setting.patches.iter().filter_map(|patch| patch.within(scene.walls.size).zip(patch.ground))
    {
        let paint = sheet.tiled(ground.into());
        sheet.add(
            Tag::path(rectangle(at(patch.from.corner()), at(patch.to.offset(1, 1).corner())))
                .set("fill", paint),
        );
    }
}

fn blocks(sheet: &mut Sheet, scene: &Scene) {
    let mut by_tile = BTreeMap::<Drawing, Vec<Square>>::new();
    for (square, fabric) in
        scene.walls.blocks().filter(|(square, _)| scene.walls.view().block(*square).is_some())
    {
        by_tile.entry(Drawing::of_fabric(scene, fabric)).or_default().push(square);
    }
    for (tile, mut blocks) in by_tile {
        blocks.sort_unstable();
        let columns = blocks.chunk_by(|a, b| a.offset(0, 1) == *b);
        let outline =
            columns.map(|run| rectangle(at(run[0].corner()), at(run[run.len() - 1].offset(1, 1).corner())));
        let paint = sheet.tiled(tile);
        sheet.add(Tag::path(outline.collect()).set("fill", paint));
    }
    sheet.add(
        Tag::path(lines(&scene.walls.block_faces()))
            .stroke(Rgb::BACKDROP, 4.0)
            .set("stroke-linecap", "square"),
    );
}

fn rubble(sheet: &mut Sheet, scene: &Scene) {
    for section in scene.walls.breaches() {
        let centre = at(scene.walls.middle(section));
        let side = SQUARE * if matches!(section, SectionId::Block(_)) { 1.0 } else { 1.2 };
        sheet.add(Tag::circle(centre, side * 0.45, "#000").set("opacity", 0.5));
        let rubble = sheet.drawing(Drawing::Rubble, centre, side).set("opacity", 0.85);
        sheet.add(rubble);
    }
}

/// Like walls are drawn as one path.
fn walls(sheet: &mut Sheet, scene: &Scene) {
    let mut alike = BTreeMap::<(WallKind, Drawing, Thickness), Vec<(Point, Point)>>::new();
    let mut secrets = Vec::new();
    for (id, wall) in scene.walls.iter() {
        let shown = |end: Point| match wall.open {
            true => Point::from_squares(swung(wall, spot(end)).as_dvec2().to_array()),
            false => end,
        };
        let stretches = scene.walls.standing(id).into_iter().map(|(from, to)| (shown(from), shown(to)));
        alike
            .entry((drawn_kind(wall), Drawing::of_fabric(scene, wall.fabric), wall.fabric.thickness))
            .or_default()
            .extend(stretches);
        secrets.extend(wall.secret.then(|| at(wall.from).midpoint(at(wall.to))));
    }
    let mut faces = Vec::new();
    for ((kind, tile, thickness), stretches) in alike {
        let runs = if matches!(kind, WallKind::Door | WallKind::Portcullis) {
            stretches
        } else {
            straight_runs(stretches)
        };
        let (width, paint) = (drawn_width(thickness) * SQUARE, sheet.tiled(tile));
        let stroke = |paint: &dyn std::fmt::Display, width| {
            let path = Tag::path(lines(&runs)).stroke(paint, width);
            match kind {
                WallKind::Wall => path.set("stroke-linecap", "round"),
                WallKind::Low => path.set("stroke-dasharray", "22 10"),
                WallKind::Door | WallKind::Portcullis | WallKind::Window | WallKind::Curtain => path,
            }
        };
        if kind == WallKind::Curtain {
            let folds =
                runs.iter().map(|(from, to)| line(folds(spot(*from), spot(*to)).map(|it| it * SQUARE)));
            let folds: String = folds.collect();
            let cloth = |colour, width| {
                Tag::path(folds.clone()).stroke(colour, width).set("stroke-linejoin", "round")
            };
            faces.extend([cloth(Rgb::BACKDROP, 8.0), cloth(Rgb::CLOTH, 4.0)]);
        } else if kind == WallKind::Portcullis {
            faces.extend([stroke(&Rgb::BACKDROP, 7.0), stroke(&paint, 3.0)]);
            let bars = runs.iter().flat_map(|(from, to)| bars(spot(*from), spot(*to)));
            faces.extend(bars.map(|it| Tag::circle(it * SQUARE, 5.0, Rgb::BARS).stroke(Rgb::BACKDROP, 2.0)));
        } else {
            sheet.add(stroke(&Rgb::BACKDROP, width + 5.0));
            faces.push(if kind == WallKind::Window {
                stroke(&"#b3ebff", width * 0.8)
            } else {
                stroke(&paint, width)
            });
        }
        let handles =
            runs.iter().filter(|_| kind == WallKind::Door).map(|(from, to)| at(*from).midpoint(at(*to)));
        faces.extend(handles.map(|it| Tag::circle(it, 7.0, "#f5ebd1").stroke(Rgb::BACKDROP, 2.5)));
    }
    faces.into_iter().for_each(|face| sheet.add(face));
    secrets.into_iter().for_each(|centre| badge(sheet, centre, "S", Rgb::CALM));
}

pub(super) fn badge(sheet: &mut Sheet, centre: Vec2, text: &str, fill: Rgb) {
    sheet.add(Tag::circle(centre, 14.0, fill).stroke(Rgb::BACKDROP, 2.5));
    sheet.add(Tag::text(text, centre + Vec2::Y * 6.5, 18.0, Rgb::BACKDROP).bold().anchored("middle"));
}

/// A piece as the window draws it, `side` across.
pub(super) fn token(sheet: &mut Sheet, scene: &Scene, sides: &Sides, piece: &Piece, centre: Vec2, side: f32) {
    let token = sheet.group(|sheet| {
        let mut parts = Vec::new();
        if let Some(creature) = &piece.creature {
            let (colour, figure) = sides.livery_of(piece);
            sheet.add(Tag::circle(centre, side * 0.44, colour).stroke(Rgb::BACKDROP, side / 32.0));
            sheet.add(Tag::circle(centre, side * 0.35, "#000").set("opacity", 0.7));
            match piece.label.picture.as_ref().and_then(|name| sheet.portrait(name, centre, side * 0.76)) {
                Some(portrait) => sheet.add(portrait),
                None => parts.push((figure, centre, side)),
            }
            let held = piece.item().filter(|_| creature.is_standing());
            parts.extend(held.map(|item| {
                (Drawing::of_item(scene, item), centre + side * Vec2::new(0.25, 0.22), side * 0.75)
            }));
            parts.extend(creature.is_down().then_some((Drawing::Cross, centre, side * 0.8)));
        } else if piece.is_gone() {
            sheet.add(Tag::circle(centre, side * 0.6, "#000").set("opacity", 0.6));
        } else {
            let side = side * if piece.gun.is_some() { 1.3 } else { 1.0 };
            parts.extend(piece.item().map(|item| (Drawing::of_item(scene, item), centre, side)));
        }
        for (drawing, centre, side) in parts {
            let part = sheet.drawing(drawing, centre, side);
            sheet.add(part);
        }
    });
    let is_faint = piece.label.hidden || piece.creature.as_ref().is_some_and(|it| !it.is_standing());
    sheet.add(if is_faint { token.set("opacity", 0.55) } else { token });
}

pub(super) fn tokens(sheet: &mut Sheet, scene: &Scene) {
    let (sides, mut pieces) = (Sides::of(scene), Vec::from_iter(&scene.pieces));
    pieces.sort_by_key(|piece| {
        (piece.place.elevation, piece.creature.as_ref().map_or(1, |it| 2 * u8::from(it.is_standing())))
    });
    for piece in pieces {
        if let Some(centre) = shadow_of(piece.place).filter(|_| !piece.is_gone()) {
            sheet.add(
                Tag::circle(centre * SQUARE, piece.place.span as f32 * SQUARE * 0.42, "#000")
                    .set("opacity", 0.5),
            );
        }
        token(
            sheet,
            scene,
            &sides,
            piece,
            token_centre(scene, piece) * SQUARE,
            piece.place.span as f32 * SQUARE,
        );
    }
    for cloud in &scene.setting.clouds {
        let smoke = Tag::path(squares(cloud.squares.iter().copied(), 0.0)).set("fill", "#ccd");
        sheet.add(smoke.set("opacity", if cloud.is_heavy() { 0.5 } else { 0.2 }));
    }
}

/// Whose turn it is, and the health and loading of those whose figures may be shown.
pub(super) fn dials(sheet: &mut Sheet, subject: &Subject<'_>) {
    let scene = subject.scene;
    for piece in &scene.pieces {
        let (centre, side) = (token_centre(scene, piece) * SQUARE, piece.place.span as f32 * SQUARE);
        if subject.turn.is_some_and(|(_, who)| who == Some(piece.id)) {
            sheet.add(Tag::circle(centre, side * 0.5 + 7.0, "none").stroke(Rgb::POWDER, 5.0));
        }
        if !scene.shows_figures_of(piece) {
            continue;
        }
        if let Some((left, colour)) = piece.creature.as_ref().filter(|it| !it.is_down()).map(health) {
            sheet.add(Tag::circle(centre, side * 0.47, "none").stroke(Rgb::BACKDROP, 7.0));
            sheet.add(Tag::path(line(arc(centre, side * 0.47, left))).stroke(colour, 4.0));
        }
        if let Some((filled, colour)) = Charge::of(scene, piece).map(Charge::dial) {
            let at = centre + Vec2::new(-0.36, -0.36) * side;
            sheet.add(Tag::circle(at, 9.0, Rgb::BACKDROP).stroke(colour, 2.0));
            sheet.add(Tag::path(line([at].into_iter().chain(arc(at, 6.0, filled)))).set("fill", colour));
        }
    }
}

/// Below each creature, or above it if the square below is taken.
pub(super) fn names(sheet: &mut Sheet, subject: &Subject<'_>, pixel: f32) {
    let (scene, size) = (subject.scene, (13.0 * pixel).max(16.0));
    let mut taken = Vec::<(Vec2, f32)>::new();
    for (piece, creature) in scene.pieces.iter().filter_map(|piece| Some((piece, piece.creature.as_ref()?))) {
        let mut name = shortened(piece.label.shown(), 24);
        if scene.shows_figures_of(piece) && !creature.is_down() {
            name += &format!(" · {} hp", creature.hp);
        }
        let (Place { span, .. }, centre) = (piece.place, middle(piece.place) * SQUARE);
        let (out, half) = (span as f32 * SQUARE / 2.0, name.chars().count() as f32 * size * 0.28);
        let above = if piece.place.is_aloft() { out + size * 1.8 } else { -out };
        let places = [out + size * 0.7, above, out + size * 1.8].map(|down| centre + Vec2::Y * down);
        let is_free = |at: &Vec2| {
            taken
                .iter()
                .all(|(other, wide)| (other.y - at.y).abs() > size || (other.x - at.x).abs() > half + wide)
        };
        let place = places.into_iter().find(is_free).unwrap_or(places[0]);
        taken.push((place, half));
        let text =
            Tag::text(&name, place, size, Rgb::TEXT).anchored("middle").stroke(Rgb::BACKDROP, size * 0.3);
        sheet.add(text.set("paint-order", "stroke").set("stroke-linejoin", "round"));
    }
}
