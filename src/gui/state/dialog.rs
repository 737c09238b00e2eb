//! What is open over the map, and the files that the GM is asked to choose.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use indexmap::IndexSet;

use super::storage::{Stored, WorkId};

use crate::disk::{Contents, Export, FileRef};
use crate::grid::MapSize;
use crate::input::Problem;
use crate::maps::ENDINGS;
use crate::report::rule_help::Rule;
use crate::rules::ItemId;
use crate::scene::{Example, PieceId, Plan, Scene, Version};

/// The one question that the GM must answer before going on.
#[derive(Resource, Clone, Default)]
pub(crate) enum Dialog {
    #[default]
    None,
    Gallery,
    New,
    Export,
    /// What was written, and what is not in it.
    Exported(String, Vec<String>),
    Link,
    /// A page has no file browser to ask for a name with.
    SaveAs(Option<Next>),
    StoredScenes,
    Forget(Stored),
    /// Work that was left unsaved, and its scene's name.
    Recover(WorkId, String),
    Unsaved(Next),
    /// The scene's file, and what to go on to after saving.
    ChangedElsewhere(PathBuf, Option<Next>),
    MissingPicture(Arc<str>),
    ReplacePlan(Plan),
    /// A rehearsed scene, and a trial's seed.
    Replay(Arc<Scene>, u64),
    /// Damage, healing or a condition for these.
    Change(Vec<PieceId>),
    /// A weapon to make another from or to change, and whoever is holding it.
    Gun(ItemId, Option<PieceId>),
    Rule(Rule),
    Problem(Problem),
}

/// A window that stays open while the GM works.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Floating {
    Armoury,
    Quartermaster,
    Rulings,
    Plans,
    Help,
    /// The second screen.
    Players,
}

#[derive(Resource, Default)]
pub(crate) struct OpenWindows(pub(super) IndexSet<Floating>);

impl OpenWindows {
    pub fn has(&self, window: Floating) -> bool {
        self.0.contains(&window)
    }

    /// The last to be opened over the map.
    pub fn latest(&self) -> Option<Floating> {
        self.0.iter().rev().copied().find(|it| *it != Floating::Players)
    }
}

/// What takes the open scene's place.
#[derive(Clone)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "some are for a page alone"))]
pub(crate) enum Next {
    Blank(MapSize),
    Example(&'static Example),
    /// A scene, or a map to import.
    File(FileRef),
    Stored(WorkId),
    /// The text of a scene that came in an address.
    Link(String),
    Quit,
}

/// A file that the GM is to choose, and what it is for.
#[derive(Clone)]
pub(crate) enum Pick {
    Open,
    Import,
    HouseRules,
    Picture,
    /// For these tokens.
    Portrait(Vec<PieceId>),
    StatBlocks,
    SaveAs(Option<Next>),
    HouseRulesToSave,
    CopyToShare,
    BestiaryToShare,
    Export(Export, Contents),
}

impl Pick {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a scene, a map or a picture",
            Self::Import => "Import a map or a picture",
            Self::HouseRules => "Use a house rulebook",
            Self::Picture => "Choose the map's picture",
            Self::Portrait(_) => "Choose a token's picture",
            Self::HouseRulesToSave => "Save the house rulebook",
            Self::StatBlocks => "Open stat blocks, a Foundry actor or a bestiary",
            Self::BestiaryToShare => "Save your bestiary to share",
            Self::SaveAs(_) => "Save the scene",
            Self::CopyToShare => "Save a copy to share",
            Self::Export(..) => "Export",
        }
    }

    pub fn endings(&self) -> Vec<&'static str> {
        match self {
            Self::Open => ["toml", "zip"].into_iter().chain(ENDINGS).collect(),
            Self::Import => ENDINGS.into(),
            Self::Picture | Self::Portrait(_) => FileRef::PICTURES.into(),
            Self::StatBlocks => vec!["txt", "md", "json", "toml"],
            Self::HouseRules | Self::HouseRulesToSave | Self::SaveAs(_) | Self::BestiaryToShare => {
                vec!["toml"]
            }
            Self::CopyToShare => vec!["zip"],
            Self::Export(kind, ..) => vec![kind.word()],
        }
    }

    /// `None` for a file that is to be read.
    pub fn name_to_save(&self, stem: &str) -> Option<String> {
        let purpose = match self {
            Self::SaveAs(_) | Self::CopyToShare => "",
            Self::Export(_, contents) if contents.style.version == Version::Players => "-players",
            Self::Export(..) => "-gm",
            Self::BestiaryToShare => return Some("bestiary.toml".into()),
            Self::HouseRulesToSave => return Some("house-rules.toml".into()),
            Self::Open
            | Self::Import
            | Self::HouseRules
            | Self::Picture
            | Self::Portrait(_)
            | Self::StatBlocks => return None,
        };
        Some(format!("{stem}{purpose}.{}", self.endings()[0]))
    }
}
