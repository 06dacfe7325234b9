//! Reading games. No read shows a game whose flag has fallen as still being played.

use super::Play;
use crate::caller::{Caller, Role};
use crate::error::{Error, Result};
use crate::game::{Event, GameId, Pairing, Stage};
use crate::store::{GameFilter, Page, Paged, StoredGame};

impl Play {
    pub async fn game(&self, caller: &Caller, id: GameId) -> Result<StoredGame> {
        let stored = self.settled(id).await?;
        check_visible(caller, &stored)?;
        Ok(stored)
    }

    /// A game, and up to `most` of its events after `after`.
    pub async fn events(
        &self,
        caller: &Caller,
        id: GameId,
        after: u32,
        most: u32,
    ) -> Result<(StoredGame, Vec<Event>)> {
        let stored = self.game(caller, id).await?;
        let most = most.min(stored.game.seq().saturating_sub(after));
        let events = self.store.db().await?.events(id, after, most).await?;
        Ok((stored, events))
    }

    pub async fn games(
        &self,
        caller: &Caller,
        filter: &GameFilter,
        page: Page,
    ) -> Result<Paged<StoredGame>> {
        let overdue = self
            .store
            .db()
            .await?
            .unfinished_games(caller.user, true)
            .await?;
        for id in overdue {
            self.settled(id).await?;
        }
        let games = self
            .store
            .db()
            .await?
            .games_of(caller.user, filter, page)
            .await?;
        self.settle_all(games).await
    }

    pub async fn lobby(&self, caller: &Caller, page: Page) -> Result<Paged<StoredGame>> {
        let games = self.store.db().await?.lobby(caller.realm, page).await?;
        let mut games = self.settle_all(games).await?;
        games
            .items
            .retain(|stored| stored.game.stage() == Stage::Waiting);
        Ok(games)
    }

    async fn settle_all(&self, mut games: Paged<StoredGame>) -> Result<Paged<StoredGame>> {
        for stored in &mut games.items {
            if stored.game.catch_up(stored.now, stored.outage).is_some() {
                *stored = self.settled(stored.id).await?;
            }
        }
        Ok(games)
    }
}

/// To a caller who may not see a game, it does not exist.
pub(super) fn check_visible(caller: &Caller, stored: &StoredGame) -> Result<()> {
    let game = &stored.game;
    let is_in_lobby = game.terms().pairing == Pairing::Lobby && game.stage() == Stage::Waiting;
    let is_open_to_realm = (game.terms().public || is_in_lobby) && stored.realm == caller.realm;
    if game.involves(caller.user) || is_open_to_realm || caller.role == Role::Admin {
        return Ok(());
    }
    Err(Error::not_found("game"))
}
