//! On a desktop. `page_tests.rs` has a page's.

use std::time::Duration;

use bevy::prelude::*;

use crate::grid::Square;
use crate::gui::host::testing::{Gui, picture};

pub(super) const KEEP: &str = r#"# Notes for Friday.
name = "Keep"
size = [10, 5]
creature = [{ id = "sal", at = [1, 1] }]
"#;

pub(super) const HOUSE: &str = "extends = 'flintlock'\nname = 'Ours'\n";

pub(super) fn furnished() -> String {
    format!("rules = 'house.toml'\npicture = {{ file = 'map.png' }}\n{KEEP}")
}

/// Ten squares by five, with one wall and a picture of this width.
pub(super) fn tabletop_map(width: u32) -> Vec<u8> {
    use base64::prelude::*;
    let resolution = serde_json::json!({ "map_origin": { "x": 0, "y": 0 }, "map_size": { "x": 10, "y": 5 }, "pixels_per_grid": width / 10 });
    let wall = serde_json::json!([{ "x": 4, "y": 0 }, { "x": 4, "y": 5 }]);
    let image = BASE64_STANDARD.encode(picture(width));
    serde_json::json!({ "format": 0.3, "resolution": resolution, "line_of_sight": [wall], "portals": [], "image": image })
        .to_string()
        .into()
}

pub(super) fn move_sal(gui: &mut Gui, to: [i32; 2]) {
    gui.click("Select");
    gui.drag(&[sal(gui), to]);
    assert_eq!(sal(gui), to);
}

pub(super) fn sal(gui: &Gui) -> [i32; 2] {
    gui.piece("sal").place.at.into()
}

/// In the file browser, under the name that it offers.
fn accept_the_name(gui: &mut Gui) {
    gui.click(&gui.text_with("  Save"));
}

#[test]
fn save_keeps_the_comments_and_counts_what_was_still_being_typed() {
    let mut gui = Gui::with_scene(KEEP);
    move_sal(&mut gui, [3, 3]);
    assert_eq!(gui.title(), "Keep* - Throughshot");
    gui.type_into("Name", "Tower");
    gui.press("Ctrl+s");
    let saved = gui.read("scene.toml");
    assert!(
        saved.starts_with("# Notes for Friday.\nname = \"Tower\"") && saved.contains("[3, 3]"),
        "{saved}"
    );
    assert_eq!(gui.title(), "Tower - Throughshot");
}

#[test]
fn leaving_with_changes_asks_and_save_first_saves_then_leaves() {
    let mut gui = Gui::with_scene(KEEP);
    move_sal(&mut gui, [3, 3]);
    gui.click_all(&["Examples", "Hold the bridge", "Cancel"]);
    gui.close_window();
    assert_eq!(gui.app.should_exit(), None);
    gui.settle();
    gui.click_all(&["Cancel", "Examples", "Hold the bridge", "Save first"]);
    assert_eq!(gui.title(), "Hold the bridge - Throughshot");
    gui.click("File");
    gui.click(&gui.text_with("Recent"));
    gui.click("scene.toml");
    assert_eq!(sal(&gui), [3, 3]);
    gui.close_window();
    assert_eq!(gui.app.should_exit(), Some(AppExit::Success));
}

#[test]
fn a_file_that_another_program_changed_is_not_overwritten_without_asking() {
    let mut gui = Gui::with_scene(KEEP);
    move_sal(&mut gui, [3, 3]);
    gui.write("scene.toml", KEEP.replace("Keep", "Theirs"));
    gui.press("Ctrl+s");
    assert!(gui.read("scene.toml").contains("Theirs"));
    gui.click("Overwrite it");
    assert!(gui.read("scene.toml").contains("[3, 3]"));
}

#[test]
fn a_bad_file_is_refused_and_the_open_scene_stays() {
    let mut gui =
        Gui::with_files(&[("scene.toml", KEEP.as_bytes()), ("bad.toml", b"size = [4, 4]\nwal = 1")]);
    gui.drop_files(&["bad.toml"]);
    gui.text_with("bad.toml:2");
    gui.click("Close");
    assert_eq!(gui.title(), "Keep - Throughshot");
}

