//! A scene with the text that it came from, and its pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::unzip;
use super::files::{FileRef, MAP_MB, bare_name, has_ending};
use super::store;
use crate::diagram::Portraits;
use crate::input::{Problem, Source};
use crate::maps::Bitmap;
use crate::scene::{Example, Scene};

/// A save edits `text` in place.
#[derive(Debug, Clone)]
pub(crate) struct Opened {
    pub scene: Scene,
    pub text: String,
    /// `None` unless it is a scene file on disk.
    pub path: Option<PathBuf>,
    /// The file's [`store::stamp`] when it was read or saved.
    pub stamp: Option<u128>,
    /// Those in memory, by the name that the scene gives them. A scene holds only the name, so that it stays small.
    pub pictures: BTreeMap<Arc<str>, Bitmap>,
}

/// `map.png`, `map-2.png`, `map-3.png`.
pub(super) fn numbered(name: &str) -> impl Iterator<Item = String> {
    let name = bare_name(name);
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    (1..).map(move |n| if n == 1 { name.into() } else { format!("{stem}-{n}{ending}") })
}

/// The pictures that a scene names, at any moment of its history.
pub(super) fn picture_names(scene: &Scene) -> BTreeSet<Arc<str>> {
    let pasts = scene.record.iter().flat_map(|record| record.history.iter().chain(&record.ahead));
    let moments = pasts.map(|past| &*past.before).chain([scene]);
    moments.flat_map(Scene::pictures).cloned().collect()
}

impl Opened {
    pub fn example(example: &Example) -> Result<Self, Problem> {
        Ok(Self { text: example.text.into(), ..Self::unsaved(example.read()?) })
    }

    pub fn unsaved(scene: Scene) -> Self {
        Self { text: String::new(), scene, path: None, stamp: None, pictures: BTreeMap::new() }
    }

    /// Text with no file of its own, as from a link.
    pub fn from_text(text: String) -> Result<Self, Problem> {
        let scene =
            Scene::read(Source { name: "scene", text: &text }, &|_, book| Example::house_rules(book))?;
        Ok(Self { text, ..Self::unsaved(scene) })
    }

    /// A scene file, or a zip file that holds one.
    pub fn read(file: &FileRef) -> Result<Self, Problem> {
        let file = if has_ending(&file.path, &["zip"]) { &scene_in(file)? } else { file };
        Self::parse(file.read_text().map_err(|cause| file.blame(cause))?, file)
    }

    /// The house rulebook and the pictures that `text` names count from `file`.
    pub(super) fn parse(text: String, file: &FileRef) -> Result<Self, Problem> {
        // A copy of an example needs no file for the rulebook that is inside the program.
        let book = |named_in: &str, book: &str| match file.read_book(named_in, book) {
            Err(cause) if !file.is_on_disk() => Example::house_rules(book).map_err(|_| cause),
            found => found,
        };
        let scene = Scene::read(Source { name: &file.path.display().to_string(), text: &text }, &book)?;
        let brought = picture_names(&scene).into_iter().filter(|_| !file.is_on_disk());
        let pictures = brought.filter_map(|it| Some((it.clone(), file.named(&it).read_picture().ok()?)));
        let path = file.is_on_disk().then(|| file.path.clone());
        Ok(Self {
            pictures: pictures.collect(),
            stamp: path.as_deref().and_then(store::stamp),
            scene,
            text,
            path,
        })
    }

    /// Whether a save would overwrite what another program has written.
    pub fn is_changed_elsewhere(&self) -> bool {
        self.path.as_deref().and_then(store::stamp).is_some_and(|now| Some(now) != self.stamp)
    }

    pub(super) fn picture_file(&self, name: &str) -> Option<FileRef> {
        self.path.as_ref().map(|path| FileRef::on_disk(path).named(name))
    }

    /// Whether a path is the scene's own file, or a picture or house rulebook that it names.
    pub fn reads(&self, path: &Path) -> bool {
        let pictures =
            picture_names(&self.scene).into_iter().filter_map(|it| Some(self.picture_file(&it)?.path));
        let books = self.scene.rules.house_files().map(PathBuf::from);
        pictures.chain(books).chain(self.path.clone()).any(|own| store::same_file(&own, path))
    }

    pub fn has_picture(&self, name: &str) -> bool {
        self.pictures.contains_key(name) || self.picture_file(name).is_some_and(|it| it.path.is_file())
    }

    pub fn picture(&self, name: &str) -> Result<Bitmap, Problem> {
        match (self.pictures.get(name), self.picture_file(name)) {
            (Some(bitmap), _) => Ok(bitmap.clone()),
            (None, Some(file)) => file.read_picture(),
            (None, None) => Err(Problem::new("it did not come with the scene").in_file(name)),
        }
    }

    /// One that cannot be read is left out, and its token has the usual drawing.
    pub fn portraits(&self, scene: &Scene) -> Portraits {
        let names = BTreeSet::from_iter(scene.pieces.iter().filter_map(|it| it.label.picture.clone()));
        names
            .into_iter()
            .filter_map(|name| Some((name.clone(), self.picture(&name).ok()?.portrait().ok()?)))
            .collect()
    }

    /// Keeps a picture under a name that means no other, so that undo can go back to those. Returns the name.
    pub fn adopt(&mut self, name: &str, bitmap: &Bitmap) -> Arc<str> {
        let is_free = |name: &String| self.picture(name).ok().is_none_or(|other| other.bytes == bitmap.bytes);
        let name: Arc<str> = numbered(name).find(is_free).unwrap_or_default().into();
        self.pictures.insert(name.clone(), bitmap.clone());
        name
    }
}

fn scene_in(zip: &FileRef) -> Result<FileRef, Problem> {
    let bundle = zip.read(MAP_MB).and_then(|bytes| unzip(&bytes)).map_err(|cause| zip.blame(cause))?;
    let mut scenes = FileRef::all_of(&zip.path, bundle);
    scenes.retain(|file| has_ending(&file.path, &["toml"]) && !file.is_rulebook());
    match &scenes[..] {
        [scene] => Ok(scene.clone()),
        [] => Err(zip.blame("the zip file holds no scene")),
        _ => Err(zip.blame(format!("the zip file holds {} scenes; unzip it, and open one", scenes.len()))),
    }
}
