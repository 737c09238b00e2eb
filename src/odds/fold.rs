//! The graph of an action's branches, and one figure's distribution read off it.
//!
//! Damage is no part of a branch's state, or twelve creatures would multiply each other's branches. It rides on
//! the edges instead, and each figure is summed along the paths afterwards, by itself.

use crate::dice::Distribution;

pub(super) type NodeId = u32;

#[derive(Default)]
pub(super) struct Graph {
    /// Grouped by the node that they leave, and no node is left before every way into it is listed.
    pub edges: Vec<Edge>,
    pub nodes: Vec<Node>,
    /// For the fold in hand: the chance of reaching each node with each total above 0.
    held: Vec<Distribution>,
}

pub(super) struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    /// Given `from`.
    pub chance: f64,
}

pub(super) struct Node {
    pub chance: f64,
    pub first_edge: u32,
}

/// How gains along a path add up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sum {
    Total,
    /// 1 if there are any.
    Any,
}

impl Graph {
    pub fn add_node(&mut self) -> NodeId {
        self.nodes.push(Node { chance: 0.0, first_edge: u32::MAX });
        self.nodes.len() as NodeId - 1
    }

    /// The distribution of the sum of `gains`, which are by edge and in order.
    /// Takes its work off `allowance`, and gives up when that runs out.
    pub fn fold(&mut self, gains: &[(u32, u32)], sum: Sum, allowance: &mut u64) -> Option<Distribution> {
        let Some(&(last, _)) = gains.last() else { return Some(Distribution(vec![1.0])) };
        let mut result = if gains.iter().all(|gain| self.is_past(&self.edges[gain.0 as usize], last)) {
            self.fold_apart(gains, sum)
        } else {
            self.fold_along_paths(gains, last, sum, allowance)?
        };
        let unhurt = 1.0 - result.0.iter().sum::<f64>();
        // Whatever is left over at this size is rounding.
        result.0[0] = if unhurt < 1e-13 { 0.0 } else { unhurt };
        Some(result)
    }

    /// Whether all that follows an edge comes after the edge numbered `last`.
    fn is_past(&self, edge: &Edge, last: u32) -> bool {
        self.nodes[edge.to as usize].first_edge > last
    }

    /// Where no path takes two of the edges, as when a target can be struck only once.
    fn fold_apart(&self, gains: &[(u32, u32)], sum: Sum) -> Distribution {
        let mut result = Distribution(vec![0.0]);
        for on_edge in gains.chunk_by(|a, b| a.0 == b.0) {
            let edge = &self.edges[on_edge[0].0 as usize];
            let total = if sum == Sum::Any { 1 } else { on_edge.iter().map(|gain| gain.1).sum() };
            result.add(total, self.nodes[edge.from as usize].chance * edge.chance);
        }
        result
    }

    fn fold_along_paths(
        &mut self,
        gains: &[(u32, u32)],
        last: u32,
        sum: Sum,
        allowance: &mut u64,
    ) -> Option<Distribution> {
        let first = gains.first()?.0;
        self.held.resize(self.nodes.len(), Distribution::default());
        let (mut gains, mut result) = (gains.iter().peekable(), Distribution(vec![0.0]));
        let mut index = first;
        for group in self.edges[first as usize..].chunk_by(|a, b| a.from == b.from) {
            if index > last {
                break;
            }
            let held = std::mem::take(&mut self.held[group[0].from as usize]);
            let untouched = (self.nodes[group[0].from as usize].chance - held.0.iter().sum::<f64>()).max(0.0);
            *allowance = allowance.checked_sub((group.len() * (1 + held.0.len())) as u64)?;
            for edge in group {
                let gain: u32 =
                    std::iter::from_fn(|| gains.next_if(|gain| gain.0 == index)).map(|gain| gain.1).sum();
                index += 1;
                let settled = self.is_past(edge, last);
                let into = if settled { &mut result } else { &mut self.held[edge.to as usize] };
                if gain > 0 {
                    into.add(if sum == Sum::Any { 1 } else { gain }, untouched * edge.chance);
                }
                if !held.0.is_empty() {
                    into.add_shifted(&held, if sum == Sum::Any { 0 } else { gain }, edge.chance);
                }
            }
        }
        Some(result)
    }
}
