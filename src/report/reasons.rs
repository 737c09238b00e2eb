//! Why a shot pierces, halves or stops, and other explanations.

use super::figures::{self, count, percent};
use super::{defences, heights};
use crate::advice::{Bill, DemolitionPlan};
use crate::grid::{Fabric, Height, SectionId, WallKind};
use crate::rules::{AfterHit, Attacks, Rules, Weapon};
use crate::scene::{Mark, PieceId, Scene, Version};
use crate::sim::{
    Action, Advantage, BarrierHit, Disadvantage, End, Footprint, Limit, Origin, Reach, Refusal, Target,
    Verdict,
};

/// `12-inch stone`, or for the players `stone`.
pub(crate) fn fabric(scene: &Scene, fabric: Fabric) -> String {
    let material = scene.rules.book().material(fabric.material).0;
    match scene.setting.version {
        Version::Gm => {
            let thickness = fabric.thickness.rounded().to_string();
            format!("{} {material}", thickness.replace(" in", "-inch").replace(" cm", "-cm"))
        }
        Version::Players => material.to_string(),
    }
}

/// What the JSON calls the wall or block that a section is part of.
pub(crate) fn barrier_id(scene: &Scene, section: SectionId) -> String {
    match section {
        SectionId::Wall(id, _) => scene
            .walls
            .get(id)
            .and_then(|wall| wall.name.clone())
            .unwrap_or_else(|| format!("wall-{}", id.0 + 1)),
        SectionId::Block(square) => format!("block-{}-{}", square.x, square.y),
    }
}

/// `gate (6-inch wood)`, or `12-inch stone wall`.
pub(crate) fn barrier(scene: &Scene, section: SectionId) -> String {
    let made_of = scene.walls.fabric(section).map(|made_of| fabric(scene, made_of)).unwrap_or_default();
    let SectionId::Wall(id, _) = section else { return format!("{made_of} block") };
    match scene.walls.get(id).map(|wall| (&wall.name, wall.kind)) {
        Some((Some(name), _)) => format!("{name} ({made_of})"),
        Some((None, WallKind::Low)) => format!("low {made_of} wall"),
        Some((None, WallKind::Curtain)) => "curtain".into(),
        Some((None, kind)) => format!("{made_of} {kind}"),
        None => "wall".into(),
    }
}

/// `Sal (musket) at Ogre`.
pub(crate) fn action(scene: &Scene, action: Action) -> String {
    if let Action::Effect(spell, origin) = action {
        let name = spell.name.map_or_else(|| defences::effect(&spell.effect), |name| name.spoken());
        return match origin {
            Origin::Corner(_) => figures::capital(&name),
            Origin::Creature { by, at } => format!("{} ({name}) at {}", scene.name_of(by), mark(scene, at)),
        };
    }
    let Some(actor) = action.actor().and_then(|id| scene.piece(id)) else {
        let Action::Measure(it) = action else { return String::new() };
        return format!("{} of {}", figures::capital(it.template.word()), it.length);
    };
    let (name, item) = (actor.label.shown(), actor.item().map_or("", |item| scene.rules.title(item)));
    match action {
        Action::Shoot { at, .. } if name.eq_ignore_ascii_case(item) => {
            format!("{item} at {}", mark(scene, at))
        }
        Action::Shoot { at, .. } => format!("{name} ({}) at {}", item.to_lowercase(), mark(scene, at)),
        Action::Detonate { .. } => format!("{name} goes off"),
        _ => name.into(),
    }
}

fn verdict(met: &BarrierHit) -> &'static str {
    match met.verdict {
        Verdict::Pierced => "pierced",
        Verdict::Halved => "pierced for half damage",
        Verdict::Stopped => "stopped",
    }
}

/// `12-inch stone: pierced, 48 in allowed at 40 ft remaining`, or for the players `stone: pierced`.
pub(crate) fn barrier_hit(scene: &Scene, met: &BarrierHit) -> String {
    let verdict = verdict(met);
    if scene.setting.version == Version::Players {
        return format!("{}: {verdict}", fabric(scene, met.fabric));
    }
    let only = if met.verdict == Verdict::Stopped { "only " } else { "" };
    let material = scene.rules.book().material(met.fabric.material).0;
    let limit = match met.limit {
        Limit::Never => format!("this shot pierces no {material}"),
        Limit::Any => "any thickness allowed".into(),
        Limit::UpTo(most) => format!("{only}{most} allowed"),
        Limit::ByRange { allowed, remaining_feet } => {
            format!(
                "{only}{} allowed at {} ft remaining",
                allowed.rounded(),
                (remaining_feet * 10.0).round() / 10.0
            )
        }
    };
    format!("{}: {verdict}, {limit}", fabric(scene, met.fabric))
}

