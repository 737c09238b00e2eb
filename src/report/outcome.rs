//! What came of rolling a shot.

use indexmap::IndexMap;
use serde::Serialize;

use super::events::tell;
use crate::dice::{self, Purpose};
use crate::scene::{PieceId, Scene};
use crate::sim::{self, Entry, Turn};

/// One shot or blast as it fell. It serialises as the JSON of `fire`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Everything that it could have reached, and anything else that it hurt.
    pub targets: Vec<Struck>,
    /// The firer or gunner, if there is one.
    pub firer: Option<Struck>,
    /// What a failed gun now needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repair: Option<Repair>,
    /// All that happened, in order.
    pub events: Vec<Event>,
    /// What would have kept it from happening in a drill, such as a stunned gunner. The wording may change.
    pub warnings: Vec<String>,
}

/// A creature or container after the shot.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Struck {
    /// Its id in the scene.
    pub id: String,
    /// All that it took, after any hardness.
    pub damage: u32,
    /// The hit points that it has left, which may be negative.
    pub hp: i32,
    /// For a container, whether it went off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detonated: Option<bool>,
    /// The conditions that it now has.
    pub conditions: Vec<&'static str>,
}

/// The work that a failed gun needs.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Repair {
    /// Of the one Craft check that is allowed.
    pub dc: u32,
    /// Rounded up.
    pub hours: u32,
}

/// One thing that happened.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// Such as `fired`, `hit` or `breached`.
    pub kind: &'static str,
    /// The id of the gun, creature or container whose action it is part of.
    pub by: Option<String>,
    /// The id of the piece that it happens to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// A sentence for people. Its wording may change.
    pub text: String,
    /// The dice that decided it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
}

/// One roll of the dice.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Roll {
    /// What it was for.
    pub purpose: Purpose,
    /// Such as `10d20+20`.
    pub dice: String,
    /// Each die, or a typed total by itself.
    pub faces: Vec<u32>,
    /// With the dice's own bonus, but no other modifier.
    pub total: u32,
    /// Whether it was thrown at the table.
    pub typed: bool,
}

impl From<&dice::Roll> for Roll {
    fn from(roll: &dice::Roll) -> Self {
        let (purpose, total) = (roll.purpose, roll.total);
        Self {
            purpose,
            dice: roll.dice.to_string(),
            faces: roll.faces().collect(),
            total,
            typed: roll.typed(),
        }
    }
}

impl Event {
    pub(crate) fn new(scene: &Scene, entry: &Entry) -> Self {
        let (told, id) = (tell(scene, entry), |id: PieceId| scene.id_of(id).to_owned());
        let rolls = entry.rolls.iter().map(Roll::from).collect();
        Self { kind: told.kind, by: entry.by.map(id), target: told.target.map(id), text: told.text, rolls }
    }
}

impl Outcome {
    /// `previewed` are listed even if the dice never got to them.
    pub(crate) fn new(turn: &Turn, previewed: impl Iterator<Item = PieceId>, warnings: Vec<String>) -> Self {
        let gunner = turn.footprints.first().and_then(|footprint| footprint.gunner);
        let reached = turn.footprints.iter().flat_map(|footprint| &footprint.targets).map(|target| target.id);
        let mut damage: IndexMap<PieceId, u32> = previewed.chain(reached).map(|id| (id, 0)).collect();
        let gunner_is_target = gunner.is_some_and(|id| damage.contains_key(&id));
        let mut repair = None;
        for entry in &turn.entries {
            match entry.event {
                sim::Event::Damaged { target, amount } => *damage.entry(target).or_default() += amount,
                sim::Event::Failed { repair: Some(it), .. } => {
                    repair = Some(Repair { dc: it.dc.into(), hours: it.hours.into() })
                }
                _ => {}
            }
        }
        let struck = |id: PieceId| {
            let piece = turn.after.piece(id)?;
            let conditions = piece.creature.iter().flat_map(|creature| creature.conditions.iter());
            Some(Struck {
                id: piece.label.id.to_string(),
                damage: damage.get(&id).copied().unwrap_or(0),
                hp: turn.after.hp_of(piece)?,
                detonated: piece.container.as_ref().map(|container| container.detonated),
                conditions: conditions.map(|(condition, _)| condition.word()).collect(),
            })
        };
        Self {
            targets: damage
                .keys()
                .filter(|id| gunner_is_target || Some(**id) != gunner)
                .filter_map(|id| struck(*id))
                .collect(),
            firer: gunner.and_then(struck),
            repair,
            warnings,
            events: turn.entries.iter().map(|entry| Event::new(&turn.before, entry)).collect(),
        }
    }

    /// The target with this id, if the shot could have reached it.
    pub fn target(&self, id: &str) -> Option<&Struck> {
        self.targets.iter().find(|target| target.id == id)
    }
}
