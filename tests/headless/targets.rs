//! Whom guns and tactics pick, and targets that move.

use serde_json::json;

use crate::support::*;

#[test]
fn a_gun_picks_the_nearest_enemy_with_no_friend_in_harms_way() {
    let rest = gunner("shoulderarm", "side = 'us'")
        + &creature("friend", [9, 10], "side = 'us'")
        + &enemy("near", [6, 10], "");
    let play = |more: &str, keys: &str| {
        let orders = order("gunner", &format!("do = 'fire'; {keys}"));
        run(
            "fifth-war",
            &(rest.clone() + more + &orders),
            &format!("--rounds 2 {SMOOTH} --roll attack=19,19"),
        )
    };
    assert_eq!(ids(&play(&enemy("far", [2, 3], ""), ""), "hit", "target"), ["far"]);
    assert_eq!(texts(&play("", ""))[0], "gunner cannot fire: a friend would be in harm's way");
    assert_eq!(ids(&play("", "risk_friends = true"), "hit", "target"), ["near", "friend"]);
}

#[test]
fn a_thrower_counts_as_a_friend() {
    let threw = |x| {
        let rest = gunner("bomme", "side = 'us'; tactic = 'shoot'") + &enemy("a", [x, 10], "");
        rounds(&run("cannoneer", &rest, "--rounds 1"), "threw").len()
    };
    assert_eq!([threw(6), threw(7)], [0, 1]);
}

#[test]
fn a_hidden_enemy_is_unknown_until_it_attacks() {
    let rest = gunner("pistol", "side = 'us'")
        + &order("gunner", "do = 'fire'")
        + &enemy("lurker", [6, 10], "hidden = true; weapon = 'pistol'")
        + &order("lurker", "do = 'wait'")
        + &order("lurker", "do = 'fire'");
    let report = run("ramshackle", &rest, "--rounds 3");
    assert_eq!(
        (ids(&report, "fired", "by"), rounds(&report, "fired")),
        (vec!["lurker", "gunner"], vec![2, 3])
    );
}

#[test]
fn a_tactic_goes_for_the_nearest_by_route_and_batters_a_door_as_a_last_resort() {
    let cell = table("wall", "from = [4, 0]; to = [4, 10]")
        + &table("wall", "from = [4, 11]; to = [4, 21]")
        + &table("wall", "from = [4, 10]; to = [4, 11]; kind = 'door'; locked = true")
        + &creature("safe", [2, 10], "side = 'us'; hp = 900")
        + &enemy("orc", [6, 10], "tactic = 'advance'; melee = '15'");
    let report = run(
        "fifth-war",
        &(cell.clone() + &creature("open", [13, 10], "side = 'us'; hp = 900")),
        "--rounds 1",
    );
    assert_eq!(place(&report, "orc"), json!([12, 10]));
    let report = run("fifth-war", &cell, "--rounds 3");
    assert_eq!(
        ["battered", "breached", "swung"].map(|kind| rounds(&report, kind)),
        [vec![1, 2], vec![2], vec![3]]
    );
}

#[test]
fn a_bombard_misses_what_moved_unless_it_is_laid_on_the_way() {
    let play = |orders: &str| {
        let rest = "initiative = ['them']\n".to_owned()
            + &battery("bombard", 3, "", "")
            + &enemy("boat", [30, 9], "tactic = 'advance'");
        run(
            "realms",
            &(rest + orders + &order("gun", "do = 'fire'; at = 'boat'")),
            "--rounds 2 --roll attack=19 --roll damage=3,4",
        )
    };
    assert_eq!(hp(&play(""), "boat"), 900);
    let report = play(&order("gun", "do = 'hold'; at = [21, 9]"));
    let round: Vec<_> =
        texts(&report).into_iter().filter(|it| it.contains("moves") || it.contains("fires")).collect();
    assert_eq!(
        round,
        ["boat moves to [24, 9]", "boat moves to [21, 9]", "gun fires", "boat moves to [18, 9]"]
    );
    assert_eq!(hp(&report, "boat"), 893);
}

#[test]
fn bombards_eye_needs_a_target_that_stays_put_and_waits_for_an_attack_roll() {
    let second_shot_hits = |foe: &str, keys: &str, misfires: &str| {
        let rest = battery("cannon", 3, "attack_under = 10; abilities = ['bombards-eye']", "")
            + &enemy("a", [20, 10], "")
            + foe
            + &order("gun", &format!("do = 'fire'; at = 'a'; repeat = true; {keys}"));
        rounds(&run("cannoneer", &rest, &format!("--rounds 7 --roll attack=15,14 {misfires}")), "hit").len()
    };
    let steps_to = |x| order("a", &format!("do = 'move'; at = [{x}, 10]"));
    assert_eq!([second_shot_hits(&steps_to(21), "", ""), second_shot_hits(&steps_to(22), "", "")], [1, 0]);
    assert_eq!(second_shot_hits("", "rush = true", "--roll misfire=4"), 1);
}

