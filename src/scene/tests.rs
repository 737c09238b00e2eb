//! The editor's edits, which only the window sends.

use super::{Edit, Ground, Patch, PieceId, Scene};
use crate::grid::{Gap, MapSize, Point, SectionId, Square, Wall, WallId, WallKind};
use crate::input::Source;

fn scene(text: &str) -> Scene {
    Scene::read(Source { name: "scene", text }, &|_, _| Err(String::new())).unwrap()
}

fn point(x: f64, y: f64) -> Point {
    Point::from_squares([x, y])
}

fn walls(scene: &Scene) -> Vec<String> {
    scene
        .walls
        .iter()
        .map(|(_, it)| {
            format!("{:?} {:?} {}", it.from.in_squares(), it.to.in_squares(), it.kind).replace(".0", "")
        })
        .collect()
}

fn breaches(scene: &Scene) -> Vec<[f64; 2]> {
    scene.walls.breaches().into_iter().map(|it| scene.walls.middle(it).in_squares()).collect()
}

const KEEP: &str = "size = [12, 8]
wall = [{ from = [2, 2], to = [8, 2], sections = [{ index = 5, breached = true }] }]
creature = [{ id = 'sal', at = [3, 4] }]
object = [{ id = 'gun', kind = 'cannon', at = [4, 4], crew = ['sal'] }]
order = [{ by = 'gun', do = 'fire', at = [9, 1] }]";

#[test]
fn a_door_takes_its_stretch_of_the_wall_and_the_rest_keeps_its_breach() {
    let before = scene(KEEP);
    let door = Wall::new(
        point(5.0, 2.0),
        point(4.0, 2.0),
        before.rules.book().usual_fabric(WallKind::Door),
        WallKind::Door,
    );
    let after = before.edited(Edit::FitWall(door)).unwrap();
    assert_eq!(walls(&after), ["[2, 2] [4, 2] wall", "[5, 2] [8, 2] wall", "[5, 2] [4, 2] door"]);
    assert_eq!(breaches(&after), [[7.5, 2.0]]);
    assert_eq!(after.walls.connected(WallId(1)), [WallId(1), WallId(2)]);
}

#[test]
fn a_room_does_not_double_a_wall_that_it_shares() {
    let before = scene(KEEP);
    let room = before.room(
        point(10.0, 0.0),
        point(6.0, 2.0),
        &Wall::new(
            point(10.0, 0.0),
            point(6.0, 2.0),
            before.rules.book().usual_fabric(WallKind::Wall),
            WallKind::Wall,
        ),
    );
    let added = ["[6, 0] [10, 0] wall", "[6, 0] [6, 2] wall", "[8, 2] [10, 2] wall", "[10, 0] [10, 2] wall"];
    assert_eq!(walls(&before.edited(room).unwrap())[1..], added);
}

#[test]
fn resizing_moves_everything_crops_walls_and_refuses_to_lose_a_piece_or_an_aim() {
    let resized =
        |width, height, x, y| scene(KEEP).edited(Edit::Resize(MapSize { width, height }, Square::new(x, y)));
    let after = resized(9, 10, -3, 2).unwrap();
    assert_eq!((walls(&after), breaches(&after)), (vec!["[0, 4] [5, 4] wall".to_owned()], vec![[4.5, 4.0]]));
    assert_eq!(after.pieces[0].place.at, Square::new(0, 6));
    assert_eq!(scene(&after.to_toml()).setting.orders[0].at, Some(super::Mark::Square(Square::new(6, 3))));
    assert!(resized(8, 8, -4, 0).unwrap_err().cause().contains("`sal`"));
    assert!(resized(8, 8, 0, 0).unwrap_err().cause().contains("[9, 1]"));
}

#[test]
fn a_copied_gun_is_served_by_the_copy_of_its_crew() {
    let before = scene(KEEP);
    let copies = before.with_copies(&[PieceId(1), PieceId(0)], &[], &[], Square::new(0, 2));
    let after = before.edited(copies).unwrap();
    let gun = after.find("gun-2").unwrap();
    assert_eq!(
        (gun.place.at, gun.crew.as_ref().map(|crew| after.id_of(crew.members[0]))),
        (Square::new(4, 6), Some("sal-2"))
    );
}

