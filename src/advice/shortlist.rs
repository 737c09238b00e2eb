//! Choosing the aims that deserve their full odds, when too many of them can start a chain.
//!
//! A chain's odds take a thousand times as long as a plain shot's. So each container's chain is worked out once, and
//! an aim is ranked by its own exact odds and its chance of starting those chains. No figure from here is shown.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use crate::grid::Square;
use crate::input::{Problem, words};
use crate::odds::{Budget, Fate, Luck, Odds, Watch, exact_unchained};
use crate::scene::{Mark, Piece, PieceId, Scene};
use crate::sim::{Action, Sim};

/// Of the aims that can start a chain. Between the two, it depends on the containers that they reach in all.
const FEWEST_KEPT: usize = 24;
const MOST_KEPT: usize = 160;
const MOST_CONTAINERS: usize = 480;
/// No more than this for one set of targets until every other set has had as many.
const MOST_ALIKE: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FriendlyFire {
    /// A friend down cancels this many enemies down.
    Weighed(f64),
    /// No aim whose shot or chain can reach a friend. The risk of a misfire is the same for all, and stays.
    Forbidden,
}

impl FriendlyFire {
    pub(super) fn weight(self) -> f64 {
        if let Self::Weighed(weight) = self { weight } else { 0.0 }
    }
}

words! {
/// What makes one aim better than another.
#[derive(Default)]
pub(crate) enum Goal as "way to rank aims" {
 #[default]
 Kills = "kills",
 /// The hit points lost, so that damage past a creature's last counts for nothing.
 Damage = "damage",
}
}

impl Goal {
    pub(super) fn harm(self, odds: &Odds, piece: &Piece) -> f64 {
        match self {
            Self::Kills => odds.down(piece).map_or(0.0, |it| it.value),
            Self::Damage => odds.hp_lost(piece),
        }
    }
}

pub(super) struct Question<'a> {
    pub scene: &'a Scene,
    pub gun: &'a Piece,
    pub gunner: Option<PieceId>,
    pub friendly_fire: FriendlyFire,
    pub goal: Goal,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub from: Square,
    pub at: Mark,
    /// It can strike a container.
    pub lights: bool,
}

/// The scene as it is, but with the gun on `from`.
pub(super) fn stand(sim: &mut Sim, scene: &Scene, gun: PieceId, from: Square) {
    sim.rewind(scene);
    if scene.piece(gun).is_some_and(|piece| piece.place.at != from) {
        sim.relocate(gun, from);
    }
}

/// What comes of one container going off.
struct ChainOdds {
    reached: BTreeSet<PieceId>,
    has_a_friend: bool,
    odds: Odds,
    /// For the gunner, on each square that it could fire from.
    own_fall: BTreeMap<Square, f64>,
}

