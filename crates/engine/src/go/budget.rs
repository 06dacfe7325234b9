//! How much a search may spend, and what each level may.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Level, Limits};

/// Counts in the tree are `f32`, which must still register one more reward.
const MOST_PLAYOUTS: u32 = 2_000_000;
/// What the strongest level takes when it is given no limit.
const UNTIMED_PLAYOUTS: u32 = 20_000;

/// How a level plays.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub playouts: u32,
    /// If set, the move is drawn from the priors at this temperature, not taken from the search.
    pub temperature: Option<f32>,
}

impl Style {
    pub fn of(level: Level, limits: &Limits) -> Style {
        let (playouts, temperature) = match level.number() {
            1 => (48, Some(1.4)),
            2 => (48, Some(0.7)),
            3 => (64, None),
            4 => (160, None),
            5 => (500, None),
            6 => (1_500, None),
            7 => (5_000, None),
            _ if limits.time.is_none() && limits.nodes.is_none() => (UNTIMED_PLAYOUTS, None),
            _ => (MOST_PLAYOUTS, None),
        };
        Style {
            playouts,
            temperature,
        }
    }
}

/// The caller's limits, with the clock running.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    started: Instant,
    time: Option<Duration>,
    playouts: u32,
    stop: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn start(limits: &Limits<'a>) -> Budget<'a> {
        let playouts = limits.nodes.unwrap_or(u64::MAX);
        Budget {
            started: Instant::now(),
            time: limits.time,
            playouts: playouts.min(MOST_PLAYOUTS.into()) as u32,
            stop: limits.stop,
        }
    }

    pub fn at_most(self, playouts: u32) -> Budget<'a> {
        Budget {
            playouts: self.playouts.min(playouts),
            ..self
        }
    }

    /// The first of so many equal parts.
    pub fn part(self, parts: u32) -> Budget<'a> {
        Budget {
            time: self.time.map(|time| time / parts),
            playouts: self.playouts / parts,
            ..self
        }
    }

    /// Whether the caller has called the search off, or its time is spent.
    pub fn is_out_of_time(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
            || self.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// How many more playouts fit after `done`, at the pace so far. The first always does, so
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
        in_time.min(self.playouts.saturating_sub(done))
    }
}
