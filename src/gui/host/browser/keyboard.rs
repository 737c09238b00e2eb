//! A phone's own keyboard. A canvas cannot raise one, so the page keeps a field for it and hands over what is typed.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key, Modifiers};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};

use super::js;

pub(super) fn plugin(app: &mut App) {
    let hear = hear.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    let raise =
        |mut context: Single<&mut EguiContext>| js::want_keyboard(context.get_mut().text_edit_focused());
    app.add_systems(PreUpdate, hear).add_systems(Last, raise);
}

fn hear(mut input: Single<&mut EguiInput>) {
    let stroke = |key| {
        [true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        })
    };
    for letter in js::take_typed().chars() {
        match letter {
            '\u{8}' => input.events.extend(stroke(Key::Backspace)),
            '\n' => input.events.extend(stroke(Key::Enter)),
            _ => input.events.push(Event::Text(letter.into())),
        }
    }
}
