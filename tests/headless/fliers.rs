//! Drills in three dimensions: climbing, stairs, flying and falling.

use serde_json::{Value, json};
use throughshot::Shot;

use crate::support::*;

fn walker(keys: &str) -> String {
    creature("sal", [2, 10], &format!("side = 'us'; hp = 900; {keys}"))
}

fn moved(rest: &str, keys: &str, to: &str, rounds: u32) -> Value {
    let order = order("sal", &format!("do = 'move'; at = {to}"));
    run("fifth-war", &(walker(keys) + rest + &order), &format!("--rounds {rounds}"))
}

fn height(report: &Value, id: &str) -> f64 {
    by_id(&report["pieces"], id)["elevation_ft"].as_f64().unwrap()
}

fn stairs(at: [i32; 2]) -> String {
    table("patch", &format!("ground = 'stairs'; from = {at:?}; to = {at:?}"))
}

#[test]
fn a_step_of_five_feet_costs_double_and_a_higher_one_needs_stairs() {
    let after_a_move = |rest: &str| place(&moved(rest, "", "[20, 10]", 1), "sal");
    assert_eq!(after_a_move(&bank(4, 30, 4)), json!([8, 10]));
    assert_eq!(after_a_move(&bank(4, 30, 5)), json!([7, 10]));
    assert_eq!(after_a_move(&(bank(4, 4, -5) + &bank(6, 30, 5))), json!([5, 10]));
    assert_eq!(
        said(&moved(&bank(4, 30, 6), "", "[20, 10]", 1), "refused"),
        ["sal cannot move: there is no way there"]
    );

    let by_the_stairs = moved(&(bank(4, 30, 20) + &stairs([3, 16])), "", "[5, 10]", 4);
    assert_eq!((place(&by_the_stairs, "sal"), height(&by_the_stairs, "sal")), (json!([5, 10]), 20.0));
    assert_eq!(rounds(&by_the_stairs, "moved"), [1, 2, 3]);
}

#[test]
fn a_cart_changes_level_only_by_stairs() {
    let gun_after = |rest: &str| {
        let order = order("gun", "do = 'move'; at = [6, 10]");
        place(
            &run(
                "cannoneer",
                &(battery("cannon", 3, "", "") + &bank(5, 30, 2) + rest + &order),
                "--rounds 2",
            ),
            "gun",
        )
    };
    assert_eq!([gun_after(""), gun_after(&stairs([4, 10]))], [json!([2, 10]), json!([6, 10])]);
}

#[test]
fn a_walker_passes_under_an_arch_and_over_a_wall_under_five_feet() {
    let gets_there = |keys| place(&moved(&fence(5.0, keys), "", "[7, 10]", 1), "sal") == json!([7, 10]);
    assert_eq!(
        ["clearance = 7", "height = 4", "clearance = 4", "height = 5"].map(gets_there),
        [true, true, false, false]
    );
}

#[test]
fn someone_aloft_comes_down_more_than_five_feet_only_by_stairs() {
    let stuck = moved("", "elevation = 30", "[5, 10]", 1);
    assert!(said(&stuck, "refused")[0].contains("no stairs"));
    let off_a_block = |feet: i32| {
        moved(
            &table("block", &format!("at = [2, 10]; height = {feet}")),
            &format!("elevation = {feet}"),
            "[20, 10]",
            1,
        )
    };
    assert_eq!([5, 6].map(|feet| place(&off_a_block(feet), "sal")), [json!([7, 10]), json!([2, 10])]);
    let down = moved(&stairs([2, 10]), "elevation = 30", "[5, 10]", 1);
    assert_eq!((place(&down, "sal"), height(&down, "sal")), (json!([5, 10]), 0.0));
}

