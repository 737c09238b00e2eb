//! The whole window as one plugin. It needs Bevy's and egui's own, but no display.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested};

use crate::disk::Opened;
use crate::gui::state::{self, Command, Document, FileCommand, Next, Phase, Platform};
use crate::gui::{features, toolkit};
use crate::plugin::{Shown, ThroughshotPlugin};

pub(super) struct AppPlugin {
    pub opened: Opened,
    pub seed: u64,
    pub platform: Platform,
}

impl Plugin for AppPlugin {
    fn build(&self, app: &mut App) {
        let scene = Arc::new(self.opened.scene.clone());
        app.insert_resource(self.platform)
            .insert_resource(Document::new(self.opened.clone(), scene.clone()))
            .add_plugins(ThroughshotPlugin::new(scene).seed(self.seed))
            .add_plugins((state::plugin, toolkit::plugin, features::plugin))
            .add_systems(Update, (hear_close.in_set(Phase::Listen), title_the_window.in_set(Phase::Mirror)));
    }
}

fn hear_close(
    mut closes: MessageReader<WindowCloseRequested>,
    window: Single<Entity, With<PrimaryWindow>>,
    mut outbox: MessageWriter<Command>,
) {
    outbox.write_batch(
        closes.read().filter(|close| close.window == *window).map(|_| FileCommand::Leave(Next::Quit).into()),
    );
}

fn title_the_window(
    document: Res<Document>,
    shown: Res<Shown>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let name = Some(&*shown.scene.setting.name).filter(|name| !name.is_empty()).unwrap_or("Untitled");
    let title = format!("{name}{} - Throughshot", if document.has_changes(&shown) { "*" } else { "" });
    if window.title != title {
        window.title = title;
    }
}
