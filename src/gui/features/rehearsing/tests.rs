use std::time::Duration;

use crate::grid::Square;
use crate::gui::host::testing::{Browser, Gui};
use crate::style::Sides;

const LANE: &str = r#"
rules = "flintlock"
size = [24, 7]
drill = { side = "watch", rounds = 6 }
creature = [
    { id = "sal", at = [1, 3], side = "watch", hp = 20, attack = 6, weapon = "musket" },
    { id = "orc", at = [22, 3], side = "orcs", hp = 8, speed = 15, tactic = "advance" },
]
"#;

fn played(gui: &Gui) -> u32 {
    gui.scene().setting.rounds_played
}

fn save_plan(gui: &mut Gui, name: &str) {
    gui.type_into("A name", name);
    gui.click("Save the places and orders as a plan");
}

/// With an order to fire saved as a plan, and the plans compared.
fn compared() -> Gui {
    let mut gui = Gui::with_scene(LANE);
    gui.click_nth("Fire", 1);
    gui.click_all(&["The nearest enemy", "Plans"]);
    save_plan(&mut gui, " shoot");
    gui.click_all(&["500 trials", "Compare"]);
    gui
}

#[test]
fn a_turn_by_hand_acts_at_once_and_standing_orders_wait_for_the_round() {
    let mut gui = Gui::with_scene(LANE);
    gui.click_nth("Move", 0);
    gui.text_with("Click the square to move to");
    gui.click_map([3, 1]);
    assert_eq!((gui.piece("sal").place.at, played(&gui)), (Square::new(3, 1), 0));

    gui.click_nth("Wait", 1);
    gui.click_nth("Move", 1);
    gui.click_map([5, 5]);
    gui.click_nth("Carry it out sooner", 1);
    gui.click_nth("Drop this order", 1);
    assert_eq!((gui.sees("Move to [5, 5]"), gui.scene().setting.orders.len()), (true, 1));
    gui.click("Step");
    assert_eq!(gui.piece("sal").place.at, Square::new(3, 1), "she had had her turn");
    gui.press("n");
    assert_eq!((gui.piece("sal").place.at, played(&gui)), (Square::new(5, 5), 2));
}

#[test]
fn play_runs_to_the_end_and_then_nothing_moves_the_clock() {
    let mut gui = Gui::with_scene(LANE);
    gui.press("Space");
    gui.wait_for("Lost: time ran out in round 6");
    let end = gui.scene().to_toml();
    gui.press("n");
    gui.press("Space");
    gui.click("End round");
    gui.click_nth("Wait", 0);
    gui.wait(Duration::from_secs(2));
    assert_eq!(gui.scene().to_toml(), end);
}

#[test]
fn the_objective_on_show_applies_on_a_new_map() {
    let mut gui = Gui::blank();
    gui.click("Giant");
    gui.click_map([5, 5]);
    gui.click("Commoner");
    gui.click_map([4, 5]);
    gui.click("Orders");
    gui.text_with("For party: put every enemy down within 20 rounds");
    gui.click("Play");
    gui.wait_for("Lost: overrun");
    assert!(played(&gui) < 20);

    // An order for the foes makes it their drill, but not their colour.
    while gui.scene().setting.drill.is_some() {
        gui.click("Undo");
    }
    gui.click_map([5, 5]);
    gui.click_nth("Strike", 1);
    gui.click_all(&["The nearest enemy", "Play"]);
    gui.wait_for("Won in round");
    assert_ne!(Sides::of(&gui.scene()).livery_of(&gui.piece("giant")), Sides::nth(0));
}

fn go_back_from_five_to_three(gui: &mut Gui) -> String {
    (0..4).for_each(|_| gui.click("Step"));
    let later = gui.scene().to_toml();
    gui.click("Go to round 3");
    assert_eq!(played(gui), 2);
    later
}

fn go_forward_to_five(gui: &mut Gui, later: &str) {
    assert_eq!((played(gui), gui.sees("Round 2 ends"), gui.sees("Round 3 ends")), (2, true, false));
    gui.click("Go to round 5");
    assert_eq!(gui.scene().to_toml(), later);
    gui.text_with("Round 4 ends");
}

#[test]
fn later_rounds_are_still_ahead_after_a_save_or_a_reload() {
    let mut gui = Gui::with_scene(LANE);
    let later = go_back_from_five_to_three(&mut gui);
    gui.press("Ctrl+s");
    go_forward_to_five(&mut Gui::with_scene(&gui.read("scene.toml")), &later);

    let browser = Browser::default();
    let mut page = browser.visit();
    page.open_in_page(&[("lane.toml", LANE.as_bytes())]);
    let later = go_back_from_five_to_three(&mut page);
    go_forward_to_five(&mut browser.visit(), &later);
}

#[test]
fn a_plan_that_is_saved_after_playing_is_the_plan_as_it_was_played() {
    let mut gui = Gui::example("hold-the-bridge");
    let (shipped, start) = (gui.scene().setting.plans.len(), gui.scene().as_plan("Mine"));
    gui.click("Play");
    gui.wait_for(" in round ");
    gui.click("Plans");
    save_plan(&mut gui, "Mine");
    assert_eq!(gui.scene().setting.plans[shipped], start);
    gui.click_all(&["500 trials", "Compare"]);
    assert_eq!(gui.texts_after(&format!("{} Mine", shipped + 2), 5), gui.texts_after("1 As it stands", 5));
}

