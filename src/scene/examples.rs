//! The scenes that ship inside the program.

use super::Scene;
use crate::input::{Problem, Source};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Example {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($name:literal),+ $(,)?) => {
        &[$(Example { name: $name, text: include_str!(concat!("../../scenes/", $name, ".toml")) }),+]
    };
}

/// The first is the one that the window opens on.
pub(crate) const EXAMPLES: &[Example] = examples![
    "gatehouse",
    "tavern",
    "corridor",
    "magazine",
    "fire-in-the-arsenal",
    "proving-ground",
    "highway-robbery",
    "dragonsfire-bunker",
    "gonds-pipes",
    "goblin-horde",
    "boarding-party",
    "siege",
    "two-ships",
    "hold-the-bridge",
    "breach-the-gate",
    "short-handed",
    "hold-the-tollgate",
    "cross-the-ford",
];

const HOUSE_RULES: (&str, &str) =
    ("house/swivel-gun.toml", include_str!("../../scenes/house/swivel-gun.toml"));

impl Example {
    pub fn read(&self) -> Result<Scene, Problem> {
        Scene::read(Source { name: self.name, text: self.text }, &|_, path| Self::house_rules(path))
    }

    /// The house rulebook that an example names, for a copy of it that is not beside that file.
    pub fn house_rules(path: &str) -> Result<(String, String), String> {
        let (name, text) = HOUSE_RULES;
        if path == name {
            Ok((name.into(), text.into()))
        } else {
            Err(format!("there is no file `{path}` to read here"))
        }
    }
}
