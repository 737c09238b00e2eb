use crate::gui::host::testing::{Browser, Gui};

const RANGE: &str = r#"
size = [12, 6]
creature = [{ id = "sal", at = [1, 2], weapon = "longbow" }, { id = "orc", at = [7, 2], hp = 40 }]
"#;

fn held(gui: &Gui) -> (String, String) {
    let (scene, gun) = (gui.scene(), gui.piece("sal").gun.unwrap());
    let weapon = scene.rules.weapon(&gun.item).unwrap();
    (weapon.name.clone(), weapon.damage.to_string())
}

fn with_a_warbow() -> Gui {
    let mut gui = Gui::with_scene(RANGE);
    gui.click("Make your own…");
    gui.fill("Name", "Warbow");
    gui.fill("Damage", "2d8");
    gui
}

#[test]
fn the_odds_follow_the_form_and_the_gun_is_handed_over_and_undone() {
    let mut gui = with_a_warbow();
    // +5 against AC 15 hits on 10 or more, and 55% of the twenties are confirmed for two more rolls: 0.605 rolls a shot.
    assert_eq!(gui.texts_after("Damage a shot", 2), ["2.7", "5.4"]);
    gui.fill("Its AC", "25");
    assert_eq!(gui.texts_after("Hit", 2), ["5%", "5%"]);
    gui.press("Escape");
    gui.click("Keep it");
    assert_eq!(held(&gui), ("Warbow".into(), "2d8".into()));
    gui.press("Ctrl+z");
    assert_eq!(held(&gui), ("Longbow".into(), "1d8".into()));
}

#[test]
fn it_is_saved_as_a_house_rulebook_beside_the_scene() {
    let mut gui = with_a_warbow();
    gui.click("Keep it");
    gui.press("Ctrl+s");
    let (scene, book) = (gui.read("scene.toml"), gui.read("house-rules.toml"));
    let again = Gui::with_files(&[("scene.toml", scene.as_bytes()), ("house-rules.toml", book.as_bytes())]);
    assert_eq!(held(&again), ("Warbow".into(), "2d8".into()));
    assert!(book.contains("[weapon.warbow]\nlike = \"longbow\""), "{book}");
}

#[test]
fn the_odds_follow_the_dice_as_they_are_typed() {
    let mut gui = Gui::with_scene(RANGE);
    gui.click("Make your own…");
    gui.type_into("Damage", "2d8");
    assert_eq!(gui.texts_after("Damage a shot", 2), ["2.7", "5.4"]);
    gui.type_text("+1 fire");
    gui.click("Keep it");
    assert_eq!(held(&gui).1, "2d8+1");
}

#[test]
fn a_gun_is_changed_in_place_and_a_name_in_use_is_refused() {
    let mut gui = Gui::with_scene(RANGE);
    gui.click("Make your own…");
    gui.fill("Name", "Pistol");
    gui.click("Keep it");
    gui.text_with("The name Pistol is taken");
    gui.click("Change this one");
    gui.fill("Name", "Longbow");
    gui.fill("Damage", "1d10");
    gui.click("Keep it");
    assert_eq!(held(&gui), ("Longbow".into(), "1d10".into()));
}

#[test]
fn in_a_page_it_starts_from_the_armoury_outlasts_a_reload_and_is_downloaded() {
    let browser = Browser::default();
    let mut gui = browser.visit();
    gui.click_all(&["Armoury", "Shoulderarm", "Make your own from it…", "Keep it"]);
    let mut gui = browser.visit();
    gui.click_all(&["Rulings", "Save the rulebook…"]);
    let (name, bytes) = browser.last_download();
    assert!(name == "house-rules.toml" && String::from_utf8_lossy(&bytes).contains("House shoulderarm"));
}
