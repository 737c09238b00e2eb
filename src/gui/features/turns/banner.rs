//! Over the map, whatever the tool: whose turn it is, and the ways to end it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::gui::state::{Command, Notice, Situation, Tool, ToolCommand};
use crate::gui::toolkit::widgets::{self, note, strong};
use crate::gui::toolkit::{PanelContext, Screen, is_compact, theme};
use crate::plugin::{Played, Shown};
use crate::report::figures::capital;
use crate::report::{orders, states};
use crate::scene::{Finish, OpenTurn, Piece, PieceId, Scene, Verb};
use crate::sim::{Order, TurnOptions};
use crate::style::Charge;

/// The next shot needs no setting up: the gun of whoever has the turn is the one that is aimed.
pub(super) fn take_up_the_turn(
    shown: Res<Shown>,
    mut last: Local<Option<PieceId>>,
    mut outbox: MessageWriter<Command>,
) {
    let who = shown.scene.setting.turn.map(|it| it.who);
    if std::mem::replace(&mut *last, who) != who {
        let gun = who.and_then(|id| shown.scene.gun_of(shown.scene.piece(id)?));
        outbox.write_batch(gun.map(|it| ToolCommand::Arm(it.id).into()));
    }
}

/// A new count or a newcomer may land above the open turn, and the round does not go back for them.
pub(super) fn warn_of_lost_turns(
    (shown, situation): (Res<Shown>, Res<Situation>),
    mut played: MessageReader<Played>,
    mut were_earlier: Local<Vec<PieceId>>,
    mut outbox: MessageWriter<Command>,
) {
    let (scene, turn) = (&*shown.scene, shown.scene.setting.turn.map(|it| it.who));
    let earlier = situation.turns.order.iter().copied().take_while(|id| turn.is_some_and(|who| who != *id));
    let old = std::mem::replace(&mut *were_earlier, earlier.collect());
    let kept_the_turn =
        |it: &Played| !it.0.is_on_the_clock() && it.0.before.setting.turn.map(|it| it.who) == turn;
    if played.read().last().is_some_and(kept_the_turn) {
        let passed_over =
            were_earlier.iter().filter(|id| !old.contains(id) && !scene.setting.acted.contains(id));
        let standing = passed_over
            .filter_map(|id| scene.piece(*id))
            .filter(|it| it.creature.as_ref().is_some_and(|it| it.is_standing()));
        let names = Vec::from_iter(standing.map(|it| it.label.shown()));
        if !names.is_empty() {
            let text = format!(
                "Now above this turn in the order, so not up until next round: {}.",
                names.join(", ")
            );
            outbox.write(Notice::Warning(text).into());
        }
    }
}

pub(super) fn show(mut screen: Screen, mut panel: PanelContext, situation: Res<Situation>) -> Result {
    let scene = panel.scene();
    let Some((turn, piece)) = scene.setting.turn.and_then(|it| Some((it, scene.piece(it.who)?))) else {
        return Ok(());
    };
    let frame = theme::panel_frame().fill(theme::RAISED).inner_margin(egui::vec2(10.0, 5.0));
    screen.take("turn", |ui| {
        egui::Panel::top("turn banner").frame(frame).resizable(false).show(ui, |ui| {
            let says = situation.ending.map_or_else(
                || outlook(&scene, piece, turn, &situation.turns),
                |it| orders::ending(it, &scene),
            );
            let is_compact = is_compact(ui.ctx());
            let row = egui::vec2(ui.available_width(), ui.spacing().interact_size.y.max(36.0));
            let from_the_right = egui::Layout::right_to_left(egui::Align::Center);
            ui.allocate_ui_with_layout(row, from_the_right, |ui| {
                ui.add_enabled_ui(situation.ending.is_none(), |ui| {
                    buttons(ui, &mut panel, piece, &situation.turns)
                });
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    widgets::token(ui, &panel.art, &scene, piece, 30.0);
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        let round = scene.setting.rounds_played.saturating_add(1);
                        ui.add(
                            egui::Label::new(strong(format!("Round {round}: {}", piece.label.shown())))
                                .truncate(),
                        );
                        if !is_compact {
                            ui.add(egui::Label::new(RichText::new(&says).small().weak()).truncate());
                        }
                    });
                });
            });
            if is_compact {
                note(ui, says);
            }
        });
    })
}

/// How it stands, and what Next will do.
fn outlook(scene: &Scene, piece: &Piece, turn: OpenTurn, options: &TurnOptions) -> String {
    let has_orders = scene.setting.orders.iter().any(|it| it.by == piece.id && !it.done);
    let next = match (options.refusal, &piece.creature, options.goes_on_with) {
        (_, Some(creature), _) if creature.is_down() => Some("it is down".into()),
        (_, Some(creature), _) if !creature.can_act() => Some("it loses this turn".into()),
        (Some(why), ..) => Some(why.to_string()),
        _ if piece.place.at != turn.from => Some("it has moved".into()),
        (_, Some(creature), _) if options.is_automatic && !has_orders => {
            Some(format!("Next plays its tactic: {}", creature.tactic))
        }
        _ if options.is_automatic => Some("Next plays its orders".into()),
        (.., Some(verb)) => Some(format!("Next goes on with its work: {}", verb.phrase())),
        _ => None,
    };
    let hp = piece.creature.as_ref().map(|it| format!("{} of {} hp", it.hp, it.max_hp));
    let charge = Charge::told(scene, piece).map(String::from);
    let state = hp.into_iter().chain(piece.creature.iter().flat_map(states::conditions)).chain(charge);
    let parts = [Vec::from_iter(state).join(", ")].into_iter().chain(next).filter(|it| !it.is_empty());
    Vec::from_iter(parts.map(|it| capital(&it))).join(" · ")
}

/// From the right.
fn buttons(ui: &mut Ui, panel: &mut PanelContext, piece: &Piece, options: &TurnOptions) {
    let next = widgets::primary(&format!("Next {}", icon::CARET_RIGHT)).min_size(egui::vec2(64.0, 28.0));
    if ui.add(next).on_hover_text("End this turn (N)").clicked() {
        panel.order(Order::Next(Finish::AsUsual));
    }
    let would_act = options.refusal.is_none() && (options.is_automatic || options.goes_on_with.is_some());
    let loads_anyway = options.goes_on_with == Some(Verb::Load);
    for (is_offered, finish, text, tip) in [
        (would_act, Finish::Idle, "Skip", "End this turn with nothing done"),
        (options.can_prime, Finish::Prime, "Prime", "Spend this turn priming the gun"),
        (
            options.can_load && !loads_anyway,
            Finish::Load,
            "Load",
            "Spend this turn loading. Later turns go on with it",
        ),
    ] {
        if is_offered && ui.add(Button::new(text).fill(theme::LINE)).on_hover_text(tip).clicked() {
            panel.order(Order::Next(finish));
        }
    }
    let gun = panel
        .shown
        .scene
        .gun_of(piece)
        .filter(|it| it.gun.as_ref().is_some_and(|it| it.loaded))
        .map(|it| it.id);
    let is_in_hand = panel.tools.tool == Tool::Aim && panel.tools.gun == gun;
    if let Some(gun) = gun.filter(|_| options.refusal.is_none() && !is_in_hand)
        && widgets::icon_button(ui, Button::new(icon::CROSSHAIR).fill(theme::LINE), "Aim its gun").clicked()
    {
        panel.send(ToolCommand::TakeGun(gun));
    }
}
