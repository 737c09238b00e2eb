//! Other tools' maps, in and out. Every file here is written by the test.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};
use throughshot::{Sandbox, Shot};

use crate::support::*;

pub fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    RgbImage::from_pixel(width, height, [0, 200, 0].into())
        .write_to(&mut Cursor::new(&mut bytes), format)
        .unwrap();
    bytes
}

pub fn points(points: &[[f64; 2]]) -> Value {
    points.iter().map(|[x, y]| json!({ "x": x, "y": y })).collect()
}

/// Ten squares by eight, from the origin (2, 1).
pub fn uvtt(lines: &[&[[f64; 2]]], rest: Value) -> Value {
    let mut file = json!({
        "resolution": { "map_origin": { "x": 2, "y": 1 }, "map_size": { "x": 10.0, "y": 8 }, "pixels_per_grid": 4 },
        "line_of_sight": lines.iter().map(|line| points(line)).collect::<Value>(),
    });
    file.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    file
}

pub struct Import {
    pub folder: Folder,
    pub report: Value,
    pub scene: Value,
}

impl Import {
    pub fn of(name: &str, file: impl ToString, flags: &str) -> Self {
        Self::within(Folder::with(name, file.to_string()), name, flags)
    }

    pub fn within(folder: Folder, name: &str, flags: &str) -> Self {
        let report = folder.json(&format!("import {name} -o out.toml {flags}"));
        assert_eq!(folder.json("check out.toml")["ok"], true);
        Self { scene: toml::from_str(&folder.read("out.toml")).unwrap(), folder, report }
    }

    /// `[0,0] [3,0] 12 in stone door`, and any flags that are set.
    pub fn walls(&self) -> Vec<String> {
        let describe = |wall: &Value| {
            let words = ["thickness", "material", "kind"].into_iter().filter_map(|key| wall[key].as_str());
            let flags = ["open", "locked", "secret"].into_iter().filter(|key| wall[key] == true);
            format!("{} {} {}", wall["from"], wall["to"], words.chain(flags).collect::<Vec<_>>().join(" "))
        };
        self.scene["wall"].as_array().into_iter().flatten().map(describe).collect()
    }

    pub fn notes(&self) -> String {
        self.report["notes"].to_string()
    }
}

#[test]
fn a_cropped_map_is_moved_to_its_origin_and_clipped_and_says_what_went() {
    let lines: [&[_]; 4] = [
        &[[2.0, 1.0], [5.0, 1.0], [5.0, 1.0], [6.5, 3.25]],
        &[[-8.0, 5.0], [40.0, 5.0]],
        &[[20.0, 20.0], [30.0, 20.0]],
        &[[5.0, 1.0], [2.0, 1.0]],
    ];
    let portals = json!([
        { "bounds": points(&[[3.0, 7.0], [4.0, 7.0]]), "closed": true },
        { "bounds": points(&[[6.0, 7.0], [7.0, 7.0]]), "closed": false },
    ]);
    let file = uvtt(
        &lines,
        json!({ "portals": portals, "objects_line_of_sight": [points(&[[9.0, 2.0], [10.0, 2.0]])] }),
    );
    let it = Import::of("m.dd2vtt", &file, "");
    let walls = [
        "[0,0] [3,0] 12 in stone",
        "[3,0] [4.5,2.25] 12 in stone",
        "[0,4] [10,4] 12 in stone",
        "[7,1] [8,1] 12 in stone",
    ];
    assert_eq!(
        it.walls(),
        [&walls[..], &["[1,6] [2,6] 2 in wood door", "[4,6] [5,6] 12 in stone window"]].concat()
    );
    assert_eq!(["clipped", "dropped_outside", "dropped_empty"].map(|key| it.report[key].clone()), [1, 1, 2]);

    let flags =
        "--walls palisade --doors iron:1/4in --objects-as low --objects earth --openings-as open-doors";
    let chosen = Import::of("m.uvtt", &file, flags).walls();
    assert_eq!(
        chosen[2..],
        [
            "[0,4] [10,4] 8 in wood",
            "[7,1] [8,1] 8 in earth low",
            "[1,6] [2,6] 1/4 in metal door",
            "[4,6] [5,6] 1/4 in metal door open"
        ]
    );
}

