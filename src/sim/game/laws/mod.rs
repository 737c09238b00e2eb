//! What must hold in every fight, judged from the events and by means that the clock does not use.

mod heights;
mod skirmish;

use std::collections::{BTreeMap, BTreeSet};

use skirmish::{SIZE, Skirmish, read};

use crate::dice::{DiceSource, Thrown};
use crate::grid::{SectionId, Square, WallKind};
use crate::scene::{Mark, Piece, PieceId, Scene, StandingOrder, Verb};
use crate::sim::{Entry, Event, Game, Order, Sim, Turn};

/// Eight rounds of each.
fn fights(count: u64) -> impl Iterator<Item = Skirmish> {
    (0..count).map(|seed| {
        let mut fight = Skirmish::new(seed);
        (0..8).for_each(|_| fight.play_a_round());
        fight
    })
}

type Places = BTreeMap<PieceId, Square>;

/// Shows each event of a turn, with where everyone stood just before it.
fn follow(turn: &Turn, mut see: impl FnMut(&Entry, &Places)) {
    let mut places: Places = turn.cast().pieces.iter().map(|it| (it.id, it.place.at)).collect();
    for entry in &turn.entries {
        see(entry, &places);
        if let Event::Moved { who, to, .. } | Event::Pushed { who, to, .. } = entry.event {
            places.insert(who, to);
        }
    }
}

/// Whether `to` is within so many steps, each across sides of squares that no `barrier` stands on.
fn is_within(
    scene: &Scene,
    from: Square,
    to: Square,
    steps: u32,
    barrier: fn(WallKind, bool) -> bool,
) -> bool {
    let is_open = |a: Square, b: Square| {
        let side = Square::new(a.x.max(b.x), a.y.max(b.y));
        let ends = (side.corner(), if a.x == b.x { side.offset(1, 0) } else { side.offset(0, 1) }.corner());
        let mut on_it = scene.walls.iter().filter(|(_, wall)| (wall.from, wall.to) == ends);
        a == b
            || !on_it.any(|(id, wall)| {
                barrier(wall.kind, wall.locked)
                    && !wall.open
                    && scene.walls.view().stands(SectionId::Wall(id, 0))
            })
    };
    let can_step = |a: Square, b: Square| {
        [Square::new(a.x, b.y), Square::new(b.x, a.y)].into_iter().any(|by| is_open(a, by) && is_open(by, b))
    };
    let mut reached = BTreeSet::from([(from.x, from.y)]);
    for _ in 0..steps {
        for at in reached.clone().into_iter().map(|(x, y)| Square::new(x, y)) {
            let next = at.around(1).filter(|it| scene.walls.size.holds(*it) && can_step(at, *it));
            reached.extend(next.map(|it| (it.x, it.y)));
        }
    }
    reached.contains(&(to.x, to.y))
}

/// A door that is not locked may have been opened and shut again within the round.
fn stops_a_walker(kind: WallKind, locked: bool) -> bool {
    matches!(kind, WallKind::Wall | WallKind::Window | WallKind::Portcullis) || locked
}

fn stops_a_cart(kind: WallKind, locked: bool) -> bool {
    !matches!(kind, WallKind::Door | WallKind::Curtain) || locked
}

#[test]
fn nobody_passes_a_wall_or_outruns_a_charge() {
    let mut moves = [0, 0];
    for Skirmish { seed, game, .. } in fights(100) {
        for turn in game.past() {
            follow(turn, |entry, places| {
                let Event::Moved { who, to, .. } = entry.event else { return };
                let piece = turn.before.piece(who).unwrap();
                let is_wheeled = |scene: &Scene| {
                    scene
                        .piece(who)
                        .is_some_and(|it| it.crew.is_some() && !it.gun.as_ref().unwrap().drill.apart)
                };
                let is_cart = is_wheeled(&turn.before) && is_wheeled(&turn.after);
                // A crew goes at its cart's pace, and may change sides of it.
                let own_pace = piece.creature.as_ref().filter(|_| entry.by == Some(who));
                let steps = own_pace.map_or(10, |it| it.speed.0 * 2 / 5);
                let barrier = if is_cart { stops_a_cart } else { stops_a_walker };
                let is_shut_again = turn.entries.iter().any(|it| matches!(it.event, Event::Shut { .. }));
                let is_shut = |kind, _| !matches!(kind, WallKind::Low | WallKind::Curtain);
                assert!(
                    is_shut_again || is_within(&turn.after, places[&who], to, steps, is_shut),
                    "seed {seed}: {entry:?}"
                );
                assert!(is_within(&turn.after, places[&who], to, steps, barrier), "seed {seed}: {entry:?}");
                moves[usize::from(is_cart)] += 1;
            });
        }
    }
    assert!(moves[0] > 500 && moves[1] > 3, "{moves:?}");
}

