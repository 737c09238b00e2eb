//! The mouse on the map: where it is, and what it is doing. The map reads it from egui, and the tools act on it.

use bevy::prelude::*;

use super::picking::{piece_under, section_at, square_at, thing_at};
use super::selection::Thing;
use super::tools::{Tool, ToolState};
use crate::grid::{Point, SectionId, Square, WallId};
use crate::scene::{Piece, PieceId, Scene};
use crate::style::spot;

#[derive(Resource, Default)]
pub(crate) struct Pointer {
    /// In squares, while it is over the map's part of the window.
    pub at: Option<Vec2>,
    /// Where a wall would end.
    pub snapped: Point,
    pub shift: bool,
    /// It was last moved by a finger, which cannot hover.
    pub is_touch: bool,
    pub drag: Option<Drag>,
    /// What it did in this frame.
    pub event: Option<PointerEvent>,
    /// Counts presses, so that each stroke of a brush is its own step to undo.
    pub presses: u64,
}

#[derive(Clone)]
pub(crate) enum PointerEvent {
    /// On a square of the map. `again` is for each click of several but the first.
    Click {
        at: Vec2,
        again: bool,
    },
    RightClick {
        at: Vec2,
    },
    Drop(Drag),
}

impl Pointer {
    /// How far a piece has been carried, if it is in hand.
    pub fn carried(&self, id: PieceId) -> Option<IVec2> {
        match &self.drag {
            Some(Drag::Carry { ids, by, .. }) if ids.contains(&id) => Some(*by),
            _ => None,
        }
    }

    /// The drag that is going on, or has just ended.
    pub fn dragged(&self) -> Option<&Drag> {
        if let Some(PointerEvent::Drop(drag)) = &self.event { Some(drag) } else { self.drag.as_ref() }
    }

    /// Where it is, if that is on a square and it is not dragging.
    pub fn hovering(&self, scene: &Scene) -> Option<Vec2> {
        self.at.filter(|at| self.drag.is_none() && scene.walls.size.holds(square_at(*at)))
    }
}

#[derive(Clone)]
pub(crate) enum Drag {
    Pan,
    /// The piece that was picked up comes first.
    Carry {
        ids: Vec<PieceId>,
        grip: Square,
        by: IVec2,
    },
    /// A selection that has walls or blocks in it.
    Shift {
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
    /// To select, to lay ground or fog, to draw a zone, or to mark a picture's square.
    Frame {
        from: Vec2,
    },
    /// The ruler, or a template's direction.
    Measure {
        from: Vec2,
    },
    /// Its way in this frame.
    Brush {
        from: Vec2,
        to: Vec2,
    },
}

impl Drag {
    pub fn begin(scene: &Scene, tools: &ToolState, at: Vec2, snapped: Point, adds: bool) -> Self {
        let square = square_at(at);
        let gripped = |id| {
            let wall = scene
                .walls
                .get(id)
                .filter(|_| tools.selected.only().is_some() && tools.tool == Tool::Select)?;
            let mut ends = [(wall.from, wall.to), (wall.to, wall.from)].into_iter();
            ends.find(|(end, _)| spot(*end).distance(at) < 0.3).map(|(_, fixed)| Self::End { id, fixed })
        };
        if let Some(end) = tools.selected.walls().into_iter().next().and_then(gripped) {
            return end;
        }
        if tools.tool == Tool::Select && !adds && tools.selected.is_gripped_at(scene, at, thing_at(scene, at))
        {
            return Self::Shift { grip: square, by: IVec2::ZERO };
        }
        match (tools.tool, piece_under(scene, at), section_at(scene, at)) {
            (Tool::Fog, ..) => Self::Frame { from: at },
            (Tool::Door, _, Some(SectionId::Wall(id, _))) => Self::Draw { from: snapped, along: Some(id) },
            (Tool::Wall | Tool::Room | Tool::Door, ..) => Self::Draw { from: snapped, along: None },
            (Tool::Ground | Tool::Height, ..) if tools.settings.ground_by_box => Self::Frame { from: at },
            (Tool::Ground | Tool::Height | Tool::Block | Tool::Erase, ..) => Self::Brush { from: at, to: at },
            (Tool::Measure, ..) => Self::Measure { from: at },
            (Tool::Area, ..) if tools.settings.area.is_dragged() => Self::Measure { from: at },
            (_, Some(piece), _) => {
                let with_others =
                    tools.tool == Tool::Select && tools.selected.0.contains(&Thing::Piece(piece.id));
                let others = tools.selected.pieces().into_iter().filter(|id| with_others && *id != piece.id);
                Self::Carry {
                    ids: [piece.id].into_iter().chain(others).collect(),
                    grip: square,
                    by: IVec2::ZERO,
                }
            }
            (Tool::Select | Tool::Coach, ..) => Self::Frame { from: at },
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

    /// A barrel by itself is rolled, and so stops at a wall, unless it is lifted.
    pub fn follow(&mut self, scene: &Scene, at: Vec2, lifts: bool) {
        match self {
            Self::Carry { ids, grip, by } => {
                let is_rolled =
                    |it: &&Piece| ids.len() == 1 && it.container.is_some() && !it.place.is_aloft() && !lifts;
                let to = match scene.piece(ids[0]).filter(is_rolled) {
                    Some(_) => scene.rolled(grip.offset(by.x, by.y), square_at(at)),
                    None => square_at(at),
                };
                *by = IVec2::new(to.x - grip.x, to.y - grip.y);
            }
            Self::Shift { grip, by } => *by = at.floor().as_ivec2() - IVec2::new(grip.x, grip.y),
            Self::Brush { from, to } => (*from, *to) = (*to, at),
            Self::Pan | Self::Draw { .. } | Self::End { .. } | Self::Frame { .. } | Self::Measure { .. } => {}
        }
    }
}
