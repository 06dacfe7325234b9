//! What bounds one search.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// A search ends at the first of these that it meets, and always has an answer by then.
#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    /// Wall time, counted from the call.
    pub time: Option<Duration>,
    /// Positions searched.
    pub nodes: Option<u64>,
    /// Set by another thread when nobody wants the answer any more.
    pub stop: &'a AtomicBool,
    /// Decides every random choice: without `time`, equal limits give equal answers.
    pub seed: u64,
}
