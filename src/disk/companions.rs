//! The house rulebooks and pictures that a saved scene names, at every moment of its history.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::files::{Bundle, FileRef, MAP_MB};
use super::opened::{Opened, numbered};
use super::store::{self, folder_of, same_file};
use crate::rules::{BookFile, Rules};
use crate::scene::Scene;

/// The folder that kept work names its rulebooks in. It is on no disk.
pub(super) const KEPT: &str = ".kept";

#[derive(Clone, Copy)]
pub(super) enum Destination<'a> {
    /// A scene file. Companions are named by paths that count from it, so that the folder can be moved.
    Disk(&'a Path),
    /// Every companion is copied, for someone who has none of them.
    Pack,
    /// For this computer alone, so only rulebooks that have no file are copied.
    Kept,
}

pub(super) struct Companions<'a> {
    destination: Destination<'a>,
    opened: &'a Opened,
    /// The copies that are not for a disk.
    pub bundle: Bundle,
    /// The new name of each rulebook, by its path and text, and of each picture.
    books: Vec<(Arc<BookFile>, Arc<str>)>,
    pictures: BTreeMap<Arc<str>, Arc<str>>,
}

impl<'a> Companions<'a> {
    pub fn new(destination: Destination<'a>, opened: &'a Opened) -> Self {
        Self { destination, opened, bundle: Bundle::new(), books: Vec::new(), pictures: BTreeMap::new() }
    }

    /// The scene as it must be written.
    pub fn place(&mut self, scene: &Scene) -> io::Result<Scene> {
        let mut placed = scene.clone();
        if let Some(book) = scene.rules.house_book() {
            placed.rules.named = match self.books.iter().find(|(known, _)| Arc::ptr_eq(known, book)) {
                Some((_, name)) => name.clone(),
                None => {
                    let name: Arc<str> = self.name_book(book, &scene.rules)?.into();
                    self.books.push((book.clone(), name.clone()));
                    name
                }
            };
        }
        let of_tokens = placed.pieces.iter_mut().filter_map(|it| it.label.picture.as_mut());
        for file in placed.setting.picture.iter_mut().map(|it| &mut it.file).chain(of_tokens) {
            if !self.pictures.contains_key(file) {
                let name = self.name_picture(file)?;
                self.pictures.insert(file.clone(), name.into());
            }
            *file = self.pictures[file].clone();
        }
        if let Some(record) = placed.record.as_mut().map(Arc::make_mut) {
            for past in record.history.iter_mut().chain(&mut record.ahead) {
                past.before = Arc::new(self.place(&Scene { record: None, ..Scene::clone(&past.before) })?);
            }
        }
        Ok(placed)
    }

    fn name_picture(&mut self, name: &str) -> io::Result<String> {
        if let Destination::Kept = self.destination {
            return Ok(name.into());
        }
        // A picture that has gone missing must not stop the rest from being saved.
        let Ok(bitmap) = self.opened.picture(name) else { return Ok(name.into()) };
        if self.holds(name, &bitmap.bytes) == Some(true) {
            Ok(name.into())
        } else {
            self.copy(name, bitmap.bytes)
        }
    }

    fn name_book(&mut self, book: &BookFile, rules: &Rules) -> io::Result<String> {
        let path = match (self.destination, store::locate(Path::new(&book.path))) {
            (Destination::Kept, None) => return Ok(format!("{KEPT}/{}", self.copy_book(book)?)),
            (Destination::Pack, _) | (_, None) => return self.copy_book(book),
            (Destination::Kept, Some(path)) => path,
            (Destination::Disk(scene), Some(path)) => {
                let (named, folder) = (Path::new(&*rules.named), folder_of(scene));
                if named.is_relative() && same_file(&folder.join(named), &path) {
                    return Ok(rules.named.to_string());
                }
                store::locate(folder).and_then(|folder| pathdiff::diff_paths(&path, folder)).unwrap_or(path)
            }
        };
        let path = path.display().to_string().replace('\\', "/");
        // A bare word would be read as the name of a built-in rulebook.
        Ok(if path.contains(['.', '/']) { path } else { format!("./{path}") })
    }

    /// With any house rulebooks that it extends.
    fn copy_book(&mut self, book: &BookFile) -> io::Result<String> {
        let mut text = book.text.clone();
        if let Some(base) = book.extends.as_ref().filter(|base| !base.built_in) {
            let mut document: toml_edit::DocumentMut = text.parse().map_err(io::Error::other)?;
            document["extends"] = toml_edit::value(self.copy_book(base)?);
            text = document.to_string();
        }
        let name = Path::new(&book.path).with_extension("toml");
        self.copy(&name.to_string_lossy(), Arc::new(text.into_bytes()))
    }

    /// Whether the file of this name has these bytes. `None` if there is none.
    fn holds(&self, name: &str, bytes: &Arc<Vec<u8>>) -> Option<bool> {
        let Destination::Disk(scene) = self.destination else {
            return self.bundle.get(name).map(|other| other == bytes);
        };
        let file = FileRef::on_disk(scene).named(name);
        // The scene's own name is taken, even before it is written.
        let is_taken = store::is_taken(&file.path) || file.path.file_name() == scene.file_name();
        is_taken.then(|| file.read(MAP_MB).is_ok_and(|other| other == **bytes))
    }

    /// Puts a copy beside the scene, under a name that no other file has. Returns that name.
    fn copy(&mut self, name: &str, bytes: Arc<Vec<u8>>) -> io::Result<String> {
        let name = numbered(name).find(|name| self.holds(name, &bytes) != Some(false)).unwrap_or_default();
        match self.destination {
            _ if self.holds(&name, &bytes).is_some() => {}
            Destination::Disk(scene) => store::write(&scene.with_file_name(&name), &bytes)?,
            Destination::Pack | Destination::Kept => drop(self.bundle.insert(name.clone(), bytes)),
        }
        Ok(name)
    }
}
