//! Fog, bows and the siege question, by the commands and the library.

use serde_json::json;
use throughshot::{Sandbox, Shot};

use crate::support::*;

fn for_the_players(rest: &str) -> String {
    let folder = Folder::with("s.toml", text("fifth-war", rest));
    folder.json("render s.toml --player -o d.svg");
    folder.read("d.svg")
}

fn cellar(keys: &str, beyond: &str) -> String {
    format!("{keys}\n{}{}{beyond}", gunner("cannon", "side = 'party'"), wall("w", 10.0, "wood", "2 in"))
}

#[test]
fn nothing_behind_the_fog_shows_in_the_players_diagram() {
    let room = creature("Lurker", [20, 10], "side = 'foes'")
        + &object("keg", "flintlock/barrel", [25, 3], "")
        + &wall("inner", 30.0, "stone", "1 ft")
        + &bank(33, 36, 10);
    assert!(for_the_players(&cellar("fog = true", &room)) == for_the_players(&cellar("fog = true", "")));
    assert!(for_the_players(&cellar("", &room)).contains("Lurker"));
    assert!(for_the_players(&cellar("fog = true\nrevealed = '9-11: 19 - 21'", &room)).contains("Lurker"));
}

#[test]
fn a_breach_opens_the_view_and_what_was_seen_is_saved() {
    let lurker = creature("Lurker", [35, 10], "side = 'foes'; hp = 900");
    let folder = Folder::with("s.toml", text("fifth-war", &cellar("fog = true", &lurker)));
    folder.json(&format!("fire s.toml --by gunner --at 12,10 {SMOOTH} -o after.toml"));
    folder.json("render after.toml --player -o d.svg");
    assert!(folder.read("d.svg").contains("Lurker"));
    let saved: toml::Table = folder.read("after.toml").parse().unwrap();
    let seen = saved["seen"].as_str().unwrap();
    assert!(seen.contains("\n10: 0-39\n") && seen.starts_with("0: 0-9\n"), "{seen}");
}

#[test]
fn sight_passes_over_a_wall_as_a_shot_does() {
    let sees = |elevation: u32| {
        let eye = creature("eye", [2, 10], &format!("side = 'party'; elevation = {elevation}"));
        let scene = format!(
            "fog = true\n{eye}{}{}",
            creature("Lurker", [20, 10], "side = 'foes'"),
            fence(10.0, "height = 10")
        );
        for_the_players(&scene).contains("Lurker")
    };
    assert_eq!([0, 40].map(sees), [false, true]);
}

#[test]
fn a_mistake_in_the_fog_is_named() {
    let problem =
        Sandbox::from_toml(&text("fifth-war", "fog = true\nseen = '3: 1-x'")).err().unwrap().to_string();
    assert!(problem.contains("`3: 1-x` is not a row and its columns"), "{problem}");
}

#[test]
fn every_rulebook_has_bows_that_neither_misfire_nor_smoke() {
    for rules in ["fifth-war", "flintlock", "ramshackle", "realms", "cannoneer"] {
        for bow in ["shortbow", "longbow", "light-crossbow", "heavy-crossbow"] {
            let mut sandbox = scene(rules, &(gunner(bow, "") + &foe("near", 5, 90) + &foe("a", 8, 90)));
            let preview = sandbox.preview(&Shot::at("gunner", "a")).unwrap();
            assert!(preview.exact && preview.target("a").unwrap().mean_damage > 1.0, "{rules} {bow}");
            for attack in 1..=20 {
                let outcome = fire(&mut sandbox, "gunner", "a", &format!("attack={attack}"));
                let told = told(&outcome).join(". ");
                assert!(
                    !["misfire", "moke", "near", "deaf"].iter().any(|it| told.contains(it)),
                    "{rules} {bow}: {told}"
                );
                sandbox.undo();
            }
        }
    }
}

#[test]
fn compare_weighs_a_musket_against_a_longbow_by_the_round() {
    let folder = Folder::with("s.toml", text("flintlock", &(gunner("musket", "") + &foe("a", 8, 90))));
    let report = folder.json("compare s.toml --by gunner --at a");
    let figures = |id| {
        let gun = by_id(&report["guns"], id);
        [&gun["mean_damage"], &gun["sustained"]["damage_per_round"]].map(|it| it.as_f64().unwrap())
    };
    let ([arrow, arrows], [ball, balls]) = (figures("longbow"), figures("musket"));
    // It hits on 10 or more, and 55% of the twenties are confirmed for two more rolls of 1d8.
    assert_close(arrow, (0.55 + 0.05 * 0.55 * 2.0) * 4.5);
    assert!((arrows / arrow - 1.0).abs() < 0.05 && ball > arrow && balls < 0.6 * ball, "{report}");
}

#[test]
fn compare_has_the_gun_in_hand_even_if_it_is_another_rulebooks() {
    let folder =
        Folder::with("s.toml", text("fifth-war", &(gunner("flintlock/musket", "") + &foe("a", 8, 90))));
    let report = folder.json("compare s.toml --by gunner --at a");
    assert!(by_id(&report["guns"], "flintlock/musket")["mean_damage"].as_f64().unwrap() > 0.0);
}

/// A ball that always deals 25, from a gun that takes two rounds to load, at a wall of hardness 5 and 60 hp.
#[test]
fn the_siege_counts_shots_and_the_rounds_of_loading_between_them() {
    let book = "extends = 'ramshackle'\n[material.wood]\nhardness = 5\nhp_per_inch = 10\n\
                [weapon.ram]\nname = 'Ram'\ndamage = '25'\nshape = 'line'\nrange.bands = [{ up_to = 100 }]\nmisfire = false\ncritical = false\n\
                load.steps = [{ name = 'load', rounds = 2 }]\n[weapon.pea]\nlike = 'ram'\nname = 'Pea'\ndamage = '5'";
    let siege = |gun: &str, at: &str| {
        let folder =
            Folder::with("s.toml", text("house.toml", &(gunner(gun, "") + &wall("w", 10.0, "wood", "6 in"))));
        folder.write("house.toml", book);
        folder.json(&format!("preview s.toml --by gunner --at {at}"))["siege"].clone()
    };
    let ram = siege("ram", "10,10");
    let figures = ["hp", "mean_damage", "breaks", "shots", "rounds"].map(|key| ram[key].as_f64().unwrap());
    assert_eq!((figures, &ram["id"]), ([60.0, 20.0, 0.0, 3.0, 7.0], &json!("w")));
    let pea = siege("pea", "10,10");
    assert_eq!((&pea["outlook"], &pea["shots"]), (&json!("never"), &json!(null)));
    assert!(siege("ram", "5,10").is_null() && ram["more_behind"] == false);
    let tower = Folder::with("unused", "").json("preview gatehouse --by gun --at 13,4");
    assert_eq!(tower["siege"]["more_behind"], true);
}

#[test]
fn percentile_dice_may_be_typed_as_00() {
    let folder = Folder::with("s.toml", text("fifth-war", &(gunner("pistol", "") + &foe("a", 5, 90))));
    let fired = |face| folder.json(&format!("fire s.toml --by gunner --at a --seed 1 --roll misfire={face}"));
    assert_eq!(fired("00"), fired("100"));
}
