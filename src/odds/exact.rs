//! Exact odds: every branch of every step, with equal states merged.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::branching::Branching;
use super::effect::{self, Figure};
use super::fold::{Edge, Graph, NodeId, Sum};
use super::forks::{self, Fork};
use super::gains::Gains;
use super::scripts::Scripts;
use super::{Estimate, Fate, Luck, Odds, Watch};
use crate::dice::Roller;
use crate::grid::SectionId;
use crate::scene::PieceId;
use crate::sim::{Action, Carry, Chain, ChainState, Event, Script, Sim, StepId, Table, Traced};

/// About how many branches may be followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Budget(pub u64);

impl Budget {
    /// Fits in a frame.
    pub const HOVER: Self = Self(30_000);
    /// For one of many aims.
    pub const SURVEY: Self = Self(100_000);
    /// For a stand-in on every square of a blast.
    pub const CROWD: Self = Self(300_000);
    pub const FULL: Self = Self(2_000_000);

    /// What a trace costs, and how many additions of a fold cost as much as a branch.
    const TRACE: u64 = 300;
    const ADDITIONS: u64 = 100;
}

/// Where play stands. Every edge leads to a later one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    scripts_played: u32,
    script: usize,
    step: Reverse<StepId>,
}

/// An index into the states of the chain met so far.
type StateId = usize;

/// A node of the graph, and what it stands for.
#[derive(Clone, Copy)]
struct State {
    position: Position,
    carry: Carry,
    chain_state: StateId,
    node: NodeId,
}

const FINISHED: NodeId = 0;
const SETTLED: StateId = 0;

struct Enumeration<'a> {
    sim: &'a mut Sim,
    cache: Scripts,
    scripts: IndexMap<*const Script, Rc<Script>, FxBuildHasher>,
    chain_states: IndexSet<ChainState, FxBuildHasher>,
    powder_near: FxHashMap<SectionId, Vec<(PieceId, u32)>>,
    waiting: BTreeMap<Position, IndexMap<(Carry, StateId), NodeId, FxBuildHasher>>,
    /// A state, some events, and what they made of it. Neighbouring branches mostly unfold alike.
    last_unfolded: (StateId, Vec<Event>, StateId),
    /// A buffer for the branch in hand.
    unfolds: Vec<Event>,
    dice: Branching,
    graph: Graph,
    gains: Gains,
    wall_damage: FxHashMap<SectionId, f64>,
    spent: u64,
    follows_chain: bool,
}

struct Branch<'a> {
    dice: &'a mut Branching,
    chain_state: &'a ChainState,
    edge: u32,
    gains: &'a mut Gains,
    /// The events that later steps can depend on.
    unfolds: &'a mut Vec<Event>,
    events: u64,
}

impl Branch<'_> {
    #[inline(always)]
    fn gain(&mut self, figure: Figure, amount: u32) {
        if amount > 0 {
            self.gains.add(figure, self.edge, amount);
        }
    }
}

impl Table for Branch<'_> {
    fn dice(&mut self) -> &mut impl Roller {
        self.dice
    }

    #[inline(always)]
    fn emit(&mut self, event: Event) {
        self.events += 1;
        effect::count(
            event,
            #[inline(always)]
            |figure, amount| self.gain(figure, amount),
        );
        if ChainState::heeds(event) {
            self.unfolds.push(event);
        }
    }

    fn is_lit(&self, container: PieceId) -> bool {
        self.chain_state.chain.is_lit(container)
    }

    fn worn(&self, section: SectionId) -> u32 {
        self.chain_state.worn(section)
    }
}

/// `None` past the budget, or if called off.
pub(crate) fn exact(
    sim: &mut Sim,
    action: Action,
    first: &Traced,
    budget: Budget,
    watch: &Watch,
) -> Option<Odds> {
    enumerate(sim, action, first, budget, watch, true)
}

/// The same for the action alone, as if nothing that it sets off went off.
pub(crate) fn exact_unchained(sim: &mut Sim, action: Action, first: &Traced, budget: Budget) -> Option<Odds> {
    enumerate(sim, action, first, budget, &Watch::default(), false)
}

