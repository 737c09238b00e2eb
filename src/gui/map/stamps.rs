//! What the place tool puts down.

use bevy::prelude::*;

use super::picking::piece_at;
use crate::grid::Square;
use crate::gui::desk::{Hand, Stamp};
use crate::rules::{Item, ItemId, Size};
use crate::scene::{Container, Creature, Crew, Gun, Piece, Prop, Scene};

/// Generic creatures: a name, a size, hit points, armour class and attack bonus.
pub(in crate::gui) const PRESETS: [(&str, Size, i32, i16, i16); 6] = [
    ("soldier", Size::Medium, 16, 15, 3),
    ("commoner", Size::Medium, 5, 10, 0),
    ("veteran", Size::Medium, 45, 18, 8),
    ("goblin", Size::Small, 5, 14, 2),
    ("ogre", Size::Large, 40, 16, 7),
    ("giant", Size::Huge, 110, 20, 14),
];

pub(super) fn stamp(scene: &Scene, hand: &Hand, square: Square) -> Piece {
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
