use crate::gui::host::testing::Gui;
use crate::rules::Condition;

const BRAWL: &str = r#"
size = [12, 6]
creature = [
    { id = "sal", at = [1, 2], side = "party", hp = 20, max_hp = 30, weapon = "pistol" },
    { id = "imp", at = [5, 1], side = "foes", hp = 40, resist = ["fire"] },
    { id = "orc", at = [5, 3], side = "foes", hp = 40 },
]
object = [{ id = "keg", kind = "flintlock/barrel", at = [11, 5] }]
"#;

fn over(square: [i32; 2]) -> Gui {
    let mut gui = Gui::with_scene(BRAWL);
    gui.hover(square);
    gui
}

#[test]
fn a_number_over_a_token_hurts_it_and_is_logged_and_undone() {
    for typed in ["12", "-12"] {
        let mut gui = over([5, 3]);
        gui.type_text(typed);
        assert_eq!((gui.text_with("orc: 40 hp"), gui.hp("orc")), ("orc: 40 hp → 28".into(), 40));
        gui.press("Enter");
        assert_eq!((gui.hp("orc"), gui.hp("imp"), gui.sees("orc takes 12")), (28, 40, true));
        gui.press("Ctrl+z");
        assert_eq!((gui.hp("orc"), gui.sees("Undid the damage to orc.")), (40, true));
    }
}

#[test]
fn healing_stops_at_full_health() {
    let mut gui = over([1, 2]);
    gui.enter_quickly("+5");
    assert_eq!(gui.hp("sal"), 25);
    gui.enter_quickly("+4d6+20");
    assert_eq!(gui.hp("sal"), 30);
}

#[test]
fn one_roll_serves_all_who_are_selected_each_with_its_own_defences() {
    let mut gui = Gui::with_scene(BRAWL);
    gui.press("s");
    gui.drag(&[[4, 0], [6, 4]]);
    // Its letters are the keys of Demolish, Turns, Room and Erase.
    gui.enter_quickly("4d6 fire");
    let rolled = 40 - gui.hp("orc");
    assert!((4..=24).contains(&rolled));
    assert_eq!((40 - gui.hp("imp"), gui.hp("sal"), gui.sees("2 pieces")), (rolled / 2, 20, true));
}

#[test]
fn conditions_go_on_and_off_by_word_or_button() {
    let mut gui = over([5, 3]);
    let has = |gui: &Gui, condition| gui.piece("orc").creature.unwrap().conditions.has(condition);
    gui.enter_quickly("xstun 2");
    gui.press("x");
    gui.click("Prone");
    assert!(has(&gui, Condition::Stunned) && has(&gui, Condition::Prone));
    gui.hover([5, 3]);
    gui.enter_quickly("-prone");
    gui.enter_quickly("xhexed");
    assert!(!has(&gui, Condition::Prone));
    gui.text_with("Orc is hexed, which these odds do not count");
}

#[test]
fn what_cannot_be_read_stays_with_the_reason_and_escape_changes_nothing() {
    let mut gui = over([5, 3]);
    gui.enter_quickly("2d6 frie");
    gui.text_with("fire");
    assert!(!gui.is_enabled("Apply"));
    gui.press("Escape");
    assert!(!gui.sees("Apply") && !gui.is_enabled("Undo"));
}

#[test]
fn fire_on_a_barrel_sets_it_off() {
    let mut gui = over([11, 5]);
    gui.enter_quickly("30 fire");
    assert!(gui.piece("keg").is_gone());
}

#[test]
fn with_nobody_chosen_it_says_what_to_do() {
    let mut gui = Gui::with_scene(BRAWL);
    gui.press("s");
    gui.type_text("7");
    gui.text_with("Point at a creature or select it");
}

#[test]
fn the_dice_can_come_from_the_table() {
    let mut gui = over([5, 3]);
    gui.press("t");
    gui.enter_quickly("2d6+1");
    gui.enter_quickly("9");
    assert_eq!(gui.hp("orc"), 30);
}