/// The candidates that are kept, in the order that they came in.
pub(super) async fn shortlist(
    sim: &mut Sim,
    question: &Question<'_>,
    candidates: Vec<Candidate>,
    watch: &Watch,
) -> Result<Vec<Candidate>, Problem> {
    let chained = || candidates.iter().enumerate().filter(|(_, candidate)| candidate.lights);
    if chained().count() <= FEWEST_KEPT {
        return Ok(candidates);
    }
    let stands: BTreeSet<Square> = chained().map(|(_, candidate)| candidate.from).collect();
    let (mut chains, mut ranked) = (BTreeMap::new(), Vec::new());
    for (index, candidate) in chained() {
        watch.rest(0).await;
        if watch.is_cancelled() {
            return Ok(Vec::new());
        }
        stand(sim, question.scene, question.gun.id, candidate.from);
        let action = Action::Shoot { by: question.gun.id, at: candidate.at };
        let first = sim.trace_for_odds(action)?;
        let Some(odds) = exact_unchained(sim, action, &first, Budget::FULL) else {
            // It cannot be ranked, so it is not passed over.
            ranked.push((
                f64::INFINITY,
                index,
                BTreeSet::from_iter(first.footprint.targets.iter().map(|it| it.id)),
            ));
            continue;
        };
        let lit = odds.pieces.keys().map(|id| (*id, odds.fate(*id, Fate::Detonates).value));
        let lit: Vec<_> = lit.filter(|(_, chance)| *chance > 0.0).collect();
        for &(container, _) in &lit {
            if let Entry::Vacant(unknown) = chains.entry(container) {
                unknown.insert(ChainOdds::of(question, container, &stands, watch).await?);
            }
        }
        let started: Vec<_> = lit.iter().map(|(container, chance)| (&chains[container], *chance)).collect();
        if question.friendly_fire == FriendlyFire::Forbidden
            && (started.iter().any(|(chain, _)| chain.has_a_friend)
                || first
                    .footprint
                    .targets
                    .iter()
                    .any(|it| it.can_be_hit() && sim.are_friends(question.gunner, it.id)))
        {
            continue;
        }
        let chained = started.iter().flat_map(|(chain, _)| chain.reached.iter().copied());
        let reached: BTreeSet<_> = first.footprint.targets.iter().map(|it| it.id).chain(chained).collect();
        ranked.push((question.estimate(candidate, &odds, &started, &reached), index, reached));
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut alike = BTreeMap::new();
    let mut is_surplus = |reached: &BTreeSet<PieceId>| {
        *alike.entry(reached.clone()).and_modify(|n| *n += 1).or_insert(1) > MOST_ALIKE
    };
    let (surplus, first): (Vec<_>, Vec<_>) =
        ranked.into_iter().partition(|(.., reached)| is_surplus(reached));
    let (mut kept, mut containers) = (BTreeSet::new(), 0);
    for (_, index, reached) in first.into_iter().chain(surplus).take(MOST_KEPT) {
        containers += reached
            .iter()
            .filter(|id| question.scene.piece(**id).is_some_and(|it| it.container.is_some()))
            .count();
        if kept.len() >= FEWEST_KEPT && containers > MOST_CONTAINERS {
            break;
        }
        kept.insert(index);
    }
    let is_kept = |(index, candidate): &(usize, Candidate)| !candidate.lights || kept.contains(index);
    Ok(candidates.into_iter().enumerate().filter(is_kept).map(|(_, candidate)| candidate).collect())
}

impl ChainOdds {
    async fn of(
        question: &Question<'_>,
        container: PieceId,
        stands: &BTreeSet<Square>,
        watch: &Watch,
    ) -> Result<Self, Problem> {
        let (scene, action) = (question.scene, Action::light(container));
        let mut sim = Sim::new(scene);
        let reach = sim.reach_for_odds(action)?;
        let reached: BTreeSet<_> = reach.in_harms_way().filter(|id| Some(*id) != question.gunner).collect();
        // Stand-ins for the gunner lie on each square in the blasts that it could fire from.
        let covered = reach.footprints().flat_map(|it| &it.squares).map(|covered| covered.square);
        let exposed: BTreeSet<_> = covered.filter(|square| stands.contains(square)).collect();
        let stand_ins = || (scene.fresh("").0.0..).map(PieceId).zip(exposed.iter().copied());
        let gunner = question.gunner.and_then(|id| scene.piece(id));
        for ((id, at), gunner) in stand_ins().zip(gunner.into_iter().cycle()) {
            sim.put(Piece { id, gun: None, ..gunner.moved_to(at) });
        }
        let reach = sim.reach_for_odds(action)?;
        let odds = Odds::of(&mut sim, &reach, Budget::HOVER, watch).await?.unwrap_or_default();
        let harm = |id| gunner.map_or(0.0, |it| question.goal.harm(&odds, &Piece { id, ..it.clone() }));
        Ok(Self {
            has_a_friend: reached.iter().any(|id| sim.are_friends(question.gunner, *id)),
            own_fall: stand_ins().map(|(id, at)| (at, harm(id))).collect(),
            reached,
            odds,
        })
    }
}

impl Question<'_> {
    /// Near to an aim's score. Chains overlap, so of those that a shot starts only the worst counts for each creature.
    fn estimate(
        &self,
        candidate: &Candidate,
        odds: &Odds,
        started: &[(&ChainOdds, f64)],
        reached: &BTreeSet<PieceId>,
    ) -> f64 {
        let fires = (1.0 - odds.luck(Luck::Misfire).value).max(f64::EPSILON);
        let falls = |direct: f64, with_chain: &dyn Fn(&ChainOdds) -> f64| {
            let mut each: Vec<_> =
                started.iter().map(|(chain, lit)| (with_chain(chain), lit / fires)).collect();
            each.sort_by(|a, b| a.0.total_cmp(&b.0));
            each.into_iter().fold(direct, |so_far, (with, lit)| so_far + lit * (with - so_far).max(0.0))
        };
        // The shot's damage and the chain's add up. A misfire deals neither.
        let with_chain = |id: PieceId, hp: i32, chain: &ChainOdds| {
            let alone = chain.odds.damage_at_least(id, hp).value;
            let direct = odds.pieces.get(&id).map_or(&[][..], |it| &it.damage.0);
            let hits = (0..).zip(direct).filter(|(_, chance)| **chance > 0.0);
            let gained = hits
                .map(|(damage, chance)| chance * (chain.odds.damage_at_least(id, hp - damage).value - alone));
            fires * alone + gained.sum::<f64>()
        };
        let gunner = self.gunner.and_then(|id| self.scene.piece(id));
        let each = reached.iter().filter(|id| Some(**id) != self.gunner).filter_map(|id| {
            let piece = self.scene.piece(*id)?;
            let (it, gunner) =
                (piece.creature.as_ref().filter(|it| !it.is_down())?, gunner?.creature.as_ref()?);
            let worth = f64::from(it.is_enemy_of(gunner))
                - self.friendly_fire.weight() * f64::from(it.is_friend_of(gunner));
            let direct = self.goal.harm(odds, piece);
            Some(
                worth
                    * falls(direct, &|chain| match self.goal {
                        Goal::Kills => with_chain(*id, it.hp, chain),
                        Goal::Damage => (direct + fires * chain.odds.hp_lost(piece)).min(it.hp.into()),
                    }),
            )
        });
        let own = gunner.map_or(0.0, |gunner| self.goal.harm(odds, gunner));
        let own_in_chain = falls(0.0, &|chain| fires * chain.own_fall.get(&candidate.from).unwrap_or(&0.0));
        each.sum::<f64>() - self.friendly_fire.weight() * (own + own_in_chain)
    }
}
