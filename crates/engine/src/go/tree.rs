//! The search tree: which move to try next, by its results and its prior.

use std::ops::Range;

use super::vertex::{VERTICES, Vertex};

/// A search ends when its tree has grown to this size.
const MOST_BYTES: usize = 48 << 20;
const MOST_NODES: usize = MOST_BYTES / size_of::<Node>();

/// How hard the prior draws visits, and how that grows with their logarithm.
const EXPLORATION: f32 = 0.4;
const EXPLORATION_GROWTH: f32 = 0.4;
/// How much worse than its parent an untried move is taken to be, once all the likely ones are tried.
const UNTRIED_PENALTY: f32 = 0.1;
/// A move's weight in its parent's mean halves when, after one visit, its reward is this far
/// behind the favourite's. More visits make a smaller gap as telling.
const TELLING_GAP: f32 = 0.25;

pub type NodeId = usize;
pub const ROOT: NodeId = 0;

/// What a position is worth to one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// From 0 to 1.
    pub win: f32,
    /// What the search maximises, from 0 to 1: the win, blended with the lead.
    pub reward: f32,
    /// In points, with komi.
    pub lead: f32,
}

impl Outcome {
    pub fn for_opponent(self) -> Outcome {
        Outcome {
            win: 1.0 - self.win,
            reward: 1.0 - self.reward,
            lead: -self.lead,
        }
    }

    /// Goes that `share` of the way to `other`.
    fn approach(&mut self, other: Outcome, share: f32) {
        self.win += share * (other.win - self.win);
        self.reward += share * (other.reward - self.reward);
        self.lead += share * (other.lead - self.lead);
    }
}

/// A move and its results, for the side that plays it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub prior: f32,
    pub visits: f32,
    /// Of the network's opinion and the search below it.
    pub mean: Outcome,
    /// The opinion with which the node began, which is the network's unless it was transposed.
    glance: Outcome,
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
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    /// The first node of each position, by its hash.
    firsts: foldhash::HashMap<u64, NodeId>,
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
        self.firsts.clear();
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
            ..Node::default()
        }));
    }

    /// If another order of moves has reached a leaf's `position`, gives the leaf the same moves,
    /// and returns all that has been found out there.
    pub fn transpose(&mut self, leaf: NodeId, position: u64) -> Option<Outcome> {
        let first = *self.firsts.entry(position).or_insert(leaf);
        let known = self.nodes[first];
        if known.children().is_empty() {
            return None;
        }
        let children = self.nodes[known.children()].iter();
        let moves: Vec<_> = children
            .map(|child| (child.played(), child.prior))
            .collect();
        self.expand(leaf, &moves);
        Some(known.mean)
    }

    /// The child to try next, or `None` at a leaf.
    pub fn select(&self, parent: NodeId) -> Option<NodeId> {
        let node = &self.nodes[parent];
        let children = &self.nodes[node.children()];
        let tried = children.iter().filter(|child| child.visits > 0.0);
        let tried: f32 = tried.map(|child| child.prior).sum();
        let untried = 1.0 - node.mean.reward - UNTRIED_PENALTY * tried.sqrt();
        let growth = 1.0 + EXPLORATION_GROWTH * (1.0 + node.visits / 500.0).ln();
        let exploration = EXPLORATION * growth * node.visits.sqrt();
        let mut best = (None, f32::NEG_INFINITY);
        for (id, child) in node.children().zip(children) {
            let reward = if child.visits > 0.0 {
                child.mean.reward
            } else {
                untried
            };
            let urgency = reward + exploration * child.prior / (1.0 + child.visits);
            if urgency > best.1 {
                best = (Some(id), urgency);
            }
        }
        best.0
    }

    /// Counts in the network's opinion of the last node of a path from the root.
    pub fn back_up(&mut self, path: &[NodeId], outcome: Outcome) {
        let Some((&leaf, above)) = path.split_last() else {
            return;
        };
        let leaf = &mut self.nodes[leaf];
        leaf.visits += 1.0;
        leaf.glance.approach(outcome, 1.0 / leaf.visits);
        leaf.mean = leaf.glance;
        for &node in above.iter().rev() {
            self.nodes[node].visits += 1.0;
            self.nodes[node].mean = self.mean_below(node);
        }
    }

    /// The children's means by their visits, in which a move that has proved worse than the
    /// favourite counts for less, since it was only explored and would not be played.
    fn mean_below(&self, parent: NodeId) -> Outcome {
        let node = &self.nodes[parent];
        let children = || {
            self.nodes[node.children()]
                .iter()
                .filter(|child| child.visits > 0.0)
        };
        let favourite = children().max_by(|one, other| one.visits.total_cmp(&other.visits));
        let standard = favourite.map_or(0.0, |child| child.mean.reward);
        let (mut mean, mut total) = (node.glance.for_opponent(), 1.0);
        for child in children() {
            let gap = (standard - child.mean.reward).max(0.0) / TELLING_GAP;
            let weight = child.visits / (1.0 + gap * gap * child.visits);
            total += weight;
            mean.approach(child.mean, weight / total);
        }
        mean.for_opponent()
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
