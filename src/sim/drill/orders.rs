//! What each order and tactic comes to this turn.

use super::{Deed, Refusal};
use crate::grid::{Feet, Place};
use crate::rules::Condition;
use crate::scene::{Creature, Mark, PieceId, StandingOrder, Tactic, Verb};
use crate::sim::field::{Field, Seen};
use crate::sim::{Action, Event, Job, Sim};

impl Sim {
    pub(super) fn decide(&mut self, order: &StandingOrder) -> Result<Deed, Refusal> {
        let by = order.by;
        match (order.verb, order.at) {
            (Verb::Fire | Verb::Throw, _) => self.fire(order),
            (Verb::Hold, _) => self.hold(order),
            (Verb::Load, _) => self.field().load(by, order.rush),
            (Verb::Clear, _) => self.field().clear(by),
            (Verb::Dismantle | Verb::Assemble, _) => self.field().rig(by, order.verb == Verb::Dismantle),
            (Verb::Wait, _) => {
                Ok(Deed::of(Event::Waited)
                    .finishing(!order.repeat && order.rounds.is_none_or(|left| left <= 1)))
            }
            (Verb::Move, Some(mark)) => {
                let (deed, arrives) = self.walk(by, mark, 1)?;
                Ok(Deed { free: deed.events.is_empty() && arrives, ..deed.finishing(arrives) })
            }
            (Verb::Strike, at) => {
                let field = self.field();
                let target = match at {
                    Some(Mark::Piece(target))
                        if field.creature(target).is_some_and(Creature::is_standing) =>
                    {
                        target
                    }
                    Some(_) => return Err(Refusal::TargetDown),
                    None => *field.enemies(by).first().ok_or(Refusal::NoTarget)?,
                };
                let deed = self.close_with(by, target, 1)?;
                Ok(Deed { finishes: deed.action.is_some() && !order.repeat, ..deed })
            }
            (Verb::Light, Some(Mark::Piece(container))) => {
                let unlit = self
                    .field()
                    .piece(container)
                    .and_then(|it| it.container)
                    .is_some_and(|it| !it.detonated && it.fuse.is_none());
                let lit = Event::FuseLit {
                    container,
                    rounds: order.rounds.unwrap_or(StandingOrder::USUAL_FUSE).max(1),
                };
                if unlit { self.go_and(by, container, lit) } else { Err(Refusal::NothingToDo) }
            }
            (Verb::Serve, Some(Mark::Piece(gun))) => match self.field().is_short_of_hands(gun, by)? {
                true => self.go_and(by, gun, Event::Joined { gun }),
                false => Ok(Deed::of(Event::Waited)),
            },
            (Verb::Move | Verb::Light | Verb::Serve, _) => Err(Refusal::NothingToDo),
        }
    }

    pub(super) fn follow_tactic(&mut self, actor: PieceId) -> Deed {
        let field = self.field();
        // A gun with nothing to do leaves its crew free to fight.
        let Some(creature) = field.creature(actor) else { return Deed { free: true, ..Deed::default() } };
        if creature.conditions.has(Condition::Burning) && creature.conditions.fire.is_some() {
            return Deed { action: Some(Action::Work { on: actor, job: Job::PutOut }), ..Deed::default() };
        }
        let (tactic, enemies) = (creature.tactic, field.enemies(actor));
        let Some(&nearest) = enemies.first() else { return Deed::default() };
        let (target, moves) = match tactic {
            _ if field.in_reach(actor, nearest) => (nearest, 0),
            Tactic::Hold => return Deed::default(),
            Tactic::Advance | Tactic::Shoot => (nearest, 1),
            Tactic::Charge => {
                (enemies.iter().copied().find(|enemy| field.serves_a_gun(*enemy)).unwrap_or(nearest), 2)
            }
        };
        let shot = (tactic == Tactic::Shoot && moves > 0)
            .then(|| self.fire(&StandingOrder::new(actor, Verb::Fire, None)).ok());
        shot.flatten().or_else(|| self.close_with(actor, target, moves).ok()).unwrap_or_default()
    }

    /// Moves up to a piece, and does something there if that leaves it in reach.
    fn go_and(&mut self, by: PieceId, piece: PieceId, event: Event) -> Result<Deed, Refusal> {
        self.field().creature(by).ok_or(Refusal::NothingToDo)?;
        let (deed, arrives) = self.walk(by, Mark::Piece(piece), 1)?;
        Ok(if arrives { deed.then(Deed::of(event)).finishing(true) } else { deed })
    }

    fn close_with(&mut self, by: PieceId, target: PieceId, moves: u32) -> Result<Deed, Refusal> {
        self.field().creature(by).ok_or(Refusal::NothingToDo)?;
        let (deed, arrives) = self.walk(by, Mark::Piece(target), moves)?;
        Ok(Deed { action: arrives.then_some(Action::Strike { by, target }), ..deed })
    }

