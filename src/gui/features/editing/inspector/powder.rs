//! A container's fuse, sand and charge, and the ways to set it off.

use bevy_egui::egui::Ui;

use crate::dice::Dice;
use crate::gui::toolkit::PanelContext;
use crate::gui::toolkit::widgets::{self, note, number_field, section};
use crate::report::reasons;
use crate::rules::{Damage, DamageKind, Item};
use crate::scene::{Container, Piece};
use crate::sim::{Action, Job, Trigger};

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, piece: &mut Piece) {
    let (scene, id, at) = (panel.scene(), piece.id, piece.place.at);
    if let Some(item) =
        piece.container.as_mut().map(|it| &mut it.item).or(piece.prop.as_mut().map(|it| &mut it.0))
    {
        let kind = scene.rules.item(item).map(Item::kind);
        let alike = scene.rules.items().filter(|(_, other)| Some(other.kind()) == kind);
        let named = alike.map(|(id, it)| {
            (id.clone(), format!("{}  ({})", it.goods().name, scene.rules.book_of(&id).name))
        });
        widgets::dropdown(ui, "item", item, named);
    }
    let Some((container, rules)) =
        piece.container.as_mut().and_then(|it| scene.rules.explosive(&it.item).map(|rules| (it, rules)))
    else {
        return;
    };
    if (container.detonated || container.damage > 0) && ui.button("Make as new").clicked() {
        *container = Container::new(container.item.clone());
    }
    if container.detonated {
        return;
    }
    ui.add(number_field(&mut container.damage).speed(0.1).suffix(" damage taken"));
    section(ui, "Set it off");
    ui.horizontal(|ui| {
        for (text, trigger) in [("By its fuse", Trigger::Fuse), ("By crushing it", Trigger::Crushed)] {
            if ui.button(text).clicked() {
                panel.act(Action::Detonate { container: id, trigger });
            }
        }
    });
    ui.horizontal(|ui| {
        let key = ui.make_persistent_id("harm");
        let (mut dice, mut kind) =
            ui.data(|data| data.get_temp(key)).unwrap_or((Dice::new(2, 6), DamageKind::FIRE));
        widgets::typed(ui, "dice", &mut dice, 56.0);
        let kinds: Vec<_> = scene.rules.book().damage_kind.keys().map(DamageKind::named).collect();
        widgets::word_dropdown(ui, "kind", &mut kind, &kinds);
        if ui
            .button("Deal it")
            .on_hover_text("A torch, a flask of acid or an axe: enough sets it off")
            .clicked()
        {
            panel.act(Action::Harm { target: id, damage: Damage { dice, kind } });
        }
        ui.data_mut(|data| data.insert_temp(key, (dice, kind)));
    });
    ui.horizontal(|ui| {
        let mut lit = container.fuse.is_some();
        ui.checkbox(&mut lit, "Lit fuse").on_hover_text("It burns down as rounds end");
        container.fuse = lit.then(|| container.fuse.unwrap_or(2));
        if let Some(rounds) = &mut container.fuse {
            let longest = rules.longest_fuse.map_or(600, |time| scene.rules.book().rounds(time)).max(1);
            ui.add(
                number_field(rounds)
                    .range(1..=longest)
                    .clamp_existing_to_range(false)
                    .speed(0.1)
                    .suffix(" rounds"),
            );
        }
    });
    if rules.sifting.is_some() {
        section(ui, "Safe handling");
        if !container.inert {
            container.inert =
                ui.button("Mix with sand").on_hover_text("Nothing sets it off until it is sifted").clicked();
        } else if ui.button("Sift out the sand").clicked() {
            panel.act(Action::Work { on: id, job: Job::Sift });
        }
    }
    if rules.demolition.is_none() {
        return;
    }
    section(ui, "Demolition");
    if container.set_against.is_some() {
        container.set_against.take_if(|_| ui.button("Unset the charge").clicked());
        return;
    }
    let able = scene.pieces.iter().filter_map(|it| Some((it, it.creature.as_ref()?)));
    let able = able.filter(|(_, it)| it.is_standing() && scene.rules.knows_demolitions(&it.abilities));
    let Some((sapper, _)) = able.max_by_key(|(_, it)| it.craft) else {
        note(ui, "A charge needs someone with the Demolitions ability.");
        return;
    };
    let faces = at.beside().into_iter().zip(["north", "east", "south", "west"]);
    let faces: Vec<_> = faces
        .filter_map(|(next, way)| {
            Some((
                next,
                way,
                scene
                    .walls
                    .view()
                    .for_a_charge()
                    .between(at, next.centre())
                    .first()?
                    .barriers
                    .first()?
                    .section,
            ))
        })
        .collect();
    note(
        ui,
        if faces.is_empty() {
            "Move it next to a wall to set it as a charge.".into()
        } else {
            format!("{} sets it against the:", sapper.label.shown())
        },
    );
    for (towards, way, section) in faces {
        if ui.button(format!("{}, to the {way}", reasons::barrier(&scene, section))).clicked() {
            panel.act(Action::Work { on: id, job: Job::Prepare { by: sapper.id, towards } });
        }
    }
}
