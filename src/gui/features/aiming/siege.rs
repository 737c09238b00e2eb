//! What a shot does to the wall that it is aimed at, and how long a breach will take.

use bevy_egui::egui::{RichText, Ui};

use crate::advice::Siege;
use crate::grid::SectionId;
use crate::gui::toolkit::widgets::{self, section};
use crate::odds::Odds;
use crate::report::figures::{capital, chance, mean};
use crate::report::{self, reasons, states};
use crate::scene::Scene;

pub(super) fn show(ui: &mut Ui, scene: &Scene, wall: SectionId, odds: &Odds, siege: Option<&Siege>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    section(ui, "To breach it");
    let state = states::section(scene, wall).unwrap_or_default();
    widgets::note(ui, format!("{}: {state}", capital(&reasons::barrier(scene, wall))));
    let damage = Some(odds.wall_damage(wall)).filter(|it| it.value > 0.0 || odds.breach(wall).value == 0.0);
    let damage = damage.map_or("goes through".into(), |it| format!("{} damage on average", mean(it)));
    ui.label(format!("This shot: {damage}, {} to breach.", chance(odds.breach(wall))));
    match siege {
        Some(siege) => _ = ui.label(RichText::new(report::siege::sentence(siege))),
        None => widgets::working(ui),
    }
}
