//! The house rulebooks and pictures that a saved scene names, at every moment of its history.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::{Opened, Pictures, folder_of, pictures, same_file, store};
use crate::rules::Rules;
use crate::scene::{Example, Scene};

/// Names each by a path that counts from the saved file, so that the folder can be moved.
pub(super) struct Companions<'a> {
    path: &'a Path,
    opened: &'a Opened,
    pub pictures: Pictures,
    /// The new name of each rulebook's file, and of each picture.
    books: BTreeMap<String, Arc<str>>,
    placed: BTreeMap<Arc<str>, Arc<str>>,
}

impl<'a> Companions<'a> {
    pub fn new(path: &'a Path, opened: &'a Opened) -> Self {
        Self {
            path,
            opened,
            pictures: opened.pictures.clone(),
            books: BTreeMap::new(),
            placed: BTreeMap::new(),
        }
    }

    /// The scene as it must be written.
    pub fn place(&mut self, scene: &Scene) -> io::Result<Scene> {
        let mut placed = scene.clone();
        if let Some(book) = scene.rules.house_files().next() {
            if !self.books.contains_key(book) {
                self.books.insert(book.into(), self.name_book(book, &scene.rules)?);
            }
            placed.rules.named = self.books[book].clone();
        }
        if let Some(picture) = &mut placed.setting.picture {
            if !self.placed.contains_key(&picture.file) {
                let name = self.place_picture(&picture.file)?;
                self.placed.insert(picture.file.clone(), name);
            }
            picture.file = self.placed[&picture.file].clone();
        }
        Ok(placed)
    }

    fn place_picture(&mut self, name: &Arc<str>) -> io::Result<Arc<str>> {
        // A picture that has gone missing must not stop the rest from being saved.
        let Ok(bitmap) = self.opened.picture(name) else { return Ok(name.clone()) };
        self.pictures.keep(name, &bitmap);
        pictures::place(self.path, name, &bitmap).map(Arc::from)
    }

    fn name_book(&self, book: &str, rules: &Rules) -> io::Result<Arc<str>> {
        let (named, folder) = (Path::new(&*rules.named), folder_of(self.path));
        let beside = folder.join(named);
        let Some(book) = store::locate(Path::new(book)) else {
            // An example's rulebook is inside the program, so its copy needs a file of its own.
            if let (Ok((_, text)), None) = (Example::house_rules(book), store::locate(&beside)) {
                store::make_folder(folder_of(&beside))?;
                store::save(&beside, text.as_bytes())?;
            }
            return Ok(rules.named.clone());
        };
        if named.is_relative() && same_file(&beside, &book) {
            return Ok(rules.named.clone());
        }
        let path =
            store::locate(folder).and_then(|folder| pathdiff::diff_paths(&book, folder)).unwrap_or(book);
        let path = path.display().to_string().replace('\\', "/");
        // A bare word would be read as the name of a built-in rulebook.
        Ok(if path.contains(['.', '/']) { path } else { format!("./{path}") }.into())
    }
}
