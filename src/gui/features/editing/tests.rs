use crate::grid::{Height, Square, WallKind};
use crate::gui::host::testing::Gui;
use crate::scene::Ground;
use crate::style::Sides;

const YARD: &str = r#"
size = [20, 10]
creature = [{ id = "sal", at = [2, 2], hp = 12 }, { id = "orc", at = [4, 2] }]
object = [{ id = "keg", kind = "flintlock/barrel", at = [7, 5] }]
wall = [{ from = [10, 0], to = [10, 8] }]
"#;

fn ends(gui: &Gui) -> Vec<(WallKind, [f64; 2], [f64; 2])> {
    gui.scene().walls.iter().map(|(_, it)| (it.kind, it.from.in_squares(), it.to.in_squares())).collect()
}

fn side(gui: &Gui, id: &str) -> Option<String> {
    gui.piece(id).creature.unwrap().side.map(|side| side.to_string())
}

fn crew(gui: &Gui) -> Vec<String> {
    gui.piece("cannon").crew.unwrap().members.iter().map(|id| gui.scene().id_of(*id).into()).collect()
}

#[test]
fn wall_room_and_door_draw_from_corner_to_corner() {
    let mut gui = Gui::blank();
    gui.click("Wall");
    gui.fill("Thickness", "3 ft");
    gui.drag(&[(2.1, 2.1), (5.9, 1.9)]);
    assert_eq!(ends(&gui), [(WallKind::Wall, [2.0, 2.0], [6.0, 2.0])]);
    assert_eq!(gui.scene().walls.iter().next().unwrap().1.fabric.thickness, "36 in".parse().unwrap());
    gui.click("Room");
    gui.drag(&[(10.0, 10.0), (14.0, 13.0)]);
    assert_eq!(ends(&gui).len(), 5);
    gui.click_all(&["Door", "Locked"]);
    gui.click_map((3.5, 2.0));
    assert!(ends(&gui).contains(&(WallKind::Door, [3.0, 2.0], [4.0, 2.0])));
    assert_eq!(gui.scene().walls.iter().filter(|(_, wall)| wall.locked).count(), 1);
}

#[test]
fn a_stroke_of_block_ground_or_erase_is_one_step_to_undo() {
    let mut gui = Gui::blank();
    let blocks = |gui: &Gui| gui.scene().walls.blocks().count();
    gui.click("Block");
    gui.drag(&[[2, 2], [9, 2]]);
    gui.drag(&[[2, 4], [4, 4]]);
    assert_eq!(blocks(&gui), 11);
    gui.click("Erase");
    gui.drag(&[[4, 2], [6, 2]]);
    assert_eq!(blocks(&gui), 8);
    for left in [11, 8, 0] {
        gui.press("Ctrl+z");
        assert_eq!(blocks(&gui), left);
    }
    gui.click_all(&["Ground", "Water", "Rectangle"]);
    gui.drag(&[[3, 3], [5, 6]]);
    let scene = gui.scene();
    assert_eq!(
        scene.walls.size.squares().filter(|it| scene.setting.ground_at(*it) == Ground::Water).count(),
        12
    );
}

#[test]
fn select_changes_figures_moves_duplicates_and_removes() {
    let mut gui = Gui::with_scene(YARD);
    gui.click("Select");
    gui.click_map([2, 2]);
    gui.fill("Hit points", "7");
    gui.fill("Name", "Sally");
    gui.click_all(&["Moving", "More stats"]);
    gui.fill("Attacks", "3");
    let sal = gui.piece("sal");
    assert_eq!(sal.creature.map(|it| (it.hp, it.attacks, it.moving)), Some((7, 3, true)));
    assert_eq!(sal.label.shown(), "Sally");

    gui.drag(&[(1.2, 1.2), (5.8, 3.5)]);
    gui.text_with("2 pieces");
    gui.drag(&[[4, 2], [5, 6]]);
    assert_eq!(["sal", "orc"].map(|id| gui.piece(id).place.at), [Square::new(3, 6), Square::new(5, 6)]);
    gui.press("Ctrl+d");
    assert_eq!(gui.scene().pieces.len(), 5);
    gui.press("Delete");
    assert_eq!(gui.scene().pieces.iter().map(|it| &*it.label.id).collect::<Vec<_>>(), ["sal", "orc", "keg"]);
}

