//! Single shots, blasts and measures: the card with its advice, and their marks on the map.

mod advice;
mod area;
#[cfg(test)]
mod area_tests;
mod card;
mod danger;
mod explained;
mod field_of_fire;
mod marks;
mod odds;
mod options;
mod plot;
mod pointing;
mod shading;
mod siege;
mod strip;
mod tabs;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::state::Tool;
use crate::gui::toolkit::{KeyGroup, KeyList, Layout, with_tool};

pub(super) fn plugin(app: &mut App) {
    let (options, card) = (options::show.in_set(Layout::ToolOptions), card::show.in_set(Layout::Right));
    let on_the_map = (pointing::follow, pointing::raise_the_aim, marks::paint, danger::paint)
        .chain()
        .in_set(Layout::Marks);
    let keys = [
        ["Click, or F", "Fire. By touch, a tap aims and the card's button fires"],
        ["V", "Show the gun's field of fire"],
        ["Comma, full stop", "The card's last and next tab"],
        ["Page Up, Page Down", "Aim higher or lower. Shift and the wheel do the same"],
    ];
    KeyList::add(app, KeyGroup::Aiming, keys);
    app.init_resource::<tabs::Card>()
        .add_plugins((advice::plugin, danger::plugin, field_of_fire::plugin, shading::plugin))
        .add_systems(
            EguiPrimaryContextPass,
            ((options, card).run_if(with_tool(Tool::forecasts)), on_the_map),
        );
}
