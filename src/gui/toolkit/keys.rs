//! Whom a key press is meant for.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Modifiers};

use super::layout::{Layout, Screen};

/// The key in egui's memory that says that the file browser is open, since it is no egui modal.
pub(crate) const BROWSING: &str = "browsing";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, restore_modifiers.in_set(Layout::Begin));
}

/// Whether a dialog or a menu is waiting for an answer.
pub(crate) fn is_asking(ctx: &egui::Context) -> bool {
    ctx.data(|data| data.get_temp(egui::Id::new(BROWSING)).unwrap_or(false))
        // The first knows the menus drawn so far in this frame, the second those still to come.
        || ctx.any_popup_open() || egui::Popup::is_any_open(ctx)
        || ctx.memory(|memory| memory.top_modal_layer().is_some())
}

/// Takes a key press, unless it is meant for a text field, a menu or a dialog.
pub(crate) fn pressed(ctx: &egui::Context, modifiers: Modifiers, key: Key) -> bool {
    !is_asking(ctx)
        && !ctx.egui_wants_keyboard_input()
        && ctx.input_mut(|input| input.consume_key(modifiers, key))
}

/// egui is told which modifiers are down at the end of a frame, so a quick Ctrl+Z would arrive as a plain Z.
fn restore_modifiers(mut screen: Screen, keys: Res<ButtonInput<KeyCode>>) -> Result {
    let command = keys.any_just_released([
        KeyCode::ControlLeft,
        KeyCode::ControlRight,
        KeyCode::SuperLeft,
        KeyCode::SuperRight,
    ]);
    let shift = keys.any_just_released([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    // The other Alt key types characters on many keyboards.
    let alt = keys.just_released(KeyCode::AltLeft);
    screen.ctx()?.input_mut(|input| {
        input.events.retain(|event| !(command && matches!(event, egui::Event::Text(_))));
        for event in &mut input.events {
            if let egui::Event::Key { modifiers, .. } = event {
                (modifiers.command, modifiers.shift, modifiers.alt) =
                    (modifiers.command || command, modifiers.shift || shift, modifiers.alt || alt);
            }
        }
    });
    Ok(())
}