#[test]
fn a_selected_wall_is_dragged_by_its_end_and_demolish_plans_for_it() {
    let mut gui = Gui::with_scene(YARD);
    gui.click("Select");
    gui.click_map((10.0, 3.5));
    gui.drag(&[(10.0, 8.0), (10.0, 5.0)]);
    assert_eq!(ends(&gui), [(WallKind::Wall, [10.0, 0.0], [10.0, 5.0])]);
    gui.click("Demolish");
    gui.click_map((10.0, 2.5));
    gui.text_with("Barrels needed");
    gui.click("Place barrels");
    gui.click_map([9, 2]);
    assert!(gui.scene().pieces_on(Square::new(9, 2)).any(|it| it.container.is_some()));
}

#[test]
fn a_hairline_gap_is_found_and_closed() {
    let mut gui = Gui::with_scene(
        &YARD.replace("to = [10, 8] }", "to = [10, 4.45] }, { from = [10, 4.55], to = [10, 8] }"),
    );
    gui.click_all(&["Build", "Wall", "Close it"]);
    assert_eq!((ends(&gui).len(), gui.sees("hairline")), (3, false));
}

#[test]
fn a_cannon_gets_its_crew_whichever_is_placed_first() {
    let mut gui = Gui::blank();
    gui.click("Cannon");
    gui.click_map([5, 5]);
    gui.text_with("Cannon has no crew yet");
    gui.click("Soldier");
    gui.click_map([4, 5]);
    gui.text_with("Soldier joins the crew of cannon");
    gui.click_map([4, 6]);
    gui.click_map([12, 5]);
    gui.click("Goblin");
    gui.click_map([6, 5]);
    assert_eq!(crew(&gui), ["soldier", "soldier-2"]);

    let mut gui = Gui::blank();
    gui.click_map([4, 5]);
    gui.click("Cannon");
    gui.click_map([5, 5]);
    assert_eq!(crew(&gui), ["soldier"]);
}

#[test]
fn the_chosen_side_is_the_one_placed_and_foes_are_never_blue() {
    let mut gui = Gui::blank();
    let colour = |gui: &Gui, id| Sides::of(&gui.scene()).livery_of(&gui.piece(id)).0;
    gui.click("Goblin");
    gui.click_map([9, 9]);
    let foes = colour(&gui, "goblin");
    gui.click_nth("By kind", 0);
    gui.click_all(&["Party", "Ogre"]);
    gui.click_map([3, 3]);
    assert_eq!([side(&gui, "goblin"), side(&gui, "ogre")], [Some("foes".into()), Some("party".into())]);
    assert_eq!((colour(&gui, "goblin"), colour(&gui, "ogre")), (foes, Sides::nth(0).0));
    assert_ne!(foes, Sides::nth(0).0);
}

#[test]
fn a_barrel_is_rolled_up_to_a_wall_and_round_it_and_is_lifted_with_shift() {
    let mut gui = Gui::with_scene(YARD);
    let keg = |gui: &Gui| <[i32; 2]>::from(gui.piece("keg").place.at);
    for tool in ["Blast", "Select"] {
        gui.click(tool);
        gui.drag(&[[7, 5], [13, 5]]);
        assert_eq!(keg(&gui), [9, 5], "{tool}");
        gui.click("Undo");
    }
    gui.drag(&[[7, 5], [9, 9], [11, 9], [13, 5]]);
    assert_eq!(keg(&gui), [13, 5]);
    gui.holding("Shift", |gui| gui.drag(&[[13, 5], [7, 5]]));
    assert_eq!(keg(&gui), [7, 5]);
}

#[test]
fn the_height_tool_raises_and_sinks_the_ground_and_leaves_its_kind() {
    let mut gui = Gui::blank();
    let level = |gui: &Gui, x, y| gui.scene().walls.ground(Square::new(x, y)).as_feet();
    gui.click_all(&["Height", "Rectangle", "+20 ft"]);
    gui.drag(&[[2, 2], [5, 6]]);
    gui.click_all(&["Ground", "Planks"]);
    gui.drag(&[[2, 2], [5, 6]]);
    gui.click_all(&["Height", "Brush", "-5 ft"]);
    gui.press("PageDown");
    gui.drag(&[[5, 4], [8, 4]]);
    assert_eq!(
        [level(&gui, 2, 6), level(&gui, 5, 4), level(&gui, 8, 4), level(&gui, 9, 4)],
        [20.0, -10.0, -10.0, 0.0]
    );
    assert_eq!(gui.scene().setting.ground_at(Square::new(5, 4)), Ground::Planks);
    gui.press("Ctrl+z");
    assert_eq!([level(&gui, 5, 4), level(&gui, 8, 4)], [20.0, 0.0]);
}

