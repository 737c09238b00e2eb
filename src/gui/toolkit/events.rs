//! Events as lines of text, with their dice.

use bevy_egui::egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::theme::{self, CALM, MUTED, POWDER, TEXT, WARNING};
use super::widgets::{note, strong};
use crate::report::events;
use crate::scene::Scene;
use crate::sim::{AttackResult, Entry, Event};

const LINES_SHOWN: usize = 400;

pub(crate) fn event_lines(ui: &mut Ui, scene: &Scene, entries: &[Entry]) {
    let lines = events::condensed(scene, entries);
    for (entry, text) in lines.iter().take(LINES_SHOWN) {
        ui.horizontal_wrapped(|ui| {
            ui.label(match entry.event {
                Event::Fired { .. }
                | Event::Detonated { .. }
                | Event::Used { .. }
                | Event::Threw
                | Event::Swung
                | Event::WentOffLate { .. } => strong(text).color(POWDER),
                Event::RoundEnded => strong(text).color(CALM),
                Event::Failed { .. }
                | Event::Downed { .. }
                | Event::Attacked { result: AttackResult::Misfire, .. } => RichText::new(text).color(WARNING),
                Event::TableRolled { fires: false, .. } => RichText::new(text).color(WARNING),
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
