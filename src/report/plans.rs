//! A plan as one sentence to read aloud, and what the coach has to say.

use super::events::made;
use super::figures::{capital, count, percent};
use super::orders::{self, door};
use super::reasons::mark;
use crate::advice::Contest;
use crate::coach::{Brief, Coached};
use crate::odds::Estimate;
use crate::rules::Name;
use crate::scene::{Crew, Mark, Piece, Plan, Scene, StandingOrder, Tactic, Verb, WhenCharged};

const MOST_NAMED: usize = 4;

/// `a`, `a and b`, `a, b and c`.
fn listed(items: &[impl AsRef<str>]) -> String {
    let words = Vec::from_iter(items.iter().map(AsRef::as_ref));
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}

/// `Cannon, fire three times, then stop loading and fight`. `scene` is as it was before the plan.
pub(crate) fn sentence(scene: &Scene, plan: &Plan) -> String {
    let mut told: Vec<(Vec<String>, String)> = Vec::new();
    let mut pieces = Vec::from_iter(&scene.pieces);
    pieces.sort_by_key(|piece| piece.crew.is_none());
    for (piece, text) in pieces.into_iter().filter_map(|piece| Some((piece, part(scene, plan, piece)?))) {
        match told.iter_mut().find(|(_, other)| *other == text) {
            Some((names, _)) => names.push(capital(piece.label.shown())),
            None => told.push((vec![capital(piece.label.shown())], text)),
        }
    }
    // A crowd goes last, where it can be "everyone else".
    let side = plan.orders.first().and_then(|order| scene.side_of(order.by));
    let is_of_the_side =
        |it: &&Piece| scene.side_of(it.id) == side && it.creature.as_ref().is_none_or(|it| !it.is_down());
    let is_all_told = scene.pieces.iter().filter(is_of_the_side).count()
        == told.iter().map(|(names, _)| names.len()).sum::<usize>();
    told.sort_by_key(|(names, _)| names.len().max(MOST_NAMED));
    let last = told.len().saturating_sub(1);
    let parts = told.iter().enumerate().map(|(index, (names, text))| match index {
        _ if names.len() <= MOST_NAMED || index < last || !is_all_told => {
            format!("{}, {text}", listed(names))
        }
        0 => format!("everyone, {text}"),
        _ => format!("everyone else, {text}"),
    });
    let clauses = Vec::from_iter(deployment(scene, plan).into_iter().chain(parts));
    if clauses.is_empty() {
        "Give no orders, and fight whoever comes".into()
    } else {
        capital(&clauses.join("; "))
    }
}

/// The squares of a crew that is at its gun are left to the map.
fn deployment(scene: &Scene, plan: &Plan) -> Option<String> {
    let start =
        |piece: &Piece| plan.places.iter().find(|(id, _)| *id == piece.id).map_or(piece.place.at, |it| it.1);
    let is_moved = |piece: &&Piece| start(piece) != piece.place.at;
    let crew = |gun: &Piece| {
        Vec::from_iter(gun.crew.iter().flat_map(|it| &it.members).filter_map(|id| scene.piece(*id)))
    };
    let is_at = |hand: &Piece, gun: &Piece| start(hand).steps_to(start(gun)) as i32 <= Crew::REACH;
    let guns = Vec::from_iter(scene.pieces.iter().filter(is_moved).filter(|it| it.crew.is_some()));
    let are_crews_whole = guns.iter().all(|gun| crew(gun).iter().all(|hand| is_at(hand, gun)));
    let is_with_a_gun =
        |piece: &Piece| guns.iter().any(|gun| crew(gun).contains(&piece) && is_at(piece, gun));
    let others = scene.pieces.iter().filter(is_moved).filter(|it| it.crew.is_none() && !is_with_a_gun(it));
    let places = Vec::from_iter(others.chain(guns.iter().copied()).map(|piece| {
        let hands = crew(piece).into_iter().filter(|hand| !are_crews_whole && is_at(hand, piece));
        match Vec::from_iter(hands.map(|hand| hand.label.shown())) {
            hands if hands.is_empty() => format!("{} at {}", piece.label.shown(), start(piece)),
            hands => format!("{} at {} with only {}", piece.label.shown(), start(piece), listed(&hands)),
        }
    }));
    let crews = match guns.len() {
        1 if are_crews_whole => " with its crew",
        2.. if are_crews_whole => " with their crews",
        _ => "",
    };
    (!places.is_empty()).then(|| format!("start {}{crews}", listed(&places)))
}

