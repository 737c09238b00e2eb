//! What the window needs of a web page. `web/host.js` is the other half.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use wasm_bindgen::prelude::wasm_bindgen;

use super::audience::{Audience, View};
use super::command::Command;
use super::dialogs::{Dialog, Notices, Pick};
use super::files::Document;
use super::job::Job;
use super::pace::Pace;
use super::session::Shown;
use crate::diagram::Underlay;
use crate::disk::Opened;
use crate::input::Problem;
use crate::odds::Watch;
use crate::scene::EXAMPLES;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn linked_scene() -> Option<String>;
    fn linked_seed() -> Option<String>;
    fn random() -> f64;
    async fn pause();
    fn ready();
    fn pick_files(accept: &str);
    fn picked_files() -> Vec<String>;
    fn dropped_files() -> Vec<String>;
    fn take_trouble() -> Option<String>;
    fn share(text: &str);
    fn keep_players_window(wanted: bool) -> bool;
    fn picture_address(bytes: &[u8], media_type: &str) -> String;
    fn show_players(svg: &str);
}

pub(super) const IS_PAGE: bool = true;
pub(super) const KEEPS_SAVED_WORK: bool = true;
/// How long work may hold the page's one thread.
const TURN: Duration = Duration::from_millis(30);

/// Runs Throughshot in the page that loaded it.
pub fn run_in_page() -> std::process::ExitCode {
    let linked = linked_scene().and_then(|text| Opened::from_text(text, None).ok());
    let Some(opened) = linked.or_else(|| Opened::example(&EXAMPLES[0]).ok()) else {
        return std::process::ExitCode::FAILURE;
    };
    super::run(opened, None, linked_seed().and_then(|seed| seed.parse().ok()).unwrap_or_else(noise));
    std::process::ExitCode::SUCCESS
}

pub(super) fn plugin(app: &mut App) {
    let refuse_bad_link = |mut dialog: ResMut<Dialog>| {
        if let Some(Err(problem)) = linked_scene().map(|text| Opened::from_text(text, None)) {
            *dialog = Dialog::Problem(problem);
        }
    };
    app.add_systems(Startup, (refuse_bad_link, ready))
        .add_systems(Update, (pick, share_link, show_to_players));
}

pub(super) fn spawn<T: Send + 'static>(
    work: impl AsyncFnOnce(&Watch) -> T + Send + 'static,
) -> (Task<T>, Arc<Watch>) {
    let watch = Arc::new(Watch::taking_turns(true));
    let shared = watch.clone();
    let in_turns = async move {
        let mut work = std::pin::pin!(work(&shared));
        loop {
            pause().await;
            let began = Instant::now();
            while began.elapsed() < TURN {
                if let Poll::Ready(answer) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    return answer;
                }
            }
        }
    };
    (AsyncComputeTaskPool::get().spawn_local(in_turns), watch)
}

pub(super) fn own_file(name: &str) -> Option<PathBuf> {
    Some(name.into())
}

/// A reload carries on where it was, unless the address brings a scene.
pub(super) fn resumes() -> bool {
    linked_scene().is_none()
}

pub(super) fn noise() -> u64 {
    (random() * 1e15) as u64
}

/// A page cannot tell whether another tab is still open, so it takes any work that it finds.
pub(super) struct Claim;

impl Claim {
    pub fn on(_: &Path) -> Option<Self> {
        Some(Self)
    }
}

fn pick(
    (mut dialog, mut notices): (ResMut<Dialog>, ResMut<Notices>),
    (document, shown): (Res<Document>, Res<Shown>),
    mut waiting: Local<Option<Pick>>,
    mut outbox: MessageWriter<Command>,
) {
    if let Some(pick) = dialog.take_pick() {
        // A download needs only a name.
        match pick.name_to_save(&document.stem(&shown.scene)) {
            Some(name) => _ = outbox.write(pick.command(name.into())),
            None => {
                pick_files(&pick.endings().iter().map(|it| format!(".{it}")).collect::<Vec<_>>().join(","))
            }
        }
        *waiting = Some(pick);
    }
    for (names, pick) in [(picked_files(), waiting.as_ref()), (dropped_files(), Some(&Pick::Open))] {
        let chief = Pick::chief_of(names.into_iter().map(PathBuf::from));
        outbox.write_batch(chief.zip(pick).map(|(path, pick)| pick.command(path)));
    }
    take_trouble().into_iter().for_each(|cause| notices.refuse(&Problem::new(cause)));
}

fn share_link(
    mut inbox: MessageReader<Command>,
    (document, shown): (Res<Document>, Res<Shown>),
    mut notices: ResMut<Notices>,
) {
    if !inbox.read().any(|command| matches!(command, Command::ShareLink)) {
        return;
    }
    let scene = &shown.scene;
    if scene.setting.picture.is_some() || scene.rules.house_files().next().is_some() {
        return notices.refuse(&Problem::new(
            "a link cannot hold a picture or house rules; save the scene and send its files",
        ));
    }
    share(&scene.to_toml_over(&document.opened.text, &document.opened.scene));
    notices.tell("The link is copied. It holds the whole scene, secrets included.".into());
}

fn show_to_players(
    mut audience: ResMut<Audience>,
    (document, shown): (Res<Document>, Res<Shown>),
    (mut job, mut last): (Local<Job<(), ()>>, Local<Option<View>>),
    mut picture: Local<(Option<(u64, Arc<str>)>, Option<String>)>,
    mut pace: ResMut<Pace>,
) {
    audience.is_open = keep_players_window(audience.is_open);
    job.poll(&mut pace);
    job.take();
    last.take_if(|_| !audience.is_open);
    if !audience.is_open || job.progress().is_some() || last.replace(audience.view) == Some(audience.view) {
        return;
    }
    let named = shown.scene.setting.picture.as_ref().map(|it| (document.serial, it.file.clone()));
    if picture.0 != named {
        let bitmap = named.as_ref().and_then(|(_, file)| document.opened.picture(file).ok());
        *picture = (named, bitmap.map(|it| picture_address(&it.bytes, it.media_type())));
    }
    let (view, scene, address) = (audience.view, shown.scene.clone(), picture.1.clone());
    job.ask((), async move |watch| {
        let underlay = address.as_deref().map_or(Underlay::Missing, Underlay::Linked);
        view.draw(&scene, underlay, watch).await.iter().for_each(|diagram| show_players(&diagram.svg));
    });
    pace.keep_drawing();
}
