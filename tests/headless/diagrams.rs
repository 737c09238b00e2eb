//! `render`, and what it keeps from the players.

use resvg::usvg::roxmltree::Document;

use crate::support::*;

fn render(scene: &str, flags: &str) -> String {
    let folder = Folder::with("s.toml", scene);
    folder.json(&format!("render s.toml {flags} -o d.svg"));
    folder.read("d.svg")
}

fn words(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| Some(node.text()?.trim().into()))
        .collect()
}

#[test]
fn a_diagram_has_the_reasons_the_odds_and_a_legend() {
    let scene = text(
        "fifth-war",
        &(gunner("shoulderarm", "") + &foe("orc", 8, 20) + &wall("w", 5.0, "wood", "6 in")),
    );
    let preview = Folder::with("s.toml", &scene).json("preview s.toml --by gunner --at orc");
    let said = words(&render(&scene, "--by gunner --at orc")).join(" ");
    let damage = format!("{:.1}", preview["targets"][0]["mean_damage"].as_f64().unwrap());
    for wanted in [
        preview["barriers"][0]["reason"].as_str().unwrap(),
        &damage,
        "LEGEND",
        "Pierced",
        "Wood",
        "orc · 20 hp",
    ] {
        assert!(said.contains(wanted), "{wanted} is not in {said}");
    }
}

#[test]
fn names_stay_text() {
    let name = "</text><script>&\"Ünï 竜";
    let scene =
        format!("name = '{name}'\nsize = [5, 5]\n{}", creature("a", [1, 1], "name = \"<b>\\u0001&amp\""));
    let svg = render(&scene, "");
    assert!(words(&svg).contains(&name.to_owned()) && words(&svg).contains(&"<b> &amp · 10 hp".to_owned()));
    assert!(!svg.contains("<script"));
}

#[test]
fn the_players_diagram_is_the_same_to_the_byte_whatever_the_secrets_are() {
    let known = |foe_keys: &str, keg_keys: &str| {
        "players = 'us'\n".to_owned()
            + &gunner("shoulderarm", "side = 'us'")
            + &creature("foe", [7, 10], &format!("side = 'them'; {foe_keys}"))
            + &creature("friend", [9, 10], "side = 'us'")
            + &object("keg", "flintlock/barrel", [11, 10], keg_keys)
    };
    let stretch = |from: u8, to: u8, keys: &str| {
        table("wall", &format!("from = [12, {from}]; to = [12, {to}]; {keys}"))
    };
    let plain = known("hp = 12; ac = 11", "") + &stretch(0, 21, "thickness = 12");
    let full_of_secrets = known("hp = 137; ac = 19; saves = { reflex = 9 }", "fuse = 3")
        + &stretch(0, 8, "id = 'weak-spot'; thickness = 40")
        + &stretch(8, 9, "kind = 'door'; secret = true; locked = true; material = 'metal'")
        + &stretch(9, 21, "thickness = 30")
        + &object("trap", "flintlock/barrel", [10, 12], "hidden = true")
        + &creature("assassin", [5, 10], "side = 'guild'; hidden = true");
    let [plain, full_of_secrets] = [plain, full_of_secrets].map(|rest| text("fifth-war", &rest));
    for shot in ["", "--by gunner --at foe", "--detonate keg"] {
        let flags = format!("{shot} --player");
        assert!(render(&plain, &flags) == render(&full_of_secrets, &flags), "{shot}");
        assert!(render(&plain, shot) != render(&full_of_secrets, shot), "{shot}");
    }
    assert!(render(&full_of_secrets, "--detonate trap --player") == render(&plain, "--player"));
    let folder = Folder::with("s.toml", &full_of_secrets);
    let told = folder.run("render s.toml --by gunner --at assassin --player -o d.svg").out;
    assert!(folder.read("d.svg") == render(&plain, "--player") && told.contains("assassin is hidden"));

    let said = words(&render(&full_of_secrets, "--by gunner --at foe --player"));
    assert!(
        said.contains(&"Stone: stopped".into())
            && said.contains(&"friend · 10 hp".into())
            && said.contains(&"foe".into()),
        "{said:?}"
    );
}

