//! Where a shooter with no target moves to get one.

use super::plan::{Takes, TurnPlan};
use super::planner::Planner;
use super::targeting::enemies;
use crate::grid::{Feet, Place, SectionId, View};
use crate::sim::field::{Field, Slot};
use crate::sim::movement::{Path, Walk, doors_on_the_way};

/// `nearest` is the enemy that it has the shortest route to, if it has a route to any.
pub(super) fn find_a_shot(planner: &mut Planner, nearest: Option<&Slot>) -> Option<TurnPlan> {
    let (field, item) = (planner.field, &planner.piece.gun?.item);
    let range = field
        .rules
        .weapon(item)
        .map(|it| it.range.listed())
        .or_else(|| field.rules.explosive(item)?.thrown)?;
    let path = nearest
        .and_then(|enemy| on_the_way(planner, enemy.place, range))
        .or_else(|| on_another_level(planner, range, nearest.is_some()))?;
    Some(TurnPlan { path, ..TurnPlan::taking(Takes::Move) })
}

/// A clear line within range, to the enemy's centre or its top.
fn has_a_shot(field: &Field, opened: &[SectionId], [from, enemy]: [Place; 2], range: Feet) -> bool {
    let (line, view) = (field.line_between(from, enemy), View { also_breached: opened, ..field.view() });
    field.gap(from, enemy).within(range)
        && !view.is_curtained(&line)
        && [line, line.aimed_at(field.walls.body(enemy).top)].iter().any(|it| view.sees(it))
}

/// Towards the enemy only until it has a shot, if one move can give it that.
fn on_the_way(planner: &mut Planner, enemy: Place, range: Feet) -> Option<Path> {
    let (field, start, walker) = (planner.field, planner.piece.place, planner.walker());
    let Walk { mut path, .. } =
        walker.towards(planner.routes, enemy, 1, |at| field.next_to(at, enemy)).ok()?;
    let is_enough = |steps: &usize| {
        let place = path[steps - 1];
        walker.has_room(place)
            && has_a_shot(field, &doors_on_the_way(field, start, &path[..*steps]), [place, enemy], range)
    };
    let steps = (1..path.len()).find(is_enough)?;
    path.truncate(steps);
    Some(path)
}

/// The shot at someone above or below may be from farther off, or from ground that no route to them crosses. With no
/// such route and no shot, it closes the range.
fn on_another_level(planner: &Planner, range: Feet, has_a_route: bool) -> Option<Path> {
    let (field, start, walker) = (planner.field, planner.piece.place, planner.walker());
    let mut enemies = enemies(field, &planner.piece);
    enemies.retain(|enemy| field.walls.body(enemy.place).feet != field.walls.body(start).feet);
    let nearest = enemies.first()?.place;
    let reach = walker.range(1).ok()?;
    let ends = reach.ends();
    let mut places = ends.iter().map(|at| walker.place_at(*at));
    let end = places
        .clone()
        .skip(1)
        .find(|at| enemies.iter().any(|enemy| has_a_shot(field, &[], [*at, enemy.place], range)));
    let is_far = !field.gap(start, nearest).within(range) && (!has_a_route || nearest.is_aloft());
    let end = end.or_else(|| places.by_ref().filter(|_| is_far).min_by_key(|at| field.gap(*at, nearest)))?;
    Some(reach.path_to(end.at)).filter(|path| !path.is_empty())
}
