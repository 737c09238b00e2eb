//! The orders panel: the objective, and one piece's turn and standing orders.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{Situation, actor};
use crate::grid::Feet;
use crate::gui::Command;
use crate::gui::desk::{Desk, Pending};
use crate::gui::panels::{RIGHT_WIDTH, send_edit};
use crate::gui::theme::{self, CALM, MUTED, Screen, TEXT};
use crate::gui::widgets::{self, note, section};
use crate::look::Sides;
use crate::report::figures::capital;
use crate::report::{orders, states};
use crate::rules::Name;
use crate::scene::{
    Drill, Edit, Initiative, Mark, Piece, Scene, Setting, StandingOrder, Tactic, Verb, Victory,
};
use crate::sim::Order;

pub(super) fn show(mut screen: Screen, mut desk: Desk, situation: Res<Situation>) -> Result {
    screen.take("right", |ui| {
        egui::Panel::right("orders")
            .frame(theme::panel_frame())
            .resizable(false)
            .exact_size(RIGHT_WIDTH)
            .show(ui, |ui| {
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    let scene = desk.scene();
                    let mut setting = scene.setting.clone();
                    objective(ui, &scene, &mut setting);
                    ui.separator();
                    match actor(&desk.hand)
                        .and_then(|id| scene.piece(id))
                        .filter(|it| it.creature.is_some() || it.crew.is_some())
                    {
                        Some(piece) => self::piece(ui, &mut desk, &situation, piece, &mut setting),
                        None => _ = note(ui, "Click a gun or a creature to give it orders."),
                    }
                    if setting != scene.setting {
                        send_edit(ui, &mut desk, Edit::setting(setting));
                    }
                });
            });
    })
}

/// Carries out an order now, or adds it to the standing ones.
pub(in crate::gui) fn give(desk: &mut Desk, pending: Pending, at: Option<Mark>) {
    let mut order = StandingOrder::new(pending.by, pending.verb, at);
    desk.hand.pending = None;
    if pending.now {
        return desk.send(Command::Order(Order::Turn(StandingOrder { rush: pending.rush, ..order })));
    }
    order.repeat = matches!(order.verb, Verb::Fire | Verb::Strike);
    order.within = (order.verb == Verb::Hold).then_some(Feet(60));
    let mut setting = desk.shown.scene.setting.clone();
    // Nothing ever comes after an order that repeats, so a new one goes in before it.
    let endless = setting
        .orders
        .iter()
        .position(|it| it.by == order.by && it.repeat && !it.done && !matches!(it.at, Some(Mark::Piece(_))));
    setting.orders.insert(endless.unwrap_or(setting.orders.len()), order);
    desk.send(Command::edit(Edit::setting(setting)));
}

fn objective(ui: &mut Ui, scene: &Scene, setting: &mut Setting) {
    let Some(before) = scene.drill() else {
        note(ui, "Give the creatures sides, so that there is a fight to rehearse.");
        return;
    };
    ui.label(orders::objective(&before));
    let mut drill = before.clone();
    let sides = Sides::of(scene).0;
    let named =
        |sides: &[Name]| sides.iter().map(|side| (side.clone(), capital(side.as_ref()))).collect::<Vec<_>>();
    egui::CollapsingHeader::new("Change the objective").show(ui, |ui| {
        let walls: indexmap::IndexSet<_> =
            scene.walls.iter().filter_map(|(_, wall)| wall.name.as_deref()).collect();
        ui.horizontal(|ui| {
            widgets::dropdown(ui, "side", &mut drill.side, named(&sides));
            let ways = [(Victory::Defeat, "must beat all"), (Victory::Survive, "must hold out")]
                .map(|(win, text)| ((win, None), text.to_owned()));
            let breaches = walls
                .iter()
                .map(|wall| ((Victory::Breach, Some((*wall).into())), format!("must breach {wall}")));
            let mut win = (drill.win, drill.wall.take());
            widgets::dropdown(ui, "win", &mut win, ways.into_iter().chain(breaches));
            (drill.win, drill.wall) = win;
        });
        ui.horizontal(|ui| {
            ui.add(
                DragValue::new(&mut drill.rounds).range(1..=Drill::MOST_ROUNDS).speed(0.1).suffix(" rounds"),
            );
            ui.weak("First to act");
            let stated = setting
                .initiative
                .iter()
                .find_map(|entry| if let Initiative::Side(side) = entry { Some(side) } else { None });
            let Some(old) = stated.or(sides.first()).cloned() else { return };
            let mut first = old.clone();
            widgets::dropdown(ui, "first", &mut first, named(&sides));
            if first != old {
                setting.initiative = [Initiative::Side(first)].into();
            }
        });
    });
    if drill != before {
        setting.drill = Some(Drill { objective: "".into(), ..drill });
    }
}

