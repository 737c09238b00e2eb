//! The bar along the top.

use bevy::prelude::*;
use bevy_egui::egui::containers::menu::{MenuButton, is_in_menu};
use bevy_egui::egui::{self, Button, Ui};
use egui_phosphor::regular as icon;

use super::items::{Menu, MenuItem, ON_THE_BAR, OPENING, SAVING};
use crate::disk::FileRef;
use crate::gui::state::{FileCommand, Memos, Next, Platform};
use crate::gui::toolkit::widgets::{self, strong};
use crate::gui::toolkit::{PanelContext, Screen, is_compact, theme};

pub(super) fn show(mut screen: Screen, mut menu: Menu, memos: Res<Memos>) -> Result {
    let frame =
        theme::panel_frame().inner_margin(egui::vec2(8.0, if screen.is_compact() { 0.0 } else { 5.0 }));
    screen.take("top", |ui| {
        egui::Panel::top("menu").frame(frame).show(ui, |ui| ui.horizontal(|ui| bar(ui, &mut menu, &memos)));
    })
}

fn bar(ui: &mut Ui, menu: &mut Menu, memos: &Memos) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let ([groups @ .., help], is_compact) = (ON_THE_BAR, is_compact(ui.ctx()));
    let name = if is_compact { "Menu" } else { "File" };
    MenuButton::from_button(Button::selectable(false, format!("{} {name}", icon::LIST))).ui(ui, |ui| {
        let height = ui.ctx().content_rect().height() - 70.0;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            buttons(ui, menu, &OPENING, true);
            if *menu.platform == Platform::Desktop {
                recent_files(ui, &mut menu.panel, memos);
            }
            for group in [&SAVING[..]].into_iter().chain(groups.into_iter().skip(2).filter(|_| is_compact)) {
                ui.separator();
                buttons(ui, menu, group, true);
            }
        });
    });
    for group in if is_compact { &groups[1..2] } else { &groups } {
        buttons(ui, menu, group, !is_compact);
        ui.separator();
    }
    let scene = menu.panel.scene();
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        buttons(ui, menu, help, false);
        if ui.available_width() > 200.0 {
            ui.add(egui::Label::new(egui::RichText::new(&scene.rules.book().name).weak()).truncate());
            ui.add_space(8.0);
        }
        if ui.available_width() > 50.0 {
            ui.add(egui::Label::new(strong(&*scene.setting.name)).truncate())
                .on_hover_text(&*scene.setting.about);
        }
    });
}

fn buttons(ui: &mut Ui, menu: &mut Menu, items: &[MenuItem], has_words: bool) {
    let platform = *menu.platform;
    for &item in items.iter().filter(|item| item.is_offered(platform)) {
        let item = menu.meant_by(item);
        let [icon, name, _] = item.words();
        let key =
            item.key(platform).filter(|_| !is_compact(ui.ctx())).map(|key| ui.ctx().format_shortcut(&key));
        let button = match (is_in_menu(ui), has_words) {
            (true, _) => Button::new(format!("{icon} {name}"))
                .selected(menu.is_lit(item))
                .shortcut_text(key.clone().unwrap_or_default()),
            (false, true) => Button::selectable(menu.is_lit(item), format!("{icon} {name}")),
            (false, false) => Button::selectable(menu.is_lit(item), egui::RichText::new(icon).size(16.0))
                .min_size(egui::Vec2::splat(ui.spacing().interact_size.y)),
        };
        let response =
            widgets::named(ui.add_enabled(menu.is_enabled(item), button), egui::WidgetType::Button, name);
        let tip = |ui: &mut Ui| {
            _ = ui.label(key.as_ref().map_or(menu.tip(item), |key| format!("{} ({key})", menu.tip(item))))
        };
        if response.on_hover_ui(tip).on_disabled_hover_ui(tip).clicked() {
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
