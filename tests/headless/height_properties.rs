//! What must hold for any scene with heights. The scenes are random, but the same on every run.

use std::collections::BTreeSet;

use throughshot::{Preview, Sandbox, Shot};

use crate::properties::{Random, SIDE, Turn, header, wall};
use crate::support::{creature, object, table};

const GUNS: [&str; 8] = [
    "'pistol'",
    "'blunderbuss'",
    "'shoulderarm'",
    "'cannon'",
    "'ramshackle/dragonsfire-rod'",
    "'flintlock/musket'",
    "'ramshackle/bomb'",
    "'realms/bombard'; options = ['lobbed']",
];

/// One way to lay a seed's scene out.
#[derive(Clone, Copy)]
struct Layout {
    turn: Turn,
    /// In feet, for all the ground.
    raised: i32,
    /// The keys of the walls and blocks that have no top of their own.
    full: &'static str,
    has_heights: bool,
    has_a_crowd: bool,
}

const PLAIN: Layout =
    Layout { turn: Turn(false, 0), raised: 0, full: "", has_heights: true, has_a_crowd: true };

fn battlefield(seed: u64, layout: Layout) -> (String, Vec<Shot>) {
    let (random, Layout { turn, raised, has_heights, .. }) = (&mut Random::new(seed), layout);
    let mut text = header(random)
        + &table("patch", &format!("from = [0, 0]; to = [{0}, {0}]; elevation = {raised}", SIDE - 1));
    let feet = |random: &mut Random, from: &[i32]| random.pick(from) * i32::from(has_heights);
    for _ in 0..4 {
        let [from, to] = [(); 2].map(|()| turn.square(random.square()));
        text += &table(
            "patch",
            &format!(
                "from = {from:?}; to = {to:?}; elevation = {}",
                raised + feet(random, &[-10, -5, 3, 5, 10, 15])
            ),
        );
    }
    let built = |random: &mut Random, tops: &[&'static str]| {
        let top = Some(random.pick(tops)).filter(|top| has_heights && !top.is_empty()).unwrap_or(layout.full);
        format!(
            "material = '{}'; thickness = '{}'; {top}",
            random.pick(&["wood", "stone"]),
            random.pick(&["1 in", "2 ft"])
        )
    };
    let mut end = random.point();
    for _ in 0..4 {
        let start = if random.below(3) > 0 { end } else { random.point() };
        end = random.point();
        text += &wall(
            turn.point(start),
            turn.point(end),
            &built(
                random,
                &["", "height = 4", "height = 7.5", "height = 10", "height = 20; clearance = 7.5"],
            ),
        );
    }
    for _ in 0..6 {
        text += &table(
            "block",
            &format!(
                "at = {:?}; {}",
                turn.square(random.square()),
                built(random, &["", "height = 4", "height = 10"])
            ),
        );
    }
    let keys = format!("elevation = {}; weapon = {}", feet(random, &[0, 0, 10, 25]), random.pick(&GUNS));
    text += &creature("gunner", turn.square(random.square()), &keys);
    let mut shots = vec![
        Shot::at_square("gunner", turn.square(random.square())),
        Shot::at_point("gunner", turn.square(random.square()), 12.0),
    ];
    if !layout.has_a_crowd {
        return (text, shots);
    }
    for n in 0..6 {
        let (span, [x, y]) = (random.pick(&[1, 1, 1, 2]), random.square());
        let [a, b] = [[x, y], [x + span - 1, y + span - 1]].map(|corner| turn.square(corner));
        let keys = format!(
            "hp = 25; size = '{}'; elevation = {}",
            ["medium", "large"][span as usize - 1],
            feet(random, &[0, 0, 5, 12])
        );
        text += &creature(&format!("c{n}"), [a[0].min(b[0]), a[1].min(b[1])], &keys);
        shots.push(Shot::at("gunner", &format!("c{n}")));
    }
    text += &object(
        "keg",
        "flintlock/barrel",
        turn.square(random.square()),
        &format!("elevation = {}", feet(random, &[0, 0, 10])),
    );
    shots.push(Shot::detonate("keg"));
    (text, shots)
}

/// `None` when a piece has landed on a wall, or on another.
fn previews(seed: u64, layout: Layout) -> Option<Vec<Preview>> {
    let (text, shots) = battlefield(seed, layout);
    let mut sandbox = Sandbox::from_toml(&text).ok()?;
    shots.iter().map(|shot| sandbox.preview(shot).ok()).collect()
}

