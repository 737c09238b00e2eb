//! What came of a round, and of many trials of a plan.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Event;
use crate::advice::Rehearsed;
use crate::scene::Scene;
use crate::sim::{Ending, Turn};

/// A round, or one turn of it, as it fell.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// Counting from 1.
    pub round: u32,
    /// All that happened, in order.
    pub events: Vec<Event>,
    /// How each piece stands afterwards.
    pub pieces: Vec<PieceState>,
    /// How the scene's `[drill]` has ended, if it has one and it has.
    pub ending: Option<Ending>,
}

/// Where a piece is, and what it has left. It serialises as one of the `pieces` of `run`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PieceState {
    /// Its id in the scene.
    pub id: String,
    /// Its top left square.
    pub at: [i32; 2],
    /// Of its feet, above level 0.
    pub elevation_ft: f64,
    /// For a creature or container. It may be negative.
    pub hp: Option<i32>,
}

impl PieceState {
    pub(crate) fn of_all(scene: &Scene) -> Vec<Self> {
        let each = scene.pieces.iter();
        each.map(|it| Self {
            id: it.label.id.to_string(),
            at: it.place.at.into(),
            elevation_ft: scene.walls.body(it.place).feet.as_feet(),
            hp: scene.hp_of(it),
        })
        .collect()
    }
}

impl Played {
    pub(crate) fn new(turn: &Turn) -> Self {
        let cast = turn.cast();
        let events = turn.entries.iter().map(|entry| Event::new(&cast, entry)).collect();
        Self { round: turn.round(), events, pieces: PieceState::of_all(&turn.after), ending: None }
    }

    /// The piece with this id.
    pub fn piece(&self, id: &str) -> Option<&PieceState> {
        self.pieces.iter().find(|piece| piece.id == id)
    }
}

/// How a plan did over many trials. The figures have the names that they have in the JSON of `simulate`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlanOdds {
    /// The plan's name.
    pub id: String,
    /// The chance that the objective is met in time.
    pub win: f64,
    /// The side's shots before anyone's first blow.
    pub shots_before_contact: f64,
    /// The side's creatures who end down or unconscious.
    pub crew_lost: f64,
    /// The chance that one of its guns ends up broken or worse.
    pub gun_burst: f64,
    /// The powder in the shots that it fired.
    pub powder_used: f64,
    /// The 95% interval of each figure above.
    pub intervals: BTreeMap<&'static str, [f64; 2]>,
    /// With the plan adopted, this [`seed`](crate::Sandbox::seed) plays a trial of middling luck again.
    pub typical_seed: u64,
}

impl PlanOdds {
    pub(crate) fn new(plan: &Rehearsed) -> Self {
        let figures = Rehearsed::COLUMNS.into_iter().zip(plan.figures());
        Self {
            id: plan.name.to_string(),
            win: plan.win.value,
            shots_before_contact: plan.shots_before_contact.value,
            crew_lost: plan.crew_lost.value,
            gun_burst: plan.gun_burst.value,
            powder_used: plan.powder_used.value,
            intervals: figures.filter_map(|((key, ..), figure)| Some((key, figure.interval?))).collect(),
            typical_seed: plan.seeds.typical,
        }
    }
}