    /// Loads meanwhile. The order after it starts in the same turn that the condition is met.
    fn hold(&mut self, order: &StandingOrder) -> Result<Deed, Refusal> {
        let field = self.field();
        let enemies = field.enemies(order.by);
        let near = |limit: Feet| {
            enemies
                .first()
                .is_some_and(|enemy| field.gap(order.by, *enemy).is_some_and(|gap| gap.within(limit)))
        };
        if order.within.is_some_and(near) {
            return Ok(Deed { finishes: true, free: true, ..Deed::default() });
        }
        if let Some(wanted) = order.in_line
            && let Some(&target) = enemies
                .iter()
                .find(|enemy| self.enemies_in_shot(order.by, **enemy, &enemies) >= wanted.into())
        {
            return Ok(Deed { finishes: true, free: true, ..Deed::of(Event::Sighted { target }) });
        }
        let loading = self.field().load(order.by, order.rush).ok().filter(|deed| !deed.free);
        Ok(loading.unwrap_or_else(|| Deed::of(Event::Waited)).finishing(false))
    }

    /// How many of `enemies` a shot at `target` has any chance to hit, if it has a chance at `target`.
    pub(super) fn enemies_in_shot(&mut self, by: PieceId, target: PieceId, enemies: &[PieceId]) -> usize {
        let Ok(footprint) = self.footprint(Action::Shoot { by, at: Mark::Piece(target) }) else { return 0 };
        let possible = footprint.targets.iter().filter(|it| {
            enemies.contains(&it.id) && it.attack.is_none_or(|attack| attack.needs.chance() > 0.0)
        });
        if possible.clone().any(|it| it.id == target) { possible.count() } else { 0 }
    }
}

impl Field<'_, '_> {
    /// The creature that stands for a piece: itself, or the first of its crew.
    pub(in crate::sim) fn leader(&self, piece: &Seen<'_>) -> Option<(PieceId, &Creature)> {
        let id = piece.crew.map_or(Some(piece.id), |crew| crew.members.first())?;
        Some((*id, self.creature(*id)?))
    }

    /// Those who can work for a piece now: on their feet, not stunned, and no more than two squares from it.
    pub(in crate::sim) fn hands(&self, piece: &Seen<'_>) -> smallvec::SmallVec<[PieceId; 4]> {
        let able = |other: &Seen<'_>| {
            let (here, there) = piece.place.facing(*other.place);
            here.x.abs_diff(there.x).max(here.y.abs_diff(there.y)) <= 2
                && other.creature.is_some_and(|it| !it.conditions.has(Condition::Stunned))
        };
        let mut hands = self.servants(piece);
        hands.retain(
            |id| if id == piece.id { able(piece) } else { self.piece(*id).is_some_and(|it| able(&it)) },
        );
        hands
    }

    fn gap(&self, a: PieceId, b: PieceId) -> Option<crate::grid::Distance> {
        let (here, there) = self.piece(a)?.place.facing(*self.piece(b)?.place);
        Some(self.distance(here, there))
    }

    /// Those who are standing, nearest first.
    pub(super) fn enemies(&self, of: PieceId) -> smallvec::SmallVec<[PieceId; 8]> {
        let Some((place, own)) =
            self.piece(of).and_then(|piece| Some((*piece.place, self.leader(&piece)?.1)))
        else {
            return Default::default();
        };
        let hostile = self.creatures().filter(|(.., it)| it.is_standing() && it.is_enemy_of(own));
        let mut ranked: smallvec::SmallVec<[_; 8]> = hostile
            .map(|(id, theirs, _)| {
                let (here, there) = place.facing(theirs);
                (self.distance(here, there), id)
            })
            .collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, id)| id).collect()
    }

    fn in_reach(&self, a: PieceId, b: PieceId) -> bool {
        self.piece(a).zip(self.piece(b)).is_some_and(|(a, b)| self.next_to(*a.place, *b.place))
    }

    pub(super) fn next_to(&self, a: Place, b: Place) -> bool {
        let (here, there) = a.facing(b);
        here.x.abs_diff(there.x).max(here.y.abs_diff(there.y)) <= 1 && self.view().clear(here, there)
    }

    fn serves_a_gun(&self, id: PieceId) -> bool {
        self.everyone().filter_map(|piece| piece.crew).any(|crew| crew.members.contains(&id))
    }

    fn is_short_of_hands(&self, gun: PieceId, volunteer: PieceId) -> Result<bool, Refusal> {
        let piece = self.piece(gun).ok_or(Refusal::NoGun)?;
        let (crew, weapon) =
            piece.crew.zip(piece.gun.and_then(|gun| self.rules.weapon(&gun.item))).ok_or(Refusal::NoGun)?;
        if crew.members.contains(&volunteer) {
            return Err(Refusal::NothingToDo);
        }
        Ok(self.hands(&piece).len() < weapon.crew.max(1).into())
    }
}
