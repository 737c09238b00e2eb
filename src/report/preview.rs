//! A shot's geometry and odds.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::Serialize;

use super::{defences, heights, reasons};
use crate::advice::SideTotals;
use crate::grid::{Distance, SectionId, Spot};
use crate::odds::{Estimate, Fate, Luck, Odds};
use crate::rules::Condition;
use crate::scene::{Piece, PieceId, Scene};
use crate::sim::{self, Action, Reach, Verdict};

/// The 95% interval of each sampled figure, by the figure's key. Empty when the odds are exact.
type Intervals = BTreeMap<&'static str, [f64; 2]>;

/// What a shot or blast reaches, why, and the odds. It serialises as the JSON of `preview` and `simulate`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Preview {
    /// Each covered square; for a chain, of the first blast.
    pub squares: Vec<[i32; 2]>,
    /// In the order met.
    pub barriers: Vec<Barrier>,
    /// The walls flown over, in order.
    pub cleared: Vec<Cleared>,
    /// The id of the piece aimed at, if the ground or a wall with a top keeps the shot from it.
    pub dead_ground: Option<String>,
    /// Why a shot ends where it does.
    pub stop: Option<String>,
    /// Everything in the footprint, chains included, even with no chance to be hit.
    pub targets: Vec<Target>,
    /// Those outside the footprint who can still be deafened or stunned.
    pub bystanders: Vec<Target>,
    /// The wall sections that can be breached, and the one that is aimed at even if this shot cannot breach it.
    pub walls: Vec<Section>,
    /// The firer or gunner, if there is one.
    pub firer: Option<Firer>,
    /// The chance that the gun fails, jams or backfires.
    pub misfire: f64,
    /// The chance that the gun is left needing a repair, or beyond one.
    pub gun_broken: f64,
    /// The chance that the gun is destroyed outright.
    pub gun_destroyed: f64,
    /// How many of the gunner's enemies are expected to go down.
    pub enemies_down: f64,
    /// The chance that anyone else on the gunner's side takes damage.
    pub friend_hurt: f64,
    /// What would keep it from happening in a drill, such as a gun that nobody serves. The wording may change.
    pub warnings: Vec<String>,
    /// `false` when the figures are sampled.
    pub exact: bool,
    /// The number of trials behind sampled figures.
    pub trials: Option<u64>,
    /// The 95% interval of each sampled figure above.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub intervals: Intervals,
}

/// A wall or row of blocks in a shot's way.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Barrier {
    /// The wall's id, `wall-N` for the Nth wall if it has none, or `block-X-Y`.
    pub id: String,
    /// `pierced` or `stopped`.
    pub outcome: &'static str,
    /// The distance to the last square before it.
    pub distance_ft: f64,
    /// How far above level 0 the shot meets it.
    pub height_ft: f64,
    /// The outcome and its cause, in a sentence.
    pub reason: String,
}

/// A wall or block that a shot passes over.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cleared {
    /// As for a [`Barrier`].
    pub id: String,
    /// How far over its top.
    pub by_ft: f64,
}

/// A creature or container that can be affected.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Target {
    /// Its id in the scene.
    pub id: String,
    /// From the muzzle, or from the first blast that reaches it.
    pub distance_ft: f64,
    /// Of its feet, above level 0.
    pub elevation_ft: f64,
    /// `half`, behind a low wall or where only its top shows. Otherwise none.
    pub cover: Option<&'static str>,
    /// Of the damage roll, if all before it are hit.
    pub share: f64,
    /// What the attack needs and what changes the damage, in words.
    pub reason: String,
    /// The chance that it is struck, or caught in a blast.
    pub hit: f64,
    /// Not capped at its hit points.
    pub mean_damage: f64,
    /// The chance that it ends at 0 hit points or less.
    pub down: f64,
    /// For a container, the chance that it goes off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detonates: Option<f64>,
    /// The chance of each condition that it can suffer.
    pub conditions: BTreeMap<&'static str, f64>,
    /// The chance of each total of damage, from 0 up.
    pub distribution: Vec<f64>,
    /// The 95% interval of each sampled figure above.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub intervals: Intervals,
}

