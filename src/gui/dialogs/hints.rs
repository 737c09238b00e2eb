//! Three hints at the first start. They go at the first order, and do not come back.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText};
use egui_phosphor::regular as icon;

use crate::disk::store;
use crate::gui::host;
use crate::gui::map::Viewpoint;
use crate::gui::session::Played;
use crate::gui::theme::{CALM, PANEL, Screen};

const HINTS: [(&str, &str); 3] = [
    (icon::CROSSHAIR, "Move the mouse to aim, and read the card on the right."),
    (icon::CURSOR_CLICK, "Click to fire. Undo takes back the whole shot."),
    (icon::FILE_ARROW_DOWN, "Drop your own map or picture here to import it."),
];
const SEEN: &str = "hints-seen";

#[derive(Resource)]
pub(super) struct Hinting(bool);

pub(super) fn plugin(app: &mut App) {
    let file = host::own_file(SEEN).filter(|file| store::locate(file).is_none());
    app.insert_resource(Hinting(file.is_some_and(|file| store::write(&file, &[]).is_ok())))
        .add_observer(|_: On<Played>, mut hinting: ResMut<Hinting>| hinting.0 = false);
}

pub(super) fn show(mut screen: Screen, mut hinting: ResMut<Hinting>, view: Res<Viewpoint>) -> Result {
    if !hinting.0 {
        return Ok(());
    }
    let area = egui::Area::new("hints".into())
        .pivot(Align2::LEFT_TOP)
        .fixed_pos(view.rect.min + egui::vec2(10.0, 10.0));
    area.show(&screen.ctx()?, |ui| {
        egui::Frame::new().fill(PANEL).stroke((1.0, CALM)).corner_radius(6).inner_margin(9).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, (icon, hint)) in HINTS.into_iter().enumerate() {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(icon).color(CALM));
                    ui.label(hint);
                    hinting.0 &= !(index == HINTS.len() - 1 && ui.button("Got it").clicked());
                });
            }
        });
    });
    Ok(())
}
