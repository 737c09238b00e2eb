//! What the page has to tell: files, stored work, and trouble.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use serde::Deserialize;

use super::js;
use crate::disk::{Bundle, FileRef, Work};
use crate::gui::state::{
    Command, CreatureCommand, Dialog, FileCommand, Next, Notice, Phase, Pick, Stored, WorkId, Worth,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Picking>().add_systems(Update, listen.in_set(Phase::Listen));
}

/// What the page's file chooser was last opened for.
#[derive(Resource, Default)]
pub(super) struct Picking(pub Option<Pick>);

/// Each file's name, and a handle for its bytes.
#[derive(Deserialize)]
struct Files(Vec<(String, u32)>);

impl Files {
    fn take(self) -> Bundle {
        self.0.into_iter().map(|(name, handle)| (name, Arc::new(js::take_bytes(handle)))).collect()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PageEvent {
    Link(String),
    Picked(Files),
    Dropped(Files),
    Pasted(String),
    /// With its record and pictures, and whether it is in the list.
    Resume(WorkId, String, Files, bool),
    HandOver(String, Files),
    Listed(Vec<Stored>),
    Trouble(Option<String>),
    News(String),
    Problem(String),
}

fn work(record: &str, pictures: Files) -> serde_json::Result<Arc<Work>> {
    let mut work: Work = serde_json::from_str(record)?;
    work.pictures = pictures.take();
    Ok(Arc::new(work))
}

fn meaning(event: &str, picking: &Picking) -> serde_json::Result<Option<Command>> {
    let picked = |pick: Option<Pick>, files: Files| {
        Command::picked(pick?, FileRef::all_of(Path::new(""), files.take()))
    };
    Ok(Some(match serde_json::from_str(event)? {
        PageEvent::Link(text) => FileCommand::Leave(Next::Link(text)).into(),
        PageEvent::Picked(files) => return Ok(picked(picking.0.clone(), files)),
        PageEvent::Dropped(files) => return Ok(picked(Some(Pick::Open), files)),
        PageEvent::Resume(id, record, pictures, is_listed) => {
            let worth = if is_listed { Worth::AsStored } else { Worth::Untouched };
            FileCommand::Resume(id, work(&record, pictures)?, worth).into()
        }
        PageEvent::HandOver(record, pictures) => FileCommand::HandOver(work(&record, pictures)?).into(),
        PageEvent::Pasted(text) => CreatureCommand::Paste(text).into(),
        PageEvent::Listed(scenes) => Command::Listed(scenes),
        PageEvent::Trouble(trouble) => Command::StorageTrouble(trouble),
        PageEvent::News(text) => Notice::News(text).into(),
        PageEvent::Problem(text) => Dialog::Problem(text.into()).into(),
    }))
}

fn listen(picking: Res<Picking>, mut outbox: MessageWriter<Command>) {
    while let Some(event) = js::next_event() {
        let damaged =
            |error| Some(Dialog::Problem(format!("the stored scene is damaged: {error}").into()).into());
        outbox.write_batch(meaning(&event, &picking).unwrap_or_else(damaged));
    }
}

/// Brings over whatever the first site stored, if that is still there.
pub(super) fn migrate() {
    let files = serde_json::from_str(&js::first_site_files()).map(Files::take).unwrap_or_default();
    for (file, work) in Work::from_first_site(files) {
        let Ok(record) = serde_json::to_string(&work) else { return };
        work.pictures.iter().for_each(|(name, bytes)| js::attach_picture(name, bytes));
        js::adopt(&file, &record);
    }
    js::finish_migration();
}
