//! What becomes of the games of a user who is deleted or disabled.

use std::sync::Arc;

use super::Games;
use super::change::decide;
use super::commit::Origin;
use crate::error::{Reason, Result};
use crate::lifecycle::{Command, Stage, UserId};
use crate::store::StoredGame;
use crate::tasks::detached;

impl Games {
    /// Calls off the games that a disabled user has opened or was challenged to, and nobody has joined.
    pub async fn call_off_waiting(self: &Arc<Games>, user: UserId) -> Result<()> {
        let is_waiting = |stored: &StoredGame| stored.game.stage() == Stage::Waiting;
        let games = self.clone();
        detached(async move { games.withdraw(user, is_waiting).await }).await
    }

    /// Deletes the games of a deleted user that nobody is left in, and ends the others.
    pub async fn leave_all(&self, user: UserId) -> Result<()> {
        loop {
            let deleted = self.store.db().await?.delete_games_of_nobody(user).await?;
            if deleted.is_empty() {
                return self.withdraw(user, |_| true).await;
            }
            for game in deleted {
                if game.stage != Stage::Finished {
                    self.cache.forget(game.game);
                    self.watch.announce(game.of_deletion(), &[]);
                }
            }
        }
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
            match self.commit(id, Origin::default(), leave).await {
                Err(error) if error.reason != Reason::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}
