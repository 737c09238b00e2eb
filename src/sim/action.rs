//! Things that can be traced, rolled for, and given odds.

use crate::grid::{Height, Measure, SectionId, Square};
use crate::rules::{AreaEffect, Damage, EffectName, Time};
use crate::scene::{Mark, PieceId, Scene, Toil};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// Fires a gun, or throws what is held.
    Shoot {
        by: PieceId,
        at: Mark,
    },
    Detonate {
        container: PieceId,
        trigger: Trigger,
    },
    /// Damage from outside the rulebooks: a torch, a flask of acid, an axe.
    Harm {
        target: PieceId,
        damage: Damage,
    },
    Measure(Measure),
    Effect(Spell, Origin),
    /// Rolls to get a spent effect back, which takes this face of a d6 or more.
    Recharge {
        who: PieceId,
        effect: EffectName,
        from: u8,
    },
    Work {
        on: PieceId,
        job: Job,
    },
    /// Rolls how long a task will take, for the clock to count.
    Begin {
        by: PieceId,
        toil: Toil,
        on: PieceId,
        time: Time,
    },
    /// The end of work whose time the clock has counted.
    Finish {
        on: PieceId,
        job: Job,
    },
    /// Throws what is held with a fuse, so that it lies where it lands.
    ThrowLit {
        by: PieceId,
        at: Mark,
        fuse: u16,
    },
    /// A blow at a door.
    Batter {
        by: PieceId,
        section: SectionId,
    },
    /// A creature's own blow.
    Strike {
        by: PieceId,
        target: PieceId,
    },
    /// What a row of the misfire table sends out of the gun.
    Mishap {
        by: PieceId,
        at: Mark,
        row: u8,
    },
    /// A hanging charge going off.
    LateShot {
        by: PieceId,
        at: Mark,
    },
    /// A flier that is down drops to whatever is under it.
    Fall {
        who: PieceId,
    },
}

impl Action {
    pub fn light(container: PieceId) -> Self {
        Self::Detonate { container, trigger: Trigger::Fuse }
    }

    /// What a shot or a creature's effect is aimed at.
    pub fn mark(mut self) -> Option<Mark> {
        self.mark_mut().copied()
    }

    fn mark_mut(&mut self) -> Option<&mut Mark> {
        match self {
            Self::Shoot { at, .. } | Self::Effect(_, Origin::Creature { at, .. }) => Some(at),
            _ => None,
        }
    }

    /// The hidden piece that it is by or at, which `known` lacks.
    pub fn unknown_to(self, known: &Scene) -> Option<PieceId> {
        let target = self.mark().and_then(|mark| if let Mark::Piece(id) = mark { Some(id) } else { None });
        self.actor().into_iter().chain(target).find(|id| known.piece(*id).is_none())
    }

    /// The same, at the spot where a piece is in place of that piece.
    pub fn aimed_past(mut self, scene: &Scene, target: PieceId) -> Self {
        let places = self.actor().and_then(|by| Some((scene.piece(by)?.place, scene.piece(target)?.place)));
        if let (Some(at), Some((from, to))) =
            (self.mark_mut().filter(|at| **at == Mark::Piece(target)), places)
        {
            *at = Mark::at_spot(&scene.walls, scene.walls.facing(from, to).1);
        }
        self
    }

    /// The piece that its events are put down to.
    pub fn actor(self) -> Option<PieceId> {
        match self {
            Self::Shoot { by, .. }
            | Self::Strike { by, .. }
            | Self::Begin { by, .. }
            | Self::ThrowLit { by, .. }
            | Self::Batter { by, .. }
            | Self::Mishap { by, .. }
            | Self::LateShot { by, .. } => Some(by),
            Self::Detonate { container: on, .. }
            | Self::Harm { target: on, .. }
            | Self::Fall { who: on }
            | Self::Recharge { who: on, .. }
            | Self::Effect(_, Origin::Creature { by: on, .. })
            | Self::Work { on, .. }
            | Self::Finish { on, .. } => Some(on),
            Self::Measure(_) | Self::Effect(_, Origin::Corner(_)) => None,
        }
    }
}

/// An area effect, with the name that it is kept under if it has one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Spell {
    pub name: Option<EffectName>,
    pub effect: AreaEffect,
}

/// Where an area effect comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Corner(Placement),
    Creature { by: PieceId, at: Mark },
}

/// A template that the GM lays down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    pub corner: Square,
    /// Another corner, which a line or cone points at.
    pub towards: Square,
    /// Above the ground.
    pub height: Height,
    /// For a corner on a wall, the square beside it that it starts in.
    pub side: Option<Square>,
}

impl Placement {
    pub fn new(corner: Square, towards: Square) -> Self {
        Self { corner, towards, height: Height::HALF_SQUARE, side: None }
    }
}

/// Why a container goes off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Trigger {
    Fuse,
    Crushed,
    /// Damage, from a shot, a blow or the blast before it.
    Damage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Job {
    Repair,
    /// Clears a jam, or cleans a fouled gun.
    Clear,
    /// Sets a container as a charge against the first barrier towards a square.
    Prepare {
        by: PieceId,
        towards: Square,
    },
    /// Gets powder back out of sand.
    Sift,
    PutOut,
}