/// What the shot can do to whoever fires it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Firer {
    /// Their id in the scene.
    pub id: String,
    /// The chance that they take any damage.
    pub hurt: f64,
    /// Not capped at their hit points.
    pub mean_damage: f64,
    /// The chance that they end at 0 hit points or less.
    pub down: f64,
    /// The chance of each condition that they can suffer.
    pub conditions: BTreeMap<&'static str, f64>,
    /// The 95% interval of each sampled figure above.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub intervals: Intervals,
}

/// Five feet of wall, or one block.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// As for a [`Barrier`].
    pub id: String,
    /// Its middle, in corner coordinates.
    pub at: [f64; 2],
    /// The chance that it is breached.
    pub breaks: f64,
    /// After hardness, and not capped at its hit points. A shot that pierces it deals none.
    pub mean_damage: f64,
    /// The 95% interval of each sampled figure above.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub intervals: Intervals,
}

/// One line of the shot card.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Row {
    pub id: PieceId,
    pub distance: Distance,
    pub share: f64,
    pub cover: bool,
    pub reason: String,
}

/// Everyone in the footprint or its chain, then anyone else whom the odds say can be hurt.
pub(crate) fn rows(scene: &Scene, reach: &Reach, odds: Option<&Odds>) -> Vec<Row> {
    let first = &reach.first.footprint;
    let weapon = reasons::weapon(scene, first);
    let mut rows = IndexMap::<PieceId, Row, rustc_hash::FxBuildHasher>::default();
    let mut add = |id, distance, (share, cover), reason: &dyn Fn() -> String| {
        let fall = || scene.piece(id).and_then(|piece| heights::fall(scene, piece)).filter(|_| share > 0.0);
        let reason = || match (reason(), fall()) {
            (reason, Some(fall)) if !reason.is_empty() => format!("{reason}; {fall}"),
            (reason, _) => reason,
        };
        rows.entry(id).or_insert_with(|| Row { id, distance, share, cover, reason: reason() });
    };
    let with_defences = |reason: String, target: &sim::Target, action, footprint| {
        let creature =
            scene.piece(target.id).and_then(|piece| piece.creature.as_ref()).filter(|_| target.share > 0.0);
        let steps = creature.map(|it| defences::against(scene, it, action, footprint, target.share));
        let parts = [reason].into_iter().chain(steps.into_iter().flatten());
        parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("; ")
    };
    for (index, target) in first.targets.iter().enumerate() {
        let starts = matches!(reach.action, Action::Detonate { container, .. } if container == target.id);
        let is_a_creature = scene.piece(target.id).is_some_and(|it| it.creature.is_some());
        let reason = || match reach.action {
            _ if starts => "goes off first".into(),
            Action::Effect(spell, _) if is_a_creature => defences::save_against(scene, &spell.effect),
            Action::Effect(..) => "in the area".into(),
            _ => reasons::target(first, weapon.as_ref(), index),
        };
        let reason = || with_defences(reason(), target, Some(reach.action), first);
        add(target.id, target.distance, (target.share, target.cover), &reason);
    }
    // The figures of a row count every blast that reaches it, so its reason must too.
    let mut later = IndexMap::<PieceId, Vec<Option<PieceId>>, rustc_hash::FxBuildHasher>::default();
    for blast in &reach.blasts {
        blast.targets.iter().for_each(|it| later.entry(it.id).or_default().push(blast.actor));
        let source = blast.actor.map_or("", |id| scene.name_of(id));
        blast.targets.iter().for_each(|it| {
            add(it.id, it.distance, (it.share, it.cover), &|| {
                with_defences(format!("in the blast of {source}"), it, None, blast)
            })
        });
    }
    if let Some((id, distance)) = first.out_of_range {
        add(id, distance, (0.0, false), &|| "out of range".into());
    }
    let hurt = odds
        .iter()
        .flat_map(|odds| &odds.pieces)
        .filter(|(id, it)| Some(**id) != first.gunner && it.damage.0.len() > 1);
    for piece in hurt.filter_map(|(id, _)| scene.piece(*id)) {
        add(piece.id, distance_from(scene, reach, piece), (0.0, false), &|| {
            "only if the shot goes wrong".into()
        });
    }
    first.targets.iter().for_each(|it| later.entry(it.id).or_default().insert(0, None));
    for (id, blasts) in
        later.into_iter().filter(|(id, _)| scene.piece(*id).is_some_and(|it| it.creature.is_some()))
    {
        let (Some(row), [_, more @ ..]) = (rows.get_mut(&id), &blasts[..]) else { continue };
        let also = match more {
            [] => continue,
            [Some(only)] => format!("the blast of {}", scene.name_of(*only)),
            _ => format!("up to {} more blasts", more.len()),
        };
        row.reason +=
            &format!("{}its figures also count {also}", if row.reason.is_empty() { "" } else { "; " });
    }
    rows.into_values().collect()
}

