//! What the clock's events change, and what a shot does to a load in progress.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

use crate::grid::{SectionId, Wall, Walls};
use crate::rules::{Name, Rules};
use crate::scene::{Container, Creature, Crew, Gun, GunDrill, Mark, Setting, Toil};
use crate::sim::Event;
use crate::sim::apply::ById;
use crate::sim::resolve::Log;

pub(in crate::sim) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (to_loads, to_surroundings).chain()
}

fn spend(gun: &mut Gun, name: &Name, amount: u32) {
    if let Some((_, left)) = gun.stock.iter_mut().find(|(held, _)| held == name) {
        *left = left.saturating_sub(amount);
    }
}

fn to_loads(mut log: ResMut<Log>, rules: Res<Rules>, mut guns: ById<Gun>) {
    log.apply(|by, event| {
        if let Event::Damaged { target: who, amount: 1.. }
        | Event::Moved { who, .. }
        | Event::Pushed { who, .. } = event
        {
            let mut gun = guns.get(who)?;
            let restarts =
                gun.drill.progress(Toil::Load) > 0 && !gun.loaded && rules.weapon(&gun.item)?.load.restarts;
            return restarts.then(|| {
                gun.drill.work = None;
                Event::LoadLost { who }
            });
        }
        let gun = &mut *guns.get(by?)?;
        let drill = &mut gun.drill;
        match event {
            Event::Loading { done, hands, rushed, .. } => {
                (drill.work, drill.hands, drill.rushed) =
                    (Some((Toil::Load, done)), hands, drill.rushed || rushed);
            }
            Event::Toiled { at, done, of } => drill.work = (done < of).then_some((at, done)),
            Event::Interrupted => drill.interrupted = true,
            Event::Primed => (drill.primed, drill.work) = (true, None),
            Event::Laid { at } => drill.laid_on = Some(at),
            Event::Sighted { target }
                if drill.laid_on.is_none() || rules.weapon(&gun.item)?.load.retarget == 0 =>
            {
                drill.laid_on = Some(Mark::Piece(target));
            }
            Event::Rigged { apart } => (drill.apart, drill.laid_on) = (apart, None),
            Event::Loaded { shots, refill } => {
                let weapon = rules.weapon(&gun.item)?;
                let magazine = rules.fitted(&gun.item, &gun.options)?.load.magazine.map_or(0, |it| it.shots);
                gun.spent = gun.empty_chambers(magazine).saturating_sub(if refill { shots } else { 0 });
                gun.loaded = true;
                gun.drill.work.take_if(|_| weapon.load.priming() == 0);
                weapon
                    .uses
                    .iter()
                    .for_each(|(name, each)| spend(gun, name, u32::from(*each) * u32::from(shots)));
            }
            Event::Threw => spend(gun, &gun.item.name.clone(), 1),
            Event::Fired { .. } | Event::WentOffLate => {
                *drill = GunDrill { laid_on: drill.laid_on, apart: drill.apart, ..GunDrill::default() }
            }
            // The table is rolled once for a shot, however many tries it takes to light.
            Event::StayedLoaded => drill.tested = true,
            Event::TableRolled { row, .. } => {
                drill.extra_rounds =
                    rules.weapon(&gun.item)?.misfire_table.as_ref()?.rows.get(usize::from(row))?.extra_load;
            }
            _ => {}
        }
        None
    });
}

fn to_surroundings(
    mut log: ResMut<Log>,
    rules: Res<Rules>,
    mut walls: ResMut<Walls>,
    mut setting: ResMut<Setting>,
    mut containers: ById<Container>,
    mut crews: ById<Crew>,
    mut creatures: ById<Creature>,
) {
    log.apply(|by, event| {
        match event {
            Event::Opened { section: SectionId::Wall(id, _) } => {
                let door = walls.get(id)?.clone();
                walls.replace(id, Some(Wall { open: true, ..door }));
            }
            Event::FuseLit { container, rounds } => {
                containers.get(container)?.fuse = Some(rounds.into());
                // The round that it is lit in does not count.
                setting.acted.push(container);
            }
            Event::Joined { gun } => {
                let drilled = creatures
                    .get(by?)?
                    .abilities
                    .iter()
                    .filter_map(|name| rules.ability(name))
                    .any(|it| it.knows_the_drill);
                let mut crew = crews.get(gun)?;
                crew.members.push(by?);
                crew.trained &= drilled;
            }
            _ => {}
        }
        None
    });
}
