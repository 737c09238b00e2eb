//! A creature's figures in words, as a stat block would list them.

use super::defences;
use super::figures::capital;
use crate::rules::Damage;
use crate::scene::{Piece, Scene};

/// Each line, with its heading.
pub(crate) fn figures(scene: &Scene, piece: &Piece) -> Vec<(&'static str, String)> {
    let Some(it) = &piece.creature else { return Vec::new() };
    let (traits, saves) = (it.traits(), it.saves);
    let touch = it.touch_ac.map(|touch| format!(", touch {touch}")).unwrap_or_default();
    let fly = it.fly.map(|speed| format!(", flies {speed}")).unwrap_or_default();
    let blow = Damage { dice: it.melee.plus(it.damage_bonus.into()), kind: traits.melee_kind };
    let extra = traits.melee_extra.map(|extra| format!(" and {extra}")).unwrap_or_default();
    let times = if it.attacks > 1 { format!("{} at ", it.attacks) } else { String::new() };
    let effects = traits.effect_names().filter_map(|name| {
        let effect = traits.effect(name, &scene.setting.effects, scene.rules.book())?;
        Some(format!("{}: {}", capital(&name.spoken()), defences::effect(&effect)))
    });
    let lines = [
        ("Body", format!("{}, {} hp, AC {}{touch}", capital(it.size.word()), it.max_hp, it.ac)),
        ("Saves", format!("Fort {:+}, Reflex {:+}, Will {:+}", saves.fortitude, saves.reflex, saves.will)),
        ("Speed", format!("{}{fly}", it.speed)),
        ("Attack", format!("{times}{:+}, for {blow}{extra}", it.attack)),
        ("Gun", piece.item().map(|item| scene.rules.title(item).into()).unwrap_or_default()),
        ("Defences", capital(&defences::listed(&traits.defences).join("; "))),
        ("Effects", effects.collect::<Vec<_>>().join("\n")),
    ];
    lines.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}
