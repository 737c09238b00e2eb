//! A read-only view of the battlefield, and the questions that every rule asks of it.

pub(super) mod charges;
pub(super) mod crew;
mod fittings;
pub(super) mod readiness;
mod roster;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

pub(super) use fittings::{Fitted, Fittings};
pub(super) use roster::{Roster, Slot};

use super::Supposed;
use crate::grid::{Diagonals, Distance, Flight, Place, Spot, Square, View, Wall, Walls};
use crate::rules::{AreaEffect, DamageKind, EffectName, Guard, Rules};
use crate::scene::{Container, Creature, Crew, Gun, Label, PieceId, Setting};

/// One piece's components.
#[derive(Clone, Copy)]
pub(super) struct PieceRef<'a> {
    pub id: PieceId,
    pub place: Place,
    pub creature: Option<&'a Creature>,
    pub gun: Option<&'a Gun>,
    pub crew: Option<&'a Crew>,
    pub container: Option<&'a Container>,
}

impl PieceRef<'_> {
    pub fn is_standing(&self) -> bool {
        self.creature.is_some_and(Creature::is_standing)
    }

    /// A container that has not gone off.
    pub fn is_powder(&self) -> bool {
        self.container.is_some_and(|container| !container.detonated)
    }
}

/// How much of a footprint is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// Every square, to draw.
    Whole,
    /// A line or cone leaves out the squares that nobody is on. Its targets and its script are the same.
    Targets,
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub rules: &'a Rules,
    pub walls: &'a Walls,
    pub setting: &'a Setting,
    pub supposed: &'a Supposed,
    pub roster: &'a Roster,
    pub fittings: &'a Fittings,
    pub detail: Detail,
    pub labels: Query<'a, 'a, &'static Label>,
    pub creatures: Query<'a, 'a, &'static Creature>,
    pub guns: Query<'a, 'a, &'static Gun>,
    pub crews: Query<'a, 'a, &'static Crew>,
    pub containers: Query<'a, 'a, &'static Container>,
}

/// What a system asks for to get a [`Field`].
#[derive(SystemParam)]
pub(super) struct FieldParam<'w, 's> {
    rules: Res<'w, Rules>,
    walls: Res<'w, Walls>,
    setting: Res<'w, Setting>,
    supposed: Res<'w, Supposed>,
    roster: Res<'w, Roster>,
    fittings: Res<'w, Fittings>,
    labels: Query<'w, 's, &'static Label>,
    creatures: Query<'w, 's, &'static Creature>,
    guns: Query<'w, 's, &'static Gun>,
    crews: Query<'w, 's, &'static Crew>,
    containers: Query<'w, 's, &'static Container>,
}

impl<'a> From<FieldParam<'a, 'a>> for Field<'a> {
    fn from(param: FieldParam<'a, 'a>) -> Self {
        Self {
            rules: param.rules.into_inner(),
            walls: param.walls.into_inner(),
            setting: param.setting.into_inner(),
            supposed: param.supposed.into_inner(),
            roster: param.roster.into_inner(),
            fittings: param.fittings.into_inner(),
            detail: Detail::Whole,
            labels: param.labels,
            creatures: param.creatures,
            guns: param.guns,
            crews: param.crews,
            containers: param.containers,
        }
    }
}

