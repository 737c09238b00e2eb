//! Every item's figures, to search and sort.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText};
use egui_phosphor::regular as icon;

use crate::gui::state::{Command, Dialog, Floating, ToolCommand};
use crate::gui::toolkit::theme::{self, MUTED};
use crate::gui::toolkit::widgets::{note, strong, text_field};
use crate::gui::toolkit::{PanelContext, Screen, is_compact};
use crate::report::armoury::{self, Column, Entry};
use crate::report::figures::{capital, number, percent};
use crate::rules::{Amount, ItemId};
use crate::style::Drawing;

const COLUMNS: [(&str, Column); 8] = [
    ("Item", Column::Name),
    ("Rulebook", Column::Book),
    ("Damage (mean)", Column::Damage),
    ("Range", Column::Range),
    ("Misfire", Column::Misfire),
    ("Load", Column::Load),
    ("Cost", Column::Cost),
    ("Lb", Column::Weight),
];

#[derive(Default)]
pub(super) struct Browsing {
    search: String,
    sort: Column,
    reversed: bool,
    chosen: Option<ItemId>,
}

pub(super) fn show(mut screen: Screen, mut panel: PanelContext, mut state: Local<Browsing>) -> Result {
    let (scene, mut placing) = (panel.scene(), false);
    panel.floating(&screen.ctx()?, Floating::Armoury, [800.0, 520.0], |ui, panel| {
        ui.add(
            text_field(ui, &mut state.search)
                .hint_text(format!("{} Search names and properties", icon::MAGNIFYING_GLASS)),
        );
        let entries = scene.rules.items().map(|(id, item)| Entry::new(&scene.rules, id, item));
        let mut entries = armoury::listed(entries.collect(), &state.search, state.sort);
        if state.reversed {
            entries.reverse();
        }
        egui::ScrollArea::new([is_compact(ui.ctx()), true]) .max_height((ui.available_height() - if is_compact(ui.ctx()) { 240.0 } else { 110.0 }).max(120.0))
            .auto_shrink(false)
            .show(ui, |ui| {
                egui::Grid::new("items").striped(true).spacing([10.0, 2.0]).show(ui, |ui| {
                    for (name, column) in COLUMNS {
                        let head = egui::Button::selectable(
                            state.sort == column,
                            RichText::new(name).font(theme::bold(11.5)),
                        );
                        if ui.add(head).on_hover_text("Sort by this; again to turn it round").clicked() {
                            (state.reversed, state.sort) = (state.sort == column && !state.reversed, column);
                        }
                    }
                    ui.end_row();
                    for it in &entries {
                        let name =
                            (panel.art.image(Drawing::of_item(&scene, &it.item), 20.0), it.name.clone());
                        if ui
                            .add(egui::Button::selectable(state.chosen.as_ref() == Some(&it.item), name))
                            .clicked()
                        {
                            state.chosen = Some(it.item.clone());
                        }
                        ui.label(RichText::new(&it.rulebook).color(MUTED));
                        let cells = [
                            it.mean_damage.map(|mean| format!("{} ({})", it.damage, number(mean))),
                            Some(it.range.clone()),
                            it.misfire.map(percent),
                            it.load_rounds.map(|rounds| rounds.to_string()),
                            it.cost.map(|cost| cost.to_string()),
                            it.weight_lb.map(|pounds| Amount(pounds).to_string()),
                        ];
                        cells.into_iter().for_each(|cell| _ = ui.label(cell.unwrap_or_default()));
                        ui.end_row();
                    }
                });
            });
        ui.separator();
        let Some(it) = entries.iter().find(|it| state.chosen.as_ref() == Some(&it.item)) else {
            return drop(note(
                ui,
                "Click an item for its rules, or to make your own from it. Load is in rounds, with a full, trained crew.",
            ));
        };
        ui.horizontal_wrapped(|ui| { ui.label(strong(&it.name));
            ui.weak(&it.id);
            placing = ui.button(format!("{} Place on the map", icon::USER_PLUS)).clicked();
 if scene.rules.weapon(&it.item).is_some() && ui.button(format!("{} Make your own from it…", icon::WRENCH)).clicked() {
 panel.send(Command::Show(Floating::Armoury, false));
 panel.send(Dialog::Gun(it.item.clone(), None));
 }
        });
        ui.label(RichText::new(capital(&it.properties.join(" · "))).small());
    });
    if let Some(item) = state.chosen.clone().filter(|_| placing) {
        panel.send(ToolCommand::TakeItem(item));
        panel.send(Command::Show(Floating::Armoury, false));
    }
    Ok(())
}
