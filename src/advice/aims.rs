//! The best places to aim a gun, and to stand with it.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::SideTotals;
use super::shortlist::{Candidate, FriendlyFire, Goal, Question, shortlist, stand};
use crate::dice::Keep;
use crate::grid::{Height, Spot, Square};
use crate::input::Problem;
use crate::odds::{Budget, Odds, Watch};
use crate::scene::{Creature, Mark, Piece, PieceId, Scene};
use crate::sim::{Action, Check, Footprint, Sim};

/// Only aims near this many of the nearest enemies and containers are tried.
const MOST_MARKS: usize = 40;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Advised {
    pub from: Square,
    pub at: Mark,
    pub totals: SideTotals,
    /// By the enemies, no more than they have.
    pub hp_lost: f64,
    pub score: f64,
    pub exact: bool,
    pub targets: Vec<PieceId>,
}

/// What the odds of going down depend on. Aims that share it are worked out once.
type Likeness = (Vec<(PieceId, u64, Option<(Check, Keep)>, Option<u8>, bool)>, Option<Spot>);

fn likeness(footprint: &Footprint, place_matters: bool) -> Likeness {
    let targets = footprint.targets.iter().map(|target| {
        (
            target.id,
            target.share.to_bits(),
            target.attack.map(|it| (it.needs, it.die().keep)),
            target.barrels,
            target.cover,
        )
    });
    (targets.collect(), place_matters.then_some(footprint.origin))
}

/// Best first, and one for each set of targets. Empty if called off.
pub(crate) async fn best_aims(
    scene: &Scene,
    by: PieceId,
    (goal, friendly_fire): (Goal, FriendlyFire),
    may_move: bool,
    watch: &Watch,
) -> Result<Vec<Advised>, Problem> {
    let gun = scene.piece(by).filter(|piece| piece.gun.is_some());
    let gun = gun.ok_or_else(|| format!("`{}` has no weapon to aim", scene.id_of(by)))?;
    let mut sim = Sim::new(scene);
    let gunner_id = sim.gunner_of(by);
    let gunner = gunner_id.and_then(|id| scene.piece(id)?.creature.as_ref()).filter(|it| it.side.is_some());
    let gunner = gunner.ok_or_else(|| {
        format!("`{}` needs a gunner with a `side`, to tell friend from enemy", gun.label.id)
    })?;
    let standing = |id: PieceId| {
        scene.piece(id)?.creature.as_ref().filter(|it| it.is_standing() && Some(id) != gunner_id)
    };
    let worth_hitting = |piece: &Piece| {
        standing(piece.id).is_some_and(|it| it.is_enemy_of(gunner))
            || (piece.container.is_some() && !piece.is_gone())
    };
    let marks = marks(scene, gun, worth_hitting);
    let place_matters =
        gun.item().and_then(|item| scene.rules.weapon(item)).is_none_or(|it| it.misfire_table.is_some());

    let mut stands = if may_move { sim.within_one_move(by) } else { Vec::new() };
    stands.extend(stands.is_empty().then_some(gun.place.at));
    let mut footprint = Footprint::default();
    let (mut tried, mut candidates) = (FxHashSet::default(), Vec::new());
    for &from in &stands {
        watch.rest(0).await;
        stand(&mut sim, scene, by, from);
        for &at in &marks {
            if sim.targets(Action::Shoot { by, at }, &mut footprint).is_err() {
                continue;
            }
            let struck = || {
                footprint.targets.iter().filter_map(|it| scene.piece(it.id)).filter(|it| worth_hitting(it))
            };
            if struck().next().is_some() && tried.insert(likeness(&footprint, place_matters)) {
                candidates.push(Candidate { from, at, lights: struck().any(|it| it.container.is_some()) });
            }
        }
    }
    let question = Question { scene, gun, gunner: gunner_id, friendly_fire, goal };
    let mut advised = Vec::new();
    for Candidate { from, at, .. } in shortlist(&mut sim, &question, candidates, watch).await? {
        stand(&mut sim, scene, by, from);
        let reach = sim.reach_for_odds(Action::Shoot { by, at })?;
        if friendly_fire == FriendlyFire::Forbidden && !reach.friends_in_the_way(scene).is_empty() {
            continue;
        }
        let Some(odds) = Odds::of(&mut sim, &reach, Budget::SURVEY, watch).await? else {
            return Ok(Vec::new());
        };
        let totals = SideTotals::of(scene, gunner_id, &odds).unwrap_or_default();
        let harm = |goal: Goal, relation: fn(&Creature, &Creature) -> bool| -> f64 {
            let is_one =
                |it: &&Piece| it.creature.as_ref().is_some_and(|it| !it.is_down() && relation(it, gunner));
            odds.pieces
                .keys()
                .filter_map(|id| scene.piece(*id))
                .filter(is_one)
                .map(|it| goal.harm(&odds, it))
                .sum()
        };
        let score =
            harm(goal, Creature::is_enemy_of) - friendly_fire.weight() * harm(goal, Creature::is_friend_of);
        let hp_lost = harm(Goal::Damage, Creature::is_enemy_of);
        let reached: BTreeSet<PieceId> =
            reach.footprints().flat_map(|it| &it.targets).map(|it| it.id).collect();
        if totals.enemy_damage.value > 0.0 {
            let (exact, targets) = (odds.trials.is_none(), reached.into_iter().collect());
            advised.push(Advised { from, at, totals, hp_lost, score, exact, targets });
        }
    }
    // The sort is stable, so among equals the shortest move and the plainest aim come first.
    let rank = |aim: &Advised| {
        [aim.score, aim.totals.enemy_damage.value].map(|figure| -(figure * 1e9).round() as i64)
    };
    advised.sort_by_key(rank);
    let mut seen = BTreeSet::new();
    advised.retain(|aim| seen.insert(aim.targets.clone()));
    Ok(advised)
}

/// Each piece worth hitting, then the squares around it, which turn a line or shift an area.
fn marks(scene: &Scene, gun: &Piece, worth_hitting: impl Fn(&Piece) -> bool) -> Vec<Mark> {
    let mut pieces: Vec<&Piece> = scene.pieces.iter().filter(|piece| worth_hitting(piece)).collect();
    pieces.sort_by_key(|piece| scene.rules.book().grid.diagonals.between(gun.place.at, piece.place.at));
    pieces.truncate(MOST_MARKS);
    let thrown = gun.item().and_then(|item| scene.rules.explosive(item));
    let spread = thrown.map_or(3, |explosive| explosive.blast.radius.squares());
    // Around one who is aloft they are points in the air: level with it, and for a blast as far below as it reaches.
    let depths = [0].into_iter().chain(thrown.map(|_| spread));
    let near = pieces.iter().flat_map(|piece| depths.clone().map(move |depth| (piece, depth))).flat_map(
        |(piece, depth)| {
            let middle = scene.walls.body(piece.place).feet + Height::HALF_SQUARE - Height::SQUARE * depth;
            let up = move |square| {
                piece
                    .place
                    .is_aloft()
                    .then(|| (middle - scene.walls.ground(square)).clamp(Height::ZERO, Height::LIMIT))
            };
            scene
                .walls
                .size
                .around(piece.place.at, spread + piece.place.span - 1)
                .map(move |square| (square, up(square)))
        },
    );
    let squares: BTreeSet<(Square, Option<Height>)> = near.collect();
    pieces
        .iter()
        .map(|piece| Mark::Piece(piece.id))
        .chain(squares.into_iter().map(|(square, up)| Mark::over(square, up)))
        .collect()
}
