//! The orders panel: the objective, and one piece's turn and standing orders.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui};

use super::{Situation, actor, pending, standing_orders};
use crate::grid::Feet;
use crate::gui::Command;
use crate::gui::desk::{Asking, Desk, Given, Pending};
use crate::gui::panels::{RIGHT_WIDTH, send_edit};
use crate::gui::theme::{self, Screen};
use crate::gui::widgets::{self, note, section};
use crate::report::figures::capital;
use crate::report::{orders, states};
use crate::rules::Name;
use crate::scene::{
    Drill, Edit, Gun, Initiative, Piece, Scene, Setting, StandingOrder, Tactic, Verb, Victory,
};
use crate::sim::Choice;
use crate::style::Sides;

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
    let is_a_gun = |gun: &&Gun| scene.rules.weapon(&gun.item).is_some();
    let charge =
        piece.gun.iter().filter(is_a_gun).map(|gun| if gun.loaded { "loaded" } else { "empty" }.to_owned());
    note(ui, capital(&states::piece(&scene, piece).into_iter().chain(charge).collect::<Vec<_>>().join(", ")));
    pending::prompt(ui, desk, piece);
    section(ui, "This turn, by hand");
    verbs(ui, desk, piece, Some(&situation.choices));
    section(ui, "Standing orders");
    standing_orders::show(ui, desk, piece, &mut setting.orders);
    note(ui, "Add one:");
    verbs(ui, desk, piece, None);
    let mut changed = piece.clone();
    if let Some(crew) = &mut changed.crew {
        section(ui, "When an enemy reaches the crew");
        widgets::when_charged(ui, &mut crew.when_charged);
    }
    if let Some(creature) = &mut changed.creature {
        section(ui, "With no orders");
        ui.horizontal(|ui| {
            widgets::word_dropdown(ui, "tactic", &mut creature.tactic, Tactic::ALL);
            ui.weak("and strike for");
            widgets::typed(ui, "melee", &mut creature.melee, 80.0);
        });
    }
    if changed != *piece {
        desk.send(Command::edit(Edit::put(changed)));
    }
}

/// Whether a piece in this scene could ever have a use for an order.
fn suits(scene: &Scene, piece: &Piece, verb: Verb) -> bool {
    let weapon = piece.gun.as_ref().and_then(|gun| scene.rules.weapon(&gun.item));
    let containers = || scene.pieces.iter().filter_map(|it| it.container.as_ref()).filter(|it| !it.detonated);
    let Some(creature) = &piece.creature else {
        let cart = weapon.and_then(|weapon| weapon.load.cart);
        return match verb {
            Verb::Dismantle | Verb::Assemble => cart.is_some_and(|cart| cart.rig_trained.is_some()),
            Verb::Move => cart.is_some(),
            _ => matches!(verb, Verb::Fire | Verb::Load | Verb::Hold | Verb::Clear | Verb::Wait),
        };
    };
    let makes_bombs = scene.rules.craft_for(&creature.abilities).is_some();
    match verb {
        Verb::Fire | Verb::Load | Verb::Clear => weapon.is_some(),
        Verb::Throw => weapon.is_none() && (piece.gun.is_some() || makes_bombs),
        Verb::Dismantle | Verb::Assemble => false,
        Verb::Serve => scene.pieces.iter().any(|it| it.crew.is_some()),
        Verb::Light | Verb::Prepare => containers().next().is_some(),
        Verb::TakeCover => {
            containers().next().is_some()
                || scene
                    .pieces
                    .iter()
                    .any(|it| it.item().and_then(|item| scene.rules.explosive(item)).is_some())
        }
        Verb::Sift => containers().any(|it| it.inert),
        Verb::Craft => makes_bombs,
        Verb::Open | Verb::Shut => scene.walls.iter().any(|(_, wall)| wall.opens()),
        Verb::Hold | Verb::Move | Verb::Strike | Verb::Wait => true,
    }
}

/// A button for each order that suits the piece. With `choices` they act now, if the clock would accept them.
fn verbs(ui: &mut Ui, desk: &mut Desk, piece: &Piece, choices: Option<&[Choice]>) {
    let (scene, given) = (desk.scene(), if choices.is_some() { Given::Now } else { Given::Standing });
    let gun = piece.gun.as_ref().filter(|_| given == Given::Now);
    let can_rush =
        gun.and_then(|gun| scene.rules.weapon(&gun.item)).is_some_and(|it| it.misfire_table.is_some());
    let clears_quickly = gun
        .is_some_and(|gun| scene.rules.tweaks(&gun.item, gun.options.iter()).iter().any(|it| it.quick_clear));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        let offered = Verb::ALL
            .iter()
            .filter(|verb| suits(&scene, piece, **verb) && (**verb, given) != (Verb::Hold, Given::Now));
        for &verb in offered {
            let refusal = choices.and_then(|choices| choices.iter().find(|it| it.verb == verb)?.refusal);
            let mut button = |text: &str| {
                let why = refusal.map(|why| capital(&why.to_string())).unwrap_or_default();
                ui.add_enabled(refusal.is_none(), egui::Button::new(text))
                    .on_disabled_hover_text(why)
                    .clicked()
            };
            let order = StandingOrder {
                repeat: given == Given::Standing && matches!(verb, Verb::Fire | Verb::Strike),
                within: (verb == Verb::Hold).then_some(Feet(60)),
                ..StandingOrder::new(piece.id, verb, None)
            };
            let asks = verb.needs_mark()
                || verb.shoots()
                || verb.is_for_a_door()
                || matches!(verb, Verb::Strike | Verb::TakeCover);
            match button(&capital(&verb.phrase())) {
                true if asks => desk.hand.pending = Some(Pending { order, given, asking: Asking::Mark }),
                true => pending::give(desk, order, given),
                false => {}
            }
            if verb == Verb::Load && can_rush && button("Rush the load") {
                pending::give(desk, StandingOrder { rush: true, ..order }, given);
            }
            if verb == Verb::Clear && clears_quickly && button("Clear on the move") {
                desk.hand.pending = Some(Pending { order, given, asking: Asking::Move });
            }
        }
    });
}
