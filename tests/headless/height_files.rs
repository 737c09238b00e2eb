//! Heights in scene files, and in other tools' maps.

use serde_json::{Value, json};
use throughshot::Sandbox;

use crate::support::*;

#[test]
fn a_height_with_no_sense_is_refused_with_its_line_and_cause() {
    let wall = "[[wall]]\nfrom = [1, 1]\nto = [1, 5]";
    let cases = [
        (wall, "height = -3", "must be more than 0"),
        (wall, "height = 0", "must be more than 0"),
        (wall, "height = '1001 ft'", "past the limit of 1000 ft"),
        (wall, "height = 'tall'", "does not start with a number"),
        (wall, "clearance = '-1 ft'", "cannot be negative"),
        (
            "[[wall]]\nfrom = [1, 1]\nto = [1, 5]\nheight = 8",
            "clearance = 9",
            "less than the wall's height of 8 ft",
        ),
        ("[[wall]]\nfrom = [1, 1]\nto = [1, 5]\nkind = 'low'", "height = 6", "a low wall is under 5 ft"),
        ("[[block]]\nat = [1, 1]", "height = -1", "must be more than 0"),
        ("[[creature]]\nat = [1, 1]", "elevation = -5", "under the ground"),
        ("[[object]]\nkind = 'cannon'\nat = [1, 1]", "elevation = '2 mi'", "unknown unit"),
        ("[[patch]]\nfrom = [1, 1]\nto = [2, 2]", "elevation = -5000", "past the limit"),
        (
            "[[creature]]\nid = 'a'\nat = [1, 1]\n[[order]]\nby = 'a'\ndo = 'move'",
            "at = [2, 2, -5]",
            "under the ground",
        ),
        ("", "[[patch]]\nfrom = [1, 1]\nto = [2, 2]", "needs a `ground`, an `elevation`, or both"),
    ];
    for (before, bad, cause) in cases {
        let start = text("fifth-war", &format!("{before}\n"));
        let message = Folder::with("s.toml", start.clone() + bad).refusal("check s.toml");
        assert!(
            message.contains(cause) && message.contains(&format!("s.toml:{}:", start.lines().count() + 1)),
            "{message}"
        );
    }
}

#[test]
fn pieces_share_a_square_only_one_above_the_other_and_stand_on_a_block_only_at_its_top() {
    let opens =
        |rest: String| Sandbox::from_toml(&text("fifth-war", &rest)).map(drop).map_err(|it| it.to_string());
    let over_an_ogre = |feet: i32| {
        opens(
            creature("a", [4, 4], "size = 'large'") + &creature("b", [5, 5], &format!("elevation = {feet}")),
        )
    };
    assert!(over_an_ogre(10).is_ok() && over_an_ogre(9).unwrap_err().contains("same square"));
    let on_a_block = |feet: i32| {
        opens(
            table("block", "at = [4, 4]; height = 12")
                + &creature("a", [4, 4], &format!("elevation = {feet}")),
        )
    };
    assert!(
        on_a_block(12).is_ok()
            && on_a_block(0).unwrap_err().contains("an `elevation` of 12 ft puts it on top")
    );
}

#[test]
fn a_later_patch_changes_only_what_it_states_and_every_height_is_saved() {
    let patches =
        bank(4, 9, 20) + &table("patch", "ground = 'planks'; from = [5, 0]; to = [9, 20]") + &bank(8, 9, -5);
    let built =
        fence(20.0, "height = '6 m'; clearance = \"7' 6\\\"\"") + &table("block", "at = [30, 1]; height = 4");
    let pieces = foe("a", 6, 9)
        + &creature("b", [9, 10], "elevation = '4 yd'; fly = 40")
        + &order("b", "do = 'move'; at = [1, 1, 7.5]");
    let mut sandbox = scene("fifth-war", &(patches + &built + &pieces));
    let saved = sandbox.to_toml();
    for line in [
        "height = \"20 ft\"",
        "clearance = \"7 ft 6 in\"",
        "height = \"4 ft\"",
        "fly = \"40 ft\"",
        "at = [1, 1, \"7 ft 6 in\"]",
    ] {
        assert!(saved.contains(line), "{line} in {saved}");
    }
    assert_eq!(Sandbox::from_toml(&saved).unwrap().to_toml(), saved);
    sandbox.give_orders(&[throughshot::Order::new("b", throughshot::Verb::Wait)]).unwrap();
    assert_eq!(
        sandbox.play_round(&[]).unwrap().pieces.iter().map(|it| it.elevation_ft).collect::<Vec<_>>(),
        [20.0, 7.0]
    );
}

/// Each of `walls` is laid down a column of its own, from 1.
fn foundry(walls: &[Value], rest: Value) -> Folder {
    let place = |(wall, x): (&Value, i32)| {
        let mut wall = wall.clone();
        wall["c"] = json!([x * 100, 0, x * 100, 600]);
        wall
    };
    let mut file = json!({ "width": 1000, "height": 600, "padding": 0, "grid": { "size": 100, "distance": 5, "units": "ft" } });
    file["walls"] = walls.iter().zip(1..).map(place).collect();
    file.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    Folder::with("map.json", file.to_string())
}

