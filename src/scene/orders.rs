//! What a rehearsal is made of: orders, tactics, an objective, and named plans.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{PieceId, Scene};
use crate::dice::{DiceState, Thrown};
use crate::grid::{Feet, Square};
use crate::input::words;
use crate::rules::Name;

/// What something is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    Piece(PieceId),
    Square(Square),
}

words! {
    pub(crate) enum Verb as "order" {
        Fire = "fire",
        Load = "load",
        Hold = "hold",
        Move = "move",
        Strike = "strike",
        Light = "light",
        Throw = "throw",
        Clear = "clear",
        Serve = "serve",
        Dismantle = "dismantle",
        Assemble = "assemble",
        Wait = "wait",
    }
}

impl Verb {
    pub fn needs_mark(self) -> bool {
        matches!(self, Self::Move | Self::Light | Self::Serve)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct StandingOrder {
    pub by: PieceId,
    pub verb: Verb,
    /// With none, a shot or blow goes to the nearest enemy that it can reach.
    pub at: Option<Mark>,
    pub repeat: bool,
    pub rush: bool,
    /// A hold ends when an enemy is this near, or when this many are in one shot.
    pub within: Option<Feet>,
    pub in_line: Option<u8>,
    /// The length of a fuse, or what is left of a wait.
    pub rounds: Option<u16>,
    pub done: bool,
}

impl StandingOrder {
    pub const USUAL_FUSE: u16 = 2;

    pub fn new(by: PieceId, verb: Verb, at: Option<Mark>) -> Self {
        Self {
            by,
            verb,
            at,
            repeat: false,
            rush: false,
            within: None,
            in_line: None,
            rounds: None,
            done: false,
        }
    }

    pub fn mentions(&self, id: PieceId) -> bool {
        self.by == id || self.at == Some(Mark::Piece(id))
    }
}

words! {
    /// What a creature does when it has no orders.
    #[derive(Default)]
    pub(crate) enum Tactic as "tactic" {
        /// Stands, and strikes whoever comes next to it.
        #[default]
        Hold = "hold",
        Advance = "advance",
        /// Runs at the nearest gun's crew, at twice its speed.
        Charge = "charge",
        Shoot = "shoot",
    }
}

words! {
    #[derive(Default)]
    pub(crate) enum Victory as "way to win" {
        /// Put every enemy down in time.
        #[default]
        Defeat = "defeat",
        /// Have anyone standing when time is up.
        Survive = "survive",
        /// Breach a named wall in time.
        Breach = "breach",
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drill {
    #[serde(default)]
    pub objective: Arc<str>,
    /// The side that is rehearsing.
    pub side: Name,
    #[serde(default)]
    pub win: Victory,
    pub wall: Option<Arc<str>>,
    pub rounds: u32,
}

impl Drill {
    pub const MOST_ROUNDS: u32 = 10_000;
    pub const USUAL_ROUNDS: u32 = 20;
}

/// An entry in the order of initiative.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Initiative {
    Side(Name),
    Piece(PieceId),
}

/// An alternative to the scene as it stands.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Plan {
    pub name: Arc<str>,
    pub places: Vec<(PieceId, Square)>,
    /// They take the place of all the scene's orders for each piece that is placed or ordered here.
    pub orders: Vec<StandingOrder>,
}

impl Plan {
    pub fn covers(&self, id: PieceId) -> bool {
        self.places.iter().any(|(placed, _)| *placed == id) || self.orders.iter().any(|order| order.by == id)
    }
}

/// What a game saved in mid-fight holds besides the scene.
#[derive(Debug, Clone)]
pub(crate) struct Record {
    pub dice: DiceState,
    pub history: Vec<Past>,
}

/// Enough to play one round, or one turn taken by hand, again.
#[derive(Debug, Clone)]
pub(crate) struct Past {
    pub before: Arc<Scene>,
    pub dice: DiceState,
    pub thrown: Thrown,
    /// `None` for a whole round.
    pub turn: Option<StandingOrder>,
}

impl Scene {
    /// The side of a creature, or of a gun's crew.
    pub fn side_of(&self, id: PieceId) -> Option<&Name> {
        let piece = self.piece(id)?;
        let first = piece.crew.as_ref().and_then(|crew| self.piece(*crew.members.first()?));
        first.unwrap_or(piece).creature.as_ref()?.side.as_ref()
    }

    /// The players' first, then the rest in the order that they appear.
    pub fn sides(&self) -> Vec<Name> {
        let sides: indexmap::IndexSet<_> =
            self.pieces.iter().filter_map(|piece| piece.creature.as_ref()?.side.as_ref()).collect();
        let (mut sides, players) = (Vec::from_iter(sides.into_iter().cloned()), self.players_side());
        sides.sort_by_key(|side| *side != players);
        sides
    }

    /// The stated drill, or else a plain fight for the side that has the first order.
    pub fn drill(&self) -> Option<Drill> {
        let mut ordered = self
            .setting
            .orders
            .iter()
            .chain(self.setting.plans.iter().flat_map(|plan| &plan.orders))
            .map(|order| order.by);
        let mut side =
            || ordered.find_map(|id| self.side_of(id)).cloned().or_else(|| self.sides().into_iter().next());
        self.setting.drill.clone().or_else(|| {
            Some(Drill {
                objective: "".into(),
                side: side()?,
                win: Victory::Defeat,
                wall: None,
                rounds: Drill::USUAL_ROUNDS,
            })
        })
    }

    /// The plans of another moment in the same game, less whatever names a piece or square that is not here.
    pub fn plans_from(&self, other: &Self) -> Arc<[Plan]> {
        let is_here = |mark| match mark {
            Mark::Piece(id) => self.piece(id).is_some() && self.id_of(id) == other.id_of(id),
            Mark::Square(square) => self.walls.size.holds(square),
        };
        let mut plans = other.setting.plans.to_vec();
        for plan in &mut plans {
            plan.places.retain(|&(id, at)| is_here(Mark::Piece(id)) && is_here(Mark::Square(at)));
            plan.orders.retain(|order| is_here(Mark::Piece(order.by)) && order.at.is_none_or(is_here));
        }
        plans.into()
    }

    /// The rehearsing side's places and orders as they now stand.
    pub fn as_plan(&self, name: &str) -> Plan {
        let side = self.drill().map(|drill| drill.side);
        let ours = |id: PieceId| self.side_of(id).is_none_or(|it| Some(it) == side.as_ref());
        Plan {
            name: name.into(),
            places: self
                .pieces
                .iter()
                .filter(|piece| ours(piece.id))
                .map(|piece| (piece.id, piece.place.at))
                .collect(),
            orders: self.setting.orders.iter().copied().filter(|order| ours(order.by)).collect(),
        }
    }
}
