//! An action as a graph of small steps over a small carried state.
//!
//! Writing a script settles every figure. Playing one needs only a [`Table`]: real dice for a game or a
//! trial, or a branching stand-in for exact odds. Scripts are written from the end backwards, so each step is
//! given the steps that it leads to, and ids fall as play goes on.

mod aftermath;
mod blast;
mod body;
mod discharge;
mod fall;
mod mishap;
mod step;
mod work;
mod writer;

use bevy_ecs::prelude::*;
use body::Object;

use step::Step;
pub(crate) use step::{Carry, Table};
use writer::Writer;

use super::Action;
use super::field::Field;
use super::trace::{self, Aim, Footprint};
use crate::scene::Cloud;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StepId(u32);

impl StepId {
    pub const END: Self = Self(0);
}

#[derive(Resource, Debug, Clone, Default, PartialEq)]
pub(crate) struct Script {
    nodes: Vec<Node>,
    pub start: StepId,
    /// What `Event::Smoked` leaves behind.
    pub cloud: Option<Cloud>,
}

#[derive(Debug, Clone, PartialEq)]
struct Node {
    step: Step,
    next: StepId,
    /// Whether this step or a later one reads the carried roll, or can add to the chain.
    reads_carry: bool,
    extends_chain: bool,
}

impl Script {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        (self.start, self.cloud) = (StepId::END, None);
    }

    /// Plays one step, and returns the next.
    #[inline(always)]
    fn play_step(&self, at: StepId, carry: &mut Carry, table: &mut impl Table) -> StepId {
        let Some(node) = self.node(at) else { return StepId::END };
        node.step.play(carry, table).unwrap_or(node.next)
    }

    /// Plays one step and those after it that roll nothing. A blast stops at once, since its many throws
    /// come to few totals.
    #[inline]
    pub fn play_to_next_roll(&self, at: StepId, carry: &mut Carry, table: &mut impl Table) -> StepId {
        let next = self.play_step(at, carry, table);
        if self.node(at).is_some_and(|node| matches!(node.step, Step::Blast { .. })) {
            return next;
        }
        self.play_certain(next, carry, table)
    }

    /// Plays for as long as nothing is rolled.
    #[inline]
    pub fn play_certain(&self, mut at: StepId, carry: &mut Carry, table: &mut impl Table) -> StepId {
        while self.node(at).is_some_and(|node| node.step.is_certain()) {
            at = self.play_step(at, carry, table);
        }
        at
    }

    /// Plays a check, with the roll that confirms a threat. `None`, with nothing played, for any other step.
    pub fn play_check(&self, at: StepId, table: &mut impl Table) -> Option<StepId> {
        self.node(at).filter(|node| node.step.is_check())?;
        let next = self.play_step(at, &mut Carry::default(), table);
        let confirms = self.node(next).is_some_and(|node| matches!(node.step, Step::Confirm { .. }));
        Some(if confirms { self.play_step(next, &mut Carry::default(), table) } else { next })
    }

    #[inline]
    pub fn play(&self, table: &mut impl Table) {
        let (mut at, mut carry) = (self.start, Carry::default());
        while at != StepId::END {
            at = self.play_step(at, &mut carry, table);
        }
    }

    /// Plays each step once, with the most damage that any branch can bring to it. With the highest dice,
    /// that lights every container which the script could light.
    pub fn play_every_branch(&self, table: &mut impl Table) {
        let mut most = vec![None; self.nodes.len() + 1];
        most[self.start.0 as usize] = Some(Carry::default());
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let Some(mut carry) = most[index + 1] else { continue };
            node.step.play(&mut carry, table);
            for next in node.step.branches().into_iter().chain([node.next]) {
                most[next.0 as usize] = most[next.0 as usize].max(Some(carry));
            }
        }
    }

    /// If not, branches that differ only in what they carry are the same from here on.
    pub fn reads_carry(&self, from: StepId) -> bool {
        self.node(from).is_some_and(|node| node.reads_carry)
    }

    pub fn extends_chain(&self, from: StepId) -> bool {
        self.node(from).is_some_and(|node| node.extends_chain)
    }

    #[inline]
    fn node(&self, id: StepId) -> Option<&Node> {
        self.nodes.get((id.0 as usize).wrapping_sub(1))
    }

    fn push(&mut self, step: Step, next: StepId) -> StepId {
        let (mut is_read_later, mut extends_chain) = (false, step.extends_chain());
        for later in step.branches().iter().chain([&next]).filter_map(|id| self.node(*id)) {
            (is_read_later, extends_chain) =
                (is_read_later | later.reads_carry, extends_chain | later.extends_chain);
        }
        let reads_carry = step.reads_carry() || (is_read_later && !step.sets_carry());
        self.nodes.push(Node { step, next, reads_carry, extends_chain });
        StepId(self.nodes.len() as u32)
    }
}

/// Replaces `script`, which is left empty if the action turns out not to be possible.
pub(super) fn write_script(
    field: &Field,
    aim: &Aim,
    footprint: &Footprint,
    script: &mut Script,
) -> Result<(), String> {
    script.clear();
    let mut writer = Writer { field, footprint, script, pushed: Vec::new() };
    script.start = match *aim {
        Aim::Shot(ref shot) => writer.shot(shot),
        Aim::Blast(ref blast) => writer.blast(blast),
        Aim::Harm { target, damage } => writer.harm(target, damage),
        Aim::Effect(ref aim) => writer.effect(aim),
        Aim::Recharge { effect, from } => writer.step(Step::Recharge { effect, from }, StepId::END),
        Aim::Batter { section, damage } => writer.batter(section, damage),
        Aim::Fall { who } => writer.fall_from_the_air(who),
        Aim::Work { on, job, timed } => writer.work(on, job, timed)?,
        Aim::Begin { toil, on, time } => writer.step(Step::Begin { toil, on, time }, StepId::END),
        Aim::Nothing | Aim::Measure(_) => StepId::END,
    };
    Ok(())
}

/// What an action reaches, and the steps that will resolve it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Traced {
    pub footprint: Footprint,
    pub script: Script,
}

impl Traced {
    pub(super) fn of(field: &Field, action: Action) -> Result<Self, String> {
        let mut traced = Self::default();
        traced.retrace(field, action).map(|()| traced)
    }

    /// All that the `Trace` schedule does, into the buffers of an earlier action.
    pub(super) fn retrace(&mut self, field: &Field, action: Action) -> Result<(), String> {
        self.script.clear();
        let aim = trace::take_aim(field, action, &mut self.footprint);
        // An aim is large, so it is left where it is.
        let aim = aim.as_ref()?;
        trace::trace_aim(field, aim, &mut self.footprint);
        write_script(field, aim, &self.footprint, &mut self.script)
    }
}
