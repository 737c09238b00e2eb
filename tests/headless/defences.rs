//! Resistance, immunity, vulnerability, damage reduction and evasion.

use throughshot::{Sandbox, Shot};

use crate::support::*;

const FLARE: &str = "effect.flare = { size = '20 ft', damage = '3d6 fire', save = 'dexterity 13' }\n";

/// What a creature with these keys takes from a pistol ball that rolls 15.
fn shot_for(keys: &str) -> u32 {
    let pieces = gunner("pistol", "") + &creature("a", [4, 10], &format!("hp = 99; {keys}"));
    fire(&mut scene("fifth-war", &pieces), "gunner", "a", "misfire=99 damage=15 attack=15")
        .target("a")
        .unwrap()
        .damage
}

#[test]
fn reduction_comes_before_resistance_and_that_before_vulnerability() {
    for (keys, taken) in [
        ("", 15),
        ("resist = ['piercing']", 7),
        ("resist = ['physical']", 7),
        ("resist = ['slashing', 'fire']", 15),
        ("immune = ['Piercing']; vulnerable = ['piercing']", 0),
        ("reduce = { physical = 5, piercing = 4 }", 10),
        ("reduce = { physical = 20 }", 0),
        ("reduce = { physical = 4 }; resist = ['piercing']; vulnerable = ['physical']", 10),
    ] {
        assert_eq!(shot_for(keys), taken, "{keys}");
    }
}

#[test]
fn what_one_creature_shrugs_off_still_reaches_the_next() {
    let pieces = gunner("shoulderarm", "")
        + &creature("a", [4, 10], "hp = 99; immune = ['piercing']")
        + &creature("b", [6, 10], "hp = 99; resist = ['piercing']")
        + &foe("c", 8, 99);
    let outcome =
        fire(&mut scene("fifth-war", &pieces), "gunner", "a", "misfire=99 damage=44 attack=15,15,15");
    assert_eq!(["a", "b", "c"].map(|id| outcome.target(id).unwrap().damage), [0, 11, 11]);
    assert!(told(&outcome).contains(&"b: 22, piercing halved: 11"), "{:?}", told(&outcome));
}

#[test]
fn each_kind_of_a_blast_is_worked_by_itself_and_two_at_once_need_both_resisted() {
    for (keys, taken) in [
        ("resist = ['fire']", 7 + 9),
        ("resist = ['piercing']", 15 + 9),
        ("resist = ['piercing', 'slashing', 'fire']", 7 + 4),
        ("resist = ['piercing']; immune = ['slashing']", 15 + 4),
        ("reduce = { physical = 5, fire = 10 }", 5 + 4),
    ] {
        let pieces =
            object("keg", "barrel", [10, 10], "") + &creature("a", [11, 10], &format!("hp = 99; {keys}"));
        let outcome =
            scene("flintlock", &pieces).fire(&Shot::detonate("keg"), &dice("fire=15 damage=9")).unwrap();
        assert_eq!(outcome.target("a").unwrap().damage, taken, "{keys}");
    }
}

