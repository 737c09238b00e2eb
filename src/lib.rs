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

#![warn(missing_docs)]
// Some code serves only the window and some only the commands, so a build without either leaves it unused.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]

// Each module uses only those above it.
mod input;

mod grid;

mod dice;

mod rules;

mod scene;

mod sim;

mod odds;

mod advice;

mod report;

mod look;

mod maps;

mod diagram;

mod disk;

mod sandbox;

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
pub use report::{Barrier, Event, Firer, Outcome, Preview, Repair, Roll, Section, Struck, Target};
pub use sandbox::{Sandbox, Shot};
