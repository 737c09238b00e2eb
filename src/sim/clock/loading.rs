//! The work of a gun's crew, a round at a time: loading, priming, clearing and rigging.

use super::plan::{Act, Takes, TurnPlan};
use crate::rules::{GunState, LoadShare, Loaders, Time, Volley};
use crate::scene::{Gun, PieceId, Toil};
use crate::sim::field::crew::{self, Hands};
use crate::sim::field::{Field, Fitted, PieceRef, readiness};
use crate::sim::{Action, Event, Job, Refusal};

/// A gun with the people at it.
pub(super) struct Manned<'a> {
    field: &'a Field<'a>,
    piece: PieceRef<'a>,
    pub gun: &'a Gun,
    pub fitted: Fitted,
    pub hands: Hands,
}

/// How many of a volley's barrels must be loaded before the work is done.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Barrels {
    Any,
    All,
}

impl<'a> Manned<'a> {
    pub fn new(field: &'a Field<'a>, piece: &PieceRef<'a>) -> Result<Self, Refusal> {
        let (gun, hands) = (piece.gun.ok_or(Refusal::NoGun)?, crew::serving(field, piece));
        let fitted = Fitted::gun(field, piece, hands.first().copied()).ok_or(Refusal::NoGun)?;
        Ok(Self { field, piece: *piece, gun, fitted, hands })
    }

    pub fn faults(&self) -> impl Iterator<Item = Refusal> {
        readiness::faults(self.field, &self.piece, &self.fitted)
    }

    fn is_trained(&self) -> bool {
        self.piece.crew.is_none_or(|crew| crew.trained)
    }

    /// The rounds of a whole load by so many hands, priming included.
    fn rounds(&self, hands: usize, rushed: bool) -> u32 {
        let Fitted { weapon, bonuses } = &self.fitted;
        weapon.load.rounds(Loaders {
            hands,
            trained: self.is_trained(),
            rushed,
            quicker: bonuses.quicker_load,
        })
    }

    /// The same without the priming, and with what a misfire has added.
    fn charging_rounds(&self, hands: usize, rushed: bool) -> u32 {
        let priming = self.fitted.weapon.load.priming();
        self.rounds(hands, rushed).saturating_sub(priming) + u32::from(self.gun.drill.extra_rounds)
    }

    pub fn loads_in_no_time(&self) -> bool {
        self.rounds(self.hands.len(), false) == 0
    }

    fn has_stock(&self, amount: impl Fn(u16) -> u32) -> bool {
        self.fitted.weapon.uses.iter().all(|(name, each)| self.gun.has_stock_of(name, amount(*each)))
    }

    /// One more round of a job that takes `of`, and `finish` if that completes it.
    pub fn toil(&self, at: Toil, of: u32, finish: Act) -> TurnPlan {
        let done = self.gun.drill.progress(at).saturating_add(1);
        let plan = TurnPlan::of(Takes::WholeTurn, Event::Toiled { at, done, of: of.max(1) });
        if done >= of { plan.doing(finish).done_if(true) } else { plan }
    }

    /// The next round's work towards a charge in the gun. It takes no time when the gun has one, or loads at once.
    pub fn charge(&self, rush: bool, wanted: Barrels) -> Result<TurnPlan, Refusal> {
        let (gun, weapon) = (self.gun, &self.fitted.weapon);
        if let Some(why) = self.faults().find(|why| why.stops_loading()) {
            return Err(why);
        }
        let is_dry = weapon
            .load
            .magazine
            .is_some_and(|it| !it.loads_singly && gun.empty_chambers(it.shots) >= it.shots);
        if is_dry || self.faults().any(|why| why == Refusal::CaskGone) {
            return self.refill().unwrap_or(Err(Refusal::OutOfStock));
        }
        let rushed = rush || self.fitted.bonuses.rushed;
        match &weapon.volley {
            Some(volley) => self.charge_barrels(volley, rushed, wanted),
            None if gun.loaded => Ok(TurnPlan::finished()),
            None if !self.has_stock(u32::from) => Err(Refusal::OutOfStock),
            None => {
                let (mut plan, share) = self.round_of_loading(rushed, LoadShare::default(), LoadShare::WHOLE);
                plan.events
                    .extend((share == LoadShare::WHOLE).then_some(Event::Loaded { shots: 1, refill: false }));
                Ok(plan.done_if(share == LoadShare::WHOLE))
            }
        }
    }

