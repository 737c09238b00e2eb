//! A file, and where to find the others that it names: on disk, or among those that came with it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::store;
use crate::input::{BACKSLASHES, Problem, Source, tables};
use crate::maps::{Bitmap, ENDINGS};
use crate::rules::{BookFile, Rules};

/// The limits on a file's size, in megabytes.
pub(super) const TEXT_MB: u64 = 32;
pub(super) const MAP_MB: u64 = 256;

/// Files in memory, by name.
pub(crate) type Bundle = BTreeMap<String, Arc<Vec<u8>>>;

/// Cheap to clone.
#[derive(Debug, Clone)]
pub(crate) struct FileRef {
    pub path: PathBuf,
    /// Files that stand in for a folder and all below it, and that folder's path.
    bundle: Option<(PathBuf, Arc<Bundle>)>,
}

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub(crate) fn is_map(path: &Path) -> bool {
    has_ending(path, &ENDINGS)
}

pub(super) fn bare_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

impl FileRef {
    pub const PICTURES: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), bundle: None }
    }

    pub(super) fn with_bundle(path: PathBuf, folder: PathBuf, bundle: Bundle) -> Self {
        Self { path, bundle: Some((folder, Arc::new(bundle))) }
    }

    /// Each file of a bundle, with the others beside it.
    pub fn all_of(folder: &Path, bundle: Bundle) -> Vec<Self> {
        let paths: Vec<_> = bundle.keys().map(|name| folder.join(name)).collect();
        let any = Self::with_bundle(PathBuf::new(), folder.into(), bundle);
        paths.into_iter().map(|path| any.other(path)).collect()
    }

    /// Of several files that come together, the one that names the others.
    pub fn chief_of(files: impl IntoIterator<Item = Self>) -> Option<Self> {
        files.into_iter().min_by_key(|it| (it.is_picture(), it.is_rulebook()))
    }

    pub(super) fn other(&self, path: PathBuf) -> Self {
        Self { path, bundle: self.bundle.clone() }
    }

    /// What this file means by a name.
    pub(super) fn named(&self, name: &str) -> Self {
        self.other(self.path.with_file_name("").join(name.replace('\\', "/")))
    }

    fn in_bundle(&self) -> Option<(&Path, &Bundle)> {
        let (folder, bundle) = self.bundle.as_ref()?;
        Some((self.path.strip_prefix(folder).ok()?, bundle))
    }

    pub(super) fn exists(&self) -> bool {
        match self.in_bundle() {
            Some((name, bundle)) => bundle.contains_key(&name.to_string_lossy().replace('\\', "/")),
            None => self.path.is_file(),
        }
    }

    pub fn is_on_disk(&self) -> bool {
        self.in_bundle().is_none()
    }

    /// The files in its folder, in order.
    pub(super) fn beside(&self) -> Vec<Self> {
        let mut paths = match &self.bundle {
            Some((folder, bundle)) => bundle.keys().map(|name| folder.join(name)).collect(),
            None => store::list(store::folder_of(&self.path)),
        };
        paths.sort();
        paths.into_iter().map(|path| self.other(path)).collect()
    }

    pub fn is_picture(&self) -> bool {
        has_ending(&self.path, &Self::PICTURES)
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn blame(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(cause).in_file(self.path.display())
    }

    pub(super) fn read(&self, most_mb: u64) -> Result<Vec<u8>, String> {
        let read = match self.in_bundle() {
            Some((name, bundle)) => read_from(bundle, &name.to_string_lossy(), most_mb << 20),
            None => store::read(&self.path, most_mb << 20),
        };
        read.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => format!("the file is past the limit of {most_mb} MB"),
            // "maps\tomb.png" is sound TOML, with a tab in it.
            _ if self.path.to_string_lossy().contains(char::is_control) => {
                format!("cannot read the file: {BACKSLASHES}")
            }
            _ => format!("cannot read the file: {error}"),
        })
    }

    pub fn read_text(&self) -> Result<String, String> {
        String::from_utf8(self.read(TEXT_MB)?).map_err(|error| match image::guess_format(error.as_bytes()) {
            Ok(format) => format!(
                "this is a {} picture; a map's picture must be a .png, .jpg or .webp",
                format!("{format:?}").to_uppercase()
            ),
            Err(_) => "the file is not UTF-8 text; save it as UTF-8".into(),
        })
    }

    pub fn write_text(&self, text: &str) -> Result<(), Problem> {
        store::write(&self.path, text.as_bytes())
            .map_err(|error| self.blame(format!("cannot write the file: {error}")))
    }

    pub fn read_picture(&self) -> Result<Bitmap, Problem> {
        self.read(MAP_MB).and_then(Bitmap::new).map_err(|cause| self.blame(cause))
    }

    /// By its keys, since scenes are TOML too.
    pub fn is_rulebook(&self) -> bool {
        let text = Some(self).filter(|it| !is_map(&it.path)).and_then(|it| it.read_text().ok());
        let keys = tables::top_keys(&text.unwrap_or_default());
        ["extends", "weapon", "explosive", "material"].iter().any(|key| keys.contains(*key))
    }

    /// A house rulebook's path counts from the file that names it.
    pub(super) fn read_book(&self, named_in: &str, name: &str) -> Result<(String, String), String> {
        let file = self.other(named_in.into()).named(name);
        let text = file.read_text().map_err(|cause| format!("{}: {cause}", file.path.display()))?;
        Ok((file.path.display().to_string(), text))
    }

    pub fn read_rules(&self) -> Result<Rules, Problem> {
        let (name, text) = (self.path.display().to_string(), self.read_text().map_err(|it| self.blame(it))?);
        let read = |named_in: &str, name: &str| self.read_book(named_in, name);
        Rules::new(&name, BookFile::house(Source { name: &name, text: &text }, &read)?)
    }
}

/// Files that are picked in a page come without their folders, so the last part of a name is enough.
fn read_from(bundle: &Bundle, name: &str, most: u64) -> io::Result<Vec<u8>> {
    let alike = || bundle.iter().find(|(other, _)| bare_name(other) == bare_name(name)).map(|(_, it)| it);
    match bundle.get(&name.replace('\\', "/")).or_else(alike) {
        Some(bytes) if bytes.len() as u64 > most => Err(io::ErrorKind::FileTooLarge.into()),
        Some(bytes) => Ok(bytes.to_vec()),
        None => Err(io::Error::other("it did not come with the scene; pick or drop them together")),
    }
}
