//! Who is in the covered squares, in what order, and for what share of the damage.

use bevy_ecs::prelude::*;

use super::footprint::Covered;
use super::{Aim, End, Footprint, Shot, Target, Verdict};
use crate::rules::{AfterHit, Shape};
use crate::scene::PieceId;
use crate::sim::field::{Field, Seen};

pub(super) fn find_targets(field: Field, aim: Res<Aim>, mut footprint: ResMut<Footprint>) {
    let footprint = &mut *footprint;
    footprint.targets = match &*aim {
        Aim::Shot(shot) => field.in_the_way(shot, footprint),
        Aim::Harm { target, .. } => field.caught(footprint, |piece| piece.id == target),
        _ => field.caught(footprint, |piece| piece.creature.is_some() || piece.is_powder()),
    };
    let Aim::Shot(shot) = &*aim else { return };
    if let (Some(target), Some(End::Range(_))) = (shot.target, footprint.path.map(|path| path.end))
        && footprint.targets.iter().all(|found| found.id != target)
        && field.distance(shot.from, shot.through) > shot.reach
    {
        footprint.out_of_range = Some((target, field.distance(shot.from, shot.through)));
    }
    for target in &mut footprint.targets {
        target.attack = field.attack_on(shot, target);
    }
    share_out(shot, footprint);
    field.share_barrels(shot, &mut footprint.targets);
}

fn target(id: PieceId, covered: &Covered) -> Target {
    let Covered { square, distance, behind, .. } = *covered;
    Target { id, square, distance, behind, share: 1.0, share_after: 1.0, attack: None, barrels: None }
}

impl Field<'_, '_> {
    /// Nearest first, then in file order.
    fn caught(&self, footprint: &Footprint, counts: impl Fn(&Seen<'_>) -> bool) -> Vec<Target> {
        let mut targets = self.along(&footprint.squares, counts);
        targets.sort_by_key(|target| (target.behind, target.distance, target.id));
        targets
    }

    /// In the order of `squares`. A big creature counts once.
    fn along(&self, squares: &[Covered], counts: impl Fn(&Seen<'_>) -> bool) -> Vec<Target> {
        let mut targets = Vec::<Target>::new();
        for covered in squares {
            for piece in self.on(covered.square).filter(&counts) {
                if piece.place.span == 1 || targets.iter().all(|target| target.id != *piece.id) {
                    targets.push(target(*piece.id, covered));
                }
            }
        }
        targets
    }

    fn in_the_way(&self, shot: &Shot, footprint: &Footprint) -> Vec<Target> {
        // A shot passes over the fallen, unless it is meant for one of them.
        let meant = |piece: &Seen<'_>| shot.target == Some(*piece.id) && piece.creature.is_some();
        let counts = |piece: &Seen<'_>| {
            *piece.id != shot.gun && (piece.is_standing() || piece.is_powder() || meant(piece))
        };
        match shot.weapon.shape {
            Shape::Line => self.along(&footprint.squares, counts),
            Shape::Cone => self.caught(footprint, counts),
            Shape::Target => {
                let aimed = |piece: &Seen<'_>| {
                    piece.place.nearest_to(shot.through) == shot.through
                        && shot.target.is_none_or(|id| id == *piece.id)
                };
                let mut there = self.along(&footprint.squares, |piece| counts(piece) && aimed(piece));
                there.truncate(1);
                there
            }
        }
    }

    /// Every target in one range band is served before any in the next. Friends and barrels only if aimed at.
    fn share_barrels(&self, shot: &Shot, targets: &mut [Target]) {
        let Some(volley) = &shot.weapon.volley else { return };
        let gunner = shot.gunner().and_then(|id| self.creature(id));
        let aimed = |target: &Target| shot.target == Some(target.id) || target.square == shot.through;
        targets.sort_by_key(|target| {
            (shot.weapon.range.at(target.distance).band, !aimed(target), target.distance, target.id)
        });
        let mut left = self.sound_barrels(shot);
        for target in targets {
            let creature = self.creature(target.id);
            let wanted = aimed(target)
                || creature.is_some_and(|it| gunner.is_none_or(|gunner| !gunner.is_friend_of(it)));
            let size = creature.map_or(crate::rules::Size::Small, |creature| creature.size);
            let barrels =
                if wanted { volley.most_at.get(&size).map_or(left, |most| left.min(*most)) } else { 0 };
            target.barrels = Some(barrels);
            target.share *= f64::from(barrels.min(1));
            left -= barrels;
        }
    }

    pub(in crate::sim) fn sound_barrels(&self, shot: &Shot) -> u8 {
        let fouled = self.piece(shot.gun).and_then(|piece| piece.gun).map_or(0, |gun| gun.fouled_barrels);
        shot.weapon.volley.as_ref().map_or(1, |volley| volley.barrels.saturating_sub(fouled))
    }
}

/// Walks the shot supposing that every attack hits.
fn share_out(shot: &Shot, footprint: &mut Footprint) {
    let after_hit = match shot.weapon.after_hit {
        AfterHit::GoesOn => 1.0,
        AfterHit::Halves => 0.5,
        AfterHit::Stops => 0.0,
    };
    let Footprint { squares, barriers, targets, .. } = footprint;
    let mut share = shot.weapon.share.fraction();
    let mut waiting = targets.iter_mut().peekable();
    let mut squares = squares.iter_mut().peekable();
    for behind in 0..=barriers.len() {
        while let Some(covered) = squares.next_if(|covered| covered.behind <= behind) {
            covered.share = share;
            let is_here = |target: &&mut Target| match shot.weapon.shape {
                Shape::Cone => (target.behind, target.distance) == (covered.behind, covered.distance),
                _ => target.square == covered.square,
            };
            while let Some(target) = waiting.next_if(is_here) {
                (target.share, target.share_after) = (share, share * after_hit);
                share = target.share_after;
            }
        }
        if let Some(met) = barriers.get_mut(behind) {
            share *= match met.verdict {
                Verdict::Pierced => 1.0,
                Verdict::Halved => 0.5,
                Verdict::Stopped => 0.0,
            };
            met.share_after = share;
        }
    }
}
