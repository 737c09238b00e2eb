//! Building a scene: selecting, placing, drawing, and the figures of whatever is selected.

mod creatures;
mod cursors;
mod inspector;
mod options;
mod placing;
mod pointing;
mod raising;
mod selected;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::state::Tool;
use crate::gui::toolkit::{KeyGroup, KeyList, Layout, with_tool};

pub(super) fn plugin(app: &mut App) {
    let edits = with_tool(Tool::inspects);
    let keys = [
        ["Ctrl+V", "Paste a stat block, to place or onto the selected"],
        ["Ctrl+D", "Duplicate the selection"],
        ["Delete", "Remove the selection"],
        ["Page Up, Page Down", "Raise or lower the selected tokens, or the level that Height lays"],
        ["Shift", "Add to the selection, draw without snapping, or lift a barrel over a wall"],
    ];
    KeyList::add(app, KeyGroup::Editing, keys);
    app.add_systems(
        EguiPrimaryContextPass,
        (
            (options::show.in_set(Layout::ToolOptions), inspector::show.in_set(Layout::Right)).run_if(edits),
            creatures::hear_paste.after(Layout::Begin).before(Layout::Top),
            (pointing::follow, cursors::paint).chain().in_set(Layout::Cursors),
            (selected::hear_keys, raising::hear).chain().in_set(Layout::Shortcuts),
        ),
    );
}
