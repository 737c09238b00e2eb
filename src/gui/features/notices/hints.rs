//! Three hints at the first start. They go at the first order, and do not come back.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText};
use egui_phosphor::regular as icon;

use crate::gui::state::{Command, Memo, Memos, Viewpoint};
use crate::gui::toolkit::theme::CALM;
use crate::gui::toolkit::{PanelContext, Screen, widgets};
use crate::plugin::Played;

const HINTS: [(&str, &str); 3] = [
    (icon::CROSSHAIR, "Move the mouse to aim, and read the card on the right."),
    (icon::CURSOR_CLICK, "Click to fire. Undo takes back the whole shot."),
    (icon::FILE_ARROW_DOWN, "Drop your own map or picture here to import it."),
];

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    (memos, view): (Res<Memos>, Res<Viewpoint>),
    mut played: MessageReader<Played>,
    mut is_hinting: Local<bool>,
) -> Result {
    if !memos.0.contains_key(&Memo::HintsSeen) {
        *is_hinting = true;
        panel.send(Command::Remember(Memo::HintsSeen, String::new()));
    }
    *is_hinting &= played.read().count() == 0;
    if !*is_hinting {
        return Ok(());
    }
    let area = egui::Area::new("hints".into())
        .pivot(Align2::LEFT_TOP)
        .fixed_pos(view.rect.min + egui::vec2(10.0, 10.0));
    area.show(&screen.ctx()?, |ui| {
        widgets::outlined(CALM).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, (icon, hint)) in HINTS.into_iter().enumerate() {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(icon).color(CALM));
                    ui.label(hint);
                    *is_hinting &= !(index == HINTS.len() - 1 && ui.button("Got it").clicked());
                });
            }
        });
    });
    Ok(())
}
