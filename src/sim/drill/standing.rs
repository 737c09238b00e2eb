//! How a drill stands, and whether it is over.

use crate::grid::SectionId;
use crate::scene::{Drill, Victory};
use crate::sim::Sim;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ending {
    /// Nobody on the rehearsing side is standing.
    Overrun,
    OutOfTime,
    Won,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Standing {
    pub friends: u32,
    pub enemies: u32,
    pub ending: Option<Ending>,
}

impl Sim {
    pub fn standing(&mut self, drill: &Drill) -> Standing {
        let field = self.field();
        let (mut friends, mut enemies, mut opposed) = (0, 0, false);
        for (creature, side) in field.creatures().filter_map(|(.., it)| Some((it, it.side.as_ref()?))) {
            *if *side == drill.side { &mut friends } else { &mut enemies } +=
                u32::from(creature.is_standing());
            opposed |= *side != drill.side;
        }
        let breached = |section: &SectionId| matches!(section, SectionId::Wall(id, _) if field.walls.get(*id).is_some_and(|wall| wall.name.as_deref() == drill.wall.as_deref()));
        let time_is_up = field.setting.rounds_played >= drill.rounds;
        let won = match drill.win {
            Victory::Breach => field.walls.breaches().iter().any(breached),
            Victory::Defeat => friends > 0 && opposed && enemies == 0,
            Victory::Survive => friends > 0 && ((opposed && enemies == 0) || time_is_up),
        };
        let ending = match () {
            () if won => Some(Ending::Won),
            () if friends == 0 => Some(Ending::Overrun),
            () => time_is_up.then_some(Ending::OutOfTime),
        };
        Standing { friends, enemies, ending }
    }
}
