//! The file behind the open scene: opening and saving it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested};

use super::{Importing, recovery};
use crate::disk::{self, Opened, store};
use crate::gui::command::Next;
use crate::gui::dialogs::{Dialog, Notices, Pick};
use crate::gui::session::{Opening, Session, Shown};
use crate::gui::{Command, Phase, host};
use crate::input::{Problem, slug};
use crate::scene::{Edit, Scene};
use crate::sim::Game;

pub(super) fn plugin(app: &mut App) {
    let mut recent = Recent::load();
    app.world().resource::<Document>().path().into_iter().for_each(|path| recent.note(path));
    app.insert_resource(recent)
        .add_systems(Update, hear_close.before(obey))
        .add_systems(Update, title_the_window.after(Phase::Obey));
}

#[derive(Resource)]
pub(in crate::gui) struct Document {
    pub opened: Opened,
    /// The game's scene at the last open or save. Undoing back to it counts as unchanged.
    saved: Option<Arc<Scene>>,
    /// Counts the scenes opened, since two of them may call different pictures by one name.
    pub serial: u64,
}

impl Document {
    pub fn new(opened: Opened, scene: Arc<Scene>) -> Self {
        Self { opened, saved: Some(scene), serial: 0 }
    }

    pub fn path(&self) -> Option<&Path> {
        self.opened.path.as_deref()
    }

    /// What to call a file made from it.
    pub fn stem(&self, scene: &Scene) -> String {
        let named =
            || slug(&scene.setting.name).chars().filter(|c| c.is_alphanumeric() || *c == '-').collect();
        let stem = self
            .path()
            .and_then(Path::file_stem)
            .map_or_else(named, |stem| stem.to_string_lossy().into_owned());
        if stem.is_empty() { "scene".into() } else { stem }
    }

    pub fn has_changes(&self, shown: &Shown) -> bool {
        self.saved.as_ref().is_none_or(|saved| !Arc::ptr_eq(saved, &shown.scene))
    }

    pub(super) fn take_up(&mut self, opened: Opened, is_saved: bool, commands: &mut Commands) {
        let scene = Arc::new(opened.scene.clone());
        *self = Self { opened, saved: is_saved.then(|| scene.clone()), serial: self.serial + 1 };
        commands.trigger(Opening(scene));
    }

    fn save(&mut self, path: &Path, game: &mut Game) -> Result<(), Problem> {
        self.opened = disk::save_scene(path, &game.for_saving(), &self.opened)?;
        self.saved = Some(game.scene().clone());
        Ok(())
    }
}

/// The scenes last opened or saved, the latest first.
#[derive(Resource)]
pub(in crate::gui) struct Recent(pub Vec<PathBuf>);

impl Recent {
    const FILE: &str = "recent.json";

    fn load() -> Self {
        let text = host::own_file(Self::FILE).and_then(|file| disk::read_text(&file).ok());
        Self(text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default())
    }

    /// The list is only a convenience, so failing to keep it is not worth a message.
    fn note(&mut self, path: &Path) {
        let Some(path) = store::locate(path) else { return };
        let older =
            Self::load().0.into_iter().filter(|other| *other != path && store::locate(other).is_some());
        self.0 = [path.clone()].into_iter().chain(older).take(8).collect();
        if let Some((file, bytes)) = host::own_file(Self::FILE).zip(serde_json::to_vec(&self.0).ok()) {
            let _ = store::write(&file, &bytes);
        }
    }
}

fn hear_close(
    mut closes: MessageReader<WindowCloseRequested>,
    window: Single<Entity, With<PrimaryWindow>>,
    mut outbox: MessageWriter<Command>,
) {
    outbox.write_batch(
        closes.read().filter(|close| close.window == *window).map(|_| Command::Leave(Next::Quit)),
    );
}

pub(super) fn obey(
    mut inbox: MessageReader<Command>,
    (mut document, mut recent, mut importing): (ResMut<Document>, ResMut<Recent>, ResMut<Importing>),
    (shown, mut session): (Res<Shown>, ResMut<Session>),
    (mut dialog, mut notices): (ResMut<Dialog>, ResMut<Notices>),
    mut commands: Commands,
) {
    for command in inbox.read() {
        let done = match (command, &document.opened.path.clone()) {
            (Command::Leave(next), _) if document.has_changes(&shown) => {
                *dialog = Dialog::Unsaved(next.clone());
                continue;
            }
            (Command::Leave(next) | Command::LeaveAnyway(next), _) => {
                let opened = match next {
                    Next::Blank(size) => Ok((Opened::unsaved(Scene::empty(*size)), true)),
                    Next::Example(example) => Opened::example(example).map(|it| (it, true)),
                    Next::File(path) if disk::is_map(path) => {
                        importing.begin(path);
                        continue;
                    }
                    Next::File(path) => disk::open_scene(path).map(|it| (it, true)),
                    Next::Recovered(file) => recovery::open(file),
                    Next::Quit => {
                        commands.write_message(AppExit::Success);
                        continue;
                    }
                };
                opened.map(|(opened, is_saved)| {
                    opened.path.iter().for_each(|path| recent.note(path));
                    document.take_up(opened, is_saved, &mut commands);
                })
            }
            (Command::Save(then), None) => {
                *dialog = Dialog::Pick(Pick::SaveAs(then.clone()));
                continue;
            }
            (Command::Save(then), Some(path)) if document.opened.is_changed_elsewhere() => {
                *dialog = Dialog::ChangedElsewhere(path.clone(), then.clone());
                continue;
            }
            (Command::Save(then), Some(path)) | (Command::SaveAs(path, then), _) => {
                document.save(path, &mut session.game).map(|()| {
                    recent.note(path);
                    notices.tell(format!("Saved {}", path.display()));
                    then.iter()
                        .for_each(|next| _ = commands.write_message(Command::LeaveAnyway(next.clone())));
                })
            }
            (Command::UseHouseRules(path), _) => disk::open_rules(&path.display().to_string()).map(|rules| {
                commands
                    .write_message(Command::edit(Edit::SetRules(rules.with_rulings_of(&shown.scene.rules))));
            }),
            (Command::RereadRules(rules), _) => {
                let was_saved = !document.has_changes(&shown);
                session.game.reread_rules(rules.clone());
                if was_saved {
                    document.saved = Some(session.game.scene().clone());
                }
                continue;
            }
            _ => continue,
        };
        if let Err(problem) = done {
            *dialog = Dialog::Problem(problem);
        }
    }
}

fn title_the_window(
    document: Res<Document>,
    shown: Res<Shown>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let name = Some(&*shown.scene.setting.name).filter(|name| !name.is_empty()).unwrap_or("Untitled");
    let title = format!("{name}{} - Throughshot", if document.has_changes(&shown) { "*" } else { "" });
    if window.title != title {
        window.title = title;
    }
}
