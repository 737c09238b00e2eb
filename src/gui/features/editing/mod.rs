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
use crate::gui::toolkit::{Layout, with_tool};

pub(super) fn plugin(app: &mut App) {
    let edits =
        with_tool(|tool| !tool.forecasts() && !matches!(tool, Tool::Orders | Tool::Coach | Tool::Import));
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
