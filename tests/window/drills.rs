//! A drill, from its orders to its end.

use toml::Value;

use crate::screen::*;

const SCENE: &str = r#"rules = "realms"
size = [20, 9]
drill = { side = "blue", rounds = 9 }
creature = [
    { id = "master", at = [1, 3], side = "blue", thac0 = 1 },
    { id = "scout", at = [1, 7], side = "blue", weapon = "flintlock/musket" },
    { id = "boat", at = [19, 3], side = "red", hp = 1, speed = 15 },
]
object = [
    { id = "gun", kind = "bombard", at = [2, 3], crew = ["master"] },
    { id = "keg", kind = "flintlock/barrel", at = [9, 8] },
]
wall = [{ from = [4, 7], to = [4, 8], kind = "door" }]
order = [{ by = "boat", do = "move", at = [3, 3] }]
"#;

// Where each control is at the time that it is clicked.
const GUN: [usize; 2] = [70, 277];
const FIGHT_WHEN_CHARGED: [usize; 2] = [1047, 331];
const ADD_HOLD: [usize; 2] = [1060, 278];
const HOLD_UNTIL: [usize; 2] = [1020, 284];
const ON_A_SQUARE: [usize; 2] = [1024, 372];
const ADD_FIRE: [usize; 2] = [968, 333];
const THE_NEAREST_ENEMY: [usize; 2] = [1015, 230];
const SCOUT: [usize; 2] = [70, 245];
const OPEN: [usize; 2] = [1090, 230];
const DOOR: [usize; 2] = [359, 345];
const LIGHT: [usize; 2] = [1166, 202];
const FIRE: [usize; 2] = [968, 202];
const MOVE_TOO: [usize; 2] = [1135, 230];
const STEP: [usize; 2] = [347, 609];
const PLAY: [usize; 2] = [278, 609];
const SECOND_ROUND: [usize; 2] = [394, 635];

fn square(x: usize, y: usize) -> [usize; 2] {
    [236 + 35 * x, 99 + 35 * y]
}

#[test]
#[ignore = "needs a display"]
fn give_orders_take_turns_save_reopen_play_on_and_go_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    std::fs::write(&path, SCENE).unwrap();
    let played = |rounds: i64| move |scene: &toml::Table| scene.get("rounds_played") == Some(&rounds.into());
    let at = |x: i64, y: i64| Value::from(vec![x, y]);

    let window = Window::open(&path);
    window.click(&[GUN, FIGHT_WHEN_CHARGED, ADD_HOLD, HOLD_UNTIL, ON_A_SQUARE, square(9, 3)]);
    window.click(&[ADD_FIRE, THE_NEAREST_ENEMY]);
    window.click(&[SCOUT, OPEN, DOOR, STEP, LIGHT, square(9, 8), STEP]);
    window.click(&[FIRE, MOVE_TOO, square(4, 6), square(9, 0)]);
    let scene = saved("the scout's shot on the move", &path, |scene| scene.contains_key("acted"));
    let (scout, [gun, keg]) = (&scene["creature"][1], [0, 1].map(|n| &scene["object"][n]));
    assert_eq!((&scout["at"], &scout["loaded"]), (&at(4, 6), &false.into()));
    assert_eq!((&gun["when_charged"], &scene["order"][1]["at"]), (&"fight".into(), &at(9, 3)));
    assert_eq!((&scene["wall"][0]["open"], &keg["fuse"]), (&true.into(), &2.into()));
    drop(window);

    let window = Window::open(&path);
    window.click(&[PLAY]);
    eventually("the boat sink", || pixels(red_token).is_empty().then_some(()));
    let scene = saved("the end of the drill", &path, played(4));
    assert_eq!((&scene["creature"][2]["at"], &scene["object"][1]["detonated"]), (&at(9, 3), &true.into()));

    window.click(&[SECOND_ROUND]);
    assert_eq!(saved("the second round again", &path, played(1))["creature"][2]["at"], at(16, 3));
}
