//! An idle window draws no frames. This decides when it is not idle.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

use super::Command;

/// An input takes this many frames to pass through panels, commands and sprites.
const FRAMES_TO_SETTLE: u8 = 4;
const FOREVER: Duration = Duration::from_secs(86_400);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Pace { frames: 20, wake_in: FOREVER }).add_systems(Last, keep_pace);
    app.add_systems(First, read_the_clock.before(TimeSystems)).add_systems(
        PreUpdate,
        drop_stale_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

#[derive(Resource)]
pub(super) struct Pace {
    frames: u8,
    wake_in: Duration,
}

impl Pace {
    /// Something on screen is changing.
    pub fn keep_drawing(&mut self) {
        self.frames = self.frames.max(FRAMES_TO_SETTLE);
    }

    /// Asked afresh on each frame by whatever is waiting.
    pub fn wake_in(&mut self, time: Duration) {
        self.wake_in = self.wake_in.min(time);
    }
}

/// Bevy dates a frame by the end of the last one. After a rest, that would make a click seem a long press.
fn read_the_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

/// `bevy_egui` reports the modifier keys on every frame, and egui answers any report with another frame.
fn drop_stale_modifiers(mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    for (mut context, mut input) in &mut contexts {
        let known = egui::Event::ModifiersChanged(context.get_mut().input(|it| it.modifiers));
        input.events.retain(|event| *event != known);
    }
}

fn keep_pace(
    mut pace: ResMut<Pace>,
    mut inputs: MessageReader<WindowEvent>,
    mut commands: MessageReader<Command>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut settings: ResMut<WinitSettings>,
) {
    if inputs.read().count() + commands.read().count() > 0 {
        pace.keep_drawing();
    }
    if pace.frames > 0 {
        pace.frames -= 1;
        redraw.write(RequestRedraw);
    }
    let mode = UpdateMode::reactive_low_power(std::mem::replace(&mut pace.wake_in, FOREVER));
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
