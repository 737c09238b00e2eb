//! The inspector's frame, and a piece's names and place.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use super::{creature, gun, powder, scene, several, traits, wall};
use crate::gui::features::editing::creatures::card;
use crate::gui::features::editing::selected::{copy_and_remove, creature_buttons};
use crate::gui::state::{Creatures, Thing, Tool, ToolCommand, stack_at};
use crate::gui::toolkit::widgets::{self, form, note, number_field};
use crate::gui::toolkit::{PanelContext, Screen, heights};
use crate::report::figures::capital;
use crate::report::states;
use crate::scene::{Edit, Piece};

pub(crate) fn show(mut screen: Screen, mut panel: PanelContext, creatures: Res<Creatures>) -> Result {
    screen.right("inspector", |ui| {
        let (scene, selected) = (panel.scene(), panel.tools.selected.only());
        egui::ScrollArea::vertical().id_salt(format!("{selected:?}")).auto_shrink(false).show(ui, |ui| {
            let plan = panel.tools.to_demolish.filter(|_| !panel.tools.tool.builds());
            plan.into_iter().for_each(|section| wall::demolition(ui, &mut panel, section));
            match (panel.tools.tool, selected) {
                _ if let Some(blocks) = panel.tools.stamp_on_show().cloned() => {
                    card(ui, &mut panel, &creatures, &blocks)
                }
                (Tool::Demolish, _) if plan.is_some() => {}
                (Tool::Demolish, _) => {
                    ui.heading("Demolition");
                    note(ui, "Click a wall or block.");
                }
                (_, Some(Thing::Section(section))) => wall::show(ui, &mut panel, section),
                (_, Some(Thing::Piece(id))) => {
                    scene.piece(id).into_iter().for_each(|it| piece(ui, &mut panel, it))
                }
                (_, None) if panel.tools.selected.0.is_empty() => scene::show(ui, &mut panel),
                (_, None) => several::show(ui, &mut panel),
            }
        });
    })
}

fn others_on_its_square(ui: &mut Ui, panel: &mut PanelContext, piece: &Piece) {
    let scene = panel.scene();
    let mut others = stack_at(&scene, piece).filter(|it| it.id != piece.id).peekable();
    if others.peek().is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Also here");
            for other in others {
                if ui.add(widgets::slim(ui, other.label.shown())).clicked() {
                    panel.send(ToolCommand::Inspect(Thing::Piece(other.id)));
                }
            }
        });
    }
}

fn piece(ui: &mut Ui, panel: &mut PanelContext, before: &Piece) {
    let (scene, mut piece) = (panel.scene(), before.clone());
    ui.horizontal(|ui| {
        widgets::token(ui, &panel.art, &scene, before, 30.0);
        ui.add(egui::Label::new(egui::RichText::new(before.label.shown()).heading()).truncate());
    });
    note(ui, capital(&states::piece(&scene, before).join(", ")));
    ui.horizontal(|ui| {
        if let Some(gun) = scene.gun_of(before)
            && ui
                .add(widgets::primary(&format!("{} Aim", icon::CROSSHAIR)))
                .on_hover_text("Take up this gun (double-click)")
                .clicked()
        {
            panel.send(ToolCommand::TakeGun(gun.id));
        }
        if before.container.is_some()
            && !before.is_gone()
            && ui.add(widgets::primary(&format!("{} See its blast", icon::FIRE))).clicked()
        {
            panel.send(ToolCommand::TakePowder(before.id));
        }
        copy_and_remove(ui, panel);
    });
    creature_buttons(ui, panel);
    others_on_its_square(ui, panel, before);
    form(ui, "names", 2, |ui| {
        let (mut name, mut id) = (piece.label.shown().to_owned(), piece.label.id.to_string());
        ui.weak("Name");
        widgets::typed(ui, "name", &mut name, 180.0);
        ui.end_row();
        ui.weak("Id").on_hover_text("What files and commands call it");
        widgets::typed(ui, "id", &mut id, 180.0);
        ui.end_row();
        ui.weak("Square");
        ui.horizontal(|ui| {
            ui.add(number_field(&mut piece.place.at.x).range(0..=scene.walls.size.width - 1).speed(0.05));
            ui.add(number_field(&mut piece.place.at.y).range(0..=scene.walls.size.height - 1).speed(0.05));
            ui.checkbox(&mut piece.label.hidden, "Hidden")
                .on_hover_text("From the players' view and their diagrams");
        });
        ui.end_row();
        ui.weak("Aloft").on_hover_text(
            "Above its ground: flying, or up a mast (Page Up and Page Down, or Shift and the wheel)",
        );
        heights::elevation_field(ui, "it", &mut piece.place.elevation);
        ui.end_row();
        if name != piece.label.shown() {
            piece.label.name = Some(name.trim()).filter(|name| !name.is_empty()).map(Into::into);
        }
        piece.label.id = id.trim().into();
    });
    if let Some(creature) = &mut piece.creature {
        creature::figures(ui, &scene, creature);
        traits::show(ui, panel, before, creature);
    }
    gun::show(ui, panel, &mut piece);
    if let Some(creature) = &mut piece.creature {
        creature::conditions(ui, panel, before.id, creature);
    }
    powder::show(ui, panel, &mut piece);
    if piece != *before {
        panel.adjust(ui, Edit::put(piece));
    }
}