#[test]
fn exporters_habits_change_nothing() {
    let png = BASE64_STANDARD.encode(picture(40, 32, ImageFormat::Png));
    let file = |image: &str| uvtt(&[&[[3.0, 2.0], [6.0, 2.0]]], json!({ "image": image }));
    let clean = Import::of("m.dd2vtt", file(&png), "");
    assert_eq!(clean.scene["picture"], json!({ "file": "out.png", "from": [0, 0], "to": [10, 8] }));
    assert_eq!(
        std::fs::read(clean.folder.path().join("out.png")).unwrap(),
        picture(40, 32, ImageFormat::Png)
    );
    let quoted = file(&png).to_string().replace("\"x\":10.0", "\"x\":\"10\"").replacen(
        '{',
        "{\"format\":\"1.0\",\"portals\":null,",
        1,
    );
    for odd in [
        format!("\u{feff}{:#}", file(&png)).replace('\n', "\r\n"),
        file(&format!("data:image/png;base64,{png}")).to_string(),
        file(&format!("{}\r\n{}", &png[..76], &png[76..])).to_string(),
        quoted,
    ] {
        assert_eq!(Import::of("m.dd2vtt", odd, "").scene, clean.scene);
    }
    let damaged = Import::of("m.dd2vtt", file(&png[..80]), "");
    assert!(damaged.notes().contains("Dropped the picture") && damaged.walls() == clean.walls());
}

#[test]
fn walls_written_as_objects_and_doors_drawn_as_boxes_become_walls_and_doors() {
    let corners = [[4.0, 2.9], [5.0, 2.9], [5.0, 3.1], [4.0, 3.1], [4.0, 2.9]];
    let portals: Value =
        corners.windows(2).map(|side| json!({ "bounds": points(side), "closed": true })).collect();
    let file = uvtt(
        &[],
        json!({ "objects_line_of_sight": [points(&[[2.0, 3.0], [4.0, 3.0]])], "portals": portals }),
    );
    assert_eq!(
        Import::of("m.uvtt", file, "--objects-as nothing").walls(),
        ["[0,2] [2,2] 12 in stone", "[3,2] [2,2] 2 in wood door"]
    );
}

#[test]
fn enlarged_walls_are_kept_as_given_and_fitted_on_request() {
    let room = [[3.0, 2.0], [11.0, 2.0], [11.0, 8.0], [3.0, 8.0], [3.0, 2.0]];
    let file = uvtt(&[&room.map(|[x, y]| [7.0 + (x - 7.0) * 1.05, 5.0 + (y - 5.0) * 1.05])], json!({}));
    let given = Import::of("m.dd2vtt", &file, "");
    assert!(
        given.walls()[0].starts_with("[0.8,0.85]") && given.notes().contains("too large"),
        "{}",
        given.notes()
    );
    assert_eq!(Import::of("m.dd2vtt", &file, "--fit-grid").walls()[0], "[1,1] [9,1] 12 in stone");
}

#[test]
fn a_hairline_gap_leaks_until_it_is_closed() {
    let file = uvtt(&[&[[7.0, 1.0], [7.0, 4.45]], &[[7.0, 4.55], [7.0, 9.0]]], json!({}));
    for (flags, open, barriers) in [("", 1, 0), ("--close-gaps", 0, 1)] {
        let it = Import::of("m.dd2vtt", &file, flags);
        let mut sandbox =
            Sandbox::from_toml(&(it.folder.read("out.toml") + &creature("a", [1, 3], "weapon = 'pistol'")))
                .unwrap();
        let met = sandbox.preview(&Shot::at_square("a", [6, 3])).unwrap().barriers.len();
        assert_eq!((&it.report["gaps_open"], met), (&json!(open), barriers));
    }
}

