//! The orders panel: the objective, and one piece's turn and standing orders.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{pending, standing_orders};
use crate::grid::Feet;
use crate::gui::state::{Asking, Command, Given, Pending, Situation, Thing, Tool, ToolCommand, objective};
use crate::gui::toolkit::widgets::{self, note, number_field, section};
use crate::gui::toolkit::{PanelContext, Screen, is_compact, pick_piece, when_charged};
use crate::report::figures::capital;
use crate::report::{orders, states};
use crate::rules::{EffectName, Name};
use crate::scene::{
    Drill, Edit, Gun, Initiative, Piece, Scene, Setting, StandingOrder, Tactic, Verb, Victory,
};
use crate::sim::Choice;
use crate::style::{Charge, Sides};

pub(super) fn show(mut screen: Screen, mut panel: PanelContext, situation: Res<Situation>) -> Result {
    screen.right("orders", |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let scene = panel.scene();
            let mut setting = scene.setting.clone();
            show_objective(ui, &scene, &mut setting);
            ui.separator();
            match panel
                .tools
                .actor()
                .and_then(|id| scene.piece(id))
                .filter(|it| it.creature.is_some() || it.crew.is_some())
            {
                Some(piece) => self::piece(ui, &mut panel, &situation, piece, &mut setting),
                None => _ = note(ui, "Click a gun or a creature to give it orders."),
            }
            if setting != scene.setting {
                panel.adjust(ui, Edit::setting(setting));
            }
        });
    })
}

/// Enough to play a drill by touch.
pub(super) fn show_gist(mut screen: Screen, mut panel: PanelContext, situation: Res<Situation>) -> Result {
    let scene = panel.scene();
    let piece = panel
        .tools
        .actor()
        .and_then(|id| scene.piece(id))
        .filter(|it| it.creature.is_some() || it.crew.is_some());
    screen.gist("orders", |ui| match piece.filter(|_| situation.ending.is_none()) {
        Some(piece) if panel.tools.pending.is_some() => pending::prompt(ui, &mut panel, piece),
        Some(piece) => {
            let charge = Charge::told(&scene, piece).map(|it| format!(", {it}")).unwrap_or_default();
            let refusal =
                situation.choices.iter().map(|it| it.refusal).reduce(|a, b| a.filter(|_| a == b)).flatten();
            let what = refusal.map_or("what does it do?".into(), |why| why.to_string());
            ui.label(widgets::strong(format!("{}{charge}: {what}", piece.label.shown())));
            if refusal.is_none() {
                verbs(ui, &mut panel, piece, Some(&situation.choices));
            }
        }
        None => {
            _ = ui.label(
                objective(&scene)
                    .map_or("Tap a gun or a creature to give it orders.".into(), |it| orders::objective(&it)),
            )
        }
    })
}

pub(super) fn list_guns(mut screen: Screen, mut panel: PanelContext) -> Result {
    screen.tool_options(Tool::Orders, |ui| {
        section(ui, "Guns");
        let guns = panel.shown.scene.pieces.iter().filter(|piece| piece.gun.is_some());
        if let Some(gun) = pick_piece(ui, &panel, guns, panel.tools.actor(), "Nobody has a gun.") {
            panel.send(ToolCommand::Select(Some(Thing::Piece(gun)).into()));
        }
    })
}

fn show_objective(ui: &mut Ui, scene: &Scene, setting: &mut Setting) {
    let Some(before) = objective(scene) else {
        note(ui, "Put creatures on two sides, so that there is a fight to rehearse.");
        return;
    };
    ui.label(orders::objective(&before));
    let mut drill = before.clone();
    let sides = Sides::of(scene).names;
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
                number_field(&mut drill.rounds).range(1..=Drill::MOST_ROUNDS).speed(0.1).suffix(" rounds"),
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
        *setting = scene.setting_with(Drill { objective: "".into(), ..drill });
    }
}

