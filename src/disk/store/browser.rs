//! The files that a page has been given or has made, which `web/host.js` keeps in the browser's storage. There are
//! no folders: a file is known by the last part of its path.

use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn file_bytes(name: &str) -> Option<Vec<u8>>;
    fn file_stamp(name: &str) -> Option<f64>;
    fn file_names() -> Vec<String>;
    fn write_file(name: &str, bytes: &[u8]);
    fn download_file(name: &str);
    fn discard_file(name: &str);
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let bytes = file_bytes(name_of(path))
        .ok_or_else(|| io::Error::other("pick or drop it together with the scene"))?;
    if bytes.len() as u64 > most { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_file(name_of(path), bytes);
    Ok(())
}

/// Writes a file that the GM has asked for, and hands it over as a download.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes).map(|()| download_file(name_of(path)))
}

pub(crate) fn locate(path: &Path) -> Option<PathBuf> {
    stamp(path).map(|_| name_of(path).into())
}

pub(crate) fn stamp(path: &Path) -> Option<u128> {
    file_stamp(name_of(path)).map(|milliseconds| milliseconds as u128)
}

pub(crate) fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn list(_: &Path) -> Vec<PathBuf> {
    file_names().into_iter().map(PathBuf::from).collect()
}

pub(crate) fn discard(path: &Path) {
    discard_file(name_of(path));
}
