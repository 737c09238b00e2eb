//! The mechanisms of the other four rulebooks, and every item of all five.

use throughshot::Shot;

use crate::odds::assert_sampling_agrees;
use crate::support::*;

fn reason(rules: &str, rest: &str) -> String {
    preview(rules, rest, "gunner", "a").target("a").unwrap().reason.clone()
}

#[test]
fn every_item_previews_and_fires_and_its_exact_odds_agree_with_sampled_ones() {
    let items = Folder::with("unused", "").json("rules");
    let live: Vec<_> =
        items["items"].as_array().unwrap().iter().filter(|item| item["kind"] != "supply").collect();
    assert_eq!(live.len(), 56);
    let others = creature("a", [4, 10], "hp = 9; ac = 13; side = 'them'")
        + &creature("b", [5, 10], "hp = 6; side = 'us'")
        + &wall("w", 9.0, "wood", "1 in");
    for item in live {
        let (id, explodes) = (item["id"].as_str().unwrap(), item["kind"] == "explosive");
        let mut uses = Vec::new();
        if explodes {
            uses.push((object("it", id, [3, 10], ""), Shot::detonate("it")));
        }
        if !explodes || item["properties"][0].as_str().unwrap().starts_with("thrown") {
            uses.push((gunner(id, "side = 'us'"), Shot::at("gunner", "a")));
        }
        for (piece, shot) in uses {
            let mut sandbox = scene(id.split('/').next().unwrap(), &(piece + &others));
            let exact = assert_sampling_agrees(&mut sandbox, &shot, id);
            assert_eq!(exact.target("a").unwrap().mean_damage > 0.0, !item["mean_damage"].is_null(), "{id}");
            assert_close(exact.misfire, item["misfire"].as_f64().unwrap_or(0.0));
            assert!(
                ["fired", "threw", "detonated"].contains(&sandbox.fire(&shot, &[]).unwrap().events[0].kind),
                "{id}"
            );
        }
    }
}

#[test]
fn an_item_keeps_its_own_rulebook_in_any_scene() {
    let hit = |rules: &str| {
        preview(rules, &(gunner("ramshackle/musket", "") + &foe("a", 14, 9)), "gunner", "a").targets[0].hit
    };
    // Long range is disadvantage: both dice must show 10 or more.
    assert_close(hit("cannoneer"), 0.55 * 0.55);
    assert_close(hit("fifth-war"), hit("ramshackle"));
}

#[test]
fn flintlock_threats_are_confirmed_and_misfires_jam_or_burst() {
    let play = |typed: &str| {
        fire(&mut scene("flintlock", &(gunner("blunderbuss", "") + &foe("a", 4, 99))), "gunner", "a", typed)
    };
    assert_eq!(
        told(&play("attack=19,5 damage=50"))[1..],
        [
            "a is hit on a critical roll (needs 5+)",
            "a takes a critical hit (needs 5+)",
            "Damage comes to 50 piercing",
            "a takes 50"
        ]
    );
    assert_eq!(
        told(&play("attack=19,1 damage=20"))[2..],
        ["a escapes the critical (needs 5+)", "Damage comes to 20 piercing", "a takes 20"]
    );
    assert_eq!(
        told(&play("attack=1 save=10"))[1..],
        ["The gun misfires", "gunner makes a Reflex save (needs 10+)", "The gun is jammed"]
    );
    // The text's example: 2d10 x 3.
    let burst = play("attack=1 save=9 damage=25");
    assert_eq!(
        told(&burst)[3..],
        ["The gun is destroyed", "Damage comes to 25 slashing and piercing", "gunner takes 25"]
    );
    assert_eq!(burst.events[4].rolls[0].dice, "6d10");
}

#[test]
fn flintlock_range_goes_by_increments_to_ten() {
    let at = |x| reason("flintlock", &(gunner("hand-blunderbuss", "masterwork = true") + &foe("a", x, 9)));
    assert_eq!(
        [4, 5, 22, 23].map(at),
        ["needs 4+, against touch AC", "needs 11+, -2 for range", "needs 20, -18 for range", "out of range"]
    );
    let mut sandbox = scene(
        "flintlock",
        &("rulings.multiplied_damage = 'one-roll'\n".to_owned() + &gunner("musket", "") + &foe("a", 4, 99)),
    );
    assert_eq!(fire(&mut sandbox, "gunner", "a", "attack=20,20 damage=7").targets[0].damage, 21);
}

