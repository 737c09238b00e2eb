//! The `Trace` and `Resolve` schedules. Each system hands one rule the components that it needs.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{
    LogLevel, ScheduleBuildSettings, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor,
};
use bevy_ecs::system::ScheduleSystem;

use super::board::{self, Board, Log};
use super::field::FieldParam;
use super::script::{self, Script};
use super::trace::{self, Aim, Footprint};
use super::{Action, Chain};
use crate::dice::DiceSource;

/// Rolls nothing and changes nothing. It leaves a [`Footprint`] and a [`Script`].
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Trace;

/// Plays the script with the game's dice, and applies what comes of it.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Resolve;

/// The action that the schedules are working on.
#[derive(Resource, Default)]
pub(super) struct Current {
    pub action: Option<Action>,
    aim: Aim,
    /// Why it cannot be done.
    pub refusal: Option<String>,
}

pub(super) fn add_to(world: &mut World) {
    let shapes = (trace_line, trace_cone, trace_burst).chain();
    world.add_schedule(schedule(Trace, (take_aim, shapes, find_targets, write_script).chain()));
    world.add_schedule(schedule(Resolve, (play_script, apply_events).chain()));
    world.init_resource::<Current>();
    world.init_resource::<Footprint>();
    world.init_resource::<Script>();
}

/// Single-threaded, with any doubt about order an error, so that a seed always gives the same game.
fn schedule(label: impl ScheduleLabel, systems: ScheduleConfigs<ScheduleSystem>) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule.add_systems(systems);
    schedule
}

fn take_aim(field: FieldParam, mut current: ResMut<Current>, mut footprint: ResMut<Footprint>) {
    let aim = current
        .action
        .map_or(Ok(Aim::Nothing), |action| trace::take_aim(&field.into(), action, &mut footprint));
    (current.aim, current.refusal) = aim.map_or_else(|cause| (Aim::Nothing, Some(cause)), |aim| (aim, None));
}

fn trace_line(field: FieldParam, current: Res<Current>, mut footprint: ResMut<Footprint>) {
    trace::trace_line(&field.into(), &current.aim, &mut footprint);
}

fn trace_cone(field: FieldParam, current: Res<Current>, mut footprint: ResMut<Footprint>) {
    trace::trace_cone(&field.into(), &current.aim, &mut footprint);
}

fn trace_burst(field: FieldParam, current: Res<Current>, mut footprint: ResMut<Footprint>) {
    trace::trace_burst(&field.into(), &current.aim, &mut footprint);
}

fn find_targets(field: FieldParam, current: Res<Current>, mut footprint: ResMut<Footprint>) {
    trace::find_targets(&field.into(), &current.aim, &mut footprint);
}

fn write_script(
    field: FieldParam,
    mut current: ResMut<Current>,
    footprint: Res<Footprint>,
    mut script: ResMut<Script>,
) {
    if let Err(cause) = script::write_script(&field.into(), &current.aim, &footprint, &mut script) {
        current.refusal = Some(cause);
    }
}

fn play_script(
    script: Res<Script>,
    footprint: Res<Footprint>,
    mut dice: ResMut<DiceSource>,
    mut chain: ResMut<Chain>,
    mut log: ResMut<Log>,
) {
    board::play_script(&script, footprint.actor, &mut dice, &mut chain, &mut log);
}

fn apply_events(mut board: Board, script: Res<Script>) {
    board.apply_log(script.cloud.as_ref());
}