    fn charge_barrels(&self, volley: &Volley, rushed: bool, wanted: Barrels) -> Result<TurnPlan, Refusal> {
        let ready = self.gun.ready_barrels(volley.barrels);
        let can_pay = |barrels: &u8| {
            self.has_stock(|whole| {
                (volley.stock_for(whole, *barrels) - volley.stock_for(whole, ready)).into()
            })
        };
        let sound = volley.barrels.saturating_sub(self.gun.fouled_barrels);
        let most = (ready..=sound).rev().find(can_pay).unwrap_or(ready);
        match (ready, wanted) {
            (0, _) if most == 0 => return Err(Refusal::OutOfStock),
            (1.., Barrels::Any) => return Ok(TurnPlan::finished()),
            _ if ready == most => return Ok(TurnPlan::finished()),
            _ => {}
        }
        let share_for = |barrels| volley.share_for(barrels, self.charging_rounds(self.hands.len(), rushed));
        let (mut plan, share) = self.round_of_loading(rushed, share_for(ready), share_for(most));
        let now = (ready..=most).rev().find(|barrels| share_for(*barrels) <= share).unwrap_or(ready);
        plan.events.extend((now > ready).then_some(Event::BarrelsLoaded { ready: now, all: now == most }));
        Ok(plan.done_if(now == most))
    }

    /// Each round adds 1 / the rounds that these hands would need. Returns how much is then done.
    fn round_of_loading(&self, rushed: bool, at_least: LoadShare, goal: LoadShare) -> (TurnPlan, LoadShare) {
        let (progress, load) = (&self.gun.drill.load, &self.fitted.weapon.load);
        let rounds = self.charging_rounds(self.hands.len(), rushed);
        if rounds == 0 {
            return (TurnPlan::finished(), LoadShare::WHOLE);
        }
        let earlier_hands =
            if progress.loaders.is_empty() { self.hands.len() } else { progress.loaders.len() };
        let by_rounds = || LoadShare::of(progress.rounds, self.charging_rounds(earlier_hands, rushed));
        let before = progress.share.unwrap_or_else(by_rounds).max(at_least);
        let (share, done) = (before.after_a_round(rounds), progress.rounds.saturating_add(1));
        let left = share.rounds_left(rounds).saturating_sub(goal.rounds_left(rounds)) + load.priming();
        let position =
            rounds.saturating_sub(before.rounds_left(rounds) + u32::from(self.gun.drill.extra_rounds));
        (
            TurnPlan::of(
                Takes::WholeTurn,
                self.loading(position, [done, done.saturating_add(left)], Some(share), rushed),
            ),
            share,
        )
    }

    /// `position` is how many rounds of a steady load lie behind, which names the step and who does it.
    fn loading(&self, position: u32, [done, of]: [u32; 2], share: Option<LoadShare>, rushed: bool) -> Event {
        let step = self.fitted.weapon.load.step_at(position, self.rounds(self.hands.len(), rushed));
        let who =
            self.hands.get(usize::from(step) % self.hands.len().max(1)).copied().unwrap_or(self.piece.id);
        Event::Loading { who, step, done, of, share, rushed }
    }

    /// The next round of priming, if the gun needs any.
    pub fn prime(&self) -> Option<TurnPlan> {
        let (drill, rushed) = (&self.gun.drill, self.fitted.bonuses.rushed);
        let whole = self.rounds(self.hands.len(), rushed);
        let priming = Some(self.fitted.weapon.load.priming().min(whole))
            .filter(|rounds| *rounds > 0 && !drill.primed)?;
        let (position, extra) =
            (whole - priming + drill.progress(Toil::Prime).min(priming - 1), u32::from(drill.extra_rounds));
        let mut plan = TurnPlan::of(
            Takes::WholeTurn,
            self.loading(position, [position + 1 + extra, whole + extra], None, rushed),
        );
        plan.events.extend((position + 1 == whole).then_some(Event::Primed));
        Some(plan)
    }

