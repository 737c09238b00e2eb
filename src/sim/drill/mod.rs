//! The round clock. Each actor's order or tactic is turned into a [`Deed`], which changes nothing, and then done.

mod apply;
mod gunnery;
mod orders;
mod routes;
mod standing;

use smallvec::SmallVec;

pub(super) use apply::systems as apply_systems;
pub(super) use routes::Routes;
pub(crate) use standing::Ending;

use super::field::Seen;
use super::{Action, Event, Footprint, Sim};
use crate::rules::{Condition, DamageKind, GunState};
use crate::scene::{Creature, Initiative, PieceId, Setting, StandingOrder};

/// What one turn comes to.
#[derive(Debug, Default)]
struct Deed {
    events: SmallVec<[Event; 3]>,
    /// Resolved after the events.
    action: Option<Action>,
    /// The order is carried out.
    finishes: bool,
    /// It takes no time, so the actor goes on to its next order.
    free: bool,
}

impl Deed {
    fn of(event: Event) -> Self {
        Self { events: [event].into_iter().collect(), ..Self::default() }
    }

    fn finishing(self, finishes: bool) -> Self {
        Self { finishes, ..self }
    }

    fn then(mut self, next: Self) -> Self {
        self.events.extend(next.events);
        Self { events: self.events, ..next }
    }
}

/// Why an order cannot be carried out. It costs nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    HasActed,
    NobodyAble,
    NoGun,
    Gun(GunState),
    Fizzing,
    TakenApart,
    OutOfStock,
    OffTether,
    NoTarget,
    OutOfRange,
    TargetDown,
    NoWay,
    NoCart,
    NothingToDo,
}

impl Refusal {
    /// Whether it may well be over by the next round, so that the order is kept.
    fn passes(self) -> bool {
        matches!(self, Self::HasActed | Self::NobodyAble | Self::Fizzing | Self::NoTarget | Self::OutOfRange)
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Gun(state) => return write!(f, "the gun is {state}"),
            Self::HasActed => "it has had its turn this round",
            Self::NobodyAble => "nobody is fit and near enough to do it",
            Self::NoGun => "there is no gun for that",
            Self::Fizzing => "the last charge is still fizzing",
            Self::TakenApart => "the gun is in pieces",
            Self::OutOfStock => "the powder or shot has run out",
            Self::OffTether => "the gun is cut off from its fuel",
            Self::NoTarget => "no enemy can be hit from here",
            Self::OutOfRange => "the target is out of range",
            Self::TargetDown => "the target is down or gone",
            Self::NoWay => "there is no way there",
            Self::NoCart => "it has no cart",
            Self::NothingToDo => "there is nothing there to do",
        })
    }
}

impl Sim {
    /// Everyone who has not acted follows their orders, and then the round ends.
    pub fn play_round(&mut self, seen: &mut impl FnMut(&Footprint)) {
        for actor in self.initiative() {
            self.take_turn(actor, seen);
        }
        self.end_round(seen);
    }

    /// One turn, by hand.
    pub fn obey(&mut self, order: &StandingOrder, seen: &mut impl FnMut(&Footprint)) -> Result<(), Refusal> {
        let deed = self.weigh(order)?;
        self.perform(order.by, deed, seen);
        Ok(())
    }

    pub fn objection(&mut self, order: &StandingOrder) -> Option<Refusal> {
        self.weigh(order).err()
    }

    fn weigh(&mut self, order: &StandingOrder) -> Result<Deed, Refusal> {
        self.check_able(order.by)?;
        self.decide(order).and_then(|deed| if deed.free { Err(Refusal::NothingToDo) } else { Ok(deed) })
    }

    fn check_able(&mut self, actor: PieceId) -> Result<(), Refusal> {
        let field = self.field();
        match field.piece(actor) {
            _ if field.setting.acted.contains(&actor) => Err(Refusal::HasActed),
            Some(piece) if !field.hands(&piece).is_empty() => Ok(()),
            _ => Err(Refusal::NobodyAble),
        }
    }

