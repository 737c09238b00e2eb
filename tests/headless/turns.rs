//! What fits in one turn, and whose turn comes first.

use serde_json::json;

use crate::support::*;

fn shots_in_a_turn(rules: &str, weapon: &str, keys: &str) -> usize {
    let rest = gunner(weapon, &format!("strength = 18; {keys}")) + &volley("gunner", "");
    rounds(&run(rules, &rest, "--rounds 1 --roll attack=10,10,10,10"), "fired").len()
}

#[test]
fn the_loading_property_limits_a_turn_to_one_shot() {
    let shots = |weapon, keys: &str| shots_in_a_turn("ramshackle", weapon, &format!("attacks = 3; {keys}"));
    let gunslinger = "abilities = ['gunslinger']";
    assert_eq!([shots("musket", ""), shots("musket", gunslinger), shots("pistol", gunslinger)], [1, 3, 4]);
    assert_eq!([shots("repeating-musket", ""), shots("repeating-musket", "spent = 4")], [3, 2]);
    assert_eq!([shots("musket", "modifications = ['double-barrel']"), shots("mana-rifle", "")], [2, 3]);
    assert_eq!([shots("light-cannon", gunslinger), shots("dragonsfire-rod", "")], [1, 1]);
    assert_eq!(shots_in_a_turn("flintlock", "musket", "attacks = 3"), 1);
    assert_eq!(shots_in_a_turn("realms", "arquebus", "attacks = 3"), 1);
}

#[test]
fn blows_left_over_go_to_the_next_enemy_in_reach() {
    let rest = creature("knight", [5, 5], "side = 'us'; attacks = 3; attack = 30; melee = '10'")
        + &creature("a", [6, 5], "side = 'them'")
        + &enemy("b", [4, 5], "melee = '0'");
    let report = run("fifth-war", &rest, "--rounds 1 --roll attack=10,10,10");
    assert_eq!((hp(&report, "a"), hp(&report, "b")), (0, 880));
}

#[test]
fn a_shot_leaves_a_move_but_a_crewed_gun_does_not() {
    let walk = "do = 'fire'; at = 'a'; move = [2, 14]";
    let report =
        run("flintlock", &(gunner("musket", "") + &foe("a", 8, 99) + &order("gunner", walk)), "--rounds 1");
    assert_eq!((rounds(&report, "fired"), place(&report, "gunner")), (vec![1], json!([2, 14])));
    let cannon = battery("cannon", 3, "", "") + &foe("a", 8, 99) + &order("gun", walk);
    let report = run("cannoneer", &cannon, "--rounds 1");
    assert_eq!((rounds(&report, "fired"), place(&report, "gun")), (vec![1], json!([2, 10])));
    assert!(said(&report, "refused")[0].contains("leaves no move"));
}

#[test]
fn only_a_masterwork_gun_clears_on_the_move() {
    let ends_at = |masterwork: bool| {
        let rest = gunner("musket", &format!("state = 'jammed'; masterwork = {masterwork}"))
            + &order("gunner", "do = 'clear'; move = [2, 14]");
        place(&run("flintlock", &rest, "--rounds 1"), "gunner")
    };
    assert_eq!([true, false].map(ends_at), [json!([2, 14]), json!([2, 10])]);
}

#[test]
fn a_bipod_needs_low_cover_or_a_prone_firer() {
    let hit = |keys: &str, rest: &str| {
        let rest = gunner("musket", &format!("modifications = ['bipod']; {keys}")) + &foe("a", 16, 99) + rest;
        preview("ramshackle", &rest, "gunner", "a").targets[0].hit
    };
    assert_close(hit("", ""), 0.55 * 0.55);
    assert_close(hit("", &table("wall", "from = [3, 9]; to = [3, 12]; kind = 'low'")), 0.55);
    assert_close(hit("conditions = { prone = true }", ""), 0.55);
}

#[test]
fn realms_guns_of_all_sides_fire_by_speed_factor_unless_an_order_is_stated() {
    let duel = creature("slow", [2, 5], "side = 'us'; hp = 900; weapon = 'musket'; tactic = 'shoot'")
        + &enemy("quick", [8, 5], "weapon = 'starwheel'; tactic = 'shoot'");
    let first = |stated: &str| {
        ids(&run("realms", &format!("{stated}\n{duel}"), "--rounds 1"), "fired", "by").join(" ")
    };
    assert_eq!(["", "initiative = ['us']"].map(first), ["quick slow", "slow quick"]);
}

#[test]
fn dice_can_be_compound_wherever_they_are_typed() {
    let house = "extends = 'ramshackle'\n[weapon.pistol]\ndamage = '2d6 + 1D4+3'";
    let rest = gunner("pistol", "melee = '1d8+1d6-1d4'")
        + &foe("a", 4, 19)
        + &order("gunner", "do = 'strike'; at = 'a'");
    let folder = Folder::with("s.toml", text("house.toml", &rest));
    folder.write("house.toml", house);
    let target = &folder.json("preview s.toml --by gunner --at a")["targets"][0];
    // Ten faces hit, and a 20 doubles the dice but not the 3.
    assert_close(target["mean_damage"].as_f64().unwrap(), 0.5 * 12.5 + 0.05 * 22.0);
    let faces = |sides: &[u32]| {
        sides.iter().fold(vec![3], |sums, n| {
            sums.iter().flat_map(|sum| (1..=*n).map(move |it| sum + it)).collect::<Vec<_>>()
        })
    };
    let fells = |sums: Vec<u32>| sums.iter().filter(|sum| **sum >= 19).count() as f64 / sums.len() as f64;
    assert_close(
        target["down"].as_f64().unwrap(),
        0.5 * fells(faces(&[6, 6, 4])) + 0.05 * fells(faces(&[6, 6, 4, 6, 6, 4])),
    );
    let shot = folder.json("fire s.toml --by gunner --at a --roll attack=15 --roll damage=16");
    assert_eq!(shot["targets"][0]["damage"], 16 + 3);
    assert!(
        folder
            .refusal("fire s.toml --by gunner --at a --roll attack=15 --roll damage=17")
            .contains("3 to 16")
    );
    let blow = folder.json("run s.toml --rounds 1 --roll attack=15");
    assert_eq!(of_kind(&blow, "damage_rolled").next().unwrap()["rolls"][0]["dice"], "1d8+1d6-1d4");
}
