//! Orders in.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::events::Refused;
use super::session::{Loaded, Played, Session, Shown};
use crate::dice::{Purpose, Thrown};
use crate::input::Problem;
use crate::rules::Rules;
use crate::sandbox::{Order, Shot};
use crate::scene::{Edit, Scene};
use crate::sim;

/// Something for the game to do. Each does what the [`Sandbox`](crate::Sandbox) method of the same name does, but
/// that turns and rounds are refused once the scene's drill is won or lost.
#[derive(Message, Debug, Clone)]
#[must_use]
pub struct Instruction {
    request: Request,
    thrown: Thrown,
}

/// One drag, stroke or spell of typing. Its edits undo as one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Gesture(pub u64);

#[derive(Debug, Clone)]
pub(crate) enum Request {
    Fire(Shot),
    GiveOrders(Vec<Order>),
    TakeTurn(Order),
    /// With its pieces looked up already.
    Order(sim::Order),
    /// A round that was gone back from, with the dice that it had, or else a new one.
    NextRound,
    Adjust(Edit, Gesture),
    Undo,
    Redo,
    /// Undoes or redoes until this many rounds have been played.
    GoToRound(u32),
    /// Takes up a rehearsed scene with one trial's dice.
    Replay(Arc<Scene>, u64),
    /// The house rulebook's file has changed.
    RereadRules(Rules),
    Load(Arc<Scene>),
}

impl Instruction {
    pub(crate) fn new(request: Request, thrown: Thrown) -> Self {
        Self { request, thrown }
    }

    /// Rolls a shot or blast, as if the gun were loaded, with its whole chain.
    pub fn fire(shot: Shot) -> Self {
        Self::new(Request::Fire(shot), Thrown::default())
    }

    /// Replaces the standing orders of each piece that is ordered here.
    pub fn give_orders(orders: impl IntoIterator<Item = Order>) -> Self {
        Self::new(Request::GiveOrders(orders.into_iter().collect()), Thrown::default())
    }

    /// One piece's turn in this round, now.
    pub fn take_turn(order: Order) -> Self {
        Self::new(Request::TakeTurn(order), Thrown::default())
    }

    /// Everyone who has not had a turn follows their orders or their tactic, and the round ends.
    pub fn play_round() -> Self {
        Self::new(Request::Order(sim::Order::Round), Thrown::default())
    }

    /// Takes back the last shot, turn, round or change of orders, dice and all. It writes no events.
    pub fn undo() -> Self {
        Self::new(Request::Undo, Thrown::default())
    }

    /// Does the last thing that was undone again. It writes no events.
    pub fn redo() -> Self {
        Self::new(Request::Redo, Thrown::default())
    }

    /// Dice from the table, as for [`Sandbox::fire`](crate::Sandbox::fire). The rest come from the seed.
    pub fn with_dice(self, thrown: &[(Purpose, u32)]) -> Self {
        Self { thrown: thrown.iter().copied().collect(), ..self }
    }

    /// Returns the turn, if it made one.
    fn carry_out(&self, session: &mut Session) -> Result<Option<sim::Turn>, Problem> {
        let game = &mut session.game;
        let order = match &self.request {
            Request::Fire(shot) => sim::Order::Act(shot.action(game.scene())?),
            Request::GiveOrders(orders) => sim::Order::Edit(Order::standing(orders, game.scene())?),
            Request::TakeTurn(order) => sim::Order::Turn(order.in_scene(game.scene())?),
            Request::Order(order) => order.clone(),
            Request::NextRound => match game.redo_round() {
                Some(turn) => return Ok(Some(turn.clone())),
                None => sim::Order::Round,
            },
            Request::Adjust(edit, _) => sim::Order::Edit(edit.clone()),
            Request::Replay(scene, seed) => return game.replay(scene, *seed).map(|()| None),
            Request::Undo => return no_turn(game.undo()),
            Request::Redo => return no_turn(game.redo()),
            Request::GoToRound(rounds_played) => {
                game.go_to_round(*rounds_played);
                return Ok(None);
            }
            Request::RereadRules(rules) => {
                game.reread_rules(rules.clone());
                return Ok(None);
            }
            Request::Load(scene) => {
                session.load(scene.clone());
                return Ok(None);
            }
        };
        session.check(&order)?;
        session.game.order(order, self.thrown.clone()).cloned().map(Some)
    }
}

fn no_turn(was_done: bool) -> Result<Option<sim::Turn>, Problem> {
    if was_done { Ok(None) } else { Err(Problem::new("there is nothing to undo or redo")) }
}

pub(super) fn resolve(
    mut instructions: MessageReader<Instruction>,
    (mut session, mut shown): (ResMut<Session>, ResMut<Shown>),
    (mut played, mut refused): (MessageWriter<Played>, MessageWriter<Refused>),
    mut last_gesture: Local<Option<Gesture>>,
    mut commands: Commands,
) {
    for instruction in instructions.read() {
        match instruction.carry_out(&mut session) {
            Ok(turn) => drop(played.write_batch(turn.map(Played))),
            Err(problem) => {
                refused.write(Refused { problem });
                continue;
            }
        }
        let gesture =
            if let Request::Adjust(_, gesture) = instruction.request { Some(gesture) } else { None };
        if std::mem::replace(&mut *last_gesture, gesture).is_some_and(|last| Some(last) == gesture) {
            session.game.merge_last();
        }
        if let Request::Load(_) = instruction.request {
            commands.trigger(Loaded);
        }
    }
    if !Arc::ptr_eq(&shown.scene, session.game.scene()) {
        *shown = Shown { scene: session.game.scene().clone(), revision: shown.revision + 1 };
    }
}
