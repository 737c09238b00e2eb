//! The drawings in `assets/art`, rasterised once for both sprites and panels.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};
use resvg::{tiny_skia, usvg};

use crate::rules::{Icon, Look};
use crate::scene::Ground;

/// A tile's side in pixels, and a square's in world units.
pub(super) const TILE: u32 = 64;
pub(super) const SPRITE: u32 = 256;

macro_rules! pictures {
    ($($name:ident = $file:literal),+ $(,)?) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(super) enum Picture { $($name),+ }

        const SOURCES: &[&str] = &[$(include_str!(concat!("../../assets/art/", $file, ".svg"))),+];
    };
}

// The tiles come first, so that a tile's number in the atlas is its number here.
pictures! {
    Flagstones = "flagstones", Planks = "planks", Grass = "grass", Dirt = "dirt", Water = "water", Rough = "rough",
    Stairs = "stairs", Stone = "stone", Earth = "earth", Wood = "wood", Metal = "metal",
    Rubble = "rubble", Cracks = "cracks", Hatch = "hatch", Glow = "glow", Puff = "puff",
    Disc = "disc", Helmet = "helmet", Horns = "horns", Hood = "hood", Commoner = "commoner", Cross = "cross",
    Pistol = "pistol", Blunderbuss = "blunderbuss", Musket = "musket", HandCannon = "hand-cannon", Cannon = "cannon",
    Volley = "volley", Barrel = "barrel", Cask = "cask", Bomb = "bomb", Horn = "horn", Crate = "crate",
}

const TILES: usize = Picture::Metal as usize + 1;

impl From<Ground> for Picture {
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

impl From<Look> for Picture {
    fn from(look: Look) -> Self {
        match look {
            Look::Stone => Self::Stone,
            Look::Earth => Self::Earth,
            Look::Wood => Self::Wood,
            Look::Metal => Self::Metal,
        }
    }
}

impl From<Icon> for Picture {
    fn from(icon: Icon) -> Self {
        match icon {
            Icon::Pistol => Self::Pistol,
            Icon::Blunderbuss => Self::Blunderbuss,
            Icon::Musket => Self::Musket,
            Icon::HandCannon => Self::HandCannon,
            Icon::Cannon => Self::Cannon,
            Icon::Volley => Self::Volley,
            Icon::Barrel => Self::Barrel,
            Icon::Cask => Self::Cask,
            Icon::Bomb => Self::Bomb,
            Icon::Horn => Self::Horn,
            Icon::Crate => Self::Crate,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, rasterise_all);
}

#[derive(Resource)]
pub(super) struct Art {
    pictures: Vec<(Handle<Image>, egui::TextureId)>,
    /// One tile above another.
    pub atlas: Handle<Image>,
}

impl Art {
    /// `size` is in squares.
    pub fn sprite(&self, picture: impl Into<Picture>, size: Vec2, color: Color) -> Sprite {
        let image = self.pictures[picture.into() as usize].0.clone();
        Sprite { image, color, custom_size: Some(size * TILE as f32), ..default() }
    }

    pub fn texture(&self, picture: impl Into<Picture>) -> egui::TextureId {
        self.pictures[picture.into() as usize].1
    }

    pub fn image(&self, picture: impl Into<Picture>, side: f32) -> egui::Image<'static> {
        egui::Image::new((self.texture(picture), egui::Vec2::splat(side)))
    }

    pub fn paint(
        &self,
        painter: &egui::Painter,
        picture: impl Into<Picture>,
        rect: egui::Rect,
        tint: egui::Color32,
    ) {
        painter.image(
            self.texture(picture),
            rect,
            egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
            tint,
        );
    }
}

fn rasterise(tree: &usvg::Tree, side: u32) -> tiny_skia::Pixmap {
    let mut pixmap = tiny_skia::Pixmap::new(side, side).expect("a picture has a size");
    let scale = side as f32 / tree.size().width();
    resvg::render(tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap
}

fn image(width: u32, height: u32, levels: u32, data: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    (image.data, image.sampler) = (Some(data), ImageSampler::linear());
    image.texture_descriptor.mip_level_count = levels;
    image
}

fn rasterise_all(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
) -> Result {
    const LEVELS: u32 = 6;
    let trees = SOURCES
        .iter()
        .map(|svg| usvg::Tree::from_str(svg, &default(), &default()))
        .collect::<Result<Vec<_>, _>>()?;
    let pictures = trees.iter().map(|tree| {
        // Each mip level is drawn afresh, so that a small token stays crisp.
        let levels: Vec<_> = (0..LEVELS).map(|level| rasterise(tree, SPRITE >> level)).collect();
        // Sprites blend straight alpha, and egui premultiplied.
        let for_panels =
            image(SPRITE, SPRITE, LEVELS, levels.iter().flat_map(|level| level.data()).copied().collect());
        let for_sprites = image(
            SPRITE,
            SPRITE,
            LEVELS,
            levels.into_iter().flat_map(tiny_skia::Pixmap::take_demultiplied).collect(),
        );
        (images.add(for_sprites), textures.add_image(EguiTextureHandle::Strong(images.add(for_panels))))
    });
    let pictures = pictures.collect();
    let tiles = trees[..TILES].iter().flat_map(|tree| rasterise(tree, TILE).take()).collect();
    commands.insert_resource(Art { pictures, atlas: images.add(image(TILE, TILE * TILES as u32, 1, tiles)) });
    Ok(())
}
