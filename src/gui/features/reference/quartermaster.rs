//! A loadout's cost, weight and shots.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::loadout::KeptLoadout;
use crate::advice::{Loadout, Lot, tally};
use crate::gui::state::{Command, Floating, Memo, Memos};
use crate::gui::toolkit::widgets::{self, note, number_field, strong};
use crate::gui::toolkit::{PanelContext, Screen, gun_options};
use crate::report::reasons;
use crate::rules::TweakKind;
use crate::scene::{Gun, Scene};

pub(super) fn show(mut screen: Screen, mut panel: PanelContext, memos: Res<Memos>) -> Result {
    let scene = panel.scene();
    panel.floating(&screen.ctx()?, Floating::Quartermaster, [520.0, 380.0], |ui, panel| {
        let (before, was_set_aside) =
            memos.json::<KeptLoadout>(Memo::Loadout).unwrap_or_default().under(&scene.rules);
        let (loadout, mut set_aside) = (&mut before.clone(), was_set_aside.clone());
        ui.horizontal(|ui| {
            let mut added = None;
            let items = scene.rules.items().map(|(id, item)| {
                let text = format!("{}  ({})", item.goods().name, scene.rules.book_of(&id).name);
                (Some(id), text)
            });
            widgets::dropdown(
                ui,
                "add",
                &mut added,
                [(None, "Add an item…".into())].into_iter().chain(items),
            );
            loadout.lots.extend(added.map(|item| Lot { item, count: 1, options: Vec::new() }));
            if ui.button("Take the map's guns and powder").clicked() {
                loadout.lots = on_the_map(&scene);
            }
        });
        terms(ui, &scene, loadout);
        ui.separator();
        lots(ui, &scene, loadout);
        set_aside.retain(|lot| {
            let row = |ui: &mut Ui| {
                let is_removed = widgets::remove_button(ui, "Leave it behind").clicked();
                note(
                    ui,
                    format!("{} is not counted: it is from {}, which is not in use.", lot.item, lot.rulebook),
                );
                is_removed
            };
            !ui.horizontal(row).inner
        });
        ui.separator();
        for line in reasons::bill(&scene.rules, &tally(&scene.rules, loadout)) {
            ui.label(line);
        }
        if (&*loadout, &set_aside) != (&before, &was_set_aside)
            && let Ok(text) =
                serde_json::to_string(&KeptLoadout::new(&scene.rules, loadout.clone(), set_aside))
        {
            panel.send(Command::Remember(Memo::Loadout, text));
        }
    });
    Ok(())
}

fn on_the_map(scene: &Scene) -> Vec<Lot> {
    let mut lots = Vec::<Lot>::new();
    for (piece, item) in
        scene.pieces.iter().filter(|piece| !piece.is_gone()).filter_map(|piece| Some((piece, piece.item()?)))
    {
        let options = piece.gun.as_ref().map(|gun| gun.options.clone()).unwrap_or_default();
        match lots.iter_mut().find(|lot| lot.item == *item && lot.options == options) {
            Some(lot) => lot.count += 1,
            None => lots.push(Lot { item: item.clone(), count: 1, options }),
        }
    }
    lots
}

/// Only those that the rulebooks in use have figures for.
fn terms(ui: &mut Ui, scene: &Scene, loadout: &mut Loadout) {
    let books: Vec<_> =
        loadout.lots.iter().map(|lot| scene.rules.book_of(&lot.item)).chain([scene.rules.book()]).collect();
    ui.horizontal(|ui| {
        if let Some(last) = books.iter().find_map(|book| book.price_by_year.last()) {
            ui.weak("Years since guns appeared");
            ui.add(number_field(loadout.year.get_or_insert(last.from_year)).range(0..=99).speed(0.1));
        }
        if books.iter().any(|book| book.supply.values().any(|supply| supply.rural_cost.is_some())) {
            ui.checkbox(&mut loadout.rural, "Country prices");
        }
        if scene.rules.book().craft.values().any(|craft| craft.skill_per_piece.is_some()) {
            ui.weak("Powder maker's skill");
            ui.add(number_field(&mut loadout.skill).range(0..=99).speed(0.2));
        }
    });
}

fn lots(ui: &mut Ui, scene: &Scene, loadout: &mut Loadout) {
    if loadout.lots.is_empty() {
        return drop(note(ui, "Add guns, powder and shot to see what they cost and how long they last."));
    }
    let bill = tally(&scene.rules, loadout);
    egui::Grid::new("lots").striped(true).min_col_width(24.0).spacing([14.0, 4.0]).show(ui, |ui| {
        ["", "Item", "Count", "Cost", "Lb", "Slots"].into_iter().for_each(|head| _ = ui.weak(head));
        ui.end_row();
        let mut lines = bill.lines.iter();
        loadout.lots.retain_mut(|lot| {
            let removed = widgets::remove_button(ui, "Leave it behind").clicked();
            ui.vertical(|ui| {
                ui.set_width(220.0);
                ui.label(scene.rules.title(&lot.item));
                let mut gun = Gun { options: std::mem::take(&mut lot.options), ..Gun::new(lot.item.clone()) };
                gun_options(ui, scene, &mut gun, TweakKind::Modification);
                lot.options = gun.options;
            });
            ui.add(number_field(&mut lot.count).range(1..=9999).speed(0.1));
            if let Some((cost, pounds, slots)) = lines.next() {
                let cells = [
                    cost.map_or("not sold".into(), |cost| cost.to_string()),
                    pounds.to_string(),
                    slots.to_string(),
                ];
                cells.into_iter().for_each(|cell| _ = ui.label(cell));
            }
            ui.end_row();
            !removed
        });
        let total = [
            String::new(),
            "Total".into(),
            String::new(),
            bill.cost.to_string(),
            bill.pounds.to_string(),
            bill.slots.to_string(),
        ];
        total.into_iter().for_each(|cell| _ = ui.label(strong(cell)));
    });
}
