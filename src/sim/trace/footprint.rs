//! What an action covers and meets, and why it ends where it does.

use bevy_ecs::prelude::Resource;
use smallvec::SmallVec;

use super::AttackFigures;
use crate::grid::{
    Cleared, Distance, Fabric, Feet, Flight, Point, SectionId, Spot, Square, Thickness, Wedge,
};
use crate::scene::PieceId;

#[derive(Resource, Debug, Clone, Default, PartialEq)]
pub(crate) struct Footprint {
    /// The gun, container or target that the action is about.
    pub actor: Option<PieceId>,
    /// Whoever pulls the trigger.
    pub gunner: Option<PieceId>,
    /// The muzzle, or the middle of a blast.
    pub origin: Spot,
    pub path: Option<Path>,
    pub wedge: Option<(Wedge, Distance)>,
    pub burst: Option<(Point, Feet)>,
    /// The edges of the gun's range bands.
    pub rings: SmallVec<[Feet; 4]>,

    /// Where someone standing on the ground would be covered.
    pub squares: Vec<Covered>,
    /// Those that a line passes too high over for that.
    pub overflown: Vec<Square>,
    /// Inside the shape, but behind a barrier or a body.
    pub sheltered: Vec<Square>,
    /// In the order met. Only the last can have stopped the shot.
    pub barriers: Vec<BarrierHit>,
    /// The walls that it flies over.
    pub cleared: Vec<Cleared>,
    /// In the order that they are resolved.
    pub targets: Vec<Target>,
    /// The wall sections that face a blast.
    pub sections: Vec<SectionId>,
    /// The piece aimed at, when the gun cannot carry to it.
    pub out_of_range: Option<(PieceId, Distance)>,
    /// The piece aimed at, when the ground or a wall with a top keeps the shot from it.
    pub in_dead_ground: Option<PieceId>,
    /// An area effect whose corner is on a wall, and which is on both sides of that.
    pub straddles_a_wall: bool,
}

/// The flight of a ball, or the axis of a cone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Path {
    pub flight: Flight,
    pub stop: Point,
    pub end: End,
}

impl Path {
    pub fn from(&self) -> Square {
        self.flight.from.square
    }

    pub fn through(&self) -> Square {
        self.flight.to.square
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum End {
    Barrier,
    Ground,
    Range(Distance),
    MapEdge,
    /// It goes no farther than what it was aimed at.
    Aim,
    /// A creature takes the middle of a cone.
    Body,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Covered {
    pub square: Square,
    pub distance: Distance,
    /// How many barriers come before it.
    pub behind: usize,
    /// Of the damage roll, if everything before it is hit.
    pub share: f64,
}

/// A barrier in a shot's way: the hardest one, where several meet.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct BarrierHit {
    pub section: SectionId,
    /// With the thickness that counts for this shot.
    pub fabric: Fabric,
    pub point: Point,
    /// Above level 0.
    pub height_feet: f64,
    /// To the last square before it.
    pub distance: Distance,
    pub limit: Limit,
    pub verdict: Verdict,
    /// Of the damage roll once through, if everything before it is hit.
    pub share_after: f64,
    /// The sections that the ball carries away.
    pub gap: SmallVec<[SectionId; 2]>,
}

/// From easiest to hardest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Pierced,
    Halved,
    Stopped,
}

/// How much of a material the shot could go through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Limit {
    Never,
    Any,
    UpTo(Thickness),
    ByRange { allowed: Thickness, remaining_feet: f64 },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Target {
    pub id: PieceId,
    /// The centre of its nearest covered cube.
    pub spot: Spot,
    /// Half cover, from a low wall or because only its top shows.
    pub cover: bool,
    pub distance: Distance,
    /// How many barriers come before it.
    pub behind: usize,
    /// Of the damage roll, if everything before it is hit.
    pub share: f64,
    /// What goes on past it, if it is hit too.
    pub share_after: f64,
    /// How often the roll is halved on its way there, if everything before it is hit.
    pub halvings: u32,
    /// Whether any throw of the dice can bring the shot to it.
    pub in_reach: bool,
    /// `None` where no attack roll is made.
    pub attack: Option<AttackFigures>,
    /// The barrels of a volley that are aimed at it.
    pub barrels: Option<u8>,
}

impl Target {
    pub(super) fn new(id: PieceId, spot: Spot, distance: Distance, behind: usize) -> Self {
        Self {
            id,
            spot,
            cover: false,
            distance,
            behind,
            share: 1.0,
            share_after: 1.0,
            halvings: 0,
            in_reach: true,
            attack: None,
            barrels: None,
        }
    }

    pub fn can_be_hit(&self) -> bool {
        self.in_reach && self.attack.is_none_or(|attack| attack.chance() > 0.0)
    }
}

impl Footprint {
    /// Back to the default, but keeping its buffers.
    pub(super) fn clear(&mut self) {
        let Self {
            actor,
            gunner,
            origin,
            path,
            wedge,
            burst,
            rings,
            squares,
            overflown,
            sheltered,
            barriers,
            cleared,
            targets,
            sections,
            out_of_range,
            in_dead_ground,
            straddles_a_wall,
        } = self;
        (
            *actor,
            *gunner,
            *origin,
            *path,
            *wedge,
            *burst,
            *out_of_range,
            *in_dead_ground,
            *straddles_a_wall,
        ) = Default::default();
        rings.clear();
        squares.clear();
        overflown.clear();
        sheltered.clear();
        cleared.clear();
        barriers.clear();
        targets.clear();
        sections.clear();
    }

    /// The barrier that stopped the shot.
    pub fn stopper(&self) -> Option<&BarrierHit> {
        self.barriers.last().filter(|met| met.verdict == Verdict::Stopped)
    }

    /// Whether it was aimed or thrown farther than it can go.
    pub fn falls_short(&self) -> bool {
        let thrown_short =
            self.burst.is_some() && self.path.is_some_and(|path| matches!(path.end, End::Range(_)));
        thrown_short || self.out_of_range.is_some()
    }

    /// How often the first `count` barriers halve the damage.
    pub fn halvings(&self, count: usize) -> usize {
        self.barriers.iter().take(count).filter(|met| met.verdict == Verdict::Halved).count()
    }
}
