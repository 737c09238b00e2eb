//! What one turn comes to.

use crate::grid::SectionId;
use crate::scene::{Mark, PieceId};
use crate::sim::movement::Path;
use crate::sim::{Action, Event};

/// Its parts happen in this order.
#[derive(Debug)]
pub(super) struct TurnPlan {
    pub events: Vec<Event>,
    pub path: Path,
    /// A door at the end of the walk, with what it has come for on the other side.
    pub opens: Option<SectionId>,
    pub act: Option<Act>,
    pub time: Takes,
    pub progress: Progress,
}

/// What is done on arriving. The large and rare kinds are boxed, since every turn hands a plan down several calls.
#[derive(Debug)]
pub(super) enum Act {
    Announce(Box<Event>),
    Resolve(Box<Action>),
    /// The first of as many as the turn allows.
    Shoot(Mark),
    Blow(PieceId),
    /// An area effect if one will do from where the walk ends, or else any blow that was planned.
    EffectOr(Option<PieceId>),
    Batter(SectionId),
}

impl Act {
    pub fn announce(event: Event) -> Self {
        Self::Announce(event.into())
    }

    pub fn resolve(action: Action) -> Self {
        Self::Resolve(action.into())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Takes {
    /// The actor goes on to whatever is next.
    NoTime,
    /// The turn, but it leaves time to stand up.
    Action,
    /// The turn, on the actor's feet.
    Move,
    WholeTurn,
}

/// What becomes of the order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Continues,
    /// It continues, and loads the rest of a volley before it fires.
    Begun,
    Done,
}

impl TurnPlan {
    #[inline]
    pub fn taking(time: Takes) -> Self {
        Self {
            events: Vec::new(),
            path: Path::new(),
            opens: None,
            act: None,
            time,
            progress: Progress::Continues,
        }
    }

    /// The order has nothing left to do.
    pub fn finished() -> Self {
        Self::taking(Takes::NoTime).done_if(true)
    }

    pub fn of(time: Takes, event: Event) -> Self {
        Self { events: vec![event], ..Self::taking(time) }
    }

    #[inline]
    pub fn doing(self, act: Act) -> Self {
        Self { act: Some(act), ..self }
    }

    #[inline]
    pub fn done_if(self, done: bool) -> Self {
        Self { progress: if done { Progress::Done } else { Progress::Continues }, ..self }
    }

    pub fn takes_the_turn(&self) -> bool {
        self.time != Takes::NoTime
    }
}
