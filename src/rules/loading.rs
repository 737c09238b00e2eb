//! What it takes to make a gun ready.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Time;

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Loading {
    /// In order. The shot comes the round after the last.
    pub steps: Vec<LoadStep>,
    /// Rounds for a crew of 1, 2, 3 and so on. The steps then share that time by their weights.
    pub by_crew: Option<ByCrew>,
    /// Moving, being hurt or spending a round on anything else starts the load again.
    pub restarts: bool,
    /// It loads in no time, but only once a turn.
    pub once_a_turn: bool,
    /// A shot takes the whole action, whatever is in the magazine.
    pub takes_the_action: bool,
    /// Rounds to turn the gun on a new target.
    pub retarget: u8,
    pub magazine: Option<Magazine>,
    /// To clear a jam or clean a fouled barrel.
    pub clear: Option<Time>,
    /// Added to the firer's initiative, where a low one goes first.
    pub speed_factor: u8,
    pub cart: Option<Cart>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LoadStep {
    pub name: String,
    pub rounds: u8,
    /// It cannot be done in advance, so a gun that starts loaded still needs it.
    #[serde(default)]
    pub priming: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ByCrew {
    pub trained: Vec<u8>,
    pub untrained: Vec<u8>,
    pub trained_rushed: Vec<u8>,
    pub untrained_rushed: Vec<u8>,
}

/// Shots that need no loading between them.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Magazine {
    pub shots: u16,
    /// Left out when it cannot be refilled in a fight.
    pub refill: Option<u8>,
    /// Once it is empty the gun still takes one shot at a time.
    #[serde(default)]
    pub loads_singly: bool,
}

/// The carriage that lets a crew move their gun.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cart {
    /// With fewer it moves at half pace.
    pub hands_for_full_pace: u8,
    /// To take it apart or set it up. Left out when it does not come apart.
    pub rig_trained: Option<Time>,
    pub rig_untrained: Option<Time>,
}

/// Who is loading, and how.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Loaders {
    pub hands: usize,
    pub trained: bool,
    pub rushed: bool,
    /// Rounds saved when a full, trained crew serves the gun.
    pub quicker: u8,
}

/// How much of a load is done. Each round adds its own share, so hands can come and go.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LoadShare(u32);

impl LoadShare {
    pub const WHOLE: Self = Self(1_000_000_000);

    /// Rounded down, and so never more than `part` rounds of [`after_a_round`](Self::after_a_round).
    pub fn of(part: u32, whole: u32) -> Self {
        let whole = whole.max(1);
        Self((u64::from(Self::WHOLE.0) * u64::from(part.min(whole)) / u64::from(whole)) as u32)
    }

    pub fn from_fraction(fraction: f64) -> Option<Self> {
        (0.0..=1.0).contains(&fraction).then(|| Self((fraction * f64::from(Self::WHOLE.0)).round() as u32))
    }

    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE.0)
    }

    /// A round's share is rounded up, so that `rounds` of them always make a whole.
    fn a_round(rounds: u32) -> u32 {
        Self::WHOLE.0.div_ceil(rounds.max(1))
    }

    /// After one more round by hands that would need `rounds` for all of it.
    pub fn after_a_round(self, rounds: u32) -> Self {
        Self(self.0 + Self::a_round(rounds)).min(Self::WHOLE)
    }

    /// What those hands still need.
    pub fn rounds_left(self, rounds: u32) -> u32 {
        (Self::WHOLE.0 - self.0).div_ceil(Self::a_round(rounds))
    }
}

impl Loading {
    pub fn priming(&self) -> u32 {
        self.steps.iter().filter(|step| step.priming).map(|step| u32::from(step.rounds)).sum()
    }

    /// The step that a load of `rounds` is on, after `done` of them.
    pub fn step_at(&self, done: u32, rounds: u32) -> u8 {
        let weights: u32 = self.steps.iter().map(|step| u32::from(step.rounds)).sum();
        let mut before = 0;
        let reached = self.steps.iter().take_while(|step| {
            before += u32::from(step.rounds);
            before * rounds <= done * weights
        });
        reached.count().min(self.steps.len().saturating_sub(1)) as u8
    }

    pub fn rounds(&self, loaders: Loaders) -> u32 {
        let Some(by_crew) = &self.by_crew else {
            return self.steps.iter().map(|step| u32::from(step.rounds)).sum();
        };
        let (steady, rushed) = match loaders.trained {
            true => (&by_crew.trained, &by_crew.trained_rushed),
            false => (&by_crew.untrained, &by_crew.untrained_rushed),
        };
        let rounds = if loaders.rushed && !rushed.is_empty() { rushed } else { steady };
        let saved = if loaders.trained && loaders.hands >= rounds.len() { loaders.quicker } else { 0 };
        rounds
            .iter()
            .take(loaders.hands.max(1))
            .next_back()
            .map_or(0, |rounds| rounds.saturating_sub(saved).into())
    }
}