fn part(scene: &Scene, plan: &Plan, piece: &Piece) -> Option<String> {
    let orders = Vec::from_iter(plan.orders.iter().filter(|order| order.by == piece.id));
    let stated_lob = plan.lobs.iter().find(|(id, _)| *id == piece.id).map(|it| it.1);
    let lobs = stated_lob.or_else(|| piece.gun.as_ref()?.lobs(&scene.rules)) == Some(true);
    let (mut steps, mut is_ambush) = (Vec::new(), false);
    for run in orders.chunk_by(|a, b| a == b && !a.repeat && (a.verb.shoots() || a.verb == Verb::Use)) {
        steps.push(step(scene, run[0], run.len(), lobs, is_ambush));
        is_ambush = run[0].watched().is_some() && run[0].repeat;
    }
    let watches_for_good = orders.iter().any(|it| it.watched().is_some() && it.repeat);
    steps.extend(
        orders
            .last()
            .filter(|_| !watches_for_good)
            .and_then(|last| afterwards(scene, piece, last))
            .map(Into::into),
    );
    // A gun's turn comes first, and is that of all who serve it.
    let is_busy = |gun: &Piece| gun.id != piece.id && plan.orders.iter().any(|it| it.by == gun.id);
    let when = if scene.gun_of(piece).is_some_and(is_busy) { "once the gun is idle, " } else { "" };
    let mut parts = Vec::from_iter((!steps.is_empty()).then(|| when.to_owned() + &steps.join(", then ")));
    let is_lob_told = lobs && orders.iter().any(|it| it.verb == Verb::Fire);
    parts.extend(
        stated_lob
            .filter(|_| !is_lob_told)
            .map(|lobs| if lobs { "lob your shots" } else { "shoot flat" }.into()),
    );
    parts.extend(plan.when_charged.iter().filter(|(id, _)| *id == piece.id).map(|(_, answer)| {
        match answer {
            WhenCharged::Serve => "stay at the gun if charged",
            WhenCharged::Fight => "leave the gun to fight if charged",
            WhenCharged::Flee => "run if charged",
        }
        .into()
    }));
    (!parts.is_empty()).then(|| parts.join(", and "))
}

/// What is left for a piece to do when its last order is a shot or a pause that comes to an end.
fn afterwards(scene: &Scene, piece: &Piece, last: &StandingOrder) -> Option<&'static str> {
    let comes_to_an_end = !last.repeat || matches!(last.at, Some(Mark::Piece(_)));
    let leader = piece.crew.as_ref().map_or(Some(piece), |crew| scene.piece(*crew.members.first()?))?;
    let is_telling = last.verb.shoots() || matches!(last.verb, Verb::Hold | Verb::Wait | Verb::Move);
    (comes_to_an_end && is_telling).then_some(
        match (leader.creature.as_ref()?.tactic, piece.crew.is_some()) {
            (Tactic::Shoot, _) => "fire at will",
            (Tactic::Flee, _) => "run",
            (_, true) if last.verb.shoots() => "stop loading and fight",
            (Tactic::Hold, _) => "stand and fight",
            (Tactic::Advance | Tactic::Charge, _) => "close in and fight",
        },
    )
}

/// The name of the wall to be breached, if a mark is a square beside it.
fn goal_wall_by(scene: &Scene, at: Mark) -> Option<&str> {
    let (name, centre) = (scene.setting.drill.as_ref()?.wall.as_deref()?, at.square()?.centre());
    let mut walls = scene.walls.iter().filter(|(_, wall)| wall.name.as_deref() == Some(name));
    walls.any(|(_, wall)| (wall.nearest_to(centre) - centre).length() < 0.75).then_some(name)
}

