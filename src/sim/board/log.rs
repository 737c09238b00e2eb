//! The events of the order in hand.

use bevy_ecs::prelude::Resource;

use crate::grid::{Height, Place, Square};
use crate::scene::PieceId;
use crate::sim::{Entry, Event};

#[derive(Resource, Default)]
pub(in crate::sim) struct Log {
    pub entries: Vec<Entry>,
    /// How many of them have been applied.
    pub(super) applied: usize,
    /// Moves that wait for the chain to end: all its blasts catch people where they stood.
    pub(super) pushes: Vec<(PieceId, Square, Height)>,
    /// Fliers that have gone down, and fall after that.
    pub(super) falling: Vec<PieceId>,
    /// Set when an event changes a wall or a crew, and cleared by whoever keeps something that depends on them.
    pub walls_changed: bool,
    pub crews_changed: bool,
    /// Each step of each walk, if anyone has asked for them. An event tells only where one ends.
    pub steps: Option<Vec<(PieceId, Place)>>,
}

impl Log {
    #[inline]
    pub(super) fn note(&mut self, by: Option<PieceId>, event: Event) {
        self.entries.push(Entry { by, event, rolls: Vec::new() });
    }

    /// Empties the log, and keeps its buffer.
    pub fn drain(&mut self) -> impl Iterator<Item = Entry> {
        self.applied = 0;
        self.steps.iter_mut().for_each(Vec::clear);
        self.entries.drain(..)
    }
}
