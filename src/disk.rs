//! Reading and saving files, for the commands and the window. Nothing below this touches the disk.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::input::{Problem, Source, choose};
use crate::rules::{BookFile, Rules};
use crate::scene::{EXAMPLES, Example, Scene};

const LARGEST_MB: u64 = 32;

pub(crate) fn read_text(path: &Path) -> Result<String, String> {
    let mut text = String::new();
    let read =
        fs::File::open(path).and_then(|file| file.take((LARGEST_MB << 20) + 1).read_to_string(&mut text));
    match read {
        Ok(bytes) if bytes as u64 > LARGEST_MB << 20 => {
            Err(format!("the file is past the limit of {LARGEST_MB} MB"))
        }
        Ok(_) => Ok(text),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            Err("the file is not UTF-8 text; save it as UTF-8".into())
        }
        Err(error) => Err(format!("cannot read the file: {error}")),
    }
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
}

impl Opened {
    pub fn example(example: &Example) -> Result<Self, Problem> {
        Ok(Self { scene: example.read()?, text: example.text.into(), path: None })
    }
}

/// A bare name that is no file stands for the example of that name.
pub(crate) fn open_scene(path: &Path) -> Result<Opened, Problem> {
    let name = path.display().to_string();
    if !path.exists() && !name.contains(['.', '/', '\\']) {
        return Opened::example(choose(
            "file or example scene",
            &name,
            EXAMPLES.iter().map(|it| (it.name, it)),
        )?);
    }
    let text = read_text(path).map_err(|cause| Problem::new(cause).in_file(&name))?;
    Ok(Opened {
        scene: Scene::read(Source { name: &name, text: &text }, &read_book)?,
        text,
        path: Some(path.into()),
    })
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
    let failed = |error: io::Error| Problem::new(format!("cannot save: {error}")).in_file(path.display());
    let mut scene = scene.clone();
    if let Some(named) = place_house_rules(path, &scene.rules).map_err(failed)? {
        scene.rules.named = named.into();
    }
    let text = scene.to_toml_over(&opened.text, &opened.scene);
    write_atomically(path, text.as_bytes()).map_err(failed)?;
    Ok(Opened { scene, text, path: Some(path.into()) })
}

/// What a scene at `path` must call its house rulebook, if that has changed.
fn place_house_rules(path: &Path, rules: &Rules) -> io::Result<Option<String>> {
    let Some(book) = rules.house_files().next() else { return Ok(None) };
    let beside = folder_of(path).join(&*rules.named);
    let Ok(book) = fs::canonicalize(book) else {
        // An example's rulebook is inside the program, so its copy needs a file of its own.
        if let (Ok((_, text)), false) = (Example::house_rules(book), beside.exists()) {
            fs::create_dir_all(folder_of(&beside))?;
            write_atomically(&beside, text.as_bytes())?;
        }
        return Ok(None);
    };
    if fs::canonicalize(beside).is_ok_and(|beside| beside == book) {
        return Ok(None);
    }
    Ok(Some(book.strip_prefix(fs::canonicalize(folder_of(path))?).unwrap_or(&book).display().to_string()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The old file stays whole until the new one is completely on disk.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly() || !old.is_file()) {
        return Err(io::Error::other("it is read-only, or no ordinary file"));
    }
    let mut file = tempfile::Builder::new().make_in(folder_of(&path), |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