/// `is_ambush` is for the shot that a hold takes again and again.
fn step(scene: &Scene, order: &StandingOrder, times: usize, lobs: bool, is_ambush: bool) -> String {
    let named = order.at.map(|at| {
        goal_wall_by(scene, at)
            .filter(|_| order.verb == Verb::Fire)
            .map_or_else(|| mark(scene, at), |wall| format!("the {wall} {}", mark(scene, at)))
    });
    let at = named.as_ref().map(|it| format!(" at {it}")).unwrap_or_default();
    let (named, fuse) = (named.unwrap_or_default(), |rounds: u16| format!(" with a {rounds}-round fuse"));
    let how_often = match (order.repeat, order.at) {
        _ if is_ambush => " each time".into(),
        (true, Some(Mark::Piece(id))) if scene.side_of(id).is_some() => " until it is down".into(),
        (true, None) if order.verb == Verb::Fire => " at will".into(),
        (true, _) => " again and again".into(),
        (false, _) => {
            match ["once", "twice", "three times", "four times", "five times", "six times"].get(times - 1) {
                Some(word) => format!(" {word}"),
                None => format!(" {times} times"),
            }
        }
    };
    let text = match order.verb {
        Verb::Fire => format!("{}{at}{how_often}", if lobs { "lob" } else { "fire" }),
        Verb::Throw => {
            let thrown = scene
                .piece(order.by)
                .and_then(Piece::item)
                .map(|it| format!("the {}", scene.rules.title(it).to_lowercase()));
            format!(
                "throw {}{at}{how_often}{}",
                thrown.unwrap_or("it".into()),
                order.rounds.map(fuse).unwrap_or_default()
            )
        }
        Verb::Use => {
            format!("use {}{at}{how_often}", order.effect.map_or("an area effect".into(), |it| it.spoken()))
        }
        Verb::Strike if order.at.is_none() && order.repeat => "close in and fight".into(),
        Verb::Strike if order.repeat => format!("fight {named}{how_often}"),
        Verb::Move if matches!(order.at, Some(Mark::Piece(_))) => format!("go to {named}"),
        Verb::Light => format!("light {named}{}", fuse(order.rounds.unwrap_or(StandingOrder::USUAL_FUSE))),
        Verb::Serve => format!("stand in at {named}"),
        Verb::Craft => {
            format!("make {}{}", made(scene, order.by), if order.repeat { &*how_often } else { "" })
        }
        Verb::Open | Verb::Shut => format!("{} {}", order.verb, door(scene, order)),
        Verb::TakeCover if order.at.is_none() => "take cover".into(),
        Verb::Wait if order.repeat => "keep still".into(),
        Verb::Wait => format!("wait {}", count(order.rounds.unwrap_or(1), "round")),
        _ => {
            let text = orders::order(scene, &StandingOrder { move_to: None, ..*order });
            text[..1].to_lowercase() + &text[1..]
        }
    };
    let is_volley = || {
        scene
            .piece(order.by)
            .and_then(|it| scene.rules.weapon(it.item()?))
            .is_some_and(|it| it.volley.is_some())
    };
    let manners = [
        order.rush.then(|| if is_volley() { "barrel by barrel" } else { "rushing the load" }.to_owned()),
        order.risk_friends.then(|| "friends or no".into()),
        order.move_to.map(|to| format!("moving to {to}")),
    ];
    match Vec::from_iter(manners.into_iter().flatten()) {
        manners if manners.is_empty() => text,
        manners => format!("{text} ({})", manners.join(", ")),
    }
}

/// `Cannon, fire three times, then stop loading and fight: 65%, up from 24%.`
pub(crate) fn summary(scene: &Scene, plan: &Plan, [win, present]: [Estimate; 2]) -> String {
    format!("{}: {}, up from {}.", sentence(scene, plan), percent(win.value), percent(present.value))
}

pub(crate) fn objective(contest: &Contest) -> String {
    let Contest { drill, side } = contest;
    let rounds = count(drill.rounds, "round");
    match &drill.wall {
        _ if !contest.is_for_the_opposition() => orders::objective(drill),
        Some(wall) => format!("For {side}: keep {} from breaching the {wall} for {rounds}.", drill.side),
        None => format!("For {side}: put all of {} down within {rounds}.", drill.side),
    }
}

/// `None` if there is a plan to offer.
pub(crate) fn no_better(coached: &Coached) -> Option<String> {
    coached.offers.is_empty().then(|| match coached.present.win.value {
        0.0 => "No plan that the coach tried wins, and nor do the present orders.".into(),
        win => format!("Nothing that the coach tried beats the present orders, which win {}.", percent(win)),
    })
}

/// A plan against dummies is not what anyone came for.
pub(crate) fn idle_enemies(scene: &Scene, side: &Name) -> Option<&'static str> {
    let mut enemies = scene
        .pieces
        .iter()
        .filter(|it| scene.side_of(it.id).is_some_and(|other| other != side) && !it.label.hidden)
        .peekable();
    let is_idle = |piece: &Piece| {
        piece.creature.as_ref().is_none_or(|it| it.tactic == Tactic::Hold)
            && scene.setting.orders.iter().all(|it| it.by != piece.id)
    };
    (enemies.peek().is_some() && enemies.all(is_idle)).then_some(
        "The enemies have no orders and their tactic is to hold, so they will neither move nor fire a gun.",
    )
}

/// What it could not try, and what was known already.
pub(crate) fn notes(brief: &Brief, coached: &Coached) -> Vec<String> {
    let has_no_zone = brief.contest.drill.limits.zones_of(&brief.contest.side).next().is_none()
        && brief.scene.setting.rounds_played == 0;
    let fixed =
        has_no_zone.then(|| "There is no deployment zone, so everyone starts where they stand.".into());
    let plans = coached.plans_out_of_bounds.iter().map(|name| {
        format!("Your plan \"{name}\" starts outside the zone or changes what is locked, so it may do better than these.")
    });
    let known = coached.offers.iter().filter_map(|offer| {
        Some(format!(
            "{} is your plan \"{}\", less any needless orders.",
            offer.plan.name,
            offer.known_as.as_ref()?
        ))
    });
    known.chain(fixed).chain(plans).collect()
}
