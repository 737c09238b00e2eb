use crate::gui::host::testing::{Browser, Clipboard, Gui};
use crate::rules::Evasion;

fn block(name: &str, hp: u32) -> String {
    format!(
        "{name}\nMedium fiend, neutral\nArmor Class 14\nHit Points {hp} (4d8)\nSpeed 30 ft.\n\
         STR DEX CON INT WIS CHA\n12 (+1) 16 (+3) 10 (+0) 10 (+0) 10 (+0) 10 (+0)\nDamage Resistances fire\nChallenge 1\n\
         Regeneration. It regains 3 hit points at the start of its turn.\nActions\n\
         Hook. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) piercing damage.\n\n"
    )
}

fn names(gui: &Gui) -> Vec<String> {
    gui.scene().pieces.iter().map(|it| it.label.shown().into()).collect()
}

#[test]
fn six_pasted_creatures_are_under_a_fireball_with_no_number_typed() {
    let mut gui = Gui::blank();
    let six = ["Ash", "Bog", "Cave", "Dune", "Elm", "Fen"].map(|it| format!("{it} hookling"));
    gui.app.insert_resource(Clipboard(six.iter().map(|name| block(name, 18)).collect()));
    gui.press("Ctrl+v");
    assert!(
        gui.sees("Click the map to place 6 creatures")
            && gui.sees("18 hp, AC 14")
            && gui.sees("Regeneration")
    );
    gui.click_map([8, 8]);
    assert_eq!(names(&gui), six);
    gui.click("Area");
    gui.hover([8, 8]);
    six.iter().for_each(|name| _ = gui.text_with(&format!("{name}: hit 100%")));
    assert!(gui.sees("28, fire halved: 14") && gui.sees("not counted: Regeneration"));
    gui.click("Undo");
    assert!(names(&gui).is_empty());
}

#[test]
fn pasting_and_placing_in_turn_makes_a_new_creature_each_time() {
    let mut gui = Gui::blank();
    for (x, name) in [(2, "Ash"), (4, "Bog")] {
        gui.paste(&block(name, 10 + x as u32));
        gui.click_map([x, 2]);
    }
    assert_eq!([gui.hp("ash"), gui.hp("bog")], [12, 14]);
}

#[test]
fn many_gather_on_their_own_side_of_a_wall_or_not_at_all() {
    let mut gui = Gui::with_scene("size = [12, 2]\nwall = [{ from = [4, 0], to = [4, 2] }]");
    gui.click_all(&["Wolf", "×6"]);
    gui.click_map([3, 0]);
    assert!(gui.scene().pieces.iter().all(|it| it.place.at.x < 4));
    assert_eq!(names(&gui), ["Wolf", "Wolf 2", "Wolf 3", "Wolf 4", "Wolf 5", "Wolf 6"]);
    gui.click_map([0, 0]);
    assert!(gui.sees("no room there for Wolf") && names(&gui).len() == 6);
}

#[test]
fn by_kind_a_creature_joins_the_scenes_own_sides() {
    let mut gui = Gui::with_scene(
        "size = [9, 9]\nplayers = 'watch'\ncreature = [{ at = [0, 0], side = 'watch' }, { at = [8, 8], side = 'orcs' }]",
    );
    for (name, x, side) in [("Pikeman", 2, "watch"), ("Wolf", 4, "orcs")] {
        gui.click(name);
        gui.click_map([x, 4]);
        assert_eq!(gui.piece(&name.to_lowercase()).creature.unwrap().side.unwrap().as_ref(), side);
    }
}

