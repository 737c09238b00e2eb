//! The drawer under the map.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::gui::state::Notice;
use crate::gui::toolkit::widgets::{copy_button, note, strong};
use crate::gui::toolkit::{PanelContext, Screen, Sheet, event_lines};
use crate::plugin::{Played, Session};
use crate::report::{chat, events};
use crate::sim::{Entry, Event};

/// Older orders stay in the history, but are not laid out each frame.
const TURNS_SHOWN: usize = 40;

const ABOUT_THE_LOG: &str = "Each shot is listed here with its dice. Drag tokens to move them, drag the map to pan, and use the wheel to zoom.";

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    session: Res<Session>,
    mut played: MessageReader<Played>,
) -> Result {
    // With the log out of sight, what came of a shot is told over the map.
    if let Some(summary) = played.read().last().and_then(|it| events::summary(&it.0))
        && screen.is_compact()
        && screen.sheet() != Some(Sheet::Log)
    {
        panel.send(Notice::News(summary));
    }
    let game = &session.game;
    screen.drawer("log", 150.0, |ui| {
        // A new order scrolls the log back to the top, where it is.
        egui::ScrollArea::vertical().id_salt(game.past().len()).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let button_height = std::mem::replace(&mut ui.spacing_mut().interact_size.y, 16.0);
            let mut turns = game.past().iter().rev().filter(|turn| !turn.entries.is_empty()).peekable();
            if turns.peek().is_none() {
                ui.label(&*game.scene().setting.about);
                note(ui, ABOUT_THE_LOG);
            }
            for turn in turns.take(TURNS_SHOWN) {
                if let [only @ Entry { event: Event::TurnBegan, .. }] = &turn.entries[..] {
                    note(ui, events::tell(&turn.before, only).text);
                    continue;
                }
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().interact_size.y = button_height;
                    copy_button(ui, |version| Ok(chat::result(turn, version)))
                        .into_iter()
                        .for_each(|it| panel.send(it));
                    ui.vertical(|ui| {
                        ui.spacing_mut().interact_size.y = 16.0;
                        events::summary(turn).into_iter().for_each(|summary| _ = ui.label(strong(summary)));
                        event_lines(ui, &turn.cast(), &turn.entries);
                    });
                });
                ui.separator();
            }
        });
    })
}
