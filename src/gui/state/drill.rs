//! How the drill stands, and playing it by itself.

use std::time::Duration;

use bevy::prelude::*;

use super::dialog::Dialog;
use super::phase::Phase;
use super::redraw::Redraw;
use super::tools::ToolState;
use crate::grid::Square;
use crate::plugin::{Instruction, Loaded, Request, Session, Shown};
use crate::scene::{Drill, PieceId, Scene};
use crate::sim::{Choice, Ending, TurnOptions};

const ROUND_LASTS: Duration = Duration::from_millis(700);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .init_resource::<Situation>()
        .add_observer(|_: On<Loaded>, mut playback: ResMut<Playback>| playback.playing = false)
        .add_systems(Update, (survey, play_on).chain().in_set(Phase::Derive));
}

/// The scene's own, or else a plain fight if there are two sides to have one.
pub(crate) fn objective(scene: &Scene) -> Option<Drill> {
    scene.drill().filter(|_| scene.setting.drill.is_some() || scene.sides().len() > 1)
}

#[derive(Resource, Default)]
pub(crate) struct Playback {
    pub playing: bool,
    last_round: Duration,
}

/// How the drill stands, and what the selected piece can do.
#[derive(Resource, Default)]
pub(crate) struct Situation {
    /// The scene's revision, and the actor.
    asked: Option<(u64, Option<PieceId>)>,
    pub ending: Option<Ending>,
    pub reach: Vec<Square>,
    pub choices: Vec<Choice>,
    pub turns: TurnOptions,
}

fn survey(
    tools: Res<ToolState>,
    shown: Res<Shown>,
    mut session: ResMut<Session>,
    mut situation: ResMut<Situation>,
) {
    let asked = Some((shown.revision, tools.actor()));
    if situation.asked == asked {
        return;
    }
    let (ending, sim) = (session.game.ending(), session.game.sim());
    let (reach, choices) =
        tools.actor().map(|id| (sim.within_one_move(id), sim.choices(id))).unwrap_or_default();
    *situation = Situation { asked, ending, reach, choices, turns: sim.turn_options() };
}

/// It waits while a dialog is open, since Pause cannot be reached then.
fn play_on(
    mut playback: ResMut<Playback>,
    (situation, shown, dialog): (Res<Situation>, Res<Shown>, Res<Dialog>),
    (time, mut redraw): (Res<Time<Real>>, ResMut<Redraw>),
    mut instructions: MessageWriter<Instruction>,
) {
    playback.playing &= situation.ending.is_none() && shown.scene.setting.rounds_played < Drill::MOST_ROUNDS;
    if !playback.playing || !matches!(*dialog, Dialog::None) {
        return;
    }
    match ROUND_LASTS.checked_sub(time.elapsed() - playback.last_round) {
        Some(left) => redraw.wake_in(left),
        None => {
            playback.last_round = time.elapsed();
            instructions.write(Instruction::new(Request::NextRound, default()));
            redraw.keep_drawing();
        }
    }
}
