//! Rehearsing: orders by hand or standing, playback, the timeline, and plans.

mod orders;
mod plans;
mod timeline;

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) use self::orders::give;
pub(super) use self::timeline::show as timeline;
use super::desk::{Hand, Thing, Tool};
use super::pace::Pace;
use super::session::{Opening, Session, Shown};
use super::{Command, Layout, Phase};
use crate::grid::Square;
use crate::scene::{Mark, PieceId, StandingOrder, Verb};
use crate::sim::{Ending, Order, Refusal};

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
    /// For each verb, why it cannot be done this turn.
    objections: Vec<Option<Refusal>>,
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
    let (scene, actor) = (&shown.scene, actor(&hand));
    if situation.asked == Some((shown.revision, actor)) {
        return;
    }
    let sim = session.game.sim();
    let ending = scene.setting.drill.as_ref().and_then(|drill| sim.standing(drill).ending);
    *situation = Situation { asked: Some((shown.revision, actor)), ending, ..default() };
    let Some(piece) = actor.and_then(|id| scene.piece(id)) else { return };
    let can_act = sim.objection(&StandingOrder::new(piece.id, Verb::Wait, None)).is_none();
    let reach = if can_act { sim.within_one_move(piece.id) } else { Vec::new() };
    // An order that needs a mark can be given if it can be given for any.
    let objection = |&verb: &Verb| {
        let pieces = scene
            .pieces
            .iter()
            .filter(|it| it.container.is_some() || it.crew.is_some())
            .take(50)
            .map(|it| Mark::Piece(it.id));
        let marks: Vec<_> = match verb {
            Verb::Move => reach.iter().rev().take(1).map(|square| Some(Mark::Square(*square))).collect(),
            Verb::Light | Verb::Serve => pieces.map(Some).collect(),
            Verb::Fire | Verb::Throw => vec![
                None,
                Some(Mark::Square(
                    piece.place.at.offset(if piece.place.at.x > 0 { -1 } else { piece.place.span }, 0),
                )),
            ],
            _ => Vec::new(),
        };
        let objections =
            marks.into_iter().chain([None]).map(|at| sim.objection(&StandingOrder::new(piece.id, verb, at)));
        objections.collect::<Option<Vec<_>>>()?.first().copied()
    };
    situation.objections = Verb::ALL.iter().map(objection).collect();
    situation.reach = reach;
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
