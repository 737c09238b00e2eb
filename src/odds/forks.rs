//! The ways that an attack, a save or another check can fall, listed once for all the states that come to it.

use smallvec::SmallVec;

use super::branching::Branching;
use super::effect::{self, Figure};
use crate::dice::Roller;
use crate::scene::PieceId;
use crate::sim::{ChainState, Event, Script, StepId, Table};

type Counted = SmallVec<[(Figure, u32); 3]>;

/// Every way of falling that goes on to the same step and counts the same.
pub(super) struct Fork {
    pub next: StepId,
    pub counted: Counted,
    pub chance: f64,
}

struct Listing<'a> {
    dice: &'a mut Branching,
    counted: Counted,
}

impl Table for Listing<'_> {
    fn dice(&mut self) -> &mut impl Roller {
        self.dice
    }

    fn emit(&mut self, event: Event) {
        debug_assert!(!ChainState::heeds(event), "a check leaves the chain alone");
        effect::count(event, |figure, amount| self.counted.push((figure, amount)));
    }

    fn is_lit(&self, _: PieceId) -> bool {
        false
    }
}

/// `None` if the step is not a check.
pub(super) fn of_check(script: &Script, step: StepId, dice: &mut Branching) -> Option<Vec<Fork>> {
    let mut forks: Vec<Fork> = Vec::new();
    loop {
        let mut listing = Listing { dice, counted: Counted::new() };
        let next = script.play_check(step, &mut listing)?;
        let (counted, chance) = (listing.counted, dice.chance());
        match forks.iter_mut().find(|fork| fork.next == next && fork.counted == counted) {
            Some(fork) => fork.chance += chance,
            None => forks.push(Fork { next, counted, chance }),
        }
        if !dice.advance() {
            return Some(forks);
        }
    }
}
