//! What one step costs, whoever stands where.

use crate::grid::{Place, Square, View, Wall, WallKind};
use crate::scene::Ground;
use crate::sim::field::Field;

/// What decides where something can go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::sim) struct Gait {
    pub span: i32,
    pub way: Way,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::sim) enum Way {
    OnFoot,
    OnWheels,
    /// On foot, as if no door were locked.
    BreakingIn,
}

impl Gait {
    /// How many times over a step counts, or `None` if it cannot be taken. A door that is not locked is opened.
    pub fn effort(self, field: &Field, from: Square, to: Square) -> Option<u32> {
        let solid: fn(&Wall) -> bool = match self.way {
            Way::OnFoot => Wall::bars_the_way,
            Way::OnWheels => Wall::bars_wheels,
            Way::BreakingIn => |wall| wall.stops_movement() && wall.kind != WallKind::Door,
        };
        let ground = |square| match (field.setting.ground_at(square), self.way) {
            (Ground::Rough | Ground::Water, Way::OnWheels) => None,
            (Ground::Rough | Ground::Water | Ground::Stairs, Way::OnFoot | Way::BreakingIn) => Some(2),
            _ => Some(1),
        };
        let mut squares = Place { at: to, span: self.span }.squares();
        squares
            .try_fold(1, |worst, square| Some(ground(square)?.max(worst)))
            .filter(|_| can_step(View { solid, ..field.view() }, self.span, from, to))
    }
}

pub(in crate::sim) fn can_step(view: View<'_>, span: i32, from: Square, to: Square) -> bool {
    Place { at: from, span }.squares().all(|old| {
        let new = old.offset(to.x - from.x, to.y - from.y);
        view.walls.has_floor(old) && view.walls.has_floor(new) && view.clear(old, new)
    })
}
