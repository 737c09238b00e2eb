//! The palette, and each side's colour and figure.

use super::Drawing;
use crate::rules::Name;
use crate::scene::{Piece, Scene};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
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

/// The sides of a scene, in the order of their liveries.
pub(crate) struct Sides(pub Vec<Name>);

impl Sides {
    pub fn of(scene: &Scene) -> Self {
        Self(scene.sides())
    }

    /// Hues that stay apart with any colour blindness. Each side has its own figure too.
    pub fn nth(index: usize) -> (Rgb, Drawing) {
        const LIVERIES: [(Rgb, Drawing); 5] = [
            (Rgb(70, 160, 235), Drawing::Helmet),
            (Rgb(226, 88, 44), Drawing::Horns),
            (Rgb(30, 178, 134), Drawing::Hood),
            (Rgb(214, 130, 190), Drawing::Helmet),
            (Rgb(236, 224, 80), Drawing::Horns),
        ];
        LIVERIES[index % LIVERIES.len()]
    }

    pub fn livery(&self, side: Option<&Name>) -> (Rgb, Drawing) {
        let index = side.map(|side| self.0.iter().position(|known| known == side).unwrap_or(self.0.len()));
        index.map_or((Rgb(190, 190, 190), Drawing::Commoner), Self::nth)
    }

    pub fn livery_of(&self, piece: &Piece) -> (Rgb, Drawing) {
        self.livery(piece.creature.as_ref().and_then(|creature| creature.side.as_ref()))
    }
}
