//! The top floor: the app as one plugin, and what runs it: a desktop, a page, or a test.

mod app;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod engine;
#[cfg(test)]
pub(super) mod testing;

#[cfg(target_family = "wasm")]
pub use self::browser::run_in_page;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::desktop::{explain_failures, run_on_desktop};
