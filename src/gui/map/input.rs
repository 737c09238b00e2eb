//! The mouse on the map: what each tool makes of a hover, a click and a drag.

use bevy::prelude::*;
use bevy_egui::egui::{self, CursorIcon, PointerButton, Response};

use super::walls::drawn_width;
use super::{Viewpoint, spot};
use crate::grid::{Fabric, Place, Point, SectionId, Square, Thickness, Wall};
use crate::gui::Command;
use crate::gui::desk::{Desk, Hand, Stamp, Thing, Tool};
use crate::gui::drill::give;
use crate::gui::theme::Screen;
use crate::rules::{Item, ItemId, Size};
use crate::scene::{Container, Creature, Crew, Edit, Gun, Mark, Patch, Piece, PieceId, Prop, Scene, Setting};
use crate::sim::Action;

/// Generic creatures: a name, a size, hit points, armour class and attack bonus.
pub(in crate::gui) const PRESETS: [(&str, Size, i32, i16, i16); 6] = [
    ("soldier", Size::Medium, 16, 15, 3),
    ("commoner", Size::Medium, 5, 10, 0),
    ("veteran", Size::Medium, 45, 18, 8),
    ("goblin", Size::Small, 5, 14, 2),
    ("ogre", Size::Large, 40, 16, 7),
    ("giant", Size::Huge, 110, 20, 14),
];

#[derive(Resource, Default)]
pub(super) struct Pointer {
    /// In squares, while it is over the map's part of the window.
    pub at: Option<Vec2>,
    /// The same, on the nearest corner unless Shift is held.
    pub snapped: Vec2,
    pub drag: Option<Drag>,
    /// Counts presses, so that each stroke of a brush is its own step to undo.
    strokes: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Drag {
    Pan,
    /// With where it was picked up, from its top left square.
    Carry {
        id: PieceId,
        grip: IVec2,
        place: Place,
    },
    Wall {
        from: Vec2,
    },
    Ground {
        from: Square,
    },
    Brush,
}

impl Pointer {
    pub fn carrying(&self) -> Option<(PieceId, Place)> {
        if let Some(Drag::Carry { id, place, .. }) = self.drag { Some((id, place)) } else { None }
    }
}

pub(super) fn square_at(spot: Vec2) -> Square {
    Square::new(spot.x.floor() as i32, spot.y.floor() as i32)
}

fn point_at(spot: Vec2) -> Point {
    Point::from_squares(spot.to_array().map(|n| (f64::from(n) * 100.0).round() / 100.0))
}

/// A standing creature hides an object, and an object the fallen.
fn piece_at(scene: &Scene, square: Square) -> Option<&Piece> {
    let height = |piece: &&Piece| {
        piece.creature.as_ref().map_or(u8::from(!piece.is_gone()), |it| 2 * u8::from(it.is_standing()))
    };
    scene.pieces_on(square).max_by_key(height)
}

fn section_at(scene: &Scene, at: Vec2) -> Option<SectionId> {
    let square = square_at(at);
    let walls = square.around(1).flat_map(|near| scene.walls.near(near));
    let sections = walls.flat_map(|(id, wall)| (0..wall.sections()).map(move |index| (id, wall, index)));
    let within = sections.filter_map(|(id, wall, index)| {
        let (from, to) = wall.section_ends(index);
        let away = Segment2d::new(spot(from), spot(to)).closest_point(at).distance(at);
        (away <= drawn_width(wall.fabric.thickness) / 2.0 + 0.08)
            .then_some((away, SectionId::Wall(id, index)))
    });
    within
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, section)| section)
        .or(scene.walls.block(square).map(|_| SectionId::Block(square)))
}

pub(super) fn thing_at(scene: &Scene, at: Vec2) -> Option<Thing> {
    let piece = piece_at(scene, square_at(at));
    let on_token =
        piece.filter(|piece| super::middle(piece.place).distance(at) < 0.4 * piece.place.span as f32);
    let piece = |piece: Option<&Piece>| piece.map(|piece| Thing::Piece(piece.id));
    piece(on_token).or(section_at(scene, at).map(Thing::Section)).or(piece(piece_at(scene, square_at(at))))
}

