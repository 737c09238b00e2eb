//! The drawings in `assets/art`.

use crate::grid::Fabric;
use crate::rules::{Icon, ItemId, Look};
use crate::scene::{Ground, Scene};

macro_rules! drawings {
    ($($name:ident = $file:literal),+ $(,)?) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Drawing { $($name),+ }

        impl Drawing {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$name => $file),+ }
            }

            /// 64 units square. The ids inside start with its name, so that several can share a document.
            pub fn svg(self) -> &'static str {
                match self { $(Self::$name => include_str!(concat!("../../assets/art/", $file, ".svg"))),+ }
            }
        }
    };
}

// The tiles come first, so that a tile's number in the atlas is its number here.
drawings! {
    Flagstones = "flagstones", Planks = "planks", Grass = "grass", Dirt = "dirt", Water = "water", Rough = "rough",
    Stairs = "stairs", Stone = "stone", Earth = "earth", Wood = "wood", Metal = "metal",
    Rubble = "rubble", Cracks = "cracks", Hatch = "hatch", Glow = "glow", Puff = "puff",
    Disc = "disc", Helmet = "helmet", Horns = "horns", Hood = "hood", Commoner = "commoner", Cross = "cross",
    Pistol = "pistol", Blunderbuss = "blunderbuss", Musket = "musket", HandCannon = "hand-cannon", Cannon = "cannon",
    Volley = "volley", Bow = "bow", Crossbow = "crossbow", Barrel = "barrel", Cask = "cask", Bomb = "bomb", Horn = "horn", Crate = "crate",
}

impl Drawing {
    pub const TILES: usize = Self::Metal as usize + 1;

    pub fn of_item(scene: &Scene, item: &ItemId) -> Self {
        scene.rules.item(item).map_or(Self::Crate, |item| item.goods().icon.into())
    }

    pub fn of_fabric(scene: &Scene, fabric: Fabric) -> Self {
        scene.rules.book().material(fabric.material).1.looks_like.into()
    }
}

impl From<Ground> for Drawing {
    fn from(ground: Ground) -> Self {
        match ground {
            Ground::Flagstones => Self::Flagstones,
            Ground::Planks => Self::Planks,
            Ground::Grass => Self::Grass,
            Ground::Dirt => Self::Dirt,
            Ground::Water => Self::Water,
            Ground::Rough => Self::Rough,
            Ground::Stairs => Self::Stairs,
        }
    }
}

impl From<Look> for Drawing {
    fn from(look: Look) -> Self {
        match look {
            Look::Stone => Self::Stone,
            Look::Earth => Self::Earth,
            Look::Wood => Self::Wood,
            Look::Metal => Self::Metal,
        }
    }
}

impl From<Icon> for Drawing {
    fn from(icon: Icon) -> Self {
        match icon {
            Icon::Pistol => Self::Pistol,
            Icon::Blunderbuss => Self::Blunderbuss,
            Icon::Musket => Self::Musket,
            Icon::HandCannon => Self::HandCannon,
            Icon::Cannon => Self::Cannon,
            Icon::Volley => Self::Volley,
            Icon::Bow => Self::Bow,
            Icon::Crossbow => Self::Crossbow,
            Icon::Barrel => Self::Barrel,
            Icon::Cask => Self::Cask,
            Icon::Bomb => Self::Bomb,
            Icon::Horn => Self::Horn,
            Icon::Crate => Self::Crate,
        }
    }
}
