//! Everything that can happen. The board changes by applying these.

use super::{Check, Refusal};
use crate::dice::Roll;
use crate::grid::{Height, Place, SectionId, Square};
use crate::rules::{Burning, Condition, DamageKind, EffectName, Guard, GunState, LoadShare, SaveKind, Time};
use crate::scene::{Mark, Marker, PieceId, Repair, Toil, Verb, WhenCharged};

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
        powder: u16,
    },
    WentOffLate {
        powder: u16,
    },
    Threw,
    /// `runs_out` if its uses are counted.
    Used {
        effect: Option<EffectName>,
        runs_out: bool,
    },
    Recharged {
        effect: EffectName,
        from: u8,
        is_ready: bool,
    },
    /// What was thrown lies there with its fuse burning.
    Landed {
        at: Square,
        elevation: Height,
        fuse: u16,
    },
    Swung,
    Battered {
        section: SectionId,
    },
    Revealed {
        who: PieceId,
    },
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
        /// The gun, and where it points, if the row sends something out of it.
        spills: Option<(PieceId, Mark)>,
    },
    StayedLoaded,
    Hung {
        time: Time,
        at: Mark,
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
        kind: AttackKind,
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
    /// `damage` is what the defences are held against.
    Defended {
        who: PieceId,
        kind: DamageKind,
        guard: Guard,
        damage: u32,
    },
    /// `wholly` is false where improved evasion halves a failed save.
    Evaded {
        who: PieceId,
        wholly: bool,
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
    Marked {
        who: PieceId,
        marker: Marker,
        time: Option<Time>,
    },
    Unmarked {
        who: PieceId,
        marker: Marker,
    },
    /// `hp` is what it then has.
    Healed {
        who: PieceId,
        amount: u32,
        hp: i32,
    },
    Pushed {
        who: PieceId,
        to: Square,
        elevation: Height,
    },
    Fell {
        who: PieceId,
        drop: Height,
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
    Emptied {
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
    Began {
        toil: Toil,
        on: PieceId,
        time: Time,
    },
    /// The actor has made what its abilities let it.
    Crafted,
    Prepared {
        towards: Square,
    },
    Sifted {
        percent_lost: u8,
    },

    /// `step` is an index into the gun's loading steps. `share` is how much is done, and `None` while priming.
    Loading {
        who: PieceId,
        step: u8,
        done: u32,
        of: u32,
        share: Option<LoadShare>,
        rushed: bool,
    },
    Loaded {
        shots: u16,
        refill: bool,
    },
    BarrelsLoaded {
        ready: u8,
        all: bool,
    },
    /// A tethered gun has a fresh cask.
    Connected {
        container: PieceId,
    },
    Primed,
    /// It did not fire in the round after priming.
    FusePinchedOut,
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
    /// A hold ends with `target` in the sights.
    Sighted {
        target: PieceId,
    },
    /// It is ready to fire at whoever enters a square.
    Watched {
        at: Square,
    },
    /// An enemy is next to one of the crew.
    Charged {
        answer: WhenCharged,
    },
    /// The crew that fought is back at the gun.
    Rallied,
    Rigged {
        apart: bool,
    },
    Moved {
        who: PieceId,
        to: Square,
        elevation: Height,
    },
    Opened {
        section: SectionId,
    },
    Shut {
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

    RolledInitiative {
        who: PieceId,
        count: i16,
    },
    TurnBegan,
    RoundEnded,
    SmokeCleared,
    /// A saved round was played again to tell it, and came out otherwise than the saved game has it.
    ToldOtherwise,
}

impl Event {
    #[inline]
    pub fn moved(who: PieceId, to: Place) -> Self {
        Self::Moved { who, to: to.at, elevation: to.elevation }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AttackResult {
    Misfire,
    Miss,
    Hit,
    /// A hit that is, or may be confirmed as, a critical.
    Threat,
}

/// What an attack roll is, for a gunner who learns from a miss.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AttackKind {
    Aimed,
    /// Against someone else in the shot's way.
    Stray,
    Blow,
}