#[test]
fn an_imported_token_takes_its_figures_from_what_was_pasted() {
    let mut gui = Gui::blank();
    gui.paste(&block("Hookling", 18));
    gui.write("cave.json", r#"{"name": "Cave", "width": 1000, "height": 1000, "padding": 0, "grid": {"size": 100}, "walls": [{"c": [0, 0, 500, 0]}], "tokens": [{"name": "Hookling", "x": 200, "y": 300, "disposition": -1}]}"#);
    gui.drop_files(&["cave.json"]);
    assert_eq!(gui.hp("hookling"), 18);
}

#[test]
fn a_selected_creature_takes_the_figures_and_keeps_its_place_and_orders() {
    let mut gui = Gui::with_scene(
        "size = [9, 9]\ncreature = [{ id = 'sal', at = [2, 3], side = 'blue', weapon = 'pistol', effects = ['fireball'] }]\norder = [{ by = 'sal', do = 'move', at = [7, 7] }]",
    );
    let before = gui.scene();
    gui.click("Select");
    gui.click_map([2, 3]);
    gui.paste(&block("Hookling", 18));
    let (old, new) = (before.find("sal").unwrap(), gui.piece("sal"));
    assert_eq!(
        (gui.hp("sal"), new.place, &new.gun, &gui.scene().setting),
        (18, old.place, &old.gun, &before.setting)
    );
    assert!(
        gui.sees("resists fire, fireball")
            && gui.sees("Regeneration")
            && gui.scene().side_of(new.id) == before.side_of(new.id)
    );
    gui.click("Undo");
    assert_eq!(gui.hp("sal"), 10);
    gui.drag(&[[2, 3], [8, 8]]);
    gui.paste(&block("Hookling", 18).replace("Medium", "Huge"));
    assert!(gui.sees("Hookling is huge, and there is no room") && gui.hp("sal") == 10);
}

#[test]
fn what_is_no_stat_block_is_refused_and_a_field_keeps_its_own_paste() {
    let mut gui = Gui::blank();
    gui.paste("Once upon a time there was an ogre.");
    assert!(gui.text_with("Nothing was pasted").contains("hit points"));
    gui.app.insert_resource(Clipboard(block("Hookling", 18)));
    gui.type_into("Name", "Keep");
    gui.press("Ctrl+v");
    assert!(!gui.sees("Hookling"));
}

#[test]
fn dropped_files_are_read_together_and_leave_the_scene_open() {
    let mut gui = Gui::example("gatehouse");
    let actor = r#"{"name": "Mire cat", "type": "npc", "system": {"attributes": {"hp": {"max": 23}, "ac": {"calc": "flat", "flat": 13}}}}"#;
    gui.write("a.txt", block("Hookling", 18));
    gui.write("b.json", actor);
    gui.drop_files(&["a.txt", "b.json"]);
    assert!(gui.sees("18 hp, AC 14") && gui.sees("23 hp, AC 13") && gui.sees("ASSUMED"));
    assert!(gui.scene().find("gun").is_ok());
}

#[test]
fn the_bestiary_outlives_the_program_is_searched_and_is_not_needed_by_a_scene() {
    let mut gui = Gui::blank();
    gui.paste(&block("Hookling", 18));
    gui.click("Keep Hookling");
    let mut gui = gui.kill_and_restart();
    if gui.sees("Discard") {
        gui.click("Discard");
    }
    gui.click("Place");
    gui.type_into("Search", "HOOK");
    assert!(!gui.sees("Wolf"));
    gui.click("Hookling");
    gui.click_map([1, 1]);
    gui.click_nth("Hookling", 1);
    gui.click("Drop Hookling");
    assert!(!gui.read("own/bestiary.toml").contains("Hookling"));
    assert_eq!(gui.hp("hookling"), 18);
    assert_eq!(
        Gui::with_scene(&gui.scene().to_toml()).piece("hookling").creature,
        gui.piece("hookling").creature
    );
}

#[test]
fn what_was_written_to_the_file_meanwhile_is_never_lost() {
    let mut gui = Gui::blank();
    gui.paste(&block("Hookling", 18));
    gui.write("own/bestiary.toml", "[[creature]]\nname = 'Eel'\nhp = 'many'");
    gui.click("Keep Hookling");
    assert!(gui.sees("Your bestiary cannot be read") && gui.read("own/bestiary.toml").ends_with("'many'"));
    gui.press("Escape");
    gui.write("own/bestiary.toml", "# Mine\n[[creature]]\nname = 'Eel'");
    gui.click("Keep Hookling");
    assert!(
        gui.read("own/bestiary.toml").starts_with("# Mine") && gui.sees("Eel") && !gui.sees("cannot be read")
    );
}

#[test]
fn a_page_keeps_a_bestiary_shares_it_and_says_when_it_cannot() {
    let browser = Browser::default();
    let mut gui = browser.visit();
    gui.click("Place");
    gui.paste(&(block("Ash", 11) + &block("Bog", 12)));
    browser.profile().is_full = true;
    gui.click("Keep Ash");
    gui.text_with("your bestiary is as it was");
    gui.press("Escape");
    browser.profile().is_full = false;
    gui.click_all(&["Bestiary", "Keep all that are pasted"]);

    let mut gui = browser.visit();
    gui.click_all(&["Place", "Bestiary", "Save yours to share…"]);
    let (name, file) = browser.last_download();
    let mut friend = Browser::default().visit();
    friend.open_in_page(&[(&name, &file)]);
    assert!(friend.sees("11 hp") && friend.sees("12 hp") && friend.sees("Regeneration"));
}

#[test]
fn defences_and_effects_are_given_with_the_mouse_and_kept_with_the_creature() {
    let mut gui = Gui::blank();
    gui.click("Goblin");
    gui.click_map([2, 2]);
    gui.click_all(&["Defences (0)", "Add to Resists", "Cold", "Add to Takes off", "Physical", "Improved"]);
    gui.click_all(&["Area effects (0)", "Fireball", "Keep"]);
    let traits = gui.piece("goblin").creature.unwrap().traits().clone();
    assert_eq!((traits.defences.evasion, traits.defences.reduce[0].1), (Evasion::Improved, 5));
    assert!(
        ["resist = [\"cold\"]", "fireball"].iter().all(|part| gui.read("own/bestiary.toml").contains(part))
    );
    gui.click_all(&["cold", "Aim it"]);
    gui.hover([12, 2]);
    gui.text_with("Goblin (fireball) at");
    assert!(gui.piece("goblin").creature.unwrap().traits().defences.resist.is_empty());
}