/// Why the path ends where it does.
pub(crate) fn end(scene: &Scene, footprint: &Footprint) -> Option<String> {
    let lands = footprint.burst.is_some();
    let (path, origin) = (footprint.path?, footprint.origin);
    let up = origin.z - scene.walls.ground(origin.square);

    Some(match path.end {
        End::Barrier if lands => {
            format!("Drops short of the {}", barrier(scene, footprint.stopper()?.section))
        }
        End::Barrier => format!("Stops in the {}", barrier(scene, footprint.stopper()?.section)),
        End::Ground if lands => format!("Drops short at the {}", heights::ground_struck(scene, &path)),
        End::Ground => format!("Strikes the {}", heights::ground_struck(scene, &path)),
        End::Range(reach) if lands => format!("Falls short: it can be thrown {reach}"),
        End::Range(reach) => format!("Its range ends at {reach}"),
        End::MapEdge => "Flies off the map".into(),
        End::Aim if lands && up > Height::HALF_SQUARE => format!("Bursts {up} above {}", origin.square),
        End::Aim if lands => format!("Lands on {}", origin.square),
        End::Aim => "Goes no farther than its mark".into(),
        End::Body => "Bodies shield whatever is behind them".into(),
    })
}

/// The gun that makes a footprint, with its options on.
pub(crate) fn weapon(scene: &Scene, footprint: &Footprint) -> Option<Weapon> {
    let gun = scene.piece(footprint.actor?)?.gun.as_ref().filter(|_| footprint.burst.is_none())?;
    scene.rules.fitted(&gun.item, &gun.options)
}

/// What a shot needs against one target, and why it gets the share that it does.
pub(crate) fn target(footprint: &Footprint, weapon: Option<&Weapon>, index: usize) -> String {
    let (Some(weapon), Some(target)) = (weapon, footprint.targets.get(index)) else {
        return if footprint.burst.is_some() { "in the blast".into() } else { String::new() };
    };
    let mut parts = match (weapon.attacks, target.barrels) {
        (Attacks::Stray, _) if index > 0 && target.attack.is_some() => {
            ["attacked if all before are missed".into()].into_iter().chain(attack(target, weapon)).collect()
        }
        (Attacks::Stray, _) if index == 1 => {
            vec!["struck if the first is missed, or by what is left of a kill".into()]
        }
        (Attacks::Stray, _) if index > 1 => {
            vec!["struck only by what is left of a kill right in front".into()]
        }
        (_, Some(0)) => vec!["no barrel is aimed here".into()],
        (_, Some(barrels)) => [count(barrels, "barrel")].into_iter().chain(attack(target, weapon)).collect(),
        _ => attack(target, weapon),
    };
    let walls = footprint.halvings(target.behind);
    if walls > 0 {
        parts.push(format!("halved by {}", count(walls as u64, "barrier")));
    }
    match weapon.after_hit {
        _ if weapon.volley.is_some() || weapon.attacks == Attacks::Stray => {}
        AfterHit::Halves if index == 1 => parts.push("halved if the one before is hit".into()),
        AfterHit::Halves if index > 1 => {
            parts.push(format!("halved for each of the {index} before that is hit"))
        }
        AfterHit::Stops if index > 0 => parts.push("only if all before are missed".into()),
        _ => {}
    }
    if weapon.share.fraction() != 1.0 {
        parts.push(format!("this load deals {}", figures::share(weapon.share.fraction())));
    }
    parts.join(", ")
}

fn attack(target: &Target, weapon: &Weapon) -> Vec<String> {
    let Some(attack) = target.attack else {
        return vec![
            weapon.save.map_or("no attack roll".into(), |save| {
                format!("DC {} {} save for half", save.dc, save.kind)
            }),
        ];
    };
    let disadvantage = attack.disadvantage.map(|why| match why {
        Disadvantage::LongRange => "long range",
        Disadvantage::NextToEnemy => "an enemy is adjacent",
        Disadvantage::HeavySmoke => "heavy smoke",
        Disadvantage::TooHeavy => "too heavy for a Small creature",
        Disadvantage::ProneAndFar => "prone",
    });
    let advantage = attack.advantage.map(|why| match why {
        Advantage::ProneAndNear => "prone",
        Advantage::Stunned => "stunned",
    });
    let two_dice = match (advantage, disadvantage) {
        (Some(helps), Some(hinders)) => {
            Some(format!("advantage ({helps}) and disadvantage ({hinders}) cancel"))
        }
        (Some(why), None) => Some(format!("advantage ({why})")),
        (None, why) => why.map(|why| format!("disadvantage ({why})")),
    };
    let parts = [
        Some(attack.needs.to_string()),
        attack.touch.then(|| "against touch AC".into()),
        (attack.range != 0).then(|| format!("{:+} for range", attack.range)),
        (attack.cover != 0).then(|| format!("{:+} for cover", attack.cover)),
        (attack.conditions != 0).then(|| format!("{:+} for its condition", attack.conditions)),
        attack.moving.then(|| "it is moving".into()),
        two_dice,
    ];
    parts.into_iter().flatten().collect()
}

