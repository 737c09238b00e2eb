//! From an action to the figures that it uses, or the reason that it cannot be done.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::{Current, Footprint};
use crate::dice::Dice;
use crate::grid::{Distance, Feet, Measure, Place, Square, Template};
use crate::rules::{Blast, Checks, DamageKind, Edge, Explosive, Weapon};
use crate::scene::{Gun, Mark, PieceId};
use crate::sim::field::{Field, Seen};
use crate::sim::{Action, Job, Trigger};

#[derive(Resource, Debug, Clone, Default)]
pub(in crate::sim) enum Aim {
    #[default]
    Nothing,
    Refused(String),
    Shot(Box<Shot>),
    Blast(BlastAim),
    Harm {
        target: PieceId,
        dice: Dice,
        kind: DamageKind,
    },
    Measure(Measure),
    Work {
        on: PieceId,
        job: Job,
    },
}

#[derive(Debug, Clone)]
pub(in crate::sim) struct Shot {
    pub gun: PieceId,
    /// With its options fitted.
    pub weapon: Weapon,
    pub checks: Checks,
    pub edge: Edge,
    /// The gunner first.
    pub servants: SmallVec<[PieceId; 4]>,
    pub trained: bool,
    pub from: Square,
    pub through: Square,
    pub target: Option<PieceId>,
    pub reach: Distance,
    pub stage: Stage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum Stage {
    Trigger,
    /// The misfire roll is behind it.
    Late,
    Spoiled,
    Swung,
}

impl Shot {
    pub fn gunner(&self) -> Option<PieceId> {
        self.servants.first().copied()
    }
}

#[derive(Debug, Clone, Copy)]
pub(in crate::sim) struct BlastAim {
    pub blast: Blast,
    pub checks: Checks,
    pub trigger: Option<Trigger>,
    /// Where it is thrown to, and how far it can be.
    pub thrown: Option<(Square, Feet)>,
}

pub(super) fn take_aim(
    field: Field,
    current: Res<Current>,
    mut aim: ResMut<Aim>,
    mut footprint: ResMut<Footprint>,
) {
    *footprint = Footprint::default();
    *aim = current
        .0
        .map_or(Ok(Aim::Nothing), |action| field.aim(action, &mut footprint))
        .unwrap_or_else(Aim::Refused);
}

impl Field<'_, '_> {
    fn aim(&self, action: Action, footprint: &mut Footprint) -> Result<Aim, String> {
        footprint.actor = action.actor();
        if let Some(actor) = action.actor() {
            footprint.origin = self.need(actor)?.place.at;
        }
        match action {
            Action::Shoot { by, at } => self.aim_gun(by, at, Stage::Trigger, footprint),
            Action::LateShot { by, at } => self.aim_gun(by, Mark::Square(at), Stage::Late, footprint),
            Action::Strike { by, target } => self.aim_blow(by, target, footprint),
            Action::Mishap { by, at, row } => self.aim_mishap(by, at, row, footprint),
            Action::Detonate { container, trigger } => {
                let (explosive, checks) = self.powder_in(&self.need(container)?)?;
                Ok(Aim::Blast(BlastAim {
                    blast: explosive.blast,
                    checks,
                    trigger: Some(trigger),
                    thrown: None,
                }))
            }
            Action::Harm { target, dice, kind } => match self.need(target)? {
                piece if piece.creature.is_some() || piece.is_powder() => {
                    Ok(Aim::Harm { target, dice, kind })
                }
                piece => Err(format!("`{}` has no hit points to lose", piece.label.id)),
            },
            Action::Measure(measure) => {
                let size = self.walls.size;
                match [measure.corner, measure.towards].into_iter().find(|it| !size.holds_point(it.corner()))
                {
                    Some(corner) => Err(format!("the corner {corner} is off the {size} map")),
                    None if measure.template != Template::Burst && measure.corner == measure.towards => {
                        Err(format!("a {} must point at another corner", measure.template))
                    }
                    None => Ok(Aim::Measure(measure)),
                }
            }
            Action::Work { on, job } => Ok(Aim::Work { on, job }),
        }
    }

    fn powder_in(&self, piece: &Seen<'_>) -> Result<(&Explosive, Checks), String> {
        let id = &piece.label.id;
        let nothing = || format!("`{id}` is nothing that explodes; a `flintlock/barrel` is");
        let container = piece.container.ok_or_else(nothing)?;
        if container.detonated {
            return Err(format!("`{id}` has gone off already"));
        }
        if container.inert {
            return Err(format!("the powder in `{id}` is mixed with sand, and will not burn"));
        }
        Ok((
            self.rules.explosive(&container.item).ok_or_else(nothing)?,
            self.rules.book_of(&container.item).checks,
        ))
    }