fn enumerate(
    sim: &mut Sim,
    action: Action,
    first: &Traced,
    budget: Budget,
    watch: &Watch,
    follows_chain: bool,
) -> Option<Odds> {
    let mut all = Enumeration {
        sim,
        cache: Scripts::default(),
        scripts: IndexMap::default(),
        chain_states: IndexSet::from_iter([ChainState::default()]),
        powder_near: FxHashMap::default(),
        waiting: BTreeMap::new(),
        last_unfolded: Default::default(),
        unfolds: Vec::new(),
        dice: Branching::default(),
        graph: Graph::default(),
        gains: Gains::default(),
        wall_damage: FxHashMap::default(),
        spent: 0,
        follows_chain,
    };
    all.graph.add_node();
    let chain_state = all.chain_states.insert_full(ChainState::starting(action)).0;
    let start = all.begin(Rc::new(first.script.clone()), 0, chain_state);
    all.graph.nodes[start as usize].chance = 1.0;
    while let Some((position, states)) = all.waiting.pop_first() {
        let script = all.scripts[position.script].clone();
        let forks = forks::of_check(&script, position.step.0, &mut all.dice);
        for ((carry, chain_state), node) in states {
            all.expand(&script, forks.as_deref(), State { position, carry, chain_state, node }, budget)?;
        }
        if watch.is_cancelled() {
            return None;
        }
    }
    let mut odds = all.read_off(first.footprint.gunner, budget.0 * Budget::ADDITIONS)?;
    odds.note_start(action);
    Some(odds)
}

