//! Scenes from a few lines, and the program run on them.

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use throughshot::{Outcome, Preview, Purpose, Sandbox, Shot};

/// A 40 x 21 scene. `rest` is more TOML.
pub fn text(rules: &str, rest: &str) -> String {
    format!("rules = \"{rules}\"\nsize = [40, 21]\n{rest}")
}

pub fn scene(rules: &str, rest: &str) -> Sandbox {
    Sandbox::from_toml(&text(rules, rest)).unwrap_or_else(|problem| panic!("{problem}"))
}

/// `keys` are separated by semicolons.
pub fn table(kind: &str, keys: &str) -> String {
    format!("[[{kind}]]\n{}\n", keys.replace(';', "\n"))
}

pub fn creature(id: &str, [x, y]: [i32; 2], keys: &str) -> String {
    table("creature", &format!("id = '{id}'; at = [{x}, {y}]; {keys}"))
}

/// At [2, 10], with 30 hp and +5 to attack.
pub fn gunner(weapon: &str, keys: &str) -> String {
    creature("gunner", [2, 10], &format!("hp = 30; attack = 5; weapon = '{weapon}'; {keys}"))
}

/// In the gunner's row, with AC 15.
pub fn foe(id: &str, x: i32, hp: i32) -> String {
    creature(id, [x, 10], &format!("hp = {hp}; ac = 15"))
}

pub fn object(id: &str, kind: &str, [x, y]: [i32; 2], keys: &str) -> String {
    table("object", &format!("id = '{id}'; kind = '{kind}'; at = [{x}, {y}]; {keys}"))
}

/// `gun` at [2, 10], with its gunner beside it.
pub fn crewed(kind: &str, keys: &str) -> String {
    creature("gunner", [2, 9], "hp = 30; attack = 5")
        + &object("gun", kind, [2, 10], &format!("crew = ['gunner']; {keys}"))
}

/// From the top of the map to the bottom.
pub fn wall(id: &str, x: f64, material: &str, thickness: &str) -> String {
    table(
        "wall",
        &format!(
            "id = '{id}'; from = [{x}, 0]; to = [{x}, 21]; material = '{material}'; thickness = '{thickness}'"
        ),
    )
}

/// `misfire=90 attack=12,17`.
pub fn dice(typed: &str) -> Vec<(Purpose, u32)> {
    let pairs = typed.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs
        .flat_map(|(purpose, values)| {
            values.split(',').map(|value| (purpose.parse().unwrap(), value.parse().unwrap()))
        })
        .collect()
}

pub fn fire(sandbox: &mut Sandbox, by: &str, at: &str, typed: &str) -> Outcome {
    sandbox.fire(&Shot::at(by, at), &dice(typed)).unwrap()
}

pub fn preview(rules: &str, rest: &str, by: &str, at: &str) -> Preview {
    scene(rules, rest).preview(&Shot::at(by, at)).unwrap()
}

pub fn told(outcome: &Outcome) -> Vec<&str> {
    outcome.events.iter().map(|event| event.text.as_str()).collect()
}

#[track_caller]
pub fn assert_close(got: f64, want: f64) {
    assert!((got - want).abs() < 1e-9, "got {got}, wanted {want}");
}

/// A scratch folder that the program runs in.
pub struct Folder(TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(name: &str, text: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write(name, text);
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_throughshot"));
        command
            .current_dir(self.path())
            .args(words.split_whitespace())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, words: &str) -> Run {
        let output = self.command(words).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        let run = self.run(&format!("{words} --json"));
        assert_eq!(run.code, 0, "{}", run.err);
        serde_json::from_str(&run.out).unwrap()
    }

    /// The message of a command that must exit with 2.
    #[track_caller]
    pub fn refusal(&self, words: &str) -> String {
        let run = self.run(words);
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{}", run.err);
        run.err
    }
}

/// The sentences of a command's events.
pub fn texts(report: &Value) -> Vec<&str> {
    report["events"].as_array().unwrap().iter().map(|event| event["text"].as_str().unwrap()).collect()
}

/// The entry of a JSON list that has this id.
#[track_caller]
pub fn by_id<'a>(list: &'a Value, id: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|entry| entry["id"] == id).unwrap()
}

/// No recoil, deafness or misfire gets in the way.
pub const SMOOTH: &str = "--roll misfire=90,90,90,90 --roll save=20,20,20,20,20,20,20,20,20,20,20,20";

pub fn order(by: &str, keys: &str) -> String {
    table("order", &format!("by = '{by}'; {keys}"))
}

pub fn volley(by: &str, keys: &str) -> String {
    order(by, &format!("do = 'fire'; at = 'a'; repeat = true; {keys}")) + &foe("a", 8, 9000)
}

/// The first `hands` of three, around a gun at [2, 10].
pub fn battery(kind: &str, hands: usize, gunner: &str, keys: &str) -> String {
    let crew = [("gunner", [2, 9], gunner), ("loader", [2, 11], ""), ("rammer", [1, 11], "")];
    let ids: Vec<_> = crew[..hands].iter().map(|member| member.0).collect();
    let creatures: String = crew[..hands]
        .iter()
        .map(|(id, at, keys)| creature(id, *at, &format!("side = 'us'; {keys}")))
        .collect();
    creatures + &object("gun", kind, [2, 10], &format!("crew = {ids:?}; {keys}"))
}

pub fn run(rules: &str, rest: &str, flags: &str) -> Value {
    Folder::with("s.toml", text(rules, rest)).json(&format!("run s.toml --seed 1 {flags}"))
}

pub fn of_kind<'a>(report: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    report["events"].as_array().unwrap().iter().filter(move |event| event["kind"] == kind)
}

pub fn rounds(report: &Value, kind: &str) -> Vec<u64> {
    of_kind(report, kind).map(|event| event["round"].as_u64().unwrap()).collect()
}

pub fn place(report: &Value, id: &str) -> Value {
    by_id(&report["pieces"], id)["at"].clone()
}

/// The sentences of one kind of event.
pub fn said<'a>(report: &'a Value, kind: &'a str) -> Vec<&'a str> {
    of_kind(report, kind).map(|event| event["text"].as_str().unwrap()).collect()
}

/// Who each event of one kind is by, or happens to.
pub fn ids<'a>(report: &'a Value, kind: &'a str, key: &str) -> Vec<&'a str> {
    of_kind(report, kind).map(|event| event[key].as_str().unwrap()).collect()
}

pub fn hp(report: &Value, id: &str) -> i64 {
    by_id(&report["pieces"], id)["hp"].as_i64().unwrap()
}

/// On the side `them`, with 900 hp.
pub fn enemy(id: &str, at: [i32; 2], keys: &str) -> String {
    creature(id, at, &format!("side = 'them'; hp = 900; {keys}"))
}

pub const DRILLS: [&str; 5] =
    ["hold-the-bridge", "breach-the-gate", "short-handed", "hold-the-tollgate", "cross-the-ford"];

/// The columns `from` to `to`, from the top of the map to the bottom.
pub fn bank(from: i32, to: i32, feet: i32) -> String {
    table("patch", &format!("from = [{from}, 0]; to = [{to}, 20]; elevation = {feet}"))
}

/// A foot of stone across the map, with more `keys`.
pub fn fence(x: f64, keys: &str) -> String {
    wall("fence", x, "stone", "1 ft") + &keys.replace(';', "\n") + "\n"
}
