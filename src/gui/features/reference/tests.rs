use crate::gui::host::testing::{Browser, Gui};

const ARMS: &str = r#"
rules = "flintlock"
size = [10, 5]
creature = [{ id = "sal", at = [1, 1], weapon = "musket" }]
object = [{ id = "keg", kind = "barrel", at = [5, 1] }]
"#;

fn total(gui: &Gui) -> Vec<String> {
    gui.texts_after("Total", 2)
}

fn change_rulebook(gui: &mut Gui, to: &str) {
    let from = gui.scene().rules.book().name.clone();
    gui.click_all(&["Quartermaster", "Rulings", &from, to, "Rulings", "Quartermaster"]);
    assert_eq!(gui.scene().rules.book().name, to);
}

fn title_of(rules: &str) -> String {
    crate::disk::open_rules(rules).unwrap().book().name.clone()
}

#[test]
fn the_quartermasters_list_keeps_its_prices_through_another_rulebook_and_a_restart() {
    let mut gui = Gui::with_scene(ARMS);
    gui.click_all(&["Quartermaster", "Take the map's guns and powder"]);
    let before = total(&gui);
    for rules in ["realms", "fifth-war"] {
        change_rulebook(&mut gui, &title_of(rules));
        assert_eq!(total(&gui), before, "{rules}");
    }
    let mut gui = gui.kill_and_restart();
    gui.click_all(&["Throw it away", "Quartermaster"]);
    assert_eq!(total(&gui), before);
}

#[test]
fn a_house_rulebooks_items_are_set_aside_while_it_is_not_in_use_and_outlast_a_reload() {
    let (browser, house) =
        (Browser::default(), b"extends = 'flintlock'\nname = 'Ours'\n[weapon.musket]\ncost = '7 gp'");
    let mut page = browser.visit();
    page.open_in_page(&[
        ("arms.toml", ARMS.replace("flintlock", "house.toml").as_bytes()),
        ("house.toml", house),
    ]);
    page.click_all(&["Quartermaster", "Take the map's guns and powder"]);
    let before = total(&page);
    change_rulebook(&mut page, &title_of("flintlock"));
    page.text_with("musket is not counted: it is from Ours");
    page.click("Undo");
    let mut page = browser.visit();
    page.click("Quartermaster");
    assert_eq!(total(&page), before);
}

#[test]
fn an_item_is_found_in_the_armoury_and_placed() {
    let mut gui = Gui::with_scene(ARMS);
    gui.click("Armoury");
    gui.type_into("Search names", "ribald");
    gui.click_all(&["Ribald", "Place on the map"]);
    gui.click_map([7, 3]);
    assert_eq!(gui.piece("ribald").item().unwrap().to_string(), "realms/ribald");
}

#[test]
fn a_ruling_is_switched_and_undone() {
    let mut gui = Gui::with_scene(ARMS);
    gui.click("Rulings");
    gui.scroll_to("Reflex half");
    gui.click("Reflex half");
    assert_eq!(gui.scene().rules.rulings["barrel_save"].as_ref(), "reflex-half");
    gui.click("Undo");
    assert!(gui.scene().rules.rulings.is_empty());
}
