//! Work in hand, as it is kept to outlive a crash or a reloaded page: a scene with all that has no file of its own.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::companions::{Companions, Destination, KEPT};
use super::files::{Bundle, FileRef};
use super::opened::{Opened, picture_names};
use super::store;
use crate::input::Problem;
use crate::maps::Bitmap;
use crate::scene::Scene;

/// Released versions have stored these keys, so any that is added needs a default.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Work {
    /// The scene's own name.
    pub name: String,
    /// What its file is called, less the ending.
    #[serde(default)]
    pub stem: Option<String>,
    /// It is as it was last opened or saved.
    pub is_saved: bool,
    /// Where it came from on disk, and would be saved.
    pub(super) path: Option<PathBuf>,
    pub(super) stamp: Option<u128>,
    pub text: String,
    #[serde(default)]
    pub(super) books: BTreeMap<String, String>,
    /// Stored apart, since they are large and seldom change.
    #[serde(skip)]
    pub pictures: Bundle,
}

impl Work {
    /// The name of a picture that was kept with none: it is whichever the scene shows.
    pub const SHOWN_PICTURE: &str = "";

    pub fn new(
        opened: &Opened,
        scene: &Scene,
        stem: Option<String>,
        is_saved: bool,
    ) -> std::io::Result<Self> {
        let mut companions = Companions::new(Destination::Kept, opened);
        let text = companions.place(scene)?.to_toml_over(&opened.text, &opened.scene);
        let books =
            companions.bundle.into_iter().map(|(name, it)| (name, String::from_utf8_lossy(&it).into()));
        let held = |name: Arc<str>| Some((name.to_string(), opened.pictures.get(&name)?.bytes.clone()));
        Ok(Self {
            name: scene.setting.name.to_string(),
            stem,
            is_saved,
            path: opened.path.as_deref().map(|path| store::locate(path).unwrap_or(path.into())),
            stamp: opened.stamp,
            text,
            books: books.collect(),
            pictures: picture_names(scene).into_iter().filter_map(held).collect(),
        })
    }

    pub fn open(&self) -> Result<Opened, Problem> {
        let books = self.books.iter().map(|(name, text)| (name.clone(), Arc::new(text.clone().into_bytes())));
        let path = self.path.clone().unwrap_or_else(|| "scene".into());
        let file = FileRef::with_bundle(path.clone(), path.with_file_name(KEPT), books.collect());
        let parsed = Opened::parse(self.text.clone(), &file);
        // A copy of an example may name the rulebook that is inside the program.
        let mut opened =
            parsed.or_else(|problem| Opened::from_text(self.text.clone()).map_err(|_| problem))?;
        (opened.path, opened.stamp) = (self.path.clone(), self.stamp);
        self.lend_pictures(&mut opened);
        Ok(opened)
    }

    pub(super) fn lend_pictures(&self, opened: &mut Opened) {
        let shown = opened.scene.setting.picture.as_ref().map(|picture| picture.file.clone());
        for (name, bytes) in &self.pictures {
            let name = if name == Self::SHOWN_PICTURE { shown.clone() } else { Some(name.as_str().into()) };
            opened.pictures.extend(name.zip(Bitmap::new(bytes.to_vec()).ok()));
        }
    }

    /// Whether two hold the very same pictures, told without reading them.
    pub fn has_pictures_of(&self, other: &Self) -> bool {
        let same = |((a, x), (b, y)): ((&String, _), (&String, _))| a == b && Arc::ptr_eq(x, y);
        self.pictures.len() == other.pictures.len() && self.pictures.iter().zip(&other.pictures).all(same)
    }
}