#[test]
fn a_printed_square_is_one_inch_and_a_picture_lies_where_the_scene_says() {
    let folder =
        Folder::with("s.toml", "size = [6, 5]\npicture = { file = 'p.png', from = [1, 1], to = [4, 3] }");
    folder.write("p.png", crate::maps::picture(30, 20, image::ImageFormat::Png));
    folder.json("render s.toml --print -o d.png");
    let file = std::io::BufReader::new(std::fs::File::open(folder.path().join("d.png")).unwrap());
    let per_inch =
        f64::from(png::Decoder::new(file).read_info().unwrap().info().pixel_dims.unwrap().xppu) * 0.0254;
    let drawn = image::open(folder.path().join("d.png")).unwrap().into_rgb8();
    let green: Vec<_> = drawn
        .enumerate_pixels()
        .filter(|(.., it)| it[1] > 100 && it[0] < 30)
        .map(|(x, y, _)| [x, y])
        .collect();
    for (axis, inches) in [(0, 3.0), (1, 2.0)] {
        let along = || green.iter().map(|place| place[axis]);
        let span = f64::from(along().max().unwrap() - along().min().unwrap());
        assert!((span / per_inch - inches).abs() < 0.02, "{span} pixels at {per_inch} to an inch");
    }

    std::fs::remove_file(folder.path().join("p.png")).unwrap();
    assert!(folder.run("render s.toml -o d.svg").out.contains("Left out the scene's picture"));
    assert!(folder.refusal("render s.toml -o d.gif").contains(".svg or .png"));
}

#[test]
fn the_templates_cover_the_squares_that_a_hand_would_count() {
    let folder = Folder::with("s.toml", "size = [30, 30]\n[rulings]\ndiagonals = '5-10-5'");
    let covered = |length: u8, template: &str, towards: &str| {
        let flags = format!("--burst {length} --corner 10,10 --template {template} --towards {towards}");
        folder.json(&format!("preview s.toml {flags}"))["squares"].as_array().unwrap().len()
    };
    // A quarter of the bursts of 24 and 96 squares.
    assert_eq!([covered(15, "quarter", "11,11"), covered(30, "quarter", "9,11")], [6, 24]);
    // Rows whose centres are 1.5, 2.5, 3.5, 4.5 and 5.5 squares out hold 2, 2, 4, 4 and 6.
    assert_eq!(covered(30, "cone", "15,10"), 18);
    // Diagonals count 5, 15, 20 and 30 ft.
    assert_eq!([covered(30, "line", "10,15"), covered(30, "line", "12,12")], [6, 4]);
}

#[test]
fn a_secret_door_looks_like_the_wall_that_it_is_in_and_not_one_that_meets_it() {
    let wall = |from: [u8; 2], to: [u8; 2], keys: &str| {
        table("wall", &format!("from = {from:?}; to = {to:?}; {keys}"))
    };
    let stone = format!("size = [9, 5]\n{}{}", wall([4, 0], [4, 2], ""), wall([5, 0], [5, 2], ""));
    let (wood, door) = ("material = 'wood'", wall([4, 2], [5, 2], "kind = 'door'; secret = true"));
    let secret = stone.clone() + &door + &wall([0, 2], [4, 2], wood) + &wall([5, 2], [9, 2], wood);
    assert!(render(&secret, "--player") == render(&(stone + &wall([0, 2], [9, 2], wood)), "--player"));

    // As one that was drawn by hand is imported: a little out of line, with slivers to close the gaps.
    let ends = wall([0, 2], [4, 2], wood) + &wall([5, 2], [9, 2], wood);
    let by_hand = table("wall", "from = [4, 2.02]; to = [5.05, 1.98]; kind = 'door'; secret = true")
        + &table("wall", "from = [4, 2]; to = [4, 2.02]");
    let whole = format!("size = [9, 5]\n{}", wall([0, 2], [9, 2], wood));
    assert!(render(&format!("size = [9, 5]\n{ends}{by_hand}"), "--player") == render(&whole, "--player"));

    let blocks = |row: &str| format!("map = '''\n.........\n.........\n{row}\n.........'''\n");
    assert!(render(&(blocks("####.####") + &door), "--player") == render(&blocks("#########"), "--player"));
}

#[test]
fn a_photo_is_drawn_upright_as_the_window_shows_it() {
    use image::ImageEncoder;
    let photo = image::RgbImage::from_fn(80, 40, |x, y| {
        if x < 20 && y < 20 { [255, 0, 0] } else { [0, 0, 255] }.into()
    });
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
    // One tag, which says to turn it a quarter clockwise.
    encoder
        .set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".to_vec())
        .unwrap();
    photo.write_with_encoder(encoder).unwrap();
    let folder = Folder::with("s.toml", "size = [2, 4]\npicture = { file = 'p.jpg' }");
    folder.write("p.jpg", bytes);
    folder.json("render s.toml -o d.png");
    let drawn = image::open(folder.path().join("d.png")).unwrap().into_rgb8();
    assert_eq!([(90, 90), (210, 90)].map(|at| drawn[at][0] > 200), [false, true]);
}

#[test]
fn letters_that_no_font_has_are_named() {
    // No font has this unassigned one, whatever the computer has for Chinese.
    let notes = |name: &str| {
        Folder::with("s.toml", format!("name = '{name}'\nsize = [2, 2]")).json("render s.toml -o d.png")["notes"].to_string()
    };
    assert!(notes("A\u{3fffd}").contains("No font here has \u{3fffd},"), "{}", notes("A\u{3fffd}"));
    assert_eq!(notes("Große Halle, Привет"), "[]");
}
