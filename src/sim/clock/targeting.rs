//! Whom a gun fires at when its order does not say.

use smallvec::SmallVec;

use crate::rules::Item;
use crate::scene::{Creature, Mark, PieceId, StandingOrder};
use crate::sim::field::{Detail, Field, PieceRef, Slot};
use crate::sim::script::Traced;
use crate::sim::trace::{self, Footprint};
use crate::sim::{Action, Reach, Refusal};

/// The enemies that a piece knows of, nearest first.
pub(super) fn enemies<'a>(field: &Field<'a>, piece: &PieceRef) -> SmallVec<[&'a Slot; 8]> {
    let known = field.roster.known_enemies(field.leader(piece).and_then(|it| it.side));
    let mut ranked: SmallVec<[_; 8]> =
        known.map(|enemy| (field.gap(piece.place, enemy.place), enemy)).collect();
    ranked.sort_unstable_by_key(|(gap, enemy)| (*gap, enemy.id));
    ranked.iter().map(|(_, enemy)| *enemy).collect()
}

/// The nearest known enemy within reach of a blow.
#[inline]
pub(super) fn enemy_next_to<'a>(field: &Field<'a>, who: &Slot) -> Option<&'a Slot> {
    let near = field.roster.known_enemies(who.side).filter(|enemy| field.next_to(who.place, enemy.place));
    let rank = |enemy: &Slot| (field.gap(who.place, enemy.place), enemy.id);
    near.min_by(|a, b| rank(a).cmp(&rank(b)))
}

/// Tries a gun's aims one after another.
pub(super) struct Sights<'a> {
    field: Field<'a>,
    gun: PieceId,
    footprint: Footprint,
}

impl<'a> Sights<'a> {
    pub fn new(field: &Field<'a>, gun: PieceId) -> Self {
        Self { field: Field { detail: Detail::Targets, ..*field }, gun, footprint: Footprint::default() }
    }

    fn aim(&mut self, at: Mark) -> Option<&Footprint> {
        trace::trace(&self.field, Action::Shoot { by: self.gun, at }, &mut self.footprint).ok()?;
        Some(&self.footprint)
    }

    /// Of hitting the piece aimed at, or whoever is first in the way of a shot at a square.
    pub fn chance(&mut self, at: Mark) -> f64 {
        let mut targets = self.aim(at).into_iter().flat_map(|it| &it.targets).filter(|it| it.in_reach);
        let target = targets.find(|target| at.square().is_some() || at == Mark::Piece(target.id));
        target.map_or(0.0, |target| target.attack.map_or(1.0, |attack| attack.chance()))
    }

    /// Aims at an enemy, and says why it should not be fired at.
    pub fn objection_to(&mut self, enemy: PieceId, risk_friends: bool) -> Option<Refusal> {
        if self.chance(Mark::Piece(enemy)) == 0.0 || self.is_curtained(enemy) {
            return Some(Refusal::NoTarget);
        }
        if self.field.creature(enemy).is_some_and(|it| it.traits.is_some() && self.is_harmless_to(it)) {
            return Some(Refusal::Immune);
        }
        (!risk_friends && self.endangers_a_friend(Mark::Piece(enemy))).then_some(Refusal::FriendInTheWay)
    }

    fn is_curtained(&self, enemy: PieceId) -> bool {
        let Field { walls, roster, .. } = self.field;
        let line = || Some(self.field.line_between(roster.get(self.gun)?.place, roster.get(enemy)?.place));
        walls.has_curtains() && line().is_some_and(|line| self.field.view().is_curtained(&line))
    }

    /// It is immune to all that the gun deals. What deals nothing, such as smoke, is thrown at anyone.
    fn is_harmless_to(&self, creature: &Creature) -> bool {
        let Some(gun) = self.field.piece(self.gun).and_then(|piece| piece.gun) else { return false };
        let kinds: Vec<_> = self.field.rules.item(&gun.item).into_iter().flat_map(Item::damage).collect();
        !kinds.is_empty() && kinds.iter().all(|it| self.field.guard(creature, it.kind).immune)
    }

    /// How many of `enemies` the last aim can hit.
    pub fn lines_up(&self, enemies: &[&Slot]) -> usize {
        self.footprint
            .targets
            .iter()
            .filter(|it| it.can_be_hit() && enemies.iter().any(|enemy| enemy.id == it.id))
            .count()
    }

    /// Of the last aim, with any chain that it can set off. The thrower counts as a friend.
    fn endangers_a_friend(&self, at: Mark) -> bool {
        let (field, footprint) = (&self.field, &self.footprint);
        let thrown = field.piece(self.gun).and_then(|piece| field.rules.explosive(&piece.gun?.item));
        if thrown.is_some_and(|explosive| !explosive.blast.does_damage()) {
            return false;
        }
        let side = footprint.gunner.and_then(|id| field.roster.get(id)?.side);
        let is_friend = |id| field.roster.get(id).is_some_and(|it| it.takes_room && it.is_friend_of(side));
        let struck = || footprint.targets.iter().filter(|it| it.can_be_hit()).map(|it| it.id);
        let by_chain = || {
            let action = Action::Shoot { by: self.gun, at };
            let reach = Traced::of(field, action).and_then(|first| Reach::of(field, action, first));
            reach.is_ok_and(|reach| reach.in_harms_way().any(is_friend))
        };
        struck().any(is_friend)
            || (struck().any(|id| field.roster.get(id).is_some_and(|it| it.parts.container)) && by_chain())
    }
}

/// The order's own mark if the gun carries there, or else the nearest enemy that it may and can hit.
pub(super) fn mark_for(field: &Field, piece: &PieceRef, order: &StandingOrder) -> Result<Mark, Refusal> {
    let mut sights = Sights::new(field, piece.id);
    if let Some(at) = order.at {
        let falls_short = sights.aim(at).ok_or(Refusal::NothingToDo)?.falls_short();
        return if falls_short { Err(Refusal::OutOfRange) } else { Ok(at) };
    }
    let mut enemies = enemies(field, piece);
    if let Some(laid_on) = piece.gun.filter(|gun| gun.drill.committed).and_then(|gun| gun.drill.laid_on) {
        enemies.sort_by_key(|enemy| !laid_on.is_on(enemy.id, enemy.place));
    }
    let mut why = Refusal::NoTarget;
    for enemy in enemies {
        match sights.objection_to(enemy.id, order.risk_friends) {
            None => return Ok(Mark::Piece(enemy.id)),
            Some(Refusal::FriendInTheWay) => why = Refusal::FriendInTheWay,
            Some(Refusal::Immune) if why == Refusal::NoTarget => why = Refusal::Immune,
            Some(_) => {}
        }
    }
    Err(why)
}