#[test]
fn ramshackle_disadvantage_has_four_causes_and_a_feat_lifts_one() {
    let with = |keys: &str, rest: &str| {
        reason("ramshackle", &(gunner("musket", &format!("side = 'us'; {keys}")) + &foe("a", 8, 9) + rest))
    };
    let adjacent = creature("foe", [1, 9], "side = 'them'");
    let smoke = |age| {
        table(
            "smoke",
            &format!(
                "squares = [[8, 10]]; age = {age}; lasts = {{ heavy_after = 1, calm = 10, moderate = 4, strong = 1 }}"
            ),
        )
    };
    assert_eq!(with("", &adjacent), "needs 10+, disadvantage (an enemy is adjacent)");
    assert_eq!(with("abilities = ['gunslinger']", &adjacent), "needs 10+");
    assert_eq!(with("size = 'small'", ""), "needs 10+, disadvantage (too heavy for a Small creature)");
    assert_eq!(
        [with("", &smoke(0)), with("", &smoke(1))],
        ["needs 10+", "needs 10+, disadvantage (heavy smoke)"]
    );
    assert_eq!(with("options = ['not-proficient']", ""), "needs 12+");
    assert_eq!(with("options = ['not-proficient']; abilities = ['musketeer']", ""), "needs 10+");
    let spear = |keys: &str| {
        reason("ramshackle", &(gunner("speargun", &format!("size = 'small'; {keys}")) + &foe("a", 8, 9)))
    };
    assert!(spear("").contains("too heavy") && spear("options = ['underwater']") == "needs 10+");
}

#[test]
fn ramshackle_modifications_stretch_range_add_a_die_and_exclude_each_other() {
    let long = |keys: &str, x| {
        reason("ramshackle", &(gunner("musket", keys) + &foe("a", x, 9))).contains("long range")
    };
    let lying = |keys: &str, x| long(&format!("conditions = {{ prone = true }}; {keys}"), x);
    assert_eq!(
        [long("", 11), lying("modifications = ['bipod']", 18), lying("modifications = ['bipod']", 19)],
        [true, false, true]
    );
    assert_eq!(
        [
            lying("modifications = ['bipod', 'spyglass']", 26),
            lying("modifications = ['bipod']; options = ['unbraced']", 11)
        ],
        [false, true]
    );
    let mut sandbox = scene(
        "ramshackle",
        &(gunner("musket", "modifications = ['spyglass', 'bayonet']; damage_bonus = 3") + &foe("a", 3, 99)),
    );
    assert_eq!(fire(&mut sandbox, "gunner", "a", "attack=20").events[2].rolls[0].dice, "5d6+3");
    let refused = |weapon: &str, list: &str| {
        throughshot::Sandbox::from_toml(&text(
            "ramshackle",
            &gunner(weapon, &format!("modifications = [{list}]")),
        ))
        .err()
        .unwrap()
    };
    assert_eq!(
        refused("musket", "'bipod', 'Axe Blade'").cause(),
        "a gun cannot have both `bipod` and `axe-blade`"
    );
    assert_eq!(refused("pistol", "'bayonet'").cause(), "`bayonet` does not go on pistol");
    assert_eq!(refused("light-cannon", "'spyglass'").cause(), "`spyglass` does not go on light-cannon");
    assert_eq!(
        refused("repeating-musket", "'double-barrel'").cause(),
        "`double-barrel` does not go on repeating-musket"
    );
}

#[test]
fn a_light_cannon_doubles_on_objects_and_throws_a_slight_firer() {
    let play = |keys: &str| {
        fire(
            &mut scene(
                "ramshackle",
                &(gunner("light-cannon", keys) + &object("a", "powder-keg", [6, 10], "")),
            ),
            "gunner",
            "a",
            "attack=5 damage=8,11",
        )
    };
    assert_eq!(told(&play("strength = 18"))[2..], ["Damage comes to 8 piercing", "a takes 16"]);
    assert_eq!(
        told(&play("strength = 17"))[4..],
        [
            "Damage comes to 11 bludgeoning",
            "gunner takes 11",
            "gunner is pushed back to [0, 10]",
            "gunner is prone"
        ]
    );
}

