//! The order of turns, with each one's initiative, health and way of being played.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::gui::state::{Command, Dialog, Situation, Thing, ToolCommand};
use crate::gui::toolkit::theme::{MUTED, POWDER, RAISED, TEXT, WARNING};
use crate::gui::toolkit::widgets::{self, Blank, note};
use crate::gui::toolkit::{PanelContext, Screen, is_compact};
use crate::report::figures::capital;
use crate::report::states;
use crate::scene::{Creature, Edit, Finish, Piece, PieceId, Scene, Setting};
use crate::sim::Order;
use crate::style::Charge;

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    situation: Res<Situation>,
    mut scrolled_to: Local<Option<PieceId>>,
) -> Result {
    let scene = panel.scene();
    let pieces = situation.turns.order.iter().filter_map(|id| scene.piece(*id));
    let pieces = Vec::from_iter(pieces.filter(|it| it.creature.is_some() || it.crew.is_some()));
    screen.right("turns", |ui| {
        if pieces.is_empty() {
            ui.heading("Turns");
            return drop(note(
                ui,
                "Place some creatures, and they are listed here in the order of their turns.",
            ));
        }
        controls(ui, &mut panel, &scene, situation.ending.is_none());
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 1.0);
            for piece in pieces {
                let has_the_turn = scene.setting.turn.is_some_and(|it| it.who == piece.id);
                let frame = egui::Frame::new().corner_radius(5).inner_margin(egui::vec2(3.0, 2.0));
                let frame =
                    frame.stroke((1.0, if has_the_turn { POWDER } else { egui::Color32::TRANSPARENT }));
                let frame = if has_the_turn { frame.fill(RAISED) } else { frame };
                let shown =
                    frame.show(ui, |ui| ui.push_id(piece.id, |ui| row(ui, &mut panel, &scene, piece)));
                if has_the_turn && scrolled_to.replace(piece.id) != Some(piece.id) {
                    shown.response.scroll_to_me(None);
                }
            }
        });
    })
}

fn with_each(scene: &Scene, change: impl Fn(&mut Creature)) -> impl Iterator<Item = Edit> {
    scene.pieces.iter().filter_map(move |old| {
        let mut piece = old.clone();
        change(piece.creature.as_mut()?);
        (piece != *old).then(|| Edit::put(piece))
    })
}

fn controls(ui: &mut Ui, panel: &mut PanelContext, scene: &Scene, can_go_on: bool) {
    let creatures = || scene.pieces.iter().filter_map(|it| Some((it.id, it.creature.as_ref()?)));
    let unrolled =
        Vec::from_iter(creatures().filter(|(_, it)| it.initiative.is_none() && !it.is_down()).map(|it| it.0));
    let standing = Vec::from_iter(creatures().filter(|(_, it)| !it.is_down()).map(|it| it.0));
    let (text, tip, ids) = match unrolled.len() {
        0 => ("Roll again", "New initiative for everyone", standing),
        all if all == standing.len() => ("Roll initiative", "Or type each one's in its row", unrolled),
        _ => ("Roll the rest", "For those whose initiative is empty", unrolled),
    };
    ui.horizontal(|ui| {
        if ui
            .add_enabled(!ids.is_empty(), Button::new(format!("{} {text}", icon::DICE_FIVE)))
            .on_hover_text(tip)
            .clicked()
        {
            panel.order(Order::RollInitiative(ids));
        }
        if scene.setting.turn.is_none() {
            if ui.add_enabled(can_go_on, widgets::primary("Start the fight")).clicked() {
                panel.order(Order::Next(Finish::AsUsual));
            }
            return;
        }
        // Away from where Start was, so that a double click does not end it.
        let end =
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.button("End the fight"));
        if end.inner.on_hover_text("Stop taking turns, and clear the initiative").clicked() {
            let setting = Setting { turn: None, acted: default(), ..scene.setting.clone() };
            let edits = with_each(scene, |it| it.initiative = None).chain([Edit::setting(setting)]);
            panel.send(Command::edit(Edit::Many(edits.collect())));
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.weak("Left to their tactics")
            .on_hover_text("Next plays their turns, by their orders or their tactics");
        for side in scene.sides() {
            let is_ours = |it: &Creature| it.side.as_ref() == Some(&side);
            let mut flags = creatures().filter(|(_, it)| is_ours(it)).map(|(_, it)| it.automatic);
            let (some, mut all) = (flags.clone().any(|it| it), flags.all(|it| it));
            let is_mixed = some && !all;
            if ui.add(egui::Checkbox::new(&mut all, capital(side.as_ref())).indeterminate(is_mixed)).changed()
            {
                let edits =
                    with_each(scene, |it| it.automatic = if is_ours(it) { all } else { it.automatic });
                panel.send(Command::edit(Edit::Many(edits.collect())));
            }
        }
    });
}

