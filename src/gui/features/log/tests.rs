use crate::gui::host::testing::{Clipboard, Gui};

#[test]
fn a_shot_is_listed_with_its_dice_and_copied_and_goes_with_undo() {
    let mut gui = Gui::example("gatehouse");
    gui.click("Fire");
    let roll = gui.text_with("1d100");
    gui.click_nth("Copy", 1);
    let copied = &gui.app.world().resource::<Clipboard>().0;
    assert!(copied.contains("fires") && copied.contains(&roll), "{copied}");
    gui.click("Undo");
    gui.text_with("Each shot is listed here");
}
