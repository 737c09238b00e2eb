//! On the map: a ring for whoever has the turn, and clicks that select tokens and swing doors.

use bevy::prelude::*;

use crate::grid::{SectionId, Wall};
use crate::gui::state::{Command, Pointer, PointerEvent, Thing, ToolCommand, Viewpoint, thing_at};
use crate::gui::toolkit::{Canvas, PanelContext, Screen, badges};
use crate::scene::Edit;

pub(super) fn follow(mut panel: PanelContext, pointer: Res<Pointer>) {
    let (Some(PointerEvent::Click { at, .. }), scene) = (&pointer.event, panel.scene()) else { return };
    match thing_at(&scene, *at) {
        Some(Thing::Section(SectionId::Wall(id, _)))
            if let Some(door) = scene.walls.get(id).filter(|it| it.opens()) =>
        {
            panel.send(Command::edit(Edit::SetWall(id, Some(Wall { open: !door.open, ..door.clone() }))));
        }
        Some(thing @ Thing::Piece(_)) if pointer.shift => panel.reselect(|it| it.toggle(thing)),
        thing => panel.send(ToolCommand::Select(thing.filter(|it| matches!(it, Thing::Piece(_))).into())),
    }
}

pub(super) fn ring(mut screen: Screen, panel: PanelContext, view: Res<Viewpoint>) -> Result {
    let canvas = Canvas::new(screen.ctx()?, &view, &panel.shown.scene);
    if let Some(piece) = canvas.scene.setting.turn.and_then(|it| canvas.scene.piece(it.who)) {
        let rect = view.rect_of(piece.place);
        badges::turn_ring(&canvas.painter, rect.center(), rect.width() / 2.0);
    }
    Ok(())
}