#[test]
fn in_mid_drill_a_plan_is_saved_from_the_start_unless_it_was_steered() {
    let mut gui = Gui::with_scene(&format!("{LANE}order = [{{ by = 'sal', do = 'move', at = [4, 3] }}]"));
    let start_of = |gui: &Gui, plan: usize| gui.scene().setting.plans[plan].places[0].1;
    gui.click_all(&["Step", "Plans"]);
    save_plan(&mut gui, "First");
    gui.click_nth("Wait", 1);
    save_plan(&mut gui, "Second");
    assert_eq!([start_of(&gui, 0), start_of(&gui, 1)], [Square::new(1, 3), Square::new(4, 3)]);
    gui.click("The start");
    gui.text_with("changes made since the start, are left out");
}

#[test]
fn a_plan_is_replaced_only_after_asking() {
    let mut gui = compared();
    let orders = |gui: &Gui| gui.scene().setting.plans.iter().map(|it| it.orders.len()).collect::<Vec<_>>();
    gui.click("Drop this order");
    save_plan(&mut gui, " Shoot");
    gui.click("Cancel");
    assert_eq!(orders(&gui), [1]);
    gui.click_all(&["Save the places and orders as a plan", "Replace it"]);
    assert_eq!(orders(&gui), [0]);
    gui.click("Delete Shoot");
    assert_eq!(orders(&gui), [0; 0]);
}

#[test]
fn results_go_out_of_date_with_an_edit_and_a_replay_asks_before_dropping_it() {
    let mut gui = compared();
    assert!(!gui.sees("Out of date"));
    gui.drag(&[[22, 3], [20, 6]]);
    gui.text_with("Out of date");
    gui.click_nth("Best", 1);
    gui.click("Cancel");
    assert_eq!(gui.piece("orc").place.at, Square::new(20, 6));
    gui.click("Undo");
    assert!(!gui.sees("Out of date"));
}

#[test]
fn trials_replay_one_after_another_but_not_over_a_game_without_asking() {
    let mut gui = compared();
    gui.click_nth("Best", 1);
    gui.wait_for("Won in round");
    gui.click("Plans");
    assert!(!gui.sees("Out of date"));
    gui.click_nth("Worst", 1);
    gui.wait_for("Lost: ");

    let mut gui = compared();
    gui.click("End round");
    gui.click_nth("Best", 1);
    assert_eq!(played(&gui), 1);
    gui.click("Replay it");
    gui.wait_for("Won in round");
}

#[test]
fn results_go_out_of_date_when_the_house_rules_file_changes() {
    let scene = LANE.replace("flintlock", "house.toml");
    let mut gui =
        Gui::with_files(&[("scene.toml", scene.as_bytes()), ("house.toml", b"extends = 'flintlock'")]);
    gui.click_all(&["Plans", "500 trials", "Compare"]);
    assert!(!gui.sees("Out of date"));
    gui.write("house.toml", "extends = 'flintlock'\n[weapon.musket]\ndamage = '9d6'");
    gui.wait_for("Out of date");
}

#[test]
fn later_rounds_outlast_saving_a_plan_and_have_it_too() {
    let mut gui = Gui::with_scene(LANE);
    go_back_from_five_to_three(&mut gui);
    gui.click("Plans");
    save_plan(&mut gui, "Stand");
    gui.press("Ctrl+s");
    for mut gui in [Gui::with_scene(&gui.read("scene.toml")), gui] {
        gui.click_all(&["Redo", "Redo"]);
        assert_eq!((played(&gui), gui.scene().setting.plans.len()), (4, 1));
    }
}

#[test]
fn a_round_that_is_stepped_again_keeps_its_typed_dice_and_the_rounds_after_it() {
    let mut gui = Gui::with_scene(&format!(
        "{}order = [{{ by = 'sal', do = 'fire' }}]",
        LANE.replace("hp = 8", "hp = 80")
    ));
    gui.click_all(&["Table dice", "Step"]);
    gui.type_text("20");
    gui.press("Enter");
    gui.click_all(&["Roll the rest", "Table dice"]);
    let first = gui.scene().to_toml();
    gui.click_all(&["Step", "Back to the first round", "Step"]);
    assert_eq!((gui.scene().to_toml(), gui.is_enabled("Redo")), (first, true));
    gui.text_with("20 (typed)");
}

#[test]
fn play_waits_while_a_dialog_is_open() {
    let mut gui = Gui::with_scene(LANE);
    gui.click_all(&["Play", "Examples"]);
    let before = played(&gui);
    gui.wait(Duration::from_secs(5));
    assert!(played(&gui) == before && before < 6);
    gui.press("Escape");
    gui.wait_for("Lost: ");
}

#[test]
fn a_flier_is_sent_to_a_height_by_hand() {
    let mut gui =
        Gui::with_scene("size = [20, 9]\ncreature = [{ id = 'bat', at = [2, 2], side = 'party', fly = 40 }]");
    gui.click("Orders");
    gui.click_map([2, 2]);
    gui.click_nth("Move", 0);
    gui.fill("How high", "15");
    gui.click_map([6, 2]);
    let place = gui.piece("bat").place;
    assert_eq!((place.at.x, place.elevation.as_feet()), (6, 15.0));
}

#[test]
fn a_click_on_the_present_round_goes_back_to_its_start() {
    let mut gui = Gui::example("hold-the-bridge");
    gui.click("Step");
    gui.click_nth("Wait", 0);
    assert!(!gui.scene().setting.acted.is_empty());
    gui.click("Go to round 2");
    assert!(gui.scene().setting.acted.is_empty() && gui.scene().setting.rounds_played == 1);
}
