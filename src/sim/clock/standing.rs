//! How a drill stands, and whether it is over.

use crate::grid::SectionId;
use crate::scene::{Drill, Victory};
use crate::sim::field::Field;

/// How a drill came out, for the side that is rehearsing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ending {
    /// Lost: nobody on that side is standing.
    Overrun,
    /// Lost: the drill's rounds ran out.
    OutOfTime,
    /// The objective is met.
    Won,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Standing {
    pub friends: u32,
    pub enemies: u32,
    pub ending: Option<Ending>,
}

impl Standing {
    pub(in crate::sim) fn of(field: &Field, drill: &Drill) -> Self {
        let (mut friends, mut enemies, mut opposed) = (0, 0, false);
        for (side, members) in field.roster.sides() {
            let is_ours = *side == drill.side;
            for member in members {
                *if is_ours { &mut friends } else { &mut enemies } += u32::from(member.standing);
                opposed |= !is_ours;
            }
        }
        let is_the_wall = |section: &SectionId| {
            let SectionId::Wall(id, _) = section else { return false };
            field.walls.get(*id).is_some_and(|wall| wall.name.as_deref() == drill.wall.as_deref())
        };
        let time_is_up = field.setting.rounds_played >= drill.rounds;
        let won = match drill.win {
            Victory::Breach => field.walls.breaches().iter().any(is_the_wall),
            Victory::Defeat => friends > 0 && opposed && enemies == 0,
            Victory::Survive => friends > 0 && ((opposed && enemies == 0) || time_is_up),
        };
        let ending = match () {
            () if won => Some(Ending::Won),
            () if friends == 0 => Some(Ending::Overrun),
            () => time_is_up.then_some(Ending::OutOfTime),
        };
        Self { friends, enemies, ending }
    }
}
