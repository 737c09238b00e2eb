//! How high a shot is along its way: a straight line, or the arc of a lob.

use std::cmp::Ordering;

use super::ray::{Along, Ray};
use super::{Distance, Height, Place, Point, Spot, Square};

/// From one spot through another, and on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Flight {
    pub from: Spot,
    pub to: Spot,
    /// Where the firer and the target stand. People lean out, so that ground never comes between them.
    pub footing: [Place; 2],
    lob: Option<Lob>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Lob {
    /// The level distance to where it comes down, in inches.
    length: f64,
    /// How much of the way to the aim that is, and how much higher than the start.
    lands: f64,
    rise: Height,
}

/// In inches. An arc's length may be a square root, so it cannot be compared in fractions as a line is.
const GRAZE: f64 = 1e-9;

impl Flight {
    #[inline]
    pub fn between(from: Spot, to: Spot) -> Self {
        Self { from, to, footing: [Place::one(from.square), Place::one(to.square)], lob: None }
    }

    /// At one height, for a ray that is given apart from it.
    pub fn level(square: Square, z: Height) -> Self {
        Self::between(Spot { square, z }, Spot { square, z })
    }

    #[inline]
    pub fn with_footing(self, firer: Place, target: Place) -> Self {
        Self { footing: [firer, target], ..self }
    }

    /// The same in plan, aimed at another height.
    pub fn aimed_at(self, z: Height) -> Self {
        Self { to: Spot { z, ..self.to }, ..self }
    }

    /// An arc that comes down on `landing`, which is `level` away and no farther than the aim.
    pub fn lobbed(self, landing: Spot, level: Distance) -> Self {
        let lands = self.fraction_at(landing.square.centre());
        let lob = Lob { length: level.feet() * 12.0, lands, rise: landing.z - self.from.z };
        let target = if landing == self.to { self.footing[1] } else { Place::one(landing.square) };
        Self { lob: (lands > 0.0).then_some(lob), footing: [self.footing[0], target], ..self }
    }

    pub fn is_lob(&self) -> bool {
        self.lob.is_some()
    }

    #[inline]
    pub fn is_level(&self) -> bool {
        self.from.z == self.to.z && self.lob.is_none()
    }

    /// `None` if it goes straight up or down.
    #[inline]
    pub(super) fn ray(&self) -> Option<Ray> {
        Ray::new(self.from.square, self.to.square.centre())
    }

    /// How much of the way to the aim it has gone when it comes abreast of a point.
    pub fn fraction_at(&self, point: Point) -> f64 {
        self.ray().map_or(0.0, |ray| ray.nearest_to(point).fraction())
    }

    /// In inches, above its start.
    fn climb(&self, fraction: f64) -> f64 {
        let Some(Lob { length, lands, rise }) = self.lob else {
            return f64::from((self.to.z - self.from.z).inches()) * fraction;
        };
        let flown = (fraction / lands).min(1.0);
        f64::from(rise.inches()) * flown + length * flown * (1.0 - flown)
    }

    /// Above level 0.
    pub fn feet_at(&self, fraction: f64) -> f64 {
        self.from.z.as_feet() + self.climb(fraction) / 12.0
    }

    /// How far over `z` it is, in feet.
    pub(super) fn feet_over(&self, at: Along, z: Height) -> f64 {
        (self.climb(at.fraction()) - f64::from((z - self.from.z).inches())) / 12.0
    }

    /// Rounded down to an inch, abreast of a square's centre.
    pub fn z_at(&self, square: Square) -> Height {
        if self.is_level() {
            return self.from.z;
        }
        self.from.z
            + Height::from_inches((self.climb(self.fraction_at(square.centre())) + GRAZE).floor() as i32)
    }

    /// How far a straight line has risen or dropped when it enters a square.
    #[inline(always)]
    pub fn rise_on_entering(&self, square: Square) -> Height {
        let rise = (self.to.z - self.from.z).abs();
        match (rise != Height::ZERO).then(|| self.ray()).flatten() {
            Some(ray) => Height::from_inches(ray.within(square).0.scaled(0, rise.inches().into(), 1).0),
            None => Height::ZERO,
        }
    }

    /// Whether it is below, at or above `z`.
    #[inline]
    pub(super) fn against(&self, at: Along, z: Height) -> Ordering {
        match self.lob {
            None => at.times_cmp((self.to.z - self.from.z).inches(), (z - self.from.z).inches()),
            Some(_) => match self.feet_over(at, z) * 12.0 {
                over if over.abs() < GRAZE => Ordering::Equal,
                over => over.total_cmp(&0.0),
            },
        }
    }

    /// A height that it does not go below as far as `until`, with some to spare for rounding.
    pub(super) fn lowest_until(&self, until: Along) -> Height {
        self.from.z + Height::from_inches((self.climb(until.fraction()).min(0.0) as i32).saturating_sub(2))
    }

    /// Whether it stays at or above `z` as far as `until`. An arc, like a line, is lowest at one of its ends.
    #[inline]
    pub(super) fn stays_above(&self, z: Height, until: Along) -> bool {
        self.from.z >= z && (self.is_level() || self.against(until, z).is_ge())
    }

    /// Whether it passes through the inside of what fills a square of its way from `bottom` to `top`.
    #[inline(always)]
    pub fn crosses(&self, square: Square, bottom: Height, top: Height) -> bool {
        if self.is_level() {
            bottom < self.from.z && self.from.z < top
        } else {
            self.crosses_on_a_slope(square, bottom, top)
        }
    }

    fn crosses_on_a_slope(&self, square: Square, bottom: Height, top: Height) -> bool {
        let Some(ray) = self.ray() else {
            return if self.to.z > self.from.z { top > self.from.z } else { bottom < self.from.z };
        };
        let (enter, exit) = ray.within(square);
        let peaks_in_it = self.lob.is_some_and(|Lob { length, lands, rise }| {
            let peak = lands * (0.5 + f64::from(rise.inches()) / (2.0 * length));
            (enter.fraction()..exit.fraction()).contains(&peak)
                && self.climb(peak) > f64::from((bottom - self.from.z).inches()) + GRAZE
        });
        [enter, exit].iter().any(|at| self.against(*at, top).is_lt())
            && (peaks_in_it || [enter, exit].iter().any(|at| self.against(*at, bottom).is_gt()))
    }
}
