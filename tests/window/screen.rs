//! The window, the mouse and keys, and what is on the screen.

use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

const WIDTH: usize = 1280;
/// The part of the screen that the panels leave.
const MAP: [std::ops::Range<usize>; 2] = [205..935, 40..540];

/// There is one screen, so the tests take turns.
static SCREEN: Mutex<()> = Mutex::new(());

pub struct Window {
    process: Child,
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    /// Returns once a red token is on the map.
    pub fn open(scene: &Path) -> Self {
        let turn = SCREEN.lock().unwrap_or_else(PoisonError::into_inner);
        eventually("an empty screen", || pixels(red_token).is_empty().then_some(()));
        // Off the map, or the window would open with an aim. Xvfb forgets this unless it is given `-noreset`.
        xdotool("mousemove 100 650");
        let mut command = Command::new(env!("CARGO_BIN_EXE_throughshot"));
        command.arg(scene).args(["--seed", "1"]).env("XDG_DATA_HOME", scene.parent().unwrap());
        let window = Self { process: command.spawn().unwrap(), _turn: turn };
        eventually("a red token", || (pixels(red_token).len() > 10).then_some(()));
        xdotool("search --name Throughshot windowfocus");
        window.settle();
        window
    }

    /// Each click waits for the one before it to be drawn, however slow the machine.
    pub fn click(&self, places: &[[usize; 2]]) {
        for [x, y] in places {
            xdotool(&format!("mousemove {x} {y}"));
            self.settle();
            xdotool("mousedown 1 sleep 0.2 mouseup 1");
            self.settle();
        }
    }

    fn settle(&self) {
        eventually("the window settle", || {
            let before = self.time_spent();
            sleep(Duration::from_millis(200));
            (self.time_spent() == before).then_some(())
        });
    }

    /// The processor time that it has had, as Linux counts it.
    pub fn time_spent(&self) -> Vec<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.process.id())).unwrap();
        status.split(' ').skip(13).take(2).map(String::from).collect()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn run(program: &str, words: &str) -> Vec<u8> {
    Command::new(program)
        .args(words.split(' '))
        .output()
        .unwrap_or_else(|error| panic!("{program}: {error}"))
        .stdout
}

pub fn xdotool(words: &str) {
    run("xdotool", words);
    sleep(Duration::from_millis(400));
}

/// Waits on the outcome, so that a slow machine passes too.
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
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
pub fn pixels(wanted: fn([i32; 3]) -> bool) -> Vec<[usize; 2]> {
    let screen = run("import", "-window root -depth 8 rgb:-");
    let places = MAP[1].clone().flat_map(|y| MAP[0].clone().map(move |x| [x, y]));
    places
        .filter(|[x, y]| {
            screen.get((y * WIDTH + x) * 3..).is_some_and(|rgb| wanted([0, 1, 2].map(|n| rgb[n].into())))
        })
        .collect()
}

pub fn middle_of(what: &str, colour: fn([i32; 3]) -> bool) -> [usize; 2] {
    let found = eventually(what, || Some(pixels(colour)).filter(|found| found.len() > 100));
    [0, 1].map(|axis| found.iter().map(|place| place[axis]).sum::<usize>() / found.len())
}

pub fn red_token([r, g, b]: [i32; 3]) -> bool {
    (r - 226).abs() + (g - 88).abs() + (b - 44).abs() < 20
}

/// Saves until the file is as wanted.
pub fn saved(what: &str, path: &Path, is_wanted: impl Fn(&toml::Table) -> bool) -> toml::Table {
    eventually(what, || {
        xdotool("key ctrl+s");
        std::fs::read_to_string(path).unwrap().parse().ok().filter(&is_wanted)
    })
}
