//! What the coach may know and change, what it reports, and the files that it reads and writes.

use serde_json::{Value, json};
use throughshot::Sandbox;

use crate::support::*;

/// Sal does nothing until told, and the orc takes most of the drill to get to her. `drill` has more of its keys.
fn yard(drill: &str, more: &str) -> String {
    let sal = creature("sal", [2, 10], "side = 'us'; hp = 12; attack = 5; weapon = 'musket'; speed = 5");
    let orc = creature("orc", [30, 10], "side = 'them'; hp = 7; ac = 14; speed = 15; tactic = 'advance'");
    text(
        "flintlock",
        &format!("[drill]\nside = 'us'\nrounds = 7\n{}\n{more}{sal}{orc}", drill.replace(';', "\n")),
    )
}

const COACH: &str = "coach s.toml --seed 3 --budget 6000";

/// Its report, and the plans in the file that it saves.
fn coach(text: &str, flags: &str) -> (Value, Vec<Value>) {
    let folder = Folder::with("s.toml", text);
    let report = folder.json(&format!("{COACH} -o out.toml {flags}"));
    assert_eq!(folder.read("s.toml"), text);
    let saved: Value = toml::from_str(&folder.read("out.toml")).unwrap();
    (report, saved["plan"].as_array().cloned().unwrap_or_default())
}

