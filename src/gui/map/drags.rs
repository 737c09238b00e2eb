//! What each tool makes of a drag.

use bevy::prelude::*;

use super::input::Pointer;
use super::picking::{piece_at, section_at, square_at, things_in};
use super::tools::{brush, measure};
use crate::grid::{Point, SectionId, Square, Wall, WallId};
use crate::gui::Command;
use crate::gui::desk::{Desk, Hand, Thing, Tool};
use crate::scene::{Edit, Patch, PieceId, Scene};
use crate::style::spot;

/// In squares. Anything shorter is a slip of the hand.
const SHORTEST: f64 = 0.05;

#[derive(Clone)]
pub(super) enum Drag {
    Pan,
    /// The piece that was picked up comes first.
    Carry {
        ids: Vec<PieceId>,
        grip: Square,
        by: IVec2,
    },
    /// A wall, room or door. A door keeps to the wall that it was begun on.
    Draw {
        from: Point,
        along: Option<WallId>,
    },
    /// One end of a wall, whose other end stays.
    End {
        id: WallId,
        fixed: Point,
    },
    /// To select, to lay ground, or to mark a picture's square.
    Frame {
        from: Vec2,
    },
    Measure {
        from: Vec2,
    },
    Brush {
        last: Vec2,
    },
}

impl Drag {
    pub fn begin(scene: &Scene, hand: &Hand, at: Vec2, snapped: Point) -> Self {
        let square = square_at(at);
        let gripped = |id| {
            let wall = scene
                .walls
                .get(id)
                .filter(|_| hand.selected.only().is_some() && hand.tool == Tool::Select)?;
            let mut ends = [(wall.from, wall.to), (wall.to, wall.from)].into_iter();
            ends.find(|(end, _)| spot(*end).distance(at) < 0.3).map(|(_, fixed)| Self::End { id, fixed })
        };
        if let Some(end) = hand.selected.walls().into_iter().next().and_then(gripped) {
            return end;
        }
        match (hand.tool, piece_at(scene, square), section_at(scene, at)) {
            (Tool::Door, _, Some(SectionId::Wall(id, _))) => Self::Draw { from: snapped, along: Some(id) },
            (Tool::Wall | Tool::Room | Tool::Door, ..) => Self::Draw { from: snapped, along: None },
            (Tool::Ground, ..) if hand.ground_by_box => Self::Frame { from: at },
            (Tool::Ground | Tool::Block | Tool::Erase, ..) => Self::Brush { last: at },
            (Tool::Measure, ..) => Self::Measure { from: at },
            (_, Some(piece), _) => {
                let with_others =
                    hand.tool == Tool::Select && hand.selected.0.contains(&Thing::Piece(piece.id));
                let others = hand.selected.pieces().into_iter().filter(|id| with_others && *id != piece.id);
                Self::Carry {
                    ids: [piece.id].into_iter().chain(others).collect(),
                    grip: square,
                    by: IVec2::ZERO,
                }
            }
            (Tool::Select, ..) => Self::Frame { from: at },
            (Tool::Import, ..) if scene.walls.count() == 0 => Self::Frame { from: at },
            _ => Self::Pan,
        }
    }

    /// The two ends of a wall that is being drawn or moved.
    pub fn ends(&self, scene: &Scene, pointer: &Pointer) -> Option<[Point; 2]> {
        match *self {
            Self::Draw { from, along } => {
                let wall = along.and_then(|id| scene.walls.get(id));
                Some([from, pointer.snapped].map(|end| wall.map_or(end, |wall| wall.nearest_to(end))))
            }
            Self::End { fixed, .. } => Some([fixed, pointer.snapped]),
            _ => None,
        }
    }

    pub fn follow(&mut self, desk: &mut Desk, pointer: &Pointer) {
        let (Some(at), size) = (pointer.at, desk.shown.scene.walls.size) else { return };
        let on_map = |at: Vec2| at.clamp(Vec2::ZERO, Vec2::new(size.width as f32, size.height as f32) - 0.01);
        match self {
            Self::Carry { grip, by, .. } => *by = at.floor().as_ivec2() - IVec2::new(grip.x, grip.y),
            Self::Brush { last } => brush(desk, std::mem::replace(last, at), at, pointer.strokes),
            Self::Measure { from } => {
                let [from, at] = [*from, at].map(on_map);
                desk.hand.ruler = desk.hand.template.is_none().then(|| [from, at].map(square_at));
                desk.hand.pinned = measure(&desk.hand, from, at).or(desk.hand.pinned);
            }
            _ => {}
        }
    }

    pub fn end(self, desk: &mut Desk, pointer: &Pointer) {
        let scene = desk.scene();
        let Hand { tool, fabric, wall_kind, ground, .. } = *desk.hand;
        let ends = self.ends(&scene, pointer).filter(|[from, to]| (*to - *from).length() > SHORTEST);
        let edit = match (self, ends, pointer.at) {
            (Self::Carry { ids, by, .. }, ..) if by != IVec2::ZERO => {
                let pieces = ids.into_iter().filter_map(|id| scene.piece(id));
                Edit::Many(pieces.map(|it| Edit::put(it.moved_to(it.place.at.offset(by.x, by.y)))).collect())
            }
            (Self::End { id, .. }, Some([fixed, moved]), _) => {
                let Some(wall) = scene.walls.get(id) else { return };
                let (from, to) = if wall.from == fixed { (fixed, moved) } else { (moved, fixed) };
                Edit::SetWall(id, Some(Wall { from, to, ..wall.clone() }))
            }
            (Self::Draw { .. }, Some([from, to]), _) => match tool {
                Tool::Door => Edit::FitWall(Wall { from, to, ..desk.hand.door.clone() }),
                Tool::Room if from.x != to.x && from.y != to.y => scene.room(from, to, fabric, wall_kind),
                _ => Edit::AddWall(Wall::new(from, to, fabric, wall_kind)),
            },
            (Self::Frame { from }, _, Some(to)) => match tool {
                Tool::Ground => scene.paved([Patch { ground, from: square_at(from), to: square_at(to) }]),
                Tool::Import => return desk.send(Command::MarkSquare([from, to])),
                _ => {
                    let extent = Vec2::new(scene.walls.size.width as f32, scene.walls.size.height as f32);
                    let [from, to] = [from, to].map(|corner| corner.clamp(Vec2::NEG_ONE, extent + 1.0));
                    desk.hand.selected.0.retain(|_| pointer.shift);
                    return desk.hand.selected.add(things_in(&scene, Rect::from_corners(from, to)));
                }
            },
            _ => return,
        };
        desk.send(Command::edit(edit));
    }
}
