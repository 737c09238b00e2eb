//! Reloading a house rulebook when its file changes.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;

use super::document::Document;
use super::notices::{Notice, Notices};
use super::phase::Phase;
use super::redraw::Redraw;
use crate::disk::{self, store};
use crate::plugin::{Instruction, Played, Request, Shown, ThroughshotSystems};
use crate::rules::Rules;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Reread>()
        .add_systems(Update, follow.in_set(Phase::Listen))
        .add_systems(Update, stay_saved.after(ThroughshotSystems::Resolve).before(Phase::Derive));
}

/// A mistake in the file leaves the last good rules in force.
fn follow(
    (shown, document, mut reread): (Res<Shown>, Res<Document>, ResMut<Reread>),
    mut seen: Local<Vec<(String, u128)>>,
    mut redraw: ResMut<Redraw>,
    mut notices: ResMut<Notices>,
    mut instructions: MessageWriter<Instruction>,
) {
    let old = &shown.scene.rules;
    let stamped = |path: &str| Some((path.to_owned(), store::stamp(Path::new(path))?));
    let now: Vec<_> = old.house_files().filter_map(stamped).collect();
    let Some(path) = old.house_files().next().filter(|it| stamped(it).is_some()) else { return };
    redraw.wake_in(Duration::from_millis(500));
    let edited =
        now.iter().any(|(path, time)| seen.iter().any(|(known, then)| known == path && then != time));
    *seen = now;
    if !edited {
        return;
    }
    let checked = |new: Rules| shown.scene.with_reread(&new).map(|_| new).map_err(|it| it.in_file(path));
    match disk::open_rules(path).and_then(checked) {
        Ok(rules) => {
            instructions.write(Instruction::new(Request::RereadRules(rules), default()));
            notices.standing = None;
            notices.show(Notice::News(format!("Reloaded {path}")));
            reread.was_saved = !document.has_changes(&shown);
        }
        Err(problem) => notices.standing = Some(format!("{problem}\nThe last good rules stay in force.")),
    }
    redraw.keep_drawing();
}

/// The rules are being read again in this frame, for a scene that had no changes.
#[derive(Resource, Default)]
struct Reread {
    was_saved: bool,
}

/// A change to the rulebook's file is no change to the scene's.
fn stay_saved(
    mut reread: ResMut<Reread>,
    shown: Res<Shown>,
    mut played: MessageReader<Played>,
    mut document: ResMut<Document>,
) {
    let was_edited = played.read().count() > 0;
    if std::mem::take(&mut reread.was_saved) && !was_edited {
        document.saved = Some(shown.scene.clone());
    }
}
