//! Shots and blasts among ramparts, ditches, walls with tops, and creatures in the air.

use throughshot::{Preview, Shot};

use crate::support::*;

fn shoulderarm(rest: &str) -> Preview {
    preview("fifth-war", &(gunner("shoulderarm", "") + rest), "gunner", "a")
}

fn reached(preview: &Preview) -> Vec<&str> {
    preview.targets.iter().filter(|it| it.share > 0.0).map(|it| it.id.as_str()).collect()
}

fn cleared(preview: &Preview) -> Vec<(&str, f64)> {
    preview.cleared.iter().map(|it| (it.id.as_str(), (it.by_ft * 1e6).round() / 1e6)).collect()
}

fn aloft(id: &str, at: [i32; 2], feet: f64) -> String {
    creature(id, at, &format!("hp = 30; elevation = {feet}"))
}

#[test]
fn the_rise_is_one_more_axis_under_each_diagonal_rule() {
    for (rule, feet, want) in [
        ("5-10-5", 20.0, 40.0),
        ("5-10-5", 19.0, 35.0),
        ("5-5-5", 20.0, 30.0),
        ("5-5-5", 45.0, 45.0),
        ("euclidean", 22.5, 37.5),
    ] {
        let rest = format!("rulings.diagonals = '{rule}'\n")
            + &gunner("shoulderarm", "")
            + &aloft("a", [8, 10], feet);
        let target = preview("fifth-war", &rest, "gunner", "a").targets.remove(0);
        assert_eq!((target.distance_ft, target.elevation_ft), (want, feet), "{rule}");
    }
}

#[test]
fn a_rising_line_meets_only_the_bodies_that_it_goes_into() {
    // The line rises 5 ft in each square, so it runs through the corners of the cubes above and below it.
    let others = foe("under", 3, 9)
        + &aloft("on-it", [4, 10], 10.0)
        + &aloft("over", [5, 10], 20.0)
        + &aloft("beyond", [7, 10], 25.0);
    let shot = shoulderarm(&(others + &aloft("a", [6, 10], 20.0)));
    assert_eq!(reached(&shot), ["on-it", "a", "beyond"]);
    assert_eq!(shot.squares, [[0; 2]; 0]);
}

#[test]
fn a_shot_goes_straight_up_and_straight_down() {
    let overhead =
        aloft("low", [2, 10], 10.0) + &aloft("a", [2, 10], 30.0) + &aloft("too-high", [2, 10], 60.0);
    let up = shoulderarm(&overhead);
    assert_eq!((reached(&up), up.targets[1].distance_ft), (vec!["low", "a"], 30.0));
    let down =
        preview("fifth-war", &(gunner("shoulderarm", "elevation = 20") + &foe("a", 2, 9)), "gunner", "a");
    assert_eq!(
        (reached(&down), &down.squares[..], down.stop.as_deref()),
        (vec!["a"], &[[2, 10]][..], Some("Strikes the ground"))
    );
}

#[test]
fn a_point_in_the_air_is_that_far_above_its_own_ground() {
    let rest =
        gunner("shoulderarm", "") + &bank(8, 12, 10) + &foe("low", 8, 9) + &aloft("high", [8, 10], 20.0);
    let mut sandbox = scene("fifth-war", &rest);
    assert_eq!(reached(&sandbox.preview(&Shot::at_point("gunner", [8, 10], 22.0)).unwrap()), ["high"]);
    assert_eq!(reached(&sandbox.preview(&Shot::at_square("gunner", [8, 10])).unwrap()), ["low"]);
    let folder = Folder::with("s.toml", text("fifth-war", &rest));
    assert_eq!(folder.json("preview s.toml --by gunner --at 8,10,22ft")["targets"][0]["id"], "high");
    assert!(folder.refusal("preview s.toml --by gunner --at 8,10,-5").contains("under the ground"));
    assert!(sandbox.preview(&Shot::at_point("gunner", [8, 10], f64::NAN)).is_err());
}

#[test]
fn a_wall_with_a_top_leaves_a_target_open_in_cover_or_in_dead_ground() {
    // From 17.5 ft to 2.5 ft, or to 5 ft, over 30 ft. The wall is three quarters of the way.
    let over = |height: &str| {
        shoulderarm(&(bank(0, 2, 15) + &fence(7.0, &format!("height = '{height}'")) + &foe("a", 8, 30)))
    };
    let grazed = over("6 ft 3 in");
    assert_eq!((grazed.targets[0].cover, cleared(&grazed)), (None, vec![("fence", 0.0)]));
    let covered = over("8 ft");
    assert_eq!((covered.targets[0].cover, cleared(&covered)), (Some("half"), vec![("fence", 0.125)]));
    assert_close(grazed.targets[0].hit / covered.targets[0].hit, 11.0 / 7.0);
    let dead = over("8 ft 2 in");
    assert_eq!((reached(&dead), dead.dead_ground.as_deref()), (vec![], Some("a")));
    assert_eq!((dead.barriers[0].outcome, dead.barriers[0].height_ft), ("stopped", 6.25));
}

