//! How each level plays: how far it reads, or how loosely it follows the network's first impression.

use rand::seq::IndexedRandom;

use super::budget::MOST_NODES;
use super::search::Search;
use super::tree::{NodeId, ROOT};
use super::vertex::{PASS, neighbours, point};
use crate::{Level, Limits};

/// What the strongest level takes when it is given no limit.
const UNTIMED_NODES: u32 = 5_000;

/// The nodes and heat of levels 1 to 7, on 9×9 and on 19×19. Each is set to score half against the
/// same level of the last release. Four nodes are enough to know when to resign.
const LEVELS: [[(f32, f32); 2]; 7] = [
    [(4.0, 2.3), (4.0, 4.5)],
    [(4.0, 1.33), (4.0, 1.35)],
    [(4.0, 0.67), (4.0, 0.76)],
    [(4.0, 0.36), (4.0, 0.53)],
    [(6.0, 0.0), (4.0, 0.35)],
    [(18.0, 0.0), (5.0, 0.0)],
    [(42.0, 0.0), (14.0, 0.0)],
];

/// A move with a smaller prior than this would not occur to anybody.
const LEAST_PRIOR: f32 = 0.0005;
/// Inside a settled area a move must be this likely, as the defence of a cut is.
const LEAST_PRIOR_WHERE_SETTLED: f32 = 0.05;
/// The most by which the weakest are drawn, in log odds: to an atari, and towards the last move
/// for each point up to [`LURE_REACH`].
const ATARI_LURE: f32 = 5.0;
const NEARNESS_LURE: f32 = 0.4;
const LURE_REACH: u8 = 6;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub nodes: u32,
    /// If set, the move is drawn from the priors at this temperature, not taken from the search.
    pub heat: Option<f32>,
}

impl Style {
    pub fn of(level: Level, size: u8, limits: &Limits) -> Style {
        let Some([small, large]) = LEVELS.get(usize::from(level.number()) - 1) else {
            let is_limited = limits.time.is_some() || limits.nodes.is_some();
            let nodes = if is_limited {
                MOST_NODES
            } else {
                UNTIMED_NODES
            };
            return Style { nodes, heat: None };
        };
        let largeness = f32::from(size.saturating_sub(9)) / 10.0;
        let between = |small: f32, large: f32| small + largeness * (large - small);
        Style {
            nodes: between(small.0, large.0).round() as u32,
            heat: Some(between(small.1, large.1)).filter(|&heat| heat > 0.1),
        }
    }
}

impl Search<'_> {
    /// A stone such as a weak player picks: one that looks like a move, is often not the best, and
    /// above a `heat` of 1 tends to follow the opponent around, and to answer any atari.
    pub fn draw(&mut self, heat: f32) -> Option<NodeId> {
        let (tree, last) = (&*self.tree, self.board.recent[0]);
        let is_thinkable = |&child: &NodeId| {
            let (at, prior) = (tree[child].played(), tree[child].prior);
            let is_settled = self.ownership.at(at).abs() > 0.9;
            at != PASS && prior >= [LEAST_PRIOR, LEAST_PRIOR_WHERE_SETTLED][usize::from(is_settled)]
        };
        let open: Vec<NodeId> = tree[ROOT].children().filter(is_thinkable).collect();
        let naivety = (1.0 - heat.recip()).max(0.0);
        let odds = |&child: &NodeId| {
            let at = tree[child].played();
            let gap = match last {
                PASS => 0,
                _ => point(at).distance(point(last)).min(LURE_REACH),
            };
            let in_atari = |&next: &_| self.board.liberty_count(next) == 1;
            let is_atari = f32::from(neighbours(at).iter().any(in_atari));
            let lure = ATARI_LURE * is_atari - NEARNESS_LURE * f32::from(gap);
            tree[child].prior.powf(heat.recip()) * (naivety * lure).exp()
        };
        open.choose_weighted(&mut self.rng, odds).ok().copied()
    }
}
