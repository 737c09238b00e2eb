//! Unsaved work, kept where it outlives a crash, a kill or a reloaded page.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Document;
use crate::disk::{self, Opened, store};
use crate::gui::command::Next;
use crate::gui::dialogs::{Dialog, Notices};
use crate::gui::host::{self, Claim};
use crate::gui::pace::Pace;
use crate::gui::session::{Session, Shown};
use crate::gui::{Command, Phase};
use crate::input::Problem;

/// So that a drag is written once, and not on every frame.
const DELAY: Duration = Duration::from_secs(1);
const PREFIX: &str = "unsaved-";

pub(super) fn plugin(app: &mut App) {
    let file = host::own_file(&format!("{PREFIX}{:016x}.json", host::noise()));
    app.insert_resource(Keeper {
        claim: file.as_deref().and_then(Claim::on),
        file,
        kept: None,
        due: None,
        picture: None,
    })
    .add_systems(Startup, offer)
    .add_systems(Update, keep.after(Phase::Obey))
    .add_systems(Last, tidy_up.run_if(on_message::<AppExit>));
}

#[derive(Serialize, Deserialize)]
struct Kept {
    name: String,
    /// Where the scene came from, and would be saved.
    path: Option<PathBuf>,
    stamp: Option<u128>,
    text: String,
    is_saved: bool,
}

#[derive(Resource)]
struct Keeper {
    file: Option<PathBuf>,
    /// Tells other copies of the program that this one is still running.
    claim: Option<Claim>,
    /// The revision, and whether it had changes.
    kept: Option<(u64, bool)>,
    due: Option<Duration>,
    /// The document's serial and the picture's name, since a picture is too large to write each time.
    picture: Option<(u64, std::sync::Arc<str>)>,
}

fn read(file: &Path) -> Result<Kept, Problem> {
    let text =
        disk::read_text(file).and_then(|text| serde_json::from_str(&text).map_err(|error| error.to_string()));
    text.map_err(|cause| Problem::new(cause).in_file(file.display()))
}

/// With whether it is as it was last saved.
pub(super) fn open(file: &Path) -> Result<(Opened, bool), Problem> {
    let Kept { text, path, stamp, is_saved, .. } = read(file)?;
    let mut opened = Opened::from_text(text, path).map_err(|problem| {
        Problem::new(format!("{problem}\nThe unsaved work is still in {}", file.display()))
    })?;
    opened.stamp = stamp;
    if let Some((picture, bitmap)) =
        opened.scene.setting.picture.clone().zip(disk::read_picture(&file.with_extension("picture")).ok())
    {
        opened.pictures.keep(&picture.file, &bitmap);
    }
    discard(file);
    Ok((opened, is_saved))
}

pub(in crate::gui) fn discard(file: &Path) {
    ["json", "picture", "lock"].into_iter().for_each(|ending| store::discard(&file.with_extension(ending)));
}

fn offer(mut dialog: ResMut<Dialog>, mut outbox: MessageWriter<Command>, keeper: Res<Keeper>) {
    let Some(folder) = keeper.file.as_deref().and_then(Path::parent) else { return };
    let is_ours =
        |file: &PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX));
    let mut files: Vec<_> =
        store::list(folder).into_iter().filter(is_ours).map(|it| it.with_extension("json")).collect();
    files.sort_by_key(|file| (std::cmp::Reverse(store::stamp(file)), file.clone()));
    files.dedup();
    files.retain(|file| Some(file) != keeper.file.as_ref() && Claim::on(file).is_some());
    let mut resume = host::resumes();
    for file in files {
        match read(&file) {
            Ok(_) if std::mem::take(&mut resume) => {
                _ = outbox.write(Command::LeaveAnyway(Next::Recovered(file)))
            }
            Ok(Kept { is_saved: false, name, .. }) => return *dialog = Dialog::Recover(name, file),
            Err(_) if store::locate(&file).is_some() => {}
            _ => discard(&file),
        }
    }
}

fn keep(
    mut keeper: ResMut<Keeper>,
    (document, shown, mut session): (Res<Document>, Res<Shown>, ResMut<Session>),
    (time, mut pace): (Res<Time<Real>>, ResMut<Pace>),
    mut notices: ResMut<Notices>,
) {
    let state = (shown.revision, document.has_changes(&shown));
    let Some(file) = keeper.file.clone().filter(|_| keeper.kept != Some(state)) else { return };
    // Work that has only just been opened may be work recovered, whose old copy is gone.
    let delay = if document.is_changed() { Duration::ZERO } else { DELAY };
    let due = keeper.due.unwrap_or(Duration::MAX).min(time.elapsed() + delay);
    keeper.due = Some(due);
    if due > time.elapsed() {
        return pace.wake_in(due - time.elapsed());
    }
    (keeper.kept, keeper.due) = (Some(state), None);
    if !state.1 && !host::KEEPS_SAVED_WORK {
        return store::discard(&file);
    }
    let (scene, opened) = (session.game.for_saving(), &document.opened);
    let picture = scene.setting.picture.as_ref().map(|picture| (document.serial, picture.file.clone()));
    let fresh = picture
        .as_ref()
        .filter(|it| keeper.picture.as_ref() != Some(it))
        .and_then(|it| opened.picture(&it.1).ok());
    let kept = Kept {
        name: scene.setting.name.to_string(),
        path: opened.path.as_deref().map(|path| store::locate(path).unwrap_or(path.into())),
        stamp: opened.stamp,
        text: scene.to_toml_over(&opened.text, &opened.scene),
        is_saved: !state.1,
    };
    let written = fresh
        .map_or(Ok(()), |bitmap| store::write(&file.with_extension("picture"), &bitmap.bytes))
        .and_then(|()| store::write(&file, &serde_json::to_vec(&kept)?));
    match written {
        Ok(()) => keeper.picture = picture,
        Err(error) => notices.refuse(&Problem::new(format!("cannot keep a copy of unsaved work: {error}"))),
    }
}

fn tidy_up(mut keeper: ResMut<Keeper>) {
    keeper.claim = None;
    keeper.file.take().iter().for_each(|file| discard(file));
}
