//! Rounds from Rust, with no command line.

use throughshot::{Ending, Order, Purpose, Sandbox, Verb};

use crate::support::*;

fn duel() -> Sandbox {
    let rest = "drill = { side = 'us', rounds = 3 }\n".to_owned()
        + &gunner("musket", "side = 'us'")
        + &creature("a", [12, 10], "side = 'them'; hp = 2; ac = 15");
    scene("flintlock", &rest)
}

#[test]
fn a_turn_by_hand_takes_thrown_dice_and_can_be_taken_back() {
    let (mut sandbox, shot) = (duel(), Order::new("gunner", Verb::Fire).at("a").moving_to([3, 9]));
    let won = sandbox.take_turn(&shot, &[(Purpose::Attack, 12), (Purpose::Damage, 9)]).unwrap();
    assert_eq!((won.ending, won.piece("a").unwrap().hp), (Some(Ending::Won), Some(-7)));
    assert_eq!(won.piece("gunner").unwrap().at, [3, 9]);
    assert!(sandbox.take_turn(&shot, &[]).unwrap_err().to_string().contains("had its turn"));
    sandbox.go_to_round(1);
    assert_eq!(sandbox.take_turn(&shot, &[(Purpose::Attack, 2)]).unwrap().ending, None);
}

#[test]
fn a_bad_order_names_its_fault_and_changes_nothing() {
    let mut sandbox = duel();
    let before = sandbox.to_toml();
    let cases = [
        (Order::new("nobody", Verb::Fire), "nobody"),
        (Order::new("gunner", Verb::Move), "needs `at`"),
        (Order::new("gunner", Verb::Move).at_square([99, 0]), "off the"),
        (Order::new("gunner", Verb::Open).at("a"), "door"),
    ];
    for (order, cause) in cases {
        let problem = sandbox.give_orders(&[Order::new("a", Verb::Wait), order]).unwrap_err().to_string();
        assert!(problem.contains(cause), "{problem}");
    }
    assert_eq!(sandbox.to_toml(), before);
}

#[test]
fn plans_are_saved_compared_and_adopted() {
    let mut sandbox = duel();
    for (name, verb) in [("Shoot", Verb::Fire), ("Dawdle", Verb::Wait)] {
        sandbox.give_orders(&[Order::new("gunner", verb).repeat()]).unwrap();
        sandbox.save_plan(name).unwrap();
    }
    let plans = sandbox.compare_plans(4000, 1).unwrap();
    // There is time for one shot. Four standard errors are 0.032.
    assert!((plans[0].win - 0.55).abs() < 0.032 && plans[1].win == 0.0, "{plans:?}");
    sandbox.adopt_plan("shoot").unwrap();
    assert_eq!(sandbox.play_round(&[(Purpose::Attack, 2)]).unwrap().events[0].kind, "fired");
    let mut reopened = Sandbox::from_toml(&sandbox.to_saved_game()).unwrap();
    assert_eq!((reopened.round(), reopened.play_round(&[])), (2, sandbox.play_round(&[])));
}
