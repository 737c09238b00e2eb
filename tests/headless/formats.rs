//! Files of format 1, which every later version must open with the same results. Never edit `tests/format-1`.

use serde_json::Value;

use crate::support::*;

/// Later versions may add keys, and may word things differently.
fn assert_holds(frozen: &Value, now: &Value, path: &str) {
    match (frozen, now) {
        (Value::Object(keys), _) => {
            let lasting = keys.iter().filter(|(key, _)| !["text", "reason", "stop"].contains(&key.as_str()));
            lasting.for_each(|(key, value)| assert_holds(value, &now[key], &format!("{path}.{key}")));
        }
        (Value::Array(frozen), Value::Array(now)) if frozen.len() == now.len() => {
            (0..)
                .zip(frozen.iter().zip(now))
                .for_each(|(n, (frozen, now))| assert_holds(frozen, now, &format!("{path}.{n}")));
        }
        (Value::Number(frozen), Value::Number(now)) => {
            assert!(
                (frozen.as_f64().unwrap() - now.as_f64().unwrap()).abs() < 1e-9,
                "{path}: {frozen} is now {now}"
            );
        }
        _ => assert_eq!(frozen, now, "{path}"),
    }
}

#[test]
fn a_scene_a_house_rulebook_and_a_saved_game_of_format_1_give_the_same_results() {
    let folder = Folder::with("unused", "");
    for file in std::fs::read_dir("tests/format-1").unwrap().map(Result::unwrap) {
        folder.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    let results: serde_json::Map<String, Value> = serde_json::from_str(&folder.read("results.json")).unwrap();
    assert_eq!(results.len(), 5);
    results.iter().for_each(|(command, frozen)| assert_holds(frozen, &folder.json(command), command));
}

#[test]
fn the_schemas_know_every_key_that_the_projects_own_files_use() {
    fn keys_in(value: &Value, found: &mut Vec<String>) {
        let tables = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        found.extend(tables.iter().filter_map(Value::as_object).flat_map(|table| table.keys().cloned()));
    }
    let folder = Folder::with("unused", "");
    let (scene, book) = (folder.json("schema scene"), folder.json("schema rulebook"));
    let read = |path: &str| toml::from_str::<Value>(&std::fs::read_to_string(path).unwrap()).unwrap();
    let (game, house) = (read("tests/format-1/saved-game.toml"), read("tests/format-1/house.toml"));
    for (typed, schema) in [
        (&game, &scene),
        (&game["wall"], &scene["definitions"]["WallFile"]),
        (&game["creature"], &scene["definitions"]["CreatureFile"]),
        (&game["object"], &scene["definitions"]["ObjectFile"]),
        (&house, &book),
        (&house["weapon"]["wall-gun"], &book["definitions"]["Weapon"]),
    ] {
        let mut keys = Vec::new();
        keys_in(typed, &mut keys);
        assert!(
            !keys.is_empty() && keys.iter().all(|key| schema["properties"].get(key).is_some()),
            "{keys:?}"
        );
        assert_eq!(schema["additionalProperties"], false);
    }
}

#[test]
fn the_examples_in_the_help_run_and_the_completions_know_the_commands() {
    let folder = Folder::with("unused", "");
    for command in [
        "preview",
        "fire",
        "simulate",
        "run",
        "danger",
        "aim",
        "compare",
        "demolish",
        "quartermaster",
        "rules",
        "render",
    ] {
        let help = folder.run(&format!("{command} --help")).out;
        let example = help.lines().find_map(|line| line.strip_prefix("  throughshot ")).unwrap();
        folder.json(example);
        assert!(folder.run("completions fish").out.contains(&format!("\"{command}\"")));
    }
}
