//! Looking for hairline gaps while walls are being worked on.

use bevy::prelude::*;

use super::background::Background;
use super::phase::Phase;
use super::redraw::Redraw;
use super::tools::{Tool, ToolState};
use crate::grid::Gap;
use crate::plugin::Shown;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gaps>().add_systems(Update, look.in_set(Phase::Derive));
}

#[derive(Resource, Default)]
pub(crate) struct Gaps(Background<u64, Vec<Gap>>);

impl Gaps {
    pub fn found(&self) -> &[Gap] {
        self.0.answer().map_or(&[], Vec::as_slice)
    }
}

fn look(tools: Res<ToolState>, shown: Res<Shown>, mut gaps: ResMut<Gaps>, mut redraw: ResMut<Redraw>) {
    let scene = shown.scene.clone();
    if tools.tool.draws_walls() || matches!(tools.tool, Tool::Select | Tool::Import) {
        gaps.0.ask(shown.revision, async move |_| scene.walls.gaps(Gap::HAIRLINE));
    } else {
        gaps.0.forget();
    }
    gaps.0.poll(&mut redraw);
}
