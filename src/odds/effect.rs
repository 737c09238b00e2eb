//! What the odds count out of each event. Enumeration and sampling share it.

use crate::grid::SectionId;
use crate::rules::{Condition, GunState};
use crate::scene::PieceId;
use crate::sim::{AttackResult, Event};

/// Something that can befall one piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Fate {
    /// Struck by a shot, or caught in a blast.
    Hit,
    Detonates,
    Suffers(Condition),
}

impl Fate {
    pub(super) const COUNT: usize = 2 + Condition::ALL.len();

    pub(super) fn index(self) -> usize {
        match self {
            Self::Hit => 0,
            Self::Detonates => 1,
            Self::Suffers(condition) => 2 + condition as usize,
        }
    }
}

/// Something that can happen to the shot as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Luck {
    Misfire,
    /// It needs a repair, or is beyond one.
    GunBroken,
    GunDestroyed,
    /// Someone on the gunner's side, other than the gunner, takes damage.
    FriendHurt,
}

impl Luck {
    pub(super) const ALL: [Self; 4] = [Self::Misfire, Self::GunBroken, Self::GunDestroyed, Self::FriendHurt];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Figure {
    Damage(PieceId),
    Fate(PieceId, Fate),
    Breach(SectionId),
    WallDamage(SectionId),
    Luck(Luck),
}

/// Calls `add` with each figure that an event adds to, and by how much.
#[inline(always)]
pub(super) fn count(event: Event, mut add: impl FnMut(Figure, u32)) {
    let mut gun_left = |state: GunState| {
        if state >= GunState::Broken {
            add(Figure::Luck(Luck::GunBroken), 1);
        }
        if state == GunState::Destroyed {
            add(Figure::Luck(Luck::GunDestroyed), 1);
        }
    };
    match event {
        Event::GunLeft { state } => gun_left(state),
        Event::Failed { repair, .. } => {
            gun_left(if repair.is_some() { GunState::Broken } else { GunState::Destroyed });
            add(Figure::Luck(Luck::Misfire), 1);
        }
        Event::Attacked { result: AttackResult::Misfire, .. } | Event::TableRolled { fires: false, .. } => {
            add(Figure::Luck(Luck::Misfire), 1);
        }
        Event::Damaged { target, amount } => {
            add(Figure::Fate(target, Fate::Hit), 1);
            add(Figure::Damage(target), amount);
        }
        Event::Afflicted { who, condition, .. } => add(Figure::Fate(who, Fate::Suffers(condition)), 1),
        Event::SetAlight { who, .. } => add(Figure::Fate(who, Fate::Suffers(Condition::Burning)), 1),
        Event::Lit { container, .. } => add(Figure::Fate(container, Fate::Detonates), 1),
        Event::SectionDamaged { section, amount: amount @ 1.. } => add(Figure::WallDamage(section), amount),
        Event::Breached { section } => add(Figure::Breach(section), 1),
        _ => {}
    }
}
