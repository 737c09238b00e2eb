//! Why a plan loses, whom it hurts, and its maps.

use serde_json::{Value, json};

use crate::support::*;

fn debrief(rules: &str, rounds: u32, rest: &str) -> Value {
    let text = text(rules, &format!("drill = {{ side = 'us', rounds = {rounds} }}\n{rest}"));
    Folder::with("s.toml", text).json("simulate s.toml --trials 2000 --seed 1 --map")["plans"][0]["debrief"]
        .clone()
}

/// The one cause that has nine tenths of the losses.
#[track_caller]
fn chief_cause(debrief: &Value) -> &str {
    let losses = debrief["losses"].as_object().unwrap();
    losses.iter().find(|(_, share)| share.as_f64().unwrap() >= 0.9).unwrap_or_else(|| panic!("{losses:?}")).0
}

fn brute(x: i32) -> String {
    enemy("brute", [x, 10], "tactic = 'advance'; attack = 30; melee = '50d6'")
}

#[test]
fn each_way_to_lose_is_told_from_the_others() {
    let fire = order("gun", "do = 'fire'; repeat = true");
    let cannon = |keys| battery("cannon", 3, "", keys);
    let idle = enemy("idle", [30, 10], "");
    let cases = [
        ("cannoneer", 9, cannon("loaded = false") + &fire + &brute(8), "overrun_while_loading"),
        ("cannoneer", 9, cannon("loaded = false") + &brute(8), "outfought"),
        ("cannoneer", 9, cannon("") + &fire + &idle, "out_of_time"),
        ("cannoneer", 9, cannon("stock = { shot = 0 }") + &fire + &idle, "out_of_shot"),
        (
            "cannoneer",
            9,
            battery("cannon", 3, "tactic = 'shoot'", "stock = { shot = 0 }") + &idle,
            "out_of_shot",
        ),
        (
            "fifth-war",
            200,
            cannon("") + &fire + &enemy("idle", [10, 10], "").replace("900", "90000"),
            "gun_burst",
        ),
    ];
    for (rules, rounds, rest, cause) in cases {
        let debrief = debrief(rules, rounds, &rest);
        assert_eq!(chief_cause(&debrief), cause, "{rest}");
        assert_eq!((&debrief["friend_hurt"], &debrief["warning"]), (&json!(0.0), &Value::Null), "{rest}");
    }
}

#[test]
fn the_shares_of_every_shipped_plan_add_up_to_its_losses() {
    for name in DRILLS {
        let report = Folder::with("unused", "").json(&format!("simulate {name} --trials 500 --seed 1"));
        for plan in report["plans"].as_array().unwrap() {
            let debrief = &plan["debrief"];
            assert_close(
                debrief["losses"].as_object().unwrap().values().map(|it| it.as_f64().unwrap()).sum(),
                1.0,
            );
            assert_close(
                debrief["lost_trials"].as_f64().unwrap() / 500.0,
                1.0 - plan["win"].as_f64().unwrap(),
            );
        }
    }
}

#[test]
fn friendly_fire_is_warned_of_whether_it_is_shot_lit_thrown_or_chained() {
    let friend = creature("friend", [12, 10], "side = 'us'; hp = 1; ac = 1") + &enemy("idle", [30, 10], "");
    let sal = |keys: &str| creature("sal", [2, 10], &format!("side = 'us'; hp = 900; attack = 30; {keys}"));
    let barrel = |id, x| object(id, "flintlock/barrel", [x, 10], "");
    let light = |at| {
        order("sal", &format!("do = 'light'; at = '{at}'; fuse = 3"))
            + &order("sal", "do = 'move'; at = [0, 0]")
    };
    let cases = [
        (
            sal("weapon = 'flintlock/musket'") + &order("sal", "do = 'fire'; at = 'friend'; repeat = true"),
            "sal hits friend",
        ),
        (sal("") + &barrel("near", 10) + &light("near"), "near hits friend"),
        (sal("") + &barrel("near", 10) + &barrel("far", 7) + &light("far"), "near hits friend"),
        (sal("weapon = 'bomme'") + &order("sal", "do = 'throw'; at = [8, 10]"), "sal hits friend"),
        (sal("weapon = 'bomme'") + &order("sal", "do = 'throw'; at = [8, 10]; fuse = 2"), "sal hits friend"),
    ];
    for (rest, accident) in cases {
        let debrief = debrief("cannoneer", 9, &(rest.clone() + &friend));
        assert!(
            debrief["warning"].as_str().is_some_and(|it| it.contains(accident)),
            "{rest}: {}",
            debrief["warning"]
        );
        assert!(debrief["losses"]["friendly_fire"].as_f64().unwrap() > 0.5, "{rest}: {}", debrief["losses"]);
        assert_eq!(debrief["losses"]["friendly_fire"], debrief["friend_down"]);
    }
    let theirs = sal("").replace("'us'", "'them'") + &barrel("near", 10) + &light("near") + &friend;
    let debrief = debrief("cannoneer", 9, &theirs);
    assert_eq!((chief_cause(&debrief), &debrief["warning"]), ("outfought", &Value::Null));
}

#[test]
fn the_maps_have_every_step_and_each_fall_once_a_trial() {
    let rest = creature("sal", [2, 10], "side = 'us'") + &brute(12);
    let debrief = debrief("fifth-war", 30, &rest);
    assert_eq!(debrief["walked"], Value::from_iter((3..12).map(|x| json!({ "at": [x, 10], "share": 1.0 }))));
    assert_eq!(debrief["fell"], json!([{ "at": [2, 10], "share": 1.0 }]));
    let folder =
        Folder::with("s.toml", text("fifth-war", &format!("drill = {{ side = 'us', rounds = 30 }}\n{rest}")));
    assert!(folder.run("simulate s.toml --trials 50 --map").out.contains("  10   . 100 100 100"));
    assert!(!folder.run("simulate s.toml --trials 50").out.contains("steps on"));
}

#[test]
fn a_mishap_that_the_wins_have_too_is_not_given_as_the_whole_reason() {
    let said = Folder::with("unused", "").run("simulate breach-the-gate --trials 1000 --seed 1").out;
    // From close in one ball is enough, so two guns may burst. From far back it takes all three.
    assert!(said.contains("bar the postern: A gun bursts in "), "{said}");
    assert!(!said.contains("Far back: A gun bursts"), "{said}");
}

#[test]
fn a_backfire_is_no_friendly_fire_but_a_rushed_ball_through_a_friend_is() {
    let rushed = |at: &str, friend, more: &str| {
        let orders = order("gun", &format!("do = 'fire'; at = '{at}'; rush = true; repeat = true")) + more;
        let friend = creature("friend", friend, "side = 'us'; hp = 1");
        debrief(
            "cannoneer",
            40,
            &(battery("cannon", 2, "attack_under = 19", "loaded = false")
                + &orders
                + &friend
                + &enemy("a", [30, 10], "")),
        )
    };
    let behind = rushed("a", [1, 9], &order("friend", "do = 'serve'; at = 'gun'"));
    assert!(behind["losses"]["gun_burst"].as_f64().unwrap() > 0.1 && behind["warning"].is_null(), "{behind}");
    assert!(behind["fell"].to_string().contains("[1,9]"), "the stand-in was never hurt");
    assert!(rushed("friend", [20, 3], "")["friend_down"].as_f64().unwrap() > 0.5);
}
