//! Everything that can happen. State changes only by applying these.

use super::{Action, Check, Refusal};
use crate::dice::Roll;
use crate::grid::{SectionId, Square};
use crate::rules::{Burning, Condition, DamageKind, GunState, SaveKind, Time};
use crate::scene::{Mark, PieceId, Repair, Toil, Verb};

/// An event in the log, with the dice that decided it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entry {
    pub by: Option<PieceId>,
    pub event: Event,
    pub rolls: Vec<Roll>,
}

/// Small and free of allocation, because trials make millions. An event that names no piece is about its actor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Event {
    /// The trigger is pulled, whatever comes of it.
    Fired {
        charges: u16,
    },
    WentOffLate,
    Threw,
    Swung,
    FellShort,

    /// The failure roll is passed.
    Held {
        percent: u8,
    },
    Failed {
        percent: u8,
        margin: u8,
        repair: Option<Repair>,
    },
    TableRolled {
        row: u8,
        fires: bool,
        then: Option<Action>,
    },
    StayedLoaded,
    Hung {
        time: Time,
        at: Square,
    },
    GunLeft {
        state: GunState,
    },
    BarrelFouled {
        of: u8,
    },

    DamageRolled {
        total: u32,
        kind: DamageKind,
    },
    /// With no target, the roll was only for a misfire, or is the one that all targets share.
    Attacked {
        target: Option<PieceId>,
        needs: Check,
        result: AttackResult,
    },
    Confirmed {
        target: PieceId,
        needs: Check,
        critical: bool,
    },
    Saved {
        who: PieceId,
        kind: Option<SaveKind>,
        needs: Check,
        passed: bool,
    },
    Damaged {
        target: PieceId,
        amount: u32,
    },
    Downed {
        who: PieceId,
    },
    Afflicted {
        who: PieceId,
        condition: Condition,
        time: Option<Time>,
    },
    SetAlight {
        who: PieceId,
        fire: Burning,
    },
    Recovered {
        who: PieceId,
        condition: Condition,
    },
    Pushed {
        who: PieceId,
        to: Square,
    },

    Pierced {
        section: SectionId,
        halved: bool,
    },
    SectionDamaged {
        section: SectionId,
        amount: u32,
    },
    Breached {
        section: SectionId,
    },
    Weakened {
        section: SectionId,
    },

    Lit {
        container: PieceId,
        kind: DamageKind,
        damage: u32,
    },
    Detonated {
        trigger: super::Trigger,
    },
    Spilled {
        container: PieceId,
    },
    Smoked,
    Noise,

    Checked {
        needs: Check,
        passed: bool,
    },
    Worked {
        time: Time,
    },
    Prepared {
        towards: Square,
    },
    Sifted {
        percent_lost: u8,
    },

    /// `step` is an index into the gun's loading steps.
    Loading {
        who: PieceId,
        step: u8,
        done: u32,
        of: u32,
        hands: u8,
        rushed: bool,
    },
    Loaded {
        shots: u16,
        refill: bool,
    },
    Primed,
    /// One of the crew has dropped out in mid-load.
    Interrupted,
    LoadLost {
        who: PieceId,
    },
    Toiled {
        at: Toil,
        done: u32,
        of: u32,
    },
    Laid {
        at: Mark,
    },
    /// Enough enemies are in one shot at `target`.
    Sighted {
        target: PieceId,
    },
    Rigged {
        apart: bool,
    },
    Moved {
        who: PieceId,
        to: Square,
    },
    Opened {
        section: SectionId,
    },
    FuseLit {
        container: PieceId,
        rounds: u16,
    },
    Joined {
        gun: PieceId,
    },
    Waited,
    Refused {
        verb: Verb,
        why: Refusal,
    },

    RoundEnded,
    SmokeCleared,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AttackResult {
    Misfire,
    Miss,
    Hit,
    /// A hit that is, or may be confirmed as, a critical.
    Threat,
}
