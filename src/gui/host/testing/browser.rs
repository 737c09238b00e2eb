//! A stand-in for the page, to test what the window asks of one. `web/tests` drives the real thing.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use bevy::prelude::*;
use tempfile::TempDir;

use super::Gui;
use crate::disk::{Bundle, FileRef, Opened, Work};
use crate::gui::host::app::AppPlugin;
use crate::gui::state::{
    BestiaryStore, Command, FetchFor, FileCommand, HostRequest, Memo, Memos, Phase, Pick, Platform, Stored,
    TextStore, WorkId, Worth,
};
use crate::scene::EXAMPLES;

#[derive(Resource, Clone, Default)]
pub(crate) struct Browser(Arc<Mutex<Profile>>);

#[derive(Default)]
pub(crate) struct Profile {
    stored: BTreeMap<WorkId, Arc<Work>>,
    current: Option<WorkId>,
    memos: BTreeMap<Memo, String>,
    bestiary: String,
    picking: Option<Pick>,
    pub is_full: bool,
    pub downloads: Vec<(String, Arc<Vec<u8>>)>,
    pub link: Option<String>,
}

impl Browser {
    pub fn profile(&self) -> MutexGuard<'_, Profile> {
        self.0.lock().unwrap()
    }

    /// Opens the page, or reloads it.
    pub fn visit(&self) -> Gui {
        let window =
            AppPlugin { opened: Opened::example(&EXAMPLES[0]).unwrap(), seed: 1, platform: Platform::Page };
        Gui::start(window, self.clone(), Arc::new(TempDir::new().unwrap()))
    }

    pub fn last_download(&self) -> (String, Arc<Vec<u8>>) {
        self.profile().downloads.last().unwrap().clone()
    }
}

impl Gui {
    /// Answers the page's file chooser.
    pub fn pick(&mut self, files: &[(&str, &[u8])]) {
        let pick =
            self.app.world().resource::<Browser>().profile().picking.take().expect("it asked for no file");
        let bundle: Bundle = files.iter().map(|(name, it)| ((*name).into(), Arc::new(it.to_vec()))).collect();
        self.app
            .world_mut()
            .write_message(Command::picked(pick, FileRef::all_of(Path::new(""), bundle)).unwrap());
        self.settle();
    }

    pub fn open_in_page(&mut self, files: &[(&str, &[u8])]) {
        self.press("Ctrl+o");
        self.pick(files);
    }
}

impl Profile {
    /// By way of its text, as a real store has it.
    fn fetch(&self, id: &WorkId) -> Option<Arc<Work>> {
        let stored = self.stored.get(id)?;
        let mut work: Work = serde_json::from_str(&serde_json::to_string(&**stored).unwrap()).unwrap();
        work.pictures = stored.pictures.clone();
        Some(Arc::new(work))
    }

    fn resume(&self, id: WorkId) -> Option<Command> {
        self.fetch(&id).map(|work| FileCommand::Resume(id, work, Worth::AsStored).into())
    }

    fn answer(&mut self, request: HostRequest) -> Option<Command> {
        match request {
            HostRequest::Pick(pick) => self.picking = Some(pick),
            HostRequest::Keep(id, work, worth) => {
                self.current = Some(id.clone());
                if worth == Worth::Changed {
                    self.stored.extend((!self.is_full).then_some((id, work)));
                    return Some(Command::StorageTrouble(self.is_full.then(|| "it is full".into())));
                }
            }
            HostRequest::Fetch(id, FetchFor::Opening) => return self.resume(id),
            HostRequest::Fetch(id, FetchFor::Download) => {
                return Some(FileCommand::HandOver(self.fetch(&id)?).into());
            }
            HostRequest::Forget(id) => drop(self.stored.remove(&id)),
            HostRequest::ListStored => {
                let listed = |(id, work): (&WorkId, &Arc<Work>)| Stored {
                    id: id.clone(),
                    name: work.name.clone(),
                    stem: work.stem.clone(),
                    is_saved: work.is_saved,
                    when: "today".into(),
                };
                return Some(Command::Listed(self.stored.iter().map(listed).collect()));
            }
            HostRequest::Remember(memo, text) => drop(self.memos.insert(memo, text)),
            HostRequest::Download { name, bytes } => self.downloads.push((name, bytes)),
            HostRequest::CopyLink { scene, .. } => self.link = Some(scene),
            HostRequest::ReadClipboard => {}
        }
        None
    }
}

impl TextStore for Browser {
    fn name(&self) -> String {
        "your bestiary".into()
    }

    fn read(&self) -> std::io::Result<String> {
        Ok(self.profile().bestiary.clone())
    }

    fn write(&self, text: &str) -> std::io::Result<()> {
        let mut profile = self.profile();
        if profile.is_full {
            return Err(std::io::Error::other("it is full"));
        }
        profile.bestiary = text.into();
        Ok(())
    }
}

impl Plugin for Browser {
    fn build(&self, app: &mut App) {
        let serve = |mut requests: MessageReader<HostRequest>,
                     it: Res<Self>,
                     mut outbox: MessageWriter<Command>| {
            outbox.write_batch(requests.read().filter_map(|request| it.profile().answer(request.clone())));
        };
        let profile = self.profile();
        app.insert_resource(self.clone())
            .insert_resource(BestiaryStore(Box::new(self.clone())))
            .insert_resource(Memos(profile.memos.clone()))
            .add_systems(Update, serve.in_set(Phase::Mirror));
        app.world_mut().write_message_batch(profile.current.clone().and_then(|id| profile.resume(id)));
    }
}
