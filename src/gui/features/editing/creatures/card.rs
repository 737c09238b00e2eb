//! The figures of the creatures that are about to be placed: what was read, beside what was assumed.

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::grid::Square;
use crate::gui::state::{CreatureCommand, Creatures};
use crate::gui::toolkit::PanelContext;
use crate::gui::toolkit::theme::CALM;
use crate::gui::toolkit::widgets::{self, section};
use crate::report::figures::{capital, count};
use crate::report::stat_block;
use crate::scene::{Bestiary, StatBlock};

pub(crate) fn card(ui: &mut Ui, panel: &mut PanelContext, creatures: &Creatures, blocks: &[StatBlock]) {
    let placed = blocks.len() * usize::from(panel.tools.settings.copies);
    let whom = if placed == 1 { "it".into() } else { count(placed as u64, "creature") };
    ui.label(RichText::new(format!("{} Click the map to place {whom}.", icon::CURSOR_CLICK)).color(CALM));
    for (index, block) in blocks.iter().enumerate() {
        ui.separator();
        ui.push_id(index, |ui| one(ui, panel, creatures, block));
    }
}

fn one(ui: &mut Ui, panel: &mut PanelContext, creatures: &Creatures, block: &StatBlock) {
    let scene = panel.scene();
    // As it will be under this scene's rules.
    let piece = scene.piece_from(block, Square::default());
    let Some(creature) = &piece.creature else { return };
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            keep_or_drop(ui, panel, creatures, block);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(capital(&block.name)).heading()).truncate());
            });
        });
    });
    egui::Grid::new("figures")
        .num_columns(2)
        .min_col_width(68.0)
        .min_row_height(14.0)
        .max_col_width(235.0)
        .spacing([6.0, 2.0])
        .show(ui, |ui| {
            for (name, figure) in stat_block::figures(&scene, &piece) {
                ui.weak(name);
                ui.add(egui::Label::new(figure).wrap());
                ui.end_row();
            }
        });
    let traits = creature.traits();
    let left_out = traits.other_defences.iter().chain(&traits.other_attacks);
    for (title, lines) in [("Assumed", Vec::from_iter(&traits.assumed)), ("Not modelled", left_out.collect())]
    {
        if !lines.is_empty() {
            section(ui, title);
            lines.into_iter().for_each(|line| widgets::caveat(ui, line));
        }
    }
}

fn keep_or_drop(ui: &mut Ui, panel: &mut PanelContext, creatures: &Creatures, block: &StatBlock) {
    let button = |ui: &mut Ui, glyph: &str, verb: &str, tip: &str| {
        let response = ui.button(format!("{glyph} {verb}"));
        widgets::named(response, egui::WidgetType::Button, &format!("{verb} {}", block.name))
            .on_hover_text(tip)
            .clicked()
    };
    match creatures.own.find(&block.name) {
        Some(kept) if kept == block => {
            // In the place of Keep, so that a second click does nothing.
            ui.weak(format!("{} In your bestiary", icon::CHECK));
            if button(ui, icon::TRASH, "Drop", "Take it out of your bestiary. Scenes keep their own") {
                panel.send(CreatureCommand::Drop(block.clone().into()));
            }
        }
        _ if Bestiary::shipped().entries.contains(block) => {}
        kept => {
            let verb = if kept.is_some() { "Replace" } else { "Keep" };
            if button(ui, icon::BOOK_BOOKMARK, verb, "In your bestiary, for every scene") {
                panel.send(CreatureCommand::Keep(vec![block.clone()]));
            }
        }
    }
}
