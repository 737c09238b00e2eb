use super::*;

#[test]
fn a_table_of_the_third_edition_has_its_defences_among_its_qualities() {
    let brute = one(THIRD_TABLE);
    assert_eq!(figures(&brute), "Tallow Brute: large hp 68 ac 18/8 [2, 1, -2] str 23 speed 20/0");
    assert_eq!(blows(&brute), "2 at +10: 2d6+6 physical + 1d4 fire");
    assert_eq!(
        defences(&brute),
        "immune acid, immune cold, vulnerable fire, bludgeoning -5, piercing -5, lightning -10, thunder -10"
    );
    assert_eq!(effects(&brute), ["breath-weapon: 30 ft line, 4d6 fire, reflex 13, uses 2"]);
    assert_eq!(
        notes(&brute),
        ["Kind of melee damage", "Spell resistance 14, Lesser vulnerability", "Lump, Smother"]
    );
}

#[test]
fn creatures_side_by_side_are_read_by_column() {
    let eels = read(SIDE_BY_SIDE).unwrap();
    let told: Vec<_> = eels.iter().map(|it| [figures(it), blows(it), defences(it)]).collect();
    assert_eq!(
        told,
        [
            [
                "Mud Eel, Young: small hp 5 ac 13/13 [3, 4, 0] str 10 speed 10/0",
                "1 at +1: 1d4 physical",
                "Plain evasion"
            ],
            [
                "Mud Eel, Elder: huge hp 76 ac 15/8 [10, 6, 3] str 25 speed 20/0",
                "2 at +11: 2d6+10 physical",
                "physical -2"
            ],
        ]
    );
}

#[test]
fn columns_that_cannot_be_told_apart_are_refused() {
    assert!(read(&SIDE_BY_SIDE.replace('\t', " ")).unwrap_err().cause().contains("run together"));
    let short = read(&SIDE_BY_SIDE.replace("Evasion\t", "")).unwrap_err();
    assert_eq!((short.line(), short.cause().contains("a cell for each")), (Some(8), true));
}

#[test]
fn a_late_block_of_the_third_edition_has_its_defences_on_many_lines() {
    let warden = one(THIRD_LATE);
    assert_eq!(figures(&warden), "SALT WARDEN: medium hp 59 ac 20/12 [9, 7, 6] str 18 speed 20/40");
    assert_eq!(blows(&warden), "2 at +12: 1d6+5 physical");
    assert_eq!(defences(&warden), "immune lightning, physical -5, acid -10, Improved evasion");
    assert_eq!(notes(&warden)[1..], ["Fast healing 2, Spell resistance 16", "+1 pick, Slam, Lesser attacks"]);
    assert_eq!(warden.creature.hit_dice, Some(7));
}

#[test]
fn a_pathfinder_block_is_not_misled_by_its_tactics_or_its_gullet() {
    let cur = one(PATHFINDER);
    assert_eq!(figures(&cur), "Rime Cur: medium hp 42 ac 17/12 [7, 6, 2] str 16 speed 50/0");
    assert_eq!(blows(&cur), "3 at +8: 1d8+3 physical");
    assert_eq!(
        defences(&cur),
        "immune cold, vulnerable fire, physical -5, acid -5, thunder -10, Plain evasion"
    );
    assert_eq!(effects(&cur), ["breath-weapon: 15 ft cone, 4d6 cold, reflex 15, recharge 5"]);
    assert_eq!(
        notes(&cur),
        [
            "Breath weapon, Kind of melee damage",
            "Regeneration 2 (fire), Lesser vulnerability",
            "Bite, Swallow whole, Lesser attacks"
        ]
    );
}

#[test]
fn damage_reduction_holds_against_whatever_does_not_get_past_it() {
    for (past, wanted) in [
        ("cold iron or good", "physical -10"),
        ("bludgeoning", "piercing -10, slashing -10"),
        ("piercing or slashing", "bludgeoning -10"),
        ("magic or piercing", "bludgeoning -10, slashing -10"),
        ("piercing and magic", "physical -10"),
        ("magic (only at night)", ""),
    ] {
        let block = one(&format!("Husk\nAC 12, touch 10\nhp 9\nDR 10/{past}\nIt is the last of the husks."));
        assert_eq!(defences(&block), wanted, "{past}");
    }
}

#[test]
fn old_school_lines_are_one_creature_each() {
    let [shrike, trolls] = &read(OLD_SCHOOL).unwrap()[..] else { panic!() };
    assert_eq!(figures(shrike), "Loft Shrike: medium hp 10 ac 13/10 [0, 0, 0] str 10 speed 20/60");
    assert_eq!(blows(shrike), "2 at +2: 1d4 physical");
    assert_eq!(notes(shrike), ["Size, Touch AC, Saves, Strength, Kind of melee damage", "", ""]);
    assert_eq!(figures(trolls), "Ditch Trolls: medium hp 20 ac 16/10 [0, 0, 0] str 10 speed 40/0");
    assert_eq!(blows(trolls), "3 at +4: 2d4 physical");
    assert!(notes(trolls)[0].starts_with("Hit points, AC, Speed, Attack, "));
    assert_eq!(notes(trolls)[1..], ["Regeneration", "Lesser attacks"]);
}

#[test]
fn one_that_only_magic_harms_takes_nothing_from_shot() {
    for text in ["; SD +1 or better weapon to hit", "\nMisty: It can only be harmed by silver or magic."] {
        assert_eq!(defences(&one(&format!("Haunt: AC 3; HD 4{text}"))), "immune physical", "{text}");
    }
}

#[test]
fn an_old_school_armour_class_may_run_either_way() {
    for (line, ac, hp, attack) in [
        ("Newt: AC 7, HD 1-1, THAC0 19", 13, 3, 1),
        ("Newt: AC -2, HD ½", 22, 2, 1),
        ("Newt: HD 3; AC 15 [4]; Atk bite (1d6)", 15, 13, 3),
        ("Newt AC 14, HD 2d6,\nhp 11, AB +1", 14, 11, 1),
        ("Under the sink live 2 newts (AC 8, HD 1, hp 3 each).", 12, 3, 1),
        (
            "Newt\nA damp thing, which is fond of\ncellars.\nArmour Class\t9 [10]\nHit Dice\t1 (4hp)\nTHAC0\t19 [0]",
            10,
            4,
            0,
        ),
    ] {
        let StatBlock { name, creature, .. } = one(line);
        assert_eq!((creature.ac, creature.hp, creature.attack), (ac, hp, attack), "{line}");
        assert!(name.to_lowercase().contains("newt"), "{name}");
    }
}