#[test]
fn the_rod_burns_lights_powder_and_runs_dry() {
    let mut sandbox = scene(
        "ramshackle",
        &(gunner("dragonsfire-rod", "spent = 3")
            + &foe("a", 4, 30)
            + &foe("b", 5, 30)
            + &object("horn", "powder-horn", [8, 12], "")),
    );
    assert_eq!(
        told(&fire(&mut sandbox, "gunner", "a", "damage=7 save=11,12 fire=2")),
        [
            "gunner fires the dragonsfire rod",
            "Damage comes to 7 fire",
            "a fails a Dexterity save (needs 12+)",
            "a takes 7",
            "a is burning, for 1d4 a round",
            "b makes a Dexterity save (needs 12+)",
            "b takes 3",
            "horn takes 7",
            "horn is set off by 7 fire damage",
            "horn goes off",
            "Damage comes to 2 fire",
        ]
    );
    assert!(sandbox.fire(&Shot::at("gunner", "a"), &[]).unwrap_err().cause().contains("too few charges"));
    let mut tethered = scene(
        "ramshackle",
        &(gunner("dragonsfire-rod", "feed = 'cask'") + &object("cask", "dragonsfire-cask", [2, 13], "")),
    );
    assert!(
        tethered
            .fire(&Shot::at_square("gunner", [5, 10]), &[])
            .unwrap_err()
            .cause()
            .contains("more than 10 ft")
    );
}

#[test]
fn a_mana_rifle_spends_a_second_charge_to_push_until_a_wall() {
    let mut sandbox = scene(
        "ramshackle",
        &(gunner("mana-rifle", "options = ['push']") + &foe("a", 6, 30) + &wall("w", 8.0, "stone", "1 ft")),
    );
    assert_eq!(
        told(&fire(&mut sandbox, "gunner", "a", "attack=15 damage=4"))[3..],
        ["a takes 4", "a is pushed back to [7, 10]"]
    );
    assert!(sandbox.to_toml().contains("spent = 2") && sandbox.to_toml().contains("at = [7, 10]"));
}

#[test]
fn a_bomb_drops_short_of_a_wall_or_of_its_range() {
    let lands = |rest: &str| {
        scene("ramshackle", &(gunner("bomb", "") + rest))
            .preview(&Shot::at_square("gunner", [30, 10]))
            .unwrap()
            .squares[0]
    };
    assert_eq!([lands(""), lands(&wall("w", 9.0, "wood", "1 in"))], [[14, 10], [8, 10]]);
}

/// The text's example: three tens and a seven.
#[test]
fn an_arquebus_rolls_again_on_each_ten() {
    let outcome = fire(
        &mut scene("realms", &(gunner("arquebus", "") + &foe("a", 20, 50))),
        "gunner",
        "a",
        "attack=18 damage=10,10,10,7",
    );
    assert_eq!(
        (outcome.targets[0].damage, &outcome.events[2].rolls[0].faces[..]),
        (37, &[10, 10, 10, 7][..])
    );
}

#[test]
fn a_realms_backfire_hurts_the_whole_crew_and_fouls_the_gun() {
    let rest = foe("a", 30, 9)
        + &creature("gunner", [2, 9], "")
        + &creature("mate", [2, 11], "")
        + &object("gun", "bombard", [2, 10], "crew = ['gunner', 'mate']");
    assert_eq!(
        told(&fire(&mut scene("realms", &rest), "gun", "a", "attack=1 damage=6"))[1..],
        [
            "The gun misfires",
            "Damage comes to 6 slashing and piercing",
            "gunner takes 6",
            "mate takes 6",
            "The gun is fouled"
        ]
    );
    let misfire =
        |keys: &str| preview("realms", &(gunner("musket", keys) + &foe("a", 9, 9)), "gunner", "a").misfire;
    assert_eq!(
        [misfire(""), misfire("modifications = ['inferior']"), misfire("options = ['no-rest']")],
        [0.15, 0.2, 0.15]
    );
}

#[test]
fn realms_attacks_use_thac0_bands_rests_and_clubs() {
    let shot = |weapon: &str, keys: &str, x| {
        let rest = creature("gunner", [2, 10], &format!("thac0 = 17; weapon = '{weapon}'; {keys}"))
            + &creature("a", [x, 10], "descending_ac = 6");
        preview("realms", &rest, "gunner", "a").targets.remove(0)
    };
    assert_eq!(
        [20, 21, 38, 39].map(|x| shot("starwheel", "", x).reason),
        ["needs 11+", "needs 15+, -4 for range", "needs 15+, -4 for range", "needs 20, -10 for range"]
    );
    assert_eq!(shot("musket", "options = ['improvised-rest']", 9).reason, "needs 13+");
    // Half of all swings land, for 1d6.
    assert_close(shot("musket", "options = ['swung']", 3).mean_damage, 0.5 * 3.5);
}

