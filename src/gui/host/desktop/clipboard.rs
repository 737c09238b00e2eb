//! Reading the system's clipboard.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use crate::gui::state::{Command, CreatureCommand, HostRequest, Phase};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, serve.in_set(Phase::Mirror));
}

fn serve(
    mut requests: MessageReader<HostRequest>,
    mut clipboard: ResMut<EguiClipboard>,
    mut outbox: MessageWriter<Command>,
) {
    if requests.read().filter(|it| matches!(it, HostRequest::ReadClipboard)).count() > 0 {
        outbox.write(CreatureCommand::Paste(clipboard.get_text().unwrap_or_default()).into());
    }
}
