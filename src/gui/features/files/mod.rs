//! New, open, import, save and export: their dialogs and panels.

mod export;
mod gallery;
mod import;
#[cfg(test)]
mod page_tests;
mod questions;
mod stored;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::toolkit::Layout;

pub(super) fn plugin(app: &mut App) {
    let dialogs = (
        gallery::show,
        export::show,
        export::show_notes,
        export::ask_whose_link,
        questions::ask,
        questions::ask_for_size,
        questions::ask_for_name,
        import::show_progress,
        stored::list,
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (
            import::show.in_set(Layout::Right),
            import::mark_square.in_set(Layout::Marks),
            stored::warn.in_set(Layout::Windows),
            dialogs.chain().in_set(Layout::Dialogs),
        ),
    );
}
