//! Reading and saving files, for the commands and the window. Nothing below this touches the disk.

// Each module uses only those above it.
pub(crate) mod store;

mod files;

pub(crate) mod archive;

mod creatures;

mod opened;

mod companions;

mod save;

mod export;

mod import;

mod work;

#[cfg(test)]
mod secrecy;

#[cfg(any(test, target_family = "wasm"))]
mod first_site;

use std::path::Path;

pub(crate) use self::export::{Contents, Export, Exported, is_a_spare_diagram};
#[cfg(any(target_family = "wasm", all(test, feature = "gui")))]
pub(crate) use self::files::Bundle;
pub(crate) use self::files::{FileRef, is_map};
pub(crate) use self::import::survey;
pub(crate) use self::opened::Opened;
pub(crate) use self::work::Work;
use crate::input::{Problem, choose};
use crate::rules::Rules;
use crate::scene::EXAMPLES;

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
    Opened::read(&FileRef::on_disk(path))
}

/// What house rules are known by once they have been changed here, until they are saved.
pub(crate) fn unsaved_rules_path(rules: &Rules) -> String {
    let stem = rules.house_files().next().map_or("house-rules".into(), |it| FileRef::on_disk(it).stem());
    format!("{}/{stem}.toml", companions::KEPT)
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
    FileRef::on_disk(name).read_rules()
}
