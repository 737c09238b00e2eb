//! The file behind the open scene: opening, saving, and following its house rules.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested};

use super::command::Next;
use super::dialogs::{Dialog, Notices};
use super::pace::Pace;
use super::session::{Opening, Session, Shown};
use super::{Command, Phase};
use crate::disk::{self, Opened};
use crate::input::Problem;
use crate::rules::Rules;
use crate::scene::{Edit, Scene};
use crate::sim::Game;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|opening: On<Opening>, mut document: ResMut<Document>| {
        document.saved = opening.0.clone()
    })
    .add_systems(Update, (hear_the_desktop, obey, follow_house_rules).chain().before(Phase::Obey))
    .add_systems(Update, title_the_window.after(Phase::Obey));
}

#[derive(Resource)]
pub(super) struct Document {
    opened: Opened,
    /// The game's scene at the last open or save. Undoing back to it counts as unchanged.
    saved: Arc<Scene>,
}

impl Document {
    pub fn new(opened: Opened) -> Self {
        Self { saved: Arc::new(opened.scene.clone()), opened }
    }

    pub fn path(&self) -> Option<&Path> {
        self.opened.path.as_deref()
    }

    fn has_changes(&self, shown: &Shown) -> bool {
        !Arc::ptr_eq(&self.saved, &shown.scene)
    }

    fn save(&mut self, path: &Path, game: &mut Game) -> Result<String, Problem> {
        self.opened = disk::save_scene(path, &game.for_saving(), &self.opened)?;
        self.saved = game.scene().clone();
        Ok(format!("Saved {}", path.display()))
    }
}

fn hear_the_desktop(
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut outbox: MessageWriter<Command>,
) {
    outbox.write_batch(closes.read().map(|_| Command::Leave(Next::Quit)));
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            outbox.write(Command::Leave(Next::File(path_buf.clone())));
        }
    }
}

fn obey(
    mut inbox: MessageReader<Command>,
    mut document: ResMut<Document>,
    shown: Res<Shown>,
    mut session: ResMut<Session>,
    mut dialog: ResMut<Dialog>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for command in inbox.read() {
        let done = match (command, &document.opened.path.clone()) {
            (Command::Leave(next), _) if document.has_changes(&shown) => {
                *dialog = Dialog::Unsaved(next.clone());
                continue;
            }
            (Command::Leave(next) | Command::LeaveAnyway(next), _) => open(next).map(|opened| match opened {
                Some(opened) => {
                    commands.trigger(Opening(Arc::new(opened.scene.clone())));
                    document.opened = opened;
                }
                None => _ = commands.write_message(AppExit::Success),
            }),
            (Command::Save(then), None) => {
                *dialog = Dialog::SaveAs(then.clone());
                continue;
            }
            (Command::Save(then), Some(path)) | (Command::SaveAs(path, then), _) => {
                document.save(path, &mut session.game).map(|saved| {
                    notices.tell(saved);
                    then.iter()
                        .for_each(|next| _ = commands.write_message(Command::LeaveAnyway(next.clone())));
                })
            }
            (Command::UseHouseRules(path), _) => disk::open_rules(&path.display().to_string()).map(|rules| {
                commands
                    .write_message(Command::edit(Edit::SetRules(rules.with_rulings_of(&shown.scene.rules))));
            }),
            _ => continue,
        };
        if let Err(problem) = done {
            *dialog = Dialog::Problem(problem);
        }
    }
}

fn open(next: &Next) -> Result<Option<Opened>, Problem> {
    Ok(Some(match next {
        Next::Blank(size) => {
            let scene = Scene::empty(*size);
            Opened { text: scene.to_toml(), scene, path: None }
        }
        Next::Example(example) => Opened::example(example)?,
        Next::File(path) => disk::open_scene(path)?,
        Next::Quit => return Ok(None),
    }))
}

/// A mistake in the file leaves the last good rules in force.
fn follow_house_rules(
    shown: Res<Shown>,
    mut seen: Local<Vec<(String, SystemTime)>>,
    mut pace: ResMut<Pace>,
    mut notices: ResMut<Notices>,
    mut outbox: MessageWriter<Command>,
) {
    let old = &shown.scene.rules;
    let stamped = |path: &str| Some((path.to_owned(), std::fs::metadata(path).ok()?.modified().ok()?));
    let now: Vec<_> = old.house_files().filter_map(stamped).collect();
    let Some(path) = old.house_files().next().filter(|_| !now.is_empty()) else { return };
    pace.wake_in(Duration::from_millis(500));
    let edited =
        now.iter().any(|(path, time)| seen.iter().any(|(known, then)| known == path && then != time));
    *seen = now;
    if !edited {
        return;
    }
    let reread = |new: Rules| {
        let mut new = new.with_rulings_of(old);
        new.named = old.named.clone();
        Scene::clone(&shown.scene)
            .edited(Edit::SetRules(new.clone()))
            .map(|_| new)
            .map_err(|problem| problem.in_file(path))
    };
    match disk::open_rules(path).and_then(reread) {
        Ok(rules) => {
            outbox.write(Command::edit(Edit::SetRules(rules)));
            notices.standing = None;
            notices.tell(format!("Reloaded {path}"));
        }
        Err(problem) => notices.standing = Some(format!("{problem}\nThe last good rules stay in force.")),
    }
    pace.keep_drawing();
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