#[test]
fn a_ball_that_can_pierce_a_wall_goes_through_it_and_not_over() {
    let palisade = wall("fence", 7.0, "wood", "6 in") + "height = 8\n";
    let shot = shoulderarm(&(bank(0, 2, 15) + &palisade + &foe("a", 8, 30)));
    assert_eq!((shot.barriers[0].outcome, shot.targets[0].cover), ("pierced", None));
}

#[test]
fn a_tall_creature_shows_over_a_wall_that_hides_a_short_one() {
    let behind = |size: &str| {
        shoulderarm(&(fence(7.0, "height = 8") + &creature("a", [7, 10], &format!("size = '{size}'"))))
    };
    assert_eq!(behind("large").targets[0].cover, Some("half"));
    assert_eq!(behind("medium").dead_ground.as_deref(), Some("a"));
}

#[test]
fn a_wall_stands_on_the_highest_ground_that_touches_it() {
    // The line is 12.5 ft up at the rampart's edge, and the wall there runs from 10 ft to 16 ft.
    let rest =
        gunner("pistol", "elevation = 10") + &bank(7, 12, 10) + &fence(7.0, "height = 6") + &foe("a", 9, 9);
    assert_eq!(preview("fifth-war", &rest, "gunner", "a").barriers[0].height_ft, 12.5);
}

#[test]
fn a_shot_passes_under_an_arch_and_strikes_the_wall_above_it() {
    let arch = fence(5.0, "clearance = 8; height = 20");
    assert_eq!(reached(&shoulderarm(&(arch.clone() + &foe("a", 8, 9)))), ["a"]);
    assert_eq!(shoulderarm(&(arch.clone() + &aloft("a", [8, 10], 20.0))).barriers[0].outcome, "stopped");
    assert_eq!(reached(&shoulderarm(&(arch + &aloft("a", [8, 10], 45.0)))), ["a"]);
}

#[test]
fn at_a_joint_only_the_walls_that_are_there_at_that_height_count() {
    let half = |to: i32, keys: &str| table("wall", &format!("from = [5, 10.5]; to = [5, {to}]; {keys}"));
    let at = |feet| {
        let rest = gunner("pistol", &format!("elevation = {feet}"))
            + &half(0, "")
            + &half(21, "height = 10")
            + &aloft("a", [7, 10], feet);
        reached(&preview("fifth-war", &rest, "gunner", "a")).len()
    };
    assert_eq!([at(5.0), at(10.0)], [0, 1]);
}

#[test]
fn a_low_wall_or_block_gives_cover_unless_the_line_passes_over_it() {
    let cover = |built: &str, feet: i32| {
        let rest = gunner("shoulderarm", &format!("elevation = {feet}")) + built + &foe("a", 8, 9);
        preview("fifth-war", &rest, "gunner", "a").targets[0].cover.is_some()
    };
    let crates = table("block", "at = [7, 10]; height = 4");
    for (built, covers_up_to) in
        [(fence(8.0, "kind = 'low'"), 5), (fence(8.0, "height = 4"), 17), (crates, 17)]
    {
        assert_eq!(
            [0, covers_up_to, covers_up_to + 1].map(|feet| cover(&built, feet)),
            [true, true, false],
            "{built}"
        );
    }
    assert!(!cover(&fence(8.0, "height = 2"), 0));
}

#[test]
fn the_ground_stops_a_ball_and_takes_no_damage() {
    let rest = crewed("cannon", "") + &bank(5, 5, 10) + &wall("fence", 5.0, "wood", "1 in") + &foe("a", 8, 9);
    let shot = preview("fifth-war", &rest, "gun", "a");
    assert_eq!((shot.stop.as_deref(), shot.dead_ground.as_deref()), (Some("Strikes the bank"), Some("a")));
    assert_eq!((shot.squares, shot.barriers.len(), shot.walls.len()), (vec![[3, 10], [4, 10]], 0, 0));
}

#[test]
fn people_lean_out_over_their_own_ground_and_no_other() {
    let from_the_edge = |edge| reached(&shoulderarm(&(bank(0, edge, 30) + &foe("a", 4, 9)))).len();
    assert_eq!([from_the_edge(2), from_the_edge(3)], [1, 0]);
}