pub(super) fn handle(
    mut screen: Screen,
    mut desk: Desk,
    mut view: ResMut<Viewpoint>,
    mut pointer: ResMut<Pointer>,
) -> Result {
    screen.take("map", |ui| {
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), egui::Sense::click_and_drag());
        (view.rect, view.ui_zoom) = (response.rect, ui.ctx().zoom_factor());
        let position = response.interact_pointer_pos().or(response.hover_pos());
        if let Some(position) = response.hover_pos() {
            let factor = ui.input(|input| (input.smooth_scroll_delta.y / 300.0).exp() * input.zoom_delta());
            if factor != 1.0 {
                view.zoom(factor, position);
            }
        }
        let (scene, free) = (desk.scene(), ui.input(|input| input.modifiers.shift));
        let extent = Vec2::new(scene.walls.size.width as f32, scene.walls.size.height as f32);
        let snap = |at: Vec2| if free { at } else { at.round() }.clamp(Vec2::ZERO, extent);
        pointer.at = position.map(|position| view.to_map(position));
        pointer.snapped = pointer.at.map_or(pointer.snapped, snap);

        if response.drag_started() {
            let origin = ui.input(|input| input.pointer.press_origin()).map(|origin| view.to_map(origin));
            let tool_drag = origin
                .filter(|_| response.dragged_by(PointerButton::Primary))
                .map(|at| begin_drag(&scene, desk.hand.tool, at, snap(at)));
            (pointer.drag, pointer.strokes) = (Some(tool_drag.unwrap_or(Drag::Pan)), pointer.strokes + 1);
            if let (Some(Drag::Brush), Some(at)) = (pointer.drag, origin) {
                brush(&mut desk, at, pointer.strokes);
            }
        }
        drag(&mut desk, &mut view, &mut pointer, &response);
        let over_map =
            pointer.at.filter(|at| pointer.drag.is_none() && scene.walls.size.holds(square_at(*at)));
        let hovered = over_map.and_then(|at| question(&scene, &desk.hand, at));
        if desk.hand.hovered != hovered {
            // With nothing pinned for this tool, the card keeps the last thing asked about.
            let last = std::mem::take(&mut desk.hand.hovered);
            if hovered.is_none() && desk.hand.question().is_none() && last.is_some() {
                desk.hand.pinned = last;
            }
            desk.hand.hovered = hovered;
        }
        let Some(at) = over_map else { return };
        if response.clicked_by(PointerButton::Primary) {
            pointer.strokes += 1;
            click(&mut desk, at, pointer.strokes, response.double_clicked());
        } else if response.secondary_clicked() {
            match (hovered, thing_at(&scene, at)) {
                (Some(action), _) => desk.hand.pinned = Some(action),
                (None, Some(thing)) => desk.hand.select(thing),
                (None, None) => {}
            }
        }
        ui.ctx().set_cursor_icon(if desk.hand.tool == Tool::Select {
            CursorIcon::Default
        } else {
            CursorIcon::Crosshair
        });
    })
}

/// What the tool would do at a spot.
fn question(scene: &Scene, hand: &Hand, at: Vec2) -> Option<Action> {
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
        Tool::Measure => Some(Action::Measure { corner: square_at(at.round()), radius: hand.radius }),
        _ => None,
    }
}

fn click(desk: &mut Desk, at: Vec2, stroke: u32, twice: bool) {
    let (scene, square) = (desk.scene(), square_at(at));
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
        Tool::Select => {
            desk.hand.selected = thing_at(&scene, at);
            match piece_at(&scene, square).filter(|_| twice) {
                Some(piece) if piece.container.is_some() => desk.hand.take_powder(piece.id),
                piece => piece
                    .and_then(|piece| scene.gun_of(piece))
                    .into_iter()
                    .for_each(|gun| desk.hand.take_gun(gun.id)),
            }
        }
        Tool::Orders => match (desk.hand.pending, piece_at(&scene, square)) {
            (Some(pending), Some(piece)) => give(desk, pending, Some(Mark::Piece(piece.id))),
            (Some(pending), None) => give(desk, pending, Some(Mark::Square(square))),
            (None, piece) => desk.hand.selected = piece.map(|piece| Thing::Piece(piece.id)),
        },
        Tool::Demolish => {
            desk.hand.selected = section_at(&scene, at).map(Thing::Section).or(desk.hand.selected)
        }
        Tool::Place => {
            let piece = stamp(&scene, &desk.hand, square);
            desk.hand.selected = Some(Thing::Piece(piece.id));
            desk.hand.gun = piece.gun.as_ref().map(|_| piece.id).or(desk.hand.gun);
            desk.send(Command::edit(Edit::put(piece)));
        }
        Tool::Ground => lay_ground(desk, square, square),
        Tool::Block | Tool::Erase => brush(desk, at, stroke),
        Tool::Wall => desk.hand.selected = section_at(&scene, at).map(Thing::Section),
    }
}

fn begin_drag(scene: &Scene, tool: Tool, at: Vec2, snapped: Vec2) -> Drag {
    let square = square_at(at);
    match (tool, piece_at(scene, square)) {
        (Tool::Wall, _) => Drag::Wall { from: snapped },
        (Tool::Ground, _) => Drag::Ground { from: square },
        (Tool::Block | Tool::Erase, _) => Drag::Brush,
        (_, Some(&Piece { id, place, .. })) => {
            Drag::Carry { id, place, grip: IVec2::new(square.x - place.at.x, square.y - place.at.y) }
        }
        (_, None) => Drag::Pan,
    }
}

