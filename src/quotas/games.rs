//! The quotas on games, which are counted in the database.
//!
//! A transaction adds its games first and checks last, so that it holds the lock on its payer's
//! count only for a moment.

use super::{MINUTE, Quotas, exceeded};
use crate::caller::Payer;
use crate::error::Result;
use crate::lifecycle::UserId;
use crate::store::{Storage, Transaction};

const MOST_SEEKS: usize = 8;

impl Quotas {
    /// Refuses unless the payer's stored games fit, with those that are `coming`. The answer holds
    /// until the transaction ends.
    pub async fn check_storage(
        &self,
        tx: &mut Transaction,
        payer: Payer,
        coming: Storage,
    ) -> Result<()> {
        let most_games = u64::from(self.limits.max_user_stored_games);
        let most_bytes = self.limits.max_user_stored_bytes;
        let mut over = None;
        for (holder, parts) in payer.holders().filter(|_| self.limits.rate_limits) {
            tx.lock_quotas(holder).await?;
            let Storage { games, bytes } = tx.storage(holder).await?;
            over = if games + coming.games > most_games.div_ceil(parts.into()) {
                Some(("user_stored_games", most_games))
            } else if bytes + coming.bytes > most_bytes.div_ceil(parts.into()) {
                Some(("user_stored_bytes", most_bytes))
            } else {
                return Ok(());
            };
        }
        over.map_or(Ok(()), |(limit, most)| {
            Err(exceeded(limit, most, "delete some games", MINUTE))
        })
    }

    /// Refuses unless the open challenges from one user to another fit, with this transaction's. Call
    /// it after [`check_unfinished`](Self::check_unfinished), whose lock it relies on.
    pub async fn check_challenges(
        &self,
        tx: &mut Transaction,
        from: UserId,
        to: UserId,
    ) -> Result<()> {
        let most = self.limits.max_user_challenges;
        if self.limits.rate_limits && tx.count_challenges(from, to).await? > most.into() {
            let remedy = "wait for this user to answer one, or abort one";
            return Err(exceeded("user_challenges", most, remedy, MINUTE));
        }
        Ok(())
    }

    /// Refuses a new seek to a user who has `held` already.
    pub fn check_seeks(&self, held: usize) -> Result<()> {
        if self.limits.rate_limits && held >= MOST_SEEKS {
            return Err(exceeded("user_seeks", MOST_SEEKS, "abort one", MINUTE));
        }
        Ok(())
    }

    /// Refuses unless the payer's unfinished games fit, with this transaction's.
    pub async fn check_unfinished(&self, tx: &mut Transaction, payer: Payer) -> Result<()> {
        let most = self.limits.max_user_unfinished_games;
        if !self.limits.rate_limits {
            return Ok(());
        }
        for (holder, parts) in payer.holders() {
            tx.lock_quotas(holder).await?;
            if tx.count_unfinished(holder).await? <= most.div_ceil(parts).into() {
                return Ok(());
            }
        }
        let remedy = "finish, resign or delete one";
        Err(exceeded("user_unfinished_games", most, remedy, MINUTE))
    }
}
