use std::time::Duration;

use bevy::prelude::*;

use crate::gui::host::testing::Gui;
use crate::plugin::Piece;

#[test]
fn a_drag_pans_the_wheel_zooms_about_the_pointer_and_home_fits() {
    let mut gui = Gui::example("gatehouse");
    let square = |gui: &Gui| gui.on_screen([1, 0]).x - gui.on_screen([0, 0]).x;
    let (corner, size, goal) = (gui.on_screen([0, 0]), square(&gui), gui.on_screen([4, 3]));
    gui.drag(&[[0, 0], [4, 3]]);
    assert!(gui.on_screen([0, 0]).distance(goal) < 1.0);
    gui.wheel(3.0);
    assert!(square(&gui) > size * 1.2 && gui.on_screen([0, 0]).distance(goal) < 2.0);
    gui.press("Home");
    assert_eq!((gui.on_screen([0, 0]), gui.is_enabled("Undo")), (corner, false));
}

#[test]
fn tokens_are_the_plugins_own_entities() {
    let mut gui = Gui::example("gatehouse");
    let token = |gui: &mut Gui| {
        let mut tokens = gui.app.world_mut().query::<(Entity, &Piece, &Transform, &Children)>();
        let (entity, _, place, parts) =
            tokens.iter(gui.app.world()).find(|it| it.1.id == "sergeant").unwrap();
        (entity, parts.len(), place.translation.x)
    };
    let (entity, parts, x) = token(&mut gui);
    gui.drag(&[[5, 11], [7, 11]]);
    assert_eq!(token(&mut gui), (entity, parts, x + 128.0));
}

#[test]
fn once_the_smoke_has_cleared_no_frame_is_asked_for() {
    for (scene, keys) in [("gatehouse", "f"), ("gatehouse", "2"), ("hold-the-bridge", "n"), ("magazine", "s")]
    {
        let mut gui = Gui::example(scene);
        gui.press(keys);
        gui.hover([3, 3]);
        gui.wait(Duration::from_secs(5));
        assert!(!gui.frame() && gui.sleep() > Duration::from_secs(3600), "{scene}, {keys}");
    }
}
