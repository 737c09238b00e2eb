//! The GM's bestiary, as a file among the program's own.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::disk::store;
use crate::gui::state::TextStore;

pub(super) struct BestiaryFile(Option<PathBuf>);

impl BestiaryFile {
    pub fn in_folder(folder: Option<&Path>) -> Self {
        Self(folder.map(|it| it.join("bestiary.toml")))
    }
}

impl TextStore for BestiaryFile {
    fn name(&self) -> String {
        self.0.as_ref().map_or("your bestiary".into(), |path| path.display().to_string())
    }

    fn read(&self) -> io::Result<String> {
        self.0.as_ref().filter(|path| path.exists()).map_or(Ok(String::new()), fs::read_to_string)
    }

    fn write(&self, text: &str) -> io::Result<()> {
        let path =
            self.0.as_ref().ok_or_else(|| io::Error::other("there is no folder for application data"))?;
        store::write(path, text.as_bytes())
    }
}
