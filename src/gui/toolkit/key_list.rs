//! The keys that features have, for Help to list.

use bevy::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum KeyGroup {
    Fight,
    Aiming,
    Map,
    Tools,
    Editing,
    Menu,
}

/// The keys as they are printed, and what they do.
#[derive(Resource, Default)]
pub(crate) struct KeyList(pub std::collections::BTreeMap<KeyGroup, Vec<[String; 2]>>);

impl KeyList {
    pub fn add<T: Into<String>>(app: &mut App, group: KeyGroup, keys: impl IntoIterator<Item = [T; 2]>) {
        let mut list = app.world_mut().get_resource_or_init::<Self>();
        list.0.entry(group).or_default().extend(keys.into_iter().map(|it| it.map(Into::into)));
    }
}