#[test]
fn nobody_serves_from_afar_or_from_the_floor() {
    let mut rounds_of_work = 0;
    for Skirmish { seed, game, .. } in fights(100) {
        for turn in game.past() {
            let is_down = |it: &&Piece| it.creature.as_ref().is_some_and(|it| it.is_down());
            let mut down: Vec<PieceId> = turn.before.pieces.iter().filter(is_down).map(|it| it.id).collect();
            follow(turn, |entry, places| {
                let gun = entry.by.and_then(|id| turn.after.piece(id)).filter(|it| it.crew.is_some());
                let hands = match (entry.event, gun) {
                    (Event::Downed { who }, _) => return down.push(who),
                    (Event::Loading { who, .. }, Some(_)) => vec![who],
                    (Event::Fired { .. } | Event::Toiled { .. }, Some(gun)) => {
                        let crews =
                            [&turn.before, &turn.after].map(|it| it.piece(gun.id).unwrap().crew.clone());
                        crews.into_iter().flatten().flat_map(|it| it.members.to_vec()).collect()
                    }
                    _ => return,
                };
                let serves = |id: &PieceId| {
                    !down.contains(id)
                        && is_within(&turn.after, places[id], places[&gun.unwrap().id], 2, stops_a_walker)
                };
                assert!(hands.iter().any(serves), "seed {seed}: {entry:?}");
                rounds_of_work += 1;
            });
        }
    }
    assert!(rounds_of_work > 100, "{rounds_of_work}");
}

#[test]
fn nobody_acts_twice() {
    #[derive(Default, Debug)]
    struct Round {
        attacks: u8,
        jobs: u8,
        steps: u32,
        /// Itself, or the gun that it served.
        worked_for: BTreeSet<PieceId>,
    }
    let mut turns = 0;
    for Skirmish { seed, game, .. } in fights(100) {
        let mut rounds: BTreeMap<(u32, PieceId), Round> = BTreeMap::new();
        for turn in game.past() {
            follow(turn, |entry, places| {
                let (who, [attacks, jobs], steps) = match (entry.event, entry.by) {
                    (
                        Event::Fired { .. } | Event::Threw | Event::Swung | Event::Battered { .. },
                        Some(by),
                    ) => (by, [1, 0], 0),
                    (Event::Toiled { .. } | Event::Waited | Event::FuseLit { .. }, Some(by)) => {
                        (by, [0, 1], 0)
                    }
                    (Event::Loading { who, .. }, _) => (who, [0, 1], 0),
                    (Event::Moved { who, to, .. }, _) => (who, [0, 0], places[&who].steps_to(to)),
                    _ => return,
                };
                let round = rounds.entry((turn.round(), who)).or_default();
                (round.attacks, round.jobs) = (round.attacks + attacks, round.jobs + jobs);
                round.steps += if entry.by == Some(who) { steps } else { 0 };
                round.worked_for.extend(entry.by);
            });
        }
        for ((number, who), round) in rounds {
            let (attacks, steps) =
                game.scene().piece(who).unwrap().creature.as_ref().map_or((2, 6), |it| {
                    (it.attacks + u8::from(!it.abilities.is_empty()), it.speed.0 * 2 / 5)
                });
            assert!(
                round.worked_for.len() == 1
                    && round.jobs + round.attacks.min(1) <= 1
                    && round.attacks <= attacks
                    && round.steps <= steps,
                "seed {seed}, round {number}, {who:?}: {round:?}"
            );
            turns += 1;
        }
    }
    assert!(turns > 2000, "{turns}");
}

/// A stock cannot hold a negative number, so going below zero would show as something loaded for nothing.
#[test]
fn whatever_is_loaded_or_thrown_comes_out_of_the_stock() {
    let mut used_up = 0;
    for Skirmish { seed, game, .. } in fights(100) {
        let (start, events) = (&game.past()[0].before, game.past().iter().flat_map(|turn| &turn.entries));
        for (piece, gun) in start.pieces.iter().filter_map(|it| Some((it, it.gun.as_ref()?))) {
            let own = events.clone().filter(|entry| entry.by == Some(piece.id));
            let shots = own.map(|entry| match entry.event {
                Event::Loaded { shots, .. } => i64::from(shots),
                Event::Threw => 1,
                Event::Crafted => -1,
                _ => 0,
            });
            let shots: i64 = shots.sum();
            let left = &game.scene().piece(piece.id).unwrap().gun.as_ref().unwrap().stock;
            for ((name, had), (_, has)) in gun.stock.iter().zip(left) {
                let each = match start.rules.weapon(&gun.item) {
                    Some(weapon) => weapon.uses.iter().find(|it| it.0 == name).map(|it| i64::from(*it.1)),
                    None => (*name == gun.item.name).then_some(1),
                };
                if let Some(each) = each {
                    assert_eq!(
                        i64::from(*had) - i64::from(*has),
                        shots * each,
                        "seed {seed}: {name} of {:?}",
                        piece.id
                    );
                    used_up += u32::from(*had > 0 && *has == 0);
                }
            }
        }
    }
    assert!(used_up > 10, "{used_up}");
}

