//! From an action to the figures that it uses, or the reason that it cannot be done.

use std::sync::Arc;

use super::Footprint;
use super::effect::{self, EffectAim};
use super::sight::Sight;

use crate::grid::{Distance, Feet, Flight, Height, Measure, SectionId, Spot, Square, Template};
use crate::rules::{Blast, Checks, Damage, EffectName, GunnerBonuses, Shape, Time, Weapon};
use crate::scene::{Mark, PieceId, Toil};
use crate::sim::field::crew::Firing;
use crate::sim::field::{Field, Fitted};
use crate::sim::{Action, Job, Origin, Spell, Trigger};

#[derive(Debug, Clone, Default)]
pub(in crate::sim) enum Aim {
    #[default]
    Nothing,
    Shot(AimedShot),
    Blast(BlastAim),
    Harm {
        target: PieceId,
        damage: Damage,
    },
    Effect(EffectAim),
    Recharge {
        effect: EffectName,
        from: u8,
    },
    Batter {
        section: SectionId,
        damage: Damage,
    },
    Fall {
        who: PieceId,
    },
    Measure(Measure),
    /// `timed` is false where the clock has counted the time already.
    Work {
        on: PieceId,
        job: Job,
        timed: bool,
    },
    Begin {
        toil: Toil,
        on: PieceId,
        time: Time,
    },
}

#[derive(Debug, Clone)]
pub(in crate::sim) struct AimedShot {
    pub gun: PieceId,
    /// With its options fitted.
    pub weapon: Arc<Weapon>,
    pub checks: Checks,
    pub bonuses: GunnerBonuses,
    pub firing: Firing,
    pub trained: bool,
    /// This charge has had its roll on the misfire table.
    pub tested: bool,
    /// Those of a volley that fire, or else 1.
    pub barrels: u8,
    pub sight: Sight,
    /// The piece that the aim names.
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

/// How far a weapon carries along a sight. A blow reaches any cube next to the striker.
#[inline]
pub(super) fn reach(field: &Field, weapon: &Weapon, stage: Stage, sight: &Sight) -> Distance {
    let distance = sight.distance(field);
    let reach = weapon.range.reach(distance);
    if stage == Stage::Swung && sight.line.from.is_next_to(sight.line.to) {
        reach.max(distance)
    } else {
        reach
    }
}

impl AimedShot {
    pub fn from(&self) -> Square {
        self.sight.line.from.square
    }

    pub fn through(&self) -> Square {
        self.sight.line.to.square
    }

    pub fn is_lobbed(&self) -> bool {
        self.bonuses.lobbed && self.stage != Stage::Swung && self.weapon.shape != Shape::Cone
    }

    /// Whose attack and abilities count.
    pub fn gunner(&self) -> Option<PieceId> {
        self.firing.gunner
    }

