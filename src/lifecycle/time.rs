//! Instants and spans, in whole milliseconds.

use std::ops::Add;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A span of time. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub u32);

impl Millis {
    pub const ZERO: Millis = Millis(0);

    pub fn less(self, other: Millis) -> Millis {
        Millis(self.0.saturating_sub(other.0))
    }

    pub fn times(self, count: u32) -> Millis {
        Millis(self.0.saturating_mul(count))
    }
}

impl Add for Millis {
    type Output = Millis;

    fn add(self, other: Millis) -> Millis {
        Millis(self.0.saturating_add(other.0))
    }
}

impl From<Millis> for Duration {
    fn from(span: Millis) -> Duration {
        Duration::from_millis(span.0.into())
    }
}

impl From<Duration> for Millis {
    fn from(span: Duration) -> Millis {
        Millis(span.as_millis().try_into().unwrap_or(u32::MAX))
    }
}

/// An instant by the database's clock, counted from 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub i64);

impl Timestamp {
    /// Zero if `earlier` is not earlier.
    pub fn since(self, earlier: Timestamp) -> Millis {
        Millis((self.0 - earlier.0).clamp(0, u32::MAX.into()) as u32)
    }
}

impl Add<Millis> for Timestamp {
    type Output = Timestamp;

    fn add(self, span: Millis) -> Timestamp {
        Timestamp(self.0 + i64::from(span.0))
    }
}
