//! Loading, laying, clearing and rigging a gun, a round at a time.

use super::{Deed, Refusal};
use crate::rules::{Edge, GunState, Pace, Time, Weapon};
use crate::scene::{Creature, Gun, Mark, PieceId, StandingOrder, Toil};
use crate::sim::field::{Field, Seen};
use crate::sim::{Action, Event, Job, Sim};

impl Sim {
    /// Clears, loads, primes and lays the gun first, as its rules require.
    pub(super) fn fire(&mut self, order: &StandingOrder) -> Result<Deed, Refusal> {
        let (by, field) = (order.by, self.field());
        let gun = field.piece(by).and_then(|piece| piece.gun).ok_or(Refusal::NoGun)?;
        if matches!(order.at, Some(Mark::Piece(id)) if field.piece(id).is_none_or(|it| it.creature.map_or(!it.is_powder(), Creature::is_down)))
        {
            return Err(Refusal::TargetDown);
        }
        let (laid_on, retarget) =
            (gun.drill.laid_on, field.rules.weapon(&gun.item).map_or(0, |weapon| weapon.load.retarget));
        let turning = gun.drill.progress(Toil::Lay);
        let mut deed = Deed::default();
        if field.rules.weapon(&gun.item).is_none() {
            if !gun.has_stock_of(&gun.item.name, 1) {
                return Err(Refusal::OutOfStock);
            }
        } else if matches!(gun.state, GunState::Jammed | GunState::Fouled) {
            return field.clear(by).map(|deed| deed.finishing(false));
        } else {
            deed = field.ready(by, order.rush)?;
            if !deed.free {
                return Ok(deed.finishing(false));
            }
            field.can_fire(by).map_err(|_| Refusal::OffTether)?;
        }
        let at = match order.at {
            Some(at) => at,
            None => self.choose_target(by, laid_on).ok_or(Refusal::NoTarget)?,
        };
        if retarget > 0 && laid_on.is_some_and(|old| old != at) {
            let turned = (turning + 1 >= retarget.into()).then_some(Event::Laid { at });
            deed.events.extend(
                [Event::Toiled { at: Toil::Lay, done: turning + 1, of: retarget.into() }]
                    .into_iter()
                    .chain(turned),
            );
            return Ok(Deed { events: deed.events, ..Deed::default() });
        }
        let action = Action::Shoot { by, at };
        if order.at.is_some() && self.footprint(action).map_err(|_| Refusal::NothingToDo)?.falls_short() {
            return Err(Refusal::OutOfRange);
        }
        deed.events.extend((retarget > 0 && laid_on.is_none()).then_some(Event::Laid { at }));
        Ok(Deed { events: deed.events, action: Some(action), finishes: !order.repeat, free: false })
    }

    /// The one that the gun is laid on, or else the nearest that it has any chance to hit.
    fn choose_target(&mut self, by: PieceId, laid_on: Option<Mark>) -> Option<Mark> {
        let mut enemies = self.field().enemies(by);
        enemies.sort_by_key(|enemy| laid_on != Some(Mark::Piece(*enemy)));
        enemies
            .iter()
            .find(|enemy| self.enemies_in_shot(by, **enemy, &enemies) > 0)
            .map(|enemy| Mark::Piece(*enemy))
    }
}

/// A gun with the people at it.
struct Manned<'a> {
    gun: &'a Gun,
    weapon: Weapon,
    edge: Edge,
    hands: smallvec::SmallVec<[PieceId; 4]>,
    trained: bool,
}

impl Manned<'_> {
    fn has_stock(&self, shots: u16) -> Result<(), Refusal> {
        let enough = self
            .weapon
            .uses
            .iter()
            .all(|(name, each)| self.gun.has_stock_of(name, u32::from(*each) * u32::from(shots)));
        if enough { Ok(()) } else { Err(Refusal::OutOfStock) }
    }

    /// One more round of a job that takes `of`, and `finish` if that completes it.
    fn toil(&self, at: Toil, of: u32, finish: Deed) -> Deed {
        let done = self.gun.drill.progress(at) + 1;
        let deed = Deed::of(Event::Toiled { at, done, of: of.max(1) });
        if done >= of { deed.then(finish).finishing(true) } else { deed }
    }

    fn refill(&self) -> Option<Result<Deed, Refusal>> {
        let magazine = self.weapon.load.magazine?;
        let empty = self.gun.empty_chambers(magazine.shots);
        let rounds = magazine.refill.filter(|_| empty > 0)?;
        let shots = (1..=empty).rev().find(|shots| self.has_stock(*shots).is_ok());
        Some(shots.ok_or(Refusal::OutOfStock).map(|shots| {
            self.toil(Toil::Refill, rounds.into(), Deed::of(Event::Loaded { shots, refill: true }))
        }))
    }
}