/// Each thing that the round clock would hold against a single shot, or that stops it outright. Then what a
/// GM might not expect of an area effect.
pub(crate) fn warnings(scene: &Scene, reach: &Reach) -> Vec<String> {
    let actor = reach.action.actor().map_or("It", |id| scene.name_of(id));
    let said = |why: &Refusal| match why.stops_a_single_shot() {
        true => why.of_action(actor, reach.action),
        false if scene.setting.turn.is_some() => {
            format!("By the rules, {}", why.of_action(actor, reach.action))
        }
        false => format!("In a drill, {}", why.of_action(actor, reach.action)),
    };
    let straddles = "Its corner is on a wall, so it is on both sides of that";
    let straddles = reach.first.footprint.straddles_a_wall.then(|| straddles.into());
    let missed = match (reach.action, reach.action.mark()) {
        (Action::Effect(..), Some(Mark::Piece(id)))
            if reach.first.footprint.targets.iter().all(|it| it.id != id) =>
        {
            Some(format!("It does not reach {}", scene.name_of(id)))
        }
        _ => None,
    };
    let is_aimed = matches!(reach.action, Action::Shoot { .. });
    let unseen = (reach.first.footprint.path)
        .filter(|path| is_aimed && scene.walls.view().is_curtained(&path.flight))
        .map(|_| "A curtain hides the mark, and these odds take nothing off for that".into());
    let is_its_own = |who: PieceId, actor: PieceId| {
        who == actor
            || scene.piece(actor).and_then(|it| it.crew.as_ref()).is_some_and(|it| it.members.contains(&who))
    };
    let acting =
        reach.action.actor().filter(|_| matches!(reach.action, Action::Shoot { .. } | Action::Effect(..)));
    let out_of_turn = scene.setting.turn.zip(acting).filter(|(turn, actor)| !is_its_own(turn.who, *actor));
    let out_of_turn = out_of_turn
        .map(|(turn, _)| format!("It is {}'s turn, so this uses up nobody's", scene.name_of(turn.who)));
    let involved = reach.first.footprint.gunner.into_iter().chain(reach.in_harms_way());
    let marked = indexmap::IndexSet::<_>::from_iter(involved).into_iter().filter_map(|id| {
        let markers = &scene.piece(id)?.creature.as_ref()?.conditions.markers;
        let markers = Vec::from_iter(markers.iter().map(|(marker, _)| marker.to_string()));
        (!markers.is_empty()).then(|| {
            format!("{} is {}, which these odds do not count", scene.name_of(id), markers.join(" and "))
        })
    });
    reach
        .objections
        .iter()
        .map(said)
        .chain(straddles)
        .chain(missed)
        .chain(unseen)
        .chain(out_of_turn)
        .chain(marked)
        .collect()
}

/// Why the players' version has no such shot. It is for the GM's eyes.
pub(crate) fn kept_from_players(scene: &Scene, known: &Scene, action: Action) -> Option<String> {
    let hidden = action.unknown_to(known).map(|id| {
        let is_hidden = scene.piece(id).is_some_and(|it| it.label.hidden);
        format!("{} is {}", scene.name_of(id), if is_hidden { "hidden" } else { "in the fog" })
    });
    let why =
        hidden.or_else(|| matches!(action, Action::Work { .. }).then(|| "it is work on a piece".into()))?;
    Some(format!("The shot is left out of the players' version: {why}."))
}

pub(crate) fn mark(scene: &Scene, mark: Mark) -> String {
    match mark {
        Mark::Piece(id) => scene.name_of(id).into(),
        Mark::Square(square) => square.to_string(),
        Mark::Air(square, height) => format!("{height} above {square}"),
    }
}

/// Each figure of a plan, with its heading.
pub(crate) fn demolition(plan: &DemolitionPlan) -> [(&'static str, String); 6] {
    [
        ("Barrels needed", format!("{}, at {} damage each", plan.barrels, plan.damage_each)),
        ("Check for each", format!("DC {}: {}", plan.dc, percent(plan.chance_each))),
        ("All set properly", percent(plan.chance_all)),
        (
            "Barrels for 90% odds",
            plan.barrels_to_be_sure.map_or("too many".into(), |barrels| barrels.to_string()),
        ),
        ("Work for each", plan.time_each.to_string()),
        ("Safe distance", format!("{} or more", plan.safe_distance)),
    ]
}

/// What a loadout is good for, a sentence each.
pub(crate) fn bill(rules: &Rules, bill: &Bill) -> Vec<String> {
    let shots = bill.shots.iter().map(|(gun, shots, limit)| {
        format!(
            "{}: {}, limited by {}.",
            rules.title(gun),
            count(*shots, "shot"),
            limit.as_ref().replace('-', " ")
        )
    });
    let repairs = bill.repairs.iter().map(|(gun, dc, hours)| {
        format!("{}: the worst repair is DC {dc} and takes {}.", rules.title(gun), count(*hours, "hour"))
    });
    let crafts = (bill.crafts.iter()).map(|it| {
        format!("{}: {} made in {}, at {} each. {}.", it.name, it.pieces, it.time, it.cost_each, it.needs)
    });
    shots.chain(repairs).chain(crafts).collect()
}
