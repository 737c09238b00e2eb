//! Making a diagram or a tabletop map, without holding up the window.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::background::Background;
use super::dialog::Dialog;
use super::host::{HostRequest, Platform};
use super::notices::{Notice, Notices};
use super::phase::Phase;
use super::redraw::Redraw;

use crate::disk::{Contents, Exported, Opened};
use crate::input::Problem;
use crate::scene::Scene;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Exporting>().add_systems(Update, deliver.in_set(Phase::Derive));
}

#[derive(Resource, Default)]
pub(super) struct Exporting(Background<(), Result<Exported, Problem>>);

impl Exporting {
    pub fn begin(&mut self, opened: Opened, scene: Arc<Scene>, contents: Contents, path: PathBuf) {
        self.0.forget();
        self.0.ask((), async move |watch| opened.export(&scene, contents, &path, watch).await);
    }
}

fn deliver(
    mut exporting: ResMut<Exporting>,
    (platform, mut redraw): (Res<Platform>, ResMut<Redraw>),
    (mut dialog, mut notices): (ResMut<Dialog>, ResMut<Notices>),
    mut host: MessageWriter<HostRequest>,
) {
    exporting.0.poll(&mut redraw);
    let Some(made) = exporting.0.take() else { return };
    let delivered = made.and_then(|mut exported| {
        let (version, notes) = (exported.version, std::mem::take(&mut exported.notes));
        let name = match *platform {
            Platform::Desktop => exported.write().map(|()| exported.path.display().to_string())?,
            Platform::Page => {
                let (name, bytes) = exported.into_one_file()?;
                host.write(HostRequest::Download { name: name.clone(), bytes: Arc::new(bytes) });
                name
            }
        };
        Ok((format!("Wrote {name}: {}.", version.title()), notes))
    });
    notices.passing = None;
    match delivered {
        Ok((what, notes)) if notes.is_empty() => notices.show(Notice::News(what)),
        Ok((what, notes)) => *dialog = Dialog::Exported(what, notes),
        Err(problem) => *dialog = Dialog::Problem(problem),
    }
}
