use crate::gui::host::testing::Gui;

const DUEL: &str = r#"
size = [12, 5]
creature = [
    { id = "sal", at = [1, 2], weapon = "shoulderarm" },
    { id = "orc", at = [4, 2], hp = 100, ac = 15 },
]
"#;

fn firing() -> Gui {
    let mut gui = Gui::with_scene(DUEL);
    gui.press("t");
    gui.click_map([4, 2]);
    gui
}

fn throw(gui: &mut Gui, prompt: &str, total: &str) {
    gui.text_with(prompt);
    gui.type_text(total);
    gui.press("Enter");
}

#[test]
fn each_roll_is_asked_for_in_turn_and_the_shot_uses_them() {
    let mut gui = firing();
    throw(&mut gui, "Misfire roll", "101");
    gui.text_with("shows 1 to 100");
    gui.press("Ctrl+a");
    throw(&mut gui, "Misfire roll", "90");
    throw(&mut gui, "Damage roll", "20");
    gui.click("Back");
    throw(&mut gui, "Damage roll", "45");
    assert_eq!(gui.hp("orc"), 100);
    throw(&mut gui, "Attack roll on orc", "17");
    gui.click_all(&["Roll this", "Roll the rest"]);
    assert_eq!((gui.hp("orc"), gui.sees("Dice from the table")), (55, false));
}

#[test]
fn typed_rolls_outlast_a_click_beside_the_dialog_and_escape() {
    let mut gui = firing();
    throw(&mut gui, "Misfire roll", "90");
    throw(&mut gui, "Damage roll", "45");
    gui.click_map([0, 0]);
    gui.press("Escape");
    throw(&mut gui, "Attack roll on orc", "17");
    gui.click_all(&["Roll this", "Roll the rest"]);
    assert_eq!(gui.hp("orc"), 55);
}

#[test]
fn cancel_fires_nothing() {
    let mut gui = firing();
    throw(&mut gui, "Misfire roll", "90");
    gui.click("Cancel");
    assert!(!gui.sees("Dice from the table") && !gui.is_enabled("Undo"));
}

#[test]
fn percentile_dice_show_a_hundred_as_00_and_a_save_is_named() {
    let mut gui = firing();
    throw(&mut gui, "Misfire roll", "00");
    gui.text_with("100");
    throw(&mut gui, "Damage roll", "20");
    throw(&mut gui, "Attack roll", "2");
    assert!(gui.text_with("Fortitude save for sal").contains("d20 ("));
}
