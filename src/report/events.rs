//! Each event as a kind, a subject and a sentence.

use super::defences;
use super::figures::{capital, count};
use super::reasons::{barrier, mark};
use crate::grid::Height;
use crate::rules::{DamageKind, GunState};
use crate::scene::{PieceId, Scene, Toil, WhenCharged};
use crate::sim::{AttackResult, Entry, Event, Trigger, Turn};

pub(crate) struct Told {
    /// The JSON's `kind`.
    pub kind: &'static str,
    /// The piece that it happens to, where that is not the actor.
    pub target: Option<PieceId>,
    pub text: String,
}

pub(crate) fn tell(scene: &Scene, entry: &Entry) -> Told {
    let name = |id: PieceId| scene.name_of(id);
    let actor = entry.by.map_or("", name);
    let item = entry.by.and_then(|id| scene.piece(id)?.item());
    let held = match entry.by.and_then(|id| scene.piece(id)?.creature.as_ref()).and(item) {
        Some(item) => format!(" the {}", scene.rules.title(item).to_lowercase()),
        None => String::new(),
    };
    let of_actor = |kind, text: String| Told { kind, target: None, text };
    let of = |kind, target: PieceId, text: String| Told {
        kind,
        target: Some(target),
        text: format!("{} {text}", name(target)),
    };
    let of_wall =
        |kind, section, text: &str| of_actor(kind, format!("The {} {text}", barrier(scene, section)));
    match entry.event {
        Event::Fired { .. } => of_actor("fired", format!("{actor} fires{held}")),
        Event::WentOffLate { .. } => of_actor("went_off_late", format!("{actor} goes off at last")),
        Event::Threw => of_actor("threw", format!("{actor} throws{held}")),
        Event::Used { effect, .. } => {
let effect = effect.map_or("an area effect".into(), |it| it.spoken());
of_actor("used", if entry.by.is_some() { format!("{actor} uses {effect}") } else { format!("{} strikes", capital(&effect)) })
}
Event::Recharged { effect, from, is_ready } => {
let (kind, verb) = if is_ready { ("recharged", "recharges") } else { ("not_recharged", "does not recharge") };
of_actor(kind, format!("{actor} {verb} its {} (needs {from}+)", effect.spoken()))
}
Event::Defended { who, kind, guard, damage } => Told { kind: "defended", target: Some(who), text: format!("{}: {}", name(who), defences::step(damage, kind, guard)) },
Event::Evaded { who, wholly: true } => of("evaded", who, "evades it all".into()),
Event::Evaded { who, .. } => of("evaded", who, "evades half of it".into()),
Event::FellShort => of_actor("fell_short", "It falls short: the mark is out of range".into()),
        Event::Landed { at, fuse, .. } => {
            of_actor("landed", format!("It lands on {at}, with a fuse of {}", count(fuse, "round")))
        }
        Event::Swung => of_actor("swung", format!("{actor} strikes")),
        Event::Battered { section } => of_actor("battered", format!("{actor} batters the {}", barrier(scene, section))),
        Event::Revealed { who } => of("revealed", who, "is no longer hidden".into()),

        Event::Held { percent } => of_actor("held", format!("The gun holds (it fails on {percent} or less)")),
        Event::Failed { margin, repair: Some(repair), .. } => of_actor(
            "failed",
            format!("The gun fails by {margin}: repair DC {}, {}", repair.dc, count(repair.hours, "hour")),
        ),
        Event::Failed { margin, .. } => {
            of_actor("failed", format!("The gun fails catastrophically, by {margin}, and is destroyed"))
        }
        Event::TableRolled { row, .. } => {
            let table = item.and_then(|item| scene.rules.weapon(item)?.misfire_table.as_ref());
            let row = table.and_then(|table| table.rows.get(usize::from(row))).map_or("", |row| &row.name);
            of_actor("misfire_table", format!("Misfire table: {row}"))
        }
        Event::StayedLoaded => of_actor("stayed_loaded", "The charge stays in the gun".into()),
        Event::Hung { time, .. } => {
            of_actor("hung", format!("It will go off in {time} (keep this from the players)"))
        }
        Event::GunLeft { state: GunState::Sound } => {
            of_actor("gun_state", "The gun can be used again".into())
        }
        Event::GunLeft { state } => of_actor("gun_state", format!("The gun is {state}")),
        Event::BarrelFouled { .. } => of_actor("barrel_fouled", "That barrel is fouled".into()),

        Event::DamageRolled { total, kind } => {
            of_actor("damage_rolled", format!("Damage comes to {total}{}", kind_of(kind)))
        }
        Event::Attacked { result: AttackResult::Misfire, target, .. } => {
            Told { kind: "misfired", target, text: "The gun misfires".into() }
        }
        Event::Attacked { target: None, result: AttackResult::Miss, .. } => {
            of_actor("held", "The gun does not misfire".into())
        }
        Event::Attacked { target: None, .. } => {
            of_actor("attack_rolled", "One attack roll stands for all".into())
        }
        Event::Attacked { target: Some(target), needs, result, .. } => match result {
            AttackResult::Hit => of("hit", target, format!("is hit ({needs})")),
            AttackResult::Threat => of("hit", target, format!("is hit on a critical roll ({needs})")),
            _ => of("missed", target, format!("is missed ({needs})")),
        },
        Event::Confirmed { target, needs, critical: true } => {
            of("confirmed", target, format!("takes a critical hit ({needs})"))
        }
        Event::Confirmed { target, needs, .. } => {
            of("unconfirmed", target, format!("escapes the critical ({needs})"))
        }
        Event::Saved { who, kind, needs, passed } => {
            let save = kind.map_or("save".into(), |kind| format!("{} save", capital(kind.word())));
            let (kind, verb) = if passed { ("saved", "makes") } else { ("failed_save", "fails") };
            of(kind, who, format!("{verb} a {save} ({needs})"))
        }
        Event::Damaged { target, amount: 0 } => of("damaged", target, "takes no damage".into()),
        Event::Damaged { target, amount } => of("damaged", target, format!("takes {amount}")),
        Event::Downed { who } => of("down", who, "is down".into()),
        Event::Afflicted { who, condition, time: Some(time) } => {
            of("condition", who, format!("is {condition} for {time}"))
        }
        Event::Afflicted { who, condition, .. } => of("condition", who, format!("is {condition}")),
        Event::SetAlight { who, fire } => {
            of("condition", who, format!("is burning, for {} a round", fire.damage))
        }
        Event::Recovered { who, condition } => of("recovered", who, format!("is no longer {condition}")),
        Event::Marked { who, marker, time: Some(time) } => of("marked", who, format!("is {marker} for {time}")),
Event::Marked { who, marker, .. } => of("marked", who, format!("is {marker}")),
Event::Unmarked { who, marker } => of("unmarked", who, format!("is no longer {marker}")),
Event::Healed { who, amount, hp } => of("healed", who, format!("is healed by {amount}, to {hp} hp")),
Event::RolledInitiative { who, count } => of("initiative", who, format!("has initiative {count}")),
Event::TurnBegan => of_actor("turn_began", format!("{actor}'s turn")),
Event::Pushed { who, to, .. } => of("pushed", who, format!("is pushed back to {to}")),
Event::Fell { who, drop } => of("fell", who, format!("falls {drop}")),

        Event::Pierced { section, halved: false } => of_wall("pierced", section, "is pierced"),
        Event::Pierced { section, .. } => of_wall("pierced", section, "is pierced, which halves the damage"),
        Event::SectionDamaged { section, amount: 0 } => of_wall("wall_damaged", section, "is unharmed"),
        Event::SectionDamaged { section, amount } => {
            of_wall("wall_damaged", section, &format!("takes {amount}"))
        }
        Event::Breached { section } => of_wall("breached", section, "is breached"),
        Event::Weakened { section } => of_wall("weakened", section, "stands, with hardness 0"),

        Event::Lit { container, kind, damage } => {
            of("lit", container, format!("is set off by {damage}{} damage", kind_of(kind)))
        }
        Event::Detonated { trigger } => {
            let how = match trigger {
                Trigger::Fuse => " as its fuse burns down",
                Trigger::Crushed => " as it is crushed",
                Trigger::Damage => "",
            };
            of_actor("detonated", format!("{actor} goes off{how}"))
        }
        Event::Spilled { container } => of("spilled", container, "breaks and spills its powder".into()),
        Event::Emptied { container } => of("emptied", container, "is empty".into()),
        Event::Smoked => of_actor("smoke", "Smoke billows out".into()),
        Event::Noise => of_actor("noise", "The noise carries: roll for wandering monsters".into()),

        Event::Checked { needs, passed: true } => {
            of_actor("check_passed", format!("The check succeeds ({needs})"))
        }
        Event::Checked { needs, .. } => of_actor("check_failed", format!("The check fails ({needs})")),
        Event::Worked { time } => of_actor("worked", format!("Work on {actor} takes {time}")),
        Event::Began { toil, on, time } => {
            let what = if Some(on) == entry.by { made(scene, on) } else { name(on).into() };
            of_actor("began", format!("{actor} starts {} {what}, which takes {time}", job(toil)))
        }
        Event::Crafted => {
            of_actor("crafted", format!("{actor} has made {}", entry.by.map(|id| made(scene, id)).unwrap_or_default()))
        }
        Event::Prepared { .. } => of_actor("prepared", format!("{actor} is set as a charge")),
        Event::Sifted { percent_lost } => {
            of_actor("sifted", format!("{actor} will burn again, less {percent_lost}% of its powder"))
        }

        Event::Loading { who, done, of: rounds, rushed, .. } => {
            let (whose, haste) = (
                if Some(who) == entry.by { held.clone() } else { format!(" {actor}") },
                if rushed { ", rushing" } else { "" },
            );
            of(
                "loading",
                who,
                format!(
                    "loads{whose}: {} ({done} of {rounds}{haste})",
                    load_step(scene, entry).unwrap_or("reload")
                ),
            )
        }
        Event::Loaded { .. } => of_actor("loaded", format!("{actor} is loaded")),
        Event::BarrelsLoaded { all: true, .. } => of_actor("loaded", format!("{actor} is loaded")),
        Event::BarrelsLoaded { ready, .. } => {
            of_actor("barrel_loaded", format!("{actor} has {} loaded", count(ready, "barrel")))
        }
        Event::Connected { container } => of("loaded", container, format!("now feeds {actor}")),
        Event::FusePinchedOut => {
            of_actor("unprimed", format!("{actor} has not fired, so the fuse is pinched out and it must be primed again"))
        }
        Event::Primed => of_actor("primed", format!("{actor} is primed")),
        Event::Interrupted => of_actor("interrupted", format!("The loading of {actor} is interrupted")),
        Event::LoadLost { who } => of("load_lost", who, "must start loading again".into()),
        Event::Toiled { at, done, of } => of_actor("working", format!("{actor}: {} ({done} of {of})", job(at))),
        Event::Laid { at } => {
            let is_held = entry.by.and_then(|id| scene.piece(id)).is_some_and(|it| it.creature.is_some());
            of_actor("laid", format!("{actor} {} {}", if is_held { "aims at" } else { "is laid on" }, mark(scene, at)))
        }
        Event::Sighted { target } => of("sighted", target, format!("is in the sights of {actor}")),
        Event::Watched { at } => of_actor("waited", format!("{actor} waits for an enemy to enter {at}")),
        Event::Charged { answer } => {
            let answer = match answer {
                WhenCharged::Serve => "serve on",
                WhenCharged::Fight => "leave it to fight",
                WhenCharged::Flee => "flee",
            };
            of_actor("charged", format!("The crew of {actor} are charged, and {answer}"))
        }
        Event::Rallied => of_actor("rallied", format!("The crew of {actor} are back at the gun")),
        Event::Rigged { apart } => {
            of_actor("rigged", format!("{actor} is {}", if apart { "taken apart" } else { "set up" }))
        }
        Event::Moved { who, to, elevation: Height::ZERO } => of("moved", who, format!("moves to {to}")),
Event::Moved { who, to, elevation } => of("moved", who, format!("flies to {to}, {elevation} up")),
        Event::Opened { section } => of_wall("opened", section, "is opened"),
        Event::Shut { section } => of_wall("shut", section, "is shut"),
        Event::FuseLit { container, rounds } => {
            of("fuse_lit", container, format!("is lit, with a fuse of {}", count(rounds, "round")))
        }
        Event::Joined { gun } => of("joined", gun, format!("gets {actor} as a stand-in")),
        Event::Waited => of_actor("waited", format!("{actor} waits")),
        Event::Refused { verb, why } => of_actor("refused", format!("{actor} cannot {}: {why}", verb.phrase())),
        Event::RoundEnded => {
            of_actor("round_ended", format!("Round {} ends", scene.setting.rounds_played.saturating_add(1)))
        }
        Event::SmokeCleared => of_actor("smoke_cleared", "Smoke clears".into()),
        Event::ToldOtherwise => of_actor(
            "told_otherwise",
            "This turn is told by playing it again, and today it ends otherwise. The map shows what was saved".into(),
        ),
    }
}