    /// The gunner, if they are there to be hurt.
    pub fn gunner_at_risk(&self) -> Option<PieceId> {
        self.firing.at_the_gun.first().copied()
    }
}

#[derive(Debug, Clone, Copy)]
pub(in crate::sim) struct BlastAim {
    pub blast: Blast,
    pub checks: Checks,
    pub trigger: Option<Trigger>,
    /// Where it is thrown to, and how far it can be.
    pub thrown: Option<(Sight, Feet)>,
    /// The rounds that it lies there first.
    pub fuse: Option<u16>,
}

impl BlastAim {
    fn in_place(blast: Blast, checks: Checks, trigger: Option<Trigger>) -> Aim {
        Aim::Blast(Self { blast, checks, trigger, thrown: None, fuse: None })
    }
}

/// Starts the footprint afresh.
pub(in crate::sim) fn take_aim(
    field: &Field,
    action: Action,
    footprint: &mut Footprint,
) -> Result<Aim, String> {
    footprint.clear();
    footprint.actor = action.actor();
    if let Some(actor) = action.actor() {
        let place = field.roster.get(actor).ok_or("that piece is no longer in the scene")?.place;
        footprint.origin = Spot { square: place.at, z: field.walls.body(place).feet + Height::HALF_SQUARE };
    }
    match action {
        Action::Shoot { by, at } => aim_gun(field, by, at, Stage::Trigger, footprint),
        Action::ThrowLit { by, at, fuse } => match aim_gun(field, by, at, Stage::Trigger, footprint)? {
            Aim::Blast(blast) => Ok(Aim::Blast(BlastAim { fuse: Some(fuse), ..blast })),
            other => Ok(other),
        },
        Action::LateShot { by, at } => aim_gun(field, by, at, Stage::Late, footprint),
        Action::Fall { who } => Ok(Aim::Fall { who }),
        Action::Strike { by, target } => aim_blow(field, by, target, footprint),
        Action::Batter { by, section } => {
            let striker = field.need(by)?;
            let creature = striker.creature.ok_or_else(|| format!("`{}` cannot strike", field.id_of(by)))?;
            let weapon = Fitted::blow(field, &striker, creature).weapon;
            let dice = weapon.damage.plus(creature.damage_bonus.into());
            Ok(Aim::Batter { section, damage: Damage { dice, kind: weapon.kind() } })
        }
        Action::Mishap { by, at, row } => aim_mishap(field, by, at, row, footprint),
        Action::Detonate { container, trigger } => aim_blast(field, container, trigger),
        Action::Harm { target, damage } => match field.need(target)? {
            piece if piece.creature.is_some() || piece.is_powder() => {
                field.rules.book().check_kind(damage.kind).map(|()| Aim::Harm { target, damage })
            }
            _ => Err(format!("`{}` has no hit points to lose", field.id_of(target))),
        },
        Action::Measure(measure) => check_measure(field, measure).map(|()| Aim::Measure(measure)),
        Action::Effect(spell, origin) => aim_effect(field, spell, origin, footprint),
        Action::Recharge { effect, from, .. } => Ok(Aim::Recharge { effect, from }),
        Action::Work { on, job } => Ok(Aim::Work { on, job, timed: true }),
        Action::Finish { on, job } => Ok(Aim::Work { on, job, timed: false }),
        Action::Begin { toil, on, time, .. } => Ok(Aim::Begin { toil, on, time }),
    }
}

fn check_measure(field: &Field, measure: Measure) -> Result<(), String> {
    let size = field.walls.size;
    match [measure.corner, measure.towards].into_iter().find(|it| !size.holds_point(it.corner())) {
        Some(corner) => Err(format!("the corner {corner} is off the {size} map")),
        None if measure.template != Template::Burst && measure.corner == measure.towards => {
            Err(format!("a {} must point at another corner", measure.template))
        }
        None => Ok(()),
    }
}

fn aim_effect(field: &Field, spell: Spell, origin: Origin, footprint: &mut Footprint) -> Result<Aim, String> {
    let effect = &spell.effect;
    effect.check(field.rules.book())?;
    let laid = match origin {
        Origin::Corner(place) => {
            check_measure(
                field,
                Measure {
                    template: effect.shape,
                    corner: place.corner,
                    towards: place.towards,
                    length: effect.size,
                },
            )?;
            let laid = effect::at_a_corner(field, effect, place);
            match place.side.filter(|side| laid.start_nearest(*side) != *side) {
                Some(side) => {
                    return Err(format!("the square {side} does not touch the corner {}", place.corner));
                }
                None => laid,
            }
        }
        Origin::Creature { by, at } => {
            let (user, name) = (field.need(by)?, field.label(by).map_or("it", |label| label.shown()));
            user.creature.ok_or_else(|| format!("{name} is no creature, so cannot use an effect"))?;
            Sight::of(field, user.place, at)?;
            footprint.gunner = Some(by);
            let laid = effect::from_a_creature(field, effect, user.place, at);
            laid.map_err(|why| why.of_action(name, Action::Effect(spell, origin)))?
        }
    };
    Ok(Aim::Effect(EffectAim { spell, laid }))
}

fn aim_blast(field: &Field, container: PieceId, trigger: Trigger) -> Result<Aim, String> {
    let id = field.id_of(container);
    let nothing = || format!("`{id}` is nothing that explodes; a `flintlock/barrel` is");
    match field.need(container)?.container.ok_or_else(nothing)? {
        it if it.detonated => Err(format!("`{id}` has gone off already")),
        it if it.inert => Err(format!("the powder in `{id}` is mixed with sand, and will not burn")),
        it if it.empty => Err(format!("`{id}` is empty, and has nothing left to explode")),
        it => {
            let blast = field.rules.explosive(&it.item).ok_or_else(nothing)?.blast;
            Ok(BlastAim::in_place(blast, field.rules.book_of(&it.item).checks, Some(trigger)))
        }
    }
}

fn aim_gun(
    field: &Field,
    by: PieceId,
    at: Mark,
    mut stage: Stage,
    footprint: &mut Footprint,
) -> Result<Aim, String> {
    let (piece, id) = (field.need(by)?, || field.id_of(by));
    let gun = piece.gun.ok_or_else(|| format!("`{}` has no weapon to fire", id()))?;
    let (sight, body) = (Sight::of(field, piece.place, at)?, field.walls.body(piece.place));
    let Flight { from, to, .. } = sight.line;
    let (checks, firing) = (field.rules.book_of(&gun.item).checks, Firing::of(field, &piece));
    (footprint.origin, footprint.gunner) = (from, firing.gunner);
    if piece.place.covers(to.square) && (body.feet..body.top).contains(&to.z) {
        return Err(format!("`{}` cannot aim at its own square", id()));
    }
    if let Some(explosive) = field.rules.explosive(&gun.item) {
        let (blast, range) = (explosive.blast, explosive.thrown.unwrap_or_default());
        footprint.rings.push(range);
        return Ok(Aim::Blast(BlastAim {
            blast,
            checks,
            trigger: None,
            thrown: Some((sight, range)),
            fuse: None,
        }));
    }
    let Fitted { mut weapon, bonuses } =
        Fitted::gun(field, &piece, firing.gunner).ok_or_else(|| format!("`{}` is no gun", id()))?;
    if bonuses.swung {
        let blade = weapon.melee.ok_or_else(|| format!("`{}` has no blade to strike with", id()))?;
        (weapon, stage) = (Arc::new(Weapon::melee(blade, checks.blow_critical)), Stage::Swung);
    }
    // A gun with nothing in it is taken as fully loaded.
    let barrels = weapon.volley.as_ref().map_or(1, |volley| match gun.loaded {
        true => gun.ready_barrels(volley.barrels),
        false => volley.barrels.saturating_sub(gun.fouled_barrels),
    });
    footprint.rings.extend(weapon.range.bands.iter().map(|band| band.up_to));
    Ok(Aim::Shot(AimedShot {
        gun: by,
        reach: reach(field, &weapon, stage, &sight),
        weapon,
        checks,
        bonuses,
        firing,
        trained: piece.crew.is_none_or(|crew| crew.trained),
        tested: gun.drill.tested,
        barrels,
        sight,
        target: if let Mark::Piece(id) = at { Some(id) } else { None },
        stage,
    }))
}

fn aim_blow(field: &Field, by: PieceId, target: PieceId, footprint: &mut Footprint) -> Result<Aim, String> {
    let striker = field.need(by)?;
    let creature = striker.creature.ok_or_else(|| format!("`{}` cannot strike", field.id_of(by)))?;
    let Fitted { weapon, bonuses } = Fitted::blow(field, &striker, creature);
    let sight = Sight::of(field, striker.place, Mark::Piece(target))?;
    (footprint.origin, footprint.gunner) = (sight.line.from, Some(by));
    Ok(Aim::Shot(AimedShot {
        gun: by,
        reach: reach(field, &weapon, Stage::Swung, &sight),
        weapon,
        checks: field.rules.book().checks,
        bonuses,
        firing: Firing::by(by),
        trained: true,
        tested: false,
        barrels: 1,
        sight,
        target: Some(target),
        stage: Stage::Swung,
    }))
}

fn aim_mishap(
    field: &Field,
    by: PieceId,
    at: Mark,
    row: u8,
    footprint: &mut Footprint,
) -> Result<Aim, String> {
    let Aim::Shot(shot) = aim_gun(field, by, at, Stage::Spoiled, footprint)? else {
        return Ok(Aim::Nothing);
    };
    let row = shot.weapon.misfire_table.as_ref().and_then(|table| table.rows.get(usize::from(row)));
    Ok(match row.map(|row| (row.blast, row.weak_shot)) {
        Some((Some(blast), _)) => BlastAim::in_place(blast, shot.checks, None),
        Some((None, Some(weak))) => {
            let weapon = Arc::new(Weapon::clone(&shot.weapon).spoiled(weak));
            Aim::Shot(AimedShot { weapon, reach: weak.reach.into(), ..shot })
        }
        _ => Aim::Nothing,
    })
}
