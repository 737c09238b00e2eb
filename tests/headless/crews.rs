//! Who serves a gun, and the work of loading it.

use serde_json::json;
use throughshot::Shot;

use crate::support::*;

#[test]
fn a_backfire_hurts_only_those_who_serve() {
    let rest = creature("master", [30, 3], "side = 'us'")
        + &creature("mate", [1, 10], "side = 'us'; hp = 90")
        + &creature("walled-off", [2, 11], "side = 'us'")
        + &table("wall", "from = [0, 11]; to = [9, 11]")
        + &object("gun", "bombard", [2, 10], "crew = ['master', 'mate', 'walled-off']");
    let report = run("realms", &(rest + &volley("gun", "")), "--rounds 1 --roll attack=1");
    assert_eq!(ids(&report, "damaged", "target"), ["mate"]);
}

#[test]
fn the_gunner_is_the_first_who_serves_or_else_the_first_standing() {
    let shot = |second: [i32; 2]| {
        let rest = creature("master", [30, 3], "attack_under = 18")
            + &creature("mate", second, "attack_under = 8")
            + &object("gun", "cannon", [2, 10], "crew = ['master', 'mate']")
            + &foe("a", 9, 9);
        let preview = preview("cannoneer", &rest, "gun", "a");
        (preview.targets[0].hit, preview.warnings.len())
    };
    let ((near, quiet), (far, warned)) = (shot([4, 12]), shot([5, 12]));
    assert_close(near, 0.4);
    assert_close(far, 0.9);
    assert_eq!((quiet, warned), (0, 1));
}

#[test]
fn a_single_shot_that_the_clock_would_refuse_goes_ahead_and_says_so() {
    let target = foe("a", 5, 99);
    let cases = [
        ("fifth-war", gunner("pistol", "conditions = { stunned = 3 }"), "gunner", "stunned"),
        ("cannoneer", crewed("cannon", "progress = { apart = true }"), "gun", "in pieces"),
    ];
    for (rules, rest, by, cause) in cases {
        let mut sandbox = scene(rules, &(rest + &target));
        let before = sandbox.preview(&Shot::at(by, "a")).unwrap().warnings;
        assert!(before.len() == 1 && before[0].contains(cause), "{before:?}");
        let outcome = fire(&mut sandbox, by, "a", "");
        assert_eq!((&outcome.warnings, outcome.events[0].kind), (&before, "fired"));
    }
    let charge = creature("sapper", [35, 5], "abilities = ['demolitions']")
        + &object("keg", "barrel", [4, 5], "")
        + &wall("w", 5.0, "stone", "1 ft");
    let report = Folder::with("s.toml", text("flintlock", &charge))
        .json("fire s.toml --prepare keg --sapper sapper --towards 5,5");
    assert!(report["warnings"][0].as_str().unwrap().contains("not next to"), "{report}");
}

#[test]
fn loading_is_work_that_hands_add_to() {
    let late = |id: &str, at, to: [i32; 2]| {
        creature(id, at, "side = 'us'")
            + &order(id, "do = 'wait'; rounds = 3")
            + &order(id, &format!("do = 'move'; at = {to:?}"))
    };
    let rest = creature("gunner", [2, 9], "side = 'us'")
        + &late("loader", [2, 15], [2, 11])
        + &late("rammer", [1, 15], [1, 11])
        + &object("gun", "cannon", [2, 10], "crew = ['gunner', 'loader', 'rammer']; loaded = false")
        + &order("gun", "do = 'load'");
    // Four rounds at 1/15, and four at 1/5.
    assert_eq!(rounds(&run("cannoneer", &rest, "--rounds 9"), "loaded"), [8]);
}

#[test]
fn a_stand_in_does_not_hide_the_loss_of_a_hand() {
    let rest = "initiative = ['gun', 'raider', 'spare']\n".to_owned()
        + &battery("cannon", 3, "", "loaded = false")
        + &volley("gun", "")
        + &creature("spare", [3, 8], "side = 'us'; abilities = ['trained-crew']")
        + &order("spare", "do = 'serve'; at = 'gun'")
        + &creature("raider", [0, 12], "side = 'them'; attack = 30; melee = '50'")
        + &order("raider", "do = 'strike'; at = 'rammer'")
        + &order("raider", "do = 'wait'; repeat = true");
    let report = run("cannoneer", &rest, "--rounds 6 --roll attack=2 --roll misfire=1");
    assert_eq!(["joined", "interrupted", "misfire_table"].map(|kind| rounds(&report, kind)), [[1], [2], [6]]);
}

#[test]
fn only_a_flintlock_starts_again_after_a_round_spent_on_something_else() {
    let loaded_in = |rules: &str, weapon: &str| {
        let mut sandbox = scene(rules, &gunner(weapon, "loaded = false"));
        let verbs = [throughshot::Verb::Load, throughshot::Verb::Wait].into_iter();
        verbs.chain([throughshot::Verb::Load; 5]).position(|verb| {
            let turn = sandbox.take_turn(&throughshot::Order::new("gunner", verb), &[]).unwrap();
            sandbox.play_round(&[]).unwrap();
            turn.events.iter().any(|event| event.kind == "loaded")
        })
    };
    // Each takes two rounds to load.
    assert_eq!([loaded_in("flintlock", "musket"), loaded_in("fifth-war", "pistol")], [Some(3), Some(2)]);
}

