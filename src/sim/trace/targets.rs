//! Who is in the covered squares, in what order, and who of them can be hit.

use super::attack::attack_on;
use super::falloff::share_out;
use super::footprint::Covered;
use super::{Aim, AimedShot, End, Footprint, Stage, Target};
use crate::rules::{Attacks, Shape, Size};
use crate::sim::AttackKind;
use crate::sim::field::{Field, Slot};

pub(in crate::sim) fn find_targets(field: &Field, aim: &Aim, footprint: &mut Footprint) {
    let shot = match aim {
        Aim::Shot(shot) => shot,
        Aim::Harm { target, .. } => return caught(field, footprint, |slot| slot.id == *target),
        _ => return caught(field, footprint, |slot| slot.parts.creature || is_powder(slot)),
    };
    in_the_way(field, shot, footprint);
    if let (Some(target), Some(End::Range(_))) = (shot.target, footprint.path.map(|path| path.end))
        && footprint.targets.iter().all(|found| found.id != target)
        && field.distance(shot.from, shot.through) > shot.reach
    {
        footprint.out_of_range = Some((target, field.distance(shot.from, shot.through)));
    }
    for target in &mut footprint.targets {
        target.attack = attack_on(field, shot, target);
    }
    share_out(shot, footprint);
    match shot.weapon.attacks {
        Attacks::Stray => let_stray(field, shot, &mut footprint.targets),
        Attacks::Scatter | Attacks::Automatic => {
            footprint.targets.iter_mut().for_each(|target| target.in_reach = target.share > 0.0)
        }
        Attacks::Each | Attacks::Once => share_barrels(field, shot, &mut footprint.targets),
    }
    if shot.stage != Stage::Swung {
        let rolled = || footprint.targets.iter().enumerate().filter(|(_, it)| it.attack.is_some());
        let aimed =
            rolled().find(|(_, it)| is_aimed_at(shot, it)).or(rolled().next()).map(|(index, _)| index);
        let attack = aimed.and_then(|index| footprint.targets[index].attack.as_mut());
        attack.into_iter().for_each(|attack| attack.kind = AttackKind::Aimed);
    }
}

fn is_powder(slot: &Slot) -> bool {
    slot.parts.container && slot.takes_room
}

fn is_aimed_at(shot: &AimedShot, target: &Target) -> bool {
    shot.target == Some(target.id) || target.square == shot.through
}

/// Nearest first, then in file order.
fn caught(field: &Field, footprint: &mut Footprint, counts: impl Fn(&Slot) -> bool) {
    along(field, footprint, counts);
    let file_order = |target: &Target| field.roster.get(target.id).map(Slot::file_order);
    footprint.targets.sort_by_key(|target| (target.behind, target.distance, file_order(target)));
}

/// In the order of the squares. A big creature counts once.
fn along(field: &Field, footprint: &mut Footprint, counts: impl Fn(&Slot) -> bool) {
    for &Covered { square, distance, behind, .. } in &footprint.squares {
        for slot in field.roster.on(square).filter(|slot| counts(slot)) {
            if slot.place.span == 1 || footprint.targets.iter().all(|target| target.id != slot.id) {
                footprint.targets.push(Target {
                    id: slot.id,
                    square,
                    distance,
                    behind,
                    share: 1.0,
                    share_after: 1.0,
                    halvings: 0,
                    in_reach: true,
                    attack: None,
                    barrels: None,
                });
            }
        }
    }
}

fn in_the_way(field: &Field, shot: &AimedShot, footprint: &mut Footprint) {
    // A shot passes over the fallen, unless it is meant for one of them.
    let meant = |slot: &Slot| shot.target == Some(slot.id) && slot.parts.creature;
    let counts = |slot: &Slot| slot.id != shot.gun && (slot.standing || is_powder(slot) || meant(slot));
    match shot.weapon.shape {
        Shape::Line => along(field, footprint, counts),
        Shape::Cone => caught(field, footprint, counts),
        Shape::Target => {
            let aimed =
                |slot: &Slot| slot.place.covers(shot.through) && shot.target.is_none_or(|id| id == slot.id);
            along(field, footprint, |slot| counts(slot) && aimed(slot));
            footprint.targets.truncate(1);
        }
    }
}

/// The first in line is attacked. A ball that misses strikes the next with no roll, unless that is too far off.
fn let_stray(field: &Field, shot: &AimedShot, targets: &mut [Target]) {
    let (mut may_fly_on, mut may_pass_through) = (true, false);
    for (index, target) in targets.iter_mut().enumerate() {
        let is_far = shot.weapon.strays_up_to.is_some_and(|limit| !target.distance.within(limit));
        target.attack.take_if(|_| index > 0 && !(is_far && may_fly_on));
        target.in_reach = may_fly_on || may_pass_through;
        let is_weak = |most: u16| field.creature(target.id).is_some_and(|it| it.hit_dice() <= most.into());
        may_pass_through = target.in_reach && shot.weapon.overkill_hit_dice.is_some_and(is_weak);
        may_fly_on &= target.attack.is_some();
    }
}

/// Every target in one range band is served before any in the next. Friends and barrels only if aimed at.
fn share_barrels(field: &Field, shot: &AimedShot, targets: &mut [Target]) {
    let Some(volley) = &shot.weapon.volley else { return };
    let gunner = shot.gunner().and_then(|id| field.creature(id));
    targets.sort_by_key(|it| (shot.weapon.range.at(it.distance).band, !is_aimed_at(shot, it), it.distance));
    let mut left = shot.barrels;
    for target in targets {
        let creature = field.creature(target.id);
        let wanted = is_aimed_at(shot, target)
            || creature.is_some_and(|it| gunner.is_none_or(|gunner| !gunner.is_friend_of(it)));
        let size = creature.map_or(Size::Small, |creature| creature.size);
        let barrels = if wanted { volley.most_at.get(&size).map_or(left, |most| left.min(*most)) } else { 0 };
        (target.barrels, target.in_reach) = (Some(barrels), barrels > 0);
        target.share *= f64::from(barrels.min(1));
        left -= barrels;
    }
}
