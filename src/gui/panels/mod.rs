//! The panels around the map.

mod drafting;
mod import;
mod inspector;
mod log;
mod menu;
mod toolbox;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) use self::inspector::{options as gun_options, remedies as gun_remedies, send as send_edit};
pub(super) use self::log::lines as log_lines;
use super::Layout;
use super::desk::{Hand, Tool};

/// The shot card and the inspector take turns in one place.
pub(super) const RIGHT_WIDTH: f32 = 340.0;

pub(super) fn plugin(app: &mut App) {
    let inspecting =
        |hand: Res<Hand>| !hand.tool.forecasts() && !matches!(hand.tool, Tool::Orders | Tool::Import);
    app.add_systems(
        EguiPrimaryContextPass,
        (
            menu::show.in_set(Layout::Top),
            toolbox::show.in_set(Layout::Left),
            inspector::show.in_set(Layout::Right).run_if(inspecting),
            import::show.in_set(Layout::Right),
            log::show.in_set(Layout::Bottom),
        ),
    );
}
