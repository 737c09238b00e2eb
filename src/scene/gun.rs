//! A gun, the work done on it, and its crew.

use bevy_ecs::prelude::Component;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Mark, PieceId, Toil};
use crate::grid::{Height, Square};
use crate::input::words;
use crate::rules::{GunState, ItemId, LoadShare, Name};

/// A gun, held or standing by itself; or something held ready to throw.
#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) struct Gun {
    pub item: ItemId,
    pub loaded: bool,
    pub state: GunState,
    /// Its modifications, and the circumstances of its shots.
    pub options: Vec<Name>,
    pub repair: Option<Repair>,
    /// Shots gone from its magazine, or barrels of a volley that are not loaded yet.
    pub spent: u16,
    pub fouled_barrels: u8,
    pub missed: Option<Miss>,
    /// The container that it is tethered to.
    pub feed: Option<PieceId>,
    pub hangfire: Option<Hangfire>,
    /// What is left to load with. Whatever is not listed never runs out.
    pub stock: Vec<(Name, u32)>,
    pub drill: GunDrill,
}

/// A target that an attack roll missed, and where it was.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Miss {
    pub target: PieceId,
    pub at: Square,
}

/// How far the work on a gun has got.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct GunDrill {
    pub load: LoadProgress,
    /// Any other job in hand, and the rounds spent on it.
    pub work: Option<(Toil, u32)>,
    /// Added to the next load by a misfire.
    pub extra_rounds: u8,
    pub primed: bool,
    pub rushed: bool,
    pub interrupted: bool,
    /// This charge has had its roll on the misfire table.
    pub tested: bool,
    pub apart: bool,
    pub laid_on: Option<Mark>,
    /// It was laid or primed for this very shot, so it keeps its target when another comes nearer.
    pub committed: bool,
    /// It spent its last turn ready to fire at whoever enters a square.
    pub watching: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct LoadProgress {
    pub rounds: u32,
    /// `None` where a file gives only the rounds.
    pub share: Option<LoadShare>,
    /// Those of its crew who were loading in the last round.
    pub loaders: SmallVec<[PieceId; 4]>,
}

impl GunDrill {
    /// After a shot, all that is left is where the gun points and whether it is in one piece.
    pub fn start_afresh(&mut self) {
        *self = Self { laid_on: self.laid_on, apart: self.apart, ..Self::default() };
    }

    pub fn progress(&self, at: Toil) -> u32 {
        self.work.filter(|(toil, _)| *toil == at).map_or(0, |(_, done)| done)
    }
}

impl Gun {
    pub fn new(item: ItemId) -> Self {
        Self {
            item,
            loaded: true,
            state: GunState::Sound,
            options: Vec::new(),
            repair: None,
            spent: 0,
            fouled_barrels: 0,
            missed: None,
            feed: None,
            hangfire: None,
            stock: Vec::new(),
            drill: GunDrill::default(),
        }
    }

    /// A gun that is not loaded has nothing in its magazine either.
    pub fn empty_chambers(&self, magazine: u16) -> u16 {
        if self.loaded { self.spent } else { magazine }
    }

    pub fn has_stock_of(&self, name: &Name, amount: u32) -> bool {
        self.stock.iter().all(|(held, left)| held != name || *left >= amount)
    }

    /// Does nothing to a stock that never runs out.
    pub fn change_stock(&mut self, name: &Name, change: i32) {
        if let Some((_, left)) = self.stock.iter_mut().find(|(held, _)| held == name) {
            *left = left.saturating_add_signed(change);
        }
    }

    /// Of a volley's barrels, those that are neither empty nor fouled.
    pub fn ready_barrels(&self, of: u8) -> u8 {
        let loaded = u16::from(of).saturating_sub(self.empty_chambers(of.into())) as u8;
        loaded.min(of.saturating_sub(self.fouled_barrels))
    }

    pub fn needs_clearing(&self) -> bool {
        matches!(self.state, GunState::Jammed | GunState::Fouled)
            || (self.state == GunState::Sound && self.fouled_barrels > 0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Repair {
    pub dc: u8,
    pub hours: u8,
}

/// A charge that will go off by itself, at the square that it was aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hangfire {
    pub rounds: u32,
    pub at: Square,
    /// Of an aim in the air, above that square's ground.
    #[serde(default)]
    pub height: Option<Height>,
}

impl Hangfire {
    pub fn aim(self) -> Mark {
        Mark::over(self.at, self.height)
    }
}

/// The first who serves the gun is its gunner.
#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) struct Crew {
    pub members: Vec<PieceId>,
    pub trained: bool,
    pub when_charged: WhenCharged,
    /// They have left the gun to fight, and not all are back.
    pub fighting: bool,
}

impl Crew {
    /// The most squares from its gun that anyone can serve it from.
    pub const REACH: i32 = 2;
}

impl Default for Crew {
    fn default() -> Self {
        Self { members: Vec::new(), trained: true, when_charged: WhenCharged::Serve, fighting: false }
    }
}

words! {
    /// What a crew does once an enemy is next to one of them.
    #[derive(Default)]
    pub(crate) enum WhenCharged as "answer to a charge" {
        #[default]
        Serve = "serve",
        Fight = "fight",
        Flee = "flee",
    }
}
