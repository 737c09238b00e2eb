//! What has happened, with every die, above the timeline when there is one.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::gui::desk::{Desk, Tool};
use crate::gui::drill::{self, Playback, Situation};
use crate::gui::session::Session;
use crate::gui::theme::{self, CALM, MUTED, POWDER, Screen, TEXT, WARNING};
use crate::gui::widgets::{copy_button, note, strong};
use crate::report::{chat, events};
use crate::scene::Scene;
use crate::sim::{AttackResult, Entry, Event as Happening};

/// Older orders stay in the history, but are not laid out each frame.
const TURNS_SHOWN: usize = 40;
const LINES_SHOWN: usize = 400;

/// However far it is pulled up, it leaves room for the map.
fn drawer(ui: &egui::Ui, name: &'static str, height: f32) -> egui::Panel {
    let panel = egui::Panel::bottom(name).frame(theme::panel_frame().inner_margin(egui::vec2(10.0, 6.0)));
    panel.resizable(true).default_size(height).size_range(60.0..=(ui.available_height() * 0.6).max(60.0))
}

pub(super) fn show(
    mut screen: Screen,
    mut desk: Desk,
    session: Res<Session>,
    mut playback: ResMut<Playback>,
    situation: Res<Situation>,
) -> Result {
    screen.take("bottom", |ui| {
        let rehearsing = desk.hand.tool == Tool::Orders;
        if rehearsing {
            drawer(ui, "timeline", 150.0).show(ui, |ui| {
                drill::timeline(ui, &mut desk, &session.game, &mut playback, &situation);
            });
        }
        let (name, height) = if rehearsing { ("short log", 100.0) } else { ("log", 150.0) };
        drawer(ui, name, height).show(ui, |ui| {
            let turns: Vec<_> = session.game.past().iter().rev().filter(|turn| !turn.entries.is_empty()).take(TURNS_SHOWN).collect();
            // A new order scrolls the log back to the top, where it is.
            egui::ScrollArea::vertical().id_salt(session.game.past().len()).auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.spacing_mut().interact_size.y = 16.0;
                if turns.is_empty() {
                    ui.label(&*session.game.scene().setting.about);
                    note(ui, "Each shot is listed here with its dice. Drag tokens to move them, drag the map to pan, and use the wheel to zoom.");
                }
                for turn in turns {
                    ui.horizontal_wrapped(|ui| {
                        copy_button(ui, || chat::result(turn));
                        events::summary(turn).into_iter().for_each(|summary| _ = ui.label(strong(summary)));
                    });
                    lines(ui, &turn.cast(), &turn.entries);
                    ui.separator();
                }
            });
        });
    })
}

pub(in crate::gui) fn lines(ui: &mut Ui, scene: &Scene, entries: &[Entry]) {
    let lines = events::condensed(scene, entries);
    for (entry, text) in lines.iter().take(LINES_SHOWN) {
        ui.horizontal_wrapped(|ui| {
            ui.label(match entry.event {
                Happening::Fired { .. }
                | Happening::Detonated { .. }
                | Happening::Threw
                | Happening::Swung
                | Happening::WentOffLate { .. } => strong(text).color(POWDER),
                Happening::RoundEnded => strong(text).color(CALM),
                Happening::Failed { .. }
                | Happening::Downed { .. }
                | Happening::Attacked { result: AttackResult::Misfire, .. } => {
                    RichText::new(text).color(WARNING)
                }
                Happening::TableRolled { fires: false, .. } => RichText::new(text).color(WARNING),
                _ => RichText::new(text).color(TEXT),
            });
            for roll in &entry.rolls {
                ui.label(
                    RichText::new(format!(" {} {roll} ", icon::DICE_FIVE))
                        .small()
                        .color(MUTED)
                        .background_color(theme::BACKDROP),
                );
            }
        });
    }
    if lines.len() > LINES_SHOWN {
        note(ui, format!("…and {} more lines", lines.len() - LINES_SHOWN));
    }
}