    /// The stated order first, then the other sides as they first appear. Within a side, guns go before their
    /// crews, and the quicker weapon first.
    fn initiative(&mut self) -> Vec<PieceId> {
        let field = self.field();
        let mut actors: Vec<Seen<'_>> =
            field.everyone().filter(|it| it.is_standing() || it.crew.is_some()).collect();
        actors.sort_unstable_by_key(|actor| *actor.id);
        let (stated, mut sides) = (&field.setting.initiative, Vec::new());
        let rank = |actor: &Seen<'_>| {
            let (leader, side) =
                field.leader(actor).map_or((*actor.id, None), |(id, creature)| (id, creature.side.clone()));
            let named = stated
                .iter()
                .position(|entry| matches!(entry, Initiative::Piece(id) if id == actor.id || *id == leader));
            let by_side = || {
                stated
                    .iter()
                    .position(|entry| matches!(entry, Initiative::Side(it) if Some(it) == side.as_ref()))
            };
            let place = named.or_else(by_side).unwrap_or_else(|| {
                let seen = sides.iter().position(|known| *known == side).unwrap_or(sides.len());
                sides.extend((seen == sides.len()).then(|| side.clone()));
                stated.len() + seen
            });
            let slowness = actor
                .gun
                .and_then(|gun| field.rules.weapon(&gun.item))
                .map(|weapon| weapon.load.speed_factor);
            (place, slowness.is_none(), slowness, actor.crew.is_none(), *actor.id)
        };
        let mut ranked: Vec<_> = actors.iter().map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., id)| id).collect()
    }

    fn take_turn(&mut self, actor: PieceId, seen: &mut impl FnMut(&Footprint)) {
        let state = |it: &Creature| {
            (it.conditions.fire.filter(|_| !it.is_down()), it.conditions.has(Condition::Prone))
        };
        let (fire, prone) = self.field().creature(actor).map(state).unwrap_or_default();
        if let Some(fire) = fire {
            let _ = self.act(Action::Harm { target: actor, dice: fire.damage, kind: DamageKind::Fire }, seen);
        }
        if self.check_able(actor).is_err() {
            return;
        }
        if prone {
            self.announce(actor, &[Event::Recovered { who: actor, condition: Condition::Prone }]);
        }
        let next = |sim: &Self| {
            sim.setting().orders.iter().copied().enumerate().find(|(_, it)| it.by == actor && !it.done)
        };
        while let Some((index, order)) = next(self) {
            let deed = match self.decide(&order) {
                Ok(deed) => deed,
                Err(why) => Deed {
                    finishes: !why.passes(),
                    free: true,
                    ..Deed::of(Event::Refused { verb: order.verb, why })
                },
            };
            let (free, finishes) = (deed.free, deed.finishes);
            self.perform(actor, deed, seen);
            let mut setting = self.world.resource_mut::<Setting>();
            let order = &mut setting.orders[index];
            order.done = finishes;
            if order.verb == crate::scene::Verb::Wait {
                order.rounds = order.rounds.map(|left| left.saturating_sub(1));
            }
            match (free, finishes) {
                (false, _) => return,
                (true, false) => break,
                (true, true) => {}
            }
        }
        let deed = self.follow_tactic(actor);
        self.perform(actor, deed, seen);
    }

    fn perform(&mut self, actor: PieceId, deed: Deed, seen: &mut impl FnMut(&Footprint)) {
        if !deed.free {
            let field = self.field();
            let hands = field
                .piece(actor)
                .filter(|it| it.crew.is_some())
                .map(|gun| field.hands(&gun))
                .unwrap_or_default();
            self.world.resource_mut::<Setting>().acted.extend(hands.into_iter().chain([actor]));
        }
        self.announce(actor, &deed.events);
        if let Some(action) = deed.action {
            // Whatever chose the action has seen that it can be traced.
            let _ = self.act(action, seen);
        }
    }
}

/// Applies events that no dice decide.
#[derive(bevy_ecs::schedule::ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Announce;
