//! Everything that the window reads and writes.

mod document;
mod export;
mod house_rules;
mod import;
mod recovery;

use bevy::prelude::*;

pub(super) use self::document::{Document, Recent};
pub(super) use self::import::{Draft, Importing};
pub(super) use self::recovery::discard as discard_unsaved;
use super::Phase;

pub(super) fn plugin(app: &mut App) {
    let obey = (document::obey, import::obey, export::obey, house_rules::follow).chain();
    app.add_plugins((document::plugin, import::plugin, recovery::plugin))
        .add_systems(Update, obey.before(Phase::Obey));
}
