//! What one user may hold and use: games, streams and search time.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use metrics::gauge;
use parking_lot::Mutex;

use crate::caller::QuotaHolder;
use crate::config::LimitSettings;
use crate::error::{Error, Reason, Result};
use crate::store::Db;

const MINUTE: Duration = Duration::from_secs(60);

pub struct Quotas {
    limits: LimitSettings,
    streams: Mutex<Streams>,
    /// When each holder's searches will have been paid off. A minute's worth may be owed.
    search_debts: Mutex<HashMap<QuotaHolder, Instant>>,
}

#[derive(Default)]
struct Streams {
    all: u32,
    by_holder: HashMap<QuotaHolder, u32>,
}

/// Counts as an open stream until it is dropped.
pub struct StreamPermit(Arc<Quotas>, QuotaHolder);

/// Search time paid in advance. Dropping it gives back what was not used.
pub struct Reservation<'a> {
    quotas: &'a Quotas,
    holder: QuotaHolder,
    budget: Duration,
    began: Instant,
    /// Unless this is set, the search was abandoned, and costs the time until then.
    pub spent: Option<Duration>,
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        let spent = self.spent.unwrap_or_else(|| self.began.elapsed());
        self.quotas
            .refund_search(self.holder, self.budget.saturating_sub(spent));
    }
}

impl Quotas {
    pub fn new(limits: LimitSettings) -> Quotas {
        Quotas {
            limits,
            streams: Mutex::default(),
            search_debts: Mutex::default(),
        }
    }

    /// Call this in the transaction that adds the games.
    pub async fn admit_stored(&self, db: &mut Db, holder: QuotaHolder, more: usize) -> Result<()> {
        let most = self.limits.max_user_stored_games;
        if self.limits.rate_limits {
            db.lock_quotas(holder).await?;
            if db.count_stored(holder).await? + more as u64 > u64::from(most) {
                return Err(exceeded("user_stored_games", most, "delete some", MINUTE));
            }
        }
        Ok(())
    }

    pub async fn admit_unfinished(&self, db: &mut Db, holder: QuotaHolder) -> Result<()> {
        let most = self.limits.max_user_unfinished_games;
        if self.limits.rate_limits && db.count_unfinished(holder).await? >= u64::from(most) {
            return Err(exceeded(
                "user_unfinished_games",
                most,
                "finish, resign or delete one",
                MINUTE,
            ));
        }
        Ok(())
    }

    pub fn open_stream(self: &Arc<Quotas>, holder: QuotaHolder) -> Result<StreamPermit> {
        let mut streams = self.streams.lock();
        if streams.all >= self.limits.max_streams {
            return Err(
                Error::unavailable("this replica has all the streams that it may")
                    .with("limit", "streams"),
            );
        }
        let (own, most) = (
            streams.by_holder.get(&holder).copied().unwrap_or(0),
            self.limits.max_user_streams,
        );
        if self.limits.rate_limits && own >= most {
            return Err(exceeded(
                "user_streams",
                most,
                "close one",
                Duration::from_secs(5),
            ));
        }
        streams.by_holder.insert(holder, own + 1);
        streams.all += 1;
        gauge!("tengen_streams").set(streams.all);
        Ok(StreamPermit(self.clone(), holder))
    }

    pub fn admit_search(&self, holder: QuotaHolder) -> Result<()> {
        let paid_off = self.search_debts.lock().get(&holder).copied();
        let debt = paid_off.map(|time| time.saturating_duration_since(Instant::now()));
        match debt.and_then(|debt| debt.checked_sub(MINUTE)) {
            Some(wait) => Err(exceeded(
                "user_search_ms_per_minute",
                self.limits.user_search_ms_per_minute.0,
                "wait",
                wait,
            )),
            None => Ok(()),
        }
    }

    pub fn charge_search(&self, holder: QuotaHolder, spent: Duration) {
        if self.limits.rate_limits {
            let now = Instant::now();
            let mut debts = self.search_debts.lock();
            let paid_off = debts.entry(holder).or_insert(now);
            *paid_off = now.max(*paid_off) + self.price(spent);
        }
    }

    /// Charges all of `budget` in advance, so that searches asked for at once cannot overdraw.
    pub fn reserve_search(&self, holder: QuotaHolder, budget: Duration) -> Result<Reservation<'_>> {
        self.admit_search(holder)?;
        self.charge_search(holder, budget);
        Ok(Reservation {
            quotas: self,
            holder,
            budget,
            began: Instant::now(),
            spent: None,
        })
    }

    fn refund_search(&self, holder: QuotaHolder, unspent: Duration) {
        if let Some(paid_off) = self.search_debts.lock().get_mut(&holder) {
            *paid_off = paid_off
                .checked_sub(self.price(unspent))
                .unwrap_or_else(Instant::now);
        }
    }

    pub fn forget_idle(&self) {
        let now = Instant::now();
        self.search_debts
            .lock()
            .retain(|_, paid_off| *paid_off > now);
    }

    /// How long the holder takes to earn this much search time.
    fn price(&self, search: Duration) -> Duration {
        MINUTE.mul_f64(search.div_duration_f64(self.limits.user_search_ms_per_minute.into()))
    }
}

impl Drop for StreamPermit {
    fn drop(&mut self) {
        let StreamPermit(quotas, holder) = self;
        let mut streams = quotas.streams.lock();
        streams.all -= 1;
        gauge!("tengen_streams").set(streams.all);
        if let Some(own @ 2..) = streams.by_holder.remove(holder) {
            streams.by_holder.insert(*holder, own - 1);
        }
    }
}

fn exceeded(limit: &str, most: u32, remedy: &str, wait: Duration) -> Error {
    let error = Error::new(
        Reason::QuotaExceeded,
        format!("at the limit `{limit}`, which is {most}: {remedy}"),
    );
    error
        .with("limit", limit)
        .with("max", most)
        .retry_after(wait)
}
