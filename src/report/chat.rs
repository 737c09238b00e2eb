//! Results as plain text, to paste into a chat. Each ends by saying whose version it is.

use super::figures::{capital, chance, mean};
use super::headline::Headline;
use super::{events, heights, reasons, rows, witnessed};
use crate::odds::{Budget, Fate, Odds, Watch, finish};
use crate::scene::{Scene, Version};
use crate::sim::{Action, Reach, Sim, Turn};

fn signed(mut lines: Vec<String>, version: Version) -> String {
    lines.push(format!("({})", capital(version.title())));
    lines.join("\n")
}

/// The version is that of `scene`.
pub(crate) fn odds(scene: &Scene, reach: &Reach, odds: &Odds) -> String {
    let first = &reach.first.footprint;
    let has_odds = first.gunner.and_then(|id| scene.piece(id)).is_none_or(|it| scene.shows_figures_of(it));
    let mut lines = vec![reasons::action(scene, reach.action)];
    lines.extend(reasons::warnings(scene, reach));
    lines.extend(Headline::of(scene, reach, odds).sentence().filter(|_| has_odds));
    lines
        .extend(first.barriers.iter().map(|met| format!("- {}", capital(&reasons::barrier_hit(scene, met)))));
    lines.extend(heights::of_shot(scene, first).iter().map(|sentence| format!("- {sentence}")));
    for (row, piece) in
        rows(scene, reach, Some(odds)).iter().filter_map(|row| Some((row, scene.piece(row.id)?)))
    {
        let (fate, odds_of) =
            odds.down(piece).map_or(("goes off", odds.fate(row.id, Fate::Detonates)), |it| ("down", it));
        let (hit, damage) = (chance(odds.fate(row.id, Fate::Hit)), mean(odds.mean_damage(row.id)));
        let figures = format!(": hit {hit}, mean damage {damage}, {fate} {}", chance(odds_of));
        let figures = if has_odds && scene.shows_figures_of(piece) { &figures } else { "" };
        lines.push(format!("- {} at {}{figures}", piece.label.shown(), row.distance));
    }
    signed(lines, scene.setting.version)
}

/// Worked out afresh, from the scene as they know it.
pub(crate) fn odds_for_players(scene: &Scene, action: Action) -> Result<String, String> {
    let known = scene.for_players();
    reasons::kept_from_players(scene, &known, action).map_or(Ok(()), Err)?;
    let mut sim = Sim::new(&known);
    let reach = sim.reach(action).map_err(|problem| problem.cause().to_owned())?;
    let figures = finish(Odds::of(&mut sim, &reach, Budget::FULL, &Watch::taking_turns(true)));
    Ok(odds(&known, &reach, &figures.map_err(|problem| problem.cause().to_owned())?.unwrap_or_default()))
}

pub(crate) fn result(turn: &Turn, version: Version) -> String {
    let (summary, lines) = match version {
        Version::Gm => {
            let lines = events::condensed(&turn.cast(), &turn.entries).into_iter();
            (events::summary(turn), lines.map(|(entry, text)| (text, &entry.rolls[..])).collect())
        }
        Version::Players => (None, witnessed::lines(turn)),
    };
    let lines = lines
        .into_iter()
        .map(|(text, rolls)| rolls.iter().fold(format!("- {text}"), |line, roll| format!("{line} [{roll}]")));
    signed(summary.into_iter().chain(lines).collect(), version)
}
