//! A Foundry scene's tokens.

use serde_json::{Value, json};

use crate::support::*;

/// Ten squares of 100 pixels each way, inside three squares of padding, with a wall down the middle.
fn map(tokens: Value) -> Value {
    json!({
        "width": 1000, "height": 1000, "padding": 0.25, "grid": { "size": 100, "distance": 5, "units": "ft" },
        "walls": [{ "c": [800, 300, 800, 1300] }], "tokens": tokens,
    })
}

/// The scene's creatures, and the import's notes.
fn import(map: &Value, flags: &str) -> (Value, String) {
    let folder = Folder::with("map.json", map.to_string());
    folder.write("beasts.txt", "Soldier: AC 2 [17], HD 5 (31hp)\nMire Ox: AC 7 [12], HD 4 (22hp)");
    let report = folder.json(&format!("import map.json -o s.toml {flags}"));
    folder.json("check s.toml");
    let scene: Value = toml::from_str(&folder.read("s.toml")).unwrap();
    assert_eq!(report["tokens"], scene["creature"].as_array().unwrap().len());
    (scene["creature"].clone(), report["notes"].to_string())
}

fn keys(creature: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| creature[key].clone()).collect()
}

#[test]
fn a_token_gives_its_name_place_size_side_and_height() {
    let (creatures, notes) = import(
        &map(json!([
            { "name": "Lurker", "x": 400, "y": 500, "width": 2, "height": 2, "disposition": -1, "hidden": true },
            { "name": "Lurker", "x": 910, "y": 290, "disposition": 1, "elevation": 15 },
            { "name": "Cat", "x": 650, "y": 1050, "width": 0.5, "height": 0.5, "disposition": 0 },
        ])),
        "",
    );
    let told = |id| keys(by_id(&creatures, id), "name at size side hidden elevation");
    assert_eq!(told("lurker"), json!(["Lurker", [1, 2], "large", "foes", true, null]));
    assert_eq!(told("lurker-2"), json!(["Lurker 2", [6, 0], null, "party", null, "15 ft"]));
    assert_eq!(told("cat"), json!(["Cat", [3, 7], "tiny", null, null, null]));
    assert!(creatures[0]["assumed"].to_string().contains("AC: not given; taken as 10"));
    assert!(notes.contains("placeholder figures to 3 tokens that no bestiary has: Lurker, Cat."), "{notes}");
}

#[test]
fn a_large_creature_on_a_token_with_no_width_keeps_its_corner() {
    let tokens = json!([{ "name": "Ogre", "x": 300, "y": 300 }, { "name": "Ogre", "x": 500, "y": 700 }]);
    let (creatures, _) = import(&map(tokens), "");
    assert_eq!(keys(by_id(&creatures, "ogre"), "at size"), json!([[0, 0], "large"]));
    assert_eq!(keys(by_id(&creatures, "ogre-2"), "at size"), json!([[2, 4], "large"]));
}

#[test]
fn figures_come_from_the_token_and_then_from_a_bestiary() {
    let whole = json!({
        "abilities": { "str": { "value": 10 }, "dex": { "value": 18 }, "con": { "value": 10 } },
        "attributes": { "hp": { "value": 5, "max": 12 }, "ac": { "calc": "default" } },
    });
    let hurt = json!({ "attributes": { "hp": { "value": 9 } } });
    let map = map(json!([
        { "name": "Soldier", "x": 300, "y": 300, "delta": { "system": whole } },
        { "name": "Soldier (7)", "x": 400, "y": 300, "delta": { "system": hurt } },
        { "name": "mire ox", "x": 500, "y": 300, "actorData": { "data": { "attributes": { "ac": { "value": 19 } } } } },
        { "name": "Mire Ox", "x": 600, "y": 300, "actorLink": true, "delta": { "system": hurt } },
    ]));
    let told = |flags| {
        Value::from_iter(import(&map, flags).0.as_array().unwrap().iter().map(|it| keys(it, "hp max_hp ac")))
    };
    assert_eq!(told(""), json!([[5, 12, 14], [9, 16, 15], [10, null, 19], [10, null, null]]));
    assert_eq!(
        told("--bestiary beasts.txt"),
        json!([[5, 12, 14], [9, 31, 17], [22, null, 19], [22, null, 12]])
    );
    let (creatures, notes) = import(&map, "");
    assert_eq!(creatures[1]["assumed"], json!(["Figures: taken from the bestiary's Soldier"]));
    assert!(notes.contains("1 token from the bestiary: Soldier (7)."), "{notes}");
}

#[test]
fn a_bad_token_costs_only_itself() {
    let (creatures, notes) = import(
        &map(json!([
            null,
            { "name": "Nowhere", "x": "left", "y": 300 },
            { "name": "Far", "x": 90000, "y": 300 },
            { "name": "Buried", "x": 300, "y": 300, "elevation": -10 },
            { "name": 7, "x": "700", "y": 600, "width": [], "delta": { "system": { "attributes": 3 } } },
            { "name": "Second", "x": 700, "y": 600 },
        ])),
        "",
    );
    assert_eq!((creatures.as_array().unwrap().len(), &by_id(&creatures, "token")["at"]), (2, &json!([4, 3])));
    assert!(by_id(&creatures, "second")["at"][0].as_i64() < Some(5), "it went through the wall");
    for note in [
        "2 tokens with no readable place",
        "1 token on other floors",
        "no room: Far.",
        "free square: Second.",
    ] {
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn a_storey_has_only_its_own_tokens_at_heights_above_its_floor() {
    let mut map = map(json!([
        { "name": "Cook", "x": 300, "y": 300 },
        { "name": "Bat", "x": 300, "y": 300, "elevation": 25 },
    ]));
    map["flags"] = json!({ "levels": { "sceneLevels": [[0, 20, "Hall"], [20, 40, "Loft"]] } });
    for (flags, wanted) in [("", json!(["Cook", null])), ("--level loft", json!(["Bat", "5 ft"]))] {
        let creatures = import(&map, flags).0;
        assert_eq!((keys(&creatures[0], "name elevation"), creatures.get(1)), (wanted, None));
    }
}