#[test]
fn two_banks_that_touch_at_a_corner_leave_no_gap() {
    let hill = |at: [i32; 2]| table("patch", &format!("from = {at:?}; to = {at:?}; elevation = 20"));
    let past = |hills: String| reached(&shoulderarm(&(hills + &creature("a", [6, 14], "")))).len();
    assert_eq!([past(hill([4, 11])), past(hill([4, 11]) + &hill([3, 12]))], [1, 0]);
}

#[test]
fn a_blast_is_a_ball_that_needs_a_clear_line() {
    let keg = object("keg", "flintlock/barrel", [8, 10], "");
    let crowd = aloft("over", [8, 10], 15.0)
        + &aloft("too-high", [8, 11], 20.0)
        + &foe("behind", 10, 9)
        + &aloft("above-the-wall", [10, 10], 10.0);
    let blast = scene("fifth-war", &(keg + &fence(10.0, "height = 8") + &crowd))
        .preview(&Shot::detonate("keg"))
        .unwrap();
    assert_eq!(reached(&blast), ["keg", "over", "above-the-wall"]);

    let up_a_mast = object("keg", "flintlock/barrel", [8, 10], "elevation = 15");
    let rest = "rulings.diagonals = 'euclidean'\n".to_owned() + &up_a_mast;
    assert_eq!(scene("fifth-war", &rest).preview(&Shot::detonate("keg")).unwrap().squares, [[8, 10]]);
}

#[test]
fn a_blast_harms_only_walls_that_come_within_its_ball() {
    let breaks = |keys: &str| {
        let rest = object("keg", "flintlock/barrel", [8, 10], "elevation = 40")
            + &wall("fence", 9.0, "wood", "1 in")
            + keys;
        !scene("fifth-war", &rest).preview(&Shot::detonate("keg")).unwrap().walls.is_empty()
    };
    assert_eq!(["", "height = 35", "height = 10", "clearance = 70"].map(breaks), [true, true, false, false]);
}

#[test]
fn a_cone_is_round_about_its_axis() {
    // The rod's cone is as wide as it is long: 10 ft from its axis at 20 ft out.
    let crowd = foe("a", 7, 9)
        + &aloft("on-the-edge", [6, 10], 10.0)
        + &aloft("over", [6, 10], 15.0)
        + &aloft("corner", [6, 12], 10.0);
    let shot = preview("ramshackle", &(gunner("dragonsfire-rod", "") + &crowd), "gunner", "a");
    assert_eq!(reached(&shot), ["on-the-edge", "a"]);
}

#[test]
fn a_lob_passes_what_is_below_its_arc_and_drops_short_of_the_rest() {
    // Halfway along 40 ft, the arc is 10 ft above the line.
    let thrown = |height: &str| {
        preview(
            "ramshackle",
            &(gunner("bomb", "") + &fence(6.5, &format!("height = '{height}'")) + &foe("a", 10, 30)),
            "gunner",
            "a",
        )
    };
    assert_eq!(
        (reached(&thrown("12 ft 6 in")), cleared(&thrown("10 ft"))),
        (vec!["a"], vec![("fence", 2.5)])
    );
    let short = thrown("12 ft 7 in");
    assert_eq!((reached(&short), short.squares[0]), (vec![], [5, 10]));
}

#[test]
fn aiming_past_its_range_wins_a_throw_no_higher_arc() {
    // A bomb goes 60 ft, and so no more than 15 ft above the line.
    let rest = gunner("bomb", "") + &fence(8.5, "height = 20");
    let throw = scene("ramshackle", &rest).preview(&Shot::at_square("gunner", [39, 10])).unwrap();
    assert_eq!(throw.squares[0], [7, 10]);
}

#[test]
fn only_a_gun_that_allows_it_lobs() {
    let rest = |keys| crewed("bombard", keys) + &fence(12.0, "height = 20") + &foe("a", 22, 30);
    assert_eq!(reached(&preview("realms", &rest(""), "gun", "a")), [""; 0]);
    assert_eq!(reached(&preview("realms", &rest("options = ['lobbed']"), "gun", "a")), ["a"]);

    let scene = |gun: &str| {
        text(
            "house.toml",
            &(crewed(gun, "") + &fence(6.0, "height = 8") + &foe("between", 7, 9) + &foe("a", 10, 30)),
        )
    };
    let folder = Folder::with(
        "house.toml",
        "extends = 'fifth-war'\n[weapon.mortar]\nlike = 'cannon'\ntraits = ['lobs']",
    );
    folder.write("mortar.toml", scene("mortar"));
    folder.write("cannon.toml", scene("cannon"));
    let lobbed = folder.json("preview mortar.toml --by gun --at a --with lobbed");
    assert_eq!((lobbed["targets"].as_array().unwrap().len(), &lobbed["targets"][0]["id"]), (1, &"a".into()));
    assert!(folder.refusal("preview cannon.toml --by gun --at a --with lobbed").contains("does not go on"));
}

