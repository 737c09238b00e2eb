use crate::gui::host::testing::{Clipboard, Gui};

#[test]
fn a_shot_is_listed_with_its_dice_and_copied_and_goes_with_undo() {
    let mut gui = Gui::example("gatehouse");
    gui.click("Fire");
    let roll = gui.text_with("1d100");
    gui.click_nth("Copy", 1);
    gui.click("For the GM, with secrets");
    let copied = &gui.app.world().resource::<Clipboard>().0;
    assert!(copied.contains("fires") && copied.contains(&roll), "{copied}");
    gui.click("Undo");
    gui.text_with("Each shot is listed here");
}

#[test]
fn the_card_and_the_log_are_copied_for_the_players_or_the_gm_and_say_which() {
    let mut gui = Gui::with_scene(
        "size = [12, 5]
        wall = [{ id = 'trapdoor', from = [4, 0], to = [4, 5], material = 'wood', thickness = 2 }]
        order = [{ by = 'sal', do = 'fire', at = 'orc' }]
        creature = [
            { id = 'sal', at = [1, 2], side = 'party', weapon = 'shoulderarm' },
            { id = 'spy', at = [2, 2], side = 'foes', hidden = true, hp = 900 },
            { id = 'orc', at = [8, 2], side = 'foes', hp = 900 },
        ]",
    );
    for button in [0, 1] {
        for (choice, ending, has_secrets) in
            [("For the players", "without secrets)", false), ("For the GM, with secrets", "included)", true)]
        {
            gui.click_nth("Copy", button);
            gui.click(choice);
            let copied = &gui.app.world().resource::<Clipboard>().0;
            assert!(copied.contains("sal") && copied.ends_with(ending), "{copied}");
            assert_eq!([copied.contains("spy"), copied.contains("2-inch")], [has_secrets; 2], "{copied}");
        }
        if button == 0 {
            gui.click("Fire");
        }
    }
}