fn figure(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn its_figure_is_that_of_a_rehearsal_and_holds_on_other_dice() {
    let folder = Folder::with("s.toml", yard("", ""));
    let report = folder.json(&format!("{COACH} -o out.toml"));
    let offers = report["plans"].as_array().unwrap();
    assert!(
        (1..=3).contains(&offers.len()) && offers.is_sorted_by(|a, b| figure(&a["win"]) >= figure(&b["win"]))
    );
    let same = folder.json(&format!("simulate out.toml --seed 3 --trials {}", report["trials"]));
    let other = folder.json("simulate out.toml --seed 4 --trials 20000");
    for offer in offers {
        let id = offer["id"].as_str().unwrap();
        assert_eq!(by_id(&same["plans"], id)["win"], offer["win"]);
        let (truth, interval) = (figure(&by_id(&other["plans"], id)["win"]), &offer["intervals"]["win"]);
        assert!(
            figure(&interval[0]) - 0.01 < truth && truth < figure(&interval[1]) + 0.01,
            "{truth} in {interval}"
        );
    }
}

#[test]
fn the_same_seed_and_budget_give_the_same_plans_on_any_number_of_threads() {
    let folder = Folder::with("unused", "");
    let on = |threads: &str, seed: u8| {
        let words = format!("coach hold-the-bridge --json --budget 8000 --seed {seed}");
        let report: Value = serde_json::from_slice(
            &folder.command(&words).env("RAYON_NUM_THREADS", threads).output().unwrap().stdout,
        )
        .unwrap();
        report["plans"].clone()
    };
    let alone = on("1", 1);
    assert!(figure(&alone[0]["win"]) > 0.5);
    assert_eq!([on("2", 1), on("7", 1)], [alone.clone(), alone.clone()]);
    assert_ne!(on("1", 2), alone);
}

#[test]
fn a_hidden_enemy_or_secret_door_changes_nothing_that_it_says() {
    let lurker = |at| {
        creature("lurker", at, "side = 'them'; hidden = true; hp = 1; melee = '9d6'; tactic = 'advance'")
    };
    let plain = coach(&yard("", ""), "");
    assert_eq!(coach(&yard("", &lurker([4, 10])), ""), plain);
    assert_eq!(
        coach(&yard("", &(lurker([20, 3]) + &object("mine", "barrel", [29, 10], "hidden = true"))), ""),
        plain
    );
    assert_ne!(coach(&yard("", &lurker([4, 10]).replace("hidden = true", "")), ""), plain);

    let wall = |keys| {
        table("wall", &format!("from = [3, 0]; to = [3, 21]; material = 'stone'; thickness = '1 ft'; {keys}"))
    };
    let behind = |keys| coach(&yard("", &wall(keys)).replace("speed = 5", "speed = 30"), "").1.len();
    assert_eq!([behind("kind = 'door'; secret = true"), behind("kind = 'door'").min(1)], [0, 1]);
}

#[test]
fn pieces_are_placed_only_inside_the_zone_and_not_at_all_without_one() {
    let places = |drill: &str| {
        let (_, plans) = coach(
            &yard(drill, "").replace("musket", "hand-blunderbuss").replace("speed = 15", "speed = 0"),
            "",
        );
        Vec::from_iter(plans.iter().filter_map(|plan| plan["place"]["sal"].as_array().cloned()))
    };
    let zone = "zone = [{ from = [28, 12], to = [20, 6] }]";
    let inside =
        |at: &Vec<Value>| (20.0..=28.0).contains(&figure(&at[0])) && (6.0..=12.0).contains(&figure(&at[1]));
    assert!(!places(zone).is_empty() && places(zone).iter().all(inside));
    assert!(places("").is_empty());
    assert!(places(&format!("{zone}; lock_place = ['sal']")).is_empty());
    assert!(places("zone = [{ from = [28, 12], to = [20, 6], side = 'them' }]").is_empty());
}

#[test]
fn a_plan_of_the_scenes_own_is_no_way_out_of_the_zone() {
    let cheat = "[[plan]]\nname = 'Coach 1'\nplace = { sal = [28, 10] }\norder = [{ by = 'sal', do = 'fire', repeat = true }]\n";
    let (report, plans) = coach(&(yard("", "") + cheat), "");
    assert_eq!((&plans[0]["place"]["sal"], &plans[1]["name"]), (&json!([28, 10]), &json!("Coach 2")));
    assert!(plans[1..].iter().all(|plan| plan["place"].is_null()));
    assert!(report["notes"].to_string().contains("starts outside the zone"));
}

#[test]
fn locked_orders_stay_as_they_are() {
    let tom = creature("tom", [2, 12], "side = 'us'; attack = 9; weapon = 'musket'")
        + &order("tom", "do = 'wait'; repeat = true");
    let toms = |drill| {
        let orders = coach(&yard(drill, &tom), "").1[0]["order"].as_array().unwrap().clone();
        Vec::from_iter(orders.into_iter().filter(|it| it["by"] == "tom"))
    };
    let waits = [json!({ "by": "tom", "do": "wait", "repeat": true })];
    assert_eq!(toms("lock_orders = ['tom']"), waits);
    assert_ne!(toms(""), waits);
}

#[test]
fn the_other_side_wins_by_overrunning_and_not_by_hiding() {
    let text = yard("", "")
        .replace("speed = 15", "speed = 40\nattack = 8\nmelee = '2d8'")
        .replace("'advance'", "'hold'");
    let folder = Folder::with("s.toml", text);
    let report = folder.json(&format!("{COACH} --side Them -o out.toml"));
    assert_eq!((&report["side"], &report["present"]["win"]), (&json!("them"), &json!(0.0)));
    let best = &report["plans"][0];
    assert!(figure(&best["win"]) > 0.5 && best["summary"].as_str().unwrap().starts_with("Orc, "), "{best}");
    let replay =
        folder.run(&format!("run out.toml --plan coach-1-for-them --seed {}", best["seeds"]["typical"]));
    assert!(replay.out.contains("Lost: overrun"), "{}", replay.out);
}

#[test]
fn it_says_so_when_nothing_beats_the_present_orders() {
    let hopeless = yard("", "").replace("hp = 7", "hp = 7000");
    let (report, plans) = coach(&hopeless, "");
    assert!(plans.is_empty() && report["plans"] == json!([]));
    assert_eq!(report["message"], "No plan that the coach tried wins, and nor do the present orders.");
    let certain = hopeless.replace("rounds = 7", "rounds = 7\nwin = 'survive'");
    let said = Folder::with("s.toml", certain).run(COACH).out;
    assert!(
        said.contains("Nothing that the coach tried beats the present orders, which win 100%."),
        "{said}"
    );
}

#[test]
fn what_cannot_be_coached_is_refused_with_the_reason() {
    let refusal =
        |text: String, flags: &str| Folder::with("s.toml", text).refusal(&format!("{COACH} {flags}"));
    let cases = [
        (
            yard("", "").replace("[drill]\nside = 'us'\nrounds = 7", ""),
            "",
            "s.toml: the scene has no [drill]",
        ),
        (yard("", "").replace("'them'", "'us'"), "", "`us` knows of no enemies"),
        (yard("", "") + "hidden = true", "", "`us` knows of no enemies"),
        (yard("lock_orders = ['sal']", ""), "", "nothing to decide"),
        (yard("lock_orders = ['sall']", ""), "", "did you mean `sal`"),
        (yard("zone = [{ from = [50, 0], to = [60, 9] }]", ""), "", "s.toml:6"),
        (yard("", ""), "--side thme", "did you mean `them`"),
        (yard("", ""), "-o s.toml", "no command changes its input file"),
    ];
    for (text, flags, cause) in cases {
        let said = refusal(text, flags);
        assert!(said.to_lowercase().contains(&cause.to_lowercase()), "{said}");
    }
}

#[test]
fn a_saved_game_is_coached_from_where_it_stands_and_keeps_its_rounds() {
    let folder = Folder::with("start.toml", yard("zone = [{ from = [0, 0], to = [28, 20] }]", ""));
    folder.json("run start.toml --rounds 2 --seed 1 -o s.toml");
    let report = folder.json(&format!("{COACH} -o out.toml"));
    assert_eq!(report["plans"][0]["by_round"][0]["round"], 3);
    assert!(!folder.read("out.toml").contains("place = "));
    let mut game = Sandbox::from_toml(&folder.read("out.toml")).unwrap();
    assert_eq!((game.round(), game.compare_plans(10, 1).unwrap()[0].id.as_str()), (3, "Coach 1"));
    game.go_to_round(1);
    assert_eq!(game.round(), 1);
}

#[test]
fn a_plan_sets_a_guns_lob_and_its_crews_answer_to_a_charge() {
    let plan = |keys: &str| {
        format!("[[plan]]\nname = 'p'\n{keys}\norder = [{{ by = 'gun', do = 'fire', at = 'a' }}]\n")
    };
    let siege = battery("bombard", 3, "attack = 20", "")
        + &fence(15.0, "height = 10").replace("1 ft", "9 ft")
        + &enemy("a", [30, 10], "");
    let hp_after = |keys| {
        hp(&run("realms", &(siege.clone() + &plan(keys)), "--plan p --rounds 3 --roll attack=15"), "a")
    };
    assert!(hp_after("lob = { gun = true }") < 900 && hp_after("") == 900);

    let melee = battery("cannon", 3, "", "") + &enemy("a", [3, 9], "");
    let blows = |keys| {
        ids(&run("cannoneer", &(melee.clone() + &plan(keys)), "--plan p --rounds 1"), "swung", "by")
            .contains(&"gunner")
    };
    assert!(blows("when_charged = { gun = 'fight' }") && !blows(""));
    let folder = Folder::with("s.toml", text("cannoneer", &(melee + &plan("lob = { gun = true }"))));
    assert!(folder.refusal("simulate s.toml").contains("plan `p`: `gun` has no gun that can lob"));
}

#[test]
fn every_example_with_two_sides_can_be_coached_for_each_and_its_plans_played() {
    let mut offers = 0;
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes")).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap_or_default();
        let scene: Value = toml::from_str(&text).unwrap_or_default();
        let sides = scene["creature"].as_array().into_iter().flatten().filter_map(|it| it["side"].as_str());
        let sides = std::collections::BTreeSet::from_iter(sides);
        for side in
            sides.iter().filter(|_| sides.len() > 1 && scene["drill"].is_null() && !text.contains(".toml"))
        {
            let drill = format!(
                "\n[drill]\nside = '{side}'\nrounds = 8\nzone = [{{ from = [0, 0], to = [99, 99] }}]\n"
            );
            let folder = Folder::with("s.toml", text.clone() + &drill);
            let run = folder.run("coach s.toml --seed 1 --budget 1000 -o out.toml");
            if run.code == 0 {
                offers += folder.json("simulate out.toml --trials 5 --seed 1")["plans"]
                    .to_string()
                    .matches("\"Coach ")
                    .count();
            } else {
                assert!(
                    run.code == 2 && run.err.contains("knows of no enemies"),
                    "{}: {}",
                    scene["name"],
                    run.err
                );
            }
        }
    }
    assert!(offers >= 10, "{offers}");
}

