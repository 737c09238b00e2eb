//! What is under the pointer.

use bevy::prelude::*;

use super::selection::Thing;
use super::tools::{Tool, ToolState};
use crate::grid::{Height, Measure, Place, Point, SectionId, Square, Template, Wall, WallKind};
use crate::scene::{Creature, Mark, Piece, Scene};
use crate::sim::Action;
use crate::style::{drawn_width, middle, spot};

pub(crate) fn square_at(spot: Vec2) -> Square {
    Square::new(spot.x.floor() as i32, spot.y.floor() as i32)
}

pub(crate) fn point_at(spot: Vec2) -> Point {
    Point::from_squares(spot.to_array().map(|n| (f64::from(n) * 100.0).round() / 100.0))
}

/// Whatever is aloft hides a standing creature, that an object, and an object the fallen.
pub(crate) fn piece_at(scene: &Scene, square: Square) -> Option<&Piece> {
    let height = |piece: &&Piece| {
        (
            piece.place.elevation,
            piece.creature.as_ref().map_or(u8::from(!piece.is_gone()), |it| 2 * u8::from(it.is_standing())),
        )
    };
    scene.pieces_on(square).max_by_key(height)
}

/// The same, but the lower half of a square is for whoever shows from under a flier.
pub(crate) fn piece_under(scene: &Scene, at: Vec2) -> Option<&Piece> {
    let (square, is_low) = (square_at(at), at.y.fract() > 0.5);
    let top = piece_at(scene, square)?;
    let below = scene
        .pieces_on(square)
        .filter(|it| is_low && !it.is_gone() && it.place.elevation < top.place.elevation);
    Some(below.max_by_key(|it| it.creature.as_ref().is_none_or(Creature::is_standing)).unwrap_or(top))
}

/// Everything that is left on the squares of a piece, itself included.
pub(crate) fn stack_at<'a>(scene: &'a Scene, piece: &'a Piece) -> impl Iterator<Item = &'a Piece> {
    scene.pieces.iter().filter(|it| !it.is_gone() && piece.place.squares().any(|at| it.place.covers(at)))
}

pub(crate) fn section_at(scene: &Scene, at: Vec2) -> Option<SectionId> {
    let square = square_at(at);
    let walls = square.around(1).flat_map(|near| scene.walls.near(near));
    let sections = walls.flat_map(|(id, wall)| (0..wall.sections()).map(move |index| (id, wall, index)));
    let within = sections.filter_map(|(id, wall, index)| {
        let (from, to) = wall.section_ends(index);
        let away = Segment2d::new(spot(from), spot(to)).closest_point(at).distance(at);
        (away <= drawn_width(wall.fabric.thickness) / 2.0 + 0.08)
            .then_some((away, SectionId::Wall(id, index)))
    });
    within
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, section)| section)
        .or(scene.walls.block(square).map(|_| SectionId::Block(square)))
}

pub(crate) fn thing_at(scene: &Scene, at: Vec2) -> Option<Thing> {
    let piece = piece_under(scene, at);
    let on_token = piece.filter(|piece| middle(piece.place).distance(at) < 0.4 * piece.place.span as f32);
    let piece = |piece: Option<&Piece>| piece.map(|piece| Thing::Piece(piece.id));
    piece(on_token).or(section_at(scene, at).map(Thing::Section)).or(piece(piece_under(scene, at)))
}

/// Whatever a box holds or cuts through.
pub(crate) fn things_in(scene: &Scene, area: Rect) -> Vec<Thing> {
    let holds = |place: Place| area.contains(middle(place));
    let corners =
        [area.min, area.min.with_x(area.max.x), area.max, area.min.with_y(area.max.y)].map(point_at);
    let meets = |wall: &Wall| {
        let side = |n: usize| Wall::new(corners[n], corners[(n + 1) % 4], wall.fabric, WallKind::Wall);
        area.contains(spot(wall.from)) || (0..4).any(|n| side(n).touches(wall))
    };
    let pieces = scene.pieces.iter().filter(|piece| holds(piece.place)).map(|piece| Thing::Piece(piece.id));
    let walls = scene.walls.iter().filter(|(_, wall)| meets(wall)).map(|(id, _)| Thing::wall(id));
    let blocks = scene.walls.blocks().filter(|(at, _)| holds(Place::one(*at)));
    pieces.chain(walls).chain(blocks.map(|(at, _)| Thing::Section(SectionId::Block(at)))).collect()
}

/// The end of a wall if one is near, so that joints are exact, and else the nearest corner.
pub(crate) fn snapped(scene: &Scene, at: Vec2) -> Point {
    let ends = scene.walls.around(point_at(at)).flat_map(|(_, wall)| [wall.from, wall.to]);
    let near = ends.filter(|end| spot(*end).distance(at) < 0.22);
    near.min_by_key(|end| (spot(*end).distance(at) * 1e4) as u32).unwrap_or_else(|| point_at(at.round()))
}

/// What a piece would aim at.
fn mark_at(scene: &Scene, from: &Piece, height: Option<Height>, at: Vec2) -> Option<Mark> {
    let square = square_at(at);
    let is_there = |it: &Piece| {
        height.is_none_or(|up| scene.walls.body(it.place).holds(scene.walls.ground(square) + up))
    };
    let is_a_target = |it: &Piece| {
        it.creature.as_ref().map_or(it.container.is_some() && !it.is_gone(), Creature::is_standing)
    };
    let is_beside_it = |place: Place| from.place.covers(square) && scene.walls.are_level(from.place, place);
    let target =
        piece_under(scene, at).filter(|it| is_a_target(it) && is_there(it) && !is_beside_it(it.place));
    let mark = (!from.place.covers(square)).then(|| Mark::over(square, height));
    target.map(|it| Mark::Piece(it.id)).or(mark)
}

/// What the tool would do at a spot.
pub(crate) fn action_at(scene: &Scene, tools: &ToolState, at: Vec2) -> Option<Action> {
    let (square, area, height) = (square_at(at), tools.settings.area, tools.settings.aim_height);
    match tools.tool {
        Tool::Aim => {
            Some(Action::Shoot { by: tools.gun?, at: mark_at(scene, scene.piece(tools.gun?)?, height, at)? })
        }
        Tool::Area => match area.by {
            Some(by) => area.at_a_mark(mark_at(scene, scene.piece(by)?, height, at)?),
            None => area.laid(at, at, height),
        },
        Tool::Blast => scene
            .pieces_on(square)
            .find(|it| it.container.is_some() && !it.is_gone())
            .map(|it| Action::light(it.id)),
        Tool::Measure if tools.settings.template == Some(Template::Burst) => measure(tools, at, at),
        _ => None,
    }
}

pub(crate) fn measure(tools: &ToolState, from: Vec2, towards: Vec2) -> Option<Action> {
    let [corner, towards] = [from, towards].map(|at| square_at(at.round()));
    let template = tools.settings.template.filter(|it| *it == Template::Burst || corner != towards)?;
    Some(Action::Measure(Measure { template, corner, towards, length: tools.settings.radius }))
}
