//! The tools' buttons and keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Key, Modifiers, Ui};
use egui_phosphor::regular as icon;

use crate::gui::state::{Tool, ToolCommand};
use crate::gui::toolkit::widgets::note;
use crate::gui::toolkit::{PanelContext, Screen, pressed, theme};

const TOOLS: [(Tool, &str, &str, Key, &str); 16] = [
    (
        Tool::Aim,
        icon::CROSSHAIR,
        "Aim",
        Key::A,
        "Move the mouse to aim and click to fire. Right-click pins the aim.",
    ),
    (
        Tool::Blast,
        icon::FIRE,
        "Blast",
        Key::B,
        "Point at a barrel to see its blast, and click to set it off.",
    ),
    (
        Tool::Area,
        icon::MAGIC_WAND,
        "Area",
        Key::C,
        "A spell or a breath. Click to roll it. Right-click pins it.",
    ),
    (
        Tool::Orders,
        icon::FLAG,
        "Orders",
        Key::O,
        "Click a gun or creature to give it orders. Its reach is shaded.",
    ),
    (
        Tool::Coach,
        icon::STRATEGY,
        "Coach",
        Key::Q,
        "Finds plans that win. Drag on the map to draw where the side may start.",
    ),
    (
        Tool::Select,
        icon::CURSOR,
        "Select",
        Key::S,
        "Click, or drag a box; Shift adds. Double-click a wall for all connected. The right button pans.",
    ),
    (
        Tool::Measure,
        icon::RULER,
        "Measure",
        Key::M,
        "Point at a corner for a burst. Drag for the others. Walls stop none of them.",
    ),
    (Tool::Demolish, icon::HAMMER, "Demolish", Key::D, "Click a wall to see what it takes to blow it."),
    (Tool::Place, icon::USER_PLUS, "Place", Key::P, "Click a square to place. Click a creature to arm it."),
    (Tool::Wall, icon::WALL, "Wall", Key::W, "Drag from corner to corner."),
    (Tool::Room, icon::BOUNDING_BOX, "Room", Key::R, "Drag out four walls at once."),
    (Tool::Door, icon::DOOR, "Door", Key::L, "Click a wall to put a door in it, or drag for a wider one."),
    (Tool::Block, icon::CUBE, "Block", Key::K, "Click or drag to fill whole squares."),
    (Tool::Ground, icon::PAINT_ROLLER, "Ground", Key::G, "Click or drag to lay ground."),
    (Tool::Height, icon::MOUNTAINS, "Height", Key::H, "Click or drag to raise or sink the ground."),
    (Tool::Erase, icon::ERASER, "Erase", Key::E, "Click or drag over pieces, walls and blocks."),
];

pub(super) fn show(mut screen: Screen, mut panel: PanelContext) -> Result {
    screen.toolbox(|ui| {
        buttons(ui, &mut panel);
        note(ui, TOOLS.iter().find(|(tool, ..)| *tool == panel.tools.tool).map_or("", |tool| tool.4));
    })?;
    let ctx = screen.ctx()?;
    let mut keys =
        TOOLS.map(|(tool, _, _, key, _)| (tool, key)).into_iter().chain([(Tool::Select, Key::Escape)]);
    if let Some((tool, _)) = keys.find(|(_, key)| pressed(&ctx, Modifiers::NONE, *key)) {
        panel.send(ToolCommand::Take(tool));
    }
    Ok(())
}

fn buttons(ui: &mut Ui, panel: &mut PanelContext) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
        for (tool, icon, name, key, hint) in TOOLS {
            let button = ui.add(
                egui::Button::new("").selected(panel.tools.tool == tool).min_size(egui::vec2(43.0, 38.0)),
            );
            button.widget_info(|| {
                egui::WidgetInfo::selected(egui::WidgetType::Button, true, panel.tools.tool == tool, name)
            });
            let centre = button.rect.center();
            ui.painter().text(
                centre - egui::vec2(0.0, 7.0),
                Align2::CENTER_CENTER,
                icon,
                FontId::proportional(17.0),
                theme::TEXT,
            );
            ui.painter().text(
                centre + egui::vec2(0.0, 10.0),
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(9.5),
                theme::TEXT,
            );
            if button.on_hover_text(format!("{name} ({})\n{hint}", key.name())).clicked() {
                panel.send(ToolCommand::Take(tool));
            }
        }
    });
}
