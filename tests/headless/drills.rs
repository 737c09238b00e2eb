//! The round clock, and plans compared.

use serde_json::json;

use crate::support::*;

#[test]
fn a_load_is_visible_steps_and_the_shot_comes_the_round_after() {
    let report = run(
        "fifth-war",
        &(gunner("shoulderarm", "loaded = false") + &volley("gunner", "")),
        &format!("--rounds 5 {SMOOTH}"),
    );
    assert_eq!(
        texts(&report)[..11],
        [
            "gunner loads the shoulderarm: powder (1 of 4)",
            "Round 1 ends",
            "gunner loads the shoulderarm: powder (2 of 4)",
            "Round 2 ends",
            "gunner loads the shoulderarm: ball (3 of 4)",
            "gunner is loaded",
            "Round 3 ends",
            "gunner loads the shoulderarm: prime (4 of 4)",
            "gunner is primed",
            "Round 4 ends",
            "gunner fires the shoulderarm",
        ]
    );
}

#[test]
fn a_preloaded_gun_is_primed_a_stun_costs_its_rounds_and_a_new_target_one() {
    let pistol = gunner("pistol", "") + &volley("gunner", "");
    assert_eq!(rounds(&run("fifth-war", &pistol, &format!("--rounds 6 {SMOOTH}")), "fired"), [2, 6]);
    assert_eq!(
        rounds(&run("fifth-war", &pistol, "--rounds 7 --roll misfire=90,90 --roll save=1"), "fired"),
        [2, 7]
    );
    let two = battery("cannon", 1, "", "") + &order("gun", "do = 'fire'; at = [9, 3]") + &volley("gun", "");
    assert_eq!(rounds(&run("fifth-war", &two, &format!("--rounds 19 {SMOOTH}")), "fired"), [2, 11, 19]);
}

#[test]
fn a_crew_loads_by_its_size_training_and_haste() {
    let first_shot = |rules: &str, kind: &str, hands: usize, gunner: &str, keys: &str, rush: bool| {
        let rest = battery(kind, hands, gunner, &format!("loaded = false; {keys}"))
            + &volley("gun", &format!("rush = {rush}"));
        rounds(&run(rules, &rest, "--rounds 31 --roll attack=10"), "fired")[0]
    };
    let cannon = |hands, gunner, keys, rush| first_shot("cannoneer", "cannon", hands, gunner, keys, rush);
    assert_eq!(
        [
            cannon(3, "", "", false),
            cannon(3, "", "", true),
            cannon(2, "", "", false),
            cannon(1, "", "", false)
        ],
        [6, 5, 9, 16]
    );
    assert_eq!([cannon(3, "", "trained = false", false), cannon(3, "", "trained = false", true)], [11, 9]);
    assert_eq!([false, true].map(|rush| cannon(3, "abilities = ['furious-engine']", "", rush)), [5, 4]);
    let bombard = |hands, keys| first_shot("realms", "bombard", hands, "", keys, false);
    assert_eq!(
        [bombard(3, ""), bombard(2, ""), bombard(1, ""), bombard(3, "trained = false")],
        [3, 5, 10, 6]
    );
}

#[test]
fn misfire_rows_cost_their_rounds() {
    let play = |faces: &str| {
        run(
            "cannoneer",
            &(battery("cannon", 3, "", "options = ['interrupted']") + &volley("gun", "")),
            &format!("--rounds 12 --roll misfire={faces} --roll duration=2"),
        )
    };
    assert_eq!(rounds(&play("9,1"), "fired"), [1, 11]);
    let match_out = play("4,1");
    assert_eq!(
        (rounds(&match_out, "fired"), rounds(&match_out, "misfire_table")),
        (vec![1, 2, 8], vec![1, 8])
    );
    let fizzle = play("6,1");
    assert_eq!((rounds(&fizzle, "went_off_late"), rounds(&fizzle, "fired")), (vec![3], vec![1, 9]));
}

#[test]
fn a_casualty_interrupts_the_load_and_an_untrained_stand_in_takes_over() {
    let raider = creature("raider", [0, 12], "side = 'them'; attack = 30; melee = '50'")
        + &order("raider", "do = 'strike'; at = 'rammer'")
        + &order("raider", "do = 'move'; at = [39, 20]");
    let rest = battery("cannon", 3, "", "loaded = false") + &volley("gun", "") + &raider;
    let short = run("cannoneer", &rest, "--rounds 9 --roll attack=2 --roll misfire=1");
    assert_eq!(
        [rounds(&short, "interrupted"), rounds(&short, "fired"), rounds(&short, "misfire_table")],
        [[2], [9], [9]]
    );
    let cook = creature("cook", [4, 6], "side = 'us'") + &order("cook", "do = 'serve'; at = 'gun'");
    let helped = run("cannoneer", &(rest + &cook), "--rounds 11 --roll attack=2 --roll misfire=1");
    // 1/5 and 1/8 are done before he joins, and the rest takes seven rounds at 1/10.
    assert_eq!([rounds(&helped, "joined"), rounds(&helped, "fired")], [[2], [10]]);
}

