//! The shot card, and the advice that shares its panel.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, RichText, Ui};
use egui_phosphor::regular as icon;

use super::advice::Advice;
use super::danger::{self, DangerMap};
use super::explained::Asked;
use super::odds;
use super::tabs::{Card, Tab, tabs};
use crate::gui::state::{Command, Dialog, Forecast, Thing, Tool, ToolCommand};
use crate::gui::toolkit::widgets::{self, note};
use crate::gui::toolkit::{PanelContext, Screen, gun_options, gun_remedies, pressed, theme};
use crate::report::armoury::Entry;
use crate::report::figures::capital;
use crate::report::headline::Headline;
use crate::report::rule_help::Rule;
use crate::report::{chat, defences, reasons, states};
use crate::rules::TweakKind;
use crate::scene::{Edit, Piece, Version};
use crate::sim::Action;
use crate::style::{Charge, Drawing};

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    forecast: Res<Forecast>,
    mut card: ResMut<Card>,
    mut advice: ResMut<Advice>,
    mut danger: ResMut<danger::Asked>,
    map: Res<DangerMap>,
) -> Result {
    let mut asked = Asked::default();
    screen.gist("card", |ui| gist(ui, &mut panel, &forecast, &mut asked))?;
    screen.right("card", |ui| {
        header(ui, &mut panel, &forecast);
        gun_controls(ui, &mut panel, &mut asked);
        card.step(ui.ctx(), &panel.tools);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for &(tab, name, tip) in tabs(panel.tools.tool) {
                if ui.selectable_label(card.shows(&panel.tools, tab), name).on_hover_text(tip).clicked() {
                    card.tab = tab;
                }
            }
            if let (Some(reach), Some(odds), true) =
                (&forecast.reach, &forecast.odds, panel.tools.tool != Tool::Measure)
            {
                let scene = panel.scene();
                let told = widgets::copy_button(ui, |version| match version {
                    Version::Gm => Ok(chat::odds(&scene, reach, odds)),
                    Version::Players => chat::odds_for_players(&scene, reach.action),
                });
                told.into_iter().for_each(|notice| panel.send(notice));
            }
        });
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if card.shows(&panel.tools, Tab::Odds) {
                odds::show(ui, &panel, &forecast, &mut card.plotted, &mut asked);
            } else if card.shows(&panel.tools, Tab::Danger) {
                danger::show(ui, &panel, &mut danger, &map);
            } else if card.shows(&panel.tools, Tab::BestAim) {
                advice.show_aims(ui, &mut panel);
            } else {
                advice.show_guns(ui, &mut panel);
            }
        });
    })?;
    asked.0.into_iter().for_each(|rule| panel.send(Dialog::Rule(rule)));
    Ok(())
}

/// Enough to decide by, with the button that fires.
fn gist(ui: &mut Ui, panel: &mut PanelContext, forecast: &Forecast, asked: &mut Asked) {
    header(ui, panel, forecast);
    if panel.tools.tool == Tool::Measure {
        return;
    }
    // As tall with no figures as with them, so that the map stays where it is.
    ui.allocate_ui(egui::vec2(ui.available_width(), odds::HEADLINE_HEIGHT), |ui| {
        ui.set_min_height(odds::HEADLINE_HEIGHT);
        match (&forecast.reach, &forecast.odds) {
            (Some(reach), Some(figures)) => {
                let headline = Headline { wall: None, ..Headline::of(&panel.shown.scene, reach, figures) };
                asked.part(ui, Rule::Totals, |ui| odds::headline(ui, &headline));
            }
            (Some(_), None) => widgets::working(ui),
            (None, _) => _ = note(ui, "Tap the map to aim."),
        }
    });
}

fn header(ui: &mut Ui, panel: &mut PanelContext, forecast: &Forecast) {
    if panel.tools.tool == Tool::Area {
        return effect_header(ui, panel, forecast);
    }
    let (scene, question) = (panel.scene(), panel.tools.question());
    let actor =
        if panel.tools.tool == Tool::Aim { panel.tools.gun } else { question.and_then(Action::actor) };
    let Some((piece, item)) =
        actor.and_then(|id| scene.piece(id)).and_then(|piece| Some((piece, piece.item()?)))
    else {
        ui.heading(match panel.tools.tool {
            Tool::Measure => panel.tools.settings.template.map_or("Ruler".into(), |template| {
                format!("{} of {}", capital(template.word()), panel.tools.settings.radius)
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
        ui.add(panel.art.image(Drawing::of_item(&scene, item), 34.0));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            roll_button(ui, panel, forecast, verb);
            if widgets::icon_button(ui, egui::Button::new(icon::PENCIL_SIMPLE), "Change its stats").clicked()
            {
                panel.send(ToolCommand::Inspect(Thing::Piece(piece.id)));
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
}

fn effect_header(ui: &mut Ui, panel: &mut PanelContext, forecast: &Forecast) {
    let (scene, spell) = (panel.scene(), panel.tools.settings.area.spell);
    let title = match panel.tools.question() {
        Some(action) if action.actor().is_some() => reasons::action(&scene, action),
        _ => spell.name.map_or("Area effect".into(), |name| capital(&name.spoken())),
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(icon::MAGIC_WAND).size(28.0).color(theme::POWDER));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            roll_button(ui, panel, forecast, "Roll");
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(egui::Label::new(RichText::new(title).font(theme::bold(15.0))).truncate());
                note(ui, defences::effect(&spell.effect));
            });
        });
    });
    forecast.refusal.iter().chain(&forecast.warnings).for_each(|text| widgets::warning(ui, text));
}

fn roll_button(ui: &mut Ui, panel: &mut PanelContext, forecast: &Forecast, verb: &str) {
    let ready = panel.tools.question().filter(|_| forecast.refusal.is_none());
    let button = ui.add_enabled(ready.is_some(), widgets::primary(verb).min_size(egui::vec2(58.0, 28.0)));
    let go = button.on_hover_text("Roll it (F, or click the map)").clicked()
        || pressed(ui.ctx(), Modifiers::NONE, Key::F);
    ready.filter(|_| go).into_iter().for_each(|action| panel.act(action));
}

fn gun_controls(ui: &mut Ui, panel: &mut PanelContext, asked: &mut Asked) {
    let scene = panel.scene();
    let piece = panel.tools.gun.filter(|_| panel.tools.tool == Tool::Aim).and_then(|id| scene.piece(id));
    let Some((piece, before)) = piece.and_then(|it| Some((it, it.gun.as_ref()?))) else { return };
    let mut state = states::gun(&scene, before);
    state.extend((Charge::of(&scene, piece) == Some(Charge::Empty)).then(|| "empty".into()));
    if !state.is_empty() {
        asked.part(ui, Rule::Loading, |ui| _ = note(ui, capital(&state.join(", "))));
    }
    gun_remedies(ui, panel, piece);
    let mut gun = before.clone();
    gun_options(ui, &scene, &mut gun, TweakKind::Circumstance);
    if gun != *before {
        panel.send(Command::edit(Edit::put(Piece { gun: Some(gun), ..piece.clone() })));
    }
}
