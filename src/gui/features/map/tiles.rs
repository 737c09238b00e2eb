//! The ground and the solid blocks as a tilemap, and the grid over them.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::picture::Backdrop;
use crate::grid::Square;
use crate::gui::state::{Importing, Phase, Viewpoint};
use crate::gui::toolkit::theme::{CALM, color};
use crate::gui::toolkit::{Art, Layer, TILE, scatter};
use crate::plugin::Shown;
use crate::scene::Scene;
use crate::style::Drawing;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, keep_lines_thin.before(TransformSystems::Propagate));
    app.add_systems(
        Update,
        (lay_out, retile)
            .chain()
            .in_set(Phase::Mirror)
            .run_if(resource_changed::<Shown>.or_eager(resource_changed::<Backdrop>)),
    );
}

/// A child of the tilemap. Its sprite is one unit thick, along `across`.
#[derive(Component)]
struct GridLine {
    across: Vec2,
}

fn grid_lines(extent: Vec2) -> impl Iterator<Item = impl Bundle> {
    [Vec2::X, Vec2::Y].into_iter().flat_map(move |across| {
        let along = extent * (Vec2::ONE - across);
        (1..extent.dot(across) as u16).map(move |n| {
            let sprite = Sprite::from_color(Color::BLACK, along * TILE as f32 + across);
            (GridLine { across }, sprite, Layer::Grid.at(along / 2.0 + across * f32::from(n)))
        })
    })
}

/// One pixel wide at any zoom, and fading as the squares get too small to count. Bright while a picture is being
/// lined up, to tell them from its own.
fn keep_lines_thin(
    view: Res<Viewpoint>,
    importing: Res<Importing>,
    mut lines: Query<(&GridLine, &mut Transform, &mut Sprite)>,
) {
    let (pixel, alpha) =
        (TILE as f32 / (view.scale * view.ui_zoom), ((view.scale - 6.0) / 50.0).clamp(0.0, 0.42));
    let is_lining_up = importing.draft.as_ref().is_some_and(|draft| draft.survey.is_plain_picture());
    for (line, mut transform, mut sprite) in &mut lines {
        transform.scale = (Vec2::ONE + line.across * (pixel - 1.0)).extend(1.0);
        sprite.color = if is_lining_up { color(CALM) } else { Color::BLACK.with_alpha(alpha) };
    }
}

/// Makes a new tilemap when the map's size changes.
fn lay_out(
    mut commands: Commands,
    shown: Res<Shown>,
    art: Res<Art>,
    old: Option<Single<(Entity, &TileStorage)>>,
) {
    let size = TilemapSize::new(shown.scene.walls.size.width as u32, shown.scene.walls.size.height as u32);
    if let Some((entity, storage)) = old.as_deref() {
        if storage.size == size {
            return;
        }
        storage.iter().flatten().chain([entity]).for_each(|old| commands.entity(*old).despawn());
    }
    let (tilemap, mut storage) = (commands.spawn_empty().id(), TileStorage::empty(size));
    for position in (0..size.y).flat_map(|y| (0..size.x).map(move |x| TilePos { x, y })) {
        storage.set(
            &position,
            commands.spawn(TileBundle { position, tilemap_id: TilemapId(tilemap), ..default() }).id(),
        );
    }
    for line in grid_lines(Vec2::new(size.x as f32, size.y as f32)) {
        commands.spawn((line, ChildOf(tilemap)));
    }
    let tile_size = TilemapTileSize::new(TILE as f32, TILE as f32);
    commands.entity(tilemap).insert(TilemapBundle {
        size,
        storage,
        tile_size,
        grid_size: tile_size.into(),
        texture: TilemapTexture::Single(art.atlas.clone()),
        anchor: TilemapAnchor::TopLeft,
        transform: Layer::Ground.at(Vec2::ZERO),
        ..default()
    });
}

fn retile(
    shown: Res<Shown>,
    backdrop: Res<Backdrop>,
    mut tiles: Query<(&TilePos, &mut TileTextureIndex, &mut TileFlip, &mut TileColor, &mut TileVisible)>,
) {
    for (position, mut index, mut flip, tint, mut visible) in &mut tiles {
        let square = Square::new(position.x as i32, shown.scene.walls.size.height - 1 - position.y as i32);
        let (picture, shade) = look(&shown.scene, square);
        let is_laid = || {
            shown.scene.setting.patch_at(square).is_some() || shown.scene.walls.view().block(square).is_some()
        };
        visible.set_if_neq(TileVisible(backdrop.0.is_none() || is_laid()));
        // Only what has no courses or boards to line up can be turned over.
        let turns = matches!(
            picture,
            Drawing::Grass | Drawing::Dirt | Drawing::Earth | Drawing::Flagstones | Drawing::Rough
        );
        let turned = |axis: u8| turns && scatter((square, axis)) < 0.5;
        index.set_if_neq(TileTextureIndex(picture as u32));
        flip.set_if_neq(TileFlip { x: turned(0), y: turned(1), d: false });
        tint.map_unchanged(|tint| &mut tint.0).set_if_neq(Color::srgb(shade, shade, shade));
    }
}

/// Rock with no floor beside it is dark, so that rooms stand out.
fn look(scene: &Scene, square: Square) -> (Drawing, f32) {
    let (view, size) = (scene.walls.view(), scene.walls.size);
    let Some(block) = view.block(square) else {
        return (scene.setting.ground_at(square).into(), 0.96 + 0.04 * scatter(square));
    };
    let buried = size.around(square, 1).all(|next| view.block(next).is_some());
    (scene.rules.book().material(block.material).1.looks_like.into(), if buried { 0.5 } else { 0.92 })
}