#[test]
fn the_actions_offered_are_exactly_those_that_the_clock_accepts() {
    let squares = || (0..SIZE[0] * SIZE[1]).map(|n| Square::new(n % SIZE[0], n / SIZE[0]));
    let mut offered = BTreeSet::new();
    for seed in 0..60 {
        let mut fight = Skirmish::new(seed);
        (0..seed % 4).for_each(|_| fight.play_a_round());
        fight.take_some_turns();
        let (by, scene) = (fight.any_actor(), fight.game.scene().clone());
        let marks = scene.pieces.iter().map(|it| Mark::Piece(it.id)).chain(squares().map(Mark::Square));
        let doors = scene.walls.iter().filter(|(_, wall)| wall.opens()).map(|(_, door)| door.middle());
        let doors: Vec<_> = doors.collect();
        let mut sim = Sim::new(&scene);
        let (choices, reach) = (sim.choices(by), sim.within_one_move(by));
        let mut end_of = |order: StandingOrder| {
            sim.obey(&order, &mut Vec::new()).ok()?;
            let end = sim.scene().piece(by).map(|it| it.place.at);
            sim.restore(&scene);
            end
        };
        for choice in choices {
            let plain = StandingOrder::new(by, choice.verb, None);
            let orders = (marks.clone().map(|at| StandingOrder { at: Some(at), ..plain }))
                .chain(doors.iter().map(|door| StandingOrder { door: Some(*door), ..plain }));
            let mut orders = orders.chain([plain]).filter(|order| order.fault().is_none());
            let accepted = orders.find(|order| end_of(*order).is_some());
            assert_eq!(accepted.is_some(), choice.refusal.is_none(), "seed {seed}: {choice:?}, {accepted:?}");
            offered.extend(accepted.map(|order| order.verb.to_string()));
        }
        // A gun that lies in wait can cut a move short.
        if scene.setting.orders.iter().all(|order| order.watched().is_none()) {
            for square in squares().filter(|it| *it != scene.piece(by).unwrap().place.at) {
                let end = end_of(StandingOrder::new(by, Verb::Move, Some(Mark::Square(square))));
                assert_eq!(end == Some(square), reach.contains(&square), "seed {seed}: {by:?} to {square}");
            }
        }
    }
    assert!(offered.len() >= 11, "{offered:?}");
}

#[test]
fn any_state_that_play_reaches_is_saved_reopened_and_played_on_alike() {
    let log = |game: &Game| {
        let turns = game.past().iter();
        turns.flat_map(|turn| crate::report::Played::new(turn).events).map(|it| it.text).collect::<Vec<_>>()
    };
    for mut fight in (0..100).map(Skirmish::new).chain((0..50).map(Skirmish::among_hills)) {
        let seed = fight.seed;
        (0..seed % 9).for_each(|_| fight.play_a_round());
        fight.take_some_turns();
        let text = fight.game.for_saving().to_toml();
        let scene = read(&text).unwrap_or_else(|problem| panic!("seed {seed}: {problem}"));
        let mut games = [fight.game, Game::new(scene, 0)];
        // Before anything is played, the dice are not saved.
        if games[0].past().is_empty() {
            games[1].reseed(seed);
        }
        assert_eq!(games[1].for_saving().to_toml(), text, "seed {seed}");
        for game in &mut games {
            (0..3).for_each(|_| _ = game.order(Order::Round, Thrown::default()).unwrap());
        }
        assert_eq!(log(&games[0]), log(&games[1]), "seed {seed}");
        assert_eq!(games[0].scene().to_toml(), games[1].scene().to_toml(), "seed {seed}");
    }
}

/// Trials reuse one world, its routes and its order of turns, and keep no footprints.
#[test]
fn a_trial_goes_as_its_replay_does_whatever_was_played_before_it() {
    for Skirmish { seed, game, .. } in (0..50).map(Skirmish::new).chain((0..25).map(Skirmish::among_hills)) {
        let scene = game.scene().clone();
        let mut sim = Sim::new(&scene);
        for dice in 0..3 {
            sim.rewind(&scene);
            *sim.dice() = DiceSource::quiet(dice);
            let mut game = Game::new(scene.clone(), dice);
            for _ in 0..6 {
                sim.play_round(None);
                game.order(Order::Round, Thrown::default()).unwrap();
            }
            sim.drain_log().for_each(drop);
            assert_eq!(sim.scene().to_toml(), game.scene().to_toml(), "seed {seed}, dice {dice}");
        }
    }
}
