//! Scenes as people type them, and as they get them wrong.

use throughshot::{Sandbox, Shot};

use crate::support::*;

const CLEAN: &str = "size = [20, 9]
[rulings]
diagonals = \"euclidean\"
[[wall]]
from = [5, 0]
to = [5, 9]
material = \"metal\"
thickness = \"1/8 in\"
[[creature]]
id = \"gunner\"
at = [2, 4]
weapon = \"shoulderarm\"
[[creature]]
id = \"orc\"
at = [8, 4]
size = \"large\"
";

#[test]
fn case_spaces_units_line_ends_and_a_byte_order_mark_change_nothing() {
    let clean = Sandbox::from_toml(CLEAN).unwrap().to_toml();
    let changes = [
        ("metal", " Steel "),
        ("1/8 in", "⅛”"),
        ("1/8 in", "3,175 cm"),
        ("shoulderarm", "Fifth-War/SHOULDERARM"),
        ("large", "Large"),
        ("euclidean", "Euclidean"),
        ("\n", "\r\n"),
        ("size = [20", "\u{feff}size = [20"),
    ];
    for (from, to) in changes {
        let read = Sandbox::from_toml(&CLEAN.replace(from, to));
        match to {
            "3,175 cm" => assert!(read.err().unwrap().cause().contains("ambiguous")),
            _ => assert_eq!(read.unwrap().to_toml(), clean, "{to}"),
        }
    }
}

#[test]
fn a_mistake_gets_its_line_its_cause_and_a_suggestion() {
    let mistakes = [
        ("weapon =", "wepon =", 12, "unknown key `wepon`; did you mean `weapon`?"),
        ("shoulderarm", "sholderarm", 12, "unknown item `sholderarm`; did you mean `shoulderarm`?"),
        ("shoulderarm", "arquebus", 12, "unknown item `arquebus`; did you mean `realms/arquebus`?"),
        ("metal", "mettal", 7, "unknown material `mettal`; did you mean `metal`?"),
        ("1/8 in", "1/8 inchs", 8, "unknown unit `inchs`; did you mean `inches`?"),
        ("diagonals", "diagonal", 3, "unknown ruling `diagonal`; did you mean `diagonals`?"),
        ("euclidean", "euclid", 3, "unknown choice for diagonals `euclid`; did you mean `euclidean`?"),
        ("[8, 4]", "[19, 4]", 15, "`orc` at [19, 4] is off the 20 x 9 map, whose squares count from 0"),
        ("[8, 4]", "[1, 3]", 15, "`orc` at [1, 3] stands on the same square as `gunner`"),
        ("[8, 4]", "[8, 4, 1]", 15, "a square is two whole numbers, such as [4, 7]"),
        ("[5, 9]", "[5, 10]", 6, "the wall's end [5, 10] is off the 20 x 9 map"),
        ("[5, 0]", "[0.5, 0.9]", 11, "`gunner` at [2, 4] is inside a block or on a wall"),
        ("\"orc\"", "\"gunner\"", 14, "two pieces have the id `gunner`"),
        ("\"orc\"", "“orc”", 14, "text goes between straight quotes (\"), not curly ones"),
        ("size = \"large\"", "loaded = false", 16, "`loaded` is only for a creature with a `weapon`"),
        ("[20, 9]", "[2000, 9]", 1, "2000 x 9 squares is past the limit of 1000 x 1000"),
        (
            "size = [20, 9]",
            "format = 2\nnovelty = 1",
            1,
            "format 2 is from a newer Throughshot; this one reads up to format 1",
        ),
        (
            "size = [20, 9]",
            "map = '''\n...\n.x.\n'''",
            3,
            "`x` at [1, 1] is no map symbol; use . floor, # stone, % earth, = wood, M metal",
        ),
    ];
    for (from, to, line, cause) in mistakes {
        let problem =
            Sandbox::from_toml(&CLEAN.replace(from, to)).err().unwrap_or_else(|| panic!("{to} was accepted"));
        assert_eq!((problem.line(), problem.cause()), (Some(line), cause));
    }
}

#[test]
fn no_damaged_scene_causes_a_panic() {
    let whole = std::fs::read_to_string("scenes/dragonsfire-bunker.toml").unwrap();
    let lines: Vec<&str> = whole.lines().collect();
    let values = [
        "-1",
        "0",
        "32767",
        "2147483647",
        "-2147483648",
        "1e308",
        "nan",
        "''",
        "[]",
        "[2147483647, 0]",
        "true",
    ];
    let mut opened = 0;
    for (index, (key, _)) in
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, line.split_once(" = ")?)))
    {
        for value in values {
            let changed = [&lines[..index], &[format!("{key} = {value}").as_str()], &lines[index + 1..]]
                .concat()
                .join("\n");
            if let Ok(mut sandbox) = Sandbox::from_toml(&changed) {
                let _ = sandbox.fire(&Shot::at("marksman", "raider"), &[]);
                let _ = sandbox.fire(&Shot::at("burner", "raider"), &[]);
                opened += 1;
            }
        }
    }
    assert!(opened > 50);
}

#[test]
fn the_command_line_names_the_file_and_exits_with_2() {
    let folder = Folder::with("s.toml", CLEAN.replace("weapon", "wepon"));
    assert_eq!(
        folder.refusal("check s.toml"),
        "error: s.toml:12: unknown key `wepon`; did you mean `weapon`?\n   12 | wepon = \"shoulderarm\"\n"
    );
    folder.write("s.toml", CLEAN);
    assert_eq!(
        folder.refusal("preview s.toml --by guner --at orc"),
        "error: s.toml: unknown id `guner`; did you mean `gunner`?\n"
    );
    assert!(folder.refusal("preview s.toml --by gunner --at -1,4").contains("off the 20 x 9 map"));
    assert!(
        folder.refusal("fire s.toml --by gunner --at orc --roll atack=3").contains("did you mean `attack`")
    );
    assert!(folder.refusal("simulate s.toml --by gunner --at orc --trials 0").contains("limit"));
    assert!(folder.refusal("check missing.toml").starts_with("error: missing.toml: cannot read"));
    folder.write("wide.toml", [0xff, 0xfe, b's', 0]);
    assert!(folder.refusal("check wide.toml").contains("save it as UTF-8"));
}