    /// `None` if it has no magazine that wants filling, or none that can be filled in a fight.
    fn refill(&self) -> Option<Result<TurnPlan, Refusal>> {
        let magazine = self.fitted.weapon.load.magazine?;
        let (rounds, empty) = (u32::from(magazine.refill?), self.gun.empty_chambers(magazine.shots));
        if let Some(feed) = self.gun.feed.filter(|_| self.fitted.weapon.tether.is_some()) {
            let wants_one = empty >= magazine.shots || self.faults().any(|why| why == Refusal::CaskGone);
            let connect =
                |container| self.toil(Toil::Refill, rounds, Act::announce(Event::Connected { container }));
            return wants_one.then(|| self.fresh_cask(feed).map(connect).ok_or(Refusal::CaskGone));
        }
        let shots =
            (1..=empty).rev().find(|shots| self.has_stock(|each| u32::from(each) * u32::from(*shots)));
        let fill =
            |shots| self.toil(Toil::Refill, rounds, Act::announce(Event::Loaded { shots, refill: true }));
        (empty > 0).then(|| shots.map(fill).ok_or(Refusal::OutOfStock))
    }

    /// Its own cask if that is still full, or else a like one next to the wielder.
    fn fresh_cask(&self, feed: PieceId) -> Option<PieceId> {
        let kind = &self.field.piece(feed)?.container?.item;
        let is_fresh = |cask: &PieceRef| {
            cask.container.is_some_and(|it| it.item == *kind && it.can_explode())
                && (cask.id == feed || self.field.next_to(self.piece.place, cask.place))
        };
        self.field.everyone().filter(is_fresh).min_by_key(|cask| cask.id != feed).map(|cask| cask.id)
    }

    /// Clears a jam, cleans, or makes the one attempt at a repair, whichever the gun needs.
    pub fn clear(&self) -> Result<TurnPlan, Refusal> {
        let (toil, job, time) = match self.gun.state {
            _ if self.gun.needs_clearing() => (Toil::Clear, Job::Clear, self.fitted.weapon.load.clear),
            GunState::Broken => {
                (Toil::Repair, Job::Repair, Some(Time::hours(self.gun.repair.map_or(1, |it| it.hours))))
            }
            GunState::Sound => return Err(Refusal::NothingToDo),
            state => return Err(Refusal::Gun(state)),
        };
        let rounds = time.map_or(1, |time| self.field.rules.book().rounds(time));
        let plan = self.toil(toil, rounds, Act::resolve(Action::Work { on: self.piece.id, job }));
        let is_quick = job == Job::Clear && self.fitted.bonuses.quick_clear;
        Ok(if is_quick { TurnPlan { time: Takes::Action, ..plan } } else { plan })
    }
}

/// An order to load also tops up a magazine. It stops short of priming, which lights the fuse.
pub(super) fn load(field: &Field, piece: &PieceRef, rush: bool) -> Result<TurnPlan, Refusal> {
    let manned = Manned::new(field, piece)?;
    let charge = manned.charge(rush, Barrels::All)?;
    match manned.refill() {
        Some(Err(_)) if manned.gun.loaded => Ok(charge),
        refill => refill.unwrap_or(Ok(charge)),
    }
}

pub(super) fn rig(field: &Field, piece: &PieceRef, apart: bool) -> Result<TurnPlan, Refusal> {
    piece.crew.ok_or(Refusal::NoCart)?;
    let it = Manned::new(field, piece)?;
    let cart = it.fitted.weapon.load.cart.ok_or(Refusal::NoCart)?;
    let drilled = it.is_trained() && it.hands.len() >= it.fitted.weapon.crew.into();
    let time = if drilled { cart.rig_trained } else { cart.rig_untrained };
    let time = time.filter(|_| it.gun.drill.apart != apart).ok_or(Refusal::NothingToDo)?;
    Ok(it.toil(Toil::Rig, field.rules.book().rounds(time), Act::announce(Event::Rigged { apart })))
}
