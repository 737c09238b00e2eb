//! Bevy itself, with a real window.

use bevy::log::{Level, LogPlugin};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::{WindowResizeConstraints, WindowResolution};
use bevy_ecs_tilemap::TilemapPlugin;
use bevy_egui::EguiPlugin;

/// `size` is in points.
pub(super) fn app(size: UVec2) -> App {
    let window = Window {
        title: "Throughshot".into(),
        resolution: WindowResolution::new(size.x, size.y),
        resize_constraints: WindowResizeConstraints { min_width: 300.0, min_height: 160.0, ..default() },
        canvas: Some("#table".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // The window sleeps between inputs, so each frame has to be complete by itself.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    #[cfg(not(target_family = "wasm"))]
    let engine = engine.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins((engine, EguiPlugin::default(), TilemapPlugin))
        .add_systems(First, read_the_clock.before(TimeSystems));
    app
}

/// Bevy dates a frame by the end of the last one. After a rest, that would make a click seem a long press.
fn read_the_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}
