//! The figures of a weapon that the form can change. It keeps the rest as they are.

use bevy_egui::egui::Ui;

use crate::grid::{Feet, Wedge};
use crate::gui::toolkit::widgets::{
    self, Blank, form, number_field, section, typed, typed_so_far, typed_with_hint,
};
use crate::report::figures::{capital, count};
use crate::rules::{
    AfterHit, Attacks, Band, Critical, Damage, DamageKind, GunState, LoadStep, Misfire, Rules, Shape, Weapon,
};

pub(super) fn show(ui: &mut Ui, rules: &Rules, gun: &mut Weapon) {
    form(ui, "gun", 2, |ui| {
        ui.weak("Name");
        typed(ui, "name", &mut gun.name, 200.0);
        ui.end_row();
        ui.weak("Damage").on_hover_text("Dice and a kind, as 2d8+2 piercing");
        damage(ui, gun);
        ui.end_row();
        ui.weak("Strikes");
        shape(ui, gun);
        ui.end_row();
        if let Some(cone) = gun.cone.as_mut().filter(|_| gun.shape == Shape::Cone) {
            ui.weak("Cone");
            ui.horizontal(|ui| {
                feet(ui, &mut cone.across, 1, " ft wide");
                feet(ui, &mut cone.at, 0, " ft out");
            });
            ui.end_row();
            let mut widest = Blank(cone.widest);
            ui.weak("At its widest");
            typed_with_hint(ui, "widest", &mut widest, 96.0, "no limit");
            cone.widest = widest.0;
            ui.end_row();
        }
        if gun.can_be_critical() {
            critical(ui, gun);
        }
        misfire(ui, gun);
    });
    range(ui, gun);
    loading(ui, gun);
    piercing(ui, rules, gun);
    section(ui, "In the shop");
    ui.horizontal(|ui| {
        let (mut cost, mut weight) = (Blank(gun.cost), Blank(gun.weight));
        ui.weak("Cost");
        typed(ui, "cost", &mut cost, 80.0);
        ui.weak("Weight, lb");
        typed(ui, "weight", &mut weight, 60.0);
        (gun.cost, gun.weight) = (cost.0, weight.0);
    });
}

fn feet(ui: &mut Ui, value: &mut Feet, least: u32, suffix: &str) {
    ui.add(number_field(&mut value.0).range(least..=10_000).clamp_existing_to_range(false).suffix(suffix));
}

/// Dice that are typed with no kind keep the one that it had.
fn damage(ui: &mut Ui, gun: &mut Weapon) {
    let mut damage = Damage { dice: gun.damage, kind: gun.kind() };
    let so_far = typed_so_far(ui, "damage", &mut damage, 200.0, "");
    gun.damage = so_far.unwrap_or(damage).dice;
    if ![gun.kind(), DamageKind::PHYSICAL].contains(&damage.kind) {
        gun.damage_kind = Some(damage.kind);
    }
}

fn shape(ui: &mut Ui, gun: &mut Weapon) {
    let lines = [
        (AfterHit::Stops, "A line, up to the first hit"),
        (AfterHit::Halves, "A line, halved at each hit"),
        (AfterHit::GoesOn, "A line, through everyone"),
    ];
    let others = [(Shape::Target, "Its target alone"), (Shape::Cone, "A cone")]
        .map(|(shape, text)| ((shape, None), text));
    let choices = others.into_iter().chain(lines.map(|(after, text)| ((Shape::Line, Some(after)), text)));
    let before = (gun.shape, Some(gun.after_hit).filter(|_| gun.shape == Shape::Line));
    let mut chosen = before;
    widgets::dropdown(ui, "shape", &mut chosen, choices.map(|(it, text)| (it, text.into())));
    if chosen != before {
        (gun.shape, gun.after_hit) = (chosen.0, chosen.1.unwrap_or_default());
        let usual = Wedge { across: Feet(15), at: Feet(15), widest: None };
        gun.cone = (gun.shape == Shape::Cone).then(|| gun.cone.unwrap_or(usual));
        gun.attacks = if gun.attacks == Attacks::Stray { Attacks::Each } else { gun.attacks };
        gun.critical = gun.critical.filter(|_| gun.can_be_critical());
    }
}

/// A row that is there only if it is ticked.
fn optional<T>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    usual: T,
    fields: impl FnOnce(&mut Ui, &mut T),
) {
    let mut is_on = value.is_some();
    if ui.checkbox(&mut is_on, name).changed() {
        *value = is_on.then_some(usual);
    }
    ui.horizontal(|ui| value.as_mut().map(|it| fields(ui, it)));
    ui.end_row();
}

