//! Exact odds against derivations, against brute force, and against sampling.

use throughshot::{Preview, Purpose, Sandbox, Shot};

use crate::support::*;

/// The ways to throw each total, by counting.
fn ways(count: u32, sides: u32) -> Vec<(u32, f64)> {
    let throws = sides.pow(count);
    let mut totals = vec![0u32; (count * sides + 1) as usize];
    (0..throws).for_each(|throw| {
        totals[(0..count).map(|die| throw / sides.pow(die) % sides + 1).sum::<u32>() as usize] += 1
    });
    (0..)
        .zip(totals)
        .filter(|(_, ways)| *ways > 0)
        .map(|(total, ways)| (total, f64::from(ways) / f64::from(throws)))
        .collect()
}

#[test]
fn a_pistol_reaches_the_second_target_only_by_missing_the_first() {
    let odds =
        preview("fifth-war", &(gunner("pistol", "") + &foe("a", 5, 32) + &foe("b", 7, 4)), "gunner", "a");
    // The gun holds 9 times in 10, and a 10 or more is 11 faces of 20. 4d8 has a mean of 18.
    assert_close(odds.targets[0].hit, 0.9 * 0.55);
    assert_close(odds.targets[0].mean_damage, 0.9 * 0.55 * 18.0);
    // 32 hp takes four 8s; 4 hp falls to any hit.
    assert_close(odds.targets[0].down, 0.9 * 0.55 / 4096.0);
    assert_close(odds.targets[1].down, 0.9 * 0.45 * 0.55);
    assert_close(odds.targets[0].distribution.iter().sum(), 1.0);
    assert_eq!((odds.exact, odds.misfire, odds.gun_broken, odds.gun_destroyed), (true, 0.1, 0.1, 0.01));
    // Recoil stuns on 14 faces of 20. Every failure stuns, except a catastrophe whose DC 9 save fails, on 8 faces.
    let conditions = odds.firer.unwrap().conditions;
    assert_close(conditions["unconscious"], 0.01 * 0.4);
    assert_close(conditions["stunned"], 0.9 * 0.7 + 0.1 - 0.01 * 0.4);
}

#[test]
fn enemies_down_add_up_and_friends_hurt_do_not() {
    let on =
        |id: &str, x: i32, side: &str| creature(id, [x, 10], &format!("hp = 1; ac = 15; side = '{side}'"));
    let crew = creature("gunner", [2, 9], "attack = 5; side = 'us'")
        + &object("gun", "cannon", [2, 10], "crew = ['gunner']");
    let rest = crew
        + &on("a", 4, "them")
        + &on("f1", 5, "US")
        + &on("b", 6, "them")
        + &on("f2", 7, "us")
        + &on("n", 8, "none");
    let odds = preview("fifth-war", &rest, "gun", "a");
    // Half of all shots leave the gun; then each is hit 11 times in 20, and either friend unless both are missed.
    assert_close(odds.enemies_down, 2.0 * 0.5 * 0.55);
    assert_close(odds.friend_hurt, 0.5 * (1.0 - 0.45 * 0.45));
}

#[test]
fn a_shoulderarm_matches_firing_it_with_every_throw() {
    let rest = gunner("shoulderarm", "") + &foe("a", 4, 30) + &foe("b", 6, 20) + &foe("c", 8, 10);
    let (mut sandbox, shot) = (scene("fifth-war", &rest), Shot::at("gunner", "a"));
    let mut brute = [(0.0, 0.0); 3];
    for (damage, chance) in ways(4, 20) {
        for hits in 0..8 {
            let attacks = (0..3).map(|n| if hits >> n & 1 == 1 { (10, 0.55) } else { (9, 0.45) });
            let mut thrown = vec![(Purpose::Misfire, 41), (Purpose::Damage, damage)];
            thrown.extend(attacks.clone().map(|(face, _)| (Purpose::Attack, face)));
            let weight = 0.6 * chance * attacks.map(|(_, chance)| chance).product::<f64>();
            for (sum, struck) in brute.iter_mut().zip(sandbox.fire(&shot, &thrown).unwrap().targets) {
                *sum =
                    (sum.0 + weight * f64::from(struck.damage), sum.1 + weight * f64::from(struck.hp <= 0));
            }
            sandbox.undo();
        }
    }
    for (target, (mean, down)) in sandbox.preview(&shot).unwrap().targets.iter().zip(brute) {
        assert_close(target.mean_damage, mean);
        assert_close(target.down, down);
    }
}

