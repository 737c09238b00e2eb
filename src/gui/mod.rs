//! The window. Panels and the map only send [`Command`]s and show what comes back.
//!
//! A frame goes: carry out the last frame's commands, work out the forecast, mirror both into sprites, then
//! draw the panels, which queue the next commands.

mod art;
mod audience;
mod card;
mod command;
mod desk;
mod dialogs;
mod drill;
mod files;
mod forecast;
#[cfg_attr(target_family = "wasm", path = "host/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "host/desktop/mod.rs")]
mod host;
mod job;
mod map;
mod pace;
mod panels;
mod selection;
mod session;
mod theme;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{WindowResizeConstraints, WindowResolution};
use bevy_ecs_tilemap::TilemapPlugin;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use self::command::{Command, Next};
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::host::explain_failures;
#[cfg(target_family = "wasm")]
pub use self::host::run_in_page;
use crate::disk::Opened;

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
enum Phase {
    Obey,
    Forecast,
    Mirror,
}

/// Each panel takes its room from what those before it have left.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
enum Layout {
    Begin,
    Top,
    Left,
    Right,
    Bottom,
    Map,
    Dialogs,
}

/// Returns when the window closes. `map` is imported once it is open.
pub(crate) fn run(opened: Opened, map: Option<PathBuf>, seed: u64) {
    let smallest = theme::SMALLEST * theme::LEAST_ZOOM;
    let window = Window {
        title: "Throughshot".into(),
        resolution: WindowResolution::new(1280, 720),
        resize_constraints: WindowResizeConstraints {
            min_width: smallest.x,
            min_height: smallest.y,
            ..default()
        },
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
    let scene = Arc::new(opened.scene.clone());
    let import = move |mut outbox: MessageWriter<Command>| {
        outbox.write_batch(map.clone().map(|map| Command::Leave(Next::File(map))));
    };
    App::new()
        .add_plugins((engine, EguiPlugin::default(), TilemapPlugin))
        .add_message::<Command>()
        .configure_sets(Update, (Phase::Obey, Phase::Forecast, Phase::Mirror).chain())
        .configure_sets(
            EguiPrimaryContextPass,
            (
                Layout::Begin,
                Layout::Top,
                Layout::Left,
                Layout::Right,
                Layout::Bottom,
                Layout::Map,
                Layout::Dialogs,
            )
                .chain(),
        )
        .insert_resource(session::Session::new(scene.clone(), seed))
        .insert_resource(files::Document::new(opened, scene))
        .add_systems(Startup, import)
        .add_plugins((host::plugin, pace::plugin, art::plugin, theme::plugin, desk::plugin))
        .add_plugins((session::plugin, files::plugin, forecast::plugin, audience::plugin))
        .add_plugins((map::plugin, panels::plugin, card::plugin, drill::plugin, dialogs::plugin))
        .run();
}
