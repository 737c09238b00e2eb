//! The order of a frame's work in `Update`.

use bevy::prelude::*;

use crate::plugin::ThroughshotSystems;

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The host turns what it has heard into commands.
    Listen,
    /// Commands are carried out. The game's own systems come next.
    Apply,
    /// Whatever follows from the scene and the tools is brought up to date.
    Derive,
    /// Features work out their own answers.
    Advise,
    /// Sprites and the host are brought into line.
    Mirror,
}

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (
            (Phase::Listen, Phase::Apply).chain().before(ThroughshotSystems::Resolve),
            (Phase::Derive, Phase::Advise, Phase::Mirror).chain().after(ThroughshotSystems::Report),
        ),
    );
}
