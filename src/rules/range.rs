//! How far a gun carries, and what distance does to its aim.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::grid::{Distance, Feet};

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Range {
    /// Nearest first.
    pub bands: Vec<Band>,
    pub beyond: Option<Beyond>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Band {
    pub up_to: Feet,
    /// The edge itself belongs to the next band.
    #[serde(default)]
    pub exclusive: bool,
    #[serde(default)]
    pub attack: i16,
    #[serde(default)]
    pub touch: bool,
    #[serde(default)]
    pub disadvantage: bool,
    #[serde(default)]
    pub critical_only: bool,
}

/// A penalty for each step started past the last band.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Beyond {
    /// As long as the listed range, if not given.
    pub every: Option<Feet>,
    pub attack: i16,
    pub most_steps: Option<u8>,
    #[serde(default)]
    pub no_sure_hit: bool,
}

/// What one distance does to an attack.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct RangeEffect {
    /// Counting from 0, with each step beyond as a band of its own.
    pub band: usize,
    pub attack: i32,
    pub touch: bool,
    pub disadvantage: bool,
    pub critical_only: bool,
    pub no_sure_hit: bool,
}

impl Range {
    pub fn up_to(up_to: Feet) -> Self {
        Self { bands: vec![Band { up_to, ..Band::default() }], beyond: None }
    }

    pub fn listed(&self) -> Feet {
        self.bands.last().map_or(Feet(0), |band| band.up_to)
    }

    /// `None` for a gun that can be aimed at any distance.
    pub fn longest(&self) -> Option<Feet> {
        let Some(beyond) = self.beyond else { return Some(self.listed()) };
        Some(Feet(self.listed().0 + u32::from(beyond.most_steps?) * beyond.every.unwrap_or(self.listed()).0))
    }

    /// How far a shot flies: the listed range, or to a farther aim if the gun can carry there.
    pub fn reach(&self, aimed: Distance) -> Distance {
        let reach = aimed.max(self.listed().into());
        self.longest().map_or(reach, |longest| reach.min(longest.into()))
    }

    pub fn at(&self, distance: Distance) -> RangeEffect {
        let holds =
            |band: &Band| distance.within(band.up_to) && !(band.exclusive && distance == band.up_to.into());
        if let Some((band, figures)) = self.bands.iter().enumerate().find(|(_, band)| holds(band)) {
            let Band { attack, touch, disadvantage, critical_only, .. } = *figures;
            return RangeEffect {
                band,
                attack: attack.into(),
                touch,
                disadvantage,
                critical_only,
                no_sure_hit: false,
            };
        }
        self.beyond.map_or_else(RangeEffect::default, |beyond| {
            let steps = distance.steps_beyond(self.listed(), beyond.every.unwrap_or(self.listed()));
            RangeEffect {
                band: self.bands.len() + steps as usize - 1,
                attack: i32::from(beyond.attack) * steps as i32,
                no_sure_hit: beyond.no_sure_hit,
                ..RangeEffect::default()
            }
        })
    }

    /// Stretches the first band, but never past the last.
    pub fn stretch_short(&mut self, times: u8) {
        let listed = self.listed();
        if let Some(short) = self.bands.first_mut() {
            short.up_to = Feet(short.up_to.0 * u32::from(times)).min(listed);
        }
    }

    /// The same bands, ending at `reach`.
    pub fn cut_to(&self, reach: Feet) -> Self {
        let kept = self.bands.partition_point(|band| band.up_to < reach);
        let last =
            Band { up_to: reach, exclusive: false, ..self.bands.get(kept).copied().unwrap_or_default() };
        Self { bands: self.bands[..kept].iter().copied().chain([last]).collect(), beyond: None }
    }
}
