//! In a page, whose store and downloads are stood in for.

use std::time::Duration;

use super::tests::{HOUSE, KEEP, furnished, move_sal, sal, tabletop_map};
use crate::gui::host::testing::{Browser, Gui, picture};

fn with_keep() -> (Browser, Gui) {
    let browser = Browser::default();
    let mut page = browser.visit();
    page.open_in_page(&[("scene.toml", KEEP.as_bytes())]);
    (browser, page)
}

fn reopen(page: &mut Gui, title: &str) {
    page.click_all(&["File", "Stored scenes…", &format!("Open {title}")]);
}

/// As someone who is sent the last download, and has nothing else.
fn opened_elsewhere(browser: &Browser) -> Gui {
    let ((name, bytes), mut page) = (browser.last_download(), Browser::default().visit());
    page.open_in_page(&[(&name, &bytes)]);
    page
}

#[test]
fn two_scenes_of_one_file_name_both_survive_and_neither_asks_about_the_other() {
    let (browser, mut page) = with_keep();
    move_sal(&mut page, [3, 3]);
    page.open_in_page(&[("scene.toml", KEEP.replace("Keep", "Tower").as_bytes())]);
    page.click("Save first");
    assert_eq!((page.title(), sal(&opened_elsewhere(&browser))), ("Tower - Throughshot", [3, 3]));
    page.press("Ctrl+s");
    assert_eq!(
        (opened_elsewhere(&browser).title(), page.sees("Another program")),
        ("Tower - Throughshot", false)
    );
    reopen(&mut page, "Keep");
    assert_eq!((page.title(), sal(&page)), ("Keep - Throughshot", [3, 3]));
}

#[test]
fn two_imports_whose_pictures_have_one_name_each_keep_their_own() {
    let mut page = Browser::default().visit();
    for (name, width) in [("First", 700), ("Second", 800)] {
        page.open_in_page(&[("map.dd2vtt", &tabletop_map(width))]);
        if width == 800 {
            page.click("Keep it in this browser");
        }
        page.click("Done");
        page.fill("Name", name);
    }
    reopen(&mut page, "First");
    page.click("Keep it in this browser");
    assert_eq!(page.picture_width(), Some(700));
}

#[test]
fn a_scene_that_comes_without_its_picture_asks_for_it() {
    let (browser, scene) = (Browser::default(), furnished());
    let mut page = browser.visit();
    let files =
        [("map.png", &picture(700)[..]), ("house.toml", HOUSE.as_bytes()), ("scene.toml", scene.as_bytes())];
    page.open_in_page(&files);
    assert_eq!(page.picture_width(), Some(700));
    page.open_in_page(&files[1..]);
    assert_eq!(page.picture_width(), None);
    page.click("Choose it…");
    page.pick(&[("found.png", &picture(800))]);
    assert_eq!((page.picture_width(), browser.visit().picture_width()), (Some(800), Some(800)));
    page.press("Ctrl+s");
    page.open_in_page(&files[2..]);
    page.text_with("house.toml: cannot read the file: it did not come with the scene");
}

#[test]
fn every_save_opens_whole_elsewhere_and_save_as_asks_for_a_name() {
    let browser = Browser::default();
    let mut page = browser.visit();
    page.open_in_page(&[("crypt.dd2vtt", &tabletop_map(700))]);
    page.click_all(&["Done", "Rulings", "House rules…"]);
    page.pick(&[("house.toml", HOUSE.as_bytes())]);
    page = browser.visit();
    for (keys, name) in [("Ctrl+s", "crypt.zip"), ("Ctrl+s", "crypt.zip"), ("Ctrl+Shift+s", "vault.zip")] {
        browser.profile().downloads.clear();
        page.press(keys);
        if name == "vault.zip" {
            page.type_text("vault");
            page.press("Enter");
        }
        let friend = opened_elsewhere(&browser);
        assert_eq!(browser.last_download().0, name);
        assert_eq!((friend.picture_width(), &*friend.scene().rules.book().name), (Some(700), "Ours"));
    }
}

#[test]
fn discarding_goes_back_to_what_was_opened_and_an_untouched_example_is_not_listed() {
    let (_, mut page) = with_keep();
    move_sal(&mut page, [3, 3]);
    page.click_all(&["Examples", "Hold the bridge", "Discard them", "Step"]);
    reopen(&mut page, "Keep");
    page.click("Discard them");
    assert_eq!(sal(&page), [1, 1]);
    page.press("Alt+o");
    assert_eq!(
        page.texts().iter().filter(|text| text.starts_with("Delete ")).collect::<Vec<_>>(),
        ["Delete Keep"]
    );
}

#[test]
fn a_stored_scene_is_downloaded_and_deleted_from_the_list() {
    let (browser, mut page) = with_keep();
    move_sal(&mut page, [3, 3]);
    page.press("Alt+n");
    page.click_all(&["Create", "Keep it in this browser", "File", "Stored scenes…", "Download Keep"]);
    assert_eq!(sal(&opened_elsewhere(&browser)), [3, 3]);
    page.click_all(&["Delete Keep", "Cancel", "Delete Keep"]);
    page.text_with("It has changes that are in no saved file");
    page.click("Delete it");
    page.text_with("None yet");
}

#[test]
fn a_full_store_says_so_until_the_work_is_downloaded_or_there_is_room() {
    let (browser, mut page) = with_keep();
    let is_warned = |page: &Gui| page.sees("A reload could lose this work: it is full");
    browser.profile().is_full = true;
    move_sal(&mut page, [3, 3]);
    page.wait(Duration::from_secs(10));
    page.click_all(&["Examples", "Hold the bridge"]);
    assert!(is_warned(&page) && !page.sees("Keep it in this browser"));
    page.click_all(&["Cancel", "Download it"]);
    assert_eq!((is_warned(&page), sal(&opened_elsewhere(&browser))), (false, [3, 3]));
    move_sal(&mut page, [4, 3]);
    assert!(is_warned(&page));
    browser.profile().is_full = false;
    move_sal(&mut page, [5, 3]);
    assert!(!is_warned(&page));
}

#[test]
fn a_link_holds_the_scene_and_is_refused_for_one_with_a_picture() {
    let (browser, mut page) = with_keep();
    page.press("Ctrl+Shift+l");
    page.click("For the GM");
    assert_eq!(browser.profile().link.take().as_deref(), Some(KEEP));
    page.press("Ctrl+Shift+l");
    page.click("For the players");
    let link = browser.profile().link.take().unwrap();
    assert!(
        link.contains("The players' version") && link.contains("sal") && !link.contains("Friday"),
        "{link}"
    );
    page.open_in_page(&[("crypt.dd2vtt", &tabletop_map(700))]);
    page.press("Ctrl+Shift+l");
    page.click("For the GM");
    page.text_with("A link cannot hold a picture");
    assert_eq!(browser.profile().link, None);
}

#[test]
fn a_foundry_scene_is_downloaded_with_its_picture() {
    let (browser, mut page) = with_keep();
    page.press("Ctrl+Shift+e");
    page.click_all(&["Foundry scene", "For the players", "Export…"]);
    page.wait_for("the players' version");
    let (name, bytes) = browser.last_download();
    let files = crate::disk::archive::unzip(&bytes).unwrap();
    assert!(
        name.ends_with("-players.zip")
            && files.keys().map(|it| it.rsplit('.').next()).eq([Some("json"), Some("png")])
    );
}
