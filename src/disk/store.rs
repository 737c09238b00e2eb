//! The computer's own files. A page has none, so there every call fails.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (fs::File::open(path)?, Vec::new());
    let length = file.metadata()?.len();
    if length <= most {
        bytes.reserve_exact(length as usize);
        // A pipe or a device has no length to go by.
        file.take(most + 1).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > most { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

#[cfg(target_family = "wasm")]
pub(crate) fn write(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The old file stays whole until the new one is completely on disk.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly() || !old.is_file()) {
        return Err(io::Error::other("it is read-only, or no ordinary file"));
    }
    sweep(folder_of(&path));
    let mut builder = tempfile::Builder::new();
    builder.prefix(UNFINISHED[0]).suffix(UNFINISHED[1]);
    let mut file = builder.make_in(folder_of(&path), |path| fs::File::create_new(path))?;
    // Where a disk has no locks, a sweep can take none either, and leaves the file alone.
    let _ = file.as_file().lock();
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// How the name of a save in progress starts and ends.
#[cfg(not(target_family = "wasm"))]
const UNFINISHED: [&str; 2] = [".throughshot-", ".saving"];

/// Removes what killed saves have left. A live one holds a lock on its file.
#[cfg(not(target_family = "wasm"))]
fn sweep(folder: &Path) {
    for path in list(folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_ours = name.starts_with(UNFINISHED[0]) && name.ends_with(UNFINISHED[1]) && path.is_file();
        if is_ours && fs::File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
            discard(&path);
        }
    }
}

/// Whether anything has the name, even a link to nowhere.
pub(crate) fn is_taken(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// The one true name of something that exists.
pub(crate) fn locate(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

pub(crate) fn same_file(a: &Path, b: &Path) -> bool {
    locate(a).is_some_and(|a| Some(a) == locate(b))
}

/// A number that changes whenever the file does.
pub(crate) fn stamp(path: &Path) -> Option<u128> {
    Some(fs::metadata(path).ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos())
}

/// Empty if it cannot be read.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// For the program's own files, which may be gone already.
pub(crate) fn discard(path: &Path) {
    let _ = fs::remove_file(path);
}
