//! Foundry scenes as GMs have them: their scales, pictures and kinds of wall.

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::maps::Import;
use crate::support::*;

/// Ten squares by six, with `rest` laid over it.
pub fn foundry(rest: Value) -> Value {
    let grid = json!({ "type": 1, "size": 100, "distance": 5, "units": "ft" });
    let mut file =
        json!({ "name": "Test", "width": 1000, "height": 600, "padding": 0, "grid": grid, "walls": [] });
    file.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    file
}

#[test]
fn a_clear_scale_is_used_and_an_unclear_one_is_named() {
    let import = |distance: Value, units: &str| {
        let it = Import::of(
            "m.json",
            foundry(json!({ "grid": { "size": 100, "distance": distance, "units": units } })),
            "",
        );
        (it.scene["size"][0].as_i64().unwrap(), it.notes())
    };
    let clear = [
        (json!(10), "Feet.", 20),
        (json!(10), "'", 20),
        (json!("10 ft"), "", 20),
        (json!(1), "10ft", 20),
        (json!(10), "футов", 20),
        (json!("1,5"), "mètres", 10),
        (json!(5), "yds", 30),
        (json!(1), "Square(s)", 10),
    ];
    for (distance, units, squares) in clear {
        let (across, notes) = import(distance, units);
        assert!(
            across == squares && !notes.contains("The scene's square") && !notes.contains("Assumed 5"),
            "{units}: {notes}"
        );
    }
    let unclear = [
        (json!(1), "", 10, "`1`"),
        (json!(10), "", 20, "`10`"),
        (json!(6), "mi", 10, "`6 mi`"),
        (json!(2), "in", 10, "`2 in`"),
        (json!(0), "ft", 10, "`0 ft`"),
        (json!("far"), "ft", 10, "`far ft`"),
    ];
    for (distance, units, squares, named) in unclear {
        let (across, notes) = import(distance, units);
        assert!(across == squares && notes.contains(named), "{named}: {notes}");
    }
}

/// A wall across the map with this line in its middle, and a musketeer and an orc on its two sides.
fn across(keys: Value, rest: &str) -> Folder {
    let mut middle = keys;
    middle["c"] = json!([500, 200, 500, 300]);
    let walls = json!([{ "c": [500, 0, 500, 200] }, { "c": [500, 300, 500, 600] }, middle]);
    let it = Import::of("m.json", foundry(json!({ "walls": walls })), "");
    let pieces = creature("me", [1, 2], "side = 'us'; weapon = 'flintlock/musket'")
        + &creature("orc", [8, 2], "side = 'them'; hp = 900");
    it.folder.write("s.toml", it.folder.read("out.toml") + &pieces + rest);
    it.folder
}

#[test]
fn walkers_shots_and_sight_are_each_stopped_by_their_own_walls() {
    // Whether a walker gets through, a shot does, and the orc is seen.
    let kinds = [
        (json!({ "move": 20, "sight": 20 }), [false, false, false]),
        (json!({ "move": 20, "sight": 20, "door": 1 }), [true, false, false]),
        (json!({ "move": 20, "sight": 0, "door": 1 }), [false, true, true]),
        (json!({ "move": 20, "sight": 0, "door": 1, "ds": 1 }), [true, true, true]),
        (json!({ "move": 20, "sight": 0 }), [false, true, true]),
        (json!({ "move": 20, "sight": 30, "door": 1 }), [false, true, true]),
        (json!({ "move": 0, "sight": 20 }), [true, true, false]),
        (json!({ "move": 0, "sight": 20, "door": 1, "ds": 1 }), [true, true, true]),
        (json!({ "move": 0, "sight": 0, "door": 1 }), [true, true, true]),
    ];
    for (keys, wanted) in kinds {
        let walked = across(keys.clone(), &order("orc", "do = 'move'; at = [3, 2]"))
            .json("run s.toml --rounds 2 --seed 1");
        let folder = across(keys.clone(), &order("me", "do = 'fire'"));
        let (preview, run) =
            (folder.json("preview s.toml --by me --at orc"), folder.json("run s.toml --rounds 1 --seed 1"));
        let got = [
            place(&walked, "orc") == json!([3, 2]),
            preview["barriers"] == json!([]),
            of_kind(&run, "fired").count() == 1,
        ];
        assert_eq!(got, wanted, "{keys}");
        assert_eq!(preview["warnings"].to_string().contains("A curtain hides"), got[1] && !got[2], "{keys}");
    }
}

