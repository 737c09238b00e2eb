use crate::gui::host::testing::{Clipboard, Gui};
use crate::rules::GunState;
use crate::{Sandbox, Shot};

const RANGE: &str = r#"
size = [20, 9]
creature = [
    { id = "sal", at = [1, 3], side = "blue", hp = 90, attack = 30, weapon = "shoulderarm" },
    { id = "orc", at = [6, 3], side = "red", hp = 900 },
    { id = "imp", at = [8, 3], side = "red", hp = 900 },
    { id = "master", at = [1, 7], side = "blue", hp = 90 },
]
object = [
    { id = "gun", kind = "cannon", at = [2, 7], crew = ["master"] },
    { id = "keg", kind = "flintlock/barrel", at = [7, 1] },
]
wall = [{ id = "gate", from = [12, 6], to = [12, 9], material = "wood", thickness = "2 in" }]
"#;

#[test]
fn a_hover_gives_the_odds_and_a_click_fires_as_the_library_does() {
    let (mut gui, mut sandbox) = (Gui::with_scene(RANGE), Sandbox::from_toml(RANGE).unwrap());
    gui.hover([6, 3]);
    let imp = sandbox.preview(&Shot::at("sal", "orc")).unwrap().target("imp").unwrap().mean_damage;
    assert!(gui.text_with("imp: hit").contains(&format!("mean damage {imp:.1}")));
    gui.click_map([6, 3]);
    sandbox.seed(1);
    sandbox.fire(&Shot::at("sal", "orc"), &[]).unwrap();
    assert_eq!(gui.scene().to_toml(), sandbox.to_toml());
    assert!(gui.hp("orc") < 900);
    gui.click("Undo");
    assert_eq!(gui.hp("orc"), 900);
    gui.click("Fire");
    assert_eq!(gui.scene().to_toml(), sandbox.to_toml(), "the aim stayed pinned, and the dice went back");
}

#[test]
fn several_quick_clicks_fire_once() {
    let mut gui = Gui::with_scene(RANGE);
    gui.click_map_times([6, 3], 3);
    gui.click("Undo");
    assert!(!gui.is_enabled("Undo"));
}

#[test]
fn the_click_that_closes_a_menu_or_a_drop_down_does_nothing_else() {
    let mut gui = Gui::with_scene(RANGE);
    gui.click("File");
    gui.click_map([6, 3]);
    assert!(!gui.sees("Save as"));
    gui.click("Danger");
    gui.click_nth("sal", 0);
    gui.text_with("master");
    gui.click_map([6, 3]);
    gui.click_all(&["Build", "Erase", "File"]);
    gui.drag(&[[5, 3], [9, 3]]);
    gui.click_map([6, 3]);
    assert!(!gui.is_enabled("Undo"));
    gui.click_map([6, 3]);
    assert!(gui.scene().find("orc").is_err(), "the next click counts");
}

#[test]
fn the_headline_and_the_danger_map_both_give_the_risk_to_the_gunner() {
    let mut gui = Gui::example("gatehouse");
    let headline = gui.text_with("Enemies down");
    assert!(headline.contains("gunner hurt") && !headline.contains("friend hurt 0%"), "{headline}");
    gui.text_with("mean damage 10.7");
    gui.click("Danger");
    gui.text_with("Where Gunner stands: 10.7 damage");
}

#[test]
fn a_shot_that_only_breaches_leads_with_the_breach() {
    let mut gui = Gui::with_scene(RANGE);
    gui.click("gun");
    gui.hover([14, 7]);
    assert!(gui.text_with("misfire ").starts_with("Breaches the gate (2-inch wood) 50%"));
    gui.click("Table dice");
    gui.click_map([14, 7]);
    gui.type_text("99");
    gui.press("Enter");
    gui.click("Roll the rest");
    assert!(!gui.sees("Nobody is hurt"));
    assert_eq!(gui.texts().iter().filter(|it| *it == "The gate (2-inch wood) is breached").count(), 2);
}

