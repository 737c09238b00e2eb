use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers};

use crate::gui::features::shortcuts;
use crate::gui::host::testing::{Browser, Gui};
use crate::gui::state::{Platform, Tool, ToolState};

fn tool(gui: &Gui) -> Tool {
    gui.app.world().resource::<ToolState>().tool
}

#[test]
fn letters_pick_tools_but_not_while_typing_or_in_a_dialog() {
    let mut gui = Gui::example("gatehouse");
    for (key, wanted) in [("w", Tool::Wall), ("o", Tool::Orders), ("Escape", Tool::Select)] {
        gui.press(key);
        assert_eq!(tool(&gui), wanted);
    }
    gui.fill("Name", "wren");
    gui.press("Ctrl+e");
    gui.press("w");
    gui.press("Escape");
    let setting = &gui.scene().setting;
    assert_eq!((tool(&gui), &*setting.name, setting.rounds_played), (Tool::Select, "wren", 0));
}

#[test]
fn a_page_leaves_the_browser_its_own_keys() {
    let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
    let function_keys = [Key::F5, Key::F6, Key::F7, Key::F11, Key::F12].map(|key| (plain, key));
    let with_command = [Key::L, Key::N, Key::Q, Key::R, Key::T, Key::W].map(|key| (command, key));
    for key in shortcuts(Platform::Page).map(|it| (it.modifiers, it.logical_key)) {
        assert!(!function_keys.contains(&key) && !with_command.contains(&key), "{key:?}");
    }
    for (mut gui, plans, new) in
        [(Gui::example("gatehouse"), "F5", "Ctrl+n"), (Browser::default().visit(), "F8", "Alt+n")]
    {
        gui.press(plans);
        gui.press(new);
        assert!(gui.sees("2000 trials") && gui.sees("New scene"), "{plans}");
        assert_eq!(gui.scene().setting.rounds_played, 0);
    }
}

#[test]
fn a_shortcut_keeps_its_modifier_however_quickly_it_is_pressed() {
    for (mut gui, new) in [(Gui::example("gatehouse"), "Ctrl+n"), (Browser::default().visit(), "Alt+n")] {
        gui.press_quickly(new);
        assert!(gui.sees("New scene") && gui.scene().setting.rounds_played == 0, "{new}");
    }
}

#[test]
fn players_opens_and_closes_a_second_window() {
    let mut gui = Gui::example("gatehouse");
    for windows in [2, 1] {
        gui.click("Players");
        assert_eq!(gui.app.world_mut().query::<&Window>().iter(gui.app.world()).count(), windows);
    }
}