#[test]
fn a_gun_is_never_placed_where_its_crew_cannot_follow() {
    let guns = |locks: &str| {
        let drill = format!(
            "drill = {{ side = 'us', rounds = 3, zone = [{{ from = [0, 0], to = [30, 20] }}], lock_place = [{locks}] }}\n"
        );
        let rest = battery("cannon", 2, "attack = 9", "")
            + &creature("a", [39, 10], "side = 'them'; hp = 70; attack = 30; melee = '9d6'");
        let (_, plans) = coach(&text("fifth-war", &(drill + &rest)), "");
        let x_of = |plan: &Value, id: &str| plan["place"][id][0].as_i64().unwrap_or(2);
        Vec::from_iter(plans.iter().map(|plan| ["gun", "gunner", "loader"].map(|id| x_of(plan, id))))
    };
    let [gun, gunner, loader] = guns("")[0];
    assert!(gun > 4 && (gun - gunner).abs() <= 2 && (gun - loader).abs() <= 2, "{gun}, {gunner}, {loader}");
    assert!(guns("'gunner', 'loader'").iter().all(|[gun, ..]| *gun <= 4));
}

#[test]
fn it_says_when_an_offer_is_a_plan_that_the_scene_has_and_when_enemies_only_stand() {
    let scene =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/drills/lob.toml")).unwrap();
    let plan = "[[plan]]\nname = 'Over'\nlob = { gun = true }\norder = [{ by = 'gun', do = 'fire', repeat = true }]\n";
    let notes = coach(&(scene + plan), "").0["notes"].to_string();
    assert!(
        notes.contains("Coach 1 is your plan \\\"Over") && notes.contains("neither move nor fire a gun"),
        "{notes}"
    );
    assert!(!coach(&yard("", ""), "").0["notes"].to_string().contains("neither move"));
}
