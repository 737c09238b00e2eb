//! What an attack roll needs. The card and the resolver both read these figures.

use super::{Shot, Target};
use crate::dice::{Die, Keep};
use crate::grid::{SectionId, Square, View, WallKind};
use crate::rules::{Attacks, RollWay, Size};
use crate::scene::Creature;
use crate::sim::field::Field;
use crate::sim::{AttackResult, Check};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AttackFigures {
    pub needs: Check,
    /// The lowest natural roll that threatens a critical.
    pub threat_from: Option<u8>,
    pub range: i32,
    pub cover: i32,
    pub touch: bool,
    pub disadvantage: Option<Disadvantage>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Disadvantage {
    LongRange,
    NextToEnemy,
    HeavySmoke,
    TooHeavy,
}

impl AttackFigures {
    /// A roll that matters only if it is a misfire.
    pub const IDLE: Self =
        Self { needs: Check::NEVER, threat_from: None, range: 0, cover: 0, touch: false, disadvantage: None };

    pub fn die(&self) -> Die {
        let keep = match (self.disadvantage, self.needs) {
            (None, _) => Keep::Only,
            (Some(_), Check::AtLeast(_)) => Keep::LowerOfTwo,
            (Some(_), Check::AtMost(_)) => Keep::HigherOfTwo,
        };
        Die { keep, ..Die::D20 }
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

/// Whether a low wall stands right in front of `square`, as seen from `from`.
pub(in crate::sim) fn has_cover(field: &Field, from: Square, square: Square) -> bool {
    let low = View { solid: |wall| wall.kind == WallKind::Low, ..field.view() };
    let close = |section| match section {
        SectionId::Wall(id, _) => {
            field.walls.get(id).is_some_and(|wall| wall.offset_of(square.centre()) <= 1.0)
        }
        SectionId::Block(_) => false,
    };
    low.between(from, square.centre())
        .iter()
        .flat_map(|crossing| &crossing.barriers)
        .any(|it| close(it.section))
}

impl Field<'_, '_> {
    pub(super) fn attack_on(&self, shot: &Shot, target: &Target) -> Option<AttackFigures> {
        if matches!(shot.weapon.attacks, Attacks::Automatic | Attacks::Scatter) || shot.edge.sure_hit {
            return None;
        }
        let nobody = Creature::default();
        let gunner = shot.gunner().and_then(|id| self.creature(id)).unwrap_or(&nobody);
        let range = shot.weapon.range.at(target.distance);
        let cover = if has_cover(self, shot.from, target.square) { -i32::from(shot.checks.cover) } else { 0 };
        let missed_it = self.piece(shot.gun)?.gun.is_some_and(|gun| gun.missed == Some(target.id));
        let modifier =
            shot.edge.attack + range.attack + cover + if missed_it { shot.edge.attack_after_miss } else { 0 };
        let ac = self
            .creature(target.id)
            .map_or(shot.checks.container_ac, |it| if range.touch { it.touch_ac() } else { it.ac });
        let needs = match shot.checks.roll {
            _ if shot.edge.sure_miss => Check::NEVER,
            RollWay::Over if range.critical_only => Check::AtLeast(20),
            RollWay::Under if range.critical_only => Check::AtMost(1),
            RollWay::Over => {
                let face = i32::from(ac) - i32::from(gunner.attack) - modifier;
                Check::AtLeast(face.clamp(2, if range.no_sure_hit { 21 } else { 20 }) as u8)
            }
            RollWay::Under => Check::AtMost((gunner.attack_under() + modifier).clamp(1, 19) as u8),
        };
        let disadvantage = range
            .disadvantage
            .then_some(Disadvantage::LongRange)
            .or_else(|| self.hindrance(shot, gunner, target));
        let threat_from = shot.weapon.critical.map(|critical| critical.from);
        Some(AttackFigures {
            needs,
            threat_from,
            range: range.attack,
            cover,
            touch: range.touch,
            disadvantage,
        })
    }

    fn hindrance(&self, shot: &Shot, gunner: &Creature, target: &Target) -> Option<Disadvantage> {
        let place = *self.piece(shot.gun)?.place;
        let threatened = |square: Square| {
            square.around(1).any(|next| {
                let foe = self
                    .on(next)
                    .any(|it| it.is_standing() && it.creature.is_some_and(|it| it.is_enemy_of(gunner)));
                foe && self.view().clear(square, next)
            })
        };
        let ranged = shot.stage != super::Stage::Swung && !shot.edge.ignores_adjacent_enemy;
        let smoky =
            || [shot.from, target.square].into_iter().any(|square| self.setting.in_heavy_smoke(square));
        if shot.checks.disadvantage_next_to_enemy && ranged && place.squares().any(threatened) {
            Some(Disadvantage::NextToEnemy)
        } else if shot.checks.disadvantage_in_heavy_smoke && smoky() {
            Some(Disadvantage::HeavySmoke)
        } else {
            (shot.weapon.heavy && gunner.size <= Size::Small).then_some(Disadvantage::TooHeavy)
        }
    }
}