#[test]
fn an_import_follows_its_choices_through_undo_and_is_saved_with_its_picture() {
    let mut gui = Gui::with_files(&[("scene.toml", KEEP.as_bytes()), ("crypt.dd2vtt", &tabletop_map(700))]);
    let inches = |gui: &Gui| gui.scene().walls.iter().next().unwrap().1.fabric.thickness.to_string();
    gui.drop_files(&["crypt.dd2vtt"]);
    gui.fill("Thickness", "7 in");
    gui.press("Ctrl+z");
    gui.click("Undo");
    assert_eq!((inches(&gui), gui.picture_width()), ("7 in".into(), Some(700)));
    gui.click("Done");
    gui.press("Ctrl+s");
    accept_the_name(&mut gui);
    let saved = crate::disk::open_scene(&gui.path("crypt.toml")).unwrap();
    assert_eq!(
        saved.picture(&saved.scene.setting.picture.as_ref().unwrap().file).unwrap().pixels,
        [700, 350]
    );
}

#[test]
fn an_imports_pillars_are_made_as_its_walls_are() {
    let mut map: serde_json::Value = serde_json::from_slice(&tabletop_map(700)).unwrap();
    map["objects_line_of_sight"] = serde_json::json!([[{ "x": 7, "y": 1 }, { "x": 7, "y": 2 }]]);
    let map = map.to_string();
    let mut gui = Gui::with_files(&[("scene.toml", KEEP.as_bytes()), ("crypt.dd2vtt", map.as_bytes())]);
    gui.drop_files(&["crypt.dd2vtt"]);
    gui.fill("Thickness", "7 in");
    let scene = gui.scene();
    let inches: Vec<_> = scene.walls.iter().map(|(_, wall)| wall.fabric.thickness.to_string()).collect();
    assert_eq!(inches, ["7 in"; 2]);
}

#[test]
fn a_plain_picture_is_lined_up_by_a_box_around_one_square() {
    let mut gui = Gui::with_files(&[("scene.toml", KEEP.as_bytes()), ("field.png", &picture(700))]);
    gui.drop_files(&["field.png"]);
    assert_eq!(gui.scene().walls.size.width, 10);
    gui.drag(&[(1.0, 1.0), (1.5, 1.5)]);
    assert_eq!(gui.scene().walls.size.width, 20);
}

#[test]
fn work_is_recovered_after_a_kill_however_soon_and_however_often() {
    let mut gui = Gui::with_files(&[("scene.toml", KEEP.as_bytes()), ("crypt.dd2vtt", &tabletop_map(700))]);
    gui.drop_files(&["crypt.dd2vtt"]);
    gui.click("Done");
    gui.click_map([2, 2]);
    for _ in 0..2 {
        gui = gui.kill_and_restart();
        gui.click("Recover it");
        assert_eq!((gui.piece("soldier").place.at, gui.picture_width()), (Square::new(2, 2), Some(700)));
    }
    gui = gui.kill_and_restart();
    gui.click("Throw it away");
    assert!(!gui.kill_and_restart().sees("unsaved work"));
}

#[test]
fn work_that_the_first_release_left_unsaved_is_recovered() {
    let gui = Gui::with_files(&[("scene.toml", KEEP.as_bytes()), ("house.toml", HOUSE.as_bytes())]);
    let kept = serde_json::json!({ "name": "Keep", "path": gui.path("scene.toml"), "stamp": 1, "text": furnished(), "is_saved": false });
    gui.write("own/unsaved-01.json", kept.to_string());
    gui.write("own/unsaved-01.picture", picture(700));
    let mut gui = gui.kill_and_restart();
    gui.click("Recover it");
    assert_eq!((&*gui.scene().rules.book().name, gui.picture_width()), ("Ours", Some(700)));
}

#[test]
fn a_copy_to_share_opens_whole_elsewhere_and_is_recovered_whole() {
    let mut gui = Gui::with_files(&[
        ("scene.toml", furnished().as_bytes()),
        ("house.toml", HOUSE.as_bytes()),
        ("map.png", &picture(700)),
    ]);
    gui.click_all(&["File", "Save a copy to share…"]);
    accept_the_name(&mut gui);
    let mut friend = Gui::with_files(&[("scene.zip", &std::fs::read(gui.path("scene.zip")).unwrap())]);
    move_sal(&mut friend, [3, 3]);
    std::fs::remove_file(friend.path("scene.zip")).unwrap();
    friend = friend.kill_and_restart();
    friend.click("Recover it");
    assert_eq!(
        (&*friend.scene().rules.book().name, friend.picture_width(), sal(&friend)),
        ("Ours", Some(700), [3, 3])
    );
}

#[test]
fn it_says_so_until_saved_when_no_copy_can_be_kept() {
    let mut gui = Gui::with_scene(KEEP);
    std::fs::remove_dir_all(gui.path("own")).unwrap();
    move_sal(&mut gui, [3, 3]);
    gui.wait(Duration::from_secs(10));
    gui.text_with("A crash would lose this work");
    gui.click("Save it");
    assert!(gui.read("scene.toml").contains("[3, 3]") && !gui.sees("A crash"));
}

