//! The one place where a command changes anything.

use std::collections::VecDeque;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

use super::command::Command;
use super::dialog::{Dialog, OpenWindows};
use super::host::HostRequest;
use super::importing::{self, Importing};
use super::notices::Notices;
use super::phase::Phase;
use super::redraw::Redraw;
use super::storage::{Memos, Storage};
use super::tools::{Tool, ToolState};
use super::viewpoint::Viewpoint;
use super::{apply_files, apply_game, creatures, table_dice};
use crate::plugin::{Loaded, Shown, ThroughshotSystems};

pub(super) fn plugin(app: &mut App) {
    let drop_what_is_gone =
        |shown: Res<Shown>, mut tools: ResMut<ToolState>| tools.drop_what_is_gone(&shown.scene);
    let wake = |mut redraw: ResMut<Redraw>| redraw.keep_drawing();
    app.add_message::<Command>()
        .init_resource::<ToolState>()
        .init_resource::<Dialog>()
        .init_resource::<OpenWindows>()
        .add_observer(take_up_scene)
        .add_systems(Startup, |mut commands: Commands| commands.trigger(Loaded))
        .add_systems(Update, apply.in_set(Phase::Apply))
        .add_systems(PostUpdate, wake.after(EguiPostUpdateSet::EndPass).run_if(on_message::<Command>))
        .add_systems(
            Update,
            drop_what_is_gone
                .after(ThroughshotSystems::Resolve)
                .before(Phase::Derive)
                .run_if(resource_changed::<Shown>),
        );
}

fn apply(
    world: &mut World,
    mut cursor: Local<MessageCursor<Command>>,
    mut queue: Local<VecDeque<Command>>,
) -> Result {
    queue.extend(cursor.read(world.resource::<Messages<Command>>()).cloned());
    let mut game_is_behind = false;
    // The game answers later in the frame. A save must not go ahead of the edit before it, so it waits for the next.
    while let Some(command) = queue.pop_front_if(|next| !(game_is_behind && matches!(next, Command::File(_))))
    {
        world.resource_mut::<Redraw>().keep_drawing();
        game_is_behind |= matches!(command, Command::Game(_) | Command::Dice(_) | Command::File(_));
        match command {
            Command::Game(it) => world.run_system_cached_with(apply_game::apply, it)?,
            Command::Dice(it) => world.run_system_cached_with(table_dice::apply, it)?,
            Command::File(it) => world.run_system_cached_with(apply_files::apply, it)?,
            Command::Import(it) => world.run_system_cached_with(importing::apply, it)?,
            Command::Creature(it) => world.run_system_cached_with(creatures::apply, it)?,
            Command::Tool(it) => world.resource_mut::<ToolState>().apply(it),
            Command::View(it) => world.resource_mut::<Viewpoint>().apply(it),
            Command::Ask(dialog) => *world.resource_mut() = dialog,
            Command::Show(window, true) => _ = world.resource_mut::<OpenWindows>().0.insert(window),
            Command::Show(window, false) => _ = world.resource_mut::<OpenWindows>().0.shift_remove(&window),
            Command::Notify(notice) => world.resource_mut::<Notices>().show(notice),
            Command::DismissNotice => world.resource_mut::<Notices>().passing = None,
            Command::Remember(memo, text) => {
                world.resource_mut::<Memos>().0.insert(memo, text.clone());
                world.write_message(HostRequest::Remember(memo, text));
            }
            Command::Listed(scenes) => world.resource_mut::<Storage>().scenes = scenes,
            Command::StorageTrouble(trouble) => world.resource_mut::<Storage>().trouble = trouble,
        }
    }
    Ok(())
}

fn take_up_scene(_: On<Loaded>, shown: Res<Shown>, importing: Res<Importing>, mut tools: ResMut<ToolState>) {
    tools.take_up(&shown.scene);
    if importing.draft.is_some() {
        tools.tool = Tool::Import;
    }
}
