//! Throughshot inside another Bevy app. It needs no renderer.
//!
//! [`ThroughshotPlugin`] takes a scene and shows each of its pieces as an entity with a [`Piece`]. Write an
//! [`Instruction`] to play, and read what came of it as [`GameEvent`]s, or as [`Refused`].
//!
//! ```
//! use bevy_app::{App, Update};
//! use bevy_ecs::prelude::*;
//! use throughshot::Shot;
//! use throughshot::plugin::{GameEvent, Instruction, ThroughshotPlugin, ThroughshotSystems};
//!
//! fn narrate(mut events: MessageReader<GameEvent>) {
//!     events.read().for_each(|it| println!("{}", it.event.text));
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(ThroughshotPlugin::open("gatehouse")?.seed(7))
//!     .add_systems(Update, narrate.after(ThroughshotSystems::Report));
//! app.world_mut().write_message(Instruction::fire(Shot::at("gun", "ogre")));
//! app.update();
//! # Ok::<(), throughshot::Problem>(())
//! ```

mod events;
mod instruction;
mod pieces;
mod session;

use std::path::Path;
use std::sync::Arc;

use bevy_app::{App, Plugin, PreStartup, Update};
use bevy_ecs::prelude::*;

pub use self::events::{GameEvent, Refused};
pub use self::instruction::Instruction;
pub(crate) use self::instruction::{Gesture, Request};
pub use self::pieces::{Elevation, Gun, HitPoints, Piece, Position, Powder, Side};
pub(crate) use self::session::{Loaded, Played, Session, Shown};
use crate::disk::{self, Opened};
use crate::input::Problem;
use crate::scene::Scene;

/// Plays one scene in [`Update`], in the [`ThroughshotSystems`]. Its pieces are there by `Startup`.
#[derive(Debug, Clone)]
#[must_use]
pub struct ThroughshotPlugin {
    scene: Arc<Scene>,
    seed: u64,
}

/// The plugin's work in [`Update`], in order. An instruction that is written before the first is answered by the
/// end of the last, in the same frame.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ThroughshotSystems {
    /// Carries out each [`Instruction`], in the order written, or writes [`Refused`].
    Resolve,
    /// Brings the pieces' entities up to date. A component is marked changed only if it has changed.
    Mirror,
    /// Writes a [`GameEvent`] for all that happened.
    Report,
}

impl ThroughshotPlugin {
    /// Reads a scene from its text. It cannot name a house rulebook on disk; [`open`](Self::open) can.
    pub fn from_toml(text: &str) -> Result<Self, Problem> {
        Opened::from_text(text.into()).map(|opened| Self::new(opened.scene))
    }

    /// Reads a scene file or a saved game. A bare name that is no file stands for the example of that name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problem> {
        disk::open_scene(path.as_ref()).map(|opened| Self::new(opened.scene))
    }

    pub(crate) fn new(scene: impl Into<Arc<Scene>>) -> Self {
        Self { scene: scene.into(), seed: 0 }
    }

    /// The same seed gives the same game. It is 0 until this is called. A saved game brings its own dice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Plugin for ThroughshotPlugin {
    fn build(&self, app: &mut App) {
        use ThroughshotSystems::{Mirror, Report, Resolve};
        app.insert_resource(Session::new(self.scene.clone(), self.seed))
            .insert_resource(Shown { scene: self.scene.clone(), revision: 0 })
            .init_resource::<pieces::Entities>()
            .add_message::<Instruction>()
            .add_message::<GameEvent>()
            .add_message::<Refused>()
            .add_message::<Played>()
            .configure_sets(Update, (Resolve, Mirror, Report).chain())
            .add_systems(PreStartup, pieces::mirror)
            .add_systems(
                Update,
                (
                    instruction::resolve.in_set(Resolve),
                    pieces::mirror.in_set(Mirror).run_if(resource_changed::<Shown>),
                    events::report.in_set(Report),
                ),
            );
    }
}
