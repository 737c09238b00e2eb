//! Lines, cones and bursts against walls.

use throughshot::{Preview, Shot};

use crate::support::*;

fn aimed(rest: &str, by: &str, at: [i32; 2]) -> Preview {
    scene("fifth-war", rest).preview(&Shot::at_square(by, at)).unwrap()
}

fn segment(from: &str, to: &str, material: &str) -> String {
    table(
        "wall",
        &format!(
            "id = '{material}'; from = [{from}]; to = [{to}]; material = '{material}'; thickness = '1 in'"
        ),
    )
}

fn block([x, y]: [i32; 2], keys: &str) -> String {
    table("block", &format!("at = [{x}, {y}]; {keys}"))
}

fn reasons(preview: &Preview) -> Vec<&str> {
    preview.barriers.iter().map(|barrier| barrier.reason.as_str()).collect()
}

#[test]
fn a_line_skips_the_squares_that_it_only_touches() {
    assert_eq!(
        aimed(&gunner("pistol", ""), "gunner", [5, 11]).squares,
        [[3, 10], [4, 11], [5, 11], [6, 11], [7, 12]]
    );
}

#[test]
fn a_joint_is_one_barrier_and_the_hardest() {
    let joint = segment("4, 12", "4, 8", "wood") + &segment("0, 12", "4, 12", "metal");
    assert_eq!(
        reasons(&aimed(&(crewed("cannon", "") + &joint), "gun", [6, 14])),
        ["1-inch metal: pierced for half damage, 1 in allowed"]
    );
}

#[test]
fn a_free_end_or_an_outside_corner_is_grazed() {
    for walls in [
        segment("4, 12", "4, 8", "stone"),
        segment("4, 12", "4, 8", "stone") + &segment("4, 12", "9, 12", "wood"),
        block([4, 11], ""),
    ] {
        assert_eq!(aimed(&(gunner("pistol", "") + &walls), "gunner", [6, 14]).squares.len(), 4);
    }
}

#[test]
fn blocks_that_touch_at_a_corner_do_not_leak() {
    let pinch = block([4, 11], "") + &block([3, 12], "");
    assert_eq!(aimed(&(gunner("pistol", "") + &pinch), "gunner", [6, 14]).squares, [[3, 11]]);
}

#[test]
fn a_stretch_along_the_ray_is_met_where_it_starts_even_if_it_ends_out_of_range() {
    let walls = segment("0, 12", "4, 12", "stone")
        + &segment("4, 12", "12, 20", "wood")
        + &segment("12, 20", "12, 2", "earth");
    assert_eq!(aimed(&(gunner("pistol", "") + &walls), "gunner", [3, 11]).squares, [[3, 11]]);
}

#[test]
fn a_line_beside_a_wall_does_not_reach_the_centres_behind_it() {
    // The line runs down the near edge of column 3 for several squares before it meets the wall.
    let preview = aimed(&(gunner("shoulderarm", "") + &wall("w", 3.4, "stone", "1 ft")), "gunner", [3, 20]);
    assert!(preview.squares.iter().all(|[x, _]| *x == 2), "{:?}", preview.squares);
}

#[test]
fn blocks_in_a_row_add_up_if_they_are_alike() {
    let met = |second: &str| {
        let blocks = block([4, 10], "thickness = '2 ft'")
            + &block([5, 10], &format!("thickness = '2 ft'; material = '{second}'"));
        aimed(&(crewed("cannon", "") + &blocks), "gun", [9, 10])
            .barriers
            .into_iter()
            .map(|it| it.reason)
            .collect::<Vec<_>>()
    };
    assert_eq!(met("earth"), ["48-inch stone: pierced, 60 in allowed"]);
    assert_eq!(
        met("wood"),
        ["24-inch stone: pierced, 60 in allowed", "24-inch wood: pierced, any thickness allowed"]
    );
}

