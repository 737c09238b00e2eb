//! A creature's defences and area effects, and what its stat block left open.

use bevy_egui::egui::{self, CollapsingHeader, Ui};
use egui_phosphor::regular as icon;

use crate::gui::features::editing::creatures::paste_button;
use crate::gui::state::{AreaChoice, CreatureCommand, Tool, ToolCommand};
use crate::gui::toolkit::PanelContext;
use crate::gui::toolkit::widgets::{self, note, number_field};

use crate::report::defences;
use crate::report::figures::capital;
use crate::rules::{Defences, Evasion, Name};
use crate::scene::{Creature, Piece, Scene, Traits};

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, piece: &Piece, creature: &mut Creature) {
    let (scene, mut traits) = (panel.scene(), creature.traits().clone());
    let counted =
        |title: &str, count: usize| CollapsingHeader::new(format!("{title} ({count})")).id_salt(title);
    counted("Defences", defences::listed(&traits.defences).len())
        .show(ui, |ui| defences(ui, &scene, &mut traits.defences));
    counted("Area effects", traits.effect_names().count())
        .show(ui, |ui| effects(ui, panel, piece, &mut traits));
    if traits.notes().next().is_some() {
        counted("Assumed or not modelled", traits.notes().count())
            .default_open(true)
            .show(ui, |ui| notes(ui, &mut traits));
    }
    creature.set_traits(traits);
    ui.horizontal(|ui| {
        ui.weak("Stat block");
        if panel.tools.tool == Tool::Select {
            paste_button(ui, panel, "Give it the figures of a stat block that you have copied");
        }
        if ui
            .button(format!("{} Keep", icon::BOOK_BOOKMARK))
            .on_hover_text("In your bestiary, under its name, for every scene")
            .clicked()
        {
            panel.send(CreatureCommand::Keep(Vec::from_iter(scene.stat_block(piece))));
        }
    });
}

/// Returns the kind that was picked.
fn add_a_kind(ui: &mut Ui, scene: &Scene, name: &str, has: impl Fn(&Name) -> bool) -> Option<Name> {
    let mut picked = None;
    let menu = ui.menu_button(icon::PLUS, |ui| {
        for kind in scene.rules.book().damage_kind.keys().filter(|kind| !has(kind)) {
            picked = ui.button(capital(kind.as_ref())).clicked().then(|| kind.clone()).or(picked.take());
        }
    });
    widgets::named(menu.response, egui::WidgetType::Button, &format!("Add to {name}"));
    picked
}

/// Returns whether it stays.
fn chip(ui: &mut Ui, kind: &Name) -> bool {
    let button = egui::Button::new(format!("{kind} {}", icon::X)).wrap_mode(egui::TextWrapMode::Extend);
    !ui.add(button).on_hover_text("Take it away").clicked()
}

fn defences(ui: &mut Ui, scene: &Scene, it: &mut Defences) {
    let lists = [
        ("Resists", "It takes half", &mut it.resist),
        ("Immune to", "It takes none", &mut it.immune),
        ("Vulnerable to", "It takes double", &mut it.vulnerable),
    ];
    for (name, tip, kinds) in lists {
        ui.horizontal_wrapped(|ui| {
            ui.weak(name).on_hover_text(tip);
            kinds.retain(|kind| chip(ui, kind));
            kinds.extend(add_a_kind(ui, scene, name, |kind| kinds.contains(kind)));
        });
    }
    ui.horizontal_wrapped(|ui| {
        ui.weak("Takes off")
            .on_hover_text("So much of each hit or blast: damage reduction and energy resistance");
        it.reduce.retain_mut(|(kind, points)| {
            ui.add(number_field(points).range(1..=999).clamp_existing_to_range(false).speed(0.1));
            chip(ui, kind)
        });
        let added =
            add_a_kind(ui, scene, "Takes off", |kind| it.reduce.iter().any(|(other, _)| other == kind));
        it.reduce.extend(added.map(|kind| (kind, 5)));
    });
    ui.horizontal(|ui| {
        ui.weak("Evasion");
        for (evasion, name, tip) in [
            (Evasion::None, "No", "A Reflex save halves the damage"),
            (Evasion::Plain, "Yes", "It takes none if it saves"),
            (Evasion::Improved, "Improved", "It takes none if it saves, or else half, as in fifth edition"),
        ] {
            ui.selectable_value(&mut it.evasion, evasion, name).on_hover_text(tip);
        }
    });
}

fn effects(ui: &mut Ui, panel: &mut PanelContext, piece: &Piece, traits: &mut Traits) {
    for (name, effect) in panel.shown.scene.effects_for(piece.creature.as_ref()) {
        let mut has = traits.effect_names().any(|it| it == name);
        ui.horizontal(|ui| {
            if ui
                .checkbox(&mut has, capital(&name.spoken()))
                .on_hover_text(defences::effect(&effect))
                .changed()
            {
                traits.own_effects.shift_remove(&name);
                traits.effects.retain(|it| *it != name);
                traits.effects.extend(has.then_some(name));
            }
            let aim = widgets::slim(ui, format!("{} Aim it", icon::MAGIC_WAND));
            if has && ui.add(aim).clicked() {
                panel.send(ToolCommand::TakeArea(AreaChoice::named((name, effect), Some(piece.id))));
            }
        });
    }
    note(ui, "In a drill it uses those that are ticked. Make others with the Area tool.");
}

fn notes(ui: &mut Ui, traits: &mut Traits) {
    for lines in [&mut traits.assumed, &mut traits.other_defences, &mut traits.other_attacks] {
        lines.retain(|line| {
            let row = ui.horizontal_top(|ui| {
                let is_dismissed = widgets::remove_button(ui, "Dismiss this note").clicked();
                widgets::caveat(ui, line);
                is_dismissed
            });
            !row.inner
        });
    }
}
