//! The fight a turn at a time: initiative, whose turn it is, and Next.

mod banner;
mod pointing;
mod roster;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::gui::state::{Phase, Tool};
use crate::gui::toolkit::{Layout, with_tool};

pub(super) fn plugin(app: &mut App) {
    let with_the_tool = (roster::show.in_set(Layout::Right), pointing::follow.in_set(Layout::Marks));
    app.add_systems(Update, (banner::take_up_the_turn, banner::warn_of_lost_turns).in_set(Phase::Advise))
        .add_systems(
            EguiPrimaryContextPass,
            (
                with_the_tool.run_if(with_tool(|tool| tool == Tool::Turns)),
                banner::show.after(Layout::Log).before(Layout::Map),
                pointing::ring.in_set(Layout::Marks),
            ),
        );
}
