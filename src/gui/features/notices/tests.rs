use std::time::Duration;

use crate::gui::host::testing::Gui;

#[test]
fn a_refusal_stays_until_it_is_dismissed_or_something_else_is_done() {
    let mut gui = Gui::example("gatehouse");
    gui.drag(&[[2, 6], [2, 8]]);
    gui.wait(Duration::from_secs(9));
    gui.text_with("stands on the same square");
    gui.click("Dismiss");
    assert!(!gui.sees("stands on the same square"));
    gui.drag(&[[2, 6], [2, 8]]);
    gui.drag(&[[2, 6], [1, 5]]);
    assert!(!gui.sees("stands on the same square"));
}

#[test]
fn undo_and_redo_name_what_they_did_for_a_while() {
    let mut gui = Gui::example("gatehouse");
    gui.click("Fire");
    gui.point_at("Undo");
    gui.text_with("Undo the shot by Cannon");
    gui.click("Undo");
    gui.text_with("Undid the shot by Cannon. Doing it again rolls the same dice.");
    gui.click("Redo");
    gui.text_with("Redid the shot by Cannon.");
    gui.wait(Duration::from_secs(5));
    assert!(!gui.sees("Redid"));
}

#[test]
fn a_drill_gets_hints_of_its_own() {
    let mut gui = Gui::example("hold-the-bridge");
    gui.app.insert_resource(crate::gui::state::Memos::default());
    gui.settle();
    assert!(gui.sees("This is a drill") && !gui.sees("Click to fire"));
}

#[test]
fn the_hints_are_for_the_first_start_only() {
    let gui = Gui::example("gatehouse");
    assert!(gui.was_hinted && !gui.sees("Click to fire"));
    assert!(!gui.kill_and_restart().was_hinted);
}
