//! The palette, and each side's colour and figure.

use super::Drawing;
use crate::rules::Name;
use crate::scene::{Piece, Scene};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    pub const CLOTH: Self = Self(206, 130, 222);
    pub const BARS: Self = Self(190, 205, 220);
    pub const BACKDROP: Self = Self(17, 18, 22);
    pub const PANEL: Self = Self(28, 30, 36);
    pub const RAISED: Self = Self(41, 44, 53);
    pub const LINE: Self = Self(58, 62, 74);
    pub const TEXT: Self = Self(232, 229, 222);
    pub const MUTED: Self = Self(158, 162, 173);
    /// Whatever a shot covers.
    pub const POWDER: Self = Self(255, 184, 48);
    pub const WARNING: Self = Self(255, 122, 110);
    pub const CALM: Self = Self(120, 196, 240);
    /// The later blasts of a chain.
    pub const EMBER: Self = Self(255, 128, 72);
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// Hues that stay apart with any colour blindness. Each side has its own figure too.
const LIVERIES: [(Rgb, Drawing); 5] = [
    (Rgb(70, 160, 235), Drawing::Helmet),
    (Rgb(226, 88, 44), Drawing::Horns),
    (Rgb(30, 178, 134), Drawing::Hood),
    (Rgb(214, 130, 190), Drawing::Helmet),
    (Rgb(236, 224, 80), Drawing::Horns),
];

/// The sides of a scene, in the order of their liveries. The first livery is the players' alone.
pub(crate) struct Sides {
    pub names: Vec<Name>,
    has_players: bool,
}

impl Sides {
    /// Of several sides with none named as the players', the first is taken for theirs, unless it is the foes.
    pub fn of(scene: &Scene) -> Self {
        let names = scene.sides();
        let is_presumed = |first: &Name| names.len() > 1 && first.as_ref() != Scene::FOES;
        let has_players = names.first().is_some_and(|it| *it == scene.players_side() || is_presumed(it));
        Self { names, has_players }
    }

    pub fn nth(index: usize) -> (Rgb, Drawing) {
        LIVERIES[index % LIVERIES.len()]
    }

    pub fn livery(&self, side: Option<&Name>) -> (Rgb, Drawing) {
        let Some(side) = side else { return (Rgb(190, 190, 190), Drawing::Commoner) };
        let index = self.names.iter().position(|known| known == side).unwrap_or(self.names.len());
        Self::nth(
            index.checked_sub(self.has_players.into()).map_or(0, |other| 1 + other % (LIVERIES.len() - 1)),
        )
    }

    pub fn livery_of(&self, piece: &Piece) -> (Rgb, Drawing) {
        self.livery(piece.creature.as_ref().and_then(|creature| creature.side.as_ref()))
    }
}
