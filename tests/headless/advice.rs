//! The danger map, best aim, gun comparison, quartermaster and demolition planner.

use serde_json::json;

use crate::support::*;

fn sided(id: &str, at: [i32; 2], side: &str) -> String {
    creature(id, at, &format!("hp = 1; ac = 15; side = '{side}'"))
}

#[test]
fn each_square_of_a_danger_map_is_the_preview_with_the_creature_on_it() {
    let rest = |at| {
        gunner("shoulderarm", "")
            + &foe("a", 4, 30)
            + &object("keg", "flintlock/barrel", [9, 10], "")
            + &creature("me", at, "hp = 20")
    };
    let map = Folder::with("s.toml", text("fifth-war", &rest([30, 3])))
        .json("danger s.toml --by gunner --at a --for me");
    let on =
        |at: [i32; 2]| map["squares"].as_array().unwrap().iter().find(|square| square["at"] == json!(at));
    for at in [[3, 10], [7, 10], [11, 10], [9, 13]] {
        let preview = preview("fifth-war", &rest(at), "gunner", "a");
        assert_close(
            on(at).unwrap()["mean_damage"].as_f64().unwrap(),
            preview.target("me").unwrap().mean_damage,
        );
        assert_close(on(at).unwrap()["down"].as_f64().unwrap(), preview.target("me").unwrap().down);
    }
    assert_eq!((on([9, 14]), on([4, 11])), (None, None));
}

#[test]
fn the_best_aim_weighs_or_forbids_friendly_fire() {
    let file = sided("a", [5, 10], "them")
        + &sided("b", [6, 10], "them")
        + &sided("c", [7, 10], "them")
        + &sided("friend", [4, 10], "us");
    let folder = Folder::with(
        "s.toml",
        text("fifth-war", &(gunner("shoulderarm", "side = 'us'") + &file + &sided("lone", [2, 14], "them"))),
    );
    let best = |flags: &str| folder.json(&format!("aim s.toml --by gunner {flags}"))["aims"][0].clone();
    assert_eq!(best("--friend-weight 0")["targets"], json!(["a", "b", "c", "friend"]));
    assert_eq!(best("--friend-weight 9")["targets"], json!(["lone"]));
    assert_eq!(best("--no-friendly-fire")["at"], "lone");
    // From beyond the file, the line takes all three before it gets to the friend; from past the friend, it spares them.
    let moved = best("--no-friendly-fire --move");
    assert!(
        moved["from"] != json!([2, 10])
            && moved["friend_hurt"] == 0.0
            && moved["enemies_down"].as_f64().unwrap() > 0.6,
        "{moved}"
    );
}

#[test]
fn comparing_guns_gives_each_one_its_own_preview() {
    let rest = |weapon: &str| gunner(weapon, "") + &foe("a", 6, 25);
    let guns = Folder::with("s.toml", text("fifth-war", &rest("pistol")))
        .json("compare s.toml --by gunner --at a")["guns"]
        .clone();
    assert_eq!(guns.as_array().unwrap().len(), 8);
    for weapon in ["pistol", "blunderbuss", "shoulderarm", "cannon", "longbow", "heavy-crossbow"] {
        let (row, preview) = (by_id(&guns, weapon), preview("fifth-war", &rest(weapon), "gunner", "a"));
        assert_close(row["down"].as_f64().unwrap(), preview.targets[0].down);
        assert_close(row["firer_mean_damage"].as_f64().unwrap(), preview.firer.unwrap().mean_damage);
    }
}

