//! Reloading a house rulebook when its file changes.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;

use crate::disk::{self, store};
use crate::gui::Command;
use crate::gui::dialogs::Notices;
use crate::gui::pace::Pace;
use crate::gui::session::Shown;
use crate::rules::Rules;

/// A mistake in the file leaves the last good rules in force.
pub(super) fn follow(
    shown: Res<Shown>,
    mut seen: Local<Vec<(String, u128)>>,
    mut pace: ResMut<Pace>,
    mut notices: ResMut<Notices>,
    mut outbox: MessageWriter<Command>,
) {
    let old = &shown.scene.rules;
    let stamped = |path: &str| Some((path.to_owned(), store::stamp(Path::new(path))?));
    let now: Vec<_> = old.house_files().filter_map(stamped).collect();
    let Some(path) = old.house_files().next().filter(|_| !now.is_empty()) else { return };
    pace.wake_in(Duration::from_millis(500));
    let edited =
        now.iter().any(|(path, time)| seen.iter().any(|(known, then)| known == path && then != time));
    *seen = now;
    if !edited {
        return;
    }
    let reread = |new: Rules| shown.scene.with_reread(&new).map(|_| new).map_err(|it| it.in_file(path));
    match disk::open_rules(path).and_then(reread) {
        Ok(rules) => {
            outbox.write(Command::RereadRules(rules));
            notices.standing = None;
            notices.tell(format!("Reloaded {path}"));
        }
        Err(problem) => notices.standing = Some(format!("{problem}\nThe last good rules stay in force.")),
    }
    pace.keep_drawing();
}