#[test]
fn a_brushed_row_of_ground_is_one_patch() {
    let dab = |x, y| Patch {
        ground: Some(Ground::Water),
        elevation: None,
        from: Square::new(x, y),
        to: Square::new(x, y),
    };
    let before = scene(KEEP);
    let stroke = before.paved([dab(-1, 0), dab(0, 0), dab(1, 0), dab(1, 0), dab(2, 0), dab(2, 1)]);
    assert_eq!(
        *before.edited(stroke).unwrap().setting.patches,
        [Patch { to: Square::new(2, 0), ..dab(0, 0) }, dab(2, 1)]
    );
}

#[test]
fn only_true_slits_are_gaps_and_one_plug_closes_each() {
    for (first, second, gaps) in [
        ("[1, 1], to = [4, 1]", "[4.1, 1], to = [7, 1]", 1),
        ("[1, 1], to = [7, 3.1]", "[4, 2.1], to = [4, 7]", 1),
        ("[1, 1], to = [4, 1]", "[4.000001, 1.000001], to = [4, 7]", 1),
        ("[1, 1], to = [4, 1]", "[4, 1], to = [4, 7]", 0),
        ("[1, 1], to = [4.09, 1]", "[4, 0.91], to = [4, 7]", 0),
        ("[1, 1], to = [4, 1]", "[4.5, 1], to = [7, 1]", 0),
    ] {
        let mut walls =
            scene(&format!("size = [9, 9]\nwall = [{{ from = {first} }}, {{ from = {second} }}]")).walls;
        let found = walls.gaps(Gap::HAIRLINE);
        assert_eq!(found.len(), gaps, "{second}");
        for Gap { plug } in found {
            assert!(walls.iter().all(|(_, wall)| plug.touches(wall)), "{second}");
            let id = walls.add(plug);
            assert!(walls.fabric(SectionId::Wall(id, 0)).is_some() && walls.gaps(Gap::HAIRLINE).is_empty());
        }
    }
}

#[test]
fn zones_locks_and_a_plans_settings_follow_edits_and_open_again() {
    let before = scene(
        "rules = 'realms'
size = [20, 10]
creature = [{ id = 'a', at = [5, 5], side = 'us' }, { id = 'b', at = [9, 5], side = 'them' }]
object = [{ id = 'gun', kind = 'bombard', at = [6, 5], crew = ['a'] }]
plan = [{ name = 'p', lob = { gun = true }, when_charged = { gun = 'flee' } }]
[drill]
side = 'us'
rounds = 5
zone = [{ from = [6, 9], to = [0, 0] }, { from = [0, 0], to = [1, 1] }, { from = [9, 0], to = [9, 9], side = 'them' }]
lock_place = ['gun', 'a']
lock_orders = ['gun']",
    );
    let reopened = |edit| scene(&before.clone().edited(edit).unwrap().to_toml()).setting;
    let limits = |edit| reopened(edit).drill.unwrap().limits;
    assert_eq!(reopened(Edit::Many(Vec::new())), before.setting);

    let cropped = limits(Edit::Resize(MapSize::new(10, 7).unwrap(), Square::new(-3, -1)));
    let corners = Vec::from_iter(cropped.zones.iter().map(|it| [it.from.x, it.from.y, it.to.x, it.to.y]));
    assert_eq!(corners, [[0, 0, 3, 6], [6, 0, 6, 6]]);
    assert_eq!(limits(Edit::Remove(PieceId(1))).zones.len(), 2);
    let (gunless, plans) = (limits(Edit::Remove(PieceId(2))), reopened(Edit::Remove(PieceId(2))).plans);
    assert_eq!((&gunless.locked_places, gunless.locked_orders.len()), (&vec![PieceId(0)], 0));
    assert!(plans[0].lobs.is_empty() && plans[0].when_charged.is_empty());

    let adopted = before.clone().edited(Edit::Adopt(before.setting.plans[0].clone())).unwrap();
    assert_ne!(adopted.pieces, before.pieces);
    assert_eq!(adopted.edited(Edit::Adopt(before.as_plan("as it was"))).unwrap().pieces, before.pieces);
}
