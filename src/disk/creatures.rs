//! Files of creatures: stat blocks, Foundry actors and bestiaries.

use super::files::{FileRef, has_ending};

use crate::input::{Problem, Source, tables};
use crate::scene::StatBlock;
use crate::stat_blocks;

impl FileRef {
    /// By what is in it, since scenes are TOML too and maps are JSON.
    pub fn holds_creatures(&self) -> bool {
        let is_text = has_ending(&self.path, &["txt", "md", "json", "toml"]);
        let Some(text) = is_text.then(|| self.read_text().ok()).flatten() else {
            return has_ending(&self.path, &["txt", "md"]);
        };
        if has_ending(&self.path, &["json"]) {
            return stat_blocks::is_actor(&text);
        }
        // A large scene is ruled out without parsing it.
        if has_ending(&self.path, &["toml"]) && tables::top_keys(&text).contains("wall") {
            return false;
        }
        match text.parse::<toml::Table>() {
            Ok(table) => {
                table.contains_key("creature") && table.keys().all(|key| key == "creature" || key == "format")
            }
            Err(_) => !has_ending(&self.path, &["toml"]),
        }
    }

    pub fn read_creatures(&self) -> Result<Vec<StatBlock>, Problem> {
        let text = self.read_text().map_err(|cause| self.blame(cause))?;
        stat_blocks::read(Source { name: &self.path.display().to_string(), text: &text })
    }
}
