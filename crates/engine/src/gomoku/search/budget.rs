//! How much work a search may do, and the meter that ends it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::Limits;

/// [`Limits`] with the clock running.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    deadline: Option<Instant>,
    nodes: Option<u64>,
    stop: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn starting_now(limits: Limits<'a>) -> Budget<'a> {
        Budget {
            deadline: limits.time.and_then(|t| Instant::now().checked_add(t)),
            nodes: limits.nodes,
            stop: limits.stop,
        }
    }

    pub fn at_most(self, nodes: u64) -> Budget<'a> {
        let nodes = Some(self.nodes.map_or(nodes, |own| own.min(nodes)));
        Budget { nodes, ..self }
    }

    /// Splits off one of `parts` equal shares of what is left.
    pub fn take_share(&mut self, parts: usize) -> Budget<'a> {
        let parts = parts.max(1) as u32;
        let nodes = self.nodes.map(|nodes| nodes / u64::from(parts));
        self.nodes = self.nodes.zip(nodes).map(|(all, taken)| all - taken);
        Budget {
            deadline: self.time_left().map(|left| Instant::now() + left / parts),
            nodes,
            stop: self.stop,
        }
    }

    /// Roughly how many nodes this buys.
    pub fn expected_nodes(&self) -> u64 {
        let by_time = self.time_left().map(|left| left.as_micros() as u64);
        [self.nodes, by_time]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(u64::MAX)
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }
}

/// Counts nodes against a [`Budget`].
pub struct Meter<'a> {
    budget: Budget<'a>,
    started: Instant,
    nodes: u64,
    next_look: u64,
    is_spent: bool,
}

impl<'a> Meter<'a> {
    /// This many nodes take about a tenth of a millisecond.
    const NODES_PER_LOOK: u64 = 256;

    /// A meter that counts, but ends nothing until it is armed.
    pub fn new(budget: Budget<'a>) -> Meter<'a> {
        Meter {
            budget,
            started: Instant::now(),
            nodes: 0,
            next_look: u64::MAX,
            is_spent: false,
        }
    }

    pub fn arm(&mut self) {
        self.look();
    }

    #[inline]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_look {
            self.look();
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// The part of the time that is gone; zero without a deadline.
    pub fn time_used(&self) -> f32 {
        self.budget.deadline.map_or(0.0, |deadline| {
            let all = deadline.saturating_duration_since(self.started);
            self.started.elapsed().div_duration_f32(all)
        })
    }

    /// Reads the clock now, for work that takes long and plays few nodes.
    #[cold]
    pub fn look(&mut self) {
        let most = self.budget.nodes.unwrap_or(u64::MAX);
        self.next_look = most.min(self.nodes + Meter::NODES_PER_LOOK);
        self.is_spent |= self.nodes >= most
            || self.budget.stop.load(Ordering::Relaxed)
            || self.budget.time_left() == Some(Duration::ZERO);
    }
}
