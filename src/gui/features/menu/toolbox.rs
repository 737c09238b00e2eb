//! The tools' buttons and keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Key, Modifiers, Ui};
use egui_phosphor::regular as icon;

use crate::gui::state::{Command, Tool, ToolCommand};
use crate::gui::toolkit::widgets::note;
use crate::gui::toolkit::{PanelContext, Screen, is_compact, pressed, theme};
use crate::plugin::{Loaded, Shown};

/// A tool's icon, name, key and hint.
type Listed = (Tool, &'static str, &'static str, Key, &'static str);

#[rustfmt::skip]
pub(super) const TOOLS: [Listed; 18] = [
    (Tool::Aim, icon::CROSSHAIR, "Aim", Key::A, "Move the mouse to aim and click to fire. Right-click pins the aim."),
    (Tool::Blast, icon::FIRE, "Blast", Key::B, "Point at a barrel to see its blast, and click to set it off."),
    (Tool::Area, icon::MAGIC_WAND, "Area", Key::C, "A spell or a breath. Click to roll it. Right-click pins it."),
    (Tool::Measure, icon::RULER, "Measure", Key::M, "Point at a corner for a burst. Drag for the others. Walls stop none of them."),
    (Tool::Turns, icon::SWORD, "Turns", Key::I, "Drag a token to move it, and click a door to open it. Point at a creature and type 12 to hurt it, +5 to heal it, or X for conditions."),
    (Tool::Fog, icon::CLOUD_FOG, "Fog", Key::U, "What the players can see. Drag to reveal or hide."),
    (Tool::Orders, icon::FLAG, "Orders", Key::O, "Click a gun or creature to give it orders. Its reach is shaded."),
    (Tool::Coach, icon::STRATEGY, "Coach", Key::Q, "Finds plans that win. Drag on the map to draw where the side may start."),
    (Tool::Select, icon::CURSOR, "Select", Key::S, "Click, or drag a box; Shift adds. Double-click a wall for all connected. The right button pans."),
    (Tool::Place, icon::USER_PLUS, "Place", Key::P, "Click a square to place. Click a creature to arm it."),
    (Tool::Demolish, icon::HAMMER, "Demolish", Key::D, "Click a wall to see what it takes to blow it."),
    (Tool::Wall, icon::WALL, "Wall", Key::W, "Drag from corner to corner."),
    (Tool::Room, icon::BOUNDING_BOX, "Room", Key::R, "Drag out four walls at once."),
    (Tool::Door, icon::DOOR, "Door", Key::L, "Click a wall to put a door in it, or drag for a wider one."),
    (Tool::Block, icon::CUBE, "Block", Key::K, "Click or drag to fill whole squares."),
    (Tool::Ground, icon::PAINT_ROLLER, "Ground", Key::G, "Click or drag to lay ground."),
    (Tool::Height, icon::MOUNTAINS, "Height", Key::H, "Click or drag to raise or sink the ground."),
    (Tool::Erase, icon::ERASER, "Erase", Key::E, "Click or drag over what is to go. A wall goes 5 ft at a time."),
];

pub(super) fn listed(tool: Tool) -> Option<&'static Listed> {
    TOOLS.iter().find(|it| it.0 == tool)
}

/// Whether the tools that draw the map are out. They come out by themselves where there is no map yet.
#[derive(Resource, Default)]
pub(super) struct Building(bool);

pub(super) fn fold_for_the_scene(_: On<Loaded>, shown: Res<Shown>, mut building: ResMut<Building>) {
    building.0 = shown.scene.walls.count() == 0 && shown.scene.pieces.is_empty();
}

pub(super) fn show(mut screen: Screen, mut panel: PanelContext, mut building: ResMut<Building>) -> Result {
    building.0 |= panel.tools.tool.builds();
    screen.toolbox(|ui| {
        buttons(ui, &mut panel, &mut building.0);
        let is_tapped = is_compact(ui.ctx()) && panel.tools.tool.forecasts();
        note(
            ui,
            listed(panel.tools.tool).map_or("", |it| {
                if is_tapped { "Tap the map to aim. The card's button rolls it." } else { it.4 }
            }),
        );
    })?;
    let ctx = screen.ctx()?;
    if let Some((tool, ..)) = TOOLS.iter().find(|it| pressed(&ctx, Modifiers::NONE, it.3)) {
        panel.send(ToolCommand::Take(*tool));
    } else if pressed(&ctx, Modifiers::NONE, Key::Escape) {
        let closing = panel.windows.latest().map(|it| Command::Show(it, false));
        panel.send(closing.unwrap_or(ToolCommand::Take(Tool::Select).into()));
    }
    Ok(())
}

fn buttons(ui: &mut Ui, panel: &mut PanelContext, is_building: &mut bool) {
    let across = if is_compact(ui.ctx()) { 6.0 } else { 4.0 };
    let size = egui::vec2(
        ((ui.available_width() + 2.0) / across - 2.0).floor(),
        ui.spacing().interact_size.y.max(38.0),
    );
    let tools = |ui: &mut Ui, panel: &mut PanelContext, builds: bool| {
        for (tool, icon, name, key, hint) in TOOLS.into_iter().filter(|it| it.0.builds() == builds) {
            let button = button(ui, size, [icon, name], panel.tools.tool == tool);
            if button.on_hover_text(format!("{name} ({})\n{hint}", key.name())).clicked() {
                panel.send(ToolCommand::Take(tool));
            }
        }
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
        tools(ui, panel, false);
        let caret = if *is_building { icon::CARET_UP } else { icon::CARET_DOWN };
        if button(ui, size, [caret, "Build"], false)
            .on_hover_text("Walls, doors, ground and heights")
            .clicked()
        {
            *is_building = !*is_building;
            if panel.tools.tool.builds() {
                panel.send(ToolCommand::Take(Tool::Select));
            }
        }
        if *is_building {
            tools(ui, panel, true);
        }
    });
}

fn button(ui: &mut Ui, size: egui::Vec2, [icon, name]: [&str; 2], is_selected: bool) -> egui::Response {
    let button = ui.add(egui::Button::new("").selected(is_selected).min_size(size));
    button.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Button, true, is_selected, name));
    let words = if is_compact(ui.ctx()) { 11.0 } else { 9.5 };
    for (down, text, size) in [(-7.0, icon, 17.0), (10.0, name, words)] {
        let at = button.rect.center() + egui::vec2(0.0, down);
        ui.painter().text(at, Align2::CENTER_CENTER, text, FontId::proportional(size), theme::TEXT);
    }
    button
}
