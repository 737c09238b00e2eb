//! The figures of whatever is selected. Widgets change a copy, and any difference is sent as an edit.

mod creature;
mod gun;
mod panel;
mod powder;
mod scene;
mod several;
mod traits;
mod wall;

pub(super) use self::panel::show;
