//! Users who want no games with each other.

use super::Accounts;
use super::profile::as_others_see;
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::lifecycle::UserId;
use crate::store::{JobKind, Page, Paged, User};

pub const MOST_BLOCKS: u32 = 1000;

impl Accounts {
    /// Also enqueues the job that clears the challenges between the two.
    pub async fn block(&self, caller: &Caller, other: UserId) -> Result<()> {
        if other == caller.user {
            return Err(Error::invalid("user_id", "you cannot block yourself"));
        }
        let mut tx = self.store.begin().await?;
        // A challenge or a join holds both users, so none slips past this lock.
        tx.lock_user(caller.user).await?;
        if tx.user(other).await?.realm != caller.realm {
            return Err(Error::not_found("user"));
        }
        if tx.block(caller.user, other).await? > MOST_BLOCKS {
            return Err(Error::too_large("blocks", MOST_BLOCKS));
        }
        tx.enqueue(JobKind::ClearChallenges, caller.user.0, None)
            .await?;
        tx.commit().await
    }

    pub async fn unblock(&self, caller: &Caller, other: UserId) -> Result<()> {
        self.store.db().await?.unblock(caller.user, other).await
    }

    pub async fn blocks(&self, user: UserId, page: Page) -> Result<Paged<User>> {
        let Paged { items, next } = self.store.db().await?.blocks_of(user, page).await?;
        let items = items.into_iter().map(as_others_see).collect();
        Ok(Paged { items, next })
    }
}
