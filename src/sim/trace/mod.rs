//! What an action reaches. Nothing here rolls or changes anything.

mod aim;
mod area;
mod attack;
mod effect;
mod exposure;
mod falloff;
mod footprint;
mod line;
mod penetration;
mod sight;
mod targets;

pub(super) use aim::{Aim, AimedShot, BlastAim, Stage, take_aim};
pub(super) use area::{trace_burst, trace_cone};

pub(crate) use attack::{Advantage, AttackFigures, Disadvantage};
pub(super) use effect::{EffectAim, from_a_creature};
pub(crate) use exposure::Exposure;
pub(super) use exposure::exposures;
pub(super) use falloff::{Loss, Obstacle, course};
pub(crate) use footprint::{BarrierHit, End, Footprint, Limit, Path, Target, Verdict};
pub(super) use line::trace_line;
pub(super) use targets::find_targets;

use super::Action;
use super::field::Field;

/// The steps of the `Trace` schedule up to the script, for those who hold the field already.
pub(super) fn trace(field: &Field, action: Action, footprint: &mut Footprint) -> Result<(), String> {
    let aim = take_aim(field, action, footprint)?;
    trace_aim(field, &aim, footprint);
    Ok(())
}

/// Those of them that come after `take_aim`.
pub(super) fn trace_aim(field: &Field, aim: &Aim, footprint: &mut Footprint) {
    trace_line(field, aim, footprint);
    trace_cone(field, aim, footprint);
    trace_burst(field, aim, footprint);
    find_targets(field, aim, footprint);
}