/// Those with no row of their own who can suffer a condition.
pub(crate) fn bystanders(scene: &Scene, reach: &Reach, odds: &Odds, rows: &[Row]) -> Vec<Row> {
    let listed: rustc_hash::FxHashSet<_> =
        rows.iter().map(|row| row.id).chain(reach.first.footprint.gunner).collect();
    let others = odds.pieces.keys().filter(|id| !listed.contains(id)).filter_map(|id| scene.piece(*id));
    let row = |piece: &Piece| Row {
        id: piece.id,
        distance: distance_from(scene, reach, piece),
        share: 0.0,
        cover: false,
        reason: "near the gun".into(),
    };
    others.map(row).collect()
}

/// Those that can be breached, and the one that is aimed at.
pub(crate) fn sections(scene: &Scene, reach: &Reach, odds: &Odds) -> BTreeSet<SectionId> {
    odds.breaches.keys().copied().chain(reach.wall_aimed_at(scene)).collect()
}

fn distance_from(scene: &Scene, reach: &Reach, piece: &Piece) -> Distance {
    let origin = reach.first.footprint.origin;
    let z = scene.walls.body(piece.place).centre_nearest(origin.z);
    scene
        .rules
        .book()
        .grid
        .diagonals
        .in_space(origin, Spot { square: piece.place.nearest_to(origin.square), z })
}

impl Odds {
    /// The conditions that a piece has any chance of.
    pub(crate) fn conditions(&self, id: PieceId) -> impl Iterator<Item = (Condition, Estimate)> {
        let each =
            Condition::ALL.iter().map(move |&condition| (condition, self.fate(id, Fate::Suffers(condition))));
        each.filter(|(_, chance)| chance.value > 0.0)
    }
}

/// Notes each figure's interval as it hands over the figure.
#[derive(Default)]
struct Noted(Intervals);

impl Noted {
    fn figure(&mut self, key: &'static str, estimate: Estimate) -> f64 {
        self.0.extend(estimate.interval.map(|interval| (key, interval)));
        estimate.value
    }

    fn conditions(&mut self, odds: &Odds, id: PieceId) -> BTreeMap<&'static str, f64> {
        odds.conditions(id)
            .map(|(condition, chance)| (condition.word(), self.figure(condition.word(), chance)))
            .collect()
    }
}

