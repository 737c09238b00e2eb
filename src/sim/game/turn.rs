//! An order, and what came of it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::dice::{DiceSource, Thrown};
use crate::scene::{ClockStep, Edit, Finish, Past, PieceId, Scene, Setting, StandingOrder};
use crate::sim::{Action, Change, Entry, Footprint};

/// The one way to change a game.
#[derive(Debug, Clone)]
pub(crate) enum Order {
    Act(Action),
    /// Damage, healing or a condition, by hand.
    Change(Vec<PieceId>, Change),
    RollInitiative(Vec<PieceId>),
    /// Ends the open turn, and begins the next.
    Next(Finish),
    Edit(Edit),
    /// One piece's turn, by hand.
    Turn(StandingOrder),
    /// Everyone else's turns, and the end of the round.
    Round,
}

/// An order that was carried out.
#[derive(Debug, Clone)]
pub(crate) struct Turn {
    pub before: Arc<Scene>,
    pub after: Arc<Scene>,
    pub entries: Vec<Entry>,
    /// Of the action, then of each follow-up.
    pub footprints: Vec<Footprint>,
    /// Typed dice that nothing called for.
    pub unused: Thrown,
    /// Before and after.
    pub(super) dice: [DiceSource; 2],
    /// For an order that the clock runs, all that a saved game needs to play it again.
    pub(super) replay: Option<Past>,
    /// It took up a rehearsed scene with one trial's dice.
    pub starts_a_trial: bool,
}

impl Turn {
    /// Counting from 1.
    pub fn round(&self) -> u32 {
        self.before.setting.rounds_played.saturating_add(1)
    }

    /// The scene that its events are told by: the one before it, with whatever was made or thrown in it.
    pub fn cast(&self) -> Cow<'_, Scene> {
        let made = self.after.pieces.iter().filter(|piece| self.before.piece(piece.id).is_none());
        let mut cast = Cow::Borrowed(&*self.before);
        if self.is_on_the_clock() && self.after.pieces.len() > self.before.pieces.len() {
            cast.to_mut().pieces.extend(made.cloned());
        }
        cast
    }

    /// An edit, which rolled nothing and took no time.
    pub(super) fn is_silent(&self) -> bool {
        self.entries.is_empty() && !self.is_on_the_clock()
    }

    pub(super) fn changes_only_plans(&self) -> bool {
        let (before, after) = (&self.before, &self.after);
        self.is_silent()
            && before.setting.plans != after.setting.plans
            && before.setting == Setting { plans: before.setting.plans.clone(), ..after.setting.clone() }
            && (&before.pieces, &before.walls) == (&after.pieces, &after.walls)
            && before.rules.same_as(&after.rules)
    }

    /// Anything but a round in which everyone follows their orders.
    pub(super) fn is_by_hand(&self) -> bool {
        self.replay.as_ref().is_none_or(|past| past.step != ClockStep::Round)
    }

    /// Whether going back to the start of the round after `rounds_played` would undo it.
    pub(super) fn is_after(&self, rounds_played: u32) -> bool {
        self.round() > rounds_played.saturating_add(1) || (self.round() > rounds_played && !self.is_silent())
    }

    pub fn is_on_the_clock(&self) -> bool {
        self.replay.is_some()
    }
}
