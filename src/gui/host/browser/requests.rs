//! What the window asks of the page.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::OutputCommand;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};

use super::events::Picking;
use super::js;
use crate::disk::Work;
use crate::gui::state::{FetchFor, HostRequest, Phase, Pick, WorkId, Worth};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, serve.in_set(Phase::Mirror)).add_systems(
        PostUpdate,
        copy.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

fn serve(
    mut requests: MessageReader<HostRequest>,
    mut picking: ResMut<Picking>,
    mut last: Local<Option<(WorkId, Arc<Work>)>>,
) -> Result {
    for request in requests.read() {
        match request {
            HostRequest::Pick(pick) => {
                picking.0 = Some(pick.clone());
                // iOS greys out every file whose ending it does not know, so only pictures are asked for by kind.
                js::pick_files(if matches!(pick, Pick::Picture | Pick::Portrait(_)) {
                    "image/png,image/jpeg,image/webp"
                } else {
                    ""
                });
            }
            HostRequest::Keep(id, work, worth) => {
                let old = last.replace((id.clone(), work.clone()));
                let has_new_pictures =
                    old.is_none_or(|(old_id, old)| old_id != *id || !old.has_pictures_of(work));
                if has_new_pictures {
                    work.pictures.iter().for_each(|(name, bytes)| js::attach_picture(name, bytes));
                }
                let record = serde_json::to_string(&**work)?;
                js::keep(
                    &id.0,
                    &record,
                    *worth != Worth::Untouched,
                    *worth == Worth::Changed,
                    has_new_pictures,
                );
            }
            HostRequest::Fetch(id, purpose) => js::fetch_work(&id.0, *purpose == FetchFor::Opening),
            HostRequest::Forget(id) => js::forget(&id.0),
            HostRequest::ReadClipboard => js::read_clipboard(),
            HostRequest::ListStored => js::list_stored(),
            HostRequest::Remember(memo, text) => js::remember(memo.key(), text),
            HostRequest::Download { name, bytes } => js::download(name, bytes),
            HostRequest::CopyLink { scene, version } => {
                js::copy_link(scene, &format!("The link is copied. It opens {}.", version.title()))
            }
        }
    }
    Ok(())
}

/// `bevy_egui` would use `navigator.clipboard` unguarded, and a page on plain HTTP has none.
fn copy(mut outputs: Query<&mut EguiFullOutput>) {
    for mut output in &mut outputs {
        let Some(output) = &mut output.0 else { continue };
        output.platform_output.commands.retain(|command| {
            let OutputCommand::CopyText(text) = command else { return true };
            js::copy(text);
            false
        });
    }
}
