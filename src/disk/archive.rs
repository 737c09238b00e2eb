//! Several files as one zip file.

use std::io::{self, Read, Write};
use std::sync::Arc;

use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};

use super::files::{Bundle, MAP_MB, bare_name};

const MOST_FILES: u64 = 1000;
/// The first day that a zip file can hold. With no clock in it, one scene always gives the same bytes.
const EARLIEST: i64 = 315_532_800;

/// Nothing is compressed, since nearly all of the bytes are pictures.
pub(crate) fn zip(bundle: &Bundle) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (name, contents) in bundle {
        let (mut entry, config) = archive
            .new_file(name)
            .last_modified(UtcDateTime::from_unix(EARLIEST))
            .start()
            .map_err(io::Error::other)?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(contents)?;
        let (_, descriptor) = writer.finish().map_err(io::Error::other)?;
        entry.finish(descriptor).map_err(io::Error::other)?;
    }
    archive.finish().map_err(io::Error::other)?;
    Ok(bytes)
}

/// The names are only ever looked up. Nothing is written under them.
pub(crate) fn unzip(bytes: &[u8]) -> Result<Bundle, String> {
    fn damaged(error: impl std::fmt::Display) -> String {
        format!("the zip file is damaged: {error}")
    }
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let (mut bundle, mut room) = (Bundle::new(), MAP_MB << 20);
    for (number, header) in (1..).zip(archive.entries()) {
        let header = header.map_err(damaged)?;
        let name = String::from_utf8_lossy(header.file_path().as_ref()).replace('\\', "/");
        if number > MOST_FILES {
            return Err(format!("the zip file is past the limit of {MOST_FILES} files"));
        }
        // macOS adds a hidden twin of each file.
        if header.is_dir() || bare_name(&name).starts_with("._") {
            continue;
        }
        let entry = archive.get_entry(header.wayfinder()).map_err(damaged)?;
        let reader: Box<dyn Read> = match header.compression_method() {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(flate2::bufread::DeflateDecoder::new(entry.data())),
            _ => return Err(format!("`{name}` is compressed in an unusual way; unzip the file first")),
        };
        let mut contents = Vec::new();
        entry.verifying_reader(reader).take(room + 1).read_to_end(&mut contents).map_err(damaged)?;
        room = (room.checked_sub(contents.len() as u64))
            .ok_or_else(|| format!("the zip file's contents are past the limit of {MAP_MB} MB"))?;
        bundle.insert(name.trim_start_matches('/').into(), Arc::new(contents));
    }
    Ok(bundle)
}