#[test]
fn a_portcullis_is_raised_by_an_order_or_battered() {
    let portcullis = json!({ "move": 20, "sight": 0, "door": 1 });
    let orders = order("orc", "do = 'open'; door = [5, 2.5]") + &order("orc", "do = 'move'; at = [3, 2]");
    let raised = across(portcullis.clone(), &orders).json("run s.toml --rounds 3 --seed 1");
    assert_eq!(
        (said(&raised, "opened"), place(&raised, "orc")),
        (vec!["The 1-inch metal portcullis is opened"], json!([3, 2]))
    );
    let folder = across(portcullis, "");
    folder.write("s.toml", folder.read("s.toml") + "tactic = 'advance'\n");
    let stormed = folder.json("run s.toml --rounds 2 --seed 1");
    assert!(
        of_kind(&stormed, "battered").count() > 0 && of_kind(&stormed, "opened").count() == 0,
        "{stormed}"
    );
}

#[test]
fn a_bad_wall_or_tile_costs_only_itself() {
    let walls = json!([{ "c": [null, null, 3, 3] }, null, { "c": [1, 2] }, { "c": ["500", 0, 500, 600], "flags": 7 }]);
    let it = Import::of(
        "m.json",
        foundry(json!({ "walls": walls, "tiles": [{ "x": null }], "name": 7, "sounds": [{}] })),
        "",
    );
    assert_eq!(it.walls(), ["[5,0] [5,6] 12 in stone"]);
    for said in
        ["Dropped 3 walls that could not be read", "1 tile with no readable place", "Left out 1 sound."]
    {
        assert!(it.notes().contains(said), "{}", it.notes());
    }
}

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// With `floor.png`, green with a red top left quarter, and `rug.png`, which is blue.
fn pictured(rest: Value) -> Import {
    let folder = Folder::with("m.json", foundry(rest).to_string());
    let floor = RgbaImage::from_fn(200, 120, |x, y| Rgba(if x < 100 && y < 60 { RED } else { GREEN }));
    std::fs::create_dir(folder.path().join("my art")).unwrap();
    floor.save(folder.path().join("floor.png")).unwrap();
    RgbaImage::from_pixel(20, 20, Rgba(BLUE)).save(folder.path().join("my art/rüg.png")).unwrap();
    Import::within(folder, "m.json", "")
}

/// What the scene's picture has at each point of the map. Off the picture it is clear.
fn colours<const N: usize>(it: &Import, points: [[f64; 2]; N]) -> [[u8; 4]; N] {
    let picture = &it.scene["picture"];
    let image = image::open(it.folder.path().join(picture["file"].as_str().unwrap())).unwrap().into_rgba8();
    points.map(|point| {
        let [x, y] = [(0, image.width()), (1, image.height())].map(|(axis, pixels)| {
            let [from, to] = ["from", "to"].map(|key| picture[key][axis].as_f64().unwrap());
            ((point[axis] - from) / (to - from) * f64::from(pixels)).floor() as i32
        });
        image.get_pixel_checked(x as u32, y as u32).map_or([0; 4], |it| it.0)
    })
}

fn tile(source: &str, [x, y, width, height]: [i32; 4], rest: Value) -> Value {
    let mut tile = json!({ "x": x, "y": y, "width": width, "height": height, "texture": { "src": source } });
    for (key, value) in rest.as_object().unwrap() {
        *(if key.starts_with("scale") || key == "fit" {
            &mut tile["texture"][key]
        } else {
            &mut tile[key]
        }) = value.clone();
    }
    tile
}

const WHOLE: [i32; 4] = [0, 0, 1000, 600];
const RUG: &str = "worlds/w/my%20art/r%C3%BCg.png";

#[test]
fn the_map_is_found_wherever_the_scene_keeps_it_and_is_not_encoded_again() {
    let places = [
        json!({ "background": { "src": null }, "tiles": [tile("maps/floor.png", WHOLE, json!({}))] }),
        json!({ "tiles": [{ "x": 0, "y": 0, "width": 1000, "height": 600, "img": "maps\\Floor.webm" }] }),
        json!({ "levels": [{}], "tiles": [tile("floor.png", [500, 300, 1000, 600], json!({}))] }),
        json!({ "foreground": "floor.png" }),
        json!({ "img": "floor.png", "tiles": [tile(RUG, WHOLE, json!({ "overhead": true })), tile(RUG, WHOLE, json!({ "hidden": true }))] }),
        json!({ "background": { "src": "floor.png", "scaleX": 2 } }),
    ];
    for place in places {
        let it = pictured(place.clone());
        assert_eq!(
            it.scene["picture"],
            json!({ "file": "out.png", "from": [0, 0], "to": [10, 6] }),
            "{place}"
        );
        let [made, own] =
            ["out.png", "floor.png"].map(|name| std::fs::read(it.folder.path().join(name)).unwrap());
        assert!(made == own, "{place}");
    }
}

