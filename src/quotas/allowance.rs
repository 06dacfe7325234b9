//! Time that each caller earns by the minute, and may spend somewhat in advance.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{MINUTE, exceeded};
use crate::caller::{Payer, QuotaHolder};
use crate::error::Result;
use crate::lifecycle::Millis;

/// When each holder's spending will have been paid off.
type Debts = Arc<Mutex<HashMap<QuotaHolder, Instant>>>;

pub struct Allowance {
    name: &'static str,
    /// `None` for no limit.
    per_minute: Option<Millis>,
    /// The longest that a holder may need to pay off its debt, and still be admitted.
    credit: Duration,
    debts: Debts,
}

/// Time paid in advance. Dropping it settles the difference.
pub struct Reservation {
    debts: Debts,
    /// Who was charged, and how long each takes to earn one second.
    prices: Vec<(QuotaHolder, f64)>,
    budget: Duration,
    began: Instant,
    /// Unless this is set, the cost is the time until the drop. It is at most a budget, if any.
    pub spent: Option<Duration>,
}

impl Allowance {
    pub fn new(name: &'static str, per_minute: Option<Millis>, credit: Duration) -> Allowance {
        Allowance {
            name,
            per_minute,
            credit,
            debts: Debts::default(),
        }
    }

    /// Charges each of the payer's holders that has credit left, or refuses if none has.
    pub fn reserve(&self, payer: Payer, budget: Duration) -> Result<Reservation> {
        let (now, mut prices) = (Instant::now(), Vec::new());
        if let Some(per_minute) = self.per_minute {
            let (mut debts, mut shortest_wait) = (self.debts.lock(), Duration::MAX);
            for (holder, parts) in payer.holders() {
                let paid_off = debts.entry(holder).or_insert(now);
                if let Some(wait) = paid_off.checked_duration_since(now + self.credit) {
                    shortest_wait = shortest_wait.min(wait);
                    continue;
                }
                let price = (MINUTE * parts).div_duration_f64(per_minute.into());
                *paid_off = now.max(*paid_off) + budget.mul_f64(price);
                prices.push((holder, price));
            }
            if prices.is_empty() {
                return Err(exceeded(self.name, per_minute.0, "wait", shortest_wait));
            }
        }
        Ok(Reservation {
            debts: self.debts.clone(),
            prices,
            budget,
            began: now,
            spent: None,
        })
    }

    pub fn forget_idle(&self) {
        let now = Instant::now();
        self.debts.lock().retain(|_, paid_off| *paid_off > now);
    }
}

impl Reservation {
    /// Charges all of `spent`, even beyond the budget: an outside engine may take longer than it is told.
    pub fn settle_in_full(mut self, spent: Duration) {
        let overrun = spent.saturating_sub(self.budget);
        for (holder, price) in &self.prices {
            if let Some(paid_off) = self.debts.lock().get_mut(holder) {
                *paid_off += overrun.mul_f64(*price);
            }
        }
        self.spent = Some(spent.min(self.budget));
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let spent = self.spent.unwrap_or_else(|| self.began.elapsed());
        for &(holder, price) in &self.prices {
            let mut debts = self.debts.lock();
            let paid_off = debts.entry(holder).or_insert(self.began);
            if self.budget.is_zero() {
                *paid_off += spent.mul_f64(price);
            } else {
                let refund = self.budget.saturating_sub(spent).mul_f64(price);
                *paid_off = paid_off.checked_sub(refund).unwrap_or(self.began);
            }
        }
    }
}