fn between(bottom: Value, top: Value) -> Value {
    json!({ "flags": { "wall-height": { "bottom": bottom, "top": top } } })
}

/// The notes, and each wall as its column, clearance and height.
fn import(folder: &Folder, flags: &str) -> (String, Vec<String>) {
    let notes = folder.json(&format!("import map.json -o s.toml --force {flags}"))["notes"].to_string();
    let scene: Value = toml::from_str(&folder.read("s.toml")).unwrap();
    let said = |wall: &Value| {
        format!(
            "{} {}..{}",
            wall["from"][0],
            wall["clearance"].as_str().unwrap_or(""),
            wall["height"].as_str().unwrap_or("")
        )
    };
    (notes, scene["wall"].as_array().unwrap().iter().map(said).collect())
}

#[test]
fn foundry_walls_keep_their_heights_in_either_spelling_and_any_unit() {
    let older = json!({ "flags": { "wallHeight": { "wallHeightTop": "12", "wallHeightBottom": null } } });
    let walls = [
        between(json!(0), json!(3)),
        older,
        between(json!(8), json!("Infinity")),
        between(json!(-10), json!(0)),
        json!({ "flags": [] }),
    ];
    let (notes, walls) = import(&foundry(&walls, json!({})), "");
    assert_eq!(walls, ["1 ..3 ft", "2 ..12 ft", "3 8 ft..", "5 .."]);
    assert!(
        notes.contains("Dropped 1 wall with no part on this floor") && notes.contains("heights of 3 walls"),
        "{notes}"
    );
    let metric = json!({ "grid": { "size": 100, "distance": 1.5, "units": "m" } });
    assert_eq!(import(&foundry(&[between(json!(null), json!(3))], metric), "").1, ["1 ..10 ft"]);
}

#[test]
fn one_storey_is_taken_and_the_others_are_named() {
    let walls =
        [(-10, -1), (0, 9), (10, 19), (0, 13)].map(|(bottom, top)| between(json!(bottom), json!(top)));
    let levels = json!([["10", "19", "Upper"], [-10, -1, "Cellar"], [0, 9, "Ground floor"]]);
    let folder = foundry(&walls, json!({ "flags": { "levels": { "sceneLevels": levels } } }));
    let (notes, walls) = import(&folder, "");
    assert_eq!(walls, ["2 ..", "4 .."]);
    assert!(notes.contains("Took one of 3 levels: Ground floor. Left out: Upper, Cellar."), "{notes}");
    assert_eq!(import(&folder, "--level upper").1, ["3 ..", "4 ..3 ft"]);
    assert_eq!(import(&folder, "--level Cellar").1, ["1 .."]);
    assert!(folder.refusal("import map.json -o t.toml --level uper").contains("did you mean `Upper`"));
    assert!(foundry(&[], json!({})).refusal("import map.json -o t.toml --level roof").contains("no storeys"));
}

#[test]
fn foundry_14_starts_on_its_own_level() {
    let level = |id: &str, bottom: i32| json!({ "_id": id, "name": id, "elevation": { "bottom": bottom, "top": bottom + 10 } });
    let walls = [
        json!({ "levels": ["crypt"] }),
        json!({ "levels": ["nave"] }),
        json!({ "levels": ["roof"] }),
        json!({ "levels": [] }),
    ];
    let levels = json!([level("crypt", -10), level("roof", 10), level("nave", 0)]);
    assert_eq!(import(&foundry(&walls, json!({ "levels": levels })), "").1, ["2 ..", "4 .."]);
    let folder = foundry(&walls, json!({ "levels": levels, "initialLevel": "roof" }));
    assert_eq!(
        [import(&folder, "").1, import(&folder, "--level crypt").1],
        [["3 ..", "4 .."], ["1 ..", "4 .."]]
    );
}

#[test]
fn an_export_says_what_it_cannot_carry() {
    let folder = Folder::with("flat.toml", text("fifth-war", &fence(3.0, "")));
    folder.write(
        "s.toml",
        text(
            "fifth-war",
            &(bank(0, 2, 10)
                + &fence(3.0, "height = 9")
                + &fence(5.0, "height = 3")
                + &fence(7.0, "clearance = 8")),
        ),
    );
    assert_eq!(
        folder.json("export flat.toml -o flat.dd2vtt")["notes"],
        json!([
            "The scene has no picture, so one was drawn.",
            "Left out the material, thickness and name of 1 wall."
        ])
    );
    let notes = folder.json("export s.toml -o s.dd2vtt")["notes"].to_string();
    assert!(
        ["no elevation", "1 wall will reach", "1 low wall", "1 wall that can be walked under"]
            .iter()
            .all(|it| notes.contains(it)),
        "{notes}"
    );
    assert_eq!(
        serde_json::from_str::<Value>(&folder.read("s.dd2vtt")).unwrap()["line_of_sight"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}
