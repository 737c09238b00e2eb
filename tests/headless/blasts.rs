//! Barrels, their triggers, and their chains.

use throughshot::Shot;

use crate::support::*;

fn barrel(id: &str, x: i32) -> String {
    object(id, "barrel", [x, 10], "")
}

#[test]
fn a_chain_goes_breadth_first_and_each_barrel_once() {
    let pieces = barrel("far", 13) + &barrel("beyond", 5) + &barrel("first", 10) + &barrel("near", 8);
    let outcome = scene("flintlock", &pieces)
        .fire(&Shot::detonate("first"), &dice("fire=6,6,6,6 damage=3,3,3,3"))
        .unwrap();
    let blasts: Vec<_> = outcome
        .events
        .iter()
        .filter(|event| event.kind == "detonated")
        .map(|event| event.by.as_deref().unwrap())
        .collect();
    assert_eq!(blasts, ["first", "near", "far", "beyond"]);
}

#[test]
fn the_blast_that_breaks_a_wall_does_not_pass_it_but_the_next_does() {
    let door =
        table("wall", "id = 'door'; from = [11, 10]; to = [11, 11]; material = 'wood'; thickness = '1 in'");
    let pieces = barrel("k1", 10) + &barrel("k2", 9) + &foe("a", 11, 30) + &door;
    let outcome =
        scene("flintlock", &pieces).fire(&Shot::detonate("k1"), &dice("fire=10,4 damage=10,5")).unwrap();
    assert_eq!(
        told(&outcome),
        [
            "k1 goes off as its fuse burns down",
            "Damage comes to 10 fire",
            "Damage comes to 10 slashing and piercing",
            "k2 takes 10",
            "k2 is set off by 10 fire damage",
            "The door (1-inch wood) takes 10",
            "The door (1-inch wood) is breached",
            "k2 goes off",
            "Damage comes to 4 fire",
            "Damage comes to 5 slashing and piercing",
            "a takes 9",
        ]
    );
}

#[test]
fn each_trigger_counts_damage_before_hardness() {
    let folder = Folder::with(
        "s.toml",
        text("flintlock", &(barrel("barrel", 5) + &object("cask", "cask", [30, 10], ""))),
    );
    let goes_off = |id: &str, how: &str| {
        by_id(&folder.json(&format!("fire s.toml {how}"))["targets"], id)["detonated"] == true
    };
    for (id, kind, enough) in [
        ("barrel", "fire", 6),
        ("barrel", "acid", 6),
        ("barrel", "physical", 20),
        ("cask", "fire", 11),
        ("cask", "acid", 11),
        ("cask", "physical", 30),
    ] {
        assert!(goes_off(id, &format!("--harm {id} --damage {enough}{kind}")), "{id} {kind}");
        assert!(!goes_off(id, &format!("--harm {id} --damage {}{kind}", enough - 1)), "{id} {kind}");
    }
    assert!(goes_off("cask", "--crush cask") && goes_off("cask", "--detonate cask"));
}

#[test]
fn a_shot_sets_off_a_barrel_which_counts_for_halving() {
    let pieces =
        gunner("shoulderarm", "") + &object("keg", "flintlock/barrel", [8, 10], "") + &foe("a", 10, 99);
    let outcome =
        fire(&mut scene("fifth-war", &pieces), "gunner", "keg", "misfire=99 damage=20,7 fire=8 attack=2,10");
    assert_eq!(outcome.target("keg").unwrap().detonated, Some(true));
    assert_eq!(outcome.target("a").unwrap().damage, 10 + 7 + 8);
}

#[test]
fn a_barrel_broken_without_a_trigger_spills_and_can_still_go_off() {
    let mut sandbox = scene(
        "flintlock",
        &(gunner("fifth-war/pistol", "") + &object("keg", "barrel", [7, 10], "damage = 5")),
    );
    let outcome = fire(&mut sandbox, "gunner", "keg", "misfire=99 damage=19 attack=9");
    assert_eq!(told(&outcome)[4..6], ["keg takes 14", "keg breaks and spills its powder"]);
    assert_eq!(
        sandbox.fire(&Shot::detonate("keg"), &[]).unwrap().target("keg").unwrap().detonated,
        Some(true)
    );
}

