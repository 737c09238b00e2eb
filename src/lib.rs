//! A tactical grid sandbox for black powder in tabletop role-playing games.
//!
//! A [`Sandbox`] drives the same systems as the window, with no display:
//!
//! ```
//! use throughshot::{Purpose, Sandbox, Shot};
//!
//! let mut sandbox = Sandbox::from_toml(
//!     r#"
//!     size = [12, 3]
//!     creature = [
//!         { id = "gunner", at = [0, 1], attack = 5, weapon = "shoulderarm" },
//!         { id = "orc", at = [3, 1], hp = 20, ac = 15 },
//!         { id = "shaman", at = [6, 1], hp = 20, ac = 15 },
//!     ]
//!     "#,
//! )?;
//! let shot = Shot::at("gunner", "orc");
//! assert_eq!(sandbox.preview(&shot)?.targets[1].share, 0.5);
//!
//! let dice = [(Purpose::Misfire, 90), (Purpose::Damage, 45), (Purpose::Attack, 12), (Purpose::Attack, 17)];
//! assert_eq!(sandbox.fire(&shot, &dice)?.targets[1].damage, 22);
//! # Ok::<(), throughshot::Problem>(())
//! ```
//!
//! It also gives orders, plays rounds, goes back, and compares plans:
//!
//! ```
//! use throughshot::{Order, Sandbox, Verb};
//!
//! let mut sandbox = Sandbox::from_toml(
//!     r#"
//!     rules = "flintlock"
//!     size = [30, 3]
//!     drill = { side = "watch", rounds = 10 }
//!     creature = [
//!         { id = "sal", at = [0, 1], side = "watch", attack = 4, melee = "1d3", weapon = "musket" },
//!         { id = "orc", at = [29, 1], side = "orcs", hp = 12, attack = 4, tactic = "advance" },
//!     ]
//!     "#,
//! )?;
//! sandbox.give_orders(&[Order::new("sal", Verb::Fire).repeat()])?;
//! let first = sandbox.play_round(&[])?;
//! assert_eq!(first.events[0].kind, "fired");
//!
//! // The dice go back too, so the same orders give the same round.
//! sandbox.go_to_round(1);
//! assert_eq!(sandbox.play_round(&[])?, first);
//!
//! sandbox.go_to_round(1);
//! sandbox.save_plan("Shoot")?;
//! sandbox.give_orders(&[Order::new("sal", Verb::Strike).repeat()])?;
//! sandbox.save_plan("Club him")?;
//! let plans = sandbox.compare_plans(1000, 7)?;
//! assert!(plans[0].win > plans[1].win + 0.2);
//! # Ok::<(), throughshot::Problem>(())
//! ```
//!
//! To play a scene inside a Bevy app of your own, see [`plugin`].

#![warn(missing_docs)]
// Some code serves only the window and some only the commands, so a build without either leaves it unused.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]

// Each module uses only those above it.
mod input;

mod grid;

mod dice;

mod rules;

mod scene;

mod stat_blocks;

mod sim;

mod odds;

mod advice;
mod coach;

mod report;

mod style;

mod maps;

mod diagram;

mod disk;

mod sandbox;

pub mod plugin;

#[cfg(feature = "gui")]
mod gui;

#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::run;
pub use dice::Purpose;
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub use gui::run_in_page as run;
pub use input::Problem;
pub use plugin::ThroughshotPlugin;
pub use report::{
    Barrier, Cleared, Event, Exposed, FieldOfFire, Firer, Outcome, PieceState, PlanOdds, Played, Preview,
    Repair, Roll, Section, Struck, Target,
};
pub use sandbox::{Order, Sandbox, Shot};
pub use scene::Verb;
pub use sim::Ending;
