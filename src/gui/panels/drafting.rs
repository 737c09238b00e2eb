//! The choices that go with the tools for drawing and measuring.

use bevy_egui::egui::Ui;

use crate::grid::{Feet, Template, WallKind};
use crate::gui::Command;
use crate::gui::desk::{Desk, Hand, Tool};
use crate::gui::map::Gaps;
use crate::gui::widgets::{self, pick_row, section};
use crate::report::figures::{capital, count};
use crate::scene::{Edit, Ground};
use crate::sim::Action;

pub(super) fn templates(ui: &mut Ui, hand: &mut Hand) {
    section(ui, "Shape");
    for (template, name) in [
        (None, "Ruler"),
        (Some(Template::Burst), "Burst"),
        (Some(Template::Line), "Line"),
        (Some(Template::Quarter), "Cone, a quarter circle"),
        (Some(Template::Cone), "Cone, as wide as long"),
    ] {
        ui.selectable_value(&mut hand.template, template, name);
    }
    let Some(template) = hand.template else { return };
    section(ui, "Length");
    ui.horizontal_wrapped(|ui| {
        for length in [5, 10, 15, 20, 30, 40, 60, 120].map(Feet) {
            ui.selectable_value(&mut hand.radius, length, length.to_string());
        }
    });
    widgets::typed(ui, "length", &mut hand.radius, 80.0);
    hand.radius = hand.radius.min(Feet(1000));
    // What is on the map follows, if it has the direction that the new shape needs.
    if let Some(Action::Measure(laid)) = &mut hand.pinned
        && (template == Template::Burst || laid.corner != laid.towards)
    {
        (laid.template, laid.length) = (template, hand.radius);
    }
}

pub(super) fn masonry(ui: &mut Ui, desk: &mut Desk) {
    let (scene, hand) = (desk.scene(), &mut *desk.hand);
    section(ui, "Made of");
    if hand.tool == Tool::Block {
        let picked = widgets::material_picker(ui, &desk.art, &scene, Some(hand.fabric.material));
        return hand.fabric.material = picked.unwrap_or(hand.fabric.material);
    }
    let fabric = if hand.tool == Tool::Door { &mut hand.door.fabric } else { &mut hand.fabric };
    widgets::change_fabric(ui, &desk.art, &scene, "tool", fabric);
    section(ui, "Kind");
    if hand.tool == Tool::Door {
        widgets::word_dropdown(ui, "kind", &mut hand.door.kind, &[WallKind::Door, WallKind::Window]);
        ui.horizontal(|ui| {
            ui.checkbox(&mut hand.door.locked, "Locked");
            ui.checkbox(&mut hand.door.secret, "Secret");
        });
    } else {
        widgets::word_dropdown(ui, "kind", &mut hand.wall_kind, WallKind::ALL);
    }
    ui.checkbox(&mut hand.snaps, "Snap")
        .on_hover_text("To corners and to walls' ends. Hold Shift for the opposite");
}

pub(super) fn grounds(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut desk.hand.ground_by_box, false, "Brush");
        ui.selectable_value(&mut desk.hand.ground_by_box, true, "Rectangle");
    });
    section(ui, "Ground");
    for &ground in Ground::ALL {
        if pick_row(ui, desk.art.image(ground, 18.0), &capital(ground.word()), "", desk.hand.ground == ground)
            .clicked()
        {
            desk.hand.ground = ground;
        }
    }
}

/// An import has its own tick box for them, since it makes the walls afresh.
pub(super) fn gaps(ui: &mut Ui, desk: &mut Desk, gaps: &Gaps) {
    let found = gaps.found();
    if found.is_empty() || desk.hand.tool == Tool::Import {
        return;
    }
    section(ui, "Gaps");
    widgets::warning(
        ui,
        &format!("A shot could slip through {}, ringed in red.", count(found.len() as u64, "hairline gap")),
    );
    if ui.button(if found.len() == 1 { "Close it" } else { "Close them" }).clicked() {
        desk.send(Command::edit(Edit::Many(
            found.iter().map(|gap| Edit::AddWall(gap.plug.clone())).collect(),
        )));
    }
}
