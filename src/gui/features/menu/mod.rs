//! The bar along the top, the tools' buttons, and their keys.

mod bar;
mod items;
mod keys;
#[cfg(test)]
mod phone_tests;
mod sheets;
#[cfg(test)]
mod tests;
mod toolbox;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

#[cfg(any(test, target_family = "wasm"))]
pub(crate) use self::items::shortcuts;
use crate::gui::state::Platform;
use crate::gui::toolkit::{KeyGroup, KeyList, Layout};

pub(super) fn plugin(app: &mut App) {
    list_keys(app);
    app.init_resource::<keys::Heard>()
        .init_resource::<toolbox::Building>()
        .add_observer(toolbox::fold_for_the_scene)
        .add_systems(
            EguiPrimaryContextPass,
            (
                (keys::hear, bar::show).chain().in_set(Layout::Top),
                (sheets::show, toolbox::show).chain().in_set(Layout::Toolbox),
                keys::obey.in_set(Layout::Shortcuts),
            ),
        );
}

fn list_keys(app: &mut App) {
    let tools = toolbox::TOOLS.map(|(_, _, name, key, hint)| [key.name().into(), format!("{name}. {hint}")]);
    KeyList::add(app, KeyGroup::Tools, tools);
    KeyList::add(app, KeyGroup::Tools, [["Escape", "Close the last window, or else take up Select"]]);
    KeyList::add(app, KeyGroup::Fight, [["N", "The next turn"]]);
    let bindings = items::bindings(*app.world().resource::<Platform>()).into_iter().map(|(key, item)| {
        let [_, name, tip] = item.words();
        let key = key.format(&bevy_egui::egui::ModifierNames::NAMES, cfg!(target_os = "macos"));
        [key, format!("{}. {tip}", name.trim_end_matches('…'))]
    });
    KeyList::add(app, KeyGroup::Menu, bindings);
    KeyList::add(app, KeyGroup::Menu, [["F11", "In the players' window, fill the screen"]]);
}
