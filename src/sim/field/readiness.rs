//! What stands between a piece and a shot. The clock refuses on any of it, and a single shot on some.

use super::{Field, Fitted, PieceRef, crew};
use crate::rules::{AreaEffect, EffectName, GunState};
use crate::scene::Creature;
use crate::sim::{Action, Job, Refusal};

/// Why nobody can work for a piece now.
pub(in crate::sim) fn lack_of_hands(field: &Field, piece: &PieceRef) -> Option<Refusal> {
    let is_standing = |id: &_| field.roster.get(*id).is_some_and(|slot| slot.standing);
    match (piece.crew, piece.creature) {
        (None, Some(creature)) if creature.can_act() => None,
        (None, _) if piece.is_standing() => Some(Refusal::Stunned),
        (Some(_), _) if !crew::serving(field, piece).is_empty() => None,
        (Some(crew), _) if crew.members.is_empty() || crew.members.iter().any(is_standing) => {
            Some(Refusal::NobodyServes)
        }
        _ => Some(Refusal::NobodyStanding),
    }
}

/// What is wrong with the gun itself, loaded or not. Those that also stop it being loaded come first.
pub(in crate::sim) fn faults(
    field: &Field,
    piece: &PieceRef,
    fitted: &Fitted,
) -> impl Iterator<Item = Refusal> + use<> {
    let Fitted { weapon, bonuses } = fitted;
    let faults = piece.gun.filter(|_| !bonuses.swung).map(|gun| {
        let is_low = weapon.load.magazine.is_some_and(|magazine| {
            !magazine.loads_singly && gun.spent.saturating_add(bonuses.extra_charges.into()) >= magazine.shots
        });
        let feed = gun.feed.and_then(|id| field.piece(id)).zip(weapon.tether).and_then(|(cask, tether)| {
            if cask.container.is_none_or(|it| it.detonated || it.empty) {
                return Some(Refusal::CaskGone);
            }
            (!field.gap(piece.place, cask.place).within(tether)).then_some(Refusal::OffTether(tether))
        });
        [
            gun.hangfire.map(|_| Refusal::Fizzing),
            gun.drill.apart.then_some(Refusal::TakenApart),
            (gun.state != GunState::Sound).then_some(Refusal::Gun(gun.state)),
            feed,
            is_low.then_some(Refusal::TooFewCharges),
        ]
    });
    faults.into_iter().flatten().flatten()
}

/// The turns of work that a shot still needs.
fn unready(piece: &PieceRef, Fitted { weapon, bonuses }: &Fitted) -> Option<Refusal> {
    let (gun, load) = (piece.gun.filter(|_| !bonuses.swung)?, &weapon.load);
    match gun.loaded {
        false => {
            (load.by_crew.is_some() || load.steps.iter().any(|it| it.rounds > 0)).then_some(Refusal::Unloaded)
        }
        true => (load.priming() > 0 && !gun.drill.primed).then_some(Refusal::Unprimed),
    }
}

/// Why a creature cannot use an effect again yet.
pub(in crate::sim) fn spent(creature: &Creature, name: EffectName, effect: &AreaEffect) -> Option<Refusal> {
    let why = if effect.recharge.is_some() { Refusal::Recharging } else { Refusal::UsedUp };
    effect.most_uses().filter(|most| creature.times_used(name) >= *most).map(|_| why)
}

/// Everything that the clock would hold against an action that is taken by itself, as if its gun were loaded.
pub(in crate::sim) fn objections(field: &Field, action: Action) -> Vec<Refusal> {
    let Some(piece) = action.actor().and_then(|id| field.piece(id)) else { return Vec::new() };
    match action {
        Action::Shoot { .. } if piece.gun.is_some() => {
            let fitted = Fitted::gun(field, &piece, crew::Firing::of(field, &piece).gunner);
            let unready =
                fitted.as_ref().filter(|_| field.setting.turn.is_some()).and_then(|it| unready(&piece, it));
            let faults = fitted.map(|fitted| faults(field, &piece, &fitted));
            lack_of_hands(field, &piece)
                .into_iter()
                .chain(faults.into_iter().flatten())
                .chain(unready)
                .collect()
        }
        Action::Effect(spell, _) => {
            let spent = piece.creature.zip(spell.name).and_then(|(it, name)| spent(it, name, &spell.effect));
            lack_of_hands(field, &piece).into_iter().chain(spent).collect()
        }
        Action::Work { job: Job::Repair | Job::Clear, .. } => {
            lack_of_hands(field, &piece).filter(|why| !why.stops_a_single_shot()).into_iter().collect()
        }
        Action::Work { job: Job::Prepare { by, .. }, .. } => {
            let Some(sapper) = field.piece(by) else { return Vec::new() };
            let far = (!field.next_to(sapper.place, piece.place)).then_some(Refusal::TooFarAway);
            lack_of_hands(field, &sapper).into_iter().chain(far).collect()
        }
        _ => Vec::new(),
    }
}
