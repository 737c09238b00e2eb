//! The drawings in `assets/art`, rasterised once for both sprites and panels.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};
use resvg::{tiny_skia, usvg};

use crate::gui::state::{Phase, TokenPictures};
use crate::scene::Piece;
use crate::style::Drawing;

/// A tile's side in pixels, and a square's in world units.
pub(crate) const TILE: u32 = 64;
pub(crate) const SPRITE: u32 = 256;

pub(super) fn plugin(app: &mut App) {
    let has_changed = resource_changed::<TokenPictures>;
    app.add_systems(PreStartup, rasterise_all)
        .add_systems(Update, upload_portraits.in_set(Phase::Advise).run_if(has_changed));
}

#[derive(Resource)]
pub(crate) struct Art {
    pictures: Vec<(Handle<Image>, egui::TextureId)>,
    portraits: BTreeMap<Arc<str>, (Handle<Image>, egui::TextureId)>,
    /// One tile above another.
    pub atlas: Handle<Image>,
}

impl Art {
    /// `size` is in squares.
    pub fn sprite(&self, picture: impl Into<Drawing>, size: Vec2, color: Color) -> Sprite {
        let image = self.pictures[picture.into() as usize].0.clone();
        Sprite { image, color, custom_size: Some(size * TILE as f32), ..default() }
    }

    /// The GM's own picture for a token, for a sprite and for a panel.
    pub fn portrait(&self, piece: &Piece) -> Option<&(Handle<Image>, egui::TextureId)> {
        self.portraits.get(piece.label.picture.as_ref()?)
    }

    pub fn texture(&self, picture: impl Into<Drawing>) -> egui::TextureId {
        self.pictures[picture.into() as usize].1
    }

    pub fn image(&self, picture: impl Into<Drawing>, side: f32) -> egui::Image<'static> {
        egui::Image::new((self.texture(picture), egui::Vec2::splat(side)))
    }

    pub fn paint(
        &self,
        painter: &egui::Painter,
        picture: impl Into<Drawing>,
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

pub(crate) fn texture_of(width: u32, height: u32, levels: u32, data: Vec<u8>) -> Image {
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
    let trees = Drawing::ALL
        .iter()
        .map(|it| usvg::Tree::from_str(it.svg(), &default(), &default()))
        .collect::<Result<Vec<_>, _>>()?;
    let pictures = trees.iter().map(|tree| {
        // Each mip level is drawn afresh, so that a small token stays crisp.
        let levels: Vec<_> = (0..LEVELS).map(|level| rasterise(tree, SPRITE >> level)).collect();
        // Sprites blend straight alpha, and egui premultiplied.
        let for_panels = texture_of(
            SPRITE,
            SPRITE,
            LEVELS,
            levels.iter().flat_map(|level| level.data()).copied().collect(),
        );
        let for_sprites = texture_of(
            SPRITE,
            SPRITE,
            LEVELS,
            levels.into_iter().flat_map(tiny_skia::Pixmap::take_demultiplied).collect(),
        );
        (images.add(for_sprites), textures.add_image(EguiTextureHandle::Strong(images.add(for_panels))))
    });
    let pictures = pictures.collect();
    let tiles = trees[..Drawing::TILES].iter().flat_map(|tree| rasterise(tree, TILE).take()).collect();
    commands.insert_resource(Art {
        pictures,
        portraits: default(),
        atlas: images.add(texture_of(TILE, TILE * Drawing::TILES as u32, 1, tiles)),
    });
    Ok(())
}

fn upload_portraits(
    pictures: Res<TokenPictures>,
    mut art: ResMut<Art>,
    (mut images, mut textures): (ResMut<Assets<Image>>, ResMut<EguiUserTextures>),
) {
    std::mem::take(&mut art.portraits).into_values().for_each(|(old, _)| _ = textures.remove_image(&old));
    for (name, bitmap) in pictures.by_name.iter() {
        let Ok((picture, _)) = bitmap.decode(SPRITE) else { continue };
        // Black where it is clear, so that it blends alike as straight alpha and as premultiplied.
        let mut picture = picture.into_rgba8();
        picture.pixels_mut().for_each(|it| {
            it.0 = egui::Color32::from_rgba_unmultiplied(it[0], it[1], it[2], it[3]).to_array()
        });
        let image = images.add(mipmapped(picture, 16));
        art.portraits
            .insert(name.clone(), (image.clone(), textures.add_image(EguiTextureHandle::Strong(image))));
    }
}

/// With levels down to about `least` pixels, or it would shimmer when it is drawn small.
pub(crate) fn mipmapped(mut level: image::RgbaImage, least: u32) -> Image {
    let ((width, height), mut data, mut levels) = (level.dimensions(), level.to_vec(), 1);
    while level.width().min(level.height()) >= 2 * least {
        level = image::imageops::thumbnail(&level, level.width() / 2, level.height() / 2);
        data.extend_from_slice(&level);
        levels += 1;
    }
    texture_of(width, height, levels, data)
}
