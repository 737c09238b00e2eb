//! The `creature` command.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::support::*;

const HOG: &str = "\
Cinder Hog
Large beast, unaligned
Armor Class 13
Hit Points 40 (5d10 + 13)
Speed 40 ft.
STR DEX CON INT WIS CHA
17 (+3) 8 (-1) 15 (+2) 2 (-4) 12 (+1) 5 (-3)
Damage Resistances fire
Magic Resistance. Spells slide off its hide.
Actions
Tusk. Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 10 (2d6 + 3) slashing damage.
Snort (Recharge 6). A 15-foot cone; DC 12 Dexterity saving throw; 7 (2d6) fire damage, or half on a success.
";

#[test]
fn the_json_has_every_figure_and_all_that_was_assumed_or_left_out() {
    let report = Folder::with("hog.txt", HOG).json("creature hog.txt");
    let hog = by_id(&report["creatures"], "cinder-hog");
    let wanted = json!({
        "name": "Cinder Hog", "size": "large", "hp": 40, "ac": 13, "touch_ac": 9,
        "saves": { "fortitude": 2, "reflex": -1, "will": 1 },
        "speed_ft": 40, "fly_ft": null, "attack": 5, "melee": "2d6+3", "melee_kind": "slashing", "attacks": 1,
        "resist": ["fire"], "immune": [], "vulnerable": [], "reduce": {}, "evasion": false,
        "assumed": [
            "Touch AC: not given; taken as 9, from its Dexterity",
            "Magic Resistance: Spells slide off its hide.",
        ],
    });
    for (key, value) in wanted.as_object().unwrap() {
        assert_eq!(hog.get(key), Some(value), "{key}");
    }
    assert_eq!(by_id(&hog["effects"], "snort")["save"], "dexterity 12");
}

#[test]
fn tables_with_places_can_be_added_to_a_scene_and_fight_there() {
    let folder = Folder::with("hogs.txt", HOG.repeat(2));
    let tables = folder.run("creature hogs.txt --at 4,7").out;
    folder.write("s.toml", text("fifth-war", "name = 'No line break follows'") + &tables);
    let burst = "preview s.toml --by cinder-hog --effect snort --at cinder-hog-2";
    let report = folder.json(burst);
    // Half of 2d6, or a quarter on a save of 13 or more, each rounded down.
    let mean = by_id(&report["targets"], "cinder-hog-2")["mean_damage"].as_f64().unwrap();
    assert_close(mean, 0.6 * 117.0 / 36.0 + 0.4 * 49.0 / 36.0);
    assert!(tables.contains("at = [6, 7]"), "{tables}");
    assert!(folder.refusal("creature hogs.txt --at=-1,7").contains("--at"));
}

#[test]
fn tables_added_to_a_bestiary_read_back_the_same_whatever_the_name() {
    let name = r#"Hog "Old" [x] = 'y' # ünd"#;
    let folder = Folder::with("hog.txt", HOG.replace("Cinder Hog", name));
    folder.write("kept.toml", folder.run("creature hog.txt").out.repeat(2));
    let (read, kept) = (folder.json("creature hog.txt"), folder.json("creature kept.toml"));
    assert_eq!(read["creatures"][0]["name"], name);
    assert_eq!(kept["creatures"][0], read["creatures"][0]);
    assert_eq!(kept["creatures"][1]["id"], "hog-old-x-y-ünd-2");
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::with("hog.txt", HOG);
    let mut child =
        folder.command("creature -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(HOG.as_bytes()).unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, folder.run("creature hog.txt").out.as_bytes());
}

#[test]
fn a_refusal_names_the_file_the_line_and_the_cause() {
    let folder = Folder::with("hog.txt", HOG.replace("Hit Points", "Bulk"));
    assert!(folder.refusal("creature hog.txt").contains("hog.txt:3: `Cinder Hog` has no hit points"));
    assert!(folder.refusal("creature none.txt").contains("none.txt: cannot read"));
    folder.write("hog.txt", [0xff, 0xfe, b'A', 0]);
    assert!(folder.refusal("creature hog.txt").contains("UTF-8"));
}
