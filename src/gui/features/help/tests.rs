use crate::gui::host::testing::Gui;

#[test]
fn f1_lists_the_keys_of_every_feature_and_escape_closes_it() {
    let mut gui = Gui::example("gatehouse");
    gui.press("F1");
    for (key, does) in
        [("Ctrl+Z", "Undo"), ("W", "Wall"), ("X", "conditions"), ("F2", "Armoury"), ("Ctrl+D", "Duplicate")]
    {
        assert!(gui.texts_after(key, 1)[0].contains(does), "{key}");
    }
    gui.click("The map");
    gui.text_with("Its gun is primed.");
    gui.press("Escape");
    assert!(!gui.sees("Its gun is primed.") && gui.sees("Odds"));
}

#[test]
fn a_line_of_the_card_gives_its_rule_with_the_figures_of_the_gun() {
    let mut gui = Gui::example("gatehouse");
    gui.click_nth("The rule: walls in the way", 0);
    assert!(gui.sees("no thicker than its limit") && gui.text_with("Cannon: ").contains("stone"));
    gui.press("Enter");
    gui.click("The rule: misfires and recoil");
    gui.text_with("it fails on 50% of shots");
    gui.click_all(&["Close", "Help", "The card's rules"]);
    gui.text_with("Walls break in 5-ft sections");
}
