//! The bar along the top.

use bevy::prelude::*;
use bevy_egui::egui::containers::menu::{MenuButton, is_in_menu};
use bevy_egui::egui::{self, Button, Ui};
use egui_phosphor::regular as icon;

use super::items::{Menu, MenuItem, ON_THE_BAR, OPENING, SAVING};
use crate::disk::FileRef;
use crate::gui::state::{FileCommand, Memos, Next, Platform};
use crate::gui::toolkit::widgets::{self, strong};
use crate::gui::toolkit::{PanelContext, Screen, theme};

pub(super) fn show(mut screen: Screen, mut menu: Menu, memos: Res<Memos>) -> Result {
    let frame = theme::panel_frame().inner_margin(egui::vec2(8.0, 5.0));
    screen.take("top", |ui| {
        egui::Panel::top("menu").frame(frame).show(ui, |ui| ui.horizontal(|ui| bar(ui, &mut menu, &memos)));
    })
}

fn bar(ui: &mut Ui, menu: &mut Menu, memos: &Memos) {
    ui.spacing_mut().item_spacing.x = 2.0;
    MenuButton::from_button(Button::selectable(false, format!("{} File", icon::LIST))).ui(ui, |ui| {
        buttons(ui, menu, &OPENING);
        if *menu.platform == Platform::Desktop {
            recent_files(ui, &mut menu.panel, memos);
        }
        ui.separator();
        buttons(ui, menu, &SAVING);
    });
    for group in ON_THE_BAR {
        buttons(ui, menu, group);
        ui.separator();
    }
    let scene = &menu.panel.shown.scene;
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.add(egui::Label::new(egui::RichText::new(&scene.rules.book().name).weak()).truncate());
        ui.add_space(8.0);
        ui.add(egui::Label::new(strong(&*scene.setting.name)).truncate())
            .on_hover_text(&*scene.setting.about);
    });
}

fn buttons(ui: &mut Ui, menu: &mut Menu, items: &[MenuItem]) {
    let platform = *menu.platform;
    for &item in items.iter().filter(|item| item.is_offered(platform)) {
        let ([icon, name, tip], key) =
            (item.words(), item.key(platform).map(|key| ui.ctx().format_shortcut(&key)));
        let (text, tip) =
            (format!("{icon} {name}"), key.as_ref().map_or(tip.into(), |key| format!("{tip} ({key})")));
        let button = match is_in_menu(ui) {
            true => Button::new(text).shortcut_text(key.unwrap_or_default()),
            false => Button::selectable(menu.is_lit(item), text),
        };
        let response =
            widgets::named(ui.add_enabled(menu.is_enabled(item), button), egui::WidgetType::Button, name);
        if response.on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
            menu.choose(item);
        }
    }
}

fn recent_files(ui: &mut Ui, panel: &mut PanelContext, memos: &Memos) {
    let recent = memos.recent_files();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button(format!("{} Recent", icon::CLOCK_COUNTER_CLOCKWISE), |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    panel.send(FileCommand::Leave(Next::File(FileRef::on_disk(path))));
                }
            }
        });
    });
}
