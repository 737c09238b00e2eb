use crate::gui::host::testing::Gui;

fn phone(example: &str) -> Gui {
    let mut gui = Gui::example(example);
    gui.become_a_phone(390.0, 844.0);
    gui
}

fn map_size(gui: &Gui) -> bevy_egui::egui::Vec2 {
    gui.view().rect.size() * gui.view().ui_zoom
}

#[test]
fn upright_the_map_fills_the_screen_and_the_panels_are_sheets() {
    let mut gui = phone("gatehouse");
    let whole = map_size(&gui);
    assert!(whole.x > 388.0 && whole.y > 560.0 && !gui.sees("Danger"), "{whole}");
    assert!(gui.view().scale * gui.view().ui_zoom * 15.0 > 0.75 * whole.y);
    for name in ["Menu", "Undo", "Help", "Fire", "Tools", "Details", "Log"] {
        assert!(gui.size_of(name).min_element() >= 44.0, "{name}: {}", gui.size_of(name));
    }
    gui.tap("Details");
    assert!(gui.sees("Danger") && map_size(&gui).y < whole.y);
    gui.tap("Tools");
    assert!(!gui.sees("Danger") && gui.size_of("Measure").min_element() >= 44.0);
    gui.tap("Tools");
    assert_eq!(map_size(&gui), whole);
}

#[test]
fn a_tap_aims_and_the_button_fires() {
    let mut gui = phone("gatehouse");
    gui.tap_map([6, 2]);
    assert!(gui.sees("Cannon at [6, 2]") && !gui.is_enabled("Undo"));
    gui.tap("Fire");
    assert!(gui.is_enabled("Undo"));
}

#[test]
fn a_pinch_zooms_and_moves_no_token() {
    let mut gui = phone("gatehouse");
    let before = gui.view().scale;
    gui.pinch([[2, 6], [8, 6]], 2.0);
    assert!(
        (1.7..2.1).contains(&(gui.view().scale / before)) && !gui.is_enabled("Undo"),
        "{}",
        gui.view().scale / before
    );
}

#[test]
fn a_drill_is_played_by_touch() {
    let mut gui = Gui::with_scene(
        "size = [9, 9]\ndrill = { side = 'us', rounds = 5 }\ncreature = [\
         { id = 'kit', at = [1, 4], side = 'us', attack = 40, weapon = 'longbow' },\
         { id = 'rat', at = [7, 4], side = 'them', hp = 1 }]",
    );
    gui.become_a_phone(390.0, 844.0);
    gui.tap_map([1, 4]);
    gui.tap("Move");
    gui.tap_map([2, 2]);
    gui.tap("Step");
    gui.tap("Fire");
    gui.tap_map([7, 4]);
    assert_eq!((gui.piece("kit").place.at.y, gui.hp("rat") <= 0), (2, true));
    gui.text_with("Won");
}

#[test]
fn on_its_side_the_card_is_beside_the_map() {
    let mut gui = Gui::example("gatehouse");
    gui.become_a_phone(844.0, 390.0);
    assert!(gui.sees("Danger") && map_size(&gui).min_elem() > 270.0, "{}", map_size(&gui));
}

#[test]
fn the_map_stays_under_the_finger_when_a_touch_brings_up_a_warning() {
    let mut gui = Gui::with_scene(
        "size = [9, 30]\ncreature = [\
         { id = 'kit', at = [1, 4], weapon = 'longbow' },\
         { id = 'rat', at = [7, 27], markers = { hexed = 2 } }]",
    );
    gui.become_a_phone(390.0, 844.0);
    gui.tap("Fit");
    let before = map_size(&gui);
    gui.tap_map([7, 27]);
    gui.text_with("kit at rat");
    assert!(map_size(&gui).y < before.y);
}
