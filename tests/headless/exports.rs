//! Back to the tabletop: Universal VTT and Foundry scenes, and the round trip through each.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::ImageFormat;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::foundry::foundry;
use crate::maps::{Import, picture, points, uvtt};
use crate::support::*;

fn exported(folder: &Folder, flags: &str, name: &str) -> (Value, String) {
    let notes = folder.json(&format!("export {flags} -o {name} --force"))["notes"].to_string();
    (serde_json::from_str(&folder.read(name)).unwrap(), notes)
}

fn embedded(file: &Value) -> Vec<u8> {
    BASE64_STANDARD.decode(file["image"].as_str().unwrap()).unwrap()
}

/// A scene's keys, with its walls in no order and from neither end, and its picture's bytes for its name.
fn meaning(folder: &Folder, name: &str) -> Value {
    let mut scene: Value = toml::from_str(&folder.read(name)).unwrap();
    let mut walls = scene["wall"].as_array().cloned().unwrap_or_default();
    for wall in &mut walls {
        let mut ends = [wall["from"].take(), wall["to"].take()];
        ends.sort_by_key(Value::to_string);
        wall["from"] = json!(ends);
    }
    walls.sort_by_key(Value::to_string);
    let bytes = std::fs::read(folder.path().join(scene["picture"]["file"].as_str().unwrap())).unwrap();
    (scene["wall"], scene["picture"]["file"]) = (walls.into(), BASE64_STANDARD.encode(bytes).into());
    scene
}

fn assert_comes_back(it: &Import, through: &str) {
    exported(&it.folder, "out.toml", through);
    it.folder.json(&format!("import {through} -o back.toml --force"));
    let (before, after) = (meaning(&it.folder, "out.toml"), meaning(&it.folder, "back.toml"));
    for key in before.as_object().unwrap().keys().chain(after.as_object().unwrap().keys()) {
        assert_eq!(before[key], after[key], "{key} through {through}");
    }
}

