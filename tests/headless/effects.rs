//! Area effects from outside the powder rules.

use std::collections::BTreeSet;

use throughshot::{Sandbox, Shot};

use crate::properties::{self, Random, Turn, header};
use crate::support::*;

fn fireball(at: [i32; 2]) -> Shot {
    Shot::effect("fireball", at, None)
}

#[test]
fn it_rolls_once_for_all_and_stops_at_a_wall_that_it_may_breach() {
    let pieces =
        foe("a", 9, 99) + &foe("b", 11, 99) + &foe("behind", 12, 99) + &wall("w", 12.0, "wood", "1 in");
    let outcome =
        scene("fifth-war", &pieces).fire(&fireball([10, 10]), &dice("damage=29 save=14,15")).unwrap();
    assert_eq!(
        ["a", "b", "behind"].map(|id| outcome.target(id).map(|it| it.damage)),
        [Some(29), Some(14), None]
    );
    assert!(told(&outcome).contains(&"The w (1-inch wood) is breached"), "{:?}", told(&outcome));
}

#[test]
fn it_sets_off_the_powder_that_its_kind_would() {
    for (rulings, damage, goes_off) in [
        ("", "6 fire", true),
        ("", "5 fire", false),
        ("", "6 acid", true),
        ("", "19 bludgeoning", false),
        ("", "20 force", true),
        ("", "50 cold", false),
        ("", "50 poison", false),
        ("", "6 electricity", false),
        ("rulings.lightning_ignites = true", "6 electricity", true),
    ] {
        let pieces = format!("{rulings}\neffect.it = {{ size = 10, damage = '{damage}' }}\n")
            + &object("keg", "barrel", [10, 10], "")
            + &foe("far", 13, 99);
        let preview = scene("flintlock", &pieces).preview(&Shot::effect("it", [10, 10], None)).unwrap();
        assert_eq!(preview.target("far").is_some_and(|it| it.mean_damage > 0.0), goes_off, "{damage}");
    }
}

#[test]
fn a_corner_on_a_wall_is_on_both_sides_until_one_is_named() {
    let folder = Folder::with(
        "s.toml",
        text("fifth-war", &(foe("west", 9, 9) + &foe("east", 10, 9) + &wall("w", 10.0, "stone", "2 ft"))),
    );
    let both = folder.run("preview s.toml --effect fireball --corner 10,10").out;
    assert!(both.contains("both sides") && both.contains("west") && both.contains("east"), "{both}");
    let one = folder.run("preview s.toml --effect fireball --corner 10,10 --side 9,10").out;
    assert!(!one.contains("both sides") && one.contains("west") && !one.contains("east"), "{one}");
}

