//! What can be done to whatever is selected, be it one thing or many.

use bevy_egui::egui::{Key, Modifiers, Ui};
use egui_phosphor::regular as icon;

use crate::gui::state::{Command, Dialog, FileCommand, Pick, Tool, ToolCommand};
use crate::gui::toolkit::widgets::remove_button;
use crate::gui::toolkit::{PanelContext, Screen, pressed};
use crate::scene::{Edit, Label, Piece};

/// The copies become the selection, so that they can be dragged into place.
fn duplicate(panel: &mut PanelContext) {
    let Some((edit, copies)) = panel.tools.selected.duplicated(&panel.shown.scene) else { return };
    panel.send(Command::edit(edit));
    panel.send(ToolCommand::Select(copies));
    panel.send(ToolCommand::Take(Tool::Select));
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

/// For the creatures among the selected: damage and conditions, and a picture.
pub(super) fn creature_buttons(ui: &mut Ui, panel: &mut PanelContext) {
    let scene = panel.scene();
    let pieces = panel.tools.selected.pieces().into_iter().filter_map(|id| scene.piece(id));
    let pieces = Vec::from_iter(pieces.filter(|it| it.creature.is_some()));
    let ids = Vec::from_iter(pieces.iter().map(|it| it.id));
    if ids.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let hurt = ui.button(format!("{} Hurt or heal…", icon::HEARTBEAT));
        if hurt.on_hover_text("And conditions. Or just type 12, +5 or X").clicked() {
            panel.send(Dialog::Change(ids.clone()));
        }
        if ui.button(format!("{} Picture…", icon::IMAGE)).on_hover_text("Your own, for the token").clicked()
        {
            panel.send(FileCommand::Pick(Pick::Portrait(ids)));
        }
        if pieces.iter().any(|it| it.label.picture.is_some())
            && remove_button(ui, "Take the picture off").clicked()
        {
            let plain = |it: &&Piece| {
                Edit::put(Piece { label: Label { picture: None, ..it.label.clone() }, ..Piece::clone(it) })
            };
            panel.send(Command::edit(Edit::Many(pieces.iter().map(plain).collect())));
        }
    });
}

pub(super) fn hear_keys(mut screen: Screen, mut panel: PanelContext) -> bevy::prelude::Result {
    let ctx = screen.ctx()?;
    if !panel.tools.tool.forecasts() && panel.tools.tool != Tool::Fog && !panel.tools.selected.0.is_empty() {
        if pressed(&ctx, Modifiers::NONE, Key::Delete) {
            remove(&mut panel);
        } else if pressed(&ctx, Modifiers::COMMAND, Key::D) {
            duplicate(&mut panel);
        }
    }
    Ok(())
}