#[test]
fn a_ball_that_misses_strikes_without_a_roll_only_to_200_ft() {
    let behind = |x| {
        let rest = battery("cannon", 3, "attack_under = 10", "")
            + &enemy("a", [10, 10], "")
            + &enemy("b", [x, 10], "");
        let mut sandbox =
            throughshot::Sandbox::from_toml(&format!("rules = 'cannoneer'\nsize = [60, 21]\n{rest}"))
                .unwrap();
        sandbox.preview(&throughshot::Shot::at("gun", "a")).unwrap().target("b").unwrap().hit
    };
    assert_close(behind(42), 0.5);
    assert_close(behind(43), 0.5 * 0.1);
}

#[test]
fn a_house_weapon_that_scatters_or_rolls_once_keeps_the_other_rules() {
    let house = "extends = 'fifth-war'
        weapon.spray = { like = 'shoulderarm', attacks = 'scatter', failure = false }
        [weapon.once]
        like = 'shoulderarm'
        attacks = 'once'
        failure = false
        range.bands = [{ up_to = 100, disadvantage = true }]";
    let targets = |weapon| {
        let folder = Folder::with(
            "s.toml",
            text("house.toml", &(gunner(weapon, "") + &foe("a", 4, 999) + &foe("b", 6, 999))),
        );
        folder.write("house.toml", house);
        folder.json("preview s.toml --by gunner --at a")["targets"].clone()
    };
    assert_close(targets("once")[0]["hit"].as_f64().unwrap(), 0.55 * 0.55);
    let spray = targets("spray");
    let whole = |n: usize| {
        ["hit", "share"]
            .iter()
            .fold(spray[n]["mean_damage"].as_f64().unwrap(), |it, key| it / spray[n][key].as_f64().unwrap())
    };
    assert!((whole(0) - whole(1)).abs() < 1.0, "{spray}");
}

/// A wall down x = 8, with a door in row 3.
fn partition(door: &str) -> String {
    table("wall", "from = [8, 0]; to = [8, 3]")
        + &table("wall", "from = [8, 4]; to = [8, 21]")
        + &table("wall", &format!("from = [8, 3]; to = [8, 4]; kind = 'door'; {door}"))
}

#[test]
fn a_door_is_opened_or_battered_from_any_angle_and_whoever_is_behind_it() {
    let kinds = [("", "opened"), ("locked = true", "breached")];
    for ((door, way_in), size) in kinds.into_iter().flat_map(|kind| [(kind, "medium"), (kind, "large")]) {
        for at in [[2, 0], [2, 3], [2, 7], [7, 2], [7, 3], [7, 4]] {
            let rest = partition(door)
                + &creature("a", at, "side = 'us'; hp = 900; melee = '0'")
                + &enemy("orc", [12, 3], &format!("size = '{size}'; tactic = 'advance'; melee = '15'"));
            let report = run("flintlock", &rest, "--rounds 6");
            let struck = ids(&report, "swung", "by").contains(&"orc");
            assert_eq!((rounds(&report, way_in).len(), struck), (1, true), "{door} {size} {at:?}");
        }
    }
}

#[test]
fn a_tactic_with_no_way_to_an_enemy_says_so() {
    let rest = wall("w", 8.0, "stone", "1 ft")
        + &creature("a", [2, 3], "side = 'us'")
        + &enemy("orc", [12, 3], "tactic = 'charge'");
    assert_eq!(texts(&run("flintlock", &rest, "--rounds 1"))[0], "orc cannot move: there is no way there");
}

#[test]
fn a_shooter_stops_once_it_has_a_shot() {
    let rest = partition("")
        + &creature("a", [2, 3], "side = 'us'; hp = 900")
        + &enemy("b", [14, 6], "tactic = 'shoot'; weapon = 'musket'");
    let report = run("ramshackle", &rest, "--rounds 3");
    assert_eq!(["fired", "swung"].map(|kind| rounds(&report, kind)), [vec![3], vec![]]);
}

#[test]
fn a_gun_that_lets_an_enemy_cross_its_square_says_why() {
    let play = |rules: &str, rest: &str| {
        let orders = order("gun", "do = 'hold'; at = [15, 10]") + &order("gun", "do = 'fire'");
        let walker = enemy("a", [15, 7], "") + &order("a", "do = 'move'; at = [15, 13]");
        run(
            rules,
            &(battery("cannon", 3, "", "") + &orders + &walker + rest),
            &format!("--rounds 4 {SMOOTH}"),
        )
    };
    let friend = play("cannoneer", &creature("friend", [20, 10], "side = 'us'"));
    assert_eq!(said(&friend, "refused"), ["gun cannot fire: a friend would be in harm's way"]);
    // It turns, primes, and then fires.
    let fused = play("fifth-war", "");
    assert_eq!(
        (said(&fused, "refused"), rounds(&fused, "fired")),
        (vec!["gun cannot fire: the gun takes a round to prime"], vec![4])
    );
}
