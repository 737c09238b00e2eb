use super::{Brief, coach};
use crate::grid::Square;
use crate::odds::{Watch, finish};
use crate::report::plans::sentence;
use crate::scene::{EXAMPLES, Plan, Scene, StandingOrder, Verb};

fn example(name: &str) -> Scene {
    crate::disk::Opened::example(EXAMPLES.iter().find(|it| it.name == name).unwrap()).unwrap().scene
}

#[test]
fn taking_turns_as_a_page_does_gives_the_same_plans() {
    let brief = Brief::new(&example("hold-the-tollgate"), None).unwrap();
    let [threaded, in_turns] = [false, true].map(|takes_turns| {
        let coached = finish(coach(&brief, 1, 3000, &Watch::taking_turns(takes_turns), drop)).unwrap();
        Vec::from_iter(coached.offers.into_iter().map(|it| (it.plan, it.rehearsed.win, it.rehearsed.debrief)))
    });
    assert!(!threaded.is_empty() && threaded == in_turns);
}

#[test]
fn a_search_that_is_stopped_offers_its_lead_and_one_that_is_called_off_nothing() {
    let brief = Brief::new(&example("hold-the-bridge"), None).unwrap();
    let watch = Watch::default();
    let coached = finish(coach(&brief, 1, 80_000, &watch, |_| watch.stop())).unwrap();
    assert!(coached.offers.len() == 1 && coached.trials_played < 16_000, "{}", coached.trials_played);
    let watch = Watch::default();
    assert!(finish(coach(&brief, 1, 80_000, &watch, |_| watch.cancel())).is_none());
}

#[test]
fn a_sentence_says_what_the_orders_do() {
    let said = |name, index: usize| {
        let scene = example(name);
        sentence(&scene, &scene.setting.plans[index])
    };
    assert_eq!(said("hold-the-bridge", 1), "Cannon, fire at will (rushing the load)");
    assert_eq!(said("hold-the-bridge", 3), "Cannon, fire three times, then stop loading and fight");
    assert_eq!(
        said("short-handed", 1),
        "Bombard, hold until an enemy enters [21, 6], then fire each time; Cook, stand in at Bombard"
    );
    assert_eq!(
        said("breach-the-gate", 1),
        "Start Cannon 1 at [8, 5], Cannon 2 at [8, 7] and Cannon 3 at [8, 9] with their crews; Cannon 1, Cannon 2 and Cannon 3, fire at the gate [19, 7] again and again"
    );
    assert_eq!(
        said("hold-the-tollgate", 2),
        "Sergeant and Warden, hold until an enemy is within 15 ft, then fire once, then close in and fight; Tollkeeper, light Barrel with a 2-round fuse, then move to [5, 7], then hold until an enemy is within 15 ft, then fire once, then close in and fight"
    );
}

#[test]
fn a_crew_is_told_that_its_gun_comes_first() {
    let scene = example("hold-the-bridge");
    let mut plan = scene.setting.plans[3].clone();
    let strike = |id| StandingOrder {
        repeat: true,
        ..StandingOrder::new(scene.find(id).unwrap().id, Verb::Strike, None)
    };
    plan.orders.extend(["loader", "drummer"].map(strike));
    assert!(
        sentence(&scene, &plan)
            .ends_with("; Loader, once the gun is idle, close in and fight; Drummer, close in and fight")
    );
}

#[test]
fn a_gun_that_starts_without_all_its_crew_says_who_goes() {
    let scene = example("short-handed");
    let places = [("gun", [4, 10]), ("mate", [3, 10])]
        .map(|(id, [x, y])| (scene.find(id).unwrap().id, Square::new(x, y)));
    let plan = Plan { places: places.into(), ..Plan::default() };
    assert_eq!(sentence(&scene, &plan), "Start Bombard at [4, 10] with only Mate");
}
