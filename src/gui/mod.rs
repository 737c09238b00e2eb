//! The window, in four floors. Each uses only those declared before it, and no feature uses another.
//!
//! A frame goes: carry out the last frame's commands, work out what follows from them, mirror that into sprites,
//! then draw the panels, which send the next commands.

mod state;

mod toolkit;

mod features;

mod host;

#[cfg(target_family = "wasm")]
pub use self::host::run_in_page;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::host::{explain_failures, run_on_desktop};
