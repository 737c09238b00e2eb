//! The follow-ups that an action still owes.

use std::collections::VecDeque;

use bevy_ecs::prelude::Resource;

use super::{Action, Event, Trigger};
use crate::grid::SectionId;
use crate::scene::PieceId;

/// Breadth first, in the order lit, and each container once.
#[derive(Resource, Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Chain {
    queue: VecDeque<Action>,
    /// One bit for each piece.
    lit: Vec<u64>,
}

impl Chain {
    pub fn push(&mut self, action: Action) {
        if let Action::Detonate { container, .. } = action {
            if self.is_lit(container) {
                return;
            }
            let (word, bit) = Self::place(container);
            self.lit.resize(self.lit.len().max(word + 1), 0);
            self.lit[word] |= bit;
        }
        self.queue.push_back(action);
    }

    /// Starts afresh, with `action` under way.
    pub fn begin(&mut self, action: Action) {
        self.clear();
        if matches!(action, Action::Detonate { .. }) {
            self.push(action);
            self.pop();
        }
    }

    pub fn pop(&mut self) -> Option<Action> {
        self.queue.pop_front()
    }

    /// The follow-up that an event calls for.
    #[inline]
    pub fn follow_up(event: Event) -> Option<Action> {
        match event {
            Event::Lit { container, .. } => Some(Action::Detonate { container, trigger: Trigger::Damage }),
            Event::TableRolled { row, spills: Some((by, at)), .. } => Some(Action::Mishap { by, at, row }),
            _ => None,
        }
    }

    /// Whether a container has gone off, or is about to.
    pub fn is_lit(&self, container: PieceId) -> bool {
        let (word, bit) = Self::place(container);
        self.lit.get(word).is_some_and(|word| word & bit != 0)
    }

    pub fn is_waiting(&self, container: PieceId) -> bool {
        self.queue.iter().any(|action| action.actor() == Some(container))
    }

    pub fn len(&self) -> usize {
        self.queue.len()
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn clear(&mut self) {
        self.queue.clear();
        self.lit.clear();
    }

    fn place(container: PieceId) -> (usize, u64) {
        (container.0 as usize / 64, 1 << (container.0 % 64))
    }
}

/// Harm to walls that has not happened, for tracing the later blasts of a chain without playing it.
#[derive(Resource, Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Supposed {
    pub breached: Vec<SectionId>,
    pub weakened: Vec<SectionId>,
}

/// A chain that is played without touching the world, with what it has done to the walls so far.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct ChainState {
    pub chain: Chain,
    pub supposed: Supposed,
    /// Damage by section, in order.
    pub worn: Vec<(SectionId, u32)>,
}

impl ChainState {
    pub fn starting(action: Action) -> Self {
        let mut state = Self::default();
        state.restart(action);
        state
    }

    #[inline]
    pub fn restart(&mut self, action: Action) {
        self.chain.begin(action);
        self.supposed.breached.clear();
        self.supposed.weakened.clear();
        self.worn.clear();
    }

    /// Whether a later step can depend on an event.
    #[inline]
    pub fn heeds(event: Event) -> bool {
        let on_walls = matches!(
            event,
            Event::SectionDamaged { amount: 1.., .. } | Event::Breached { .. } | Event::Weakened { .. }
        );
        on_walls || Chain::follow_up(event).is_some()
    }

    pub fn note(&mut self, event: Event) {
        let list = |list: &mut Vec<SectionId>, section| {
            if let Err(index) = list.binary_search(&section) {
                list.insert(index, section);
            }
        };
        match event {
            Event::SectionDamaged { section, amount } => {
                match self.worn.binary_search_by_key(&section, |worn| worn.0) {
                    Ok(index) => self.worn[index].1 += amount,
                    Err(index) => self.worn.insert(index, (section, amount)),
                }
            }
            Event::Breached { section } => list(&mut self.supposed.breached, section),
            Event::Weakened { section } => list(&mut self.supposed.weakened, section),
            other => Chain::follow_up(other).into_iter().for_each(|action| self.chain.push(action)),
        }
    }

    pub fn worn(&self, section: SectionId) -> u32 {
        self.worn.binary_search_by_key(&section, |worn| worn.0).map_or(0, |index| self.worn[index].1)
    }
}
