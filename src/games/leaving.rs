//! What becomes of the games of a user who is deleted, banned or blocked.

use std::sync::Arc;

use uuid::Uuid;

use super::Games;
use super::change::decide;
use super::commit::Origin;
use crate::error::{Reason, Result};
use crate::jobs::{Job, JobError, Next};
use crate::lifecycle::{Actor, Command, GameId, Stage, UserId};
use crate::store::{JobKind, StoredGame};

/// Follows a ban or a block. It is keyed by the user who is banned, or who blocks.
pub struct ClearChallenges(pub Arc<Games>);

impl Job for ClearChallenges {
    const KIND: JobKind = JobKind::ClearChallenges;

    type Progress = ();

    async fn run(&self, user: Uuid, (): ()) -> Result<Next<()>, JobError> {
        let (games, user) = (&self.0, UserId(user));
        let mut db = games.store.db().await?;
        let unwanted = match db.is_active(user).await? {
            true => db.unwanted_challenges(user).await?,
            false => db.unfinished_games(user, false).await?,
        };
        drop(db);
        let is_waiting = |stored: &StoredGame| stored.game.stage() == Stage::Waiting;
        games.withdraw(user, unwanted, is_waiting).await?;
        Ok(Next::Done)
    }
}

impl Games {
    /// Deletes the games of a deleted user that nobody is left in, and ends the others.
    pub async fn leave_all(&self, user: UserId) -> Result<()> {
        loop {
            let deleted = self.store.db().await?.delete_games_of_nobody(user).await?;
            if deleted.is_empty() {
                let unfinished = self.store.db().await?.unfinished_games(user, false).await?;
                return self.withdraw(user, unfinished, |_| true).await;
            }
            for game in deleted {
                if game.stage != Stage::Finished {
                    self.cache.forget(game.game);
                    self.watch.announce(game.of_deletion(), &[]);
                }
            }
        }
    }

    /// Declines, aborts or else resigns those of the user's `games` that are `wanted`. Then it takes
    /// the unwanted challenges off the lists of whoever received them.
    async fn withdraw(
        &self,
        user: UserId,
        games: Vec<GameId>,
        wanted: impl Fn(&StoredGame) -> bool,
    ) -> Result<()> {
        for id in games {
            let leave = |stored: &StoredGame| {
                if !wanted(stored) {
                    return Ok(None);
                }
                let mut ways_out = [Command::Decline, Command::Abort, Command::Resign].into_iter();
                let own_way = ways_out.find_map(|command| decide(user, stored, command).ok());
                // A game that no player can abort has no way out before its start time.
                Ok(own_way.or_else(|| {
                    stored
                        .game
                        .decide(Actor::Service, Command::Abort, stored.now, 0)
                        .ok()
                }))
            };
            match self.commit(id, Origin::default(), leave).await {
                Err(error) if error.reason != Reason::NotFound => return Err(error),
                _ => {}
            }
        }
        self.store.db().await?.hide_unwanted_challenges(user).await
    }
}
