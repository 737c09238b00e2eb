//! The layout of a shot seen from the side.

use crate::grid::{Distance, Thickness};
use crate::report::{figures, reasons};
use crate::scene::Scene;
use crate::sim::{BarrierHit, End, Footprint, Target};

const MOST_CONTACTS: usize = 9;

#[derive(Clone, Copy)]
pub(crate) enum Contact<'a> {
    Body(&'a Target),
    Barrier(&'a BarrierHit),
}

impl Contact<'_> {
    fn distance_and_share_after(self) -> (Distance, f64) {
        match self {
            Self::Body(target) => (target.distance, target.share_after),
            Self::Barrier(met) => (met.distance, met.share_after),
        }
    }
}

/// Contacts are spaced evenly, so that a crowd stays legible, and their distances are written below.
pub(crate) struct Strip<'a> {
    /// Each with its place and its distance.
    pub contacts: Vec<(Contact<'a>, f32, String)>,
    pub legs: Vec<Leg>,
    /// From one contact to the next.
    pub step: f32,
}

pub(crate) struct Leg {
    pub from: f32,
    pub to: f32,
    /// Of the damage, up to 1. At 0 the ball gets here only by missing.
    pub share: f32,
    pub label: String,
}

impl<'a> Strip<'a> {
    /// Between the places `muzzle` and `far`. `None` for a blast.
    pub fn new(scene: &Scene, footprint: &'a Footprint, muzzle: f32, far: f32) -> Option<Self> {
        let contacts = (0..=footprint.barriers.len()).flat_map(|behind| {
            let bodies =
                footprint.targets.iter().filter(move |it| it.behind == behind && footprint.burst.is_none());
            bodies.map(Contact::Body).chain(footprint.barriers.get(behind).map(Contact::Barrier))
        });
        let contacts: Vec<_> = contacts.take(MOST_CONTACTS).collect();
        let stopped = footprint.path?.end == End::Barrier && contacts.len() < MOST_CONTACTS;
        let step = (far - muzzle) / (contacts.len() as f32 + if stopped { 0.15 } else { 0.8 });
        let placed = (1u8..).zip(contacts).map(|(number, contact)| {
            let feet = contact.distance_and_share_after().0.feet();
            let distance = if step > 34.0 { format!("{feet:.0} ft") } else { format!("{feet:.0}") };
            (contact, muzzle + step * f32::from(number), distance)
        });
        let contacts: Vec<_> = placed.collect();

        let (mut from, mut share) =
            (muzzle, reasons::weapon(scene, footprint).map_or(1.0, |it| it.share.fraction()));
        let cuts = contacts.iter().map(|(contact, at, _)| (*at, contact.distance_and_share_after().1));
        let legs = cuts.chain((!stopped).then_some((far, 0.0))).map(|(to, after)| {
            let label = match share > 0.0 {
                true => figures::share(share),
                false if step > 50.0 => "if missed".into(),
                false => String::new(),
            };
            let leg = Leg { from, to, share: share.min(1.0) as f32, label };
            (from, share) = (to, after);
            leg
        });
        Some(Self { legs: legs.collect(), contacts, step })
    }

    pub fn slab_width(thickness: Thickness) -> f32 {
        (4.0 + 2.6 * (thickness.as_inches() as f32).sqrt()).min(26.0)
    }
}
