//! Reading and saving files, for the commands and the window. Nothing below this touches the disk.

mod companions;
mod import;
mod pictures;
#[cfg_attr(target_family = "wasm", path = "store/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "store/desktop.rs")]
pub(crate) mod store;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::companions::Companions;
pub(crate) use self::import::{is_map, read_picture, survey};
pub(crate) use self::pictures::{Export, Pictures};
use crate::input::{Problem, Source, choose};
use crate::rules::{BookFile, Rules};
use crate::scene::{EXAMPLES, Example, Scene};

/// The limits on a file's size, in megabytes.
const TEXT_MB: u64 = 32;
const MAP_MB: u64 = 256;

fn read(path: &Path, most_mb: u64) -> Result<Vec<u8>, String> {
    store::read(path, most_mb << 20).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => format!("the file is past the limit of {most_mb} MB"),
        _ => format!("cannot read the file: {error}"),
    })
}

pub(crate) fn read_text(path: &Path) -> Result<String, String> {
    String::from_utf8(read(path, TEXT_MB)?).map_err(|_| "the file is not UTF-8 text; save it as UTF-8".into())
}

fn cannot_save(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(format!("cannot save: {error}")).in_file(path.display())
}

pub(crate) fn same_file(a: &Path, b: &Path) -> bool {
    store::locate(a).is_some_and(|a| Some(a) == store::locate(b))
}

/// A house rulebook's path counts from the file that names it.
pub(crate) fn read_book(named_in: &str, name: &str) -> Result<(String, String), String> {
    let path = Path::new(named_in).with_file_name("").join(name.replace('\\', "/"));
    let text = read_text(&path).map_err(|cause| format!("{}: {cause}", path.display()))?;
    Ok((path.display().to_string(), text))
}

/// A scene with the text that it came from, which a save edits in place.
#[derive(Debug, Clone)]
pub(crate) struct Opened {
    pub scene: Scene,
    pub text: String,
    /// `None` for an example or a new scene.
    pub path: Option<PathBuf>,
    /// The file's [`store::stamp`] when it was read or saved.
    pub stamp: Option<u128>,
    pub pictures: Pictures,
}

impl Opened {
    pub fn example(example: &Example) -> Result<Self, Problem> {
        Ok(Self { text: example.text.into(), ..Self::unsaved(example.read()?) })
    }

    pub fn unsaved(scene: Scene) -> Self {
        Self { text: String::new(), scene, path: None, stamp: None, pictures: Pictures::default() }
    }

    /// `path` is where the text belongs. The house rulebook and the picture that it names count from there.
    pub fn from_text(text: String, path: Option<PathBuf>) -> Result<Self, Problem> {
        let name = path.as_ref().map_or_else(|| "scene".into(), |path| path.display().to_string());
        let book = |named_in: &str, book: &str| match Example::house_rules(book) {
            Ok(built_in) if path.is_none() => Ok(built_in),
            _ => read_book(named_in, book),
        };
        let scene = Scene::read(Source { name: &name, text: &text }, &book)?;
        let stamp = path.as_deref().and_then(store::stamp);
        Ok(Self { scene, text, path, stamp, pictures: Pictures::default() })
    }

    /// Whether a save would overwrite what another program has written.
    pub fn is_changed_elsewhere(&self) -> bool {
        self.path.as_deref().and_then(store::stamp).is_some_and(|now| Some(now) != self.stamp)
    }
}

/// A bare name that is no file stands for the example of that name.
pub(crate) fn open_scene(path: &Path) -> Result<Opened, Problem> {
    let name = path.display().to_string();
    if store::locate(path).is_none() && !name.contains(['.', '/', '\\']) {
        return Opened::example(choose(
            "file or example scene",
            &name,
            EXAMPLES.iter().map(|it| (it.name, it)),
        )?);
    }
    let text = read_text(path).map_err(|cause| Problem::new(cause).in_file(&name))?;
    Opened::from_text(text, Some(path.into()))
}

/// By its keys, since scenes are TOML too.
pub(crate) fn is_rulebook(path: &Path) -> bool {
    let table = read_text(path).ok().and_then(|text| text.parse::<toml::Table>().ok()).unwrap_or_default();
    ["extends", "weapon", "explosive", "material"].iter().any(|key| table.contains_key(*key))
}

/// A built-in rulebook by its name, or a house rulebook by its path.
pub(crate) fn open_rules(name: &str) -> Result<Rules, Problem> {
    if !name.contains(['.', '/', '\\']) {
        return Ok(choose(
            "rulebook",
            name,
            Rules::each_built_in().map(|rules| (rules.named.clone(), rules)),
        )?);
    }
    let text = read_text(Path::new(name)).map_err(|cause| Problem::new(cause).in_file(name))?;
    Rules::new(name, BookFile::house(Source { name, text: &text }, &read_book)?)
}

/// Saves `scene` as an edit of the text that was opened, and returns the file as it now reads.
pub(crate) fn save_scene(path: &Path, scene: &Scene, opened: &Opened) -> Result<Opened, Problem> {
    let mut companions = Companions::new(path, opened);
    let mut scene = companions.place(scene).map_err(cannot_save(path))?;
    if let Some(record) = &mut scene.record {
        for past in &mut Arc::make_mut(record).history {
            past.before = Arc::new(companions.place(&past.before).map_err(cannot_save(path))?);
        }
    }
    let pictures = companions.pictures;
    let text = scene.to_toml_over(&opened.text, &opened.scene);
    if text.len() as u64 > TEXT_MB << 20 {
        return Err(Problem::new(format!("cannot save: the scene is past the limit of {TEXT_MB} MB")));
    }
    store::save(path, text.as_bytes()).map_err(cannot_save(path))?;
    Ok(Opened { scene, text, path: Some(path.into()), stamp: store::stamp(path), pictures })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
