//! Three hints at the first start. They go at the first order, and do not come back.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText};
use egui_phosphor::regular as icon;

use crate::gui::state::{Command, Memo, Memos, Viewpoint};
use crate::gui::toolkit::theme::CALM;
use crate::gui::toolkit::{PanelContext, Screen, widgets};
use crate::plugin::Played;
use crate::scene::Scene;

fn hints(scene: &Scene, is_tapped: bool) -> [(&'static str, &'static str); 3] {
    match (scene.setting.drill.is_some(), is_tapped) {
        (false, false) => [
            (icon::CROSSHAIR, "Pick a gun, move the mouse to aim, and read the card on the right."),
            (icon::CURSOR_CLICK, "Click to fire. Undo takes back the whole shot."),
            (icon::FILE_ARROW_DOWN, "Drop your own map here to import it. F1 is help."),
        ],
        (false, true) => [
            (icon::HAND_TAP, "Tap the map to aim, and press Fire."),
            (icon::ARROWS_OUT, "Pinch to zoom, and drag to pan."),
            (icon::SIDEBAR, "Details has the whole card."),
        ],
        (true, false) => [
            (icon::FLAG, "This is a drill. Click a gun or a creature, and give it an order on the right."),
            (icon::SKIP_FORWARD, "Step plays out the round, and Play plays to the end."),
            (icon::SKIP_BACK, "Click a round in the timeline to go back to it."),
        ],
        (true, true) => [
            (icon::FLAG, "This is a drill. Tap a gun or a creature, and give it an order."),
            (icon::SKIP_FORWARD, "Step plays out the round."),
            (icon::ARROWS_OUT, "Pinch to zoom."),
        ],
    }
}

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
    let hints = hints(&panel.shown.scene, screen.is_compact());
    let area = egui::Area::new("hints".into())
        .pivot(Align2::LEFT_TOP)
        .fixed_pos(view.rect.min + egui::vec2(10.0, 10.0));
    area.show(&screen.ctx()?, |ui| {
        widgets::outlined(CALM).show(ui, |ui| {
            ui.set_max_width((view.rect.width() - 40.0).max(200.0));
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, (icon, hint)) in hints.into_iter().enumerate() {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(icon).color(CALM));
                    ui.add(egui::Label::new(hint).wrap());
                    *is_hinting &= !(index == hints.len() - 1 && ui.button("Got it").clicked());
                });
            }
        });
    });
    Ok(())
}
