//! What must hold for any scene. The scenes are random, but the same on every run.

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use throughshot::{Preview, Sandbox, Shot};

use crate::support::{creature, object, table};

pub const SIDE: i32 = 16;
pub const GUNS: [&str; 6] =
    ["pistol", "blunderbuss", "shoulderarm", "cannon", "realms/blunderbuss", "flintlock/musket"];

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: i32) -> i32 {
        self.0.random_range(0..limit)
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.0.random_range(0..from.len())]
    }

    pub fn square(&mut self) -> [i32; 2] {
        [self.below(SIDE), self.below(SIDE)]
    }

    /// Mostly on corners and centres, where the special cases are.
    pub fn point(&mut self) -> [f64; 2] {
        let parts = self.pick(&[1, 1, 1, 2, 10]);
        [(); 2].map(|()| f64::from(self.below(SIDE * parts + 1)) / f64::from(parts))
    }
}

/// A mirror, then some quarter turns, of the square map.
#[derive(Clone, Copy)]
pub struct Turn(pub bool, pub u8);

impl Turn {
    pub fn point(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let side = f64::from(SIDE);
        (0..self.1).fold([if self.0 { side - x } else { x }, y], |[x, y], _| [side - y, x])
    }

    pub fn square(self, square: [i32; 2]) -> [i32; 2] {
        self.point(square.map(|n| f64::from(n) + 0.5)).map(|n| n.floor() as i32)
    }
}

pub fn wall(from: [f64; 2], to: [f64; 2], keys: &str) -> String {
    table("wall", &format!("from = {from:?}; to = {to:?}; {keys}"))
}

pub fn header(random: &mut Random) -> String {
    let (diagonals, corners) =
        (random.pick(&["5-10-5", "5-5-5", "euclidean"]), random.pick(&["blocked", "spreads"]));
    format!(
        "size = [{SIDE}, {SIDE}]\nrulings = {{ diagonals = '{diagonals}', blast_corners = '{corners}', oblique_thickness = {} }}\n",
        random.below(2) == 0
    )
}

/// `None` when a piece has landed on a wall.
fn battlefield(seed: u64, turn: Turn) -> Option<(Sandbox, [Shot; 2])> {
    let random = &mut Random::new(seed);
    let mut text = header(random);
    let fabric = |random: &mut Random| {
        format!(
            "material = '{}'; thickness = '{}'",
            random.pick(&["wood", "metal", "stone", "earth"]),
            random.pick(&["1/8 in", "1 in", "6 in", "2 ft"])
        )
    };
    let mut end = random.point();
    for _ in 0..7 {
        let start = if random.below(3) > 0 { end } else { random.point() };
        end = random.point();
        text += &wall(turn.point(start), turn.point(end), &fabric(random));
    }
    for _ in 0..14 {
        text += &table("block", &format!("at = {:?}; {}", turn.square(random.square()), fabric(random)));
    }
    text += &creature("gunner", turn.square(random.square()), &format!("weapon = '{}'", random.pick(&GUNS)));
    for n in 0..6 {
        text += &creature(&format!("c{n}"), turn.square(random.square()), "hp = 25");
    }
    text += &object("keg", "flintlock/barrel", turn.square(random.square()), "");
    let shots = [Shot::at_square("gunner", turn.square(random.square())), Shot::detonate("keg")];
    let mut sandbox = Sandbox::from_toml(&text).ok()?;
    sandbox.preview(&shots[0]).is_ok().then_some((sandbox, shots))
}

fn battlefields(count: usize) -> impl Iterator<Item = (u64, Sandbox, [Shot; 2])> {
    (0..)
        .filter_map(|seed| battlefield(seed, Turn(false, 0)).map(|(sandbox, shots)| (seed, sandbox, shots)))
        .take(count)
}