#[test]
fn walls_and_blocks_take_a_height_as_they_are_drawn_or_afterwards() {
    let mut gui = Gui::blank();
    let heights = |gui: &Gui| {
        Vec::from_iter(
            gui.scene().walls.iter().map(|(_, it)| (it.height.map(Height::as_feet), it.clearance.as_feet())),
        )
    };
    gui.click("Wall");
    gui.fill("Its height", "3 m");
    gui.drag(&[(2.0, 2.0), (6.0, 2.0)]);
    gui.click("Door");
    gui.click_map((2.5, 2.0));
    assert_eq!(heights(&gui), [(Some(10.0), 0.0); 2]);
    gui.click("Block");
    gui.click_map([9, 9]);
    assert_eq!(gui.scene().walls.block_height(Square::new(9, 9)), Some(Height::feet(10)));

    gui.click("Select");
    gui.click_map((4.5, 2.0));
    gui.fill("Clearance", "12");
    assert!(gui.sees("must be less than the wall's height") && heights(&gui)[0] == (Some(10.0), 0.0));
    gui.fill("Its height", "-4");
    assert!(gui.sees("must be more than 0"));
    gui.fill("Its height", "25");
    gui.fill("Clearance", "8");
    assert_eq!(heights(&gui)[0], (Some(25.0), 8.0));
    gui.click_map([9, 9]);
    gui.click("Wood");
    assert_eq!(gui.scene().walls.block_height(Square::new(9, 9)), Some(Height::feet(10)));
}

#[test]
fn a_selected_creature_is_raised_by_key_wheel_or_button_and_can_then_pass_over_another() {
    let mut gui = Gui::with_scene(YARD);
    let up = |gui: &Gui| gui.piece("sal").place.elevation.as_feet();
    gui.click("Select");
    gui.click_map([2, 2]);
    gui.press("PageDown");
    gui.press("PageUp");
    assert_eq!(up(&gui), 5.0);
    gui.wheel(1.0);
    gui.wheel(-1.0);
    gui.holding("Shift", |gui| gui.wheel(1.0));
    gui.click("Raise it");
    assert_eq!(up(&gui), 15.0);
    gui.fill("Aloft", "5");
    gui.drag(&[[2, 2], [4, 2]]);
    gui.press("PageDown");
    assert!(gui.sees("stands on the same square") && (gui.piece("sal").place.at.x, up(&gui)) == (4, 5.0));
    // The lower half of the square is the one underneath.
    gui.click_map((4.5, 2.7));
    gui.press("Delete");
    assert!(gui.scene().find("orc").is_err() && gui.scene().find("sal").is_ok());
}

#[test]
fn the_door_tool_sets_a_portcullis_of_metal_and_the_panel_makes_it_a_curtain() {
    let mut gui = Gui::with_scene("size = [10, 6]\nwall = [{ from = [2, 2], to = [6, 2] }]");
    gui.click_all(&["Build", "Door"]);
    gui.click_nth("Door", 1);
    gui.click("Portcullis");
    gui.click_map((3.5, 2.0));
    let set = |gui: &Gui| gui.scene().walls.iter().map(|it| it.1.clone()).find(|it| it.opens()).unwrap();
    assert_eq!(set(&gui).fabric, gui.scene().rules.book().usual_fabric(WallKind::Portcullis));
    gui.click("Select");
    gui.click_map((3.5, 2.0));
    gui.click("Curtain");
    assert_eq!(set(&gui).kind, WallKind::Curtain);
}

const CELL: &str = r#"
size = [20, 10]
creature = [{ id = "ogre", at = [17, 8], hp = 68 }]
object = [{ id = "a", kind = "flintlock/barrel", at = [15, 1] }, { id = "b", kind = "flintlock/barrel", at = [15, 1] }]
wall = [{ from = [0, 8], to = [10, 8] }]
patch = [{ from = [12, 3], to = [14, 5], ground = "water" }]
"#;

