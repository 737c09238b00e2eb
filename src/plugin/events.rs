//! Events out.

use bevy_ecs::prelude::*;

use super::pieces::Entities;
use super::session::Played;
use crate::input::Problem;
use crate::report::{Event, reasons};
use crate::sim;

/// One thing that happened, in the order that it did.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GameEvent {
    /// Its kind, its sentence and its dice, as the commands print them.
    pub event: Event,
    /// The piece whose action it is part of.
    pub by: Option<Entity>,
    /// The piece that it happens to.
    pub target: Option<Entity>,
    /// The id of the wall or block that it happens to, as for a [`Barrier`](crate::Barrier).
    pub wall: Option<String>,
    /// The middle of that five feet of wall, in corner coordinates.
    pub wall_at: Option<[f64; 2]>,
}

/// An [`Instruction`](super::Instruction) could not be carried out, and has changed nothing.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// Why not.
    pub problem: Problem,
}

pub(super) fn report(
    mut played: MessageReader<Played>,
    entities: Res<Entities>,
    mut events: MessageWriter<GameEvent>,
) {
    use sim::Event::{Battered, Breached, Opened, Pierced, SectionDamaged, Shut, Weakened};
    for Played(turn) in played.read() {
        let scene = turn.cast();
        events.write_batch(turn.entries.iter().map(|entry| {
            let section = match entry.event {
                Battered { section }
                | Breached { section }
                | Opened { section }
                | Pierced { section, .. }
                | SectionDamaged { section, .. }
                | Shut { section }
                | Weakened { section } => Some(section),
                _ => None,
            };
            let event = Event::new(&scene, entry);
            GameEvent {
                by: event.by.as_deref().and_then(|id| entities.get(id)),
                target: event.target.as_deref().and_then(|id| entities.get(id)),
                wall: section.map(|section| reasons::barrier_id(&scene, section)),
                wall_at: section.map(|section| scene.walls.middle(section).in_squares()),
                event,
            }
        }));
    }
}
