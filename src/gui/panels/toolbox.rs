//! The tools, and what each one needs chosen.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Key, Modifiers, Ui};
use egui_phosphor::regular as icon;

use super::drafting;
use crate::gui::Command;
use crate::gui::desk::{Desk, Stamp, Thing, Tool};
use crate::gui::map::{Gaps, PRESETS, STOCK_SIDES};
use crate::gui::theme::{self, Screen};
use crate::gui::widgets::{self, note, pick_row, section};
use crate::report::figures::capital;
use crate::rules::{GunState, Item, Name};
use crate::scene::Piece;
use crate::sim::Action;
use crate::style::{Drawing, Sides};

const TOOLS: [(Tool, &str, &str, Key, &str); 13] = [
    (
        Tool::Aim,
        icon::CROSSHAIR,
        "Aim",
        Key::A,
        "Move the mouse to aim and click to fire. Right-click pins the aim.",
    ),
    (
        Tool::Blast,
        icon::FIRE,
        "Blast",
        Key::B,
        "Point at a barrel to see its blast, and click to set it off.",
    ),
    (
        Tool::Orders,
        icon::FLAG,
        "Orders",
        Key::O,
        "Click a gun or creature to give it orders. Its reach is shaded.",
    ),
    (
        Tool::Select,
        icon::CURSOR,
        "Select",
        Key::S,
        "Click, or drag a box; Shift adds. Double-click a wall for all connected. The right button pans.",
    ),
    (
        Tool::Measure,
        icon::RULER,
        "Measure",
        Key::M,
        "Point at a corner for a burst. Drag for the others. Walls stop none of them.",
    ),
    (Tool::Demolish, icon::HAMMER, "Demolish", Key::D, "Click a wall to see what it takes to blow it."),
    (Tool::Place, icon::USER_PLUS, "Place", Key::P, "Click a square to place. Click a creature to arm it."),
    (Tool::Wall, icon::WALL, "Wall", Key::W, "Drag from corner to corner."),
    (Tool::Room, icon::BOUNDING_BOX, "Room", Key::R, "Drag out four walls at once."),
    (Tool::Door, icon::DOOR, "Door", Key::L, "Click a wall to put a door in it, or drag for a wider one."),
    (Tool::Block, icon::CUBE, "Block", Key::K, "Click or drag to fill whole squares."),
    (Tool::Ground, icon::PAINT_ROLLER, "Ground", Key::G, "Click or drag to lay ground."),
    (Tool::Erase, icon::ERASER, "Erase", Key::E, "Click or drag over pieces, walls and blocks."),
];

pub(super) fn show(
    mut screen: Screen,
    mut desk: Desk,
    gaps: Res<Gaps>,
    mut shelf: Local<Option<String>>,
) -> Result {
    screen.take("left", |ui| {
        egui::Panel::left("toolbox").frame(theme::panel_frame()).resizable(false).exact_size(200.0).show(
            ui,
            |ui| {
                tools(ui, &mut desk);
                let hint = TOOLS.iter().find(|(tool, ..)| *tool == desk.hand.tool).map_or("", |tool| tool.4);
                note(ui, hint);
                egui::ScrollArea::vertical().id_salt(hint).auto_shrink(false).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    choices(ui, &mut desk, &mut shelf);
                    drafting::gaps(ui, &mut desk, &gaps);
                });
            },
        );
    })?;
    let ctx = screen.ctx()?;
    let pressed =
        |key| theme::keys_are_free(&ctx) && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    if let Some((tool, ..)) = TOOLS
        .iter()
        .find(|(tool, _, _, key, _)| pressed(*key) || (*tool == Tool::Select && pressed(Key::Escape)))
    {
        desk.hand.tool = *tool;
    }
    if !desk.hand.tool.forecasts() && !desk.hand.selected.0.is_empty() {
        if pressed(Key::Delete) {
            desk.send(Command::edit(desk.hand.selected.removal()));
        } else if theme::keys_are_free(&ctx)
            && ctx.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::D))
        {
            desk.duplicate();
        }
    }
    Ok(())
}

fn tools(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
        for (tool, icon, name, key, hint) in TOOLS {
            let button = ui
                .add(egui::Button::new("").selected(desk.hand.tool == tool).min_size(egui::vec2(43.0, 38.0)));
            let centre = button.rect.center();
            ui.painter().text(
                centre - egui::vec2(0.0, 7.0),
                Align2::CENTER_CENTER,
                icon,
                FontId::proportional(17.0),
                theme::TEXT,
            );
            ui.painter().text(
                centre + egui::vec2(0.0, 10.0),
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(9.5),
                theme::TEXT,
            );
            if button.on_hover_text(format!("{name} ({})\n{hint}", key.name())).clicked() {
                desk.hand.tool = tool;
            }
        }
    });
}

