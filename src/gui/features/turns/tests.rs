use crate::gui::host::testing::Gui;
use crate::gui::state::DraggedRoute;

const FIGHT: &str = r#"
size = [16, 8]
creature = [
    { id = "sal", at = [1, 2], side = "party", hp = 300, weapon = "pistol", loaded = false },
    { id = "kit", at = [1, 5], side = "party", hp = 300, weapon = "longbow" },
    { id = "orc", at = [14, 2], side = "foes", hp = 400, tactic = "advance" },
]
object = [{ id = "keg", kind = "flintlock/barrel", at = [15, 7], fuse = 2 }]
wall = [{ from = [4, 4], to = [4, 7] }, { id = "door", from = [4, 7], to = [4, 8], kind = "door" }]
"#;

/// In the order kit, orc, sal.
fn started() -> Gui {
    let mut gui = Gui::with_scene(FIGHT);
    gui.click("Turns");
    for (id, count) in [("sal", "3"), ("orc", "11"), ("kit", "19")] {
        gui.fill(&format!("Initiative of {id}"), count);
    }
    gui.click("Start the fight");
    gui
}

fn turn(gui: &Gui) -> String {
    let scene = gui.scene();
    let turn = format!(
        "Round {}: {}",
        scene.setting.rounds_played + 1,
        scene.name_of(scene.setting.turn.unwrap().who)
    );
    gui.text_with(&turn)
}

fn next(gui: &mut Gui, times: usize) {
    (0..times).for_each(|_| gui.press("n"));
}

#[test]
fn turns_go_by_initiative_and_the_rounds_burn_fuses() {
    let mut gui = started();
    let mut turns = vec![turn(&gui)];
    for _ in 0..3 {
        gui.click("Next");
        turns.push(turn(&gui));
    }
    assert_eq!(turns, ["Round 1: kit", "Round 1: orc", "Round 1: sal", "Round 2: kit"]);
    assert_eq!((gui.piece("orc").place.at.x, gui.piece("keg").is_gone()), (14, false));
    next(&mut gui, 3);
    assert!(gui.piece("keg").is_gone());
    gui.press("Ctrl+z");
    assert_eq!((turn(&gui), gui.piece("keg").is_gone()), ("Round 2: sal".into(), false));
    gui.text_with("Undid the end of sal's turn.");
}

#[test]
fn initiative_is_rolled_for_those_who_have_none() {
    let mut gui = Gui::with_scene(FIGHT);
    gui.press("i");
    gui.fill("Initiative of orc", "99");
    gui.click_all(&["Roll the rest", "Start the fight"]);
    let count = |id| gui.piece(id).creature.unwrap().initiative.unwrap();
    assert!(count("orc") == 99 && (1..=20).contains(&count("sal")) && turn(&gui) == "Round 1: orc");
    gui.click("End the fight");
    assert!(!gui.sees("Round 1: orc") && gui.piece("orc").creature.unwrap().initiative.is_none());
}

#[test]
fn a_side_that_is_left_to_its_tactic_plays_itself_unless_it_is_skipped() {
    let mut gui = started();
    gui.click("Foes");
    next(&mut gui, 1);
    gui.text_with("Next plays its tactic: advance");
    gui.click("Skip");
    assert_eq!(gui.piece("orc").place.at.x, 14);
    next(&mut gui, 3);
    assert_eq!(gui.piece("orc").place.at.x, 8);
}

#[test]
fn a_load_that_is_begun_runs_on_until_the_gun_is_ready() {
    let mut gui = started();
    next(&mut gui, 2);
    gui.text_with("300 of 300 hp, empty");
    gui.click("Load");
    next(&mut gui, 2);
    gui.text_with("Next goes on with its work: load");
    next(&mut gui, 3);
    gui.text_with("hp, loaded");
    gui.click("Prime");
    next(&mut gui, 2);
    gui.text_with("hp, primed");
}

#[test]
fn the_gun_of_whoever_has_the_turn_is_in_hand_and_its_shot_is_that_turn() {
    let mut gui = started();
    gui.click("Aim its gun");
    gui.hover([3, 1]);
    gui.text_with("kit at [3, 1]");
    gui.press("f");
    assert_eq!(gui.scene().setting.acted.len(), 1);
    next(&mut gui, 2);
    gui.hover([14, 2]);
    assert!(gui.sees("sal at orc") && gui.sees("it is not loaded"));
}

#[test]
fn a_saved_fight_opens_on_the_same_turn() {
    let mut gui = started();
    next(&mut gui, 4);
    gui.press("Ctrl+s");
    let mut again = Gui::with_scene(&gui.read("scene.toml"));
    assert_eq!(turn(&again), "Round 2: orc");
    next(&mut again, 2);
    assert!(turn(&again) == "Round 3: kit" && again.piece("keg").is_gone());
}

#[test]
fn a_dragged_token_shows_its_way_round_a_wall_and_a_click_opens_a_door() {
    let mut gui = started();
    gui.while_dragging([1, 5], [5, 5], |gui| {
        gui.frame();
        let DraggedRoute::Found(route) = gui.app.world().resource::<DraggedRoute>() else {
            panic!("no route")
        };
        assert!(route.length.0 > 20 && route.squares.iter().any(|it| !(4..7).contains(&it.y)));
    });
    assert_eq!(gui.piece("kit").place.at.x, 5);
    gui.click_map((4.0, 7.5));
    assert!(gui.scene().walls.iter().any(|(_, it)| it.open));
}

#[test]
fn a_row_hurts_and_heals() {
    let mut gui = started();
    gui.click("Hurt or heal orc");
    gui.enter_quickly("15");
    assert_eq!(gui.hp("orc"), 385);
}

#[test]
fn removing_whoever_has_the_turn_passes_it_on() {
    let mut gui = started();
    next(&mut gui, 1);
    gui.click("orc");
    gui.press("Delete");
    assert_eq!(turn(&gui), "Round 1: sal");
    gui.press("Ctrl+z");
    assert!(turn(&gui) == "Round 1: orc" && gui.sees("Undid removing orc."));
}

#[test]
fn a_count_that_passes_someone_over_says_so() {
    let mut gui = started();
    next(&mut gui, 1);
    assert!(!gui.sees("not up until"));
    gui.fill("Initiative of sal", "15");
    gui.text_with("not up until next round: sal.");
}

#[test]
fn a_shot_out_of_turn_is_warned_of_and_one_while_stunned_does_not_lengthen_the_stun() {
    let mut gui = started();
    gui.click("Hurt or heal kit");
    gui.enter_quickly("stunned 1");
    gui.text_with("It loses this turn");
    gui.click("Aim");
    gui.click_map([3, 1]);
    next(&mut gui, 1);
    gui.text_with("It is orc's turn, so this uses up nobody's");
    next(&mut gui, 2);
    assert!(gui.piece("kit").creature.unwrap().can_act() && gui.sees("kit fires"));
}

#[test]
fn someone_who_is_healed_gets_up_where_they_lie() {
    let mut gui = started();
    for change in ["401", "+9"] {
        gui.click("Hurt or heal orc");
        gui.enter_quickly(change);
    }
    assert!(gui.hp("orc") == 8 && !gui.sees("orc moves"));
}
