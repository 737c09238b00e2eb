//! The commands' tables, files and exits.

use std::process::Stdio;

use crate::support::*;

const TYPED: &str = r#"# Friday's ambush
size = [12, 5]

[[creature]]
id = "gunner"   # Sam's character
at = [1, 2]
thac0 = 15
weapon = "Shoulderarm"

# Behind the door
[[creature]]
id = "orc"
at = [6, 2]
hp = 40 # tough

[[wall]]
from = [4, 0]
to = [4, 5]
material = "Wood"
thickness = '6"'
"#;

#[test]
fn preview_explains_itself_in_a_table_and_names_the_deciding_rulings() {
    let folder = Folder::with(
        "s.toml",
        text("fifth-war", &(crewed("cannon", "") + &foe("a", 14, 9) + &wall("keep", 13.0, "stone", "4 ft"))),
    );
    let table = folder.run("preview s.toml --by gunner --at a").out;
    assert!(
        table.contains("48-inch stone: pierced, 48 in allowed at 40 ft remaining")
            && table.contains("The odds are exact."),
        "{table}"
    );
    let rulings = folder.json("preview s.toml --by gun --at a")["rulings"].clone();
    let rulings: Vec<_> = rulings.as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect();
    assert_eq!(rulings, ["area_attacks", "remaining_range_unit", "stone_halves_damage", "pierced_wall"]);
}

#[test]
fn a_save_keeps_comments_order_and_spellings_and_never_touches_the_input() {
    let folder = Folder::with("s.toml", TYPED);
    let shot = "fire s.toml --by gunner --at orc --roll misfire=99 --roll damage=25 --roll attack=19 --roll save=20,20,20";
    assert!(folder.refusal(&format!("{shot} -o ./s.toml")).contains("input file"));
    folder.write("after.toml", "precious");
    assert!(folder.refusal(&format!("{shot} -o after.toml")).contains("--force"));
    assert_eq!(folder.read("after.toml"), "precious");
    folder.json(&format!("{shot} -o after.toml --force"));
    let expected = TYPED
        .replace("\"Shoulderarm\"\n", "\"Shoulderarm\"\nloaded = false\n")
        .replace("hp = 40 # tough\n", "hp = 15 # tough\nmax_hp = 40\n");
    assert_eq!(folder.read("after.toml"), expected + "sections = [{ index = 2, breached = true }]\n");
    assert_eq!(folder.read("s.toml"), TYPED);
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_litter() {
    let folder = Folder::with("s.toml", TYPED);
    folder.write("old.toml", "precious");
    let mut permissions = std::fs::metadata(folder.path().join("old.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path().join("old.toml"), permissions).unwrap();
    for target in ["old.toml", "nowhere/new.toml"] {
        assert!(
            folder
                .refusal(&format!("fire s.toml --by gunner --at orc -o {target} --force"))
                .contains("cannot save")
        );
    }
    assert_eq!(
        (folder.read("old.toml").as_str(), std::fs::read_dir(folder.path()).unwrap().count()),
        ("precious", 2)
    );
}

#[test]
fn every_example_but_the_drills_opens_on_a_shot_that_reaches_someone() {
    let folder = Folder::with("unused", "");
    let files =
        std::fs::read_dir("scenes").unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    for path in files {
        let (name, scene) = (
            path.file_stem().unwrap().to_str().unwrap(),
            std::fs::read_to_string(&path).unwrap().parse::<toml::Table>().unwrap(),
        );
        if scene.contains_key("drill") {
            continue;
        }
        let order = &scene["order"][0];
        let flag = |key: &str| Some(format!(" --{key} {}", order.get(key)?.as_str().unwrap()));
        let shot: String =
            [Some(name.into()), flag("by"), flag("at"), flag("effect")].into_iter().flatten().collect();
        let first = if order.get("effect").is_some() { "used" } else { "fired" };
        assert!(
            folder.json(&format!("preview {shot}"))["targets"][0]["hit"].as_f64().unwrap() > 0.0,
            "{name}"
        );
        assert_eq!(folder.json(&format!("fire {shot} -o {name}.toml"))["events"][0]["kind"], first);
        assert_eq!(folder.json(&format!("check {name}.toml"))["kind"], "scene");
    }
}

#[test]
fn rules_lists_searches_and_sorts() {
    let folder = Folder::with("unused", "");
    let listed = folder.json("rules fifth-war --sort misfire");
    assert_eq!(
        (&listed["items"][0]["id"], &listed["items"][0]["mean_damage"].as_f64().map(f64::round)),
        (&"cannon".into(), &Some(125.0))
    );
    assert_eq!(by_id(&listed["rulings"], "diagonals")["default"], "5-10-5");
    let found = folder.json("rules --search touch");
    assert_eq!(
        found["items"].as_array().unwrap().iter().map(|it| &it["id"]).collect::<Vec<_>>(),
        ["flintlock/blunderbuss", "flintlock/hand-blunderbuss"]
    );
}

#[test]
fn with_no_display_the_window_names_the_headless_commands() {
    if cfg!(target_os = "linux") {
        let message = Folder::with("unused", "").refusal("");
        assert!(message.contains("preview, fire") && !message.contains("panicked"), "{message}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with("unused", "");
    let mut child = folder.command("rules").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
