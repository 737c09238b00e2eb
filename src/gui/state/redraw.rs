//! An idle window draws no frames. This decides when it is not idle.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

/// An input takes this many frames to pass through panels, commands and sprites.
const FRAMES_TO_SETTLE: u8 = 4;
const FOREVER: Duration = Duration::from_secs(86_400);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Redraw { frames: 20, wake_in: FOREVER })
        .init_resource::<WinitSettings>()
        .add_systems(Last, decide)
        .add_systems(
            PreUpdate,
            drop_stale_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        );
}

#[derive(Resource)]
pub(crate) struct Redraw {
    frames: u8,
    wake_in: Duration,
}

impl Redraw {
    /// How often work in the background is looked in on.
    pub const POLL: Duration = Duration::from_millis(50);

    /// Something on screen is changing.
    pub fn keep_drawing(&mut self) {
        self.frames = self.frames.max(FRAMES_TO_SETTLE);
    }

    /// Asked afresh on each frame by whatever is waiting.
    pub fn wake_in(&mut self, time: Duration) {
        self.wake_in = self.wake_in.min(time);
    }
}

/// `bevy_egui` reports the modifier keys on every frame, and egui answers any report with another frame.
fn drop_stale_modifiers(mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    for (mut context, mut input) in &mut contexts {
        let known = egui::Event::ModifiersChanged(context.get_mut().input(|it| it.modifiers));
        input.events.retain(|event| *event != known);
    }
}

fn decide(
    mut redraw: ResMut<Redraw>,
    mut inputs: MessageReader<WindowEvent>,
    mut requests: MessageWriter<RequestRedraw>,
    mut settings: ResMut<WinitSettings>,
) {
    if inputs.read().count() > 0 {
        redraw.keep_drawing();
    }
    if redraw.frames > 0 {
        redraw.frames -= 1;
        requests.write(RequestRedraw);
    }
    let mode = UpdateMode::reactive_low_power(std::mem::replace(&mut redraw.wake_in, FOREVER));
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