#[test]
fn house_rules_are_read_again_when_their_file_changes() {
    let mut gui = Gui::with_files(&[
        ("scene.toml", format!("rules = 'house.toml'\n{KEEP}").as_bytes()),
        ("house.toml", HOUSE.as_bytes()),
    ]);
    gui.write("house.toml", "extends = 'flintlok'");
    gui.wait_for("The last good rules stay in force");
    gui.write("house.toml", HOUSE.replace("Ours", "Revised"));
    gui.wait_for("Revised");
    assert_eq!((gui.title(), gui.sees("last good rules")), ("Keep - Throughshot", false));
}

#[test]
fn export_writes_the_diagram() {
    let mut gui = Gui::with_scene(KEEP);
    gui.press("Ctrl+Shift+e");
    gui.click_all(&["Diagram, SVG", "For the players", "Export…"]);
    accept_the_name(&mut gui);
    let svg = gui.read("scene-players.svg");
    assert!(svg.contains("<svg") && svg.contains("Keep"), "{svg}");
}

#[test]
fn the_import_panel_picks_a_storey() {
    let map = r#"{ "width": 1000, "height": 600, "padding": 0, "grid": { "size": 100, "distance": 5, "units": "ft" },
        "flags": { "levels": { "sceneLevels": [[0, 9, "Hall"], [10, 19, "Gallery"]] } }, "walls": [
        { "c": [200, 0, 200, 600], "flags": { "wall-height": { "bottom": 0, "top": 9 } } },
        { "c": [700, 0, 700, 600], "flags": { "wall-height": { "bottom": 10, "top": 16 } } }] }"#;
    let mut gui = Gui::blank();
    gui.write("keep.json", map);
    gui.drop_files(&["keep.json"]);
    let walls = |gui: &Gui| {
        Vec::from_iter(
            gui.scene().walls.iter().map(|(_, it)| (it.from.square().x, it.height.map(|it| it.as_feet()))),
        )
    };
    gui.wait_for("Left out: Gallery");
    assert_eq!(walls(&gui), [(2, None)]);
    gui.click("Gallery");
    gui.wait_for("Left out: Hall");
    assert_eq!(walls(&gui), [(7, Some(6.0))]);
    gui.click("Done");
    gui.press("Ctrl+Shift+e");
    gui.click("Universal VTT");
    assert!(gui.sees("1 wall will reach from floor to ceiling"));
}

#[test]
fn a_foundry_scene_is_exported_for_the_gm_with_a_list_of_what_to_do_and_what_is_lost() {
    let mut gui = Gui::with_scene(&format!("{KEEP}block = [{{ at = [5, 2] }}]"));
    gui.press("Ctrl+Shift+e");
    gui.click_all(&["Foundry scene", "For the GM"]);
    gui.text_with("Wrote 1 solid block as walls");
    gui.click("Export…");
    accept_the_name(&mut gui);
    gui.wait_for("Put scene-gm.png in Foundry's Data folder");
    assert!(
        gui.sees("the GM's version")
            && gui.read("scene-gm.json").contains("sal")
            && gui.path("scene-gm.png").exists()
    );
}

#[test]
fn a_map_that_is_a_turned_tile_is_shown_as_one_picture_under_its_tokens() {
    let map = r#"{ "width": 1000, "height": 1000, "padding": 0, "grid": 100,
        "tiles": [{ "x": 0, "y": 250, "width": 1000, "height": 500, "rotation": 90, "img": "art/floor.png" }],
        "tokens": [{ "name": "Ogre", "x": 0, "y": 0 }] }"#;
    let mut gui = Gui::with_files(&[
        ("scene.toml", KEEP.as_bytes()),
        ("m.json", map.as_bytes()),
        ("floor.png", &picture(700)),
    ]);
    gui.drop_files(&["m.json"]);
    gui.text_with("from the bestiary: Ogre");
    let shown = gui.scene().setting.picture.clone().unwrap();
    assert_eq!((gui.picture_width(), shown.from.in_squares()), (Some(350), [2.5, 0.0]));
}

#[test]
fn a_gif_is_called_a_gif() {
    let mut gui = Gui::example("gatehouse");
    gui.write("map.gif", b"GIF89a\x01\x00\x01\x00\x80\xff");
    gui.drop_files(&["map.gif"]);
    gui.text_with("this is a GIF picture");
}