#[test]
fn any_universal_map_comes_back_the_same_through_both_formats() {
    for seed in 0..6 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        // Half of the points are on a few corners, so that lines meet, loop and overlap.
        let mut point = || match random.random_bool(0.5) {
            true => [random.random_range(4..8).into(), random.random_range(3..7).into()],
            false => [random.random_range(1.0..13.0), random.random_range(0.0..10.0)],
        };
        let lines: Vec<[_; 5]> = (0..12).map(|_| std::array::from_fn(|_| point())).collect();
        let portals = Value::from_iter(
            (0..4).map(|n| json!({ "bounds": points(&[point(), point()]), "closed": n > 0 })),
        );
        let rest = json!({
            "portals": portals,
            "objects_line_of_sight": [points(&[point(), point(), point()])],
            "lights": [{ "position": points(&[point()])[0], "range": 4.7, "intensity": 0.8, "color": "ffeccd8b", "shadows": false }],
            "image": BASE64_STANDARD.encode(picture(640, 512, ImageFormat::WebP)),
        });
        let it = Import::of("m.dd2vtt", uvtt(&Vec::from_iter(lines.iter().map(|it| &it[..])), rest), "");
        assert_eq!(it.report["lights"], 1);
        ["x.dd2vtt", "x.json"].into_iter().for_each(|through| assert_comes_back(&it, through));

        let file: Value = serde_json::from_str(&it.folder.read("x.dd2vtt")).unwrap();
        let chains =
            Vec::from_iter(file["line_of_sight"].as_array().unwrap().iter().map(|it| it.as_array().unwrap()));
        for (index, chain) in chains.iter().enumerate() {
            assert!(
                chains.iter().enumerate().all(|(other, it)| other == index || it.first() != chain.last()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_foundry_scene_comes_back_with_every_kind_of_wall_its_heights_lights_and_tokens() {
    let codes = [0, 20].into_iter().flat_map(|movement| [0, 10, 20, 30].map(|sight| (movement, sight)));
    let codes = codes.flat_map(|both| [(0, 0), (1, 0), (1, 1), (1, 2), (2, 0)].map(|door| (both, door)));
    let walls = (0..).zip(codes).map(|(n, ((movement, sight), (door, ds)))| {
        let flags = json!({ "wall-height": { "bottom": (n % 7 == 0).then_some(6), "top": (n % 3 == 0).then_some(12) } });
        json!({ "c": [310 + 21 * n, 220, 312 + 21 * n, 330], "move": movement, "sight": sight, "door": door, "ds": ds, "flags": flags })
    });
    let hurt =
        json!({ "system": { "attributes": { "hp": { "value": 3, "max": 8 }, "ac": { "flat": 12 } } } });
    let file = foundry(json!({
        "padding": 0.25,
        "background": { "src": "floor.jpg", "offsetX": 37, "offsetY": -11 },
        "darkness": 0.7,
        "walls": Value::from_iter(walls),
        "lights": [{ "x": 500, "y": 400, "rotation": 45, "hidden": true, "config": { "dim": 30, "bright": 5, "angle": 60, "alpha": 0.4 } }],
        "tokens": [
            { "name": "Ogre", "x": 400, "y": 500, "width": 2, "hidden": true },
            { "name": "Sal", "x": 700, "y": 500, "disposition": 1, "elevation": 15, "delta": hurt },
            { "name": "Rat", "x": 925, "y": 525, "width": 0.5, "disposition": 0 },
        ],
    }));
    let folder = Folder::with("m.json", file.to_string());
    folder.write("floor.jpg", picture(1000, 600, ImageFormat::Jpeg));
    let it = Import::within(folder, "m.json", "--walls palisade");
    assert_eq!([&it.report["tokens"], &it.report["walls"], &it.report["secret_doors"]], [3, 1, 6]);
    assert_comes_back(&it, "x.json");

    let (_, notes) = exported(&it.folder, "out.toml", "x.dd2vtt");
    for lost in [
        "secret door",
        "open door",
        "no lock",
        "portcullis",
        "no heights",
        "material",
        "3 pieces",
        "hidden light",
        "darkness",
        "Redrew",
    ] {
        assert!(notes.contains(lost), "{lost} is not in {notes}");
    }
}

#[test]
fn a_breach_is_open_and_doors_stay_doors() {
    let door = |y: u8, keys: &str| {
        table("wall", &format!("from = [20, {y}]; to = [20, {}]; kind = 'door'; {keys}", y + 1))
    };
    let walls = wall("keep", 6.0, "wood", "6 in")
        + &door(2, "open = true")
        + &door(5, "secret = true")
        + &table("block", "at = [30, 5]");
    let folder = Folder::with("s.toml", text("fifth-war", &(crewed("cannon", "") + &walls)));
    folder.json("fire s.toml --by gun --at 9,10 --roll misfire=99 -o after.toml");
    let (file, notes) = exported(&folder, "after.toml", "m.dd2vtt");
    assert!(folder.refusal("export after.toml -o m.dd2vtt").contains("--force"));
    assert_eq!((file["portals"].as_array().unwrap().len(), &file["portals"][0]["closed"]), (1, &json!(true)));
    assert!(notes.contains("plain wall for 1 secret door, by [20, 5]"), "{notes}");
    let outlines = file["line_of_sight"].as_array().unwrap();
    assert_eq!(Vec::from_iter(outlines.iter().map(|it| it.as_array().unwrap().len())), [2, 2, 2, 5]);

    let (scene, _) = exported(&folder, "after.toml", "m.json");
    let doors = scene["walls"].as_array().unwrap().iter().filter(|it| it["door"] != 0);
    assert_eq!(Value::from_iter(doors.map(|it| json!([it["door"], it["ds"]]))), json!([[1, 1], [2, 0]]));
    folder.json("import m.json -o f.toml");
    assert!(
        folder.read("f.toml").contains("kind = \"cannon\"")
            && folder.read("f.toml").contains("id = \"keep\"")
    );

    let back = Import::within(folder, "m.dd2vtt", "");
    let wanted =
        ["[6,0] [6,10] 12 in stone", "[6,11] [6,21] 12 in stone", "[20,5] [20,6] 2 in wood door secret"];
    assert_eq!(back.walls()[..3], wanted);
    assert_eq!(back.walls()[7..], ["[20,2] [20,3] 2 in wood door open"]);
    assert_eq!(image::image_dimensions(back.folder.path().join("out.png")).unwrap(), (4000, 2100));
}

#[test]
fn the_players_foundry_scene_has_no_secrets_and_each_says_whose_it_is() {
    let pieces = creature("sal", [1, 1], "side = 'party'; hp = 21")
        + &enemy("orc", [3, 1], "")
        + &enemy("spy", [5, 1], "hidden = true");
    let door = table("wall", "from = [2, 0]; to = [2, 1]; kind = 'door'; secret = true");
    let folder = Folder::with("s.toml", format!("size = [8, 3]\n{pieces}{door}"));
    for (flag, whose, has_secrets) in [("", "GM's", true), ("--player", "players'", false)] {
        assert!(folder.run(&format!("export s.toml {flag} -o x.json --force")).out.contains(whose));
        let file = folder.read("x.json");
        assert_eq!(["spy", "900", "\"door\":2"].map(|it| file.contains(it)), [has_secrets; 3]);
        assert!(file.contains("\"value\":21") && file.contains("orc"));
    }
}

#[test]
fn the_original_picture_goes_out_unless_it_must_be_redrawn_and_then_it_stays_small() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let photo = image::RgbImage::from_fn(1500, 1000, |x, y| {
        [(x / 6) as u8, (y / 4) as u8, random.random_range(90..130)].into()
    });
    let folder = Folder::with("unused", "");
    photo.save(folder.path().join("p.jpg")).unwrap();
    let own = std::fs::read(folder.path().join("p.jpg")).unwrap();
    let breach = table("wall", "from = [5, 0]; to = [5, 9]; sections = [{ index = 4, breached = true }]");
    let scene = |keys: &str| {
        folder.write("s.toml", format!("size = [15, 10]\npicture = {{ file = 'p.jpg'{keys} }}\n{breach}"))
    };

    scene("");
    let (file, notes) = exported(&folder, "s.toml", "x.dd2vtt");
    assert!(embedded(&file) == own && notes.contains("shows no breaches"));
    let painted = embedded(&exported(&folder, "s.toml --paint", "x.dd2vtt").0);
    let rubble = image::load_from_memory(&painted).unwrap().into_rgb8()[(500, 450)];
    assert!(
        painted.len() < 1 << 20 && rubble[0].abs_diff(photo[(500, 450)][0]) + rubble[2].abs_diff(110) > 20,
        "{rubble:?}"
    );

    scene(", from = [0.4, 0], to = [15.4, 10]");
    let (file, notes) = exported(&folder, "s.toml", "x.dd2vtt");
    assert!(
        embedded(&file).len() < 1 << 20
            && notes.contains("Redrew")
            && file["resolution"]["pixels_per_grid"] == 100
    );

    folder.write("x.jpg", "precious");
    let (file, _) = exported(&folder, "s.toml", "x.json");
    assert_eq!(
        (&file["tiles"][0]["texture"]["src"], &file["tiles"][0]["x"]),
        (&json!("x-2.jpg"), &json!(40))
    );
    assert!(
        folder.read("x.jpg") == "precious" && std::fs::read(folder.path().join("x-2.jpg")).unwrap() == own
    );
}

#[test]
fn a_long_map_has_fifty_pixels_to_a_square_or_says_so() {
    for (across, pixels, is_noted) in [(170, 50, false), (400, 40, true)] {
        let (file, notes) =
            exported(&Folder::with("s.toml", format!("size = [{across}, 2]")), "s.toml", "x.dd2vtt");
        assert_eq!(
            (&file["resolution"]["pixels_per_grid"], notes.contains("Foundry 9")),
            (&json!(pixels), is_noted)
        );
    }
}

#[test]
fn heights_in_foundry_count_from_level_0_and_come_back_on_their_own_ground() {
    let ground =
        bank(0, 4, 10) + &bank(8, 12, -10) + &fence(2.0, "kind = 'low'") + &fence(10.0, "height = 4");
    let scene = text("flintlock", &(ground + &creature("a", [1, 1], "") + &creature("b", [9, 1], "")));
    let folder = Folder::with("s.toml", scene);
    folder.write("p.png", picture(40, 21, ImageFormat::Png));
    folder.write(
        "s.toml",
        format!("wind = 'strong'\npicture = {{ file = 'p.png' }}\n{}", folder.read("s.toml")),
    );
    let (file, notes) = exported(&folder, "s.toml", "x.json");
    let figures =
        [0, 1].map(|n| [&file["walls"][n]["flags"]["wall-height"]["top"], &file["tokens"][n]["elevation"]]);
    assert_eq!(json!(figures), json!([[13.0, 10.0], [-6.0, -10.0]]));
    assert!(notes.contains("Left out the scene's rulebook, wind.") && !notes.contains("Rough"), "{notes}");

    let back = Import::within(folder, "x.json", "").scene;
    assert_eq!(
        [&back["patch"][1]["elevation"], &back["wall"][0]["kind"], &back["wall"][1]["height"]],
        ["-10 ft", "low", "4 ft"]
    );
    assert!(back["creature"].as_array().unwrap().iter().map(|it| &it["elevation"]).eq([&Value::Null; 2]));
}
