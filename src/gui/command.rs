//! Everything that the panels and the map can ask for.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui;

use crate::diagram::Style;
use crate::dice::Thrown;
use crate::grid::MapSize;
use crate::rules::Rules;
use crate::scene::{Edit, Example, Scene};
use crate::sim::{Action, Order};

#[derive(Message, Clone)]
pub(super) enum Command {
    /// Rolled for the GM, or put to them a die at a time, as they have chosen.
    Order(Order),
    /// With the dice that the GM has typed.
    OrderWith(Order, Thrown),
    /// One of many small edits by one widget or stroke, which undo as one.
    Adjust(Edit, egui::Id),
    Undo,
    Redo,
    /// Undoes or redoes until this many rounds have been played.
    GoToRound(u32),
    /// Takes up a rehearsed scene with one trial's dice, and plays it.
    Replay(std::sync::Arc<Scene>, u64),

    /// Asks first if there is unsaved work.
    Leave(Next),
    LeaveAnyway(Next),
    /// With what to go on to, if the save works.
    Save(Option<Next>),
    SaveAs(PathBuf, Option<Next>),
    UseHouseRules(PathBuf),
    /// The house rulebook's file has changed.
    RereadRules(Rules),
    UsePicture(PathBuf),
    /// Two corners of a box drawn on a picture that is being imported, in squares.
    MarkSquare([Vec2; 2]),
    Export(PathBuf, Option<Action>, Style),
    ShareLink,
}

impl Command {
    pub fn edit(edit: Edit) -> Self {
        Self::Order(Order::Edit(edit))
    }
}

/// What takes the open scene's place.
#[derive(Clone)]
pub(super) enum Next {
    Blank(MapSize),
    Example(&'static Example),
    /// A scene, or a map to import.
    File(PathBuf),
    /// Work that was left unsaved, by the file that it was kept in.
    Recovered(PathBuf),
    Quit,
}
