//! Which rulings decide a shot, found by trying it under each of the other choices.

use crate::odds::{self, Budget, Watch};
use crate::rules::{Name, Rules};
use crate::sim::{Reach, Sim};

/// The scene's rules with each switch in each of its other positions. Slow to make, so keep it.
pub(crate) struct Alternatives {
    pub rules: Rules,
    others: Vec<(String, Rules)>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Decided {
    pub ruling: String,
    pub choice: Name,
    pub says: String,
}

impl Alternatives {
    pub fn new(rules: &Rules) -> Self {
        let mut others = Vec::new();
        for (name, ruling) in rules.switches() {
            let choices = ruling.choice.keys().filter(|choice| *choice != rules.chosen(name, ruling));
            others.extend(choices.filter_map(|choice| {
                Some((name.to_owned(), rules.with_ruling(name, choice.as_ref()).ok()?))
            }));
        }
        Self { rules: rules.clone(), others }
    }

    /// The rulings under whose other choices the shot would cover other squares, or have other odds.
    pub fn deciding(&self, sim: &mut Sim, reach: &Reach) -> Vec<Decided> {
        let outline = |reach: &Reach| -> Vec<_> {
            let footprints = reach.footprints();
            footprints
                .map(|it| {
                    let mut squares: Vec<_> = it.squares.iter().map(|covered| covered.square).collect();
                    squares.sort_unstable();
                    (squares, it.barriers.iter().map(|met| met.verdict).collect::<Vec<_>>())
                })
                .collect()
        };
        let odds = |sim: &mut Sim, reach: &Reach| {
            odds::exact(sim, reach.action, &reach.first, Budget::HOVER, &Watch::default())
        };
        let (own_outline, own_odds) = (outline(reach), odds(sim, reach));
        let mut deciding = Vec::<&str>::new();
        for (name, rules) in &self.others {
            if deciding.contains(&name.as_str()) {
                continue;
            }
            sim.set_rules(rules.clone());
            let differs = sim.reach(reach.action).is_ok_and(|other| {
                let same_steps = other.first.script == reach.first.script;
                outline(&other) != own_outline
                    || match &own_odds {
                        _ if same_steps && reach.blasts.is_empty() => false,
                        Some(own) => odds(sim, &other).is_none_or(|other| !other.is_about(own)),
                        None => !same_steps,
                    }
            });
            deciding.extend(differs.then_some(name.as_str()));
        }
        sim.set_rules(self.rules.clone());
        let switches = self.rules.switches();
        let decided = |name: &str| {
            let ruling = switches.get(name)?;
            Some(Decided {
                ruling: name.into(),
                choice: self.rules.chosen(name, ruling).clone(),
                says: ruling.says.clone(),
            })
        };
        deciding.into_iter().filter_map(decided).collect()
    }
}
