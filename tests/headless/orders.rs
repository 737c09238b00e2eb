//! Orders that work on powder and doors.

use serde_json::json;
use throughshot::Shot;

use crate::support::*;

#[test]
fn a_charge_takes_its_minutes_and_then_breaches_the_wall() {
    let rest = creature("sapper", [1, 5], "abilities = ['demolitions']; craft = 10")
        + &object("keg", "barrel", [9, 5], "")
        + &wall("w", 10.0, "wood", "3 in")
        + &order("sapper", "do = 'prepare'; at = 'keg'; towards = [10, 5]")
        + &order("sapper", "do = 'light'; at = 'keg'")
        + &order("sapper", "do = 'take-cover'");
    let report = run("flintlock", &rest, "--rounds 16 --roll duration=1 --roll check=15");
    // Two rounds' walk, and ten of work.
    assert_eq!(["prepared", "fuse_lit", "detonated"].map(|kind| rounds(&report, kind)), [[12], [13], [15]]);
    assert_eq!((rounds(&report, "breached"), hp(&report, "sapper")), (vec![15], 10));
    let untaught = run("flintlock", &rest.replace("'demolitions'", ""), "--rounds 1");
    assert_eq!(texts(&untaught)[0], "sapper cannot prepare: it takes the Demolitions ability");
}

#[test]
fn sifting_takes_its_hours() {
    let rest = creature("a", [1, 5], "")
        + &object("keg", "barrel", [2, 5], "inert = true")
        + &order("a", "do = 'sift'; at = 'keg'");
    assert_eq!(rounds(&run("flintlock", &rest, "--rounds 601 --roll duration=1"), "sifted"), [600]);
}

#[test]
fn a_bomme_is_made_and_thrown_with_a_fuse() {
    let rest = creature("maker", [2, 10], "abilities = ['bomme-maker']")
        + &foe("a", 8, 90)
        + &order("maker", "do = 'craft'")
        + &order("maker", "do = 'throw'; at = [7, 9]; fuse = 2")
        + &order("maker", "do = 'throw'; at = [7, 9]");
    let report = run("cannoneer", &rest, "--rounds 200 --roll damage=7");
    let made = rounds(&report, "crafted")[0];
    assert_eq!([rounds(&report, "threw"), rounds(&report, "detonated")], [[made + 1], [made + 3]]);
    assert_eq!((hp(&report, "a"), said(&report, "refused").len()), (83, 1));
}

#[test]
fn a_fuse_longer_than_the_rulebook_allows_is_refused() {
    let light = |rounds: u32| {
        let rest = gunner("bomme", "") + &object("b", "bomme", [3, 10], "");
        ["do = 'light'; at = 'b'", "do = 'throw'; at = [7, 10]"].map(|keys| {
            let report = run(
                "cannoneer",
                &(rest.clone() + &order("gunner", &format!("{keys}; fuse = {rounds}"))),
                "--rounds 1",
            );
            said(&report, "refused").iter().filter(|text| text.contains("100 rounds")).count()
        })
    };
    assert_eq!([light(100), light(101)], [[0, 0], [1, 1]]);
}

#[test]
fn a_bomme_against_a_door_deals_double_and_ignores_hardness() {
    let door = |x| {
        table("wall", "id = 'door'; from = [10, 5]; to = [10, 6]; kind = 'door'")
            + &object("b", "bomme", [x, 5], "")
    };
    let breach = |x| {
        let preview = scene("cannoneer", &door(x)).preview(&Shot::detonate("b")).unwrap();
        preview.walls.iter().map(|it| it.breaks).sum::<f64>()
    };
    // Two inches of wood have 20 hp, so 2d6 must show 10.
    assert_close(breach(9), 6.0 / 36.0);
    assert_close(breach(8), 0.0);
}

#[test]
fn doors_are_opened_and_shut_by_order_but_not_when_locked() {
    let play = |keys: &str| {
        let rest = creature("a", [2, 5], "")
            + &table("wall", &format!("id = 'door'; from = [6, 5]; to = [6, 6]; kind = 'door'; {keys}"))
            + &order("a", "do = 'open'; at = 'door'")
            + &order("a", "do = 'shut'; at = 'door'");
        run("ramshackle", &rest, "--rounds 3")
    };
    let report = play("");
    assert_eq!(
        (rounds(&report, "opened"), rounds(&report, "shut"), place(&report, "a")),
        (vec![1], vec![2], json!([5, 5]))
    );
    assert_eq!(texts(&play("locked = true"))[0], "a cannot open: it is locked");
}

#[test]
fn taking_cover_gets_clear_of_the_whole_chain() {
    let kegs = [[8, 10], [6, 10], [4, 10], [10, 10]].into_iter().enumerate();
    let kegs: String = kegs
        .map(|(n, at)| object(&format!("k{n}"), "barrel", at, if n == 0 { "fuse = 1" } else { "" }))
        .collect();
    let play = |orders: &str| {
        hp(
            &run(
                "flintlock",
                &(creature("a", [3, 9], "hp = 900") + &kegs + orders),
                "--rounds 2 --roll fire=18,18,18,18",
            ),
            "a",
        )
    };
    assert!(play("") < 900);
    assert_eq!(play(&order("a", "do = 'take-cover'")), 900);
}
