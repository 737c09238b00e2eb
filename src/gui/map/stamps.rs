//! What the place tool puts down.

use bevy::prelude::*;

use super::picking::piece_at;
use crate::grid::Square;
use crate::gui::desk::{Hand, Stamp};
use crate::rules::{Item, ItemId, Size};
use crate::scene::{Container, Creature, Crew, Gun, Piece, Prop, Scene};

/// A generic creature.
pub(in crate::gui) struct Preset {
    pub name: &'static str,
    pub size: Size,
    pub hp: i32,
    pub ac: i16,
    attack: i16,
    pub usual_side: &'static str,
}

/// Offered in every scene, so that a new one has friends and enemies from the start.
pub(in crate::gui) const STOCK_SIDES: [&str; 2] = [PARTY, FOES];
const PARTY: &str = "party";
const FOES: &str = "foes";

pub(in crate::gui) const PRESETS: [Preset; 6] = [
    Preset { name: "soldier", size: Size::Medium, hp: 16, ac: 15, attack: 3, usual_side: PARTY },
    Preset { name: "commoner", size: Size::Medium, hp: 5, ac: 10, attack: 0, usual_side: PARTY },
    Preset { name: "veteran", size: Size::Medium, hp: 45, ac: 18, attack: 8, usual_side: PARTY },
    Preset { name: "goblin", size: Size::Small, hp: 5, ac: 14, attack: 2, usual_side: FOES },
    Preset { name: "ogre", size: Size::Large, hp: 40, ac: 16, attack: 7, usual_side: FOES },
    Preset { name: "giant", size: Size::Huge, hp: 110, ac: 20, attack: 14, usual_side: FOES },
];

pub(super) fn stamp(scene: &Scene, hand: &Hand, square: Square) -> Piece {
    let bare = |stem: &str| {
        let (id, label) = scene.fresh(stem);
        Piece::bare(id, label, square)
    };
    let creature = |&Preset { name, size, hp, ac, attack, .. }: &Preset| Piece {
        creature: Some(Creature { side: hand.side.clone(), size, hp, max_hp: hp, ac, attack, ..default() }),
        ..bare(name)
    };
    let item: &ItemId = match &hand.stamp {
        Stamp::Creature(preset) => return creature(&PRESETS[*preset]),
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
        (Some(Item::Weapon(_)), _) => Piece { gun, ..creature(&PRESETS[0]) },
        (Some(Item::Explosive(_)), _) => Piece { container: Some(Container::new(item.clone())), ..object },
        _ => Piece { prop: Some(Prop(item.clone())), ..object },
    }
}
