//! Help's pages, and its list of keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{legend, rules};
use crate::gui::state::Floating;
use crate::gui::toolkit::widgets::{section, strong};
use crate::gui::toolkit::{KeyGroup, KeyList, PanelContext, Screen};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Page {
    #[default]
    Keys,
    Legend,
    Rules,
}

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    list: Res<KeyList>,
    mut page: Local<Page>,
) -> Result {
    panel.floating(&screen.ctx()?, Floating::Help, [520.0, 620.0], |ui, panel| {
        ui.horizontal(|ui| {
            for (choice, name) in
                [(Page::Keys, "Keys"), (Page::Legend, "The map"), (Page::Rules, "The card's rules")]
            {
                ui.selectable_value(&mut *page, choice, name);
            }
        });
        ui.separator();
        match *page {
            Page::Keys => keys(ui, &list),
            Page::Legend => legend::show(ui, &panel.art),
            Page::Rules => rules::show_all(ui, panel),
        }
    });
    Ok(())
}

fn keys(ui: &mut Ui, list: &KeyList) {
    let width = (ui.available_width() * 0.32).floor();
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing.y = 3.0;
    for (group, keys) in &list.0 {
        let title = match group {
            KeyGroup::Fight => "In a fight",
            KeyGroup::Aiming => "Aiming",
            KeyGroup::Map => "On the map",
            KeyGroup::Tools => "Tools",
            KeyGroup::Editing => "Editing",
            KeyGroup::Menu => "Menu and windows",
        };
        section(ui, title);
        for [key, does] in keys {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.label(strong(key));
                });
                ui.add(egui::Label::new(does).wrap());
            });
        }
    }
}
