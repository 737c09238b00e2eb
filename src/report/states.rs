//! How a piece or a wall stands, in a few words.

use super::events::job;
use super::figures::count;
use super::{defences, heights};
use crate::grid::{SectionId, WallKind};
use crate::rules::GunState;
use crate::scene::{Creature, Gun, Lasting, Piece, Scene};

pub(crate) fn section(scene: &Scene, section: SectionId) -> Option<String> {
    let wear = scene.walls.wear(section);
    let (hardness, hp) = scene.rules.book().section_strength(scene.walls.fabric(section)?, wear);
    let height = match section {
        SectionId::Wall(id, _) => heights::of_wall(scene.walls.get(id)?),
        SectionId::Block(square) => scene.walls.block_height(square).map(|it| it.to_string()),
    };
    let height = height.map(|it| format!(", height {it}")).unwrap_or_default();
    Some(if wear.breached { "breached".into() } else { format!("hardness {hardness}, {hp} hp{height}") })
}

/// Markers too, each with the rounds that are left of it.
pub(crate) fn conditions(creature: &Creature) -> Vec<String> {
    let with_rules = creature.conditions.iter().map(|(it, lasting)| (it.to_string(), lasting));
    let markers = creature.conditions.markers.iter().map(|(it, lasting)| (it.to_string(), *lasting));
    let said = |(name, lasting)| match lasting {
        Lasting::Rounds(rounds) => format!("{name} for {}", count(rounds, "round")),
        Lasting::UntilEnded => name,
    };
    with_rules.chain(markers).map(said).collect()
}

pub(crate) fn piece(scene: &Scene, piece: &Piece) -> Vec<String> {
    let mut parts = Vec::new();
    if let Some(creature) = &piece.creature {
        parts.extend(creature.side.iter().map(ToString::to_string));
        parts.extend([format!("{} of {} hp", creature.hp, creature.max_hp), format!("AC {}", creature.ac)]);
        parts.extend(conditions(creature));
        parts.extend((creature.attacks > 1).then(|| count(creature.attacks, "attack")));
        parts.extend(defences::listed(&creature.traits().defences));
        parts.extend(creature.traits().effect_names().map(|name| {
            let most = creature
                .traits()
                .effect(name, &scene.setting.effects, scene.rules.book())
                .and_then(|it| it.most_uses());
            match most.map(|most| most.saturating_sub(creature.times_used(name))) {
                Some(0) => format!("{} (spent)", name.spoken()),
                Some(left @ 2..) => format!("{} ({left} left)", name.spoken()),
                _ => name.spoken(),
            }
        }));
        parts.extend((creature.moving && creature.is_standing()).then(|| "moving".into()));
        parts.extend(
            creature
                .task
                .map(|task| format!("{}, {} of {}", job(task.toil), task.done, count(task.of, "round"))),
        );
    }
    parts.extend(heights::of_piece(scene, piece));
    parts.extend(piece.item().map(|item| scene.rules.title(item).to_lowercase()));
    parts.extend(piece.gun.iter().flat_map(|it| gun(scene, it)));
    if let Some(container) = &piece.container {
        let sifting =
            scene.rules.explosive(&container.item).and_then(|it| it.sifting).filter(|_| container.sifted > 0);
        let left =
            sifting.map(|rule| (1.0 - f64::from(rule.percent_lost) / 100.0).powi(container.sifted.into()));
        let state = match scene.hp_of(piece) {
            _ if container.detonated => "gone off".into(),
            _ if container.empty => "empty".into(),
            Some(hp @ 1..) => format!("{hp} hp"),
            _ => "spilled".into(),
        };
        let others = [
            container.inert.then(|| "mixed with sand".into()),
            left.map(|left| format!("{:.0}% of its powder left", left * 100.0)),
            container.set_against.map(|_| "set as a charge".into()),
            container.fuse.map(|rounds| format!("fuse burns down in {}", count(rounds, "round"))),
        ];
        parts.extend([state].into_iter().chain(others.into_iter().flatten()));
    }
    parts
}

pub(crate) fn gun(scene: &Scene, gun: &Gun) -> Vec<String> {
    let weapon = scene.rules.fitted(&gun.item, &gun.options);
    let magazine = weapon.as_ref().and_then(|weapon| weapon.load.magazine);
    // The log counts priming among a load's rounds, and the share does not.
    let needs_priming = weapon.as_ref().is_some_and(|weapon| weapon.load.priming() > 0);
    let then = if needs_priming { " (priming follows)" } else { "" };
    let volley = weapon.and_then(|weapon| weapon.volley).filter(|_| gun.loaded && gun.spent > 0);
    let parts = [
        (gun.state != GunState::Sound).then(|| gun.state.to_string()),
        gun.repair.map(|repair| format!("repair DC {} in {}", repair.dc, count(repair.hours, "hour"))),
        (gun.fouled_barrels > 0).then(|| format!("{} fouled", count(gun.fouled_barrels, "barrel"))),
        magazine.map(|magazine| {
            format!("{} of {} shots left", magazine.shots.saturating_sub(gun.spent), magazine.shots)
        }),
        volley.map(|it| format!("{} of {} barrels loaded", gun.ready_barrels(it.barrels), it.barrels)),
        gun.drill
            .load
            .share
            .filter(|_| !gun.loaded)
            .map(|share| format!("load {:.0}% done{then}", share.fraction() * 100.0)),
        gun.drill.primed.then(|| "primed".into()),
        gun.drill.apart.then(|| "in pieces".into()),
        (!gun.stock.is_empty()).then(|| {
            let each =
                gun.stock.iter().map(|(name, left)| format!("{} ×{left}", name.as_ref().replace('-', " ")));
            format!("{} in stock", each.collect::<Vec<_>>().join(" and "))
        }),
        gun.hangfire.map(|hangfire| format!("goes off in {}", count(hangfire.rounds, "round"))),
    ];
    parts.into_iter().flatten().collect()
}

pub(crate) fn what_it_stops(kind: WallKind) -> &'static str {
    match kind {
        WallKind::Wall => "Stops walkers, shots and sight.",
        WallKind::Door => "Stops shots and sight. Walkers open it on their way.",
        WallKind::Portcullis => "Stops walkers until it is opened by an order. Shots and sight pass.",
        WallKind::Window => "Or a grating. Stops walkers; shots and sight pass.",
        WallKind::Curtain => "Stops sight. Walkers and shots pass.",
        WallKind::Low => "Gives cover, and stops only carts.",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Source;

    fn half_loaded(rules: &str) -> Vec<String> {
        let text = format!(
            "rules = '{rules}'\nsize = [9, 9]\n[[creature]]\nid = 'sal'\nat = [2, 2]\nweapon = 'pistol'\n\
             loaded = false\nprogress = {{ load_share = 0.5 }}"
        );
        let scene = Scene::read(Source { name: "scene", text: &text }, &|_, path| Err(path.into())).unwrap();
        scene.pieces.iter().flat_map(|piece| &piece.gun).flat_map(|it| gun(&scene, it)).collect()
    }

    #[test]
    fn a_share_of_a_load_says_when_priming_is_still_to_come() {
        assert_eq!(half_loaded("fifth-war"), ["load 50% done (priming follows)"]);
        assert_eq!(half_loaded("ramshackle"), ["load 50% done"]);
    }
}
