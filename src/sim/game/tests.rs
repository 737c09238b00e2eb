//! Orders that only the window gives: edits, turns by hand, and moving about in the history.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::dice::Purpose;
use crate::grid::{Fabric, MapSize, MaterialId, Square, Thickness, Wall, WallKind};
use crate::input::Source;
use crate::rules::Rules;
use crate::scene::{EXAMPLES, Example, Mark, Setting, StandingOrder, Verb};
use crate::sim::Action;

fn example(name: &str) -> Game {
    Game::new(EXAMPLES.iter().find(|example| example.name == name).unwrap().read().unwrap(), 1)
}

fn read(text: &str) -> Scene {
    Scene::read(Source { name: "saved", text }, &|_, path| Example::house_rules(path))
        .unwrap_or_else(|problem| panic!("{problem}"))
}

fn give(game: &mut Game, order: Order) -> Result<(), String> {
    game.order(order, Thrown::default()).map(drop).map_err(|problem| problem.cause().to_owned())
}

#[test]
fn a_turn_by_hand_is_one_a_round_and_a_refused_one_spends_nothing() {
    let mut game = example("hold-the-bridge");
    let [gun, loader] = ["gun", "loader"].map(|id| game.scene().find(id).unwrap().id);
    let turn = |by, verb| Order::Turn(StandingOrder::new(by, verb, None));
    assert_eq!(
        give(&mut game, turn(gun, Verb::Clear)).unwrap_err(),
        "Cannon cannot clear: there is nothing there to do"
    );
    assert!(game.past().is_empty());
    give(&mut game, turn(gun, Verb::Fire)).unwrap();
    assert_eq!(
        give(&mut game, turn(loader, Verb::Wait)).unwrap_err(),
        "Loader cannot wait: it has had its turn this round"
    );
    give(&mut game, Order::Round).unwrap();
    assert!(game.past()[1].entries.iter().all(|entry| entry.by != Some(gun)));
    give(&mut game, turn(gun, Verb::Load)).unwrap();
}

#[test]
fn a_saved_game_reopens_with_a_history_to_scrub_through() {
    let mut game = example("hold-the-bridge");
    let gun = game.scene().find("gun").unwrap().id;
    game.order(
        Order::Turn(StandingOrder::new(gun, Verb::Fire, None)),
        Thrown::from_iter([(Purpose::Attack, 1)]),
    )
    .unwrap();
    (0..8).for_each(|_| give(&mut game, Order::Round).unwrap());
    let mut reopened = Game::new(read(&game.for_saving().to_toml()), 99);
    let log = |game: &Game| game.past().iter().map(|turn| turn.entries.clone()).collect::<Vec<_>>();
    assert_eq!(log(&reopened), log(&game));
    for rounds in [3, 0, 6] {
        game.go_to_round(rounds);
        reopened.go_to_round(rounds);
        assert_eq!(
            (reopened.scene().setting.rounds_played, reopened.scene().to_toml()),
            (rounds, game.scene().to_toml())
        );
    }
    let undone = game.future().next().unwrap().entries.clone();
    assert_eq!(reopened.order(Order::Round, Thrown::default()).unwrap().entries, undone);
}

#[test]
fn a_plan_saved_in_a_late_round_outlives_scrubbing_and_replays() {
    let mut game = example("hold-the-bridge");
    let start = game.scene().clone();
    (0..3).for_each(|_| give(&mut game, Order::Round).unwrap());
    let (scene, loader) = (game.scene().clone(), game.scene().find("loader").unwrap().id);
    give(&mut game, Order::Edit(scene.with_copies(&[loader], &[], &[], Square::new(-2, 0)))).unwrap();
    let plans = [game.scene().as_plan("Late")].into();
    give(&mut game, Order::Edit(Edit::setting(Setting { plans, ..scene.setting.clone() }))).unwrap();
    let names = |game: &Game| {
        let saved = read(&game.scene().to_toml());
        saved.setting.plans.iter().map(|plan| plan.name.to_string()).collect::<Vec<_>>()
    };
    for rounds in [0, 2, 1] {
        game.go_to_round(rounds);
        assert_eq!(names(&game), ["Late"]);
    }
    game.replay(&start, 5).unwrap();
    assert_eq!(names(&game), ["Late"]);
}

#[test]
fn no_undo_takes_back_a_house_rulebook_read_afresh() {
    let under = |inches: u8| {
        let book = format!("extends = 'fifth-war'\n[weapon.cannon]\nname = '{inches}-inch gun'");
        let text =
            "rules = 'house.toml'\nsize = [9, 9]\nobject = [{ id = 'gun', kind = 'cannon', at = [1, 1] }]";
        Scene::read(Source { name: "scene", text }, &|_, path| Ok((path.into(), book.clone()))).unwrap()
    };
    let title = |game: &Game| game.scene().rules.title(game.scene().pieces[0].item().unwrap()).to_owned();
    let mut game = Game::new(under(4), 1);
    let moved = game.scene().pieces[0].moved_to(Square::new(2, 2));
    give(&mut game, Order::Edit(Edit::put(moved))).unwrap();
    game.reread_rules(under(6).rules);
    assert_eq!(title(&game), "6-inch gun");
    assert!(game.undo());
    assert_eq!((title(&game), game.scene().pieces[0].place.at), ("6-inch gun".into(), Square::new(1, 1)));
    assert!(game.redo());
    assert_eq!(title(&game), "6-inch gun");
}