impl Preview {
    pub(crate) fn new(scene: &Scene, reach: &Reach, odds: &Odds) -> Self {
        let first = &reach.first.footprint;
        let rows = rows(scene, reach, Some(odds));
        let targets =
            |rows: Vec<Row>| rows.into_iter().filter_map(|row| Target::new(scene, odds, row)).collect();
        let barriers = first.barriers.iter().map(|met| Barrier {
            id: reasons::barrier_id(scene, met.section),
            outcome: if met.verdict == Verdict::Stopped { "stopped" } else { "pierced" },
            distance_ft: met.distance.feet(),
            height_ft: met.height_feet,
            reason: reasons::barrier_hit(scene, met),
        });
        let walls = sections(scene, reach, odds).into_iter().map(|section| {
            let mut noted = Noted::default();
            let (id, at) = (reasons::barrier_id(scene, section), scene.walls.middle(section).in_squares());
            let (breaks, mean_damage) = (
                noted.figure("breaks", odds.breach(section)),
                noted.figure("mean_damage", odds.wall_damage(section)),
            );
            Section { id, at, breaks, mean_damage, intervals: noted.0 }
        });
        let totals = SideTotals::of(scene, first.gunner, odds).unwrap_or_default();
        let mut noted = Noted::default();
        Self {
            squares: first.squares.iter().map(|covered| covered.square.into()).collect(),
            barriers: barriers.collect(),
            cleared: first
                .cleared
                .iter()
                .map(|it| Cleared { id: reasons::barrier_id(scene, it.section), by_ft: it.by_feet })
                .collect(),
            dead_ground: first.in_dead_ground.map(|id| scene.id_of(id).into()),
            stop: reasons::end(scene, first),
            bystanders: targets(bystanders(scene, reach, odds, &rows)),
            targets: targets(rows),
            walls: walls.collect(),
            firer: first.gunner.and_then(|id| Firer::new(scene.piece(id)?, odds)),
            misfire: noted.figure("misfire", odds.luck(Luck::Misfire)),
            gun_broken: noted.figure("gun_broken", odds.luck(Luck::GunBroken)),
            gun_destroyed: noted.figure("gun_destroyed", odds.luck(Luck::GunDestroyed)),
            enemies_down: noted.figure("enemies_down", totals.enemies_down),
            friend_hurt: noted.figure("friend_hurt", totals.friend_hurt),
            warnings: reasons::warnings(scene, reach),
            exact: odds.trials.is_none(),
            trials: odds.trials,
            intervals: noted.0,
        }
    }

    /// The target with this id, if it is in the footprint.
    pub fn target(&self, id: &str) -> Option<&Target> {
        self.targets.iter().find(|target| target.id == id)
    }
}

impl Target {
    fn new(scene: &Scene, odds: &Odds, row: Row) -> Option<Self> {
        let (piece, id, mut noted) = (scene.piece(row.id)?, row.id, Noted::default());
        Some(Self {
            id: piece.label.id.to_string(),
            distance_ft: row.distance.feet(),
            elevation_ft: scene.walls.body(piece.place).feet.as_feet(),
            cover: row.cover.then_some("half"),
            share: row.share,
            reason: row.reason,
            hit: noted.figure("hit", odds.fate(id, Fate::Hit)),
            mean_damage: noted.figure("mean_damage", odds.mean_damage(id)),
            down: noted.figure("down", odds.damage_at_least(id, scene.hp_of(piece)?)),
            detonates: piece
                .container
                .as_ref()
                .map(|_| noted.figure("detonates", odds.fate(id, Fate::Detonates))),
            conditions: noted.conditions(odds, id),
            distribution: odds.pieces.get(&id).map_or_else(|| vec![1.0], |it| it.damage.0.clone()),
            intervals: noted.0,
        })
    }
}

impl Firer {
    fn new(piece: &Piece, odds: &Odds) -> Option<Self> {
        let mut noted = Noted::default();
        Some(Self {
            id: piece.label.id.to_string(),
            hurt: noted.figure("hurt", odds.damage_at_least(piece.id, 1)),
            mean_damage: noted.figure("mean_damage", odds.mean_damage(piece.id)),
            down: noted.figure("down", odds.down(piece)?),
            conditions: noted.conditions(odds, piece.id),
            intervals: noted.0,
        })
    }
}
