//! A gun's kind, options, state and crew.

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use crate::gui::Command;
use crate::gui::desk::Desk;
use crate::gui::widgets::{self, section};
use crate::rules::{GunState, Item, TweakKind};
use crate::scene::{Edit, Gun, Piece, Scene};
use crate::sim::{Action, Job};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, piece: &mut Piece) {
    if piece.creature.is_none() && piece.gun.is_none() {
        return;
    }
    let scene = desk.scene();
    section(ui, "Weapon");
    let held = piece.creature.is_some();
    let fits = |item: Item<'_>| if held { item.can_be_held() } else { matches!(item, Item::Weapon(_)) };
    let items = scene.rules.items().filter(|(_, item)| fits(*item)).map(|(id, item)| {
        let text = format!("{}  ({})", item.goods().name, scene.rules.book_of(&id).name);
        (Some(id), text)
    });
    let mut item = piece.item().cloned();
    widgets::dropdown(ui, "weapon", &mut item, held.then(|| (None, "None".into())).into_iter().chain(items));
    if item.as_ref() != piece.item() {
        piece.gun = item.map(Gun::new);
    }
    remedies(ui, desk, piece);
    let Some(gun) = &mut piece.gun else { return };
    ui.horizontal(|ui| {
        if ui.checkbox(&mut gun.loaded, "Loaded").changed() {
            (gun.drill.load, gun.drill.primed) = (Default::default(), false);
        }
        widgets::word_dropdown(ui, "state", &mut gun.state, GunState::ALL);
        if let Some(magazine) = scene.rules.fitted(&gun.item, &gun.options).and_then(|it| it.load.magazine) {
            let field =
                egui::DragValue::new(&mut gun.spent).range(0..=magazine.shots).clamp_existing_to_range(false);
            ui.add(field.speed(0.1).suffix(" spent"));
        }
    });
    ui.horizontal_wrapped(|ui| {
        let mut counted = !gun.stock.is_empty();
        if ui
            .checkbox(&mut counted, "Count its stock")
            .on_hover_text("Otherwise powder and shot never run out")
            .changed()
        {
            gun.stock =
                scene.rules.stock_for(&gun.item).filter(|_| counted).map(|name| (name.clone(), 10)).collect();
        }
        for (name, left) in &mut gun.stock {
            ui.add(egui::DragValue::new(left).speed(0.1).suffix(format!(" {name}")));
        }
    });
    options(ui, &scene, gun, TweakKind::Modification);
    options(ui, &scene, gun, TweakKind::Circumstance);
    if scene.rules.weapon(&gun.item).is_some_and(|weapon| weapon.tether.is_some()) {
        let casks = scene
            .pieces
            .iter()
            .filter(|it| it.container.is_some())
            .map(|it| (Some(it.id), format!("Fed from {}", it.label.shown())));
        widgets::dropdown(
            ui,
            "feed",
            &mut gun.feed,
            [(None, "Cask worn on the back".into())].into_iter().chain(casks),
        );
    }
    let Some(crew) = &mut piece.crew else { return };
    section(ui, "Crew");
    ui.checkbox(&mut crew.trained, "Trained");
    ui.weak("When an enemy reaches them");
    widgets::when_charged(ui, &mut crew.when_charged);
    for (index, member) in crew.members.clone().into_iter().enumerate() {
        ui.horizontal(|ui| {
            if ui.small_button(icon::X).on_hover_text("Take off the crew").clicked() {
                crew.members.retain(|other| *other != member);
            }
            ui.label(scene.name_of(member));
            if index == 0 {
                ui.weak("gunner");
            } else if ui.small_button("Make gunner").clicked() {
                crew.members.swap(0, index);
            }
        });
    }
    let mut added = None;
    let others = scene.pieces.iter().filter(|it| it.creature.is_some() && !crew.members.contains(&it.id));
    widgets::dropdown(
        ui,
        "recruit",
        &mut added,
        [(None, "Add to the crew…".into())]
            .into_iter()
            .chain(others.map(|it| (Some(it.id), it.label.shown().into()))),
    );
    crew.members.extend(added);
}

/// A tick box for each option of one kind that fits the gun.
pub(in crate::gui) fn options(ui: &mut Ui, scene: &Scene, gun: &mut Gun, kind: TweakKind) {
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
pub(in crate::gui) fn remedies(ui: &mut Ui, desk: &mut Desk, piece: &Piece) {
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
            desk.act(Action::Work { on: piece.id, job: Job::Repair });
        }
        if gun.needs_clearing()
            && ui
                .button(format!("{} Clear", icon::BROOM))
                .on_hover_text("Clear the jam, or clean the gun")
                .clicked()
        {
            desk.act(Action::Work { on: piece.id, job: Job::Clear });
        }
        if ui
            .button(format!("{} Make as new", icon::SPARKLE))
            .on_hover_text("Sound and fully loaded, with no roll")
            .clicked()
        {
            let gun = Gun {
                options: gun.options.clone(),
                feed: gun.feed,
                stock: gun.stock.clone(),
                ..Gun::new(gun.item.clone())
            };
            desk.send(Command::edit(Edit::put(Piece { gun: Some(gun), ..piece.clone() })));
        }
    });
}
