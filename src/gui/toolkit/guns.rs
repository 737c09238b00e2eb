//! Widgets for a gun, which the card, the inspector, orders and the quartermaster share.

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use super::context::PanelContext;
use super::widgets::{note, pick_row};
use crate::gui::state::Command;
use crate::rules::{GunState, TweakKind};
use crate::scene::{Edit, Gun, Piece, PieceId, Scene, WhenCharged};
use crate::sim::{Action, Job};
use crate::style::Drawing;

/// A tick box for each option of one kind that fits the gun.
pub(crate) fn gun_options(ui: &mut Ui, scene: &Scene, gun: &mut Gun, kind: TweakKind) {
    let book = scene.rules.book_of(&gun.item);
    let has = |name| gun.options.contains(name);
    let can_swing = scene.rules.fitted(&gun.item, &gun.options).is_some_and(|weapon| weapon.melee.is_some());
    // An option that only switches off another, or swings a blade, is offered once there is one.
    let offered = scene.rules.options_for(&gun.item).filter(|(name, it)| {
        it.kind == kind
            && (has(*name)
                || ((it.cancels.is_empty() || it.cancels.iter().any(has)) && (!it.swung || can_swing)))
    });
    let offered: Vec<_> = offered.collect();
    if offered.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (name, tweak) in offered {
            let mut on = gun.options.contains(name);
            if ui
                .checkbox(&mut on, egui::RichText::new(&tweak.name).small())
                .on_hover_text(&tweak.says)
                .changed()
            {
                let rival = |other: &_| {
                    tweak.group.is_some() && book.option.get(other).is_some_and(|it| it.group == tweak.group)
                };
                gun.options.retain(|other| other != name && !rival(other));
                gun.options.extend(on.then(|| name.clone()));
            }
        }
    });
}

/// The ways to get a gun working again, if it needs any.
pub(crate) fn gun_remedies(ui: &mut Ui, panel: &mut PanelContext, piece: &Piece) {
    let Some(gun) = piece
        .gun
        .as_ref()
        .filter(|gun| gun.state != GunState::Sound || gun.needs_clearing() || gun.spent > 0)
    else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        if gun.state == GunState::Broken
            && ui
                .button(format!("{} Repair", icon::WRENCH))
                .on_hover_text("There is one attempt only")
                .clicked()
        {
            panel.act(Action::Work { on: piece.id, job: Job::Repair });
        }
        if gun.needs_clearing()
            && ui
                .button(format!("{} Clear", icon::BROOM))
                .on_hover_text("Clear the jam, or clean the gun")
                .clicked()
        {
            panel.act(Action::Work { on: piece.id, job: Job::Clear });
        }
        if ui
            .button(format!("{} Make as new", icon::SPARKLE))
            .on_hover_text("In working order and fully loaded, with no roll")
            .clicked()
        {
            let gun = Gun {
                options: gun.options.clone(),
                feed: gun.feed,
                stock: gun.stock.clone(),
                ..Gun::new(gun.item.clone())
            };
            panel.send(Command::edit(Edit::put(Piece { gun: Some(gun), ..piece.clone() })));
        }
    });
}

pub(crate) fn when_charged(ui: &mut Ui, answer: &mut WhenCharged) {
    let choices = [
        (WhenCharged::Serve, "Serve on", "They stay at the gun, and take the blows"),
        (
            WhenCharged::Fight,
            "Fight",
            "They leave the gun to fight, and go back when no enemy is next to them",
        ),
        (WhenCharged::Flee, "Flee", "They run, and do not come back"),
    ];
    ui.horizontal(|ui| {
        for (choice, text, tip) in choices {
            ui.selectable_value(answer, choice, text).on_hover_text(tip);
        }
    });
}

/// A row for each gun or container. Returns the one that was clicked.
pub(crate) fn pick_piece<'a>(
    ui: &mut Ui,
    panel: &PanelContext,
    pieces: impl Iterator<Item = &'a Piece>,
    current: Option<PieceId>,
    if_none: &str,
) -> Option<PieceId> {
    let (scene, mut picked, mut any) = (&panel.shown.scene, None, false);
    for (piece, item) in pieces.filter_map(|piece| Some((piece, piece.item()?))) {
        let aside = match (&piece.gun, &piece.creature) {
            (_, Some(creature)) if creature.is_down() => "down",
            (Some(gun), _) if gun.state != GunState::Sound => gun.state.word(),
            _ => "",
        };
        let row = pick_row(
            ui,
            panel.art.image(Drawing::of_item(scene, item), 24.0),
            piece.label.shown(),
            aside,
            current == Some(piece.id),
        );
        picked = row.on_hover_text(scene.rules.title(item)).clicked().then_some(piece.id).or(picked);
        any = true;
    }
    if !any {
        note(ui, if_none);
    }
    picked
}
