use super::shade::Shade;
use crate::gui::host::testing::Gui;

const CELLAR: &str = r#"
size = [16, 6]
creature = [
    { id = "sal", at = [1, 2], side = "party", hp = 900, weapon = "cannon" },
    { id = "Lurker", at = [12, 4], side = "foes", hp = 900 },
]
wall = [
    { from = [8, 0], to = [8, 4], material = "wood", thickness = 2 },
    { from = [8, 4], to = [8, 5], kind = "door" },
    { from = [8, 5], to = [8, 6] },
]
"#;

fn fogged() -> Gui {
    let mut gui = Gui::with_scene(CELLAR);
    assert!(is_shown(&gui) && gui.count::<Shade>() == 0);
    gui.click_all(&["Fog", "Show the players only what their side can see"]);
    assert!(!is_shown(&gui) && gui.count::<Shade>() == 1);
    gui
}

fn is_shown(gui: &Gui) -> bool {
    gui.players_view().contains("Lurker")
}

#[test]
fn a_door_opens_the_view_and_what_was_seen_is_remembered_without_who_is_there() {
    let mut gui = fogged();
    let is_known = |gui: &Gui| gui.scene().visibility().unwrap().known.contains(gui.piece("Lurker").place.at);
    gui.click("Turns");
    gui.drag(&[[1, 2], [1, 4]]);
    assert!(!is_known(&gui));
    gui.click_map((8.0, 4.5));
    assert!(is_shown(&gui));
    gui.click_map((8.0, 4.5));
    assert!(!is_shown(&gui) && is_known(&gui));
    gui.press("Ctrl+s");
    assert!(is_known(&Gui::with_scene(&gui.read("scene.toml"))));
    (0..2).for_each(|_| gui.press("Ctrl+z"));
    assert!(!is_known(&gui));
}

#[test]
fn the_gm_reveals_and_hides_by_hand() {
    let mut gui = fogged();
    gui.drag(&[[13, 5], [11, 3]]);
    assert!(is_shown(&gui) && gui.sees("In the fog: 0 creatures"));
    gui.click("By sight");
    gui.click_map([12, 4]);
    assert!(!is_shown(&gui));
    gui.click("Hide");
    gui.drag(&[[4, 0], [5, 1]]);
    let known = |gui: &Gui| gui.scene().visibility().unwrap().known.iter().count();
    let before = known(&gui);
    gui.click("Start afresh");
    assert_eq!((before, known(&gui)), (48 - 4 + 8, 48));
}

#[test]
fn the_aim_passes_over_someone_in_the_fog_as_over_bare_floor() {
    let shown = |at: &str| {
        let mut gui = Gui::with_scene(&format!("fog = true\n{}", CELLAR.replace("[12, 4]", at)));
        gui.hover([12, 2]);
        gui.players_view()
    };
    assert!(shown("[12, 2]") == shown("[15, 5]"));
}