#[test]
fn one_undo_takes_back_a_whole_chain_with_its_breaches() {
    let mut sandbox = scene(
        "flintlock",
        &(barrel("k1", 10) + &barrel("k2", 9) + &foe("a", 11, 30) + &wall("w", 11.0, "wood", "1 in")),
    );
    let before = sandbox.to_toml();
    sandbox.fire(&Shot::detonate("k1"), &dice("fire=18 damage=18")).unwrap();
    let after = sandbox.to_toml();
    assert_eq!((after.matches("detonated = true").count(), after.contains("breached = true")), (2, true));
    assert!(sandbox.undo());
    assert_eq!(sandbox.to_toml(), before);
    assert!(sandbox.redo() && !sandbox.redo());
    assert_eq!(sandbox.to_toml(), after);
}

#[test]
fn rulings_turn_corners_allow_a_save_and_halve_fire() {
    let stub =
        table("wall", "id = 'w'; from = [11, 10]; to = [11, 11]; material = 'wood'; thickness = '1 ft'");
    let pieces = barrel("keg", 10) + &foe("a", 11, 99) + &stub;
    let play = |rulings: &str| {
        scene("flintlock", &format!("{rulings}\n{pieces}"))
            .fire(&Shot::detonate("keg"), &dice("fire=15 damage=6 save=15"))
            .unwrap()
    };
    assert_eq!(told(&play(""))[3..], ["The w (12-inch wood) takes 11"]);
    assert_eq!(told(&play("rulings.objects_halve_fire = true"))[3..], ["The w (12-inch wood) takes 3"]);
    let both = play("rulings = { blast_corners = 'spreads', barrel_save = 'reflex-half' }");
    assert_eq!(told(&both)[4..], ["a makes a Reflex save (needs 15+)", "a takes 10"]);
}

#[test]
fn sand_makes_powder_safe_until_it_is_sifted() {
    let folder = Folder::with(
        "s.toml",
        text("flintlock", &(barrel("k1", 9) + &object("k2", "barrel", [10, 10], "inert = true"))),
    );
    assert_eq!(by_id(&folder.json("preview s.toml --detonate k1")["targets"], "k2")["detonates"], 0.0);
    assert!(folder.refusal("fire s.toml --detonate k2").contains("sand"));
    assert_eq!(
        texts(&folder.json("fire s.toml --sift k2 --roll duration=3 -o after.toml")),
        ["Work on k2 takes 3 hours", "k2 will burn again, less 10% of its powder"]
    );
    folder.json("fire after.toml --detonate k2");
}

#[test]
fn a_prepared_charge_ignores_hardness_under_ten() {
    for (material, needs, damage) in [("stone", 10, 36), ("metal", 12, 26)] {
        let sapper = creature("sapper", [2, 2], "abilities = ['Demolitions']; craft = 8")
            + &creature("amateur", [3, 2], "");
        let folder = Folder::with(
            "s.toml",
            text("flintlock", &(sapper + &barrel("keg", 10) + &wall("w", 11.0, material, "1 ft"))),
        );
        assert!(
            folder
                .refusal("fire s.toml --prepare keg --sapper amateur --towards 11,10")
                .contains("Demolitions")
        );
        let set = folder.json(&format!("fire s.toml --prepare keg --sapper sapper --towards 11,10 --roll check={needs} --roll duration=2 -o set.toml"));
        assert_eq!(
            texts(&set),
            [
                "Work on keg takes 2 minutes",
                &format!("The check succeeds (needs {needs}+)"),
                "keg is set as a charge"
            ]
        );
        let blast = folder.json("fire set.toml --detonate keg --roll fire=3 --roll damage=3");
        assert_eq!(texts(&blast)[1], format!("The w (12-inch {material}) takes {damage}"));
        assert!(texts(&blast)[4..].iter().all(|text| text.ends_with("is unharmed")));
    }
}
