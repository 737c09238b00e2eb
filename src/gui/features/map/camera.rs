//! The camera, which follows the viewpoint.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::Pos2;

use crate::gui::state::{Phase, Viewpoint};
use crate::gui::toolkit::{Layer, TILE};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off, MapCamera)))
        .add_systems(Update, move_camera.in_set(Phase::Mirror));
}

#[derive(Component)]
struct MapCamera;

fn move_camera(
    view: Res<Viewpoint>,
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&mut Transform, &mut Projection), With<MapCamera>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    *transform = Layer::Ground.at(view.to_map(Pos2::from((window.size() / 2.0 / view.ui_zoom).to_array())));
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = TILE as f32 / (view.scale * view.ui_zoom);
    }
}
