//! Exact odds: every branch of every step, with equal states merged.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::branching::Branching;
use super::effect::{self, Figure};
use super::fold::{Edge, Graph, NodeId, Sum};
use super::gains::Gains;
use super::scripts::Scripts;
use super::{Fate, Luck, Odds, Watch};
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
    graph: Graph,
    gains: Gains,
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
            |figure, amount| {
                if amount > 0 {
                    self.gains.add(figure, self.edge, amount);
                }
            },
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
        graph: Graph::default(),
        gains: Gains::default(),
        spent: 0,
        follows_chain,
    };
    all.graph.add_node();
    let chain_state = all.chain_states.insert_full(ChainState::starting(action)).0;
    let start = all.begin(Rc::new(first.script.clone()), 0, chain_state);
    all.graph.nodes[start as usize].chance = 1.0;
    let mut dice = Branching::default();
    while let Some((position, states)) = all.waiting.pop_first() {
        for ((carry, chain_state), node) in states {
            all.expand(position, carry, chain_state, node, &mut dice, budget)?;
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
        let carry = if script.reads_carry(step) { carry } else { Carry::default() };
        *self
            .waiting
            .entry(position)
            .or_default()
            .entry((carry, chain_state))
            .or_insert_with(|| self.graph.add_node())
    }

    fn link(&mut self, from: NodeId, to: NodeId, chance: f64) {
        self.graph.nodes[to as usize].chance += self.graph.nodes[from as usize].chance * chance;
        self.graph.edges.push(Edge { from, to, chance });
    }

    fn expand(
        &mut self,
        at: Position,
        carry: Carry,
        chain_state: StateId,
        node: NodeId,
        dice: &mut Branching,
        budget: Budget,
    ) -> Option<()> {
        self.graph.nodes[node as usize].first_edge = self.graph.edges.len() as u32;
        if at.step.0 == StepId::END {
            let mut rest = self.chain_states[chain_state].clone();
            let script = self.cache.get(self.sim, rest.chain.pop()?, &rest.supposed);
            let rest = self.chain_states.insert_full(rest).0;
            let next = self.begin(script, at.scripts_played + 1, rest);
            self.link(node, next, 1.0);
            return Some(());
        }
        let (script, mut unfolds) = (self.scripts[at.script].clone(), Vec::new());
        loop {
            let (mut carry, edge) = (carry, self.graph.edges.len() as u32);
            let mut branch = Branch {
                dice,
                chain_state: &self.chain_states[chain_state],
                edge,
                gains: &mut self.gains,
                unfolds: &mut unfolds,
                events: 0,
            };
            let step = Reverse(script.play_to_next_roll(at.step.0, &mut carry, &mut branch));
            self.spent += 1 + branch.events / 4;
            // With no blast to come, what has happened to the walls matters to nothing.
            let is_last = self.chain_states[chain_state].chain.is_empty() && !script.extends_chain(step.0);
            if !self.follows_chain
                || (is_last && unfolds.iter().all(|event| Chain::follow_up(*event).is_none()))
            {
                unfolds.clear();
            }
            if !unfolds.is_empty() && (self.last_unfolded.0, &self.last_unfolded.1) != (chain_state, &unfolds)
            {
                self.last_unfolded = (chain_state, unfolds.clone(), self.unfolded(chain_state, &unfolds));
            }
            let after = if unfolds.is_empty() { chain_state } else { self.last_unfolded.2 };
            unfolds.clear();
            let next = self.node_at(Position { step, ..at }, carry, after);
            self.link(node, next, dice.chance());
            if self.spent + self.cache.traces * Budget::TRACE > budget.0 {
                return None;
            }
            if !dice.advance() {
                return Some(());
            }
        }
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
        let mut odds = Odds::default();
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
