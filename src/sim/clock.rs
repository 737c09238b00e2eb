//! The `EndRound` schedule: what time does by itself.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;

use super::resolve::Log;
use super::{Action, Chain, Event};
use crate::scene::{Container, Creature, Gun, PieceId, Setting};

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct EndRound;

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (wear_off, thin_smoke, burn_down_charges, burn_down_fuses, turn_the_glass).chain()
}

fn wear_off(mut creatures: Query<(&PieceId, &mut Creature)>, setting: Res<Setting>, mut log: ResMut<Log>) {
    for (&who, mut creature) in
        in_order(creatures.iter_mut().filter(|(_, it)| it.conditions.iter().next().is_some()))
    {
        for condition in creature.conditions.tick(setting.acted.contains(&who)) {
            creature.conditions.end(condition);
            log.note(Some(who), Event::Recovered { who, condition });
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

fn burn_down_charges(mut guns: Query<(&PieceId, &mut Gun)>, setting: Res<Setting>, mut chain: ResMut<Chain>) {
    for (&by, mut gun) in
        in_order(guns.iter_mut().filter(|(id, it)| it.hangfire.is_some() && !setting.acted.contains(id)))
    {
        let Some(hangfire) = &mut gun.hangfire else { continue };
        hangfire.rounds = hangfire.rounds.saturating_sub(1);
        if hangfire.rounds == 0 {
            chain.push(Action::LateShot { by, at: hangfire.at });
            gun.hangfire = None;
        }
    }
}

fn burn_down_fuses(
    mut containers: Query<(&PieceId, &mut Container)>,
    setting: Res<Setting>,
    mut chain: ResMut<Chain>,
) {
    for (&id, mut container) in
        in_order(containers.iter_mut().filter(|(id, it)| it.fuse.is_some() && !setting.acted.contains(id)))
    {
        let Some(left) = container.fuse else { continue };
        container.fuse = left.checked_sub(1).filter(|left| *left > 0);
        if container.fuse.is_none() {
            chain.push(Action::light(id));
        }
    }
}

fn turn_the_glass(mut setting: ResMut<Setting>, mut log: ResMut<Log>) {
    log.note(None, Event::RoundEnded);
    setting.acted.clear();
    setting.rounds_played = setting.rounds_played.saturating_add(1);
}

/// A query's own order must not decide anything.
fn in_order<'a, T>(pieces: impl Iterator<Item = (&'a PieceId, T)>) -> Vec<(&'a PieceId, T)> {
    let mut pieces: Vec<_> = pieces.collect();
    pieces.sort_unstable_by_key(|(id, _)| **id);
    pieces
}
