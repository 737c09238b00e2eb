//! The first floor: what the window knows, and the commands that change it.
//!
//! The floors above read these resources, and change them only by sending a [`Command`]. The one exception is
//! [`Pointer`], which is input.

mod apply;
mod apply_files;
mod apply_game;
mod area;
mod audience;
mod background;
mod command;
mod creatures;
mod dialog;
mod document;
mod drill;
mod export;
mod forecast;
mod gaps;
mod host;
mod house_rules;
mod importing;
mod keeping;
mod notices;
mod phase;
mod picking;
mod pointer;
mod portraits;
mod redraw;
mod route;
mod selection;
mod storage;
mod table_dice;
mod tools;
mod viewpoint;

use bevy::prelude::*;

pub(crate) use self::area::AreaChoice;
pub(crate) use self::audience::{Audience, PlayersView};
pub(crate) use self::background::Background;
pub(crate) use self::command::{
    Changes, Command, CreatureCommand, DiceReply, FileCommand, GameCommand, ImportChoices, ImportCommand,
};
pub(crate) use self::creatures::{BestiaryStore, Creatures, TextStore};
pub(crate) use self::dialog::{Dialog, Floating, Next, OpenWindows, Pick};
pub(crate) use self::document::Document;
pub(crate) use self::drill::{Playback, Situation, objective};
pub(crate) use self::forecast::Forecast;
pub(crate) use self::gaps::Gaps;
#[cfg(any(test, target_family = "wasm"))]
pub(crate) use self::host::FetchFor;
pub(crate) use self::host::{HostRequest, Platform, Touchscreen, Worth};
pub(crate) use self::importing::{Draft, Importing};
pub(crate) use self::notices::{Notice, Notices};
pub(crate) use self::phase::Phase;
pub(crate) use self::picking::{
    action_at, measure, piece_at, piece_under, point_at, section_at, snapped, square_at, stack_at, thing_at,
    things_in,
};
pub(crate) use self::pointer::{Drag, Pointer, PointerEvent};
pub(crate) use self::portraits::TokenPictures;
pub(crate) use self::redraw::Redraw;
pub(crate) use self::route::DraggedRoute;
pub(crate) use self::selection::{Selection, Thing};
#[cfg(target_family = "wasm")]
pub(crate) use self::storage::noise;
pub(crate) use self::storage::{Memo, Memos, Storage, Stored, WorkId};
pub(crate) use self::table_dice::{Question, TableDice, Throwing};
pub(crate) use self::tools::{
    Asking, Given, Pending, PlacedSide, Stamp, Tool, ToolCommand, ToolSettings, ToolState,
};
pub(crate) use self::viewpoint::{ViewCommand, Viewpoint};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<pointer::Pointer>()
        .add_plugins((phase::plugin, redraw::plugin, host::plugin, apply::plugin, notices::plugin))
        .add_plugins((viewpoint::plugin, forecast::plugin, gaps::plugin, audience::plugin))
        .add_plugins((drill::plugin, table_dice::plugin, creatures::plugin, portraits::plugin, route::plugin))
        .add_plugins((
            apply_files::plugin,
            keeping::plugin,
            importing::plugin,
            export::plugin,
            house_rules::plugin,
        ));
}