#[test]
fn a_fuse_is_lit_only_in_the_round_before_the_shot() {
    let rest = gunner("pistol", "side = 'us'")
        + &enemy("a", [39, 10], "tactic = 'advance'; speed = 20")
        + &order("gunner", "do = 'hold'; within = 30")
        + &order("gunner", "do = 'fire'");
    let report = run("fifth-war", &rest, &format!("--rounds 11 {SMOOTH}"));
    assert_eq!([rounds(&report, "primed"), rounds(&report, "fired")], [[9], [10]]);

    let gone = gunner("pistol", "side = 'us'")
        + &enemy("a", [5, 10], "")
        + &order("a", "do = 'move'; at = [3, 7]")
        + &table("wall", "from = [0, 8]; to = [6, 8]")
        + &order("gunner", "do = 'fire'");
    let report = run("fifth-war", &gone, "--rounds 3");
    assert_eq!(["primed", "unprimed", "fired"].map(|kind| rounds(&report, kind)), [vec![1], vec![2], vec![]]);
}

#[test]
fn a_ribald_fires_the_barrels_that_are_loaded() {
    let ribald = battery("ribald", 1, "", "loaded = false") + &enemy("a", [8, 10], "size = 'gargantuan'");
    let attacks = |orders: &str| {
        let report = run("realms", &(ribald.clone() + orders), "--rounds 30");
        let first = rounds(&report, "fired")[0];
        let barrels = rounds(&report, "barrel_loaded").iter().filter(|round| **round < first).count();
        (first, barrels)
    };
    assert_eq!(attacks(&order("gun", "do = 'fire'; at = 'a'; rush = true")), (2, 1));
    assert_eq!(attacks(&order("gun", "do = 'fire'; at = 'a'")).0, 24);
    let one = run("realms", &(ribald + &order("gun", "do = 'fire'; at = 'a'; rush = true")), "--rounds 2");
    assert_eq!(
        ["hit", "missed", "barrel_fouled"].map(|kind| rounds(&one, kind).len()).iter().sum::<usize>(),
        1
    );
}

#[test]
fn a_tethered_cask_empties_and_then_cannot_explode() {
    let rest = gunner("dragonsfire-rod", "feed = 'cask'") + &object("cask", "dragonsfire-cask", [1, 10], "");
    let folder = Folder::with("s.toml", text("ramshackle", &(rest + &volley("gunner", ""))));
    let report = folder.json("run s.toml --rounds 7 -o empty.toml");
    assert_eq!([rounds(&report, "fired"), rounds(&report, "emptied")], [vec![1, 2, 3, 4], vec![4]]);
    assert!(folder.refusal("fire empty.toml --detonate cask").contains("empty"));
}

#[test]
fn a_cart_crosses_no_low_wall_and_stairs_do_not_slow_it() {
    let cart = battery("cannon", 3, "", "") + &order("gun", "do = 'move'; at = [20, 10]");
    let low = table("wall", "from = [5, 0]; to = [5, 21]; kind = 'low'");
    assert_eq!(
        texts(&run("cannoneer", &(cart.clone() + &low), "--rounds 1"))[0],
        "gun cannot move: there is no way there"
    );
    let stairs = table("patch", "ground = 'stairs'; from = [3, 0]; to = [9, 20]");
    assert_eq!(place(&run("cannoneer", &(cart + &stairs), "--rounds 1"), "gun"), json!([8, 10]));
}

#[test]
fn a_charged_crew_serves_fights_or_flees() {
    let play = |answer: &str| {
        let rest = battery(
            "cannon",
            2,
            "attack = 30; melee = '5'",
            &format!("loaded = false; when_charged = '{answer}'"),
        ) + &order("gun", "do = 'load'")
            + &creature("orc", [3, 8], "side = 'them'; hp = 10; melee = '0'")
            + &order("orc", "do = 'wait'; repeat = true")
            + &enemy("far", [39, 0], "");
        run(
            "cannoneer",
            &rest.replace("id = 'loader'", "id = 'loader'\nmelee = '0'"),
            "--rounds 5 --roll attack=5,5,5,5",
        )
    };
    let (serve, fight, flee) = (play("serve"), play("fight"), play("flee"));
    assert_eq!((rounds(&serve, "loading"), hp(&serve, "orc")), (vec![1, 2, 3, 4, 5], 10));
    assert_eq!(rounds(&fight, "down"), [2]);
    assert!(
        rounds(&fight, "loading").ends_with(&[4, 5]) && rounds(&fight, "loading")[0] > 2,
        "{:?}",
        texts(&fight)
    );
    assert_eq!((rounds(&flee, "loading"), hp(&flee, "orc")), (vec![], 10));
    assert_ne!(place(&flee, "gunner"), json!([2, 9]));
}

#[test]
fn a_fresh_cask_beside_the_wielder_is_connected_in_two_rounds() {
    let casks =
        object("cask", "dragonsfire-cask", [1, 10], "") + &object("spare", "dragonsfire-cask", [1, 11], "");
    let rest = gunner("dragonsfire-rod", "feed = 'cask'") + &casks + &volley("gunner", "");
    assert_eq!(rounds(&run("ramshackle", &rest, "--rounds 14"), "fired"), [1, 2, 3, 4, 7, 8, 9, 10]);
}

#[test]
fn cleaning_and_repair_take_their_time_in_the_scenes_own_rounds() {
    let mended_in = |rules: &str, weapon: &str, keys: &str| {
        let rest = gunner(weapon, keys) + &order("gunner", "do = 'clear'");
        rounds(&run(rules, &rest, "--rounds 1201 --roll check=20"), "gun_state")
    };
    assert_eq!(mended_in("realms", "arquebus", "state = 'fouled'"), [30]);
    assert_eq!(mended_in("flintlock", "realms/arquebus", "state = 'fouled'"), [300]);
    assert_eq!(mended_in("fifth-war", "pistol", "state = 'broken'; repair = { dc = 7, hours = 2 }"), [1200]);
}