#[test]
fn every_generation_of_foundry_gives_the_same_scene() {
    // 4200 x 0.25 x (1 / 150) is a hair over 7, so the padding is 8 squares, or 1200 pixels.
    let walls = |sight: &str, [normal, limited]: [u8; 2]| {
        let wall = |row: u16, mut keys: Value| {
            keys["c"] = json!([1350, 1350 + row * 150, 1650, 1350 + row * 150]);
            keys
        };
        vec![
            wall(0, json!({ "move": normal, sight: normal })),
            wall(1, json!({ "move": normal, sight: limited })),
            wall(2, json!({ "move": normal, sight: 0 })),
            wall(3, json!({ "move": 0, sight: normal })),
            wall(4, json!({ "move": normal, sight: normal, "door": 1, "ds": 1 })),
            wall(5, json!({ "move": normal, sight: normal, "door": 2, "ds": 2 })),
        ]
    };
    let grid = json!({ "type": 1, "size": 150, "distance": 1.5, "units": "m" });
    let address = "https://example.invalid/maps/Old%20Inn.webp?v=2";
    let mut storeys = walls("sight", [20, 10]);
    storeys.push(json!({ "c": [1500, 1500, 1500, 1800], "levels": ["loft"] }));
    for mut file in [
        json!({ "grid": 150, "shiftX": -30, "img": address, "walls": walls("sense", [1, 2]) }),
        json!({ "grid": 150, "gridType": 1, "padding": 0.25, "shiftX": -30, "img": address, "walls": walls("sight", [20, 10]) }),
        json!({ "grid": grid, "background": { "src": address, "offsetX": -30 }, "walls": walls("sight", [20, 10]) }),
        json!({ "grid": grid, "shiftX": -30, "walls": storeys, "levels": [{ "_id": "floor", "background": { "src": address } }, { "_id": "loft" }] }),
    ] {
        (file["width"], file["height"]) = (json!(4200), json!(4200));
        let folder = Folder::with("m.json", file.to_string());
        folder.write("old inn.jpg", picture(8, 8, ImageFormat::Jpeg));
        let it = Import::within(folder, "m.json", "--objects-as low");
        assert_eq!(
            (&it.scene["size"], &it.scene["picture"]),
            (&json!([29, 28]), &json!({ "file": "out.jpg", "from": [0.2, 0], "to": [28.2, 28] }))
        );
        let walls = [
            "[1,1] [3,1] 12 in stone",
            "[1,2] [3,2] 12 in stone low",
            "[1,3] [3,3] 12 in stone window",
            "[1,4] [3,4] 1 in wood curtain",
            "[1,5] [3,5] 2 in wood door open",
            "[1,6] [3,6] 2 in wood door locked secret",
        ];
        assert_eq!(it.walls(), walls);
    }
}

#[test]
fn another_scale_is_redrawn_in_five_foot_squares_and_hexes_are_refused() {
    let file = |kind: u8, distance: u16| {
        let grid = json!({ "type": kind, "size": 100, "distance": distance, "units": "ft" });
        json!({ "width": 1000, "height": 500, "padding": 0, "grid": grid, "walls": [{ "c": [100, 100, 350, 100] }] }).to_string()
    };
    let it = Import::of("m.json", file(0, 10), "");
    assert_eq!(
        (&it.scene["size"], it.walls()),
        (&json!([20, 10]), vec!["[2,2] [7,2] 12 in stone".to_owned()])
    );
    assert!(it.notes().contains("gridless") && it.notes().contains("10 ft"));
    assert!(Folder::with("m.json", file(2, 5)).refusal("import m.json -o out.toml").contains("hex"));
    assert!(
        Folder::with("m.json", file(1, 709))
            .refusal("import m.json -o out.toml")
            .contains("limit of 1000 x 1000")
    );
    assert_eq!(Import::of("m.json", file(1, 709), "--scale 5").scene["size"], json!([10, 5]));
}

#[test]
fn a_plain_picture_is_lined_up_by_a_count_or_a_marked_square() {
    let import = |flags| {
        Import::within(Folder::with("p.webp", picture(600, 400, ImageFormat::WebP)), "p.webp", flags).scene
    };
    // The last is a pixel out, as a hand would be.
    for flags in ["--squares 12x8", "--squares 12", "--mark 100,50 150,100", "--mark 300,201 351,251"] {
        assert_eq!(
            import(flags)["picture"],
            json!({ "file": "out.webp", "from": [0, 0], "to": [12, 8] }),
            "{flags}"
        );
    }
    let offset = import("--mark 20,10 70,60");
    assert_eq!((&offset["size"], &offset["picture"]["from"]), (&json!([13, 9]), &json!([0.6, 0.8])));
    assert!(
        Folder::with("p.png", picture(9, 9, ImageFormat::Png))
            .refusal("import p.png -o o.toml")
            .contains("--squares")
    );
}

