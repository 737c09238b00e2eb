use super::*;

#[test]
fn a_block_of_2014_gives_its_figures_and_names_what_is_left_out() {
    let drake = one(FIFTH_2014);
    assert_eq!(figures(&drake), "Kiln Drake: large hp 76 ac 16/11 [7, 1, -1] str 18 speed 30/50");
    assert_eq!(blows(&drake), "3 at +7: 2d8+4 piercing + 1d6 fire");
    assert_eq!(
        defences(&drake),
        "resist acid, resist bludgeoning, resist piercing, resist slashing, immune fire, vulnerable cold"
    );
    assert_eq!(effects(&drake), ["cinder-breath: 20 ft cone, 6d6 fire, dexterity 15, recharge 5"]);
    assert_eq!(notes(&drake), ["Touch AC", "Regeneration", "Multiattack in full, Lesser attacks"]);
    let lesser = &drake.creature.traits().other_attacks[1];
    assert!(lesser.ends_with("(Jaws), so 49 damage if all hit where the block has 31"), "{lesser}");
}

#[test]
fn a_block_of_2024_has_its_saves_in_the_table() {
    let stalker = one(FIFTH_2024);
    assert_eq!(figures(&stalker), "Fen Stalker: medium hp 45 ac 14/14 [2, 6, -2] str 9 speed 35/0");
    assert_eq!(blows(&stalker), "2 at +6: 1d6+4 slashing");
    assert_eq!(defences(&stalker), "resist cold, immune poison, Improved evasion");
    assert_eq!(
        effects(&stalker),
        ["marsh-fire: 10 ft burst, 2d6 fire + 1d6 poison, dexterity 12, range 60, uses 2"]
    );
    assert_eq!(notes(&stalker), ["Touch AC", "", "Sickle, Reed Dart, Bellow"]);
}

#[test]
fn an_ability_table_reads_in_any_shape() {
    let head = "Wisp\nSmall fey, neutral\nAC 12\nHP 9\n";
    for (table, reflex) in [
        ("STR\n7 (-2)\nDEX\n15 (+2)\nCON\n12 (+1)\nINT\n9 (-1)\nWIS\n4 (-3)\nCHA\n9 (-1)", 2),
        ("Str Dex Con\n7 15 12\nInt Wis Cha\n9 4 9", 2),
        ("Strength 7, Dexterity 15, Constitution 12, Intelligence 9, Wisdom 4", 2),
        ("MOD SAVE MOD SAVE\nS tr 7 -2 -2 D ex 15 +2 +4 C on 12 +1 +1\nI nt 9 -1 -1 W is 4 -3 -3", 4),
        ("STR DEX CON INT WIS\nScore 7 15 12 9 4\nMod -2 +2 +1 -1 -3\nSave -2 +4 +1 -1 -3", 4),
        ("STR DEX CON INT WIS\n7 -2 -2 15 +2 +4 12 +1 +1 9 -1 -1 4 -3 -3", 4),
    ] {
        let wanted = format!("Wisp: small hp 9 ac 12/12 [1, {reflex}, -3] str 7 speed 30/0");
        assert_eq!(figures(&one(&format!("{head}{table}"))), wanted, "{table}");
    }
}

#[test]
fn a_multiattack_counts_only_blows() {
    let actions = "Horn. Melee Weapon Attack: +3 to hit. Hit: 9 (2d8) piercing damage.
        Left Hoof. Melee Weapon Attack: +4 to hit. Hit: 3 (1d6) bludgeoning damage.
        Burr. Ranged Weapon Attack: +4 to hit. Hit: 14 (4d6) piercing damage.";
    for (sentence, wanted, is_noted) in [
        ("two Left Hoof attacks", "2 at +4: 1d6 bludgeoning", false),
        ("one Horn attack and two Left Hoof attacks", "3 at +3: 2d8 piercing", false),
        ("three Burr attacks or two melee attacks", "2 at +3: 2d8 piercing", false),
        ("four attacks, using Horn or Burr as it likes", "4 at +3: 2d8 piercing", false),
        ("three attacks: two with its hoof and one with its burr", "2 at +4: 1d6 bludgeoning", true),
        ("two attacks, only one of which can be with its horn", "2 at +3: 2d8 piercing", true),
        ("two Burr attacks", "1 at +3: 2d8 piercing", true),
        ("an attack for every lamp that is lit", "1 at +3: 2d8 piercing", true),
    ] {
        let goat = one(&format!("Goat\nAC 11\nHP 20\nActions\nMultiattack. It makes {sentence}.\n{actions}"));
        assert_eq!(
            (&*blows(&goat), notes(&goat)[2].contains("Multiattack")),
            (wanted, is_noted),
            "{sentence}"
        );
    }
}

#[test]
fn a_defence_that_holds_only_sometimes_is_a_note() {
    let block = one("Shade\nAC 12\nHP 9\nDamage Resistances fire while in darkness; cold\n\
         Damage Immunities piercing from magic weapons; slashing from nonmagical attacks that aren't silvered");
    assert_eq!(defences(&block), "resist cold, immune slashing");
    assert_eq!(notes(&block)[1], "Resistance, Immunity");
}

#[test]
fn an_area_that_cannot_be_played_as_written_is_a_note() {
    for text in [
        "A 15-foot cone. DC 12 Dexterity saving throw or take 7 (2d6) fire damage.",
        "All in a 10-foot radius around it: DC 12 Dexterity saving throw, 7 (2d6) fire damage, half on a success.",
        "A 15-foot cone. DC 12 Wisdom saving throw, 7 (2d6) psychic damage at the start of each turn, or half.",
        "A 900-foot line. DC 12 Dexterity saving throw, 7 (2d6) fire damage, half on a success.",
    ] {
        let block = one(&format!("Imp\nAC 12\nHP 9\nActions\nPuff. {text}"));
        assert_eq!((effects(&block).len(), &*notes(&block)[2]), (0, "Puff"), "{text}");
    }
}

#[test]
fn a_choice_of_breaths_takes_its_recharge_from_the_heading() {
    let text = FIFTH_2014.replace(
        "Cinder Breath (Recharge 5–6).",
        "Breath Weapons (Recharge 4–6). It picks one.\nCinder Breath.",
    );
    assert_eq!(effects(&one(&text)), ["cinder-breath: 20 ft cone, 6d6 fire, dexterity 15, recharge 4"]);
}