    /// A gun's figures with its own options and its gunner's abilities.
    pub(in crate::sim) fn fitted(&self, gun: &Gun, gunner: Option<PieceId>) -> Option<(Weapon, Edge)> {
        let abilities =
            gunner.and_then(|id| self.creature(id)).map_or(&[][..], |creature| &creature.abilities);
        let tweaks = self.rules.tweaks(&gun.item, gun.options.iter().chain(abilities));
        let mut edge = Edge::of(&tweaks);
        edge.rushed |= gun.drill.rushed;
        edge.unsafe_load |= gun.drill.interrupted;
        Some((self.rules.weapon(&gun.item)?.fitted(&tweaks), edge))
    }

    fn aim_gun(
        &self,
        by: PieceId,
        at: Mark,
        mut stage: Stage,
        footprint: &mut Footprint,
    ) -> Result<Aim, String> {
        let piece = self.need(by)?;
        let id = &piece.label.id;
        let gun = piece.gun.ok_or_else(|| format!("`{id}` has no weapon to fire"))?;
        let (aimed, target) = match at {
            Mark::Piece(target) => (*self.need(target)?.place, Some(target)),
            Mark::Square(square) if self.walls.size.holds(square) => (Place::one(square), None),
            Mark::Square(square) => return Err(format!("{square} is off the {} map", self.walls.size)),
        };
        let (from, through) = piece.place.facing(aimed);
        let checks = self.rules.book_of(&gun.item).checks;
        let servants = self.servants(&piece);
        footprint.origin = from;
        footprint.gunner = piece.creature.map(|_| by).or(servants.first().copied());
        if from == through {
            return Err(format!("`{id}` cannot aim at its own square"));
        }
        if let Some(explosive) = self.rules.explosive(&gun.item) {
            let range = explosive.thrown.unwrap_or_default();
            footprint.rings.push(range);
            return Ok(Aim::Blast(BlastAim {
                blast: explosive.blast,
                checks,
                trigger: None,
                thrown: Some((through, range)),
            }));
        }
        let (mut weapon, edge) =
            self.fitted(gun, footprint.gunner).ok_or_else(|| format!("`{id}` is no gun"))?;
        weapon.misfire_table.take_if(|_| gun.drill.tested && stage == Stage::Trigger);
        if edge.swung {
            weapon =
                Weapon::melee(weapon.melee.ok_or_else(|| format!("`{id}` has no blade to strike with"))?);
            stage = Stage::Swung;
        }
        footprint.rings = weapon.range.bands.iter().map(|band| band.up_to).collect();
        Ok(Aim::Shot(Box::new(Shot {
            gun: by,
            reach: weapon.range.reach(self.distance(from, through)),
            weapon,
            checks,
            edge,
            servants: if piece.creature.is_some() { [by].into_iter().collect() } else { servants },
            trained: piece.crew.is_none_or(|crew| crew.trained),
            from,
            through,
            target,
            stage,
        })))
    }

    fn aim_blow(&self, by: PieceId, target: PieceId, footprint: &mut Footprint) -> Result<Aim, String> {
        let striker = self.need(by)?;
        let creature = striker.creature.ok_or_else(|| format!("`{}` cannot strike", striker.label.id))?;
        let fitted = striker.gun.and_then(|gun| self.rules.fitted(&gun.item, &gun.options)?.melee);
        let weapon = Weapon::melee(
            fitted.filter(|blade| blade.highest() > creature.melee.highest()).unwrap_or(creature.melee),
        );
        let (from, through) = striker.place.facing(*self.need(target)?.place);
        (footprint.origin, footprint.gunner) = (from, Some(by));
        Ok(Aim::Shot(Box::new(Shot {
            gun: by,
            reach: weapon.range.listed().into(),
            weapon,
            checks: self.rules.book().checks,
            edge: Edge::default(),
            servants: [by].into_iter().collect(),
            trained: true,
            from,
            through,
            target: Some(target),
            stage: Stage::Swung,
        })))
    }

    fn aim_mishap(&self, by: PieceId, at: Square, row: u8, footprint: &mut Footprint) -> Result<Aim, String> {
        let Aim::Shot(mut shot) = self.aim_gun(by, Mark::Square(at), Stage::Spoiled, footprint)? else {
            return Ok(Aim::Nothing);
        };
        let row = shot.weapon.misfire_table.as_ref().and_then(|table| table.rows.get(usize::from(row)));
        Ok(match row.map(|row| (row.blast, row.weak_shot)) {
            Some((Some(blast), _)) => {
                Aim::Blast(BlastAim { blast, checks: shot.checks, trigger: None, thrown: None })
            }
            Some((None, Some(weak))) => {
                shot.weapon = shot.weapon.spoiled(weak);
                shot.reach = weak.reach.into();
                Aim::Shot(shot)
            }
            _ => Aim::Nothing,
        })
    }
}
