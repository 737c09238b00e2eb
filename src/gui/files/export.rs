//! Writing a diagram or a tabletop map, without holding up the window.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Document;
use crate::gui::Command;
use crate::gui::dialogs::{Dialog, Notices};
use crate::gui::job::Job;
use crate::gui::pace::Pace;
use crate::gui::session::Shown;
use crate::input::Problem;

pub(super) fn obey(
    mut inbox: MessageReader<Command>,
    (document, shown): (Res<Document>, Res<Shown>),
    (mut dialog, mut notices): (ResMut<Dialog>, ResMut<Notices>),
    mut job: Local<Job<PathBuf, Result<String, Problem>>>,
    mut pace: ResMut<Pace>,
) {
    for command in inbox.read() {
        let Command::Export(path, action, style) = command.clone() else { continue };
        let (opened, scene) = (document.opened.clone(), shown.scene.clone());
        notices.tell("Drawing…".into());
        job.ask(path.clone(), async move |watch| {
            let missing = opened.export(&scene, action, style, &path, watch).await?;
            Ok(format!("Wrote {}{}", path.display(), missing.map_or("", |_| ", without the scene's picture")))
        });
    }
    job.poll(&mut pace);
    match job.take() {
        Some(Ok(done)) => notices.tell(done),
        Some(Err(problem)) => *dialog = Dialog::Problem(problem),
        None => {}
    }
}
