//! Duplicating and removing whatever is selected.

use bevy_egui::egui::{Key, Modifiers, Ui};
use egui_phosphor::regular as icon;

use crate::gui::state::{Command, ToolCommand};
use crate::gui::toolkit::{PanelContext, Screen, pressed};

/// The copies become the selection, so that they can be dragged into place.
fn duplicate(panel: &mut PanelContext) {
    let Some((edit, copies)) = panel.tools.selected.duplicated(&panel.shown.scene) else { return };
    panel.send(Command::edit(edit));
    panel.send(ToolCommand::Select(copies));
}

fn remove(panel: &mut PanelContext) {
    panel.send(Command::edit(panel.tools.selected.removal()));
}

pub(super) fn copy_and_remove(ui: &mut Ui, panel: &mut PanelContext) {
    if ui.button(format!("{} Duplicate", icon::COPY)).on_hover_text("Put a copy beside it (Ctrl+D)").clicked()
    {
        duplicate(panel);
    }
    if ui.button(format!("{} Remove", icon::TRASH)).on_hover_text("Take it off the map (Delete)").clicked() {
        remove(panel);
    }
}

pub(super) fn hear_keys(mut screen: Screen, mut panel: PanelContext) -> bevy::prelude::Result {
    let ctx = screen.ctx()?;
    if !panel.tools.tool.forecasts() && !panel.tools.selected.0.is_empty() {
        if pressed(&ctx, Modifiers::NONE, Key::Delete) {
            remove(&mut panel);
        } else if pressed(&ctx, Modifiers::COMMAND, Key::D) {
            duplicate(&mut panel);
        }
    }
    Ok(())
}
