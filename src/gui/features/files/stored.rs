//! The scenes that a browser holds, and the warning when it will hold no more.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Ui};
use egui_phosphor::regular as icon;

use crate::gui::state::{Dialog, Document, FileCommand, Next, Platform, Storage, Stored, Viewpoint};
use crate::gui::toolkit::theme::WARNING;
use crate::gui::toolkit::widgets::{self, note, primary, strong};
use crate::gui::toolkit::{PanelContext, Screen, modal};

pub(super) fn list(
    mut screen: Screen,
    mut panel: PanelContext,
    (dialog, storage, document): (Res<Dialog>, Res<Storage>, Res<Document>),
) -> Result {
    let Dialog::StoredScenes = *dialog else { return Ok(()) };
    let ctx = screen.ctx()?;
    let is_dismissed = modal(&ctx, "Stored scenes", 560.0, |ui| {
        note(
            ui,
            match storage.scenes.len() {
                0 => "None yet. Whatever you open or change is kept here.",
                _ => {
                    "They are in this browser only, and go if its data is cleared. Download any that matter."
                }
            },
        );
        let height = (storage.scenes.len() as f32 * 48.0).min(ctx.content_rect().height() - 200.0).max(0.0);
        egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
            for stored in &storage.scenes {
                ui.separator();
                ui.horizontal(|ui| row(ui, &mut panel, stored, stored.id == document.id));
            }
        });
        ui.separator();
        panel.answers(ui, vec![("Close", vec![])]);
    });
    if is_dismissed {
        panel.send(Dialog::None);
    }
    Ok(())
}

fn row(ui: &mut Ui, panel: &mut PanelContext, stored: &Stored, is_open: bool) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let mut button = |icon: &str, verb: &str, is_enabled: bool| {
            let button = ui.add_enabled(is_enabled, Button::new(format!("{icon} {verb}")));
            let name = format!("{verb} {}", stored.title());
            widgets::named(button, egui::WidgetType::Button, &name)
                .on_disabled_hover_text("It is open now")
                .clicked()
        };
        if button(icon::TRASH, "Delete", !is_open) {
            panel.send(Dialog::Forget(stored.clone()));
        }
        if button(icon::DOWNLOAD_SIMPLE, "Download", true) {
            panel.send(FileCommand::DownloadStored(stored.id.clone()));
        }
        if button(icon::FOLDER_OPEN, "Open", !is_open) {
            panel.send(Dialog::None);
            panel.send(FileCommand::Leave(Next::Stored(stored.id.clone())));
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(egui::Label::new(strong(stored.title())).truncate());
            let facts = [
                stored.stem.as_deref().filter(|stem| *stem != stored.title()),
                Some(&stored.when),
                (!stored.is_saved).then_some("unsaved changes"),
                is_open.then_some("open now"),
            ];
            let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
            ui.add(egui::Label::new(egui::RichText::new(facts).small().weak()).truncate());
        });
    });
}

/// It stays for as long as there is work that is neither stored nor saved.
pub(super) fn warn(
    mut screen: Screen,
    mut panel: PanelContext,
    (storage, document, platform): (Res<Storage>, Res<Document>, Res<Platform>),
    view: Res<Viewpoint>,
) -> Result {
    let Some(trouble) = storage.trouble.as_ref().filter(|_| !document.is_in_a_file(&panel.shown)) else {
        return Ok(());
    };
    let area = egui::Area::new("storage".into()).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(view.rect.center_bottom() - egui::vec2(0.0, 28.0)).show(&screen.ctx()?, |ui| {
        ui.set_width(400.0);
        widgets::outlined(WARNING).show(ui, |ui| {
            let (risk, save) = match *platform {
                Platform::Page => ("A reload could lose this work", "Download it"),
                Platform::Desktop => ("A crash would lose this work", "Save it"),
            };
            widgets::warning(ui, &format!("{risk}: {trouble}."));
            ui.horizontal(|ui| {
                if ui.add(primary(save)).clicked() {
                    panel.send(FileCommand::Save(None));
                }
                if *platform == Platform::Page && ui.button("Stored scenes…").clicked() {
                    panel.send(FileCommand::ShowStored);
                }
            });
        });
    });
    Ok(())
}