pub(crate) fn job(toil: Toil) -> &'static str {
    match toil {
        Toil::Load | Toil::Refill => "refilling",
        Toil::Prime => "priming",
        Toil::Lay => "turning to a new target",
        Toil::Clear => "clearing",
        Toil::Repair => "repairing",
        Toil::Rig => "working on the cart",
        Toil::Craft => "making",
        Toil::Prepare => "setting",
        Toil::Sift => "sifting",
    }
}

/// What a creature's abilities let it make: `a bomme`.
pub(super) fn made(scene: &Scene, maker: PieceId) -> String {
    let abilities = scene.piece(maker).and_then(|piece| piece.creature.as_ref()).map(|it| &it.abilities);
    let craft = abilities.and_then(|abilities| scene.rules.craft_for(abilities));
    craft.map_or("something".into(), |(_, craft)| format!("a {}", craft.name.to_lowercase()))
}

/// The name of the step that a round of loading is spent on.
pub(crate) fn load_step<'a>(scene: &'a Scene, entry: &Entry) -> Option<&'a str> {
    let Event::Loading { step, .. } = entry.event else { return None };
    Some(&scene.rules.weapon(scene.piece(entry.by?)?.item()?)?.load.steps.get(usize::from(step))?.name)
}

fn kind_of(kind: DamageKind) -> String {
    if kind == DamageKind::PHYSICAL { String::new() } else { format!(" {kind}") }
}

