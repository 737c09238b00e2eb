//! Short messages over the top of the map.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText};

use crate::gui::state::{Command, Notice, Notices, Viewpoint};
use crate::gui::toolkit::theme::{CALM, WARNING};
use crate::gui::toolkit::{PanelContext, Screen, widgets};

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    notices: Res<Notices>,
    view: Res<Viewpoint>,
) -> Result {
    // News lets clicks through to the map.
    let is_a_warning = matches!(notices.passing, Some(Notice::Warning(_)));
    let area = egui::Area::new("notices".into())
        .interactable(is_a_warning)
        .order(egui::Order::Foreground)
        .pivot(Align2::CENTER_TOP);
    area.fixed_pos(view.rect.center_top() + egui::vec2(0.0, 10.0)).show(&screen.ctx()?, |ui| {
        let widest = (view.rect.width() - 40.0).max(200.0);
        ui.set_max_width(widest);
        if let Some(text) = &notices.standing {
            widgets::outlined(WARNING).show(ui, |ui| ui.label(RichText::new(text).monospace()));
        }
        match &notices.passing {
            Some(Notice::News(text)) => _ = widgets::outlined(CALM).show(ui, |ui| ui.label(text)),
            Some(Notice::Warning(text)) => {
                widgets::outlined(WARNING).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        if widgets::remove_button(ui, "Dismiss").clicked() {
                            panel.send(Command::DismissNotice);
                        }
                        ui.add(egui::Label::new(text).wrap());
                    });
                });
            }
            None => {}
        }
    });
    Ok(())
}
