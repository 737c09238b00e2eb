//! From the GM's orders to the game's instructions.

use bevy::prelude::*;

use super::command::GameCommand;
use super::drill::{Playback, objective};
use super::notices::{Notice, Notices};
use super::table_dice::TableDice;
use super::tools::{Tool, ToolState};
use crate::plugin::{Instruction, Request, Session};
use crate::report::titles::title;
use crate::scene::Edit;
use crate::sim::Order;

pub(super) fn apply(
    In(command): In<GameCommand>,
    (mut session, tools): (ResMut<Session>, Res<ToolState>),
    (mut dice, mut playback, mut notices): (ResMut<TableDice>, ResMut<Playback>, ResMut<Notices>),
    mut instructions: MessageWriter<Instruction>,
) {
    let mut request = |request| _ = instructions.write(Instruction::new(request, default()));
    let scene = session.game.scene().clone();
    // To run the clock with an objective on show is to accept it.
    let runs_the_clock =
        matches!(command, GameCommand::Order(Order::Round | Order::Turn(_)) | GameCommand::Play(true));
    if runs_the_clock
        && tools.tool == Tool::Orders
        && scene.setting.drill.is_none()
        && let Some(drill) = objective(&scene)
    {
        request(Request::Order(Order::Edit(Edit::setting(scene.setting_with(drill)))));
    }
    match command {
        GameCommand::Order(order) if tools.types_dice && dice.begin(&mut session, &order) => {}
        GameCommand::Order(Order::Round) => request(Request::NextRound),
        GameCommand::Order(order) => request(Request::Order(order)),
        GameCommand::Adjust(edit, gesture) => request(Request::Adjust(edit, gesture)),
        GameCommand::Undo | GameCommand::Redo if tools.tool == Tool::Import => {
            notices.show(Notice::Warning("While importing, the map follows the choices on the right".into()));
        }
        GameCommand::Undo => {
            if let Some(turn) = session.game.past().last() {
                let has_dice = turn.entries.iter().any(|it| !it.rolls.is_empty());
                let dice = if has_dice { " Doing it again rolls the same dice." } else { "" };
                notices.show(Notice::News(format!("Undid {}.{dice}", title(turn))));
            }
            request(Request::Undo);
        }
        GameCommand::Redo => {
            if let Some(turn) = session.game.future().next() {
                notices.show(Notice::News(format!("Redid {}.", title(turn))));
            }
            request(Request::Redo);
        }
        GameCommand::GoToRound(rounds_played) => {
            playback.playing = false;
            request(Request::GoToRound(rounds_played));
        }
        GameCommand::Play(playing) => playback.playing = playing,
        GameCommand::Replay(scene, seed) => {
            playback.playing = true;
            request(Request::Replay(scene, seed));
        }
    }
}
