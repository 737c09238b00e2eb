//! Looking for hairline gaps while walls are being worked on.

use bevy::prelude::*;

use crate::grid::Gap;
use crate::gui::Phase;
use crate::gui::desk::{Hand, Tool};
use crate::gui::job::Job;
use crate::gui::pace::Pace;
use crate::gui::session::Shown;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gaps>().add_systems(Update, look.in_set(Phase::Forecast));
}

#[derive(Resource, Default)]
pub(in crate::gui) struct Gaps(Job<u64, Vec<Gap>>);

impl Gaps {
    pub fn found(&self) -> &[Gap] {
        self.0.answer().map_or(&[], Vec::as_slice)
    }
}

fn look(hand: Res<Hand>, shown: Res<Shown>, mut gaps: ResMut<Gaps>, mut pace: ResMut<Pace>) {
    let scene = shown.scene.clone();
    if hand.tool.draws_walls() || matches!(hand.tool, Tool::Select | Tool::Import) {
        gaps.0.ask(shown.revision, async move |_| scene.walls.gaps(Gap::HAIRLINE));
    } else {
        gaps.0.forget();
    }
    gaps.0.poll(&mut pace);
}