#[test]
fn a_picture_keeps_its_scale_offset_turn_and_opacity() {
    let level = |textures: Value| {
        pictured(json!({ "levels": [{ "background": { "src": "floor.png" }, "textures": textures }] }))
    };
    let moved = level(json!({ "offsetX": 200, "scaleX": 0.5, "scaleY": 0.5 }));
    assert_eq!(moved.scene["picture"], json!({ "file": "out.png", "from": [4.5, 1.5], "to": [9.5, 4.5] }));
    let corners = [[1.0, 1.0], [9.0, 1.0], [9.0, 5.0]];
    assert_eq!(colours(&level(json!({ "rotation": 180 })), corners), [GREEN, GREEN, RED]);

    let tiled = |place, rest| pictured(json!({ "tiles": [tile("floor.png", place, rest)] }));
    assert_eq!(colours(&tiled(WHOLE, json!({ "scaleX": -1 })), corners), [GREEN, RED, GREEN]);
    assert_eq!(colours(&tiled([0, 0, 1000, -600], json!({})), [[1.0, 5.0], [1.0, 1.0]]), [RED, GREEN]);
    // A quarter turn clockwise takes the top left to the top right.
    let turned = tiled([200, 100, 600, 400], json!({ "rotation": 90 }));
    assert_eq!(colours(&turned, [[6.5, 0.5], [3.5, 0.5], [2.5, 3.0]]), [RED, GREEN, [0; 4]]);
    assert_eq!(
        tiled([0, 0, 500, 600], json!({ "fit": "contain" })).scene["picture"]["from"],
        json!([0, 1.5])
    );
    assert_eq!(colours(&tiled(WHOLE, json!({ "alpha": 0.5 })), [[1.0, 1.0]]), [[255, 0, 0, 128]]);
}

#[test]
fn tiles_lie_on_the_background_in_order_and_those_that_are_missing_are_named() {
    let tiles = [
        tile(RUG, [600, 300, 200, 200], json!({ "sort": 2 })),
        tile("floor.png", [600, 300, 400, 240], json!({ "sort": 1 })),
        tile("../secret/table.png", [0, 0, 100, 100], json!({})),
    ];
    let it = pictured(json!({ "background": { "src": "floor.png" }, "tiles": tiles }));
    assert_eq!(colours(&it, [[1.0, 1.0], [6.5, 3.5], [9.5, 5.8]]), [RED, BLUE, GREEN]);
    assert!(
        it.notes().contains("Joined 3 pictures") && it.notes().contains("beside the map: table.png"),
        "{}",
        it.notes()
    );
}

#[test]
fn each_storey_has_its_own_tiles() {
    let upstairs = tile(
        RUG,
        WHOLE,
        json!({ "overhead": true, "flags": { "levels": { "rangeBottom": 10, "rangeTop": 19 } } }),
    );
    let flags = json!({ "levels": { "sceneLevels": [[0, 9, "Hall"], [10, 19, "Loft"]] } });
    let hall = pictured(json!({ "img": "floor.png", "tiles": [upstairs], "flags": flags }));
    assert_eq!(colours(&hall, [[1.0, 1.0]]), [RED]);
    assert_eq!(colours(&Import::within(hall.folder, "m.json", "--level loft --force"), [[1.0, 1.0]]), [BLUE]);
}

#[test]
fn a_prepared_charge_blows_a_portcullis() {
    let sapper = creature("sapper", [3, 2], "abilities = ['Demolitions']; craft = 20");
    let folder =
        across(json!({ "sight": 0, "door": 1 }), &(sapper + &object("keg", "flintlock/barrel", [4, 2], "")));
    folder.json("fire s.toml --prepare keg --sapper sapper --towards 5,2 --roll check=19 -o set.toml");
    let blast = folder.json("fire set.toml --detonate keg --seed 1");
    assert!(texts(&blast).iter().any(|it| it.starts_with("The 1-inch metal portcullis takes")), "{blast}");
}

#[test]
fn a_door_that_was_drawn_twice_keeps_its_secret_and_its_lock() {
    let walls =
        json!([{ "c": [500, 0, 500, 100], "door": 1 }, { "c": [500, 0, 501, 100], "door": 2, "ds": 2 }]);
    assert_eq!(
        Import::of("m.json", foundry(json!({ "walls": walls })), "").walls(),
        ["[5,0] [5.01,1] 2 in wood door locked secret"]
    );
}