#[test]
fn hit_points_take_a_change_or_a_sum_once_it_is_typed_in_full() {
    let mut gui = Gui::with_scene(CELL);
    gui.press("s");
    gui.click_map([17, 8]);
    gui.type_into("Hit points", "68-12");
    assert_eq!(gui.hp("ogre"), 68);
    gui.press("Enter");
    let mut seen = vec![gui.hp("ogre")];
    for typed in ["-12", "+100", "-70", "-2", "30"] {
        gui.fill("Hit points", typed);
        seen.push(gui.hp("ogre"));
    }
    // The fourth is what the field holds already.
    assert_eq!(seen, [56, 44, 68, -2, -2, 30]);
}

#[test]
fn each_barrel_of_a_stack_can_be_selected() {
    let mut gui = Gui::with_scene(CELL);
    gui.press("s");
    let selected = |gui: &Gui| gui.texts_after("Also here", 1)[0].clone();
    gui.click_map([15, 1]);
    let other = selected(&gui);
    gui.wait(std::time::Duration::from_secs(1));
    gui.click_map([15, 1]);
    assert_ne!(selected(&gui), other);
    gui.click(&selected(&gui));
    assert_eq!(selected(&gui), other);
}

#[test]
fn erase_takes_one_section_of_a_wall_and_takes_up_ground() {
    let mut gui = Gui::with_scene(CELL);
    gui.click_all(&["Build", "Erase"]);
    gui.click_map((4.5, 8.0));
    let ends = Vec::from_iter(
        gui.scene().walls.iter().map(|(_, it)| [it.from, it.to].map(|end| end.in_squares()[0])),
    );
    assert_eq!(ends, [[0.0, 4.0], [5.0, 10.0]]);
    let laid = |gui: &Gui| {
        gui.scene().walls.size.squares().filter(|it| gui.scene().setting.patch_at(*it).is_some()).count()
    };
    gui.click_map([13, 4]);
    assert_eq!(laid(&gui), 8);
    gui.click("Ground and heights");
    gui.drag(&[[11, 3], [15, 3]]);
    assert_eq!(laid(&gui), 5);
}

#[test]
fn a_duplicated_room_is_dragged_into_place() {
    let mut gui = Gui::blank();
    gui.click("Room");
    gui.drag(&[(1.0, 1.0), (4.0, 4.0)]);
    gui.press("s");
    gui.drag(&[(0.4, 0.4), (5.0, 5.0)]);
    gui.press("Ctrl+d");
    let corner = |gui: &Gui| {
        gui.scene().walls.iter().skip(4).map(|(_, it)| it.from.min(it.to)).min().unwrap().square()
    };
    let copy = corner(&gui);
    gui.drag(&[[copy.x + 1, copy.y + 1], [copy.x + 6, copy.y + 8]]);
    assert_eq!((corner(&gui), gui.scene().walls.count()), (copy.offset(5, 7), 8));
}

#[test]
fn a_creature_is_placed_hidden_and_given_a_picture_that_is_saved_and_shown_to_the_players() {
    let browser = crate::gui::host::testing::Browser::default();
    let mut gui = browser.visit();
    gui.click_all(&["File", "New…"]);
    gui.press("Enter");
    gui.click("Place hidden");
    gui.click_map([3, 3]);
    assert!(gui.scene().pieces[0].label.hidden);
    gui.click("Picture…");
    gui.pick(&[("face.png", &crate::gui::host::testing::picture(400))]);
    assert!(!gui.players_view().contains("data:image/png"));
    let mut gui = browser.visit();
    gui.press("s");
    gui.click_map([3, 3]);
    gui.click("Hidden");
    assert!(gui.players_view().contains("data:image/png"));
}

#[test]
fn the_plan_to_demolish_stays_while_the_barrels_are_placed() {
    let mut gui = Gui::with_scene(&format!("rules = 'flintlock'\n{CELL}"));
    gui.click("Demolish");
    gui.click_map((4.5, 8.0));
    gui.click("Place barrels");
    gui.click_map([4, 7]);
    assert!(gui.sees("Barrels needed") && gui.sees("See its blast"));
    gui.click("Put the plan away");
    assert!(!gui.sees("Barrels needed"));
}
