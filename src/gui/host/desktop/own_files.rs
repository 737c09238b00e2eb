//! The files that the program keeps for itself: a copy of unsaved work, and a few small settings.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use crate::disk::archive::{unzip, zip};
use crate::disk::{Work, store};
use crate::gui::state::{Command, Dialog, FileCommand, HostRequest, Memos, Phase, Storage, WorkId, Worth};
use crate::input::Problem;

const PREFIX: &str = "unsaved-";

pub(super) fn plugin(app: &mut App) {
    let folder = app.world().resource::<OwnFiles>().folder.clone();
    app.insert_resource(Memos::load(|key| fs::read_to_string(folder.as_ref()?.join(key)).ok()))
        .add_systems(PostStartup, offer_recovery)
        .add_systems(Update, serve.in_set(Phase::Mirror))
        .add_systems(Last, tidy_up.run_if(on_message::<AppExit>));
}

#[derive(Resource)]
pub(super) struct OwnFiles {
    folder: Option<PathBuf>,
    /// Each run has one copy, whichever scene is open.
    id: WorkId,
    /// Tells other runs that this one is still going. The system drops it however the program ends.
    lock: Option<File>,
    written: Option<Arc<Work>>,
}

impl OwnFiles {
    pub fn new(folder: Option<PathBuf>) -> Self {
        folder.iter().for_each(|folder| _ = fs::create_dir_all(folder));
        let files = Self { folder, id: WorkId::fresh(), lock: None, written: None };
        Self { lock: files.lock(&files.id), ..files }
    }

    fn path(&self, WorkId(id): &WorkId, ending: &str) -> io::Result<PathBuf> {
        let folder = self
            .folder
            .as_ref()
            .ok_or_else(|| io::Error::other("there is no folder for application data"))?;
        Ok(folder.join(format!("{PREFIX}{id}.{ending}")))
    }

    fn lock(&self, id: &WorkId) -> Option<File> {
        File::create(self.path(id, "lock").ok()?).ok().filter(|file| file.try_lock().is_ok())
    }

    fn discard(&self, id: &WorkId, endings: &[&str]) {
        endings.iter().flat_map(|ending| self.path(id, ending)).for_each(|path| store::discard(&path));
    }

    fn forget(&self, id: &WorkId) {
        self.discard(id, &["json", "pictures", "picture", "lock"]);
    }

    fn keep(&mut self, work: &Arc<Work>) -> io::Result<()> {
        let written = self.written.take();
        if work.is_saved {
            self.discard(&self.id, &["json", "pictures"]);
            return Ok(());
        }
        if written.is_none_or(|old| !old.has_pictures_of(work)) {
            store::write(&self.path(&self.id, "pictures")?, &zip(&work.pictures)?)?;
        }
        store::write(&self.path(&self.id, "json")?, &serde_json::to_vec(&**work)?)?;
        self.written = Some(work.clone());
        Ok(())
    }

    fn read_text(&self, id: &WorkId) -> io::Result<Work> {
        Ok(serde_json::from_slice(&fs::read(self.path(id, "json")?)?)?)
    }

    fn read(&self, id: &WorkId) -> io::Result<Work> {
        let mut work = self.read_text(id)?;
        let bytes = |ending| self.path(id, ending).and_then(fs::read).ok();
        work.pictures = bytes("pictures").and_then(|bytes| unzip(&bytes).ok()).unwrap_or_default();
        // The first release kept one picture, by itself.
        work.pictures.extend(bytes("picture").map(|bytes| (Work::SHOWN_PICTURE.into(), Arc::new(bytes))));
        Ok(work)
    }

    /// What other runs have left behind, the latest first.
    fn abandoned(&self) -> Vec<WorkId> {
        let id_of = |path: &Path| Some(WorkId(path.file_stem()?.to_str()?.strip_prefix(PREFIX)?.into()));
        let mut ids: Vec<_> =
            self.folder.iter().flat_map(|it| store::list(it)).filter_map(|it| id_of(&it)).collect();
        let stamp = |id: &WorkId| store::stamp(&self.path(id, "json").ok()?);
        ids.sort_by_cached_key(|id| (std::cmp::Reverse(stamp(id)), id.clone()));
        ids.dedup();
        ids.retain(|id| *id != self.id && self.lock(id).is_some());
        ids
    }
}

fn offer_recovery(files: Res<OwnFiles>, mut outbox: MessageWriter<Command>) {
    for id in files.abandoned() {
        match files.read_text(&id) {
            Ok(work) if !work.is_saved => {
                outbox.write(Dialog::Recover(id, work.name).into());
                return;
            }
            // What cannot be read may yet be mended by hand.
            Err(error) if error.kind() != io::ErrorKind::NotFound => {}
            _ => files.forget(&id),
        }
    }
}

fn serve(
    mut requests: MessageReader<HostRequest>,
    mut files: ResMut<OwnFiles>,
    storage: Res<Storage>,
    mut outbox: MessageWriter<Command>,
) {
    for request in requests.read() {
        match request {
            HostRequest::Keep(id, work, _) => {
                let trouble =
                    files.keep(work).err().map(|error| format!("no copy of it can be kept ({error})"));
                // Recovered work loses its old copy only once it has a new one.
                if trouble.is_none() {
                    files.forget(id);
                }
                if trouble != storage.trouble {
                    outbox.write(Command::StorageTrouble(trouble));
                }
            }
            HostRequest::Fetch(id, _) => {
                let path = files.path(id, "json").unwrap_or_default();
                let checked = files.read(id).map_err(Problem::new).and_then(|work| work.open().map(|_| work));
                outbox.write(match checked {
                    Ok(work) => FileCommand::Resume(id.clone(), Arc::new(work), Worth::Changed).into(),
                    Err(problem) => Dialog::Problem(
                        format!("{problem}\nThe unsaved work is still in {}", path.display()).into(),
                    )
                    .into(),
                });
            }
            HostRequest::Forget(id) => files.forget(id),
            // A setting is only a convenience, so failing to keep one is not worth a message.
            HostRequest::Remember(memo, text) => {
                files
                    .folder
                    .iter()
                    .for_each(|folder| _ = store::write(&folder.join(memo.key()), text.as_bytes()));
            }
            HostRequest::Pick(_)
            | HostRequest::ListStored
            | HostRequest::ReadClipboard
            | HostRequest::Download { .. }
            | HostRequest::CopyLink { .. } => {}
        }
    }
}

fn tidy_up(mut files: ResMut<OwnFiles>) {
    files.lock = None;
    files.forget(&files.id);
}