#[test]
fn a_jam_is_cleared_and_a_wound_restarts_a_reload() {
    let musket = gunner("musket", "side = 'us'") + &volley("gunner", "");
    assert_eq!(
        rounds(&run("flintlock", &musket, "--rounds 5 --roll attack=1,10 --roll save=20"), "fired"),
        [1, 5]
    );
    let pest = creature("pest", [1, 10], "melee = '1'; attack = 30")
        + &order("pest", "do = 'wait'")
        + &order("pest", "do = 'strike'; at = 'gunner'");
    let report = run("flintlock", &(musket + &pest), "--rounds 5 --roll attack=10,10,10");
    assert_eq!((rounds(&report, "load_lost"), rounds(&report, "fired")), (vec![2], vec![1, 5]));
}

#[test]
fn magazines_and_stock_run_out() {
    let fired = |weapon: &str, keys: &str| {
        run(
            "ramshackle",
            &(gunner(weapon, &format!("strength = 18; {keys}")) + &volley("gunner", "")),
            "--rounds 7",
        )
    };
    assert_eq!(rounds(&fired("dragonsfire-rod", ""), "fired"), [1, 2, 3, 4, 7]);
    assert_eq!(rounds(&fired("light-cannon", ""), "fired"), [1, 3, 5, 7]);
    assert_eq!(rounds(&fired("light-cannon", "modifications = ['double-barrel']"), "fired"), [1, 2, 4, 6]);
    assert_eq!(rounds(&fired("dragonsfire-rod", "loaded = false"), "fired"), [3, 4, 5, 6]);
    assert_eq!(
        rounds(&fired("light-cannon", "modifications = ['double-barrel']; loaded = false"), "fired"),
        [2, 4, 6]
    );
    let dry = fired("musket", "stock = { bullets = 2 }");
    assert_eq!(rounds(&dry, "fired"), [1, 2, 3]);
    assert_eq!(
        of_kind(&dry, "refused").map(|it| &it["text"]).collect::<Vec<_>>(),
        ["gunner cannot fire: the powder or shot has run out"]
    );
}

#[test]
fn fuses_burning_and_smoke_go_by_the_round() {
    let fuse = creature("sapper", [5, 5], "")
        + &object("keg", "barrel", [6, 5], "")
        + &order("sapper", "do = 'light'; at = 'keg'; rounds = 2")
        + &order("sapper", "do = 'move'; at = [0, 0]");
    let report = run("flintlock", &fuse, "--rounds 4");
    assert_eq!(
        (rounds(&report, "detonated"), &by_id(&report["pieces"], "sapper")["hp"]),
        (vec![3], &json!(10))
    );
    let alight = creature("torch", [5, 5], "burning = { damage = '1d4', put_out_dc = 10 }");
    let report = run("ramshackle", &alight, "--rounds 3 --roll check=9,10 --roll damage=3");
    assert_eq!((rounds(&report, "damaged"), rounds(&report, "recovered")), (vec![1, 2], vec![2]));
    for (wind, clears) in [("calm", 10), ("moderate", 4), ("strong", 1)] {
        let rest = format!("wind = '{wind}'\n")
            + &gunner("smoke-bomb", "")
            + &order("gunner", "do = 'throw'; at = [9, 10]");
        assert_eq!(rounds(&run("ramshackle", &rest, "--rounds 12"), "smoke_cleared"), [clears]);
    }
}

#[test]
fn a_walk_goes_round_walls_through_doors_and_slowly_over_rough_ground() {
    let walker = creature("me", [2, 10], "") + &order("me", "do = 'move'; at = [14, 10]");
    let piece = |from: i32, to: i32, keys: &str| {
        table("wall", &format!("from = [6, {from}]; to = [6, {to}]; {keys}"))
    };
    let walk = |rest: &str| run("ramshackle", &(walker.clone() + rest), "--rounds 9");
    assert_eq!(rounds(&walk(""), "moved"), [1, 2]);
    assert_eq!(
        rounds(&walk(&table("patch", "ground = 'rough'; from = [3, 0]; to = [8, 20]")), "moved"),
        [1, 2, 3]
    );
    // Ten squares up to the gap, and ten back down.
    assert_eq!(rounds(&walk(&piece(1, 21, "")), "moved"), [1, 2, 3, 4]);
    let door = |keys: &str| {
        walk(&(piece(0, 10, "") + &piece(11, 21, "") + &piece(10, 11, &format!("kind = 'door'; {keys}"))))
    };
    assert_eq!((rounds(&door(""), "opened"), place(&door(""), "me")), (vec![1], json!([14, 10])));
    assert_eq!(texts(&door("locked = true"))[0], "me cannot move: there is no way there");
    assert_eq!(
        place(&door("locked = true; sections = [{ index = 0, breached = true }]"), "me"),
        json!([14, 10])
    );
}

