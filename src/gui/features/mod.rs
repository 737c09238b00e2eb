//! The third floor: each feature is a plugin with its own panels, map marks and tests. None uses another.

mod aiming;
mod changes;
mod editing;
mod files;
mod fog;
mod gunsmith;
mod help;
mod log;
mod map;
mod menu;
mod notices;
mod reference;
mod rehearsing;
mod table_dice;
mod turns;

use bevy::prelude::*;

pub(super) use self::map::Backdrop;
#[cfg(any(test, target_family = "wasm"))]
pub(super) use self::menu::shortcuts;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((menu::plugin, map::plugin, log::plugin, notices::plugin))
        .add_plugins((aiming::plugin, table_dice::plugin, editing::plugin, rehearsing::plugin))
        .add_plugins((turns::plugin, changes::plugin, fog::plugin))
        .add_plugins((files::plugin, reference::plugin, gunsmith::plugin, help::plugin));
}
