//! The shot card, and the advice that shares its panel.

mod advice;
mod danger;
mod odds;
mod plot;
mod strip;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Modifiers, RichText, Ui};
use egui_phosphor::regular as icon;

use self::advice::Advice;
pub(super) use self::danger::DangerMap;
use super::desk::{Desk, Hand, Thing, Tool};
use super::forecast::Forecast;
use super::panels::{self, RIGHT_WIDTH};
use super::theme::{self, Screen};
use super::widgets::{self, note};
use super::{Command, Layout};
use crate::report::armoury::Entry;
use crate::report::{chat, reasons, states};
use crate::rules::TweakKind;
use crate::scene::{Edit, Piece, PieceId};
use crate::sim::Action;
use crate::style::Drawing;

pub(super) fn plugin(app: &mut App) {
    let forecasting = |hand: Res<Hand>| hand.tool.forecasts();
    app.init_resource::<Card>()
        .add_plugins((advice::plugin, danger::plugin))
        .add_systems(EguiPrimaryContextPass, show.in_set(Layout::Right).run_if(forecasting));
}

#[derive(Resource, Default)]
struct Card {
    tab: Tab,
    /// Whose damage is plotted, when they are among the targets.
    plotted: Option<PieceId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Odds,
    Danger,
    BestAim,
    Compare,
}

impl Card {
    fn shows(&self, hand: &Hand, tab: Tab) -> bool {
        let chosen =
            if tabs(hand.tool).iter().any(|(tab, ..)| *tab == self.tab) { self.tab } else { Tab::Odds };
        hand.tool.forecasts() && chosen == tab
    }
}

fn tabs(tool: Tool) -> &'static [(Tab, &'static str, &'static str, Key)] {
    const TABS: [(Tab, &str, &str, Key); 4] = [
        (Tab::Odds, "Odds", "What it reaches, why, and the chances", Key::Num1),
        (Tab::Danger, "Danger", "Where it is safe to stand", Key::Num2),
        (Tab::BestAim, "Best aim", "The aims that put most enemies down", Key::Num3),
        (Tab::Compare, "Compare", "The same target with every gun", Key::Num4),
    ];
    match tool {
        Tool::Aim => &TABS,
        Tool::Blast => &TABS[..2],
        _ => &[],
    }
}

fn show(
    mut screen: Screen,
    mut desk: Desk,
    forecast: Res<Forecast>,
    mut card: ResMut<Card>,
    mut advice: ResMut<Advice>,
    mut danger: ResMut<danger::Asked>,
    map: Res<DangerMap>,
) -> Result {
    screen.take("right", |ui| {
        egui::Panel::right("card").frame(theme::panel_frame()).resizable(false).exact_size(RIGHT_WIDTH).show(
            ui,
            |ui| {
                header(ui, &mut desk, &forecast);
                ui.horizontal(|ui| {
                    for &(tab, name, tip, key) in tabs(desk.hand.tool) {
                        let button = ui
                            .selectable_label(card.shows(&desk.hand, tab), name)
                            .on_hover_text(format!("{tip} ({})", key.name()));
                        if button.clicked() || pressed(ui, key) {
                            card.tab = tab;
                        }
                    }
                    if let (Some(reach), Some(odds), true) =
                        (&forecast.reach, &forecast.odds, desk.hand.tool != Tool::Measure)
                    {
                        widgets::copy_button(ui, || chat::odds(&desk.shown.scene, reach, odds));
                    }
                });
                ui.separator();
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    if card.shows(&desk.hand, Tab::Odds) {
                        odds::show(ui, &desk, &forecast, &mut card.plotted);
                    } else if card.shows(&desk.hand, Tab::Danger) {
                        danger::show(ui, &desk, &mut danger, &map);
                    } else if card.shows(&desk.hand, Tab::BestAim) {
                        advice.show_aims(ui, &mut desk);
                    } else {
                        advice.show_guns(ui, &mut desk);
                    }
                });
            },
        );
    })
}

fn pressed(ui: &Ui, key: Key) -> bool {
    theme::keys_are_free(ui.ctx()) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

fn header(ui: &mut Ui, desk: &mut Desk, forecast: &Forecast) {
    let (scene, question) = (desk.scene(), desk.hand.question());
    let actor = if desk.hand.tool == Tool::Aim { desk.hand.gun } else { question.and_then(Action::actor) };
    let Some((piece, item)) =
        actor.and_then(|id| scene.piece(id)).and_then(|piece| Some((piece, piece.item()?)))
    else {
        ui.heading(match desk.hand.tool {
            Tool::Measure => desk.hand.template.map_or("Ruler".into(), |template| {
                format!("{} of {}", crate::report::figures::capital(template.word()), desk.hand.radius)
            }),
            Tool::Blast => "Point at a barrel".into(),
            _ => "No gun to aim".into(),
        });
        return;
    };
    let thrown = piece.gun.is_some() && scene.rules.explosive(item).is_some();
    let verb = if thrown {
        "Throw"
    } else if piece.gun.is_some() {
        "Fire"
    } else {
        "Set off"
    };
    ui.horizontal(|ui| {
        ui.add(desk.art.image(Drawing::of_item(&scene, item), 34.0));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let ready = question.filter(|_| forecast.refusal.is_none());
            let button =
                ui.add_enabled(ready.is_some(), widgets::primary(verb).min_size(egui::vec2(58.0, 28.0)));
            let go = button.on_hover_text("Roll it (F, or click the map)").clicked() || pressed(ui, Key::F);
            ready.filter(|_| go).into_iter().for_each(|action| desk.act(action));
            if ui.button(icon::PENCIL_SIMPLE).on_hover_text("Change its figures").clicked() {
                desk.hand.select(Thing::Piece(piece.id));
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let title = match question {
                    Some(Action::Shoot { at, .. }) => {
                        format!("{} at {}", piece.label.shown(), reasons::mark(&scene, at))
                    }
                    _ => piece.label.shown().into(),
                };
                ui.add(egui::Label::new(RichText::new(title).font(theme::bold(15.0))).truncate());
                let Some(entry) = scene.rules.item(item).map(|it| Entry::new(&scene.rules, item.clone(), it))
                else {
                    return;
                };
                let summary = [entry.name, entry.damage, entry.range]
                    .into_iter()
                    .filter(|part| !part.is_empty())
                    .collect::<Vec<_>>()
                    .join(" · ");
                ui.add(egui::Label::new(RichText::new(summary).small().weak()).truncate())
                    .on_hover_text(entry.properties.join("\n"));
            });
        });
    });
    forecast.refusal.iter().chain(&forecast.warnings).for_each(|text| widgets::warning(ui, text));
    gun_controls(ui, desk, piece);
}

fn gun_controls(ui: &mut Ui, desk: &mut Desk, piece: &Piece) {
    let (scene, Some(before)) = (desk.scene(), &piece.gun) else { return };
    let state = states::gun(&scene, before);
    if !state.is_empty() {
        note(ui, crate::report::figures::capital(&state.join(", ")));
    }
    panels::gun_remedies(ui, desk, piece);
    let mut gun = before.clone();
    panels::gun_options(ui, &scene, &mut gun, TweakKind::Circumstance);
    if gun != *before {
        desk.send(Command::edit(Edit::put(Piece { gun: Some(gun), ..piece.clone() })));
    }
}
