use crate::gui::host::testing::Gui;
use crate::{Sandbox, Shot};

const VAULT: &str = r#"
size = [24, 12]
creature = [
    { id = "drake", at = [1, 5], side = "red", hp = 90, effect.breath = { shape = "cone", size = 30, damage = "9 fire" } },
    { id = "imp", at = [6, 5], side = "blue", hp = 900, resist = ["fire"] },
    { id = "orc", at = [12, 5], side = "blue", hp = 900 },
    { id = "monk", at = [14, 5], side = "blue", hp = 900 },
    { id = "rat", at = [9, 9], side = "blue", hp = 900 },
]
object = [{ id = "keg", kind = "flintlock/barrel", at = [9, 7] }]
wall = [{ from = [14, 0], to = [14, 12], thickness = "3 ft" }]
"#;

fn with_the_tool() -> Gui {
    let mut gui = Gui::with_scene(VAULT);
    gui.click("Area");
    gui
}

#[test]
fn a_hover_gives_a_fireballs_odds_and_a_click_rolls_it_as_the_library_does() {
    let (mut gui, mut sandbox, shot) =
        (with_the_tool(), Sandbox::from_toml(VAULT).unwrap(), Shot::effect("fireball", [9, 6], None));
    gui.hover((9.2, 5.9));
    let imp = sandbox.preview(&shot).unwrap().target("imp").unwrap().mean_damage;
    assert!(gui.text_with("imp: hit").contains(&format!("mean damage {imp:.1}")));
    assert!(
        gui.sees("28, fire halved: 14")
            && gui.sees("Can set off 1: keg")
            && gui.sees("its figures also count the blast of keg")
    );
    gui.click_map((9.2, 5.9));
    sandbox.seed(1);
    sandbox.fire(&shot, &[]).unwrap();
    assert_eq!(gui.scene().to_toml(), sandbox.to_toml());
    assert!(gui.piece("keg").is_gone());
}

#[test]
fn on_a_wall_it_is_on_the_pointers_side() {
    let mut gui = with_the_tool();
    for (x, caught) in [(13.8, [true, false]), (14.2, [false, true])] {
        gui.hover((x, 3.1));
        assert_eq!([gui.sees("orc: hit"), gui.sees("monk: hit")], caught);
    }
}

#[test]
fn a_line_is_dragged_follows_the_form_and_is_kept_by_name() {
    let mut gui = with_the_tool();
    gui.click_all(&["Fireball", "Lightning bolt"]);
    gui.drag(&[(4.1, 5.1), (13.0, 6.0)]);
    assert!(gui.sees("orc: hit") && !gui.sees("monk: hit") && !gui.is_enabled("Undo"));
    gui.fill("Damage", "7 frost");
    assert!(gui.sees("Unknown kind of damage frost") && !gui.is_enabled("Roll"));
    gui.fill("Damage", "7 cold");
    gui.fill("Save", " ");
    gui.text_with("orc: hit 100%, mean damage 7");
    gui.fill("Its name", "Ice lance");
    assert!(gui.scene().to_toml().contains("[effect.ice-lance]"));
    gui.click("Roll");
    assert_eq!([gui.hp("imp"), gui.hp("orc")], [893, 893]);
    gui.text_with("Ice lance strikes");
    gui.click("Drop it from the scene");
    assert!(gui.scene().setting.effects.is_empty() && gui.sees("As typed"));
}

#[test]
fn a_creatures_breath_is_aimed_like_a_gun_and_a_change_is_kept_as_its_own() {
    let mut gui = with_the_tool();
    gui.click_all(&["Fireball", "drake: breath"]);
    gui.hover([6, 5]);
    gui.text_with("imp: hit 100%, mean damage 4");
    gui.hover([12, 5]);
    gui.text_with("It does not reach orc");
    gui.fill("Damage", "20 fire");
    gui.click("Replace");
    gui.click_map([6, 5]);
    assert_eq!((gui.hp("imp"), gui.hp("drake")), (890, 90));
    gui.click_all(&["Undo", "Undo"]);
    gui.text_with("30-ft cone, 9 fire");
}

#[test]
fn a_click_on_a_creature_starts_a_line_there_and_removing_it_frees_the_tool() {
    let mut gui = with_the_tool();
    gui.click_all(&["Fireball", "Lightning bolt"]);
    gui.click_map([6, 5]);
    gui.right_click_map([12, 5]);
    gui.text_with("imp (lightning bolt) at orc");
    gui.click_all(&["Build", "Erase"]);
    gui.click_map([6, 5]);
    gui.click("Area");
    gui.text_with("Drag from the corner");
}

#[test]
fn an_effect_is_ordered_by_hand_or_left_standing() {
    let mut gui = Gui::with_scene(VAULT);
    gui.click("Orders");
    gui.click_map([1, 5]);
    gui.click_nth("Use", 0);
    gui.click_map([6, 5]);
    assert_eq!(gui.hp("imp"), 896);
    gui.click("Undo");
    gui.click_nth("Use", 1);
    gui.click("Where it does the most");
    assert!(gui.scene().to_toml().contains("effect = \"breath\""));
    gui.click_all(&["End round", "End round"]);
    assert_eq!(gui.hp("imp"), 892);
}

#[test]
fn a_scene_with_an_order_to_use_one_opens_on_it() {
    Gui::example("fire-in-the-arsenal").wait_for("War mage (fireball) at Cutthroat");
}