#[test]
fn exact_odds_match_a_count_of_every_roll_and_so_do_trials() {
    type Taken = fn(u32, bool) -> u32;
    let creatures: [(&str, Taken); 6] = [
        ("", |roll, saves| if saves { roll / 2 } else { roll }),
        ("resist = ['fire']", |roll, saves| if saves { roll / 2 / 2 } else { roll / 2 }),
        ("vulnerable = ['fire']", |roll, saves| if saves { roll / 2 * 2 } else { roll * 2 }),
        ("reduce = { fire = 5 }", |roll, saves| if saves { roll / 2 } else { roll }.saturating_sub(5)),
        ("evasion = true", |roll, saves| if saves { 0 } else { roll }),
        ("improved_evasion = true; resist = ['fire']", |roll, saves| if saves { 0 } else { roll / 2 / 2 }),
    ];
    let pieces: String = (7..)
        .zip(creatures)
        .map(|(x, (keys, _))| {
            creature(&format!("c{x}"), [x, 10], &format!("hp = 4; saves.reflex = 3; {keys}"))
        })
        .collect();
    let (mut sandbox, shot) =
        (scene("fifth-war", &(FLARE.to_owned() + &pieces)), Shot::effect("flare", [10, 10], None));
    let (exact, sampled) = (sandbox.preview(&shot).unwrap(), sandbox.simulate(&shot, 20_000, 1).unwrap());
    for (x, (keys, taken)) in (7..).zip(creatures) {
        let rolls = (0..216).map(|n| 3 + n % 6 + n / 6 % 6 + n / 36);
        let all: Vec<_> =
            rolls.flat_map(|roll| (1..=20).map(move |d20| taken(roll, d20 + 3 >= 13))).collect();
        let mean =
            |of: fn(u32) -> u32| f64::from(all.iter().copied().map(of).sum::<u32>()) / all.len() as f64;
        let [exact, sampled] = [&exact, &sampled].map(|it| it.target(&format!("c{x}")).unwrap());
        assert_close(exact.mean_damage, mean(|it| it));
        assert_close(exact.down, mean(|it| (it >= 4).into()));
        assert!((sampled.down - exact.down).abs() < 0.015, "{keys}");
    }
}

#[test]
fn evasion_is_for_a_reflex_save_by_someone_who_can_move() {
    for (save, keys, taken) in
        [("dexterity", "", 0), ("constitution", "", 6), ("dexterity", "conditions.unconscious = 3", 6)]
    {
        let pieces = FLARE.replace("dexterity", save)
            + &creature("a", [10, 10], &format!("hp = 99; evasion = true; {keys}"));
        let outcome = scene("flintlock", &pieces)
            .fire(&Shot::effect("flare", [10, 10], None), &dice("damage=12 save=20"))
            .unwrap();
        assert_eq!(outcome.target("a").map_or(0, |it| it.damage), taken, "{save} {keys}");
    }
}

#[test]
fn the_danger_map_and_the_best_aim_count_defences() {
    let pieces = FLARE.to_owned() + &creature("rogue", [10, 10], "hp = 9; evasion = true; resist = ['fire']");
    let folder = Folder::with("s.toml", text("fifth-war", &pieces));
    let here = by_id(&folder.json("preview s.toml --effect flare --corner 10,10")["targets"], "rogue")["mean_damage"].as_f64().unwrap();
    let map = folder.json("danger s.toml --effect flare --corner 10,10 --for rogue");
    assert!(map["squares"].as_array().unwrap().len() > 30);
    map["squares"]
        .as_array()
        .unwrap()
        .iter()
        .for_each(|it| assert_close(it["mean_damage"].as_f64().unwrap(), here));

    let pieces = gunner("pistol", "side = 'us'")
        + &creature("ghost", [4, 10], "side = 'them'; hp = 1; immune = ['piercing']")
        + &creature("orc", [2, 14], "side = 'them'; hp = 12");
    folder.write("s.toml", text("fifth-war", &pieces));
    let aims = folder.run("aim s.toml --by gunner").out;
    assert!(aims.contains("orc") && !aims.contains("ghost"), "{aims}");
}

#[test]
fn in_a_drill_a_gunner_passes_over_the_immune_and_blows_have_their_kind() {
    let pieces = gunner("ramshackle/pistol", "side = 'us'; tactic = 'shoot'")
        + &enemy("ghost", [4, 10], "immune = ['piercing']")
        + &enemy("orc", [2, 14], "");
    let report = run("ramshackle", &pieces, "--rounds 1 --roll attack=15");
    assert!(hp(&report, "orc") < 900 && hp(&report, "ghost") == 900);

    let pieces =
        creature("imp", [3, 10], "side = 'us'; melee = 7; melee_kind = 'slashing'; melee_extra = '4 fire'")
            + &enemy("a", [4, 10], "resist = ['slashing']; vulnerable = ['fire']; attack = -20");
    assert_eq!(hp(&run("fifth-war", &pieces, "--rounds 1 --roll attack=15,2"), "a"), 900 - 3 - 8);
}

