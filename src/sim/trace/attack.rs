//! What an attack roll needs. The card and the resolver both read these figures.

use std::sync::LazyLock;

use super::{AimedShot, Stage, Target};
use crate::dice::{Die, Keep};
use crate::grid::{self, Feet, Place};
use crate::rules::{Attacks, Condition, RollWay, Size};
use crate::scene::Creature;
use crate::sim::field::Field;
use crate::sim::{AttackKind, AttackResult, Check};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AttackFigures {
    pub needs: Check,
    /// The lowest natural roll that threatens a critical.
    pub threat_from: Option<u8>,
    pub range: i32,
    pub cover: i32,
    /// What the target's being prone or stunned adds to the roll.
    pub conditions: i32,
    pub touch: bool,
    /// The gun cannot follow it.
    pub moving: bool,
    pub advantage: Option<Advantage>,
    pub disadvantage: Option<Disadvantage>,
    pub kind: AttackKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Advantage {
    ProneAndNear,
    Stunned,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Disadvantage {
    LongRange,
    NextToEnemy,
    HeavySmoke,
    TooHeavy,
    ProneAndFar,
}

impl AttackFigures {
    /// A roll that matters only if it is a misfire.
    pub const IDLE: Self = Self {
        needs: Check::NEVER,
        threat_from: None,
        range: 0,
        cover: 0,
        conditions: 0,
        touch: false,
        moving: false,
        advantage: None,
        disadvantage: None,
        kind: AttackKind::Stray,
    };

    /// Advantage and disadvantage cancel.
    #[inline]
    pub fn die(&self) -> Die {
        let wants_high = matches!(self.needs, Check::AtLeast(_));
        let keep = match (self.advantage.is_some(), self.disadvantage.is_some()) {
            (true, true) | (false, false) => Keep::Only,
            (is_helped, _) if is_helped == wants_high => Keep::HigherOfTwo,
            _ => Keep::LowerOfTwo,
        };
        Die { keep, ..Die::D20 }
    }

    /// Of a hit, misfires aside.
    pub fn chance(&self) -> f64 {
        match self.needs {
            Check::AtLeast(21..) | Check::AtMost(0) => 0.0,
            Check::AtLeast(face) => self.die().chance(face.max(1).into()..=20),
            Check::AtMost(face) => self.die().chance(1..=face.min(20).into()),
        }
    }

    #[inline]
    pub fn result(&self, natural: u32, misfire_up_to: u8) -> AttackResult {
        match natural {
            _ if natural <= misfire_up_to.into() => AttackResult::Misfire,
            _ if !self.needs.passes(natural) => AttackResult::Miss,
            _ if self.threat_from.is_some_and(|from| natural >= from.into()) => AttackResult::Threat,
            _ => AttackResult::Hit,
        }
    }
}

pub(super) fn attack_on(field: &Field, shot: &AimedShot, target: &Target) -> Option<AttackFigures> {
    if matches!(shot.weapon.attacks, Attacks::Automatic | Attacks::Scatter) || shot.bonuses.sure_hit {
        return None;
    }
    static NOBODY: LazyLock<Creature> = LazyLock::new(Creature::default);
    let (gunner, checks) =
        (shot.gunner().and_then(|id| field.creature(id)).unwrap_or_else(|| &NOBODY), &shot.checks);
    let (creature, is_blow) = (field.creature(target.id), shot.stage == Stage::Swung);
    let has = |condition| creature.is_some_and(|it| it.conditions.has(condition));
    let (prone, stunned) = (has(Condition::Prone), has(Condition::Stunned));

    let range = shot.weapon.range.at(target.distance);
    let cover = if target.cover { -i32::from(checks.cover) } else { 0 };
    let lying = if is_blow { checks.prone.ac_against_blows } else { checks.prone.ac_against_shots };
    let conditions = -i32::from(lying) * i32::from(prone) - i32::from(checks.stunned.ac) * i32::from(stunned);
    let learnt = shot.bonuses.attack_after_miss != 0 && has_kept_still(field, shot, target);
    let modifier = shot.bonuses.attack
        + range.attack
        + cover
        + conditions
        + shot.bonuses.attack_after_miss * i32::from(learnt);
    let ac = creature.map_or(checks.container_ac, |it| if range.touch { it.touch_ac() } else { it.ac });
    let moving = shot.weapon.misses_moving && creature.is_some_and(|it| it.moving);
    let needs = match checks.roll {
        _ if shot.bonuses.sure_miss || moving => Check::NEVER,
        RollWay::Over if range.critical_only => Check::AtLeast(20),
        RollWay::Under if range.critical_only => Check::AtMost(1),
        RollWay::Over => {
            let face = i32::from(ac) - i32::from(gunner.attack) - modifier;
            Check::AtLeast(face.clamp(2, if range.no_sure_hit { 21 } else { 20 }) as u8)
        }
        RollWay::Under => Check::AtMost((gunner.attack_under() + modifier).clamp(1, 19) as u8),
    };

    let is_near =
        (prone && checks.prone.advantage_when_near).then(|| shot.sight.line.from.is_next_to(target.spot));
    let advantage = (stunned && checks.stunned.advantage)
        .then_some(Advantage::Stunned)
        .or((is_near == Some(true)).then_some(Advantage::ProneAndNear));
    let disadvantage = (range.disadvantage.then_some(Disadvantage::LongRange))
        .or((is_near == Some(false)).then_some(Disadvantage::ProneAndFar))
        .or_else(|| hindrance(field, shot, gunner, target));
    Some(AttackFigures {
        needs,
        threat_from: shot.weapon.critical.map(|critical| critical.from),
        range: range.attack,
        cover,
        conditions,
        touch: range.touch,
        moving,
        advantage,
        disadvantage,
        kind: if is_blow { AttackKind::Blow } else { AttackKind::Stray },
    })
}

/// The gun's last attack roll missed this target, which is still within a square of where it was.
fn has_kept_still(field: &Field, shot: &AimedShot, target: &Target) -> bool {
    let missed =
        field.piece(shot.gun).and_then(|piece| piece.gun?.missed).filter(|it| it.target == target.id);
    let now = field.roster.get(target.id);
    missed.zip(now).is_some_and(|(missed, now)| field.distance(missed.at, now.place.at).within(Feet::SQUARE))
}

fn hindrance(field: &Field, shot: &AimedShot, gunner: &Creature, target: &Target) -> Option<Disadvantage> {
    let threatened = || {
        let (side, place) = (field.roster.get(shot.gunner()?)?.side, field.roster.get(shot.gun)?.place);
        let around = Place::new(place.at.offset(-1, -1), place.span + 2);
        let mut near = around.squares().flat_map(|square| field.roster.on(square));
        near.find(|it| it.standing && it.is_enemy_of(side) && field.next_to(place, it.place))
    };
    let ranged = shot.stage != Stage::Swung && !shot.bonuses.ignores_adjacent_enemy;
    let smoky = || {
        let mut line =
            grid::squares_between(shot.from(), target.spot.square).chain([shot.from(), target.spot.square]);
        !field.setting.clouds.is_empty() && line.any(|square| field.setting.in_heavy_smoke(square))
    };
    if shot.checks.disadvantage_next_to_enemy && ranged && threatened().is_some() {
        Some(Disadvantage::NextToEnemy)
    } else if shot.checks.disadvantage_in_heavy_smoke && smoky() {
        Some(Disadvantage::HeavySmoke)
    } else {
        (shot.weapon.heavy && gunner.size <= Size::Small).then_some(Disadvantage::TooHeavy)
    }
}
