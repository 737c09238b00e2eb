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
use crate::diagram::Style;
use crate::disk::{Exported, Opened};
use crate::input::Problem;
use crate::scene::Scene;
use crate::sim::Action;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Exporting>().add_systems(Update, deliver.in_set(Phase::Derive));
}

#[derive(Resource, Default)]
pub(super) struct Exporting(Background<PathBuf, Result<(PathBuf, Exported), Problem>>);

impl Exporting {
    pub fn begin(
        &mut self,
        opened: Opened,
        scene: Arc<Scene>,
        action: Option<Action>,
        style: Style,
        path: PathBuf,
    ) {
        self.0.ask(path.clone(), async move |watch| {
            let exported = opened.export(&scene, action, style, &path, watch).await?;
            Ok((path, exported))
        });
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
    let delivered = made.and_then(|(path, exported)| {
        let (name, notes) = (path.display().to_string(), exported.notes.join(" "));
        match *platform {
            Platform::Desktop => exported.write(&path)?,
            Platform::Page => {
                _ = host.write(HostRequest::Download { name: name.clone(), bytes: Arc::new(exported.bytes) })
            }
        }
        Ok(if notes.is_empty() {
            Notice::News(format!("Wrote {name}"))
        } else {
            Notice::Warning(format!("Wrote {name}. {notes}"))
        })
    });
    match delivered {
        Ok(notice) => notices.show(notice),
        Err(problem) => *dialog = Dialog::Problem(problem),
    }
}
