//! What the editor's tools make of a click, a drag and a brush stroke.

use bevy::prelude::*;

use super::placing::place;
use crate::grid::{Fabric, SectionId, Square, Thickness, Wall};
use crate::gui::state::{
    Command, Drag, GameCommand, Pointer, PointerEvent, Selection, Thing, Tool, ToolCommand, action_at,
    section_at, square_at, stack_at, thing_at, things_in,
};
use crate::gui::toolkit::PanelContext;
use crate::plugin::Gesture;
use crate::scene::{Edit, Patch, Scene};

/// In squares. Anything shorter is a slip of the hand.
const SHORTEST: f64 = 0.05;

pub(super) fn follow(mut panel: PanelContext, pointer: Res<Pointer>) {
    if let Some(Drag::Brush { from, to }) = pointer.dragged() {
        brush(&mut panel, *from, *to, pointer.presses);
    }
    match pointer.event {
        Some(PointerEvent::Click { at, again }) => click(&mut panel, &pointer, at, again),
        // Where there is an aim, a right click pins it.
        Some(PointerEvent::RightClick { at })
            if action_at(&panel.shown.scene, &panel.tools, at).is_none() =>
        {
            if let Some(thing) = thing_at(&panel.shown.scene, at) {
                panel.send(ToolCommand::Inspect(thing));
            }
        }
        Some(PointerEvent::Drop(ref drag)) => end_drag(&mut panel, &pointer, drag),
        Some(PointerEvent::RightClick { .. }) | None => {}
    }
}

fn click(panel: &mut PanelContext, pointer: &Pointer, at: Vec2, again: bool) {
    let scene = panel.scene();
    let (section, thing) = (section_at(&scene, at), thing_at(&scene, at));
    match panel.tools.tool {
        Tool::Select if pointer.shift => {
            panel.reselect(|it| thing.into_iter().for_each(|thing| it.toggle(thing)))
        }
        Tool::Select => {
            let mut selection = Selection::from(if again { thing } else { next_in_stack(panel, thing) });
            let piece = selection.pieces().first().and_then(|id| scene.piece(*id)).filter(|_| again);
            if again {
                selection.add_connected(&scene);
            }
            panel.send(ToolCommand::Select(selection));
            match piece.map(|piece| (piece, scene.gun_of(piece))) {
                Some((piece, _)) if piece.container.is_some() => {
                    panel.send(ToolCommand::TakePowder(piece.id))
                }
                Some((_, Some(gun))) => panel.send(ToolCommand::TakeGun(gun.id)),
                _ => {}
            }
        }
        Tool::Demolish if section.is_none() => {}
        Tool::Demolish => panel.send(ToolCommand::Demolish(section)),
        Tool::Wall | Tool::Room => panel.send(ToolCommand::Select(section.map(Thing::Section).into())),
        Tool::Door => {
            let Some(SectionId::Wall(id, index)) = section else { return };
            let Some((from, to)) = scene.walls.get(id).map(|wall| wall.section_ends(index)) else { return };
            panel.send(Command::edit(Edit::FitWall(Wall { from, to, ..panel.tools.settings.door.clone() })));
        }
        Tool::Place => place(panel, square_at(at)),
        Tool::Erase if thing.is_none() => {
            scene.unpaved([square_at(at)]).into_iter().for_each(|it| panel.send(Command::edit(it)))
        }
        Tool::Ground | Tool::Height | Tool::Block | Tool::Erase => brush(panel, at, at, pointer.presses),
        Tool::Aim
        | Tool::Blast
        | Tool::Area
        | Tool::Measure
        | Tool::Turns
        | Tool::Fog
        | Tool::Orders
        | Tool::Coach
        | Tool::Import => {}
    }
}

/// A click on a stack that is selected already goes on to the next in it.
fn next_in_stack(panel: &PanelContext, clicked: Option<Thing>) -> Option<Thing> {
    let (scene, selected) = (&*panel.shown.scene, panel.tools.selected.only());
    let Some(top) = clicked.and_then(|it| if let Thing::Piece(id) = it { scene.piece(id) } else { None })
    else {
        return clicked;
    };
    let level = stack_at(scene, top).filter(|it| it.place.elevation == top.place.elevation);
    let stack = Vec::from_iter(level.map(|it| Thing::Piece(it.id)));
    stack
        .iter()
        .position(|it| Some(*it) == selected)
        .map(|index| stack[(index + 1) % stack.len()])
        .or(clicked)
}

/// Of a long wall, only the one section. A door goes whole.
fn erasure(scene: &Scene, thing: Thing) -> Edit {
    match thing {
        Thing::Section(SectionId::Wall(id, index))
            if let Some(wall) = scene.walls.get(id).filter(|it| it.sections() > 1 && !it.opens()) =>
        {
            let (from, to) = wall.section_ends(index);
            Edit::CutWall(Wall { from, to, ..wall.clone() })
        }
        _ => thing.removal(),
    }
}