fn choices(ui: &mut Ui, desk: &mut Desk, shelf: &mut Option<String>) {
    let scene = desk.scene();
    match desk.hand.tool {
        Tool::Aim => {
            section(ui, "Guns");
            let guns = scene.pieces.iter().filter(|piece| piece.gun.is_some());
            if let Some(gun) =
                pick_piece(ui, desk, guns, desk.hand.gun, "Nobody has a gun. Use Place to add one.")
            {
                desk.hand.take_gun(gun);
            }
        }
        Tool::Blast => {
            section(ui, "Powder");
            let powder = scene.pieces.iter().filter(|piece| piece.container.is_some() && !piece.is_gone());
            let current = desk.hand.question().and_then(Action::actor);
            if let Some(container) =
                pick_piece(ui, desk, powder, current, "There is no powder here. Use Place to add some.")
            {
                desk.hand.take_powder(container);
            }
        }
        Tool::Measure => drafting::templates(ui, &mut desk.hand),
        Tool::Place => stamps(ui, desk, shelf),
        Tool::Wall | Tool::Room | Tool::Door | Tool::Block => drafting::masonry(ui, desk),
        Tool::Ground => drafting::grounds(ui, desk),
        Tool::Orders => {
            section(ui, "Guns");
            let current =
                if let Some(Thing::Piece(id)) = desk.hand.selected.only() { Some(id) } else { None };
            if let Some(gun) = pick_piece(
                ui,
                desk,
                scene.pieces.iter().filter(|piece| piece.gun.is_some()),
                current,
                "Nobody has a gun.",
            ) {
                (desk.hand.selected, desk.hand.pending) = (Some(Thing::Piece(gun)).into(), None);
            }
        }
        Tool::Select | Tool::Demolish | Tool::Erase | Tool::Import => {}
    }
}

fn pick_piece<'a>(
    ui: &mut Ui,
    desk: &Desk,
    pieces: impl Iterator<Item = &'a Piece>,
    current: Option<crate::scene::PieceId>,
    if_none: &str,
) -> Option<crate::scene::PieceId> {
    let (scene, mut picked, mut any) = (&desk.shown.scene, None, false);
    for (piece, item) in pieces.filter_map(|piece| Some((piece, piece.item()?))) {
        let aside = match (&piece.gun, &piece.creature) {
            (_, Some(creature)) if creature.is_down() => "down",
            (Some(gun), _) if gun.state != GunState::Sound => gun.state.word(),
            _ => "",
        };
        let row = pick_row(
            ui,
            desk.art.image(Drawing::of_item(scene, item), 24.0),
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

/// `shelf` is the name of the rulebook whose items are listed.
fn stamps(ui: &mut Ui, desk: &mut Desk, shelf: &mut Option<String>) {
    let (scene, sides) = (desk.scene(), Sides::of(&desk.shown.scene));
    section(ui, "Creatures");
    ui.horizontal(|ui| {
        ui.weak("Side");
        side_picker(ui, &sides, &mut desk.hand.side);
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
        for (index, preset) in PRESETS.iter().enumerate() {
            let picked = ui
                .selectable_value(&mut desk.hand.stamp, Stamp::Creature(index), capital(preset.name))
                .on_hover_text(format!("{}, {} hp, AC {}", preset.size, preset.hp, preset.ac))
                .clicked();
            if picked && desk.hand.side.as_ref().is_some_and(|side| STOCK_SIDES.contains(&side.as_ref())) {
                desk.hand.side = Some(Name::new(preset.usual_side));
            }
        }
    });
    section(ui, "Armoury");
    let books: indexmap::IndexSet<_> =
        scene.rules.items().map(|(id, _)| scene.rules.book_of(&id).name.clone()).collect();
    let own = &scene.rules.book().name;
    let mut book = shelf.clone().filter(|name| books.contains(name)).unwrap_or_else(|| own.clone());
    widgets::dropdown(ui, "shelf", &mut book, books.into_iter().map(|name| (name.clone(), name)));
    // A rulebook with no powder of its own borrows the first that has some.
    let lends = book == *own && scene.rules.book().explosive.is_empty();
    let lender = scene
        .rules
        .items()
        .find(|(_, item)| matches!(item, Item::Explosive(_)))
        .map(|(id, _)| &scene.rules.book_of(&id).name);
    for (id, item) in scene.rules.items() {
        let from = &scene.rules.book_of(&id).name;
        let listed = match item {
            Item::Weapon(_) => *from == book,
            Item::Explosive(_) => *from == book || (lends && Some(from) == lender),
            Item::Supply(_) => false,
        };
        let stamp = Stamp::Item(id);
        if listed
            && pick_row(
                ui,
                desk.art.image(item.goods().icon, 24.0),
                item.goods().name,
                "",
                desk.hand.stamp == stamp,
            )
            .clicked()
        {
            desk.hand.stamp = stamp;
        }
    }
    *shelf = Some(book).filter(|book| book != own);
}

/// The scene's sides, with two stock ones to start a blank map with.
pub(super) fn side_picker(ui: &mut Ui, sides: &Sides, side: &mut Option<Name>) {
    let known = sides.0.iter().cloned().chain(STOCK_SIDES.map(Name::new)).chain(side.clone());
    let known: indexmap::IndexSet<_> = known.collect();
    let named = known.into_iter().map(|name| (Some(name.clone()), capital(name.as_ref())));
    widgets::dropdown(ui, "side", side, named.chain([(None, "None".into())]));
}
