//! Reading games. No read shows a game whose flag has fallen as still being played.

use std::sync::Arc;

use super::Games;
use super::commit::Origin;
use crate::caller::{Caller, Role};
use crate::error::{Error, Result};
use crate::lifecycle::{Event, GameId, Pairing, Stage};
use crate::quotas::Heavy;
use crate::store::{GameFilter, GameRow, Page, Paged, StoredGame};

impl Games {
    /// The game as it stands, with any flag that has fallen committed first.
    pub async fn current(&self, id: GameId) -> Result<StoredGame> {
        let committed = self.commit(id, Origin::default(), |_| Ok(None));
        Ok(committed.await?.into_game())
    }

    /// The same, if the caller may see it.
    pub async fn read(&self, caller: &Caller, id: GameId) -> Result<StoredGame> {
        let origin = Origin {
            caller: Some(caller),
            ..Origin::default()
        };
        let stored = self.commit(id, origin, |_| Ok(None)).await?.into_game();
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
        let stored = self.read(caller, id).await?;
        let most = most.min(stored.game.seq().saturating_sub(after));
        let events = self.store.db().await?.events(id, after, most).await?;
        Ok((stored, events))
    }

    /// The game and all its events.
    pub async fn log(
        self: &Arc<Games>,
        caller: &Caller,
        heavy: &Heavy,
        id: GameId,
    ) -> Result<(StoredGame, Vec<Event>)> {
        let (games, caller) = (self.clone(), caller.clone());
        let log = async move { games.events(&caller, id, 0, u32::MAX).await };
        heavy.read(log).await
    }

    /// What `show` makes of each game on a page of the caller's own.
    pub async fn list<T: Send + 'static>(
        &self,
        caller: &Caller,
        heavy: &Heavy,
        filter: GameFilter,
        page: Page,
        show: impl Fn(&StoredGame) -> T + Copy + Send + 'static,
    ) -> Result<Paged<T>> {
        let overdue = self
            .store
            .db()
            .await?
            .unfinished_games(caller.user, true)
            .await?;
        for id in overdue {
            self.current(id).await?;
        }
        let (store, user) = (self.store.clone(), caller.user);
        let games = async move { store.db().await?.games_of(user, &filter, page).await };
        let games = heavy.read(games).await?;
        self.show_all(games, heavy, move |stored| Some(show(stored)))
            .await
    }

    pub async fn lobby<T: Send + 'static>(
        &self,
        caller: &Caller,
        heavy: &Heavy,
        page: Page,
        show: impl Fn(&StoredGame) -> T + Copy + Send + 'static,
    ) -> Result<Paged<T>> {
        let (store, realm) = (self.store.clone(), caller.realm);
        let games = async move { store.db().await?.lobby(realm, page).await };
        let games = heavy.read(games).await?;
        let show = move |stored: &StoredGame| {
            (stored.game.stage() == Stage::Waiting).then(|| show(stored))
        };
        self.show_all(games, heavy, show).await
    }

    /// Decodes the games one by one, off the async threads and holding no connection.
    async fn show_all<T: Send + 'static>(
        &self,
        Paged { items: rows, next }: Paged<GameRow>,
        heavy: &Heavy,
        show: impl Fn(&StoredGame) -> Option<T> + Copy + Send + 'static,
    ) -> Result<Paged<T>> {
        let is_settled =
            |stored: &StoredGame| stored.game.catch_up(stored.now, stored.outage).is_none();
        let entry = move |row: GameRow| {
            let stored = row.decode()?.filter(is_settled);
            Ok((row.id()?, stored.map(|stored| show(&stored))))
        };
        let entries: Vec<_> = heavy
            .run(move || rows.into_iter().map(entry).collect())
            .await?;
        let mut items = Vec::new();
        for (id, shown) in entries {
            items.extend(match shown {
                Some(shown) => shown,
                None => show(&self.current(id).await?),
            });
        }
        Ok(Paged { items, next })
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