/// The text's example: a dwarf and a human at short range, and two humans at medium.
#[test]
fn a_ribald_shares_its_barrels_by_band_and_size() {
    let rest = crewed("ribald", "")
        + &creature("dwarf", [10, 10], "size = 'small'; ac = 15")
        + &foe("human", 15, 30)
        + &foe("third", 25, 30)
        + &foe("fourth", 30, 30);
    let mut sandbox = scene("realms", &rest);
    let outcome = fire(&mut sandbox, "gun", "dwarf", "attack=5,5,12,5,14,14,5,5,5,13,1,9 damage=3,2,4,6");
    let attacks = outcome
        .events
        .iter()
        .filter(|event| event.rolls.iter().any(|roll| roll.purpose == throughshot::Purpose::Attack));
    let attacks: Vec<_> =
        attacks.map(|event| format!("{} {}", event.kind, event.target.as_deref().unwrap_or("-"))).collect();
    assert_eq!(
        attacks,
        [
            "missed dwarf",
            "missed human",
            "hit human",
            "missed human",
            "hit third",
            "hit third",
            "missed third",
            "missed fourth",
            "missed fourth",
            "missed fourth",
            "misfired -",
            "held -"
        ]
    );
    assert_eq!(outcome.targets.iter().map(|it| it.damage).collect::<Vec<_>>(), [0, 3, 6, 0]);
    assert_eq!(outcome.firer.unwrap().damage, 6);
    // The fouled barrel is out of the next volley.
    assert_close(sandbox.preview(&Shot::at("gun", "dwarf")).unwrap().misfire, 1.0 - 0.95f64.powi(11));
}

#[test]
fn a_cannoneer_rolls_under_by_band() {
    let needs = |x: i32| {
        let rest = format!(
            "rules = 'cannoneer'\nsize = [130, 21]\n{}{}",
            creature("gunner", [2, 9], "attack_under = 10"),
            object("gun", "cannon", [2, 10], "crew = ['gunner']")
        );
        throughshot::Sandbox::from_toml(&(rest + &creature("a", [x, 10], "ac = 30")))
            .unwrap()
            .preview(&Shot::at("gun", "a"))
            .unwrap()
            .targets[0]
            .hit
    };
    for (x, faces) in [(3, 18), (4, 10), (42, 10), (43, 2), (82, 2), (83, 1), (122, 1), (123, 0)] {
        assert_close(needs(x), f64::from(faces) / 20.0);
    }
}

#[test]
fn a_cannoneer_ball_carries_through_small_kills_and_strays_on_a_miss() {
    let rest = crewed("cannon", "") + &foe("a", 10, 4) + &foe("b", 11, 5) + &foe("c", 13, 3);
    let play = |typed: &str| fire(&mut scene("cannoneer", &rest), "gun", "a", typed);
    assert_eq!(
        told(&play("attack=16 damage=20 save=6"))[1..],
        [
            "a is hit (needs 16 or less)",
            "Damage comes to 20 bludgeoning",
            "a takes 20",
            "a is down",
            "a makes a save (needs 6 or less)",
            "b takes 16",
            "b is down",
            "Smoke billows out",
            "The noise carries: roll for wandering monsters"
        ]
    );
    assert_eq!(
        told(&play("attack=17 damage=4 save=7"))[1..6],
        [
            "a is missed (needs 16 or less)",
            "Damage comes to 4 bludgeoning",
            "b takes 4",
            "b fails a save (needs 6 or less)",
            "b is stunned for 1 round"
        ]
    );
}

