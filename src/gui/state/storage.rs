//! What outlives a run: kept work, and a few small settings.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Deserialize;

/// What kept work is stored under. It has nothing to do with any name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct WorkId(pub String);

impl WorkId {
    pub fn fresh() -> Self {
        Self(format!("{:016x}", noise()))
    }
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn noise() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

#[cfg(target_family = "wasm")]
pub(crate) fn noise() -> u64 {
    #[wasm_bindgen::prelude::wasm_bindgen(js_namespace = Math)]
    extern "C" {
        fn random() -> f64;
    }
    (random() * 1e15) as u64
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub(crate) struct Stored {
    pub id: WorkId,
    pub name: String,
    pub stem: Option<String>,
    pub is_saved: bool,
    /// When it last changed, in the reader's own words for dates.
    pub when: String,
}

impl Stored {
    pub fn title(&self) -> &str {
        Some(&*self.name).filter(|name| !name.is_empty()).or(self.stem.as_deref()).unwrap_or("Untitled")
    }
}

#[derive(Resource, Default)]
pub(crate) struct Storage {
    /// The latest first.
    pub scenes: Vec<Stored>,
    /// Why work is not being kept, for as long as it is not.
    pub trouble: Option<String>,
}

/// Something small that is remembered from one run to the next, whatever the scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Memo {
    RecentFiles,
    HintsSeen,
    Loadout,
}

impl Memo {
    pub const ALL: [Self; 3] = [Self::RecentFiles, Self::HintsSeen, Self::Loadout];

    pub fn key(self) -> &'static str {
        match self {
            Self::RecentFiles => "recent.json",
            Self::HintsSeen => "hints-seen",
            Self::Loadout => "loadout.json",
        }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Memos(pub BTreeMap<Memo, String>);

impl Memos {
    pub fn load(read: impl Fn(&str) -> Option<String>) -> Self {
        Self(Memo::ALL.into_iter().filter_map(|memo| Some((memo, read(memo.key())?))).collect())
    }

    pub fn json<T: serde::de::DeserializeOwned>(&self, memo: Memo) -> Option<T> {
        serde_json::from_str(self.0.get(&memo)?).ok()
    }

    pub fn recent_files(&self) -> Vec<std::path::PathBuf> {
        self.json(Memo::RecentFiles).unwrap_or_default()
    }
}
