//! Rehearsing: orders by hand or standing, playback, the timeline, and plans.

mod orders;
mod pending;
mod plans;
mod standing_orders;
mod timeline;

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) use self::pending::answer;
pub(super) use self::timeline::show as timeline;
use super::desk::{Hand, Thing, Tool};
use super::pace::Pace;
use super::session::{Opening, Session, Shown};
use super::{Command, Layout, Phase};
use crate::grid::Square;
use crate::scene::PieceId;
use crate::sim::{Choice, Ending, Order};

const ROUND_LASTS: Duration = Duration::from_millis(700);

pub(super) fn plugin(app: &mut App) {
    let ordering = |hand: Res<Hand>| hand.tool == Tool::Orders;
    app.init_resource::<Playback>()
        .init_resource::<Situation>()
        .add_observer(|_: On<Opening>, mut playback: ResMut<Playback>| playback.playing = false)
        .add_plugins(plans::plugin)
        .add_systems(Update, (survey, play_on).chain().in_set(Phase::Forecast))
        .add_systems(EguiPrimaryContextPass, orders::show.in_set(Layout::Right).run_if(ordering));
}

#[derive(Resource, Default)]
pub(super) struct Playback {
    pub playing: bool,
    last_round: Duration,
}

/// How the drill stands, and what the selected piece can do.
#[derive(Resource, Default)]
pub(super) struct Situation {
    /// The scene's revision, and the actor.
    asked: Option<(u64, Option<PieceId>)>,
    pub ending: Option<Ending>,
    pub reach: Vec<Square>,
    choices: Vec<Choice>,
}

fn actor(hand: &Hand) -> Option<PieceId> {
    match hand.selected.only() {
        Some(Thing::Piece(id)) if hand.tool == Tool::Orders => Some(id),
        _ => None,
    }
}

fn survey(
    hand: Res<Hand>,
    shown: Res<Shown>,
    mut session: ResMut<Session>,
    mut situation: ResMut<Situation>,
) {
    let asked = Some((shown.revision, actor(&hand)));
    if situation.asked == asked {
        return;
    }
    let (ending, sim) = (session.game.ending(), session.game.sim());
    let (reach, choices) =
        actor(&hand).map(|id| (sim.within_one_move(id), sim.choices(id))).unwrap_or_default();
    *situation = Situation { asked, ending, reach, choices };
}

/// Undo restores the dice, so a round that is played again unchanged comes out the same.
fn play_on(
    mut playback: ResMut<Playback>,
    situation: Res<Situation>,
    session: Res<Session>,
    time: Res<Time<Real>>,
    mut pace: ResMut<Pace>,
    mut outbox: MessageWriter<Command>,
) {
    let scene = session.game.scene();
    let unstated =
        scene.setting.drill.is_none() && scene.setting.rounds_played >= crate::scene::Drill::MOST_ROUNDS;
    playback.playing &= situation.ending.is_none() && !unstated;
    if !playback.playing {
        return;
    }
    match ROUND_LASTS.checked_sub(time.elapsed() - playback.last_round) {
        Some(left) => pace.wake_in(left),
        None => {
            playback.last_round = time.elapsed();
            outbox.write(Command::OrderWith(Order::Round, default()));
        }
    }
}