fn drag(desk: &mut Desk, view: &mut Viewpoint, pointer: &mut Pointer, response: &Response) {
    match (&mut pointer.drag, pointer.at) {
        (Some(Drag::Pan), _) => view.pan(response.drag_delta()),
        (Some(Drag::Carry { grip, place, .. }), Some(at)) => {
            place.at = square_at(at).offset(-grip.x, -grip.y)
        }
        (Some(Drag::Brush), Some(at)) => {
            // A quick stroke covers several squares in one frame.
            let from = at - Vec2::from(<[f32; 2]>::from(response.drag_delta())) / view.scale;
            let steps = (from.distance(at) * 4.0).ceil().clamp(1.0, 400.0) as u16;
            let spots = (1..=steps).map(|step| from.lerp(at, f32::from(step) / f32::from(steps)));
            brush_along(desk, spots, pointer.strokes);
        }
        _ => {}
    }
    if response.dragged() {
        return;
    }
    let scene = desk.scene();
    match (pointer.drag.take(), pointer.at) {
        (Some(Drag::Carry { id, place, .. }), _) => {
            let moved =
                scene.piece(id).filter(|piece| piece.place != place).map(|piece| piece.moved_to(place.at));
            moved.into_iter().for_each(|piece| desk.send(Command::edit(Edit::put(piece))));
        }
        (Some(Drag::Wall { from }), _) if from.distance(pointer.snapped) > 0.05 => {
            let Hand { fabric, wall_kind: kind, .. } = *desk.hand;
            let wall = Wall {
                name: None,
                from: point_at(from),
                to: point_at(pointer.snapped),
                fabric,
                kind,
                open: false,
                locked: false,
            };
            desk.send(Command::edit(Edit::AddWall(wall)));
        }
        (Some(Drag::Ground { from }), Some(at)) => lay_ground(desk, from, square_at(at)),
        _ => {}
    }
}

fn brush(desk: &mut Desk, at: Vec2, stroke: u32) {
    brush_along(desk, [at].into_iter(), stroke);
}

fn brush_along(desk: &mut Desk, spots: impl Iterator<Item = Vec2>, stroke: u32) {
    let (scene, fabric) = (desk.scene(), Fabric { thickness: Thickness::BLOCK, ..desk.hand.fabric });
    let edit = |at: Vec2| {
        if desk.hand.tool == Tool::Erase {
            return thing_at(&scene, at).map(Thing::removal);
        }
        let square = square_at(at);
        let free = scene.walls.size.holds(square) && scene.pieces_on(square).next().is_none();
        (free && scene.walls.view().block(square) != Some(fabric))
            .then_some(Edit::SetBlock(square, Some(fabric)))
    };
    let edits: Vec<_> = spots.filter_map(edit).collect();
    if !edits.is_empty() {
        desk.send(Command::Adjust(Edit::Many(edits), egui::Id::new(("stroke", stroke))));
    }
}

fn lay_ground(desk: &mut Desk, from: Square, to: Square) {
    let scene = desk.scene();
    let size = scene.walls.size;
    let on_map =
        |square: Square| Square::new(square.x.clamp(0, size.width - 1), square.y.clamp(0, size.height - 1));
    let new = Patch { ground: desk.hand.ground, from: on_map(from), to: on_map(to) };
    let showing =
        scene.setting.patches.iter().copied().filter(|old| !(new.holds(old.from) && new.holds(old.to)));
    desk.send(Command::edit(Edit::SetSetting(Setting {
        patches: showing.chain([new]).collect(),
        ..scene.setting.clone()
    })));
}

fn stamp(scene: &Scene, hand: &Hand, square: Square) -> Piece {
    let bare = |stem: &str| {
        let (id, label) = scene.fresh(stem);
        Piece::bare(id, label, square)
    };
    let creature = |(name, size, hp, ac, attack): (&str, Size, i32, i16, i16)| Piece {
        creature: Some(Creature { side: hand.side.clone(), size, hp, max_hp: hp, ac, attack, ..default() }),
        ..bare(name)
    };
    let item: &ItemId = match &hand.stamp {
        Stamp::Creature(preset) => return creature(PRESETS[*preset]),
        Stamp::Item(item) => item,
    };
    let (gun, object) = (Some(Gun::new(item.clone())), bare(item.name.as_ref()));
    let holder = piece_at(scene, square).filter(|piece| piece.creature.is_some());
    match (scene.rules.item(item), holder) {
        (Some(Item::Weapon(weapon)), _) if weapon.crew > 0 => {
            // Whoever of one side stands next to it, and has no gun, becomes its crew.
            let near = scene
                .pieces
                .iter()
                .filter(|it| square.around(1).any(|next| it.place.nearest_to(next) == next));
            let mut free = near
                .filter(|it| scene.gun_of(it).is_none())
                .filter_map(|it| Some((it.id, &it.creature.as_ref()?.side)))
                .peekable();
            let side = free.peek().map(|(_, side)| *side);
            let members = free.filter(|(_, other)| Some(*other) == side).map(|(id, _)| id).collect();
            Piece { gun, crew: Some(Crew { members, ..default() }), ..object }
        }
        (Some(held), Some(holder)) if held.can_be_held() => Piece { gun, ..holder.clone() },
        (Some(Item::Weapon(_)), _) => Piece { gun, ..creature(PRESETS[0]) },
        (Some(Item::Explosive(_)), _) => Piece { container: Some(Container::new(item.clone())), ..object },
        _ => Piece { prop: Some(Prop(item.clone())), ..object },
    }
}
