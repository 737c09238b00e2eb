//! Squares and targets worth naming in an order.

use super::brief::Brief;
use super::picker::{Picker, when};
use super::scouting::Scouting;
use crate::grid::{Feet, Gap, Square};
use crate::scene::{Mark, Piece};

/// Draws orders for one piece.
pub(super) struct Author<'a> {
    pub brief: &'a Brief,
    pub scouting: &'a Scouting,
    pub picker: &'a mut Picker,
    pub member: usize,
    pub piece: &'a Piece,
    /// Where it starts in this draft.
    pub start: Square,
}

#[derive(Clone, Copy)]
enum Spot {
    InReach,
    Nearby,
    EnemyPath,
    EnemyHalt,
    /// Part of the way to an enemy, or to the wall to be breached.
    Ahead,
    ByADoor,
    ByAWall,
    ByTheGoal,
    ByAFriend,
}

impl Author<'_> {
    pub fn near(&mut self, square: Square, most: i32) -> Square {
        let (size, [dx, dy]) =
            (self.brief.scene.walls.size, [(); 2].map(|()| self.picker.between(-most, most)));
        Square::new((square.x + dx).clamp(0, size.width - 1), (square.y + dy).clamp(0, size.height - 1))
    }

    fn square(&mut self, spots: &[(Spot, usize)]) -> Option<Square> {
        let (brief, scene, picker) = (self.brief, &self.brief.scene, &mut *self.picker);
        let (square, spread) = match picker.weighted(spots)? {
            Spot::InReach => return picker.any(&self.scouting.reach[self.member]).copied(),
            Spot::ByAWall => return brief.square_by_a_wall(*picker.early(&brief.walls)?, picker),
            Spot::ByTheGoal => return brief.square_by_a_wall(*picker.any(&brief.goal_walls)?, picker),
            Spot::Nearby => (self.start, 4),
            Spot::EnemyPath => (*picker.any(&self.scouting.walked)?, picker.between(0, 1)),
            Spot::EnemyHalt => (*picker.any(&self.scouting.halts)?, picker.between(0, 2)),
            Spot::Ahead => {
                let wall = picker.any(&brief.goal_walls).and_then(|id| brief.square_by_a_wall(*id, picker));
                let goal = wall.or_else(|| Some(scene.piece(*picker.early(&brief.enemies)?)?.place.at))?;
                let tenths = picker.between(1, 9);
                (
                    self.start
                        .offset((goal.x - self.start.x) * tenths / 10, (goal.y - self.start.y) * tenths / 10),
                    1,
                )
            }
            Spot::ByADoor => {
                let point = *picker.early(&brief.doors)?;
                (
                    *picker.any(&scene.walls.door_near(point, Gap::HAIRLINE)?.1.squares_beside(point))?,
                    picker.between(0, 1),
                )
            }
            Spot::ByAFriend => (scene.piece(picker.any(&brief.members)?.id)?.place.at, 2),
        };
        Some(self.near(square, spread))
    }

    /// Somewhere to go.
    pub fn post(&mut self) -> Option<Square> {
        let brief = self.brief;
        let spots = [
            (Spot::InReach, 6),
            (Spot::Nearby, 3),
            (Spot::EnemyPath, when(!self.scouting.walked.is_empty(), 5)),
            (Spot::Ahead, 3),
            (Spot::ByADoor, when(!brief.doors.is_empty(), 3)),
            (Spot::ByAWall, when(!brief.walls.is_empty(), 2)),
            (Spot::ByAFriend, 1),
        ];
        self.square(&spots).filter(|square| brief.scene.walls.has_floor(*square))
    }

    /// Somewhere that an enemy will step.
    pub fn crossing(&mut self) -> Option<Square> {
        self.picker.any(&self.scouting.walked).copied()
    }

    pub fn enemy(&mut self) -> Option<Mark> {
        let enemies = &self.brief.enemies;
        if self.picker.percent(50) { self.picker.early(enemies) } else { self.picker.any(enemies) }
            .map(|id| Mark::Piece(*id))
    }

    pub fn container(&mut self) -> Option<&Piece> {
        self.brief.scene.piece(*self.picker.early(&self.brief.containers)?)
    }

    /// `None` leaves the choice to whoever shoots.
    pub fn aim(&mut self, has_an_area: bool) -> Option<Mark> {
        #[derive(Clone, Copy)]
        enum Aim {
            Open,
            Enemy,
            Powder,
            Ground,
            Wall(Spot),
        }
        let brief = self.brief;
        let aims = [
            (Aim::Open, 10),
            (Aim::Enemy, 4),
            (Aim::Powder, when(!brief.containers.is_empty(), 4)),
            (Aim::Ground, if has_an_area { 12 } else { 1 }),
            (Aim::Wall(Spot::ByAWall), when(!brief.walls.is_empty(), 1)),
            (Aim::Wall(Spot::ByTheGoal), when(!brief.goal_walls.is_empty(), 20)),
        ];
        match self.picker.weighted(&aims)? {
            Aim::Open => None,
            Aim::Enemy => self.enemy(),
            Aim::Powder => self.container().map(|it| Mark::Piece(it.id)),
            Aim::Ground => self.square(&[(Spot::EnemyHalt, 1), (Spot::Ahead, 1)]).map(Mark::Square),
            Aim::Wall(spot) => self.square(&[(spot, 1)]).map(Mark::Square),
        }
    }

    /// How near to let the enemy come: close, or as near as it got at some time.
    pub fn range(&mut self) -> Feet {
        let seen = self
            .picker
            .any(&self.scouting.halts)
            .map(|at| at.steps_to(self.start))
            .filter(|_| self.picker.percent(60));
        Feet(5 * seen.unwrap_or_else(|| self.picker.between(1, 6) as u32).max(1))
    }
}
