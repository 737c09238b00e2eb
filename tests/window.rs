//! Drives the real window with real mouse and key input. It needs an X display of 1280 x 720, a graphics
//! driver, `xdotool` and ImageMagick, so it is ignored unless asked for. `.ci/run` runs it under Xvfb.

use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

const WIDTH: usize = 1280;
/// The part of the screen that the panels leave.
const MAP: [std::ops::Range<usize>; 2] = [205..935, 40..540];

const SCENE: &str = r#"size = [12, 7]
creature = [
    { id = "gunner", at = [1, 3], side = "blue", weapon = "realms/blunderbuss" },
    { id = "target", at = [10, 3], side = "red", hp = 1 },
]
"#;

struct Window(Child);

impl Window {
    /// The processor time that it has had, as Linux counts it.
    fn time_spent(&self) -> Vec<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        status.split(' ').skip(13).take(2).map(String::from).collect()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn run(program: &str, words: &str) -> Vec<u8> {
    Command::new(program)
        .args(words.split(' '))
        .output()
        .unwrap_or_else(|error| panic!("{program}: {error}"))
        .stdout
}

fn xdotool(words: &str) {
    run("xdotool", words);
    sleep(Duration::from_millis(400));
}

/// Waits on the outcome, so that a slow machine passes too.
fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "never saw {what}");
        sleep(Duration::from_millis(200));
    }
}

/// The places on the map that have a colour.
fn pixels(wanted: fn([i32; 3]) -> bool) -> Vec<[usize; 2]> {
    let screen = run("import", "-window root -depth 8 rgb:-");
    let places = MAP[1].clone().flat_map(|y| MAP[0].clone().map(move |x| [x, y]));
    places
        .filter(|[x, y]| {
            screen.get((y * WIDTH + x) * 3..).is_some_and(|rgb| wanted([0, 1, 2].map(|n| rgb[n].into())))
        })
        .collect()
}

fn middle_of(what: &str, colour: fn([i32; 3]) -> bool) -> [usize; 2] {
    let found = eventually(what, || Some(pixels(colour)).filter(|found| found.len() > 100));
    [0, 1].map(|axis| found.iter().map(|place| place[axis]).sum::<usize>() / found.len())
}

fn red_token([r, g, b]: [i32; 3]) -> bool {
    (r - 226).abs() + (g - 88).abs() + (b - 44).abs() < 20
}

fn footprint([r, g, b]: [i32; 3]) -> bool {
    r > 150 && g > 115 && r > g + 25 && g > b + 30
}

#[test]
#[ignore = "needs a display"]
fn aim_fire_undo_and_export_with_the_mouse_and_keys() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    std::fs::write(&path, SCENE).unwrap();
    // Off the map, or the window would open with an aim. Xvfb forgets this unless it is given `-noreset`.
    xdotool("mousemove 100 650");
    let window = Window(
        Command::new(env!("CARGO_BIN_EXE_throughshot"))
            .arg(&path)
            .args(["--seed", "1"])
            .env("XDG_DATA_HOME", folder.path())
            .spawn()
            .unwrap(),
    );
    let saved_hp = |what: &str, wanted: fn(i64) -> bool| {
        eventually(what, || {
            xdotool("key ctrl+s");
            let saved: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
            saved["creature"][1]["hp"].as_integer().filter(|hp| wanted(*hp))
        })
    };

    let [x, y] = middle_of("the target's token", red_token);
    assert!(pixels(footprint).len() < 2_000, "nothing is aimed at yet");
    xdotool("search --name Throughshot windowfocus");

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
        image::open(folder.path().join("scene-diagram.png")).ok()
    });
}
