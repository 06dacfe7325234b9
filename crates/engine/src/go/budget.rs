//! How much a search may spend.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::Limits;

/// More than fit in the tree, and few enough to count in an `f32`.
pub const MOST_NODES: u32 = 2_000_000;

/// The caller's limits, with the clock running.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    started: Instant,
    time: Option<Duration>,
    nodes: u32,
    stop: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn start(limits: &Limits<'a>) -> Budget<'a> {
        let nodes = limits.nodes.unwrap_or(u64::MAX);
        Budget {
            started: Instant::now(),
            time: limits.time,
            nodes: nodes.min(MOST_NODES.into()) as u32,
            stop: limits.stop,
        }
    }

    pub fn at_most(self, nodes: u32) -> Budget<'a> {
        Budget {
            nodes: self.nodes.min(nodes),
            ..self
        }
    }

    /// The first of so many equal parts.
    pub fn part(self, parts: u32) -> Budget<'a> {
        Budget {
            time: self.time.map(|time| time / parts),
            nodes: self.nodes / parts,
            ..self
        }
    }

    /// Whether the caller has called the search off, or its time is spent.
    pub fn is_out_of_time(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
            || self.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// How many more nodes fit after `done`, at the pace so far. The first always does, so
    /// that every search has an answer.
    pub fn left_after(&self, done: u32) -> u32 {
        if done == 0 {
            return 1;
        }
        if self.stop.load(Ordering::Relaxed) {
            return 0;
        }
        let in_time = self.time.map_or(u32::MAX, |time| {
            let spent = self.started.elapsed();
            (time.saturating_sub(spent).div_duration_f32(spent) * done as f32) as u32
        });
        in_time.min(self.nodes.saturating_sub(done))
    }
}