fn piece(ui: &mut Ui, desk: &mut Desk, situation: &Situation, piece: &Piece, setting: &mut Setting) {
    let scene = desk.scene();
    ui.horizontal(|ui| {
        widgets::token(ui, &desk.art, &scene, piece, 28.0);
        ui.heading(piece.label.shown());
    });
    let charge = piece.gun.iter().map(|gun| if gun.loaded { "loaded" } else { "empty" }.to_owned());
    note(ui, capital(&states::piece(&scene, piece).into_iter().chain(charge).collect::<Vec<_>>().join(", ")));
    if let Some(pending) = desk.hand.pending {
        ui.label(
            RichText::new(format!("{} Click the map to say where to {}.", icon::CURSOR_CLICK, pending.verb))
                .color(CALM),
        );
        ui.horizontal(|ui| {
            if !pending.verb.needs_mark() && ui.add(widgets::primary("The nearest enemy")).clicked() {
                give(desk, pending, None);
            }
            desk.hand.pending.take_if(|_| ui.button("Cancel").clicked());
        });
    }
    section(ui, "This turn, by hand");
    verbs(ui, desk, piece, Some(situation));
    section(ui, "Standing orders");
    let mut index = 0;
    setting.orders.retain_mut(|order| {
        index += 1;
        order.by != piece.id || ui.push_id(index, |ui| standing(ui, &scene, order)).inner
    });
    note(ui, "Add one:");
    verbs(ui, desk, piece, None);
    let Some(creature) = &piece.creature else { return };
    section(ui, "With no orders");
    let mut changed = creature.clone();
    ui.horizontal(|ui| {
        widgets::word_dropdown(ui, "tactic", &mut changed.tactic, Tactic::ALL);
        ui.weak("and strike for");
        widgets::typed(ui, "melee", &mut changed.melee, 60.0);
    });
    if changed != *creature {
        desk.send(Command::edit(Edit::put(Piece { creature: Some(changed), ..piece.clone() })));
    }
}

/// A button for each order that suits the piece. With a `situation` they act now, if they can.
fn verbs(ui: &mut Ui, desk: &mut Desk, piece: &Piece, situation: Option<&Situation>) {
    let scene = desk.scene();
    let weapon = piece.gun.as_ref().and_then(|gun| scene.rules.weapon(&gun.item));
    let suits = |verb: Verb| match verb {
        Verb::Fire | Verb::Load | Verb::Clear => weapon.is_some(),
        Verb::Throw => piece.gun.is_some() && weapon.is_none(),
        Verb::Strike | Verb::Light | Verb::Serve => piece.creature.is_some(),
        Verb::Dismantle | Verb::Assemble => {
            piece.crew.is_some() && weapon.and_then(|it| it.load.cart?.rig_trained).is_some()
        }
        Verb::Hold => situation.is_none(),
        Verb::Move | Verb::Wait => true,
    };
    let can_rush = situation.is_some() && weapon.is_some_and(|weapon| weapon.misfire_table.is_some());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        for (index, &verb) in Verb::ALL.iter().enumerate().filter(|(_, verb)| suits(**verb)) {
            let objection = situation.and_then(|situation| *situation.objections.get(index)?);
            for rush in [false].into_iter().chain((can_rush && verb == Verb::Load).then_some(true)) {
                let button = ui.add_enabled(
                    objection.is_none(),
                    egui::Button::new(if rush { "Rush the load".into() } else { capital(verb.word()) }),
                );
                if !button
                    .on_disabled_hover_text(
                        objection.map(|why| capital(&why.to_string())).unwrap_or_default(),
                    )
                    .clicked()
                {
                    continue;
                }
                let pending = Pending { by: piece.id, verb, now: situation.is_some(), rush };
                if verb.needs_mark() || matches!(verb, Verb::Fire | Verb::Throw | Verb::Strike) {
                    desk.hand.pending = Some(pending);
                } else {
                    give(desk, pending, None);
                }
            }
        }
    });
}

/// Returns whether the order is to be kept.
fn standing(ui: &mut Ui, scene: &Scene, order: &mut StandingOrder) -> bool {
    let row = ui.horizontal(|ui| {
        let removed = ui.small_button(icon::X).on_hover_text("Drop this order").clicked();
        let text = RichText::new(orders::order(scene, order)).color(if order.done { MUTED } else { TEXT });
        ui.add(egui::Label::new(if order.done { text.strikethrough() } else { text }).truncate());
        !removed
    });
    let can_rush = scene
        .piece(order.by)
        .and_then(|it| scene.rules.weapon(it.item()?))
        .is_some_and(|it| it.misfire_table.is_some());
    if order.done
        || matches!(order.verb, Verb::Move | Verb::Clear | Verb::Serve | Verb::Dismantle | Verb::Assemble)
    {
        return row.inner;
    }
    ui.horizontal(|ui| {
        ui.add_space(28.0);
        if order.verb == Verb::Hold {
            let mut lined = order.in_line.is_some();
            ui.checkbox(&mut lined, "For a line");
            if lined != order.in_line.is_some() {
                (order.within, order.in_line) = ((!lined).then_some(Feet(60)), lined.then_some(2));
            }
        }
        if let Some(feet) = &mut order.within {
            ui.add(DragValue::new(&mut feet.0).range(5..=2000).clamp_existing_to_range(false).suffix(" ft"));
        }
        if let Some(enemies) = &mut order.in_line {
            ui.add(DragValue::new(enemies).range(1..=20).clamp_existing_to_range(false).speed(0.05));
        }
        if matches!(order.verb, Verb::Light | Verb::Wait) {
            let mut rounds =
                order.rounds.unwrap_or(if order.verb == Verb::Light { StandingOrder::USUAL_FUSE } else { 1 });
            if ui
                .add(
                    DragValue::new(&mut rounds)
                        .range(1..=600)
                        .clamp_existing_to_range(false)
                        .speed(0.1)
                        .suffix(" rounds"),
                )
                .changed()
            {
                order.rounds = Some(rounds);
            }
        }
        if matches!(order.verb, Verb::Fire | Verb::Throw | Verb::Strike) {
            ui.checkbox(&mut order.repeat, "Again and again");
        }
        if can_rush && matches!(order.verb, Verb::Fire | Verb::Load | Verb::Hold) {
            ui.checkbox(&mut order.rush, "Rush")
                .on_hover_text("Quicker, at the price of a roll on the misfire table");
        }
    });
    row.inner
}
