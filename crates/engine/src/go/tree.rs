//! The search tree: which move to try next, by its results, its RAVE estimate and its prior.

use std::ops::Range;

use super::vertex::{VERTICES, Vertex};

/// The tree stops growing at this size, and the search goes on with what it has.
const MOST_BYTES: usize = 48 << 20;
const MOST_NODES: usize = MOST_BYTES / size_of::<Node>();

/// How hard the prior draws visits.
const EXPLORATION: f32 = 0.5;
/// The moves considered, beyond three, for each unit of the square root of the visits.
const WIDENING: f32 = 0.6;
/// What an untried move gives up in reward for being e times less likely.
const PRIOR_BIAS: f32 = 0.012;
/// The visits at which a move's own results weigh as much as all that RAVE can say.
const RAVE_EQUIVALENT: f32 = 700.0;
/// RAVE starts from the parent's mean, as if from this many playouts.
const RAVE_START: f32 = 8.0;

pub type NodeId = usize;
pub const ROOT: NodeId = 0;

/// A move and its results, for the side that plays it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub prior: f32,
    pub visits: f32,
    pub wins: f32,
    rewards: f32,
    log_prior: f32,
    /// The weight and rewards of playouts in which this side took the point first, however late.
    rave_visits: f32,
    rave_rewards: f32,
    first_child: u32,
    child_count: u16,
    played: u16,
}

impl Node {
    pub fn played(&self) -> Vertex {
        usize::from(self.played)
    }

    pub fn children(&self) -> Range<NodeId> {
        let first = self.first_child as usize;
        first..first + usize::from(self.child_count)
    }

    fn urgency(&self, parent_mean: f32, exploration: f32) -> f32 {
        let rave_visits = self.rave_visits + RAVE_START;
        let rave = (self.rave_rewards + RAVE_START * parent_mean) / rave_visits;
        // Silver's schedule, written as the number of real visits that the estimate is worth.
        let worth = rave_visits * RAVE_EQUIVALENT / (rave_visits + RAVE_EQUIVALENT);
        let guess = rave + PRIOR_BIAS * self.log_prior;
        (self.rewards + worth * guess) / (self.visits + worth)
            + exploration * self.prior / (1.0 + self.visits)
    }
}

/// One playout's result for one side, each from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub win: f32,
    /// What the search maximises: the win, blended with the score.
    pub reward: f32,
}

impl Outcome {
    pub fn for_opponent(self) -> Outcome {
        Outcome {
            win: 1.0 - self.win,
            reward: 1.0 - self.reward,
        }
    }
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }
}

impl Tree {
    /// Leaves only a fresh root. Memory is reserved once, and touched only as the tree grows.
    pub fn reset(&mut self) {
        self.nodes.clear();
        self.nodes.reserve_exact(MOST_NODES);
        self.nodes.push(Node::default());
    }

    pub fn has_room(&self) -> bool {
        self.nodes.len() + VERTICES <= MOST_NODES
    }

    /// Gives a leaf its moves, likeliest first.
    pub fn expand(&mut self, leaf: NodeId, moves: &[(Vertex, f32)]) {
        self.nodes[leaf].first_child = self.nodes.len() as u32;
        self.nodes[leaf].child_count = moves.len() as u16;
        self.nodes.extend(moves.iter().map(|&(at, prior)| Node {
            played: at as u16,
            prior,
            log_prior: prior.max(1e-6).ln(),
            ..Node::default()
        }));
    }

    /// The child to try next, or `None` at a leaf. Unlikely moves come in as the visits grow.
    pub fn select(&self, parent: NodeId) -> Option<NodeId> {
        let node = &self.nodes[parent];
        let mean = 1.0 - (node.rewards + 0.5) / (node.visits + 1.0);
        let root_visits = (node.visits + 1.0).sqrt();
        let width = 3 + (WIDENING * root_visits) as usize;
        let mut best = (None, f32::NEG_INFINITY);
        for child in node.children().take(width) {
            let urgency = self.nodes[child].urgency(mean, EXPLORATION * root_visits);
            if urgency > best.1 {
                best = (Some(child), urgency);
            }
        }
        best.0
    }

    /// Counts a playout in for the side that moved into `node`. `later_moves` weighs each point
    /// that the other side, which moves next, was the first to take.
    pub fn update(&mut self, node: NodeId, outcome: Outcome, later_moves: impl Fn(Vertex) -> f32) {
        let node = &mut self.nodes[node];
        node.visits += 1.0;
        node.wins += outcome.win;
        node.rewards += outcome.reward;
        let (children, reward) = (node.children(), outcome.for_opponent().reward);
        for child in &mut self.nodes[children] {
            let weight = later_moves(child.played());
            child.rave_visits += weight;
            child.rave_rewards += weight * reward;
        }
    }

    /// The children of a node, most visited first; the prior breaks ties.
    pub fn ranked(&self, parent: NodeId) -> Vec<NodeId> {
        let mut children: Vec<NodeId> = self.nodes[parent].children().collect();
        children.sort_by(|&one, &other| self[other].visits.total_cmp(&self[one].visits));
        children
    }

    /// The most visited path from `start`, itself included.
    pub fn main_line(&self, start: NodeId) -> impl Iterator<Item = NodeId> {
        let next = |&node: &NodeId| self.ranked(node).first().copied();
        let onward = std::iter::successors(next(&start), next);
        std::iter::once(start).chain(onward.take_while(|&node| self[node].visits > 1.0))
    }
}
