use std::time::Duration;

use crate::gui::host::testing::Gui;

#[test]
fn a_refusal_is_shown_for_a_while() {
    let mut gui = Gui::example("gatehouse");
    gui.drag(&[[2, 6], [2, 8]]);
    gui.text_with("stands on the same square");
    gui.wait(Duration::from_secs(5));
    assert!(!gui.sees("stands on the same square"));
}

#[test]
fn the_hints_are_for_the_first_start_only() {
    let gui = Gui::example("gatehouse");
    assert!(gui.was_hinted && !gui.sees("Click to fire"));
    assert!(!gui.kill_and_restart().was_hinted);
}