impl<'a> Field<'a> {
    #[inline(always)]
    pub fn piece(&self, id: PieceId) -> Option<PieceRef<'a>> {
        let Slot { entity, place, parts, .. } = *self.roster.get(id)?;
        Some(PieceRef {
            id,
            place,
            creature: if parts.creature { self.creatures.get_inner(entity).ok() } else { None },
            gun: if parts.gun { self.guns.get_inner(entity).ok() } else { None },
            crew: if parts.crew { self.crews.get_inner(entity).ok() } else { None },
            container: if parts.container { self.containers.get_inner(entity).ok() } else { None },
        })
    }

    pub fn need(&self, id: PieceId) -> Result<PieceRef<'a>, String> {
        self.piece(id).ok_or_else(|| "that piece is no longer in the scene".into())
    }

    #[inline]
    pub fn creature(&self, id: PieceId) -> Option<&'a Creature> {
        self.creatures.get_inner(self.roster.get(id)?.entity).ok()
    }

    #[inline]
    pub fn crew(&self, id: PieceId) -> Option<&'a Crew> {
        self.crews.get_inner(self.roster.get(id)?.entity).ok()
    }

    pub fn label(&self, id: PieceId) -> Option<&'a Label> {
        self.labels.get_inner(self.roster.get(id)?.entity).ok()
    }

    /// What files and commands call it.
    pub fn id_of(&self, id: PieceId) -> &'a str {
        self.label(id).map_or("?", |label| &label.id)
    }

    /// In order of id.
    pub fn everyone(&self) -> impl Iterator<Item = PieceRef<'a>> {
        self.roster.iter().filter_map(|slot| self.piece(slot.id))
    }

    /// In file order.
    #[inline]
    pub fn on(&self, square: Square) -> impl Iterator<Item = PieceRef<'a>> {
        self.roster.on(square).filter_map(|slot| self.piece(slot.id))
    }

    /// The pieces that an area reaches, each once and in no set order, with the nearest of its cubes that is reached.
    /// `squares` are where someone on the ground is. `reach` is asked about the rest, within `steps` of `centre`.
    pub fn among(
        &self,
        squares: impl IntoIterator<Item = (Square, Distance)>,
        (centre, steps): (Square, i32),
        reach: impl Fn(&Slot, Spot) -> Option<Distance>,
    ) -> impl Iterator<Item = (&'a Slot, Spot, Distance)> {
        let (roster, walls) = (self.roster, self.walls);
        let on_the_ground = squares.into_iter().flat_map(move |(square, distance)| {
            roster
                .on(square)
                .filter(|slot| !slot.is_tall())
                .map(move |slot| (slot, walls.spot_on(square), distance))
        });
        let near =
            roster.tall().filter(move |slot| slot.place.nearest_to(centre).steps_to(centre) as i32 <= steps);
        on_the_ground.chain(near.filter_map(move |slot| {
            let centres = walls.body(slot.place).centres();
            let cubes =
                slot.place.squares().flat_map(|square| centres.clone().map(move |z| Spot { square, z }));
            let (distance, spot) = cubes.filter_map(|spot| Some((reach(slot, spot)?, spot))).min()?;
            Some((slot, spot, distance))
        }))
    }

    /// Whether a piece could end a move there, if `own` were out of the way.
    #[inline(always)]
    pub fn has_room(&self, place: Place, own: impl Fn(PieceId) -> bool) -> bool {
        self.roster.has_room(self.walls, place, own)
    }

    #[inline]
    pub fn flies(&self, id: PieceId) -> bool {
        self.creature(id).is_some_and(|creature| creature.fly.is_some())
    }

    #[inline]
    pub fn guard(&self, creature: &Creature, kind: DamageKind) -> Guard {
        let defences =
            creature.traits.as_ref().map(|it| &it.defences).filter(|it| it.kinds().next().is_some());
        defences.map_or(Guard::NONE, |it| self.rules.book().guard(it, kind))
    }

    pub fn effect(&self, user: &Creature, name: EffectName) -> Option<AreaEffect> {
        user.traits().effect(name, &self.setting.effects, self.rules.book())
    }

    /// The walls as a shot meets them.
    #[inline]
    pub fn view(&self) -> View<'a> {
        View { also_breached: &self.supposed.breached, ..self.walls.view() }
    }

    /// The walls as someone meets them who opens no door.
    #[inline]
    pub fn view_on_foot(&self) -> View<'a> {
        View { solid: Wall::stops_movement, ..self.view() }
    }

    #[inline]
    pub fn diagonals(&self) -> Diagonals {
        self.rules.book().grid.diagonals
    }

    #[inline]
    pub fn distance(&self, from: Square, to: Square) -> Distance {
        self.diagonals().between(from, to)
    }

    /// Between their nearest cubes.
    #[inline(always)]
    pub fn gap(&self, a: Place, b: Place) -> Distance {
        let (here, there) = self.walls.facing(a, b);
        self.diagonals().in_space(here, there)
    }

    /// The straight line between their nearest cubes.
    #[inline(always)]
    pub fn line_between(&self, a: Place, b: Place) -> Flight {
        let (here, there) = self.walls.facing(a, b);
        Flight::between(here, there).with_footing(a, b)
    }

    /// Within reach of a hand or a blow.
    #[inline(always)]
    pub fn next_to(&self, a: Place, b: Place) -> bool {
        a.steps_to(b) <= 1 && self.can_touch(a, b)
    }

    fn can_touch(&self, a: Place, b: Place) -> bool {
        let (here, there) = self.walls.facing(a, b);
        here.is_next_to(there)
            && (self.walls.is_open_plain()
                || self.view().sees(&Flight::between(here, there).with_footing(a, b)))
    }

    /// The creature that stands for a piece: itself, or the first of its crew.
    #[inline]
    pub fn leader(&self, piece: &PieceRef<'_>) -> Option<&'a Slot> {
        self.roster.get(piece.crew.map_or(Some(piece.id), |crew| crew.members.first().copied())?)
    }
}
