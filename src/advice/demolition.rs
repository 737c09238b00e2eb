//! What it takes to blow one section of wall.

use crate::grid::{Fabric, Feet, SectionId};
use crate::input::Problem;
use crate::rules::{ItemId, Time};
use crate::scene::Scene;
use crate::sim::Check;

const MOST_BARRELS: u32 = 1000;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct DemolitionPlan {
    pub item: ItemId,
    pub fabric: Fabric,
    pub hp: u32,
    pub damage_each: u32,
    pub barrels: u32,
    pub dc: i32,
    pub chance_each: f64,
    /// That every one of `barrels` is prepared properly.
    pub chance_all: f64,
    /// How many to bring for a 90% chance that enough of them are. `None` if no number will do.
    pub barrels_to_be_sure: Option<u32>,
    pub time_each: Time,
    /// The nearest square that the blast does not reach.
    pub safe_distance: Feet,
}

/// A botched charge still explodes; the plan does not count on its damage.
pub(crate) fn plan_demolition(
    scene: &Scene,
    section: SectionId,
    craft: i32,
) -> Result<DemolitionPlan, Problem> {
    let (rules, wear) = (&scene.rules, scene.walls.wear(section));
    let fabric = scene
        .walls
        .fabric(section)
        .filter(|_| !wear.breached)
        .ok_or_else(|| Problem::new("there is no wall standing there"))?;
    let charge = rules.items().find_map(|(id, _)| {
        let explosive = rules.explosive(&id)?;
        Some((id, explosive.demolition?, explosive.blast.radius))
    });
    let (item, rule, radius) =
        charge.ok_or_else(|| Problem::new("no rulebook here has a demolition charge"))?;
    let (hardness, hp) = rules.book().section_strength(fabric, wear);
    let damage_each = rule.damage_to(hardness);
    if damage_each == 0 {
        return Err(
            format!("hardness {hardness} turns the whole of a charge's {} damage", rule.damage).into()
        );
    }
    let (barrels, dc) = (hp.div_ceil(damage_each), rule.dc_against(hardness));
    let chance_each = Check::against(dc, craft).chance();
    Ok(DemolitionPlan {
        item,
        fabric,
        hp,
        damage_each,
        barrels,
        dc,
        chance_each,
        chance_all: chance_each.powf(barrels.into()),
        barrels_to_be_sure: tries_for(barrels, chance_each),
        time_each: rule.time,
        safe_distance: Feet(radius.0 + Feet::SQUARE.0),
    })
}

fn tries_for(successes: u32, chance: f64) -> Option<u32> {
    // The chance of each count so far. The last gathers all that have enough.
    let mut counts = vec![0.0; successes.min(MOST_BARRELS + 1) as usize + 1];
    counts[0] = 1.0;
    (1..=MOST_BARRELS).find(|_| {
        for have in (0..counts.len() - 1).rev() {
            counts[have + 1] += counts[have] * chance;
            counts[have] *= 1.0 - chance;
        }
        counts.last().is_some_and(|enough| *enough >= 0.9)
    })
}
