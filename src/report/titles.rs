//! A few words for each thing that can be undone.

use super::events::tell;
use super::figures::count;
use crate::scene::{Piece, Scene};
use crate::sim::{Entry, Event, Turn};

/// `the shot by Sal`, `moving Ogre`.
pub(crate) fn title(turn: &Turn) -> String {
    let (cast, has) =
        (turn.cast(), |wanted: fn(&Event) -> bool| turn.entries.iter().any(|it| wanted(&it.event)));
    let is_a_removal = turn.before.setting.turn.is_some_and(|it| turn.after.piece(it.who).is_none());
    let Some(first) = turn.entries.first().filter(|_| !is_a_removal || turn.is_on_the_clock()) else {
        return edit(&turn.before, &turn.after);
    };
    let targets = || {
        let named = turn.entries.iter().filter_map(|it| tell(&cast, it).target);
        some_of(indexmap::IndexSet::<_>::from_iter(named).iter().map(|id| cast.name_of(*id)), "creature")
    };
    let actor = first.by.map(|id| cast.name_of(id));
    match (turn.before.setting.turn, actor, first) {
        (Some(open), ..) if has(|it| *it == Event::TurnBegan) => {
            format!("the end of {}'s turn", cast.name_of(open.who))
        }
        _ if has(|it| *it == Event::TurnBegan) => {
            format!("the start of round {}", turn.after.setting.rounds_played.saturating_add(1))
        }
        _ if has(|it| *it == Event::RoundEnded) => format!("round {}", turn.round()),
        (_, Some(actor), _) if turn.is_on_the_clock() => format!("{actor}'s turn"),
        (_, Some(actor), Entry { event: Event::Fired { .. } | Event::Threw, .. }) => {
            format!("the shot by {actor}")
        }
        (_, Some(actor), Entry { event: Event::Detonated { .. }, .. }) => format!("the blast of {actor}"),
        (.., Entry { event, .. }) => match event {
            Event::Used { effect, .. } => {
                effect.map_or("the area effect".into(), |it| format!("the {}", it.spoken()))
            }
            Event::RolledInitiative { .. } => "the roll for initiative".into(),
            Event::Healed { .. } => format!("healing {}", targets()),
            Event::DamageRolled { .. } | Event::Damaged { .. } | Event::Defended { .. } => {
                format!("the damage to {}", targets())
            }
            _ => format!("“{}”", tell(&cast, first).text),
        },
    }
}

/// The one's name, or their number.
fn some_of<'a>(names: impl Iterator<Item = &'a str>, noun: &str) -> String {
    match Vec::from_iter(names)[..] {
        [only] => only.into(),
        ref all => count(all.len() as u64, noun),
    }
}

fn edit(before: &Scene, after: &Scene) -> String {
    let named = |scene: &Scene, is_one: &dyn Fn(&Piece) -> bool| {
        let mut pieces = scene.pieces.iter().filter(|it| is_one(it)).map(|it| it.label.shown()).peekable();
        pieces.peek().is_some().then(|| some_of(pieces, "piece"))
    };
    let (old, new) = (&before.setting, &after.setting);
    let differs =
        |it: &Piece, part: fn(&Piece, &Piece) -> bool| before.piece(it.id).is_some_and(|was| part(was, it));
    let changes = [
        (before.walls.size != after.walls.size).then(|| "resizing the map".into()),
        (!before.rules.same_as(&after.rules)).then(|| "the change of rules".into()),
        named(after, &|it| before.piece(it.id).is_none()).map(|it| format!("placing {it}")),
        named(before, &|it| after.piece(it.id).is_none()).map(|it| format!("removing {it}")),
        (old.turn.is_some() && new.turn.is_none()).then(|| "ending the fight".into()),
        named(after, &|it| differs(it, |a, b| a.place != b.place)).map(|it| format!("moving {it}")),
        named(after, &|it| differs(it, |a, b| a != b)).map(|it| format!("the change to {it}")),
        (old.patches != new.patches).then(|| "the change to the ground".into()),
        (before.walls != after.walls).then(|| walls(before, after)),
        (old.fog != new.fog).then(|| "the change to the fog".into()),
        (old.plans != new.plans).then(|| "the change to the plans".into()),
        (old.orders != new.orders).then(|| "the change of orders".into()),
    ];
    changes.into_iter().flatten().next().unwrap_or("the change to the scene".into())
}

fn walls(before: &Scene, after: &Scene) -> String {
    let swung =
        after.walls.iter().find(|(id, it)| before.walls.get(*id).is_some_and(|was| was.open != it.open));
    match (swung, after.walls.count().cmp(&before.walls.count())) {
        (Some((_, door)), _) => {
            format!("{} the {}", if door.open { "opening" } else { "shutting" }, door.kind)
        }
        (_, std::cmp::Ordering::Greater) => "drawing walls".into(),
        (_, std::cmp::Ordering::Less) => "erasing walls".into(),
        _ => "the change to the walls".into(),
    }
}
