//! An order that is waiting for a click on the map: what it asks for, and what a click makes of it.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use crate::grid::Point;
use crate::gui::state::{
    Asking, Command, GameCommand, Given, Pending, Pointer, PointerEvent, Thing, ToolCommand, piece_under,
    square_at,
};
use crate::gui::toolkit::theme::CALM;
use crate::gui::toolkit::widgets::number_field;
use crate::gui::toolkit::{PanelContext, heights, is_compact, widgets};
use crate::report::figures::{capital, count};
use crate::scene::{Edit, Mark, Piece, Scene, StandingOrder, Verb};
use crate::sim::Order;

/// Carries an order out now, adds it to the standing ones, or puts it in place of one.
pub(super) fn give(panel: &mut PanelContext, order: StandingOrder, given: Given) {
    panel.send(ToolCommand::Await(None));
    let mut setting = panel.shown.scene.setting.clone();
    match given {
        Given::Now => return panel.send(GameCommand::Order(Order::Turn(order))),
        Given::Instead(index) => match setting.orders.get_mut(index).filter(|old| old.by == order.by) {
            Some(old) => *old = order,
            None => return,
        },
        Given::Standing => {
            // Nothing ever comes after an order that repeats, so a new one goes in before it.
            let is_endless = |it: &StandingOrder| {
                it.by == order.by && it.repeat && !it.done && !matches!(it.at, Some(Mark::Piece(_)))
            };
            let endless = setting.orders.iter().position(is_endless);
            setting.orders.insert(endless.unwrap_or(setting.orders.len()), order);
        }
    }
    panel.send(Command::edit(Edit::setting(setting)));
}

pub(super) fn follow(mut panel: PanelContext, pointer: Res<Pointer>) {
    let (Some(PointerEvent::Click { at, .. }), scene) = (pointer.event.clone(), panel.scene()) else {
        return;
    };
    let piece = piece_under(&scene, at);
    match panel.tools.pending {
        Some(pending) => answer(&mut panel, pending, at, piece),
        None => panel.send(ToolCommand::Select(piece.map(|piece| Thing::Piece(piece.id)).into())),
    }
}

/// A click that does not suit the order leaves it waiting.
fn answer(panel: &mut PanelContext, pending: Pending, at: Vec2, piece: Option<&Piece>) {
    let (Pending { mut order, given, asking }, scene, square) = (pending, panel.scene(), square_at(at));
    let is_in_the_way = |piece: &&Piece| {
        piece.creature.as_ref().map_or(piece.prop.is_none() && !piece.is_gone(), |it| !it.is_down())
    };
    let container = || scene.pieces_on(square).find(|it| it.container.is_some() && !it.is_gone());
    let marked = |piece: Option<&Piece>| piece.map(|piece| Mark::Piece(piece.id));
    let in_the_air = panel.tools.settings.aim_height.filter(|_| may_be_in_the_air(&scene, &order));
    let mark = match (asking, order.verb) {
        (Asking::Move, _) => {
            order.move_to = Some(square);
            if order.verb.shoots() && !matches!(given, Given::Instead(_)) {
                panel.send(ToolCommand::Await(Some(Pending { order, given, asking: Asking::Mark })));
                return;
            }
            return give(panel, order, given);
        }
        (_, Verb::Open | Verb::Shut) => {
            let door = scene.walls.door_near(Point::from_squares(at.to_array().map(f64::from)), 0.75);
            let Some(door) = door.map(|(_, door)| door.middle()) else { return };
            return give(panel, StandingOrder { door: Some(door), ..order }, given);
        }
        (_, Verb::Hold) => {
            (order.within, order.in_line) = (None, None);
            Some(Mark::Square(square))
        }
        (_, Verb::Light | Verb::Prepare | Verb::Sift | Verb::TakeCover) => marked(container()),
        (_, Verb::Serve) => marked(scene.pieces_on(square).find(|it| it.crew.is_some())),
        (_, Verb::Strike) => marked(piece.filter(|it| it.creature.is_some())),
        _ if in_the_air.is_some() && piece.is_none() => Some(Mark::over(square, in_the_air)),
        (_, Verb::Move) => marked(piece.filter(is_in_the_way)).or(Some(Mark::Square(square))),
        _ => marked(piece.filter(|it| is_in_the_way(it) && it.crew.is_none())).or(Some(Mark::Square(square))),
    };
    if mark.is_some() {
        give(panel, StandingOrder { at: mark, ..order }, given);
    }
}

