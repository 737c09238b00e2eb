//! What the place tool puts down.

use bevy::prelude::*;

use crate::grid::{Place, Square};
use crate::gui::state::{Command, Notice, PlacedSide, Stamp, Thing, ToolCommand, ToolSettings, piece_at};
use crate::gui::toolkit::PanelContext;
use crate::report::figures::capital;
use crate::rules::{Item, ItemId, Name, Size};
use crate::scene::{Container, Creature, Crew, Edit, Gun, Piece, Prop, Scene};

/// A generic creature.
pub(super) struct Preset {
    pub name: &'static str,
    pub size: Size,
    pub hp: i32,
    pub ac: i16,
    attack: i16,
    pub usual_side: &'static str,
}

pub(super) const PRESETS: [Preset; 6] = [
    Preset { name: "soldier", size: Size::Medium, hp: 16, ac: 15, attack: 3, usual_side: Scene::PARTY },
    Preset { name: "commoner", size: Size::Medium, hp: 5, ac: 10, attack: 0, usual_side: Scene::PARTY },
    Preset { name: "veteran", size: Size::Medium, hp: 45, ac: 18, attack: 8, usual_side: Scene::PARTY },
    Preset { name: "goblin", size: Size::Small, hp: 5, ac: 14, attack: 2, usual_side: Scene::FOES },
    Preset { name: "ogre", size: Size::Large, hp: 40, ac: 16, attack: 7, usual_side: Scene::FOES },
    Preset { name: "giant", size: Size::Huge, hp: 110, ac: 20, attack: 14, usual_side: Scene::FOES },
];

/// The scene's sides, with two stock ones to start a blank map with.
pub(super) fn side_choices(scene: &Scene, current: Option<&Name>) -> Vec<(Option<Name>, String)> {
    let stock = [Scene::PARTY, Scene::FOES].map(Name::new);
    let known: indexmap::IndexSet<_> =
        scene.sides().into_iter().chain(stock).chain(current.cloned()).collect();
    let named = known.into_iter().map(|name| (Some(name.clone()), capital(name.as_ref())));
    named.chain([(None, "None".into())]).collect()
}

pub(super) fn place(panel: &mut PanelContext, square: Square) {
    let scene = panel.scene();
    let piece = stamp(&scene, &panel.tools.settings, square);
    let joined = gun_to_join(&scene, &piece);
    let edit = Edit::Many([&piece].into_iter().chain(&joined).cloned().map(Edit::put).collect());
    if let Err(problem) = Scene::clone(&scene).edited(edit.clone()) {
        return panel.send(Notice::from(problem));
    }
    panel.send(Command::edit(edit));
    panel.send(ToolCommand::Select(Some(Thing::Piece(piece.id)).into()));
    if piece.gun.is_some() {
        panel.send(ToolCommand::Arm(piece.id));
    }
    let name = capital(piece.label.shown());
    if let Some(gun) = joined {
        panel.send(Notice::News(format!("{name} joins the crew of {}.", gun.label.shown())));
    } else if piece.crew.is_some_and(|crew| crew.members.is_empty()) {
        panel.send(Notice::Warning(format!("{name} has no crew yet. Place creatures next to it.")));
    }
}

fn is_free_to_serve(scene: &Scene, piece: &Piece, gun: Square) -> bool {
    let near = piece.place.nearest_to(gun);
    piece.creature.as_ref().is_some_and(Creature::is_standing)
        && near.steps_to(gun) <= 1
        && scene.walls.view().clear(near, gun)
        && {
            let (here, there) = scene.walls.facing(piece.place, Place::one(gun));
            here.is_next_to(there)
        }
        && scene.gun_of(piece).is_none()
}

/// A gun next to a new creature that is not another side's, with the creature in its crew.
fn gun_to_join(scene: &Scene, new: &Piece) -> Option<Piece> {
    let side = new.creature.as_ref()?.side.as_ref();
    scene.pieces.iter().filter(|gun| is_free_to_serve(scene, new, gun.place.at)).find_map(|gun| {
        let mut crew = gun.crew.clone()?;
        let is_welcome = crew.members.is_empty() || scene.side_of(gun.id) == side;
        crew.members.push(new.id);
        is_welcome.then(|| Piece { crew: Some(crew), ..gun.clone() })
    })
}

fn stamp(scene: &Scene, settings: &ToolSettings, square: Square) -> Piece {
    let side = |usual: &str| match &settings.side {
        PlacedSide::ByKind => Some(Name::new(usual)),
        PlacedSide::Chosen(side) => side.clone(),
    };
    let bare = |stem: &str| {
        let (id, label) = scene.fresh(stem);
        // On a block with a top, it stands on that.
        let place = Place {
            elevation: scene.walls.least_elevation(Place::one(square)).unwrap_or_default(),
            ..Place::one(square)
        };
        Piece { place, ..Piece::bare(id, label, square) }
    };
    let creature = |&Preset { name, size, hp, ac, attack, usual_side }: &Preset| Piece {
        creature: Some(Creature { side: side(usual_side), size, hp, max_hp: hp, ac, attack, ..default() }),
        ..bare(name)
    };
    let item: &ItemId = match &settings.stamp {
        Stamp::Creature(preset) => return creature(&PRESETS[*preset]),
        Stamp::Item(item) => item,
    };
    let (gun, object) = (Some(Gun::new(item.clone())), bare(item.name.as_ref()));
    let holder = piece_at(scene, square).filter(|piece| piece.creature.is_some());
    match (scene.rules.item(item), holder) {
        (Some(Item::Weapon(weapon)), _) if weapon.crew > 0 => {
            // Whoever of one side stands next to it, and has no gun, becomes its crew.
            let near = scene.pieces.iter().filter(|it| is_free_to_serve(scene, it, square));
            let mut free = near.filter_map(|it| Some((it.id, &it.creature.as_ref()?.side))).peekable();
            let side = free.peek().map(|(_, side)| *side);
            let members = free.filter(|(_, other)| Some(*other) == side).map(|(id, _)| id).collect();
            Piece { gun, crew: Some(Crew { members, ..default() }), ..object }
        }
        (Some(held), Some(holder)) if held.can_be_held() => Piece { gun, ..holder.clone() },
        (Some(Item::Weapon(_)), _) => Piece { gun, ..creature(&PRESETS[0]) },
        (Some(Item::Explosive(_)), _) => Piece { container: Some(Container::new(item.clone())), ..object },
        _ => Piece { prop: Some(Prop(item.clone())), ..object },
    }
}
