//! How good the coach's plans are: against every plan of a small drill, the shipped plans, and drills with a trick.

use serde_json::Value;
use throughshot::{Order, Sandbox, Verb};

use crate::support::*;

fn drill(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/drills/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The best offer's sentence, and its chance to win on other dice than any that the coach has used.
fn coached(text: &str, flags: &str) -> (String, f64) {
    let folder = Folder::with("s.toml", text);
    let report = folder.json(&format!("coach s.toml --seed 1 -o out.toml {flags}"));
    let summary = report["plans"][0]["summary"].as_str().unwrap_or_else(|| panic!("{}", report["message"]));
    let odds = Sandbox::from_toml(&folder.read("out.toml")).unwrap().compare_plans(10_000, 99).unwrap();
    (summary.into(), odds.iter().find(|it| it.id == "Coach 1").unwrap().win)
}

/// Every plan gets a short rehearsal, and the ten best a long one.
fn best_of(text: &str, plans: Vec<Vec<Order>>) -> f64 {
    let mut sandbox = Sandbox::from_toml(text).unwrap();
    let mut win = |orders: &[Order], trials, seed| {
        sandbox.give_orders(orders).unwrap();
        sandbox.compare_plans(trials, seed).unwrap()[0].win
    };
    let mut ranked = Vec::from_iter(plans.iter().map(|plan| (win(plan, 200, 98), plan)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.iter().take(10).map(|(_, plan)| win(plan, 10_000, 99)).fold(0.0, f64::max)
}

#[track_caller]
fn assert_near_the_best(text: &str, plans: Vec<Vec<Order>>) -> String {
    let (best, (summary, win)) = (best_of(text, plans), coached(text, ""));
    assert!(best > 0.3, "the list has no good plan to be near: {best}");
    assert!(win >= best - 0.03, "{win} against {best}: {summary}");
    summary
}

#[test]
fn it_is_near_the_best_of_every_place_to_stand_and_whom_to_shoot() {
    let squares = (0..24).flat_map(|x| (0..20).map(move |y| [x, y]));
    let fire = || Order::new("gunner", Verb::Fire);
    let plans = squares.flat_map(|square| {
        [fire(), fire().at("guard-1"), fire().at("guard-4")]
            .map(|shot| vec![Order::new("gunner", Verb::Move).at_square(square), shot.repeat()])
    });
    let summary = assert_near_the_best(&drill("in-line"), plans.collect());
    assert!(summary.contains("move to") || summary.contains("moving to"), "{summary}");
}

#[test]
fn it_is_near_the_best_of_every_moment_and_mark_for_one_ball() {
    let order = |verb| Order::new("scout", verb);
    let holds = (1..=30).map(|squares| order(Verb::Hold).within(5 * squares));
    let pauses = holds.chain((1..=8).map(|rounds| order(Verb::Wait).rounds(rounds)));
    let plans = pauses.flat_map(|pause| {
        ["barrel", "thug-1", "thug-2", "thug-3", "thug-4", "thug-5"]
            .map(|id| vec![pause.clone(), order(Verb::Fire).at(id)])
    });
    let summary = assert_near_the_best(&drill("powder"), plans.collect());
    assert!(summary.contains("then fire at barrel"), "{summary}");
}

#[test]
fn it_is_near_the_best_of_every_way_to_time_rush_and_stop_a_cannon() {
    let ogres = [[38, 10], [39, 7], [39, 13]].into_iter().enumerate().map(|(n, at)| {
        creature(
            &format!("ogre-{n}"),
            at,
            "side = 'them'; hp = 12; attack = 2; melee = '1d10'; speed = 20; tactic = 'advance'",
        )
    });
    let head = "drill = { side = 'us', rounds = 20, lock_orders = ['gunner', 'loader', 'rammer'] }\n";
    let text = text(
        "cannoneer",
        &(head.to_owned() + &battery("cannon", 3, "attack_under = 14", "") + &ogres.collect::<String>()),
    );
    let mut plans = Vec::new();
    for within in (1..=9).map(|n| 20 * n) {
        for shot in [Order::new("gun", Verb::Fire), Order::new("gun", Verb::Fire).rush()] {
            let runs = (1..=5).map(|times| vec![shot.clone(); times]).chain([vec![shot.clone().repeat()]]);
            plans.extend(
                runs.map(|shots| [vec![Order::new("gun", Verb::Hold).within(within)], shots].concat()),
            );
        }
    }
    assert_near_the_best(&text, plans);
}

#[test]
fn it_finds_the_trick() {
    let tricks = [
        ("lob", "lob", 0.85),
        ("charge", "Start bomme at [9, 4]", 0.75),
        ("through-the-wall", "fire at [", 0.35),
    ];
    for (name, trick, least) in tricks {
        let (summary, win) = coached(&drill(name), "");
        assert!(
            summary.contains(trick) && summary.ends_with("up from 0%.") && win > least,
            "{win}: {summary}"
        );
    }
}

#[test]
fn it_finds_the_gap_that_one_can_hold_against_many() {
    let (summary, win) = coached(&drill("doorway"), "");
    assert!(win > 0.85, "{win}: {summary}");
}

/// The shipped orders and plans are taken away, so that it cannot start from the answer.
#[test]
fn it_matches_or_beats_the_best_plan_of_every_shipped_drill() {
    for name in DRILLS {
        let text =
            std::fs::read_to_string(format!("{}/scenes/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let shipped = Sandbox::from_toml(&text).unwrap().compare_plans(10_000, 99).unwrap();
        let best = shipped.iter().max_by(|a, b| a.win.total_cmp(&b.win)).unwrap();
        let bare = text.split("\n[[order]]").next().unwrap().split("\n[[plan]]").next().unwrap();
        let (summary, win) = coached(bare, "");
        assert!(win >= best.intervals["win"][0] - 0.005, "{name}: {win} against {}: {summary}", best.win);
    }
}

#[test]
fn every_order_that_it_offers_is_needed() {
    let folder = Folder::with("s.toml", drill("powder"));
    folder.json("coach s.toml --seed 2 --budget 30000 -o out.toml");
    let text = folder.read("out.toml");
    let wins = |text: &str| {
        Vec::from_iter(
            Sandbox::from_toml(text).unwrap().compare_plans(4000, 5).unwrap().into_iter().map(|it| it.win),
        )
    };
    let (whole, orders) =
        (wins(&text), Vec::from_iter(text.lines().enumerate().filter(|(_, line)| line.contains("{ by = "))));
    assert!(orders.len() >= 2, "{text}");
    for (cut, order) in orders {
        let without =
            Vec::from_iter(text.lines().enumerate().filter(|(n, _)| *n != cut).map(|(_, line)| line))
                .join("\n");
        let loss: f64 = whole.iter().zip(wins(&without)).map(|(whole, less)| whole - less).sum();
        assert!(loss > 0.01, "{order} is worth only {loss}");
    }
}

#[test]
fn its_alternatives_do_without_the_best_plans_chief_idea() {
    let report = Folder::with("unused", "").json("coach hold-the-tollgate --seed 1 --budget 30000");
    let lights = |plan: &Value| plan["summary"].as_str().unwrap().contains("light Barrel");
    let lit = Vec::from_iter(report["plans"].as_array().unwrap().iter().map(lights));
    assert!(matches!(lit[..], [true, false] | [true, false, false]), "{report}");
}
