//! The GM sees everything, under a shade where the players do not.

use bevy::image::ImageSampler;
use bevy::prelude::*;

use crate::gui::state::{Phase, Tool, ToolState};
use crate::gui::toolkit::{Layer, TILE, texture_of};
use crate::plugin::Shown;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (lay.run_if(resource_changed::<Shown>), deepen).chain().in_set(Phase::Mirror));
}

#[derive(Component)]
pub(super) struct Shade;

/// One pixel for each square.
fn lay(
    mut commands: Commands,
    shown: Res<Shown>,
    old: Query<Entity, With<Shade>>,
    mut images: ResMut<Assets<Image>>,
) {
    old.iter().for_each(|it| commands.entity(it).despawn());
    let (Some(visibility), size) = (shown.scene.visibility(), shown.scene.walls.size) else { return };
    let pixels = size.squares().flat_map(|square| {
        match (visibility.clear.contains(square), visibility.known.contains(square)) {
            (true, _) => [0, 0, 0, 0],
            (false, true) => [8, 10, 24, 170],
            (false, false) => [8, 10, 24, 240],
        }
    });
    let mut image = texture_of(size.width as u32, size.height as u32, 1, pixels.collect());
    image.sampler = ImageSampler::nearest();
    let extent = Vec2::new(size.width as f32, size.height as f32);
    let sprite = Sprite { image: images.add(image), custom_size: Some(extent * TILE as f32), ..default() };
    commands.spawn((Shade, sprite, Layer::Fog.at(extent / 2.0)));
}

fn deepen(tools: Res<ToolState>, mut shade: Single<&mut Sprite, With<Shade>>) {
    shade.color = Color::WHITE.with_alpha(if tools.tool == Tool::Fog { 0.95 } else { 0.7 });
}
