//! The creatures under Place, and how to get more.

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use super::pasting::{SEARCH, paste_button};
use crate::gui::features::editing::placing::side_choices;
use crate::gui::state::{CreatureCommand, Creatures, FileCommand, Pick, PlacedSide, Stamp, ToolCommand};
use crate::gui::toolkit::PanelContext;
use crate::gui::toolkit::widgets::{self, note, section, text_field};
use crate::input::slug;
use crate::report::defences;
use crate::report::figures::{capital, shortened};
use crate::scene::{Bestiary, StatBlock};

/// Of each list. A search finds the rest.
const MOST_SHOWN: usize = 40;

pub(crate) fn list(ui: &mut Ui, panel: &mut PanelContext, creatures: &Creatures, search: &mut String) {
    section(ui, "Creatures");
    let pasted: Vec<_> =
        creatures.pasted.entries.iter().rev().filter(|it| !creatures.own.entries.contains(it)).collect();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        paste_button(ui, panel, "A stat block that you have copied, or several");
        more(ui, panel, creatures, &pasted);
    });
    let hint = format!("{} Search", icon::MAGNIFYING_GLASS);
    ui.add(
        text_field(ui, search)
            .id(egui::Id::new(SEARCH))
            .hint_text(hint)
            .desired_width(ui.available_width() - 16.0),
    );
    creatures
        .trouble
        .iter()
        .for_each(|it| widgets::warning(ui, &format!("Your bestiary cannot be read. {it}")));

    let mut own: Vec<_> = creatures.own.entries.iter().collect();
    own.sort_by_cached_key(|it| it.name.to_lowercase());
    let mut lists = [
        ("Pasted", pasted),
        ("Your bestiary", own),
        ("Generic", Bestiary::shipped().entries.iter().collect()),
    ];
    let wanted = slug(search);
    lists
        .iter_mut()
        .for_each(|(_, it)| it.retain(|it| wanted.split('-').all(|word| slug(&it.name).contains(word))));
    let has_titles = lists[..2].iter().any(|(_, blocks)| !blocks.is_empty());
    let height = (ui.ctx().content_rect().height() * 0.24).floor();
    egui::ScrollArea::vertical().id_salt("creatures").max_height(height).auto_shrink([false, true]).show(
        ui,
        |ui| {
            for (title, blocks) in lists.iter().filter(|(_, blocks)| !blocks.is_empty()) {
                if has_titles {
                    note(ui, *title);
                }
                ui.horizontal_wrapped(|ui| names(ui, panel, blocks));
            }
            if lists.iter().all(|(_, blocks)| blocks.is_empty()) {
                note(ui, "None has that name. Copy its stat block, and paste it.");
            }
        },
    );
    side_and_number(ui, panel);
}

fn names(ui: &mut Ui, panel: &mut PanelContext, blocks: &[&StatBlock]) {
    ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
    for &block in blocks.iter().take(MOST_SHOWN) {
        let is_in_hand =
            matches!(&panel.tools.settings.stamp, Stamp::Creatures(held) if held.contains(block));
        // A name is cut short only if it is too long for a row of its own.
        let name = shortened(&capital(&block.name), 24);
        let button = ui.add(egui::Button::selectable(is_in_hand, name).wrap_mode(egui::TextWrapMode::Extend));
        let button = button.on_hover_ui(|ui| {
            let it = &block.creature;
            let figures = [format!("{}: {}, {} hp, AC {}", block.name, it.size, it.max_hp, it.ac)];
            ui.label(
                Vec::from_iter(figures.into_iter().chain(defences::listed(&it.traits().defences))).join("\n"),
            );
        });
        if button.clicked() {
            panel.send(ToolCommand::TakeCreatures([block.clone()].into()));
        }
    }
    if blocks.len() > MOST_SHOWN {
        note(ui, format!("…and {} more", blocks.len() - MOST_SHOWN));
    }
}

fn more(ui: &mut Ui, panel: &mut PanelContext, creatures: &Creatures, pasted: &[&StatBlock]) {
    ui.menu_button(format!("{} Bestiary", icon::BOOK_BOOKMARK), |ui| {
        if ui
            .button("Open a file…")
            .on_hover_text("Stat blocks, a Foundry actor or another GM's bestiary. Or drop it on the window")
            .clicked()
        {
            panel.send(FileCommand::Pick(Pick::StatBlocks));
        }
        if ui.add_enabled(!pasted.is_empty(), egui::Button::new("Keep all that are pasted")).clicked() {
            panel.send(CreatureCommand::Keep(pasted.iter().rev().copied().cloned().collect()));
        }
        let has_any = !creatures.own.entries.is_empty();
        if ui.add_enabled(has_any, egui::Button::new("Save yours to share…")).clicked() {
            panel.send(FileCommand::Pick(Pick::BestiaryToShare));
        }
    });
}

fn side_and_number(ui: &mut Ui, panel: &mut PanelContext) {
    panel.with_settings(|panel, settings| {
        let chosen = if let PlacedSide::Chosen(side) = &settings.side { side.as_ref() } else { None };
        let sides = side_choices(&panel.shown.scene, chosen)
            .into_iter()
            .map(|(side, name)| (PlacedSide::Chosen(side), name));
        ui.horizontal(|ui| {
            ui.weak("Side");
            widgets::dropdown(
                ui,
                "side",
                &mut settings.side,
                [(PlacedSide::ByKind, "By kind".into())].into_iter().chain(sides),
            );
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            for copies in [1, 2, 3, 6, 10] {
                ui.selectable_value(&mut settings.copies, copies, format!("×{copies}"))
                    .on_hover_text("How many a click places");
            }
        });
    });
}
