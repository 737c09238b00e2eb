//! The choices that go with the editor's tools.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::creatures;
use crate::grid::{Height, WallKind};
use crate::gui::state::{Command, Creatures, Gaps, Stamp, Tool, ToolSettings};
use crate::gui::toolkit::widgets::{self, note, pick_row, section};
use crate::gui::toolkit::{PanelContext, Screen, change_fabric, heights, material_picker};
use crate::report::figures::{capital, count};
use crate::report::heights::level;
use crate::report::states::what_it_stops;
use crate::rules::Item;
use crate::scene::{Edit, Ground};

pub(super) fn show(
    mut screen: Screen,
    mut panel: PanelContext,
    gaps: Res<Gaps>,
    creatures: Res<Creatures>,
    (mut listed, mut search): (Local<Option<String>>, Local<String>),
) -> Result {
    let tool = panel.tools.tool;
    screen.tool_options(tool, |ui| {
        if tool == Tool::Place {
            panel.with_settings(|_, it| {
                ui.checkbox(&mut it.places_hidden, "Place hidden")
                    .on_hover_text("The players do not see what you place");
            });
            creatures::list(ui, &mut panel, &creatures, &mut search);
        }
        panel.with_settings(|panel, settings| match tool {
            Tool::Place => items(ui, panel, settings, &mut listed),
            Tool::Wall | Tool::Room | Tool::Door | Tool::Block => masonry(ui, panel, settings),
            Tool::Ground => grounds(ui, panel, settings),
            Tool::Height => levels(ui, settings),
            Tool::Erase => {
                ui.selectable_value(&mut settings.erases_ground, false, "Tokens, walls and blocks");
                ui.selectable_value(&mut settings.erases_ground, true, "Ground and heights");
            }
            _ => {}
        });
        offer_to_close(ui, &mut panel, &gaps);
    })
}

/// `listed` is the name of the rulebook whose items are listed.
fn items(ui: &mut Ui, panel: &PanelContext, settings: &mut ToolSettings, listed: &mut Option<String>) {
    let scene = &*panel.shown.scene;
    section(ui, "Armoury");
    let books: indexmap::IndexSet<_> =
        scene.rules.items().map(|(id, _)| scene.rules.book_of(&id).name.clone()).collect();
    let own = &scene.rules.book().name;
    let mut book = listed.clone().filter(|name| books.contains(name)).unwrap_or_else(|| own.clone());
    widgets::dropdown(ui, "rulebook", &mut book, books.into_iter().map(|name| (name.clone(), name)));
    // A rulebook with no powder of its own borrows the first that has some.
    let lends = book == *own && scene.rules.book().explosive.is_empty();
    let lender = scene
        .rules
        .items()
        .find(|(_, item)| matches!(item, Item::Explosive(_)))
        .map(|(id, _)| &scene.rules.book_of(&id).name);
    for (id, item) in scene.rules.items() {
        let from = &scene.rules.book_of(&id).name;
        let is_listed = match item {
            Item::Weapon(_) => *from == book,
            Item::Explosive(_) => *from == book || (lends && Some(from) == lender),
            Item::Supply(_) => false,
        };
        let stamp = Stamp::Item(id);
        if is_listed
            && pick_row(
                ui,
                panel.art.image(item.goods().icon, 24.0),
                item.goods().name,
                "",
                settings.stamp == stamp,
            )
            .clicked()
        {
            settings.stamp = stamp;
        }
    }
    *listed = Some(book).filter(|book| book != own);
}

fn masonry(ui: &mut Ui, panel: &PanelContext, it: &mut ToolSettings) {
    let (scene, tool) = (&*panel.shown.scene, panel.tools.tool);
    section(ui, "Made of");
    if tool == Tool::Block {
        let picked = material_picker(ui, &panel.art, scene, Some(it.fabric.material));
        it.fabric.material = picked.unwrap_or(it.fabric.material);
        return heights::wall_height_field(ui, "ceiling", &mut it.wall_height);
    }
    let fabric = if tool == Tool::Door { &mut it.door.fabric } else { &mut it.fabric };
    change_fabric(ui, &panel.art, scene, "tool", fabric);
    if tool != Tool::Door {
        heights::wall_height_field(
            ui,
            if it.wall_kind == WallKind::Low { "3 ft" } else { "ceiling" },
            &mut it.wall_height,
        );
        heights::clearance_field(ui, "none", &mut it.clearance);
    }
    section(ui, "Kind");
    if tool == Tool::Door {
        let (before, usual) = (it.door.kind, |kind| scene.rules.book().usual_fabric(kind));
        let kinds = Vec::from_iter(WallKind::ALL.iter().copied().filter(|kind| kind.opens()));
        widgets::word_dropdown(ui, "kind", &mut it.door.kind, &kinds);
        if [before, it.door.kind].contains(&WallKind::Portcullis) && it.door.fabric == usual(before) {
            it.door.fabric = usual(it.door.kind);
        }
        note(ui, what_it_stops(it.door.kind));
        ui.horizontal(|ui| {
            ui.checkbox(&mut it.door.locked, "Locked");
            ui.checkbox(&mut it.door.secret, "Secret");
        });
    } else {
        widgets::word_dropdown(ui, "kind", &mut it.wall_kind, WallKind::ALL);
        if it.wall_kind != WallKind::Wall {
            note(ui, what_it_stops(it.wall_kind));
        }
    }
    ui.checkbox(&mut it.snaps, "Snap")
        .on_hover_text("To corners and to walls' ends. Hold Shift for the opposite");
}

fn brush_or_box(ui: &mut Ui, it: &mut ToolSettings) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut it.ground_by_box, false, "Brush");
        ui.selectable_value(&mut it.ground_by_box, true, "Rectangle");
    });
}

fn levels(ui: &mut Ui, it: &mut ToolSettings) {
    brush_or_box(ui, it);
    section(ui, "Level");
    heights::level_field(ui, "the level", &mut it.elevation);
    ui.horizontal_wrapped(|ui| {
        for height in [-10, -5, 0, 5, 10, 15, 20, 30].map(Height::feet) {
            ui.selectable_value(&mut it.elevation, height, level(height));
        }
    });
    note(ui, "A walker steps 5 ft up or down. For more, lay stairs with Ground.");
}

fn grounds(ui: &mut Ui, panel: &PanelContext, it: &mut ToolSettings) {
    brush_or_box(ui, it);
    section(ui, "Ground");
    for &ground in Ground::ALL {
        if pick_row(ui, panel.art.image(ground, 18.0), &capital(ground.word()), "", it.ground == ground)
            .clicked()
        {
            it.ground = ground;
        }
    }
}

fn offer_to_close(ui: &mut Ui, panel: &mut PanelContext, gaps: &Gaps) {
    let found = gaps.found();
    if found.is_empty() {
        return;
    }
    section(ui, "Gaps");
    widgets::warning(
        ui,
        &format!("A shot could slip through {}, ringed in red.", count(found.len() as u64, "hairline gap")),
    );
    if ui.button(if found.len() == 1 { "Close it" } else { "Close them" }).clicked() {
        panel.send(Command::edit(Edit::Many(
            found.iter().map(|gap| Edit::AddWall(gap.plug.clone())).collect(),
        )));
    }
}