#[test]
fn house_rules_add_a_kind_and_a_misspelt_one_is_refused() {
    let folder = Folder::with(
        "house.toml",
        "extends = 'fifth-war'\ndamage_kind.silver = { family = 'physical' }\nweapon.pistol.damage_kind = 'silver'",
    );
    let pieces = |keys| text("house.toml", &(gunner("pistol", "") + &creature("wolf", [4, 10], keys)));
    folder.write("s.toml", pieces("hp = 99; immune = ['piercing']; vulnerable = ['silver']"));
    let fired =
        folder.json("fire s.toml --by gunner --at wolf --roll misfire=99 --roll damage=9 --roll attack=15");
    assert_eq!(by_id(&fired["targets"], "wolf")["damage"], 18);
    folder.write("s.toml", pieces("resist = ['silvr']"));
    let refusal = folder.refusal("check s.toml");
    assert!(refusal.contains("silvr") && refusal.contains("silver"), "{refusal}");
}

#[test]
fn every_shipped_gun_and_explosive_states_its_kinds() {
    let listed = Folder::with("empty", "").json("rules");
    let harmful = listed["items"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["mean_damage"].as_f64().is_some_and(|mean| mean > 0.0));
    assert!(harmful.clone().count() > 20);
    for item in harmful {
        let kinds = item["damage_kinds"].as_array().unwrap();
        assert!(!kinds.is_empty() && !kinds.contains(&"physical".into()), "{item}");
    }
}

#[test]
fn what_is_not_modelled_is_said_with_the_odds_and_with_a_drill() {
    let troll = enemy(
        "troll",
        [4, 10],
        "other_defences = ['Regrowth: heals 5 a round']; other_attacks = ['Rock: thrown']",
    );
    let folder = Folder::with("s.toml", text("fifth-war", &(gunner("pistol", "side = 'us'") + &troll)));
    assert!(folder.run("preview s.toml --by gunner --at troll").out.contains("Regrowth"));
    for command in ["run s.toml", "simulate s.toml --trials 10"] {
        assert_eq!(folder.json(command)["not_modelled"][0], "Not modelled for troll: Regrowth, Rock");
    }
}

#[test]
fn the_worked_step_has_every_kind_and_what_a_failed_save_would_take() {
    let pieces = FLARE.replace("3d6 fire", "14 fire + 9 cold")
        + &creature("a", [10, 10], "improved_evasion = true; vulnerable = ['cold']");
    let preview = scene("fifth-war", &pieces).preview(&Shot::effect("flare", [10, 10], None)).unwrap();
    let reason = &preview.target("a").unwrap().reason;
    assert!(reason.ends_with("a failed save 7 fire, and 4, cold doubled: 8"), "{reason}");
}

#[test]
fn all_of_it_is_saved_and_reopened() {
    let keys = "resist = ['fire']; immune = ['sonic']; vulnerable = ['cold']; reduce = { physical = 5 }; improved_evasion = true; melee_kind = 'slashing'; melee_extra = '1d6 fire'; effects = ['flare']; effect.roar = { shape = 'cone', size = 30, damage = '2d6 thunder + 1d4 cold', uses = 2 }; used.roar = 1; assumed = ['Speed: 30 ft']; other_attacks = ['a']; other_defences = ['b']";
    let saved = scene("fifth-war", &(FLARE.to_owned() + &creature("a", [4, 10], keys))).to_toml();
    assert_eq!(Sandbox::from_toml(&saved).unwrap().to_toml(), saved);
    for key in
        keys.split("; ").filter_map(|pair| pair.split([' ', '.']).next()).chain(["3d6 fire", "1d4 cold"])
    {
        assert!(saved.contains(key), "{key} is not in {saved}");
    }
}
