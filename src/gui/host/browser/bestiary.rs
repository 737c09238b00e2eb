//! The GM's bestiary, in the browser's storage.

use std::io;

use super::js;
use crate::gui::state::TextStore;

pub(super) struct StoredBestiary;

impl TextStore for StoredBestiary {
    fn name(&self) -> String {
        "your bestiary".into()
    }

    fn read(&self) -> io::Result<String> {
        Ok(js::read_bestiary().unwrap_or_default())
    }

    fn write(&self, text: &str) -> io::Result<()> {
        let refused = || io::Error::other("the browser's storage is full or switched off");
        js::write_bestiary(text).then_some(()).ok_or_else(refused)
    }
}
