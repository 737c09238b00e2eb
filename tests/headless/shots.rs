//! Fifth-war shots, compared event for event.

use throughshot::Shot;

use crate::support::*;

#[test]
fn a_shoulderarm_halves_after_each_hit_and_deafens_through_walls() {
    let pieces = gunner("shoulderarm", "")
        + &foe("a", 4, 40)
        + &foe("b", 6, 40)
        + &foe("c", 9, 20)
        + &wall("door", 8.0, "wood", "6 in");
    let outcome = fire(
        &mut scene("fifth-war", &pieces),
        "gunner",
        "a",
        "misfire=41 damage=47 attack=10,9,15 save=19,15,15,15,14 duration=5",
    );
    assert_eq!(
        told(&outcome),
        [
            "gunner fires the shoulderarm",
            "The gun holds (it fails on 40 or less)",
            "Damage comes to 47 piercing",
            "a is hit (needs 10+)",
            "a takes 47",
            "a is down",
            "b is missed (needs 10+)",
            "The door (6-inch wood) is pierced",
            "The door (6-inch wood) is breached",
            "c is hit (needs 10+)",
            "c takes 23",
            "c is down",
            "gunner fails a Fortitude save (needs 20)",
            "gunner is stunned for 2 rounds",
            "gunner makes a Fortitude save (needs 15+)",
            "a makes a Fortitude save (needs 15+)",
            "b makes a Fortitude save (needs 15+)",
            "c fails a Fortitude save (needs 15+)",
            "c is deafened for 5 rounds",
        ]
    );
}

#[test]
fn a_pistol_stops_in_the_first_creature_that_it_hits() {
    let pieces = gunner("pistol", "") + &foe("a", 4, 30) + &foe("b", 5, 30) + &foe("c", 6, 30);
    let outcome =
        fire(&mut scene("fifth-war", &pieces), "gunner", "c", "misfire=11 damage=20 attack=1,20 save=15");
    assert_eq!(
        told(&outcome)[2..],
        [
            "Damage comes to 20 piercing",
            "a is missed (needs 10+)",
            "b is hit (needs 10+)",
            "b takes 20",
            "gunner makes a Fortitude save (needs 15+)"
        ]
    );
}

#[test]
fn a_cannon_is_halved_by_metal_stopped_by_stone_and_stuns_whoever_is_behind_it() {
    let walls = wall("plate", 5.0, "metal", "1 in") + &wall("keep", 13.0, "stone", "49 in");
    let pieces = crewed("cannon", "") + &foe("a", 7, 90) + &foe("fool", 1, 9) + &walls;
    let outcome =
        fire(&mut scene("fifth-war", &pieces), "gun", "a", "misfire=51 damage=101 attack=12 duration=7");
    assert_eq!(
        told(&outcome),
        [
            "gun fires",
            "The gun holds (it fails on 50 or less)",
            "Damage comes to 121 bludgeoning",
            "The plate (1-inch metal) is pierced, which halves the damage",
            "The plate (1-inch metal) is breached",
            "a is hit (needs 10+)",
            "a takes 60",
            "The keep (49-inch stone) takes 52",
            "fool is stunned for 7 rounds",
        ]
    );
}

/// The rule text's worked example: a 5 against the blunderbuss's 20%.
#[test]
fn a_failure_sets_the_save_and_the_repair_by_its_margin() {
    let mut sandbox = scene("fifth-war", &(gunner("blunderbuss", "") + &foe("a", 5, 30)));
    let outcome = fire(&mut sandbox, "gunner", "a", "misfire=5 save=14 damage=30 duration=8");
    assert_eq!(
        told(&outcome),
        [
            "gunner fires the blunderbuss",
            "The gun fails by 15: repair DC 15, 3 hours",
            "gunner fails a Reflex save (needs 15+)",
            "Damage comes to 30 piercing",
            "gunner takes 7",
            "gunner is stunned for 8 rounds",
        ]
    );
    assert_eq!(
        sandbox.fire(&Shot::at("gunner", "a"), &[]).unwrap_err().cause(),
        "gunner cannot fire: the gun is broken"
    );
}

#[test]
fn a_catastrophic_failure_destroys_the_gun() {
    let pieces = gunner("pistol", "") + &foe("a", 5, 30);
    let saved =
        fire(&mut scene("fifth-war", &pieces), "gunner", "a", "misfire=1 save=9 damage=19 duration=3");
    assert_eq!(
        told(&saved)[1..],
        [
            "The gun fails catastrophically, by 9, and is destroyed",
            "gunner makes a Reflex save (needs 9+)",
            "Damage comes to 19 piercing",
            "gunner takes 4",
            "gunner is stunned for 3 rounds"
        ]
    );
    let failed = fire(&mut scene("fifth-war", &pieces), "gunner", "a", "misfire=1 save=8 damage=19");
    assert_eq!(told(&failed)[4..], ["gunner takes 9", "gunner is unconscious"]);
    assert_eq!(failed.repair, None);
}

