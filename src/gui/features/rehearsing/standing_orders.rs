//! One row for each of a piece's standing orders, with what can be changed about it.

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;

use super::pending::{effect, fuse, move_button};
use crate::grid::Feet;
use crate::gui::state::{Asking, Given, Pending, ToolCommand};
use crate::gui::toolkit::theme::{MUTED, TEXT};
use crate::gui::toolkit::widgets::number_field;
use crate::gui::toolkit::{PanelContext, widgets};
use crate::report::orders;
use crate::scene::{Mark, Piece, Scene, StandingOrder, Verb};

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, piece: &Piece, all: &mut Vec<StandingOrder>) {
    let scene = panel.scene();
    let own: Vec<usize> = (0..all.len()).filter(|index| all[*index].by == piece.id).collect();
    let (mut dropped, mut raised) = (None, None);
    for (row, &index) in own.iter().enumerate() {
        let order = &mut all[index];
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                if widgets::remove_button(ui, "Drop this order").clicked() {
                    dropped = Some(index);
                }
                let up = widgets::slim(ui, icon::ARROW_UP);
                if ui
                    .add_enabled_ui(row > 0, |ui| widgets::icon_button(ui, up, "Carry it out sooner"))
                    .inner
                    .clicked()
                {
                    raised = Some((own[row - 1], index));
                }
                let text =
                    RichText::new(orders::order(&scene, order)).color(if order.done { MUTED } else { TEXT });
                ui.add(egui::Label::new(if order.done { text.strikethrough() } else { text }).truncate());
            });
            if let Some(asking) = (!order.done).then(|| details(ui, &scene, piece, order)).flatten() {
                panel.send(ToolCommand::Await(Some(Pending {
                    order: *order,
                    given: Given::Instead(index),
                    asking,
                })));
            }
        });
    }
    raised.into_iter().for_each(|(a, b)| all.swap(a, b));
    dropped.into_iter().for_each(|index| _ = all.remove(index));
    let is_replacing = panel.tools.pending.is_some_and(|pending| matches!(pending.given, Given::Instead(_)));
    if is_replacing && (dropped.is_some() || raised.is_some()) {
        panel.send(ToolCommand::Await(None));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Until {
    Near,
    InLine,
    OnSquare,
}

/// Returns what the map must be asked for, if anything.
fn details(ui: &mut Ui, scene: &Scene, piece: &Piece, order: &mut StandingOrder) -> Option<Asking> {
    use Verb::*;
    if matches!(order.verb, Move | Serve | Dismantle | Assemble | Sift | Open | Shut | TakeCover) {
        return None;
    }
    let weapon = piece.item().and_then(|item| scene.rules.weapon(item));
    let mut asking = None;
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 2.0);
        match order.verb {
            Hold => asking = until(ui, order),
            Light | Throw => fuse(ui, order),
            Prepare => side(ui, scene, order),
            Use => effect(ui, scene, piece, order),
            Wait => {
                let mut rounds = order.rounds.unwrap_or(1);
                let field = number_field(&mut rounds).range(1..=600).clamp_existing_to_range(false);
                if ui.add(field.speed(0.1).suffix(" rounds")).changed() {
                    order.rounds = Some(rounds);
                }
            }
            _ => {}
        }
        if matches!(order.verb, Fire | Throw | Strike | Use | Craft) || order.watched().is_some() {
            ui.checkbox(&mut order.repeat, "Again and again");
        }
        if weapon.is_some_and(|it| it.misfire_table.is_some()) && matches!(order.verb, Fire | Load | Hold) {
            ui.checkbox(&mut order.rush, "Rush")
                .on_hover_text("Quicker, at the price of a roll on the misfire table");
        } else if weapon.is_some_and(|it| it.volley.is_some()) && order.verb == Fire {
            ui.checkbox(&mut order.rush, "Barrel by barrel")
                .on_hover_text("Fire as soon as any barrel is loaded");
        }
        if (order.verb.shoots() || order.verb == Use) && order.at.is_none() {
            ui.checkbox(&mut order.risk_friends, "Risk friends")
                .on_hover_text("Otherwise it holds its fire while a friend is in harm's way");
        }
        if piece.creature.is_some() && (order.verb.shoots() || order.verb == Clear) && move_button(ui, order)
        {
            asking = order.move_to.take().is_none().then_some(Asking::Move);
        }
    };
    ui.horizontal(|ui| {
        ui.add_space(22.0);
        ui.horizontal_wrapped(row);
    });
    asking
}

fn until(ui: &mut Ui, order: &mut StandingOrder) -> Option<Asking> {
    let before = match (order.watched(), order.in_line) {
        (Some(_), _) => Until::OnSquare,
        (None, Some(_)) => Until::InLine,
        (None, None) => Until::Near,
    };
    let choices = [(Until::Near, "Within"), (Until::InLine, "In line"), (Until::OnSquare, "On a square")];
    let mut chosen = before;
    widgets::dropdown(ui, "until", &mut chosen, choices.map(|(until, text)| (until, text.to_owned())));
    match chosen {
        Until::OnSquare if chosen != before || ui.button("Pick…").clicked() => return Some(Asking::Mark),
        Until::Near if chosen != before => {
            (order.at, order.within, order.in_line) = (None, Some(Feet(60)), None)
        }
        Until::InLine if chosen != before => (order.at, order.within, order.in_line) = (None, None, Some(2)),
        _ => {}
    }
    if let Some(feet) = &mut order.within {
        ui.add(number_field(&mut feet.0).range(5..=2000).clamp_existing_to_range(false).suffix(" ft"));
    }
    if let Some(enemies) = &mut order.in_line {
        ui.add(number_field(enemies).range(1..=20).clamp_existing_to_range(false).speed(0.05));
    }
    None
}

/// The side of a charge that its wall is on.
fn side(ui: &mut Ui, scene: &Scene, order: &mut StandingOrder) {
    let Some(Mark::Piece(charge)) = order.at else { return };
    let Some(at) = scene.piece(charge).map(|piece| piece.place.at) else { return };
    let sides = at.beside().into_iter().zip(["above", "to the right", "below", "to the left"]);
    let walled = sides.filter(|(side, _)| {
        scene.walls.size.holds(*side) && !scene.walls.view().for_a_charge().clear(at, *side)
    });
    let choices = walled.map(|(side, name)| (Some(side), format!("The wall {name}")));
    widgets::dropdown(
        ui,
        "side",
        &mut order.towards,
        [(None, "The likeliest wall".into())].into_iter().chain(choices),
    );
}
