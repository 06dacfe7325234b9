//! What becomes of the games of a user who is deleted or disabled.

use std::sync::Arc;
use std::time::Duration;

use super::Play;
use super::change::decide;
use super::commit::Occasion;
use crate::error::{Reason, Result};
use crate::game::{Command, Stage, UserId};
use crate::store::StoredGame;

/// After this the call is answered, as the account is gone, and the rest goes on by itself.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

const DELETIONS_AT_ONCE: u32 = 200;

impl Play {
    /// Runs `erase_account` and then deals with the user's games, even if the client hangs up.
    pub async fn delete_user(
        self: &Arc<Play>,
        user: UserId,
        erase_account: impl Future<Output = Result<()>> + Send + 'static,
    ) -> Result<()> {
        self.detached(|play| async move {
            erase_account.await?;
            // If this fails, or the replica dies, `finish_deletions` takes it up.
            let rest = play.detached(|play| async move { play.finish_deletion(user).await });
            let _ = tokio::time::timeout(LONGEST_WAIT, rest).await;
            Ok(())
        })
        .await
    }

    /// Finishes a batch of the deletions that any replica has begun. True if there may be more.
    pub async fn finish_deletions(&self) -> Result<bool> {
        let mut db = self.store.db().await?;
        let users = db.pending_deletions(DELETIONS_AT_ONCE).await?;
        drop(db);
        let mut finished = 0;
        for user in users {
            finished += u32::from(self.finish_deletion(user).await.is_ok());
        }
        Ok(finished == DELETIONS_AT_ONCE)
    }

    /// Calls off the games that a disabled user has opened or was challenged to, and nobody has joined.
    pub async fn call_off_waiting(self: &Arc<Play>, user: UserId) -> Result<()> {
        let is_waiting = |stored: &StoredGame| stored.game.stage() == Stage::Waiting;
        self.detached(|play| async move { play.withdraw(user, is_waiting).await })
            .await
    }

    async fn finish_deletion(&self, user: UserId) -> Result<()> {
        loop {
            let deleted = self.store.db().await?.delete_games_of_nobody(user).await?;
            if deleted.is_empty() {
                break;
            }
            let unfinished = deleted
                .into_iter()
                .filter(|game| game.stage != Stage::Finished);
            unfinished.for_each(|game| self.hub.announce(game.of_deletion()));
        }
        self.withdraw(user, |_| true).await?;
        // Only now, since the opponents' ratings have just been worked out against the user's.
        self.store.db().await?.erase_traces(user).await
    }

    /// Declines, aborts or else resigns the user's unfinished games that are `wanted`.
    async fn withdraw(&self, user: UserId, wanted: impl Fn(&StoredGame) -> bool) -> Result<()> {
        let games = self.store.db().await?.unfinished_games(user, false).await?;
        for id in games {
            let leave = |stored: &StoredGame| {
                let ways_out = [Command::Decline, Command::Abort, Command::Resign];
                let mut ways_out = ways_out.into_iter().filter(|_| wanted(stored));
                Ok(ways_out.find_map(|command| decide(user, stored, command).ok()))
            };
            match self.commit(id, Occasion::Unasked, leave).await {
                Err(error) if error.reason != Reason::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}
