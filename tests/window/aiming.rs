//! A single shot.

use std::thread::sleep;
use std::time::Duration;

use crate::screen::*;

const SCENE: &str = r#"size = [12, 7]
creature = [
    { id = "gunner", at = [1, 3], side = "blue", weapon = "realms/blunderbuss" },
    { id = "target", at = [10, 3], side = "red", hp = 1 },
]
"#;

fn footprint([r, g, b]: [i32; 3]) -> bool {
    r > 150 && g > 115 && r > g + 25 && g > b + 30
}

#[test]
#[ignore = "needs a display"]
fn aim_fire_undo_and_export_with_the_mouse_and_keys() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    std::fs::write(&path, SCENE).unwrap();
    let window = Window::open(&path);
    let saved_hp = |what: &str, wanted: fn(i64) -> bool| {
        saved(what, &path, |scene| scene["creature"][1]["hp"].as_integer().is_some_and(wanted))
    };

    let [x, y] = middle_of("the target's token", red_token);
    assert!(pixels(footprint).len() < 2_000, "nothing is aimed at yet");

    xdotool(&format!("mousemove {x} {y}"));
    eventually("the footprint", || (pixels(footprint).len() > 20_000).then_some(()));

    // As a GM does it: a pause for thought, in which the window sleeps, then a press that takes a moment.
    sleep(Duration::from_secs(4));
    xdotool("mousedown 1 sleep 0.2 mouseup 1");
    saved_hp("the target lose its hit point", |hp| hp <= 0);
    eventually("the target's token go grey", || (pixels(red_token).len() < 10).then_some(()));

    xdotool("key ctrl+z");
    saved_hp("the shot undone", |hp| hp == 1);
    eventually("the target's token come back", || (pixels(red_token).len() > 100).then_some(()));

    xdotool("mousemove 100 650");
    eventually("the window fall idle", || {
        let before = window.time_spent();
        sleep(Duration::from_secs(1));
        (window.time_spent() == before).then_some(())
    });

    xdotool("key ctrl+shift+e");
    eventually("the dialog dim the map", || (pixels(red_token).len() < 10).then_some(()));
    let [x, y] = middle_of("the Export button", |colour| colour == [255, 184, 48]);
    xdotool(&format!("mousemove {x} {y}"));
    xdotool("click 1");
    eventually("the diagram", || {
        xdotool("key Return");
        image::open(folder.path().join("scene-gm.png")).ok()
    });
}