#[test]
fn a_cart_goes_by_its_hands_and_is_carried_over_rough_ground() {
    let go = order("gun", "do = 'move'; at = [20, 10]");
    let after_a_round = |hands| run("cannoneer", &(battery("cannon", hands, "", "") + &go), "--rounds 1");
    assert_eq!(
        [
            place(&after_a_round(2), "gun"),
            place(&after_a_round(2), "gunner"),
            place(&after_a_round(1), "gun")
        ],
        [json!([8, 10]), json!([8, 9]), json!([5, 10])]
    );
    let rough =
        battery("cannon", 3, "", "") + &table("patch", "ground = 'rough'; from = [6, 0]; to = [6, 20]");
    assert_eq!(
        texts(&run("cannoneer", &(rough.clone() + &go), "--rounds 1"))[0],
        "gun cannot move: there is no way there"
    );
    let carried = run(
        "cannoneer",
        &(rough + &order("gun", "do = 'dismantle'") + &go + &order("gun", "do = 'assemble'")),
        "--rounds 12",
    );
    assert_eq!((rounds(&carried, "rigged"), place(&carried, "gun")), (vec![4, 12], json!([20, 10])));
}

#[test]
fn a_hold_ends_when_an_enemy_is_near_or_two_are_in_line() {
    let ogre = |id: &str, at, tactic: &str| {
        creature(id, at, &format!("side = 'them'; hp = 900; tactic = '{tactic}'"))
    };
    let play = |hold: &str, foes: &str| {
        let orders = order("gun", &format!("do = 'hold'; {hold}")) + &order("gun", "do = 'fire'");
        rounds(&run("cannoneer", &(battery("cannon", 3, "", "") + &orders + foes), "--rounds 6"), "fired")
    };
    // From 185 ft, that takes three moves of 30 ft or two of 60, and the gun acts first in the round after.
    assert_eq!(
        [
            play("within = 110", &ogre("a", [39, 10], "advance")),
            play("within = 110", &ogre("a", [39, 10], "charge"))
        ],
        [[4], [3]]
    );
    let crossing =
        ogre("a", [12, 10], "hold") + &ogre("b", [20, 0], "hold") + &order("b", "do = 'move'; at = [20, 10]");
    assert_eq!(play("in_line = 2", &crossing), [3]);
}

#[test]
fn initiative_is_by_side_or_as_stated() {
    let duel = creature("a", [1, 1], "side = 'red'; hp = 99")
        + &creature("b", [2, 1], "side = 'blue'; hp = 99")
        + &creature("c", [1, 2], "side = 'red'; hp = 99");
    let swings = |stated: &str| {
        of_kind(&run("fifth-war", &format!("{stated}\n{duel}"), "--rounds 1"), "swung")
            .map(|it| it["by"].as_str().unwrap().to_owned())
            .collect::<String>()
    };
    assert_eq!(["", "initiative = ['Blue']", "initiative = ['c', 'b']"].map(swings), ["acb", "bac", "cba"]);
}

#[test]
fn plans_are_compared_on_the_same_dice_and_a_trial_replays() {
    let plan = |name: &str, keys: &str| {
        table("plan", &format!("name = '{name}'; order = [{{ by = 'gun', do = 'fire'{keys} }}]"))
    };
    let scene = "drill = { side = 'us', rounds = 1 }\n".to_owned()
        + &battery("cannon", 3, "", "")
        + &creature("a", [9, 10], "side = 'them'; hp = 1");
    let folder = Folder::with(
        "s.toml",
        text("cannoneer", &(scene + &plan("=one", "") + &plan("same \"again\"", ", repeat = true"))),
    );
    let report = folder.json("simulate s.toml --trials 4000 --seed 3");
    let (one, again) = (&report["plans"][0], &report["plans"][1]);
    // One shot that hits on 11 or less wins 55% of the time. Four standard errors are 0.032.
    assert!(
        (one["win"].as_f64().unwrap() - 0.55).abs() < 0.032
            && one["intervals"]["win"][0].as_f64() < one["win"].as_f64()
    );
    assert_eq!(
        (&one["win"], &one["shots_before_contact"], &one["powder_used"]),
        (&again["win"], &json!(1.0), &json!(1.0))
    );
    let result = |trial: &str| {
        folder.json(&format!("run s.toml --plan =one --seed {}", one["seeds"][trial]))["result"].clone()
    };
    assert_eq!(["best", "typical", "worst"].map(result), ["won", "won", "lost"]);
    let csv = folder.run("simulate s.toml --trials 50 --csv").out;
    assert_eq!(
        csv.lines().map(|row| row.split(',').next().unwrap()).collect::<Vec<_>>(),
        ["plan", "\"'=one\"", "\"same \"\"again\"\"\""]
    );
    let on = |threads| {
        folder
            .command("simulate hold-the-bridge --trials 300 --seed 9 --json")
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap()
            .stdout
    };
    assert!(on("1").len() > 1000 && on("1") == on("3"));
}

