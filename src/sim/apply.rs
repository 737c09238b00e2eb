//! The systems that turn events into changes of state, one for each kind of thing.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::{ScheduleSystem, SystemParam};

use super::field::Index;
use super::resolve::Log;
use super::{AttackResult, Chain, Event, Script};
use crate::grid::{Place, Walls};
use crate::rules::{Condition, GunState, Rules};
use crate::scene::{Container, Creature, Gun, Hangfire, Lasting, PieceId, Setting};

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (to_creatures, to_containers, to_guns, to_walls, raise_smoke, super::drill::apply_systems(), move_pieces)
        .chain()
}

/// One kind of component, found by its piece's id.
#[derive(SystemParam)]
pub(super) struct ById<'w, 's, C: Component<Mutability = bevy_ecs::component::Mutable>> {
    index: Res<'w, Index>,
    query: Query<'w, 's, &'static mut C>,
}

impl<C: Component<Mutability = bevy_ecs::component::Mutable>> ById<'_, '_, C> {
    pub fn get(&mut self, id: PieceId) -> Option<Mut<'_, C>> {
        self.query.get_mut(self.index.entity(id)?).ok()
    }
}

fn to_creatures(mut log: ResMut<Log>, rules: Res<Rules>, mut creatures: ById<Creature>) {
    log.apply(|_, event| {
        match event {
            Event::Damaged { target, amount } => {
                let mut creature = creatures.get(target)?;
                let was_up = !creature.is_down();
                creature.hp = creature.hp.saturating_sub_unsigned(amount);
                return (was_up && creature.is_down()).then_some(Event::Downed { who: target });
            }
            Event::Afflicted { who, condition, time } => {
                let lasting =
                    time.map_or(Lasting::UntilEnded, |time| Lasting::Rounds(rules.book().rounds(time)));
                creatures.get(who)?.conditions.add(condition, lasting);
            }
            Event::SetAlight { who, fire } => {
                let conditions = &mut creatures.get(who)?.conditions;
                conditions.add(Condition::Burning, Lasting::UntilEnded);
                conditions.fire = Some(fire);
            }
            Event::Recovered { who, condition } => creatures.get(who)?.conditions.end(condition),
            _ => {}
        }
        None
    });
}

fn to_containers(
    mut log: ResMut<Log>,
    rules: Res<Rules>,
    chain: Res<Chain>,
    mut containers: ById<Container>,
) {
    log.apply(|by, event| {
        match event {
            Event::Damaged { target, amount } => {
                let mut container = containers.get(target)?;
                let hp = u32::from(rules.explosive(&container.item)?.hp);
                let was_whole = container.damage < hp;
                container.damage = container.damage.saturating_add(amount);
                let spills = was_whole && container.damage >= hp && !chain.is_lit(target);
                return spills.then_some(Event::Spilled { container: target });
            }
            Event::Detonated { .. } => {
                let mut container = containers.get(by?)?;
                (container.detonated, container.fuse, container.set_against) = (true, None, None);
            }
            Event::Prepared { towards } => containers.get(by?)?.set_against = Some(towards),
            Event::Sifted { .. } => {
                let mut container = containers.get(by?)?;
                (container.inert, container.sifted) = (false, container.sifted.saturating_add(1));
            }
            _ => {}
        }
        None
    });
}

fn to_guns(mut log: ResMut<Log>, rules: Res<Rules>, mut guns: ById<Gun>) {
    log.apply(|by, event| {
        let gun = &mut *guns.get(by?)?;
        match event {
            Event::Fired { charges } => {
                let magazine = rules
                    .fitted(&gun.item, &gun.options)
                    .and_then(|it| it.load.magazine)
                    .map_or(0, |magazine| magazine.shots);
                gun.spent = gun.spent.saturating_add(charges).min(magazine);
                (gun.loaded, gun.missed) = (gun.spent < magazine, None);
            }
            Event::WentOffLate => (gun.loaded, gun.hangfire) = (false, None),
            Event::StayedLoaded => gun.loaded = true,
            Event::Hung { time, at } => {
                gun.hangfire = Some(Hangfire { rounds: rules.book().rounds(time), at })
            }
            Event::Attacked { target, result: AttackResult::Miss, .. } if rules.rewards_a_miss(&gun.item) => {
                gun.missed = target
            }
            Event::Failed { repair, .. } => {
                (gun.state, gun.repair) =
                    (if repair.is_some() { GunState::Broken } else { GunState::Destroyed }, repair);
            }
            Event::GunLeft { state } => {
                (gun.state, gun.repair) = (state, None);
                gun.fouled_barrels = if state == GunState::Sound { 0 } else { gun.fouled_barrels };
            }
            Event::BarrelFouled { of } => {
                gun.fouled_barrels = gun.fouled_barrels.saturating_add(1);
                gun.state = if gun.fouled_barrels >= of { GunState::Fouled } else { gun.state };
            }
            _ => {}
        }
        None
    });
}

/// Runs after the whole script, so the blast that breaks a section does not pass it.
fn to_walls(log: Res<Log>, mut walls: ResMut<Walls>) {
    for (_, event) in log.fresh() {
        match event {
            Event::SectionDamaged { section, amount: amount @ 1.. } => {
                let wear = walls.wear_mut(section);
                wear.damage = wear.damage.saturating_add(amount);
            }
            Event::Breached { section } => walls.wear_mut(section).breached = true,
            Event::Weakened { section } => walls.wear_mut(section).weakened = true,
            _ => {}
        }
    }
}

fn raise_smoke(log: Res<Log>, script: Res<Script>, mut setting: ResMut<Setting>) {
    if log.fresh().any(|(_, event)| event == Event::Smoked) {
        setting.clouds.extend(script.cloud.clone());
    }
}

/// Moves that are waiting for the chain to end: all its blasts catch people where they stood.
#[derive(Default)]
struct Pushes(Vec<(PieceId, crate::grid::Square)>);

fn move_pieces(
    log: Res<Log>,
    chain: Res<Chain>,
    mut pushes: Local<Pushes>,
    mut index: ResMut<Index>,
    mut places: Query<&mut Place>,
) {
    pushes.0.extend(log.fresh().filter_map(|(_, event)| {
        if let Event::Pushed { who, to } | Event::Moved { who, to } = event { Some((who, to)) } else { None }
    }));
    if !chain.is_empty() {
        return;
    }
    for (who, to) in pushes.0.drain(..) {
        if let Some(entity) = index.entity(who)
            && let Ok(mut place) = places.get_mut(entity)
        {
            index.shift(who, entity, &mut place, to);
        }
    }
}
