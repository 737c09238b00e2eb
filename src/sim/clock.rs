//! The `EndRound` schedule: what time does by itself.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;

use super::resolve::Log;
use super::{Action, Chain, Event};
use crate::rules::DamageKind;
use crate::scene::{Container, Creature, Gun, PieceId, Setting};

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct EndRound;

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (wear_off, thin_smoke, burn_down_charges, burn_down_fuses).chain()
}

fn wear_off(mut creatures: Query<(&PieceId, &mut Creature)>, mut log: ResMut<Log>, mut chain: ResMut<Chain>) {
    log.note(None, Event::RoundEnded);
    for (&who, mut creature) in creatures.iter_mut().sort::<&PieceId>() {
        for condition in creature.conditions.tick() {
            creature.conditions.end(condition);
            log.note(Some(who), Event::Recovered { who, condition });
        }
        if let Some(fire) = creature.conditions.fire.filter(|_| !creature.is_down()) {
            chain.push(Action::Harm { target: who, dice: fire.damage, kind: DamageKind::Fire });
        }
    }
}

fn thin_smoke(mut setting: ResMut<Setting>, mut log: ResMut<Log>) {
    let wind = setting.wind;
    setting.clouds.retain_mut(|cloud| {
        cloud.age = cloud.age.saturating_add(1);
        let hangs = cloud.age < cloud.lasts.lasts(wind);
        if !hangs {
            log.note(None, Event::SmokeCleared);
        }
        hangs
    });
}

fn burn_down_charges(mut guns: Query<(&PieceId, &mut Gun)>, mut chain: ResMut<Chain>) {
    for (&by, mut gun) in guns.iter_mut().sort::<&PieceId>() {
        let Some(hangfire) = &mut gun.hangfire else { continue };
        hangfire.rounds = hangfire.rounds.saturating_sub(1);
        if hangfire.rounds == 0 {
            chain.push(Action::LateShot { by, at: hangfire.at });
            gun.hangfire = None;
        }
    }
}

fn burn_down_fuses(mut containers: Query<(&PieceId, &mut Container)>, mut chain: ResMut<Chain>) {
    for (&id, mut container) in containers.iter_mut().sort::<&PieceId>() {
        let Some(left) = container.fuse else { continue };
        container.fuse = left.checked_sub(1).filter(|left| *left > 0);
        if container.fuse.is_none() {
            chain.push(Action::light(id));
        }
    }
}