impl Field<'_, '_> {
    fn manned<'a>(&'a self, piece: &Seen<'a>) -> Result<Manned<'a>, Refusal> {
        let (gun, hands) = (piece.gun.ok_or(Refusal::NoGun)?, self.hands(piece));
        let (weapon, edge) = self.fitted(gun, hands.first().copied()).ok_or(Refusal::NoGun)?;
        Ok(Manned { gun, weapon, edge, hands, trained: piece.crew.is_none_or(|crew| crew.trained) })
    }

    fn rounds(&self, time: Option<Time>) -> u32 {
        time.map_or(1, |time| self.rules.book().rounds(time))
    }

    /// An order to load also tops up a magazine.
    pub(super) fn load(&self, by: PieceId, rush: bool) -> Result<Deed, Refusal> {
        let manned = self.manned(&self.piece(by).ok_or(Refusal::NoGun)?)?;
        let ready = self.ready(by, rush)?;
        manned.refill().unwrap_or(Ok(ready))
    }

    /// The next round's work towards a shot. It is `free` when the gun needs none.
    fn ready(&self, by: PieceId, rush: bool) -> Result<Deed, Refusal> {
        let it = self.manned(&self.piece(by).ok_or(Refusal::NoGun)?)?;
        let (gun, load) = (it.gun, &it.weapon.load);
        match gun.state {
            _ if gun.hangfire.is_some() => return Err(Refusal::Fizzing),
            _ if gun.drill.apart => return Err(Refusal::TakenApart),
            GunState::Sound => {}
            state => return Err(Refusal::Gun(state)),
        }
        let rushed = rush || it.edge.rushed;
        let whole = load.rounds(Pace {
            hands: it.hands.len(),
            trained: it.trained,
            rushed,
            quicker: it.edge.quicker_load,
        });
        let priming = load.priming().min(whole);
        let mut deed = Deed { free: true, finishes: true, ..Deed::default() };
        let dry =
            load.magazine.is_some_and(|it| !it.loads_singly && gun.empty_chambers(it.shots) >= it.shots);
        if dry {
            return it.refill().unwrap_or(Err(Refusal::OutOfStock));
        }
        if gun.loaded && (priming == 0 || gun.drill.primed) {
            return Ok(deed);
        }
        let extra = u32::from(gun.drill.extra_rounds);
        let (of, charged_at) = (whole + extra, whole + extra - priming);
        let so_far = gun.drill.progress(Toil::Load);
        let done = if gun.loaded { so_far.max(charged_at) } else { so_far } + 1;
        if !gun.loaded {
            it.has_stock(1)?;
        }
        if of > 0 {
            let step = load.step_at(done.saturating_sub(extra + 1), whole);
            let who = it.hands.get(usize::from(step) % it.hands.len().max(1)).copied().unwrap_or(by);
            deed.events.extend(
                (so_far > 0 && it.hands.len() < gun.drill.hands.into()).then_some(Event::Interrupted),
            );
            deed.events.push(Event::Loading {
                who,
                step,
                done,
                of: of.max(done),
                hands: it.hands.len() as u8,
                rushed,
            });
            (deed.free, deed.finishes) = (false, done >= of);
        }
        deed.events
            .extend((!gun.loaded && done >= charged_at).then_some(Event::Loaded { shots: 1, refill: false }));
        deed.events.extend((priming > 0 && done >= of).then_some(Event::Primed));
        Ok(deed)
    }

    /// Clears a jam, cleans, or makes the one attempt at a repair, whichever the gun needs.
    pub(super) fn clear(&self, by: PieceId) -> Result<Deed, Refusal> {
        let it = self.manned(&self.piece(by).ok_or(Refusal::NoGun)?)?;
        let (toil, job, time) = match it.gun.state {
            _ if it.gun.needs_clearing() => (Toil::Clear, Job::Clear, it.weapon.load.clear),
            GunState::Broken => {
                (Toil::Repair, Job::Repair, Some(Time::hours(it.gun.repair.map_or(1, |repair| repair.hours))))
            }
            GunState::Sound => return Err(Refusal::NothingToDo),
            state => return Err(Refusal::Gun(state)),
        };
        Ok(it.toil(
            toil,
            self.rounds(time),
            Deed { action: Some(Action::Work { on: by, job }), ..Deed::default() },
        ))
    }

    pub(super) fn rig(&self, by: PieceId, apart: bool) -> Result<Deed, Refusal> {
        let piece = self.piece(by).filter(|piece| piece.crew.is_some()).ok_or(Refusal::NoCart)?;
        let it = self.manned(&piece)?;
        let cart = it.weapon.load.cart.ok_or(Refusal::NoCart)?;
        let drilled = it.trained && it.hands.len() >= it.weapon.crew.into();
        let time = if drilled { cart.rig_trained } else { cart.rig_untrained }
            .filter(|_| it.gun.drill.apart != apart);
        Ok(it.toil(
            Toil::Rig,
            self.rounds(Some(time.ok_or(Refusal::NothingToDo)?)),
            Deed::of(Event::Rigged { apart }),
        ))
    }
}
