use std::time::Duration;

use crate::grid::Square;
use crate::gui::host::testing::Gui;

/// Left to stand, Sal never harms the orc.
const YARD: &str = r#"
rules = "flintlock"
size = [24, 7]
drill = { side = "watch", rounds = 6 }
creature = [
    { id = "sal", at = [1, 3], side = "watch", hp = 20, attack = 9, weapon = "musket" },
    { id = "orc", at = [22, 3], side = "orcs", hp = 3, speed = 5, tactic = "advance", attack = 20, melee = "9d6" },
]
"#;

fn coach(gui: &mut Gui) {
    gui.click("Coach");
    gui.click_all(&["With care", "Quickly"]);
    gui.click("Find plans");
}

fn coached(scene: &str) -> Gui {
    let mut gui = Gui::with_scene(scene);
    coach(&mut gui);
    gui
}

#[test]
fn a_new_map_with_no_orders_gets_a_winning_plan_whose_replay_does_what_it_says() {
    let mut gui = Gui::blank();
    gui.click("Plans");
    gui.click_nth("Coach", 1);
    gui.text_with("There is no fight to coach yet");

    gui.click_all(&["Place", "Soldier"]);
    gui.click_map([3, 5]);
    gui.click("Goblin");
    gui.click_map([12, 5]);
    assert!(gui.scene().setting.orders.is_empty() && gui.scene().setting.drill.is_none());
    gui.click("Plans");
    gui.click_nth("Coach", 1);
    let summary = gui.text_with("up from");
    assert!(!gui.sees("Out of date") && gui.scene().setting.drill.is_some());
    gui.click_nth("Typical", 0);
    gui.wait_for("Won in round");
    let scene = gui.scene();
    assert_eq!(summary.contains("fire"), scene.setting.orders.iter().any(|it| it.verb.shoots()), "{summary}");
    assert!(!scene.setting.orders.is_empty());
}

#[test]
fn an_offer_is_kept_as_a_plan_and_compare_agrees_with_it() {
    let mut gui = coached(YARD);
    assert!(gui.text_with("up from 0%").starts_with("Sal, "));
    let claimed = gui.text_with("wins ");
    gui.click_nth("Keep", 0);
    assert_eq!((&*gui.scene().setting.plans[0].name, gui.sees("Out of date")), ("Coach 1", false));
    assert!(!gui.is_enabled("Kept"));
    gui.click_all(&["Plans", "Compare"]);
    let figure = |text: &str| {
        text.split('%').next().unwrap().trim_matches(|c: char| !c.is_ascii_digit()).parse::<i32>().unwrap()
    };
    let compared = gui.texts_after("2 Coach 1", 1).remove(0);
    assert!(
        (figure(&claimed) - figure(&compared)).abs() <= 4 && figure(&compared) > 60,
        "{claimed}, {compared}"
    );
}

#[test]
fn offers_go_out_of_date_with_an_edit_but_not_with_a_replay() {
    let mut gui = coached(YARD);
    gui.click_nth("Best", 0);
    gui.wait_for("Won in round");
    gui.click("Coach");
    assert!(gui.sees("up from") && !gui.sees("Out of date") && !gui.scene().setting.orders.is_empty());
    gui.click("Put the old ones back");
    assert_eq!(gui.scene().to_toml(), Gui::with_scene(YARD).scene().to_toml());
    assert!(gui.sees("up from") && !gui.sees("The replay has left"));

    let mut gui = coached(YARD);
    gui.drag(&[[22, 3], [20, 6]]);
    gui.text_with("Out of date");
    gui.click("Undo");
    assert!(!gui.sees("Out of date"));
}

#[test]
fn it_shows_its_best_so_far_and_finishes_with_that_when_stopped() {
    let mut gui = Gui::with_scene(YARD);
    gui.click("Coach");
    gui.click_all(&["With care", "At length"]);
    gui.click_and_go_on("Find plans");
    gui.wait_while_busy_for("A first look");
    gui.click("Stop");
    gui.text_with("up from 0%");
    let trials = gui.text_with("trials of each");
    assert!(trials.split(' ').nth(1).unwrap().parse::<u32>().unwrap() < 10_000, "{trials}");
}

#[test]
fn a_zone_is_dragged_out_and_saved_with_the_locks() {
    let mut gui = Gui::with_scene(YARD);
    gui.click("Coach");
    gui.drag(&[[19, 6], [3, 1]]);
    gui.click("Lock the orders of sal");
    gui.press("Ctrl+s");
    let limits = Gui::with_scene(&gui.read("scene.toml")).scene().setting.drill.clone().unwrap().limits;
    assert_eq!([limits.zones[0].from, limits.zones[0].to], [Square::new(3, 1), Square::new(19, 6)]);
    assert_eq!((limits.locked_orders.len(), limits.locked_places.len()), (1, 0));

    gui.click_all(&["Clear the zone", "Find plans"]);
    gui.text_with("nothing to decide");
    gui.click("Unlock the orders of sal");
    assert!(!gui.sees("nothing to decide"));
}

#[test]
fn the_other_side_is_coached_too() {
    let mut gui = Gui::with_scene(&YARD.replace("speed = 5, tactic = \"advance\"", "speed = 30"));
    gui.click("Coach");
    gui.click_all(&["Watch", "Orcs"]);
    gui.text_with("For orcs: put all of watch down within 6 rounds.");
    coach(&mut gui);
    assert!(gui.text_with("up from 0%").starts_with("Orc, "));
    gui.text_with("The enemies have no orders");
    gui.click_nth("Typical", 0);
    gui.text_with("in place of the present ones");
    gui.click("Replay it");
    gui.wait_for("Lost: overrun");
}

#[test]
fn the_gm_is_told_when_the_figures_leave_out_someone_hidden() {
    assert!(!coached(YARD).sees("leave out what is hidden"));
    let lurker = "creature = [\n{ id = 'lurker', at = [9, 0], side = 'orcs', hidden = true },";
    coached(&YARD.replace("creature = [", lurker)).text_with("leave out what is hidden");
}

#[test]
fn any_compared_plan_has_a_debrief_with_its_map() {
    let mut gui = Gui::with_scene(&YARD.replace("speed = 5", "speed = 30"));
    gui.click_all(&["Plans", "500 trials", "Compare", "Debrief"]);
    assert_eq!(gui.texts_after("Outfought", 1), ["100%"]);
    gui.text_with("Most often at [1, 3]");
    gui.wait(Duration::from_secs(1));
    assert_eq!(gui.count::<crate::gui::features::rehearsing::debrief::Walked>(), 20);
    gui.click("Back");
    assert!(gui.sees("Shots before contact") && !gui.sees("Outfought"));
    assert_eq!(gui.count::<crate::gui::features::rehearsing::debrief::Walked>(), 0);
}
