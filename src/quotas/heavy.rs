//! Calls whose cost grows with what is stored or sent: lists, imports and exports.
//!
//! Each user has one at work at a time, and pays for its time. They compute on threads of their own,
//! at a low priority, and together hold at most half of the connections.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tracing::Instrument;

use super::places::{Limit, Places};
use super::{Allowance, Call, Gate, MINUTE, Place, Quotas, Reservation, Turn};
use crate::caller::Payer;
use crate::config::LimitSettings;
use crate::error::{Error, Result};

/// The heavy calls that one user may have in progress.
const QUEUE: Limit = Limit {
    name: "user_heavy_calls",
    most: 32,
};

/// A file counts as one more call for each of these, so that the largest leaves no room for another.
const BYTES_PER_PLACE: usize = 60_000;

const MOST_AT_WORK: usize = 8;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub(super) struct Lane {
    queue: Places,
    gate: Gate,
    time: Allowance,
    at_work: Arc<Semaphore>,
    /// Only its pool of blocking threads is used.
    runtime: Option<Runtime>,
    threads: Handle,
}

/// A call's turn at heavy work.
pub struct Heavy {
    threads: Handle,
    held: Arc<Held>,
}

struct Held {
    // Charged before the turn passes on.
    _time: Reservation,
    _at_work: OwnedSemaphorePermit,
    _turn: Turn,
    _place: Arc<Place>,
}

impl Lane {
    pub fn new(limits: &LimitSettings, connections: u32) -> std::io::Result<Lane> {
        let (on, at_work) = (
            limits.rate_limits,
            MOST_AT_WORK.min(connections as usize / 2),
        );
        let runtime = Builder::new_current_thread()
            .max_blocking_threads(at_work)
            .thread_name("heavy")
            .on_thread_start(|| {
                // Linux sets this for the one thread.
                #[cfg(target_os = "linux")]
                let _ = rustix::process::nice(5);
            })
            .build()?;
        let per_minute = on.then_some(limits.user_work_ms_per_minute);
        Ok(Lane {
            queue: Places::new(on.then_some(QUEUE), None),
            gate: Gate::new(on, QUEUE.name, 1),
            time: Allowance::new("user_work_ms_per_minute", per_minute, MINUTE),
            at_work: Arc::new(Semaphore::new(at_work)),
            threads: runtime.handle().clone(),
            runtime: Some(runtime),
        })
    }

    pub fn forget_idle(&self) {
        self.gate.forget_idle();
        self.time.forget_idle();
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

impl Quotas {
    /// A stream's turn at reading a game's past, whose time is charged as that of a heavy call.
    pub async fn begin_catch_up(&self, payer: Payer) -> Result<(Reservation, Turn)> {
        let turn = self.working.enter(payer).await?;
        Ok((self.heavy.time.reserve(payer, Duration::ZERO)?, turn))
    }

    /// Waits for a turn at heavy work, for a call that has brought a file of `file_bytes`.
    pub async fn begin_heavy<Who>(&self, call: &Call<Who>, file_bytes: usize) -> Result<Heavy> {
        let size = 1 + (file_bytes / BYTES_PER_PLACE) as u32;
        let place = Arc::new(self.heavy.queue.take(call.payer, size)?);
        call.keep_until_delivered(place.clone());
        call.yield_turn();
        self.heavy_turn(call.payer, place).await
    }

    /// A turn for one step of a download. It waits out the payer's limits, since half a file is of
    /// no use.
    pub async fn begin_heavy_step(&self, payer: Payer) -> Result<Heavy> {
        let deadline = Instant::now() + MINUTE;
        loop {
            let turn = async {
                let place = Arc::new(self.heavy.queue.take(payer, 1)?);
                self.heavy_turn(payer, place).await
            };
            let turn = turn.await;
            match turn.as_ref().err().and_then(Error::retry_delay) {
                Some(delay) if Instant::now() + delay < deadline => tokio::time::sleep(delay).await,
                _ => return turn,
            }
        }
    }

    async fn heavy_turn(&self, payer: Payer, place: Arc<Place>) -> Result<Heavy> {
        let lane = &self.heavy;
        let turn = lane.gate.enter(payer).await?;
        let at_work = tokio::time::timeout(LONGEST_WAIT, lane.at_work.clone().acquire_owned());
        let Ok(Ok(at_work)) = at_work.await else {
            let busy = Error::unavailable("this replica is busy with lists, imports and exports");
            return Err(busy.with("limit", "heavy_calls"));
        };
        Ok(Heavy {
            threads: lane.threads.clone(),
            held: Arc::new(Held {
                _time: lane.time.reserve(payer, Duration::ZERO)?,
                _at_work: at_work,
                _turn: turn,
                _place: place,
            }),
        })
    }
}

impl Heavy {
    /// A step that has begun runs to its end, and keeps the turn, even if its caller hangs up. So
    /// long work is cut into steps.
    pub async fn run<T: Send + 'static>(
        &self,
        step: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (held, span) = (self.held.clone(), tracing::Span::current());
        let step = move || {
            let _held = held;
            span.in_scope(step)
        };
        self.threads.spawn_blocking(step).await?
    }

    /// The same for a query, which the database would go on with after a hang-up.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let held = self.held.clone();
        let query = async move {
            let _held = held;
            query.await
        };
        tokio::spawn(query.in_current_span()).await?
    }
}