#[test]
fn compare_takes_up_another_gun_but_does_not_mend_the_one_in_hand() {
    let mut gui = Gui::with_scene(
        &RANGE.replace(r#""shoulderarm" }"#, r#""shoulderarm", state = "broken", loaded = false }"#),
    );
    gui.right_click_map([6, 3]);
    gui.click_all(&["Compare", "Shoulderarm"]);
    let gun = gui.piece("sal").gun.unwrap();
    assert_eq!((gun.state, gun.loaded, gui.is_enabled("Undo")), (GunState::Broken, false, false));
    gui.click("Blunderbuss");
    assert_eq!(gui.piece("sal").gun.unwrap().item.to_string(), "blunderbuss");
}

#[test]
fn best_aim_pins_its_aim_and_the_card_copies_it() {
    let mut gui = Gui::with_scene(&RANGE.replace("hp = 900", "hp = 9"));
    gui.click("Best aim");
    gui.click_nth(&gui.text_with("At "), 0);
    gui.click_all(&["Odds", "Copy", "For the GM, with secrets"]);
    let copied = &gui.app.world().resource::<Clipboard>().0;
    assert!(copied.starts_with("sal (shoulderarm) at") && copied.contains("- orc at 25 ft"), "{copied}");
}

#[test]
fn blast_sets_off_the_barrel_that_is_clicked() {
    let mut gui = Gui::with_scene(RANGE);
    gui.press("b");
    gui.hover([7, 1]);
    gui.text_with("orc: hit 100%");
    gui.click_map([7, 1]);
    assert!(gui.piece("keg").is_gone() && gui.hp("orc") < 900);
}

#[test]
fn a_measure_lists_whom_it_covers_and_follows_its_length() {
    let mut gui = Gui::with_scene(RANGE);
    gui.click_all(&["Measure", "Line"]);
    gui.drag(&[(3.0, 3.0), (10.0, 4.0)]);
    assert!(!gui.sees("imp at"));
    gui.click("40 ft");
    gui.text_with("imp at");
    assert!(!gui.is_enabled("Undo"));
}

#[test]
fn the_card_shows_a_lob_from_the_side_and_the_switch_beside_the_gun_flattens_it() {
    let mut gui = Gui::example("siege");
    gui.wait_for("Clears the palisade by");
    assert!(gui.sees("The shot from the side, to scale"));
    gui.click("Lobbed");
    gui.wait_for("Gunner is in dead ground");
    gui.click("Tower gun");
    assert!(!gui.sees("Lobbed"));
}

#[test]
fn an_aim_is_raised_into_the_air_by_field_key_or_wheel() {
    let mut gui = Gui::with_scene(
        "size = [20, 9]\ncreature = [{ id = 'sal', at = [2, 2], weapon = 'shoulderarm' }, { id = 'bat', at = [8, 2], elevation = 18 }]",
    );
    gui.hover([5, 2]);
    gui.wait_for("Nobody is in its way");
    gui.fill("Aim high", "10");
    gui.hover([5, 2]);
    gui.wait_for("sal at 10 ft above [5, 2]");
    assert!(!gui.sees("Nobody is in its way"));
    gui.press("PageUp");
    gui.holding("Shift", |gui| gui.wheel(1.0));
    gui.wait_for("sal at 20 ft above [5, 2]");
    gui.hover([8, 2]);
    gui.wait_for("sal at bat");
}

#[test]
fn the_field_of_fire_follows_the_gun_while_it_is_dragged() {
    let scene = "size = [10, 4]\npatch = [{ from = [0, 1], to = [0, 1], elevation = 60 }]\nwall = [{ from = [8, 0], to = [8, 4], height = 6 }]
        creature = [{ id = 'sal', at = [5, 1], weapon = 'musket' }]\nrules = 'flintlock'";
    let mut gui = Gui::with_scene(scene);
    gui.click("Field of fire");
    gui.wait_for("Dead ground: 8");
    gui.while_dragging([5, 1], [0, 1], |gui| {
        gui.wait_for("Dead ground: 0");
        assert_eq!(gui.piece("sal").place.at.x, 5);
    });
    gui.press("Ctrl+z");
    gui.wait_for("Dead ground: 8");
    gui.fill("Target up", "20");
    gui.wait_for("Dead ground: 0");
    gui.press("v");
    assert!(!gui.sees("Dead ground"));
}

#[test]
fn the_players_see_the_aim_pass_over_someone_hidden_as_over_bare_floor() {
    let shown = |rest: &str| {
        let mut gui = Gui::with_scene(&format!(
            "size = [12, 6]\ncreature = [{{ id = 'sal', at = [1, 2], side = 'party', weapon = 'pistol' }}, {rest}]"
        ));
        gui.click("Aim");
        gui.hover([8, 3]);
        gui.players_view()
    };
    let bare = shown("");
    assert!(
        bare.contains("[8, 3]")
            && bare == shown("{ id = 'ogre', at = [7, 2], size = 'large', hidden = true }")
    );
}

#[test]
fn an_aim_at_a_wall_tells_the_shots_and_rounds_to_a_breach() {
    let mut gui = Gui::with_scene(
        "rules = 'ramshackle'\nsize = [12, 5]\ncreature = [{ id = 'sal', at = [1, 2], weapon = 'musket' }]\n\
         wall = [{ from = [6, 0], to = [6, 5], material = 'wood', thickness = 2 }]",
    );
    gui.hover([6, 2]);
    assert!(gui.text_with("This shot: ").contains("damage on average"));
    assert!(gui.text_with("Expect ").contains("rounds to breach it"));
    gui.hover([3, 2]);
    assert!(!gui.sees("to breach"));
}

#[test]
fn against_one_big_enemy_aims_are_ranked_by_damage_and_weapons_are_compared_by_name() {
    let mut gui = Gui::with_scene(
        "rules = 'flintlock'\nsize = [12, 5]\ncreature = [{ id = 'sal', at = [1, 2], side = 'us', weapon = 'musket' },\
         { id = 'giant', at = [7, 2], side = 'them', hp = 900 }]",
    );
    gui.right_click_map([7, 2]);
    gui.press(".");
    gui.press(".");
    assert!(gui.text_with("At giant").ends_with(" hp"));
    gui.click_all(&["Compare", "Heavy crossbow"]);
    assert_eq!(gui.piece("sal").gun.unwrap().item.to_string(), "heavy-crossbow");
}

#[test]
fn a_gun_that_is_named_for_its_kind_is_renamed_when_it_is_swapped() {
    let mut gui = Gui::example("gatehouse");
    gui.click_all(&["Compare", "Blunderbuss"]);
    gui.text_with("Blunderbuss at ");
}
