//! Prone, stunned, and smoke.

use serde_json::json;

use crate::support::*;

/// +5 against AC 15 hits 55% of the time.
const PLAIN: f64 = 0.55;
const ADVANTAGE: f64 = 1.0 - 0.45 * 0.45;

fn hit(rules: &str, weapon: &str, x: i32, conditions: &str) -> f64 {
    let target = creature("a", [x, 10], &format!("ac = 15; conditions = {{ {conditions} }}"));
    preview(rules, &(gunner(weapon, "") + &target), "gunner", "a").targets[0].hit
}

#[test]
fn prone_and_stunned_change_armour_class_on_a_three_five_base() {
    for (rules, weapon) in [("flintlock", "musket"), ("realms", "arquebus")] {
        assert_close(hit(rules, weapon, 5, "prone = true"), PLAIN - 0.2);
        assert_close(hit(rules, weapon, 5, "stunned = 1"), PLAIN + 0.1);
    }
    let rest = creature("me", [2, 10], "side = 'us'; attack = 5")
        + &enemy("a", [3, 10], "ac = 15; conditions = { prone = true }");
    assert_eq!(
        said(&run("fifth-war", &rest, "--rounds 1 --roll attack=6,1"), "hit"),
        ["a is hit (needs 6+)"]
    );
}

#[test]
fn under_ramshackle_they_give_advantage_or_disadvantage_and_the_two_cancel() {
    assert_close(hit("ramshackle", "pistol", 3, "prone = true"), ADVANTAGE);
    assert_close(hit("ramshackle", "pistol", 5, "prone = true"), PLAIN * PLAIN);
    assert_close(hit("ramshackle", "pistol", 5, "stunned = 1"), ADVANTAGE);
    assert_close(hit("ramshackle", "pistol", 5, "stunned = 1, prone = true"), PLAIN);
    assert_close(hit("ramshackle", "pistol", 12, "stunned = 1, prone = true"), PLAIN);
}

#[test]
fn the_stunned_fail_dexterity_saves_under_ramshackle() {
    let rest = gunner("bomb", "")
        + &creature("a", [9, 10], "saves = { dexterity = 30 }; conditions = { stunned = 1 }");
    assert_close(preview("ramshackle", &rest, "gunner", "a").target("a").unwrap().mean_damage, 10.5);
}

#[test]
fn standing_up_costs_the_move_or_half_the_speed() {
    let rest =
        creature("a", [2, 10], "conditions = { prone = true }") + &order("a", "do = 'move'; at = [30, 10]");
    let after_a_round = |rules| place(&run(rules, &rest, "--rounds 1"), "a");
    assert_eq!(["flintlock", "ramshackle"].map(after_a_round), [json!([2, 10]), json!([5, 10])]);
}

#[test]
fn heavy_smoke_anywhere_on_the_line_is_disadvantage() {
    let rest = gunner("longrifle", "")
        + &foe("a", 14, 900)
        + &creature("smoker", [8, 1], "weapon = 'smoke-bomb'")
        + &order("smoker", "do = 'throw'; at = [8, 10]");
    let folder = Folder::with("s.toml", text("ramshackle", &rest));
    let chance = |scene: &str| {
        folder.json(&format!("preview {scene} --by gunner --at a"))["targets"][0]["hit"].as_f64().unwrap()
    };
    folder.json("run s.toml --rounds 1 -o smoky.toml");
    assert_close(chance("s.toml"), PLAIN);
    assert_close(chance("smoky.toml"), PLAIN * PLAIN);
}

#[test]
fn a_natural_twenty_doubles_a_ramshackle_blades_dice() {
    let rest = creature("me", [2, 10], "side = 'us'; melee = '1d8+3'") + &enemy("a", [3, 10], "");
    let dice = |rules| {
        let report = run(rules, &rest, "--rounds 1 --roll attack=20,1");
        of_kind(&report, "damage_rolled").next().unwrap()["rolls"][0]["dice"].clone()
    };
    assert_eq!(["ramshackle", "fifth-war"].map(dice), ["2d8+3", "1d8+3"]);
}