#[test]
fn a_shot_waits_for_its_target_to_come_in_range() {
    let walker = creature("a", [24, 10], "hp = 99") + &order("a", "do = 'move'; at = [10, 10]");
    let report = run(
        "ramshackle",
        &(gunner("pistol", "") + &walker + &order("gunner", "do = 'fire'; at = 'a'")),
        "--rounds 3",
    );
    assert_eq!(
        (texts(&report)[0], rounds(&report, "fired")),
        ("gunner cannot fire: the target is out of range", vec![2])
    );
}

#[test]
fn each_rulebook_has_a_drill_whose_plans_differ_by_fifteen_points() {
    let folder = Folder::with("unused", "");
    let rulebooks = DRILLS.map(|drill| {
        let report = folder.json(&format!("simulate {drill} --trials 1000 --seed 1"));
        let plans = report["plans"].as_array().unwrap().iter();
        let mut wins: Vec<[f64; 2]> =
            plans.map(|plan| serde_json::from_value(plan["intervals"]["win"].clone()).unwrap()).collect();
        wins.sort_by(|a, b| b[0].total_cmp(&a[0]));
        assert!(wins[0][0] > 0.5 && wins[0][0] - wins[1][1] >= 0.15, "{drill}: {wins:?}");
        example(drill)["rules"].as_str().unwrap().to_owned()
    });
    assert_eq!(rulebooks, ["cannoneer", "fifth-war", "realms", "flintlock", "ramshackle"]);
}

fn example(name: &str) -> toml::Table {
    let path = format!("{}/scenes/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

#[test]
fn every_armed_enemy_in_an_example_uses_the_gun() {
    let folder = Folder::with("unused", "");
    let files = std::fs::read_dir(format!("{}/scenes", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let names =
        files.filter_map(|it| Some(it.unwrap().file_name().to_str()?.strip_suffix(".toml")?.to_owned()));
    // Nobody shoots back on the proving ground.
    for name in names.filter(|name| name != "proving-ground") {
        let scene = example(&name);
        let is_rehearsing = |it: &toml::Value| it["side"] == scene["creature"][0]["side"];
        let creatures = scene["creature"].as_array().unwrap().iter();
        let armed = creatures.filter(|it| it.get("weapon").is_some() && !is_rehearsing(it));
        let mut idle: Vec<&str> = armed.map(|it| it["id"].as_str().unwrap()).collect();
        for seed in 1..=12 {
            if !idle.is_empty() {
                let report = folder.json(&format!("run {name} --rounds 10 --seed {seed}"));
                let shooters = [ids(&report, "fired", "by"), ids(&report, "threw", "by")].concat();
                idle.retain(|id| !shooters.contains(id));
            }
        }
        assert_eq!(idle, [""; 0], "{name}");
    }
}

#[test]
fn a_scene_with_only_tactics_can_be_simulated() {
    let duel = creature("a", [1, 1], "side = 'us'; attack = 30; melee = '10'; tactic = 'advance'")
        + &creature("b", [5, 1], "side = 'them'; melee = '0'");
    let report =
        Folder::with("s.toml", text("flintlock", &duel)).json("simulate s.toml --trials 200 --rounds 9");
    assert_eq!(report["plans"][0]["win"], 1.0);
}

#[test]
fn powder_is_counted_once_however_often_the_match_goes_out() {
    let rest = "drill = { side = 'us', rounds = 12 }\n".to_owned()
        + &battery("cannon", 3, "", "trained = false; stock = { powder = 0 }")
        + &enemy("a", [20, 10], "")
        + &order("gun", "do = 'fire'; repeat = true");
    let report =
        Folder::with("s.toml", text("cannoneer", &rest)).json("simulate s.toml --trials 500 --seed 1");
    assert!((0.8..=1.0).contains(&report["plans"][0]["powder_used"].as_f64().unwrap()), "{report}");
}
