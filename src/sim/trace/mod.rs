//! The `Trace` schedule: what an action reaches, and the steps that will resolve it.

mod aim;
mod area;
mod attack;
mod footprint;
mod penetration;
mod targets;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;

pub(super) use aim::{Aim, BlastAim, Shot, Stage};
pub(super) use attack::has_cover;
pub(crate) use attack::{AttackFigures, Disadvantage};
pub(crate) use footprint::{End, Footprint, Limit, Met, Target, Verdict};

use super::{Action, Script, script};
use crate::grid::SectionId;

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Trace;

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let shapes = (penetration::trace_line, area::trace_cone, area::trace_burst).chain();
    (aim::take_aim, shapes, targets::find_targets, script::write_script).chain()
}

/// The action that the schedules are working on.
#[derive(Resource, Default)]
pub(super) struct Current(pub Option<Action>);

/// Harm to walls that has not happened, for tracing the later blasts of a chain without playing it.
#[derive(Resource, Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Supposed {
    pub breached: Vec<SectionId>,
    pub weakened: Vec<SectionId>,
}

/// What the `Trace` schedule yields.
#[derive(Debug, Clone)]
pub(crate) struct Traced {
    pub footprint: Footprint,
    pub script: Script,
}
