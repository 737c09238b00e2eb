//! Orders and objectives in words.

use super::events::made;
use super::figures::count;
use super::reasons::mark;
use crate::scene::{Drill, Scene, StandingOrder, Verb, Victory};
use crate::sim::Ending;

/// `Fire at Ogre`, `Hold until an enemy is within 60 ft`.
pub(crate) fn order(scene: &Scene, order: &StandingOrder) -> String {
    let at = order.at.map_or("the nearest enemy".into(), |at| mark(scene, at));
    let door = door(scene, order);
    let text = match order.verb {
        Verb::Fire => format!("Fire at {at}"),
        Verb::Throw => format!("Throw at {at}"),
        Verb::Use => {
            let at = order.at.map_or("where it does the most".into(), |at| format!("at {}", mark(scene, at)));
            format!("Use {} {at}", order.effect.map_or("an area effect".into(), |it| it.spoken()))
        }
        Verb::Strike => format!("Strike {at}"),
        Verb::Move => format!("Move to {at}"),
        Verb::Light => format!("Light {at}"),
        Verb::Serve => format!("Stand in at {at} when it is short"),
        Verb::Hold => {
            let near = order.within.map(|feet| format!("an enemy is within {feet}"));
            let lined = order.in_line.map(|enemies| format!("{enemies} are in line"));
            let entered = order.watched().map(|square| format!("an enemy enters {square}"));
            format!(
                "Hold until {}",
                near.into_iter().chain(lined).chain(entered).collect::<Vec<_>>().join(" or ")
            )
        }
        Verb::Clear => "Clear or repair the gun".into(),
        Verb::Dismantle => "Take the gun apart".into(),
        Verb::Assemble => "Set the gun up".into(),
        Verb::Load => "Load".into(),
        Verb::Prepare => format!("Set {at} as a charge"),
        Verb::Sift => format!("Sift the sand out of {at}"),
        Verb::Craft => format!("Make {}", made(scene, order.by)),
        Verb::Open => format!("Open {door}"),
        Verb::Shut => format!("Shut {door}"),
        Verb::TakeCover if order.at.is_some() => format!("Take cover from {at}"),
        Verb::TakeCover => "Take cover from whatever is lit".into(),
        Verb::Wait => "Wait".into(),
    };
    order.move_to.map_or(text.clone(), |to| format!("{text}, moving to {to}"))
}

pub(super) fn door(scene: &Scene, order: &StandingOrder) -> String {
    order.door.map_or("the door beside it".into(), |point| match scene.door_name(point) {
        Some(name) => format!("the {name}"),
        None => format!("the door at {}", point.square()),
    })
}

pub(crate) fn objective(drill: &Drill) -> String {
    let rounds = count(drill.rounds, "round");
    match drill.win {
        _ if !drill.objective.is_empty() => drill.objective.to_string(),
        Victory::Defeat => format!("For {}: put every enemy down within {rounds}.", drill.side),
        Victory::Survive => format!("For {}: hold out for {rounds}.", drill.side),
        Victory::Breach => format!(
            "For {}: breach the {} within {rounds}.",
            drill.side,
            drill.wall.as_deref().unwrap_or_default()
        ),
    }
}

pub(crate) fn ending(ending: Ending, scene: &Scene) -> String {
    // A turn by hand can settle it before its round is over.
    let is_mid_round = ending != Ending::OutOfTime && !scene.setting.acted.is_empty();
    let round = scene.setting.rounds_played.saturating_add(is_mid_round.into());
    match ending {
        Ending::Won => format!("Won in round {round}."),
        Ending::Overrun => format!("Lost: overrun in round {round}."),
        Ending::OutOfTime => format!("Lost: time ran out in round {round}."),
    }
}