#[test]
fn a_flier_passes_over_walls_water_and_cliffs_but_no_wall_that_reaches_the_ceiling() {
    let river = table("patch", "ground = 'water'; from = [3, 0]; to = [9, 20]");
    let flown = moved(&(river + &fence(5.0, "height = 10") + &bank(7, 7, 15)), "fly = 65", "[12, 10]", 1);
    // 50 ft along, with 15 ft up and 15 ft down again.
    assert_eq!((place(&flown, "sal"), height(&flown, "sal")), (json!([12, 10]), 0.0));
    assert_eq!(rounds(&moved(&fence(5.0, ""), "fly = 60", "[12, 10]", 1), "moved"), [0; 0]);
}

#[test]
fn a_flier_pays_for_its_climb_and_goes_round_when_that_is_shorter() {
    let tall = moved(&fence(3.0, "height = 100"), "fly = 40", "[4, 10]", 4);
    assert_eq!(
        said(&tall, "moved"),
        [
            "sal flies to [2, 10], 40 ft up",
            "sal flies to [2, 10], 80 ft up",
            // 20 ft up to pass over the wall, and 20 ft down again.
            "sal flies to [3, 10], 80 ft up",
            "sal flies to [4, 10], 80 ft up"
        ]
    );
    let tower = table("wall", "from = [3, 9]; to = [3, 12]; height = 100");
    assert_eq!(said(&moved(&tower, "fly = 40", "[4, 10]", 1), "moved"), ["sal moves to [4, 10]"]);
}

#[test]
fn a_flier_is_sent_to_a_height_and_a_walker_cannot_be() {
    assert_eq!(
        said(&moved("", "fly = 40; elevation = 10", "[4, 10, '25 ft']", 1), "moved"),
        ["sal flies to [4, 10], 25 ft up"]
    );
    assert_eq!(
        said(&moved("", "fly = 40; elevation = 10", "[4, 10, 0]", 1), "moved"),
        ["sal moves to [4, 10]"]
    );
    assert_eq!(said(&moved("", "", "[4, 10, 5]", 1), "refused"), ["sal cannot move: it cannot fly"]);
}

#[test]
fn a_flier_comes_down_to_strike_and_can_be_struck_only_then() {
    let harpy = enemy("harpy", [3, 10], "fly = 30; elevation = 60; tactic = 'advance'");
    let fight = run("fifth-war", &(walker("tactic = 'advance'") + &harpy), "--rounds 3");
    assert_eq!(
        (ids(&fight, "swung", "by"), rounds(&fight, "swung")),
        (vec!["harpy", "sal", "harpy"], vec![2, 3, 3])
    );
    assert_eq!((place(&fight, "sal"), height(&fight, "harpy")), (json!([2, 10]), 5.0));
}

#[test]
fn nobody_strikes_or_serves_a_gun_across_a_cliff() {
    let blows = |feet| {
        rounds(
            &run("fifth-war", &(walker("") + &bank(3, 9, feet) + &enemy("a", [3, 10], "")), "--rounds 1"),
            "swung",
        )
        .len()
    };
    assert_eq!([blows(5), blows(10)], [2, 0]);
    let up = table("patch", "from = [2, 10]; to = [2, 10]; elevation = 10");
    assert!(
        preview("fifth-war", &(crewed("cannon", "") + &up + &foe("a", 8, 9)), "gun", "a").warnings[0]
            .contains("nobody serves")
    );
}

#[test]
fn a_shooter_in_dead_ground_backs_off_until_it_has_a_shot() {
    let below = creature("sal", [9, 10], "side = 'us'; tactic = 'shoot'; weapon = 'musket'");
    let fight = run(
        "flintlock",
        &(below + &bank(10, 20, 10) + &enemy("a", [11, 10], "")),
        "--rounds 2 --roll attack=10",
    );
    assert_eq!((rounds(&fight, "moved"), rounds(&fight, "fired")), (vec![1], vec![2]));
}

