//! How damage lands on a creature, a container or a wall.

use super::Table;
use crate::grid::SectionId;
use crate::rules::{DamageKind, Guard, OnObjects, Share, Triggers};
use crate::scene::PieceId;
use crate::sim::Event;

/// A creature's defences against each of the carried totals.
pub(super) type Guards = [(DamageKind, Guard); 2];

/// Each total is worked by itself: its share, and then the defences.
#[inline(always)]
pub(super) fn wound(
    who: PieceId,
    totals: [u32; 2],
    share: Share,
    guards: Option<&Guards>,
    table: &mut impl Table,
) {
    let [first, second] = totals.map(|total| share.of(total));
    let amount = match guards {
        None => first + second,
        Some([a, b]) => defend(who, first, *a, table) + defend(who, second, *b, table),
    };
    table.emit(Event::Damaged { target: who, amount });
}

#[inline]
pub(super) fn defend(
    who: PieceId,
    damage: u32,
    (kind, guard): (DamageKind, Guard),
    table: &mut impl Table,
) -> u32 {
    if guard != Guard::NONE && damage > 0 {
        table.emit(Event::Defended { who, kind, guard, damage });
    }
    guard.lets_through(damage)
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Object {
    Container { id: PieceId, hardness: Hardness, triggers: Triggers },
    Section { id: SectionId, hardness: Hardness, hp: u32 },
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Hardness {
    pub points: u32,
    pub halves_fire: bool,
    /// The multiple that it takes, before hardness.
    pub times: Share,
}

impl Hardness {
    #[inline(always)]
    fn lets_through(self, parts: &[(OnObjects, u32)]) -> u32 {
        let through = |&(kind, damage): &(OnObjects, u32)| {
            let halved = if self.halves_fire && kind.is_fire { Share::HALF } else { Share::FULL };
            halved.of(self.times.of(damage)).saturating_sub(self.points)
        };
        parts.iter().filter(|(kind, _)| kind.harms).map(through).sum()
    }
}

impl Object {
    /// Each kind of damage is reduced by hardness separately, and triggers count it before hardness.
    #[inline(always)]
    pub fn take(&self, parts: &[(OnObjects, u32)], table: &mut impl Table) {
        match *self {
            Self::Container { id, .. } if table.is_lit(id) => {}
            Self::Container { id, hardness, triggers } => {
                table.emit(Event::Damaged { target: id, amount: hardness.lets_through(parts) });
                let sets_it_off = |(kind, damage): &&(OnObjects, u32)| {
                    kind.sets_off_as.is_some_and(|way| triggers.met_by(way, *damage))
                };
                if let Some(&(OnObjects { kind, .. }, damage)) = parts.iter().find(sets_it_off) {
                    table.emit(Event::Lit { container: id, kind, damage });
                }
            }
            Self::Section { id, hardness, hp } => {
                let amount = hardness.lets_through(parts);
                let breaks = table.worn(id) + amount >= hp;
                table.emit(Event::SectionDamaged { section: id, amount });
                if breaks {
                    table.emit(Event::Breached { section: id });
                }
            }
        }
    }
}