fn critical(ui: &mut Ui, gun: &mut Weapon) {
    let usual = Critical { from: 20, times: 2, confirmed: false };
    optional(ui, "Critical", &mut gun.critical, usual, |ui, it| {
        ui.add(number_field(&mut it.from).range(2..=20).speed(0.1).prefix("from "));
        ui.add(number_field(&mut it.times).range(1..=10).speed(0.1).prefix("×"));
    });
}

fn misfire(ui: &mut Ui, gun: &mut Weapon) {
    if let Some(failure) = &mut gun.failure {
        ui.weak("Fails");
        ui.add(number_field(&mut failure.percent).range(0..=100).speed(0.2).suffix("% of shots"));
        ui.end_row();
    } else if gun.misfire_table.is_none() || gun.misfire.is_some() {
        let usual = Misfire { up_to: 1, leaves: GunState::Jammed, damage: None, explodes: None };
        optional(ui, "Misfires", &mut gun.misfire, usual, |ui, it| {
            ui.add(number_field(&mut it.up_to).range(1..=19).speed(0.1).prefix("on a roll up to "));
            widgets::word_dropdown(ui, "leaves", &mut it.leaves, &GunState::ALL[1..]);
        });
    }
}

fn range(ui: &mut Ui, gun: &mut Weapon) {
    section(ui, "Range");
    let (bands, mut dropped) = (&mut gun.range.bands, None);
    let is_only = bands.len() == 1;
    for (index, band) in bands.iter_mut().enumerate() {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Up to");
            feet(ui, &mut band.up_to, 5, " ft");
            ui.add(number_field(&mut band.attack).range(-20..=20).speed(0.1).suffix(" to hit"));
            ui.checkbox(&mut band.disadvantage, "Disadvantage");
            ui.checkbox(&mut band.touch, "Touch AC");
            if !is_only && widgets::remove_button(ui, "Remove this band").clicked() {
                dropped = Some(index);
            }
        });
    }
    dropped.into_iter().for_each(|index| _ = bands.remove(index));
    if ui.add(widgets::slim(ui, "Add a longer band")).clicked() {
        let last = bands.last().copied().unwrap_or_default();
        bands.push(Band {
            up_to: Feet(last.up_to.0.saturating_mul(2).max(5)),
            attack: last.attack.saturating_sub(2),
            ..Band::default()
        });
    }
}

fn loading(ui: &mut Ui, gun: &mut Weapon) {
    section(ui, "Rounds to load");
    let rounds = |ui: &mut Ui, value: &mut u8, least| {
        _ = ui.add(number_field(value).range(least..=99).clamp_existing_to_range(false).speed(0.1))
    };
    if let Some(by_crew) = &mut gun.load.by_crew {
        for (name, each) in [("Trained", &mut by_crew.trained), ("Untrained", &mut by_crew.untrained)] {
            ui.horizontal_wrapped(|ui| {
                ui.label(name);
                for (hands, value) in (1u8..).zip(each) {
                    ui.weak(count(hands, "hand"));
                    rounds(ui, value, 1);
                }
            });
        }
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for step in &mut gun.load.steps {
            ui.weak(capital(&step.name));
            rounds(ui, &mut step.rounds, 0);
        }
        if gun.load.steps.is_empty() {
            let mut step = LoadStep { name: "load".into(), rounds: 0, priming: false };
            ui.weak("Load");
            rounds(ui, &mut step.rounds, 0);
            gun.load.steps.extend((step.rounds > 0).then_some(step));
        }
    });
    // A step of no rounds is no step, but its field stays until it is left.
    gun.load.steps.retain(|it| it.rounds > 0 || ui.ctx().dragged_id().is_some());
}

fn piercing(ui: &mut Ui, rules: &Rules, gun: &mut Weapon) {
    section(ui, "Goes through");
    form(ui, "pierce", 2, |ui| {
        for (_, name, _) in rules.book().materials().filter(|(.., it)| it.counts_as.is_none()) {
            let mut pierce = gun.pierce.get(name).copied();
            optional(ui, &capital(name.as_ref()), &mut pierce, Default::default(), |ui, it| {
                let mut most = Blank(it.up_to);
                typed_with_hint(ui, name, &mut most, 96.0, "any thickness");
                it.up_to = most.0;
                ui.checkbox(&mut it.halves, "For half");
            });
            match pierce {
                Some(pierce) => _ = gun.pierce.insert(name.clone(), pierce),
                None => _ = gun.pierce.shift_remove(name),
            }
        }
    });
}
