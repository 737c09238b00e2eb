//! The orders written into a scene.

use super::PieceId;
use crate::grid::Square;
use crate::input::words;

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
        Move = "move",
        Light = "light",
        Throw = "throw",
        Clear = "clear",
        Wait = "wait",
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct StandingOrder {
    pub by: PieceId,
    pub verb: Verb,
    pub at: Option<Mark>,
    pub repeat: bool,
    pub rush: bool,
}