fn end_drag(panel: &mut PanelContext, pointer: &Pointer, drag: &Drag) {
    let (scene, tool) = (panel.scene(), panel.tools.tool);

    let ends = drag.ends(&scene, pointer).filter(|[from, to]| (*to - *from).length() > SHORTEST);
    let edit = match (drag, ends, pointer.at) {
        (Drag::Carry { ids, by, .. }, ..) if *by != IVec2::ZERO => {
            let pieces = ids.iter().filter_map(|id| scene.piece(*id));
            Edit::Many(pieces.map(|it| Edit::put(it.moved_to(it.place.at.offset(by.x, by.y)))).collect())
        }
        (&Drag::Shift { by, .. }, ..) if by != IVec2::ZERO => {
            let (edit, moved) = panel.tools.selected.shifted(&scene, by);
            let fits = Scene::clone(&scene).edited(edit.clone()).is_ok();
            panel.send(Command::edit(edit));
            return fits.then_some(moved).into_iter().for_each(|it| panel.send(ToolCommand::Select(it)));
        }
        (&Drag::End { id, .. }, Some([fixed, moved]), _) => {
            let Some(wall) = scene.walls.get(id) else { return };
            let (from, to) = if wall.from == fixed { (fixed, moved) } else { (moved, fixed) };
            Edit::SetWall(id, Some(Wall { from, to, ..wall.clone() }))
        }
        (Drag::Draw { .. }, Some([from, to]), _) => match tool {
            Tool::Door => Edit::FitWall(Wall { from, to, ..panel.tools.settings.door.clone() }),
            Tool::Room if from.x != to.x && from.y != to.y => {
                scene.room(from, to, &panel.tools.settings.wall(from, to))
            }
            _ => Edit::AddWall(panel.tools.settings.wall(from, to)),
        },
        (&Drag::Frame { from }, _, Some(to)) if tool.paves() => {
            scene.paved([panel.tools.patch(square_at(from), square_at(to))])
        }
        (&Drag::Frame { from }, _, Some(to)) if tool == Tool::Select => {
            let extent = Vec2::new(scene.walls.size.width as f32, scene.walls.size.height as f32);
            let [from, to] = [from, to].map(|corner| corner.clamp(Vec2::NEG_ONE, extent + 1.0));
            return panel.reselect(|selection| {
                selection.0.retain(|_| pointer.shift);
                selection.add(things_in(&scene, Rect::from_corners(from, to)));
            });
        }
        _ => return,
    };
    panel.send(Command::edit(edit));
}

/// A quick stroke covers several squares in one frame.
fn brush(panel: &mut PanelContext, from: Vec2, to: Vec2, stroke: u64) {
    let (scene, tools) = (panel.scene(), &*panel.tools);
    let steps = (from.distance(to) * 4.0).ceil().clamp(1.0, 400.0) as u16;
    let spots = (0..=steps).map(|step| from.lerp(to, f32::from(step) / f32::from(steps)));
    let squares = spots.clone().map(square_at).filter(|square| scene.walls.size.holds(*square));
    let edits: Vec<_> = match tools.tool {
        Tool::Erase if tools.settings.erases_ground => scene.unpaved(squares).into_iter().collect(),
        Tool::Erase => spots.filter_map(|at| thing_at(&scene, at)).map(|it| erasure(&scene, it)).collect(),
        Tool::Ground | Tool::Height => {
            let is_new = |it: &Patch| {
                it.ground.is_some_and(|ground| scene.setting.patch_at(it.from) != Some(ground))
                    || it.elevation.is_some_and(|level| scene.walls.ground(it.from) != level)
            };
            let patches: Vec<_> = squares.map(|at| tools.patch(at, at)).filter(is_new).collect();
            (!patches.is_empty()).then(|| scene.paved(patches)).into_iter().collect()
        }
        _ => {
            let block = Some(Fabric { thickness: Thickness::BLOCK, ..tools.settings.fabric });
            let height = tools.settings.wall_height;
            let is_new =
                |at: Square| (scene.walls.view().block(at), scene.walls.block_height(at)) != (block, height);
            let free = squares.filter(|at| scene.pieces_on(*at).next().is_none() && is_new(*at));
            free.flat_map(|at| [Edit::SetBlock(at, block), Edit::SetBlockHeight(at, height)]).collect()
        }
    };
    if !edits.is_empty() {
        panel.send(GameCommand::Adjust(Edit::Many(edits), Gesture(stroke)));
    }
}
