//! The game behind the window, and the commands that change it.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui;

use super::desk::Hand;
use super::dialogs::{Notices, TypedDice};
use super::drill::Playback;
use super::{Command, Phase};
use crate::dice::Thrown;
use crate::scene::Scene;
use crate::sim::{Game, Order, Turn};

pub(super) fn plugin(app: &mut App) {
    let scene = app.world().resource::<Session>().game.scene().clone();
    app.insert_resource(Shown { scene: scene.clone(), revision: 0 })
        .add_systems(Startup, move |mut commands: Commands| commands.trigger(Opening(scene.clone())))
        .add_observer(start_game)
        .add_systems(Update, (obey, publish).chain().in_set(Phase::Obey));
}

#[derive(Resource)]
pub(super) struct Session {
    pub game: Game,
    seed: u64,
    /// The widget or stroke behind the last order, if more of the same should join it.
    adjusting: Option<egui::Id>,
}

impl Session {
    pub fn new(scene: Arc<Scene>, seed: u64) -> Self {
        Self { game: Game::new(scene, seed), seed, adjusting: None }
    }
}

/// The scene as views see it. Unlike [`Session`], it is marked changed only when it has changed.
#[derive(Resource)]
pub(super) struct Shown {
    pub scene: Arc<Scene>,
    pub revision: u64,
}

/// Another scene is taking the place of the open one.
#[derive(Event)]
pub(super) struct Opening(pub Arc<Scene>);

/// An order has just been carried out.
#[derive(Event)]
pub(super) struct Played(pub Turn);

fn start_game(opening: On<Opening>, mut session: ResMut<Session>, mut shown: ResMut<Shown>) {
    session.game = Game::new(opening.0.clone(), session.seed);
    (session.seed, session.adjusting) = (session.seed.wrapping_add(1), None);
    *shown = Shown { scene: opening.0.clone(), revision: shown.revision + 1 };
}

fn obey(
    mut inbox: MessageReader<Command>,
    mut session: ResMut<Session>,
    hand: Res<Hand>,
    mut typed: ResMut<TypedDice>,
    mut notices: ResMut<Notices>,
    mut playback: ResMut<Playback>,
    mut commands: Commands,
) {
    let Session { game, adjusting, .. } = &mut *session;
    for command in inbox.read().cloned() {
        let (order, thrown, by) = match command {
            Command::Order(order) if hand.types_dice && typed.begin(game, &order) => continue,
            Command::Order(order) => (order, Thrown::default(), None),
            Command::OrderWith(order, thrown) => (order, thrown, None),
            Command::Adjust(edit, by) => (Order::Edit(edit), Thrown::default(), Some(by)),
            Command::Undo | Command::Redo => {
                *adjusting = None;
                if matches!(command, Command::Undo) {
                    game.undo()
                } else {
                    game.redo()
                };
                continue;
            }
            Command::GoToRound(rounds) => {
                game.go_to_round(rounds);
                continue;
            }
            Command::Replay(scene, seed) => {
                game.replay(&scene, seed).err().iter().for_each(|problem| notices.refuse(problem));
                playback.playing = true;
                continue;
            }
            _ => continue,
        };
        match game.order(order, thrown) {
            Ok(turn) => commands.trigger(Played(turn.clone())),
            Err(problem) => {
                notices.refuse(&problem);
                continue;
            }
        }
        if std::mem::replace(adjusting, by).is_some_and(|last| Some(last) == by) {
            game.merge_last();
        }
    }
}

fn publish(session: Res<Session>, mut shown: ResMut<Shown>) {
    if !Arc::ptr_eq(&shown.scene, session.game.scene()) {
        *shown = Shown { scene: session.game.scene().clone(), revision: shown.revision + 1 };
    }
}
