//! The window in a web page. `web/page/host.js` is the other half.

mod bestiary;
mod events;
mod js;
mod keyboard;
mod labels;
mod players;
mod requests;

use std::process::ExitCode;

use bevy::prelude::*;

use super::engine;
use crate::disk::Opened;
use crate::gui::features::shortcuts;
use crate::gui::host::app::AppPlugin;

use crate::gui::state::{BestiaryStore, Memos, Platform, Touchscreen, noise};
use crate::scene::EXAMPLES;

/// Runs Throughshot in the page that loaded it.
pub fn run_in_page() -> ExitCode {
    events::migrate();
    let Ok(opened) = Opened::example(&EXAMPLES[0]) else { return ExitCode::FAILURE };
    // A link or stored work takes the example's place in the first frame, and each scene takes the next seed.
    let seed = js::linked_seed().and_then(|seed| seed.parse::<u64>().ok());
    let seed = seed.map_or_else(noise, |seed| seed.wrapping_sub(js::brings_a_scene().into()));
    for key in shortcuts(Platform::Page) {
        js::take_key(key.logical_key.name(), key.modifiers.command, key.modifiers.alt, key.modifiers.shift);
    }
    // A larger start than the page could be past a phone's largest texture.
    let mut app = engine::app(UVec2::new(js::page_width(), js::page_height()));
    if js::is_for_fingers() {
        app.insert_resource(Touchscreen);
    }
    app.add_plugins(AppPlugin { opened, seed, platform: Platform::Page })
        .insert_resource(Memos::load(js::recall))
        .insert_resource(BestiaryStore(Box::new(bestiary::StoredBestiary)))
        .add_plugins((events::plugin, requests::plugin, players::plugin, keyboard::plugin, labels::plugin))
        .add_systems(Startup, js::ready)
        .run();
    ExitCode::SUCCESS
}
