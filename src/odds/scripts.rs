//! The scripts of a chain's follow-ups, each traced once for every state of the walls around it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::grid::{Feet, Point, SectionId};
use crate::sim::{Action, Script, Sim, Supposed};

/// Past this, the scripts for breached walls are dropped, so that memory stays flat over any number of trials.
const MOST_VARIANTS: usize = 4096;

type Burst = (Point, Feet);

#[derive(Default)]
pub(super) struct Scripts {
    plain: FxHashMap<Action, (Rc<Script>, Option<Burst>)>,
    variants: FxHashMap<(Action, Supposed), Rc<Script>>,
    /// How many times the `Trace` schedule has run.
    pub traces: u64,
}

impl Scripts {
    pub fn get(&mut self, sim: &mut Sim, action: Action, supposed: &Supposed) -> Rc<Script> {
        let (plain, burst) = self.plain.entry(action).or_insert_with(|| {
            self.traces += 1;
            sim.trace(action)
                .map(|traced| (Rc::new(traced.script), traced.footprint.burst))
                .unwrap_or_default()
        });
        if *supposed == Supposed::default() {
            return plain.clone();
        }
        let matters = |section: &&SectionId| {
            let away = |centre: Point| (sim.walls().middle(**section) - centre).in_squares().map(f64::abs);
            burst.is_none_or(|(centre, radius)| {
                away(centre).into_iter().all(|n| n <= f64::from(radius.squares() + 2))
            })
        };
        let near = |sections: &[SectionId]| sections.iter().filter(matters).copied().collect();
        let supposed = Supposed { breached: near(&supposed.breached), weakened: near(&supposed.weakened) };
        if supposed == Supposed::default() {
            return plain.clone();
        }
        if self.variants.len() >= MOST_VARIANTS {
            self.variants.clear();
        }
        let variant = self.variants.entry((action, supposed)).or_insert_with_key(|(_, supposed)| {
            self.traces += 1;
            Rc::new(sim.trace_supposing(action, supposed).map(|traced| traced.script).unwrap_or_default())
        });
        variant.clone()
    }
}