#[test]
fn a_flier_that_goes_down_falls_and_someone_on_a_perch_does_not() {
    let shot_down = |keys: &str| {
        let mut sandbox = scene(
            "flintlock",
            &(gunner("musket", "") + &creature("a", [8, 10], &format!("hp = 1; elevation = 29; {keys}"))),
        );
        let reason = sandbox.preview(&Shot::at("gunner", "a")).unwrap().targets.remove(0).reason;
        (
            fire(&mut sandbox, "gunner", "a", "attack=15 damage=6,9"),
            reason,
            sandbox.to_toml().contains("elevation"),
        )
    };
    let (outcome, reason, is_aloft) = shot_down("fly = 40");
    assert_eq!(
        told(&outcome)[4..],
        ["a is down", "a falls 29 ft", "Damage comes to 9 bludgeoning", "a takes 9", "a is prone"]
    );
    assert_eq!(outcome.events[6].rolls[0].dice, "2d6");
    assert!(reason.ends_with("if it goes down it falls 29 ft for 2d6 more") && !is_aloft);
    let (outcome, _, is_aloft) = shot_down("");
    assert_eq!((told(&outcome).last(), is_aloft), (Some(&"a is down"), true));
}

#[test]
fn a_push_over_an_edge_is_a_fall_that_the_odds_count() {
    let folder = Folder::with(
        "house.toml",
        "extends = 'fifth-war'\n[option.shove]\nname = 'Shove'\npush = '10 ft'\nsure_hit = true",
    );
    let shot = |ground: &str, command: &str| {
        let rest =
            gunner("shoulderarm", "options = ['shove']") + ground + &foe("a", 5, 900) + &foe("b", 9, 900);
        folder.write("s.toml", text("house.toml", &rest));
        folder.json(&format!("{command} s.toml --by gunner --at a"))
    };
    let (flat, pit) = (shot("", "preview"), shot(&bank(6, 7, -20), "preview"));
    let mean = |report: &Value, id| by_id(&report["targets"], id)["mean_damage"].as_f64().unwrap();
    assert_close(
        mean(&pit, "a") - mean(&flat, "a"),
        7.0 * by_id(&flat["targets"], "a")["hit"].as_f64().unwrap(),
    );
    assert_close(mean(&pit, "b"), mean(&flat, "b"));

    let fired = shot(&bank(6, 7, -20), &format!("fire {SMOOTH}"));
    assert_eq!(
        (said(&fired, "pushed")[0], said(&fired, "fell")),
        ("a is pushed back to [6, 10]", vec!["a falls 20 ft"])
    );
    assert_eq!(by_id(&fired["targets"], "a")["conditions"], json!(["prone"]));
    let against_a_bank =
        shot(&table("patch", "from = [6, 10]; to = [6, 10]; elevation = 5"), &format!("fire {SMOOTH}"));
    assert_eq!(said(&against_a_bank, "pushed"), [""; 0]);
}

#[test]
fn a_flier_takes_cover_only_if_it_is_within_the_ball() {
    let moves = |feet: i32| {
        let lit = object("keg", "flintlock/barrel", [3, 10], "fuse = 3") + &order("sal", "do = 'take-cover'");
        rounds(
            &run("fifth-war", &(walker(&format!("fly = 30; elevation = {feet}")) + &lit), "--rounds 1"),
            "moved",
        )
        .len()
    };
    assert_eq!([moves(10), moves(25)], [1, 0]);
}

#[test]
fn an_order_on_something_overhead_says_so_and_is_kept_only_for_a_flier() {
    let after = |aloft: String, verb: &str| {
        let orders =
            order("sal", &format!("do = '{verb}'; at = 'up'")) + &order("sal", "do = 'move'; at = [2, 2]");
        let report = run("flintlock", &(walker("") + &aloft + &orders), "--rounds 2");
        assert!(said(&report, "refused")[0].ends_with("out of reach overhead"));
        place(&report, "sal")
    };
    assert_eq!(after(object("up", "barrel", [4, 10], "elevation = 40"), "light"), json!([2, 2]));
    assert_eq!(after(enemy("up", [4, 10], "elevation = 30; fly = 30"), "strike"), json!([2, 10]));
}
