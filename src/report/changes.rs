//! What a change by hand would do, before it is made.

use super::defences;
use crate::dice::Dice;
use crate::rules::{Condition, Damage, Guard};
use crate::scene::{Piece, Scene};
use crate::sim::{Change, Status};

fn span([low, high]: [i64; 2]) -> String {
    if low == high { low.to_string() } else { format!("{low} to {high}") }
}

fn ends(dice: Dice) -> [u32; 2] {
    [dice.lowest(), dice.highest()]
}

/// `59 hp → 47`, with any defence that comes into it.
pub(crate) fn outlook(scene: &Scene, piece: &Piece, change: Change) -> String {
    let book = scene.rules.book();
    let Some(creature) = &piece.creature else {
        return match change {
            Change::Exact(_) | Change::Damage(_) => "takes it less its hardness, and may go off".into(),
            _ => "is not changed".into(),
        };
    };
    let left = |taken: [u32; 2], why: Vec<String>| {
        let [most, least] = taken.map(|it| i64::from(creature.hp) - i64::from(it));
        let fall = if creature.is_down() || least > 0 {
            ""
        } else if most > 0 {
            ", perhaps down"
        } else {
            ", down"
        };
        let why = if why.is_empty() { String::new() } else { format!(" ({})", why.join("; ")) };
        format!("{} hp → {}{fall}{why}", creature.hp, span([least, most]))
    };
    match change {
        Change::Exact(dice) => {
            let is_guarded = creature.traits().defences.kinds().next().is_some();
            left(
                ends(dice),
                Vec::from_iter(is_guarded.then(|| "add a kind for its defences to count".into())),
            )
        }
        Change::Damage(damages) => {
            let (mut taken, mut why) = ([0; 2], Vec::new());
            for Damage { dice, kind } in damages.iter() {
                let guard = book.guard(&creature.traits().defences, kind);
                taken = [0, 1].map(|end| taken[end] + guard.lets_through(ends(dice)[end]));
                why.extend((guard != Guard::NONE).then(|| defences::guard(kind, guard)));
            }
            left(taken, why)
        }
        Change::Heal(dice) => {
            format!("{} hp → {}", creature.hp, span(ends(dice).map(|it| creature.healed(it, book).into())))
        }
        Change::Give(status, time) => {
            let rule = match (status, scene.rules.usual_fire()) {
                (Status::Marker(_), _) => " (a reminder: no rule reads it)".into(),
                (Status::Condition(Condition::Burning), Some(fire)) if time.is_none() => {
                    format!(", for {} a round", fire.damage)
                }
                (Status::Condition(Condition::Burning), _) => " (it deals no damage by itself)".into(),
                _ => String::new(),
            };
            format!("will be {status}{}{rule}", time.map(|it| format!(" for {it}")).unwrap_or_default())
        }
        Change::End(status) if status.is_on(creature) => format!("will no longer be {status}"),
        Change::End(status) => format!("is not {status}"),
    }
}
