//! What a token tells at a glance.

use super::Rgb;
use crate::rules::GunState;
use crate::scene::{Creature, Piece, Scene};

/// The number at the end of its name, which tells one goblin from the next.
pub(crate) fn token_number(piece: &Piece) -> Option<&str> {
    let (_, last) = piece.label.shown().rsplit_once([' ', '-', '#'])?;
    (last.len() <= 3 && last.parse::<u16>().is_ok()).then_some(last)
}

/// The part of its ring that is drawn, and in what colour.
pub(crate) fn health(creature: &Creature) -> (f32, Rgb) {
    let left = (creature.hp as f32 / creature.max_hp.max(1) as f32).clamp(0.0, 1.0);
    (left, if left > 0.5 { Rgb(170, 230, 190) } else { Rgb::WARNING })
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Charge {
    Empty,
    /// With how much is done.
    Loading(f32),
    Loaded,
    Primed,
}

impl Charge {
    /// `None` for a weapon that loads in no time.
    pub fn of(scene: &Scene, piece: &Piece) -> Option<Self> {
        let gun = piece.gun.as_ref().filter(|_| piece.creature.as_ref().is_none_or(|it| !it.is_down()))?;
        let load = &scene.rules.weapon(&gun.item)?.load;
        let takes_time =
            load.by_crew.is_some() || load.magazine.is_some() || load.steps.iter().any(|it| it.rounds > 0);
        takes_time.then_some(match (gun.loaded, gun.drill.load.share) {
            (true, _) if gun.drill.primed => Self::Primed,
            (true, _) => Self::Loaded,
            (false, Some(share)) => Self::Loading(share.fraction() as f32),
            (false, None) => Self::Empty,
        })
    }

    /// How much of its dial is filled, and in what colour.
    pub fn dial(self) -> (f32, Rgb) {
        match self {
            Self::Empty => (0.0, Rgb::MUTED),
            Self::Loading(done) => (done, Rgb::CALM),
            Self::Loaded => (1.0, Rgb::TEXT),
            Self::Primed => (1.0, Rgb::POWDER),
        }
    }

    /// A gun that is out of order says so instead.
    pub fn told(scene: &Scene, piece: &Piece) -> Option<&'static str> {
        let fault = piece.gun.as_ref().map(|it| it.state).filter(|it| *it != GunState::Sound);
        fault.map(GunState::word).or(Self::of(scene, piece).map(Self::word))
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Loading(_) => "loading",
            Self::Loaded => "loaded",
            Self::Primed => "primed",
        }
    }
}

/// Points along a circle, clockwise from its top.
pub(crate) fn arc(centre: glam::Vec2, radius: f32, part: f32) -> impl Iterator<Item = glam::Vec2> {
    let steps = (part * 32.0).ceil().max(1.0) as u8;
    (0..=steps).map(move |step| {
        let (sin, cos) = (std::f32::consts::TAU * part * f32::from(step) / f32::from(steps)).sin_cos();
        centre + glam::Vec2::new(sin, -cos) * radius
    })
}
