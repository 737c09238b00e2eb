//! The tokens' own pictures, read and cut to shape away from the frame.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;

use super::background::Background;
use super::document::Document;
use super::phase::Phase;
use super::redraw::Redraw;
use crate::diagram::Portraits;
use crate::plugin::Shown;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TokenPictures>().add_systems(Update, load.in_set(Phase::Derive));
}

#[derive(Resource, Default)]
pub(crate) struct TokenPictures {
    pub by_name: Arc<Portraits>,
    /// Goes up with each change.
    pub revision: u64,
}

/// The document's serial, and the names.
type Wanted = (u64, BTreeSet<Arc<str>>);

fn load(
    (document, shown): (Res<Document>, Res<Shown>),
    mut pictures: ResMut<TokenPictures>,
    mut task: Local<Background<Wanted, Portraits>>,
    mut redraw: ResMut<Redraw>,
) {
    let names = BTreeSet::from_iter(shown.scene.pieces.iter().filter_map(|it| it.label.picture.clone()));
    let wanted = (document.serial, names);
    if wanted.1.is_empty() {
        return task.forget();
    } else if !task.was_asked(&wanted) {
        let (opened, scene) = (document.opened.clone(), shown.scene.clone());
        task.ask(wanted, async move |_| opened.portraits(&scene));
    }
    task.poll(&mut redraw);
    if let Some(portraits) = task.take_fresh() {
        *pictures = TokenPictures { by_name: portraits.into(), revision: pictures.revision + 1 };
    }
}