fn row(ui: &mut Ui, panel: &mut PanelContext, scene: &Scene, before: &Piece) {
    let (mut piece, name) = (before.clone(), before.label.shown());
    let height = ui.spacing().interact_size.y.max(26.0);
    let from_the_right = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), height), from_the_right, |ui| {
        if let Some(creature) = &mut piece.creature {
            let robot = Button::selectable(
                creature.automatic,
                RichText::new(icon::ROBOT).color(if creature.automatic { POWDER } else { MUTED }),
            );
            creature.automatic ^=
                widgets::icon_button(ui, robot, &format!("Leave {name} to its tactic")).clicked();
            let color = if creature.hp.saturating_mul(2) > creature.max_hp { TEXT } else { WARNING };
            let hp = Button::new(RichText::new(format!("{}/{}", creature.hp, creature.max_hp)).color(color));
            if widgets::icon_button(ui, hp.min_size(egui::vec2(56.0, 0.0)), &format!("Hurt or heal {name}"))
                .clicked()
            {
                panel.send(Dialog::Change(vec![before.id]));
            }
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            match &mut piece.creature {
                Some(creature) => initiative(ui, name, &mut creature.initiative),
                None => ui.add_space(if is_compact(ui.ctx()) { 44.0 } else { 36.0 }),
            }
            widgets::token(ui, &panel.art, scene, before, 24.0);
            let is_out = before.creature.as_ref().is_some_and(|it| !it.is_standing());
            let text = RichText::new(name).color(if is_out { MUTED } else { TEXT });
            let conditions = before.creature.iter().flat_map(states::conditions);
            let state = conditions.chain(Charge::told(scene, before).map(String::from));
            let state = Vec::from_iter(state.chain(before.label.hidden.then(|| "hidden".into()))).join(", ");
            let is_selected = panel.tools.selected.0.contains(&Thing::Piece(before.id));
            let button = Button::selectable(is_selected, text).truncate();
            if widgets::named(ui.add(button), egui::WidgetType::Button, name).clicked() {
                match ui.input(|it| it.modifiers.shift) {
                    true => panel.reselect(|it| it.toggle(Thing::Piece(before.id))),
                    false => panel.send(ToolCommand::Select(Some(Thing::Piece(before.id)).into())),
                }
            }
            if !state.is_empty() && ui.available_width() > 16.0 {
                ui.add(egui::Label::new(RichText::new(state).small().color(MUTED)).truncate());
            }
        });
    });
    if piece != *before {
        panel.send(Command::edit(Edit::put(piece)));
    }
}

/// A count that says what it should be when it cannot be read.
struct Count(i16);

impl std::str::FromStr for Count {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        typed.parse().ok().filter(|it| (-999..=999).contains(it)).map(Self).ok_or("a whole number")
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

fn initiative(ui: &mut Ui, name: &str, count: &mut Option<i16>) {
    let (mut field, width) = (Blank(count.map(Count)), if is_compact(ui.ctx()) { 40.0 } else { 32.0 });
    let shown = ui.allocate_ui(egui::vec2(width, ui.spacing().interact_size.y), |ui| {
        widgets::named(ui.response(), egui::WidgetType::Label, &format!("Initiative of {name}"));
        widgets::typed_with_hint(ui, "initiative", &mut field, width, "init");
    });
    shown.response.on_hover_text("Its initiative");
    *count = field.0.map(|it| it.0);
}
