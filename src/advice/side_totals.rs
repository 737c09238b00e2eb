//! A shot's odds added up by side.

use crate::odds::{Estimate, Luck, Odds};
use crate::scene::{Creature, PieceId, Scene};

/// As the gunner sees it. Those who are down already do not count.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct SideTotals {
    pub enemies_down: Estimate,
    pub enemy_damage: Estimate,
    /// Not counting the gunner.
    pub friends_down: Estimate,
    pub friend_hurt: Estimate,
}

impl SideTotals {
    pub fn of(scene: &Scene, gunner: Option<PieceId>, odds: &Odds) -> Option<Self> {
        let (id, gunner) = gunner.and_then(|id| Some((id, scene.piece(id)?.creature.as_ref()?)))?;
        let those = |relation: fn(&Creature, &Creature) -> bool| {
            let pieces =
                odds.pieces.keys().filter(move |other| **other != id).filter_map(|other| scene.piece(*other));
            pieces.filter(move |piece| {
                piece.creature.as_ref().is_some_and(|it| !it.is_down() && relation(it, gunner))
            })
        };
        Some(Self {
            enemies_down: those(Creature::is_enemy_of).filter_map(|piece| odds.down(piece)).sum(),
            enemy_damage: those(Creature::is_enemy_of).map(|piece| odds.mean_damage(piece.id)).sum(),
            friends_down: those(Creature::is_friend_of).filter_map(|piece| odds.down(piece)).sum(),
            friend_hurt: odds.luck(Luck::FriendHurt),
        })
    }
}