/// Everything about a preview, as it would be if `turn` were done to its scene and it were lowered by `raised`.
fn summary(preview: &Preview, turn: Turn, raised: i32) -> impl PartialEq + std::fmt::Debug + use<> {
    let level = |feet: f64| format!("{:.6}", feet - f64::from(raised) + 1000.0);
    let squares: BTreeSet<_> = preview.squares.iter().map(|square| turn.square(*square)).collect();
    let barriers: Vec<_> =
        preview.barriers.iter().map(|it| (it.outcome, it.distance_ft, level(it.height_ft))).collect();
    let targets = preview.targets.iter().map(|it| {
        (
            it.id.clone(),
            it.distance_ft,
            level(it.elevation_ft),
            it.cover,
            it.share,
            format!("{:.6}", it.mean_damage),
        )
    });
    let cleared: BTreeSet<_> = preview.cleared.iter().map(|it| format!("{:.6}", it.by_ft)).collect();
    let breaches = preview
        .walls
        .iter()
        .map(|it| format!("{:?} {:.6}", turn.point(it.at).map(|n| (n * 997.0).round()), it.breaks));
    (squares, barriers, targets.collect::<Vec<_>>(), cleared, breaches.collect::<BTreeSet<_>>())
}

/// Over 60 scenes.
fn assert_alike(first: Layout, other: impl Fn(u64) -> Layout) {
    let scenes = (0..).filter_map(|seed| Some((seed, previews(seed, first)?))).take(60);
    let (mut reached, mut covered, mut dead) = (0, 0, 0);
    for (seed, plain) in scenes {
        let layout = other(seed);
        for (index, (a, b)) in plain.iter().zip(previews(seed, layout).unwrap()).enumerate() {
            assert_eq!(
                summary(a, layout.turn, 0),
                summary(&b, PLAIN.turn, layout.raised),
                "seed {seed}, shot {index}"
            );
            reached += a.targets.len();
            covered += a.targets.iter().filter(|it| it.cover.is_some()).count();
            dead += usize::from(a.dead_ground.is_some());
        }
    }
    assert!(
        reached > 150 && (!first.has_heights || (covered > 5 && dead > 30)),
        "{reached} {covered} {dead}"
    );
}

#[test]
fn a_mirrored_or_turned_scene_gives_the_mirrored_or_turned_result() {
    assert_alike(PLAIN, |seed| Layout {
        turn: Turn(seed % 2 == 1, (seed / 2 % 3) as u8 + u8::from(seed % 2 == 0)),
        ..PLAIN
    });
}

#[test]
fn raising_or_sinking_all_of_a_scene_changes_nothing() {
    for first in [PLAIN, Layout { has_heights: false, ..PLAIN }] {
        assert_alike(first, |seed| Layout { raised: [37, -200, 900][seed as usize % 3], ..first });
    }
}

#[test]
fn a_wall_taller_than_everything_acts_as_a_full_one() {
    for first in [PLAIN, Layout { has_heights: false, ..PLAIN }] {
        assert_alike(first, |_| Layout { full: "height = 1000", ..first });
    }
}

#[test]
fn the_field_of_fire_says_of_each_square_what_a_shot_at_someone_there_does() {
    let mut seen = BTreeSet::new();
    for seed in 0..40 {
        let (text, _) = battlefield(seed, Layout { has_a_crowd: false, ..PLAIN });
        let Ok(mut sandbox) = Sandbox::from_toml(&text) else { continue };
        let feet = [0.0, 0.0, 8.0][seed as usize % 3];
        for square in sandbox.field_of_fire("gunner", feet).unwrap().squares.iter().step_by(11) {
            let with_target = text.clone() + &creature("a", square.at, &format!("elevation = {feet}"));
            let shot = Sandbox::from_toml(&with_target).unwrap().preview(&Shot::at("gunner", "a")).unwrap();
            let is_thrown = text.contains("bomb'");
            let target = shot.target("a").filter(|it| {
                it.share > 0.0 && (!is_thrown || shot.barriers.is_empty() && it.distance_ft == 0.0)
            });
            let is_pierced = |distance| {
                shot.barriers.iter().any(|it| it.outcome == "pierced" && it.distance_ft < distance)
            };
            let found = match target {
                None => "dead",
                Some(target) if is_pierced(target.distance_ft) => "through_wall",
                Some(target) if target.cover.is_some() => "cover",
                Some(_) => "open",
            };
            // Where a wall comes just before or after the target, the distances alone do not say which.
            let is_close = shot
                .barriers
                .iter()
                .any(|it| it.outcome == "pierced" && (it.distance_ft - square.distance_ft).abs() < 5.0);
            assert!(
                found == square.exposure || (is_close && found != "dead" && square.exposure != "dead"),
                "seed {seed}: {square:?} is {found}"
            );
            seen.insert(found);
        }
    }
    assert_eq!(seen.len(), 4);
}