/// The damage of a whole order in one line: `Orc takes 47 (down), Shaman takes 23`. `None` if nothing was rolled for.
pub(crate) fn summary(turn: &Turn) -> Option<String> {
    let mut damage = indexmap::IndexMap::<PieceId, u32>::new();
    for entry in &turn.entries {
        if let Event::Damaged { target, amount: amount @ 1.. } = entry.event {
            *damage.entry(target).or_default() += amount;
        }
    }
    let hurt = damage.into_iter().filter_map(|(id, amount)| {
        let down = turn.after.piece(id)?.creature.as_ref()?.is_down();
        Some(format!("{} takes {amount}{}", turn.after.name_of(id), if down { " (down)" } else { "" }))
    });
    let breached = turn.entries.iter().filter_map(|entry| match entry.event {
        Event::Breached { section } => Some(format!("The {} is breached", barrier(&turn.before, section))),
        _ => None,
    });
    let hurt = Vec::from_iter(hurt.chain(indexmap::IndexSet::<_>::from_iter(breached)));
    let attacked = turn.footprints.iter().any(|it| {
        !it.squares.is_empty() || it.burst.is_some() || it.path.is_some_and(|path| !path.flight.is_level())
    });
    attacked.then(|| if hurt.is_empty() { "Nobody is hurt".into() } else { hurt.join(", ") })
}

/// The entries worth a line each. A blast's many like wall sections become one, with their number.
pub(crate) fn condensed<'a>(scene: &Scene, entries: &'a [Entry]) -> Vec<(&'a Entry, String)> {
    let on_wall = |entry: &Entry| {
        matches!(entry.event, Event::SectionDamaged { .. } | Event::Breached { .. } | Event::Weakened { .. })
    };
    let mut lines = Vec::new();
    for run in entries.chunk_by(|a, b| on_wall(a) && on_wall(b)) {
        let mut alike = indexmap::IndexMap::<String, (&Entry, u32)>::new();
        run.iter().for_each(|entry| alike.entry(tell(scene, entry).text).or_insert((entry, 0)).1 += 1);
        lines.extend(alike.into_iter().map(|(text, (entry, sections))| match sections {
            1 => (entry, text),
            _ => (entry, format!("{text} in {sections} sections")),
        }));
    }
    lines
}
