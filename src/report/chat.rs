//! Results as plain text, to paste into a chat.

use super::figures::{capital, chance, mean};
use super::headline::Headline;
use super::{events, heights, reasons, rows};
use crate::odds::{Fate, Odds};
use crate::scene::Scene;
use crate::sim::{Reach, Turn};

pub(crate) fn odds(scene: &Scene, reach: &Reach, odds: &Odds) -> String {
    let first = &reach.first.footprint;
    let mut lines = vec![reasons::action(scene, reach.action)];
    lines.extend(reasons::warnings(scene, reach));
    lines.extend(Headline::of(scene, reach, odds).sentence());
    lines
        .extend(first.barriers.iter().map(|met| format!("- {}", capital(&reasons::barrier_hit(scene, met)))));
    lines.extend(heights::of_shot(scene, first).iter().map(|sentence| format!("- {sentence}")));
    for (row, piece) in
        rows(scene, reach, Some(odds)).iter().filter_map(|row| Some((row, scene.piece(row.id)?)))
    {
        let (fate, odds_of) =
            odds.down(piece).map_or(("goes off", odds.fate(row.id, Fate::Detonates)), |it| ("down", it));
        let (hit, damage) = (chance(odds.fate(row.id, Fate::Hit)), mean(odds.mean_damage(row.id)));
        let (name, distance) = (piece.label.shown(), row.distance);
        lines.push(format!(
            "- {name} at {distance}: hit {hit}, mean damage {damage}, {fate} {}",
            chance(odds_of)
        ));
    }

    lines.join("\n")
}

pub(crate) fn result(turn: &Turn) -> String {
    let lines = events::condensed(&turn.cast(), &turn.entries).into_iter().map(|(entry, text)| {
        entry.rolls.iter().fold(format!("- {text}"), |line, roll| format!("{line} [{roll}]"))
    });
    events::summary(turn).into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}
