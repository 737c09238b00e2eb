//! Why something cannot be done.

use std::fmt;

use super::{Action, Job};
use crate::grid::Feet;
use crate::rules::GunState;

/// An order that is refused costs nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    HasActed,
    NobodyStanding,
    Stunned,
    NobodyServes,

    NoGun,
    Gun(GunState),
    Fizzing,
    NotReady,
    NotPrimed,
    /// These two are for a single shot, while turns are being taken.
    Unloaded,
    Unprimed,
    TakenApart,
    OutOfStock,
    TooFewCharges,
    CaskGone,
    OffTether(Feet),

    NoTarget,
    FriendInTheWay,
    OutOfRange,
    TargetDown,
    FuseTooLong {
        most_rounds: u32,
    },

    NoWay,
    NoRoom,
    NoCart,
    NoWayDown,
    CannotFly,
    /// A flier may yet come down.
    Overhead {
        flies: bool,
    },
    NoMoveLeft,
    NoDoor,
    Locked,
    DoorwayTaken,

    NoCharge,
    NoDemolitions,
    NoWallThere,
    TooFarAway,
    CannotCraft,
    NothingLit,
    AlreadyLit,
    NoEffect,
    Recharging,
    UsedUp,
    NoClearLine,
    AtItself,
    Immune,
    NothingToDo,
}

impl Refusal {
    /// Whether it may well be over by the next round, so that the order is kept.
    pub fn may_pass(self) -> bool {
        use Refusal::*;
        matches!(
            self,
            HasActed
                | NobodyStanding
                | Stunned
                | NobodyServes
                | Fizzing
                | NoTarget
                | FriendInTheWay
                | OutOfRange
                | NoRoom
                | DoorwayTaken
                | NothingLit
                | Recharging
                | NoClearLine
                | Immune
                | Overhead { flies: true }
        )
    }

    /// A single shot is the GM's word that it happens, so most of what the clock refuses is only a warning there.
    pub fn stops_a_single_shot(self) -> bool {
        !matches!(
            self,
            Self::Stunned
                | Self::NobodyServes
                | Self::Unloaded
                | Self::Unprimed
                | Self::TakenApart
                | Self::TooFarAway
                | Self::Recharging
                | Self::UsedUp
        )
    }

    /// `Sal cannot fire: the gun is jammed`.
    pub fn of_action(self, actor: &str, action: Action) -> String {
        let what = match action {
            Action::Work { job: Job::Repair, .. } => "be repaired",
            Action::Work { job: Job::Clear, .. } => "be cleared",
            Action::Work { .. } => "be prepared",
            Action::Effect(..) => "use it",
            _ => "fire",
        };
        format!("{actor} cannot {what}: {self}")
    }

    pub fn is_for_want_of_shot(self) -> bool {
        matches!(self, Self::OutOfStock | Self::TooFewCharges | Self::CaskGone)
    }

    pub fn stops_loading(self) -> bool {
        matches!(self, Self::Gun(_) | Self::Fizzing | Self::TakenApart)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HasActed => "it has had its turn this round",
            Self::NobodyStanding => "nobody is on their feet to do it",
            Self::Stunned => "whoever would do it is stunned",
            Self::NobodyServes => {
                "nobody serves the gun, which takes crew who can act, within two squares of it"
            }
            Self::NoGun => "there is no gun for that",
            Self::Gun(state) => return write!(f, "the gun is {state}"),
            Self::Fizzing => "the last charge is still fizzing",
            Self::NotReady => "the gun is not ready",
            Self::NotPrimed => "the gun takes a round to prime",
            Self::Unloaded => "it is not loaded",
            Self::Unprimed => "it is not primed",
            Self::TakenApart => "the gun is in pieces",
            Self::OutOfStock => "the powder or shot has run out",
            Self::TooFewCharges => "too few charges are left",
            Self::CaskGone => "its cask is empty or gone",
            Self::OffTether(tether) => return write!(f, "it is more than {tether} away from its cask"),
            Self::NoTarget => "no enemy can be hit from here",
            Self::FriendInTheWay => "a friend would be in harm's way",
            Self::OutOfRange => "the target is out of range",
            Self::TargetDown => "the target is down or gone",
            Self::FuseTooLong { most_rounds } => {
                return write!(f, "the fuse can be {most_rounds} rounds at most");
            }
            Self::NoWay => "there is no way there",
            Self::NoRoom => "someone is in the way",
            Self::NoWayDown => "it is aloft, with no stairs on its square to come down by",
            Self::Overhead { .. } => "that is out of reach overhead",
            Self::CannotFly => "it cannot fly",
            Self::NoCart => "it has no cart",
            Self::NoMoveLeft => "that takes the whole turn, and leaves no move",
            Self::NoDoor => "there is no such door",
            Self::Locked => "it is locked",
            Self::DoorwayTaken => "something is in the doorway",
            Self::NoCharge => "that cannot be made into a charge",
            Self::NoDemolitions => "it takes the Demolitions ability",
            Self::NoWallThere => "the charge is not next to a wall on that side",
            Self::TooFarAway => "the sapper is not next to the charge",
            Self::CannotCraft => "it has no ability to make anything in a fight",
            Self::NoEffect => "it has no area effect of its own",
            Self::Recharging => "it has yet to recharge",
            Self::UsedUp => "it is used up",
            Self::NoClearLine => "there is no clear line to that",
            Self::AtItself => "that is its own square",
            Self::Immune => "every enemy that it can hit is immune",
            Self::AlreadyLit => "its fuse is burning already",
            Self::NothingLit => "no fuse is burning",
            Self::NothingToDo => "there is nothing there to do",
        })
    }
}
