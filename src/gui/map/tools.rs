//! What each tool makes of a hover, a click and a brush stroke.

use bevy::prelude::*;
use bevy_egui::egui;

use super::input::Pointer;
use super::picking::{piece_at, section_at, square_at, thing_at};
use super::stamps::stamp;
use crate::grid::{Fabric, Measure, SectionId, Template, Thickness, Wall};
use crate::gui::Command;
use crate::gui::desk::{Desk, Hand, Thing, Tool};
use crate::gui::drill::answer;
use crate::scene::{Creature, Edit, Mark, Patch, Scene};
use crate::sim::Action;

/// What the tool would do at a spot.
pub(super) fn question(scene: &Scene, hand: &Hand, at: Vec2) -> Option<Action> {
    let square = square_at(at);
    match hand.tool {
        Tool::Aim => {
            let gun = scene.piece(hand.gun?).filter(|gun| gun.place.nearest_to(square) != square)?;
            let target = piece_at(scene, square).filter(|it| {
                it.creature.as_ref().map_or(it.container.is_some() && !it.is_gone(), Creature::is_standing)
            });
            Some(Action::Shoot {
                by: gun.id,
                at: target.map_or(Mark::Square(square), |it| Mark::Piece(it.id)),
            })
        }
        Tool::Blast => scene
            .pieces_on(square)
            .find(|it| it.container.is_some() && !it.is_gone())
            .map(|it| Action::light(it.id)),
        Tool::Measure if hand.template == Some(Template::Burst) => measure(hand, at, at),
        _ => None,
    }
}

pub(super) fn measure(hand: &Hand, from: Vec2, towards: Vec2) -> Option<Action> {
    let [corner, towards] = [from, towards].map(|at| square_at(at.round()));
    let template = hand.template.filter(|it| *it == Template::Burst || corner != towards)?;
    Some(Action::Measure(Measure { template, corner, towards, length: hand.radius }))
}

pub(super) fn click(desk: &mut Desk, pointer: &Pointer, at: Vec2, twice: bool) {
    let (scene, square) = (desk.scene(), square_at(at));
    let section = section_at(&scene, at);
    match desk.hand.tool {
        // The second click of a double click would fire again.
        Tool::Aim | Tool::Blast if twice => {}
        Tool::Aim | Tool::Blast | Tool::Measure => {
            let Some(action) = desk.hand.hovered else { return };
            desk.hand.pinned = Some(action);
            if desk.hand.tool != Tool::Measure {
                desk.act(action);
            }
        }
        Tool::Select if pointer.shift => {
            thing_at(&scene, at).into_iter().for_each(|it| desk.hand.selected.toggle(it))
        }
        Tool::Select => {
            desk.hand.selected = thing_at(&scene, at).into();
            match (twice, desk.hand.selected.pieces().first().and_then(|id| scene.piece(*id))) {
                (false, _) => {}
                (true, None) => desk.hand.selected.add_connected(&scene),
                (true, Some(piece)) if piece.container.is_some() => desk.hand.take_powder(piece.id),
                (true, Some(piece)) => {
                    scene.gun_of(piece).into_iter().for_each(|gun| desk.hand.take_gun(gun.id))
                }
            }
        }
        Tool::Orders => match (desk.hand.pending, piece_at(&scene, square)) {
            (Some(pending), piece) => answer(desk, pending, at, square, piece),
            (None, piece) => desk.hand.selected = piece.map(|piece| Thing::Piece(piece.id)).into(),
        },
        Tool::Demolish if section.is_none() => {}
        Tool::Demolish | Tool::Wall | Tool::Room => desk.hand.selected = section.map(Thing::Section).into(),
        Tool::Door => {
            let Some(SectionId::Wall(id, index)) = section else { return };
            let Some((from, to)) = scene.walls.get(id).map(|wall| wall.section_ends(index)) else { return };
            desk.send(Command::edit(Edit::FitWall(Wall { from, to, ..desk.hand.door.clone() })));
        }
        Tool::Place => {
            let piece = stamp(&scene, &desk.hand, square);
            desk.hand.selected = Some(Thing::Piece(piece.id)).into();
            desk.hand.gun = piece.gun.as_ref().map(|_| piece.id).or(desk.hand.gun);
            desk.send(Command::edit(Edit::put(piece)));
        }
        Tool::Ground | Tool::Block | Tool::Erase => brush(desk, at, at, pointer.strokes),
        Tool::Import => {}
    }
}

/// A quick stroke covers several squares in one frame.
pub(super) fn brush(desk: &mut Desk, from: Vec2, to: Vec2, stroke: u32) {
    let (scene, hand) = (desk.scene(), &*desk.hand);
    let steps = (from.distance(to) * 4.0).ceil().clamp(1.0, 400.0) as u16;
    let spots = (0..=steps).map(|step| from.lerp(to, f32::from(step) / f32::from(steps)));
    let squares = spots.clone().map(square_at).filter(|square| scene.walls.size.holds(*square));
    let edits: Vec<_> = match hand.tool {
        Tool::Erase => spots.filter_map(|at| thing_at(&scene, at)).map(Thing::removal).collect(),
        Tool::Ground => {
            let bare = squares.filter(|square| scene.setting.patch_at(*square) != Some(hand.ground));
            let patches: Vec<_> = bare.map(|at| Patch { ground: hand.ground, from: at, to: at }).collect();
            (!patches.is_empty()).then(|| scene.paved(patches)).into_iter().collect()
        }
        _ => {
            let block = Some(Fabric { thickness: Thickness::BLOCK, ..hand.fabric });
            let free = squares
                .filter(|at| scene.pieces_on(*at).next().is_none() && scene.walls.view().block(*at) != block);
            free.map(|at| Edit::SetBlock(at, block)).collect()
        }
    };
    if !edits.is_empty() {
        desk.send(Command::Adjust(Edit::Many(edits), egui::Id::new(("stroke", stroke))));
    }
}