#[test]
fn a_picture_too_wide_for_a_graphics_card_is_reduced_and_still_covers_the_map() {
    let it = Import::within(
        Folder::with("p.png", picture(16_384, 8, ImageFormat::Png)),
        "p.png",
        "--squares 100x1",
    );
    assert_eq!(image::image_dimensions(it.folder.path().join("out.png")).unwrap(), (8192, 4));
    assert_eq!(it.scene["picture"]["to"], json!([100, 1]));

    // Only its header says that it is vast.
    let mut vast = picture(8, 8, ImageFormat::Jpeg);
    let frame = vast.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    vast[frame + 5..frame + 9].copy_from_slice(&[0x3e, 0x80, 0x3e, 0x80]);
    assert!(
        Folder::with("p.jpg", vast)
            .refusal("import p.jpg --squares 9 -o o.toml")
            .contains("limit of 150 million")
    );
}

#[test]
fn nothing_is_overwritten_unasked_and_the_picture_follows_its_scene() {
    let png = picture(40, 32, ImageFormat::Png);
    let folder =
        Folder::with("m.dd2vtt", uvtt(&[], json!({ "image": BASE64_STANDARD.encode(&png) })).to_string());
    folder.write("out.toml", "precious");
    folder.write("out.png", "also precious");
    assert!(folder.refusal("import m.dd2vtt -o out.toml").contains("--force"));
    assert!(folder.refusal("import m.dd2vtt -o m.dd2vtt --force").contains("name of its own"));
    assert_eq!(folder.read("out.toml"), "precious");
    assert_eq!(folder.json("import m.dd2vtt -o out.toml --force")["picture"], "out-2.png");
    assert_eq!(folder.read("out.png"), "also precious");
    assert!(folder.refusal("render out.toml -o out-2.png").contains("own file or picture"));

    std::fs::create_dir(folder.path().join("later")).unwrap();
    folder.json("run out.toml --rounds 1 -o later/after.toml");
    assert_eq!(std::fs::read(folder.path().join("later/out-2.png")).unwrap(), png);
}

#[test]
fn walls_traced_outside_the_grid_lines_have_not_drifted() {
    for (across, down) in [(4.12, 3.12), (3.12, 3.12), (4.2, 2.2)] {
        let room = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        let it = Import::of(
            "m.dd2vtt",
            uvtt(&[&room.map(|[x, y]| [7.0 + x * across, 5.0 + y * down])], json!({})),
            "",
        );
        assert!(!it.notes().contains("too large"), "{across} {down}");
    }
}

#[test]
fn twins_are_merged_however_they_overlap_and_what_met_one_meets_the_other() {
    let walls = |lines: &[&[[f64; 2]]], rest| Import::of("m.dd2vtt", uvtt(lines, rest), "");
    let long: &[_] = &[[7.0, 1.0], [7.0, 9.0]];
    let twins: [&[_]; 4] = [
        &[[7.01, 1.0], [7.01, 9.0]],
        &[[6.98, 9.0], [7.02, 1.0]],
        &[[7.0, 1.0], [7.01, 4.0], [7.0, 9.0]],
        &[[6.99, 3.0], [6.99, 5.0]],
    ];
    for twin in twins {
        assert_eq!(walls(&[long, twin], json!({})).walls(), ["[5,0] [5,8] 12 in stone"], "{twin:?}");
    }
    let overlapping = walls(&[&[[7.0, 1.0], [7.0, 6.0]], &[[7.01, 4.0], [7.01, 9.0]]], json!({}));
    assert_eq!(overlapping.walls(), ["[5,0] [5,5] 12 in stone", "[5,5] [5.01,8] 12 in stone"]);
    assert_eq!(walls(&[long, &[[7.1, 1.0], [7.1, 9.0]]], json!({})).report["walls"], 2);
    let joined = walls(&[long, &[[7.03, 1.0], [7.03, 9.0]], &[[7.03, 5.0], [10.0, 5.0]]], json!({}));
    assert_eq!([&joined.report["gaps_closed"], &joined.report["gaps_open"]], [1, 0]);

    let door = walls(&[long], json!({ "portals": [{ "bounds": points(&[[7.0, 4.0], [7.0, 5.0]]) }] }));
    assert_eq!(
        door.walls(),
        ["[5,0] [5,3] 12 in stone", "[5,4] [5,8] 12 in stone", "[5,3] [5,4] 2 in wood door"]
    );
    assert!(door.notes().contains("Cut a doorway in 1 wall"));
    let window = walls(
        &[long],
        json!({ "portals": [{ "bounds": points(&[[7.0, 4.0], [7.0, 5.0]]), "closed": false }] }),
    );
    assert!(
        window.walls().len() == 1
            && window.notes().contains("Walled up 1")
            && !window.notes().contains("Took")
    );
}