#[test]
fn a_mirrored_or_turned_scene_gives_the_mirrored_or_turned_result() {
    let summary = |preview: Preview, turn: Turn| {
        let squares: BTreeSet<_> = preview.squares.iter().map(|square| turn.square(*square)).collect();
        let barriers: Vec<_> =
            preview.barriers.iter().map(|it| format!("{} after {}", it.outcome, it.distance_ft)).collect();
        let targets: Vec<_> = preview
            .targets
            .iter()
            .map(|it| format!("{} {} {} {:.6}", it.id, it.distance_ft, it.share, it.mean_damage))
            .collect();
        let breaches: BTreeSet<_> = preview
            .walls
            .iter()
            .map(|it| format!("{:?} {:.6}", turn.point(it.at).map(|n| (n * 997.0).round()), it.breaks))
            .collect();
        (squares, barriers, targets, breaches)
    };
    for (seed, mut plain, shots) in battlefields(150) {
        let turn = Turn(seed % 2 == 1, (seed / 2 % 3) as u8 + u8::from(seed % 2 == 0));
        let (mut turned, turned_shots) = battlefield(seed, turn).unwrap();
        for (shot, turned_shot) in shots.iter().zip(&turned_shots) {
            assert_eq!(
                summary(plain.preview(shot).unwrap(), turn),
                summary(turned.preview(turned_shot).unwrap(), Turn(false, 0)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_closed_room_never_leaks() {
    let mut rooms = 0;
    for seed in 0..120 {
        let random = &mut Random::new(seed);
        // Corners taken in order of angle around the middle never cross each other.
        let mut corners: Vec<_> = (0..8).map(|_| random.point()).collect();
        corners.sort_by(|a, b| (a[1] - 8.1).atan2(a[0] - 8.2).total_cmp(&(b[1] - 8.1).atan2(b[0] - 8.2)));
        let sides: Vec<_> = (0..8).map(|n| (corners[n], corners[(n + 1) % 8])).collect();
        let inside = |[x, y]: [i32; 2]| {
            let (x, y) = (f64::from(x) + 0.5, f64::from(y) + 0.5);
            sides
                .iter()
                .filter(|(a, b)| {
                    (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
                })
                .count()
                % 2
                == 1
        };
        let (at, gun) =
            (random.square(), random.pick(&["pistol", "blunderbuss", "shoulderarm", "realms/blunderbuss"]));
        let walls: String = sides.iter().map(|(from, to)| wall(*from, *to, "")).collect();
        let text = header(random)
            + &walls
            + &creature("gunner", at, &format!("weapon = '{gun}'"))
            + &object("keg", "flintlock/barrel", at, "");
        let Ok(mut sandbox) = Sandbox::from_toml(&text) else { continue };
        let at_corners =
            corners.iter().map(|corner| [0, 1].map(|axis| (2.0 * corner[axis]) as i32 - at[axis] - 1));
        let aims = at_corners
            .chain((0..12).map(|_| random.square()))
            .filter(|aim| *aim != at && aim.iter().all(|n| (0..SIDE).contains(n)));
        for shot in aims.map(|aim| Shot::at_square("gunner", aim)).chain([Shot::detonate("keg")]) {
            let squares = sandbox.preview(&shot).unwrap().squares;
            assert!(
                squares.iter().all(|square| inside(*square) == inside(at)),
                "seed {seed}: {shot:?} covers {squares:?}"
            );
        }
        rooms += 1;
    }
    assert!(rooms > 90);
}

#[test]
fn undo_restores_the_state_and_the_dice() {
    for (seed, mut sandbox, shots) in battlefields(40) {
        sandbox.seed(seed);
        let mut history = Vec::new();
        for shot in [&shots[0], &shots[1], &shots[0]] {
            let before = sandbox.to_toml();
            history.extend(sandbox.fire(shot, &[]).ok().map(|outcome| (before, shot, outcome)));
        }
        for (before, shot, outcome) in history.into_iter().rev() {
            assert!(sandbox.undo());
            assert_eq!(sandbox.to_toml(), before, "seed {seed}");
            assert_eq!(sandbox.fire(shot, &[]).unwrap(), outcome, "seed {seed}");
            sandbox.undo();
        }
        assert!(!sandbox.undo());
    }
}

#[test]
fn a_seed_gives_the_same_game_even_across_a_save() {
    for (seed, mut sandbox, shots) in battlefields(40) {
        sandbox.seed(seed);
        sandbox.fire(&shots[0], &[]).unwrap();
        let mut reopened = Sandbox::from_toml(&sandbox.to_toml()).unwrap();
        for game in [&mut sandbox, &mut reopened] {
            game.seed(seed + 1);
        }
        for shot in [&shots[1], &shots[0]] {
            assert_eq!(sandbox.fire(shot, &[]), reopened.fire(shot, &[]), "seed {seed}");
        }
        assert_eq!(sandbox.to_toml(), reopened.to_toml());
    }
}

/// If this changes, so does every game that anyone has noted the seed of.
#[test]
fn a_seed_means_the_same_dice_in_every_release() {
    let mut sandbox = Sandbox::open("scenes/gatehouse.toml").unwrap();
    sandbox.seed(1);
    let outcome = sandbox.fire(&Shot::at("gun", "ogre"), &[]).unwrap();
    let faces: Vec<_> = outcome
        .events
        .iter()
        .flat_map(|event| &event.rolls)
        .take(3)
        .flat_map(|roll| roll.faces.clone())
        .collect();
    assert_eq!(faces, [82, 15, 3, 15, 4, 12, 20, 11, 2, 3, 19, 7]);
}