fn piece(ui: &mut Ui, panel: &mut PanelContext, situation: &Situation, piece: &Piece, setting: &mut Setting) {
    let scene = panel.scene();
    ui.horizontal(|ui| {
        widgets::token(ui, &panel.art, &scene, piece, 28.0);
        ui.heading(piece.label.shown());
    });
    let is_a_gun = |gun: &&Gun| scene.rules.weapon(&gun.item).is_some();
    let charge =
        piece.gun.iter().filter(is_a_gun).map(|gun| if gun.loaded { "loaded" } else { "empty" }.to_owned());
    note(ui, capital(&states::piece(&scene, piece).into_iter().chain(charge).collect::<Vec<_>>().join(", ")));
    pending::prompt(ui, panel, piece);
    section(ui, "This turn, by hand");
    ui.add_enabled_ui(situation.ending.is_none(), |ui| verbs(ui, panel, piece, Some(&situation.choices)));
    section(ui, "Standing orders");
    standing_orders::show(ui, panel, piece, &mut setting.orders);
    note(ui, "Add one:");
    verbs(ui, panel, piece, None);
    let mut changed = piece.clone();
    if let Some(crew) = &mut changed.crew {
        section(ui, "When an enemy reaches the crew");
        when_charged(ui, &mut crew.when_charged);
    }
    if let Some(creature) = &mut changed.creature {
        section(ui, "With no orders");
        ui.horizontal(|ui| {
            widgets::word_dropdown(ui, "tactic", &mut creature.tactic, Tactic::ALL);
            ui.weak("and strike for");
            widgets::blow(ui, creature, 125.0);
        });
    }
    if changed != *piece {
        panel.send(Command::edit(Edit::put(changed)));
    }
}

/// Its own come first.
fn first_effect(scene: &Scene, piece: &Piece) -> Option<EffectName> {
    scene.effects_for(piece.creature.as_ref()).keys().next().copied()
}

/// A button for each order that suits the piece. With `choices` they act now, if the clock would accept them.
fn verbs(ui: &mut Ui, panel: &mut PanelContext, piece: &Piece, choices: Option<&[Choice]>) {
    let (scene, given) = (panel.scene(), if choices.is_some() { Given::Now } else { Given::Standing });
    let gun = piece.gun.as_ref().filter(|_| given == Given::Now);
    let can_rush =
        gun.and_then(|gun| scene.rules.weapon(&gun.item)).is_some_and(|it| it.misfire_table.is_some());
    let clears_quickly = gun
        .is_some_and(|gun| scene.rules.tweaks(&gun.item, gun.options.iter()).iter().any(|it| it.quick_clear));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        let offered = Verb::ALL
            .iter()
            .filter(|verb| scene.suits(piece, **verb) && (**verb, given) != (Verb::Hold, Given::Now));
        for &verb in offered {
            let refusal = choices.and_then(|choices| choices.iter().find(|it| it.verb == verb)?.refusal);
            if refusal.is_some() && is_compact(ui.ctx()) {
                continue;
            }
            let mut button = |text: &str| {
                let why = refusal.map(|why| capital(&why.to_string())).unwrap_or_default();
                ui.add_enabled(
                    refusal.is_none(),
                    egui::Button::new(text).min_size(ui.spacing().interact_size),
                )
                .on_disabled_hover_text(why)
                .clicked()
            };
            let order = StandingOrder {
                repeat: given == Given::Standing && matches!(verb, Verb::Fire | Verb::Strike | Verb::Use),
                effect: (verb == Verb::Use).then(|| first_effect(&scene, piece)).flatten(),
                within: (verb == Verb::Hold).then_some(Feet(60)),
                ..StandingOrder::new(piece.id, verb, None)
            };
            let asks = verb.needs_mark()
                || verb.shoots()
                || verb.is_for_a_door()
                || matches!(verb, Verb::Strike | Verb::Use | Verb::TakeCover);
            match button(&capital(&verb.phrase())) {
                true if asks => {
                    panel.send(ToolCommand::Await(Some(Pending { order, given, asking: Asking::Mark })))
                }
                true => pending::give(panel, order, given),
                false => {}
            }
            if verb == Verb::Load && can_rush && button("Rush the load") {
                pending::give(panel, StandingOrder { rush: true, ..order }, given);
            }
            if verb == Verb::Clear && clears_quickly && button("Clear on the move") {
                panel.send(ToolCommand::Await(Some(Pending { order, given, asking: Asking::Move })));
            }
        }
    });
}
