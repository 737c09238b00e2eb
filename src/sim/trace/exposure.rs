//! What a gun could do to someone on a square, by the line that a shot at them would take.

use super::aim::{reach, take_aim};
use super::line::Launch;
use super::sight::Sight;
use super::{Aim, Footprint};
use crate::grid::{Distance, Height, Place, Square};
use crate::input::words;
use crate::scene::{Mark, PieceId};
use crate::sim::Action;
use crate::sim::field::Field;

words! {
    pub(crate) enum Exposure as "exposure" {
        Open = "open",
        /// Half cover.
        Cover = "cover",
        ThroughWall = "through_wall",
        Dead = "dead",

    }
}

impl Exposure {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Cover => "In cover",
            Self::ThroughWall => "Through a wall",
            Self::Dead => "Dead ground",
        }
    }
}

/// For a Medium creature at `elevation` over each square, bodies aside. `None` out of range, or where nobody could be.
pub(in crate::sim) fn exposures(
    field: &Field,
    by: PieceId,
    elevation: Height,
    squares: &[Square],
) -> Result<Vec<Option<(Exposure, Distance)>>, String> {
    let gun = field.need(by)?.place;
    let anywhere = Mark::Air(gun.at, gun.elevation + Height::SKY);
    let aim = take_aim(field, Action::Shoot { by, at: anywhere }, &mut Footprint::default())?;
    let Some(launch) = Launch::of(&aim) else { return Ok(Vec::new()) };
    let of = |square: Square| {
        let place = Place { elevation, ..Place::one(square) };
        if !field.walls.has_space_for(place) || (gun.covers(square) && field.walls.are_level(gun, place)) {
            return None;
        }
        let line = field.line_between(gun, place);
        let distance = field.diagonals().in_space(line.from, line.to);

        let sight = Sight { line, piece: None, top: Some(field.walls.body(place).top) };
        let reach = if let Aim::Shot(shot) = &aim {
            reach(field, &shot.weapon, shot.stage, &sight)
        } else {
            launch.reach
        };
        let launch = launch.at(&sight, reach);
        (distance <= reach).then(|| (exposure(field, &launch), distance))
    };
    Ok(squares.iter().copied().map(of).collect())
}

fn exposure(field: &Field, launch: &Launch) -> Exposure {
    let flown = launch.fly(field);
    let line = if launch.is_lob() { &flown.flight } else { &launch.sight.line };
    match () {
        () if !flown.arrives => Exposure::Dead,
        () if flown.pierced_before_the_aim() > 0 => Exposure::ThroughWall,
        () if flown.is_raised || (launch.is_shot && field.view().has_low_cover(line)) => Exposure::Cover,
        () => Exposure::Open,
    }
}