#[test]
fn the_quartermaster_adds_up_cost_weight_shots_and_time() {
    let folder = Folder::with("unused", "");
    let bill = folder.json("quartermaster fifth-war cannon powder-keg 12xcannon-ball --skill 25");
    assert_eq!((&bill["cost_gp"], &bill["weight_lb"]), (&json!(3740.0), &json!(1050.0)));
    assert_eq!(bill["shots"], json!([{ "id": "cannon", "shots": 10, "limited_by": "powder" }]));
    assert_eq!(
        (&bill["crafts"][0]["pieces"], &bill["repairs"][0]["worst_dc"], &bill["repairs"][0]["worst_hours"]),
        (&json!(2), &json!(48), &json!(10))
    );
    // The second barrel comes first and the axe last: 500 x 1.5 + 1200 + 8 gp, and (10 x 1.5 + 1) x 1.5 lb.
    let fitted = folder.json("quartermaster ramshackle musket+axe-blade+spyglass+double-barrel");
    assert_eq!((&fitted["cost_gp"], &fitted["weight_lb"]), (&json!(1958.0), &json!(24.0)));
    let price = |year| {
        folder.json(&format!("quartermaster realms arquebus --year {year}"))["items"][0]["cost_gp"].clone()
    };
    assert_eq!([0, 2, 4, 5].map(price), [json!(null), json!(5000.0), json!(1000.0), json!(500.0)]);
    // The text's example: the cannon and its cart fill 20 slots.
    assert_eq!(folder.json("quartermaster cannoneer cannon cart")["slots"], 20.0);
    assert_eq!(folder.json("quartermaster cannoneer 5xshot --rural")["cost_gp"], 1.0);
}

#[test]
fn the_demolition_planner_counts_barrels_by_hit_points_and_hardness() {
    let folder = Folder::with(
        "s.toml",
        text("fifth-war", &(wall("keep", 5.0, "stone", "1 ft") + &wall("vault", 9.0, "metal", "1 in"))),
    );
    let plan = |wall: &str| folder.json(&format!("demolish s.toml --wall {wall} --craft 7"));
    let (stone, metal) = (plan("keep"), plan("vault"));
    // 180 hp at 36 a barrel, and 30 hp at 26.
    assert_eq!(
        [&stone["barrels"], &stone["dc"], &metal["barrels"], &metal["dc"], &stone["safe_distance_ft"]],
        [5, 18, 2, 20, 20]
    );
    assert_close(stone["chance"].as_f64().unwrap(), 0.5f64.powi(5));
    // At 40% each, fewer than 2 come off 10.6% of the time in 8 tries, and 7.1% in 9.
    assert_eq!(metal["barrels_for_90_percent"], 9);
}

#[test]
fn the_danger_to_whoever_is_at_the_gun_is_what_the_odds_give_them() {
    let folder =
        Folder::with("held.toml", text("fifth-war", &(gunner("blunderbuss", "") + &foe("ogre", 4, 30))));
    folder.write("crewed.toml", text("realms", &(battery("bombard", 3, "", "") + &foe("ogre", 12, 30))));
    let mut at_risk = 0;
    for (scene, by) in [("gatehouse", "gun"), ("held.toml", "gunner"), ("crewed.toml", "gun")] {
        let shot = format!("{scene} --by {by} --at ogre");
        let (odds, start) = (
            folder.json(&format!("preview {shot}")),
            folder.json(&format!("run {scene} --rounds 1 --seed 1")),
        );
        let hurt = odds["targets"].as_array().unwrap().iter().filter(|it| it["share"] == 0.0);
        for who in hurt.chain([&odds["firer"]]).filter(|it| it["mean_damage"] != 0.0) {
            let id = who["id"].as_str().unwrap();
            let map = folder.json(&format!("danger {shot} --for {id}"));
            let here = map["squares"].as_array().unwrap().iter().find(|it| it["at"] == place(&start, id));
            for key in ["mean_damage", "down"] {
                assert_close(here.expect(id)[key].as_f64().unwrap(), who[key].as_f64().unwrap());
            }
            at_risk += 1;
        }
    }
    assert!(at_risk >= 3, "{at_risk}");
}

#[test]
fn a_preview_leads_with_the_risk_to_the_gunner_or_with_the_breach() {
    let folder = Folder::with(
        "s.toml",
        text("fifth-war", &(crewed("cannon", "") + &wall("gate", 8.0, "wood", "2 in"))),
    );
    let headline =
        |words: &str| folder.run(words).out.lines().find(|it| !it.starts_with("Warning")).unwrap().to_owned();
    let risky = headline("preview gatehouse --by gun --at ogre");
    assert!(risky.contains("gunner hurt ") && !risky.contains("friend hurt 0%"), "{risky}");
    let breach = headline("preview s.toml --by gun --at 12,1");
    assert!(breach.starts_with("Breaches the gate (2-inch wood) "), "{breach}");
}