#[test]
fn a_bad_point_portal_or_light_costs_only_itself() {
    let mut file = uvtt(
        &[&[[3.0, 2.0], [4.0, 2.0], [5.0, 2.0], [6.0, 2.0], [7.0, 2.0]], &[]],
        json!({
            "portals": [null, { "bounds": [] }, { "bounds": points(&[[3.0, 5.0], [4.0, 5.0]]), "closed": "false" }],
            "lights": [7, { "position": { "x": 4, "y": 4 }, "range": 2 }],
        }),
    );
    (file["line_of_sight"][0][3]["x"], file["line_of_sight"][1]) = (Value::Null, json!("none"));
    let it = Import::of("m.dd2vtt", file, "");
    assert_eq!(
        it.walls(),
        ["[1,1] [2,1] 12 in stone", "[2,1] [3,1] 12 in stone", "[1,4] [2,4] 12 in stone window"]
    );
    for said in ["Dropped 3 walls that could not", "Dropped 2 portals", "Dropped 1 light", "Kept 1 light"] {
        assert!(it.notes().contains(said), "{}", it.notes());
    }
}

#[test]
fn another_tools_file_is_refused_for_what_it_is() {
    let files = [
        (r#"{"width":30,"height":20,"tilewidth":16,"layers":[]}"#, "a Tiled map"),
        (r#"{"name":"Inn","width":25,"height":25,"snapping_increment":1}"#, "a Roll20 page"),
        (r#"{"title":"Den","rects":[],"doors":[]}"#, "a One Page Dungeon"),
        (r#"{"header":{},"world":{}}"#, "a Dungeondraft project"),
        (r#"{"name":"Quest","scenes":[{"width":1}]}"#, "a collection of Foundry scenes"),
        (r#"[{"width":100,"height":100,"walls":[]}]"#, "a JSON list"),
        ("{\"width\":100,\"walls\":[]}\n{\"width\":100,\"walls\":[]}", "several documents"),
        (
            r#"{"width":800,"height":600,"grid":50,"shapes":[]}"#,
            "it holds `width`, `height`, `grid`, `shapes`",
        ),
        (r#"{"width":800,"height":600,"walls":[{"x1":0,"y1":0,"x2":9,"y2":9}]}"#, "its walls have no `c`"),
        ("GIF89a", "in GIF format"),
    ];
    for (file, what) in files {
        let message = Folder::with("m.json", file).refusal("import m.json -o out.toml");
        assert!(message.contains(what), "{message}");
    }
}

#[test]
fn clear_pixels_stay_clear_when_a_picture_is_reduced() {
    let wide = image::RgbaImage::from_fn(9000, 100, |x, _| {
        if x < 4500 { [255, 0, 255, 0] } else { [0, 200, 0, 255] }.into()
    });
    let folder = Folder::with("unused", "");
    wide.save(folder.path().join("p.webp")).unwrap();
    let it = Import::within(folder, "p.webp", "--squares 90");
    let reduced =
        image::open(it.folder.path().join(it.report["picture"].as_str().unwrap())).unwrap().into_rgba8();
    assert_eq!((reduced[(9, 9)][3], reduced[(8000, 9)].0), (0, [0, 200, 0, 255]));
    assert!(reduced.pixels().all(|it| it[0] == 0) && it.scene["picture"]["to"] == json!([90, 1]));
}
