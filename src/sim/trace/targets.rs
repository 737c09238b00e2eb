//! Who counts among the pieces that a shape reaches, in what order, and who of them can be hit.

use smallvec::SmallVec;

use super::attack::attack_on;
use super::falloff::share_out;

use super::{Aim, AimedShot, End, Footprint, Stage, Target};
use crate::grid::{Flight, Place};
use crate::rules::{Attacks, Shape, Size};
use crate::scene::PieceId;
use crate::sim::AttackKind;
use crate::sim::field::{Field, Slot};

pub(in crate::sim) fn find_targets(field: &Field, aim: &Aim, footprint: &mut Footprint) {
    let shot = match aim {
        Aim::Shot(shot) => shot,
        Aim::Harm { target, .. } => {
            return footprint.targets.push(Target::new(*target, footprint.origin, Default::default(), 0));
        }
        _ => {
            caught(field, footprint, |slot| slot.parts.creature || is_powder(slot));
            if matches!(aim, Aim::Blast(_)) {
                find_low_cover(field, footprint);
            }
            return;
        }
    };
    in_the_way(field, shot, footprint);
    find_low_cover(field, footprint);
    if let (Some(target), Some(End::Range(_))) = (shot.target, footprint.path.map(|path| path.end))
        && footprint.targets.iter().all(|found| found.id != target)
        && let distance = field.diagonals().in_space(shot.sight.line.from, shot.sight.line.to)
        && distance > shot.reach
    {
        footprint.out_of_range = Some((target, distance));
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
    shot.target == Some(target.id)
        || (target.spot.square == shot.through() && shot.sight.piece.is_none_or(|id| id == target.id))
}

/// Keeps those that count, nearest first and then in file order.
fn caught(field: &Field, footprint: &mut Footprint, counts: impl Fn(&Slot) -> bool) {
    let file_order = |target: &Target| field.roster.get(target.id).map(Slot::file_order);
    footprint.targets.sort_by_key(|target| (target.behind, target.distance, file_order(target), target.spot));
    along(field, footprint, counts);
}

/// Keeps those that count, in the order met. Each counts once.
fn along(field: &Field, footprint: &mut Footprint, counts: impl Fn(&Slot) -> bool) {
    let mut tall = SmallVec::<[PieceId; 4]>::new();
    footprint.targets.retain(|target| {
        let Some(slot) = field.roster.get(target.id).filter(|it| counts(it) && !tall.contains(&it.id)) else {
            return false;
        };
        tall.extend(slot.is_tall().then_some(slot.id));
        true
    });
}

fn in_the_way(field: &Field, shot: &AimedShot, footprint: &mut Footprint) {
    // A shot passes over the fallen, unless it is meant for one of them.
    let meant = |slot: &Slot| shot.target == Some(slot.id) && slot.parts.creature;
    let counts = |slot: &Slot| slot.id != shot.gun && (slot.standing || is_powder(slot) || meant(slot));
    match shot.weapon.shape {
        Shape::Line => along(field, footprint, counts),
        Shape::Cone => caught(field, footprint, counts),
        Shape::Target => {
            let is_there = |slot: &Slot| is_at(field, shot, slot.place);
            let aimed = |slot: &Slot| shot.target.map_or_else(|| is_there(slot), |id| id == slot.id);
            along(field, footprint, |slot| counts(slot) && aimed(slot));
            footprint.targets.truncate(1);
        }
    }
}

fn is_at(field: &Field, shot: &AimedShot, place: Place) -> bool {
    place.covers(shot.through()) && field.walls.body(place).holds(shot.sight.line.to.z)
}

/// A lob comes at its own target down its arc. For all else it is the line from the muzzle, or the middle of the blast.
fn find_low_cover(field: &Field, footprint: &mut Footprint) {
    if !field.walls.has_tops() {
        return;
    }
    let arc = footprint
        .path
        .as_ref()
        .map(|path| &path.flight)
        .filter(|it| it.is_lob() && footprint.burst.is_none());
    for target in &mut footprint.targets {
        let straight = Flight::between(footprint.origin, target.spot);
        target.cover |= field
            .view()
            .has_low_cover(arc.filter(|arc| arc.to.square == target.spot.square).unwrap_or(&straight));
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
