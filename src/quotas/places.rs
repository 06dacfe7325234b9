//! Counting what is held at once, by each caller and by all. What does not fit is refused.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use metrics::Gauge;
use parking_lot::Mutex;

use super::exceeded;
use crate::caller::{Payer, QuotaHolder};
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Limit {
    pub name: &'static str,
    pub most: u32,
}

pub struct Places {
    each: Option<Limit>,
    all: Option<Limit>,
    counts: Arc<Mutex<Counts>>,
}

#[derive(Default)]
struct Counts {
    all: u32,
    by_holder: HashMap<QuotaHolder, u32>,
    gauge: Option<Gauge>,
}

/// Counts until it is dropped.
pub struct Place {
    counts: Arc<Mutex<Counts>>,
    payer: Payer,
    size: u32,
}

impl Places {
    pub fn new(each: Option<Limit>, all: Option<Limit>) -> Places {
        Places {
            each,
            all,
            counts: Arc::default(),
        }
    }

    /// Keeps the total in a gauge.
    pub fn shown_as(self, metric: &'static str) -> Places {
        self.counts.lock().gauge = Some(metrics::gauge!(metric));
        self
    }

    pub fn take(&self, payer: Payer, size: u32) -> Result<Place> {
        let mut counts = self.counts.lock();
        if let Some(Limit { name, most }) = self.all
            && counts.all + size > most
        {
            let cause = format!("this replica is at its limit `{name}`");
            return Err(Error::unavailable(&cause).with("limit", name));
        }
        let held = |holder| counts.by_holder.get(&holder).copied().unwrap_or(0);
        if let Some(Limit { name, most }) = self.each
            && payer
                .holders()
                .all(|(holder, parts)| held(holder) + size > most.div_ceil(parts))
        {
            let remedy = "close one, or wait until one ends";
            return Err(exceeded(name, most, remedy, Duration::from_secs(1)));
        }
        counts.change(payer, |count| count + size);
        Ok(Place {
            counts: self.counts.clone(),
            payer,
            size,
        })
    }
}

impl Counts {
    fn change(&mut self, payer: Payer, changed: impl Fn(u32) -> u32) {
        self.all = changed(self.all);
        if let Some(gauge) = &self.gauge {
            gauge.set(self.all);
        }
        for (holder, _) in payer.holders() {
            if let count @ 1.. = changed(self.by_holder.remove(&holder).unwrap_or(0)) {
                self.by_holder.insert(holder, count);
            }
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.counts.lock();
        counts.change(self.payer, |count| count - self.size);
    }
}
