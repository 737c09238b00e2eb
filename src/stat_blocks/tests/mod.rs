mod actors;
mod fifth;
mod older;
mod pastes;

use super::samples::*;
use crate::input::{Problem, Source};
use crate::rules::Evasion;
use crate::scene::StatBlock;

fn read(text: &str) -> Result<Vec<StatBlock>, Problem> {
    super::read(Source { name: "pasted", text })
}

#[track_caller]
fn one(text: &str) -> StatBlock {
    let mut blocks = read(text).unwrap();
    assert_eq!(blocks.len(), 1, "{text}");
    blocks.remove(0)
}

/// `Name: size hp ac/touch saves strength speed/fly`.
fn figures(block: &StatBlock) -> String {
    let it = &block.creature;
    let saves = [it.saves.fortitude, it.saves.reflex, it.saves.will];
    let (speed, fly) = (it.speed.0, it.fly.map_or(0, |speed| speed.0));
    let (name, touch) = (&block.name, it.touch_ac());
    format!(
        "{name}: {} hp {} ac {}/{touch} {saves:?} str {} speed {speed}/{fly}",
        it.size, it.hp, it.ac, it.strength
    )
}

fn blows(block: &StatBlock) -> String {
    let (it, traits) = (&block.creature, block.creature.traits());
    let extra = traits.melee_extra.map(|it| format!(" + {it}")).unwrap_or_default();
    format!("{} at {:+}: {} {}{extra}", it.attacks, it.attack, it.melee, traits.melee_kind)
}

fn defences(block: &StatBlock) -> String {
    let it = &block.creature.traits().defences;
    let lists = [("resist", &it.resist), ("immune", &it.immune), ("vulnerable", &it.vulnerable)];
    let listed =
        lists.into_iter().flat_map(|(how, kinds)| kinds.iter().map(move |kind| format!("{how} {kind}")));
    let reduced = it.reduce.iter().map(|(kind, points)| format!("{kind} -{points}"));
    let evasion = (it.evasion != Evasion::None).then(|| format!("{:?} evasion", it.evasion));
    listed.chain(reduced).chain(evasion).collect::<Vec<_>>().join(", ")
}

fn effects(block: &StatBlock) -> Vec<String> {
    let effects = block.creature.traits().own_effects.iter();
    let told = effects.map(|(name, it)| {
        let limits = [
            ("range", it.range.map(|it| it.0)),
            ("recharge", it.recharge.map(u32::from)),
            ("uses", it.uses.map(u32::from)),
        ];
        let limits: String =
            limits.iter().filter_map(|(key, it)| Some(format!(", {key} {}", (*it)?))).collect();
        format!("{name}: {} {}, {}, {}{limits}", it.size, it.shape, it.damage, it.save.unwrap())
    });
    told.collect()
}

/// The names of what is assumed, of other defences and of other attacks.
fn notes(block: &StatBlock) -> [String; 3] {
    let it = block.creature.traits();
    [&it.assumed, &it.other_defences, &it.other_attacks]
        .map(|notes| notes.iter().map(|it| it.split_once(": ").unwrap().0).collect::<Vec<_>>().join(", "))
}
