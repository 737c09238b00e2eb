//! Between a game's turns and the record that a save holds. A save has no events: they are got by playing it again.

use std::sync::Arc;

use super::{Order, Timeline, Turn, play};
use crate::dice::{DiceSource, DiceState};
use crate::scene::{ClockStep, Fingerprint, Past, Record, Scene};
use crate::sim::{Entry, Event, Sim};

/// `None` until the clock has run.
pub(super) fn record(timeline: &Timeline, dice: DiceState) -> Option<Record> {
    let replay = |turn: &Turn| turn.replay.clone();
    let history: Vec<_> = timeline.past.iter().filter_map(replay).collect();
    let ahead: Vec<_> = timeline.future.iter().rev().filter_map(replay).collect();
    (!history.is_empty() || !ahead.is_empty()).then_some(Record { dice, history, ahead })
}

/// Each turn leads to the scene that the save says it did, whatever the rules make of it now.
pub(super) fn timeline(sim: &mut Sim, record: &Record, now: &Arc<Scene>) -> Timeline {
    let mut retell_all = |turns: &[Past], end| -> Vec<Turn> {
        let later = turns.iter().skip(1).map(|past| Some((past.before.clone(), past.dice))).chain([end]);
        turns.iter().zip(later).map(|(past, after)| retell(sim, past, after)).collect()
    };
    let past = retell_all(&record.history, Some((now.clone(), record.dice)));
    let mut future = retell_all(&record.ahead, None);
    future.reverse();
    Timeline { past, future }
}

/// With no `after`, it leads to wherever playing it does.
fn retell(sim: &mut Sim, past: &Past, after: Option<(Arc<Scene>, DiceState)>) -> Turn {
    sim.restore(&past.before);
    *sim.dice() = DiceSource::resumed(past.dice);
    let order = match past.step {
        ClockStep::Round => Order::Round,
        ClockStep::Turn(turn) => Order::Turn(turn),
        ClockStep::Next(finish) => Order::Next(finish),
    };
    let played = play(sim, &past.before, order, past.thrown.clone()).ok();
    let (after, dice_after) = after
        .or_else(|| played.as_ref().map(|turn| (turn.after.clone(), turn.dice[1].state)))
        .unwrap_or_else(|| (past.before.clone(), past.dice));
    let outcome = past.outcome.unwrap_or_else(|| Fingerprint::of(&after));
    let is_the_same = played.as_ref().is_some_and(|turn| Fingerprint::of(&turn.after) == outcome);
    let (mut entries, footprints) = played.map(|turn| (turn.entries, turn.footprints)).unwrap_or_default();
    if !is_the_same {
        entries.insert(0, Entry { by: None, event: Event::ToldOtherwise, rolls: Vec::new() });
    }
    Turn {
        before: past.before.clone(),
        after,
        entries,
        footprints,
        unused: Default::default(),
        dice: [past.dice, dice_after].map(DiceSource::resumed),
        starts_a_trial: false,
        replay: Some(Past { outcome: Some(outcome), ..past.clone() }),
    }
}
