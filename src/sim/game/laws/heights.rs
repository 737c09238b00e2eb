//! What must hold in every fight on broken ground.

use std::collections::{BTreeMap, BTreeSet};

use super::skirmish::Skirmish;
use crate::grid::{Height, Place, Square};
use crate::scene::{Ground, PieceId, Scene};
use crate::sim::{Event, Turn};

fn turns() -> impl Iterator<Item = (u64, Turn)> {
    (0..80).flat_map(|seed| {
        let mut fight = Skirmish::among_hills(seed);
        (0..8).for_each(|_| fight.play_a_round());
        fight.game.past().iter().map(|turn| (seed, turn.clone())).collect::<Vec<_>>()
    })
}

/// Whether `to` is within so many steps, walls aside, none of them more than `rise` without stairs.
fn can_be_walked(scene: &Scene, from: Square, to: Square, steps: u32, rise: Height) -> bool {
    let can_step = |a: Square, b: Square| {
        (scene.walls.ground(a) - scene.walls.ground(b)).abs() <= rise
            || [a, b].iter().any(|it| scene.setting.ground_at(*it) == Ground::Stairs)
    };
    let mut reached = BTreeSet::from([from]);
    for _ in 0..steps {
        for at in reached.clone() {
            reached.extend(scene.walls.size.around(at, 1).filter(|it| can_step(at, *it)));
        }
    }
    reached.contains(&to)
}

#[test]
fn walkers_and_carts_keep_to_their_levels_and_fliers_to_their_speed() {
    let (mut climbs, mut flights, mut blows) = (0, 0, 0);
    for (seed, turn) in turns() {
        let scene = turn.cast();
        let mut places: BTreeMap<PieceId, Place> = scene.pieces.iter().map(|it| (it.id, it.place)).collect();
        let feet = |place: Place| scene.walls.ground(place.at) + place.elevation;
        for entry in &turn.entries {
            match entry.event {
                Event::Moved { who, to, elevation } => {
                    let (piece, to) = (scene.piece(who).unwrap(), Place { elevation, ..Place::one(to) });
                    let from = places.insert(who, to).unwrap();
                    let rise = (feet(to) - feet(from)).abs();
                    if let Some(speed) = piece.creature.as_ref().and_then(|it| it.fly) {
                        assert!(
                            from.at.steps_to(to.at).max(rise.squares()) <= speed.0 * 2 / 5,
                            "seed {seed}: {entry:?}"
                        );
                        flights += u32::from(rise > Height::SQUARE);
                    } else {
                        let is_wheeled = |it: &Scene| {
                            it.piece(who).is_some_and(|it| {
                                it.crew.is_some() && it.gun.as_ref().is_some_and(|gun| !gun.drill.apart)
                            })
                        };
                        let most = if is_wheeled(&turn.before) && is_wheeled(&turn.after) {
                            Height::ZERO
                        } else {
                            Height::SQUARE
                        };
                        assert!(
                            !to.is_aloft() && can_be_walked(&scene, from.at, to.at, 12, most),
                            "seed {seed}: {entry:?}"
                        );
                        climbs += u32::from(rise >= Height::SQUARE);
                    }
                }
                Event::Pushed { who, to, elevation } => {
                    _ = places.insert(who, Place { elevation, ..Place::one(to) })
                }
                Event::Attacked { target: Some(target), kind: crate::sim::AttackKind::Blow, .. } => {
                    let [a, b] = [entry.by.unwrap(), target].map(|id| places[&id]);
                    assert!(
                        a.at.steps_to(b.at) <= 1 && (feet(a) - feet(b)).squares() <= 1,
                        "seed {seed}: {entry:?}"
                    );
                    blows += u32::from(feet(a) != feet(b));
                }
                _ => {}
            }
        }
    }
    assert!(climbs > 50 && flights > 20 && blows > 50, "{climbs} {flights} {blows}");
}

#[test]
fn no_flier_that_goes_down_stays_in_the_air() {
    let mut falls = 0;
    for (seed, turn) in turns() {
        for entry in &turn.entries {
            let Event::Downed { who } = entry.event else { continue };
            let piece = turn.after.piece(who).unwrap();
            let flies = piece.creature.as_ref().is_some_and(|it| it.fly.is_some());
            assert!(!(flies && piece.place.is_aloft()), "seed {seed}: {entry:?}");
        }
        falls += turn.entries.iter().filter(|it| matches!(it.event, Event::Fell { .. })).count();
    }
    assert!(falls > 10, "{falls}");
}
