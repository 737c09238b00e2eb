//! Defences and area effects in words.

use crate::dice::Distribution;
use crate::grid::Template;
use crate::rules::{AreaEffect, Damage, DamageKind, Defences, Evasion, Guard, Item, Name, RollWay, Save};
use crate::scene::{Creature, Scene};
use crate::sim::{Action, Footprint};

/// `28, fire halved: 14`.
pub(crate) fn step(damage: u32, kind: DamageKind, it: Guard) -> String {
    format!("{damage}, {}: {}", guard(kind, it), it.lets_through(damage))
}

/// `fire halved`.
pub(super) fn guard(kind: DamageKind, guard: Guard) -> String {
    let steps = [
        (guard.reduce > 0).then(|| format!("less {}", guard.reduce)),
        guard.resists.then(|| "halved".into()),
        guard.vulnerable.then(|| "doubled".into()),
    ];
    let steps = steps.into_iter().flatten().collect::<Vec<String>>().join(" and ");
    if guard.immune { format!("immune to {kind}") } else { format!("{kind} {steps}") }
}

/// `resists cold, fire`, `evasion`.
pub(crate) fn listed(defences: &Defences) -> Vec<String> {
    let list = |verb: &str, kinds: &[Name]| {
        let kinds: Vec<_> = kinds.iter().map(Name::as_ref).collect();
        (!kinds.is_empty()).then(|| format!("{verb} {}", kinds.join(", ")))
    };
    let lists = [
        list("resists", &defences.resist),
        list("immune to", &defences.immune),
        list("vulnerable to", &defences.vulnerable),
    ];
    let reduced = defences.reduce.iter().map(|(kind, points)| format!("takes {points} off {kind}"));
    let evasion = match defences.evasion {
        Evasion::None => None,
        Evasion::Plain => Some("evasion".into()),
        Evasion::Improved => Some("improved evasion".into()),
    };
    lists.into_iter().flatten().chain(reduced).chain(evasion).collect()
}

/// `20-ft burst, 8d6 fire, DC 15 dexterity save for half`.
pub(crate) fn effect(it: &AreaEffect) -> String {
    let shape = if it.shape == Template::Quarter { "quarter-circle" } else { it.shape.word() };
    let parts = [
        Some(format!("{}-ft {shape}", it.size.0)),
        it.range.map(|range| format!("within {range}")),
        Some(it.damage.to_string()),
        it.save.map(|save| format!("DC {} {} save for half", save.dc, save.kind)),
        it.recharge.map(|from| if from == 6 { "recharge 6".into() } else { format!("recharge {from}-6") }),
        it.uses.map(|uses| super::figures::count(uses, "use")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// What an area effect asks of a creature.
pub(super) fn save_against(scene: &Scene, effect: &AreaEffect) -> String {
    match (effect.save, scene.rules.book().checks.roll) {
        (None, _) => "no save".into(),
        (Some(_), RollWay::Under) => "saves for half by rolling under, whatever the DC".into(),
        (Some(save), RollWay::Over) => format!("DC {} {} save for half", save.dc, save.kind),
    }
}

/// The names of what is not modelled, without what each does.
fn names(notes: &[String]) -> impl Iterator<Item = &str> {
    notes.iter().map(|note| note.split(':').next().unwrap_or(note).trim())
}

/// A line for each kind of creature in a fight whose figures leave something out.
pub(crate) fn left_out_of_a_fight(scene: &Scene) -> Vec<String> {
    let mut alike = indexmap::IndexMap::<Vec<&str>, Vec<&str>>::new();
    for (piece, traits) in scene.pieces.iter().filter_map(|it| Some((it, it.creature.as_ref()?.traits()))) {
        let left_out: Vec<_> = names(&traits.other_defences).chain(names(&traits.other_attacks)).collect();
        if !left_out.is_empty() {
            alike.entry(left_out).or_default().push(piece.label.shown());
        }
    }
    let line = |(left_out, who): (Vec<&str>, Vec<&str>)| {
        let others = if who.len() > 1 { format!(" and {} like it", who.len() - 1) } else { String::new() };
        format!("Not modelled for {}{others}: {}", who[0], left_out.join(", "))
    };
    let marked =
        scene.pieces.iter().filter_map(|it| it.creature.as_ref()).flat_map(|it| &it.conditions.markers);
    let markers = Vec::from_iter(indexmap::IndexSet::<_>::from_iter(marked.map(|(it, _)| it.to_string())));
    let markers = (!markers.is_empty()).then(|| format!("Not modelled: being {}", markers.join(", ")));
    alike.into_iter().map(line).chain(markers).collect()
}

/// What one shot or blast rolls, and the save against it.
fn dealt(
    scene: &Scene,
    action: Option<Action>,
    footprint: &Footprint,
) -> Option<(Vec<Damage>, Option<Save>)> {
    let piece = footprint.actor.and_then(|id| scene.piece(id));
    Some(match action {
        Some(Action::Effect(spell, _)) => (spell.effect.damage.iter().collect(), spell.effect.save),
        Some(Action::Harm { damage, .. }) => (vec![damage], None),
        Some(Action::Shoot { .. } | Action::Detonate { .. }) | None => {
            let (piece, id) = (piece?, piece?.item()?);
            let tweaks = scene.rules.tweaks(id, piece.gun.iter().flat_map(|gun| &gun.options));
            match scene.rules.item(id)? {
                Item::Weapon(gun) if tweaks.iter().any(|it| it.swung) => {
                    (vec![gun.fitted(&tweaks).melee?], None)
                }
                item @ Item::Weapon(gun) => (item.damage(), gun.save),
                item @ Item::Explosive(it) => (item.damage(), it.blast.save),
                Item::Supply(_) => return None,
            }
        }
        Some(_) => return None,
    })
}

/// What a creature's defences make of an average roll. `action` is `None` for a later blast of a chain.
pub(super) fn against(
    scene: &Scene,
    creature: &Creature,
    action: Option<Action>,
    footprint: &Footprint,
    share: f64,
) -> Vec<String> {
    let Some((traits, (rolls, save))) =
        creature.traits.as_ref().and_then(|it| Some((it, dealt(scene, action, footprint)?)))
    else {
        return Vec::new();
    };
    let evasion = save.map(|save| creature.evasion_against(save)).unwrap_or_default();
    let guarded = rolls.iter().map(|it| (it, scene.rules.book().guard(&traits.defences, it.kind)));
    let steps = guarded.clone().map(|(&Damage { dice, kind }, guard)| {
        let average = ((Distribution::of(dice).mean() + 1e-9).floor() * share) as u32;
        let average = if evasion == Evasion::Improved { average / 2 } else { average };
        if guard == Guard::NONE { format!("{average} {kind}") } else { step(average, kind, guard) }
    });
    let steps = guarded.clone().any(|(_, guard)| guard != Guard::NONE).then(|| {
        let when = if save.is_some() { "an average roll and a failed save" } else { "an average roll" };
        format!("on {when} {}", steps.collect::<Vec<_>>().join(", and "))
    });
    let evasion = match evasion {
        Evasion::None => None,
        Evasion::Plain => Some("evasion: none if it saves".into()),
        Evasion::Improved => Some("improved evasion: none if it saves, or else half".into()),
    };
    let left_out = Vec::from_iter(names(&traits.other_defences)).join(", ");
    let left_out = (!left_out.is_empty() && !rolls.is_empty()).then(|| format!("not counted: {left_out}"));
    [evasion, steps, left_out].into_iter().flatten().collect()
}
