//! Setting a container against a wall.

use super::{Field, PieceRef};
use crate::grid::{Flight, SectionId, Square, Wall};
use crate::rules::Time;
use crate::scene::Creature;
use crate::sim::{Check, Refusal};

/// What it takes to set one charge.
#[derive(Debug, Clone, Copy)]
pub(in crate::sim) struct Preparation {
    pub time: Time,
    /// `None` where it cannot go wrong.
    pub needs: Option<Check>,
}

/// The first barrier between a square and one next to it.
pub(in crate::sim) fn barrier_towards(field: &Field, from: Square, towards: Square) -> Option<SectionId> {
    let level = Flight::level(from, field.walls.spot_on(from).z);
    let crossings = (from.steps_to(towards) == 1)
        .then(|| field.view().for_a_charge().along(&level).between(from, towards.centre()))?;
    crossings.first()?.barriers.first().map(|barrier| barrier.section)
}

fn wall_of<'a>(field: &Field<'a>, section: SectionId) -> Option<&'a Wall> {
    if let SectionId::Wall(id, _) = section { field.walls.get(id) } else { None }
}

/// The side that a charge is set on when nobody says: the drill's own wall, or else a door, or else any.
pub(in crate::sim) fn likeliest_side(field: &Field, at: Square) -> Option<Square> {
    let wanted = field.setting.drill.as_ref().and_then(|drill| drill.wall.as_deref());
    let walled = at.beside().into_iter().filter_map(|side| Some((side, barrier_towards(field, at, side)?)));
    let rank = |(_, section): &(Square, SectionId)| {
        let wall = wall_of(field, *section);
        (
            wanted.is_none() || wall.and_then(|wall| wall.name.as_deref()) != wanted,
            !wall.is_some_and(Wall::is_shut_door),
        )
    };
    walled.filter(|(side, _)| field.walls.size.holds(*side)).min_by_key(rank).map(|(side, _)| side)
}

/// The section that a container is set against.
pub(in crate::sim) fn set_against(field: &Field, piece: &PieceRef) -> Option<SectionId> {
    let (container, at) = (piece.container.filter(|_| !piece.place.is_aloft())?, piece.place.at);
    if let Some(towards) = container.set_against {
        return barrier_towards(field, at, towards);
    }
    field.rules.explosive(&container.item)?.breaching?;
    let mut sections = at.beside().into_iter().filter_map(|side| barrier_towards(field, at, side));
    sections.find(|section| wall_of(field, *section).is_some_and(Wall::is_shut_door))
}

impl Preparation {
    pub fn of(field: &Field, piece: &PieceRef, sapper: &Creature, towards: Square) -> Result<Self, Refusal> {
        let explosive =
            piece.container.filter(|it| !it.detonated).and_then(|it| field.rules.explosive(&it.item));
        let explosive = explosive.ok_or(Refusal::NoCharge)?;
        let hardness = || {
            let section = barrier_towards(field, piece.place.at, towards).ok_or(Refusal::NoWallThere)?;
            let fabric = field.walls.fabric(section).ok_or(Refusal::NoWallThere)?;
            Ok(field.rules.book().section_strength(fabric, field.walls.wear(section)).0)
        };
        match (explosive.demolition, explosive.breaching) {
            (Some(_), _) if !field.rules.knows_demolitions(&sapper.abilities) => Err(Refusal::NoDemolitions),
            (Some(rule), _) => {
                let needs = Check::against(rule.dc_against(hardness()?), sapper.craft.into());
                Ok(Self { time: rule.time, needs: Some(needs) })
            }
            (None, Some(rule)) => hardness().map(|_| Self { time: rule.time, needs: None }),
            (None, None) => Err(Refusal::NoCharge),
        }
    }
}
