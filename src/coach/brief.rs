//! What the coach is asked, what it may know, and what it may change.

use std::sync::Arc;

use crate::advice::Contest;
use crate::grid::{Point, Square, Wall, WallId};
use crate::input::Problem;
use crate::rules::Name;
use crate::scene::{Creature, Piece, PieceId, Plan, Scene, Verb, Victory, Zone};
use crate::sim::Sim;

/// The usual budget plays about this many turns, if every trial runs to the drill's last round.
const USUAL_TURNS: u64 = 16_000_000;

#[derive(Debug)]
pub(crate) struct Brief {
    /// As the side knows it, with no plans.
    pub scene: Scene,
    pub contest: Contest,
    /// The scene's own plans, which the search starts from and whose names are taken.
    pub(super) plans: Arc<[Plan]>,
    pub(super) members: Vec<Member>,
    pub(super) zones: Vec<Zone>,
    /// Each list is nearest first.
    pub(super) enemies: Vec<PieceId>,
    pub(super) containers: Vec<PieceId>,
    pub(super) doors: Vec<Point>,
    pub(super) walls: Vec<WallId>,
    /// The walls that the side must breach, if that is its objective.
    pub(super) goal_walls: Vec<WallId>,
}

/// One of the side's pieces, or powder that it may place.
#[derive(Debug, Clone, Copy)]
pub(super) struct Member {
    pub id: PieceId,
    pub takes_orders: bool,
    pub may_be_placed: bool,
    /// The index of the gun that it serves.
    pub serves: Option<usize>,
}

impl Brief {
    pub const BUDGETS: std::ops::RangeInclusive<u64> = 1000..=100_000_000;

    /// For the side that is rehearsing, unless another is named.
    pub fn new(whole: &Scene, side: Option<Name>) -> Result<Self, Problem> {
        let drill = whole.setting.drill.clone().ok_or_else(|| {
            Problem::new(
                "the scene has no [drill] to coach; give it one with a `side` and a number of `rounds`",
            )
        })?;
        let contest = Contest { side: side.unwrap_or_else(|| drill.side.clone()), drill };
        let mut scene = whole.known_to(&contest.side);
        let plans = std::mem::take(&mut scene.setting.plans);
        let has_yet_to_begin = scene.setting.rounds_played == 0 && scene.setting.acted.is_empty();
        let zones = Vec::from_iter(
            contest.drill.limits.zones_of(&contest.side).filter(|_| has_yet_to_begin).cloned(),
        );
        let members = members(&scene, &contest, &zones);

        let ours = Vec::from_iter(members.iter().filter_map(|it| Some(scene.piece(it.id)?.place.at)));
        let steps = |square: Square| ours.iter().map(|at| at.steps_to(square)).min();
        let pieces = |is_wanted: &dyn Fn(&Piece) -> bool| {
            let mut pieces = Vec::from_iter(scene.pieces.iter().filter(|piece| is_wanted(piece)));
            pieces.sort_by_cached_key(|piece| steps(piece.place.at));
            Vec::from_iter(pieces.into_iter().map(|piece| piece.id))
        };
        let mut walls: Vec<(WallId, &Wall)> = scene.walls.iter().collect();
        walls.sort_by_cached_key(|(_, wall)| steps(wall.middle().square()));
        let must_breach = contest.drill.win == Victory::Breach && !contest.is_for_the_opposition();
        let goal_walls = walls
            .iter()
            .filter(|(_, wall)| must_breach && wall.name.as_deref() == contest.drill.wall.as_deref());
        let brief = Self {
            enemies: pieces(&|it| {
                is_standing(it) && scene.side_of(it.id).is_some_and(|side| *side != contest.side)
            }),
            containers: pieces(&|it| it.container.as_ref().is_some_and(|it| !it.detonated && !it.empty)),
            doors: walls.iter().filter(|(_, wall)| wall.opens()).map(|(_, door)| door.middle()).collect(),
            goal_walls: goal_walls.map(|(id, _)| *id).collect(),
            walls: walls.iter().map(|(id, _)| *id).collect(),
            scene,
            contest,
            plans,
            members,
            zones,
        };
        brief.fault().map_or(Ok(brief), |cause| Err(cause.into()))
    }

    fn fault(&self) -> Option<String> {
        let side = &self.contest.side;
        Some(if !self.members.iter().filter_map(|it| self.scene.piece(it.id)).any(is_standing) {
            format!("`{side}` has nobody standing to coach")
        } else if self.enemies.is_empty() && self.goal_walls.is_empty() {
            format!(
                "`{side}` knows of no enemies to plan against; put someone on another side, standing and not hidden"
            )
        } else if self.contest.standing(&mut Sim::new(&self.scene)).ending.is_some() {
            "the drill is over, as far as the side can tell; go back to an earlier round".into()
        } else if !self.members.iter().any(|it| it.takes_orders || it.may_be_placed) {
            format!(
                "the orders of all of `{side}` are locked and nobody may be placed, so there is nothing to decide"
            )
        } else {
            return None;
        })
    }

    /// In trials. A bigger fight gets fewer, so that any takes about as long.
    pub fn usual_budget(&self) -> u64 {
        // Aiming makes a turn cost about three times as much.
        let cost =
            |piece: &Piece| if piece.gun.is_some() || self.scene.suits(piece, Verb::Use) { 3 } else { 1 };
        let actors: u64 =
            self.scene.pieces.iter().filter(|it| is_standing(it) || it.crew.is_some()).map(cost).sum();
        let rounds = u64::from(self.contest.rounds_left(&self.scene).clamp(10, 30));
        (USUAL_TURNS / (actors * rounds).max(1)).clamp(4000, 100_000) / 1000 * 1000
    }

    pub(super) fn is_in_the_zone(&self, square: Square) -> bool {
        self.zones.iter().any(|zone| zone.holds(square))
    }

    pub(super) fn piece(&self, member: usize) -> Option<&Piece> {
        self.scene.piece(self.members.get(member)?.id)
    }

    /// The members who serve a gun.
    pub(super) fn crew_of(&self, gun: usize) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(move |index| self.members[*index].serves == Some(gun))
    }
}

pub(super) fn is_standing(piece: &Piece) -> bool {
    piece.creature.as_ref().is_some_and(Creature::is_standing)
}

fn members(scene: &Scene, contest: &Contest, zones: &[Zone]) -> Vec<Member> {
    let limits = &contest.drill.limits;
    let is_our_powder = |piece: &Piece| {
        piece
            .container
            .as_ref()
            .is_some_and(|it| it.can_explode() && it.fuse.is_none() && it.set_against.is_none())
            && zones.iter().any(|zone| zone.holds(piece.place.at))
    };
    let is_ours = |piece: &&Piece| {
        let is_down = piece.creature.as_ref().is_some_and(Creature::is_down);
        (scene.side_of(piece.id) == Some(&contest.side) && !is_down) || is_our_powder(piece)
    };
    let pieces = Vec::from_iter(scene.pieces.iter().filter(is_ours));
    let member = |piece: &&Piece| {
        let is_perched = piece.place.is_aloft() && piece.creature.as_ref().is_none_or(|it| it.fly.is_none());
        Member {
            id: piece.id,
            takes_orders: piece.container.is_none() && !limits.locked_orders.contains(&piece.id),
            may_be_placed: !zones.is_empty() && !is_perched && !limits.locked_places.contains(&piece.id),
            serves: pieces
                .iter()
                .position(|gun| gun.crew.as_ref().is_some_and(|it| it.members.contains(&piece.id))),
        }
    };
    pieces.iter().map(member).collect()
}
