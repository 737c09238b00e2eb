//! Between a game's turns and the record that a save holds. A save has no events: they are got by playing it again.

use std::sync::Arc;

use super::{Order, Timeline, Turn, play};
use crate::dice::{DiceSource, DiceState};
use crate::scene::{Fingerprint, Past, Record, Scene};
use crate::sim::{Entry, Event, Sim};

/// `None` until the clock has run.
pub(super) fn record(timeline: &Timeline, dice: DiceState) -> Option<Record> {
    let history: Vec<_> = timeline.past.iter().filter_map(|turn| turn.replay.clone()).collect();
    (!history.is_empty()).then_some(Record { dice, history })
}

/// Each turn leads to the scene that the save says it did, whatever the rules make of it now.
pub(super) fn turns(sim: &mut Sim, record: &Record, now: &Arc<Scene>) -> Vec<Turn> {
    let later =
        record.history.iter().skip(1).map(|past| (&past.before, past.dice)).chain([(now, record.dice)]);
    record.history.iter().zip(later).map(|(past, (after, dice))| retell(sim, past, after, dice)).collect()
}

fn retell(sim: &mut Sim, past: &Past, after: &Arc<Scene>, dice_after: DiceState) -> Turn {
    let dice = [past.dice, dice_after].map(DiceSource::resumed);
    sim.restore(&past.before);
    sim.dice().clone_from(&dice[0]);
    let played =
        play(sim, &past.before, past.turn.map_or(Order::Round, Order::Turn), past.thrown.clone()).ok();
    let outcome = past.outcome.unwrap_or_else(|| Fingerprint::of(after));
    let is_the_same = played.as_ref().is_some_and(|turn| Fingerprint::of(&turn.after) == outcome);
    let (mut entries, footprints) = played.map(|turn| (turn.entries, turn.footprints)).unwrap_or_default();
    if !is_the_same {
        entries.insert(0, Entry { by: None, event: Event::ToldOtherwise, rolls: Vec::new() });
    }
    Turn {
        before: past.before.clone(),
        after: after.clone(),
        entries,
        footprints,
        unused: Default::default(),
        dice,
        replay: Some(Past { outcome: Some(outcome), ..past.clone() }),
    }
}