fn may_be_in_the_air(scene: &Scene, order: &StandingOrder) -> bool {
    let flies = scene.piece(order.by).and_then(|it| it.creature.as_ref()).is_some_and(|it| it.fly.is_some());
    order.verb.shoots() || order.verb == Verb::Use || (order.verb == Verb::Move && flies)
}

fn question(pending: &Pending) -> &'static str {
    match (pending.asking, pending.order.verb) {
        (Asking::Move, _) | (_, Verb::Move) => "Click the square to move to.",
        (_, Verb::Hold) => "Click the square to lay the gun on.",
        (_, Verb::Open | Verb::Shut) => "Click the door.",
        (_, Verb::Light) => "Click the powder to light.",
        (_, Verb::Prepare) => "Click the powder to set against its wall.",
        (_, Verb::Sift) => "Click the sanded powder.",
        (_, Verb::TakeCover) => "Click the powder to get away from.",
        (_, Verb::Serve) => "Click the gun to stand in at.",
        (_, Verb::Strike) => "Click whom to strike.",
        _ => "Click the target, or a square.",
    }
}

pub(super) fn prompt(ui: &mut Ui, panel: &mut PanelContext, piece: &Piece) {
    let Some(mut pending) = panel.tools.pending.filter(|pending| pending.order.by == piece.id) else {
        return;
    };
    let question = question(&pending).replace("Click", if is_compact(ui.ctx()) { "Tap" } else { "Click" });
    ui.label(RichText::new(format!("{} {question}", icon::CURSOR_CLICK)).color(CALM));
    let (verb, wants_mark) = (pending.order.verb, pending.asking == Asking::Mark);
    if wants_mark && matches!(verb, Verb::Light | Verb::Throw) {
        ui.horizontal(|ui| fuse(ui, &mut pending.order));
    }
    if verb == Verb::Use {
        effect(ui, &panel.shown.scene, piece, &mut pending.order);
    }
    if wants_mark && may_be_in_the_air(&panel.shown.scene, &pending.order) {
        ui.horizontal(|ui| {
            ui.weak("How high").on_hover_text("Above the square that you click. A flier sent to 0 ft lands");
            let hint = if verb == Verb::Move { "as it is" } else { "ground" };
            panel.with_settings(|_, it| heights::aim_field(ui, "the mark", hint, &mut it.aim_height));
        });
    }
    let unmarked = match verb {
        Verb::Fire | Verb::Throw | Verb::Strike => Some("The nearest enemy"),
        Verb::Use => Some("Where it does the most"),
        Verb::TakeCover => Some("Whatever is lit"),
        _ => None,
    };
    let (mut is_given, mut is_dropped) = (false, false);
    ui.horizontal_wrapped(|ui| {
        is_given =
            unmarked.filter(|_| wants_mark).is_some_and(|text| ui.add(widgets::primary(text)).clicked());
        if wants_mark && verb.shoots() && piece.creature.is_some() && move_button(ui, &pending.order) {
            pending.asking = Asking::Move;
        }
        is_dropped = ui.button("Cancel").clicked();
    });
    if is_given {
        give(panel, pending.order, pending.given);
    } else if is_dropped || panel.tools.pending != Some(pending) {
        panel.send(ToolCommand::Await(Some(pending).filter(|_| !is_dropped)));
    }
}

/// Returns whether it was clicked.
pub(super) fn move_button(ui: &mut Ui, order: &StandingOrder) -> bool {
    let text = order.move_to.map_or("Move too…".into(), |to| format!("Moving to {to}"));
    ui.button(text).on_hover_text("Move in the same turn, where the rules leave time for it").clicked()
}

pub(super) fn effect(ui: &mut Ui, scene: &Scene, piece: &Piece, order: &mut StandingOrder) {
    let named = scene
        .effects_for(piece.creature.as_ref())
        .into_keys()
        .map(|name| (Some(name), capital(&name.spoken())));
    widgets::dropdown(ui, "effect", &mut order.effect, named.chain([(None, "Any of its own".into())]));
}

/// Something thrown can also go off as it lands.
pub(super) fn fuse(ui: &mut Ui, order: &mut StandingOrder) {
    let (least, usual) = if order.verb == Verb::Light { (1, StandingOrder::USUAL_FUSE) } else { (0, 0) };
    let mut rounds = order.rounds.unwrap_or(usual);
    let text = |rounds: f64, _| match rounds as u64 {
        0 => "none: on landing".into(),
        rounds => count(rounds, "round"),
    };
    ui.weak("Fuse");
    let field = number_field(&mut rounds).range(least..=600).clamp_existing_to_range(false).speed(0.1);
    if ui.add(field.custom_formatter(text)).changed() {
        order.rounds = Some(rounds).filter(|rounds| *rounds > 0);
    }
}
