//! Lists of games. None shows a game whose flag has fallen as still being played.

use super::Games;
use crate::error::{Reason, Result};
use crate::lifecycle::{RealmId, Stage, TournamentId, UserId};
use crate::quotas::Heavy;
use crate::store::{
    AppGameFilter, GameFilter, GameRow, Page, Paged, RoundFilter, Store, StoredGame, TermsFilter,
};

/// Which games a list has.
#[derive(Clone)]
pub enum Selection {
    Own(UserId, GameFilter),
    /// The lobby, as one user sees it.
    Lobby(RealmId, UserId, TermsFilter),
    Public(RealmId, Stage, TermsFilter),
    App(RealmId, AppGameFilter),
    Tournament(TournamentId, RoundFilter),
}

impl Selection {
    fn stage(&self) -> Option<Stage> {
        match self {
            Selection::Own(_, filter) => filter.stage,
            Selection::Lobby(..) => Some(Stage::Waiting),
            Selection::Public(_, stage, _) => Some(*stage),
            Selection::App(_, filter) => filter.stage,
            Selection::Tournament(_, filter) => filter.stage,
        }
    }

    async fn rows(self, store: Store, page: Page) -> Result<Paged<GameRow>> {
        let mut db = store.db().await?;
        match self {
            Selection::Own(user, filter) => db.games_of(user, &filter, page).await,
            Selection::Lobby(realm, user, filter) => db.lobby(realm, user, filter, page).await,
            Selection::Public(realm, stage, filter) => {
                db.public_games(realm, stage, filter, page).await
            }
            Selection::App(realm, filter) => db.app_games(realm, &filter, page).await,
            Selection::Tournament(id, filter) => db.tournament_games(id, filter, page).await,
        }
    }
}

impl Games {
    /// What `show` makes of each game on a page. The games are decoded one by one, off the async
    /// threads and holding no connection.
    pub async fn list<T: Send + 'static>(
        &self,
        selection: Selection,
        heavy: &Heavy,
        page: Page,
        show: impl Fn(&StoredGame) -> T + Copy + Send + 'static,
    ) -> Result<Paged<T>> {
        if let Selection::Own(user, _) = selection {
            let overdue = self.store.db().await?.unfinished_games(user, true).await?;
            for id in overdue {
                self.current(id).await?;
            }
        }
        let stage = selection.stage();
        let Paged { items: rows, next } =
            heavy.read(selection.rows(self.store.clone(), page)).await?;
        let is_settled = |stored: &StoredGame| stored.game.is_up_to_date(stored.now, stored.outage);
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
                Some(shown) => Some(shown),
                None => match self.current(id).await {
                    Err(error) if error.reason == Reason::NotFound => None,
                    stored => Some(stored?)
                        .filter(|stored| stage.is_none_or(|stage| stage == stored.game.stage()))
                        .map(|stored| show(&stored)),
                },
            });
        }
        Ok(Paged { items, next })
    }
}
