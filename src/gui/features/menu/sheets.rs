//! On a compact screen, the bar along the bottom that pulls out the sheets.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button};
use egui_phosphor::regular as icon;

use super::toolbox::listed;
use crate::gui::state::{Tool, ToolState};
use crate::gui::toolkit::{Screen, Sheet, widgets};

pub(super) fn show(mut screen: Screen, tools: Res<ToolState>, mut last: Local<Option<Tool>>) -> Result {
    let (tool, mut open) = (tools.tool, screen.sheet());
    if !screen.is_compact() {
        return Ok(());
    }
    if last.replace(tool) != Some(tool) {
        open = match tool {
            // These are nothing without their panels.
            Tool::Turns | Tool::Fog | Tool::Coach | Tool::Demolish | Tool::Import => Some(Sheet::Details),
            Tool::Orders => None,
            _ => open,
        };
    }
    let [tool_icon, tool_name] = listed(tool).map_or([icon::MAP_TRIFOLD, "Import"], |it| [it.1, it.2]);
    let sheets = [
        (Sheet::Tools, "Tools", format!("{tool_icon} {tool_name} {}", icon::CARET_UP_DOWN)),
        (Sheet::Details, "Details", format!("{} Details", icon::SIDEBAR)),
        (Sheet::Log, "Log", format!("{} Log", icon::SCROLL)),
    ];
    screen.strip("sheets", |ui| {
        let size = egui::vec2(((ui.available_width() - 12.0) / 3.0).floor(), ui.spacing().interact_size.y);
        ui.horizontal(|ui| {
            for (sheet, name, text) in sheets {
                let button = ui.add_sized(size, Button::new(text).selected(open == Some(sheet)));
                if widgets::named(button, egui::WidgetType::Button, name).clicked() {
                    open = Some(sheet).filter(|it| open != Some(*it));
                }
            }
        });
    })?;
    if open != screen.sheet() {
        screen.pull_out(open);
    }
    Ok(())
}
