//! Orders and objectives in words.

use super::figures::count;
use super::reasons::mark;
use crate::scene::{Drill, Scene, StandingOrder, Verb, Victory};
use crate::sim::Ending;

/// `Fire at Ogre`, `Hold until an enemy is within 60 ft`.
pub(crate) fn order(scene: &Scene, order: &StandingOrder) -> String {
    let at = order.at.map_or("the nearest enemy".into(), |at| mark(scene, at));
    match order.verb {
        Verb::Fire => format!("Fire at {at}"),
        Verb::Throw => format!("Throw at {at}"),
        Verb::Strike => format!("Strike {at}"),
        Verb::Move => format!("Move to {at}"),
        Verb::Light => format!("Light {at}"),
        Verb::Serve => format!("Stand in at {at} when it is short"),
        Verb::Hold => {
            let near = order.within.map(|feet| format!("an enemy is within {feet}"));
            let lined = order.in_line.map(|enemies| format!("{enemies} are in line"));
            format!("Hold until {}", near.into_iter().chain(lined).collect::<Vec<_>>().join(" or "))
        }
        Verb::Clear => "Clear or repair the gun".into(),
        Verb::Dismantle => "Take the gun apart".into(),
        Verb::Assemble => "Set the gun up".into(),
        Verb::Load => "Load".into(),
        Verb::Wait => "Wait".into(),
    }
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

pub(crate) fn ending(ending: Ending, round: u32) -> String {
    match ending {
        Ending::Won => format!("Won in round {round}."),
        Ending::Overrun => format!("Lost: overrun in round {round}."),
        Ending::OutOfTime => format!("Lost: time ran out in round {round}."),
    }
}
