//! Pasting a stat block, with the keys or a button.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Key, Modifiers, Ui};
use egui_phosphor::regular as icon;

use crate::gui::state::{CreatureCommand, Platform};
use crate::gui::toolkit::{PanelContext, Screen, is_asking};

/// The id of the field that searches the creatures.
pub(super) const SEARCH: &str = "creature search";
/// Anything longer that is pasted into that field is meant as a stat block.
const LONGEST_SEARCH: usize = 40;

pub(crate) fn paste_button(ui: &mut Ui, panel: &mut PanelContext, tip: &str) {
    let key = ui.ctx().format_shortcut(&egui::KeyboardShortcut::new(Modifiers::COMMAND, Key::V));
    if ui.button(format!("{} Paste", icon::CLIPBOARD_TEXT)).on_hover_text(format!("{tip} ({key})")).clicked()
    {
        panel.send(CreatureCommand::AskForClipboard);
    }
}

/// A page hands over what is pasted. A desktop reports the keys, and the text as if it were typed.
pub(crate) fn hear_paste(mut screen: Screen, mut panel: PanelContext, platform: Res<Platform>) -> Result {
    let ctx = screen.ctx()?;
    let focused = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
    if is_asking(&ctx) || focused.is_some_and(|id| id != egui::Id::new(SEARCH)) {
        return Ok(());
    }
    let is_a_block = |event: &mut Event| match event {
        Event::Paste(_) if focused.is_none() => true,
        Event::Paste(text) | Event::Text(text) => focused.is_some() && text.len() > LONGEST_SEARCH,
        _ => false,
    };
    match ctx.input_mut(|input| input.events.extract_if(.., is_a_block).last()) {
        Some(Event::Paste(text) | Event::Text(text)) => panel.send(CreatureCommand::Paste(text)),
        _ if *platform == Platform::Page || focused.is_some() => {}
        _ if ctx.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::V)) => {
            panel.send(CreatureCommand::AskForClipboard)
        }
        _ => {}
    }
    Ok(())
}
