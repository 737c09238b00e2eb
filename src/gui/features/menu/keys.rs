//! The bar's keys. They are heard before the panels are drawn and obeyed after, so that what was being typed counts.

use bevy::prelude::*;

use super::items::{Menu, MenuItem, bindings};
use crate::gui::state::Platform;
use crate::gui::toolkit::{Screen, is_asking};

#[derive(Resource, Default)]
pub(super) struct Heard(Vec<MenuItem>);

pub(super) fn hear(mut screen: Screen, platform: Res<Platform>, mut heard: ResMut<Heard>) -> Result {
    let ctx = screen.ctx()?;
    let focused = ctx.memory(|memory| memory.focused());
    for (key, item) in bindings(*platform) {
        let is_free = !is_asking(&ctx) && (focused.is_none() || !item.yields_to_typing());
        if is_free && ctx.input_mut(|input| input.consume_shortcut(&key)) {
            heard.0.push(item);
            // Alt and a letter would type the letter too.
            ctx.input_mut(|input| input.events.retain(|it| !matches!(it, bevy_egui::egui::Event::Text(_))));
            focused.into_iter().for_each(|field| ctx.memory_mut(|memory| memory.surrender_focus(field)));
        }
    }
    Ok(())
}

pub(super) fn obey(mut menu: Menu, mut heard: ResMut<Heard>) {
    heard.0.drain(..).for_each(|item| menu.choose(item));
}
