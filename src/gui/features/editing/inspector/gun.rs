//! A gun's kind, options, state and crew.

use bevy_egui::egui::Ui;

use crate::gui::toolkit::widgets::{self, number_field, section};
use crate::gui::toolkit::{PanelContext, gun_options, gun_remedies, when_charged};
use crate::report::figures::capital;
use crate::rules::{GunState, Item, TweakKind};
use crate::scene::Piece;

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, piece: &mut Piece) {
    if piece.creature.is_none() && piece.gun.is_none() {
        return;
    }
    let scene = panel.scene();
    section(ui, "Weapon");
    let held = piece.creature.is_some();
    let fits = |item: Item<'_>| if held { item.can_be_held() } else { matches!(item, Item::Weapon(_)) };
    let items = scene.rules.items().filter(|(_, item)| fits(*item)).map(|(id, item)| {
        let text = format!("{}  ({})", item.goods().name, scene.rules.book_of(&id).name);
        (Some(id), text)
    });
    let mut item = piece.item().cloned();
    widgets::dropdown(ui, "weapon", &mut item, held.then(|| (None, "None".into())).into_iter().chain(items));
    match item {
        same if same.as_ref() == piece.item() => {}
        Some(item) => *piece = scene.rearmed(piece, item.clone(), scene.rules.title(&item)),
        None => piece.gun = None,
    }
    gun_remedies(ui, panel, piece);
    let Some(gun) = &mut piece.gun else { return };
    ui.horizontal(|ui| {
        if ui.checkbox(&mut gun.loaded, "Loaded").changed() {
            (gun.drill.load, gun.drill.primed) = (Default::default(), false);
        }
        let word =
            |it: GunState| if it == GunState::Sound { "In working order".into() } else { capital(it.word()) };
        widgets::dropdown(ui, "state", &mut gun.state, GunState::ALL.iter().map(|it| (*it, word(*it))));
        if let Some(magazine) = scene.rules.fitted(&gun.item, &gun.options).and_then(|it| it.load.magazine) {
            let field = number_field(&mut gun.spent).range(0..=magazine.shots).clamp_existing_to_range(false);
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
            ui.add(number_field(left).speed(0.1).suffix(format!(" {name}")));
        }
    });
    gun_options(ui, &scene, gun, TweakKind::Modification);
    gun_options(ui, &scene, gun, TweakKind::Circumstance);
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
    when_charged(ui, &mut crew.when_charged);
    for (index, member) in crew.members.clone().into_iter().enumerate() {
        ui.horizontal(|ui| {
            if widgets::remove_button(ui, "Take off the crew").clicked() {
                crew.members.retain(|other| *other != member);
            }
            ui.label(scene.name_of(member));
            if index == 0 {
                ui.weak("gunner");
            } else if ui.add(widgets::slim(ui, "Make gunner")).clicked() {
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
