//! Letting each caller through a few at a time. The rest of its work waits, in order.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use uuid::Uuid;

use super::exceeded;
use crate::caller::{Payer, QuotaHolder};
use crate::error::{Error, Result};

const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct Gate {
    on: bool,
    name: &'static str,
    width: usize,
    queues: Mutex<HashMap<QuotaHolder, Arc<Semaphore>>>,
}

/// Dropping it lets the caller's next one through.
#[derive(Default)]
pub struct Turn(Vec<OwnedSemaphorePermit>);

impl Gate {
    pub fn new(on: bool, name: &'static str, width: usize) -> Gate {
        Gate {
            on,
            name,
            width,
            queues: Mutex::default(),
        }
    }

    /// The guests of an address pass twice as many at a time as one of them, so that one guest's
    /// queue never stands in front of another.
    pub async fn enter(&self, payer: Payer) -> Result<Turn> {
        let mut turn = Turn::default();
        if !self.on {
            return Ok(turn);
        }
        let enter = async {
            let shared = payer.shared.map(|address| (address, 2 * self.width));
            for (holder, width) in [(payer.own, self.width)].into_iter().chain(shared) {
                let permit = self.queue(holder, width).acquire_owned().await;
                turn.0.extend(permit);
            }
        };
        if tokio::time::timeout(LONGEST_WAIT, enter).await.is_err() {
            let remedy = "yours have waited too long behind each other, so send fewer at once";
            let width = format!("{} at work at once", self.width);
            let error = exceeded(self.name, width, remedy, Duration::from_secs(1));
            return Err(error.with("max", self.width));
        }
        Ok(turn)
    }

    /// The same for a queue in which many callers wait for one thing, so that none is to blame.
    pub async fn enter_shared(&self, thing: Uuid) -> Result<Turn> {
        let queue = Payer {
            own: QuotaHolder(thing),
            shared: None,
        };
        let busy = |_| {
            Error::unavailable("too many calls are waiting for their turn").with("limit", self.name)
        };
        self.enter(queue).await.map_err(busy)
    }

    pub fn forget_idle(&self) {
        let mut queues = self.queues.lock();
        queues.retain(|_, queue| Arc::strong_count(queue) > 1);
    }

    fn queue(&self, holder: QuotaHolder, width: usize) -> Arc<Semaphore> {
        let mut queues = self.queues.lock();
        let new = || Arc::new(Semaphore::new(width));
        queues.entry(holder).or_insert_with(new).clone()
    }
}
