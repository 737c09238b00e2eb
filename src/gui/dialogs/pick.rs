//! A file that the GM is to choose, and what it is for.

use std::path::PathBuf;

use crate::diagram::Style;
use crate::disk::{self, Export};
use crate::gui::Command;
use crate::gui::command::Next;
use crate::maps::ENDINGS;
use crate::sim::Action;

const PICTURES: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

#[derive(Clone)]
pub(in crate::gui) enum Pick {
    Open,
    Import,
    HouseRules,
    Picture,
    SaveAs(Option<Next>),
    Export(Export, Option<Action>, Style),
}

impl Pick {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a scene, a map or a picture",
            Self::Import => "Import a map or a picture",
            Self::HouseRules => "Use a house rulebook",
            Self::Picture => "Choose the map's picture",
            Self::SaveAs(_) => "Save the scene",
            Self::Export(..) => "Export",
        }
    }

    pub fn endings(&self) -> Vec<&'static str> {
        match self {
            Self::Open => ["toml"].into_iter().chain(ENDINGS).collect(),
            Self::Import => ENDINGS.into(),
            Self::Picture => PICTURES.into(),
            Self::HouseRules | Self::SaveAs(_) => vec!["toml"],
            Self::Export(kind, ..) => vec![kind.word()],
        }
    }

    /// `None` for a file that is to be read.
    pub fn name_to_save(&self, stem: &str) -> Option<String> {
        let purpose = match self {
            Self::SaveAs(_) => "",
            Self::Export(Export::Tabletop, ..) => "-played",
            Self::Export(_, _, style) if style.for_players => "-players",
            Self::Export(..) => "-diagram",
            _ => return None,
        };
        Some(format!("{stem}{purpose}.{}", self.endings()[0]))
    }

    pub fn command(&self, path: PathBuf) -> Command {
        match self.clone() {
            Self::Open | Self::Import => Command::Leave(Next::File(path)),
            Self::HouseRules => Command::UseHouseRules(path),
            Self::Picture => Command::UsePicture(path),
            Self::SaveAs(then) => Command::SaveAs(path, then),
            Self::Export(_, action, style) => Command::Export(path, action, style),
        }
    }

    /// Of several files that come together, the one that names the others.
    pub fn chief_of(paths: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
        let is_picture = |path: &PathBuf| {
            path.extension().is_some_and(|it| PICTURES.iter().any(|end| it.eq_ignore_ascii_case(end)))
        };
        paths.min_by_key(|path| (is_picture(path), !disk::is_map(path) && disk::is_rulebook(path)))
    }
}