#[test]
fn a_field_of_fire_tells_open_ground_from_cover_walls_and_dead_ground() {
    let planks = table("wall", "from = [5, 12]; to = [0, 12]; material = 'wood'; thickness = 1");
    let rest = gunner("shoulderarm", "")
        + &bank(0, 2, 15)
        + &fence(7.0, "height = 8")
        + &planks
        + &table("block", "at = [9, 2]");
    let mut sandbox = scene("fifth-war", &rest);
    let field = sandbox.field_of_fire("gunner", 0.0).unwrap();
    let exposures = [[6, 10], [7, 10], [8, 10], [10, 10], [2, 14], [9, 2], [2, 10]]
        .map(|at| field.at(at).map_or("", |it| it.exposure));
    assert_eq!(exposures, ["open", "dead", "cover", "open", "through_wall", "", ""]);
    assert_eq!([[10, 10], [20, 10]].map(|at| field.at(at).unwrap().far), [false, true]);
    assert_eq!(sandbox.field_of_fire("gunner", 10.0).unwrap().at([7, 10]).unwrap().exposure, "open");

    let folder = Folder::with("s.toml", text("fifth-war", &rest));
    assert_eq!(folder.json("field-of-fire s.toml --by gunner"), serde_json::to_value(field).unwrap());
    assert!(folder.run("field-of-fire s.toml --by gunner").out.contains("  10 . . @ . . . . x c "));
    folder.json("render s.toml --field-of-fire gunner --elevation 5 -o field.svg");
    assert!(
        ["Field of fire of gunner", "5 ft up", "+15 ft", "8 ft high"]
            .iter()
            .all(|text| folder.read("field.svg").contains(text))
    );
}

#[test]
fn advice_follows_heights() {
    let foes = creature("a", [8, 10], "side = 'them'; elevation = 20")
        + &creature("b", [7, 12], "side = 'them'; elevation = 20");
    let folder =
        Folder::with("s.toml", text("ramshackle", &(gunner("dragonsfire-rod", "side = 'us'") + &foes)));
    assert_eq!(folder.json("aim s.toml --by gunner")["aims"][0]["targets"], serde_json::json!(["a", "b"]));

    // A flier is in danger where the line is at its own height, which is over no square that the line covers.
    folder.write("s.toml", text("fifth-war", &(gunner("shoulderarm", "") + &aloft("a", [6, 10], 20.0))));
    let danger = folder.json("danger s.toml --by gunner --at a --for a");
    let hurt = danger["squares"].as_array().unwrap().iter().map(|it| it["at"].to_string());
    assert_eq!(hurt.collect::<Vec<_>>(), ["[6,10]"]);
}

#[test]
fn the_diagram_shows_the_shot_from_the_side_and_says_what_it_clears() {
    let folder = Folder::with("unused", "");
    folder.json("render siege --by bombard --at gunner -o lob.svg");
    assert!(
        ["Clears the palisade by", "30 ft up", "-10 ft"]
            .iter()
            .all(|text| folder.read("lob.svg").contains(text))
    );
    folder.json("render siege --by tower-gun --at sapper -o dead.svg");
    assert!(
        ["Sapper is in dead ground", "Strikes the ground"]
            .iter()
            .all(|text| folder.read("dead.svg").contains(text))
    );
}

#[test]
fn a_throw_that_is_spent_over_a_drop_falls_there_and_not_at_the_throwers_feet() {
    let rest = gunner("bomb", "") + &bank(0, 2, 200);
    let throw = scene("ramshackle", &rest).preview(&Shot::at_square("gunner", [12, 10])).unwrap();
    // The line drops 20 ft in each square, so its 60 ft run out in the third.
    assert_eq!((throw.squares[0], throw.firer.unwrap().hurt), ([5, 10], 0.0));
}

#[test]
fn the_best_aim_at_a_flier_out_of_range_is_a_burst_below_it() {
    let rest = gunner("bomb", "side = 'us'") + &creature("a", [5, 10], "side = 'them'; elevation = 65");
    let aims = Folder::with("s.toml", text("ramshackle", &rest)).json("aim s.toml --by gunner");
    assert_eq!((&aims["aims"][0]["targets"][0], &aims["aims"][0]["at"][2]), (&"a".into(), &57.5.into()));
}
