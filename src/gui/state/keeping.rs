//! Hands the work to the host after every change, so that it outlives a crash, a kill or a reloaded page.

use std::sync::Arc;

use bevy::prelude::*;

use super::command::Command;
use super::document::{Baseline, Document, Kept};
use super::host::{HostRequest, Worth};
use super::phase::Phase;
use crate::disk::Work;
use crate::plugin::{Session, Shown};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep.in_set(Phase::Advise));
}

fn keep(
    mut document: ResMut<Document>,
    (shown, session): (Res<Shown>, Res<Session>),
    mouse: Res<ButtonInput<MouseButton>>,
    mut host: MessageWriter<HostRequest>,
    mut outbox: MessageWriter<Command>,
) {
    match document.kept {
        Kept::Revision(revision) if revision == shown.revision => return,
        // A drag is written once, when it ends.
        Kept::Revision(_) if mouse.pressed(MouseButton::Left) => return,
        Kept::Revision(_) | Kept::Outdated => document.worth = Worth::Changed,
        Kept::NotYet => {}
    }
    document.kept = Kept::Revision(shown.revision);
    let (scene, is_saved) = (session.game.for_saving(), !document.has_changes(&shown));
    match Work::new(&document.opened, &scene, document.stem.clone(), is_saved).map(Arc::new) {
        Ok(work) => {
            if let Baseline::Due = document.baseline {
                document.baseline = Baseline::Kept(work.clone());
            }
            host.write(HostRequest::Keep(document.id.clone(), work, document.worth));
        }
        Err(error) => _ = outbox.write(Command::StorageTrouble(Some(error.to_string()))),
    }
}
