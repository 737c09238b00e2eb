//! What one creature would suffer on each square.

use std::collections::BTreeSet;

use crate::grid::{Place, Square};
use crate::input::Problem;
use crate::odds::{Budget, Estimate, Odds, Watch};
use crate::rules::Evasion;
use crate::scene::{Crew, Mark, Piece, PieceId, Scene};
use crate::sim::{Action, Footprint, Sim};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Danger {
    /// The creature's `at`.
    pub square: Square,
    pub mean_damage: Estimate,
    pub down: Estimate,
}

fn can_stand(scene: &Scene, piece: &Piece, at: Square) -> bool {
    scene.walls.has_space_for(piece.place.moved_to(at))
}

/// Where a creature could be at the gun that fires: its own square if it holds it, and any near one that it crews.
fn duty_squares(scene: &Scene, action: Action, who: &Piece) -> BTreeSet<Square> {
    let gun = action.actor().and_then(|id| scene.piece(id));
    match gun.map(|gun| (gun, &gun.crew)) {
        Some((gun, Some(crew))) if crew.members.contains(&who.id) => {
            let near = scene.walls.size.around(gun.place.at, Crew::REACH + who.place.span - 1);
            let free = near.filter(|at| can_stand(scene, who, *at));
            free.chain([who.place.at]).collect()
        }
        Some((gun, _)) if gun.id == who.id => [who.place.at].into(),
        _ => BTreeSet::new(),
    }
}

/// Someone who is big or aloft may be reached over any square of the shape, and not only those that it covers.
fn squares_at_risk(scene: &Scene, footprint: &Footprint, is_tall: bool) -> Vec<Square> {
    let covered = footprint.squares.iter().map(|covered| covered.square);
    if !is_tall {
        return covered.collect();
    }
    let radius =
        footprint.burst.map(|(_, radius)| radius).or(footprint.wedge.map(|(_, reach)| reach.rounded_up()));
    let area = radius
        .into_iter()
        .flat_map(|it| scene.walls.size.around(footprint.origin.square, it.squares() * 5 / 4 + 2));
    covered.chain(footprint.overflown.iter().copied()).chain(area).collect()
}

/// Every square that is not safe, row by row. A shot that was aimed at `who` keeps its direction.
pub(crate) async fn danger_map(
    scene: &Scene,
    mut action: Action,
    who: PieceId,
    watch: &Watch,
) -> Result<Vec<Danger>, Problem> {
    let piece = scene.piece(who).filter(|piece| piece.creature.is_some());
    let piece = piece.ok_or_else(|| format!("`{}` is no creature", scene.id_of(who)))?;
    let mut sim = Sim::new(scene);
    let first = sim.trace(action)?.footprint;
    if let (Action::Shoot { at, .. }, Some(path)) = (&mut action, first.path)
        && *at == Mark::Piece(who)
    {
        *at = Mark::at_spot(&scene.walls, path.flight.to);
    }
    action = action.aimed_past(scene, who);
    let (mut map, on_duty) = (Vec::new(), duty_squares(scene, action, piece));
    // A backfire hurts whoever is at the gun, which no stand-in is.
    for &square in &on_duty {
        sim.put(piece.moved_to(square));
        let reach = sim.reach_for_odds(action)?;
        let Some(odds) = Odds::of(&mut sim, &reach, Budget::SURVEY, watch).await? else { break };
        let down = odds.down(piece).unwrap_or_default();
        map.push(Danger { square, mean_damage: odds.mean_damage(who), down });
    }
    sim.put(piece.clone());
    // Elsewhere stand-ins take the creature's place.  The gunner stays too, or nobody would fire.
    if first.gunner != Some(who) && first.actor != Some(who) {
        sim.take_off(who);
    }
    let reach = sim.reach(action)?;
    let span = piece.place.span;

    let places = |squares: &mut dyn Iterator<Item = Square>| -> BTreeSet<Square> {
        squares
            .flat_map(|square| Place::new(square.offset(1 - span, 1 - span), span).squares())
            .filter(|at| can_stand(scene, piece, *at) && !on_duty.contains(at))
            .collect()
    };
    let (blasts, shots): (Vec<_>, Vec<_>) =
        reach.footprints().chain(&reach.mishaps).partition(|it| it.burst.is_some());
    let is_tall = piece.place.is_aloft() || (span > 1 && scene.has_heights());
    let in_shot = places(&mut shots.iter().flat_map(|it| squares_at_risk(scene, it, is_tall)));
    let in_blast = places(&mut blasts.iter().flat_map(|it| squares_at_risk(scene, it, is_tall)));

    // In a shot's way a body changes the shot, so each square is asked alone. In a blast bodies do not affect
    // each other, so all its squares are asked at once, by stand-ins that a shot passes over.
    // Those lie down, and so could not evade.
    let evades = piece.creature.as_ref().is_some_and(|it| it.traits().defences.evasion != Evasion::None);
    let (alone, crowd): (Vec<Square>, Vec<Square>) =
        in_blast.union(&in_shot).partition(|at| evades || in_shot.contains(at));
    let groups =
        alone.iter().map(|at| (vec![*at], Budget::SURVEY, false)).chain([(crowd, Budget::CROWD, true)]);
    let (first_id, hp) = (scene.fresh("").0.0, piece.creature.as_ref().map_or(1, |creature| creature.hp));
    for (squares, budget, lying) in groups {
        let ids = || (first_id..).map(PieceId).zip(squares.iter().copied());
        for (id, at) in ids() {
            let mut stand_in = Piece { id, gun: None, ..piece.moved_to(at) };
            stand_in.creature.iter_mut().for_each(|creature| creature.hp = if lying { 0 } else { hp.max(1) });
            sim.put(stand_in);
        }
        let reach = sim.reach_for_odds(action)?;
        let Some(odds) = Odds::of(&mut sim, &reach, budget, watch).await? else { break };
        map.extend(ids().map(|(id, square)| Danger {
            square,
            mean_damage: odds.mean_damage(id),
            down: odds.damage_at_least(id, hp),
        }));
        ids().for_each(|(id, _)| sim.take_off(id));
    }
    map.retain(|danger| danger.mean_damage.value > 0.0);
    map.sort_by_key(|danger| (danger.square.y, danger.square.x));
    Ok(map)
}