/// The second blast passes the door only if the first has broken it, and the two together may break it.
#[test]
fn a_chain_through_a_door_matches_counting_its_throws() {
    let door = table("wall", "from = [11, 10]; to = [11, 11]; material = 'wood'; thickness = '1.5 in'");
    let rest = object("k1", "barrel", [10, 10], "")
        + &object("k2", "barrel", [9, 10], "")
        + &foe("behind", 11, 20)
        + &foe("near", 8, 40)
        + &door;
    let blasts: Vec<_> = ways(3, 6)
        .into_iter()
        .flat_map(|(fire, a)| ways(3, 6).into_iter().map(move |(rest, b)| (fire, rest, a * b)))
        .collect();
    let to_door = |fire: u32, rest: u32| fire.saturating_sub(5) + rest.saturating_sub(5);
    let (mut behind, mut near, mut broken) = (0.0, 0.0, 0.0);
    for &(fire, rest, first) in &blasts {
        for &(fire2, rest2, second) in &blasts {
            let (lit, chance) = (u32::from(fire >= 6), first * second);
            behind += chance * f64::from(lit == 1 && to_door(fire, rest) >= 15 && fire2 + rest2 >= 20);
            near += chance * f64::from(fire + rest + lit * (fire2 + rest2) >= 40);
            broken += chance * f64::from(to_door(fire, rest) + lit * to_door(fire2, rest2) >= 15);
        }
    }
    let odds = scene("flintlock", &rest).preview(&Shot::detonate("k1")).unwrap();
    assert!(odds.exact);
    assert_close(odds.target("k2").unwrap().detonates.unwrap(), 206.0 / 216.0);
    assert_close(odds.target("behind").unwrap().down, behind);
    assert_close(odds.target("near").unwrap().down, near);
    assert_close(odds.walls[0].breaks, broken);
}

#[test]
fn a_keg_among_twelve_creatures_stays_exact() {
    let crowd: String = (0..12).map(|n| creature(&format!("c{n}"), [8 + n % 5, 8 + n / 5], "")).collect();
    let odds = scene("ramshackle", &(crowd + &object("keg", "powder-keg", [10, 10], "")))
        .preview(&Shot::detonate("keg"))
        .unwrap();
    // 8d6 has a mean of 28 and is odd half the time, so half of it rounded down has a mean of 13.75. A 12 is 9 faces.
    assert!(odds.exact);
    assert_close(odds.target("c0").unwrap().mean_damage, 0.55 * 28.0 + 0.45 * 13.75);
}

#[test]
fn a_big_magazine_is_sampled_and_says_so() {
    let barrels: String =
        (0..36).map(|n| object(&format!("k{n}"), "cask", [5 + n % 6 * 2, 5 + n / 6 * 2], "")).collect();
    let odds = scene("flintlock", &barrels).preview(&Shot::detonate("k0")).unwrap();
    let far = odds.target("k35").unwrap();
    let [low, high] = far.intervals["detonates"];
    assert!(!odds.exact && odds.trials.is_some());
    assert!(low < far.detonates.unwrap() && far.detonates.unwrap() < high && high - low < 0.02);
}

/// Every exact figure must lie within two and a half of the sample's 95% margins: about five standard errors.
#[track_caller]
pub fn assert_sampling_agrees(sandbox: &mut Sandbox, shot: &Shot, what: &str) -> Preview {
    let (exact, sampled) = (sandbox.preview(shot).unwrap(), sandbox.simulate(shot, 20_000, 5).unwrap());
    assert!(exact.exact && !sampled.exact, "{what}");
    let agree = |figure: &str, exact: f64, sampled: f64, [low, high]: [f64; 2]| {
        assert!(
            (exact - sampled).abs() <= 1.25 * (high - low) + 1e-3,
            "{what}: {figure} is {exact}, but sampled {sampled}"
        );
    };
    agree("misfire", exact.misfire, sampled.misfire, sampled.intervals["misfire"]);
    agree(
        "friend_hurt",
        exact.friend_hurt,
        sampled.friend_hurt,
        sampled.intervals.get("friend_hurt").copied().unwrap_or_default(),
    );
    for (exact, sampled) in exact.targets.iter().map(|it| (it, sampled.target(&it.id).unwrap())) {
        agree("hit", exact.hit, sampled.hit, sampled.intervals["hit"]);
        agree("mean_damage", exact.mean_damage, sampled.mean_damage, sampled.intervals["mean_damage"]);
        agree("down", exact.down, sampled.down, sampled.intervals["down"]);
    }
    if let Some((exact, sampled)) = exact.firer.as_ref().zip(sampled.firer) {
        agree("firer", exact.mean_damage, sampled.mean_damage, sampled.intervals["mean_damage"]);
    }
    exact
}

#[test]
fn the_magazine_example_agrees_with_sampling_and_with_playing_it() {
    let (mut sandbox, shot) = (Sandbox::open("scenes/magazine.toml").unwrap(), Shot::detonate("keg"));
    let exact = assert_sampling_agrees(&mut sandbox, &shot, "magazine").target("clerk").unwrap().down;
    let falls = (0..600).filter(|seed| {
        sandbox.seed(*seed);
        let outcome = sandbox.fire(&shot, &[]).unwrap();
        sandbox.undo();
        outcome.target("clerk").unwrap().hp <= 0
    });
    // Four standard errors of 600 plays are 0.08.
    assert!((falls.count() as f64 / 600.0 - exact).abs() < 0.08);
}

#[test]
fn a_seed_gives_the_same_figures_on_any_number_of_threads() {
    let folder = Folder::with("unused", "");
    let on = |threads: &str| {
        folder
            .command("simulate magazine --by thief --at keg --trials 5000 --seed 9 --json")
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap()
            .stdout
    };
    assert!(on("1").len() > 1000);
    assert!(on("1") == on("2") && on("1") == on("7"));
}
