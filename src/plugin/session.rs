//! The game behind the plugin. The window reads these too; other hosts see only entities and messages.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use crate::input::Problem;
use crate::scene::Scene;
use crate::sim::{Game, Order, Turn};

#[derive(Resource)]
pub(crate) struct Session {
    pub game: Game,
    seed: u64,
}

/// The scene as views see it. Unlike [`Session`], it is marked changed only when it has changed.
#[derive(Resource)]
pub(crate) struct Shown {
    pub scene: Arc<Scene>,
    pub revision: u64,
}

/// Another scene has taken the place of the last.
#[derive(Event)]
pub(crate) struct Loaded;

/// An order has been carried out.
#[derive(Message)]
pub(crate) struct Played(pub Turn);

impl Session {
    pub(super) fn new(scene: Arc<Scene>, seed: u64) -> Self {
        Self { game: Game::new(scene, seed), seed }
    }

    /// Each scene gets dice of its own.
    pub(super) fn load(&mut self, scene: Arc<Scene>) {
        *self = Self::new(scene, self.seed.wrapping_add(1));
    }

    /// The clock stops when the drill is won or lost.
    pub fn check(&mut self, order: &Order) -> Result<(), Problem> {
        match order {
            Order::Round | Order::Turn(_) | Order::Next(_) if self.game.ending().is_some() => {
                Err(Problem::new("the drill is over; go back to a round, or change the objective"))
            }
            _ => Ok(()),
        }
    }
}