impl Enumeration<'_> {
    fn begin(&mut self, script: Rc<Script>, scripts_played: u32, chain_state: StateId) -> NodeId {
        let step = Reverse(script.start);
        let script = self.scripts.insert_full(Rc::as_ptr(&script), script).0;
        self.node_at(Position { scripts_played, script, step }, Carry::default(), chain_state)
    }

    /// The node for a state, less whatever in it no later step can read.
    fn node_at(&mut self, position: Position, carry: Carry, mut chain_state: StateId) -> NodeId {
        let (script, step) = (&self.scripts[position.script], position.step.0);
        if chain_state != SETTLED
            && self.chain_states[chain_state].chain.is_empty()
            && !script.extends_chain(step)
        {
            chain_state = SETTLED;
        }
        if step == StepId::END && chain_state == SETTLED {
            return FINISHED;
        }
        // Room for the totals of most dice.
        let (carry, room) = if script.reads_carry(step) { (carry, 100) } else { (Carry::default(), 1) };
        *self
            .waiting
            .entry(position)
            .or_insert_with(|| IndexMap::with_capacity_and_hasher(room, FxBuildHasher))
            .entry((carry, chain_state))
            .or_insert_with(|| self.graph.add_node())
    }

    fn link(&mut self, from: NodeId, to: NodeId, chance: f64) {
        self.graph.nodes[to as usize].chance += self.graph.nodes[from as usize].chance * chance;
        self.graph.edges.push(Edge { from, to, chance });
    }

    /// Lists the edges that leave a state. `None` past the budget.
    fn expand(&mut self, script: &Script, forks: Option<&[Fork]>, from: State, budget: Budget) -> Option<()> {
        self.graph.nodes[from.node as usize].first_edge = self.graph.edges.len() as u32;
        if from.position.step.0 == StepId::END {
            let mut rest = self.chain_states[from.chain_state].clone();
            let script = self.cache.get(self.sim, rest.chain.pop()?, &rest.supposed);
            let rest = self.chain_states.insert_full(rest).0;
            let next = self.begin(script, from.position.scripts_played + 1, rest);
            self.link(from.node, next, 1.0);
            return Some(());
        }
        if let Some(forks) = forks {
            return forks.iter().try_for_each(|fork| {
                self.follow(script, from, budget, |carry, branch| {
                    fork.counted.iter().for_each(|&(figure, amount)| branch.gain(figure, amount));
                    (script.play_certain(fork.next, carry, branch), fork.chance)
                })
            });
        }
        loop {
            self.follow(script, from, budget, |carry, branch| {
                (script.play_to_next_roll(from.position.step.0, carry, branch), branch.dice.chance())
            })?;
            if !self.dice.advance() {
                return Some(());
            }
        }
    }

    /// Adds the edge that `play` takes. It returns the step where it stopped, and its chance.
    #[inline]
    fn follow(
        &mut self,
        script: &Script,
        from: State,
        budget: Budget,
        play: impl FnOnce(&mut Carry, &mut Branch) -> (StepId, f64),
    ) -> Option<()> {
        let State { position, mut carry, mut chain_state, node } = from;
        self.unfolds.clear();
        let mut branch = Branch {
            dice: &mut self.dice,
            chain_state: &self.chain_states[chain_state],
            edge: self.graph.edges.len() as u32,
            gains: &mut self.gains,
            unfolds: &mut self.unfolds,
            events: 0,
        };
        let (step, chance) = play(&mut carry, &mut branch);
        self.spent += 1 + branch.events / 4;
        for (section, amount) in self.gains.to_walls.drain(..) {
            *self.wall_damage.entry(section).or_default() +=
                self.graph.nodes[node as usize].chance * chance * f64::from(amount);
        }
        let unfolds = &self.unfolds;
        // With no blast to come, what has happened to the walls matters to nothing.
        let is_last = || {
            self.chain_states[chain_state].chain.is_empty()
                && !script.extends_chain(step)
                && unfolds.iter().all(|event| Chain::follow_up(*event).is_none())
        };
        if self.follows_chain && !unfolds.is_empty() && !is_last() {
            if (self.last_unfolded.0, &self.last_unfolded.1) != (chain_state, unfolds) {
                let unfolds = unfolds.clone();
                let after = self.unfolded(chain_state, &unfolds);
                self.last_unfolded = (chain_state, unfolds, after);
            }
            chain_state = self.last_unfolded.2;
        }
        let next = self.node_at(Position { step: Reverse(step), ..position }, carry, chain_state);
        self.link(node, next, chance);
        (self.spent + self.cache.traces * Budget::TRACE <= budget.0).then_some(())
    }

    /// Notes the events, then forgets harm to walls that no blast still to come could depend on.
    fn unfolded(&mut self, before: StateId, events: &[Event]) -> StateId {
        let mut after = self.chain_states[before].clone();
        events.iter().for_each(|event| after.note(*event));
        self.spent += (2 + events.len() + after.chain.len() / 4 + after.worn.len()) as u64;
        let ChainState { chain, supposed, worn } = &mut after;
        let mut still_to_come = |section: SectionId| {
            let near = self.powder_near.entry(section).or_insert_with(|| self.sim.powder_near(section));
            let unspent = near.iter().filter(|(id, _)| !chain.is_lit(*id) || chain.is_waiting(*id));
            (unspent.map(|(_, most)| most).sum::<u32>(), self.sim.section_hp_left(section))
        };
        worn.retain(|&(section, damage)| {
            let (most, hp) = still_to_come(section);
            most > 0 && damage < hp && damage + most >= hp
        });
        supposed.breached.retain(|section| still_to_come(*section).0 > 0);
        supposed.weakened.retain(|section| still_to_come(*section).0 > 0);
        self.chain_states.insert_full(after).0
    }

    fn read_off(&mut self, gunner: Option<PieceId>, mut allowance: u64) -> Option<Odds> {
        let wall_damage =
            self.wall_damage.iter().map(|(section, mean)| (*section, Estimate::mean(*mean, 0.0, None)));
        let mut odds = Odds { wall_damage: wall_damage.collect(), ..Odds::default() };
        let mut on_friends = Vec::new();
        for (figure, gains) in self.gains.iter() {
            let sum = if matches!(figure, Figure::Damage(_)) { Sum::Total } else { Sum::Any };
            let folded = self.graph.fold(gains, sum, &mut allowance)?;
            match figure {
                Figure::Damage(id) => {
                    if self.sim.are_friends(gunner, id) {
                        on_friends.extend_from_slice(gains);
                    }
                    odds.pieces.entry(id).or_default().damage = folded;
                }
                Figure::Fate(id, fate) => {
                    odds.pieces.entry(id).or_default().fates[fate.index()] = folded.at_least(1)
                }
                Figure::Breach(section) => drop(odds.breaches.insert(section, folded.at_least(1))),
                Figure::WallDamage(_) => {}
                Figure::Luck(luck) => odds.luck[luck as usize] = folded.at_least(1),
            }
        }
        on_friends.sort_unstable();
        odds.luck[Luck::FriendHurt as usize] =
            self.graph.fold(&on_friends, Sum::Any, &mut allowance)?.at_least(1);
        Some(odds)
    }
}

impl Odds {
    /// No event lights the container that starts a chain.
    pub(super) fn note_start(&mut self, action: Action) {
        if let Action::Detonate { container, .. } = action {
            self.pieces.entry(container).or_default().fates[Fate::Detonates.index()] = 1.0;
        }
    }
}