#[test]
fn the_party_stays_the_first_side_when_its_first_member_goes() {
    let mut game = Game::new(
        read(
            "size = [9, 9]\ncreature = [{ id = 'a', at = [0, 0], side = 'party' },
            { id = 'b', at = [1, 0], side = 'orcs' }, { id = 'c', at = [2, 0], side = 'party' }]",
        ),
        1,
    );
    let first = game.scene().pieces[0].id;
    give(&mut game, Order::Edit(Edit::Remove(first))).unwrap();
    assert_eq!(game.scene().sides(), ["party", "orcs"].map(crate::rules::Name::new));
    assert_eq!(game.scene().drill().unwrap().side.as_ref(), "party");
}

#[test]
fn a_refused_crop_names_the_square_that_the_gm_sees() {
    let mut game = Game::new(read("size = [9, 9]\ncreature = [{ id = 'a', at = [1, 4] }]"), 1);
    let crop = Edit::Resize(MapSize { width: 6, height: 9 }, Square::new(-3, 0));
    let wanted = format!("`a` at {} would be off the map", Square::new(1, 4));
    assert_eq!(give(&mut game, Order::Edit(crop)).unwrap_err(), wanted);
}

#[test]
fn items_keep_their_rulebook_when_the_scene_changes_its_own() {
    let mut game = example("magazine");
    let flintlock = Rules::each_built_in().find(|rules| &*rules.named == "flintlock").unwrap();
    give(&mut game, Order::Edit(Edit::SetRules(flintlock))).unwrap();
    let item = |id| game.scene().find(id).unwrap().item().unwrap().to_string();
    assert_eq!([item("thief"), item("keg")], ["fifth-war/shoulderarm", "barrel"]);
}

/// Whatever is done to it, a scene must save, read back the same, and undo to where it began.
#[test]
fn random_orders_edits_and_undos_leave_a_scene_that_reads_back() {
    for (seed, example) in (0..).zip(EXAMPLES) {
        let (mut random, opened) = (Xoshiro256PlusPlus::seed_from_u64(seed), example.read().unwrap());
        let mut game = Game::new(opened.clone(), seed);
        let stone = opened.rules.book().usual_fabric(WallKind::Wall);
        for step in 0..800 {
            let scene = game.scene().clone();
            let Some([piece, other]) = (!scene.pieces.is_empty())
                .then(|| [(); 2].map(|()| &scene.pieces[random.random_range(0..scene.pieces.len())]))
            else {
                break;
            };
            let square = Square::new(
                random.random_range(-1..=scene.walls.size.width),
                random.random_range(0..scene.walls.size.height),
            );
            let at = if random.random() { Mark::Piece(other.id) } else { Mark::Square(square) };
            let verb = Verb::ALL[random.random_range(0..Verb::ALL.len())];
            let order = match random.random_range(0..44) {
                0 => Order::Edit(Edit::Remove(piece.id)),
                1..4 => Order::Edit(Edit::SetBlock(
                    square,
                    Some(Fabric { material: MaterialId(2), thickness: Thickness::inches(1) }),
                )),
                4..8 => Order::Edit(Edit::put(piece.moved_to(square))),
                8..13 => Order::Act(Action::Shoot { by: piece.id, at }),
                13 => Order::Act(Action::light(piece.id)),
                14..26 => Order::Turn(StandingOrder::new(piece.id, verb, Some(at))),
                26..31 => Order::Round,
                40 => {
                    let (size, shift) = (scene.walls.size, random.random_range(-2..=2));
                    Order::Edit(Edit::Resize(
                        MapSize { width: (size.width + shift).max(1), ..size },
                        Square::new(shift, 0),
                    ))
                }
                41 => Order::Edit(scene.with_copies(&[piece.id], &[], &[], Square::new(1, 1))),
                42 => Order::Edit(scene.room(
                    square.corner(),
                    other.place.at.corner(),
                    &Wall::new(Default::default(), Default::default(), stone, WallKind::Wall),
                )),
                43 => Order::Edit(Edit::FitWall(Wall::new(
                    square.corner(),
                    square.offset(0, 1).corner(),
                    stone,
                    WallKind::Door,
                ))),
                _ => {
                    game.undo();
                    continue;
                }
            };
            if give(&mut game, order).is_ok() && step % 8 == 0 {
                let text = game.scene().to_toml();
                assert_eq!(read(&text).to_toml(), text, "{}, step {step}", example.name);
                assert_eq!(
                    read(&game.scene().to_toml_over(example.text, &opened)).to_toml(),
                    text,
                    "{}, step {step}",
                    example.name
                );
            }
        }
        while game.undo() {}
        assert_eq!(game.scene().to_toml(), opened.to_toml());
    }
}
