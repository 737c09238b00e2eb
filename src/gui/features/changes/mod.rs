//! Damage, healing and conditions, typed in one go.

mod entry;
mod keys;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::toolkit::{KeyGroup, KeyList, Layout};

pub(super) fn plugin(app: &mut App) {
    let keys = [
        ["12 or -12, Enter", "Damage whoever is pointed at or selected"],
        ["2d6 fire, Enter", "Roll damage of a kind, against their defences"],
        ["+5, Enter", "Heal them"],
        ["X", "The same box, for conditions: prone, stunned 2, -prone, or any word"],
    ];
    KeyList::add(app, KeyGroup::Fight, keys);
    app.init_resource::<entry::Typed>().add_systems(
        EguiPrimaryContextPass,
        (keys::hear.after(Layout::Begin).before(Layout::Top), entry::show.in_set(Layout::Dialogs)),
    );
}
