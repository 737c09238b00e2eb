//! Short messages over the top of the map.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText};

use crate::gui::state::{Notice, Notices, Viewpoint};
use crate::gui::toolkit::theme::{CALM, WARNING};
use crate::gui::toolkit::{Screen, widgets};

pub(super) fn show(mut screen: Screen, notices: Res<Notices>, view: Res<Viewpoint>) -> Result {
    let standing = notices.standing.iter().map(|text| (RichText::new(text).monospace(), WARNING));
    let lines = standing.chain(notices.passing.iter().map(|notice| match notice {
        Notice::News(text) => (RichText::new(text), CALM),
        Notice::Warning(text) => (RichText::new(text), WARNING),
    }));
    let area = egui::Area::new("notices".into())
        .interactable(false)
        .order(egui::Order::Foreground)
        .pivot(Align2::CENTER_TOP);
    area.fixed_pos(view.rect.center_top() + egui::vec2(0.0, 10.0)).show(&screen.ctx()?, |ui| {
        ui.set_max_width((view.rect.width() - 40.0).max(200.0));
        for (text, color) in lines {
            widgets::outlined(color).show(ui, |ui| ui.label(text));
        }
    });
    Ok(())
}