#[test]
fn each_row_of_the_misfire_table_has_its_own_effect() {
    let rest = |keys: &str| {
        crewed("cannon", keys) + &foe("a", 7, 50) + &creature("wide", [7, 12], "hp = 50") + &foe("far", 9, 50)
    };
    let row = |face: u32, keys: &str| {
        let outcome = fire(
            &mut scene("cannoneer", &rest(keys)),
            "gun",
            "far",
            &format!("misfire={face} attack=2 damage=6,6 save=20,20,20,20 duration=3"),
        );
        let hurt =
            outcome.targets.iter().chain(&outcome.firer).filter(|it| it.damage > 0).map(|it| it.id.as_str());
        let others = outcome
            .events
            .iter()
            .filter(|event| ["gun_state", "hung", "stayed_loaded"].contains(&event.kind))
            .map(|event| event.kind);
        format!(
            "{}; {}",
            outcome.events[1].text,
            hurt.collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .chain(others)
                .collect::<Vec<_>>()
                .join(" ")
        )
    };
    assert_eq!(
        [3, 5, 7, 8, 9, 10].map(|face| row(face, "trained = false")),
        [
            "No effect; a",
            "Match out; stayed_loaded",
            "Fizzle; stayed_loaded hung",
            "Bad load; a",
            "Dud; ",
            "Split; a gunner wide"
        ]
        .map(|row| format!("Misfire table: {row}"))
    );
    assert_eq!(
        [8, 9].map(|face| row(face, "trained = false; options = ['rushed']")),
        ["Misfire table: Spiked; gunner gun_state", "Misfire table: Shattered; a gunner wide gun_state"]
    );
    assert_eq!(row(10, "options = ['rushed']"), "Misfire table: Split; a gunner wide");
    assert_sampling_agrees(
        &mut scene("cannoneer", &rest("trained = false; options = ['rushed']")),
        &Shot::at("gun", "a"),
        "the table",
    );
}

#[test]
fn cannoneer_templates_reroll_a_misfire_and_learn_from_a_miss() {
    let rest = |keys: &str| {
        creature("gunner", [2, 9], "abilities = ['Master Cannoneer']")
            + &object("gun", "cannon", [2, 10], &format!("crew = ['gunner']; {keys}"))
            + &foe("a", 9, 50)
    };
    assert_close(preview("cannoneer", &rest("options = ['interrupted']"), "gun", "a").misfire, 0.7 * 0.7);
    assert_close(preview("cannoneer", &rest("options = ['packed-group']"), "gun", "a").targets[0].hit, 1.0);
    let mut sandbox = scene("cannoneer", &rest(""));
    let needs = ["attack=20", "attack=20", "attack=15", "attack=20"]
        .map(|typed| fire(&mut sandbox, "gun", "a", typed).events.remove(1).text);
    assert_eq!(
        needs,
        [
            "a is missed (needs 11 or less)",
            "a is missed (needs 15 or less)",
            "a is hit (needs 15 or less)",
            "a is missed (needs 11 or less)"
        ]
    );
}

#[test]
fn a_cannon_deafens_only_in_a_narrow_space() {
    let deafened = |width: f64| {
        let rest = crewed("cannon", "")
            + &wall("west", 1.0, "stone", "1 ft")
            + &wall("east", 1.0 + width, "stone", "1 ft");
        scene("cannoneer", &rest)
            .preview(&Shot::at_square("gun", [2, 20]))
            .unwrap()
            .firer
            .unwrap()
            .conditions
            .get("deafened")
            .copied()
    };
    // A save is 6 or less.
    assert_close(deafened(3.0).unwrap(), 0.7);
    assert_eq!(deafened(4.0), None);
}

#[test]
fn a_big_creature_is_as_far_as_its_nearest_square_whichever_is_aimed_at() {
    let mut sandbox =
        scene("flintlock", &(gunner("medium-flintlock", "") + &creature("a", [8, 10], "size = 'huge'")));
    assert_eq!(sandbox.preview(&Shot::at_square("gunner", [10, 10])).unwrap().targets[0].distance_ft, 30.0);
}

#[test]
fn a_volley_that_a_wall_stops_damages_it() {
    let outcome = fire(
        &mut scene("realms", &(crewed("ribald", "") + &foe("a", 8, 9) + &wall("w", 5.0, "earth", "1 in"))),
        "gun",
        "a",
        "attack=9,9,9,9,9,9,9,9,9,9,9,9 damage=4",
    );
    assert_eq!(told(&outcome).last(), Some(&"The w (1-inch earth) takes 2"));
}

#[test]
fn a_thrower_in_the_blast_saves_first_and_a_mark_out_of_range_is_named() {
    let outcome = fire(
        &mut scene("ramshackle", &(gunner("bomb", "") + &foe("a", 4, 30))),
        "gunner",
        "a",
        "fire=10 save=1,20",
    );
    assert_eq!((outcome.firer.as_ref().unwrap().damage, outcome.target("a").unwrap().damage), (10, 5));
    for weapon in ["pistol", "bomb"] {
        let outcome =
            fire(&mut scene("ramshackle", &(gunner(weapon, "") + &foe("a", 30, 9))), "gunner", "a", "");
        assert_eq!(told(&outcome)[1], "It falls short: the mark is out of range");
    }
}
