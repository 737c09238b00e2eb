//! Everything that the panels, the map and the host can ask for.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::dialog::{Dialog, Floating, Next, Pick};
use super::host::Worth;
use super::notices::Notice;
use super::storage::{Memo, Stored, WorkId};
use super::tools::ToolCommand;
use super::viewpoint::ViewCommand;

use crate::disk::{FileRef, Work};
use crate::maps::Choices;
use crate::plugin::Gesture;
use crate::scene::{Edit, Scene, StatBlock, Version};
use crate::sim::Order;

#[derive(Message, Clone)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "some are for a page alone"))]
pub(crate) enum Command {
    Game(GameCommand),
    Dice(DiceReply),
    Tool(ToolCommand),
    View(ViewCommand),
    File(FileCommand),
    Import(ImportCommand),
    Creature(CreatureCommand),
    Ask(Dialog),
    Show(Floating, bool),
    Notify(Notice),
    DismissNotice,
    Remember(Memo, String),
    /// From the host: the stored scenes, and whether it can store more.
    Listed(Vec<Stored>),
    StorageTrouble(Option<String>),
}

impl Command {
    pub fn edit(edit: Edit) -> Self {
        GameCommand::Order(Order::Edit(edit)).into()
    }

    /// For files that were picked or dropped together.
    pub fn picked(pick: Pick, files: Vec<FileRef>) -> Option<Self> {
        let may_be_creatures = matches!(pick, Pick::Open | Pick::Import) && !files.is_empty();
        if matches!(pick, Pick::StatBlocks)
            || (may_be_creatures && files.iter().all(FileRef::holds_creatures))
        {
            return Some(CreatureCommand::Read(files).into());
        }
        Some(FileCommand::Picked(pick, FileRef::chief_of(files)?).into())
    }
}

#[derive(Clone)]
pub(crate) enum GameCommand {
    /// Rolled for the GM, or put to them a die at a time, as they have chosen.
    Order(Order),
    /// One of many small edits, which undo as one.
    Adjust(Edit, Gesture),
    Undo,
    Redo,
    /// Undoes or redoes until this many rounds have been played.
    GoToRound(u32),
    Play(bool),
    /// Takes up a rehearsed scene with one trial's dice, and plays it.
    Replay(Arc<Scene>, u64),
}

#[derive(Clone, Copy)]
pub(crate) enum DiceReply {
    Shows(u32),
    RollThis,
    RollTheRest,
    Back,
    Cancel,
}

#[derive(Clone)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "some are for a page alone"))]
pub(crate) enum FileCommand {
    /// Asks first if there is unsaved work.
    Leave(Next),
    LeaveAnyway(Next, Changes),
    /// With what to go on to, if the save works.
    Save(Option<Next>),
    Overwrite(PathBuf, Option<Next>),
    /// A page's Save as, with a name less its ending.
    Download(String, Option<Next>),
    CopyLink(Version),
    Pick(Pick),
    Picked(Pick, FileRef),
    ShowStored,
    DownloadStored(WorkId),
    Forget(WorkId),
    /// The host's answers to a fetch.
    Resume(WorkId, Arc<Work>, Worth),
    HandOver(Arc<Work>),
}

/// What becomes of the unsaved changes to a scene that is left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Changes {
    StayStored,
    Discarded,
}

#[derive(Clone)]
pub(crate) enum CreatureCommand {
    /// The host answers with a paste.
    AskForClipboard,
    Paste(String),
    Read(Vec<FileRef>),
    /// In the GM's bestiary, in place of any of that name.
    Keep(Vec<StatBlock>),
    Drop(Box<StatBlock>),
    /// Saves a copy of the GM's bestiary.
    Share(PathBuf),
}

#[derive(Clone)]
pub(crate) enum ImportCommand {
    Choose(ImportChoices),
    /// Reads the map again for the storey with this name.
    Level(String),
    /// Two corners of a box drawn on the picture, in squares.
    MarkSquare([Vec2; 2]),
    Cancel,
}

#[derive(Clone, PartialEq)]
pub(crate) struct ImportChoices {
    pub map: Choices,
    /// The name of a built-in rulebook.
    pub rules: Arc<str>,
    /// How many squares across the box is that the GM marks.
    pub marked_squares: u8,
}

macro_rules! commands_from {
    ($($variant:ident($kind:ty)),+) => {
        $(impl From<$kind> for Command {
            fn from(it: $kind) -> Self {
                Self::$variant(it)
            }
        })+
    };
}

commands_from!(
    Game(GameCommand),
    Dice(DiceReply),
    Tool(ToolCommand),
    View(ViewCommand),
    File(FileCommand),
    Import(ImportCommand),
    Creature(CreatureCommand),
    Ask(Dialog),
    Notify(Notice)
);
