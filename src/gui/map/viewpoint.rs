//! Pan and zoom, and the camera that follows them.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{self, Pos2, Rect};

use super::{Layer, middle};
use crate::grid::{MapSize, Place, Square};
use crate::gui::Phase;
use crate::gui::art::TILE;
use crate::gui::session::{Opening, Shown};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Viewpoint {
        rect: Rect::ZERO,
        ui_zoom: 1.0,
        centre: Vec2::ZERO,
        scale: 32.0,
        fitted: true,
    })
    .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off, MapCamera)))
    .add_observer(|_: On<Opening>, mut view: ResMut<Viewpoint>| view.fit())
    .add_systems(Update, move_camera.in_set(Phase::Mirror));
}

#[derive(Component)]
struct MapCamera;

#[derive(Resource)]
pub(in crate::gui) struct Viewpoint {
    /// What the panels leave, in egui's points.
    pub rect: Rect,
    pub(super) ui_zoom: f32,
    /// In squares.
    centre: Vec2,
    /// Points to a square.
    pub scale: f32,
    /// Keeps the whole map in view until the GM pans or zooms.
    fitted: bool,
}

impl Viewpoint {
    pub fn fit(&mut self) {
        self.fitted = true;
    }

    pub fn to_screen(&self, spot: Vec2) -> Pos2 {
        self.rect.center() + egui::Vec2::from(((spot - self.centre) * self.scale).to_array())
    }

    pub fn to_map(&self, position: Pos2) -> Vec2 {
        self.centre + Vec2::from(<[f32; 2]>::from(position - self.rect.center())) / self.scale
    }

    pub fn rect_of(&self, place: Place) -> Rect {
        Rect::from_center_size(
            self.to_screen(middle(place)),
            egui::Vec2::splat(self.scale * place.span as f32),
        )
    }

    /// The corner squares of the part of the map that is in view.
    pub fn in_sight(&self, size: MapSize) -> [Square; 2] {
        let corners = [self.rect.min, self.rect.max].map(|corner| self.to_map(corner).floor().as_ivec2());
        corners.map(|it| Square::new(it.x.clamp(0, size.width - 1), it.y.clamp(0, size.height - 1)))
    }

    pub fn pan(&mut self, by: egui::Vec2) {
        self.centre -= Vec2::new(by.x, by.y) / self.scale;
        self.fitted = false;
    }

    /// Whatever is under `anchor` stays there.
    pub fn zoom(&mut self, factor: f32, anchor: Pos2) {
        let before = self.to_map(anchor);
        self.scale = (self.scale * factor).clamp(self.scale.min(3.0), 220.0);
        self.centre += before - self.to_map(anchor);
        self.fitted = false;
    }

    fn frame(&mut self, size: MapSize) {
        let extent = Vec2::new(size.width as f32, size.height as f32);
        let room = Vec2::new(self.rect.width(), self.rect.height()) - 20.0;
        (self.centre, self.scale) = (extent / 2.0, (room / extent).min_element().clamp(0.3, 90.0));
    }
}

fn move_camera(
    mut view: ResMut<Viewpoint>,
    shown: Res<Shown>,
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&mut Transform, &mut Projection), With<MapCamera>>,
) {
    if view.fitted {
        view.frame(shown.scene.walls.size);
    }
    let (mut transform, mut projection) = camera.into_inner();
    *transform = Layer::Ground.at(view.to_map(Pos2::from((window.size() / 2.0 / view.ui_zoom).to_array())));
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = TILE as f32 / (view.scale * view.ui_zoom);
    }
}
