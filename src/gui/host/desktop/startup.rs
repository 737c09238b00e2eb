//! Bevy panics when there is no display or graphics driver. That is no bug, so it gets a plain message.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;

static OPEN: AtomicBool = AtomicBool::new(false);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, || OPEN.store(true, Ordering::Relaxed));
}

pub(crate) fn explain_failures(give_up: fn(&str) -> !) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().filter(|_| !OPEN.load(Ordering::Relaxed)).unwrap_or_default();
        if message.contains("GPU") {
            give_up("no graphics driver was found; the window needs Vulkan, Metal or DirectX 12");
        } else if message.contains("xkbcommon") {
            give_up("the window needs the system library libxkbcommon-x11");
        } else if message.contains("event loop") {
            give_up("there is no display to open a window on, or its X11 libraries are missing");
        }
        usual(panic);
    }));
}