#[test]
fn a_repair_is_tried_once() {
    let folder = Folder::with(
        "s.toml",
        text("fifth-war", &gunner("pistol", "craft = 4; state = 'broken'; repair = { dc = 9, hours = 2 }")),
    );
    assert_eq!(
        texts(&folder.json("fire s.toml --repair gunner --roll check=5")),
        ["Work on gunner takes 2 hours", "The check succeeds (needs 5+)", "The gun can be used again"]
    );
    assert_eq!(
        texts(&folder.json("fire s.toml --repair gunner --roll check=4 -o after.toml"))[2],
        "The gun is ruined"
    );
    assert!(folder.refusal("fire after.toml --repair gunner").contains("past repair"));
}

#[test]
fn a_breach_stays_open_for_a_shot_that_could_not_have_made_it() {
    let pieces = crewed("cannon", "")
        + &creature("second", [4, 10], "weapon = 'pistol'")
        + &foe("a", 9, 900)
        + &wall("w", 7.0, "stone", "3 ft");
    for (ruling, reached) in [("breached", true), ("weakened", false)] {
        let mut sandbox = scene("fifth-war", &format!("rulings.pierced_wall = '{ruling}'\n{pieces}"));
        assert!(sandbox.preview(&Shot::at("second", "a")).unwrap().target("a").is_none());
        fire(&mut sandbox, "gun", "a", "misfire=99 attack=1,1");
        let after = sandbox.preview(&Shot::at("second", "a")).unwrap();
        assert_eq!(after.target("a").is_some(), reached, "{ruling}");
        assert_eq!(
            sandbox.preview(&Shot::at_square("second", [9, 13])).unwrap().barriers[0].outcome,
            "stopped"
        );
    }
}

#[test]
fn a_weakened_wall_has_no_hardness() {
    let worn = wall("w", 5.0, "stone", "1 ft") + "sections = [{ index = 10, weakened = true }]\n";
    let outcome = scene("fifth-war", &(gunner("pistol", "") + &worn))
        .fire(&Shot::at_square("gunner", [7, 10]), &dice("misfire=99 damage=20"))
        .unwrap();
    assert_eq!(told(&outcome)[3], "The w (12-inch stone) takes 20");
}

#[test]
fn debris_halves_a_blunderbuss() {
    let pieces = gunner("blunderbuss", "options = ['debris']") + &foe("a", 5, 30);
    assert_eq!(preview("fifth-war", &pieces, "gunner", "a").targets[0].share, 0.5);
    assert_eq!(
        fire(&mut scene("fifth-war", &pieces), "gunner", "a", "misfire=99 attack=15 damage=31").targets[0]
            .damage,
        15
    );
}

#[test]
fn one_attack_roll_or_none_can_serve_for_the_whole_line() {
    let pieces = gunner("shoulderarm", "") + &foe("a", 4, 99) + &creature("b", [6, 10], "hp = 99; ac = 19");
    let damage = |ruling: &str| {
        let mut sandbox = scene("fifth-war", &format!("rulings.area_attacks = '{ruling}'\n{pieces}"));
        fire(&mut sandbox, "gunner", "a", "misfire=99 damage=40 attack=12,20")
            .targets
            .iter()
            .map(|it| it.damage)
            .collect::<Vec<_>>()
    };
    assert_eq!([damage("each"), damage("once"), damage("automatic")], [[40, 20], [40, 0], [40, 20]]);
}

#[test]
fn each_started_ten_feet_past_the_range_costs_five() {
    let reason = |x| {
        preview("fifth-war", &(gunner("pistol", "") + &foe("a", x, 9)), "gunner", "a")
            .targets
            .remove(0)
            .reason
    };
    assert_eq!(
        [8, 9, 10, 11, 13].map(reason),
        [
            "needs 10+",
            "needs 15+, -5 for range",
            "needs 15+, -5 for range",
            "needs 20, -10 for range",
            "no roll is enough, -15 for range"
        ]
    );
}

#[test]
fn a_typed_roll_that_the_dice_cannot_show_changes_nothing() {
    let mut sandbox = scene("fifth-war", &(gunner("pistol", "") + &foe("a", 5, 30)));
    let before = sandbox.to_toml();
    let problem = sandbox.fire(&Shot::at("gunner", "a"), &dice("misfire=50 damage=33")).unwrap_err();
    assert_eq!(problem.cause(), "damage=33 cannot be thrown: 4d8 shows 4 to 32");
    assert_eq!((sandbox.to_toml(), sandbox.undo()), (before, false));
}
