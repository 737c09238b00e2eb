//! Writing a scene: beside its companions on disk, or together with them as one file.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::archive::zip;
use super::companions::{Companions, Destination};
use super::files::{TEXT_MB, has_ending};
use super::opened::{Opened, numbered, picture_names};
use super::store;
use crate::input::Problem;
use crate::scene::Scene;

pub(super) fn cannot_save(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(format!("cannot save: {error}")).in_file(path.display())
}

/// One file that is all that anyone needs to open a scene.
pub(crate) struct Whole {
    /// `zip`, or `toml` for a scene that names no other file.
    pub ending: &'static str,
    pub bytes: Vec<u8>,
}

impl Opened {
    /// `scene` as an edit of the text that was opened.
    fn text_of(&self, scene: &Scene) -> io::Result<String> {
        Some(scene.to_toml_over(&self.text, &self.scene))
            .filter(|text| text.len() as u64 <= TEXT_MB << 20)
            .ok_or_else(|| io::Error::other(format!("the scene is past the limit of {TEXT_MB} MB")))
    }

    fn pack(&self, scene: &Scene, stem: &str, always_zips: bool) -> io::Result<Whole> {
        let mut companions = Companions::new(Destination::Pack, self);
        let bytes = self.text_of(&companions.place(scene)?)?.into_bytes();
        let mut bundle = companions.bundle;
        if bundle.is_empty() && !always_zips {
            return Ok(Whole { ending: "toml", bytes });
        }
        let name = numbered(&format!("{stem}.toml")).find(|name| !bundle.contains_key(name));
        bundle.insert(name.unwrap_or_default(), Arc::new(bytes));
        Ok(Whole { ending: "zip", bytes: zip(&bundle)? })
    }

    pub fn whole(&self, scene: &Scene, stem: &str) -> Result<Whole, Problem> {
        self.pack(scene, stem, false).map_err(cannot_save(Path::new(stem)))
    }

    /// Returns the file as it now reads. A path that ends in `.zip` gets a copy with all of its companions.
    pub fn save(&self, path: &Path, scene: &Scene) -> Result<Self, Problem> {
        let write = || {
            if has_ending(path, &["zip"]) {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                store::write(path, &self.pack(scene, &stem, true)?.bytes)?;
                return Ok(self.clone());
            }
            let placed = Companions::new(Destination::Disk(path), self).place(scene)?;
            let text = self.text_of(&placed)?;
            store::write(path, text.as_bytes())?;
            // The game still calls its pictures by their old names, which count from the old place.
            let pictures = picture_names(scene).into_iter();
            let pictures = pictures.filter_map(|name| Some((name.clone(), self.picture(&name).ok()?)));
            let pictures = self.pictures.clone().into_iter().chain(pictures).collect();
            Ok(Self { scene: placed, text, path: Some(path.into()), stamp: store::stamp(path), pictures })
        };
        write().map_err(cannot_save(path))
    }
}
