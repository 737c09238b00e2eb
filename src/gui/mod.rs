//! The window. Panels and the map only send [`Command`]s and show what comes back.
//!
//! A frame goes: carry out the last frame's commands, work out the forecast, mirror both into sprites, then
//! draw the panels, which queue the next commands.

mod art;
mod card;
mod command;
mod desk;
mod dialogs;
mod document;
mod drill;
mod forecast;
mod job;
mod map;
mod pace;
mod panels;
mod session;
mod startup;
mod theme;
mod widgets;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{WindowResizeConstraints, WindowResolution};
use bevy_ecs_tilemap::TilemapPlugin;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use self::command::Command;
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

/// Returns when the window closes. If it cannot open, `give_up` is told why.
pub(crate) fn run(opened: Opened, seed: u64, give_up: fn(&str) -> !) {
    startup::explain_failures(give_up);
    let window = Window {
        title: "Throughshot".into(),
        resolution: WindowResolution::new(1280, 720),
        resize_constraints: WindowResizeConstraints { min_width: 1000.0, min_height: 600.0, ..default() },
        ..default()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // The window sleeps between inputs, so each frame has to be complete by itself.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>();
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
        .insert_resource(session::Session::new(&opened, seed))
        .insert_resource(document::Document::new(opened))
        .add_plugins((startup::plugin, pace::plugin, art::plugin, theme::plugin, desk::plugin))
        .add_plugins((session::plugin, document::plugin, forecast::plugin))
        .add_plugins((map::plugin, panels::plugin, card::plugin, drill::plugin, dialogs::plugin))
        .run();
}