#[test]
fn stone_gives_way_by_the_range_that_remains() {
    let reason = |unit: &str| {
        let rest = format!("rulings.remaining_range_unit = '{unit}'\n")
            + &crewed("cannon", "")
            + &wall("w", 13.0, "stone", "30 in");
        aimed(&rest, "gun", [14, 10]).barriers.remove(0).reason
    };
    assert_eq!(
        ["square", "ten-feet", "foot"].map(reason),
        [
            "30-inch stone: pierced, 48 in allowed at 40 ft remaining",
            "30-inch stone: stopped, only 24 in allowed at 40 ft remaining",
            "30-inch stone: pierced, 60 in allowed"
        ]
    );
}

#[test]
fn a_slanting_shot_can_be_made_to_cross_its_longer_path() {
    // Along a 3-4-5 triangle the path through 6 in is 6 x 5/4.
    let rest = gunner("shoulderarm", "") + &wall("w", 4.0, "wood", "6 in");
    assert_eq!(aimed(&rest, "gunner", [6, 13]).barriers[0].outcome, "pierced");
    assert_eq!(
        reasons(&aimed(&format!("rulings.oblique_thickness = true\n{rest}"), "gunner", [6, 13])),
        ["7 1/2-inch wood: stopped, only 6 in allowed"]
    );
}

#[test]
fn only_walls_and_closed_doors_stop_a_shot_and_a_low_wall_covers() {
    let reason = |keys: &str, x: f64| {
        let rest =
            gunner("pistol", "") + &foe("a", 6, 9) + &wall("w", x, "wood", "2 in") + &keys.replace(';', "\n");
        preview("fifth-war", &rest, "gunner", "a").targets.pop().map(|target| target.reason)
    };
    assert_eq!(reason("kind = 'door'", 6.0), None);
    assert_eq!(reason("kind = 'door'; open = true", 6.0).as_deref(), Some("needs 10+"));
    assert_eq!(reason("kind = 'window'", 6.0).as_deref(), Some("needs 10+"));
    assert_eq!(reason("kind = 'low'", 6.0).as_deref(), Some("needs 14+, -4 for cover"));
    assert_eq!(reason("kind = 'low'", 5.0).as_deref(), Some("needs 10+"));
}

#[test]
fn a_big_creature_fires_from_and_is_struck_in_its_nearest_square() {
    let rest = gunner("shoulderarm", "size = 'large'") + &creature("giant", [8, 11], "size = 'huge'");
    let shot = preview("fifth-war", &rest, "gunner", "giant");
    assert_eq!((shot.squares[0], shot.targets.len(), shot.targets[0].distance_ft), ([4, 11], 1, 25.0));
}

#[test]
fn each_blunderbuss_shape_has_its_count_and_bodies_shield() {
    let count = |shape: &str, rest: &str| {
        aimed(
            &format!("rulings.blunderbuss_shape = '{shape}'\n{}{rest}", gunner("blunderbuss", "")),
            "gunner",
            [10, 10],
        )
        .squares
        .len()
    };
    assert_eq!(["flare", "cone", "lane"].map(|shape| count(shape, "")), [22, 14, 24]);
    // A body in the first square stands on every other centre line.
    assert_eq!(count("flare", &foe("a", 3, 9)), 1);
}

#[test]
fn bursts_follow_the_diagonal_rule() {
    let folder = Folder::with("s.toml", text("flintlock", &object("keg", "barrel", [20, 10], "")));
    for (rule, from_corner, from_square) in [("5-10-5", 24, 37), ("5-5-5", 36, 49), ("euclidean", 32, 29)] {
        let count = |what: &str| {
            folder.json(&format!("preview s.toml --ruling diagonals={rule} {what}"))["squares"]
                .as_array()
                .unwrap()
                .len()
        };
        assert_eq!(
            [count("--burst 15 --corner 20,10"), count("--detonate keg")],
            [from_corner, from_square],
            "{rule}"
        );
    }
}