#[test]
fn a_sphere_has_height() {
    let pieces = creature("low", [10, 10], "elevation = 15") + &creature("high", [9, 10], "elevation = 30");
    let folder = Folder::with("s.toml", text("fifth-war", &pieces));
    let count = |corner| {
        folder.json(&format!("preview s.toml --effect fireball --corner {corner}"))["targets"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([count("10,10"), count("10,10,25"), count("10,10,45")], [1, 2, 1]);
}

#[test]
fn a_turned_scene_gives_the_turned_burst_and_cone() {
    let covered = |seed: u64, turn: Turn| {
        let random = &mut Random::new(seed);
        let mut text = header(random)
            + &format!(
                "effect.it = {{ shape = '{}', size = 25, damage = '4d6 fire' }}\n",
                random.pick(&["burst", "cone", "quarter"])
            );
        for _ in 0..6 {
            text += &properties::wall(turn.point(random.point()), turn.point(random.point()), "");
            text += &table("block", &format!("at = {:?}", turn.square(random.square())));
        }
        let [corner, towards] =
            [(); 2].map(|()| turn.point(random.square().map(f64::from)).map(|n| n as i32));
        Some(
            Sandbox::from_toml(&text).ok()?.preview(&Shot::effect("it", corner, Some(towards))).ok()?.squares,
        )
    };
    let mut compared = 0;
    for (seed, plain) in (0..150).filter_map(|seed| Some((seed, covered(seed, Turn(false, 0))?))) {
        let turn = Turn(seed % 2 == 1, (seed % 3) as u8 + 1);
        let wanted: BTreeSet<_> = plain.into_iter().map(|it| turn.square(it)).collect();
        assert_eq!(BTreeSet::from_iter(covered(seed, turn).unwrap()), wanted, "seed {seed}");
        compared += wanted.len();
    }
    assert!(compared > 1000);
}

fn drake(keys: &str) -> String {
    let breath = "effect.breath = { shape = 'cone', size = 30, damage = '10 fire', recharge = 5 }";
    creature("drake", [2, 10], &format!("side = 'us'; hp = 99; {breath}; {keys}"))
}

#[test]
fn a_breath_is_used_unordered_spares_its_user_and_waits_for_its_recharge() {
    let report = run("fifth-war", &(drake("") + &enemy("a", [6, 10], "")), "--rounds 4 --roll check=4,5,1");
    assert_eq!((rounds(&report, "used"), rounds(&report, "not_recharged")), (vec![1, 3], vec![2, 4]));
    assert_eq!([hp(&report, "a"), hp(&report, "drake")], [880, 99]);
}

#[test]
fn a_creature_comes_into_range_first_and_spares_friends_unless_told_to_risk_them() {
    let report = run("fifth-war", &(drake("tactic = 'advance'") + &enemy("a", [13, 10], "")), "--rounds 1");
    assert_eq!(hp(&report, "a"), 890);

    let pieces = |friend: &str| {
        drake("")
            + &creature("pal", [5, 10], &format!("side = 'us'; hp = 50; {friend}"))
            + &enemy("a", [7, 10], "")
    };
    for (friend, orders, left) in [
        ("", String::new(), [900, 50]),
        ("immune = ['fire']", String::new(), [890, 50]),
        ("", order("drake", "do = 'use'; risk_friends = true"), [890, 40]),
    ] {
        let report = run("fifth-war", &(pieces(friend) + &orders), "--rounds 1");
        assert_eq!([hp(&report, "a"), hp(&report, "pal")], left, "{friend} {orders}");
    }
}

#[test]
fn uses_run_out_and_a_burst_needs_range_and_sight() {
    let mage = creature(
        "mage",
        [2, 10],
        "side = 'us'; effect.spark = { size = 5, range = 60, damage = '3 fire', uses = 2 }",
    ) + &order("mage", "do = 'cast'; effect = 'Spark'; at = 'a'; repeat = true");
    for (rest, used) in [
        (enemy("a", [12, 10], ""), vec![1, 2]),
        (enemy("a", [20, 10], ""), vec![]),
        (enemy("a", [12, 10], "") + &wall("w", 8.0, "stone", "1 ft"), vec![]),
    ] {
        assert_eq!(rounds(&run("fifth-war", &(mage.clone() + &rest), "--rounds 4"), "used"), used, "{rest}");
    }
}

#[test]
fn a_house_rulebook_names_effects_and_a_scene_overrides_them() {
    let folder = Folder::with(
        "house.toml",
        "extends = 'fifth-war'\neffect.fireball.damage = '9 fire'\n[effect.acid-jet]\nshape = 'line'\nsize = 30\ndamage = '7 acid'",
    );
    let mean = |rest: &str, flags: &str| {
        folder.write(
            "s.toml",
            text("house.toml", &(rest.to_owned() + &creature("a", [10, 10], "hp = 99; saves.reflex = -50"))),
        );
        by_id(&folder.json(&format!("fire s.toml {flags} --roll save=2"))["targets"], "a")["damage"].clone()
    };
    assert_eq!(mean("", "--effect fireball --corner 10,10"), 9);
    assert_eq!(mean("", "--effect acid-jet --corner 7,10 --towards 17,11"), 7);
    assert_eq!(
        mean("effect.fireball = { size = 10, damage = '4 cold' }\n", "--effect fireball --corner 10,10"),
        4
    );
    assert!(folder.run("rules ./house.toml").out.contains("30-ft line, 7 acid"));
    assert!(folder.refusal("preview s.toml --effect firebal --corner 1,1").contains("fireball"));
}

#[test]
fn the_players_diagram_of_an_effect_tells_nothing_of_the_other_sides_figures() {
    let diagram = |keys: &str| {
        let pieces = creature("mage", [2, 10], "side = 'party'")
            + &creature("orc", [12, 10], &format!("side = 'orcs'; {keys}"));
        let folder = Folder::with(
            "s.toml",
            text("fifth-war", &(pieces + &creature("spy", [13, 11], "hidden = true"))),
        );
        let run = folder.run("render s.toml --player --by mage --effect fireball --at 13,11 -o d.svg");
        assert_eq!(run.code, 0, "{}", run.err);
        folder.read("d.svg")
    };
    let plain = diagram("");
    assert!(plain.contains("fireball") && !plain.contains("spy"));
    assert_eq!(diagram("hp = 300; immune = ['fire']; evasion = true; other_defences = ['Ward']"), plain);
}
