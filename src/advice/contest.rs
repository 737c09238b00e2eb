//! A drill from one side's point of view, which need not be that of the side that is rehearsing.

use crate::rules::Name;
use crate::scene::{Drill, Scene, Victory};
use crate::sim::{Ending, Sim, Standing};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Contest {
    pub drill: Drill,
    pub side: Name,
}

impl Contest {
    pub fn is_for_the_opposition(&self) -> bool {
        self.side != self.drill.side
    }

    /// Whether the side has won if it only lasts until time is up.
    pub fn rewards_lasting(&self) -> bool {
        self.drill.win == if self.is_for_the_opposition() { Victory::Breach } else { Victory::Survive }
    }

    pub fn rounds_left(&self, scene: &Scene) -> u32 {
        self.drill.rounds.saturating_sub(scene.setting.rounds_played).clamp(1, Drill::MOST_ROUNDS)
    }

    /// The opposition wins by overrunning the other side, or by keeping its wall whole. To hide until time is up is
    /// no answer to "how would they beat us?".
    pub fn standing(&self, sim: &mut Sim) -> Standing {
        let theirs = sim.standing(&self.drill);
        if !self.is_for_the_opposition() {
            return theirs;
        }
        let ours = sim.standing(&Drill { side: self.side.clone(), ..self.drill.clone() });
        let ending = theirs.ending.map(|ending| match (ending, self.rewards_lasting()) {
            (Ending::Overrun, _) | (Ending::OutOfTime, true) => Ending::Won,
            (Ending::Won, true) => Ending::Overrun,
            _ if ours.friends == 0 => Ending::Overrun,
            _ => Ending::OutOfTime,
        });
        Standing { ending, ..ours }
    }
}
